"""Running the bot until it is told to stop."""

import asyncio
import contextlib
import gc
import sys

import aiohttp
import discord

from bot.app import Peleja
from bot.hosting import application, logs, memory, system
from bot.hosting.settings import Settings
from bot.i18n import _
from bot.interactions.caller import invite_link
from bot.problem import Problem
from bot.storage.engine.database import Unavailable
from rules.model.dice import Dice

_AUTHENTICATION_FAILED = 4004


class _BadToken(Problem):
    def __init__(self, fault: str) -> None:
        advice = _(
            "To get one, create an application at https://discord.com/developers/applications, open its Bot "
            "page and choose Reset Token. Put it in the environment, or in a .env file as "
            "DISCORD_TOKEN=...\n"
            "To try Peleja without a token, run: peleja demo"
        )
        super().__init__(f"{fault}\n{advice}")


def run(settings: Settings, dice: Dice) -> None:
    """Run the bot until it is stopped.

    Raises `Problem`, with a message for the operator, if it cannot run.
    """
    logs.configure(settings)
    memory.limit_the_heap()
    with contextlib.suppress(KeyboardInterrupt), asyncio.Runner(loop_factory=system.new_loop) as runner:
        runner.run(_run(settings, dice))


async def _run(settings: Settings, dice: Dice) -> None:
    with system.stop_requests() as stop:
        try:
            await _serve_or_explain(settings, dice, stop)
        except _BadToken as problem:
            if not settings.hold_on_bad_token:
                raise
            print(
                problem.text,
                _("I will wait here, so that no restart tries it again."),
                sep="\n",
                file=sys.stderr,
            )
            await stop.wait()


async def _serve_or_explain(settings: Settings, dice: Dice, stop: asyncio.Event) -> None:
    if not settings.token:
        raise _BadToken(_("DISCORD_TOKEN is not set."))
    try:
        if not (settings.token.isascii() and settings.token.isprintable()):
            raise discord.LoginFailure
        await _serve(settings, dice, stop)
    except Unavailable as error:
        raise Problem(
            _(
                "I cannot open the database: {error}. Check DATABASE_URL.",
                error=logs.redact(str(error), settings),
            )
        ) from None
    except (aiohttp.ClientError, discord.DiscordException, OSError) as error:
        was_reset = isinstance(error, discord.ConnectionClosed) and error.code == _AUTHENTICATION_FAILED
        if was_reset or isinstance(error, discord.LoginFailure):
            raise _BadToken(_("Discord did not accept DISCORD_TOKEN.")) from None
        raise Problem(
            _("I cannot connect to Discord: {error}", error=logs.redact(str(error), settings))
        ) from None


async def _serve(settings: Settings, dice: Dice, stop: asyncio.Event) -> None:
    connector = aiohttp.TCPConnector(limit=0, ssl=system.tls_verification())
    bot = Peleja(
        settings.url, dice, shard_count=settings.shard_count, shard_ids=settings.shard_ids,
        connector=connector, erase_after_days=settings.erase_after_days, privacy_url=settings.privacy_url,
    )  # fmt: skip

    async def play() -> None:
        await bot.login(settings.token)
        link = invite_link(bot.application_id or 0)
        print(_("Logged in. Invite the bot to a server with:\n{link}", link=link), flush=True)
        for fault in application.faults(bot.application) if bot.application else ():
            print(_("Warning: {fault}", fault=fault), file=sys.stderr)
        # What start-up loaded lives until exit. Scanning it would pause every table for 100 ms in a burst.
        gc.freeze()
        await bot.connect()

    async with contextlib.AsyncExitStack() as stack:
        await stack.enter_async_context(connector)
        await stack.enter_async_context(bot)
        if settings.health_port:
            from bot.hosting import health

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
