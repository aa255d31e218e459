"""Comparing names as release 1.2.0 did."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

_APOSTROPHES = str.maketrans(dict.fromkeys("’‘ʼ`´′", "'"))
_UNSEEN = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\u200b\u202a-\u202e\u2060-\u2069\ufeff\ufffe\uffff]")
_PLURAL_ENDINGS = (
    ("s", ""), ("res", "r"), ("zes", "z"), ("ses", "s"), ("oes", "ao"), ("aes", "ao"), ("ais", "al"),
    ("eis", "el"), ("eis", "il"), ("ois", "ol"), ("uis", "ul"), ("is", "il"), ("ns", "m"),
    ("ches", "ch"), ("shes", "sh"), ("xes", "x"), ("oes", "o"),
    ("ies", "y"), ("ves", "f"), ("ves", "fe"), ("men", "man"), ("eet", "oot"), ("eeth", "ooth"),
)  # fmt: skip


@lru_cache(maxsize=4096)
def key(name: str) -> str:
    """A name without case, accents, spacing or the kind of apostrophe."""
    tidy = unicodedata.normalize("NFC", _UNSEEN.sub("", name))
    letters = unicodedata.normalize("NFKD", tidy.translate(_APOSTROPHES)).casefold()
    return "".join(c for c in letters if not unicodedata.combining(c) and not c.isspace())


def named(name: str, names: Iterable[str]) -> str | None:
    """The one of `names` that equals `name`, ignoring case, accents and plurals. An exact match wins."""
    wanted = key(name)
    alike = [other for other in names if key(other)[:1] == wanted[:1]]
    exact = (other for other in alike if key(other) == wanted)
    return next(exact, None) or next((other for other in alike if _differ_in_number(name, other)), None)


def _differ_in_number(first: str, second: str) -> bool:
    ours, theirs = _words(first), _words(second)
    return len(ours) == len(theirs) and all(
        a in _with_singulars(b) or b in _with_singulars(a) for a, b in zip(ours, theirs, strict=True)
    )


@lru_cache(maxsize=4096)
def _words(name: str) -> tuple[str, ...]:
    return tuple(map(key, re.split(r"[\s-]+", name)))


@lru_cache(maxsize=4096)
def _with_singulars(word: str) -> frozenset[str]:
    singulars = (word.removesuffix(end) + new for end, new in _PLURAL_ENDINGS if word.endswith(end))
    return frozenset([word, *singulars])
