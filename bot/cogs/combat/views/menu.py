"""The **More…** menu: what the person who pressed it can do now."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.cogs.combat.core import buttons
from bot.cogs.combat.views import moves, status
from bot.cogs.combat.views import orders as order_views
from bot.cogs.compendium.references import code_of
from bot.cogs.sheets import views as sheet_views
from bot.cogs.sheets.updates import UpdateButton
from bot.i18n import N_, _, pgettext
from bot.markup import bold, joined, paginate
from bot.models.compendium import Compendium
from bot.models.records import StoredFight, StoredSheet
from bot.models.secrecy import Viewer
from bot.ui import words
from bot.ui.components import MOST_PER_ROW, MOST_ROWS, PER_ROW, Button, Payload, button, in_rows, parse
from bot.ui.pickers import MOST_OPTIONS, as_select, question, selects
from bot.ui.reply import CONTENT, Reply, Row
from rules import Attack, Combatant, Distract, Fight, Flee, Improvise, Phase, Side
from rules.changes import hidden, powers
from rules.mechanics import turns

PLAIN_ACTIONS: tuple[tuple[str, type[buttons.PlainActionButton]], ...] = (
    (N_("Cover"), buttons.CoverButton),
    (N_("Sheathe"), buttons.SheatheButton),
)
"""The Actions that need only their actor, and that the live message has no button for."""


_NO_ACTIONS = (buttons.MoreButton, buttons.PassButton, buttons.FinishButton)


def menu(
    stored: StoredFight,
    viewer: Viewer,
    compendium: Compendium,
    *,
    usual: Combatant | None,
    waiting: Sequence[StoredSheet],
    can_undo: bool,
    outdated_sheet: int | None = None,
) -> Reply:
    """Build the menu. `waiting` are the viewer's sheets that could join the fight."""
    fight, user = turns.upcoming(stored.fight), viewer.user
    is_gm = viewer.is_admin or viewer.runs_fight
    up = next((c for c in turns.ready(stored.fight) if (c.player or stored.gm) == user), None)
    own = up or (usual and fight[usual.id])
    lines = [_enemy_numbers(stored.fight)] if is_gm else []
    played = [c for c in fight.combatants if c.player == user]
    orders = {c.id: left for c in played if (left := stored.orders.get(c.id)) and left.owner == user}
    lines += [order_views.order_list(fight, fight[who], left.actions) for who, left in orders.items()]
    if own:
        own = viewer.combatant(own)
        lines += sheet_views.traits_and_powers(own.sheet, own, compendium)
    heading = (
        f"{bold(up.name)}: {_('What else?')}" if up else status.turn_line(stored.fight).partition("\n")[0]
    )
    text = "".join(paginate(filter(None, lines), CONTENT - len(heading) - 1)[:1])

    actions = list(_actions(stored, fight, up, compendium, is_admin=viewer.is_admin)) if up else []
    if own and not up and own.standing:
        actions.append(moves.defend(stored.id, own))
    if fight.phase is Phase.FIGHTING and not (up or status.awaits_end(fight)):
        able = [
            c for c in played if (c.hp or c.dying) and not (c.id in orders and orders[c.id].is_whole_turn)
        ]
        actions[:0] = [order_views.leave(stored.id, c, named=len(played) > 1) for c in able[:PER_ROW]]
    table = [*_gm_tools(stored, fight)] if is_gm else []
    if waiting and waiting[0].is_companion:
        label = _("Initiative: {names}", names=", ".join(sheet.name for sheet in waiting))
        table.insert(0, button(label, buttons.JoinButton(stored.id), lit=True))
    elif not viewer.runs_fight and (waiting or not moves.has_joined(fight, user or 0)):
        table.insert(0, moves.join(stored.id))
    if outdated_sheet:
        table.insert(0, button(_("Update in the fight"), UpdateButton(outdated_sheet, stored.id), lit=True))
    table += [order_views.cancel(stored.id)] * bool(orders) + [moves.undo(stored)] * can_undo
    table += [
        button(_("Panel"), buttons.PanelButton(stored.id)),
        button(_("Log"), buttons.LogButton(stored.id, -1)),
    ]
    usable = _powers(stored.id, fight, own) if own and up else []
    return question(
        f"{text}\n{heading}".strip(), [*usable, *_arranged(actions, table, MOST_ROWS - len(usable))]
    )


def all_moves(stored: StoredFight, viewer: Viewer, compendium: Compendium) -> Reply:
    """Every Action of the combatant whose turn it is, with those that the live message has buttons for."""
    fight = stored.fight
    assert fight.pointed is not None
    c = viewer.combatant(fight.pointed)
    usual = [part for row in moves.next_moves(stored, c) for part in row if isinstance(part, Button)]
    others = _actions(stored, fight, c, compendium, is_admin=viewer.is_admin)
    by_label = {
        each.label: each for each in (*usual, *others) if type(parse(each.custom_id)) not in _NO_ACTIONS
    }
    usable = _powers(stored.id, fight, c)
    prompt = _("What will {who} do on their turn?", who=bold(c.name))
    return question(prompt, [*usable, *_arranged(list(by_label.values()), [], MOST_ROWS - len(usable))])


