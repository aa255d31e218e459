"""Storage of orders. They are read with their fight.

A row's document is `{"format": 2, "orders": [{"action": NAME, "fields": {...}}]}` with the other fields of
`Orders`, and a NAME from `ACTIONS`. Those names and the Actions' fields are stored: rename none, and give a
new field a default.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

import orjson
from pydantic import TypeAdapter
from sqlalchemy import delete, insert, select

import rules
from bot.models.orders import Orders
from bot.storage.engine.lines import Lines, spaced
from bot.storage.engine.transaction import Transaction
from bot.storage.tables import fights, orders
from rules.engine import Action

FORMAT = 2
ACTIONS: dict[str, type[Action]] = {
    "attack": rules.Attack,
    "distract": rules.Distract,
    "dodge": rules.Dodge,
    "draw": rules.Draw,
    "escape": rules.Escape,
    "flee": rules.Flee,
    "focus": rules.Focus,
    "give": rules.Give,
    "improvise": rules.Improvise,
    "move": rules.Move,
    "sheathe": rules.Sheathe,
    "stabilise": rules.Stabilise,
    "survive": rules.Survive,
    "take_cover": rules.TakeCover,
    "use_ability": rules.UseAbility,
    "use_power": rules.UsePower,
}
NAMES = {kind: name for name, kind in ACTIONS.items()}

OF_FIGHT = (
    select(Lines(spaced(orders.c.combatant, orders.c.owner_id, orders.c.document)))
    .where(orders.c.fight_id == fights.c.id)
    .scalar_subquery()
    .label("orders")
)
"""A column for a query of fights, which `in_fight` reads."""


def in_fight(column: str | None) -> dict[int, Orders]:
    """A fight's orders, by the id of their combatant."""
    rows = (line.split(" ", 2) for line in column.split("\n")) if column else ()
    return {int(combatant): load(int(owner), document) for combatant, owner, document in rows}


async def put(db: Transaction, fight: int, combatant: int, left: Orders) -> None:
    """Replace a combatant's orders."""
    await remove(db, fight, [combatant])
    if left.actions:
        row = {"fight_id": fight, "combatant": combatant, "owner_id": left.owner, "document": dump(left)}
        await db.execute(insert(orders).values(row))


async def remove(db: Transaction, fight: int, combatants: Sequence[int]) -> None:
    await db.execute(delete(orders).where(orders.c.fight_id == fight, orders.c.combatant.in_(combatants)))


def dump(left: Orders) -> str:
    listed = [
        {"action": name, "fields": _adapter(name).dump_python(action, mode="json", exclude_defaults=True)}
        for action in left.actions
        for name in [NAMES[type(action)]]
    ]
    timing = {"round": left.round, "is_whole_turn": left.is_whole_turn, "under_way": left.under_way}
    return orjson.dumps({"format": FORMAT, "orders": listed, **timing}).decode()


@lru_cache(maxsize=128)
def load(owner: int, document: str) -> Orders:
    fields = orjson.loads(document)
    actions = tuple(_adapter(order["action"]).validate_python(order["fields"]) for order in fields["orders"])
    under_way = tuple(fields.get("under_way") or ()) or None
    return Orders(owner, actions, fields.get("round", 0), fields.get("is_whole_turn", False), under_way)


@cache
def _adapter(name: str) -> TypeAdapter[Any]:
    return TypeAdapter(ACTIONS[name])
