"""Writing characters' states to their sheets, with the journal's record of it, and undoing that.

The sheet is the only store of a state, and `write` is the only function that changes one. An open fight is
shown its characters' states whenever it is read.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.models.compendium import Compendium
from bot.models.entries import MAX_LISTED
from bot.models.journal import NO_CHANGE, Heading, Record
from bot.models.records import StoredFight, StoredSheet
from bot.storage import carried, fights, journal, sheets, timers
from bot.storage.engine.transaction import Transaction
from bot.storage.entries import EntryCache
from bot.storage.journal import Author, Line
from bot.storage.size import require_room
from rules.events import Event, Granted
from rules.mechanics import characters, turns, undoing
from rules.model.character import CharacterState
from rules.model.fight import Combatant, Fight, Phase
from rules.model.names import key
from rules.model.powers import Recharge, recharged
from rules.model.state_changes import StateChange


@dataclass
class Command:
    """One command's transaction and author, and a record of what it changed outside its own fight."""

    db: Transaction
    author: Author
    entry_cache: EntryCache
    fights: dict[int, StoredFight] = field(default_factory=dict)
    """The open fights that it changed without logging a step, by id."""
    has_call: bool = False
    """Whether the turn passed in one of those fights, so that a timer to ping its next player is due."""
    has_played: bool = False
    """Whether it changed a sheet's state, or made a move between fights, even one that failed."""


class Update(NamedTuple):
    """A new state for a sheet."""

    sheet: int
    owner: int
    old: CharacterState
    new: CharacterState
    is_shown_elsewhere: bool
    """Whether an open fight holds the character, other than the one that makes the change."""
    learned: tuple[str, ...] = ()
    """The names of the powers to add to the sheet's list."""

    @classmethod
    def of(cls, sheet: StoredSheet, new: CharacterState, learned: tuple[str, ...] = ()) -> "Update":
        return cls(sheet.id, sheet.owner, sheet.state, new, sheet.is_fighting, learned)


async def write(command: Command, updates: Sequence[Update], source: int = 0) -> list[Line]:
    """Store new states, and show them in their open fights but `source`. Returns what really changed."""
    updates = [await _with_learned_listed(command.db, u) if u.learned else u for u in updates]
    lines = [Line(u.sheet, u.owner, Record(StateChange.between(u.old, u.new, u.learned))) for u in updates]
    changed = [update for update, line in zip(updates, lines, strict=True) if not line.record.change.is_empty]
    states = {update.sheet: update.new for update in changed if update.is_shown_elsewhere}
    for stored in await fights.open_with_sheets(command.db, states, but=source) if states else ():
        await _show_in(command, stored, states)
    for update in changed:
        sheets.put_state(command.db, update.sheet, update.new)
        command.has_played = True
    return [line for line in lines if not line.record.change.is_empty]


async def between_fights(
    command: Command,
    campaign: int,
    updates: Sequence[Update],
    heading: Heading,
    author: Author,
    rolled: Mapping[int, int],
    *,
    always: bool = False,
) -> int | None:
    """Store a change that is no fight's step. Returns its journal entry, or None if nothing changed.

    `rolled` has the successes of each sheet that made a Test. With `always`, the entry is written anyway.
    """
    command.has_played = True
    changes = {line.sheet: line.record.change for line in await write(command, updates)}
    if not (changes or always):
        return None
    if any(
        _adds_item(c) or c.learned or any(s.before is None for s in c.conditions) for c in changes.values()
    ):
        await require_room(command.db, campaign)
    compendium = await command.entry_cache.compendium(campaign)
    lines = [
        Line(u.sheet, u.owner, Record(change, rolled.get(u.sheet), secrets=_secrets(change, compendium)))
        for u in updates
        if u.sheet in changes or u.sheet in rolled
        for change in [changes.get(u.sheet, NO_CHANGE)]
    ]
    number = await journal.add_entry(command.db, campaign, author, heading, lines)
    return number if changes else None


def _secrets(change: StateChange, compendium: Compendium) -> tuple[str, ...]:
    """The names of the secret items and powers in a change."""
    powers = (*change.learned, *dict((*change.before.spent, *change.after.spent)))
    return (
        *(swap.name for swap in change.bag if any(map(compendium.is_secret, swap.versions))),
        *(name for name in powers if (entry := compendium.powers.get(name)) and entry.is_secret),
    )


