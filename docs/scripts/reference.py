"""Write docs/comandos.md, and the samples of the starter set: `python -m docs.scripts.reference`."""

import asyncio
from collections import Counter
from pathlib import Path
from typing import Any, NamedTuple

import discord
from discord.ext import commands

from bot import features
from bot.files import write_entries
from bot.interactions.localisation import Localiser
from bot.models.archive import LIVE
from bot.storage.new_campaigns import starter

PAGE = Path(__file__).parents[1] / "comandos.md"
INTRODUCTION = """\
# Comandos

<!-- Gerado por `python -m docs.scripts.reference`. -->

Entre parênteses vai o nome que aparece no Discord em inglês. As opções em negrito são obrigatórias.
As que vêm sem explicação estão em [Opções comuns](#opções-comuns).
"""
SECTIONS = {
    "Actions": "Ações",
    "Using": "Usar poderes",
    "Bags": "Bolsa",
    "Saves": "Testes de Defesa",
    "Turns": "Turnos e ferimentos",
    "Rest": "Descanso",
    "Rolls": "Dados",
    "Asking": "Pedir Testes",
    "Simulation": "Simulação",
    "Help": "Ajuda",
    "Diagnosis": "Diagnóstico",
}
"""The heading of each cog's section, by the cog's name. A command group is headed by its own name."""

Payload = dict[str, Any]
"""A command, option or choice, as it is registered with Discord."""


class Command(NamedTuple):
    section: str
    name: str
    english: str
    description: str
    options: list[Payload]


async def all_commands() -> list[Command]:
    """Every command that can be run, in the order in which the bot registers them."""
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    bot = commands.Bot(commands.when_mentioned, intents=discord.Intents(guilds=True))
    found = []
    for kind in features.registered().cogs:
        await bot.add_cog(cog := kind())
        if cog.app_command:
            group = await cog.app_command.get_translated_payload(bot.tree, Localiser())
            found += [_command(f"/{group['name']}", group, payload) for payload in group["options"]]
        for command in [] if cog.app_command else cog.get_app_commands():
            payload = await command.get_translated_payload(bot.tree, Localiser())
            found.append(_command(SECTIONS[kind.__name__], payload))
    return found


async def reference() -> str:
    """Write the page. It has no tables, which a phone would have to scroll sideways."""
    listed = await all_commands()
    common = _common_options(listed)
    blocks = [INTRODUCTION.rstrip()]
    for section in dict.fromkeys(command.section for command in listed):
        blocks += [f"## {section}", *(_entry(each, common) for each in listed if each.section == section)]
    blocks += ["## Opções comuns", "\n".join(f"- `{name}`{common[name]}" for name in sorted(common))]
    return "\n\n".join(blocks) + "\n"


def samples() -> dict[Path, bytes]:
    """Build CSV files of the starter set's powers and Traits, by path, for older campaigns to import."""
    return {
        PAGE.with_name("samples") / f"{name}.csv": write_entries(LIVE[name], starter().entries(name), "csv")
        for name in ("poderes", "tracos")
    }


def _command(section: str, *path: Payload) -> Command:
    """Build a command from its payload, which comes after its group's if it has one."""
    name, english = " ".join(part["name"] for part in path), " ".join(map(_english, path))
    return Command(section, f"/{name}", f"/{english}", path[-1]["description"], path[-1].get("options", []))


def _common_options(listed: list[Command]) -> dict[str, str]:
    """The most frequent explanation of each option's name, if several commands share it."""
    uses = Counter((option["name"], _explanation(option)) for each in listed for option in each.options)
    return {name: text for (name, text), count in reversed(uses.most_common()) if count > 1}


def _entry(command: Command, common: dict[str, str]) -> str:
    """Write a command with a list: its common options on one line, and each other option explained."""
    own = [option for option in command.options if common.get(option["name"]) != _explanation(option)]
    shared = ", ".join(_option_name(option) for option in command.options if option not in own)
    items = [*filter(None, [shared]), *(_option_name(option) + _explanation(option) for option in own)]
    heading = f"**`{command.name}`** ({command.english}): {command.description}"
    return "\n- ".join([heading, *items])


def _option_name(option: Payload) -> str:
    return f"**`{option['name']}`**" if option.get("required") else f"`{option['name']}`"


def _explanation(option: Payload) -> str:
    """The text after an option's name: its English name, its description and its choices."""
    choices = ", ".join(f"`{choice['name']}`{_in_english(choice)}" for choice in option.get("choices", []))
    return f"{_in_english(option)}: {option['description']}" + (f". Valores: {choices}" if choices else "")


def _in_english(payload: Payload) -> str:
    return "" if _english(payload) == payload["name"] else f" ({_english(payload)})"


def _english(payload: Payload) -> str:
    return str(payload["name_localizations"]["en-US"])


if __name__ == "__main__":
    PAGE.write_text(asyncio.run(reference()), "utf-8")
    for path, data in samples().items():
        path.write_bytes(data)
