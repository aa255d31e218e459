"""Reading the names in a sheet's lists: the campaign's entries, its own weapons and its Trait labels."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from bot.cogs.compendium import references
from bot.i18n import _
from bot.interactions.lookup import Ambiguous, Lookup
from bot.markup import bold, clip
from bot.models.compendium import Compendium
from bot.models.entries import MAX_LISTED, Entry
from bot.models.powers import PowerEntry
from bot.models.sheets import OwnWeapon, SheetEntry
from bot.models.traits import TraitEntry
from bot.models.weapons import BUILT_IN, GROUPS, WeaponEntry
from bot.problem import Problem
from bot.ui import words
from rules.model import limits
from rules.model.names import Named, key, starts
from rules.model.sheets import Group

Typed = str | Sequence[str]
"""A list as it was typed, or as the names that were picked in a form."""

PLUS, MINUSES = "+", ("-", "−", "–", "—")
MOST_PARTS = 2 * MAX_LISTED
"""The most items in a typed list: enough to remove all of a sheet's and add as many."""

_WITH_GROUP = re.compile(r"(.*\S) ?\(([^()]+)\)")
_QUOTED = re.compile(r'["“]([^"“”]+)["”]( ?\([^()]*\))?')
_NEXT_SIGN = re.compile(r"(?<!\be)(?<!\band) (?=[-+][^\W\d])")
"""Matches the space that alone separates two signed items: `+Faro -Sorte`."""


class Consent(NamedTuple):
    """What a person has agreed to keep on the sheet alone, in answer to a refusal."""

    weapons: Mapping[str, Group] = {}
    """The group of each unknown weapon, by key."""
    labels: frozenset[str] = frozenset()
    """The keys of the unknown Traits to keep as labels."""


class UnknownWeapon(Problem):
    def __init__(self, text: str, name: str) -> None:
        super().__init__(text)
        self.name = name


class UnknownTraits(Problem):
    def __init__(self, text: str, names: Sequence[str]) -> None:
        super().__init__(text)
        self.names = names


class _Name(NamedTuple):
    name: str


class Reader:
    """Resolves the names in one edit of the sheet `old`, and collects the own weapons and labels they make.

    To anyone but an admin, a secret entry's name is as unknown as any other. What the sheet already has may
    be named again, even if it is retired, and its own weapons and labels come before entries of their name.
    """

    def __init__(self, old: SheetEntry, compendium: Compendium, consent: Consent, *, admin: bool) -> None:
        self._old, self._compendium, self._consent, self._admin = old, compendium, consent, admin
        self.own_weapons = {key(own.name): own for own in old.own_weapons}

    def group_of(self, weapon: str) -> Group | None:
        found = self.own_weapons.get(key(weapon)) or self._compendium.weapon(weapon)
        return found.group if found else None

    def in_hand(self, typed: Typed) -> str | None:
        names = [typed] if isinstance(typed, str) else typed
        if len(names) > 1:
            raise Problem(_("Only one weapon can be in hand. Choose one."))
        if not names or _is_nothing(names[0], self._weapons):
            return None
        return self._weapon(_QUOTED.sub(r"\1\2", names[0]))

    def mastered(self, typed: Typed) -> list[str]:
        return _edited(typed, self._old.mastered, self._weapons, self._weapon)

    def proficient(self, typed: Typed, held: Sequence[str]) -> list[str]:
        """Read a list of groups and weapons. Its signed items change `held`."""

        def group(part: str) -> Group | None:
            begun = (value for value in Group if starts(value, part))
            meant = None if _WITH_GROUP.fullmatch(part) else GROUPS.meant_by(part) or next(begun, None)
            return Group(meant) if meant and not self._weapon_lookup.exact(part) else None

        return _edited(typed, held, self._weapons, lambda part: group(part) or self._weapon(part), group)

    def powers(self, typed: Typed) -> list[str]:
        choices = self._choices(PowerEntry)
        return _edited(typed, self._old.powers, choices, lambda part: references.choose(part, choices).name)

    def traits(self, typed: Typed) -> tuple[list[str], list[str]]:
        """Read a list of Traits, as entries and labels. Secret ones that the caller cannot see are kept."""
        old, seen = self._old, self._compendium.traits_seen(self._old, admin=self._admin)
        unseen, labels = [name for name in old.traits if name not in seen], {key(n) for n in old.labels}
        entries = [entry for entry in self._choices(TraitEntry) if entry.name not in unseen]
        choices, unknown = [*entries, *map(_Name, old.labels)], list[str]()
        lookup = Lookup(choices)

        def trait(part: str) -> str:
            is_accepted = key(part) in self._consent.labels
            if lookup.exact(part) or (lookup.starting(part) and not is_accepted):
                return lookup.one(part).name
            labels.add(key(part))
            if not is_accepted:
                unknown.append(part)
            return _checked(part)

        names = _edited(typed, [*seen, *old.labels], choices, trait)
        if unknown:
            try:
                lookup.one(unknown[0])
            except Problem as problem:
                raise UnknownTraits(problem.text, unknown) from None
        # A sheet may have a secret Trait and a label of one name. An admin sees that name once, for both.
        held = set(map(key, seen))
        traits = [name for name in names if key(name) in held or key(name) not in labels]
        return [*traits, *unseen], [name for name in names if key(name) in labels]

    def _choices(self, kind: type[Entry]) -> list[Named]:
        held = (self._compendium.get(kind, name) for _f, of, name in self._old.references() if of is kind)
        return [*filter(None, held), *self._compendium.choices(kind, gm=self._admin)]

    @cached_property
    def _weapons(self) -> list[Named]:
        found: list[Named] = [*self._choices(WeaponEntry), *self._old.own_weapons]
        return list({key(weapon.name): weapon for weapon in found}.values())

    @cached_property
    def _weapon_lookup(self) -> Lookup[Named]:
        return Lookup(self._weapons)

    def _weapon(self, part: str) -> str:
        if found := self._weapon_lookup.exact(part) or self.own_weapons.get(key(part)):
            return found.name
        if (typed := _WITH_GROUP.fullmatch(part)) and (group := GROUPS.meant_by(typed[2])):
            return self._declare(typed[1], Group(group))
        if group := self._consent.weapons.get(key(part)):
            return self._declare(part, group)
        try:
            return references.choose(part, self._weapons).name
        except Ambiguous:
            raise
        except Problem as problem:
            raise UnknownWeapon(problem.text, _checked_weapon(part)) from None

    def _declare(self, name: str, group: Group) -> str:
        """Make an own weapon, or change its group. A public or held weapon of that name is used instead."""
        held = {key(name) for _field, kind, name in self._old.references() if kind is WeaponEntry}
        entry, known = self._compendium.weapons.live.get(key(name)), self._compendium.weapon(name)
        is_offered = key(name) in held or key(name) in BUILT_IN or (entry and not entry.is_secret)
        if known is None or key(name) in self.own_weapons or not is_offered:
            own = self.own_weapons.get(key(name))
            name = own.name if own else _checked_weapon(name)
            self.own_weapons[key(name)] = OwnWeapon(name=name, group=group)
            return name
        if known.group is not group:
            raise Problem(
                _(
                    "{name} already exists, and its group is not {group}. Type only its name, or give your "
                    "weapon another one.",
                    name=bold(known.name),
                    group=words.term(group),
                )
            )
        return known.name


