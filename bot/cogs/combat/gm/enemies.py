"""Adding enemies and allied NPCs to a fight, and playing the enemies' turns."""

from dataclasses import replace
from typing import Any, NamedTuple

from bot.cogs.combat.core import actors, naming, steps
from bot.cogs.combat.gm.lineup import Bestiary, LineupItem, assign_name, unreadable
from bot.cogs.compendium import references
from bot.field_names import labelled
from bot.i18n import _
from bot.interactions.context import Context
from bot.interactions.lists.counts import Count
from bot.markup import bold, clip, listed
from bot.models.compendium import Compendium
from bot.models.creatures import CreatureEntry
from bot.models.records import Campaign
from bot.problem import Problem
from bot.ui.reply import Reply
from rules import Batch, Dice, Fight, Sheet
from rules.changes.enemy_turns import Volley
from rules.changes.hidden import Hide
from rules.changes.roster import Enlist, require_room
from rules.model import limits, plurals
from rules.model.fight import Side
from rules.model.names import key


class Arrivals(NamedTuple):
    """The enemies of one kind in a lineup, with each count that it gives for them, and their HP if typed."""

    creature: CreatureEntry
    counts: list[Count]
    hp: int | None = None


async def bestiary_of(ctx: Context, campaign: Campaign) -> Bestiary:
    """The campaign's creatures that the caller may name. Only an admin's bestiary has the secret ones."""
    return Bestiary((await ctx.shelf(campaign, CreatureEntry)).visible(gm=ctx.caller.administers(campaign)))


async def roll_lineup(
    ctx: Context, campaign: Campaign, text: str, fight: Fight, dice: Dice, rolls: list[str]
) -> tuple[list[Enlist], list[str]]:
    """Read a lineup such as `2 cultistas, 1d4 lobos` and roll its counts, adding a line for each to `rolls`.

    Returns the changes that add those enemies, and the names that the bestiary lacks.
    """
    compendium, bestiary = await ctx.compendium(campaign, CreatureEntry), await bestiary_of(ctx, campaign)
    squads, unknown = squads_in(text, bestiary.parse(text), bestiary, fight)
    return [
        Enlist(compendium.creature(creature), _rolled(counts, dice, rolls), hp=hp)
        for creature, counts, hp in squads
    ], unknown


def squads_in(
    text: str, items: list[LineupItem], bestiary: Bestiary, fight: Fight
) -> tuple[list[Arrivals], list[str]]:
    """Check a parsed lineup and group its counts by creature. Also return the names that the bestiary lacks.

    An unknown name becomes a creature with default numbers. A bad lineup is refused here, before any count is
    rolled.
    """
    counts = [item.how_many or Count(1) for item in items]
    if not counts:
        raise unreadable(bold(clip(text, limits.NAME)))
    # Check the total first: looking up thousands of names in a full bestiary takes seconds.
    if (total := sum(count.most for count in counts)) > limits.COMBATANTS:
        raise Problem(
            _(
                "That is {count} enemies, and a fight holds {most} combatants. List fewer.",
                count=total,
                most=limits.COMBATANTS,
            )
        )
    require_room(fight, total)
    squads: dict[tuple[str, int | None], Arrivals] = {}
    unknown = []
    for item, count in zip(items, counts, strict=True):
        creature = bestiary.identify(item.name)
        if creature is None:
            with labelled({"nome": _("An enemy's name")}):
                creature = CreatureEntry.from_options({"nome": assign_name(item.name, count.most > 1)})
            unknown.append(creature.name)
        squads.setdefault((key(creature.name), item.hp), Arrivals(creature, [], item.hp)).counts.append(count)
    return list(squads.values()), unknown


def _rolled(counts: list[Count], dice: Dice, rolls: list[str]) -> int:
    return sum(count.roll(dice, rolls) for count in counts)


