"""A character's state, and release 1.2.0's arithmetic for applying a change to one."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from migrations.format_2 import Json
from migrations.format_2.names import key, named

MOST_CONDITIONS = 10
MOST_ROUNDS = 100


class Item(NamedTuple):
    name: str
    amount: int
    granted: bool = False
    """Whether an admin created it."""


Bag = tuple[Item, ...]


def bag_in(holder: Json) -> Bag:
    return tuple(Item(*item) for item in holder.get("bag", ()))


def find(name: str, bag: Iterable[Item]) -> Item | None:
    by_name = {item.name: item for item in bag}
    return by_name.get(named(name, by_name) or "")


def as_stored(condition: Json) -> Json:
    """A condition without its defaults, and without the parts that mean something only inside one fight."""
    return {name: value for name, value in condition.items() if value and name not in ("fresh", "giver")}


def lasts(condition: Json) -> bool:
    """Whether a condition remains after a fight ends."""
    return condition.get("until") in ("descanso", "removida")


@dataclass(frozen=True)
class State:
    hp: int
    max_hp: int
    """The sheet's own maximum."""
    spent: Mapping[str, int] = field(default_factory=dict)
    bag: Bag = ()
    conditions: tuple[Json, ...] = ()
    dying: int = 0
    dead: bool = False
    temporary: tuple[int, int] | None = None
    """Only in format 2: a temporary maximum, and the id of the fight that set it."""

    @classmethod
    def read(cls, holder: Json, hp: int, max_hp: int) -> "State":
        """The state in a combatant, an origin or a link's copy, which all name its other parts alike."""
        conditions = tuple(map(as_stored, holder.get("conditions", ())))
        spent, dying, dead = dict(holder.get("spent", ())), holder.get("dying"), holder.get("dead")
        return cls(hp, max_hp, spent, bag_in(holder), conditions, dying or 0, bool(dead))

    def document(self) -> Json:
        """The state as format 2 stores it."""
        optional = {
            "spent": sorted(self.spent.items()),
            "bag": list(map(list, self.bag)),
            "conditions": self.conditions,
            "dying": self.dying,
            "dead": self.dead,
            "temporary": self.temporary,
        }
        return {"hp": self.hp, "own_max_hp": self.max_hp} | {k: v for k, v in optional.items() if v}


@dataclass(frozen=True)
class Change:
    """The difference between two states. Each pair is a value before and after, where None means none."""

    hp: int = 0
    spent: Mapping[str, int] = field(default_factory=dict)
    bag: tuple[tuple[Item | None, Item | None], ...] = ()
    conditions: tuple[tuple[Json | None, Json | None], ...] = ()
    dying: tuple[int, int] | None = None
    dead: tuple[bool, bool] | None = None

    @classmethod
    def read(cls, took: Json) -> "Change":
        return cls(
            took.get("hp", 0),
            dict(took.get("spent", ())),
            tuple((old and Item(*old), new and Item(*new)) for old, new in took.get("bag", ())),
            tuple(
                (old and as_stored(old), new and as_stored(new)) for old, new in took.get("conditions", ())
            ),
            took.get("dying"),
            took.get("dead"),
        )

    @classmethod
    def between(cls, old: State, new: State) -> "Change":
        return cls(
            new.hp - old.hp,
            _sum(new.spent, _negated(old.spent)),
            _pairs(*({key(item.name): item for item in state.bag} for state in (old, new))),
            _pairs(*({key(held["name"]): held for held in state.conditions} for state in (old, new))),
            None if old.dying == new.dying else (old.dying, new.dying),
            None if old.dead == new.dead else (old.dead, new.dead),
        )

    def reversed(self) -> "Change":
        return Change(
            -self.hp,
            _negated(self.spent),
            tuple((new, old) for old, new in self.bag),
            tuple((new, old) for old, new in self.conditions),
            self.dying and (self.dying[1], self.dying[0]),
            self.dead and (self.dead[1], self.dead[0]),
        )

    def applied(self, state: State, *, death_tests: bool = False, stands: bool | None = None) -> State:
        """Apply the change to a state. If `stands` is given, it decides whether any HP is left."""
        return replace(
            self._health(state, death_tests, stands),
            spent=_sum(state.spent, self.spent),
            bag=self._items(state.bag),
            conditions=self._conditions(state.conditions),
        )

    def _health(self, state: State, death_tests: bool, stands: bool | None) -> State:
        dead, hp = self.dead[1] if self.dead else state.dead, state.hp + self.hp
        if stands is not None:
            hp = max(1, hp) if stands else 0
        if hp > 0 and not (dead and state.dead):
            return replace(state, hp=min(hp, state.max_hp), dying=0, dead=False)
        dying = int(death_tests) if state.hp else state.dying
        if self.dying and (state.hp or state.dying == self.dying[0]):
            dying = self.dying[1]
        return replace(state, hp=0, dying=0 if dead else dying, dead=dead)

    def _items(self, bag: Bag) -> Bag:
        items = {item.name: item for item in bag}
        for old, new in self.bag:
            changed = new or old
            assert changed is not None
            held = find(changed.name, items.values()) or changed._replace(amount=0)
            amount = held.amount + (new.amount if new else 0) - (old.amount if old else 0)
            is_remarked = old and new and old.granted != new.granted
            granted = changed.granted if is_remarked else held.granted or (old is None and changed.granted)
            items[held.name] = Item(held.name, amount, granted)
        return tuple(item for item in items.values() if item.amount > 0)

    def _conditions(self, conditions: tuple[Json, ...]) -> tuple[Json, ...]:
        """Apply the changes to conditions, skipping any that has ended or been replaced meanwhile."""
        kept = {key(held["name"]): held for held in conditions}
        for old, new in self.conditions:
            changed = new or old
            assert changed is not None
            held = kept.get(name := key(changed["name"]))
            if (held and held | {"rounds": None}) != (old and old | {"rounds": None}):
                continue
            if new is None:
                del kept[name]
            elif held and old and all("rounds" in each for each in (held, old, new)):
                rounds = held["rounds"] + new["rounds"] - old["rounds"]
                kept[name] = new | {"rounds": max(1, min(rounds, MOST_ROUNDS))}
            elif held or len(kept) < MOST_CONDITIONS:
                kept[name] = new
        return tuple(kept.values())


def _pairs(before: dict[str, Any], after: dict[str, Any]) -> tuple[tuple[Any, Any], ...]:
    pairs = ((before.get(name), after.get(name)) for name in before | after)
    return tuple((old, new) for old, new in pairs if old != new)


def _negated(spent: Mapping[str, int]) -> dict[str, int]:
    return {name: -count for name, count in spent.items()}


def _sum(first: Mapping[str, int], second: Mapping[str, int]) -> dict[str, int]:
    totals = {name: first.get(name, 0) + second.get(name, 0) for name in {*first, *second}}
    return {name: count for name, count in totals.items() if count}
