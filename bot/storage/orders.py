"""Storage of orders: the Actions that a player leaves for a combatant's next turn.

A row's document is `{"format": 2, "orders": [{"action": NAME, "fields": {...}}]}`, with a NAME from
`ACTIONS`. Those names and the Actions' fields are stored: rename none, and give a new field a default.
"""

from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

import orjson
from pydantic import TypeAdapter
from sqlalchemy import delete, insert, select

import rules
from bot.storage.engine.lines import Lines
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
_NAMES = {kind: name for name, kind in ACTIONS.items()}


class Orders(NamedTuple):
    owner: int
    actions: tuple[Action, ...]


ORDERED = (
    select(Lines(orders.c.combatant))
    .where(orders.c.fight_id == fights.c.id)
    .scalar_subquery()
    .label("ordered")
)
"""A column for a query of fights: the ids of the combatants who have orders, one to a line."""


async def of(db: Transaction, fight: int, combatant: int) -> Orders | None:
    query = select(orders).where(orders.c.fight_id == fight, orders.c.combatant == combatant)
    row = (await db.execute(query)).first()
    return None if row is None else Orders(row.owner_id, load(row.document))


async def put(db: Transaction, fight: int, combatant: int, owner: int, actions: Sequence[Action]) -> None:
    """Replace a combatant's orders."""
    await remove(db, fight, [combatant])
    if actions:
        row = {"fight_id": fight, "combatant": combatant, "owner_id": owner, "document": dump(actions)}
        await db.execute(insert(orders).values(row))


async def remove(db: Transaction, fight: int, combatants: Sequence[int]) -> None:
    await db.execute(delete(orders).where(orders.c.fight_id == fight, orders.c.combatant.in_(combatants)))


def dump(actions: Sequence[Action]) -> str:
    listed = [
        {"action": name, "fields": _adapter(name).dump_python(action, mode="json", exclude_defaults=True)}
        for action in actions
        for name in [_NAMES[type(action)]]
    ]
    return orjson.dumps({"format": FORMAT, "orders": listed}).decode()


def load(document: str) -> tuple[Action, ...]:
    listed = orjson.loads(document)["orders"]
    return tuple(_adapter(order["action"]).validate_python(order["fields"]) for order in listed)


@cache
def _adapter(name: str) -> TypeAdapter[Any]:
    return TypeAdapter(ACTIONS[name])
