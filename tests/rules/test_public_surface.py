"""What `rules` has offered in a release keeps its names, its order and its defaults."""

import json
from dataclasses import MISSING, fields, is_dataclass
from enum import Enum
from pathlib import Path

import pytest

import rules

RELEASED = json.loads(Path(__file__).with_name("public_surface.json").read_text("utf-8"))
"""By name: an enum's members, or a dataclass's positional fields, in order. Add to it at each release."""


@pytest.mark.parametrize("name", RELEASED)
def test_it_has_only_gained_at_the_end_and_with_defaults(name):
    thing, old = (
        getattr(rules.events if "." in name else rules, name.removeprefix("events.")),
        RELEASED[name].split(),
    )
    if is_dataclass(thing):
        positional = [field for field in fields(thing) if not field.kw_only]
        assert [field.name for field in positional[: len(old)]] == old
        assert all(field.default is not MISSING for field in positional[len(old) :])
    elif isinstance(thing, type) and issubclass(thing, Enum):
        assert [f"{member.name}={member.value}" for member in thing][: len(old)] == old
