"""The limit on a campaign's size, which keeps its export small enough to send on Discord and to import."""

import math
from functools import cache
from typing import Any

from sqlalchemy import Executable, Integer, bindparam, case, func, select
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.functions import GenericFunction

from bot.i18n import _, number
from bot.models.archive import MAX_CONTENT
from bot.problem import Problem
from bot.storage import pictures
from bot.storage.engine.transaction import Transaction
from bot.storage.tables import entries, sheets

_MOST_CHANNELS = 20


class _Bytes(GenericFunction[int]):
    name = "octet_length"
    type = Integer()
    inherit_cache = True


@compiles(_Bytes, "sqlite")
def _on_sqlite(element: _Bytes, compiler: Any, **options: Any) -> str:
    return f"length(CAST({compiler.process(element.clauses, **options)} AS BLOB))"


async def require_room(db: Transaction, campaign: int) -> None:
    """Raise `Problem` if a campaign is over its size limit, even after deleting its unused pictures.

    Call it after a write and in the same transaction, so that the error rolls the write back.
    """
    if await held(db, campaign) <= MAX_CONTENT:
        return
    await pictures.sweep(db, campaign, for_room=True)
    if (total := await held(db, campaign)) > MAX_CONTENT:
        raise Problem(_what_fills_it(total, await pictures.usage(db, campaign)))


def _what_fills_it(total: int, usage: pictures.Usage) -> str:
    """The refusal for a full campaign: a line for each thing that takes room, the largest first."""
    text = total - usage.open_fights - usage.encounters - usage.portraits
    named, others = usage.channels[:_MOST_CHANNELS], usage.channels[_MOST_CHANNELS:]
    channels = ", ".join(f"<#{channel}>" for channel in named) + (f" (+{len(others)})" if others else "")
    parts = [
        (
            usage.open_fights,
            _(
                "pictures of open fights, in {channels}. Their GM or an admin frees that with `/fight end`.",
                channels=channels,
            ),
        ),
        (usage.encounters, _("pictures of saved encounters. An admin frees that with `/encounter remove`.")),
        (usage.portraits, _("portraits. Edit a sheet or a creature with `no_portrait` to remove one.")),
        (text, _("text of sheets and entries. Remove those that are not in use.")),
    ]
    head = _(
        "That does not fit: a campaign holds {megabytes} MB of text and pictures. With it, this one "
        "would have:",
        megabytes=MAX_CONTENT >> 20,
    )
    lines = [f"- {_in_words(size)}: {what}" for size, what in sorted(parts, reverse=True) if size]
    return "\n".join([head, *lines])


def _in_words(size: int) -> str:
    return f"{number(size / 2**20, 1)} MB" if size >= 1 << 20 else f"{math.ceil(size / 1024)} kB"


async def held(db: Transaction, campaign: int) -> int:
    """Count the bytes of a campaign's entries, sheets and pictures."""
    return sum(filter(None, (await db.execute(_sizes(), {"campaign": campaign})).one()))


@cache
def _sizes() -> Executable:
    """The query behind `held`. It is built once, since building it takes longer than running it."""
    campaign = bindparam("campaign", type_=entries.c.campaign_id.type)
    # An export names each item that an admin gave twice, so a state that has any counts twice.
    state = _Bytes(sheets.c.state) * case((sheets.c.state.contains(",true]"), 2), else_=1)
    sizes = (
        select(func.sum(_Bytes(table.c.document) + more))
        .where(table.c.campaign_id == campaign)
        .scalar_subquery()
        for table, more in ((entries, 0), (sheets, state))
    )
    return select(*sizes, pictures.exported_size(campaign))
