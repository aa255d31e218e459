"""Adding enemies and allied NPCs to a fight, and playing the enemies' turns."""

import re
from dataclasses import replace
from typing import Any

from bot.cogs.combat.core import actors, naming, steps
from bot.cogs.combat.gm.lineup import Bestiary, Count, LineupItem, assign_name
from bot.cogs.compendium import references
from bot.i18n import _
from bot.interactions.context import Context
from bot.models.compendium import Compendium
from bot.models.creatures import CreatureEntry
from bot.models.records import Campaign
from bot.problem import Problem
from bot.ui.field_names import labelled
from bot.ui.markup import bold, clip, listed
from bot.ui.reply import Reply
from rules import Batch, Dice, Fight, Sheet
from rules.changes.enemy_turns import Volley
from rules.changes.hidden import Hide
from rules.changes.roster import Enlist, require_room
from rules.model import limits
from rules.model.fight import Side
from rules.model.names import key


async def bestiary_of(ctx: Context, campaign: Campaign) -> Bestiary:
    """The campaign's creatures that the caller may name. Only an admin's bestiary has the secret ones."""
    return Bestiary((await ctx.shelf(campaign, CreatureEntry)).visible(gm=ctx.caller.administers(campaign)))


async def roll_lineup(
    ctx: Context, campaign: Campaign, text: str, fight: Fight, dice: Dice
) -> tuple[list[Enlist], list[str]]:
    """Read a lineup such as `2 cultistas, 1d4 lobos` and roll its counts.

    Returns the changes that add those enemies, and the names that the bestiary lacks.
    """
    compendium, bestiary = await ctx.compendium(campaign, CreatureEntry), await bestiary_of(ctx, campaign)
    squads, unknown = squads_in(text, bestiary.parse(text), bestiary, fight)
    return [
        Enlist(compendium.creature(creature), _rolled(counts, dice)) for creature, counts in squads
    ], unknown


def squads_in(
    text: str, items: list[LineupItem], bestiary: Bestiary, fight: Fight
) -> tuple[list[tuple[CreatureEntry, list[Count]]], list[str]]:
    """Check a parsed lineup and group its counts by creature. Also return the names that the bestiary lacks.

    An unknown name becomes a creature with default numbers. A bad lineup is refused here, before any count is
    rolled.
    """
    unreadable = Problem(
        _(
            "I cannot read {typed}. List from 1 to {most} of each enemy, like `2 cultistas, 1d4 lobos`.",
            typed=bold(clip(text, 200)),
            most=limits.COMBATANTS,
        )
    )
    counts = [item.how_many or Count(1) for item in items]
    if not counts or min(count.least for count in counts) < 1:
        raise unreadable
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
    squads: dict[str, tuple[CreatureEntry, list[Count]]] = {}
    unknown = []
    for item, count in zip(items, counts, strict=True):
        creature = bestiary.identify(item.name)
        if creature is None:
            if bestiary.is_misread(item):
                raise unreadable
            with labelled({"nome": _("An enemy's name")}):
                creature = CreatureEntry.from_options({"nome": assign_name(item.name, count.most > 1)})
            unknown.append(creature.name)
        squads.setdefault(key(creature.name), (creature, []))[1].append(count)
    return list(squads.values()), unknown


def _rolled(counts: list[Count], dice: Dice) -> int:
    return sum(count.roll(dice) for count in counts)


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
    items = bestiary.parse(name)
    if _is_lineup(name, items, bestiary):
        if count is not None and [item.how_many for item in items] != [Count(count)]:
            raise Problem(
                _("`name` already says how many. Leave `count` out, or the number out of the name.")
            )
        squads, unknown = squads_in(name, items, bestiary, stored.fight)
    else:
        known = bestiary.exact(name) if has_numbers else bestiary.identify(name)
        squads = [
            (known or CreatureEntry.from_options({"nome": name}), [Count(1 if count is None else count)])
        ]
        unknown = [] if known else [name]
    sheets = [
        (_overridden(creature, options, compendium, is_admin=ctx.is_admin), counts)
        for creature, counts in squads
    ]
    side = Side.PARTY if ally else Side.ENEMY
    arrivals = (
        Enlist(sheet, _rolled(counts, ctx.dice), side, options["pv"], options["acoes"])
        for sheet, counts in sheets
    )
    reply = await steps.take(ctx, Batch(tuple(map(Hide, arrivals) if hidden else arrivals)))
    reply.aside = None if has_numbers else unknown_notice(unknown)
    reply.discreet = not ally and any(value is not None for value in options.values())
    return reply


async def reinforce(ctx: Context, lineup: str) -> Reply:
    stored = ctx.run_fight()
    arrivals, unknown = await roll_lineup(ctx, stored.campaign, lineup, stored.fight, ctx.dice)
    return replace(await steps.take(ctx, Batch(tuple(arrivals))), aside=unknown_notice(unknown))


def _is_lineup(name: str, items: list[LineupItem], bestiary: Bestiary) -> bool:
    """Whether the text is a lineup with counts, and not the name of one creature.

    `Sete Peles` and `Grok, o Feio` are single names, even if the bestiary lacks them.
    """
    if any(bestiary.exact(item.name) for item in items):
        return len(items) > 1 or items[0].how_many is not None
    return bool(re.match(r"[0-9]*d[0-9]+\b\S* \S|[0-9]+ ?[x×]? \S", name, re.IGNORECASE))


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
    return await steps.take(ctx, Volley(aimed, "", times, only, powers))
