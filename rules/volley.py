"""All the enemies attack in one step."""

from collections import Counter
from dataclasses import dataclass

from rules import limits, positions, turns
from rules.actions import Action, Move
from rules.attack import Attack
from rules.dice import Dice
from rules.engine import apply
from rules.events import Event, Moved, Outcome, Stranded
from rules.names import starts
from rules.refusals import Reason, Refused, require_within
from rules.state import Combatant, Fight, Phase, Side

MOST_MOVES = 200
"""Paths are costly, so after this many Moves the enemies yet to act wait for another volley."""


@dataclass(frozen=True)
class Volley:
    """Each enemy that may act, and whose name starts with `prefix`, attacks `times` and ends its turn.

    They attack `target` while it stands, and otherwise whoever has been attacked least. On a map they
    move as needed, and prefer whoever is already in range.
    """

    target: int | None = None
    prefix: str = ""
    times: int = 1
    only: frozenset[int] | None = None
    """If given, no enemy but these."""

    def check(self, fight: Fight) -> None:
        require_within(self.times, 1, limits.ACTIONS)
        if fight.phase is Phase.INITIATIVE:
            raise Refused(Reason.NOT_STARTED)
        if not any(c.side is Side.ENEMY for c in turns.ready(fight)):
            raise Refused(Reason.NOT_ENEMIES_TURN)
        if not self._attackers(fight):
            raise Refused(Reason.NO_SUCH_ATTACKERS)
        if self.target is not None:
            target = fight[self.target]
            if not target.standing:
                raise Refused(Reason.TARGET_DOWN, target=target.name)
            if target.side is Side.ENEMY:
                raise Refused(Reason.NOT_AN_OPPONENT, target=target.name)
        if not fight.standing(Side.PARTY):
            raise Refused(Reason.NO_TARGETS)

    def resolve(self, fight: Fight, dice: Dice) -> Outcome:
        events: list[Event] = []
        attacked: Counter[int] = Counter()
        moves = 0
        for attacker in self._attackers(fight):
            if not fight.standing(Side.PARTY) or moves >= MOST_MOVES:
                break
            fight, claimed = turns.claim(fight, fight[attacker])
            fight, played = self._play_turn(fight, attacker, attacked, dice)
            fight, passed = turns.advance(fight)
            events += [*claimed, *played, *passed]
            moves += sum(isinstance(event, Moved) for event in played)
        return fight, tuple(events)

    def _attackers(self, fight: Fight) -> list[int]:
        able = turns.ready(fight)
        chosen = [c for c in able if self._includes(c)]
        if chosen and fight.touched and fight.actions_left:
            # The rest of the band may act once the enemy in mid-turn is done.
            chosen += filter(self._includes, turns.takers(fight.but(touched=False)))
        return [c.id for c in chosen]

    def _includes(self, c: Combatant) -> bool:
        return (
            c.side is Side.ENEMY and starts(c.name, self.prefix) and (self.only is None or c.id in self.only)
        )

    def _play_turn(self, fight: Fight, attacker: int, attacked: Counter[int], dice: Dice) -> Outcome:
        events: tuple[Event, ...] = ()
        attacks = 0
        while attacks < self.times and fight.actions_left and fight.standing(Side.PARTY):
            action = self._choose(fight, fight[attacker], attacked)
            if action is None:
                break
            try:
                fight, happened = apply(fight, action, dice)
            except Refused:
                # A second heavy attack under the house rule, or a queue that does not move.
                break
            events += happened
            if isinstance(action, Attack):
                attacks += 1
                attacked[action.target] += 1
        return fight, events or (Stranded(fight[attacker].name, who_id=attacker),)

    def _choose(self, fight: Fight, attacker: Combatant, attacked: Counter[int]) -> Action | None:
        party = sorted(fight.standing(Side.PARTY), key=lambda c: attacked[c.id])
        targets = [c for c in party if c.id == self.target] or party
        for target in targets:
            if positions.in_range(fight, attacker, target, attacker.weapon):
                return Attack(attacker.id, target.id)
        stance = positions.nearest_stance(fight, attacker, targets, positions.reach_of(attacker.weapon))
        return Move(attacker.id, target=stance[0].id) if stance else None
