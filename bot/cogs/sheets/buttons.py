"""The payloads of the buttons that open a sheet's forms, which are also those forms' ids."""

from enum import StrEnum
from typing import Literal

from bot.ui.components import Payload

ListField = Literal["arma", "especialista", "proficiente", "tracos", "poderes"]


class Page(StrEnum):
    MAIN = "main"
    WEAPONS = "weapons"
    DETAILS = "details"


class OpenFormButton(Payload, verb="sheet-form"):
    sheet: int | None = None
    """The id of the sheet to edit, or None to create one."""
    page: Page = Page.MAIN


class NewSheetForm(Payload, verb="sheet-new"):
    """The form that creates a sheet, and the button that reopens it after a refusal."""


class SheetForm(Payload, verb="sheet-edit"):
    """A form that edits a sheet, and the button that reopens it after a refusal."""

    sheet: int
    shown: str = ""
    """The `forms.checksums` of the fields as shown, to tell which ones the user changed."""
    page: Page = Page.MAIN


class ListForm(Payload, verb="sheet-traits"):
    sheet: int
    page: int | None = None
    """The page of the campaign's entries to offer. If None and there are several, the user is asked."""
    shown: str = ""
    """The `forms.checksums` of the fields as shown."""
    field: ListField = "tracos"


class WeaponListsButton(Payload, verb="sheet-weapon-lists"):
    """Asks which of a sheet's lists of weapons to change."""

    sheet: int
