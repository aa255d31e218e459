"""The payloads of the buttons that open a sheet's forms, which are also those forms' ids."""

from enum import StrEnum
from typing import Literal

from bot.ui.components import Payload

ListField = Literal["arma", "especialista", "proficiente", "tracos", "poderes"]


class Page(StrEnum):
    MAIN = "main"
    WEAPONS = "weapons"
    DETAILS = "details"


class NewSheetForm(Payload, verb="sheet-new"):
    pass


class SheetForm(Payload, verb="sheet-page"):
    sheet: int
    page: Page = Page.MAIN
    shown: str = ""
    """The `forms.checksums` of the fields as shown, to tell which ones the user changed."""


class ListForm(Payload, verb="sheet-list"):
    sheet: int
    field: ListField | None = None
    """The list to change. If None, the user is asked for one of the lists of weapons."""
    page: int | None = None
    """The page of the campaign's entries to offer. If None and there are several, the user is asked."""
    shown: str = ""
    """The `forms.checksums` of the fields as shown."""
