"""Events for items that are given, created or dropped. Erasing a person empties their events' `items`."""

from dataclasses import KW_ONLY, dataclass
from typing import Literal

from rules.events.parts import Amount, id_of


@dataclass(frozen=True)
class Gave:
    who: str
    target: str
    items: tuple[Amount, ...]
    _: KW_ONLY
    kind: Literal["gave"] = "gave"
    who_id: int | None = id_of("who", wrote=("items",))
    target_id: int | None = id_of("target", wrote=("items",))


@dataclass(frozen=True)
class BagChanged:
    """Items were created or dropped."""

    who: str
    items: tuple[Amount, ...]
    _: KW_ONLY
    kind: Literal["bag_changed"] = "bag_changed"
    who_id: int | None = id_of("who", wrote=("items",))
