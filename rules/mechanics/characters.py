"""Putting a character's state on their combatant, and reading it back after a change.

The state is stored only on the sheet. `apply_states` gives it to a fight, the rules change the combatant,
and `state_after` returns what the sheet must now hold. Nothing here rolls a die or fires a trigger.
"""

from collections.abc import Mapping
from dataclasses import replace

from rules.mechanics import expiry, positions, turns
from rules.model import powers
from rules.model.character import CharacterState, TemporaryMaximum
from rules.model.conditions import Condition
from rules.model.fight import Combatant, Fight, Origin, Phase
from rules.model.names import key
from rules.model.powers import Recharge

States = Mapping[int, CharacterState]
"""Characters' states, by the id of their sheet."""


def apply_states(fight: Fight, states: States) -> Fight:
    """Give a fight's characters their sheets' states. One who can no longer act loses their turn."""
    for c in fight.combatants:
        if c.origin and c.origin.sheet in states and not _has_state(c, state := states[c.origin.sheet]):
            fight = _apply_one(fight, fight[c.id], state)
    return fight


def with_state(c: Combatant, state: CharacterState) -> Combatant:
    """A character with their sheet's state. They keep the conditions that belong to the fight alone."""
    brief = tuple(key(held.name) for held in state.conditions if not held.lasts)
    return (c if state.hp else c.cleared()).but(
        hp=state.hp,
        max_hp=state.max_hp,
        spent=state.spent,
        bag=state.bag,
        dying=state.dying,
        dead=state.dead,
        conditions=_merged_conditions(c, state),
        origin=replace(_origin(c), conditions=brief),
    )


def state_after(fight: Fight, fight_id: int, c: Combatant, old: CharacterState) -> CharacterState:
    """The state of a character after a step of a fight, given the one that they had before it.

    A maximum that the step changed becomes their temporary one. It ends when they leave or the fight does.
    """
    new = _read(c, old, _sheet_conditions(c))
    if c.max_hp != old.max_hp:
        new = new.but(temporary=None if c.max_hp == old.own_max_hp else TemporaryMaximum(c.max_hp, fight_id))
    if (
        new.temporary
        and new.temporary.fight == fight_id
        and (fight.phase is Phase.ENDED or c.id not in fight)
    ):
        return new.with_temporary(None)
    return new


def state_between_fights(c: Combatant, old: CharacterState) -> CharacterState:
    """The state of a character after a change outside any fight, where the sheet keeps every condition."""
    return _read(c, old, tuple(map(_as_stored, c.conditions)))


def ended(c: Combatant) -> Combatant:
    """A combatant as the fight's end leaves them: only lasting conditions remain.

    A character also regains the uses that recharge with each fight.
    """
    spent = powers.recharged(c.spent, c.sheet.powers, Recharge.FIGHT) if c.origin else c.spent
    return c.but(spent=spent, conditions=tuple(held for held in c.conditions if held.lasts))


def ended_away(c: Combatant, state: CharacterState) -> CharacterState:
    """Apply a fight's end to the state of a character who had left it. Newer conditions remain."""
    kept = (held for held in state.conditions if held.lasts or key(held.name) not in _origin(c).conditions)
    return state.but(
        spent=powers.recharged(state.spent, c.sheet.powers, Recharge.FIGHT), conditions=tuple(kept)
    )


def is_interrupted(old: Combatant, new: Combatant) -> bool:
    """Whether a change of state ends any turn that the combatant was taking."""
    if not new.hp:
        return bool(old.hp or (old.dying and not new.dying))
    return turns.loses_turn(new) and not turns.loses_turn(old)


def _has_state(c: Combatant, state: CharacterState) -> bool:
    """Whether `shown` would change nothing. Every load of a fight asks this, so it builds no combatant."""
    if (c.hp, c.max_hp, c.dying, c.dead) != (state.hp, state.max_hp, state.dying, state.dead):
        return False
    if c.conditions or state.conditions or _origin(c).conditions:
        return with_state(c, state) == c
    return c.spent == state.spent and c.bag == state.bag


def _apply_one(fight: Fight, c: Combatant, state: CharacterState) -> Fight:
    new = with_state(c, state)
    if new.hp and not c.hp:
        new = new.but(square=positions.room_to_stand(fight, c))
    if fight.active == c.id and is_interrupted(c, new):
        fight = fight.but(actions_left=0, touched=True)
    fight = fight.put(new)
    return expiry.without_giver(fight)[0] if c.hp and not new.hp else fight


def _read(c: Combatant, old: CharacterState, conditions: tuple[Condition, ...]) -> CharacterState:
    return old.but(hp=c.hp, spent=c.spent, bag=c.bag, conditions=conditions, dying=c.dying, dead=c.dead)


def _origin(c: Combatant) -> Origin:
    assert c.origin is not None
    return c.origin


def _as_stored(held: Condition) -> Condition:
    """A condition without the parts that mean something only inside one fight."""
    return held.but(fresh=False, giver=None)


def _is_on_sheet(held: Condition, c: Combatant) -> bool:
    """Whether a character's condition belongs on the sheet: it outlasts the fight, or it came from there."""
    return held.lasts or key(held.name) in _origin(c).conditions


def _sheet_conditions(c: Combatant) -> tuple[Condition, ...]:
    return tuple(_as_stored(held) for held in c.conditions if _is_on_sheet(held, c))


def _merged_conditions(c: Combatant, state: CharacterState) -> tuple[Condition, ...]:
    """Combine a combatant's fight-only conditions with the sheet's. The sheet's wins a clash of names."""
    missing, merged = {key(held.name): held for held in state.conditions}, []
    for held in c.conditions:
        if stored := missing.pop(key(held.name), None):
            merged.append(held if _as_stored(held) == stored else stored)
        elif not _is_on_sheet(held, c):
            merged.append(held)
    return (*merged, *missing.values())