def is_signed(typed: Typed) -> bool:
    """Whether a list starts with `+` or `-`, so that it changes the sheet's list and does not replace it."""
    return isinstance(typed, str) and len(typed) > 1 and typed.startswith((PLUS, *MINUSES))


def _edited(
    typed: Typed,
    held: Sequence[str],
    choices: Sequence[Named],
    resolve: Callable[[str], str],
    synonym: Callable[[str], str | None] = lambda part: None,
) -> list[str]:
    """Work out a list after an edit: the names in `typed` or, if they are signed, `held` changed by them.

    `resolve` finds a name to add. A name to remove is looked up in `held`, as its `synonym` if it has one.
    """
    if not isinstance(typed, str):
        return _distinct(map(resolve, typed))
    if _is_nothing(typed, choices):
        return []
    parts, known = _parts(typed, choices), Lookup(choices)
    if len(parts) > MOST_PARTS:
        raise Problem(_("That lists more than {most} items. List fewer at a time.", most=MOST_PARTS))
    signed = [part for part in parts if is_signed(part) and not known.exact(part)]
    if not signed:
        return _distinct(map(resolve, parts))
    if len(signed) < len(parts):
        raise Problem(
            _(
                "{item} has no sign. Start every item with `+` or `-` to change the list, or none of them to "
                "replace it.",
                item=bold(clip(next(part for part in parts if part not in signed), limits.NAME)),
            )
        )
    names = list(held)
    for part in parts:
        name = part[1:].strip()
        if part.startswith(PLUS):
            names.append(resolve(name))
        else:
            gone = _held(synonym(name) or name, names)
            names = [each for each in names if key(each) != key(gone)]
    return _distinct(names)


def _parts(typed: str, choices: Sequence[Named]) -> list[str]:
    """Split a list, except inside quotes and inside a known name, whether or not that has a sign."""
    whole = [*(choice.name for choice in choices), *(q.expand(r"\1\2") for q in _QUOTED.finditer(typed))]
    if is_signed(typed) and not any(_NEXT_SIGN.search(name) for name in whole):
        typed = _NEXT_SIGN.sub(", ", typed)
    signs = {"", *(sign for sign in (PLUS, *MINUSES) if sign in typed)}
    return Lookup(_Name(sign + name) for name in whole for sign in signs).parts(_QUOTED.sub(r"\1\2", typed))


def _held(typed: str, names: Sequence[str]) -> str:
    """The name in a sheet's list that an item to remove stands for."""
    lookup, with_group = Lookup(map(_Name, names)), _WITH_GROUP.fullmatch(typed)
    if with_group and GROUPS.meant_by(with_group[2]) and not lookup.exact(typed):
        typed = with_group[1]
    if not (lookup.exact(typed) or lookup.starting(typed)):
        raise Problem(
            _(
                "{item} is not in that list, so it cannot be removed. `/sheet view` shows what is.",
                item=bold(clip(typed, limits.NAME)),
            )
        )
    return lookup.one(typed).name


def _is_nothing(typed: str, choices: Sequence[Named]) -> bool:
    return key(typed) in references.NOTHING - {key(choice.name) for choice in choices}


def _distinct(names: Iterable[str]) -> list[str]:
    return list({key(name): name for name in names}.values())


def _checked(name: str) -> str:
    """Return the name for a label or an own weapon, or refuse one that could not be stored or typed again."""
    if len(name) > limits.NAME or not any(map(str.isalnum, name)) or key(name) in references.NOTHING:
        raise Problem(
            _(
                "{name} cannot be a name. Use some letters, and at most {most} characters.",
                name=bold(clip(name, limits.NAME)),
                most=limits.NAME,
            )
        )
    return name


def _checked_weapon(name: str) -> str:
    if key(name) in list(Group):
        raise Problem(
            _("{name} is a group, not a weapon. Name the weapon, as in `Mace (light)`.", name=bold(name))
        )
    return _checked(name)
