"""Running a fight: passing turns, conditions, edits and the end."""

from dataclasses import dataclass, replace

from rules.events import ConditionEnded, Edited, Ended, Event, Outcome, TurnEnded
from rules.mechanics import characters, departures, turns, wounds
from rules.model import limits
from rules.model.conditions import Condition
from rules.model.dice import Dice
from rules.model.fight import RANK, Band, Combatant, Departure, Ending, Fight, Phase, Side
from rules.model.names import key
from rules.model.refusals import Reason, Refused, require_within
from rules.model.sheets import UNARMED, Weapon, require_numbers


@dataclass(frozen=True)
class NextTurn:
    """End the current turn, start round 1, or resume a fight in which nobody has the turn."""

    past_spent: bool = False
    """Whether to end the next turn too, if the current one has no Actions left."""

    def check(self, fight: Fight) -> None:
        if not fight.combatants:
            raise Refused(Reason.EMPTY_FIGHT)
        is_stopped = fight.phase is Phase.FIGHTING and fight.active is None and not fight.paused
        if is_stopped and not any(map(turns.will_ever_act, fight.combatants)):
            raise Refused(Reason.NOBODY_CAN_ACT)

    def resolve(self, fight: Fight, dice: Dice) -> Outcome:
        if fight.paused or (fight.phase is Phase.FIGHTING and fight.active is None):
            return turns.seek(fight)
        if fight.pointed is None:
            return turns.start(fight)
        fight, spent = turns.advance(fight) if self.past_spent and not fight.actions_left else (fight, ())
        if fight.pointed is None:
            return fight, spent
        ended = TurnEnded(fight.pointed.name, untouched=not fight.touched, who_id=fight.active)
        fight, events = turns.advance(fight.but(idle=False))
        return fight, (*spent, ended, *events)


@dataclass(frozen=True)
class AddCondition:
    """Give a condition, in place of any of the same name."""

    targets: tuple[int, ...]
    condition: Condition

    def check(self, fight: Fight) -> None:
        for target in self.targets:
            wounds.require_bearable(fight[target], self.condition)

    def resolve(self, fight: Fight, dice: Dice) -> Outcome:
        events: tuple[Event, ...] = ()
        for target in dict.fromkeys(self.targets):
            fight, gained = wounds.afflict(fight, target, self.condition)
            events += gained
        return fight, events


@dataclass(frozen=True)
class RemoveCondition:
    targets: tuple[int, ...]
    name: str

    def check(self, fight: Fight) -> None:
        for target in self.targets:
            if fight[target].conditions_but(self.name) == fight[target].conditions:
                raise Refused(Reason.NO_SUCH_CONDITION, who=fight[target].name, condition=self.name)

    def resolve(self, fight: Fight, dice: Dice) -> Outcome:
        bearers = [fight[target] for target in dict.fromkeys(self.targets)]
        for c in bearers:
            fight = fight.put(c.but(conditions=c.conditions_but(self.name)))
        return fight, tuple(ConditionEnded(c.name, self.name, who_id=c.id) for c in bearers)


