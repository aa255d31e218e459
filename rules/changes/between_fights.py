"""Powers used between fights, where there may be no target and not everyone may be harmed."""

from dataclasses import dataclass, replace

from rules.changes.powers import UsePower
from rules.events import Attacked, ConditionEnded, Event, Outcome, Purpose, Rolled
from rules.events.actions import PowerUsed
from rules.model import limits
from rules.model.dice import Dice
from rules.model.fight import Band, Combatant, Fight, Side
from rules.model.powers import Aim, Power, PowerTest
from rules.model.refusals import Reason, Refused
from rules.model.sheets import Sheet

_NOBODY = Combatant(-1, "", Sheet(""), Side.ENEMY, Band.ENEMIES, limits.HP, limits.HP, 1)


@dataclass(frozen=True)
class UseBetweenFights:
    """Use a power outside a fight, where it costs no Action and ignores distance.

    Without `targets`, a harmful power is only rolled and spent, and any other is used on its user. With
    `spares_others`, its attack, damage and harmful condition affect nobody but its user.
    """

    actor: int
    power: str
    targets: tuple[int, ...] = ()
    spares_others: bool = False

    def spared(self, fight: Fight) -> tuple[int, ...]:
        """The targets that `spares_others` protects from the power's harmful effects."""
        if not (self.spares_others and self._held(fight).harms):
            return ()
        return tuple(target for target in self.targets if target != self.actor)

    def check(self, fight: Fight) -> None:
        power = self._held(fight)
        if not (actor := fight[self.actor]).standing:
            raise Refused(
                Reason.DEAD if actor.dead else Reason.DYING if actor.dying else Reason.DOWN, who=actor.name
            )
        if self.targets or not power.harms:
            self._use(self.targets or (self.actor,)).check(fight)

    def resolve(self, fight: Fight, dice: Dice) -> Outcome:
        power, spared = self._held(fight), self.spared(fight)
        if not power.harms or (self.targets and not spared):
            return self._use(self.targets or (self.actor,)).resolve(fight, dice)
        if power.test is PowerTest.ATTACK:
            return self._attack_nobody(fight, power, dice)
        condition = None if power.condition and power.condition.harms else power.condition
        mild = replace(power, damage=0, condition=condition)
        if spared and (mild.healing or mild.condition or mild.removes):
            fight, events = self._cast(fight, mild, spared, dice)
        else:
            fight, events = self._cast(fight, _bare(power), (self.actor,), dice)
        has_failed = any(
            isinstance(event, Rolled) and event.purpose is Purpose.POWER and not event.roll.successes
            for event in events
        )
        if has_failed or self.actor not in self.targets:
            return fight, events
        test = PowerTest.NONE if power.test is PowerTest.ABILITY else power.test
        fight, on_user = self._cast(
            fight, replace(power, test=test, uses=None, carried=False), (self.actor,), dice
        )
        return fight, (*events, *on_user[1:])

    def _use(self, targets: tuple[int, ...]) -> UsePower:
        return UsePower(self.actor, self.power, targets, free=True)

    def _held(self, fight: Fight) -> Power:
        return self._use(()).held(fight)

    def _cast(self, fight: Fight, power: Power, targets: tuple[int, ...], dice: Dice) -> Outcome:
        """Use an altered version of the power, and leave the sheet as it was."""
        sheet = fight[self.actor].sheet
        altered = replace(
            sheet, powers=tuple(power if held.name == power.name else held for held in sheet.powers)
        )
        fight, events = self._use(targets).resolve(fight.updated(self.actor, sheet=altered), dice)
        return fight.updated(self.actor, sheet=sheet), events

    def _attack_nobody(self, fight: Fight, power: Power, dice: Dice) -> Outcome:
        """Roll the power's attack against a stand-in, so that nobody is hit and no trigger fires."""
        user = fight[self.actor]
        attack = replace(_bare(power), test=PowerTest.ATTACK)
        alone = fight.but(combatants=(user.but(sheet=replace(user.sheet, powers=(attack,))), _NOBODY))
        alone, happened = self._use((_NOBODY.id,)).resolve(alone, dice)
        events: list[Event] = []
        for event in happened:
            if isinstance(event, Attacked):
                events.append(
                    Rolled(
                        user.name,
                        Purpose.POWER,
                        event.roll,
                        factors=event.factors,
                        aids=event.aids,
                        who_id=user.id,
                    )
                )
            elif isinstance(event, PowerUsed | ConditionEnded):
                events.append(event)
        return fight.put(alone[user.id].but(sheet=user.sheet)), tuple(events)


def _bare(power: Power) -> Power:
    """A copy of a power that keeps its uses and its ability Test, but has no effect."""
    test = power.test if power.test is PowerTest.ABILITY else PowerTest.NONE
    return replace(power, test=test, aim=Aim.ONE, damage=0, healing=0, condition=None, removes=())
