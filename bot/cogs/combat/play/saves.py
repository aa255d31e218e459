"""Testes de Defesa: asked for by the GM, to break free, against death, and to stabilise someone."""

from dataclasses import dataclass
from functools import partial

from bot.cogs.combat.core import actors, steps
from bot.cogs.combat.core.actors import Choice
from bot.cogs.combat.core.buttons import StabiliseButton
from bot.cogs.combat.core.naming import away, cast_of
from bot.cogs.combat.gm import hidden, manual_dice
from bot.cogs.combat.play import between_fights
from bot.cogs.combat.views import pickers
from bot.cogs.sheets import characters, outside_fight, party, screen
from bot.i18n import _
from bot.interactions.context import Context
from bot.interactions.lookup import Lookup
from bot.models.records import StoredSheet
from bot.problem import Problem
from bot.storage import sheets
from bot.ui.reply import Reply
from rules import Condition
from rules.changes import saves
from rules.changes.saves import Defend, Escape, Stabilise, Survive
from rules.engine import Change
from rules.mechanics import positions, turns
from rules.model.dice import Mode
from rules.model.fight import Combatant
from rules.model.refusals import Reason, Refused


@dataclass(frozen=True)
class Save:
    """The options of `/defesa`. `damage` and `condition` apply to whoever fails."""

    mode: Mode = Mode.NORMAL
    topic: str = ""
    result: str | None = None
    damage: int | None = None
    condition: Condition | None = None


async def defend(ctx: Context, targets: str | None, save: Save) -> Reply:
    """Roll a Teste de Defesa: the caller's own, or one for each of the `targets` that the GM names."""
    if targets is None and (save.damage is not None or save.condition):
        raise Problem(_("Damage and conditions need a target. Fill in `target`, or leave them out."))
    if not ctx.in_fight:
        return await _between_fights(ctx, targets, save)
    if targets is None:
        c = roller(ctx)
        return await steps.take(ctx, _own_test(c, save, manual_dice.faces(ctx, save.result)))
    fight = hidden.gm_fight_for(ctx, targets)
    chosen = cast_of(fight, await away(ctx)).several(targets, lambda c: c.standing)
    faces = manual_dice.faces(ctx, save.result)
    if faces and len(chosen) > 1:
        raise Problem(_("`result` is for one Test. Name one target, or leave it out."))
    c, is_bare = chosen[0], len(chosen) == 1 and save.damage is None and not save.condition
    # One target with no penalty for failing rolls as if for itself: against death if it is dying, or to
    # break free if it is stunned, or is the GM's and may act. Out of turn, the stunned spend no Action.
    is_up = any(up.id == c.id for up in turns.ready(fight))
    tries = c.stunned or (c.player is None and is_up)
    if is_bare and c.id > 0 and (c.dying or (tries and saves.escapable(c, save.topic))):
        return await steps.take(ctx, _own_test(c, save, faces, free=c.stunned and not is_up))
    ids = tuple(c.id for c in chosen)
    return await hidden.take(
        ctx, fight, Defend(ids, save.mode, save.topic, save.damage, save.condition, faces)
    )


async def defend_pressed(ctx: Context, who: int | None) -> Reply:
    """Roll the Teste de Defesa of the combatant that a button was drawn for, for their player or the GM."""
    return await steps.take(ctx, _own_test(actors.actor(ctx, who) if who else roller(ctx), Save(), ()))


async def against_death(ctx: Context, who: int) -> Reply:
    return await steps.take(ctx, Survive(actors.actor(ctx, who).id))


def roller(ctx: Context) -> Combatant:
    """The combatant who rolls the caller's own Teste de Defesa. Of several, the one who is up."""
    stored = ctx.open_fight()
    own = next((c for c in turns.ready(stored.fight) if ctx.plays(c)), None)
    return own or actors.actor(ctx)


def _own_test(c: Combatant, save: Save, faces: tuple[int, ...], *, free: bool = False) -> Change:
    """Choose a combatant's own Teste de Defesa: against death, to break free, or else a plain one."""
    if c.dying:
        return Survive(c.id, save.mode, save.topic, faces, free=free)
    if not c.standing:
        raise Refused(Reason.DEAD if c.dead else Reason.DOWN, who=c.name)
    if saves.escapable(c, save.topic):
        return Escape(c.id, save.mode, save.topic, faces, free=free)
    return Defend((c.id,), save.mode, save.topic, faces=faces)


async def _between_fights(ctx: Context, targets: str | None, save: Save) -> Reply:
    """Roll a Teste de Defesa outside a fight: the caller's own, their companion's, or a GM's for others.

    A single dying character rolls against death, unless damage or a condition was given.
    """
    campaign, is_plain = await ctx.campaign(), save.damage is None and not save.condition
    companion = await _own_companion(ctx, targets) if targets and is_plain else None
    if targets and not companion:
        cast = await outside_fight.named(
            ctx, targets, lambda sheet: sheet.state.hp and not sheet.is_fighting, as_gm=True
        )
    else:
        cast = [companion or await outside_fight.own(ctx, None)]
    outside_fight.require_idle(cast)
    fight, faces = (
        await outside_fight.temporary_fight(ctx, cast),
        manual_dice.faces(ctx, save.result, campaign),
    )
    c, is_bare = fight.combatants[0], len(cast) == 1 and is_plain
    if is_bare and (targets is None or companion or c.dying):
        return await between_fights.play_and_narrate(ctx, cast, fight, _own_test(c, save, faces, free=True))
    ids = tuple(c.id for c in fight.combatants if c.standing or len(cast) == 1)
    if not ids:
        raise Problem(_("Nobody is standing."))
    change = Defend(ids, save.mode, save.topic, save.damage, save.condition, faces)
    return await between_fights.play_and_narrate(ctx, cast, fight, change)


async def _own_companion(ctx: Context, name: str) -> StoredSheet | None:
    """The caller's companion with exactly this name. `/defesa` has no `quem`, so `alvo` names it."""
    everyone = await sheets.of_campaign(ctx.db, (await ctx.campaign()).id)
    return Lookup(party.companions_of(ctx.caller.user, everyone)).exact(name)


async def survive_from_screen(ctx: Context, sheet: int) -> Reply:
    """Roll a dying sheet's Test against death, for its owner or whoever runs it, and show them the sheet."""
    campaign, cast = await ctx.campaign(), [await characters.by_id(ctx, sheet)]
    outside_fight.require_idle(cast)
    reply = await between_fights.play_and_narrate(
        ctx, cast, await outside_fight.temporary_fight(ctx, cast), Survive(sheet, free=True)
    )
    reply.aside = await screen.full_card(ctx, campaign, await characters.by_id(ctx, sheet))
    return reply


async def stabilise(
    ctx: Context, target: Choice | None, who: Choice | None = None, free: bool = False
) -> Reply:
    if not ctx.in_fight:
        return await between_fights.stabilise(ctx, str(target), str(who) if who else None)
    stored, actor = ctx.open_fight(), actors.actor(ctx, who, free=free)
    if target is None:
        fight = stored.fight
        dying = [c for c in fight.combatants if c.dying and c.side is actor.side]
        near = [c for c in dying if positions.in_range(fight, actor, c, None)] or dying[:1]
        if not near:
            raise Problem(_("No ally is dying. Choose another Action."))
        if len(near) > 1:
            actors.require_turn(fight, actor, free=free)
            return pickers.combatants(
                _("stabilise whom?"), fight, actor, near, partial(StabiliseButton, stored.id, actor=actor.id)
            )
        target = near[0].id
    return await steps.take(ctx, Stabilise(actor.id, actors.combatant(ctx, target).id, free=free))
