"""The GM's dealings with hidden enemies. Nobody else's names reach them."""

from bot.cogs.combat import steps
from bot.cogs.combat.naming import EVERYONE, HIDDEN, SIDES, cast_of
from bot.i18n import _
from bot.interactions.context import Context
from bot.interactions.lookup import Ambiguous, Lookup
from bot.problem import Problem
from bot.ui.reply import Reply
from rules import Fight
from rules.engine import Change
from rules.hiding import Backstage, Reveal
from rules.state import Combatant, Side


def run(ctx: Context, typed: str) -> Fight:
    """The fight that the GM's names are for: the hidden as a fight of their own, if they name those."""
    fight = ctx.run_fight().fight
    if not fight.hidden:
        return fight
    stage = Backstage.stage(fight)
    hidden = _cast(stage, ())
    if not any(hidden.exact(part.strip()) for part in typed.split(",")):
        try:
            cast_of(fight).several(typed)
        except Problem:
            return stage if _names_any(hidden, typed) else fight
        return fight
    if not _names_any(hidden, typed):
        raise Problem(
            _("That lists hidden enemies with others. Use one command for the hidden, and one for the rest.")
        )
    return stage


async def take(ctx: Context, fight: Fight, change: Change) -> Reply:
    """`fight` is what `run` gave."""
    return await steps.take(ctx, change if fight is ctx.open_fight().fight else Backstage(change))


async def reveal(ctx: Context, who: str) -> Reply:
    fight = ctx.run_fight().fight
    if not fight.hidden:
        raise Problem(
            _("Nobody is hidden in this fight. Hide enemies with the `hidden` option of `/enemy add`.")
        )
    coming = _cast(Backstage.stage(fight), (*EVERYONE, *SIDES[Side.ENEMY])).several(who)
    reply = await steps.take(ctx, Reveal(tuple(c.id for c in coming)))
    # What was typed may number those who stay hidden.
    reply.discreet = True
    return reply


def _cast(stage: Fight, everyone: tuple[str, ...]) -> Lookup[Combatant]:
    return Lookup(stage.combatants, groups={word: list(stage.combatants) for word in (*everyone, *HIDDEN)})


def _names_any(cast: Lookup[Combatant], typed: str) -> bool:
    try:
        return bool(cast.several(typed))
    except Problem as problem:
        return isinstance(problem, Ambiguous)
