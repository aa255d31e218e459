"""The Actions other than attacking."""

from collections.abc import Callable
from functools import partial

from bot.cogs.combat import actors, steps
from bot.cogs.combat.actors import Choice
from bot.cogs.combat.buttons import ApproachButton, DistractButton, DrawButton, Manner
from bot.cogs.combat.views import pickers
from bot.cogs.compendium.references import choose
from bot.i18n import _
from bot.interactions.context import Context
from bot.problem import Problem
from bot.ui.reply import Reply
from rules.actions import Action, Distract, Draw, Improvise, Move, UseAbility
from rules.dice import Mode
from rules.engine import check
from rules.grid import Square
from rules.names import key
from rules.refusals import Reason, Refused
from rules.state import Combatant, Fight


async def simple(
    ctx: Context, action: Callable[..., Action], who: str | None = None, free: bool = False
) -> Reply:
    """An Action that needs only its actor."""
    return await steps.take(ctx, action(actors.actor(ctx, who, free=free).id, free=free))


async def distract(ctx: Context, target: Choice | None, who: str | None = None, free: bool = False) -> Reply:
    stored, actor = ctx.open_fight(), actors.actor(ctx, who, free=free)
    targets = stored.fight.opponents(actor) if target is None else [actors.combatant(ctx, target)]
    if len(targets) == 1:
        return await steps.take(ctx, Distract(actor.id, targets[0].id, free=free))
    _require_choice(stored.fight, actor, targets, free=free)
    return pickers.combatants(
        _("distract whom?"), stored.fight, actor, targets, partial(DistractButton, stored.id)
    )


async def move(ctx: Context, destination: Choice | None, who: Choice | None, manner: Manner) -> Reply:
    stored, free = ctx.open_fight(), manner.free
    fight, actor = stored.fight, actors.actor(ctx, who, free=free, named=manner.named)
    if fight.map is None:
        return await steps.take(
            ctx, Move(actor.id, destination if isinstance(destination, str) else "", free=free)
        )
    if destination is None:
        others = pickers.by_reach(
            fight, actor, [c for c in fight.combatants if c is not actor and c.standing], None
        )
        _require_choice(fight, actor, others, free=free)
        prompt = _("approach whom? For a square, use `/move`.")
        return pickers.combatants(
            prompt, fight, actor, others, partial(ApproachButton, stored.id, actor.id, manner)
        )
    if isinstance(destination, str) and (square := Square.parse(destination)):
        is_a_name = any(key(c.name) == key(destination) for c in fight.combatants)
        if square in fight.map or not is_a_name:
            return await steps.take(ctx, Move(actor.id, square=square, free=free))
    return await steps.take(ctx, Move(actor.id, target=actors.combatant(ctx, destination).id, free=free))


async def ability(
    ctx: Context,
    description: str,
    target: str | None = None,
    mode: Mode = Mode.NORMAL,
    who: str | None = None,
    free: bool = False,
) -> Reply:
    actor = actors.actor(ctx, who, free=free)
    aimed = actors.combatant(ctx, target).id if target else None
    return await steps.take(ctx, UseAbility(actor.id, description, aimed, mode, free=free))


async def draw(ctx: Context, weapon: Choice | None, who: str | None = None, free: bool = False) -> Reply:
    stored, actor = ctx.open_fight(), actors.actor(ctx, who, free=free)
    if weapon is not None:
        drawn = choose(weapon, await actors.weapons_of(ctx, actor))
        return await steps.take(ctx, Draw(actor.id, drawn, free=free))
    _require_turn(stored.fight, actor, free=free)
    drawable = await actors.drawable(ctx, actor)
    if not drawable:
        raise Problem(_("There is no other weapon to draw. An admin adds one with `/weapon create`."))
    return pickers.weapons(_("Draw which weapon?"), drawable, partial(DrawButton, stored.id))


async def improvise(ctx: Context, description: str, who: str | None = None, free: bool = False) -> Reply:
    return await steps.take(ctx, Improvise(actors.actor(ctx, who, free=free).id, description, free=free))


def _require_choice(fight: Fight, actor: Combatant, options: list[Combatant], *, free: bool) -> None:
    _require_turn(fight, actor, free=free)
    if not options:
        raise Refused(Reason.NO_TARGETS)


def _require_turn(fight: Fight, actor: Combatant, *, free: bool) -> None:
    """Refuse now what would be refused after the pick, by trying the Action that needs only a turn."""
    check(fight, Improvise(actor.id, "", free=free))
