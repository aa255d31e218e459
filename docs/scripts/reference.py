"""Write docs/commands.md, and the samples of the starter set: `python -m docs.scripts.reference`."""

import asyncio
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import discord
from discord.ext import commands

from bot import features
from bot.files import write_entries
from bot.interactions.localisation import Localiser
from bot.models.archive import LIVE
from bot.storage.new_campaigns import starter

PAGE = Path(__file__).parents[1] / "commands.md"
INTRODUCTION = """\
# Commands

<!-- Generated from the command tree by `python -m docs.scripts.reference`. -->

Commands, options and choices have Portuguese names. A Discord client set to English shows the English
ones, given here in brackets where they differ. Options in **bold** are required, and the rest are optional.
[admin.md](admin.md#rights) says who counts as a GM or an admin.
"""
SECTIONS = {
    "Actions": "Actions",
    "Using": "Powers",
    "Bags": "The bag",
    "Saves": "Save Tests",
    "Turns": "Turns and wounds",
    "Rest": "Rest",
    "Rolls": "Dice",
    "Asking": "Asking for a Test",
    "Simulation": "Simulation",
    "Help": "Help",
    "Diagnosis": "Checking the bot",
}
"""The heading of each cog's section, by the cog's name. A command group is headed by its own name."""
ACTION_OPTIONS = ("quem", "livre")
KINDS = {
    discord.AppCommandOptionType.integer.value: "integer",
    discord.AppCommandOptionType.number.value: "number",
    discord.AppCommandOptionType.boolean.value: "true or false",
    discord.AppCommandOptionType.user.value: "member",
    discord.AppCommandOptionType.role.value: "role",
    discord.AppCommandOptionType.attachment.value: "file",
}

Payload = dict[str, Any]
"""A command, option or choice, as it is registered with Discord."""


async def reference() -> str:
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    bot = commands.Bot(commands.when_mentioned, intents=discord.Intents(guilds=True))
    sections = [INTRODUCTION]
    for kind in features.registered().cogs:
        await bot.add_cog(cog := kind())
        roots = [cog.app_command] if cog.app_command else cog.get_app_commands()
        payloads = [await root.get_translated_payload(bot.tree, Localiser()) for root in roots]
        if cog.app_command:
            sections.append(_group(payloads[0]))
        elif payloads:
            sections.append(_ungrouped(SECTIONS[kind.__name__], payloads))
    return "\n".join(sections)


def samples() -> dict[Path, bytes]:
    """Build CSV files of the starter set's powers and Traits, by path, for older campaigns to import."""
    return {
        PAGE.with_name("samples") / f"{name}.csv": write_entries(LIVE[name], starter().entries(name), "csv")
        for name in ("poderes", "tracos")
    }


def _group(group: Payload) -> str:
    rows = [_row([group, command], command.get("options", [])) for command in group["options"]]
    return f"## {_names([group], '/')}\n\n{_description(group)}.\n\n{_table(rows)}"


def _ungrouped(title: str, payloads: list[Payload]) -> str:
    """Write the section of a cog's ungrouped commands. Options that every Action takes are listed once."""
    rows = []
    shared: list[Payload] = []
    for command in payloads:
        options = command["options"]
        common = [option for option in options if option["name"] in ACTION_OPTIONS]
        is_action = len(payloads) > 2 and len(common) == len(ACTION_OPTIONS) and shared in ([], common)
        if is_action:
            options, shared = [option for option in options if option not in common], common
        rows.append(_row([command], options, " †" if is_action else ""))
    note = "\n† Also takes:\n\n" + "".join(f"- {_option(option)}\n" for option in shared) if shared else ""
    return f"## {title}\n\n{_table(rows)}{note}"


def _table(rows: Iterable[str]) -> str:
    return "| Command | What it does | Options |\n|---|---|---|\n" + "".join(rows)


def _row(path: list[Payload], options: list[Payload], mark: str = "") -> str:
    cells = (_names(path, "/") + mark, _description(path[-1]), "<br>".join(map(_option, options)))
    return "| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |\n"


def _option(option: Payload) -> str:
    name = f"**{_names([option])}**" if option.get("required") else _names([option])
    values = ", ".join(_names([choice]) for choice in option.get("choices", []))
    kind = f", *{KINDS[option['type']]}*" if option["type"] in KINDS else ""
    return f"{name}{kind}: {_description(option)}" + (f". One of {values}" if values else "")


def _names(path: list[Payload], prefix: str = "") -> str:
    portuguese = " ".join(part["name"] for part in path)
    english = " ".join(part["name_localizations"]["en-US"] for part in path)
    return f"`{prefix}{portuguese}`" + (f" (`{prefix}{english}`)" if english != portuguese else "")


def _description(payload: Payload) -> str:
    return str(payload["description_localizations"]["en-US"])


if __name__ == "__main__":
    PAGE.write_text(asyncio.run(reference()), "utf-8")
    for path, data in samples().items():
        path.write_bytes(data)
