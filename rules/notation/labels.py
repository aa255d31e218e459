"""Where the label starts in lower-case text, and whether it hides something meant to be rolled."""

import re

from rules.notation.mistakes import BadNotation, Reason
from rules.notation.tree import Expression

_LETTER = r"[^\W\d_]"
_WORD_ENDS = rf"(?!{_LETTER}|['’-]{_LETTER})"

QUOTED = re.compile(r'["“][^"“”]*["”]')
FOREIGN_MODIFIER = re.compile(
    r"[a-z]{1,3}[<>=≤≥]*[0-9]"
    rf"|(?:[befhlprsx]|i[er]|r[aor]|m[ai]|n[rs]|c[fs]|ul){_WORD_ENDS}"
    r"|(?:keep|drop|reroll|explode|min|max|plus|minus|times|mais|menos|vezes) ?(?:[0-9]|low|high)"
)

_NOTATION = rf"[-+*/()<>=≤≥!#%0-9]|df|(?:[dk][hl]?|t|cs){_WORD_ENDS}"
_MENTION_OR_ORDINAL = r"<(?:[@#]|a?:)|[0-9]+[ºª°]"
_WRAPPED_WORDS = rf"\((?!df){_LETTER}{{2}}|\*+(?!df){_LETTER}{{2}}[^*]*\*"
_START = re.compile(rf"(?<= )(?:(?={_MENTION_OR_ORDINAL}|{_WRAPPED_WORDS})|(?!{_NOTATION}))")

_LEADING_NUMBER = re.compile(rf"(?!{_MENTION_OR_ORDINAL})[\W_]*[\d¹²³¼½¾]")
_HIDDEN = re.compile(
    rf"(?<!\w)[0-9]*d(?:[0-9]|%|f{_WORD_ENDS})"
    r"|(?:[-+*/=≤≥]|[<>]+=?) ?\(?[0-9]"
    r"|(?<!\w)(?:k[hl]?|d[hl]|x)[0-9]"
)
_ADVANTAGE = re.compile(
    r"(?<!\w)(?:com |with )?(?:adv|dis|disadv|(?:dis)?advantage|vant|desv|(?:des)?vantagem)(?!\w)"
)


def start(text: str) -> int:
    """The position of the first word that is not notation, or else the end."""
    found = _START.search(text)
    return found.start() if found else len(text)


def check(text: str, start: int, expression: Expression) -> None:
    """Refuse a label that another bot, or its writer, would expect to change the roll."""
    if start == len(text):
        return
    # Dice Maiden opens a comment with `!`, which here would explode the dice.
    if text.endswith(" ! ", 0, start):
        raise BadNotation(Reason.MARKED_LABEL, start - 2)
    if FOREIGN_MODIFIER.match(text, start):
        raise BadNotation(Reason.UNKNOWN_MODIFIER, start)
    if hidden := _LEADING_NUMBER.match(text, start) or _HIDDEN.search(text, start):
        raise BadNotation(Reason.NOTATION_IN_LABEL, hidden.start())
    if text[start] == "[":
        raise BadNotation(Reason.MARKED_LABEL, start)
    pools = expression.pools
    # Beside a keep or a count, "vantagem" only describes what the notation already does.
    if not any(pool.selections or pool.counting for pool in pools):
        lone_d20 = any((pool.count, pool.sides) == (1, 20) for pool in pools)
        if word := (_ADVANTAGE.search if lone_d20 else _ADVANTAGE.match)(text, start):
            raise BadNotation(Reason.ADVANTAGE, word.start())