def unknown_notice(names: list[str]) -> Reply | None:
    if not names:
        return None
    text = _(
        "Not in the bestiary: {names}. I used 2 HP, 1 die, a light weapon and 2 Actions for whatever you "
        "did not give. Change that with `/fight edit`, or save a creature with `/bestiary create`.",
        names=listed(dict.fromkeys(names)),
    )
    return Reply(text, private=True)


async def add(
    ctx: Context, name: str, count: int | None, ally: bool, options: dict[str, Any], hidden: bool = False
) -> Reply:
    """Add enemies or allies to the open fight, for `/inimigo adicionar`.

    `name` is a creature's name or a whole lineup. `options` are creature fields that override the bestiary's.
    """
    stored = ctx.run_fight()
    compendium = await ctx.compendium(stored.campaign, CreatureEntry)
    bestiary = await bestiary_of(ctx, stored.campaign)
    if ally and hidden:
        raise Problem(_("Only enemies can be hidden. Add the ally when they appear, or leave `hidden` out."))
    has_numbers = options["pv"] is not None and options["dados"] is not None
    if bestiary.is_lineup(name):
        items = bestiary.parse(name)
        if count is not None and [item.how_many for item in items] == [None]:
            items = [items[0]._replace(how_many=Count(count))]
        if count is not None and [item.how_many for item in items] != [Count(count)]:
            raise Problem(
                _("`name` already says how many. Leave `count` out, or the number out of the name.")
            )
        squads, unknown = squads_in(name, items, bestiary, stored.fight)
    else:
        known = bestiary.exact(name) if has_numbers else bestiary.identify(name)
        if (count or 1) > 1 and plurals.singular(name) != name:
            name = assign_name(name, several=True)
        squads = [
            Arrivals(
                known or CreatureEntry.from_options({"nome": name}), [Count(1 if count is None else count)]
            )
        ]
        unknown = [] if known else [name]
    sheets = [
        (_overridden(creature, options, compendium, is_admin=ctx.is_admin), counts, hp)
        for creature, counts, hp in squads
    ]
    side, rolls = Side.PARTY if ally else Side.ENEMY, list[str]()
    arrivals = (
        Enlist(sheet, _rolled(counts, ctx.dice, rolls), side, hp or options["pv"], options["acoes"])
        for sheet, counts, hp in sheets
    )
    reply = await steps.take(ctx, Batch(tuple(map(Hide, arrivals) if hidden else arrivals)), rolls)
    reply.aside = None if has_numbers else unknown_notice(unknown)
    numbers = (*options.values(), *(squad.hp for squad in squads))
    reply.discreet = not ally and any(value is not None for value in numbers)
    return reply


async def reinforce(ctx: Context, lineup: str) -> Reply:
    stored, rolls = ctx.run_fight(), list[str]()
    arrivals, unknown = await roll_lineup(ctx, stored.campaign, lineup, stored.fight, ctx.dice, rolls)
    return replace(await steps.take(ctx, Batch(tuple(arrivals)), rolls), aside=unknown_notice(unknown))


def _overridden(
    creature: CreatureEntry, options: dict[str, Any], compendium: Compendium, *, is_admin: bool
) -> Sheet:
    sheet = compendium.creature(
        creature.edited(references.resolved(CreatureEntry, options, compendium, creature, gm=is_admin))
    )
    return sheet if options["resistencia"] is None else sheet.with_resistance(sheet.resistance)


async def volley(
    ctx: Context, target: str | None = None, who: str | None = None, times: int = 1, powers: bool = False
) -> Reply:
    """Play the turns of the enemies who may act, or only of those that `who` names, as one step."""
    fight = ctx.run_fight().fight
    aimed = actors.combatant(ctx, target).id if target else None
    only = frozenset(c.id for c in naming.cast_of(fight).several(who, all_starting=True)) if who else None
    return await steps.take(ctx, Volley(aimed, "", times, only, powers, frozenset(await naming.away(ctx))))
