"""Resolving one attack: its dice, its threshold and its damage."""

from dataclasses import dataclass
from operator import attrgetter
from typing import NamedTuple

from rules.changes import activation
from rules.changes.actions import require_target
from rules.engine import Action
from rules.events import Attacked, Cause, Drew, Event, Factor, Outcome, Term
from rules.mechanics import modifiers, positions, wounds
from rules.mechanics.modifiers import Kind, Terms
from rules.model.dice import Dice, Mode, pool
from rules.model.fight import Combatant, Fight
from rules.model.powers import DamageType
from rules.model.refusals import Reason, Refused
from rules.model.sheets import UNARMED, Group, Sheet, Weapon, require_numbers

_MASTERED = Factor(Cause.MASTERED, Mode.ADVANTAGE)
_PROFICIENT = Factor(Cause.PROFICIENT, Mode.NORMAL)
_UNTRAINED = Factor(Cause.UNTRAINED, Mode.DISADVANTAGE)
_COVER = Factor(Cause.COVER, Mode.DISADVANTAGE)
_SET = Factor(Cause.SET, Mode.NORMAL)
_AMOUNT = attrgetter("amount")
_CREATURE = {pool(mode): Factor(Cause.CREATURE, mode) for mode in Mode}


class Plan(NamedTuple):
    """How an attack will be rolled: its weapon and Test, and the bonuses and resistances to its damage."""

    weapon: Weapon
    terms: Terms
    bonuses: tuple[Term, ...]
    resistances: tuple[Term, ...]
    dodge: Terms | None
    """The Test with which the target may dodge a hit, if they may."""


def training(sheet: Sheet, weapon: Weapon) -> Factor:
    """The factor for a sheet's skill with a weapon: mastered, proficient, untrained, or a creature's dice.

    A creature rolls its dice with any real weapon and with its own natural one, such as fists or fangs.
    """
    if sheet.dice is not None and (weapon.group is not None or weapon.is_same(sheet.weapon)):
        return _CREATURE[sheet.dice]
    if weapon.group is not None and any(map(weapon.is_same, sheet.mastered)):
        return _MASTERED
    if weapon.group in sheet.proficient or any(map(weapon.is_same, sheet.proficient_weapons)):
        return _PROFICIENT
    return _UNTRAINED


