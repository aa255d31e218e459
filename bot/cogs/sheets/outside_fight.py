"""Applying the rules to sheets between fights, by making them the combatants of a temporary fight."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.cogs.sheets import party, rights
from bot.i18n import _
from bot.interactions.context import Context
from bot.interactions.lookup import Lookup, find
from bot.markup import bold
from bot.models.journal import Heading
from bot.models.records import Campaign, StoredSheet
from bot.problem import Problem
from bot.storage import sheets
from bot.storage.characters import Update, powers_learned
from rules import Fight
from rules.changes.roster import newcomer
from rules.engine import Change, apply
from rules.events import Event, Rolled, is_harmless
from rules.mechanics import characters
from rules.model import limits
from rules.model.fight import Band, Side
from rules.model.refusals import require_within


async def played(ctx: Context, name: str | None) -> StoredSheet | None:
    """Find the sheet called `name`, which the caller must own or run, or else their current sheet, if any."""
    campaign = await ctx.campaign()
    everyone = await sheets.of_campaign(ctx.db, campaign.id)
    return (
        rights.playable(ctx, campaign, name, everyone)
        if name
        else party.current_of(ctx.caller.user, everyone)
    )


async def own(ctx: Context, name: str | None) -> StoredSheet:
    """Find a sheet as `played` does, and refuse a caller who has none."""
    stored = await played(ctx, name)
    if stored is None:
        raise Problem(
            _(
                "There is no fight here, and you have no sheet. Use `/fight start`, or make one with "
                "`/sheet create`."
            )
        )
    return stored


async def one(ctx: Context, typed: str) -> StoredSheet:
    """Find a sheet by name, whoever owns it."""
    return find(typed, await sheets.of_campaign(ctx.db, (await ctx.campaign()).id))


async def names_several(ctx: Context, typed: str) -> bool:
    return party.is_several(Lookup(await sheets.of_campaign(ctx.db, (await ctx.campaign()).id)), typed)


async def named(
    ctx: Context, typed: str, affects: Callable[[StoredSheet], object] = bool, *, as_gm: bool = False
) -> list[StoredSheet]:
    """Find the sheets in a typed list of names. With `as_gm`, the caller must run them all.

    A word such as "todos" stands for the living current sheets and companions that `affects` accepts.
    """
    campaign = await ctx.campaign()
    everyone = await sheets.of_campaign(ctx.db, campaign.id)
    group = party.living(everyone)
    if as_gm:
        found = rights.named_and_run(ctx, campaign, typed, everyone, group, affects)
    else:
        found = Lookup(everyone, groups=dict.fromkeys(party.EVERYONE, group)).several(typed, affects)
    require_within(len(found), 1, limits.COMBATANTS)
    return found


async def temporary_fight(
    ctx: Context, cast: Sequence[StoredSheet], campaign: Campaign | None = None
) -> Fight:
    """Build a temporary fight with these sheets in their present state. A combatant's id is its sheet's id.

    Pass `campaign` if the sheets may belong to a campaign other than the channel's.
    """
    campaign = campaign or await ctx.campaign()
    compendium, combatants = await ctx.compendium(campaign), {}
    for stored in cast:
        sheet = compendium.with_bag(compendium.character(stored.entry), stored.state.bag)
        c = newcomer(Fight(), sheet.name, sheet, Side.PARTY).but(id=stored.id, band=Band.BEFORE)
        combatants[c.id] = characters.with_state(c.but(origin=stored.origin), stored.state)
    return Fight(rules=campaign.preferences.house_rules(), combatants=tuple(combatants.values()))


async def play(
    ctx: Context,
    cast: Sequence[StoredSheet],
    fight: Fight,
    change: Change,
    heading: Heading,
    *,
    campaign: Campaign | None = None,
    asker: int | None = None,
    is_secret: bool = False,
) -> list[Event]:
    """Apply a change to the temporary `fight`, store the states of `cast`, and return events to narrate.

    `heading` and `asker` go to `Context.write_states`. The journal gets no roll that `is_secret`.
    """
    after, events = apply(fight, change, ctx.dice)
    updates = {
        s.id: Update.of(
            s,
            characters.state_between_fights(after[s.id], s.state),
            powers_learned(fight[s.id], after[s.id], events),
        )
        for s in cast
    }
    campaign = campaign or await ctx.campaign()
    rolled = {e.who_id or 0: e.roll.successes for e in events if isinstance(e, Rolled) and not is_secret}
    heading = replace(heading, is_harmless=is_harmless(events) and not ctx.count_faces)
    await ctx.write_states(campaign, list(updates.values()), heading, rolled, asker)
    await party.mark_back(ctx.db, ctx.caller.user, cast)
    return [event for event in events if event.kind not in ("freed", "side_down")]


def require_idle(cast: Sequence[StoredSheet]) -> None:
    """Refuse if any of these characters is in an open fight, where acting must cost an Action."""
    for sheet in cast:
        if sheet.is_fighting:
            raise Problem(
                _(
                    "{who} is in the open fight in {channel}. Do that there, or wait for its end.",
                    who=bold(sheet.name),
                    channel=f"<#{sheet.fights[0].channel}>",
                )
            )
