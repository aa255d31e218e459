"""Making enemies flee or surrender, from the GM's menu."""

from bot.cogs.combat.core import steps
from bot.cogs.combat.core.buttons import DepartButton, checksum
from bot.cogs.combat.views import pickers
from bot.i18n import _
from bot.interactions.context import Context
from bot.markup import joined
from bot.problem import Problem
from bot.ui.components import button
from bot.ui.pickers import question
from bot.ui.reply import Reply
from rules import Batch, Departure, Remove, Side


async def ask(ctx: Context) -> Reply:
    stored = ctx.run_fight()
    enemies = stored.fight.standing(Side.ENEMY)
    if not enemies:
        raise Problem(_("No enemy is standing. The GM can use `/fight end`."))
    labels = {
        Departure.FLIGHT: (_("All flee"), _("Some flee…")),
        Departure.SURRENDER: (_("All surrender"), _("Some surrender…")),
    }
    everyone = [
        button(label, DepartButton(stored.id, way, checksum(enemies)))
        for way, (label, _some) in labels.items()
    ]
    some = [
        [pickers.several(stored.fight, enemies, DepartButton(stored.id, way, 0), label)]
        for way, (_all, label) in labels.items()
    ]
    prompt = "🏳️ " + _("Who flees or surrenders?") + f"\n-# {joined(c.name for c in enemies)}"
    return question(prompt, [everyone, *some])


async def depart(ctx: Context, departure: Departure, picked: tuple[int, ...], listed: int | None) -> Reply:
    """Remove the `picked` enemies from the fight or, if none is picked, all that are standing.

    `listed` is the checksum of the enemies that the question showed. If those to remove have changed since
    then, nothing is done and the question is asked again.
    """
    enemies = ctx.run_fight().fight.standing(Side.ENEMY)
    standing = [c.id for c in enemies]
    if not set(picked) <= set(standing) or not (picked or listed == checksum(enemies)):
        reply = await ask(ctx)
        reply.text = _("The targets have changed, so nothing was done. Choose again.") + f"\n{reply.text}"
        return reply
    return await steps.take(
        ctx, Batch(tuple(Remove(who, departure) for who in standing if who in (picked or standing)))
    )
