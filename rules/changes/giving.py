"""Handing items over, which is an Action, and creating items or granting powers, which are not."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rules.engine import Action
from rules.events import Amount, BagChanged, Event, Gave, Granted, Outcome
from rules.mechanics import bags, positions, size
from rules.mechanics.bags import Parcel
from rules.model import limits, plurals, powers
from rules.model.dice import Dice
from rules.model.fight import Combatant, Fight
from rules.model.items import BAG_AMOUNT
from rules.model.names import key
from rules.model.powers import Power
from rules.model.refusals import Reason, Refused, require_within

Delivery = tuple[int, tuple[Parcel, ...]]
"""A combatant's id, and what goes into or out of their bag."""


@dataclass(frozen=True)
class Give(Action):
    """Hand items over: each target gets the whole list from the actor. On a map they must be adjacent."""

    targets: tuple[int, ...]
    items: tuple[Amount, ...]
    secrets: tuple[str, ...] = ()
    """The names of the items that unlock a secret weapon or power, if an admin created them."""

    def check(self, fight: Fight) -> None:
        actor = fight[self.actor]
        for target in self.targets:
            if target == self.actor:
                raise Refused(Reason.SELF_TARGET, who=actor.name)
            if not (self.free or positions.in_range(fight, actor, fight[target], None)):
                raise Refused(Reason.NOT_ADJACENT, target=fight[target].name)
        for item in self.items:
            require_within(item.count, 1, BAG_AMOUNT)
        deliveries = self.deliveries(fight)
        for target, parcels in deliveries[1:]:
            for name in (
                parcel.name for parcel in parcels if parcel.name in self.secrets and not parcel.granted
            ):
                if (held := plurals.named(name, fight[target].bag)) and held.granted:
                    raise Refused(Reason.NOT_THE_SECRET_ITEM, target=fight[target].name, item=name)
        _delivered(fight, deliveries)

    def deliveries(self, fight: Fight) -> list[Delivery]:
        """The changes to the bags: first what leaves the actor, then what each target gets."""
        actor, targets = fight[self.actor], dict.fromkeys(self.targets)
        picked = (bags.picked(actor.name, actor.bag, item, len(targets)) for item in self.items)
        parcels = tuple(p._replace(secret=p.granted and p.name in self.secrets) for p in picked)
        taken = tuple(parcel.times(-len(targets)) for parcel in parcels)
        return [(self.actor, taken), *((target, parcels) for target in targets)]

    def resolve(self, fight: Fight, dice: Dice) -> Outcome:
        deliveries, who = self.deliveries(fight), fight[self.actor].name
        events: list[Event] = [
            Gave(who, fight[target].name, _as_told(parcels), who_id=self.actor, target_id=target)
            for target, parcels in deliveries[1:]
        ]
        return _delivered(fight, deliveries), tuple(events)


@dataclass(frozen=True)
class ChangeBags:
    """Add items to bags or take them out. It costs no Action."""

    deliveries: tuple[Delivery, ...]

    def check(self, fight: Fight) -> None:
        _delivered(fight, self.deliveries)

    def resolve(self, fight: Fight, dice: Dice) -> Outcome:
        events = (BagChanged(fight[who].name, _as_told(got), who_id=who) for who, got in self.deliveries)
        return _delivered(fight, self.deliveries), tuple(events)


@dataclass(frozen=True)
class Grant:
    """The GM gives a power, or more uses of one already held. A potion is given as items."""

    target: int
    power: Power
    uses: int | None = None

    def check(self, fight: Fight) -> None:
        require_within(1 if self.uses is None else self.uses, 1, limits.USES)
        size.with_capacity(fight, self._receiver(fight[self.target]))

    def resolve(self, fight: Fight, dice: Dice) -> Outcome:
        old = fight[self.target]
        c = self._receiver(old)
        if self.power.is_potion and self.power.secret:
            return fight.put(c), (BagChanged(c.name, (self._potions(old).as_told(),), who_id=c.id),)
        power = next(held for held in c.sheet.powers if key(held.name) == key(self.power.name))
        left = None if fight.hides_hp(c) else power.uses_left(c)
        return fight.put(c), (Granted(c.name, "" if power.secret else power.name, left, who_id=c.id),)

    def _potions(self, c: Combatant) -> Parcel:
        """The potions to give: `uses`, or else the power's own count to someone who has none, or else one."""
        return bags.of_potion(
            self.power, self.uses or (None if self.power.item_in(c.bag) else self.power.uses) or 1
        )

    def _receiver(self, c: Combatant) -> Combatant:
        """The combatant with the power. Raises `Refused` if it has no room, or has it without limit."""
        if self.power.is_potion:
            bag = bags.changed(c.name, c.bag, [self._potions(c)])
            return c.but(bag=bag, sheet=bags.with_unlocked(c.sheet, bag, [self.power]))
        others = [power for power in c.sheet.powers if key(power.name) != key(self.power.name)]
        held = next((power for power in c.sheet.powers if power not in others and not power.carried), None)
        if held and held.uses is None:
            raise Refused(Reason.ALREADY_UNLIMITED, who=c.name, power=held.name)
        if held:
            return c.but(spent=powers.granted(c.spent, held, self.uses, is_new=False))
        if sum(not power.carried for power in others) >= limits.POWERS:
            raise Refused(Reason.TOO_MANY_POWERS, who=c.name, most=limits.POWERS)
        return c.but(
            sheet=replace(c.sheet, powers=(*others, self.power)),
            spent=powers.granted(c.spent, self.power, self.uses, is_new=True),
        )


def _delivered(fight: Fight, deliveries: Sequence[Delivery]) -> Fight:
    for who, parcels in deliveries:
        c = fight[who]
        fight = size.with_capacity(fight, c.but(bag=bags.changed(c.name, c.bag, parcels)))
    return fight


def _as_told(parcels: Sequence[Parcel]) -> tuple[Amount, ...]:
    return tuple(parcel.as_told() for parcel in parcels)
