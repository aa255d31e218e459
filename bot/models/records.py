"""The records that storage loads and views show: campaigns, sheets, fights and log steps."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import orjson
from pydantic import BaseModel, ConfigDict

from bot.models.orders import Orders, first_due
from bot.models.preferences import Preferences
from bot.models.sheets import SheetEntry
from rules.events import Event
from rules.events.table import Concealed
from rules.model.character import CharacterState
from rules.model.fight import Combatant, Fight, Origin, Phase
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
    is_away: bool = False
    """Whether the character is marked as not playing tonight."""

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
    orders: Mapping[int, Orders] = field(default_factory=dict)
    """The orders that players have left, by the id of their combatant."""
    states: Mapping[int, CharacterState] = field(default_factory=dict)
    """The states that the fight's characters show, by sheet id. A deleted sheet has none."""
    shared: frozenset[int] = frozenset()
    """The ids of the sheets that another open fight holds too."""
    changed_in: int | None = None
    """The other channel from which one of its characters was changed since the last step, if any."""
    away: frozenset[int] = frozenset()
    """The ids of the fight's sheets that are marked as away."""

    @property
    def order_due(self) -> Combatant | None:
        """The combatant who has an order to play now, if any."""
        return first_due(self.fight, self.orders) if self.orders else None

    def without_orders(self, combatants: Collection[int]) -> "StoredFight":
        return self.but(orders={who: left for who, left in self.orders.items() if who not in combatants})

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
