"""`@command`, for a cog's method that takes a `Request` and annotated options, and gives a `Reply`."""

import asyncio
import contextlib
import functools
import inspect
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Protocol, cast, get_args

import discord
from discord import app_commands

from bot.cogs.combat import autocomplete
from bot.cogs.simulation.simulator import Simulator
from bot.i18n import _, option_name
from bot.interactions.dispatcher import Dispatcher
from bot.interactions.localisation import described
from bot.interactions.request import Request
from bot.problem import Problem
from bot.storage.database import Unavailable
from bot.ui.reply import Reply
from rules import limits
from rules.names import key, tidy

LONG_LIST = 6000
SUGGESTION_SECONDS = 2

Method = Callable[..., Awaitable[Reply]]
Command = app_commands.Command[Any, ..., None]


class Services(Protocol):
    """What the cogs need of the client."""

    dispatcher: Dispatcher
    simulator: Simulator


def services(interaction: discord.Interaction) -> Services:
    return cast(Services, interaction.client)


@dataclass(frozen=True)
class Option:
    """Goes in an option's `Annotated` type."""

    description: str
    suggest: autocomplete.Source | None = None
    most: int = limits.NAME
    """The longest text that it takes."""
    many: bool = False
    """Whether it is a comma-separated list."""

    def accept(self, name: str, value: object, default: object) -> object:
        """Tidy a text, and take a blank one as not given."""
        if type(value) is not str:
            return value
        text, most = tidy(value), LONG_LIST if self.many else self.most
        if len(text) > most:
            raise Problem(
                _(
                    "`{option}` takes at most {most} characters. Shorten it and try again.",
                    option=option_name(name),
                    most=most,
                )
            )
        if key(text):
            return text
        if default is inspect.Parameter.empty:
            raise Problem(
                _("`{option}` cannot be blank. Fill it in and try again.", option=option_name(name))
            )
        return default


class _Choices(app_commands.Transformer):
    """An enum's values as choices; discord.py would show its members' English names."""

    def __init__(self, enum: type[StrEnum]) -> None:
        self._enum = enum

    @property
    def choices(self) -> list[app_commands.Choice[Any]]:
        return [
            app_commands.Choice(name=app_commands.locale_str(member.value), value=member.value)
            for member in self._enum
        ]

    async def transform(self, interaction: discord.Interaction, value: str, /) -> StrEnum:
        return self._enum(value)


def command(name: str, description: str, *, anywhere: bool = False) -> Callable[[Method], Command]:
    """`anywhere` also offers it in direct messages."""

    def declare(method: Method) -> Command:
        cog, first, *parameters = inspect.signature(method).parameters.values()
        options: dict[str, Option] = {p.name: get_args(p.annotation)[1] for p in parameters}
        defaults = {p.name: p.default for p in parameters}

        @functools.wraps(method)
        async def callback(self: object, interaction: discord.Interaction, **given: object) -> None:
            async def handle(request: Request) -> Reply:
                request.options = {n: options[n].accept(n, value, defaults[n]) for n, value in given.items()}
                return await method(self, request, **request.options)

            label = interaction.command.qualified_name if interaction.command else name
            await services(interaction).dispatcher.serve(interaction, label, handle)

        signature = inspect.Signature(
            [cog, first, *(p.replace(annotation=_wire_type(p)) for p in parameters)]
        )
        cast(Any, callback).__signature__ = signature
        app_commands.describe(**{n: described(option.description) for n, option in options.items()})(callback)
        app_commands.allowed_contexts(guilds=True, dms=anywhere)(callback)
        declared: Command = app_commands.command(name=name, description=described(description))(callback)
        for parameter, option in options.items():
            if option.suggest:
                declared.autocomplete(parameter)(_completer(option.suggest, many=option.many))
        return declared

    return declare


def _wire_type(parameter: inspect.Parameter) -> Any:
    declared = get_args(parameter.annotation)[0]
    for kind in (declared, *get_args(declared)):
        if isinstance(kind, type) and issubclass(kind, StrEnum):
            return _Choices(kind)
    return declared


def _completer(source: autocomplete.Source, *, many: bool) -> Any:
    async def complete(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        options = dict(iter(interaction.namespace)) | {"/": cast(dict[str, Any], interaction.data)["name"]}
        offers: autocomplete.Offers = []
        with contextlib.suppress(Problem, Unavailable, TimeoutError):
            async with asyncio.timeout(SUGGESTION_SECONDS):
                request = services(interaction).dispatcher.request(interaction)
                await request.settle_language()
                offers = await request.read(source, options)
        return [
            app_commands.Choice(name=label, value=value)
            for label, value in autocomplete.narrowed(offers, typed, many=many)
        ]

    complete.__qualname__ = "complete"
    return complete
