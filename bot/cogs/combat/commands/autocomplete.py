"""Autocomplete for a fight's combatants, and for their weapons, topics and conditions."""

import contextlib
import re
from collections.abc import Iterable

from bot.cogs.combat.core import actors
from bot.cogs.combat.core.naming import cast_of
from bot.cogs.combat.gm.hidden import gm_fight_for
from bot.cogs.combat.play import saves
from bot.cogs.combat.views import pickers
from bot.cogs.compendium.autocomplete import choices
from bot.cogs.sheets import outside_fight
from bot.cogs.sheets.autocomplete import any_sheet, playable_sheet
from bot.i18n import _
from bot.interactions.autocomplete import Offers, Options, names
from bot.interactions.context import Context
from bot.interactions.lookup import split_number
from bot.models.creatures import CreatureEntry
from bot.models.records import StoredSheet
from bot.models.weapons import WeaponEntry
from bot.problem import Problem
from bot.storage import sheets
from rules.changes.hidden import in_hiding
from rules.mechanics.modifiers import public_topics
from rules.model.fight import Combatant, Side
from rules.model.names import key, matches
from rules.model.sheets import Sheet

weapons = choices(WeaponEntry, Context.campaign_in_play)
creatures = choices(CreatureEntry, Context.campaign_in_play)


def _actor(ctx: Context, options: Options) -> Combatant | None:
    """The combatant who would act, given the options typed so far. None if that would be refused."""
    with contextlib.suppress(Problem):
        return actors.actor(ctx, options.get("quem") or None)
    return None


async def _sheets(ctx: Context) -> list[StoredSheet]:
    return await sheets.of_campaign(ctx.db, (await ctx.campaign()).id)


async def targets(ctx: Context, options: Options) -> Offers:
    if not ctx.in_fight:
        return await any_sheet(ctx, options)
    fight, actor = ctx.open_fight().fight, _actor(ctx, options)
    standing = [c for c in fight.combatants if c.standing and c is not actor]
    if actor is None:
        standing.sort(key=lambda c: c.side is not Side.ENEMY)
    else:
        named = matches(options["arma"], await actors.weapons_of(ctx, actor)) if options.get("arma") else []
        standing = pickers.by_reach(fight, actor, standing, named[0] if named else actor.weapon)
    return [(pickers.label(fight, c, actor), c.name) for c in standing]


async def opponents(ctx: Context, options: Options) -> Offers:
    actor, offers = _actor(ctx, options), await targets(ctx, options)
    allies = {c.name for c in ctx.open_fight().fight.standing(actor.side)} if actor else set()
    return [(label, name) for label, name in offers if name not in allies]


async def destinations(ctx: Context, options: Options) -> Offers:
    return await targets(ctx, options) if ctx.open_fight().fight.map else []


async def everyone(ctx: Context, options: Options) -> Offers:
    """Suggest the open fight's combatants (for the GM, the hidden too), or else the campaign's sheets."""
    if not ctx.in_fight:
        return await any_sheet(ctx, options)
    fight = ctx.open_fight().fight
    return [(pickers.label(fight, c), c.name) for c in fight.combatants] + _hidden_for_gm(ctx)


async def hidden(ctx: Context, options: Options) -> Offers:
    unseen = in_hiding(ctx.run_fight().fight)
    return names(unseen) + _name_ranges(unseen) + [(_("everyone"),) * 2] * bool(unseen)


async def dying(ctx: Context, options: Options) -> Offers:
    if not ctx.in_fight:
        return names(sheet for sheet in await _sheets(ctx) if sheet.state.dying)
    return names(c for c in ctx.open_fight().fight.combatants if c.dying)


def topics_of(rollers: Iterable[Sheet]) -> Offers:
    """Suggest the topics of these sheets' Traits, each once, leaving out those of secret Traits."""
    found = {key(topic): topic for sheet in rollers for topic in public_topics(sheet)}
    return [(topic, topic) for topic in found.values()]


async def actor_topics(ctx: Context, options: Options) -> Offers:
    """Suggest the Trait topics of the character who would take the Action."""
    who = options.get("quem") or None
    if ctx.in_fight:
        return topics_of([actors.actor(ctx, who).sheet])
    return await _stored_topics(ctx, [await outside_fight.own(ctx, who)])


async def save_topics(ctx: Context, options: Options) -> Offers:
    """Suggest the Trait topics of whoever would roll `/defesa`: the GM's `alvo`, or else the caller."""
    typed = options.get("alvo")
    if ctx.in_fight:
        rolling = (
            cast_of(gm_fight_for(ctx, typed)).several(typed, lambda c: c.standing)
            if typed
            else [saves.roller(ctx)]
        )
        return topics_of(c.sheet for c in rolling)
    if not typed:
        return await _stored_topics(ctx, [await outside_fight.own(ctx, None)])
    return await _stored_topics(ctx, await outside_fight.named(ctx, typed, as_gm=True))


