"""The volley, which plays the enemies' turns automatically in one step."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from rules.changes.actions import Move
from rules.changes.attack import Attack
from rules.changes.powers import UsePower, in_range, usable
from rules.changes.saves import Escape
from rules.engine import Action, apply_within_step
from rules.events import Event, Limit, LimitReached, Outcome, Stranded
from rules.mechanics import positions, turns, workload
from rules.model import limits
from rules.model.conditions import Effect, Until
from rules.model.dice import Dice
from rules.model.fight import Combatant, Fight, Phase, Side
from rules.model.names import starts
from rules.model.powers import Aim, Power, PowerTest
from rules.model.refusals import Reason, Refused, require_within
from rules.model.sheets import Group


def harmful_use(fight: Fight, attacker: Combatant, targets: Sequence[Combatant]) -> UsePower | None:
    """A use of the attacker's first power that would harm a target, or None.

    Earlier targets are preferred.
    """
    for power in usable(attacker):
        if power.secret and attacker.origin:
            # Only a character's owner may show its secret powers.
            continue
        aimed = [c.id for c in (targets if power.harms else ()) if _would_harm(fight, power, attacker, c)]
        heavy = attacker.weapon and attacker.weapon.group is Group.HEAVY and power.test is PowerTest.ATTACK
        if aimed and not (heavy and fight.heavy_used and fight.rules.one_heavy_attack):
            return UsePower(attacker.id, power.name, tuple(aimed if power.aim is Aim.SEVERAL else aimed[:1]))
    return None


def _would_harm(fight: Fight, power: Power, attacker: Combatant, target: Combatant) -> bool:
    only_afflicts = power.condition and not power.damage and power.test is not PowerTest.ATTACK
    is_news = not (
        only_afflicts and power.condition and target.conditions_but(power.condition.name) != target.conditions
    )
    return is_news and in_range(fight, power, attacker, target)


@dataclass
class _Progress:
    """What a volley has done so far."""

    attacked: Counter[int] = field(default_factory=Counter)
    """How many times each target was attacked."""
    work: int = 0
    views: set[tuple[int, float]] = field(default_factory=set)
    """The (target, reach) pairs whose lines of sight were counted as work. A cache makes repeats free."""
    stopped: bool = False
    """Whether the step's limits left some enemy's Action for another volley."""

    def stops(self, fight: Fight, action: Action | None = None) -> bool:
        """Decide and record whether the step's limits stop the volley before `action`.

        A power on several targets may be costly, so it needs half the step's work to be left.
        """
        is_wide = isinstance(action, UsePower) and len(action.targets) > 1
        most = limits.STEP_WORK // 2 if is_wide else limits.STEP_WORK
        self.stopped = self.work >= most or (self.work > 0 and workload.is_short_of_triggers(fight))
        return self.stopped


@dataclass(frozen=True)
class Volley:
    """Play the turn of each enemy that may act and whose name starts with `prefix`, with `times` attacks.

    They attack `target` while it stands, and otherwise whoever has been attacked least. On a map they move as
    needed, and prefer a target that is already in range. One that a condition keeps from attacking tries to
    break free, if a defence can end it. A volley stops at the step's limits, and the next one continues.
    """

    target: int | None = None
    prefix: str = ""
    times: int = 1
    only: frozenset[int] | None = None
    """If given, the ids of the only enemies that play."""
    powers: bool = False
    """Whether enemies use a harmful power, when they have one, instead of an attack."""
    spared: frozenset[int] = frozenset()
    """The ids of those who are attacked only as `target`."""

    def check(self, fight: Fight) -> None:
        require_within(self.times, 1, limits.ACTIONS)
        if fight.phase is Phase.INITIATIVE:
            raise Refused(Reason.NOT_STARTED)
        if turns.upcoming(fight).paused:
            raise Refused(Reason.PAUSED)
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
        if not _has_opposition(turns.upcoming(fight)):
            raise Refused(Reason.NO_TARGETS)

    def resolve(self, fight: Fight, dice: Dice) -> Outcome:
        events: list[Event] = []
        progress = _Progress()
        for attacker in self._attackers(fight):
            if not _has_opposition(fight) or fight.paused or progress.stops(fight):
                break
            fight, claimed = turns.claim(fight, fight[attacker])
            turn = fight.turn
            fight, played = self._play_turn(fight, attacker, progress, dice)
            events += [*claimed, *played]
            if progress.stopped:
                break
            # A reaction may have felled or stunned the attacker, which ends the turn.
            fight, passed = turns.advance(fight) if fight.turn == turn else (fight, ())
            events += passed
            progress.work += len(claimed) + len(passed)
        return fight, (*events, LimitReached(Limit.VOLLEY)) if progress.stopped else tuple(events)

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

    def _play_turn(self, fight: Fight, attacker: int, progress: _Progress, dice: Dice) -> Outcome:
        events: tuple[Event, ...] = ()
        attacks, turn = 0, fight.turn
        while attacks < self.times and fight.turn == turn and fight.actions_left:
            action, work = self._choose(fight, fight[attacker], progress)
            if action and progress.stops(fight, action):
                return fight, events
            progress.work += work
            if action is None:
                break
            try:
                fight, happened = apply_within_step(fight, action, dice)
            except Refused:
                # The house rule forbids a second heavy attack, or allies block the way.
                break
            events += happened
            progress.work += workload.of_events(fight, happened)
            if isinstance(action, Attack | UsePower):
                attacks += 1
                progress.attacked.update([action.target] if isinstance(action, Attack) else action.targets)
        return fight, events or (Stranded(fight[attacker].name, who_id=attacker),)

    def _choose(self, fight: Fight, attacker: Combatant, progress: _Progress) -> tuple[Action | None, int]:
        """The attacker's next Action, if it has one, and the work that choosing it took."""
        if attacker.stunned:
            return Escape(attacker.id), 0
        party = sorted(fight.standing(Side.PARTY), key=lambda c: progress.attacked[c.id])
        targets = [c for c in party if c.id == self.target] or [c for c in party if c.id not in self.spared]
        work = len(targets) * (bool(fight.map) + 3 * self.powers * len(attacker.sheet.powers)) // 36
        if self.powers and (use := harmful_use(fight, attacker, targets)):
            return use, work
        for target in targets:
            if positions.in_range(fight, attacker, target, attacker.weapon):
                return Attack(attacker.id, target.id), work
        roots = [held for held in attacker.conditions if held.effect is Effect.ROOTED]
        if targets and roots and all(held.until is Until.DEFENCE for held in roots):
            return Escape(attacker.id), work
        reach, known = positions.reach_of(attacker.weapon), len(progress.views)
        progress.views.update((c.id, reach) for c in targets)
        if not targets:
            return None, work
        work += workload.of_approach(fight, attacker, len(progress.views) - known)
        stance = positions.nearest_stance(fight, attacker, targets, reach)
        return Move(attacker.id, target=stance[0].id) if stance else None, work


def _has_opposition(fight: Fight) -> bool:
    """Whether any party member stands or is dying.

    The dying count so that the enemies' turns pass, and the dying get theirs.
    """
    return any(c.side is Side.PARTY and (c.hp or c.dying) for c in fight.combatants)
