"""What a character's sheet had received from a fight, in each of the ways that format 1 recorded it.

Releases 1.0.0 and 1.1.0 changed a sheet only when its character left the fight, or the fight ended. Release
1.2.0 changed it at each step, once the combatant's origin had a `link`. Until a sheet has received a
combatant's changes, they are the difference between the combatant and the baseline in its origin.
"""

from dataclasses import replace
from typing import NamedTuple

from migrations.format_2 import Json
from migrations.format_2.compendium import maximum_hp
from migrations.format_2.names import key
from migrations.format_2.states import Change, State, lasts


class Account(NamedTuple):
    """A sheet's state at one moment of a fight, and what it had received while it was not yet linked."""

    state: State
    received: State
    """The combatant as the sheet received it. Its `hp` is the change since joining."""
    points: int
    """The change that this really made to the sheet's HP, which may have had less room."""


def account_of(c: Json, maximum: int, *, is_out: bool) -> Account | None:
    """A character's account, or None if their sheet had received nothing. `maximum` is the sheet's."""
    origin, current = c["origin"], _unreceived(c)
    if (link := origin.get("link")) is not None:
        received = State.read(link["copy"], link["copy"]["hp"], 0) if "copy" in link else current
        state = _with_wounds(current, c, maximum, link.get("wounds"))
        return Account(state, received, link.get("copy_points", 0))
    if not is_out or origin.get("vouched_by") is not None:
        return None
    # Those releases also refilled the uses for one fight, and forgot that someone was dying.
    refilled = {key(p["name"]) for p in c["sheet"].get("powers", ()) if p.get("recharge") == "combate"}
    spent = {name: count for name, count in current.spent.items() if count < 0 or name not in refilled}
    received = replace(current, spent=spent, dying=0)
    points = origin.get("written")
    if points is None:
        # Release 1.0.0 copied the combatant's HP to the sheet.
        points = min(c["hp"], _joined_maximum(c)) - origin["hp"]
    wounds = max(0, -points) if has_own_maximum(c) else c["max_hp"] - c["hp"]
    return Account(_with_wounds(received, c, maximum, wounds), received, points)


def settled(c: Json, state: State, *, death_tests: bool) -> Account:
    """Apply to a sheet's state all that has happened to a character who is in a fight and is not linked."""
    current = _unreceived(c)
    change = Change.between(State.read(c["origin"], 0, 0), current)
    new = change.applied(state, death_tests=death_tests, stands=_stands(c, change.hp, state))
    return Account(new, current, new.hp - state.hp)


def rewound(account: Account, c: Json, *, death_tests: bool) -> Account:
    """Take an account back to `c`, an earlier version of its character that was not linked."""
    state, earlier = account.state, _unreceived(c)
    change = Change.between(account.received, earlier)
    if change.hp:
        owed = earlier.hp - account.points
        change = replace(change, hp=max(0, owed) if change.hp > 0 else min(0, owed))
    new = change.applied(state, death_tests=death_tests, stands=_stands(c, change.hp, state))
    return Account(new, earlier, account.points + new.hp - state.hp)


def recorded(c: Json, step: int) -> tuple[Change, list[str]]:
    """What release 1.2.0 recorded that a step did to a linked sheet, and the powers that it granted."""
    last = c["origin"].get("link", {}).get("last", {})
    if last.get("step") != step:
        return Change(), []
    return Change.read(last.get("took", {})), last.get("gifts", [])


def unlinked_gifts(c: Json) -> list[str]:
    """The powers that were granted to a character before they were linked."""
    origin = c["origin"]
    return list(origin["link"].get("copy_gifts", ()) if "link" in origin else origin.get("gifts", ()))


def has_own_maximum(c: Json) -> bool:
    """Whether the GM changed a combatant's maximum HP in the fight."""
    return bool(c["max_hp"] != _joined_maximum(c))


def with_maximum_of(c: Json, fight: int, state: State) -> State:
    """A sheet's state with the maximum that a fight's GM gave its character as the temporary one.

    The sheet's wounds stay, so a maximum that does not exceed them is dropped. Release 1.2.0 left a sheet at
    1 HP while its character stood under a larger maximum, and then only the fight knows the real HP.
    """
    hp = state.hp and state.hp + c["max_hp"] - state.max_hp
    if not has_own_maximum(c) or c["max_hp"] == state.max_hp or (state.hp and hp < 1):
        return state
    if state.hp == 1:
        hp = max(1, min(hp, c["hp"]))
    return replace(state, hp=hp, temporary=(c["max_hp"], fight))


def brief_conditions(origin: Json) -> list[str]:
    """The keys of the conditions that came from the sheet, and that end with a fight."""
    return [key(held["name"]) for held in origin.get("conditions", ()) if not lasts(held)]


def _joined_maximum(c: Json) -> int:
    sheet = c["sheet"]
    return maximum_hp(sheet.get("hp", 6), (trait.get("hp", 0) for trait in sheet.get("traits", ())))


def _unreceived(c: Json) -> State:
    """The parts of a combatant that belong on the sheet. `hp` is the change since the origin's baseline."""
    origin = c["origin"]
    points = c["hp"] - origin["hp"]
    if origin.get("max_hp") is None and origin["hp"] == _joined_maximum(c):
        # Release 1.0.0 did not move the baseline with the maximum, although an unhurt character's HP followed
        # it. One who is missing more HP than all the damage that they took was already hurt at that edit.
        missing = c["max_hp"] - c["hp"]
        points = -missing if missing <= c.get("taken", 0) else points
    state, brief = State.read(c, points, 0), brief_conditions(origin)
    return replace(
        state, conditions=tuple(h for h in state.conditions if lasts(h) or key(h["name"]) in brief)
    )


def _with_wounds(state: State, c: Json, maximum: int, wounds: int | None) -> State:
    hp = min(c["hp"], maximum) if wounds is None else c["hp"] and max(1, maximum - wounds)
    return replace(state, hp=hp, max_hp=maximum)


def _stands(c: Json, points: int, state: State) -> bool | None:
    """Whether a sheet must stand (True) or fall (False) after a change of HP. None leaves it to the sum."""
    if points < 0 and not c["hp"]:
        return False
    return True if points and c["hp"] and state.hp and c["max_hp"] != state.max_hp else None
