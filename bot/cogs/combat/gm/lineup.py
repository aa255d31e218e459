"""Reading a list of enemies as a GM types it: `2 cultistas, 1d4 lobos e um ogro (12 pv)`."""

import re
from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from bot.i18n import _
from bot.interactions.lists import counts, new_names
from bot.interactions.lists.counts import Count
from bot.interactions.lists.reading import Entry, Reader
from bot.interactions.lists.splitting import BRACKETED, LONGEST_ENTRY, QUOTED
from bot.interactions.lookup import Lookup, find
from bot.models.creatures import CreatureEntry
from bot.problem import Problem
from rules.model import limits, plurals
from rules.model.names import key

SHORTEST_PREFIX = 3

_HP_WORD = r"(?:pvs?|hp|pontos de vida|de vida|hit points)"
_HP = re.compile(
    rf" ?[(\[] ?(?:([0-9]{{1,9}}) ?{_HP_WORD}|{_HP_WORD}:? ?([0-9]{{1,9}}))(?: cada(?: uma?)?| each)? ?[)\]]",
    re.IGNORECASE,
)
_ANY_HP = re.compile(rf"(?<![^\W\d]){_HP_WORD}(?![^\W\d])", re.IGNORECASE)
_NUMBER_IN_BRACKETS = re.compile(r"[(\[][^)\]]*[0-9]")
_STAT = re.compile(rf"{_HP_WORD}|dados?|dice|ação|ações|actions?", re.IGNORECASE)
_GLUED_PLUS = re.compile(r"(?<=[^\W\d])\+(?=[0-9])")
_GROUP = re.compile(r"(?:par|casal|dupla|trio|pair) (?:de|of) ", re.IGNORECASE)
_WITH = re.compile(r" (?:com|with) ", re.IGNORECASE)
_STARTS_WITH_COUNT = re.compile(r"[0-9]*d[0-9]+\b\S* \S|[0-9][-0-9.,/]* ?[x×]? \S", re.IGNORECASE)


class LineupItem(NamedTuple):
    """One part of a lineup: a name, with its count and its HP if they were typed."""

    how_many: Count | None
    name: str
    hp: int | None = None


