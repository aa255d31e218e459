"""The message that asks for a Test and gathers its results."""

from collections.abc import Iterator

import discord

from bot.cogs.asking.buttons import AnswerButton, UndoAnswerButton
from bot.cogs.combat.play.between_fights import note_on_brief
from bot.cogs.sheets.change_lines import successes
from bot.i18n import _
from bot.markup import bold, clip, joined, plain, unmarked
from bot.models.asked_tests import AskedTest, Result, Roller
from bot.ui import rolls, words
from bot.ui.components import PER_ROW, Payload, button, in_rows
from bot.ui.pickers import selects
from bot.ui.reply import EMBED_TEXT, Reply, Row
from rules import Mode
from rules.events import Cause
from rules.model import limits

SHORT_NAME = 20
"""The length that names are cut to when space is short. 25 results then fit an embed, even if escaped."""


def message(campaign: int, key: int, asked: AskedTest) -> Reply:
    """Build the message that asks for a Test, with the results so far and the buttons that roll.

    The pings, the question and the stakes go in `content`, because push notifications do not show embeds.
    """
    pings = list(dict.fromkeys(r.player for r in asked.rollers if r.is_pinged))
    heading = [_("Roll a Save Test") if asked.is_save else _("Roll a Test")]
    heading += [bold(unmarked(asked.topic))] if asked.topic else []
    heading += [words.term(asked.mode)] if asked.mode is not Mode.NORMAL else []
    note = note_on_brief([asked.condition]) if asked.condition and asked.fight is None else ""
    lines = ["📣 " + " · ".join(heading), _stakes(asked), note, " ".join(f"<@{user}>" for user in pings)]
    embed = discord.Embed(description=_lines(asked)).set_footer(text=_tally(asked))
    rolling = [
        button(_("Roll"), AnswerButton(key), lit=True),
        button(_("Roll for the rest"), AnswerButton(key, for_the_rest=True)),
    ]
    rows: list[Row] = [rolling] if any(r.is_awaited for r in asked.rollers) else []
    return Reply("\n".join(filter(None, lines)), embed, [*rows, *_undos(campaign, key, asked)], pings=pings)


def is_behind(shown: discord.Message, reply: Reply) -> bool:
    """Whether the message `shown` in Discord is out of date, judging by its tally and that of `reply`."""
    return reply.embed is not None and [e.footer.text for e in shown.embeds] != [reply.embed.footer.text]


def outcome(roller: Roller, longest_name: int = limits.NAME) -> str:
    """Write a roller's line: their name, with their dice and successes if they have rolled."""
    name = bold(clip(roller.name, longest_name))
    if result := roller.result:
        dice = f"🎲 {rolls.faces(result.roll)} → {successes(result.roll.successes)}"
        return f"{'✅' if result.roll.successes else '❌'} {name} {dice}"
    return f"🚪 {name} · {_('is no longer in play')}" if roller.is_gone else f"⏳ {name}"


def _stakes(asked: AskedTest) -> str:
    stakes = [_("{points} damage", points=asked.damage)] if asked.damage else []
    stakes += [words.condition(asked.condition)] if asked.condition else []
    return _("On a failure: {stakes}", stakes=" · ".join(stakes)) if stakes else ""


def _undos(campaign: int, key: int, asked: AskedTest) -> list[Row]:
    """An **Undo** for each roll that changed a sheet between fights."""
    options: list[tuple[str, Payload]] = [
        (_("Undo") + f": {r.name}", UndoAnswerButton(key, campaign, r.result.entry))
        for r in asked.rollers
        if r.result and r.result.entry and asked.has_stakes
    ]
    if len(options) > PER_ROW:
        return selects(options, _("Undo one of these…"))
    return in_rows([button(*option) for option in options])


def _lines(asked: AskedTest) -> str:
    """List every roller's result. To fit an embed, drop the modifiers first, then shorten long names."""
    text = "\n".join(outcome(r) + _suffered(asked, r.result) + _modifiers(r) for r in asked.rollers)
    for longest_name in (limits.NAME, SHORT_NAME):
        if len(text) > EMBED_TEXT:
            text = "\n".join(
                outcome(r, longest_name) + _suffered(asked, r.result, brief=True) for r in asked.rollers
            )
    return text


def _suffered(asked: AskedTest, result: Result | None, *, brief: bool = False) -> str:
    """What the stakes did to a roller, as the end of their line."""

    def facts(result: Result) -> Iterator[str]:
        if result.health:
            yield words.health(result.health)
        if result.is_afflicted and asked.condition and not brief:
            yield plain(asked.condition.name)
        if asked.has_stakes and not (result.roll.successes or result.health or result.is_afflicted):
            yield _("no effect")

    return "".join(f" · {fact}" for fact in facts(result)) if result else ""


def _modifiers(roller: Roller) -> str:
    """What modified a roll, apart from the mode in the heading, and the conditions that it used up."""
    result = roller.result
    if result is None:
        return ""
    ended = " · " + _("used up: {conditions}", conditions=joined(result.ended)) if result.ended else ""
    return rolls.causes([f for f in result.factors if f.cause is not Cause.CHOSEN]) + ended


def _tally(asked: AskedTest) -> str:
    results = [roller.result for roller in asked.rollers if roller.result]
    passed, awaited = sum(bool(r.roll.successes) for r in results), sum(r.is_awaited for r in asked.rollers)
    tally = _("Passed: {passed} of {rolled}", passed=passed, rolled=len(results))
    waiting = _("Yet to roll: {count}", count=awaited)
    return " · ".join([tally] * bool(results or not awaited) + [waiting] * bool(awaited))
