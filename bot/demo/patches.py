"""What the demo needs of simcord and has no setting for. These reach inside it, so its version is pinned."""

import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any
from unittest import mock

from simcord import interactions
from simcord.backend import Backend
from simcord.preview._markdown import _FIELD_POLICIES
from simcord.preview._server import PreviewServer

from bot.i18n import Language


@contextmanager
def applied() -> Iterator[None]:
    with _live_clients(), _rich_embeds(), _following_page():
        yield


def _live_clients() -> AbstractContextManager[object]:
    """Interactions in Portuguese and in real time.

    simcord's clock stands still, so a button's second press would count as a double click however late.
    """
    base_payload, last = interactions.base_payload, time.perf_counter()

    def payload(backend: Backend, **facts: Any) -> tuple[object, dict[str, Any]]:
        nonlocal last
        before, last = last, time.perf_counter()
        backend.clock.advance(last - before)
        record, sent = base_payload(backend, **facts)
        return record, sent | {"locale": Language.PORTUGUESE.value}

    return mock.patch.object(interactions, "base_payload", payload)


def _rich_embeds() -> AbstractContextManager[object]:
    """Small print, mentions and commands, which simcord leaves as raw markup in an embed."""
    return mock.patch.dict(_FIELD_POLICIES["embed_description"], subtext=True, mentions=True, commands=True)


def _following_page() -> AbstractContextManager[object]:
    static, script = PreviewServer._static, Path(__file__).with_name("page.js").read_bytes()

    async def extended(server: PreviewServer, request: Any) -> Any:
        response = await static(server, request)
        if request.path == "/app.js":
            response.body += b"\n" + script
        return response

    return mock.patch.object(PreviewServer, "_static", extended)
