"""What one command changed in a character's state, and how to reverse that later.

A reversal is applied to the state as it is by then, and keeps whatever else has happened to it.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from rules.model import limits, plurals, powers
from rules.model.character import CharacterState
from rules.model.conditions import Condition
from rules.model.items import BAG_AMOUNT, BAG_KINDS, Bag, Item
from rules.model.names import key
from rules.model.powers import Spent

T = TypeVar("T", bound=Item | Condition)

IsSecret = Callable[[Item], bool]
"""A test of whether an item unlocks a secret weapon or power."""


@dataclass(frozen=True)
class Swap(Generic[T]):
    """An item or a condition, before and after a change. None means that there was none of its name."""

    before: T | None
    after: T | None
    place: int = 0
    """The position of `before` in its list, to which a reversal returns it."""

    @property
    def versions(self) -> list[T]:
        return [thing for thing in (self.before, self.after) if thing]

    @property
    def name(self) -> str:
        return self.versions[-1].name


@dataclass(frozen=True)
class StateChange:
    before: CharacterState
    after: CharacterState
    """The two states without their bags and conditions, and with only the spent uses that differ."""
    bag: tuple[Swap[Item], ...] = ()
    conditions: tuple[Swap[Condition], ...] = ()
    learned: tuple[str, ...] = ()
    """The names of the powers that the change added to the sheet's list."""

    @classmethod
    def between(
        cls, old: CharacterState, new: CharacterState, learned: tuple[str, ...] = ()
    ) -> "StateChange":
        before, after = (
            state.but(
                spent=tuple(pair for pair in state.spent if pair not in other.spent), bag=(), conditions=()
            )
            for state, other in ((old, new), (new, old))
        )
        return cls(before, after, _swaps(old.bag, new.bag), _swaps(old.conditions, new.conditions), learned)

    @property
    def is_only_of_bag(self) -> bool:
        return self.before == self.after and not (self.conditions or self.learned)

    @property
    def is_empty(self) -> bool:
        return self.is_only_of_bag and not self.bag

    def undone(self, state: CharacterState, *, death_tests: bool) -> CharacterState:
        """Reverse all of this change but its items, which `bag_undone` reverses."""
        return self._health_undone(state, death_tests).but(
            spent=self._uses_undone(state.spent), conditions=self._conditions_undone(state.conditions)
        )

    def bag_undone(self, bag: Bag, is_secret: IsSecret) -> Bag | None:
        """Reverse this change's items in a bag. Returns None if one is no longer there, or does not fit.

        Secret items do not fit beside plain ones of the same name, which would become secret items too.
        """
        items = list(bag)
        for swap in self.bag:
            held = plurals.named(swap.name, items)
            amount = _amount(held) + _amount(swap.before) - _amount(swap.after)
            versions = [held, *swap.versions] if held else swap.versions
            if held == swap.after:
                restored = swap.before
            elif not 0 <= amount <= BAG_AMOUNT or len(set(map(is_secret, versions))) > 1:
                return None
            else:
                restored = versions[0]._replace(amount=amount) if amount else None
            _replace(items, held, restored, swap.place)
        return tuple(items) if len(items) <= BAG_KINDS else None

    def _health_undone(self, state: CharacterState, death_tests: bool) -> CharacterState:
        """Reverse the change of maximum, if that still stands, and the HP lost or regained.

        Someone who has died since stays dead. A later change of maximum alone makes nobody fall or get up.
        """
        before, after = self.before, self.after
        if (state.own_max_hp, state.temporary) == (after.own_max_hp, after.temporary):
            state, after = state.with_temporary(before.temporary), after.with_temporary(before.temporary)
        else:
            before = before.with_temporary(after.temporary)
        dead = state.dead if before.dead == after.dead else before.dead
        if dead and state.dead:
            return state
        is_untouched = state.hp == after.with_maximum_of(state).hp
        hp = before.with_maximum_of(state).hp if is_untouched else state.hp + before.hp - after.hp
        new = state.with_hp(hp, death_tests=death_tests)
        if new.hp:
            return new
        is_latest = not before.hp if state.hp else before.dying != after.dying == state.dying
        return new.but(dying=0 if dead else before.dying if is_latest else new.dying, dead=dead)

    def _uses_undone(self, spent: Spent) -> Spent:
        """Reverse the uses spent or regained. A use that a rest has refilled since is not given back."""
        before, now = dict(self.before.spent), dict(spent)
        changes = {
            name: max(change, min(0, before.get(name, 0), now.get(name, 0)) - now.get(name, 0))
            for name, change in powers.difference(self.before.spent, self.after.spent).items()
        }
        return powers.added(spent, changes)

    def _conditions_undone(self, conditions: tuple[Condition, ...]) -> tuple[Condition, ...]:
        """Reverse the changes to conditions, skipping any that has ended or been replaced since."""
        kept = list(conditions)
        for swap in self.conditions:
            before, after = swap.before, swap.after
            held = next((each for each in kept if key(each.name) == key(swap.name)), None)
            if (held and held.but(rounds=None)) != (after and after.but(rounds=None)):
                continue
            if held and before and after and held.rounds and before.rounds and after.rounds:
                rounds = held.rounds + before.rounds - after.rounds
                before = before.but(rounds=max(1, min(rounds, limits.CONDITION_ROUNDS)))
            if held or len(kept) < limits.CONDITIONS:
                _replace(kept, held, before, swap.place)
        return tuple(kept)


def _swaps(old: tuple[T, ...], new: tuple[T, ...]) -> tuple[Swap[T], ...]:
    """The things that differ between two lists: the new ones, and then the others in their old order."""
    if old == new:
        return ()
    before, after = {thing.name: thing for thing in old}, {thing.name: thing for thing in new}
    added: list[Swap[T]] = [Swap(None, thing) for thing in new if thing.name not in before]
    changed: list[Swap[T]] = [Swap(thing, after.get(thing.name), place) for place, thing in enumerate(old)]
    return (*added, *(swap for swap in changed if swap.before != swap.after))


def _replace(things: list[T], old: T | None, new: T | None, place: int) -> None:
    """Put `new` where `old` is in a list or, if there is no `old`, at `place`."""
    if old is not None:
        place = things.index(old)
        del things[place]
    if new is not None:
        things.insert(place, new)


def _amount(item: Item | None) -> int:
    return item.amount if item else 0
