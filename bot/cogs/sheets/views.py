"""Weapons, creatures, traits and sheets, as lines of text."""

from collections.abc import Iterator

from bot.i18n import _
from bot.models.entries import CreatureEntry, Entry, TraitEntry, WeaponEntry
from bot.ui import words
from bot.ui.markup import bold, clip, plain
from rules.sheets import DamageType, Sheet, Trait, Weapon

LONGEST_LIST = 500


def describe(entry: Entry) -> str:
    facts: list[str] = []
    match entry:
        case WeaponEntry():
            facts = [*_weapon(entry.weapon()), *([_("GM only")] if entry.gm_only else [])]
        case CreatureEntry():
            facts = list(_creature(entry))
        case TraitEntry():
            facts = [*_trait(entry.trait()), *([plain(entry.description)] if entry.description else [])]
    return " · ".join([bold(entry.name), *facts])


def built_in(weapon: Weapon) -> str:
    return " · ".join([bold(words.weapon_name(weapon)), *_weapon(weapon)])


def _weapon(weapon: Weapon) -> Iterator[str]:
    yield words.term(weapon.group) if weapon.group else _("never proficient")
    yield _("{damage} damage a success", damage=weapon.damage)
    yield words.metres(weapon.range)
    if weapon.bonus:
        yield _("{bonus} damage", bonus=words.signed(weapon.bonus))
    if weapon.damage_type is DamageType.MAGICAL:
        yield _("magical")
    if weapon.no_draw:
        yield _("no drawing")


def _creature(creature: CreatureEntry) -> Iterator[str]:
    yield _("{hp} HP", hp=creature.hp)
    yield f"{creature.dice}d6"
    yield plain(creature.weapon) if creature.weapon else _("light weapon")
    if creature.actions != CreatureEntry.model_fields["actions"].default:
        yield words.actions(creature.actions)
    if creature.resistance:
        yield _("resistance {amount}", amount=creature.resistance)
    if creature.traits:
        yield _("Traits: {names}", names=clip(", ".join(map(plain, creature.traits)), LONGEST_LIST))


def _trait(trait: Trait) -> Iterator[str]:
    if trait.bonus:
        yield _("{bonus} damage", bonus=words.signed(trait.bonus))
    if trait.resistance:
        yield _("resistance {amount}", amount=trait.resistance)
    if trait.hp:
        yield _("{hp} HP", hp=words.signed(trait.hp))
    if trait.actions:
        yield _("Actions {amount}", amount=words.signed(trait.actions))
    if trait.always_dodges:
        yield _("always dodging")
    if trait.initiative_advantage:
        yield _("Advantage on initiative")


def sheet(of: Sheet, hp: int, in_hand: Weapon | None) -> list[str]:
    """Its numbers, each trait named with what it changes."""
    facts = [words.hit_points(hp, of.total_hp), words.actions(of.total_actions)]
    facts += [_("{bonus} damage", bonus=words.signed(of.bonus))] if of.bonus else []
    facts += [_("resistance {amount}", amount=of.resistance)] if of.resistance else []
    lines = [" · ".join(facts), _("In hand: {weapon}", weapon=plain(in_hand.name) if in_hand else "—")]
    if of.mastered:
        names = clip(", ".join(plain(weapon.name) for weapon in of.mastered), LONGEST_LIST)
        lines.append(_("Mastered (3d6): {names}", names=names))
    if of.proficient:
        lines.append(_("Proficient (2d6): {names}", names=", ".join(map(words.term, of.proficient))))
    for trait in of.traits:
        effects = ", ".join(_trait(trait))
        lines.append(_("Trait: {name}", name=plain(trait.name)) + (f" ({effects})" if effects else ""))
    return lines