async def _stored_topics(ctx: Context, rollers: Iterable[StoredSheet]) -> Offers:
    compendium = await ctx.compendium(await ctx.campaign())
    return topics_of(compendium.character(stored.entry) for stored in rollers)


async def playable(ctx: Context, options: Options) -> Offers:
    if not ctx.in_fight:
        return await playable_sheet(ctx, options)
    fight = ctx.open_fight().fight
    played = [c for c in fight.combatants if ctx.is_gm or ctx.plays(c)]
    return names(sorted(played, key=lambda c: (c.id != fight.active, not c.standing)))


async def rollers(ctx: Context, options: Options) -> Offers:
    """Suggest who may roll a Test: whom the caller may act for and, to a GM, the party and creatures."""
    offers = await playable(ctx, options)
    if ctx.in_fight:
        return offers + _hidden_for_gm(ctx) + [(_("characters"),) * 2] * ctx.is_gm
    campaign = await ctx.campaign()
    if any(ctx.caller.runs(campaign, sheet) for sheet in await _sheets(ctx)):
        offers.append((_("characters"),) * 2)
    return offers + (await creatures(ctx, options) if ctx.caller.may_open_fights(campaign) else [])


async def ability_targets(ctx: Context, options: Options) -> Offers:
    return await targets(ctx, options) + ([] if ctx.in_fight else await creatures(ctx, options))


def _hidden_for_gm(ctx: Context) -> Offers:
    hidden = in_hiding(ctx.open_fight().fight) if ctx.is_gm else []
    return [(f"{c.name} · {_('hidden')}", c.name) for c in hidden]


async def groups(ctx: Context, options: Options) -> Offers:
    """Suggest each combatant, then ranges such as `Goblin 1-4`, then groups such as `inimigos`."""
    offers = await everyone(ctx, options)
    if not ctx.in_fight:
        return offers
    words = [_("everyone"), _("enemies"), _("characters")]
    return offers + _name_ranges(ctx.open_fight().fight.combatants) + [(word, word) for word in words]


async def party(ctx: Context, options: Options) -> Offers:
    return names(ctx.open_fight().fight.standing(Side.PARTY))


async def enemies(ctx: Context, options: Options) -> Offers:
    standing = ctx.open_fight().fight.standing(Side.ENEMY)
    return names(standing) + _name_ranges(standing)


def _name_ranges(combatants: Iterable[Combatant]) -> Offers:
    """Suggest a range such as `Goblin 1-4` for each name that several numbered combatants share."""
    numbers: dict[str, list[int]] = {}
    for base, number in (split_number(c.name) for c in combatants):
        numbers.setdefault(base, []).extend([number] if number else [])
    return [(f"{base} {min(held)}-{max(held)}",) * 2 for base, held in numbers.items() if len(held) > 1]


async def conditions(ctx: Context, options: Options) -> Offers:
    if ctx.in_fight:
        held = [h for c in ctx.open_fight().fight.combatants for h in c.conditions]
    else:
        held = [h for sheet in await _sheets(ctx) for h in sheet.state.conditions]
    return names({key(h.name): h for h in held}.values())


async def wielded(ctx: Context, options: Options) -> Offers:
    if not ctx.in_fight:
        with contextlib.suppress(Problem):
            campaign, own = await ctx.campaign(), await outside_fight.own(ctx, options.get("quem") or None)
            compendium, viewer = await ctx.compendium(campaign), ctx.sheet_viewer(campaign)
            bag = viewer.bag(own.state.bag, own.owner, compendium)
            its_own = (weapon.weapon() for weapon in own.entry.own_weapons)
            return names(compendium.arsenal(its_own, gm=viewer.is_admin, bag=bag))
    elif actor := _actor(ctx, options):
        return names(w for w in await actors.weapons_of(ctx, actor) if ctx.is_gm or actor.can_use(w))
    return await weapons(ctx, options)


async def drawable(ctx: Context, options: Options) -> Offers:
    actor = _actor(ctx, options)
    return names(await actors.drawable(ctx, actor)) if actor else []


async def enemy_weapons(ctx: Context, options: Options) -> Offers:
    if not (ctx.in_fight and ctx.is_gm):
        return await weapons(ctx, options)
    return names((await ctx.compendium(ctx.open_fight().campaign)).arsenal(gm=ctx.is_admin))


async def lineup(ctx: Context, options: Options) -> Offers:
    """Suggest creatures for a lineup's last item, keeping any count that was typed before the name."""
    count = re.match(r"\s*([0-9]+\s+)?", str(options.get("inimigos") or "").rpartition(",")[2])
    prefix = count[0].lstrip() if count else ""
    return [(prefix + name,) * 2 for name, _value in await creatures(ctx, options)]
