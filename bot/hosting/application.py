"""Registering the Discord application's commands and emojis, and checking its settings."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator
from importlib.resources import files
from typing import Any

import aiohttp
import discord
from discord.ext import commands
from discord.http import Route

from bot.i18n import _
from bot.ui import decorations, rolls
from rules.model.dice import Roll

logger = logging.getLogger(__name__)

FIRST_PAUSE, LONGEST_PAUSE = 1, 300
EMOJIS = {f"dado{face}": (face, False) for face in (1, 2, 3, 4)}
EMOJIS |= {f"dado{face}_sucesso": (face, True) for face in (3, 4, 5, 6)}
_COMPARED = (
    "name", "name_localizations", "description", "description_localizations", "type", "value", "required",
    "autocomplete", "contexts", "integration_types", "min_value", "max_value", "min_length", "max_length",
)  # fmt: skip


def faults(application: discord.AppInfo) -> Iterator[str]:
    """Yield a warning, with its fix, for each wrong setting in Discord's Developer Portal."""
    if application.interactions_endpoint_url:
        yield _(
            "The application has an Interactions Endpoint URL, so Discord sends every command there and "
            "none to me. Empty that field on its General Information page."
        )
    if application.bot_require_code_grant:
        yield _(
            "The application requires an OAuth2 code grant, so the invite link will fail. Turn that off on "
            "its Bot page."
        )
    in_servers = application.guild_integration_config
    if in_servers is None and application.user_integration_config:
        yield _("The application cannot be added to servers. Turn on Guild Install on its Installation page.")
    if (
        in_servers
        and in_servers.oauth2_install_params
        and "bot" not in in_servers.oauth2_install_params.scopes
    ):
        yield _(
            "Discord's own install link adds no bot user, so I could not post reminders. "
            "Use my link, or add the scope bot on the application's Installation page."
        )


async def prepare(bot: commands.AutoShardedBot) -> None:
    """Register the commands and upload the dice emojis, retrying until both are done.

    Only the process with shard 0 uploads. The others poll until they find what it uploaded.
    """
    leads = bot.shard_ids is None or 0 in bot.shard_ids
    decorations.COMMANDS.clear()
    decorations.FACES.clear()
    await asyncio.gather(
        _until_done("commands", lambda: _register_commands(bot, leads)),
        _until_done("dice emojis", lambda: _upload_faces(bot, leads)),
    )


async def _until_done(what: str, attempt: Callable[[], Awaitable[bool]]) -> None:
    pause = FIRST_PAUSE
    while True:
        try:
            if await attempt():
                return
        except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
            logger.warning("The %s are not registered yet; trying again in %d s: %s", what, pause, error)
        await asyncio.sleep(pause)
        pause = min(LONGEST_PAUSE, 2 * pause)


async def _register_commands(bot: commands.AutoShardedBot, leads: bool) -> bool:
    """Record the commands' ids, first uploading any change if this process `leads`. True if all exist."""
    assert bot.application_id
    wanted, registered = await _wanted_commands(bot), await _registered_commands(bot)
    if _by_name(registered) != _by_name(wanted) and leads:
        registered = await bot.http.bulk_upsert_global_commands(bot.application_id, wanted)
        logger.info("Registered %d commands", len(registered))
    decorations.COMMANDS.update({command["name"]: str(command["id"]) for command in registered})
    return decorations.COMMANDS.keys() >= {command["name"] for command in wanted}


async def outdated_commands(bot: commands.AutoShardedBot) -> list[str]:
    """The names of the commands that Discord lacks, has in another form, or has and should not."""
    wanted, registered = _by_name(await _wanted_commands(bot)), _by_name(await _registered_commands(bot))
    return [name for name in wanted | registered if wanted.get(name) != registered.get(name)]


async def _wanted_commands(bot: commands.AutoShardedBot) -> Any:
    tree, app = bot.tree, bot.application
    assert tree.translator
    wanted = [await command.get_translated_payload(tree, tree.translator) for command in tree.get_commands()]
    if app and app.guild_integration_config and not app.user_integration_config:
        return [each | {"integration_types": [0], "contexts": each["contexts"][:2]} for each in wanted]
    return wanted


async def _registered_commands(bot: commands.AutoShardedBot) -> Any:
    route = Route("GET", "/applications/{id}/commands", id=bot.application_id)
    return await bot.http.request(route, params={"with_localizations": "true"})


def _by_name(roots: list[dict[str, Any]]) -> dict[str, object]:
    return {root["name"]: _comparable(root) for root in roots}


def _comparable(node: dict[str, Any]) -> object:
    """The part of a command or option to compare with Discord's copy, which adds ids and drops blanks."""
    children = [*(node.get("options") or ()), *(node.get("choices") or ())]
    # discord.py sends the permissions as a number, and Discord returns them as text.
    permissions = str(node.get("default_member_permissions"))
    return [node.get(name) or None for name in _COMPARED], permissions, list(map(_comparable, children))


def emoji_picture(name: str) -> bytes:
    """The PNG of a dice emoji. A success is solid and a failure hollow, so they differ without colour."""
    return (files("bot.ui") / "dice" / f"{name}.png").read_bytes()


async def outdated_emojis(bot: commands.AutoShardedBot) -> list[str]:
    """The names of the dice emojis that Discord lacks, or has under another id than the bot uses."""
    known = {emoji.name: str(emoji) for emoji in await bot.fetch_application_emojis()}
    return [name for name in EMOJIS if known.get(name) not in decorations.FACES.values()]


async def _upload_faces(bot: commands.AutoShardedBot, leads: bool) -> bool:
    """Record the dice emojis, first uploading missing ones if this process `leads`. True if all exist."""
    known = {emoji.name: emoji for emoji in await bot.fetch_application_emojis()}
    for name in EMOJIS:
        if name not in known:
            if not leads:
                return False

            known[name] = await bot.create_application_emoji(name=name, image=emoji_picture(name))
    for name, (face, success) in EMOJIS.items():
        decorations.FACES[rolls.faces(Roll((face,), face if success else 7))] = str(known[name])
    return True
