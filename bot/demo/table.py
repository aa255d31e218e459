"""The real bot on a simulated server, with a GM, two players and a throwaway database."""

import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

import discord
import simcord
from simcord.backend.cdn import CDN_BASE
from sqlalchemy import URL

from bot.app import Peleja
from bot.demo import patches, timers
from bot.hosting.application import emoji_picture
from bot.i18n import Language, _, speaking
from rules.model.dice import Dice

SETTLE_SECONDS = 60
"""How long simcord waits for the bot. Its default is shorter than a simulation."""


@dataclass(frozen=True)
class Table:
    env: simcord.Env
    channel: simcord.ChannelHandle
    gm: simcord.MemberActor
    ana: simcord.MemberActor
    beto: simcord.MemberActor

    def preview(self, port: int | None = None) -> simcord.Preview:
        """Create the browser page that shows the channel. It opens as Ana."""
        viewers = [self.ana, self.beto, self.gm]
        # simcord discards an uploaded emoji's picture, so the page is given the dice's pictures directly.
        faces = {
            f"{CDN_BASE}/emojis/{emoji.id}.png": ("die.png", emoji_picture(emoji.name))
            for emoji in self.env.backend.application_emojis.values()
        }
        locale = Language.PORTUGUESE.value
        return self.env.preview(
            self.channel, viewers=viewers, layout="channel", locale=locale, assets=faces, port=port
        )


@asynccontextmanager
async def open_table(dice: Dice) -> AsyncIterator[Table]:
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    with tempfile.TemporaryDirectory(prefix="peleja-demo-") as folder, patches.applied():
        url = URL.create("sqlite+aiosqlite", database=str(Path(folder, "peleja.db")))
        # The page shows nothing until the bot is idle, so the delay before tidying would hold up every reply.
        bot = Peleja(url, dice, shard_count=1, tidy_delay=0)
        try:
            async with simcord.run(bot, settle_timeout=SETTLE_SECONDS, check_errors=False) as env:
                assert bot.user is not None
                await bot.user.edit(username="Peleja")
                async with timers.in_background(env, bot.clock):
                    yield _create_table(env)
        finally:
            await bot.remove_cog("Simulation")
            await bot.database.close()


def _create_table(env: simcord.Env) -> Table:
    guild = env.create_guild("Peleja")
    managers = guild.create_role("Mestres", permissions=discord.Permissions(manage_guild=True))
    with speaking(Language.PORTUGUESE):
        topic = _("Tap the buttons, or send /help")
    return Table(
        env,
        guild.create_text_channel("mesa", topic=topic),
        gm=guild.add_member(env.create_user("Mestre"), roles=[managers]),
        ana=guild.add_member(env.create_user("Ana")),
        beto=guild.add_member(env.create_user("Beto")),
    )