class Bestiary:
    """A campaign's creatures, indexed for parsing lineups and matching their names."""

    def __init__(self, creatures: Sequence[CreatureEntry] = ()) -> None:
        self._lookup, self._index = Lookup(creatures), plurals.Index(creatures)
        self._reader = Reader(
            (creature.name for creature in creatures),
            lambda name: self.exact(name) or (_HP.search(name) and self.exact(_HP.sub("", name))),
            "2 cultistas, 1d4 lobos",
        )

    def parse(self, text: str) -> list[LineupItem]:
        """Read a lineup. Raises a `Problem` for the first part that is not fully understood.

        A name that the bestiary has is kept whole, even with a number or a comma in it: `Três Olhos`, `Grok,
        o Feio`.
        """
        parts = self._parts(text)
        entries = self._reader.checked([entry for entry, _hp in parts])
        for entry, hp in parts:
            self._require_sense(entry, hp)
        self._require_clear_escorts([entry for entry, _hp in parts])
        return [LineupItem(e.how_many, e.name, hp) for e, (_entry, hp) in zip(entries, parts, strict=True)]

    def is_lineup(self, text: str) -> bool:
        """Whether text that may be one creature's name is a lineup instead.

        `Sete Peles`, `Guarda 7` and `Grok, o Feio` are single names, even if the bestiary lacks them.
        """
        if self.exact(text):
            return False
        if _STARTS_WITH_COUNT.match(text) or mentions_hp(text):
            return True
        return any(self.exact(entry.name) or _has_plain_count(entry) for entry, _hp in self._parts(text))

    def exact(self, name: str) -> CreatureEntry | None:
        """Find a creature by its whole name, in the singular or the plural."""
        alike = (c for c in self._index.alike(name[:LONGEST_ENTRY]) if plurals.stands_for(name, c.name))
        return self._lookup.exact(name) or next(alike, None)

    def identify(self, name: str) -> CreatureEntry | None:
        """Find a creature by its whole name or by the start of it.

        A start made of whole words does not match: someone who types `Rato` does not mean `Rato gigante`.
        """
        if (found := self.exact(name)) or len(key(name)) < SHORTEST_PREFIX:
            return found
        typed = plurals.words_of(name)
        partial = [
            c
            for c in self._lookup.starting(name)
            if key("".join(plurals.words_of(c.name)[: len(typed)])) != key("".join(typed))
        ]
        return find(name, partial) if partial else None

    def _parts(self, text: str) -> list[tuple[Entry, int | None]]:
        """Split a lineup into unchecked entries, each with the HP that was typed in brackets."""
        parts = []
        for part in (piece for run in self._reader.split(text) for piece in self._split_at_counts(run)):
            hp = None if self.exact(self._reader.entry(part).name) else _HP.search(part)
            entry = self._reader.entry(_HP.sub("", part, count=1).strip() if hp else part)
            parts.append((entry._replace(typed=part), int(hp[1] or hp[2]) if hp else None))
        return parts

    def _split_at_counts(self, run: str) -> list[str]:
        """Split where a count follows an enemy with no separator between them: `2 lobos 1 ogro`."""
        if len(run) > LONGEST_ENTRY or self.exact(self._reader.entry(run).name):
            return [run]
        words = new_names.tokens_of(_GLUED_PLUS.sub(" +", run))
        for index in range(1, len(words) - 1):
            word, rest = words[index], " ".join(words[index:]).removeprefix("+")
            is_number = word in counts.WORDS or word.lstrip("+d")[:1].isdigit()
            if is_number and not new_names.describes(words[index - 1], word):
                left, right = self._reader.entry(" ".join(words[:index])), counts.before(rest)
                is_enemy = left.name and (left.how_many or self.exact(left.name))
                if is_enemy and right and len(right[1]) > 1 and right[1][0].isalpha():
                    return [left.typed, *self._split_at_counts(rest)]
        return [run]

    def _require_clear_escorts(self, entries: list[Entry]) -> None:
        """Refuse what follows `com` if it may be gear or more enemies.

        That is a count, as in `ogro com 2 lobos`, or an unknown name with none: `orcs com arco e flecha`.
        """
        for entry, after in zip_longest(entries, entries[1:]):
            if self.exact(entry.name) or re.fullmatch(QUOTED, entry.name):
                continue
            _name, *gear = _WITH.split(re.sub(BRACKETED, "", entry.name))
            is_cut = gear and after and not (after.how_many or self.identify(after.name))
            if is_cut or any(found[0].most > 1 for found in map(counts.before, gear) if found):
                raise Problem(
                    _(
                        "I cannot tell where {entry} ends. Give each enemy its own count, or put one's whole "
                        'name in quotes: `2 "goblins with bows and arrows", 1 chief`.',
                        entry=entry.shown,
                    )
                )

    def _require_sense(self, entry: Entry, hp: int | None) -> None:
        """Refuse what suits an item but not an enemy, and numbers that would show in a new enemy's name."""
        is_new = not self.exact(entry.name)
        if (
            entry.is_negative
            or (entry.how_many or Count(1)).least < 1
            or (is_new and _GROUP.match(entry.name))
        ):
            raise unreadable(entry.shown)
        has_numbers = (
            mentions_hp(entry.name) or _STAT.fullmatch(entry.name) or _NUMBER_IN_BRACKETS.search(entry.name)
        )
        if (is_new and has_numbers) or (hp is not None and not 1 <= hp <= limits.HP):
            raise Problem(
                _(
                    "I cannot use the numbers in {entry}. A list takes only HP, from 1 to {most}, as in "
                    "`2 skeletons (3 HP)`. For the rest, use the options of `/enemy add`.",
                    entry=entry.shown,
                    most=limits.HP,
                )
            )


def mentions_hp(text: str) -> bool:
    """Whether a lineup seems to give HP, which the players must not read in the command's options."""
    return bool(_ANY_HP.search(text) and re.search("[0-9]", text))


def unreadable(shown: str) -> Problem:
    return Problem(
        _(
            "I cannot read {typed}. List from 1 to {most} of each enemy, like `2 cultistas, 1d4 lobos`.",
            typed=shown,
            most=limits.COMBATANTS,
        )
    )


def assign_name(name: str, several: bool) -> str:
    """Name a creature that the bestiary lacks: capitalised and, if there are `several`, made singular."""
    name = plurals.singular(name) if several else name
    return name[:1].upper() + name[1:]


def _has_plain_count(entry: Entry) -> bool:
    """Whether an entry has a count that cannot be part of a proper name, as in `Sete Peles` or `Robô X9`."""
    count = entry.typed.replace(entry.name, "").strip()
    return entry.how_many is not None and not (count[:1].isupper() and entry.name[:1].isupper())
