"""A power: a spell, a potion, a breath or a reaction. `rules.changes.powers` plays them."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Protocol

from rules.model import limits, plurals
from rules.model.conditions import Condition
from rules.model.dice import Mode
from rules.model.items import Bag, Item
from rules.model.names import key

Spent = tuple[tuple[str, int], ...]
"""The uses spent of each power, by the key of its name. Extra uses granted beyond its count are negative."""


class Bearer(Protocol):
    """A combatant or a character's state: what decides how many uses of a power are left."""

    @property
    def spent(self) -> Spent: ...

    @property
    def bag(self) -> Bag: ...


class DamageType(StrEnum):
    PHYSICAL = "fisico"
    MAGICAL = "magico"


class Trigger(StrEnum):
    ACTION = "acao"
    HIT = "ao_acertar"
    FELLING = "ao_derrubar"
    MISSED = "ao_ser_errado"
    FALLING = "ao_cair"
    STRUCK = "ao_ser_acertado"


class PowerTest(StrEnum):
    NONE = "nenhum"
    ABILITY = "habilidade"
    DEFENCE = "defesa"
    ATTACK = "ataque"


class Aim(StrEnum):
    ONE = "um"
    SEVERAL = "varios"
    SELF = "proprio"


class Recharge(StrEnum):
    REST = "descanso"
    FIGHT = "combate"
    NEVER = "nunca"


@dataclass(frozen=True)
class Power:
    name: str
    trigger: Trigger = Trigger.ACTION
    test: PowerTest = PowerTest.NONE
    mode: Mode = Mode.NORMAL
    aim: Aim = Aim.ONE
    range: float = 2
    damage: int = 0
    damage_type: DamageType = DamageType.PHYSICAL
    healing: int = 0
    condition: Condition | None = None
    uses: int | None = None
    """How many uses the power has when fully recharged, or None if they are unlimited."""
    recharge: Recharge = Recharge.REST
    description: str = ""
    secret: bool = False
    removes: tuple[str, ...] = ()
    """The names of the conditions that the power ends on its target."""
    absorbs: int = 0
    """The damage that the power takes off the hit that triggers it, after resistance."""
    carried: bool = False
    """Whether the bearer has the power only because an item in their bag is named like it."""

    @property
    def is_potion(self) -> bool:
        """Whether the power has uses that never recharge, so that giving it means giving items."""
        return self.uses is not None and self.recharge is Recharge.NEVER

    @property
    def is_used_from_bag(self) -> bool:
        """Whether the bearer has no uses of their own, and each use takes an item from their bag."""
        return self.carried and self.recharge is Recharge.NEVER

    @property
    def public_name(self) -> str:
        """The name that events give to a use of the power. It is empty for a secret item's."""
        return "" if self.secret and self.carried else self.name

    @property
    def harms(self) -> bool:
        hurts = (
            bool(self.damage)
            or self.test is PowerTest.ATTACK
            or bool(self.condition and self.condition.harms)
        )
        return hurts and self.aim is not Aim.SELF

    @property
    def is_armour(self) -> bool:
        """Whether the power absorbs damage from the hit that triggers it."""
        return self.absorbs > 0 and self.trigger is Trigger.STRUCK

    @property
    def only_mends(self) -> bool:
        """Whether all that the power does is heal, or end conditions."""
        does_more = self.damage or self.condition or self.test is PowerTest.ATTACK
        return bool(self.healing or self.removes) and not does_more

    def mends(self, wounds: int, conditions: tuple[Condition, ...]) -> bool:
        """Whether the power would heal any of these wounds, or end any of these conditions."""
        held = {key(condition.name) for condition in conditions}
        return bool(self.healing and wounds) or not held.isdisjoint(map(key, self.removes))

    def item_in(self, bag: Bag) -> Item | None:
        """The item that unlocks this power: one of its name, which for a secret power an admin created."""
        found = (
            item for item in bag if (item.granted or not self.secret) and plurals.named(item.name, [self])
        )
        return min(found, key=lambda item: item.name != self.name, default=None)

    def own_uses_left(self, spent: Spent) -> int | None:
        """The uses left that take no item, or None if they are unlimited."""
        if self.is_used_from_bag:
            return 0
        return None if self.uses is None else max(0, self.uses - dict(spent).get(key(self.name), 0))

    def uses_left(self, bearer: Bearer) -> int | None:
        """The uses left, or None if they are unlimited. If they never recharge, each item is one more."""
        own = self.own_uses_left(bearer.spent)
        if own is not None and self.recharge is Recharge.NEVER and (item := self.item_in(bearer.bag)):
            return own + item.amount
        return own


def shown(powers: tuple[Power, ...], bearer: Bearer) -> list[Power]:
    """The powers to list on screen: all but the potions that have run out."""
    return [power for power in powers if power.recharge is not Recharge.NEVER or power.uses_left(bearer) != 0]


def with_uses_left(spent: Spent, power: Power, left: int) -> Spent:
    """The spent uses that leave a limited power with exactly `left`."""
    name = key(power.name)
    return added(spent, {name: (power.uses or 0) - left - dict(spent).get(name, 0)})


def added(spent: Spent, changes: Mapping[str, int]) -> Spent:
    totals = dict(spent)
    for name, change in changes.items():
        totals[name] = totals.get(name, 0) + change
    return tuple(sorted((name, count) for name, count in totals.items() if count))


def difference(new: Spent, old: Spent) -> dict[str, int]:
    return dict(added(new, {name: -count for name, count in old}))


def recharged(spent: Spent, powers: tuple[Power, ...], *when: Recharge) -> Spent:
    """Restore the spent uses of the powers whose recharge is in `when`. Extra granted uses are kept."""
    back = {key(power.name) for power in powers if power.recharge in when}
    return tuple((name, count) for name, count in spent if count < 0 or name not in back)


def granted(spent: Spent, power: Power, uses: int | None, *, is_new: bool) -> Spent:
    """The spent uses after the GM grants a power.

    A new power starts with `uses`, or else its own count. One that is already held gains `uses`, or else one.
    """
    if power.uses is None:
        return spent
    left = (uses or power.uses) if is_new else (power.own_uses_left(spent) or 0) + (uses or 1)
    return with_uses_left(spent, power, min(left, limits.USES))
