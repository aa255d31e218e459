"""The labels of a sheet's forms, and their selects of weapons, Traits and powers."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.i18n import _
from bot.interactions.forms import Question
from bot.models.compendium import Compendium
from bot.models.entries import MAX_LISTED
from bot.models.sheets import SheetEntry
from bot.models.weapons import BUILT_IN, weapon_facts
from bot.ui import words
from bot.ui.markup import as_typed
from bot.ui.pickers import MOST_OPTIONS
from rules.model.names import key
from rules.model.sheets import Group


def labels() -> dict[str, str]:
    return {
        "nome": _("Name"),
        "pv": _("Maximum HP"),
        "arma": _("Weapon in hand"),
        "tracos": _("Traits"),
        "poderes": _("Powers"),
        "especialista": _("Mastered"),
        "proficiente": _("Proficient"),
        "arma_propria": _("A weapon that is not listed"),
        "bonus_dano": _("Damage bonus"),
        "resistencia": _("Resistance"),
        "traco_anotado": _("A Trait that is not listed"),
        "notas": _("Notes"),
        "companheiro": _("Companion"),
        "ausente": _("Away"),
    }


@dataclass(frozen=True)
class Lists:
    """A sheet's lists, and the names that one person may add to them."""

    entry: SheetEntry
    compendium: Compendium
    admin: bool

    def held(self, alias: str) -> list[str]:
        entry = self.entry
        lists: dict[str, Sequence[str]] = {
            "arma": [entry.weapon] if entry.weapon else [],
            "especialista": entry.mastered,
            "proficiente": entry.proficient,
            "tracos": [*self.compendium.traits_seen(entry, admin=self.admin), *entry.labels],
            "poderes": entry.powers,
        }
        return list(dict.fromkeys(map(str, lists[alias])))

    def others(self, alias: str) -> list[str]:
        """The names that the list lacks. Groups and the sheet's other weapons come before the campaign's."""
        if alias in ("tracos", "poderes"):
            shelf = self.compendium.traits if alias == "tracos" else self.compendium.powers
            names = [entry.name for entry in shelf.visible(gm=self.admin)]
        else:
            sheet = self.compendium.character(self.entry)
            own = [sheet.weapon, *sheet.mastered, *sheet.proficient_weapons]
            names = [str(group) for group in Group] if alias == "proficiente" else []
            names += [
                w.name for w in self.compendium.arsenal(own, gm=self.admin) if key(w.name) not in BUILT_IN
            ]
        held = set(map(key, self.held(alias)))
        return [name for name in names if key(name) not in held]

    def is_long(self, alias: str) -> bool:
        """Whether the list has more choices than one select holds."""
        return len(self.held(alias)) + len(self.others(alias)) > MOST_OPTIONS

    def select(self, alias: str, names: Sequence[str]) -> Question:
        """A select of these names, each with a summary of its effect. The sheet's are already picked."""
        choices = {name: words.term(Group(name)) if name in list(Group) else name for name in names}
        most = 1 if alias == "arma" else MAX_LISTED + len(Group) * (alias == "proficiente")
        picked = [name for name in self.held(alias) if name in choices]
        details = {name: as_typed(" · ".join(self._facts(alias, name))) for name in names}
        return Question(alias, labels()[alias], picked, choices, most, details=details)

    def question(self, alias: str, hint: str | None = None) -> Question:
        """The list as one field. If it is too long for that, the hint names the button with all of it."""
        if self.is_long(alias):
            hint = _("There are more: save, then tap {button} under the sheet.", button=whole_list(alias))
        return replace(self.select(alias, [*self.held(alias), *self.others(alias)][:MOST_OPTIONS]), hint=hint)

    def _facts(self, alias: str, name: str) -> list[str]:
        compendium = self.compendium
        if alias == "tracos" and name in self.entry.labels:
            return [_("only a note")]
        if alias in ("tracos", "poderes"):
            entry = (compendium.traits if alias == "tracos" else compendium.powers).get(name)
            return list(entry.facts(compendium)) if entry else []
        if name in list(Group):
            return [_("every weapon of this group")]
        weapon = compendium.weapon_of(self.entry, name)
        return list(weapon_facts(weapon)) if weapon else []


def whole_list(alias: str) -> str:
    """The label of the button under a sheet that offers every choice for a list."""
    return labels()[alias] if alias in ("tracos", "poderes") else _("All weapons")