@dataclass(frozen=True)
class Edit:
    """The GM changes a combatant's name, numbers, band, side, player or weapon. None means no change."""

    who: int
    name: str | None = None
    max_hp: int | None = None
    dice: int | None = None
    actions: int | None = None
    band: Band | None = None
    side: Side | None = None
    player: int | None = None
    weapon: Weapon | None = None
    """The weapon to put in hand. `UNARMED` empties the hand."""
    resistance: int | None = None
    """A resistance that replaces both the sheet's and its Traits'."""

    def check(self, fight: Fight) -> None:
        edited = fight[self.who]
        require_numbers(hp=self.max_hp, dice=self.dice, actions=self.actions)
        require_within(self.resistance or 0, 0, limits.HP)
        if edited.origin and self.max_hp and self.max_hp <= (lost := edited.max_hp - edited.hp):
            raise Refused(Reason.MAXIMUM_TOO_LOW, who=edited.name, count=lost)
        for c in fight.combatants:
            if self.name is not None and c is not edited and key(c.name) == key(self.name):
                raise Refused(Reason.NAME_TAKEN, who=c.name)

    def resolve(self, fight: Fight, dice: Dice) -> Outcome:
        old = fight[self.who]
        new = self._edited(old)
        fight = fight.put(new).ordered()
        event = Edited(
            old.name, self.name, wounds.health(fight, new) if self.max_hp else None, self.dice, self.actions,
            new.band if self.band or new.band is not old.band else None, self.side, self.player is not None,
            who_id=old.id, player=self.player, weapon=self.weapon.name if self.weapon else None,
            resistance_changed=self.resistance is not None,
        )  # fmt: skip
        changed_side = wounds.side_down(fight, old) if new.side is not old.side and old.standing else ()
        if fight.active == new.id:
            fight = fight.but(
                actions_left=max(int(not fight.touched), fight.actions_left + new.actions - old.actions)
            )
            if not fight.touched and RANK[new.band] > RANK[fight.band]:
                return turns.seek(fight.but(turn=fight.turn + 1), (event, *changed_side))
        return fight, (event, *changed_side)

    def _edited(self, c: Combatant) -> Combatant:
        if self.max_hp:
            c = c.but(max_hp=self.max_hp, hp=_hp_under(self.max_hp, c))
        if self.dice:
            c = c.but(sheet=replace(c.sheet, dice=self.dice))
        if self.weapon:
            c = c.but(weapon=None if self.weapon.is_same(UNARMED) else self.weapon)
        if self.resistance is not None:
            c = c.but(sheet=c.sheet.with_resistance(self.resistance))
        if self.side and self.side is not c.side:
            band = Band.ENEMIES if self.side is Side.ENEMY else c.initiative or Band.AFTER
            c = c.but(side=self.side, band=band, distracted_by=None)
        return c.but(
            name=self.name or c.name,
            actions=self.actions or c.actions,
            band=self.band or c.band,
            player=self.player or c.player,
        )


def _hp_under(maximum: int, c: Combatant) -> int:
    """A combatant's HP under a new maximum. A character keeps their wounds, and a hurt creature its HP."""
    if c.origin or c.hp == c.max_hp:
        return c.hp and c.hp + maximum - c.max_hp
    return min(c.hp, maximum)


@dataclass(frozen=True)
class End:
    """Close the fight. Without an `ending`, a side with nobody left standing decides it.

    Characters regain the uses that recharge with a fight, and only lasting conditions remain. The
    events name those that the party loses.
    """

    ending: Ending | None = None

    def check(self, fight: Fight) -> None:
        """A fight can always be ended."""

    def resolve(self, fight: Fight, dice: Dice) -> Outcome:
        fight, last = turns.wind_up(fight)
        ending = self.ending or _evident_ending(fight)
        everyone = tuple(characters.ended(c.cleared()) for c in fight.combatants)
        expired = [
            ConditionEnded(c.name, held.name, who_id=c.id)
            for c in fight.combatants
            if c.side is Side.PARTY
            for held in c.conditions
            if not held.lasts
        ]
        fight = fight.but(
            phase=Phase.ENDED, ending=ending, combatants=everyone, active=None, actions_left=0, paused=False
        )
        return fight, (*last, Ended(ending), *expired)


def _evident_ending(fight: Fight) -> Ending | None:
    if fight.standing(Side.PARTY) and departures.is_beaten(fight, Side.ENEMY):
        return Ending.VICTORY
    if fight.standing(Side.ENEMY) and departures.is_beaten(fight, Side.PARTY):
        fled = any(c.side is Side.PARTY and c.departure is Departure.FLIGHT for c in fight.departed)
        return Ending.FLIGHT if fled else Ending.DEFEAT
    return None
