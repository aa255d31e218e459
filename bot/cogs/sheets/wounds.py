"""Damage, healing and rest, applied to sheets between fights."""

from collections.abc import Callable, Sequence

from bot.cogs.sheets import characters, open_fights, party, rights, screen, undoing, views
from bot.i18n import _, ngettext
from bot.interactions.context import Context, publicly
from bot.markup import bold, listed
from bot.models.journal import Heading, Occasion
from bot.models.records import Campaign, StoredSheet
from bot.problem import Problem
from bot.storage import sheets
from bot.storage.characters import Update
from bot.ui import words
from bot.ui.paging import card
from bot.ui.reply import Reply
from rules.changes.health import Damage, Heal
from rules.mechanics.wounds import HOURS_OF_FULL_REST, rested
from rules.model import limits
from rules.model.character import CharacterState
from rules.model.refusals import require_within

MOST_HOURS = 999


async def adjust(ctx: Context, change: type[Damage | Heal], targets: str, points: int) -> Reply:
    campaign = await ctx.campaign()
    require_within(points, 1, limits.HP)
    everyone = await sheets.of_campaign(ctx.db, campaign.id)
    gain, death_tests = points if change is Heal else -points, campaign.preferences.house_rules().death_tests
    named = rights.named_and_run(
        ctx,
        campaign,
        targets,
        everyone,
        party.in_play(everyone),
        lambda sheet: gain < 0 or not sheet.state.dead,
    )
    lines = await _change(
        ctx,
        campaign,
        Occasion.HEALING if gain > 0 else Occasion.DAMAGE,
        named,
        lambda old: old.with_hp(old.hp + gain, death_tests=death_tests),
    )
    with publicly(campaign):
        heading = (
            "💚 " + _("Healing: {points} HP", points=points)
            if gain > 0
            else "💥 " + _("{points} damage", points=points)
        )
        return undoing.offered(ctx, campaign, card([heading, *lines]))


async def rest(ctx: Context, hours: int | None, everyone: bool, chosen: StoredSheet | None = None) -> Reply:
    """Rest every sheet that the caller runs if `everyone` is set, or else `chosen` or their current sheet.

    A current sheet rests with its owner's companions. `hours=None` means a full rest.
    """
    hours = HOURS_OF_FULL_REST if hours is None else hours
    require_within(hours, 1, MOST_HOURS)
    campaign = await ctx.campaign()
    found = await sheets.of_campaign(ctx.db, campaign.id)
    if everyone:
        here = {sheet.id for sheet in party.attending(found)}
        resting = [sheet for sheet in rights.run_by_caller(ctx, campaign, found) if sheet.id in here]
    else:
        owner = chosen.owner if chosen else ctx.caller.user
        resting = [
            *filter(None, [party.current_of(owner, found)]),
            *(s for s in party.companions_of(owner, found) if not s.is_away),
        ]
        if chosen and not chosen.is_current:
            resting = [chosen]
    if everyone and found and not resting:
        raise Problem(_("Everyone is marked as away, so nobody rested. Change that in `/campaign view`."))
    if not resting:
        raise Problem(_("There is no sheet to rest. Make one with `/sheet create`."))
    death_tests = campaign.preferences.house_rules().death_tests
    fighting = [sheet for sheet in resting if sheet.is_fighting]
    dying = [sheet for sheet in resting if death_tests and sheet.state.dying and not sheet.is_fighting]
    unable = {sheet.id for sheet in (*fighting, *dying)}
    able = [sheet for sheet in resting if sheet.id not in unable]
    # A companion who cannot rest is only left out, unless nobody else would rest.
    if resting[0].id in unable and not (able and (everyone or resting[0].is_companion)):
        raise _cannot_rest(ctx, campaign, fighting if everyone and fighting else resting[:1])
    known = (await ctx.compendium(campaign)).powers

    def after_rest(state: CharacterState) -> CharacterState:
        if state.dead:
            return state
        if hours < HOURS_OF_FULL_REST:
            return state.with_hp(rested(state.hp, state.max_hp, hours), death_tests=False)
        return state.after_full_rest(
            tuple(entry.power() for name, _n in state.spent if (entry := known.get(name)))
        )

    lines = await _change(ctx, campaign, Occasion.REST, able, after_rest)
    await party.mark_back(ctx.db, ctx.caller.user, able)
    with publicly(campaign):
        heading = "🏕️ " + ngettext("A rest of {n} hour", "A rest of {n} hours", hours)
        notes = []
        if fighting:
            notes.append(_("Cannot rest during a fight: {names}.", names=listed(s.name for s in fighting)))
        if dying:
            notes.append(_("Cannot rest while dying: {names}.", names=listed(s.name for s in dying)))
        if ctx.entry is None:
            notes.append(_("This rest changed nothing: nobody who rested had anything to regain."))
        return undoing.offered(ctx, campaign, card([heading, *lines], "\n".join(notes)))


def _cannot_rest(ctx: Context, campaign: Campaign, unable: Sequence[StoredSheet]) -> Problem:
    """The refusal of a rest: for one character who is fighting or dying, or for several who are fighting."""
    sheet, *others = unable
    if others:
        cause = _("Cannot rest during a fight: {names}.", names=listed(s.name for s in unable))
        return open_fights.refusal(ctx, campaign, cause, sorted({f for s in unable for f in s.fights}))
    if sheet.is_fighting:
        cause = _(
            "{who} cannot rest while in an open fight. Leave it, or have it ended.", who=bold(sheet.name)
        )
        return open_fights.refusal(ctx, campaign, cause, sheet.fights, sheet)
    return Problem(
        _(
            "{who} is dying, and cannot rest. Roll `/save`, or ask an ally for `/stabilise` or healing.",
            who=bold(sheet.name),
        )
    )


async def rest_from_screen(ctx: Context, sheet: int) -> Reply:
    """Give a sheet a full rest from its **Rest** button, and redraw the sheet's card."""
    reply = await rest(ctx, None, False, await characters.by_id(ctx, sheet))
    reply.aside = await screen.full_card(ctx, await ctx.campaign(), await characters.by_id(ctx, sheet))
    return reply


async def _change(
    ctx: Context,
    campaign: Campaign,
    occasion: Occasion,
    chosen: Sequence[StoredSheet],
    change: Callable[[CharacterState], CharacterState],
) -> list[str]:
    """Apply `change` to each sheet's state and store it. Return a line for each sheet with the result."""
    updates = [Update.of(sheet, change(sheet.state)) for sheet in chosen]
    await ctx.write_states(campaign, updates, Heading(occasion, is_harmless=occasion is not Occasion.DAMAGE))
    with publicly(campaign):
        return [
            f"{bold(s.name)}: {_outcome(each.old, each.new)}" for s, each in zip(chosen, updates, strict=True)
        ]


def _outcome(old: CharacterState, new: CharacterState) -> str:
    facts = [f"{f'{old.hp} → ' if new.hp != old.hp else ''}{words.hit_points(new.hp, new.max_hp)}"]
    facts += [_("uses are back")] * (new.spent != old.spent)
    if ended := [held.name for held in old.conditions if held not in new.conditions]:
        facts.append(_("no longer has {names}", names=listed(ended)))
    return " · ".join([*facts, *views.death_label(new)])
