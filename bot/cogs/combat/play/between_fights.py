"""Testes de Defesa, first aid, ability Tests and conditions in a channel with no open fight."""

from collections.abc import Iterable, Sequence

from bot.cogs.combat.gm import manual_dice
from bot.cogs.combat.views.narration import narrate
from bot.cogs.sheets import creatures, outside_fight, undoing
from bot.i18n import _
from bot.interactions.context import Context, publicly
from bot.interactions.lookup import find
from bot.markup import joined
from bot.models.journal import Heading, Occasion
from bot.models.records import StoredSheet
from bot.ui.paging import card
from bot.ui.reply import Reply
from rules import Condition, Fight, Grant, Side
from rules.changes.actions import UseAbility
from rules.changes.gm import AddCondition, RemoveCondition
from rules.changes.saves import Stabilise
from rules.engine import Change
from rules.events import ConditionGained, Event
from rules.model import limits
from rules.model.dice import Mode
from rules.model.names import key

_OCCASIONS: dict[type[Change], Occasion] = {
    AddCondition: Occasion.CONDITION,
    RemoveCondition: Occasion.CONDITION,
    Grant: Occasion.POWER_GIVEN,
    Stabilise: Occasion.HEALING,
    UseAbility: Occasion.TEST,
}
"""How the diary titles a change. Any other is a Teste de Defesa."""


async def play_and_narrate(ctx: Context, cast: Sequence[StoredSheet], fight: Fight, change: Change) -> Reply:
    """Apply a change to the sheets' temporary `fight`, store their new states, and narrate it publicly."""
    occasion = _OCCASIONS.get(type(change), Occasion.SAVE)
    events = await outside_fight.play(
        ctx, cast, fight, change, Heading(occasion, getattr(change, "topic", ""))
    )
    campaign = await ctx.campaign()
    with publicly(campaign):
        return undoing.offered(ctx, campaign, card(narrate(events), brief_conditions_note(events)))


def brief_conditions_note(events: Sequence[Event]) -> str:
    """A note that names the conditions given between fights that will end with the next one, if any were."""
    return note_on_brief(e.condition for e in events if isinstance(e, ConditionGained))


def note_on_brief(given: Iterable[Condition]) -> str:
    """The note of `brief_conditions_note`, for conditions that are given or at stake."""
    brief = {condition.name: None for condition in given if not condition.lasts}
    if not brief:
        return ""
    return "-# " + _(
        "At the latest, the next fight's end or a full rest ends: {names}. For one that stays, use "
        "`/condition` with `until`.",
        names=joined(brief),
    )


async def stabilise(ctx: Context, target: str, who: str | None) -> Reply:
    return await give_aid(ctx, await outside_fight.own(ctx, who), await outside_fight.one(ctx, target))


async def give_aid(ctx: Context, helper: StoredSheet, dying: StoredSheet) -> Reply:
    cast = [helper, dying]
    outside_fight.require_idle(cast)
    return await play_and_narrate(
        ctx, cast, await outside_fight.temporary_fight(ctx, cast), Stabilise(helper.id, dying.id, free=True)
    )


async def ability(
    ctx: Context,
    description: str,
    target: str | None,
    mode: Mode,
    who: str | None,
    topic: str,
    result: str | None,
) -> Reply:
    actor = await outside_fight.own(ctx, who)
    creature = await creatures.named(ctx, target) if target else None
    other = await outside_fight.one(ctx, target) if target and not creature else None
    aimed, faces = creature or other, manual_dice.faces(ctx, result, await ctx.campaign())
    test = UseAbility(actor.id, description, aimed.id if aimed else None, mode, topic, faces, free=True)
    fight = await outside_fight.temporary_fight(ctx, [actor, other or actor])
    if creature:
        fight = fight.ordered(creature)
    elif other and other.id != actor.id:
        # Make the target an opponent, since the rules apply a target's Traits only then.
        fight = fight.updated(other.id, side=Side.ENEMY)
    return await play_and_narrate(ctx, [actor, other or actor], fight, test)


async def give_condition(ctx: Context, targets: str, given: Condition) -> Reply:
    def has_room(sheet: StoredSheet) -> bool:
        return len(sheet.state.conditions) < limits.CONDITIONS or _bears(sheet, given.name)

    cast = await outside_fight.named(ctx, targets, has_room, as_gm=True)
    change = AddCondition(tuple(sheet.id for sheet in cast), given)
    return await play_and_narrate(ctx, cast, await outside_fight.temporary_fight(ctx, cast), change)


async def remove_condition(ctx: Context, targets: str, typed: str) -> Reply:
    bearers = await outside_fight.named(ctx, targets, as_gm=True)
    held = [held for sheet in bearers for held in sheet.state.conditions]
    name = find(typed, held).name if held else typed
    cast = await outside_fight.named(ctx, targets, lambda sheet: not held or _bears(sheet, name), as_gm=True)
    change = RemoveCondition(tuple(sheet.id for sheet in cast), name)
    return await play_and_narrate(ctx, cast, await outside_fight.temporary_fight(ctx, cast), change)


def _bears(sheet: StoredSheet, name: str) -> bool:
    return any(key(held.name) == key(name) for held in sheet.state.conditions)
