"""Simulated users, whose commands and button presses reach the bot as Discord would send them."""

import asyncio
from dataclasses import dataclass, field

from tests.loopback.exchange import Exchange, Json
from tests.loopback.messages import APP_ID, NOW, parts_of, snowflake
from tests.loopback.server import Discord
from tests.loopback.waiting import PATIENCE_SECONDS, until

Value = str | int | bool | bytes
"""The value of a command's option. Bytes are sent as an attachment."""

_MANAGE_SERVER = 1 << 5
_EVERYONE = 1 << 10 | 1 << 11 | 1 << 14 | 1 << 15 | 1 << 16 | 1 << 31 | 1 << 38
_OPTION_TYPES = {str: 3, int: 4, bool: 5, bytes: 11}


@dataclass(frozen=True)
class Channel:
    guild: str = field(default_factory=snowflake)
    id: str = field(default_factory=snowflake)
    denied: int = 0
    """The bits of the permissions that the bot lacks here."""


@dataclass(frozen=True)
class Person:
    discord: Discord
    channel: Channel
    name: str
    admin: bool = False
    id: str = field(default_factory=snowflake)
    guest: bool = False
    """Whether the person uses their own install of the bot, in a server that has not installed it."""
    roles: tuple[str, ...] = ()

    async def slash(self, command: str, **options: Value) -> Exchange:
        """Send a command, and wait for its answer."""
        return await answer(await self.send(command, **options))

    async def send(self, command: str, **options: Value) -> Exchange:
        given: list[Json] = []
        attachments: Json = {}
        for option, value in options.items():
            given.append({"name": option, "type": _OPTION_TYPES[type(value)], "value": value})
            if isinstance(value, bytes):
                file = self.discord.messages.attach("file.json", value)
                given[-1]["value"], attachments[file["id"]] = file["id"], file
        data = _invocation(command, given) | {"resolved": {"attachments": attachments}}
        return await self.discord.deliver(self._interaction(data))

    async def suggest(self, command: str, option: str, typed: str = "") -> Exchange:
        """Type in a text option, and wait for the suggestions, which are the exchange's `choices`."""
        focused = {"name": option, "type": _OPTION_TYPES[str], "value": typed, "focused": True}
        typing = self._interaction(_invocation(command, [focused])) | {"type": 4}
        return await answer(await self.discord.deliver(typing))

    async def press(self, custom_id: str, message: Json | None = None) -> Exchange:
        """Press a button, by default on a message that the stand-in has not seen, and wait for the answer."""
        message = message or self.discord.messages.create(self.channel.id, {})
        pressed = self._interaction({"custom_id": custom_id, "component_type": 2})
        return await answer(await self.discord.deliver(pressed | {"type": 3, "message": message}))

    async def choose(self, message: Json, label: str) -> Exchange:
        """Press a message's button, or pick its select's option, whose label starts with `label`."""
        for part in parts_of(message):
            if part.get("label", "").startswith(label):
                return await self.press(part["custom_id"], message)
            if values := [o["value"] for o in part.get("options", ()) if o["label"].startswith(label)]:
                data = {"custom_id": part["custom_id"], "component_type": 3, "values": values[:1]}
                picked = self._interaction(data) | {"type": 3, "message": message}
                return await answer(await self.discord.deliver(picked))
        raise AssertionError(f"the message does not offer {label!r}")

    async def submit(self, opened: Exchange, **changes: str | list[str]) -> Exchange:
        """Send a form as it was shown, except for `changes`, which are named by the fields' ids."""
        fields = []
        for part in parts_of(opened.form):
            key, shown = "value", part.get("value")
            if "options" in part:
                key, shown = "values", [option["value"] for option in part["options"] if option["default"]]
            given = {"type": part["type"], "custom_id": part["custom_id"]}
            fields.append({"type": 18, "component": given | {key: changes.get(part["custom_id"], shown)}})
        sent = self._interaction({"custom_id": opened.form["custom_id"], "components": fields})
        return await answer(
            await self.discord.deliver(sent | {"type": 5, "message": opened.payload["message"]})
        )

    def sees(self) -> list[Json]:
        return self.discord.messages.seen_by(self.id, self.channel.id)

    async def tap(self, label: str) -> Exchange:
        """Wait until the newest message has a button whose label starts with `label`, and press it."""

        def offered() -> list[str]:
            parts = (part for row in self.sees()[-1]["components"] for part in row["components"])
            return [part["custom_id"] for part in parts if part.get("label", "").startswith(label)]

        await until(offered)
        return await self.press(offered()[0], self.sees()[-1])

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
            "user": user, "roles": list(self.roles), "flags": 0, "joined_at": NOW,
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
            "locale": "pt-BR", "guild_locale": "en-US", "context": 0,
            "app_permissions": str(_EVERYONE & ~self.channel.denied),
            "entitlements": [], "attachment_size_limit": 10 << 20,
            "authorizing_integration_owners": {"1": self.id} if self.guest else {"0": guild},
        }  # fmt: skip


def _invocation(command: str, options: list[Json]) -> Json:
    name, *subcommand = command.split()
    if subcommand:
        options = [{"name": subcommand[0], "type": 1, "options": options}]
    return {"id": APP_ID, "name": name, "type": 1, "options": options}


async def answer(exchange: Exchange) -> Exchange:
    async with asyncio.timeout(PATIENCE_SECONDS):
        await exchange.answered.wait()
    return exchange
