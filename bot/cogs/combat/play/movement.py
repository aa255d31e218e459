"""The Move Action, and the picker that asks where on the map to move."""

import contextlib
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice

from bot.cogs.combat.core import actors, steps
from bot.cogs.combat.core.actors import Choice
from bot.cogs.combat.core.buttons import ApproachButton, ColumnButton, Manner, WalkButton
from bot.cogs.combat.views import pickers, status
from bot.i18n import _
from bot.interactions.context import Context
from bot.interactions.request import Request
from bot.markup import bold
from bot.problem import Problem
from bot.ui import words
from bot.ui.components import PER_ROW, Payload, button, in_rows
from bot.ui.map.attaching import with_map
from bot.ui.map.scene import scene_of
from bot.ui.pickers import MOST_BUTTONS, MOST_OPTIONS, MOST_SELECTS, question, selects
from bot.ui.reply import Reply
from rules import Fight, Move, Square, Terrain, check
from rules.mechanics import positions, turns
from rules.model.fight import Combatant
from rules.model.grid import column_name
from rules.model.names import key
from rules.model.refusals import Refused

ROOM = (MOST_SELECTS - 1) * MOST_OPTIONS
"""The most options that a message's selects can hold, under a row of buttons."""


async def move(
    request: Request,
    destination: Choice | None,
    who: Choice | None,
    manner: Manner,
    column: int | None = None,
) -> Reply:
    """Move a combatant to a square or towards someone. Without a map, `destination` is only a note.

    On a map, a missing destination opens a picker, limited to `column` if one was picked first.
    """
    return await request.write(_move, destination, who, manner, column)


async def _move(
    ctx: Context, destination: Choice | None, who: Choice | None, manner: Manner, column: int | None
) -> Reply:
    stored, free = ctx.open_fight(), manner.free
    fight, actor = stored.fight, actors.actor(ctx, who, free=free, named=manner.named)
    if fight.map is None:
        change = Move(actor.id, destination if isinstance(destination, str) else "", free=free)
    elif destination is None:
        actors.require_turn(fight, actor, free=free)
        fight = fight.but(active=actor.id, actions_left=0) if free else turns.claim(fight, actor)[0]
        picker = _picker(stored.id, fight, fight[actor.id], manner, column)
        return with_map(picker, fight) if ctx.is_rehearsal or _shows_more(fight, stored.fight) else picker
    elif square := _square(fight, destination):
        change = Move(actor.id, square=square, free=free)
    else:
        change = Move(actor.id, target=actors.combatant(ctx, destination).id, free=free)
    return await steps.take(ctx, change)


def _shows_more(moving: Fight, stored: Fight) -> bool:
    """Whether the mover's map shows a part of the board, or a reach, that the live message's map lacks."""
    ours, live = scene_of(moving), scene_of(status.as_displayed(stored))
    return ours.view != live.view or bool(ours.reach and ours.reach != live.reach)


def _square(fight: Fight, typed: Choice) -> Square | None:
    """Read a destination as a square, or return None if it is not one.

    Text such as `R2` is not a square if it is both off the map and a combatant's name.
    """
    square = Square.parse(typed) if isinstance(typed, str) else None
    is_a_name = any(key(c.name) == key(str(typed)) for c in fight.combatants)
    return square if square and (square in positions.board_of(fight) or not is_a_name) else None


def _picker(number: int, fight: Fight, actor: Combatant, manner: Manner, column: int | None) -> Reply:
    """Ask where to move, offering the combatants that a Move gets closer to and each square it reaches.

    If the squares do not fit in one message, the farthest columns take one option each, which asks again.
    `number` is the fight's id.
    """
    if manner.free:
        squares = sorted(
            set(positions.board_of(fight).floor()) - {c.square for c in fight.combatants if c.hp}
        )
    else:
        squares = sorted(positions.reachable(fight, actor))
    if not squares:
        raise Problem(
            _("{who} is hemmed in, with no square to go to. Choose another Action.", who=bold(actor.name))
        )
    prompt = "👣 " + _("{who}: move where?", who=bold(actor.name))
    columns: dict[int, list[Square]] = {}
    for square in squares:
        if column in (None, square.column):
            columns.setdefault(square.column, []).append(square)
    folded = _folded_columns(columns, positions.square_of(actor).column)
    places: list[tuple[str, Payload]] = []
    for n, members in columns.items():
        if n in folded:
            name = _("Column {letter}", letter=column_name(n))
            places.append((name, ColumnButton(number, actor.id, manner, n)))
        else:
            places += [
                (_label(fight, actor, s), WalkButton(number, actor.id, manner, str(s))) for s in members
            ]
    nearer: list[tuple[str, Payload]] = [
        (
            f"👣 {pickers.label(fight, c, actor, health=False)}" + " 🩹" * bool(c.dying),
            ApproachButton(number, actor.id, manner, c.id),
        )
        for c in islice(_approachable(fight, actor, free=manner.free), PER_ROW)
    ]
    return question(prompt, [*in_rows([button(*option) for option in nearer]), *selects(places)])


def _folded_columns(columns: Mapping[int, Sequence[Square]], start: int) -> set[int]:
    """The columns to offer as one option each, farthest from `start` first, so that the options fit."""
    folded, options = set(), sum(map(len, columns.values()))
    for column in sorted(columns, key=lambda column: -abs(column - start)):
        if options > ROOM:
            folded.add(column)
            options -= len(columns[column]) - 1
    return folded


def _approachable(fight: Fight, actor: Combatant, *, free: bool) -> Iterable[Combatant]:
    """Yield the combatants that a Move would get closer to: dying allies first, then anyone standing."""
    others = pickers.by_reach(fight, actor, [c for c in fight.combatants if c is not actor], None)
    dying = [c for c in others if c.dying and c.side is actor.side]
    for c in [*dying, *(c for c in others if c.standing)][:MOST_BUTTONS]:
        with contextlib.suppress(Refused):
            check(fight, Move(actor.id, target=c.id, free=free))
            yield c


def _label(fight: Fight, actor: Combatant, square: Square) -> str:
    """Label a square with its name, any cover beside it, and its distance from the nearest opponent."""
    board, reach = positions.board_of(fight), positions.reach_of(actor.weapon)
    facts = [str(square)]
    if any(board[near] is Terrain.COVER for near in board.around(square)):
        facts.append(_("beside cover"))
    if opponents := [(positions.square_of(c), c.name) for c in fight.opponents(actor)]:
        nearest, name = min(opponents, key=lambda placed: square.steps_to(placed[0]))
        mark = "⚔️ " * positions.reaches(board, square, nearest, reach)
        facts.append(
            mark + _("{metres} from {who}", metres=words.metres(square.metres_to(nearest)), who=name)
        )
    return " · ".join(facts)
