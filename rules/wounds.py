"""Losing and regaining HP."""

from dataclasses import dataclass

from rules import limits, positions
from rules.dice import Dice
from rules.events import Damaged, Event, Fell, Healed, Health, Outcome, Rewarded, SideDown
from rules.refusals import Reason, Refused, require_within
from rules.state import Combatant, Fight, Hit

HITS_KEPT = 8
HOURS_OF_FULL_REST = 6


def health(fight: Fight, of: Combatant) -> Health:
    return Health(of.hp, of.max_hp, fight.hides_hp(of))


def harm(fight: Fight, target: Combatant, points: int) -> tuple[Fight, Health, tuple[Event, ...]]:
    """Take HP from a standing combatant: the new fight, their health, and their fall if they fall."""
    hurt = target.but(hp=max(0, target.hp - points), taken=target.taken + points) if points else target
    if hurt.hp:
        return fight.put(hurt), health(fight, hurt), ()
    fight = fight.put(hurt.cleared().but(falls=hurt.falls + 1))
    return fight, health(fight, hurt), (Fell(hurt.name, who_id=hurt.id), *side_down(fight, hurt))


def side_down(fight: Fight, lost: Combatant) -> tuple[Event, ...]:
    return () if fight.standing(lost.side) else (SideDown(lost.side),)


def after_resistance(fight: Fight, total: int, resistance: int) -> int:
    """The damage of a hit that was not dodged."""
    return max(total - resistance, 1 if fight.rules.minimum_damage else 0)


def remembered(fight: Fight, attacker: int, target: int, total: int, resistance: int) -> tuple[Hit, ...]:
    number = fight.hits[-1].number + 1 if fight.hits else 1
    return (*fight.hits[1 - HITS_KEPT :], Hit(number, attacker, target, total, resistance))


def rested(hp: int, max_hp: int, hours: int = HOURS_OF_FULL_REST) -> int:
    return max_hp if hours >= HOURS_OF_FULL_REST else min(max_hp, hp + hours)


@dataclass(frozen=True)
class Damage:
    """Exact damage, past resistance and Dodge."""

    targets: tuple[int, ...]
    points: int

    def check(self, fight: Fight) -> None:
        require_within(self.points, 1, limits.HP)
        for target in self.targets:
            if not fight[target].standing:
                raise Refused(Reason.TARGET_DOWN, target=fight[target].name)

    def resolve(self, fight: Fight, dice: Dice) -> Outcome:
        events: tuple[Event, ...] = ()
        for target in dict.fromkeys(self.targets):
            fight, left, fall = harm(fight, fight[target], self.points)
            events += (Damaged(fight[target].name, self.points, left, who_id=target), *fall)
        return fight, events


@dataclass(frozen=True)
class Heal:
    targets: tuple[int, ...]
    points: int

    def check(self, fight: Fight) -> None:
        require_within(self.points, 1, limits.HP)
        for target in self.targets:
            fight[target]

    def resolve(self, fight: Fight, dice: Dice) -> Outcome:
        events: tuple[Event, ...] = ()
        for target in dict.fromkeys(self.targets):
            before = fight[target]
            healed = before.but(hp=min(before.max_hp, before.hp + self.points))
            if not before.standing:
                healed = healed.but(square=positions.room_to_stand(fight, before))
            fight = fight.put(healed)
            events += (
                Healed(healed.name, self.points, health(fight, healed), not before.standing, who_id=target),
            )
        return fight, events


@dataclass(frozen=True)
class Reward:
    """The GM adds 1 to a recent hit's total, before resistance."""

    hit: int

    def check(self, fight: Fight) -> None:
        target = fight[self._found(fight).target]
        if not target.standing:
            raise Refused(Reason.TARGET_DOWN, target=target.name)

    def resolve(self, fight: Fight, dice: Dice) -> Outcome:
        old = self._found(fight)
        new = old.but(total=old.total + 1)
        damage = after_resistance(fight, new.total, new.resistance)
        gain = damage - after_resistance(fight, old.total, old.resistance)
        attacker, target = fight[old.attacker], fight[old.target]
        hits = tuple(new if hit is old else hit for hit in fight.hits)
        fight, left, fall = harm(
            fight.put(attacker.but(dealt=attacker.dealt + gain), hits=hits), target, gain
        )
        rewarded = Rewarded(
            attacker.name,
            target.name,
            new.total,
            new.resistance,
            damage,
            left,
            who_id=attacker.id,
            target_id=target.id,
        )
        return fight, (rewarded, *fall)

    def _found(self, fight: Fight) -> Hit:
        for hit in fight.hits:
            if hit.number == self.hit and hit.attacker in fight:
                return hit
        raise Refused(Reason.HIT_FORGOTTEN)