async def after_step(
    command: Command,
    stored: StoredFight,
    fight: Fight,
    events: Sequence[Event],
    arriving: Sequence[StoredSheet] = (),
) -> tuple[StoredFight, list[Line]]:
    """Write to the sheets what a step changed. `stored` is the fight before it, and `fight` is after it.

    `arriving` are the sheets that the step brought in. Returns the fight to store, and what changed.
    """
    old = {**stored.states, **{sheet.id: sheet.state for sheet in arriving}}
    shared = stored.shared.union(sheet.id for sheet in arriving if sheet.is_fighting)
    before, updates = {c.id: c for c in stored.fight.combatants}, []
    for c in (*fight.combatants, *(c for c in fight.departed if c.id in before)):
        if c.origin and c.origin.sheet in old and c is not before.get(c.id):
            sheet, learned = c.origin.sheet, powers_learned(before.get(c.id, c), c, events)
            new = characters.state_after(fight, stored.id, c, old[sheet])
            if fight.phase is Phase.ENDED:
                new = await _recharged_unheld(command.entry_cache, stored.campaign.id, c, new)
            if new != old[sheet] or learned:
                updates.append(Update(sheet, c.origin.owner, old[sheet], new, sheet in shared, learned))
    if fight.phase is Phase.ENDED:
        updates += await _ended_away(command, stored.campaign.id, fight)
    lines = await write(command, updates, stored.id)
    if any(_adds_item(line.record.change) for line in lines):
        await require_room(command.db, stored.campaign.id)
    states = old | {update.sheet: update.new for update in updates}
    fight = characters.apply_states(fight, states) if updates else fight
    fight = await carried.updated(command.entry_cache, stored.campaign.id, stored.fight, fight)
    return stored.but(fight=fight, states=states, shared=shared), lines


def powers_learned(old: Combatant, new: Combatant, events: Sequence[Event]) -> tuple[str, ...]:
    """The names of the powers that a change granted to a character, and that belong on their sheet's list."""
    if old.sheet is new.sheet or not any(isinstance(event, Granted) for event in events):
        return ()
    return tuple(power.name for power in new.sheet.powers if not (power.carried or power in old.sheet.powers))


async def _ended_away(command: Command, campaign: int, fight: Fight) -> list[Update]:
    """What a fight's end does to the characters who had left it."""
    away, updates = {c.origin.sheet: c for c in fight.departed if c.origin}, []
    for sheet in await sheets.listed(command.db, list(away)):
        state = characters.ended_away(c := away[sheet.id], sheet.state)
        updates.append(Update.of(sheet, await _recharged_unheld(command.entry_cache, campaign, c, state)))
    return updates


async def _recharged_unheld(
    entry_cache: EntryCache, campaign: int, c: Combatant, state: CharacterState
) -> CharacterState:
    """At a fight's end, also recharge the used powers that a character has lost, such as an item's."""
    held = {key(power.name) for power in c.sheet.powers}
    if not (unheld := [name for name, _count in state.spent if name not in held]):
        return state
    known = (await entry_cache.compendium(campaign)).powers_named(unheld)
    return state.but(spent=recharged(state.spent, known, Recharge.FIGHT))


class Undo(NamedTuple):
    stored: StoredFight
    """The fight to store."""
    kept_bags: bool
    """Whether every bag was left alone, because an item could not go back."""
    returning: Sequence[StoredSheet]
    """The sheets that the undo brings back into an open fight."""


async def undo_step(command: Command, stored: StoredFight, snapshot: Fight, step: int) -> Undo:
    """Reverse what a fight's step did to sheets, and show their states in its `snapshot`."""
    changes, campaign = await journal.take_step(command.db, (stored.id, step)), stored.campaign.id
    present = {c.origin.sheet for c in snapshot.combatants if c.origin}
    held = await sheets.by_ids(command.db, list(present | changes.keys()))
    has_items = any(change.bag for change in changes.values())
    compendium = await command.entry_cache.compendium(campaign) if has_items else Compendium()
    old = {sheet.id: sheet.state for sheet in held.values()}
    fight, new, kept_bags = undoing.step_undone(stored.fight, snapshot, old, changes, compendium.is_secret)
    states = {
        s.id: _without_stale_maximum(s, new[s.id], stored.id * (s.id in present)) for s in held.values()
    }
    await write_undone(command, list(held.values()), states, changes, stored.id)
    fight = await carried.updated(
        command.entry_cache, campaign, snapshot, characters.apply_states(fight, states), always=True
    )
    returning = [held[sheet] for sheet in present & held.keys() if sheet not in stored.states]
    return Undo(stored.but(fight=fight, states=states), kept_bags, returning)


