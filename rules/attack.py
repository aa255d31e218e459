"""The attack: its dice, its threshold and its damage."""

from dataclasses import dataclass
from operator import attrgetter
from typing import NamedTuple

from rules import positions, wounds
from rules.actions import Action, aids, circumstances, require_target, threshold
from rules.dice import Dice, Mode, pool, roll_test
from rules.events import Attacked, Cause, Drew, Event, Factor, Outcome, Term
from rules.refusals import Reason, Refused
from rules.sheets import UNARMED, DamageType, Group, Sheet, Weapon
from rules.state import Combatant, Fight

_MASTERED = Factor(Cause.MASTERED, Mode.ADVANTAGE)
_PROFICIENT = Factor(Cause.PROFICIENT, Mode.NORMAL)
_UNTRAINED = Factor(Cause.UNTRAINED, Mode.DISADVANTAGE)
_COVER = Factor(Cause.COVER, Mode.DISADVANTAGE)
_MODE, _AMOUNT = attrgetter("mode"), attrgetter("amount")
_CREATURE = {pool(mode): Factor(Cause.CREATURE, mode) for mode in Mode}


class Plan(NamedTuple):
    """All that is known of an attack before its dice are rolled."""

    weapon: Weapon
    factors: tuple[Factor, ...]
    aids: tuple[Cause, ...]
    bonuses: tuple[Term, ...]
    resistances: tuple[Term, ...]

    @property
    def dice(self) -> int:
        return pool(*map(_MODE, self.factors))

    @property
    def threshold(self) -> int:
        return threshold(self.aids)


def training(sheet: Sheet, weapon: Weapon) -> Factor:
    """The rung of the proficiency ladder. A creature's own fists or fangs roll its dice."""
    if sheet.dice is not None and (weapon.group is not None or weapon.is_same(sheet.weapon)):
        return _CREATURE[sheet.dice]
    if weapon.group is None:
        return _UNTRAINED
    if any(map(weapon.is_same, sheet.mastered)):
        return _MASTERED
    return _PROFICIENT if weapon.group in sheet.proficient else _UNTRAINED


@dataclass(frozen=True)
class Attack(Action):
    target: int
    weapon: Weapon | None = None
    """None for what is in hand."""
    mode: Mode = Mode.NORMAL
    ignore_cover: bool = False
    extra: int = 0
    description: str = ""

    def cost(self, fight: Fight) -> int:
        return 2 if self._must_draw(fight[self.actor]) else 1

    def check(self, fight: Fight) -> None:
        actor, target = fight[self.actor], fight[self.target]
        require_target(actor, target)
        if self.free:
            return
        weapon = self._wielded(actor)
        if fight.heavy_used and fight.rules.one_heavy_attack and weapon.group is Group.HEAVY:
            raise Refused(Reason.ONE_HEAVY_ATTACK, who=actor.name)
        if fight.actions_left < 2 and self._must_draw(actor):
            raise Refused(Reason.NO_TIME_TO_DRAW, who=actor.name, weapon=weapon.name)
        if fight.map is not None:
            positions.require_in_range(fight, actor, target, weapon)

    def plan(self, fight: Fight) -> Plan:
        actor, target = fight[self.actor], fight[self.target]
        weapon = self._wielded(actor)
        factors = (training(actor.sheet, weapon), *circumstances(actor, self.mode))
        if target.in_cover and weapon.group is Group.RANGED and self._is_hindered(fight, actor, target):
            factors += (_COVER,)
        bonuses, resistances = self._bonuses(actor.sheet, weapon), _resistances(target.sheet, weapon)
        return Plan(weapon, factors, aids(actor, target, focus=True), bonuses, resistances)

    def resolve(self, fight: Fight, dice: Dice) -> Outcome:
        actor, target, plan = fight[self.actor], fight[self.target], self.plan(fight)
        weapon, roll = plan.weapon, roll_test(dice, plan.dice, plan.threshold)
        successes, dodging_trait = roll.successes, target.dodging_trait
        dodge = roll_test(dice, 1) if successes and (target.dodging or dodging_trait) else None

        damage, hits = 0, fight.hits
        if successes and not (dodge and dodge.successes):
            total = successes * weapon.damage + sum(map(_AMOUNT, plan.bonuses))
            resistance = sum(map(_AMOUNT, plan.resistances))
            damage = wounds.after_resistance(fight, total, resistance)
            hits = wounds.remembered(fight, actor.id, target.id, total, resistance)

        drawn: tuple[Event, ...] = ()
        if self._must_draw(actor):
            actor, drawn = actor.but(weapon=weapon), (Drew(actor.name, weapon.name, who_id=actor.id),)
        if plan.aids and Cause.DISTRACTION in plan.aids:
            target = target.but(distracted_by=None)
        heavy_used = fight.heavy_used or (weapon.group is Group.HEAVY and not self.free)
        # Most misses change nothing, and copying the fight is most of a simulation's time.
        if hits is not fight.hits or drawn or actor.focused or heavy_used is not fight.heavy_used:
            actor = actor.but(focused=False, dealt=actor.dealt + damage)
            fight = fight.put(actor, hits=hits, heavy_used=heavy_used)
        fight, health, fall = wounds.harm(fight, target, damage)
        attacked = Attacked(
            actor.name, target.name, weapon, roll, plan.factors, plan.aids, plan.bonuses, plan.resistances,
            dodge, dodging_trait, damage, health, positions.metres_between(actor, target), self.description,
            who_id=actor.id, target_id=target.id,
        )  # fmt: skip
        return fight, (*drawn, attacked, *fall)

    def _wielded(self, actor: Combatant) -> Weapon:
        """Naming the weapon in hand means the fight's copy of it, whatever the campaign's has become."""
        if self.weapon is None or self.weapon.is_same(actor.weapon):
            return actor.weapon or UNARMED
        return self.weapon

    def _must_draw(self, actor: Combatant) -> bool:
        return self.weapon is not None and not self.weapon.no_draw and not self.weapon.is_same(actor.weapon)

    def _bonuses(self, sheet: Sheet, weapon: Weapon) -> tuple[Term, ...]:
        if not (weapon.bonus or sheet.bonus or self.extra or sheet.traits):
            return ()
        terms = [
            Term(Cause.WEAPON, weapon.bonus),
            Term(Cause.SHEET, sheet.bonus),
            Term(Cause.REWARD, self.extra),
        ]
        terms += [Term(Cause.TRAIT, trait.bonus, trait.name) for trait in sheet.traits]
        return tuple(term for term in terms if term.amount)

    def _is_hindered(self, fight: Fight, actor: Combatant, target: Combatant) -> bool:
        if self.ignore_cover:
            return False
        return fight.map is None or fight.map.shelters(
            positions.square_of(target), positions.square_of(actor)
        )


def _resistances(sheet: Sheet, weapon: Weapon) -> tuple[Term, ...]:
    if not (sheet.resistance or sheet.traits) or weapon.damage_type is not DamageType.PHYSICAL:
        return ()
    terms = [Term(Cause.SHEET, sheet.resistance)]
    terms += [Term(Cause.TRAIT, trait.resistance, trait.name) for trait in sheet.traits]
    return tuple(term for term in terms if term.amount)
