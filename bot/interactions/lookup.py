"""From a typed name to the thing that it names."""

import difflib
from collections.abc import Iterable, Sequence

from bot.i18n import _
from bot.problem import Problem
from bot.ui.markup import bold, clip, listed
from rules import limits
from rules.names import N, key, matches


def find(typed: str, things: Iterable[N]) -> N:
    """An exact match, or else a unique prefix; otherwise the refusal lists the candidates."""
    things = list(things)
    found = matches(typed, things)
    if len(found) == 1:
        return found[0]
    shown = bold(clip(typed, limits.NAME))
    if found:
        names = listed(thing.name for thing in found)
        raise Problem(_("{typed} could be {names}. Type more of the name.", typed=shown, names=names))
    if not things:
        raise Problem(
            _(
                "I found no {typed}, as there is nothing to choose from yet. Create or add one first.",
                typed=shown,
            )
        )
    wanted = key(typed)[: limits.NAME]
    things.sort(key=lambda thing: -difflib.SequenceMatcher(None, wanted, key(thing.name)).quick_ratio())
    names = listed(thing.name for thing in things)
    raise Problem(_("I found no {typed}. Choose from {names}.", typed=shown, names=names))


def find_all(typed: str, things: Sequence[N]) -> list[N]:
    """The things in a comma-separated list, each once. A name may itself hold commas."""
    by_key = {key(thing.name): thing for thing in things}
    parts, names = typed.split(","), {}
    while parts:
        # A name of 50 characters cannot span more parts than that.
        spans = range(min(len(parts), limits.NAME), 1, -1)
        size = next((size for size in spans if key(",".join(parts[:size])) in by_key), 1)
        name, parts = ",".join(parts[:size]), parts[size:]
        if key(name):
            names[key(name)] = name.strip()
    found = [find(name, things) for name in names.values() or [typed]]
    return list({key(thing.name): thing for thing in found}.values())
