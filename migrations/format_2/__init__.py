"""The conversion of stored documents from format 1 (releases 1.0.0 to 1.2.0) to format 2.

These modules work on plain JSON, and hold their own copies of the few rules that they need. They import
nothing from `bot` or `rules`, so that a later change to the game cannot change what old data becomes.
"""

from typing import Any

Json = dict[str, Any]
