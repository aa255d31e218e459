"""A campaign's sheets while they are being converted."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any

import orjson
from sqlalchemy import Row

from migrations.format_2 import Json, potions
from migrations.format_2.compendium import Compendium, Potion
from migrations.format_2.names import key
from migrations.format_2.states import Item, State

MOST_LISTED = 20


@dataclass
class Sheet:
    id: int
    owner: int
    entry: Json
    state: State
    potions: list[Potion] = field(default_factory=list)
    """The potions that `move_potions` moved to the bag."""

    @classmethod
    def read(cls, row: Row[*tuple[Any, ...]], compendium: Compendium) -> "Sheet":
        """Read a row of revision 0008. Its `max_hp` is 0 if release 1.2.0 never opened the database."""
        entry = orjson.loads(row.document)
        maximum = row.max_hp or compendium.max_hp(entry)
        hp = 0 if row.dead else maximum if row.hp is None else min(row.hp, maximum)
        parts = {name: orjson.loads(getattr(row, name) or "[]") for name in ("spent", "bag", "conditions")}
        state = State.read(parts | {"dying": row.dying, "dead": row.dead}, hp, maximum)
        return cls(row.id, row.owner_id, entry, state)

    def learn(self, powers: Iterable[str], compendium: Compendium) -> None:
        """Add to the sheet's list those of these powers that the campaign has, as far as there is room."""
        listed = self.entry.get("poderes", [])
        new = [
            p["nome"] for p in compendium.listed("power", powers) if key(p["nome"]) not in map(key, listed)
        ]
        self.entry = self.entry | {"poderes": [*listed, *new][:MOST_LISTED]}

    def move_potions(self, compendium: Compendium) -> None:
        self.potions = compendium.potions(self.entry)
        self.entry, self.state = potions.converted_sheet(self.entry, self.state, compendium)

    def receive(self, items: Iterable[Item], compendium: Compendium) -> None:
        """Add items to the bag, as far as it has room."""
        bag = potions.respelled((*self.state.bag, *items), compendium)
        self.state = replace(self.state, bag=bag[: potions.BAG_KINDS])
