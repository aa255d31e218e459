"""Powers in play: used as an Action, or set off by an attack."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.changes import activation, saves
from rules.changes.strike import Strike, require_heavy_attack
from rules.engine import Action
from rules.events import (
    Attacked,
    Cause,
    Damaged,
    Event,
    Fell,
    Limit,
    LimitReached,
    Outcome,
    Stakes,
    Term,
)
from rules.mechanics import modifiers, positions, workload, wounds
from rules.model import limits
from rules.model.dice import Dice
from rules.model.fight import Combatant, Fight
from rules.model.names import key
from rules.model.powers import Aim, DamageType, Power, PowerTest, Trigger
from rules.model.refusals import Reason, Refused
from rules.model.sheets import UNARMED, Weapon


def usable(c: Combatant) -> list[Power]:
    """The combatant's powers that are used as an Action and have a use left."""
    return [p for p in c.sheet.powers if p.trigger is Trigger.ACTION and p.uses_left(c) != 0]


def reach(power: Power, user: Combatant) -> float:
    """A power's range in metres. A power that attacks reaches at least as far as the weapon in hand."""
    return max(power.range, positions.reach_of(user.weapon if power.test is PowerTest.ATTACK else None))


def in_range(fight: Fight, power: Power, user: Combatant, target: Combatant) -> bool:
    return fight.map is None or positions.reaches(
        fight.map, positions.square_of(user), positions.square_of(target), reach(power, user)
    )


def affects(power: Power, target: Combatant) -> bool:
    """Whether the power can do anything to the target. Only healing and cures reach the fallen."""
    if power.only_mends and not power.mends(target.max_hp - target.hp, target.conditions):
        return False
    return target.standing or bool((power.healing or power.removes) and not power.harms and not target.dead)


def nothing_to_mend(power: Power, target: str) -> Refused:
    """The refusal of a power that only heals or cures, for a target who needs neither."""
    if power.removes:
        return Refused(
            Reason.NOTHING_TO_CURE, target=target, power=power.name, conditions=", ".join(power.removes)
        )
    return Refused(Reason.UNHURT, target=target, power=power.name)


def likely_targets(
    fight: Fight, power: Power, user: Combatant, *, any_distance: bool = False
) -> list[Combatant]:
    """The targets to offer for a power, in turn order: those in range that it can affect.

    They are opponents if it harms, the user's side if it helps, and otherwise anyone.
    """
    if power.aim is Aim.SELF:
        return [user] if affects(power, user) else []
    helps = bool(power.healing or (power.condition and power.condition.effect)) and not power.harms
    return [
        c
        for c in fight.combatants
        if (c.side is user.side if helps else c.side is not user.side or not power.harms)
        and affects(power, c)
        and (any_distance or in_range(fight, power, user, c))
    ]


@dataclass(frozen=True)
class UsePower(Action):
    """Use the actor's power named `power` on `targets`. A failed Test still spends the use."""

    power: str
    targets: tuple[int, ...] = ()

    def check(self, fight: Fight) -> None:
        actor, power = fight[self.actor], self.held(fight)
        targets = [fight[target] for target in dict.fromkeys(self.targets)]
        if power.aim is Aim.SELF:
            if any(c is not actor for c in targets):
                raise Refused(Reason.ONLY_ON_SELF, power=power.name)
        elif not targets or (power.aim is Aim.ONE and len(targets) > 1):
            raise Refused(Reason.NEEDS_ONE_TARGET, power=power.name)
        for c in targets:
            self._require_target(fight, power, actor, c)
        if not any(affects(power, c) for c in targets or [actor]):
            raise nothing_to_mend(power, (targets or [actor])[0].name)
        if power.test is PowerTest.ATTACK and not self.free:
            require_heavy_attack(fight, actor, actor.weapon or UNARMED)

    def held(self, fight: Fight) -> Power:
        """The actor's power of this name. Raises `Refused` if it is missing, triggered or out of uses."""
        actor = fight[self.actor]
        power = next((p for p in actor.sheet.powers if key(p.name) == key(self.power)), None)
        if power is None:
            raise Refused(Reason.NO_SUCH_POWER, who=actor.name, power=self.power)
        if power.trigger is not Trigger.ACTION:
            raise Refused(Reason.FIRES_BY_ITSELF, power=power.name)
        if power.uses_left(actor) == 0:
            raise Refused(Reason.NO_USES, who=actor.name, power=power.name)
        return power

    def resolve(self, fight: Fight, dice: Dice) -> Outcome:
        in_order = [c.id for c in fight.combatants if c.id in self.targets]
        return _cast(fight, self.actor, self.held(fight), in_order or [self.actor], dice, free=self.free)

    def _require_target(self, fight: Fight, power: Power, actor: Combatant, target: Combatant) -> None:
        if target.dead:
            raise Refused(Reason.DEAD, who=target.name)
        if not (target.standing or affects(power, target)):
            raise Refused(Reason.TARGET_DOWN, target=target.name)
        if target is actor and power.test is PowerTest.ATTACK:
            raise Refused(Reason.SELF_TARGET, who=actor.name)
        if not self.free:
            positions.require_in_range(
                fight, actor, target, Weapon(power.name, None, range=reach(power, actor))
            )


