"""People who type slash commands, as Discord's client would send them."""

import asyncio
from dataclasses import dataclass, field

from tests.loopback.exchange import Exchange, Json
from tests.loopback.messages import APP_ID, NOW, snowflake
from tests.loopback.server import Discord
from tests.loopback.waiting import PATIENCE_SECONDS

Value = str | int | bool | bytes
"""Bytes are an attachment."""

_MANAGE_SERVER = 1 << 5
_EVERYONE = 1 << 10 | 1 << 11 | 1 << 14 | 1 << 15 | 1 << 16 | 1 << 31 | 1 << 38
_OPTION_TYPES = {str: 3, int: 4, bool: 5, bytes: 11}


@dataclass(frozen=True)
class Channel:
    guild: str = field(default_factory=snowflake)
    id: str = field(default_factory=snowflake)


@dataclass(frozen=True)
class Person:
    discord: Discord
    channel: Channel
    name: str
    admin: bool = False
    id: str = field(default_factory=snowflake)

    async def slash(self, command: str, **options: Value) -> Exchange:
        """Send a command, and wait for its answer."""
        return await answer(await self.send(command, **options))

    async def send(self, command: str, **options: Value) -> Exchange:
        name, *subcommand = command.split()
        given: list[Json] = []
        attachments: Json = {}
        for option, value in options.items():
            given.append({"name": option, "type": _OPTION_TYPES[type(value)], "value": value})
            if isinstance(value, bytes):
                file = self.discord.messages.attach("file.json", value)
                given[-1]["value"], attachments[file["id"]] = file["id"], file
        if subcommand:
            given = [{"name": subcommand[0], "type": 1, "options": given}]
        data = {"id": APP_ID, "name": name, "type": 1, "options": given}
        return await self.discord.deliver(
            self._interaction(data | {"resolved": {"attachments": attachments}})
        )

    async def press(self, custom_id: str) -> Exchange:
        """Press a button on a message that the stand-in need not have seen, and wait for the answer."""
        message = {
            "id": snowflake(), "channel_id": self.channel.id, "type": 0, "content": "", "attachments": [],
            "embeds": [], "edited_timestamp": None, "pinned": False, "mention_everyone": False, "tts": False,
        }  # fmt: skip
        pressed = self._interaction({"custom_id": custom_id, "component_type": 2})
        return await answer(await self.discord.deliver(pressed | {"type": 3, "message": message}))

    async def download(self, command: str, **options: Value) -> bytes:
        reply = await self.slash(command, **options)
        assert reply.messages and reply.messages[0]["attachments"], f"no file in the reply: {reply.text}"
        return self.discord.messages.files[reply.messages[0]["attachments"][0]["id"]]

    def _interaction(self, data: Json) -> Json:
        key, guild = snowflake(), self.channel.guild
        user = {
            "id": self.id, "username": "u" + self.id[-6:], "global_name": self.name, "discriminator": "0",
            "avatar": None,
        }  # fmt: skip
        member = {
            "user": user, "roles": [], "flags": 0, "joined_at": NOW,
            "permissions": str(_EVERYONE | _MANAGE_SERVER * self.admin),
        }  # fmt: skip
        channel = {
            "id": self.channel.id, "guild_id": guild, "name": "mesa", "type": 0, "position": 0,
            "permission_overwrites": [],
        }  # fmt: skip
        return {
            "id": key, "token": f"interaction-secret-{key}", "application_id": APP_ID, "version": 1,
            "type": 2, "data": data, "member": member, "channel_id": self.channel.id, "channel": channel,
            "guild_id": guild, "guild": {"id": guild, "locale": "en-US", "features": []},
            "locale": "pt-BR", "guild_locale": "en-US", "app_permissions": str(_EVERYONE), "context": 0,
            "entitlements": [], "attachment_size_limit": 10 << 20,
            "authorizing_integration_owners": {"0": guild},
        }  # fmt: skip


async def answer(exchange: Exchange) -> Exchange:
    async with asyncio.timeout(PATIENCE_SECONDS):
        await exchange.answered.wait()
    return exchange
