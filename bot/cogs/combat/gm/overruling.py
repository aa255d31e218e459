"""The GM's direct changes to a fight: HP, conditions, edits, removals, ending it and handing it over."""

import time
from collections.abc import Sequence
from dataclasses import replace

from bot.cogs.combat.core import actors, opening_limit, steps
from bot.cogs.combat.core.naming import away, cast_of
from bot.cogs.combat.gm import hidden
from bot.cogs.combat.play import between_fights
from bot.cogs.combat.views import gm_screen as screen_view
from bot.cogs.combat.views import live, pickers, status
from bot.cogs.compendium.references import NOTHING, choose
from bot.cogs.sheets import wounds
from bot.i18n import _
from bot.interactions.caller import Caller
from bot.interactions.context import Context, publicly
from bot.interactions.lookup import find
from bot.interactions.options import Option
from bot.markup import bold
from bot.models.records import StoredFight
from bot.problem import Problem
from bot.storage import fights
from bot.ui.reply import Reply
from rules import Batch
from rules.changes.gm import AddCondition, Edit, End, RemoveCondition
from rules.changes.health import Damage, Heal
from rules.changes.hidden import Backstage
from rules.changes.roster import Remove
from rules.events import HandedOver
from rules.mechanics import departures
from rules.model import limits
from rules.model.conditions import Condition
from rules.model.fight import Combatant, Departure, Ending, Side
from rules.model.names import key
from rules.model.sheets import UNARMED, Weapon

IDLE_HOURS = 72


async def open_fight(ctx: Context) -> StoredFight:
    return ctx.open_fight()


async def run_fight(ctx: Context) -> StoredFight:
    return ctx.run_fight()


async def screen(ctx: Context, page: int) -> Reply:
    stored = ctx.run_fight()
    return screen_view.screen(stored, page, await ctx.compendium(stored.campaign), ctx.viewer())


async def adjust(ctx: Context, change: type[Damage | Heal], targets: str, points: int) -> Reply:
    """Damage or heal the named combatants or, between fights, the named sheets."""
    if not ctx.in_fight:
        return await wounds.adjust(ctx, change, targets, points)
    fight = hidden.gm_fight_for(ctx, targets)
    cast = cast_of(fight, await away(ctx))
    chosen = cast.several(targets, lambda c: c.standing or (change is Heal and not c.dead))
    return await hidden.take(ctx, fight, change(tuple(c.id for c in chosen), points))


async def remove(ctx: Context, who: str, departure: Departure | None = None) -> Reply:
    fight = hidden.gm_fight_for(ctx, who) if ctx.is_gm else ctx.open_fight().fight
    leaving = cast_of(fight).several(who)
    require_right_to_remove(ctx, leaving)
    return await hidden.take(ctx, fight, Batch(tuple(Remove(c.id, departure) for c in leaving)))


def require_right_to_remove(ctx: Context, leaving: Sequence[Combatant]) -> None:
    """Require the GM, unless the caller only takes out characters of their own who are not dying."""
    if not all(_owns(ctx, c) and not c.dying for c in leaving):
        ctx.require_gm()


async def condition(ctx: Context, targets: str, given: Condition, lift: bool) -> Reply:
    """Give a condition to the named combatants or sheets, or remove it if `lift` is set."""
    if not ctx.in_fight and lift:
        return await between_fights.remove_condition(ctx, targets, given.name)
    if not ctx.in_fight:
        require_name(given.name)
        return await between_fights.give_condition(ctx, targets, given)
    fight = hidden.gm_fight_for(ctx, targets)
    cast = cast_of(fight, () if lift else await away(ctx))
    if not lift:
        bearers = cast.several(targets, lambda c: len(c.conditions_but(given.name)) < limits.CONDITIONS)
        require_name(given.name)
        return await hidden.take(ctx, fight, AddCondition(tuple(c.id for c in bearers), given))
    held = [condition for c in cast.several(targets) for condition in c.conditions]
    name = find(given.name, held).name if held else given.name
    bearers = cast.several(targets, lambda c: not held or c.conditions_but(name) != c.conditions)
    return await hidden.take(ctx, fight, RemoveCondition(tuple(c.id for c in bearers), name))


def require_name(name: str) -> None:
    """Refuse a condition's name that is too long.

    The command's option does not do this, since it must also accept the longer labels of its suggestions.
    """
    Option("").accept("nome", name, None)


