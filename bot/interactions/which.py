"""Asking which of several names was meant, and running the command again with the answer."""

from collections.abc import Awaitable, Callable, MutableMapping, Sequence
from typing import Any, NamedTuple

from cachetools import TTLCache

from bot.i18n import _
from bot.interactions.lookup import Ambiguous
from bot.interactions.request import Request
from bot.markup import listed
from bot.problem import Problem
from bot.ui.components import Payload
from bot.ui.pickers import MOST_OPTIONS, picker
from bot.ui.reply import Reply

Run = Callable[..., Awaitable[Reply]]
"""A command: it takes the request, and its options as keywords."""


class _Question(NamedTuple):
    """A command in whose `option` the `typed` name could mean any of `names`."""

    run: Run
    options: dict[str, Any]
    option: str
    typed: str
    names: Sequence[str]


_waiting: MutableMapping[int, _Question] = TTLCache(200, 15 * 60)
"""The commands that await a choice, by interaction id.

They are kept in memory because their options do not fit in a button's id.
"""


class WhichButton(Payload, verb="which"):
    question: int
    answer: int


async def asking(run: Run, request: Request, /, **options: Any) -> Reply:
    """Run a command. If a name in its options is ambiguous, reply with a picker of the candidates."""
    try:
        return await run(request, **options)
    except Ambiguous as doubt:
        names, question = doubt.names[:MOST_OPTIONS], request.interaction.id
        for option, typed in options.items():
            if type(typed) is str and doubt.typed in _parts(typed):
                _waiting[question] = _Question(run, options, option, doubt.typed, names)
                prompt = _("Which one? {names}", names=listed(doubt.names))
                return picker(prompt, [(name, WhichButton(question, n)) for n, name in enumerate(names)])
        raise


async def answer(request: Request, press: WhichButton) -> Reply:
    """Run the waiting command again, with the name that was picked."""
    if (asked := _waiting.get(press.question)) is None:
        raise Problem(_("That question has expired. Type the command again, with the whole name."))
    name, parts = asked.names[press.answer], _parts(asked.options[asked.option])
    chosen = ", ".join(name if part == asked.typed else part for part in parts)
    return await asking(asked.run, request, **asked.options | {asked.option: chosen})


def _parts(typed: str) -> list[str]:
    return [part.strip() for part in typed.split(",")]
