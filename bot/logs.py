"""Logging that never shows a secret, whichever library writes it."""

import logging
import re
from urllib.parse import quote

import discord

from bot.settings import Settings

_INTERACTION_TOKEN = re.compile(r"""(/(?:webhooks|interactions)/\d+/|["']token["']: ?["'])[\w.-]+""")


def redact(text: str, settings: Settings) -> str:
    password = settings.url.password or str(settings.url.query.get("password", ""))
    for secret in filter(None, (settings.token, password, quote(password, safe=""))):
        text = text.replace(secret, "***")
    return _INTERACTION_TOKEN.sub(r"\1***", text)


class _Redacting(logging.Formatter):
    def __init__(self, settings: Settings) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._settings = settings

    def format(self, record: logging.LogRecord) -> str:
        return redact(super().format(record), self._settings)


def configure(settings: Settings) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Redacting(settings))
    logging.basicConfig(level=settings.log_level, handlers=[handler])
    for chatty in ("aiosqlite", "alembic", "PIL"):
        logging.getLogger(chatty).setLevel(logging.WARNING)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