async def edit(ctx: Context, who: str, changes: Edit, weapon: str | None = None) -> Reply:
    """Apply `changes` to each combatant that `who` names. `changes.who` is ignored."""
    fight = hidden.gm_fight_for(ctx, who)
    edited, is_hidden = cast_of(fight).several(who), fight is not ctx.open_fight().fight
    if weapon:
        held = UNARMED if key(weapon) in NOTHING else await _weapon_for(ctx, edited, weapon)
        changes = replace(changes, weapon=held)
    if changes == Edit(changes.who):
        raise Problem(_("Nothing to change. Fill in at least one more option."))
    if changes.name and len(edited) > 1:
        raise Problem(_("Two combatants cannot share a name. Rename them one at a time."))
    reply = await hidden.take(ctx, fight, Batch(tuple(replace(changes, who=c.id) for c in edited)))
    after = Backstage.stage(ctx.last_fight().fight) if is_hidden else ctx.last_fight().fight
    reply.aside = screen_view.edits(edited, after)
    has_numbers = changes.max_hp or changes.dice or changes.actions or changes.resistance is not None
    reply.discreet = bool(has_numbers) and any(after[c.id].side is Side.ENEMY for c in edited)
    return reply


async def _weapon_for(ctx: Context, edited: Sequence[Combatant], name: str) -> Weapon:
    """The weapon to put in these combatants' hands. Only an admin passes one's secret weapon to another."""
    held = choose(name, await actors.weapons_of(ctx, edited[0]))
    entry = (await ctx.compendium(ctx.open_fight().campaign)).weapons.get(held.name)
    if entry and entry.is_secret and not (ctx.is_admin or held.is_own):
        for c in edited[1:]:
            if not any(map(held.is_same, (c.weapon, *c.sheet.at_hand))):
                raise Problem(_("Only an admin can hand out {item}. Ask one.", item=bold(held.name)))
    return held


async def end(ctx: Context, ending: Ending | None) -> Reply:
    """End the fight. If the visible enemies fell and hidden ones stand, first remind the GM of those."""
    fight = ctx.run_fight().fight
    waiting = hidden.reminder(fight)
    if waiting and ending is None and departures.is_decided(fight) and not fight.standing(Side.ENEMY):
        return await ask_ending(ctx)
    reply = await steps.take(ctx, End(ending))
    if waiting and ctx.pressed_for is None:
        reply.aside = Reply(
            f"{waiting} {_('To bring them in, reopen the fight with `/undo`.')}", private=True
        )
    return reply


async def finish(ctx: Context) -> Reply:
    """End the fight if a side is beaten, and otherwise ask the GM how it ends."""
    return await (end(ctx, None) if departures.is_decided(ctx.run_fight().fight) else ask_ending(ctx))


async def ask_ending(ctx: Context) -> Reply:
    stored = ctx.run_fight()
    reply = pickers.endings(stored.id)
    if waiting := hidden.reminder(stored.fight):
        reply.text, reply.rows = f"{waiting}\n{reply.text}", [[hidden.reveal_button(stored)], *reply.rows]
    return reply


async def hand_over(ctx: Context, heir: Caller) -> Reply:
    """Make `heir` the fight's GM. A player may claim a fight that has been idle for `IDLE_HOURS`."""
    stored, user, member = ctx.open_fight(), ctx.caller.user, heir.user
    if not ctx.is_gm:
        idle = time.time() - stored.updated_at >= IDLE_HOURS * 3600
        takes_part = any(ctx.plays(c) or _owns(ctx, c) for c in stored.fight.combatants)
        if not (idle and member == user and takes_part):
            raise Problem(
                _(
                    "Only the GM or an admin hands a fight over. After {hours} hours without a move, "
                    "any of its players may claim it.",
                    hours=IDLE_HOURS,
                )
            )
    if member != stored.gm:
        await opening_limit.require_room(ctx, heir, stored.campaign)
    events = [HandedOver(heir.name, player=member)]
    ctx.record(await fights.note(ctx.db, stored.but(gm=member), events, ctx.caller.interaction))
    reply = steps.narrated(ctx, stored.fight, None, events)
    is_now_up = status.whose_move(stored.fight, member) != status.whose_move(stored.fight, stored.gm)
    with publicly(stored.campaign):
        return live.with_pings(reply, ctx.open_fight(), member if is_now_up and member != user else None)


def _owns(ctx: Context, c: Combatant) -> bool:
    """Whether the caller owns the combatant's sheet, even if someone else is playing it now."""
    return c.origin is not None and c.origin.owner == ctx.caller.user
