"""What autocomplete offers. Each source gives labels and values, and shows only what the caller may see."""

import contextlib
import re
from collections.abc import Awaitable, Callable, Iterable, Mapping
from typing import Any

from bot.cogs.combat import actors
from bot.cogs.combat.views import pickers
from bot.interactions.context import Context
from bot.models.entries import CreatureEntry, Entry, TraitEntry, WeaponEntry
from bot.models.records import Campaign
from bot.problem import Problem
from bot.storage import campaigns, sheets
from bot.ui import words
from rules.names import Named, key, matches
from rules.sheets import Group, Weapon
from rules.state import Combatant, Side

Options = Mapping[str, Any]
"""The command's options as typed so far and, under `/`, its root's name."""
Offers = list[tuple[str, str]]
Source = Callable[[Context, Options], Awaitable[Offers]]

MOST = 25
LONGEST = 100
_CONFIGURING = ("ficha", "bestiario")


def narrowed(offers: Offers, typed: str, *, many: bool) -> Offers:
    """Those that begin with what is typed, then those that contain it. In a list, its last item counts."""
    head, comma, last = typed.rpartition(",") if many else ("", "", typed)
    wanted, done = key(last), {key(part) for part in head.split(",")}
    found = [(label, value) for label, value in offers if wanted in key(value) + key(label.split(" · ")[0])]
    found.sort(key=lambda offer: not key(offer[1]).startswith(wanted))
    if comma:
        found = [(f"{head}, {value}",) * 2 for _label, value in found if key(value) not in done]
    return [(label[:LONGEST], value) for label, value in found if len(value) <= LONGEST][:MOST]


def _names(things: Iterable[Named]) -> Offers:
    return [(thing.name, thing.name) for thing in things]


async def _campaign(ctx: Context, options: Options) -> Campaign:
    """The one that the command will use. An open fight may be of another campaign than its channel."""
    return await (ctx.campaign() if options["/"] in _CONFIGURING else ctx.campaign_in_play())


def _actor(ctx: Context, options: Options) -> Combatant | None:
    with contextlib.suppress(Problem):
        return actors.actor(ctx, options.get("quem") or None)
    return None


async def targets(ctx: Context, options: Options) -> Offers:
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
    """The open fight's combatants, or else the campaign's sheets."""
    if not ctx.in_fight:
        return await any_sheet(ctx, options)
    fight = ctx.open_fight().fight
    return [(pickers.label(fight, c), c.name) for c in fight.combatants]


async def playable(ctx: Context, options: Options) -> Offers:
    if not ctx.in_fight:
        return await editable_sheet(ctx, options)
    fight = ctx.open_fight().fight
    played = [c for c in fight.combatants if ctx.is_gm or ctx.plays(c)]
    return _names(sorted(played, key=lambda c: (c.id != fight.active, not c.standing)))


def side(which: Side) -> Source:
    async def source(ctx: Context, options: Options) -> Offers:
        return _names(ctx.open_fight().fight.standing(which))

    return source


async def conditions(ctx: Context, options: Options) -> Offers:
    held = {key(h.name): h for c in ctx.open_fight().fight.combatants for h in c.conditions}
    return _names(held.values())


async def wielded(ctx: Context, options: Options) -> Offers:
    actor = _actor(ctx, options) if ctx.in_fight else None
    if actor is None:
        return await weapons(ctx, options)
    return _weapon_names(await actors.weapons_of(ctx, actor))


async def drawable(ctx: Context, options: Options) -> Offers:
    actor = _actor(ctx, options)
    return _weapon_names(await actors.drawable(ctx, actor)) if actor else []


async def weapons(ctx: Context, options: Options) -> Offers:
    return _weapon_names(await _arsenal(ctx, options))


async def masterable(ctx: Context, options: Options) -> Offers:
    return _weapon_names(weapon for weapon in await _arsenal(ctx, options) if weapon.group)


async def _arsenal(ctx: Context, options: Options) -> list[Weapon]:
    campaign = await _campaign(ctx, options)
    arms_enemies = options["/"] == "inimigo" and ctx.in_fight and ctx.is_gm
    return (await ctx.compendium(campaign)).arsenal(gm=arms_enemies or ctx.caller.administers(campaign))


def _weapon_names(offered: Iterable[Weapon]) -> Offers:
    return [(words.weapon_name(weapon), weapon.name) for weapon in offered]


async def groups(ctx: Context, options: Options) -> Offers:
    return [(words.term(group), group.value) for group in Group]


def shelved(kind: type[Entry]) -> Source:
    async def source(ctx: Context, options: Options) -> Offers:
        return _names((await ctx.compendium(await _campaign(ctx, options))).shelf(kind).listed())

    return source


async def on_this_shelf(ctx: Context, options: Options) -> Offers:
    kinds: dict[str, type[Entry]] = {"arma": WeaponEntry, "bestiario": CreatureEntry, "traco": TraitEntry}
    return _names((await ctx.compendium(await ctx.administered())).shelf(kinds[options["/"]]).listed())


async def lineup(ctx: Context, options: Options) -> Offers:
    """Creatures, after the count being typed."""
    count = re.match(r"\s*([0-9]+\s+)?", str(options.get("inimigos") or "").rpartition(",")[2])
    prefix = count[0].lstrip() if count else ""
    return [(prefix + name,) * 2 for name, _value in await shelved(CreatureEntry)(ctx, options)]


async def any_sheet(ctx: Context, options: Options) -> Offers:
    found = await sheets.of_campaign(ctx.db, (await _campaign(ctx, options)).id)
    return _names(sorted(found, key=lambda sheet: sheet.owner != ctx.caller.user))


async def own_sheet(ctx: Context, options: Options) -> Offers:
    found = await sheets.of_campaign(ctx.db, (await _campaign(ctx, options)).id)
    return _names(sheet for sheet in found if sheet.owner == ctx.caller.user)


async def editable_sheet(ctx: Context, options: Options) -> Offers:
    return await (any_sheet if ctx.caller.administers(await ctx.campaign()) else own_sheet)(ctx, options)


async def joinable_sheet(ctx: Context, options: Options) -> Offers:
    return await (any_sheet if ctx.is_gm else own_sheet)(ctx, options)


async def campaign_names(ctx: Context, options: Options) -> Offers:
    await ctx.campaign()
    return _names(await campaigns.of_guild(ctx.db, ctx.caller.guild))
