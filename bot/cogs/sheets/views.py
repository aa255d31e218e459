"""A character's sheet as lines of text for the messages of a fight. `card` has its own screen."""

from collections.abc import Iterator

from bot.cogs.compendium.descriptions.powers import power_facts
from bot.cogs.compendium.descriptions.traits import trait_in_short
from bot.i18n import _
from bot.markup import joined, plain
from bot.models.compendium import Compendium
from bot.models.secrecy import EVERYONE
from bot.ui import words
from rules.model.character import CharacterState
from rules.model.powers import Bearer, shown
from rules.model.sheets import Sheet, Weapon


def sheet(of: Sheet, hp: int, in_hand: Weapon | None, max_hp: int | None = None) -> list[str]:
    """Write the lines with a sheet's HP, Actions, damage bonus, resistance and weapons."""
    facts = [words.hit_points(hp, max_hp or of.total_hp), words.actions(of.total_actions)]
    facts += [_("{bonus} damage", bonus=words.signed(of.bonus))] if of.bonus else []
    facts += [_("resistance {amount}", amount=of.resistance)] if of.resistance else []
    in_hand_line = _("In hand: {weapon}", weapon=plain(in_hand.name) if in_hand else "—")
    return [" · ".join(facts), in_hand_line, *training(of)]


def training(of: Sheet) -> list[str]:
    """A phrase for a sheet's mastered weapons and one for its proficiencies, for those that it has."""
    mastered, proficient = joined(weapon.name for weapon in of.mastered), words.proficiencies(of)
    phrases = [_("Mastered (3d6): {names}", names=mastered)] if mastered else []
    return phrases + ([_("Proficient (2d6): {names}", names=proficient)] if proficient else [])


def death_label(state: CharacterState) -> list[str]:
    """A label for someone who is dead or dying, or nothing."""
    return [f"☠️ {_('has died')}"] if state.dead else [f"🩹 {_('is dying')}"] if state.dying else []


def conditions(state: CharacterState) -> list[str]:
    """A line with the sheet's conditions, if it has any."""
    names = ", ".join(map(words.condition, state.conditions))
    return [_("Conditions: {names}", names=names)] if names else []


def traits_and_powers(of: Sheet, bearer: Bearer, compendium: Compendium) -> Iterator[str]:
    """Describe each of a sheet's Traits and powers in full.

    This does not hide secrets, so pass a sheet that a `Viewer` has filtered.
    """
    for trait in of.traits:
        entry = compendium.traits.get(trait.name)
        yield _("Trait: {name}", name=trait_in_short(trait)) + _small(
            plain(entry.description) if entry else ""
        )
    yield from _labels(of)
    for power in shown(of.powers, bearer):
        facts = [*power_facts(power), *([plain(power.description)] if power.description else [])]
        yield f"✨ {plain(words.power_name(power, bearer))}" + _small(" · ".join(facts))


def in_short(of: Sheet, bearer: Bearer) -> list[str]:
    """List a sheet's public Traits and powers, without their descriptions."""
    of = EVERYONE.sheet(of, None)
    lines = [_("Trait: {name}", name=trait_in_short(trait)) for trait in of.traits] + _labels(of)
    powers = joined(words.power_name(power, bearer) for power in shown(of.powers, bearer))
    return [*lines, f"✨ {powers}"] if powers else lines


def _labels(of: Sheet) -> list[str]:
    return [_("Trait: {name}", name=plain(label)) for label in of.labels]


def _small(text: str) -> str:
    return f"\n-# {text}" if text else ""
