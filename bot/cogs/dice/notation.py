"""Evaluating dice notation, and writing the result die by die."""

from collections.abc import Callable
from dataclasses import replace

from bot.cogs.dice.mistakes import explain
from bot.i18n import _, ngettext
from bot.markup import clip, plain, unmarked
from bot.ui.reply import Reply
from rules.model.dice import Dice
from rules.model.names import tidy
from rules.notation import BadNotation, Die, Expression, Outcome, Result, parse, roll
from rules.notation.labels import MODIFIER
from rules.notation.tree import Group, Negation, Node, Number, Operation, Pool

SIZE = 1900
"""The most characters in a roll's message. A longer roll shows its totals, and has its dice in a file."""

_SIGNS = {"*": "×", "/": "÷"}
_FATE = {-1: "−", 0: "0", 1: "+"}


def evaluate(text: str, dice: Dice) -> Result:
    """Roll what someone typed, or raise the `Problem` that says what is wrong with it."""
    try:
        return roll(parse(text), dice)
    except BadNotation as mistake:
        raise explain(text, mistake) from None


def show(who: str, result: Result) -> Reply:
    """Build the reply to a roll, with only its totals in bold. `who` is a display name, not yet escaped."""
    who, expression = tidy(who), result.expression
    heading = _heading(plain(who), f"`{_notation(expression)}`", plain(expression.label))
    hint = [*_counting_hint(expression), *_label_hint(expression)]
    text = "\n".join([heading, *_lines(result, markdown=True), *hint])
    if len(text) <= SIZE:
        return Reply(text)

    totals = ", ".join(f"**{outcome.total}**{_verdict(outcome)}" for outcome in result.outcomes)
    summary = "\n".join([totals, "-# " + _("Every die is in the file."), *hint])
    details = [
        _heading(who, _notation(expression), unmarked(expression.label)),
        _("(1) dropped, 6! exploded, 5✓ success"),
        "",
        *_lines(result, markdown=False),
    ]
    return Reply(
        f"{clip(heading, SIZE - len(summary) - 1)}\n{summary}",
        files={_("roll.txt"): "\n".join([*details, ""]).encode()},
    )


def _heading(who: str, notation: str, label: str) -> str:
    return "🎲 " + _("{who} rolls {notation}", who=who, notation=notation) + (f" · {label}" if label else "")


def _notation(expression: Expression) -> str:
    """Write a parsed expression back as standard notation, which may differ from what was typed."""
    text = _written(expression.body, _pool)
    if comparison := expression.comparison:
        text += f" {comparison.relation} {_written(comparison.target, _pool)}"
    return f"{expression.repeats}#{text}" if expression.repeats > 1 else text


def _written(node: Node, pool: Callable[[Pool], str]) -> str:
    """Write an expression's node as text, using `pool` to write each pool of dice."""
    match node:
        case Number(value):
            return str(value)
        case Pool():
            return pool(node)
        case Group(inner):
            return f"({_written(inner, pool)})"
        case Negation(inner):
            return f"-{_written(inner, pool)}"
        case Operation(left, sign, right):
            return f"{_written(left, pool)} {_SIGNS.get(sign, sign)} {_written(right, pool)}"


def _pool(pool: Pool) -> str:
    text = f"{pool.count}d{'F' if pool.fate else pool.sides}"
    text += "".join(reroll.written for reroll in pool.rerolls)
    if explosion := pool.explosion:
        text += "!" if explosion.threshold == pool.sides else f"!{explosion.threshold}"
    for selection in pool.selections:
        text += f"{'k' if selection.keep else 'd'}{'h' if selection.highest else 'l'}{selection.count}"
    if counting := pool.counting:
        text += f"{'>>' if counting.above else '<<'}{counting.threshold}"
    return text


def _lines(result: Result, *, markdown: bool) -> list[str]:
    lines = [_line(result.expression, outcome, markdown) for outcome in result.outcomes]
    return lines if len(lines) == 1 else [f"{place}. {line}" for place, line in enumerate(lines, 1)]


def _line(expression: Expression, outcome: Outcome, markdown: bool) -> str:
    def thrown(pool: Pool) -> str:
        return "[" + ", ".join(_die(die, pool, markdown) for die in outcome.throws[pool]) + "]"

    total = f"**{outcome.total}**" if markdown else str(outcome.total)
    if isinstance(expression.body, Pool) and expression.body.counting:
        total = ngettext("{total} success", "{total} successes", outcome.total, total=total)
    line = f"{_written(expression.body, thrown)} = {total}"
    if comparison := expression.comparison:
        line += f" {comparison.relation} {outcome.target}"
        if not isinstance(comparison.target, Number):
            line += f" ({_written(comparison.target, thrown)})"
        line += f"? {_verdict(outcome)} " + (_("Success") if outcome.passed else _("Failure"))
    return line


def _die(die: Die, pool: Pool, markdown: bool) -> str:
    face = _FATE[die.value] if pool.fate else str(die.value)
    if die.dropped:
        face = f"~~{face}~~" if markdown else f"({face})"
    if die.success:
        face = f"__{face}__✓" if markdown else f"{face}✓"
    if die.exploded:
        face += "!"
    return face


def _verdict(outcome: Outcome) -> str:
    return {True: "✅", False: "❌", None: ""}[outcome.passed]


def _counting_hint(expression: Expression) -> list[str]:
    """A hint on how to count dice, for a roll such as `3d6>=5`. No lines for any other roll.

    Other bots read that as counting successes, while this one compares the total.
    """
    pool, comparison = expression.body, expression.comparison
    if not (isinstance(pool, Pool) and comparison and isinstance(comparison.target, Number)):
        return []
    face = comparison.target.value + {">": 1, "<": -1}.get(comparison.relation, 0)
    if pool.counting or pool.fate or not (pool.count > 1 or pool.explosion) or not 1 <= face <= pool.sides:
        return []
    below = comparison.relation in "<≤" or (comparison.relation == "=" and face == 1)
    counting = f"{_pool(pool)}{'<<' if below else '>>'}{face}"
    hint = _("This compares the total. To count dice, use `{notation}`.", notation=counting)
    if pool.explosion and comparison.relation in ">≥" and 1 < face != pool.explosion.threshold:
        exploding = _pool(replace(pool, explosion=replace(pool.explosion, threshold=face)))
        hint += " " + _("To explode on {face} or more, use `{notation}`.", face=face, notation=exploding)
    return [f"-# {hint}"]


def _label_hint(expression: Expression) -> list[str]:
    """A warning if the roll's label holds what looks like a modifier, which has no effect there."""
    found = MODIFIER.search(expression.label)
    if found is None:
        return []
    return [
        "-# "
        + _(
            "`{modifier}` is part of the label. To make it count, put it right after the dice.",
            modifier=found[0],
        )
    ]
