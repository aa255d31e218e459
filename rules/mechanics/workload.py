"""The limits on one step, which keep one table's command from delaying the others.

Work is counted in units of about one plain attack, stored and narrated. It depends only on the fight and the
dice, never on the clock, so a step has the same result on any machine.
"""

from collections.abc import Iterable

from rules.events import Attacked, Concealed, Event, Limit, LimitReached, Outcome, Rolled
from rules.mechanics import positions
from rules.model import limits
from rules.model.fight import Combatant, Fight
from rules.model.grid import METRES_PER_SQUARE
from rules.model.sheets import Sheet
from rules.model.value import cached_by_identity

_RINGS_SEARCHED, _SQUARES_SIGHTED = 40, 250
"""What makes one unit of work on a map: steps of the longest path searched, and lines of sight tested."""


def count_trigger(fight: Fight) -> tuple[Fight, bool]:
    """Count a power that was set off, and say whether the step's limit still lets it fire."""
    return fight.but(triggers_due=fight.triggers_due + 1), fight.triggers_due < limits.TRIGGERS


def is_short_of_triggers(fight: Fight) -> bool:
    """Whether half the step's triggers are used, so that work that can wait should go to the next step."""
    return 2 * fight.triggers_due >= limits.TRIGGERS


def of_events(fight: Fight, events: Iterable[Event]) -> int:
    """The work of these events. A roll costs more for each modifier that it checks or shows."""
    work = 0
    for event in events:
        work += 1
        if isinstance(event, Attacked | Rolled):
            shown = len(event.factors)
            if isinstance(event, Attacked):
                shown += len(event.bonuses) + len(event.resistances) + len(event.dodge_factors)
                shown += len(event.absorbed)
            involved = [fight[who] for who in (event.who_id, event.target_id) if who is not None]
            work += shown // 5 + sum(checks(c) for c in involved) // 15
    return work


def of_approach(fight: Fight, mover: Combatant, new_targets: int) -> int:
    """The work of finding a Move towards some targets, `new_targets` of them not yet sighted in this step."""
    board, reach = positions.board_of(fight), int(positions.reach_of(mover.weapon) // METRES_PER_SQUARE)
    sighted = new_targets * min(board.width, 2 * reach + 1) * min(board.height, 2 * reach + 1)
    searched = len(positions.paths_of(fight, mover).rings)
    return 2 + len(fight.combatants) // 20 + searched // _RINGS_SEARCHED + sighted // _SQUARES_SIGHTED


def end_step(fight: Fight, events: tuple[Event, ...]) -> Outcome:
    """Reset the step's counters, and add an event for each limit that they reached."""
    if fight.triggers_due > limits.TRIGGERS:
        events += (LimitReached(Limit.TRIGGERS),)
    if fight.paused and not isinstance(events[0], Concealed):
        events += (LimitReached(Limit.TURNS),)
    return fight.but(turns_skipped=0, triggers_due=0), events


def checks(c: Combatant) -> int:
    """How many things a roll by or against a combatant must check."""
    return _checks(c.sheet) + len(c.conditions)


@cached_by_identity
def _checks(sheet: Sheet) -> int:
    return len(sheet.powers) + sum(2 + len(trait.when) for trait in sheet.traits)
