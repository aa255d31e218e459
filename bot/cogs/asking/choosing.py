"""Checking who may ask for a Test, and finding the characters who are asked to roll it."""

from bot.cogs.combat.core.naming import away, cast_of
from bot.cogs.combat.gm import hidden
from bot.cogs.sheets import outside_fight, party, rights
from bot.i18n import _
from bot.interactions.context import Context
from bot.interactions.lookup import Lookup
from bot.markup import bold
from bot.models.records import StoredSheet
from bot.problem import Problem
from bot.storage import sheets
from rules.model.fight import Combatant, Side
from rules.model.sheets import Sheet

Candidate = Combatant | StoredSheet
"""Someone who can be asked for a Test: a combatant of the open fight, or a sheet that is not in it."""


async def require_asker(ctx: Context) -> None:
    """Refuse the caller unless they are the open fight's GM, or may open a fight."""
    campaign = await ctx.campaign_in_play()
    if not (ctx.caller.may_open_fights(campaign) or (ctx.in_fight and ctx.is_gm)):
        raise Problem(_("Only this campaign's GMs ask for Tests. To roll one of your own, use `/test`."))


async def usual(ctx: Context) -> list[Candidate]:
    """Who rolls by default: the players' living characters in the open fight, unless they are away.

    If there is no fight, or no player has joined it, they are the living current sheets and companions.
    """
    combatants = ctx.open_fight().fight.combatants if ctx.in_fight else ()
    if fighting := [c for c in combatants if c.player and c.side is Side.PARTY]:
        absent = await away(ctx)
        return [c for c in fighting if not (c.dead or c.id in absent)]
    return list(party.living(await _sheets(ctx)))


async def nameable(ctx: Context) -> list[Candidate]:
    """The living characters that the caller may ask for a Test, with the default rollers first."""
    combatants = ctx.open_fight().fight.combatants if ctx.in_fight else ()
    found: dict[str, Candidate] = {}
    for each in (
        *await usual(ctx),
        *(c for c in combatants if _is_in_groups(ctx, c)),
        *(s for s in await _sheets(ctx) if not s.state.dead),
    ):
        found.setdefault(each.name, each)
    return list(found.values())


async def chosen(ctx: Context, typed: str | None, *, as_gm: bool = False) -> list[Candidate]:
    """Find the rollers that a typed list names or, if it is empty, the default ones.

    With `as_gm`, a group between fights means those whom the caller runs.
    """
    if as_gm and not ctx.in_fight:
        typed = typed or party.EVERYONE[0]
    if not typed:
        return await usual(ctx)
    named = await (
        _named_in_fight(ctx, typed) if ctx.in_fight else outside_fight.named(ctx, typed, as_gm=as_gm)
    )
    found = list[Candidate](named)
    for each in found:
        if each.dead if isinstance(each, Combatant) else each.state.dead:
            raise Problem(_("{who} has died, and rolls no Test. Leave that name out.", who=bold(each.name)))
        if isinstance(each, Combatant) and not (each.player or ctx.is_gm):
            raise Problem(
                _("Only this fight's GM asks a Test of {who}. Leave that name out.", who=bold(each.name))
            )
    return found


async def require_right_to_harm(ctx: Context, candidates: list[Candidate]) -> None:
    """Refuse stakes unless the caller runs everyone who is asked."""
    if any(isinstance(each, Combatant) for each in candidates):
        ctx.require_gm()
    outside = (each for each in candidates if isinstance(each, StoredSheet))
    rights.require_runner(ctx, await ctx.campaign_in_play(), outside)


async def sheets_of(ctx: Context, candidates: list[Candidate]) -> list[Sheet]:
    """The sheet that each candidate would roll with."""
    compendium = await ctx.compendium(await ctx.campaign_in_play())
    return [c.sheet if isinstance(c, Combatant) else compendium.character(c.entry) for c in candidates]


async def _named_in_fight(ctx: Context, typed: str) -> list[Candidate]:
    """Find the combatants and groups that a typed list names, then the sheets outside the fight.

    Such a sheet matches only by its whole name. Hidden enemies are refused.
    """
    fight, others = ctx.open_fight().fight, await _sheets(ctx)
    cast, outside = cast_of(fight, await away(ctx)), Lookup(others)
    parts = Lookup[Candidate]((*fight.combatants, *others)).parts(typed)
    absent = {part: sheet for part in parts if not cast.exact(part) and (sheet := outside.exact(part))}
    rest = ", ".join(part for part in parts if part not in absent)
    if rest and ctx.is_gm and hidden.gm_fight_for(ctx, rest) is not fight:
        raise Problem(_("That would show a hidden enemy to everyone. Roll for it with `/test` and `who`."))
    present = cast.several(rest, lambda c: _is_in_groups(ctx, c)) if rest else []
    return [*present, *{sheet.id: sheet for sheet in absent.values()}.values()]


def _is_in_groups(ctx: Context, c: Combatant) -> bool:
    """Whether a group's name includes `c`: a player's living character or, for the GM, a standing NPC."""
    return not c.dead if c.player else ctx.is_gm and c.standing


async def _sheets(ctx: Context) -> list[StoredSheet]:
    """The campaign's sheets that are not in the channel's open fight."""
    combatants = ctx.open_fight().fight.combatants if ctx.in_fight else ()
    present = {c.origin.sheet for c in combatants if c.origin}
    everyone = await sheets.of_campaign(ctx.db, (await ctx.campaign_in_play()).id)
    return [sheet for sheet in everyone if sheet.id not in present]
