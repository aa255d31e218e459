"""Turn order: whose turn it is, who may act, and how turns and rounds end.

The pointer is `Fight.active`, and the pointed combatant is the one whose turn it is.
"""

from rules.events import ConditionEnded, Damaged, Event, Outcome, RoundStarted, TurnLost
from rules.mechanics import expiry, workload, wounds
from rules.model import limits
from rules.model.conditions import Effect, Until
from rules.model.fight import RANK, Band, Combatant, Fight, Phase
from rules.model.refusals import Reason, Refused
from rules.model.value import cached_by_identity


def loses_turn(c: Combatant) -> bool:
    """Whether a stun skips a combatant's turn. If a defence can end every stun, they keep it to try one."""
    return c.stunned and any(
        held.effect is Effect.NO_ACTION and held.until is not Until.DEFENCE for held in c.conditions
    )


def takers(fight: Fight) -> list[Combatant]:
    """The others in the band who may take the turn, until the active combatant spends an Action."""
    # Someone whom the GM has moved to an earlier band would never get the turn back.
    if fight.active is None or fight.touched or fight[fight.active].band is not fight.band:
        return []
    return [c for c in fight.combatants if c.id != fight.active and _waits_in_band(fight, c)]


def upcoming(fight: Fight) -> Fight:
    """The fight as the next actor will find it: advanced to the next turn if this one has no Actions left."""
    return _past_spent_turn(fight)[0] if fight.active is not None and fight.actions_left == 0 else fight


def ready(fight: Fight) -> list[Combatant]:
    """Everyone who may act now, starting with the one whose turn it is or comes next."""
    fight = upcoming(fight)
    return [] if fight.active is None else [fight[fight.active], *takers(fight)]


def claim(fight: Fight, actor: Combatant) -> Outcome:
    """Give the turn to someone who wants to act, or raise `Refused` if they may not act now."""
    if actor.id == fight.active and fight.actions_left:
        return fight, ()
    if fight.phase is Phase.INITIATIVE:
        raise Refused(Reason.NOT_STARTED)
    moved, events = (fight, ()) if fight.actions_left or fight.paused else _past_spent_turn(fight)
    if moved.paused:
        raise Refused(Reason.PAUSED)
    if moved.active == actor.id:
        return moved, events
    for taker in takers(moved):
        if taker.id == actor.id:
            moved, started = _point(moved, taker)
            return moved, events + started
    if actor.id in moved and not (moved[actor.id].standing or actor.dying):
        raise Refused(Reason.DOWN, who=actor.name)
    if loses_turn(actor):
        raise Refused(Reason.STUNNED, who=actor.name)
    if actor.id == fight.active or moved.pointed is None:
        raise Refused(Reason.NO_ACTIONS, who=actor.name)
    reason = Reason.TURN_OVER if actor.finished == moved.round else Reason.OUT_OF_TURN
    raise Refused(reason, who=actor.name, target=moved.pointed.name)


def start(fight: Fight) -> Outcome:
    return seek(fight.but(phase=Phase.FIGHTING, round=1, idle=True, turn=fight.turn + 1), (RoundStarted(1),))


def advance(fight: Fight) -> Outcome:
    """End the current turn and start the next one."""
    return seek(*release(fight))


_past_spent_turn = cached_by_identity(advance)
"""`advance` with a cache. Views often ask who follows a spent turn, which may mean skipping hundreds."""


def release(fight: Fight, *, harms: bool = True) -> Outcome:
    """End the current turn without starting another, and count it against the combatant's conditions.

    A turn spent dying is not counted. Without `harms`, the conditions deal no damage.
    """
    if fight.active is None:
        return fight, ()
    c = fight[fight.active]
    fight = fight.put(
        c.but(finished=fight.round), active=None, actions_left=0, touched=False, turn=fight.turn + 1
    )
    return _count_turn(fight, fight[c.id], harms) if c.conditions and not c.dying else (fight, ())


def wind_up(fight: Fight) -> Outcome:
    """At a fight's end, finish a spent turn so that its conditions deal damage, unless no opponent stands."""
    c = fight.pointed
    if c and not fight.actions_left and fight.opponents(c) and any(held.damage for held in c.conditions):
        return release(fight)
    return fight, ()


