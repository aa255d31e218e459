"""What a reply calls a field: the option's name after a typed command, and the field's label after a form."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar

from bot.i18n import option_name

_labels = ContextVar[Mapping[str, str] | None]("labels", default=None)


@contextmanager
def labelled(labels: Mapping[str, str]) -> Iterator[None]:
    """Word the replies made inside the block for a form. `labels` has each field's label, by option name."""
    token = _labels.set(labels)
    try:
        yield
    finally:
        _labels.reset(token)


def in_form() -> bool:
    """Whether the reply being made answers a form, where advice about a command's options would not help."""
    return _labels.get() is not None


def field_name(option: str) -> str:
    """A field's name as Markdown: its label in the form being answered, or else its option's name."""
    return (_labels.get() or {}).get(option) or f"`{option_name(option)}`"
