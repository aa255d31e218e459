"""Checking a name that the table does not have yet, so that misread text never becomes an item or an enemy.

Every number in a new name needs a reason to be there, such as the bonus of `espada +1` or the measure of
`vara de 3 m`. A number without one may be a count, or the start of another entry.
"""

import re
from collections.abc import Callable
from enum import Enum
from typing import NamedTuple

from bot.i18n import N_
from bot.interactions.lists import counts
from bot.interactions.lists.splitting import BRACKETED, ENCLOSED
from rules.model import plurals
from rules.model.names import key

LARGEST_BONUS = 5

_LENGTHS = "m|cm|mm|km|metros?|meters?|metres?|ft|foot|feet|inch|inches|['’\"”]"
_UNITS = f"{_LENGTHS}|pés|g|kg|quilos?|lbs?|oz|ml|l|litros?|dias?|days?|h|horas?|hours?|mãos?|usos?|uses|[%°]"
_MEASURE = re.compile(rf"[0-9][0-9.,/x]* ?(?:{_UNITS})(?!\w)\.?", re.IGNORECASE)
_LENGTH = re.compile(rf"(?:{_LENGTHS})\.?(?: |$)", re.IGNORECASE)
_TOKEN = re.compile(rf"{ENCLOSED}|{_MEASURE.pattern}|[^ ()\[\]{{}}]+|\S", re.IGNORECASE)
_ENCLOSED = re.compile(ENCLOSED)
_BRACKETED = re.compile(BRACKETED)
_DESCRIBING = re.compile(r"[0-9]+(?:\.?[ºª°]|st|nd|rd|th|[oa])|[0-9]+(?:-[^\W\d]{3,})+|#[0-9]+")
"""Matches a number that only describes: `1º`, `3rd`, `10-foot`, `#2`."""
_GLUED = re.compile(r"(?P<word>\W*[^\W\d]+)(?P<rest>-?[0-9][\w-]*\W*)")
_BONUS = re.compile(r"(?P<word>[^\W\d]*)\(?\+(?P<size>[0-9]+)\)?")

_LABELS = (plurals.LINKS - {"por"}) | set(
    re.findall(
        r"\S+",
        "nivel nv nv. level lvl no. n° numero number tipo type grau tier vol. volume tomo parte part "
        "pagina page sala quarto room cela cell calibre valendo vale worth contendo containing",
    )
)
"""Words after which a number describes the name: `gema de 50 PO`, `pergaminho nível 3`."""
_VAGUE = frozenset(
    re.findall(
        r"\S+",
        "alguns algumas uns umas varios varias muitos muitas poucos poucas todos todas meia meio metade "
        "duzia duzias dezena dezenas centena centenas cento duzentos duzentas trezentos trezentas "
        "quatrocentos quatrocentas quinhentos quinhentas seiscentos seiscentas setecentos setecentas "
        "oitocentos oitocentas novecentos novecentas mil milhao milhoes milhares k zero nenhum nenhuma "
        "mais menos tudo cada etc some several many few couple all half dozen dozens hundred hundreds "
        "thousand thousands million",
    )
)
"""Words that give a quantity which the grammar does not read."""
_EACH = ("cada", "cadaum", "each", "apiece")
_COIN = re.compile(r"PO|(?i:pp|pc|xp|gp|sp|cp)")
"""Matches a coin or a score. In lower case, `po` may be `pó`."""
_GEAR = (
    "sword|dagger|blade|rapier|scimitar|axe|mace|hammer|maul|club|flail|spear|halberd|javelin|staff|wand|bow|"
    "sling|arrow|bolt|weapon|shield|armou?r|mail|plate|helm|helmet|cloak|ring|amulet"
)
_BONUS_FIRST = re.compile(
    rf"(?:\S+ \+[1-{LARGEST_BONUS}] .*(?:{_GEAR})s?|\+[1-{LARGEST_BONUS}] .*(?:{_GEAR}))\b.*", re.IGNORECASE
)
"""Matches English gear with its bonus first, as in `+1 sword` or `2 +1 daggers`. `+2 arrows` is a count."""


class Doubt(Enum):
    """Why an entry is refused. The value is the cause and the way out, for the user."""

    NO_NAME = N_("{entry} has a count but no name. Write both, as in {example}.")
    NOT_WHOLE = N_("I cannot tell how many {entry} is. Give one whole number or one roll, as in {example}.")
    LOOSE_NUMBER = N_(
        "I cannot tell what the number in {entry} means. Put each count before its name, with commas between "
        "them, as in {example}."
    )
    LENGTH = N_("{entry} starts with a length, not a count. Put the length after the name: `rope (15 m)`.")
    BONUS = N_("The plus in {entry} may be a count or a bonus. Write either `1 sword` or `sword +1`.")
    TWO_THINGS = N_("{entry} may be more than one thing. Put commas between them, as in {example}.")
    EACH = N_('Each one named gets the whole list already. Leave the "each" out of {entry}.')
    UNCLOSED = N_("A bracket or quote in {entry} has no pair. Close it, or take it out.")


class Setting(NamedTuple):
    """What surrounds a new name, which decides whether a number in it may be a count."""

    typed: str
    """The whole entry, with its sign and count."""
    has_count: bool
    """Whether the entry has a count outside the name."""
    is_known: Callable[[str], object]
    is_stocked: Callable[[str], object]
    """Whether a name is of something that the table has several of."""
    in_series: bool
    """Whether another name differs from this one only in its last number: `chave 1, chave 2`."""

    def may_be_counted(self, name: str) -> bool:
        """Whether a bare number after this name would look like its count."""
        return bool(self.is_known(name)) or comes_in_numbers(name)


