"""The count of a list's entry: digits, a number's name or dice, before or after the entry's name."""

import re
from typing import NamedTuple

from rules import Dice

WORDS = {
    word: number
    for number, words in zip(
        (*range(1, 21), *range(30, 101, 10)),
        (
            "um uma one", "dois duas two", "tres três three", "quatro four", "cinco five", "seis six",
            "sete seven", "oito eight", "nove nine", "dez ten", "onze eleven", "doze twelve",
            "treze thirteen", "catorze quatorze fourteen", "quinze fifteen", "dezesseis sixteen",
            "dezessete seventeen", "dezoito eighteen", "dezenove nineteen", "vinte twenty", "trinta thirty",
            "quarenta forty", "cinquenta fifty", "sessenta sixty", "setenta seventy", "oitenta eighty",
            "noventa ninety", "cem",
        ),
        strict=True,
    )
    for word in words.split()
}  # fmt: skip

DICE = r"[0-9]{0,3}[dD][0-9]{1,3}(?: ?[+-] ?[0-9]{1,6})?(?![0-9])"
_DIGITS = r"(?>[1-9][0-9]{0,2}(?:[., ][0-9]{3})+(?![0-9])|[0-9]+)"
_NUMBER = rf"(?:{DICE}|{_DIGITS})"
_TENS, _ONES = ("|".join(w for w, n in WORDS.items() if n in span) for span in (range(20, 91), range(10)))
TWO_WORDS = rf"(?:{_TENS})(?: e |[ -])(?:{_ONES})"
"""Matches a number such as `vinte e cinco` or `twenty-five`."""
_WORD = f"(?ai:{TWO_WORDS}|{'|'.join(WORDS)}|trÊs)"
_TIMES = "[xX×*]"
_PIECES = r"(?i: ?(?:un|und|unid|unidades?|units?|pcs)\.?)"

_BEFORE = [
    re.compile(pattern + "(?P<name>.*)")
    for pattern in (
        rf"[xX×] ?(?P<count>{_NUMBER})(?: |$)",  # x20 flechas
        rf"\((?P<count>{_NUMBER})\) ",  # (20) flechas
        rf"(?P<count>{_NUMBER})(?: ?{_TIMES} | ?× ?|\*(?=[^*]*$)|{_PIECES}? de | |$)",  # 20x PO, 9 de XP
        rf"(?P<count>{_DIGITS})(?![ºª]|[dD][0-9]|(?:st|nd|rd|th|o|a)\b)(?=[^\W\d])",  # 100XP, but not 1º mapa
        rf"(?P<count>{_WORD})(?: |$)",  # duas tochas
        r"(?P<count>an?|An?(?= [a-z])) ",  # a rope, but not A Lâmina Negra
    )
]
_AFTER = [
    re.compile("(?P<name>.+?)" + pattern)
    for pattern in (
        rf"(?: [xX]| ?[×*]) ?(?P<count>{_NUMBER})",  # flechas x20
        rf" (?P<count>{_NUMBER}) ?[xX×]",  # flechas 20x
        rf" ?[(\[]{_TIMES}? ?(?P<count>{_NUMBER}|{_WORD})(?: ?{_TIMES}|{_PIECES})?[)\]]",  # flechas (20)
    )
]
_DICE_PARTS = re.compile(r"([0-9]*)d([0-9]+)(.*)")


class Count(NamedTuple):
    """How many an entry asks for: `number`, plus a roll of `dice` dice with `sides` sides."""

    number: int
    dice: int = 0
    sides: int = 0

    @property
    def least(self) -> int:
        return self.number + self.dice * min(1, self.sides)

    @property
    def most(self) -> int:
        return self.number + self.dice * self.sides

    def roll(self, dice: Dice, shown: list[str] | None = None) -> int:
        """Roll the count. If it has dice, add a line such as `2d6+1: 3 + 4 + 1 = 8` to `shown`.

        The line leaves out what is counted, which may be secret.
        """
        faces = [dice.roll(self.sides) for _ in range(self.dice)]
        total = self.number + sum(faces)
        if faces and shown is not None:
            notation, terms = f"{self.dice}d{self.sides}", " + ".join(map(str, faces))
            if self.number:
                notation += f"{self.number:+}"
                terms += f" {'−' if self.number < 0 else '+'} {abs(self.number)}"
            shown.append(f"🎲 {notation}: " + ("" if terms.isdigit() else f"{terms} = ") + f"**{total}**")
        return total


def before(text: str) -> tuple[Count, str] | None:
    """The count at the start of the text, and the rest."""
    return _first_match(_BEFORE, text)


def after(text: str) -> tuple[Count, str] | None:
    """The count at the end of the text, and the rest."""
    return _first_match(_AFTER, text)


def _first_match(patterns: list[re.Pattern[str]], text: str) -> tuple[Count, str] | None:
    for pattern in patterns:
        if found := pattern.fullmatch(text):
            return _count(found["count"].lower()), found["name"].strip()
    return None


def _count(text: str) -> Count:
    if not text[-1].isdigit():
        return Count(1 if text in ("a", "an") else sum(WORDS.get(w, 0) for w in re.split("[ -]", text)))
    text = text.replace(" ", "")
    if found := _DICE_PARTS.fullmatch(text):
        dice, sides = int(found[1] or 1), int(found[2])
        return Count(int(found[3] or 0), dice, sides) if dice and sides else Count(0)
    return Count(int(re.sub("[.,]", "", text)))
