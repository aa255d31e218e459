"""Activating a power, which spends a use and rolls its Test, and firing the powers that absorb damage."""

from dataclasses import replace

from rules.changes.actions import UseAbility
from rules.events import Cause, Event, Purpose, Rolled, Term
from rules.mechanics import workload, wounds
from rules.model.dice import Dice
from rules.model.fight import Combatant, Fight
from rules.model.powers import Power, PowerTest, Trigger


def can_fire(bearer: Combatant, power: Power) -> bool:
    """Whether an attack can set off this power: it has a use, and its bearer stands and is not stunned."""
    return bearer.standing and not bearer.stunned and power.uses_left(bearer) != 0


def activate(
    fight: Fight, user: int, power: Power, target: int | None, dice: Dice
) -> tuple[Fight, tuple[Event, ...], bool]:
    """Spend a use and roll the power's ability Test, if any. The last result is false if the Test failed."""
    fight, events = wounds.spend_use(fight, fight[user], power)
    if power.test is not PowerTest.ABILITY:
        return fight, events, True
    keeps_focus = fight[user].focused and power.trigger is not Trigger.ACTION
    test = UseAbility(user, "", target, power.mode, power.name)
    fight, (tested, *ended) = test.resolve(fight.updated(user, focused=False) if keeps_focus else fight, dice)
    fight = fight.updated(user, focused=True) if keeps_focus else fight
    assert isinstance(tested, Rolled)
    rolled = replace(tested, purpose=Purpose.POWER, topic="", heals=bool(power.healing))
    return fight, (*events, rolled, *ended), bool(tested.roll.successes)


def absorb(
    fight: Fight, bearer: int, damage: int, dice: Dice
) -> tuple[Fight, tuple[Event, ...], tuple[Term, ...]]:
    """Fire the bearer's absorbing powers until a hit has no damage left.

    Returns the fight, the events, and the amount absorbed by each power that worked.
    """
    events: tuple[Event, ...] = ()
    absorbed: tuple[Term, ...] = ()
    for power in fight[bearer].sheet.powers:
        if damage > 0 and power.is_armour and can_fire(fight[bearer], power):
            fight, fires = workload.count_trigger(fight)
            if not fires:
                break
            fight, used, works = activate(fight, bearer, power, None, dice)
            events += used
            if works:
                damage -= power.absorbs
                absorbed += (Term(Cause.POWER, power.absorbs, power.public_name),)
    return fight, events, absorbed
