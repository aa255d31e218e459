"""Asking which of several names was meant, and running the command again with the answer."""

from collections.abc import Awaitable, Callable, MutableMapping
from functools import partial
from typing import Any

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

_waiting: MutableMapping[int, list[Run]] = TTLCache(200, 15 * 60)
"""The commands that await a choice, by interaction id, with one version for each possible answer.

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
            parts = [part.strip() for part in typed.split(",")] if type(typed) is str else []
            if doubt.typed in parts:
                answers = [
                    ", ".join(name if part == doubt.typed else part for part in parts) for name in names
                ]
                _waiting[question] = [
                    partial(asking, run, **options | {option: answer}) for answer in answers
                ]
                prompt = _("Which one? {names}", names=listed(doubt.names))
                return picker(prompt, [(name, WhichButton(question, n)) for n, name in enumerate(names)])
        raise


async def answer(request: Request, press: WhichButton) -> Reply:
    """Run the waiting command again, with the name that was picked."""
    if (runs := _waiting.get(press.question)) is None:
        raise Problem(_("That question has expired. Type the command again, with the whole name."))
    return await runs[press.answer](request)