def settle(fight: Fight) -> Outcome:
    """After a change, end conditions whose giver fell or left, and give the turn to someone who can act."""
    if fight.phase is Phase.ENDED:
        return fight, ()
    fight, ended = expiry.without_giver(fight)
    fight, moved = _settle_pointer(fight)
    return fight, ended + moved


def _settle_pointer(fight: Fight) -> Outcome:
    """Pass the turn on if its combatant can no longer act, or if nobody had it and someone now can."""
    if fight.phase is not Phase.FIGHTING:
        return fight, ()
    if fight.paused and not any(c.dying or (c.hp and not loses_turn(c)) for c in fight.combatants):
        return fight.but(paused=any(map(will_ever_act, fight.combatants))), ()
    pointed = fight.pointed
    if pointed is None or not (pointed.standing or (pointed.dying and not fight.touched)):
        return advance(fight)
    if pointed.stunned and (fight.touched or loses_turn(pointed)):
        lost = (TurnLost(pointed.name, who_id=pointed.id),) if fight.actions_left else ()
        fight, events = release(fight)
        return seek(fight, (*lost, *events))
    return fight, ()


def seek(fight: Fight, events: tuple[Event, ...] = ()) -> Outcome:
    """Give the turn to the next combatant who is due one, skipping the stunned and starting new rounds.

    If the step's limits allow no more skipping, the fight is paused instead.
    """
    if fight.paused:
        fight = fight.but(paused=False)
    # Someone found never to act stays that way while turns are skipped, so each is ruled out only once.
    ruled_out = 0
    while ruled_out < len(fight.combatants):
        if not will_ever_act(fight.combatants[ruled_out]):
            ruled_out += 1
            continue
        due = _first_due(fight)
        if due is None:
            fight = fight.but(round=fight.round + 1, band=Band.BEFORE, idle=True)
            events += (RoundStarted(fight.round),)
            continue
        pointed, started = _point(fight, due, band=due.band)
        if not loses_turn(pointed[due.id] if started else due):
            return pointed, events + started
        if fight.turns_skipped >= limits.TURNS_SKIPPED or workload.is_short_of_triggers(fight):
            return fight.but(active=None, actions_left=0, touched=False, paused=True), events
        fight, expired = release(pointed.but(turns_skipped=fight.turns_skipped + 1))
        events += (*started, TurnLost(due.name, who_id=due.id), *expired)
    return fight.but(active=None, actions_left=0, touched=False), events


def _first_due(fight: Fight) -> Combatant | None:
    reached = RANK[fight.band]
    for c in fight.combatants:
        if c.finished < fight.round and (c.hp > 0 or c.dying) and RANK[c.band] >= reached:
            return c
    return None


def _waits_in_band(fight: Fight, c: Combatant) -> bool:
    return c.band is fight.band and bool(c.hp or c.dying) and c.finished < fight.round and not loses_turn(c)


def will_ever_act(c: Combatant) -> bool:
    if c.hp == 0 or not c.conditions:
        return c.hp > 0 or c.dying > 0
    return not any(held.stuns_for_good for held in c.conditions)


def _point(fight: Fight, at: Combatant, **changes: Band) -> Outcome:
    """Make a combatant the active one. The first time in a round, this also starts their turn."""
    if starts := at.started < fight.round:
        at = at.but(started=fight.round, dodging=False, in_cover=False)
    fight = fight.put(at, active=at.id, actions_left=at.actions, touched=False, heavy_used=False, **changes)
    return expiry.at_start_of_turn(fight, at.id) if starts else (fight, ())


def _count_turn(fight: Fight, c: Combatant, harms: bool) -> Outcome:
    """Count a finished turn against a combatant's conditions: reduce their rounds and deal their damage."""
    counted = [
        held.but(rounds=held.rounds and held.rounds - (not held.fresh), fresh=False) for held in c.conditions
    ]
    expired = tuple(ConditionEnded(c.name, held.name, who_id=c.id) for held in counted if held.rounds == 0)
    hurting = [held for held in c.conditions if held.damage and not held.fresh]
    c = c.but(conditions=tuple(held for held in counted if held.rounds != 0))
    if not (hurting and harms and c.standing):
        return fight.put(c), expired
    points, source = sum(held.damage for held in hurting), ", ".join(held.name for held in hurting)
    fight, left, fall = wounds.harm(fight, c, points)
    return fight, (Damaged(c.name, points, left, who_id=c.id, source=source), *fall, *expired)
