"""The GM's side."""

from typing import Annotated

from discord import app_commands
from discord.ext import commands

from bot.cogs.combat import autocomplete, enemies
from bot.cogs.combat.commands.options import ActionCount, AttackDice, Held, HitPoints, Resistance
from bot.i18n import N_
from bot.interactions.commands import Option, command
from bot.interactions.localisation import described
from bot.interactions.request import Request
from bot.models.entries import CreatureEntry
from bot.ui.reply import Reply
from rules import Side


@app_commands.allowed_contexts(guilds=True)
class Enemies(
    commands.GroupCog, group_name="inimigo", group_description=described(N_("GM: enemies and allied NPCs"))
):
    @command("adicionar", N_("GM: add enemies, or allied NPCs"))
    async def add(
        self,
        request: Request,
        nome: Annotated[
            str, Option(N_("From the bestiary, or any name"), autocomplete.shelved(CreatureEntry))
        ],
        quantidade: Annotated[int, Option(N_("How many"))] = 1,
        pv: HitPoints = None,
        dados: AttackDice = None,
        arma: Held = None,
        resistencia: Resistance = None,
        acoes: ActionCount = None,
        aliado: Annotated[bool, Option(N_("Whether they fight on the characters' side"))] = False,
    ) -> Reply:
        options = {"pv": pv, "dados": dados, "arma": arma, "resistencia": resistencia, "acoes": acoes}
        return await request.write(enemies.add, nome, quantidade, aliado, options)

    @command("atacar", N_("GM: every enemy yet to act attacks and ends its turn"))
    async def attack(
        self,
        request: Request,
        alvo: Annotated[
            str | None, Option(N_("The target; without one they spread out"), autocomplete.side(Side.PARTY))
        ] = None,
        quem: Annotated[
            str | None, Option(N_("Only those whose name starts like this"), autocomplete.side(Side.ENEMY))
        ] = None,
        vezes: Annotated[int, Option(N_("Attacks each, up to its Actions"))] = 1,
    ) -> Reply:
        return await request.write(enemies.volley, alvo, quem, vezes)