async def write_undone(
    command: Command,
    held: Sequence[StoredSheet],
    states: characters.States,
    changes: undoing.Changes,
    source: int = 0,
) -> None:
    """Store the `states` that undoing `changes` gave, and take the powers they granted off the sheets."""
    for sheet in held:
        if sheet.id in changes and (learned := set(map(key, changes[sheet.id].learned))):
            await _set_powers(command.db, sheet, (p for p in sheet.entry.powers if key(p) not in learned))
    await write(command, [Update.of(sheet, states[sheet.id]) for sheet in held], source)
    command.has_played = True


def _without_stale_maximum(sheet: StoredSheet, state: CharacterState, restored_to: int) -> CharacterState:
    """Drop a temporary maximum that an undo brought back from a fight which the character has since left."""
    in_fights = {restored_to, *(fight.id for fight in sheet.fights)}
    return state.with_temporary(None) if state.temporary and state.temporary.fight not in in_fights else state


async def follow_maximums(command: Command, campaign: int, sheet: int | None = None) -> None:
    """Recompute the maximum HP of an edited sheet or, after an edit of Traits, of all the campaign's."""
    db = command.db
    edited = await sheets.of_campaign(db, campaign) if sheet is None else await sheets.listed(db, [sheet])
    maximums = await sheets.maximums(db, campaign, [s.entry for s in edited])
    updates = [
        Update.of(s, s.state.with_own_maximum(maximum))
        for s, maximum in zip(edited, maximums, strict=True)
        if maximum != s.state.own_max_hp
    ]
    await write(command, updates)


async def follow_powers(command: Command, campaign: int) -> None:
    """After powers were saved, give their items the powers' spelling, and unlock them in the open fights."""
    command.entry_cache.forget(campaign)
    compendium = await command.entry_cache.compendium(campaign)
    everyone = await sheets.of_campaign(command.db, campaign)
    await write(command, [Update.of(s, s.state.but(bag=compendium.respelled(s.state.bag))) for s in everyone])
    for stored in await fights.open_with_bags(command.db, campaign):
        fight = await carried.updated(command.entry_cache, campaign, stored.fight, stored.fight, always=True)
        if fight != stored.fight:
            command.fights[stored.id] = fights.rewrite(command.db, stored, fight)


def call_next(db: Transaction, before: Fight, stored: StoredFight) -> bool:
    """Restart a fight's timers and schedule a ping, if a change outside a step passed the turn.

    Returns whether the turn passed.
    """
    if _turn_of(before) == _turn_of(stored.fight):
        return False
    timers.restart(db, stored)
    timers.start(db, stored, timers.Alarm.CALL, 0)
    return True


def _turn_of(fight: Fight) -> tuple[int, int | None] | None:
    """The id and player of the combatant whose turn it is, or None if it is nobody's."""
    up = turns.upcoming(fight).pointed if fight.phase is Phase.FIGHTING else None
    return None if up is None else (up.id, up.player)


async def _show_in(command: Command, stored: StoredFight, states: characters.States) -> None:
    """Store what new states do to a fight, without logging a step: a turn cut short, or a power unlocked."""
    fight = characters.apply_states(stored.fight, states)
    fight = await carried.updated(command.entry_cache, stored.campaign.id, stored.fight, fight)
    here = command.author.channel
    stored = stored.but(
        states={sheet: states.get(sheet, state) for sheet, state in stored.states.items()},
        changed_in=stored.changed_in if here == stored.channel else here,
    )
    command.fights[stored.id] = changed = fights.rewrite(command.db, stored, fight)
    if any(map(characters.is_interrupted, stored.fight.combatants, fight.combatants)):
        command.has_call |= call_next(command.db, stored.fight, changed)


async def _with_learned_listed(db: Transaction, update: Update) -> Update:
    """Add an update's learned powers to its sheet's list. Returns it with only those that were added.

    A fight may grant a power that the sheet already lists, and undoing that must not remove it.
    """
    (stored,) = await sheets.listed(db, [update.sheet])
    listed = stored.entry.powers
    added = tuple(name for name in update.learned if key(name) not in map(key, listed))
    added = added[: MAX_LISTED - len(listed)]
    await _set_powers(db, stored, (*listed, *added))
    return update._replace(learned=added)


async def _set_powers(db: Transaction, sheet: StoredSheet, names: Iterable[str]) -> None:
    await sheets.rewrite_all(db, {sheet.id: sheet.entry.model_copy(update={"powers": tuple(names)})})


def _adds_item(change: StateChange) -> bool:
    """Whether a change adds a kind of item. A full campaign refuses that, but never a wound or a use."""
    return any(swap.before is None for swap in change.bag)
