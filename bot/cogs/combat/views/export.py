"""A fight as JSON for other programs. Its keys are public: add to them, never change them."""

from collections.abc import Iterable
from datetime import UTC, datetime

import orjson

from bot.models.records import Step
from rules import Condition, Square, Weapon
from rules.changes.hidden import in_hiding
from rules.events import Amount, Event, Factor, Health, Purpose, Rolled, Term
from rules.events.mentions import mentions
from rules.model.dice import Roll
from rules.model.fight import Combatant, Fight

FORMAT = 1

EVENT_KEYS = {
    "opened": "title",
    "joined": "band roll factors player",
    "round_started": "round",
    "turn_ended": "untouched",
    "attacked": "weapon roll factors aids bonuses resistances dodge dodging_trait damage health metres "
    "description dodge_factors absorbed",
    "rolled": "purpose roll factors aids topic description",
    "power_used": "power trigger uses_left",
    "granted": "power uses_left",
    "gave": "items",
    "bag_changed": "items",
    "rewarded": "total resistance damage health",
    "tested": "target description roll factors aids topic",
    "focused": "threshold",
    "dodging": "dice threshold",
    "distracted": "defence factors thresholds",
    "moved": "note start end target metres_left",
    "drew": "weapon",
    "sheathed": "weapon",
    "acted": "description",
    "damaged": "points health source resistances",
    "healed": "points health revived",
    "side_down": "side",
    "condition_gained": "condition",
    "condition_ended": "name",
    "edited": "name health dice actions band side handed_over weapon resistance_changed",
    "enemies_arrived": "names",
    "ally_arrived": "band player",
    "map_laid": "width height",
    "placed": "square",
    "painted": "terrain squares",
    "left": "departure",
    "ended": "ending",
    "handed_over": "who player",
    "undone": "step",
    "ordered": "action",
    "sheet_updated": "name",
    "limit_reached": "limit targets_left",
}
"""The attributes exported for each kind of event, besides its `kind` and the names that it mentions."""
WITHHELD_KEYS = {"moved": "reach", "rolled": "heals stakes", "power_used": "description", "edited": "player"}
"""The attributes left out on purpose. A test fails for an attribute that neither table has."""
_PART_KEYS = {
    Weapon: "name group damage range bonus damage_type no_draw",
    Roll: "faces threshold failed is_set",
    Factor: "cause mode name threshold rerolls",
    Term: "cause amount name",
    Amount: "name count",
    Health: "hp max_hp secret",
    Condition: "name rounds effect damage until",
}


class JsonWriter:
    """Writes a fight's JSON export in pieces: call `opening`, then `steps` for each batch, then `closing`."""

    def __init__(self, fight: Fight) -> None:
        self._fight = fight
        self._separator = b""

    def opening(self) -> bytes:
        fight = self._fight
        head = {
            "format": FORMAT,
            "title": fight.title,
            "phase": fight.phase,
            "ending": fight.ending,
            "round": fight.round,
            "active": fight.pointed.name if fight.pointed else None,
            "actions_left": fight.actions_left,
            "combatants": [_combatant(c) for c in (*fight.combatants, *in_hiding(fight))],
            "map": fight.map
            and {"width": fight.map.width, "height": fight.map.height, "rows": fight.map.rows},
        }
        return _dumps(head, orjson.OPT_INDENT_2).removesuffix(b"\n}") + b',\n  "log": ['

    def steps(self, steps: Iterable[Step]) -> bytes:
        """Serialise a batch of steps as items of the `log` array, one to a line."""
        written = bytearray()
        for s in steps:
            entry = {"step": s.version, "at": datetime.fromtimestamp(s.at, UTC), "undone": s.undone}
            written += self._separator + b"\n    " + _dumps(entry | {"events": list(map(_event, s.events))})
            self._separator = b","
        return bytes(written)

    def closing(self) -> bytes:
        return b"\n  ]\n}\n"


def _dumps(value: object, option: int = 0) -> bytes:
    return orjson.dumps(value, default=_part, option=option | orjson.OPT_PASSTHROUGH_DATACLASS)


def _event(event: Event) -> dict[str, object]:
    names: dict[str, object] = {mention.role: mention.name for mention in mentions(event)}
    kind = "tested" if isinstance(event, Rolled) and event.purpose is Purpose.ABILITY else event.kind
    return names | _picked(event, EVENT_KEYS.get(kind, "")) | {"kind": kind}


def _part(value: object) -> object:
    return str(value) if isinstance(value, Square) else _picked(value, _PART_KEYS[type(value)])


def _picked(value: object, keys: str) -> dict[str, object]:
    return {key: getattr(value, key) for key in keys.split()}


def _combatant(c: Combatant) -> dict[str, object]:
    return {
        "name": c.name,
        "side": c.side,
        "band": c.band,
        "hp": c.hp,
        "max_hp": c.max_hp,
        "actions": c.actions,
        "weapon": c.weapon.name if c.weapon else None,
        "focused": c.focused,
        "dodging": c.dodging,
        "in_cover": c.in_cover,
        "distracted": c.distracted_by is not None,
        "conditions": c.conditions,
        "square": c.square,
        "damage_dealt": c.dealt,
        "damage_taken": c.taken,
        "powers": [{"name": power.name, "uses": power.uses_left(c)} for power in c.sheet.powers],
        "dead": c.dead,
        "hidden": c.id < 0,
        "bag": {item.name: item.amount for item in c.bag},
    }
