"""Losing and regaining HP, and gaining conditions."""

from rules.events import Event, Fell, Healed, Health, Outcome, SideDown
from rules.events.actions import PowerUsed
from rules.events.health import ConditionGained
from rules.mechanics import bags, expiry, positions, workload
from rules.model import limits, powers
from rules.model.conditions import Condition, Until
from rules.model.fight import Combatant, Fight, Hit
from rules.model.names import key
from rules.model.powers import Power, Trigger
from rules.model.refusals import Reason, Refused, require_within

HITS_KEPT = 8
HOURS_OF_FULL_REST = 6


def health(fight: Fight, of: Combatant) -> Health:
    return Health(of.hp, of.max_hp, fight.hides_hp(of))


def harm(fight: Fight, target: Combatant, points: int) -> tuple[Fight, Health, tuple[Event, ...]]:
    """Take HP from a standing combatant, and return the new fight, their health and any events.

    At 0 HP their `Trigger.FALLING` powers fire, and they fall unless one heals them.
    """
    hurt = target.but(hp=max(0, target.hp - points), taken=target.taken + points) if points else target
    fight, left = fight.put(hurt), health(fight, hurt)
    if hurt.hp:
        return fight, left, ()
    events: tuple[Event, ...] = ()
    for power in hurt.sheet.powers:
        if power.trigger is Trigger.FALLING and power.uses_left(hurt) != 0:
            fight, fires = workload.count_trigger(fight)
            if not fires:
                break
            fight, used = spend_use(fight, hurt, power)
            fight, bestowed = bestow(fight, hurt.id, hurt.id, power)
            hurt, events = fight[hurt.id], (*events, *used, *bestowed)
            if hurt.hp:
                return fight, left, events
    fight = fight.put(hurt.cleared().but(falls=hurt.falls + 1, dying=int(may_die(fight, hurt))))
    fight, ended = expiry.without_giver(fight)
    return fight, left, (*events, Fell(hurt.name, who_id=hurt.id), *ended, *side_down(fight, hurt))


def may_die(fight: Fight, c: Combatant) -> bool:
    """Whether a combatant makes Tests against death on falling: only player characters, by a house rule."""
    is_character = c.origin is not None or (c.player is not None and c.sheet.dice is None)
    return fight.rules.death_tests and is_character and not c.dead


def heal(fight: Fight, c: Combatant, points: int, *, falling: bool = False) -> Outcome:
    """Heal a combatant, up to their maximum. With `falling`, they have not fallen yet, so do not get up."""
    healed, gets_up = c.but(hp=min(c.max_hp, c.hp + points), dying=0, dead=False), not (c.hp or falling)
    if gets_up:
        healed = healed.but(square=positions.room_to_stand(fight, c))
    # After a fall, report the HP offered: the HP regained would add up to a secret maximum.
    told = points if fight.hides_hp(c) and (c.falls or not c.hp) else healed.hp - c.hp
    return fight.put(healed), (Healed(c.name, told, health(fight, healed), gets_up, who_id=c.id),)


def require_valid(condition: Condition) -> None:
    require_within(1 if condition.rounds is None else condition.rounds, 1, limits.CONDITION_ROUNDS)
    require_within(condition.damage, 0, limits.HP)
    if condition.would_never_end:
        raise Refused(Reason.NEVER_ENDS)


def require_bearable(c: Combatant, condition: Condition) -> None:
    require_valid(condition)
    if len(c.conditions_but(condition.name)) >= limits.CONDITIONS:
        raise Refused(Reason.TOO_MANY_CONDITIONS, who=c.name, most=limits.CONDITIONS)


def afflict(fight: Fight, target: int, condition: Condition, *, merge: bool = False) -> Outcome:
    """Give a condition. It replaces one of the same name or, with `merge`, keeps the stronger parts of both.

    Nothing happens if the target already has the most conditions allowed.
    """
    c = fight[target]
    if len(others := c.conditions_but(condition.name)) >= limits.CONDITIONS:
        return fight, ()
    held = condition.but(fresh=c.id == fight.active and not fight.actions_left)
    if merge and (old := next((old for old in c.conditions if old not in others), None)):
        held = held.on_top_of(old)
    gained = ConditionGained(c.name, held.but(fresh=False, giver=None), who_id=c.id)
    return fight.put(c.but(conditions=(*others, held))), (gained,)


def spend_use(fight: Fight, c: Combatant, power: Power) -> Outcome:
    """Spend one of the combatant's own uses of a power or, with none left, one of its items."""
    own = power.own_uses_left(c.spent)
    if own:
        c = c.but(spent=powers.added(c.spent, {key(power.name): 1}))
    elif own == 0 and (item := power.item_in(c.bag)):
        c = c.but(bag=bags.changed(c.name, c.bag, [bags.Parcel(item.name, -1)]))
    left = None if fight.hides_hp(c) else power.uses_left(c)
    description = "" if power.secret else power.description
    return fight.put(c), (
        PowerUsed(c.name, power.public_name, power.trigger, left, description=description, who_id=c.id),
    )


def bestow(fight: Fight, user: int, target: int, power: Power) -> Outcome:
    """Apply all of a power but its damage: the healing, the conditions that it ends, and the one it gives."""
    events: tuple[Event, ...] = ()
    falling, condition = power.trigger is Trigger.FALLING, power.condition
    if power.healing:
        fight, events = heal(fight, fight[target], power.healing, falling=falling)
    if power.removes:
        fight, ended = expiry.by_name(fight, target, power.removes)
        events += ended
    if condition and (fight[target].standing or falling):
        # A hidden user is not recorded as the giver: its negative id changes when it is revealed, and it can
        # only be the bearer too.
        if condition.until is Until.NEXT_TURN and user > 0:
            condition = condition.but(giver=user)
        fight, gained = afflict(fight, target, condition, merge=True)
        events += gained
    return fight, events


def side_down(fight: Fight, lost: Combatant) -> tuple[Event, ...]:
    return () if fight.standing(lost.side) else (SideDown(lost.side),)


def after_resistance(fight: Fight, total: int, resistance: int) -> int:
    """The damage of a hit that was not dodged."""
    return max(total - resistance, 1 if fight.rules.minimum_damage else 0)


def remembered(
    fight: Fight, attacker: int, target: int, total: int, resistance: int, absorbed: int
) -> tuple[Hit, ...]:
    """The fight's recent hits, with this one added."""
    number = fight.hits[-1].number + 1 if fight.hits else 1
    return (*fight.hits[1 - HITS_KEPT :], Hit(number, attacker, target, total, resistance, absorbed))


def rested(hp: int, max_hp: int, hours: int = HOURS_OF_FULL_REST) -> int:
    return max_hp if hours >= HOURS_OF_FULL_REST else min(max_hp, hp + hours)
