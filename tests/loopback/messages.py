"""The messages and files that the stand-in holds."""

import itertools
import time

from tests.loopback.exchange import Json

APP_ID = "900000000000000001"
BOT_USER = {"id": APP_ID, "username": "Peleja", "discriminator": "0", "avatar": None, "bot": True}
NOW = "2026-01-01T00:00:00+00:00"

_increment = itertools.count()


def snowflake() -> str:
    return str((int(time.time() * 1000) - 1420070400000) << 22 | next(_increment) % (1 << 22))


def parts_of(holder: Json) -> list[Json]:
    """The buttons, selects and text inputs of a message or a form."""
    rows = holder.get("components") or []
    return [part for row in rows for part in row.get("components") or [row["component"]]]


class Messages:
    def __init__(self, url: str) -> None:
        self._url = url
        self.by_id: dict[str, Json] = {}
        self.files: dict[str, bytes] = {}
        self.readers: dict[str, str] = {}
        """The id of the user who sees each private message, by the message's id."""
        self.replies: dict[str, str] = {}
        """The id of the message that each message is shown as a reply to, by the reply's id."""

    def seen_by(self, user: str, channel: str) -> list[Json]:
        here = (message for message in self.by_id.values() if message["channel_id"] == channel)
        return [message for message in here if self.readers.get(message["id"], user) == user]

    def broken_replies(self) -> list[Json]:
        """The public messages that are shown as replies to a deleted or private message."""
        public = self.by_id.keys() - self.readers.keys()
        return [self.by_id[key] for key, to in self.replies.items() if key in public and to not in public]

    def create(self, channel: str, body: Json) -> Json:
        message: Json = {
            "id": snowflake(), "channel_id": channel, "author": BOT_USER, "type": 0, "content": "",
            "timestamp": NOW, "edited_timestamp": None, "tts": False, "pinned": False,
            "flags": body.get("flags") or 0, "mention_everyone": False, "mentions": [], "mention_roles": [],
            "attachments": [], "embeds": [], "components": [],
        }  # fmt: skip
        self.by_id[message["id"]] = message
        return self.edit(message, body)

    def edit(self, message: Json, body: Json) -> Json:
        """Apply a request's body to a message. As on Discord, an edit cannot change who sees the message."""
        for key, empty in (("content", ""), ("embeds", []), ("components", [])):
            if key in body:
                message[key] = body[key] or empty
        if "allowed_mentions" in body:
            message["allowed_mentions"] = body["allowed_mentions"]
        if body.get("files") or "attachments" in body:
            message["attachments"] = [self.attach(*file) for file in body.get("files", {}).items()]
        return message

    def attach(self, name: str, data: bytes) -> Json:
        key = snowflake()
        self.files[key] = data
        url = f"{self._url}/files/{key}"
        return {"id": key, "filename": name, "size": len(data), "url": url, "proxy_url": url}
