"""The items in a bag."""

from typing import NamedTuple

BAG_KINDS = 70
BAG_AMOUNT = 999_999


class Item(NamedTuple):
    """One kind of thing in a bag. No two in a bag have the same name, and none has an amount of 0."""

    name: str
    amount: int
    granted: bool = False
    """Whether an admin created it. Only such an item unlocks the secret weapon or power of its name."""


Bag = tuple[Item, ...]
