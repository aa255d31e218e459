"""A character's sheet as lines of text."""

from bot.i18n import _
from bot.models.traits import trait_in_short
from bot.ui import words
from bot.ui.markup import joined, plain
from rules.sheets import Sheet, Weapon


def sheet(of: Sheet, hp: int, in_hand: Weapon | None, max_hp: int | None = None) -> list[str]:
    """Its numbers, each trait named with what it changes."""
    facts = [words.hit_points(hp, max_hp or of.total_hp), words.actions(of.total_actions)]
    facts += [_("{bonus} damage", bonus=words.signed(of.bonus))] if of.bonus else []
    facts += [_("resistance {amount}", amount=of.resistance)] if of.resistance else []
    lines = [" · ".join(facts), _("In hand: {weapon}", weapon=plain(in_hand.name) if in_hand else "—")]
    if of.mastered:
        names = joined(weapon.name for weapon in of.mastered)
        lines.append(_("Mastered (3d6): {names}", names=names))
    if of.proficient:
        lines.append(_("Proficient (2d6): {names}", names=", ".join(map(words.term, of.proficient))))
    return lines + [_("Trait: {name}", name=trait_in_short(trait)) for trait in of.traits]
