"""The limit on a campaign's size, which keeps its export small enough to send on Discord and to import."""

from functools import cache
from typing import Any

from sqlalchemy import Executable, Integer, bindparam, case, func, select
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.functions import GenericFunction

from bot.i18n import _
from bot.models.archive import MAX_CONTENT
from bot.problem import Problem
from bot.storage import pictures
from bot.storage.engine.transaction import Transaction
from bot.storage.tables import entries, sheets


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
    if await held(db, campaign) > MAX_CONTENT:
        raise Problem(
            _(
                "A campaign holds {megabytes} MB of text and pictures. Remove some entries, encounters or "
                "portraits first.",
                megabytes=MAX_CONTENT >> 20,
            )
        )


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
