"""Offering to keep an unknown weapon or Trait on the sheet alone, and repeating the edit with the answer."""

from collections.abc import Awaitable, Callable, MutableMapping, Sequence
from dataclasses import replace

from cachetools import TTLCache

from bot.cogs.sheets.name_lists import Consent, UnknownTraits, UnknownWeapon
from bot.i18n import _
from bot.interactions.request import Request
from bot.markup import bold, listed
from bot.problem import Problem
from bot.ui import words
from bot.ui.components import Payload, button
from bot.ui.reply import Pressed, Reply
from rules.model.names import key
from rules.model.sheets import Group

Attempt = Callable[[Request, Consent], Awaitable[Reply]]
"""Creates or edits a sheet, given what its author has agreed to so far."""

_waiting: MutableMapping[int, tuple[Attempt, Sequence[Consent]]] = TTLCache(200, 15 * 60)
"""The refused edits, by interaction id, with the consent that each of the refusal's buttons gives.

They are kept in memory because their options do not fit in a button's id.
"""


class KeepNameButton(Payload, verb="keep-name"):
    question: int
    answer: int


async def offering(request: Request, attempt: Attempt, consent: Consent | None = None) -> Reply:
    """Run an edit. If it names an unknown weapon or Trait, reply with the refusal and its buttons."""
    consent = consent or Consent()
    try:
        return await attempt(request, consent)
    except UnknownWeapon as unknown:
        text = f"{unknown.text}\n" + _(
            "To make {name} a weapon of this sheet's own, tap its group.", name=bold(unknown.name)
        )
        answers = {
            words.term(group).capitalize(): consent._replace(
                weapons={**consent.weapons, key(unknown.name): group}
            )
            for group in Group
        }
    except UnknownTraits as unknown:
        text = f"{unknown.text}\n" + _(
            "**Just note it** puts {names} on the sheet, with no effect on the dice.",
            names=listed(unknown.names),
        )
        if len(unknown.names) > 1:
            text += " " + _("If that is one name, type it in quotes.")
        answers = {_("Just note it"): consent._replace(labels=consent.labels.union(map(key, unknown.names)))}
    question = request.interaction.id
    _waiting[question] = attempt, list(answers.values())
    row = [button(label, KeepNameButton(question, place)) for place, label in enumerate(answers)]
    return Reply(text, rows=[row], private=True)


async def answer(request: Request, press: KeepNameButton) -> Reply:
    if (waiting := _waiting.get(press.question)) is None:
        raise Problem(_("That question has expired, and nothing was saved. Make the change again."))
    attempt, answers = waiting
    return replace(await offering(request, attempt, answers[press.answer]), pressed=Pressed.REPLACED)
