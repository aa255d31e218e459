"""The buttons that offer a fight's next move. None offers a move that the rules would refuse."""

import heapq
from collections.abc import Sequence
from functools import lru_cache

from bot.cogs.combat.core import buttons
from bot.cogs.combat.views import status
from bot.cogs.sheets.screen import SheetSaveButton
from bot.i18n import Language, _, language, pgettext
from bot.models.records import StoredFight
from bot.ui.components import MOST_ROWS, PER_ROW, Button, button
from bot.ui.reply import Row
from rules import (
    Attack,
    Dodge,
    Escape,
    Fight,
    Focus,
    Group,
    Improvise,
    Move,
    Refused,
    Stabilise,
    Volley,
    check,
)
from rules.changes import saves
from rules.engine import Change
from rules.mechanics import departures, positions, turns
from rules.model.fight import RANK, Combatant, Phase, Side


def allows(fight: Fight, change: Change) -> bool:
    try:
        check(fight, change)
    except Refused:
        return False
    return True


def next_moves(
    stored: StoredFight,
    actor: Combatant | None = None,
    aimed: int | None = None,
    extras: Sequence[Button] = (),
) -> list[Row]:
    """Build the rows of buttons for `actor`, or by default for whoever acts next.

    `aimed` is the target of the attack just made, which is preferred among the targets offered. `extras` join
    the rows that have room, and fewer targets are offered if none would.
    """
    rows = _moves(stored, actor, aimed, len(extras))
    for extra in extras:
        min(reversed(rows), key=len).append(extra)
    return list(rows)


def hint(fight: int, rows: Sequence[Row]) -> str:
    """The line that explains the GM's two buttons for the enemies' turn, or "" if `rows` lack them."""
    all_out = buttons.AllOutButton(fight).custom_id
    if any(isinstance(part, Button) and part.custom_id == all_out for part in rows[0]):
        return _("**Enemies attack**: each attacks with 1 Action")
    return ""


def _moves(
    stored: StoredFight, actor: Combatant | None, aimed: int | None, extras: int
) -> list[list[Button]]:
    key, fight = stored.id, turns.upcoming(stored.fight)
    focus, dodge, more = _constant_buttons(key, language.get())
    if fight.phase is Phase.ENDED:
        again = button(_("New fight"), buttons.OpenButton(), lit=True)
        return [*_still_dying(fight), [again, button(_("Log"), buttons.LogButton(key, 0)), undo(stored)]]
    if fight.phase is Phase.INITIATIVE:
        start = [button(_("Next: start"), buttons.NextButton(key, fight.turn), lit=True)]
        return [[join(key), *(start if fight.combatants else ())], [reinforce(key), more]]
    actor = actor or fight.pointed
    if actor is None or status.awaits_end(stored.fight):
        return [[*([pass_turn(stored, _("Next"))] if fight.paused else ()), end(key, lit=True), more]]
    unopposed = not fight.opponents(actor) if actor.standing else not all(map(fight.standing, Side))
    # With no enemy yet, or only hidden ones, the fight has not been won.
    is_over = unopposed and (
        departures.is_decided(fight) or any(c.side is Side.ENEMY for c in fight.departed)
    )
    ending = [end(key, lit=True)] if is_over or (unopposed and actor.player is None) else []
    if actor.dying:
        return [[defend(key, actor), *ending, more]]
    if actor.side is Side.ENEMY and actor.player is None:
        if not unopposed:
            return [volleys(key), [pass_turn(stored), more]]
        waiting = allows(fight, Volley())
        return [
            [*ending, button(_("Enemies wait"), buttons.VolleyButton(key)) if waiting else pass_turn(stored)],
            [more],
        ]
    plain = [b for b, action in ((focus, Focus), (dodge, Dodge)) if allows(fight, action(actor.id))]
    second = [*plain, more, *ending]
    first = _first_row(key, fight, actor, aimed, min(PER_ROW, 2 * PER_ROW - len(second) - extras))
    if actor.id == fight.active and (unopposed or not first):
        first.append(pass_turn(stored))
    return [row for row in (first, second) if row]


def _still_dying(fight: Fight) -> list[list[Button]]:
    """Rows with the Test against death of each character whom an ended fight leaves dying."""
    tests = [
        button(f"{_('Save Test')}: {c.name}", SheetSaveButton(c.origin.sheet), lit=True)
        for c in fight.combatants
        if c.dying and c.origin
    ]
    return [tests[start : start + PER_ROW] for start in range(0, len(tests), PER_ROW)][: MOST_ROWS - 1]


@lru_cache(maxsize=512)
def _constant_buttons(fight: int, spoken: Language) -> tuple[Button, Button, Button]:
    return (
        button(pgettext("button", "Focus"), buttons.FocusButton(fight)),
        button(pgettext("button", "Dodge"), buttons.DodgeButton(fight)),
        button(_("More…"), buttons.MoreButton(fight)),
    )


