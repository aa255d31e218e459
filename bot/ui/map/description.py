"""The battle map described in text, for the picture's alt text."""

from functools import lru_cache

from bot.i18n import _
from bot.markup import clip
from bot.ui import words
from bot.ui.map.labels import token_labels
from rules import Combatant, Fight, Side, Square, Terrain
from rules.mechanics import positions
from rules.model.grid import BattleMap, rectangle

ALT_TEXT = 1024

_TERRAINS = (Terrain.WALL, Terrain.COVER, Terrain.DIFFICULT)


def terrain_name(terrain: Terrain) -> str:
    return words.term(terrain).capitalize()


def alt_text(fight: Fight) -> str:
    """Describe the map: who is where, whose turn it is, its size and its terrain.

    If the names would not fit in Discord's limit, the tokens' labels are used instead.
    """
    board = positions.board_of(fight)
    sentences = _positions(fight, {c.id: c.name for c in fight.combatants})
    if len(" ".join(sentences)) > ALT_TEXT:
        sentences = _positions(fight, token_labels(fight), terse=True)
    if fight.pointed:
        sentences.append(_("It is {who}'s Turn.", who=fight.pointed.name))
    sentences.append(_("A map of {width} by {height} squares.", width=board.width, height=board.height))
    for terrain in _TERRAINS:
        if blocks := _blocks(board, terrain):
            sentences.append(f"{terrain_name(terrain)}: {blocks}.")
    text = " ".join(sentences)
    # Cut between words, or C12 could be read as C1.
    return text if len(text) <= ALT_TEXT else clip(text, ALT_TEXT).rpartition(" ")[0] + "…"


def _positions(fight: Fight, names: dict[int, str], *, terse: bool = False) -> list[str]:
    def place(c: Combatant) -> str:
        who = names[c.id]
        return f"{who}={c.square}" if terse else _("{who} on {square}", who=who, square=c.square)

    groups = (
        (_("Characters"), fight.standing(Side.PARTY)),
        (_("Enemies"), fight.standing(Side.ENEMY)),
        (_("The fallen"), [c for c in fight.combatants if not c.standing]),
    )
    return [f"{title}: {', '.join(map(place, group))}." for title, group in groups if group]


@lru_cache(maxsize=384)
def _blocks(board: BattleMap, terrain: Terrain) -> str:
    """List a terrain's squares as rectangles, in the syntax of `/mapa terreno`.

    The list stops once it is too long for alt text.
    """
    left = set(board.squares_of(terrain))
    blocks: list[str] = []
    for first in sorted(left):
        if first not in left or len(blocks) > ALT_TEXT // 4:
            continue
        last = first
        while Square(last.column, last.row + 1) in left:
            last = Square(last.column, last.row + 1)
        while all((last.column + 1, row) in left for row in range(first.row, last.row + 1)):
            last = Square(last.column + 1, last.row)
        left.difference_update(rectangle(first, last))
        blocks.append(str(first) if first == last else f"{first}:{last}")
    return ", ".join(blocks)
