"""`/bolsa` and `/dar`, and the buttons that need no form."""

from typing import Annotated

from discord.ext import commands

from bot.cogs.bag import autocomplete, changing, giving, holders
from bot.cogs.combat.commands.autocomplete import playable
from bot.cogs.sheets.bag_view import BagButton
from bot.i18n import N_
from bot.interactions.commands import command
from bot.interactions.options import Option
from bot.interactions.request import Request
from bot.ui.reply import Reply


class Bags(commands.Cog):
    @command("bolsa", N_("See a bag, or add to it and take from it"))
    async def bag(
        self,
        request: Request,
        itens: Annotated[
            str | None,
            Option(
                N_("Such as: 35 GP, rope. A minus sign takes away: -5 GP"), autocomplete.to_change, many=True
            ),
        ] = None,
        quem: Annotated[
            str | None,
            Option(N_("Whose bag, if not yours; a GM may name several"), autocomplete.whose, many=True),
        ] = None,
    ) -> Reply:
        if itens is None:
            return await request.read(holders.show, quem)
        return await request.write(changing.change, itens, quem)

    @command("dar", N_("Give items, gold or XP"))
    async def give(
        self,
        request: Request,
        itens: Annotated[str, Option(N_("Such as: 35 GP, 2 torches, rope"), autocomplete.to_give, many=True)],
        alvo: Annotated[
            str,
            Option(
                N_("Who gets them: names separated by commas, or a group. Each gets the whole list"),
                autocomplete.receivers,
                many=True,
            ),
        ],
        quem: Annotated[str | None, Option(N_("Who gives, if not your own character"), playable)] = None,
    ) -> Reply:
        return await request.write(giving.give, itens, alvo, quem)


async def show(request: Request, press: BagButton) -> Reply:
    return await request.read(holders.show, press.sheet)
