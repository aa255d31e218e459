"""The records that storage loads and views show: campaigns, sheets, fights and log steps."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import orjson
from pydantic import BaseModel, ConfigDict

from bot.models.preferences import Preferences
from bot.models.sheets import SheetEntry
from rules.events import Event
from rules.events.table import Concealed
from rules.mechanics import departures, turns
from rules.model.character import CharacterState
from rules.model.fight import Fight, Origin, Phase
from rules.model.value import Value


class Masters(BaseModel):
    """The members and roles that a campaign has named as its GMs."""

    model_config = ConfigDict(frozen=True)

    members: frozenset[int] = frozenset()
    roles: frozenset[int] = frozenset()

    def __bool__(self) -> bool:
        return bool(self.members or self.roles)


@dataclass(frozen=True, slots=True)
class Campaign:
    id: int
    guild: int
    name: str
    is_default: bool
    preferences: Preferences
    masters: Masters


class OpenFight(NamedTuple):
    id: int
    channel: int
    gm: int


@dataclass(frozen=True, slots=True)
class StoredSheet:
    id: int
    owner: int
    entry: SheetEntry
    state: CharacterState
    is_current: bool
    is_companion: bool = False
    fights: tuple[OpenFight, ...] = ()
    """The open fights that hold the character."""
    usual_gm: int | None = None
    """The GM of the latest fight, other than their own, that the sheet's owner joined or acted in."""

    @property
    def name(self) -> str:
        return self.entry.name

    @property
    def is_fighting(self) -> bool:
        return bool(self.fights)

    @property
    def origin(self) -> Origin:
        return Origin(self.id, self.owner)


@dataclass(frozen=True, slots=True)
class LiveMark:
    """A record of what a fight's live message shows. It and the log are enough to redraw the message."""

    version: int
    """The version of the fight that the message's board shows."""
    step: int = 0
    """The number of the step that the message describes, or 0 for none."""
    volley: bool = False
    hit: int | None = None
    """The hit to which the message's **+1 damage** button applies."""
    whole: bool = False
    """Whether the message's board lists every combatant."""
    has_text: bool = False
    """Whether the message has a `content`, such as a ping."""

    def __str__(self) -> str:
        return orjson.dumps(self).decode()

    @classmethod
    def parse(cls, stored: str) -> "LiveMark":
        return cls(**orjson.loads(stored))


@dataclass(frozen=True)
class StoredFight(Value):
    id: int
    campaign: Campaign
    channel: int
    gm: int
    version: int
    """The number of the fight's last log entry. An undo is logged, so it also raises the version."""
    depth: int
    """How many undoable steps are in effect. It picks the next snapshot's slot in the ring buffer."""
    updated_at: int
    live_message: int | None
    live_mark: str
    """A `LiveMark` as JSON, if there is a live message."""
    gm_warned: bool
    document: str
    fight: Fight
    ordered: frozenset[int] = frozenset()
    """The combatants whose players have left orders."""
    states: Mapping[int, CharacterState] = field(default_factory=dict)
    """The states that the fight's characters show, by sheet id. A deleted sheet has none."""
    shared: frozenset[int] = frozenset()
    """The ids of the sheets that another open fight holds too."""
    changed_in: int | None = None
    """The other channel from which one of its characters was changed since the last step, if any."""

    @property
    def has_order_due(self) -> bool:
        """Whether the combatant whose turn it is has an order to play.

        Once the fight is decided, only a dying combatant's order counts.
        """
        if not self.ordered:
            return False
        fight = turns.upcoming(self.fight)
        return fight.active in self.ordered and (
            fight[fight.active or 0].dying > 0 or not departures.is_decided(fight)
        )

    @property
    def is_open(self) -> bool:
        return self.fight.phase is not Phase.ENDED


@dataclass(frozen=True, slots=True)
class Step:
    """An entry of a fight's log."""

    version: int
    at: int
    events: tuple[Event, ...]
    undone: bool

    @property
    def is_secret(self) -> bool:
        return is_secret(self.events)


def is_secret(events: Sequence[Event]) -> bool:
    """Whether a step's events concern hidden enemies, so that only the GM may see them."""
    return bool(events) and isinstance(events[0], Concealed)
