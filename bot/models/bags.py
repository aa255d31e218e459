"""A bag as exports and encounters write it: a count for each name, and the names that an admin put there."""

from collections.abc import Iterable, Mapping
from typing import Annotated

from pydantic import Field

from bot.models.entries import Name
from rules.mechanics import bags
from rules.model.items import BAG_AMOUNT, BAG_KINDS, Bag, Item
from rules.model.names import key

BagCounts = Annotated[dict[Name, Annotated[int, Field(ge=0, le=BAG_AMOUNT)]], Field(max_length=BAG_KINDS)]
GrantedNames = Annotated[tuple[Name, ...], Field(max_length=BAG_KINDS)]


def bag_of(counts: Mapping[str, int], granted: Iterable[str]) -> Bag:
    """Build a bag. Names that are spellings of one item are added together."""
    marked = set(map(key, granted))
    return bags.merged(Item(name, amount, key(name) in marked) for name, amount in counts.items())


def counts_of(bag: Bag) -> dict[str, int]:
    return {item.name: item.amount for item in bag}


def granted_names(bag: Bag) -> tuple[str, ...]:
    return tuple(item.name for item in bag if item.granted)
