"""The `peleja` command."""

import argparse
import asyncio
import contextlib
import gc
import os
import signal
import sys
from collections.abc import Sequence
from pathlib import Path

import aiohttp
import discord

from bot.app import Peleja
from bot.hosting import health, logs
from bot.hosting.settings import Settings
from bot.i18n import Language, _, speaking
from bot.interactions.caller import invite_link
from bot.problem import Problem
from bot.storage.backup import back_up
from bot.storage.database import Unavailable
from rules.dice import Dice, RandomDice

__all__ = ["main"]

_AUTHENTICATION_FAILED = 4004


def main(argv: Sequence[str] | None = None, *, dice: Dice | None = None) -> int:
    """Run the bot or a subcommand, and give the exit status. Every die that players see is from `dice`."""
    locale = os.environ.get("LC_ALL") or os.environ.get("LANG") or ""
    with speaking(Language.of_client(locale) or Language.ENGLISH):
        arguments = _parser().parse_args(argv)
        try:
            if arguments.command == "demo":
                _demo(arguments, dice or RandomDice())
            elif arguments.command == "backup":
                back_up(Settings.load().url, arguments.file)
                print(_("Backup written to {path}.", path=arguments.file))
            else:
                _run(Settings.load(), dice or RandomDice())
        except Problem as problem:
            print(problem.text, file=sys.stderr)
            return 1
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="peleja", description=_("Run the bot. Settings come from the environment or .env.")
    )
    commands = parser.add_subparsers(dest="command")
    backup = commands.add_parser("backup", help=_("copy the database, even while the bot runs"))
    backup.add_argument("file", type=Path, metavar="FILE")
    demo = commands.add_parser("demo", help=_("play in the browser, with no token"))
    demo.add_argument("--port", type=int, help=_("the port on 127.0.0.1; by default, any free one"))
    demo.add_argument("--no-browser", action="store_true", help=_("only print the address"))
    return parser


def _demo(arguments: argparse.Namespace, dice: Dice) -> None:
    from bot import demo

    demo.run(dice, port=arguments.port, open_browser=not arguments.no_browser)


def _token_help() -> str:
    return _(
        "To get one, create an application at https://discord.com/developers/applications, open its Bot page "
        "and choose Reset Token. Put it in the environment, or in a .env file as DISCORD_TOKEN=...\n"
        "To try Peleja without a token, run: peleja demo"
    )


def _bad_token() -> Problem:
    return Problem(_("Discord did not accept DISCORD_TOKEN.") + "\n" + _token_help())


def _run(settings: Settings, dice: Dice) -> None:
    if not settings.token:
        raise Problem(_("DISCORD_TOKEN is not set.") + "\n" + _token_help())
    logs.configure(settings)
    try:
        if not (settings.token.isascii() and settings.token.isprintable()):
            raise discord.LoginFailure
        with contextlib.suppress(KeyboardInterrupt):
            asyncio.run(_serve(settings, dice))
    except discord.LoginFailure:
        raise _bad_token() from None
    except Unavailable as error:
        raise Problem(
            _(
                "I cannot open the database: {error}. Check DATABASE_URL.",
                error=logs.redact(str(error), settings),
            )
        ) from None
    except (aiohttp.ClientError, discord.DiscordException, OSError) as error:
        if isinstance(error, discord.ConnectionClosed) and error.code == _AUTHENTICATION_FAILED:
            raise _bad_token() from None
        raise Problem(
            _("I cannot connect to Discord: {error}", error=logs.redact(str(error), settings))
        ) from None


async def _serve(settings: Settings, dice: Dice) -> None:
    stop = asyncio.Event()
    for stopping in (signal.SIGTERM, signal.SIGINT):
        with contextlib.suppress(NotImplementedError, RuntimeError):  # Windows, or not the main thread
            asyncio.get_running_loop().add_signal_handler(stopping, stop.set)
    bot = Peleja(settings.url, dice, shard_count=settings.shard_count, shard_ids=settings.shard_ids)

    async def play() -> None:
        await bot.login(settings.token)
        link = invite_link(bot.application_id or 0)
        print(_("Logged in. Invite the bot to a server with:\n{link}", link=link), flush=True)
        # What was loaded at the start lives for ever, so the collector need not walk it again.
        gc.freeze()
        await bot.connect()

    async with contextlib.AsyncExitStack() as stack:
        await stack.enter_async_context(bot)
        if settings.health_port:
            monitor = await health.serve(
                settings.health_host,
                settings.health_port,
                bot.database,
                lambda: bool(bot.user),
                bot.gateway_is_up,
            )
            stack.push_async_callback(monitor.cleanup)
        playing, stopped = asyncio.create_task(play()), asyncio.create_task(stop.wait())
        await asyncio.wait([playing, stopped], return_when=asyncio.FIRST_COMPLETED)
        if playing.done():
            return playing.result()
        await bot.dispatcher.drain()
        playing.cancel()
    return None