def offered_to(stored: StoredFight, user: int) -> list[Row]:
    """The next moves' buttons for `user`, or no rows if that user has no move to make now."""
    fight = stored.fight
    if fight.phase is Phase.ENDED:
        return []
    if fight.phase is Phase.INITIATIVE:
        return next_moves(stored) if user == stored.gm or not has_joined(fight, user) else []
    own = next((c for c in turns.ready(fight) if (c.player or stored.gm) == user), None)
    if status.awaits_end(fight) or own is None:
        return next_moves(stored) if status.whose_move(fight, stored.gm) == user else []
    return next_moves(stored, own)


def after_refusal(stored: StoredFight, user: int, *, is_gm: bool) -> list[Row]:
    """The buttons to show under a refusal.

    They are the user's next moves or, failing that, a button to open a fight, open the menu or join.
    """
    if not stored.is_open:
        return [[button(_("New fight"), buttons.OpenButton(), lit=True)]]
    if rows := offered_to(stored, user):
        return rows
    if is_gm:
        return [[button(_("More…"), buttons.MoreButton(stored.id))]]
    return [] if has_joined(stored.fight, user) else [[join(stored.id)]]


def has_joined(fight: Fight, user: int) -> bool:
    """Whether this person has a character in the fight, or plays one."""
    return any(user in (c.player, c.origin and c.origin.owner) for c in fight.combatants)


def join(fight: int) -> Button:
    return button(_("Initiative"), buttons.JoinButton(fight), lit=True)


def end(fight: int, *, lit: bool = False) -> Button:
    return button(_("End"), buttons.FinishButton(fight), lit=lit)


def undo(stored: StoredFight) -> Button:
    return button(_("Undo"), buttons.UndoButton(stored.id, stored.version))


def reinforce(fight: int) -> Button:
    return button(_("Add enemies"), buttons.ReinforceButton(fight))


def volleys(fight: int) -> list[Button]:
    return [
        button(_("Enemies attack"), buttons.VolleyButton(fight), lit=True),
        button(_("All Actions"), buttons.AllOutButton(fight)),
    ]


def pass_turn(stored: StoredFight, label: str = "") -> Button:
    """A button that passes the turn which the board shows."""
    fight = turns.upcoming(stored.fight)
    return button(label or _("End Turn"), buttons.PassButton(stored.id, fight.turn, fight.active))


def defend(fight: int, c: Combatant) -> Button:
    """The button for a combatant's own Teste de Defesa, which for someone dying is against death."""
    payload = buttons.SurviveButton(fight, c.id) if c.dying else buttons.DefendButton(fight, c.id)
    return button(_("Save Test"), payload, lit=bool(c.dying))


def first_aid(key: int, fight: Fight, actor: Combatant) -> list[Button]:
    """A **Stabilise** button if a dying ally is within reach, or else a button to move towards one."""
    dying = [c for c in fight.combatants if c.dying and c.side is actor.side]
    if any(allows(fight, Stabilise(actor.id, c.id)) for c in dying):
        return [button(_("Stabilise"), buttons.StabiliseButton(key))]
    for c in sorted(dying, key=lambda c: positions.metres_between(actor, c) or 0) if fight.map else ():
        if allows(fight, Move(actor.id, target=c.id)):
            return [button(f"👣 {c.name} 🩹", buttons.ApproachButton(key, actor.id, buttons.Manner(), c.id))]
    return []


def can_move(fight: Fight, actor: Combatant) -> bool:
    if fight.map is None:
        return allows(fight, Move(actor.id))
    return allows(fight, Improvise(actor.id, "")) and bool(positions.reachable(fight, actor))


def target_label(c: Combatant) -> str:
    """A target's label, with marks for being wounded, distracted or in cover."""
    marks = "🩸" * (c.hp < c.max_hp) + "💫" * (c.distracted_by is not None) + "🧱" * c.in_cover
    return f"{c.name} {marks}".rstrip()


def _first_row(key: int, fight: Fight, actor: Combatant, aimed: int | None, room: int) -> list[Button]:
    """Build the top row, for `room` buttons: the best targets, first aid or breaking free, and **Move**."""
    others = first_aid(key, fight, actor) if fight.rules.death_tests else []
    if not others and saves.escapable(actor) and allows(fight, Escape(actor.id)):
        others = [defend(key, actor)]
    if fight.map and can_move(fight, actor):
        others.append(button(_("Move"), buttons.MoveButton(key)))
    targets = _best_targets(fight, actor, aimed, max(1, room - len(others)))
    # Every target is in range, so checking the attack on the first one is enough.
    if targets and not allows(fight, Attack(actor.id, targets[0].id)):
        targets = []
    return [*(button(target_label(c), buttons.HitButton(key, c.id), lit=True) for c in targets), *others]


def _best_targets(fight: Fight, actor: Combatant, aimed: int | None, count: int) -> list[Combatant]:
    """Pick the `count` best targets in range, using only what players can see. Return them in turn order."""
    shoots = actor.weapon is not None and actor.weapon.group is Group.RANGED

    def rank(c: Combatant) -> tuple[bool, ...]:
        return c.id != aimed, c.distracted_by is None, shoots and c.in_cover, c.hp == c.max_hp

    targets = fight.opponents(actor)
    if fight.map:
        targets = [c for c in targets if positions.in_range(fight, actor, c, actor.weapon)]
    return sorted(heapq.nsmallest(count, targets, key=rank), key=lambda c: (RANK[c.band], c.id))
