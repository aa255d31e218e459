"""A Test that several combatants roll, as text: its stakes once, then a line for each of them."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.i18n import _
from bot.markup import bold, plain
from bot.ui import rolls, words
from rules.events import Factor, Stakes
from rules.model.dice import Roll


class Result(NamedTuple):
    """How the Test went for one combatant."""

    who: str
    roll: Roll
    factors: Sequence[Factor] = ()
    effects: Sequence[str] = ()
    """What followed from the roll, as escaped phrases such as "2 damage"."""


def lines(results: Sequence[Result], stakes: Stakes | None, topic: str = "", *, is_save: bool) -> list[str]:
    """Write the Test's heading and a line for each result. Modifiers that all share go in the heading."""
    shared = [f for f in results[0].factors if all(f in result.factors for result in results)]
    top = heading(stakes, topic, is_save=is_save) + rolls.causes(shared)
    own = (r._replace(factors=[f for f in r.factors if f not in shared]) for r in results)
    return [top, *(line(result, stakes) for result in own)]


def heading(stakes: Stakes | None, topic: str = "", *, is_save: bool) -> str:
    """Name a Test and what a failure costs: `Save Test (gas) or 2 damage`."""
    test = (_("Save Test") if is_save else _("Test")) + (f" ({plain(topic)})" if topic else "")
    if stakes is None:
        return test
    costs = [_("**{damage} damage**", damage=stakes.damage)] if stakes.damage else []
    costs += [words.condition(stakes.condition)] if stakes.condition else []
    return _("{test} or {stakes}", test=test, stakes=" + ".join(costs))


def line(result: Result, stakes: Stakes | None) -> str:
    """Write one combatant's dice, name and outcome. Without stakes, the outcome counts the successes."""
    successes = result.roll.successes
    if successes:
        verdict = [_("escapes") if stakes else rolls.successes(result.roll)]
    else:
        verdict = [] if stakes and result.effects else [_("fails")]
    outcome = ", ".join([*verdict, *result.effects]) + rolls.causes(result.factors) + rolls.mark(result.roll)
    return f"🎲 {rolls.faces(result.roll)}  {bold(result.who)}: {outcome}"
