"""The gettext catalogues, and the current language of the running task.

Sentences are written in English and `locales/pt_BR` translates them. Names of commands, options and
choices are written in Portuguese and `locales/en` translates them, under the context `name`.
"""

import gettext
import io
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from enum import StrEnum
from functools import cache
from pathlib import Path

import polib

_SWAPPED = str.maketrans(",.", ".,")
LOCALES = Path(__file__).with_name("locales")


class Language(StrEnum):
    PORTUGUESE = "pt-BR"
    ENGLISH = "en"

    @property
    def locale(self) -> str:
        return self.replace("-", "_")

    @classmethod
    def of_client(cls, locale: str) -> "Language | None":
        """The language of a Discord client's locale, or None if the bot does not support it."""
        return {"pt": cls.PORTUGUESE, "en": cls.ENGLISH}.get(locale[:2])


language = ContextVar("language", default=Language.PORTUGUESE)


@contextmanager
def speaking(spoken: Language) -> Iterator[None]:
    """Set the language of translations inside the block."""
    token = language.set(spoken)
    try:
        yield
    finally:
        language.reset(token)


@cache
def catalogue(spoken: Language) -> gettext.GNUTranslations:
    """Every `.po` file of a language, compiled in memory and merged."""
    merged = polib.POFile()
    for path in sorted((LOCALES / spoken.locale).glob("*.po")):
        part = polib.pofile(str(path), encoding="utf-8")
        merged.metadata = part.metadata
        merged.extend(part)
    return gettext.GNUTranslations(io.BytesIO(merged.to_binary()))


def _(message: str, /, **facts: object) -> str:
    """Translate a sentence and fill its `{placeholders}`. Escape users' text first, with `bot.markup`."""
    return catalogue(language.get()).gettext(message).format(**facts)


def ngettext(singular: str, plural: str, n: int, /, **facts: object) -> str:
    """Translate a sentence in the singular or the plural, as `n` requires, and fill `{n}` and the rest."""
    return catalogue(language.get()).ngettext(singular, plural, n).format(n=n, **facts)


def pgettext(context: str, message: str) -> str:
    """Translate a word that reads differently from place to place, such as a verb on a button."""
    return catalogue(language.get()).pgettext(context, message)


def option_name(name: str) -> str:
    """Translate the name of a command or option, as a client in the current language shows it."""
    return pgettext("name", name) if language.get() is Language.ENGLISH else name


def N_(message: str) -> str:
    """Mark a sentence for the catalogues, to be given to `_` later."""
    return message


def number(value: float, places: int = 2, *, fixed: bool = False, grouped: bool = True) -> str:
    """Format a number with the current language's separators: `1,5` or `1.5`."""
    text = format(value, f"{',' * grouped}.{places}f")
    text = text.rstrip("0").rstrip(".") if places and not fixed else text
    return text.translate(_SWAPPED) if language.get() is Language.PORTUGUESE else text
