"""Erasing one person from a fight and from its events."""

from dataclasses import dataclass, field, replace
from typing import Any

from rules.changes.roster import Remove
from rules.engine import apply
from rules.events import AllyArrived, Edited, EnemiesArrived, Event, HandedOver, Joined
from rules.events.mentions import Mention, mentions, renamed, without_words
from rules.model.dice import RandomDice
from rules.model.fight import Combatant, Fight, Phase
from rules.model.names import key

ANONYMOUS = "?"


def without_person(fight: Fight, person: int) -> Fight:
    """The fight with a person erased.

    Their characters leave an open fight, and lose their names in an ended one. The GM plays any others.
    """
    theirs = [c for c in (*fight.combatants, *fight.departed) if c.origin and c.origin.owner == person]
    ids, names = {c.id for c in theirs}, {key(name) for c in theirs for name in (c.name, c.sheet.name)}
    if fight.phase is not Phase.ENDED:
        for c in theirs:
            if c.id in fight:
                fight, _ = apply(fight, Remove(c.id), RandomDice())
        fight = fight.but(departed=tuple(c for c in fight.departed if c.id not in ids))

    def stranger(c: Combatant) -> Combatant:
        if c.id in ids:
            c = c.but(
                name=f"{ANONYMOUS}{c.id}", sheet=replace(c.sheet, name=ANONYMOUS, portrait="", labels=())
            )
            c = c.but(origin=None, bag=(), unreturned=())
        return c.but(player=None) if c.player == person else c

    return fight.but(
        combatants=tuple(map(stranger, fight.combatants)),
        departed=tuple(map(stranger, fight.departed)),
        hidden=tuple(map(stranger, fight.hidden)),
        last_numbers=tuple(pair for pair in fight.last_numbers if pair[0] not in names),
    )


@dataclass
class Trail:
    """Follows a person's characters along a log, since an undo frees an id for someone else."""

    person: int
    characters: set[int | str] = field(default_factory=set)
    """The person's characters, by id or, in the events of release 1.0.0, by name."""
    starts: set[int] = field(default_factory=set)
    """The steps that hold the person's own id."""
    played: set[int | None] = field(default_factory=set)
    """The ids of other combatants that were handed to the person. These keep their names."""

    def copy(self) -> "Trail":
        return Trail(self.person, set(self.characters), set(self.starts), set(self.played))

    def follow(self, event: Event, step: int) -> Event:
        """The event without the person's characters' names, and without text typed for anyone they played.

        The event in which the person joined is returned as it is, for `without_id` to erase last.
        """
        if getattr(event, "player", None) == self.person:
            self.starts.add(step)
            if isinstance(event, Joined):
                self.characters.add(event.who_id or event.who)
                return event
        if isinstance(event, Joined | EnemiesArrived | AllyArrived):
            self.played -= {mention.id for mention in mentions(event)}
            self.characters -= {known for mention in mentions(event) for known in (mention.id, mention.name)}
        if isinstance(event, Edited) and event.name and event.who in self.characters:
            self.characters.add(event.name)
        if isinstance(event, Edited | AllyArrived) and event.player == self.person and event.who_id:
            self.played.add(event.who_id)
        event = without_words(event, lambda mention: self._is_theirs(mention) or mention.id in self.played)
        return renamed(event, self._is_theirs, ANONYMOUS)

    def without_id(self, event: Event, step: int) -> Event:
        if getattr(event, "player", None) != self.person:
            return event
        erased: Any = {"player": None} | (
            {"who": ANONYMOUS} if isinstance(event, Joined | HandedOver) else {}
        )
        return replace(event, **erased)

    def _is_theirs(self, mention: Mention) -> bool:
        return mention.id in self.characters or mention.name in self.characters
