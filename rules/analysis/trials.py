"""Judging a fight's difficulty from as few repetitions of it as possible."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.analysis.simulation import Trial, Verdict, wilson

_ORDER = (Verdict.EASY, Verdict.MODERATE, Verdict.HARD, Verdict.DEADLY)
SURE, LIKELY, POSSIBLE = 2.3, 1.3, 0.3
"""Degrees of confidence in a verdict, as its distance from the next one in standard errors."""
_BATCH, _FEWEST = 6, 12
"""How many fights are played between two looks at the tally, and the fewest that support a verdict."""


@dataclass
class Tally:
    """The results of one lineup's fights so far, compared with the `wanted` difficulty."""

    wanted: Verdict
    is_patient: bool
    """Whether to drop the lineup only when it is surely off, because there are few others to try."""
    fights: int = 0
    wins: int = 0
    costly: int = 0
    unfinished: int = 0
    party_lost: int = 0
    enemies_lost: int = 0
    work: float = 0

    def play(self, trials: Iterator[Trial], enough: int, work: float) -> "Tally":
        """Add fights until the verdict is probably another, or sure after `enough`, or `work` is used."""
        for trial in trials:
            self._add(trial)
            if self.fights % _BATCH:
                continue
            easiest, hardest = self._errors(SURE if self.is_patient else LIKELY)
            # A lineup near a boundary is not worth the many fights that it would take.
            is_marginal = not self.is_patient and self.fights >= 30 and not self.fits(POSSIBLE)
            is_off = easiest > 0 or hardest < 0 or is_marginal
            is_done = self.fights >= (enough if self.fits(SURE) else 2 * enough)
            if is_off or is_done or self._stalls or (self.work >= work and self.fights >= _FEWEST):
                break
        return self

    def fits(self, confidence: float) -> bool:
        """Whether the verdict is the wanted one, with this confidence."""
        return self.fights >= _FEWEST and not self._stalls and self._errors(confidence) == (0, 0)

    @property
    def error(self) -> float:
        """About how many verdicts too hard the lineup is or, if negative, too easy. It is never 0."""
        if self._stalls or not self.fights:
            return 1
        return self._errors(0)[0] or (0.4 if sum(self._errors(SURE)) > 0 else -0.4)

    @property
    def exchange(self) -> float:
        """The HP that the party loses for each that the enemies do."""
        return (self.party_lost + 1) / (self.enemies_lost + 1)

    @property
    def _stalls(self) -> bool:
        return 8 * self.unfinished > self.fights

    def _add(self, trial: Trial) -> None:
        self.fights += 1
        self.wins += trial.won
        self.costly += trial.costly
        self.unfinished += not trial.finished
        self.party_lost += trial.party_lost
        self.enemies_lost += trial.enemies_lost
        self.work += trial.work

    def _errors(self, confidence: float) -> tuple[int, int]:
        """How many verdicts harder than wanted the lineup is, at each end of a confidence interval."""
        least_wins, most_wins = wilson(self.wins, self.fights, confidence)
        least_falls, most_falls = wilson(self.costly, self.fights, confidence)
        easiest, hardest = Verdict.of(most_wins, least_falls), Verdict.of(least_wins, most_falls)
        place = _ORDER.index(self.wanted)
        return _ORDER.index(easiest) - place, _ORDER.index(hardest) - place
