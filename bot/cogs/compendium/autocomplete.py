"""Suggesting a campaign's entries."""

from collections.abc import Awaitable, Callable

from bot.interactions.autocomplete import Offers, Options, Source, names
from bot.interactions.context import Context
from bot.models.columns import Declared
from bot.models.entries import Entry
from bot.models.records import Campaign
from bot.ui import words

Scope = Callable[[Context], Awaitable[Campaign]]
"""Which campaign a command uses. An open fight may be of another than its channel."""


def choices(kind: type[Entry], scope: Scope = Context.campaign) -> Source:
    async def source(ctx: Context, options: Options) -> Offers:
        campaign = await scope(ctx)
        return names((await ctx.compendium(campaign)).choices(kind, gm=ctx.caller.administers(campaign)))

    return source


def editable(kind: type[Entry]) -> Source:
    async def source(ctx: Context, options: Options) -> Offers:
        return names((await ctx.compendium(await ctx.administered())).shelf(kind).listed())

    return source


def for_field(field: Declared) -> Source | None:
    """The entries that it refers to or, for a list of an enum's values, those."""

    async def values(ctx: Context, options: Options) -> Offers:
        return [(words.term(value), value.value) for value in field.item]

    async def suggestions(ctx: Context, options: Options) -> Offers:
        return [(str(word),) * 2 for word in field.column.suggestions]

    if field.column.suggestions:
        return suggestions
    if field.column.refers_to:
        return choices(field.column.refers_to)
    return values if field.many and field.column.spellings else None
