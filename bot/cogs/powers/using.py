"""Using a power, in a fight or between fights."""

from dataclasses import replace
from functools import partial

from bot.cogs.combat.core import actors, steps
from bot.cogs.combat.core.actors import Choice
from bot.cogs.combat.core.buttons import EVERY_TARGET, AllTargetsButton, Manner, PowerButton, checksum
from bot.cogs.combat.core.naming import away, cast_of
from bot.cogs.combat.views import pickers
from bot.cogs.compendium.references import code_of
from bot.cogs.powers import on_sheets
from bot.cogs.powers.naming import held
from bot.i18n import _
from bot.interactions.context import Context
from bot.markup import bold, joined
from bot.problem import Problem
from bot.ui.components import button
from bot.ui.pickers import question
from bot.ui.reply import Reply
from rules import Aim, Fight, Power
from rules.changes import powers
from rules.changes.powers import UsePower
from rules.model.fight import Combatant


async def use(
    ctx: Context,
    name: Choice,
    targets: str | tuple[int, ...] | None,
    who: Choice | None,
    manner: Manner,
    listed: int | None = None,
) -> Reply:
    """Use a power. `targets` is a typed list, a button's ids, or None to ask if there is a choice.

    `listed` is the checksum in an `AllTargetsButton`. If the targets have changed since, it asks again.
    """
    if not ctx.in_fight:
        return await on_sheets.use_typed(
            ctx, str(name), str(targets) if targets else None, str(who) if who else None
        )
    stored, free = ctx.open_fight(), manner.free
    fight, actor = stored.fight, actors.actor(ctx, who, free=free, named=manner.named)
    power = held(fight, ctx.viewer().combatant(actor), name)
    likely = powers.likely_targets(fight, power, actor, any_distance=free)
    payload = PowerButton(stored.id, actor.id, manner, code_of(power.name))
    if listed not in (None, checksum(likely)):
        reply = _picker(fight, power, actor, likely, payload)
        return replace(
            reply, text=_("The targets have changed, so nothing was done. Choose again.") + f"\n{reply.text}"
        )
    # A sheet's **Use** gives a name's code. It asks before it picks another character as the target.
    asks = isinstance(name, int) and manner.named and any(c.origin and c.id != actor.id for c in likely)
    if isinstance(targets, str):
        cast = cast_of(fight, await away(ctx))
        targets = tuple(c.id for c in cast.several(targets, partial(_may_include, fight, power, actor, free)))
    elif targets == (EVERY_TARGET,) or (targets is None and len(likely) == 1 and not asks):
        targets = tuple(c.id for c in likely)
    elif targets is None:
        actors.require_turn(fight, actor, free=free)
        return _picker(fight, power, actor, likely, payload)
    reply = await steps.take(ctx, UsePower(actor.id, power.name, targets, free=free))
    reply.discreet = not power.public_name
    return reply


def _may_include(fight: Fight, power: Power, user: Combatant, free: bool, c: Combatant) -> bool:
    """Whether a typed group includes `c`: a target in range that the power affects.

    A harmful power leaves out its own user.
    """
    reaches = free or powers.in_range(fight, power, user, c)
    return reaches and powers.affects(power, c) and not (c is user and power.harms)


def _side_needs(fight: Fight, power: Power, user: Combatant) -> bool:
    return any(powers.affects(power, c) for c in fight.combatants if c.side is user.side)


def _picker(
    fight: Fight, power: Power, user: Combatant, likely: list[Combatant], payload: PowerButton
) -> Reply:
    if not likely and power.only_mends and (power.aim is Aim.SELF or not _side_needs(fight, power, user)):
        raise powers.nothing_to_mend(power, user.name)
    if not likely:
        raise Problem(
            _(
                "Nobody is within reach of {power}. Get closer with `/move`, or choose another Action.",
                power=bold(power.name),
            )
        )
    prompt = "✨ " + _("{power} on whom?", power=bold(power.name))
    if power.aim is not Aim.SEVERAL:
        return pickers.combatants(
            prompt, fight, user, likely, lambda target: replace(payload, targets=(target,))
        )
    some = pickers.several(fight, likely, payload, _("Choose some"), user)
    all_listed = AllTargetsButton(
        payload.fight, payload.actor, payload.manner, payload.power, checksum(likely)
    )
    everyone = button(_("All {count}", count=len(likely)), all_listed, lit=True)
    return question(f"{bold(user.name)}: {prompt}\n-# {joined(c.name for c in likely)}", [[everyone], [some]])
