"""Attaching the map's picture to a reply."""

import asyncio
from collections.abc import Mapping
from functools import partial
from typing import TypeVar

from cachetools import LRUCache

from bot.i18n import Language, language, speaking
from bot.ui import uploads
from bot.ui.map.description import alt_text
from bot.ui.map.scene import Scene, scene_of
from bot.ui.reply import Picture, Reply
from rules import Fight

R = TypeVar("R", bound=Reply)

_SCENE_BYTES = 12_000
_drawn = LRUCache[tuple[Scene, frozenset[str]], bytes](2 << 20, lambda data: len(data) + _SCENE_BYTES)
"""Recently drawn maps, by scene and the names of the uploads in it. Most steps change neither."""


def with_map(reply: R, fight: Fight, *, whole: bool = False) -> R:
    """Attach the fight's map to a reply, if it has one. The picture is drawn when the reply is sent."""
    if fight.map is not None:
        reply.picture = partial(_picture, fight, whole, language.get())
    return reply


async def _picture(fight: Fight, whole: bool, spoken: Language) -> Picture:
    with speaking(spoken):
        scene, words = scene_of(fight, whole=whole), alt_text(fight)
    found = await uploads.load({scene.board.picture, *(token.portrait for token in scene.tokens)} - {""})
    key = scene, frozenset(found)
    if (data := _drawn.get(key)) is None:
        data = _drawn[key] = await asyncio.to_thread(_draw, scene, found)
    extension = ("jpg" if whole else "webp") if found else "png"
    return Picture(f"mapa.{extension}", data, words)


def _draw(scene: Scene, found: Mapping[str, bytes]) -> bytes:
    """Draw a scene. Pillow is imported here, so that a bot whose tables use no map never loads it."""
    from bot.ui.map import picture

    return picture.draw(scene, found)
