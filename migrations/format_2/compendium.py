"""What the conversion needs to know about a campaign's weapons, Traits, powers and creatures."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from migrations.format_2 import Json
from migrations.format_2.names import key, named
from migrations.format_2.states import Item

KINDS = ("weapon", "trait", "power", "creature")
MOST_POWERS = 20
NEVER = "nunca"

_POWER_FIELDS = {
    "name": "nome", "trigger": "gatilho", "test": "teste", "mode": "modo", "aim": "alvos", "range": "alcance",
    "damage": "dano", "damage_type": "tipo", "healing": "cura", "uses": "usos", "recharge": "recarga",
    "description": "descricao", "secret": "so_mestre", "removes": "remove", "absorbs": "absorve",
}  # fmt: skip
_CONDITION_FIELDS = {
    "name": "condicao", "rounds": "rodadas", "effect": "efeito", "damage": "dano_por_turno", "until": "ate",
}  # fmt: skip


class Potion(NamedTuple):
    """A power with uses that never recharge, as someone has it."""

    name: str
    uses: int
    secret: bool
    from_trait: bool


def maximum_hp(base: int, bonuses: Iterable[int]) -> int:
    return max(1, min(999, base + sum(bonuses)))


def fight_power(entry: Json) -> Json:
    """A power's entry in the form that a fight stores."""
    power = {field: entry[alias] for field, alias in _POWER_FIELDS.items() if alias in entry}
    condition = {field: entry[alias] for field, alias in _CONDITION_FIELDS.items() if entry.get(alias)}
    return power | ({"condition": {"name": entry["nome"]} | condition} if condition else {})


class Compendium:
    def __init__(self, entries: Iterable[tuple[str, Json]]) -> None:
        """Index a campaign's entries, each given with its kind. Retired ones must follow the live ones."""
        self._entries: dict[str, dict[str, Json]] = defaultdict(dict)
        self._by_item: dict[tuple[str, str], Json | None] = {}
        for kind, entry in entries:
            self._entries[kind].setdefault(key(entry["nome"]), entry)

    def get(self, kind: str, name: str) -> Json | None:
        return self._entries[kind].get(key(name))

    def listed(self, kind: str, names: Iterable[str]) -> list[Json]:
        """The entries with these names, each once. Unknown names are left out."""
        return list({key(name): entry for name in names if (entry := self.get(kind, name))}.values())

    def max_hp(self, sheet: Json) -> int:
        traits = self.listed("trait", sheet.get("tracos", ()))
        return maximum_hp(sheet.get("pv", 6), (trait.get("pv", 0) for trait in traits))

    def granted_by(self, traits: Iterable[Json]) -> list[str]:
        """The names of the powers that these Traits grant."""
        return [name for trait in traits for name in trait.get("poderes", ())]

    def potions(self, bearer: Json) -> list[Potion]:
        """The potions that a sheet or a creature lists, or has from its Traits.

        One that comes only from secret Traits is secret too.
        """
        own, traits = bearer.get("poderes", ()), self.listed("trait", bearer.get("tracos", ()))
        public = set(map(key, [*own, *self.granted_by(t for t in traits if not t.get("so_mestre"))]))
        granted = self.granted_by(traits)
        return [
            Potion(
                power["nome"],
                power["usos"],
                secret=bool(power.get("so_mestre")) or key(power["nome"]) not in public,
                from_trait=key(power["nome"]) in map(key, granted),
            )
            for power in self.listed("power", [*own, *granted])[:MOST_POWERS]
            if power.get("usos") and power.get("recarga") == NEVER
        ]

    def power_unlocked_by(self, item: Item) -> Json | None:
        """The power that an item lets its bearer use. A secret one needs an item that an admin created."""
        power = self._named_like("power", item.name)
        return power if power and (item.granted or not power.get("so_mestre")) else None

    def is_secret(self, item: str) -> bool:
        """Whether an item is named like a secret power or weapon."""
        found = (self._named_like(kind, item) for kind in ("power", "weapon"))
        return any(entry and entry.get("so_mestre") for entry in found)

    def _named_like(self, kind: str, item: str) -> Json | None:
        if (kind, item) not in self._by_item:
            name = named(item, (entry["nome"] for entry in self._entries[kind].values()))
            self._by_item[kind, item] = self.get(kind, name) if name else None
        return self._by_item[kind, item]
