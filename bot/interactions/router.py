"""Buttons, selects and modals, routed by their ids to the same work as the commands."""

from functools import partial
from typing import Any, cast

import discord
from discord.ext import commands

from bot.cogs.campaigns import management
from bot.cogs.combat import actions, attacks, enemies, history, initiative, steps
from bot.cogs.combat import management as running
from bot.cogs.combat.views import pickers
from bot.cogs.compendium import editing, transfers
from bot.cogs.dice import rolling
from bot.cogs.privacy import commands as privacy
from bot.i18n import _
from bot.interactions.commands import services
from bot.interactions.request import Request
from bot.problem import Problem
from bot.ui import components
from bot.ui.components import Manner, Verb
from bot.ui.reply import Reply
from rules import Dodge, Ending, Focus, Sheathe, TakeCover
from rules.names import key, tidy

_SIMPLE = {Verb.FOCUS: Focus, Verb.DODGE: Dodge, Verb.COVER: TakeCover, Verb.SHEATHE: Sheathe}
_PRESSED = (discord.InteractionType.component, discord.InteractionType.modal_submit)


class Presses(commands.Cog):
    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type not in _PRESSED:
            return
        data = cast(dict[str, Any], interaction.data)
        verb, numbers = components.parse(data["custom_id"], data.get("values") or ()) or (None, [])
        press = (interaction.message and interaction.message.id, verb, *numbers)
        await services(interaction).dispatcher.serve(
            interaction, f"button {verb}", partial(_route, verb, numbers), press
        )


async def _route(verb: Verb | None, numbers: list[int], request: Request) -> Reply | discord.ui.Modal:
    message = request.interaction.message
    match verb, numbers:
        case Verb.OPEN, []:
            return await history.start(request)
        case Verb.LIST, [campaign, kind, page]:
            return await request.read(editing.listing, editing.LISTS[kind], page, campaign)
        case Verb.EXPORT_CAMPAIGN, [campaign]:
            return await transfers.export_campaign(request, campaign)
        case Verb.DELETE_CAMPAIGN, [campaign]:
            return await request.write(management.delete, campaign)
        case Verb.CONFIDE, [] if message:
            return await request.write(rolling.confide, message.id, message.content)
        case Verb.FORGET_ME, []:
            for fight in await request.write(privacy.erase_person):
                services(request.interaction).dispatcher.panels.touch(fight)
            return privacy.erased()
        case Verb.FORGET_SERVER, []:
            await request.write(privacy.erase_server)
            return privacy.erased()
        case Verb(), [fight, *rest]:
            request.pressed_for = fight
            if reply := await _act(request, verb, fight, rest) or await _run(request, verb, rest):
                return reply
    raise Problem(_("I do not know that button. `/fight panel` shows the present ones."))


async def _act(
    request: Request, verb: Verb, fight: int, numbers: list[int]
) -> Reply | discord.ui.Modal | None:
    """The players' buttons."""
    picked = numbers[-1] if numbers else None
    match verb, numbers:
        case Verb.JOIN, _:
            return await request.write(initiative.join, picked, ask=True)
        case Verb.ATTACK, []:
            return await request.write(attacks.attack, attacks.Order())
        case Verb.STRIKE, [actor, manner, extra, weapon, target]:
            description = pickers.carried(request.interaction.message)
            order = attacks.Order(actor, target, weapon or None, Manner.unpack(manner), extra, description)
            return await request.write(attacks.attack, order)
        case _, [] if verb in _SIMPLE:
            return await request.write(actions.simple, _SIMPLE[verb])
        case Verb.DISTRACT, _:
            return await request.write(actions.distract, picked)
        case Verb.MOVE, []:
            return await request.write(actions.move, None, None, Manner())
        case Verb.APPROACH, [actor, manner, target]:
            return await request.write(actions.move, target, actor, Manner.unpack(manner))
        case Verb.DRAW, _:
            return await request.write(actions.draw, picked)
        case Verb.MORE, []:
            return pickers.more(fight)
        case ((Verb.ABILITY | Verb.IMPROVISE), []):
            if request.interaction.type is discord.InteractionType.component:
                return pickers.describe(verb, fight)
            return await request.write(
                actions.ability if verb is Verb.ABILITY else actions.improvise, _typed(request.interaction)
            )
    return None


async def _run(request: Request, verb: Verb, numbers: list[int]) -> Reply | None:
    """The buttons that run the fight, or look at it."""
    match verb, numbers:
        case Verb.NEXT, [turn]:
            return await request.write(running.next_turn, turn)
        case Verb.VOLLEY, []:
            return await request.write(enemies.volley)
        case Verb.UNDO, [version]:
            return await request.write(steps.undo, version)
        case Verb.REWARD, [version, hit]:
            return await request.write(attacks.reward, version, hit)
        case Verb.END, []:
            return await request.read(running.ask_ending)
        case Verb.END, [ending]:
            return await request.write(running.end, list(Ending)[ending])
        case Verb.SCREEN, [page]:
            return await request.read(history.screen, page)
        case Verb.LOG, [page]:
            return await request.read(history.log_page, page)
        case Verb.PEEK, [message]:
            return await request.read(rolling.peek, message)
    return None


def _typed(interaction: discord.Interaction) -> str:
    """The text of a modal's one field."""
    row = cast(dict[str, Any], interaction.data)["components"][0]
    text = tidy((row.get("component") or row["components"][0])["value"])
    if not key(text):
        raise Problem(_("Say what you do, and try again."))
    return text
