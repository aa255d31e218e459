"""Reading a list of enemies as a GM types it: `2 cultistas, 1 ogro`."""

import re
from collections.abc import Sequence

from bot.interactions.lookup import find
from bot.models.creatures import CreatureEntry
from rules.names import key, matches

SHORTEST_PREFIX = 3

_NUMBERS = {
    word: number
    for number, words in enumerate(
        (
            "um uma one", "dois duas two", "tres três three", "quatro four", "cinco five", "seis six",
            "sete seven", "oito eight", "nove nine", "dez ten", "onze eleven", "doze twelve",
        ),
        start=1,
    )
    for word in words.split()
}  # fmt: skip
_COUNT = rf"(?:-?[0-9]{{1,9}}(?![0-9])(?:\s*[x×](?=\s|$))?|(?:{'|'.join(_NUMBERS)})(?=\s|$))"
_SEPARATOR = re.compile(rf"([,;+]|\s(?:e|and)\s+(?={_COUNT}))", re.IGNORECASE)
_LEADING = re.compile(rf"(?P<count>{_COUNT})\s*(?P<name>.*)", re.IGNORECASE)
_TRAILING = re.compile(r"(?P<name>.+?)\s+[x×]\s*(?P<count>[0-9]{1,9})", re.IGNORECASE)
_LINKS = {"de", "do", "da", "dos", "das", "com", "sem", "of"}

# Plural endings and their singulars, the likeliest first. `~` stands for a vowel that is kept.
_ENDINGS = (
    ("blins", "blin"), ("ões", "ão"), ("oes", "ão"), ("ães", "ão"), ("aes", "ão"), ("ais", "al"),
    ("éis", "el"), ("eis", "el"), ("eis", "il"), ("óis", "ol"), ("uis", "ul"), ("ns", "m"), ("eses", "ês"),
    ("uses", "us"), ("~res", "~r"), ("~zes", "~z"), ("lves", "lf"), ("ies", "y"), ("men", "man"),
    ("s", ""), ("es", ""), ("is", "il"),
)  # fmt: skip
# Words that those endings would first read wrongly: `reis` is no plural of `rel`.
_EXCEPTIONS = (
    ("eróis", "erói"), ("^reis", "rei"), ("^pais", "pai"), ("murais", "murai"), ("rvores", "rvore"),
    ("pteis", "ptil"), ("sseis", "ssil"), ("mlins", "mlin"), ("liens", "lien"), ("mbies", "mbie"),
)  # fmt: skip
_PLURALS = [
    (re.compile(plural.replace("~", "(?<=[aeiouáéíóú])") + "$", re.IGNORECASE), singular.replace("~", ""))
    for plural, singular in (*_EXCEPTIONS, *_ENDINGS)
]


def parse(text: str, bestiary: Sequence[CreatureEntry] = ()) -> list[tuple[int, str]]:
    """Counts and names, as typed. A name of the bestiary is kept whole: `Três Olhos`, `Grok, o Feio`."""
    known = {key(creature.name) for creature in bestiary}
    widest = max((len(_SEPARATOR.split(creature.name)) for creature in bestiary), default=1)
    pieces, found = _SEPARATOR.split(text), []
    while pieces:
        # Every other piece is a separator.
        spans = {size: _counted("".join(pieces[:size]).strip(), known) for size in range(widest, 0, -2)}
        size = next((size for size, (_count, name) in spans.items() if key(name) in known), 1)
        if pieces[0].strip() or size > 1:
            found.append(spans[size])
        del pieces[: size + 1]
    return found


def identify(name: str, bestiary: Sequence[CreatureEntry], *, by_prefix: bool = True) -> CreatureEntry | None:
    """The creature with this name, in the singular or the plural, or whose name this begins.

    A whole word is no prefix: someone who types `Rato` does not mean `Rato gigante`.
    """
    begun = matches(name, bestiary)
    if begun and key(begun[0].name) == key(name):
        return begun[0]
    typed = [{key(word), *map(key, _singulars(word))} for word in _words(name)]
    for creature in bestiary:
        words = _words(creature.name)
        if len(words) == len(typed) and all(
            key(word) in forms for word, forms in zip(words, typed, strict=True)
        ):
            return creature
    partial = [c for c in begun if key("".join(_words(c.name)[: len(typed)])) != key("".join(_words(name)))]
    return find(name, partial) if by_prefix and partial and len(key(name)) >= SHORTEST_PREFIX else None


def christen(name: str, count: int) -> str:
    """A name for creatures that the bestiary lacks: capitalised and, if they are several, in the singular."""
    pieces = re.split(r"([\s-]+)", name)
    for index, piece in enumerate(pieces):
        if count == 1 or piece.lower() in _LINKS:
            break
        pieces[index] = next(iter(_singulars(piece)), piece)
    joined = "".join(pieces)
    return joined[:1].upper() + joined[1:]


def _counted(part: str, known: set[str]) -> tuple[int, str]:
    counted = _LEADING.fullmatch(part) or _TRAILING.fullmatch(part)
    if counted is None or key(part) in known:
        return 1, part
    count = counted["count"]
    return _NUMBERS.get(key(count)) or int(count.rstrip("xX× ")), counted["name"]


def _words(name: str) -> list[str]:
    return re.split(r"[\s-]+", name)


def _singulars(word: str) -> list[str]:
    forms = (plural.sub(singular, word) for plural, singular in _PLURALS if plural.search(word))
    return [form for form in forms if len(form) > 1]
