"""Explaining invalid dice notation: where the mistake is, what it is, and what to type instead."""

import unicodedata

from bot.i18n import N_, _, number
from bot.markup import unmarked
from bot.problem import Problem
from rules.model.names import tidy
from rules.notation import BadNotation, Reason, repair

# How many characters to show before and after a mistake. On a phone, a code block wraps past about 34
# columns, which would put the caret in the wrong place.
_BEFORE = 20
_AFTER = 12

_ADVICE = {
    Reason.NO_DICE: N_("Start with the dice, as in `2d6` or `1d20+5 attack`."),
    Reason.UNEXPECTED: N_(
        "This is not dice notation. Write rolls like `2d6+3`, `4d6kh3`, `3d6>>5` or `6#4d6`."
    ),
    Reason.MISSING_VALUE: N_("A number or dice should come here, as in `2d6+3`."),
    Reason.MISSING_NUMBER: N_("A number should come here, as in `2d6`, `4d6kh3` or `3d6>>5`."),
    Reason.MISSING_OPERATOR: N_(
        'A sign such as `+` is missing. If this is a label, put it in quotes: `2d6 "3 goblins"`.'
    ),
    Reason.UNBALANCED: N_("This parenthesis is unmatched. Use them in pairs, as in `(1d6+2)*3`."),
    Reason.DECIMAL: N_("Use whole numbers, with no separators. For one and a half times, write `2d6*3/2`."),
    Reason.DOUBLED_SIGN: N_("Use one sign at a time. To add 2 to each die of `4d6`, write `4d6+8`."),
    Reason.LOOSE_COUNT: N_(
        "This could be more dice or a drop. Add dice as in `4d6+2d4`, or drop as in `4d6d1+2`."
    ),
    Reason.MISPLACED_MODIFIER: N_(
        "Keeping, dropping, exploding and counting go right after the dice, as in `4d6kh3+2`."
    ),
    Reason.REPEATED_MODIFIER: N_(
        "The same dice can explode, be kept and be counted only once each, as in `5d6!kh3>>5`."
    ),
    Reason.UNKNOWN_MODIFIER: N_(
        "I don't know this modifier. I can keep (`kh3`), drop (`dl1`), reroll (`r1`), explode (`!`) and "
        "count (`>>5`). If it is a label, put it in quotes."
    ),
    Reason.GLUED_LABEL: N_("Leave a space before the label, as in `2d6+1 damage`."),
    Reason.MARKED_LABEL: N_(
        "A label needs only a space: `2d6 fire`. Here `#` repeats a roll, as in `6#4d6`."
    ),
    Reason.NOTATION_IN_LABEL: N_(
        "This is inside the label, so it would not count. Put the label last (`1d8+1d6 sword and fire`), or"
        ' in quotes if it is only text (`1d8 "sword +1"`).'
    ),
    Reason.ADVANTAGE: N_(
        "A word does not change the dice. Use `2d20kh1` for Advantage, `2d20kl1` for Disadvantage, or "
        "`/test` with `mode` for a Test. If it is a label, put it in quotes."
    ),
    Reason.TOO_LONG: N_("A roll has at most {most} characters, label included. Shorten it."),
    Reason.TOO_DEEP: N_("Parentheses go at most {most} deep. Remove some."),
    Reason.NUMBER_TOO_BIG: N_("Numbers go up to {most}. Use a smaller one."),
    Reason.TOTAL_TOO_BIG: N_("This could pass {most}, the largest total. Use smaller numbers."),
    Reason.TOO_MANY_DICE: N_(
        "A roll has at most {most} dice, repeats included. Split it into smaller rolls."
    ),
    Reason.ZERO_DICE: N_("Roll at least one die, as in `1d6`."),
    Reason.BAD_SIDES: N_("A die has from 1 to {most} sides, as in `d6` or `d100`."),
    Reason.BAD_REPEATS: N_("Repeat a roll from 1 to {most} times, as in `6#4d6`."),
    Reason.BAD_KEEP: N_("Keep at least one die, and no more than there are ({most}), as in `4d6kh3`."),
    Reason.BAD_DROP: N_(
        "Drop at least one die and leave at least one, as in `4d6d1`. To add dice, use `+`: `1d20+d6`."
    ),
    Reason.CANNOT_EXPLODE: N_(
        "These dice cannot explode that way. Use numbered dice and a face they have, as in `3d6!5`."
    ),
    Reason.ENDLESS_EXPLOSION: N_(
        "Every face would explode, so the roll would never end. Explode on 2 or more, as in `d6!5`."
    ),
    Reason.RUNAWAY_EXPLOSION: N_(
        "The explosions passed the limit of {most} dice. Roll fewer dice, or explode on fewer faces."
    ),
    Reason.CANNOT_REROLL: N_(
        "These dice cannot be rerolled that way. Use numbered dice and a face they have, as in `4d6r1`."
    ),
    Reason.ENDLESS_REROLL: N_(
        "Every face would be rerolled, so the roll would never end. Leave one face out, or reroll once with "
        "`ro`."
    ),
    Reason.RUNAWAY_REROLL: N_(
        "The rerolls passed the limit of {most} dice. Roll fewer dice, or reroll fewer faces."
    ),
    Reason.DIVISION_BY_ZERO: N_("This divides by zero. Use a divisor that cannot be zero, as in `2d6/2`."),
}


def explain(text: str, mistake: BadNotation) -> Problem:
    facts = {name: number(value) for name, value in mistake.facts.items()}
    lines = [
        _("I can't roll this. See character {position}:", position=mistake.position + 1),
        _pointer(tidy(text), mistake.position),
        _(_ADVICE[mistake.reason], **facts),
    ]
    if (guess := repair(text, mistake)) and "`" not in guess and guess == unmarked(guess):
        lines.append(_("Did you mean `{notation}`?", notation=guess))
    return Problem("\n".join(lines))


def _pointer(text: str, position: int) -> str:
    """Write a code block with the text around `position`, and a caret under that character."""
    # Replace backticks, which cannot be escaped inside a code block.
    text = text.replace("`", "'")
    text, position = unmarked(text), len(unmarked(text[:position]))
    start, end = max(0, position - _BEFORE), position + _AFTER
    before = ("…" if start else "") + text[start:position]
    after = text[position:end] + ("…" if end < len(text) else "")
    columns = sum(2 if unicodedata.east_asian_width(character) in "WF" else 1 for character in before)
    return f"```\n{before}{after}\n{' ' * columns}^\n```"
