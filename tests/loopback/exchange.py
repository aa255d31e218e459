"""`Exchange`: one interaction that was sent to the bot, and everything that the bot answered."""

import asyncio
import time
from dataclasses import dataclass, field
from typing import Any

Json = dict[str, Any]

EPHEMERAL = 1 << 6


@dataclass
class Exchange:
    payload: Json
    sent_at: float = field(default_factory=time.perf_counter)
    callbacks: int = 0
    """How many times the bot tried to acknowledge the interaction. Only the first try can succeed."""
    acknowledged: bool = False
    answered: asyncio.Event = field(default_factory=asyncio.Event)
    seconds: float = 0.0
    """The time from the interaction's delivery to its answer."""
    placeholder: Json | None = None
    """The "thinking" message of a deferral, until it is filled or deleted."""
    original: Json | None = None
    messages: list[Json] = field(default_factory=list)
    choices: list[Json] = field(default_factory=list)
    """The suggestions that answered an autocomplete interaction."""
    form: Json = field(default_factory=dict)
    """The form that answered the interaction."""
    reaches: set[str] = field(default_factory=set)
    """The ids of the messages that the interaction's token can edit."""

    def finish(self, message: Json | None = None) -> None:
        if message is not None and message not in self.messages:
            self.messages.append(message)
        self.placeholder = None
        if not self.answered.is_set():
            self.seconds = time.perf_counter() - self.sent_at
            self.answered.set()

    @property
    def text(self) -> str:
        texts = [message["content"] for message in self.messages]
        texts += [embed.get("description", "") for message in self.messages for embed in message["embeds"]]
        return "\n".join(filter(None, texts))

    @property
    def private(self) -> bool:
        return bool(self.messages) and all(message["flags"] & EPHEMERAL for message in self.messages)

    @property
    def public(self) -> bool:
        return bool(self.messages) and not self.messages[0]["flags"] & EPHEMERAL