def _enemy_numbers(fight: Fight) -> str:
    enemies = [c for c in fight.combatants if c.side is Side.ENEMY and c.standing]
    numbers = [f"{c.name} ({c.hp}/{c.max_hp})" for c in enemies]
    numbers += [f"🙈 {c.name} ({c.hp}/{c.max_hp})" for c in hidden.in_hiding(fight)]
    return "🎭 " + _("Enemies' HP: {numbers}", numbers=joined(numbers)) if numbers else ""


def _actions(
    stored: StoredFight, fight: Fight, actor: Combatant, compendium: Compendium, *, is_admin: bool
) -> Iterator[Button]:
    """Yield a button for each Action that the rules allow `actor`, who may act now."""
    key, who, opponents = stored.id, actor.id, fight.opponents(actor)
    if moves.allows(fight, Improvise(who, "")):
        if any(moves.allows(fight, Attack(who, c.id)) for c in opponents):
            yield button(_("Attack"), buttons.AttackButton(key, who))
        if moves.can_move(fight, actor):
            yield button(_("Move"), buttons.MoveButton(key, who))
        if any(moves.allows(fight, Distract(who, c.id)) for c in opponents):
            yield button(_("Distract"), buttons.DistractButton(key, None, who))
        yield from moves.first_aid(key, fight, actor)
        plain = [(_(label), kind) for label, kind in PLAIN_ACTIONS]
        if actor.side is Side.ENEMY or status.awaits_end(stored.fight):
            plain[:0] = (
                (pgettext("button", "Focus"), buttons.FocusButton),
                (pgettext("button", "Dodge"), buttons.DodgeButton),
            )
        yield from (
            button(label, kind(key, who)) for label, kind in plain if moves.allows(fight, kind.action(who))
        )
        weapons = compendium.arsenal(actor.sheet.at_hand, gm=is_admin, bag=actor.bag)
        if any(not weapon.no_draw and not weapon.is_same(actor.weapon) for weapon in weapons):
            yield button(_("Draw"), buttons.DrawButton(key, None, who))
        yield from (
            button(_(kind.title), kind(key, who)) for kind in (buttons.AbilityButton, buttons.ImproviseButton)
        )
    yield moves.defend(key, actor)
    if actor.player and moves.allows(fight, Flee(who)):
        yield button(_("Flee"), buttons.FleeButton(key, who))
    if actor.player and who == fight.active and not actor.dying:
        yield moves.pass_turn(stored)


def _gm_tools(stored: StoredFight, fight: Fight) -> Iterator[Button]:
    if fight.combatants and (fight.phase is Phase.INITIATIVE or fight.pointed or fight.paused):
        skip = moves.pass_turn(stored, _("Next"))
        # A GM who also plays the active character gets this button twice, and Discord refuses a repeated id.
        yield replace(skip, custom_id=f"{skip.custom_id}#gm")
    yield moves.end(stored.id)
    yield button(_("GM"), buttons.ScreenButton(stored.id, 0))
    yield moves.reinforce(stored.id)
    if fight.standing(Side.ENEMY):
        yield button(_("Flight or surrender"), buttons.DepartButton(stored.id))


def _powers(key: int, fight: Fight, c: Combatant) -> list[Row]:
    """One or two rows with the powers that a combatant can use now."""
    if not moves.allows(fight, Improvise(c.id, "")):
        return []
    usable: list[tuple[str, Payload]] = [
        (
            f"✨ {words.power_name(power, c)}",
            buttons.PowerButton(key, c.id, buttons.Manner(), code_of(power.name)),
        )
        for power in powers.usable(c)
        if powers.likely_targets(fight, power, c)
    ]
    if len(usable) > PER_ROW:
        return selects(usable[: 2 * MOST_OPTIONS], "✨ " + _("Powers"))
    return in_rows([button(*option, lit=True) for option in usable])


def _arranged(actions: Sequence[Button], table: Sequence[Button], most: int) -> list[Row]:
    """Lay out the Action buttons above the `table` buttons, in at most `most` rows.

    Actions that do not fit even in full-width rows go in a select.
    """
    for width in (PER_ROW, MOST_PER_ROW):
        if len(rows := [*in_rows(actions, width), *in_rows(table, width)]) <= most:
            return rows
    below = in_rows(table, MOST_PER_ROW)
    shown = MOST_PER_ROW * (most - len(below) - 1)
    return [*in_rows(actions[:shown], MOST_PER_ROW), *as_select(actions[shown:], _("Other Actions")), *below]