@dataclass(frozen=True)
class Strike(Action):
    """An attack that sets off no power."""

    target: int
    weapon: Weapon | None = None
    """The weapon to attack with, or None for the one in hand."""
    mode: Mode = Mode.NORMAL
    ignore_cover: bool = False
    extra: int = 0
    description: str = ""
    faces: tuple[int, ...] = ()
    """Faces to use for the attack instead of rolling."""
    dice: int | None = None
    """A number of dice that the GM chose, instead of the one that the rules give."""
    power: Term | None = None
    """The damage bonus of the power that makes this attack, if one does."""
    is_automatic: bool = False
    """Whether a power makes this attack by itself, so that it neither uses nor spends Focus."""

    def cost(self, fight: Fight) -> int:
        return 2 if self.weapon is not None and self._must_draw(fight[self.actor]) else 1

    def check(self, fight: Fight) -> None:
        actor, target = fight[self.actor], fight[self.target]
        require_target(actor, target)
        if not self.free:
            weapon = self._wielded(actor)
            actor.require_usable(weapon)
            require_heavy_attack(fight, actor, weapon)
            if fight.actions_left < 2 and self._must_draw(actor):
                raise Refused(Reason.NO_TIME_TO_DRAW, who=actor.name, weapon=weapon.name)
            if fight.map is not None:
                positions.require_in_range(fight, actor, target, weapon)
        if self.faces or self.dice is not None:
            require_numbers(dice=self.dice)
            self.plan(fight).terms.require_faces(self.faces)

    def plan(self, fight: Fight) -> Plan:
        return self._plan(fight, fight[self.actor], fight[self.target])

    def resolve(self, fight: Fight, dice: Dice) -> Outcome:
        return self.blow(fight, dice, absorbable=False)

    def blow(self, fight: Fight, dice: Dice, *, absorbable: bool) -> Outcome:
        """Roll the attack and deal its damage. If `absorbable`, the target's powers may first reduce that."""
        actor, target = fight[self.actor], fight[self.target]
        weapon, terms, bonuses, resistances, dodging = self._plan(fight, actor, target)
        trait = modifiers.dodging_trait(fight, target) if dodging else None
        fight, roll, ended = terms.roll(fight, dice, self.faces)
        successes, dodge = roll.successes, None
        if successes and dodging:
            fight, dodge, also_ended = dodging.roll(fight, dice)
            ended += also_ended

        damage, hits = 0, fight.hits
        fired: tuple[Event, ...] = ()
        absorbed: tuple[Term, ...] = ()
        if successes and not (dodge and dodge.successes):
            total = successes * weapon.damage + sum(map(_AMOUNT, bonuses))
            resistance = sum(map(_AMOUNT, resistances))
            damage, points = wounds.after_resistance(fight, total, resistance), 0
            if absorbable and target.sheet.powers:
                fight, fired, absorbed = activation.absorb(fight, target.id, damage, dice)
                points = sum(map(_AMOUNT, absorbed))
                damage = max(0, damage - points)
            hits = wounds.remembered(fight, actor.id, target.id, total, resistance, points)

        actor, target = fight[actor.id], fight[target.id]
        drawn: tuple[Event, ...] = ()
        if self._must_draw(actor):
            actor, drawn = actor.but(weapon=weapon), (Drew(actor.name, weapon.name, who_id=actor.id),)
        heavy_used = fight.heavy_used or (weapon.group is Group.HEAVY and not self.free)
        # Most misses change nothing, and copying the fight is most of a simulation's time.
        if hits is not fight.hits or drawn or heavy_used is not fight.heavy_used:
            fight = fight.put(actor.but(dealt=actor.dealt + damage), hits=hits, heavy_used=heavy_used)
        fight, health, fall = wounds.harm(fight, target, damage)
        attacked = Attacked(
            actor.name, target.name, weapon, roll, terms.factors, terms.aids, bonuses, resistances, dodge,
            trait.name if trait and not trait.secret else None, damage, health,
            positions.metres_between(actor, target), description=self.description, who_id=actor.id,
            target_id=target.id, dodge_factors=dodging.factors if dodging and dodge else (),
            absorbed=absorbed,
        )  # fmt: skip
        return fight, (*drawn, attacked, *ended, *fired, *fall)

    def _plan(self, fight: Fight, actor: Combatant, target: Combatant) -> Plan:
        weapon = self._wielded(actor)
        given: tuple[Factor, ...] = (training(actor.sheet, weapon),)
        if self.mode is not Mode.NORMAL:
            given += modifiers.chosen(self.mode)
        if target.in_cover and weapon.group is Group.RANGED and self._is_hindered(fight, actor, target):
            given += (_COVER,)
        aids = modifiers.aids(actor, target, focus=not self.is_automatic)
        terms = modifiers.gather(fight, actor, Kind.ATTACK, given, target, aids, weapon)
        if self.dice is not None:
            kept = (factor for factor in terms.factors if factor.threshold or factor.rerolls)
            terms = terms._replace(dice=self.dice, factors=(_SET, *kept), spends=())
        is_physical = weapon.damage_type is DamageType.PHYSICAL
        resistances = modifiers.resistances(fight, target) if is_physical else ()
        may_dodge = modifiers.may_dodge(fight, target)
        dodge = modifiers.gather(fight, target, Kind.DODGE, against=actor) if may_dodge else None
        return Plan(weapon, terms, self._bonuses(fight, actor, weapon), resistances, dodge)

    def _wielded(self, actor: Combatant) -> Weapon:
        """The weapon that the attack uses.

        Naming the one in hand gives the fight's copy of it, even if the campaign's was edited since.
        """
        if self.weapon is None or self.weapon.is_same(actor.weapon):
            return actor.weapon or UNARMED
        return self.weapon

    def _must_draw(self, actor: Combatant) -> bool:
        return self.weapon is not None and not self.weapon.no_draw and not self.weapon.is_same(actor.weapon)

    def _bonuses(self, fight: Fight, actor: Combatant, weapon: Weapon) -> tuple[Term, ...]:
        if not (weapon.bonus or actor.sheet.bonus or self.extra or actor.sheet.traits or self.power):
            return ()
        own = modifiers.bonuses(fight, actor, weapon)
        terms = [Term(Cause.WEAPON, weapon.bonus), *own, Term(Cause.REWARD, self.extra), self.power]
        # Sorted for display: named terms come last.
        return tuple(
            sorted((term for term in terms if term and term.amount), key=lambda term: bool(term.name))
        )

    def _is_hindered(self, fight: Fight, actor: Combatant, target: Combatant) -> bool:
        if self.ignore_cover:
            return False
        return fight.map is None or fight.map.shelters(
            positions.square_of(target), positions.square_of(actor)
        )


def require_heavy_attack(fight: Fight, actor: Combatant, weapon: Weapon) -> None:
    if fight.heavy_used and fight.rules.one_heavy_attack and weapon.group is Group.HEAVY:
        raise Refused(Reason.ONE_HEAVY_ATTACK, who=actor.name)
