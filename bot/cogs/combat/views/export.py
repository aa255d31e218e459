"""A fight as JSON for other programs. Its keys are public: add to them, never change them."""

from collections.abc import Iterable
from datetime import UTC, datetime

import orjson

from bot.models.records import Step
from rules.state import Combatant, Fight

FORMAT = 1


def as_json(fight: Fight, steps: Iterable[Step]) -> bytes:
    document = {
        "format": FORMAT,
        "title": fight.title,
        "phase": fight.phase,
        "ending": fight.ending,
        "round": fight.round,
        "active": fight.pointed.name if fight.pointed else None,
        "actions_left": fight.actions_left,
        "combatants": [_combatant(c) for c in fight.combatants],
        "map": fight.map and {"width": fight.map.width, "height": fight.map.height, "rows": fight.map.rows},
        "log": [
            {
                "step": s.version,
                "at": datetime.fromtimestamp(s.at, UTC),
                "undone": s.undone,
                "events": s.events,
            }
            for s in steps
        ],
    }
    # The one type that orjson does not know is the square, which is written as `C4`.
    return orjson.dumps(document, default=str, option=orjson.OPT_INDENT_2)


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
        "conditions": [
            {"name": held.name, "rounds": held.rounds, "effect": held.effect} for held in c.conditions
        ],
        "square": c.square,
        "damage_dealt": c.dealt,
        "damage_taken": c.taken,
    }
