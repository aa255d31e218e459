"""The columns of each kind of file, and the headings that people give them."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeVar

from bot.files import values
from bot.files.values import LONGEST_WORD, Flag, Names, Number, Text, Value
from bot.files.words import gist, gists, words
from bot.i18n import N_
from bot.models.entries import CreatureEntry, Entry, TraitEntry, WeaponEntry

K = TypeVar("K")

MAX_COLUMNS = 200


@dataclass(frozen=True, eq=False)
class Column:
    alias: str
    value: Value
    headings: frozenset[str]
    weight: int = 1
    """How strongly a file that has this column is of the column's kind."""


@dataclass(frozen=True, eq=False)
class Layout:
    columns: tuple[Column, ...]
    titles: frozenset[str]
    """What people call this kind: a worksheet's title, or the heading over the names."""
    contents: str
    command: str


@dataclass(frozen=True)
class Heading:
    text: str
    column: Column
    unit: str = ""


def _column(alias: str, value: Value, others: str, weight: int = 1) -> Column:
    return Column(alias, value, gists(f"{alias}, {others}"), weight)


NAME = _column("nome", Text(), "name, nomes, names")
_BONUS = _column(
    "bonus_dano", values.DAMAGE, "bônus, bônusdedano, dano bônus, dano extra, damage bonus, bonus damage"
)
_HP = _column("pv", values.POINTS, "pvs, hp, vida, pontos de vida, hit points, health, max hp, pv máximo")
_RESISTANCE = _column("resistencia", values.DAMAGE, "resistência a dano, resistance, damage resistance")
_ACTIONS = _column("acoes", values.ACTIONS, "ação, ações extras, actions, extra actions")

LAYOUTS: dict[type[Entry], Layout] = {
    WeaponEntry: Layout(
        (
            NAME,
            _column("grupo", values.GROUP, "grupo da arma, categoria, group, weapon group, category", 3),
            _column("dano", values.DAMAGE, "dano por sucesso, damage, damage per success, dmg"),
            _column("alcance", values.METRES, "range, reach"),
            _BONUS,
            _column("tipo", values.DAMAGE_TYPE, "tipo de dano, type, damage type"),
            _column("sem_saque", Flag(), "sem sacar, no draw"),
            _column("so_mestre", Flag(), "somente mestre, apenas mestre, gm only, only gm"),
        ),
        gists("arma, armas, weapon, weapons"),
        N_("weapons"),
        "arma",
    ),
    CreatureEntry: Layout(
        (
            NAME,
            _HP,
            _column("dados", values.DICE, "dado, dados de ataque, dice, attack dice", 3),
            _column("arma", Text(), "weapon", 2),
            _RESISTANCE,
            _ACTIONS,
            _column("tracos", Names(), "traço, traits, trait", 2),
        ),
        gists(
            "bestiário, criatura, criaturas, inimigo, inimigos, monstro, monstros, "
            "bestiary, creature, creatures, enemy, enemies, monster, monsters"
        ),
        N_("creatures"),
        "bestiario",
    ),
    TraitEntry: Layout(
        (
            NAME,
            _column("descricao", Text(), "desc, description"),
            _BONUS,
            _RESISTANCE,
            _HP,
            _ACTIONS,
            _column("sempre_desvia", Flag(), "always dodges, always dodge, always dodging", 3),
            _column("vantagem_iniciativa", Flag(), "initiative advantage, advantage on initiative", 3),
        ),
        gists("traço, traços, trait, traits"),
        N_("traits"),
        "traco",
    ),
}

_NOTE = re.compile(r"(.+?)[(\[](.*)[)\]]\W*", re.DOTALL)
_REMARKS = gists("opcional, obrigatório, optional, required, base, máx, máximo, total, bônus, extra")
_MAP_UNITS = gists("quadrado, quadrados, casa, casas, square, squares, sq, hex, hexes")


def headings(layout: Layout, texts: Mapping[K, object]) -> dict[K, Heading]:
    """The headings that this kind knows, each where it was found."""
    short = {at: text for at, text in texts.items() if isinstance(text, str) and len(text) <= LONGEST_WORD}
    found = {at: heading for at, text in short.items() if (heading := _heading(layout, text))}
    if not any(heading.column is NAME for heading in found.values()):
        found |= {at: Heading(text, NAME) for at, text in short.items() if gist(text) in layout.titles}
    return found


def aliases(found: Iterable[Heading]) -> set[str]:
    return {heading.column.alias for heading in found}


def other_titles(layout: Layout) -> set[str]:
    """What people call the other kinds."""
    return {title for kind in LAYOUTS.values() if kind is not layout for title in kind.titles}


def other_kind(layout: Layout, texts: Iterable[object]) -> Layout | None:
    """The kind that a file with these headings evidently is, when that is not the kind asked for."""
    numbered = dict(enumerate(texts))

    def score(candidate: Layout) -> int:
        return sum(column.weight for column in {h.column for h in headings(candidate, numbered).values()})

    best = max(LAYOUTS.values(), key=score)
    margin = 0 if score(layout) <= NAME.weight else 1
    return best if score(best) > max(score(layout) + margin, NAME.weight) else None


@lru_cache(maxsize=4096)
def _heading(layout: Layout, text: str) -> Heading | None:
    parts = words(text)
    whole = "".join(parts)
    if any(whole in (f"nome{title}", f"{title}name") for title in layout.titles):
        return Heading(text, NAME)
    for column in layout.columns:
        if whole in column.headings:
            return Heading(text, column)
    noted = _NOTE.fullmatch(text)
    for column in layout.columns:
        if noted and gist(noted[1]) in column.headings:
            note = gist(noted[2])
            is_unit = isinstance(column.value, Number) and note not in _REMARKS and not note.isdigit()
            return Heading(text, column, note if is_unit else "")
        if isinstance(column.value, Number):
            for cut in range(1, len(parts)):
                unit = "".join(parts[cut:])
                known = unit in column.value.units or unit in _MAP_UNITS
                if known and "".join(parts[:cut]) in column.headings:
                    return Heading(text, column, unit)
    return None