def doubt_about(name: str, setting: Setting) -> Doubt | None:
    """The reason to refuse a new name, if there is one."""
    tokens = tokens_of(name)
    if not key(name).strip("-+−–—.,:;*×/&"):
        return Doubt.NO_NAME
    if re.search(r'[()\[\]{}“«»]|(?<![0-9])["”]', _ENCLOSED.sub("", name)):
        return Doubt.UNCLOSED
    if re.match(r"\W*[0-9]+[xX][^\W\d]{2}", setting.typed):
        return Doubt.LOOSE_NUMBER
    if _BONUS_FIRST.fullmatch(setting.typed):
        return Doubt.BONUS
    if _MEASURE.fullmatch(tokens[0]) or (setting.has_count and _LENGTH.match(name)):
        return Doubt.LENGTH
    if _is_quantity(tokens[0]) and key(name) != "meia":
        return Doubt.NOT_WHOLE
    if setting.has_count and key(tokens[0]) in ("ou", "or", "a", "to", "ate", "x", "de", "da", "do", "of"):
        return Doubt.NOT_WHOLE
    if len(tokens) > 1 and (key(tokens[-1]).strip("()") in _EACH or key("".join(tokens[-2:])) in _EACH):
        return Doubt.EACH
    if name[0] in "-+−–—" or any(_joins_two(token) for token in tokens[1:]) or key(tokens[0]) in ("e", "and"):
        return Doubt.TWO_THINGS
    for index, token in enumerate(tokens):
        if _has_number(token) and not _is_explained(tokens, index, setting):
            return Doubt.LOOSE_NUMBER if index else Doubt.NOT_WHOLE
    return Doubt.TWO_THINGS if _runs_on(tokens) else None


def tokens_of(text: str) -> list[str]:
    """Split text into words. A measure, or what brackets or quotes enclose, is one word."""
    return [found[0] for found in _TOKEN.finditer(text)]


def describes(previous: str, token: str) -> bool:
    """Whether a number is a measure, or follows a word such as `de` or `nível`, and so is not a count."""
    return key(previous) in _LABELS or bool(_MEASURE.fullmatch(token))


def _is_quantity(word: str) -> bool:
    return all(part in _VAGUE or part in counts.WORDS for part in key(word).split("-"))


def _joins_two(token: str) -> bool:
    return token in ("ou", "or", "e", "and", "mais", "plus", "|") or bool(re.match(r"[-−–—][^\W\d]", token))


def _runs_on(tokens: list[str]) -> bool:
    """Whether words follow a coin, or a full stop that ends no abbreviation: `PO corda`, `corda. tocha`."""
    after_coin = len(tokens) > 1 and _COIN.fullmatch(tokens[0].rstrip("."))
    return bool(after_coin) or any(re.fullmatch(r"[^\W\d]{5,}\.", token) for token in tokens[:-1])


def _has_number(token: str) -> bool:
    """Whether a word has a digit, a fraction or, in lower case, is a number's name."""
    return token in counts.WORDS or any(c.isnumeric() and not c.isalpha() for c in token)


def _is_explained(tokens: list[str], index: int, setting: Setting) -> bool:
    """Whether the number in `tokens[index]` has a reason to be in the name."""
    token, start = tokens[index], " ".join(tokens[:index])
    if bonus := _BONUS.fullmatch(token):
        thing = f"{start} {bonus['word']}".strip()
        is_held = setting.is_stocked(thing) or (setting.is_known(thing) and comes_in_numbers(thing))
        may_be_count = _is_abbreviation(thing) or (is_held and not setting.has_count)
        return bool(thing) and int(bonus["size"]) <= LARGEST_BONUS and not may_be_count
    if _BRACKETED.fullmatch(token):
        words = re.findall(r"[^\W\d]{2,}", token)
        is_damage = setting.has_count and re.fullmatch(counts.DICE, token[1:-1])
        return bool(index and (is_damage or _MEASURE.search(token) or not all(map(_is_quantity, words))))
    if _ENCLOSED.fullmatch(token):
        return True
    if _DESCRIBING.fullmatch(token):
        return not setting.may_be_counted(" ".join(tokens[index:]).partition("-")[2])
    if index and describes(tokens[index - 1], token):
        return not _is_abbreviation(tokens[0])
    if glued := _GLUED.fullmatch(token):
        thing = f"{start} {glued['word']}".strip()
        is_count = re.fullmatch(rf"{counts.DICE}|[xX]-?[0-9].*|.*\Dx[0-9].*", token)
        return not (is_count or setting.may_be_counted(thing))
    if index == len(tokens) - 1 > 0 and token.isascii() and token.isdigit():
        return setting.in_series and not setting.may_be_counted(start)
    return False


def comes_in_numbers(name: str) -> bool:
    """Whether a name looks like that of something which is counted: a plural, a coin or a score."""
    return _is_abbreviation(name) or plurals.singular(name) != name


def _is_abbreviation(name: str) -> bool:
    """Whether a name looks like that of a coin or a score: `PO`, `xp`."""
    return name.isascii() and name.isalpha() and (len(name) == 2 or (len(name) == 3 and name.isupper()))
