"""The labels of a sheet's forms, and their selects of weapons, Traits and powers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice

from bot.cogs.compendium.descriptions.entries import facts_of
from bot.cogs.compendium.descriptions.weapons import weapon_facts
from bot.i18n import _
from bot.interactions.forms import Question
from bot.markup import as_typed
from bot.models.compendium import Compendium
from bot.models.entries import MAX_LISTED, Entry
from bot.models.powers import PowerEntry
from bot.models.sheets import SheetEntry
from bot.models.traits import TraitEntry
from bot.models.weapons import WeaponEntry
from bot.ui import words
from bot.ui.pickers import MOST_OPTIONS
from rules.model.names import key
from rules.model.sheets import Group

_KINDS: dict[str, type[Entry]] = {"tracos": TraitEntry, "poderes": PowerEntry}
"""The kind of entry that each list holds. The others hold weapons."""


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

    def others(self, alias: str) -> Iterator[str]:
        """The names that the list lacks. Groups and the sheet's own weapons come before the campaign's.

        Entries are parsed only as far as the names are read.
        """
        entry, seen = self.entry, set(map(key, self.held(alias)))
        first = [str(group) for group in Group] if alias == "proficiente" else []
        kind = _KINDS.get(alias, WeaponEntry)
        live = self.compendium.shelf(kind).live
        if kind is WeaponEntry:
            first += [*entry.mastered, *self.held("arma"), *(own.name for own in entry.own_weapons)]
        entries = (live[name] for name in sorted(live))
        for name in chain(first, (each.name for each in entries if self.admin or not each.is_secret)):
            if key(name) not in seen and key(name) not in kind.built_in:
                seen.add(key(name))
                yield name

    def is_long(self, alias: str) -> bool:
        """Whether the list has more choices than one select holds."""
        return len(self._first(alias, MOST_OPTIONS + 1)) > MOST_OPTIONS

    def _first(self, alias: str, count: int) -> list[str]:
        return list(islice(chain(self.held(alias), self.others(alias)), count))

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
        return replace(self.select(alias, self._first(alias, MOST_OPTIONS)), hint=hint)

    def _facts(self, alias: str, name: str) -> list[str]:
        compendium = self.compendium
        if alias == "tracos" and name in self.entry.labels:
            return [_("only a note")]
        if alias in ("tracos", "poderes"):
            entry = (compendium.traits if alias == "tracos" else compendium.powers).get(name)
            return facts_of(entry, compendium) if entry else []
        if name in list(Group):
            return [_("every weapon of this group")]
        weapon = compendium.weapon_of(self.entry, name)
        return list(weapon_facts(weapon)) if weapon else []


def whole_list(alias: str) -> str:
    """The label of the button under a sheet that offers every choice for a list."""
    return labels()[alias] if alias in ("tracos", "poderes") else _("All weapons")
