"""Bringing enemies and allied NPCs in, and playing them."""

from dataclasses import replace
from typing import Any

from bot.cogs.combat import actors, lineup, steps
from bot.cogs.compendium import references
from bot.i18n import _
from bot.interactions.context import Context
from bot.models.compendium import Compendium
from bot.models.creatures import CreatureEntry
from bot.problem import Problem
from bot.ui.markup import bold, clip, listed
from bot.ui.reply import Reply
from rules import limits
from rules.names import key
from rules.roster import Enlist
from rules.state import Side
from rules.volley import Volley


def muster(text: str, compendium: Compendium) -> tuple[list[Enlist], list[str]]:
    """The enemies in `2 cultistas, 1 ogro`, and the names among them that the bestiary lacks."""
    counts: dict[str, int] = {}
    creatures: dict[str, CreatureEntry] = {}
    unknown, bestiary = [], compendium.creatures.listed()
    typed = lineup.parse(text, bestiary) or [(1, "")]
    # Before the names are looked up, which takes seconds for thousands of them in a full bestiary.
    if (total := sum(max(count, 1) for count, _name in typed)) > limits.COMBATANTS:
        raise Problem(
            _(
                "That is {count} enemies, and a fight holds {most} combatants. List fewer.",
                count=total,
                most=limits.COMBATANTS,
            )
        )
    for count, name in typed:
        if not key(name) or not 1 <= count <= limits.COMBATANTS:
            hint = _(
                "I cannot read {typed}. List from 1 to {most} of each enemy, like `2 cultistas, 1 ogro`.",
                typed=bold(clip(text, 200)),
                most=limits.COMBATANTS,
            )
            raise Problem(hint)
        creature = lineup.identify(name, bestiary)
        if creature is None:
            creature = CreatureEntry.from_options({"nome": lineup.christen(name, count)})
            unknown.append(creature.name)
        creatures.setdefault(key(creature.name), creature)
        counts[key(creature.name)] = counts.get(key(creature.name), 0) + count
    return [Enlist(compendium.creature(creatures[name]), count) for name, count in counts.items()], unknown


def unknown_notice(names: list[str]) -> Reply | None:
    if not names:
        return None
    text = _(
        "Not in the bestiary: {names}. I used 2 HP, 1 die, "
        "a light weapon and 2 Actions for whatever you did not "
        "give. Change that with `/fight edit`, or save a creature with `/bestiary create`.",
        names=listed(dict.fromkeys(names)),
    )
    return Reply(text, private=True)


async def add(ctx: Context, name: str, count: int, ally: bool, options: dict[str, Any]) -> Reply:
    """`options` are those of a creature, and override the bestiary's."""
    compendium = await ctx.compendium(ctx.run_fight().campaign)
    has_numbers = options["pv"] is not None and options["dados"] is not None
    known = lineup.identify(name, compendium.creatures.listed(), by_prefix=not has_numbers)
    base = known or CreatureEntry.from_options({"nome": name})
    sheet = compendium.creature(base.edited(references.resolved(CreatureEntry, options, compendium, base)))
    if options["resistencia"] is not None:
        sheet = replace(sheet, traits=tuple(replace(trait, resistance=0) for trait in sheet.traits))
    side = Side.PARTY if ally else Side.ENEMY
    reply = await steps.take(ctx, Enlist(sheet, count, side, options["pv"], options["acoes"]))
    reply.aside = unknown_notice([] if known or has_numbers else [base.name])
    return reply


async def volley(ctx: Context, target: str | None = None, prefix: str | None = None, times: int = 1) -> Reply:
    ctx.run_fight()
    aimed = actors.combatant(ctx, target).id if target else None
    return await steps.take(ctx, Volley(aimed, prefix or "", times))
