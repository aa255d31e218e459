"""The `/diagnostico` command, and its report."""

import asyncio

from discord import app_commands
from discord.ext import commands

from bot.cogs.diagnosis import access, discord_checks, host_checks
from bot.cogs.diagnosis.sample_form import SampleForm
from bot.cogs.diagnosis.sample_posts import PING_DELAY_SECONDS, PingButton, SlowAnswerButton
from bot.i18n import N_, _
from bot.interactions.commands import command
from bot.interactions.request import Request
from bot.ui.components import button
from bot.ui.reply import Reply


class Diagnosis(commands.Cog):
    @app_commands.default_permissions(manage_guild=True)
    @command("diagnostico", N_("Check that the bot works in this channel"))
    async def diagnose(self, request: Request) -> Reply:
        with access.checking(request):
            return await _report(request)


async def _report(request: Request) -> Reply:
    channel, *others = await asyncio.gather(
        discord_checks.channel(request),
        discord_checks.registered_commands(request),
        discord_checks.registered_emojis(request),
        host_checks.database(request),
        host_checks.worker(),
    )
    findings = [
        discord_checks.permissions(request),
        channel,
        *await discord_checks.follow_ups(request),
        *others,
    ]
    invitation = _(
        "The buttons test what only you can see. The last two post here for a few seconds. After **Ping**, "
        "you have {n} s to lock your phone.",
        n=PING_DELAY_SECONDS,
    )
    row = [
        button(_("Form"), SampleForm()),
        button(_("Delay"), SlowAnswerButton()),
        button(_("Ping"), PingButton()),
    ]
    lines = [*map(str, findings), "", invitation, f"-# {host_checks.versions(request)}"]
    return Reply("\n".join(lines), rows=[row], private=True)
