"""The apostrophe that keeps a spreadsheet from running exported text, put on and taken off."""

import re

# After a comma too, where a spreadsheet set to English would start a cell. Text that already has
# apostrophes there gets one more, so that taking one off always gives the original back.
_CELL_START = r"(?:^|(?<=,))"
_FORMULA = r"""(?=['"]*[=+\-@\t\r＝＋－＠])"""
_UNGUARDED = re.compile(_CELL_START + _FORMULA)
_GUARDED = re.compile(_CELL_START + "'" + _FORMULA)


def guard(text: str) -> str:
    return _UNGUARDED.sub("'", text)


def unguard(text: str) -> str:
    return _GUARDED.sub("", text)
