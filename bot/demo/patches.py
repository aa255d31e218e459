"""Changes to simcord that the demo needs. They use its private names, so its version is pinned."""

from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from time import monotonic
from typing import Any
from unittest import mock

from simcord import Preview, SetupError, interactions
from simcord.backend import Backend
from simcord.preview._action_plans import _prepare_command_action, _prepare_send_action
from simcord.preview._commands import build_catalog
from simcord.preview._markdown import _FIELD_POLICIES
from simcord.preview._server import PreviewServer

from bot.demo import typed
from bot.i18n import Language, _, speaking


@contextmanager
def applied() -> Iterator[None]:
    with _real_time(), _portuguese_clients(), _rich_embeds(), _with_page_script(), _typed_commands():
        yield


class _RealClock:
    """Replaces simcord's clock, which starts on 1 January 2026 and stands still between timers.

    On that clock a deadline looks months away, and a button's second press is always a double click.
    """

    @property
    def elapsed(self) -> float:
        # Imported by name, because simcord replaces `time.monotonic` with a function that reads this.
        return monotonic()

    def now(self) -> datetime:
        return datetime.now(UTC)

    def advance(self, seconds: float) -> None:
        """Do nothing: real time passes by itself."""


def _real_time() -> AbstractContextManager[object]:
    return mock.patch("simcord.backend.ops.base.Clock", _RealClock)


def _portuguese_clients() -> AbstractContextManager[object]:
    """Send interactions with the pt-BR locale. simcord's is always en-US."""
    base_payload = interactions.base_payload

    def payload(backend: Backend, **facts: Any) -> tuple[object, dict[str, Any]]:
        record, sent = base_payload(backend, **facts)
        return record, sent | {"locale": Language.PORTUGUESE.value}

    return mock.patch.object(interactions, "base_payload", payload)


def _rich_embeds() -> AbstractContextManager[object]:
    """Render small print, mentions and commands in embeds, where simcord leaves them as raw markup."""
    return mock.patch.dict(_FIELD_POLICIES["embed_description"], subtext=True, mentions=True, commands=True)


def _typed_commands() -> AbstractContextManager[object]:
    """Run a command that was typed whole, with its options. simcord posts it as chat.

    Text that cannot be read as a command is still posted, with a line that says how to write one.
    """

    def prepare(preview: Preview, page: Any, body: Mapping[str, Any]) -> Any:
        if (text := str(body.get("content"))).startswith("/"):
            try:
                command = typed.read(text, build_catalog(preview, page)["entries"])
                return _prepare_command_action(preview, page, "run_command", command, page.viewer)
            except (ValueError, SetupError):
                with speaking(Language.PORTUGUESE):
                    advice = _(
                        "That command was not run. Write each option as name:value, or type only the start "
                        "of the command and pick it from the list."
                    )
                body = {**body, "content": f"{text}\n-# ⚠️ {advice}"}
        return _prepare_send_action(preview, page, body)

    return mock.patch("simcord.preview._actions._prepare_send_action", prepare)


def _with_page_script() -> AbstractContextManager[object]:
    """Add `page.js` to simcord's page. It scrolls to new messages, runs typed commands and counts down."""
    static, script = PreviewServer._static, Path(__file__).with_name("page.js").read_bytes()

    async def extended(server: PreviewServer, request: Any) -> Any:
        response = await static(server, request)
        if request.path == "/app.js":
            response.body += b"\n" + script
        return response

    return mock.patch.object(PreviewServer, "_static", extended)
