"""The **Use** button of a sheet: a choice of power or first aid, and then of its targets."""

from dataclasses import replace
from functools import partial
from typing import Any

import discord

from bot.cogs.combat.core.buttons import Manner, PowerButton
from bot.cogs.combat.play import between_fights
from bot.cogs.compendium.references import code_of
from bot.cogs.powers import on_sheets
from bot.cogs.sheets import characters, outside_fight, party
from bot.cogs.sheets.screen import SheetPowersButton
from bot.i18n import _
from bot.interactions.context import Context
from bot.interactions.request import Request
from bot.markup import bold, unmarked
from bot.models.records import StoredSheet
from bot.problem import Problem
from bot.storage import sheets
from bot.ui import words
from bot.ui.components import Payload, button
from bot.ui.pickers import MOST_OPTIONS, picker, question
from bot.ui.reply import Pressed, Reply
from rules import Aim, Combatant, Power
from rules.changes import powers

NOBODY = 0


class SheetPowerButton(Payload, verb="sheet-power"):
    """Uses a sheet's power between fights."""

    sheet: int
    power: int
    """The power's name as a number, from `references.code_of`."""
    targets: tuple[int, ...] = ()
    """The target sheets' ids, or `NOBODY` to only roll and spend a use. If empty, a picker may ask."""


class SheetAidButton(Payload, verb="sheet-aid"):
    """Makes `sheet` try to stabilise the sheet `dying`, between fights."""

    sheet: int
    dying: int


async def show(request: Request, press: SheetPowersButton) -> Reply:
    return await request.read(_offer, press.sheet)


async def use(request: Request, press: SheetPowerButton) -> Reply:
    return await request.write(_use, press)


async def stabilise(request: Request, press: SheetAidButton) -> Reply:
    async def work(ctx: Context) -> Reply:
        (dying,) = await _by_ids(ctx, (press.dying,))
        return await between_fights.give_aid(ctx, await characters.by_id(ctx, press.sheet), dying)

    return await request.write(work)


async def _offer(ctx: Context, sheet: int) -> Reply:
    """List a sheet's powers. If it is in this channel's fight, they are used there, at their usual cost."""
    user, options = await characters.by_id(ctx, sheet), list[tuple[str, Payload]]()
    fighting = ctx.open_fight().fight.combatants if ctx.in_fight else ()
    if c := next((c for c in fighting if c.origin and c.origin.sheet == sheet), None):
        key, manner = ctx.open_fight().id, Manner(named=True)
        usable = _usable(ctx.viewer().combatant(c))
        options += [(label, PowerButton(key, c.id, manner, power)) for label, power in usable]
    else:
        outside_fight.require_idle([user])
        usable = _usable(await on_sheets.as_seen(ctx, user))
        options += [(label, SheetPowerButton(sheet, power)) for label, power in usable]
        options += [
            ("🩹 " + _("Stabilise {who}", who=other.name), SheetAidButton(sheet, other.id))
            for other in await _party(ctx, user)
            if other.state.dying and not other.is_fighting and other.id != sheet
        ]
    if not options:
        raise Problem(
            _(
                "{who} has nothing to use. Choose powers with **Edit**, rest to get uses back, "
                "or ask the GM for a potion.",
                who=bold(user.name),
            )
        )
    return replace(picker(_("What does {who} use?", who=bold(user.name)), options), pressed=Pressed.USUAL)


def _usable(c: Combatant) -> list[tuple[str, int]]:
    return [(f"✨ {words.power_name(power, c)}", code_of(power.name)) for power in powers.usable(c)]


async def _use(ctx: Context, press: SheetPowerButton) -> Reply:
    user = await characters.by_id(ctx, press.sheet)
    power = await on_sheets.power_of(ctx, user, press.power)
    if press.targets or power.aim is Aim.SELF:
        aimed = await _by_ids(ctx, tuple(target for target in press.targets if target != NOBODY))
        return await on_sheets.use(ctx, user, power, aimed)
    campaign, suitable = await ctx.campaign(), partial(on_sheets.suits, power, user)
    likely = [
        s
        for s in filter(suitable, await _party(ctx, user))
        if not power.harms or ctx.caller.runs(campaign, s)
    ]
    if all(sheet.id == user.id for sheet in likely):
        return await on_sheets.use(ctx, user, power, likely)
    return _ask_targets(power, likely, press)


def _ask_targets(power: Power, likely: list[StoredSheet], press: SheetPowerButton) -> Reply:
    prompt = "✨ " + _("{power} on whom?", power=bold(power.name))
    labels = {s.id: f"{s.name} · {words.hit_points(s.state.hp, s.state.max_hp)}" for s in likely}
    only_roll = [(_("Nobody: just roll"), replace(press, targets=(NOBODY,)))] if power.harms else []
    if power.aim is not Aim.SEVERAL:
        each = [(label, replace(press, targets=(sheet,))) for sheet, label in labels.items()]
        return picker(prompt, [*only_roll, *each])
    options = [
        discord.SelectOption(label=unmarked(label), value=str(sheet)) for sheet, label in labels.items()
    ]
    some = discord.ui.Select[Any](
        custom_id=press.custom_id,
        placeholder=_("Choose some"),
        options=options[:MOST_OPTIONS],
        max_values=min(len(options), MOST_OPTIONS),
    )
    return question(prompt, [[some], *([button(*option)] for option in only_roll)])


async def _party(ctx: Context, user: StoredSheet) -> list[StoredSheet]:
    """The sheet that uses the power, followed by the other living sheets that are in play."""
    in_play = party.in_play(await sheets.of_campaign(ctx.db, (await ctx.campaign()).id))
    return [user, *(sheet for sheet in in_play if sheet.id != user.id and not sheet.state.dead)]


async def _by_ids(ctx: Context, ids: tuple[int, ...]) -> list[StoredSheet]:
    known = {sheet.id: sheet for sheet in await sheets.of_campaign(ctx.db, (await ctx.campaign()).id)}
    if not known.keys() >= set(ids):
        raise Problem(_("That is no longer in this channel's campaign. Use the command to choose again."))
    return [known[sheet] for sheet in ids]
