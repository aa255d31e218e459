"""Autocomplete.

Each feature's `Source` returns labels and values, and must offer only what the caller may see.
"""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable, Iterable, Mapping
from typing import Any

import discord
from discord import app_commands

from bot.interactions.context import Context
from bot.interactions.dispatcher import dispatcher_of
from bot.markup import unmarked
from bot.problem import Problem
from bot.storage.engine.database import Unavailable
from bot.ui import words
from rules.model.names import Named, key, tidy
from rules.model.sheets import Weapon

Options = Mapping[str, Any]
"""The command's options, as typed so far."""
Offers = list[tuple[str, str]]
Source = Callable[[Context, Options], Awaitable[Offers]]

MOST = 25
LONGEST = 100
LONGEST_TYPED = 300
SECONDS = 2


def names(things: Iterable[Named]) -> Offers:
    return [(words.weapon_name(t) if isinstance(t, Weapon) else t.name, t.name) for t in things]


def narrowed(offers: Offers, typed: str, *, many: bool) -> Offers:
    """Filter suggestions to those that contain the typed text, with those that start with it first.

    With `many`, the text is a comma-separated list, and only its last item is completed.
    """
    if len(typed) > LONGEST_TYPED:
        return []
    typed = tidy(typed)
    head, comma, last = typed.rpartition(",") if many else ("", "", typed)
    wanted, done = key(last), {key(part) for part in head.split(",")}
    found = [(label, value) for label, value in offers if wanted in key(value) + key(label.split(" · ")[0])]
    found.sort(key=lambda offer: not key(offer[1]).startswith(wanted))
    if comma:
        found = [(f"{head}, {value}",) * 2 for _label, value in found if key(value) not in done]
    return [(unmarked(label)[:LONGEST], value) for label, value in found if len(value) <= LONGEST][:MOST]


def completer(source: Source, *, many: bool) -> Any:
    """Build discord.py's autocomplete callback for a source.

    A refusal, outage or timeout suggests nothing.
    """

    async def complete(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        offers: Offers = []
        with contextlib.suppress(Problem, Unavailable, TimeoutError):
            async with asyncio.timeout(SECONDS):
                request = dispatcher_of(interaction).request(interaction)
                await request.settle_language()
                options = {
                    name: tidy(value[:LONGEST_TYPED]) if isinstance(value, str) else value
                    for name, value in interaction.namespace
                }
                offers = await request.read(source, options)
        return [
            app_commands.Choice(name=label, value=value)
            for label, value in narrowed(offers, typed, many=many)
        ]

    complete.__qualname__ = "complete"
    return complete
