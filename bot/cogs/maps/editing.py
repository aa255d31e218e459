"""Creating and removing a fight's map, placing combatants and painting terrain. Only the GM may."""

import re

import discord

from bot.cogs.combat.core import naming, steps
from bot.cogs.combat.gm import hidden
from bot.cogs.maps import sizes
from bot.i18n import _
from bot.interactions.context import Context
from bot.interactions.pictures import received
from bot.interactions.request import Request
from bot.markup import bold, clip
from bot.pictures.reducing import Use
from bot.problem import Problem
from bot.storage import pictures
from bot.storage.size import require_room
from bot.ui.reply import Reply
from rules.changes.map import LayMap, Paint, Place, RemoveMap
from rules.mechanics import positions
from rules.model.grid import Square, Terrain, rectangle
from rules.model.names import tidy


async def create(
    request: Request, width: int | None, height: int | None, upload: discord.Attachment | None
) -> Reply:
    """Lay a new map. An upload is read only once the caller's rights and the options have been checked."""
    if upload is None:
        return await request.write(_lay_tiles, width, height)
    fight = await request.read(_fight_of_gm)
    sizes.require_within_limits(width, height)
    picture = await received(request, upload, Use.MAP)
    size = sizes.with_picture(width, height, upload.filename, (picture.width, picture.height))
    return await request.write(_lay_picture, fight, size, picture.data)


async def _fight_of_gm(ctx: Context) -> int:
    return ctx.run_fight().id


async def _lay_tiles(ctx: Context, width: int | None, height: int | None) -> Reply:
    ctx.run_fight()
    return await steps.take(ctx, LayMap(*sizes.without_picture(width, height)))


async def _lay_picture(ctx: Context, fight: int, size: tuple[int, int], picture: bytes) -> Reply:
    stored = ctx.run_fight()
    if stored.id != fight:
        raise Problem(_("Another fight began while I read that picture. Attach it again to use it here."))
    reply = await steps.take(ctx, LayMap(*size, await pictures.put(ctx.db, stored.campaign.id, picture)))
    await pictures.sweep(ctx.db, stored.campaign.id)
    await require_room(ctx.db, stored.campaign.id)
    return reply


async def remove(ctx: Context) -> Reply:
    ctx.run_fight()
    return await steps.take(ctx, RemoveMap())


async def place(ctx: Context, who: str, square: str) -> Reply:
    fight = hidden.gm_fight_for(ctx, who)
    return await hidden.take(ctx, fight, Place(naming.combatant(fight, who).id, _square(square)))


async def paint(ctx: Context, terrain: Terrain, typed: str) -> Reply:
    """Set the terrain of the squares and rectangles that `typed` lists, such as `C1:C6, E2`."""
    board = positions.board_of(ctx.run_fight().fight)
    squares: set[Square] = set()
    # After a square, `e` and `a` are words and not columns: `D2 e 3` must not paint E3.
    joined = re.sub(r"(?<=[0-9]) (?:e|and) ", ",", tidy(typed).rstrip("."))
    joined = re.sub(r" ?[:-] ?|(?<=[0-9]) (?:a|até|to) ", ":", joined)
    joined = re.sub(r"(?<=[a-zA-Z]) (?=[0-9])", "", joined)
    for part in re.findall(r"[^,;\s]+", joined) or [typed]:
        first, colon, last = part.partition(":")
        corners = _square(first), _square(last if colon else first)
        for corner in corners:
            positions.require_on_map(board, corner)
        squares.update(rectangle(*corners))
    return await steps.take(ctx, Paint(terrain, frozenset(squares)))


def _square(typed: str) -> Square:
    square = Square.parse(typed)
    if square is None:
        raise Problem(
            _(
                "{typed} is not a square. Write a column and a row, like `C4`; several go like `C1:C6, E2`.",
                typed=bold(clip(typed, 50) or ":"),
            )
        )
    return square
