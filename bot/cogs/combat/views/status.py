"""Whose turn it is, and whom to tell."""

from bot.i18n import _, ngettext
from bot.ui import words
from bot.ui.markup import bold, listed
from rules import turns
from rules.state import Fight, Phase

MOST_NAMED = 4
MOST_PINGED = 50


def turn_line(fight: Fight) -> str:
    if fight.phase is Phase.ENDED:
        return ""
    if fight.phase is Phase.INITIATIVE:
        return "⏳ " + _("Players roll **Initiative**; then the GM starts with **Next**.")
    pointed = fight.pointed
    if pointed is None:
        return "⏸️ " + _("Nobody can act.")
    who = bold(pointed.name)
    if not fight.touched:
        line = "▶️ " + _("{who}'s turn · {actions}", who=who, actions=words.actions(fight.actions_left))
        others = [c.name for c in turns.takers(fight)]
        return line + (
            "\n-# " + _("May act first: {names}", names=listed(others, MOST_NAMED)) if others else ""
        )
    line = "▶️ " + ngettext(
        "{who} has {n} Action left.", "{who} has {n} Actions left.", fight.actions_left, who=who
    )
    if fight.actions_left == 0:
        line = "⏸️ " + _("{who} has no Actions left.", who=who)
    following = [c.name for c in turns.ready(fight.but(actions_left=0))]
    shown = following[:1] if fight.actions_left else following
    return f"{line}\n" + _("Next: {names}", names=listed(shown, MOST_NAMED)) if following else line


def band_mark(fight: Fight) -> str:
    """Changes whenever a band opens."""
    return f"{fight.round}:{fight.band}" if fight.round else ""


def called_players(before: Fight, after: Fight) -> list[int]:
    """The players whose turn has come: a whole band when it opens, and then whoever is pointed at."""
    if after.pointed is None or (before.turn == after.turn and before.active is not None):
        return []
    called = [] if after.touched else [after.pointed]
    if band_mark(before) != band_mark(after):
        called += turns.takers(after.but(touched=False))
    return list(dict.fromkeys(c.player for c in sorted(called, key=lambda c: c.id) if c.player))[:MOST_PINGED]
