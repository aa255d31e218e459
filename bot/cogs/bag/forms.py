"""The forms that do what `/bolsa` and `/dar` do."""

from collections.abc import Awaitable

import discord

from bot.cogs.bag import autocomplete, changing, giving, holders, item_lists
from bot.cogs.bag.buttons import ChangeBagButton, GiveButton, HandOverButton
from bot.cogs.compendium.references import require_campaign
from bot.cogs.sheets import rights
from bot.i18n import _
from bot.interactions import forms
from bot.interactions.context import Context
from bot.interactions.forms import Question
from bot.interactions.request import Request
from bot.markup import clip, unmarked
from bot.problem import Problem
from bot.storage import sheets
from bot.ui.components import Payload
from bot.ui.pickers import MOST_OPTIONS
from bot.ui.refusals import explain
from bot.ui.reply import Reply
from rules import Reason, Refused
from rules.events import Amount
from rules.model.items import BAG_KINDS

_LONGEST_HINT = 100
_NOT_NOW = (Reason.OUT_OF_TURN, Reason.TURN_OVER, Reason.NO_ACTIONS)


def _labels() -> dict[str, str]:
    return {"itens": _("Items"), "alvo": _("To whom")}


async def ask_changes(request: Request, press: ChangeBagButton) -> discord.ui.Modal:
    name = (await request.read(holders.changeable, press.sheet)).sheet.name
    question = _items(_("Such as: 35 GP, rope. A minus sign takes away: -5 GP"))
    return forms.form_of(_("{who}'s bag", who=name), press, [question], request.interaction.message, _labels)


async def change(request: Request, press: ChangeBagButton, itens: str) -> Reply:
    attempt = request.write(changing.change, itens, press.sheet)
    return await _keeping(request, {"itens": itens}, press, attempt)


async def ask_gift(request: Request, press: HandOverButton) -> discord.ui.Modal:
    questions = await request.read(_gift_questions, press.sheet)
    return forms.form_of(_("Give"), press, questions, request.interaction.message, _labels)


async def give(request: Request, press: HandOverButton, itens: str, alvo: str | list[str]) -> Reply:
    attempt = request.write(giving.give, itens, _as_typed(alvo), press.sheet)
    return await _keeping(request, {"itens": itens, "alvo": alvo}, press, attempt)


async def ask_loot(request: Request, press: GiveButton) -> discord.ui.Modal:
    questions = await request.read(_loot_questions, press)
    return forms.form_of(_("Give"), press, questions, request.interaction.message, _labels)


async def give_loot(request: Request, press: GiveButton, itens: str, alvo: str | list[str]) -> Reply:
    attempt = request.write(_create, press, itens, _as_typed(alvo))
    reply = await _keeping(request, {"itens": itens, "alvo": alvo}, press, attempt)
    return reply.keeping_pressed()


async def _keeping(
    request: Request, answers: forms.Answers, press: Payload, attempt: Awaitable[Reply]
) -> Reply:
    """Await a form's `attempt`, keeping the answers for correction if the bot or the rules refuse it.

    A refusal for being out of turn is raised as it is, so that its reply offers to leave an order.
    """

    async def explained() -> Reply:
        try:
            return await attempt
        except Refused as refused:
            if refused.reason in _NOT_NOW:
                raise
            raise Problem(explain(refused)) from None

    return await forms.keeping(answers, press, explained(), request.interaction.message, _labels)


async def _gift_questions(ctx: Context, sheet: int) -> list[Question]:
    giver = await holders.holder(ctx, sheet)
    carried = item_lists.written(Amount(p.name, p.amount) for p in await holders.contents(ctx, giver))
    hint = clip(unmarked(_("Bag: {items}", items=carried or "—")), _LONGEST_HINT)
    return [_items(hint), await _receivers(ctx, but=(giver.combatant or giver.sheet).name)]


async def _loot_questions(ctx: Context, press: GiveButton) -> list[Question]:
    await _require_runner(ctx, press)
    return [_items(_("Such as: 35 GP, 2 torches, rope")), await _receivers(ctx)]


async def _create(ctx: Context, press: GiveButton, items: str, targets: str) -> Reply:
    await _require_runner(ctx, press)
    return await giving.give(ctx, items, targets, None, creates=True)


async def _require_runner(ctx: Context, press: GiveButton) -> None:
    campaign = await ctx.campaign()
    require_campaign(campaign, press.campaign)
    if not (ctx.in_fight and ctx.is_gm):
        rights.run_by_caller(ctx, campaign, await sheets.of_campaign(ctx.db, campaign.id))


def _items(hint: str) -> Question:
    return Question("itens", _labels()["itens"], most=BAG_KINDS, required=True, hint=hint)


async def _receivers(ctx: Context, but: str = "") -> Question:
    choices = {name: label for label, name in await autocomplete.receivers(ctx, {}) if name != but}
    if len(choices) < 2:
        raise Problem(_("There is nobody to give to. Players make sheets with `/sheet create`."))
    hint = _("Each one gets the whole list.")
    return Question("alvo", _labels()["alvo"], (), choices, MOST_OPTIONS, required=True, hint=hint)


def _as_typed(answer: str | list[str]) -> str:
    return answer if isinstance(answer, str) else ", ".join(answer)
