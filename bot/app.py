"""The Discord client, which connects the database, the dispatcher, the features and the background tasks."""

import asyncio
import time
from collections.abc import Collection
from typing import Any

import aiohttp
import discord
from discord import app_commands
from discord.ext import commands
from sqlalchemy import URL

from bot import features
from bot.cogs.combat.live.feed import DELAY_SECONDS, Feed
from bot.cogs.pace.clock import Clock
from bot.cogs.pace.leaving_orders import OrderOffers
from bot.cogs.privacy.removals import Removals
from bot.hosting import application
from bot.interactions import patches
from bot.interactions.delivery import http_hooks
from bot.interactions.delivery.posting import Poster
from bot.interactions.dispatcher import Dispatcher
from bot.interactions.localisation import Localiser
from bot.interactions.request import Request
from bot.interactions.router import Router
from bot.storage import fights, pictures
from bot.storage.engine.database import Database
from bot.storage.engine.writer import Writer
from bot.storage.maintenance import deletion
from bot.ui import uploads
from bot.ui.reply import Reply
from rules.model.dice import Dice

_UNUSED_EVENTS = ("socket_event_type", "socket_raw_send", "app_command_completion")
"""Frequent discord.py events that have no listener in the bot, and so are not dispatched."""
RECENT_SECONDS = 24 * 3600
MOST_RECENT = 100
"""How many of the last fights played are checked at start-up for a step that was never shown."""


class Peleja(commands.AutoShardedBot):
    def __init__(
        self,
        url: URL,
        dice: Dice,
        *,
        shard_count: int | None = None,
        shard_ids: list[int] | None = None,
        tidy_delay: float = DELAY_SECONDS,
        connector: aiohttp.BaseConnector | None = None,
        erase_after_days: float | None = None,
        privacy_url: str | None = None,
    ) -> None:
        patches.tolerate_lone_surrogates()
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            shard_count=shard_count,
            connector=connector,
            http_trace=http_hooks.trace_config(),
            enable_debug_events=True,  # For `socket_raw_receive`.
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        self.shard_ids = shard_ids
        self.database = Database(url)
        self.writer = writer = Writer(self.database)
        poster = Poster(self, len(shard_ids) / shard_count if shard_ids and shard_count else 1)
        self.feed = Feed(poster, writer, tidy_delay)
        self.clock = Clock(self, writer, dice, poster, self.feed)
        self.privacy_url = privacy_url
        self.removals = Removals(self, writer, erase_after_days)
        self.dispatcher = Dispatcher(
            writer, dice, poster, self.clock, self.feed, OrderOffers(), self.removals
        )
        self._chores: list[asyncio.Task[None]] = []
        self._connected: set[int] = set()
        self.tree.error(self._on_tree_error)

    def dispatch(self, event: str, /, *args: Any, **kwargs: Any) -> None:
        """Pass gateway frames and interactions to `Removals` at once, and drop events with no listener."""
        if event == "socket_raw_receive":
            self.removals.read_frame(args[0])
        elif event == "interaction":
            self.removals.note_use(args[0])
            # The command tree already handles slash commands, so no task is started for the router.
            if args[0].type is not discord.InteractionType.application_command:
                super().dispatch(event, *args, **kwargs)
        elif event not in _UNUSED_EVENTS:
            super().dispatch(event, *args, **kwargs)

    def gateway_is_up(self) -> bool:
        return bool(self._connected) and self._connected >= set(
            self.shard_ids or range(self.shard_count or 1)
        )

    async def login(self, token: str) -> None:
        """Open the database before logging in, so that a broken one uses none of Discord's daily logins."""
        await self.database.open()
        await super().login(token)

    async def load_commands(self) -> None:
        registry = features.registered()
        for cog in registry.cogs:
            await self.add_cog(cog())
        await self.add_cog(Router(registry))
        await self.tree.set_translator(Localiser())

    async def setup_hook(self) -> None:
        uploads.read_from(self._read_pictures)
        await self.load_commands()
        await self._catch_up()
        self.clock.wake_in(0)
        self._chores += map(asyncio.create_task, (application.prepare(self), deletion.purge(self.writer)))

    async def close(self) -> None:
        for chore in self._chores:
            chore.cancel()
        self.removals.stop()
        await self.clock.flush()
        await super().close()
        await self.database.close()

    async def on_shard_connect(self, shard: int) -> None:
        self._connected.add(shard)

    async def on_shard_resumed(self, shard: int) -> None:
        self._connected.add(shard)

    async def on_shard_disconnect(self, shard: int) -> None:
        self._connected.discard(shard)

    async def _read_pictures(self, names: Collection[str]) -> dict[str, bytes]:
        async with self.database.reading() as db:
            return await pictures.named(db, names)

    async def _catch_up(self) -> None:
        """Have the feed post any step of a recent fight that a crash left committed but not shown."""
        async with self.database.reading() as db:
            recent = await fights.changed_since(db, time.time() - RECENT_SECONDS, MOST_RECENT)
        for fight, version, guild in recent:
            if self.shard_ids is None or (guild >> 22) % (self.shard_count or 1) in self.shard_ids:
                self.feed.catch_up(fight, version)

    async def _on_tree_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError
    ) -> None:
        """Send errors raised before a command's callback runs to the dispatcher's usual error handling."""

        async def fail(request: Request) -> Reply:
            raise error

        if interaction.type is discord.InteractionType.application_command:
            await self.dispatcher.serve(interaction, "unknown", fail)
