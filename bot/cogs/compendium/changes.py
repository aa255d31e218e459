"""Text that reports an edit: the old and new values, and when the change applies."""

from enum import StrEnum

from bot.field_names import field_name
from bot.i18n import _, ngettext, number, pgettext
from bot.markup import clip, joined, plain
from bot.models.entries import Document

LONGEST = 150


def between(old: Document, new: Document) -> list[str]:
    """Write an "old → new" line for each field that differs, labelled with its `field_name`."""
    return [
        f"{field_name(field.alias or name)}: {_change(name, getattr(old, name), getattr(new, name))}"
        for name, field in type(old).model_fields.items()
        if getattr(old, name) != getattr(new, name)
    ]


def _change(attribute: str, old: object, new: object) -> str:
    if attribute == "portrait":
        return _("new picture") if new else _("picture removed")
    return f"{format_value(old)} → {format_value(new)}"


def edit_report(old: Document, new: Document) -> list[str]:
    return [f"✏️ {line}" for line in between(old, new)] or [_("Nothing changed.")]


def timing(open_fights: int) -> str:
    if not open_fights:
        return _("It applies from now on.")
    return ngettext(
        "It applies from now on. In the open fight, whoever already uses it keeps the old version.",
        "It applies from now on. In the {n} open fights, whoever already uses it keeps the old version.",
        open_fights,
    )


def format_value(value: object) -> str:
    match value:
        case None | "" | ():
            return "—"
        case bool():
            return _("yes") if value else _("no")
        case StrEnum():
            return pgettext("name", value)
        case int() | float():
            return number(value)
        case tuple():
            return joined(
                (format_value(item) if isinstance(item, StrEnum) else item for item in value), LONGEST
            )
        case _:
            return clip(plain(str(value)), LONGEST)
