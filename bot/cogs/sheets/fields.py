"""Turning the options of `/ficha`, or a form's answers, into a sheet."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from bot.cogs.sheets.name_lists import Consent, Reader, is_signed
from bot.field_names import field_name
from bot.i18n import _
from bot.markup import bold
from bot.models.compendium import Compendium
from bot.models.entries import CLEARED, MAX_LISTED, given
from bot.models.sheets import SheetEntry
from bot.problem import Problem
from rules.model import limits
from rules.model.names import key

_WEAPON_OPTIONS = {"arma", "especialista", "proficiente"}


@dataclass(frozen=True)
class Edit:
    """What a person asks to put on a sheet. Whatever is None stays as it is."""

    options: dict[str, Any]
    """The values by option name. A list of names is typed text, or the names picked in a form."""
    consent: Consent
    maximum: int | None = None
    """The maximum HP with what Traits add, as forms ask for it. The option `pv` leaves that out."""
    companion: bool | None = None
    away: bool | None = None

    @property
    def only_marks_absence(self) -> bool:
        """Whether `away` is all that it sets, which whoever runs the character may do too."""
        return self.away is not None and not (given(self.options) or self.maximum) and self.companion is None


def applied(old: SheetEntry, edit: Edit, compendium: Compendium, *, admin: bool) -> SheetEntry:
    """The sheet after an edit. Raises `Problem` if a name is unknown or a value is out of range."""
    options, reader = given(edit.options), Reader(old, compendium, edit.consent, admin=admin)
    if options.keys() & _WEAPON_OPTIONS:
        options |= _weapons(old, options, reader)
    if "tracos" in options:
        traits, labels = reader.traits(options["tracos"])
        _require_room("tracos", [*traits, *labels])
        options |= {"tracos": traits, "tracos_anotados": labels}
    if "poderes" in options:
        options["poderes"] = reader.powers(options["poderes"])
    if options.get("notas") == "-":
        options["notas"] = CLEARED
    entry = old.edited(options)
    return entry if edit.maximum is None else _with_maximum(entry, edit.maximum, compendium)


def _weapons(old: SheetEntry, options: dict[str, Any], reader: Reader) -> dict[str, Any]:
    """Resolve a sheet's weapons, with the defaults that mastery implies.

    Unless the options say otherwise, a mastered weapon's group becomes proficient, and the first mastered
    weapon goes in hand if none of them is there already. A first choice replaces a default weapon.
    """
    if old.has_default_weapon and "especialista" not in options and "arma" in options:
        chosen = reader.in_hand(options["arma"])
        if chosen and reader.group_of(chosen):
            options = options | {"especialista": [chosen]}
    mastered, proficient, in_hand = list(old.mastered), list(old.proficient), old.weapon
    if (typed := options.get("especialista")) is not None:
        mastered = reader.mastered(typed)
        if old.has_default_weapon and old.weapon not in mastered:
            proficient = [held for held in proficient if held != reader.group_of(old.weapon or "")]
        is_partial = is_signed(typed)
        for name in mastered:
            if (group := reader.group_of(name)) is None:
                raise Problem(
                    _("Nobody can master {weapon}. Choose a weapon from `/weapon list`.", weapon=bold(name))
                )
            proficient += [] if is_partial and name in old.mastered else [group]
        is_kept = in_hand in mastered or (is_partial and in_hand and in_hand not in old.mastered)
        in_hand = mastered[0] if mastered and not is_kept else in_hand
    if "proficiente" in options:
        proficient = reader.proficient(options["proficiente"], proficient)
    if "arma" in options:
        in_hand = reader.in_hand(options["arma"])
    _require_room("especialista", mastered)
    used = {key(name) for name in (*mastered, *proficient, in_hand or "")}
    return {
        "especialista": mastered,
        "proficiente": list(dict.fromkeys(proficient)),
        "arma": in_hand or CLEARED,
        "armas_proprias": [own for name, own in reader.own_weapons.items() if name in used],
        "arma_provisoria": old.has_default_weapon and "especialista" not in options,
    }


def _require_room(option: str, names: Sequence[str]) -> None:
    if len(names) > MAX_LISTED:
        fault = _("takes at most {most} items", most=MAX_LISTED)
        raise Problem(_("{field} {fault}. Fix it and try again.", field=field_name(option), fault=fault))


def _with_maximum(entry: SheetEntry, maximum: int, compendium: Compendium) -> SheetEntry:
    """The sheet with the HP that give this `maximum` once its Traits' are added, if any do."""
    added = sum(trait.hp for trait in compendium.character(entry).traits)
    least, most = (max(1, min(limits.HP, hp + added)) for hp in (1, limits.HP))
    if not least <= maximum <= most:
        raise Problem(
            _(
                "With this sheet's Traits, maximum HP must be from {least} to {most}. Fix it and try again.",
                least=least,
                most=most,
            )
        )
    return entry.model_copy(update={"hp": max(1, min(limits.HP, maximum - added))})