def with_reactions(attacker: int, target: int, blow: Outcome, dice: Dice) -> Outcome:
    """Add to an attack's outcome the powers that it triggers: the attacker's, then the target's."""
    fight, events = blow
    for c in fight.combatants:
        if c.sheet.powers and c.id in (attacker, target):
            break
    else:
        return blow
    attack = next(event for event in events if isinstance(event, Attacked))
    if attack.dodge and attack.dodge.successes:
        return blow
    if not attack.roll.successes:
        return _react(blow, attack, target, attacker, [Trigger.MISSED], dice)
    felled = any(isinstance(event, Fell) and event.who_id == target for event in events)
    blow = _react(blow, attack, attacker, target, [Trigger.HIT, *[Trigger.FELLING] * felled], dice)
    return _react(blow, attack, target, attacker, [Trigger.STRUCK], dice)


def _react(
    so_far: Outcome, attack: Attacked, bearer: int, other: int, triggers: list[Trigger], dice: Dice
) -> Outcome:
    """Fire one combatant's powers that have any of these triggers."""
    fight, events = so_far
    for power in fight[bearer].sheet.powers:
        if power.trigger not in triggers:
            continue
        c = fight[bearer]
        if power.is_armour:
            # An absorbing power was spent and rolled before the damage. Its other effects apply now.
            worked = Term(Cause.POWER, power.absorbs, power.public_name) in attack.absorbed
            if worked and c.standing and not c.stunned and (aimed := _aim_of(fight, power, c, fight[other])):
                fight, fired = _on(fight, bearer, power, aimed.id, dice, free=True)
                events += fired
        elif activation.can_fire(c, power) and (aimed := _aim_of(fight, power, c, fight[other])):
            fight, fires = workload.count_trigger(fight)
            if not fires:
                break
            fight, fired = _cast(fight, bearer, power, [aimed.id], dice, free=True)
            events += fired
    return fight, events


def _aim_of(fight: Fight, power: Power, bearer: Combatant, other: Combatant) -> Combatant | None:
    """The target of a triggered power, if it has one. `other` is the other party to the attack."""
    if power.aim is Aim.SELF:
        return bearer if affects(power, bearer) else None
    candidates = fight.opponents(bearer) if power.trigger is Trigger.FELLING else [other]
    reached = (c for c in candidates if power.trigger is Trigger.HIT or in_range(fight, power, bearer, c))
    return next((c for c in reached if c.standing and affects(power, c)), None)


def _cast(
    fight: Fight, user: int, power: Power, targets: Sequence[int], dice: Dice, *, free: bool
) -> Outcome:
    aimed = targets[0] if len(targets) == 1 else None
    fight, events, works = activation.activate(fight, user, power, aimed, dice)
    if not works:
        return fight, events
    work = 0
    for place, target in enumerate(targets):
        if work >= limits.STEP_WORK:
            return fight, (*events, LimitReached(Limit.TARGETS, targets_left=len(targets) - place))
        can_strike = fight[user].standing and target != user
        if affects(power, fight[target]) and (can_strike or power.test is not PowerTest.ATTACK):
            fight, happened = _on(fight, user, power, target, dice, free=free)
            events += happened
            work += workload.of_events(fight, happened) if len(targets) > 1 else 0
    return fight, events


def _on(fight: Fight, user: int, power: Power, target: int, dice: Dice, *, free: bool) -> Outcome:
    events: tuple[Event, ...] = ()
    if power.test is PowerTest.ATTACK:
        bonus = Term(Cause.POWER, power.damage, power.public_name)
        strike = Strike(
            user,
            target,
            mode=power.mode,
            power=bonus,
            is_automatic=power.trigger is not Trigger.ACTION,
            free=free,
        )
        fight, events = strike.blow(fight, dice, absorbable=power.trigger is Trigger.ACTION)
        if isinstance(blow := events[0], Attacked) and blow.lands:
            fight, rest = wounds.bestow(fight, user, target, power)
            events += rest
        return (
            with_reactions(user, target, (fight, events), dice)
            if power.trigger is Trigger.ACTION
            else (fight, events)
        )
    if power.test is PowerTest.DEFENCE:
        stakes = None if power.secret else Stakes.of(power.damage, power.condition)
        fight, events, passed = saves.roll(
            fight, target, power.mode, power.name, dice, against=fight[user], stakes=stakes
        )
        if passed:
            return fight, events
    if power.damage:
        fight, hurt = _hurt(fight, user, power, target)
        events += hurt
    fight, rest = wounds.bestow(fight, user, target, power)
    return fight, events + rest


def _hurt(fight: Fight, user: int, power: Power, target: int) -> Outcome:
    resisted = modifiers.resistances(fight, fight[target]) if power.damage_type is DamageType.PHYSICAL else ()
    points = wounds.after_resistance(fight, power.damage, sum(term.amount for term in resisted))
    if target != user:
        fight = fight.updated(user, dealt=fight[user].dealt + points)
    fight, left, fall = wounds.harm(fight, fight[target], points)
    return fight, (Damaged(fight[target].name, points, left, who_id=target, resistances=resisted), *fall)
