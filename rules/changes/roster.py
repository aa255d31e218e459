"""Joining a fight and leaving it."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.engine import Action
from rules.events import AllyArrived, EnemiesArrived, Event, Joined, Left, Outcome
from rules.mechanics import bags, characters, departures, modifiers, positions, size, turns, wounds
from rules.mechanics.modifiers import Kind, Terms
from rules.model import limits
from rules.model.character import CharacterState
from rules.model.conditions import Effect
from rules.model.dice import Dice, Mode
from rules.model.fight import Band, Combatant, Departure, Fight, Origin, Side
from rules.model.names import key, numbered
from rules.model.refusals import Reason, Refused, require_within
from rules.model.sheets import Sheet, Weapon, require_numbers


@dataclass(frozen=True)
class Join:
    """Add a character to the fight, rolling their initiative.

    One who had left returns with the initiative, turns, side and square that they had. A player's dead
    character does not keep them from bringing another.
    """

    sheet: Sheet
    player: int | None = None
    origin: Origin | None = None
    weapon: Weapon | None = None
    """The weapon in hand, if it is not the sheet's."""
    mode: Mode = Mode.NORMAL
    faces: tuple[int, ...] = ()
    """Faces to use for initiative instead of rolling."""
    companion: bool = False
    """Whether the character may join even if its player already has one in the fight."""
    state: CharacterState | None = None
    """The state on the stored sheet that `origin` names. Without one, the character arrives unhurt."""

    def check(self, fight: Fight) -> None:
        for c in sorted(fight.combatants, key=self._is_same_sheet, reverse=True):
            if (self._is_same_player(c) and not (self.companion or c.dead)) or self._is_same_sheet(c):
                raise Refused(Reason.ALREADY_JOINED, who=c.name)
        require_numbers(dice=self.sheet.dice)
        require_room(fight, 1)
        if self.weapon:
            self._arriving(fight, self.sheet.name).but(weapon=None).require_usable(self.weapon)
        if not any(map(self._is_same_sheet, fight.departed)):
            size.require_capacity(fight, self.sheet, bag=self.state.bag if self.state else ())
        if self.faces:
            c = self._arriving(fight, self.sheet.name)
            _initiative(admit(fight, c), c, self.mode).require_faces(self.faces)

    def resolve(self, fight: Fight, dice: Dice) -> Outcome:
        fight, name = assign_name(fight, self.sheet.name, alone=True)
        c = self._arriving(fight, name)
        past = next(filter(self._is_same_sheet, fight.departed), None)
        if past is None:
            return _admit_with_initiative(fight, c, self.mode, dice, self.faces)
        c = self._with_state(
            past.but(
                name=name,
                sheet=c.sheet,
                actions=c.actions,
                weapon=c.weapon,
                player=c.player,
                square=positions.room_to_stand(fight, past) or positions.edge_square(fight, past.side),
                departure=None,
            )
        )
        fight = fight.but(departed=tuple(d for d in fight.departed if d.id != past.id))
        return admit(fight, c), (Joined(c.name, c.band, None, player=c.player, who_id=c.id),)

    def _arriving(self, fight: Fight, name: str) -> Combatant:
        c = newcomer(fight, name, self.sheet, Side.PARTY)
        return self._with_state(c.but(player=self.player, weapon=self.weapon or c.weapon, origin=self.origin))

    def _with_state(self, c: Combatant) -> Combatant:
        return characters.with_state(c, self.state) if self.state else c

    def _is_same_player(self, c: Combatant) -> bool:
        """Whether a combatant is this player's character. With a stored sheet, only its owner counts.

        So a combatant that was merely handed to the player does not stop them from joining.
        """
        if self.origin is not None:
            return c.origin is not None and c.origin.owner == self.origin.owner
        return self.player is not None and c.player == self.player

    def _is_same_sheet(self, c: Combatant) -> bool:
        return c.origin is not None and self.origin is not None and c.origin.sheet == self.origin.sheet


@dataclass(frozen=True)
class Enlist:
    """Add enemies, or allied NPCs, who roll initiative. `hp` and `actions` override the sheet's totals."""

    sheet: Sheet
    count: int = 1
    side: Side = Side.ENEMY
    hp: int | None = None
    actions: int | None = None

    def check(self, fight: Fight) -> None:
        require_within(self.count, 1, limits.COMBATANTS)
        require_numbers(hp=self.hp, dice=self.sheet.dice, actions=self.actions)
        require_room(fight, self.count)
        size.require_capacity(fight, self.sheet, self.count)

    def resolve(self, fight: Fight, dice: Dice) -> Outcome:
        arrived: dict[int, str] = {}
        rolls: list[Event] = []
        for _ in range(self.count):
            fight, name = assign_name(fight, self.sheet.name, alone=self.count == 1, once=True)
            c = newcomer(fight, name, self.sheet, self.side)
            c = c.but(hp=self.hp or c.hp, max_hp=self.hp or c.hp, actions=self.actions or c.actions)
            if self.side is Side.PARTY:
                fight, joined = _admit_with_initiative(fight, c, Mode.NORMAL, dice)
                rolls += joined
            else:
                fight = admit(fight, c)
            arrived[c.id] = name
        return fight, tuple(rolls) or (EnemiesArrived(tuple(arrived.values()), ids=tuple(arrived)),)


@dataclass(frozen=True)
class Remove:
    who: int
    departure: Departure | None = None

    def check(self, fight: Fight) -> None:
        fight[self.who]

    def resolve(self, fight: Fight, dice: Dice) -> Outcome:
        if fight.active == self.who:
            fight, _ = turns.release(fight, harms=False)
        gone = fight[self.who]
        fight = fight.but(combatants=tuple(c for c in fight.combatants if c is not gone))
        fight = departures.record(fight, gone.but(departure=self.departure))
        last_of_side = gone.standing and fight.round > 0
        return fight, (
            Left(gone.name, who_id=gone.id, departure=self.departure),
            *(wounds.side_down(fight, gone) if last_of_side else ()),
        )


@dataclass(frozen=True)
class Flee(Action):
    """The actor runs away. They may join again, like anyone who left."""

    def check(self, fight: Fight) -> None:
        if fight[self.actor].has(Effect.ROOTED) and not self.free:
            raise Refused(Reason.ROOTED, who=fight[self.actor].name)

    def resolve(self, fight: Fight, dice: Dice) -> Outcome:
        return Remove(self.actor, Departure.FLIGHT).resolve(fight, dice)


def require_room(fight: Fight, count: int) -> None:
    room = limits.COMBATANTS - len(fight.combatants)
    if count > room:
        raise Refused(Reason.TOO_MANY_COMBATANTS, most=limits.COMBATANTS, count=room)
    if fight.map is not None:
        positions.require_room(fight.map, len(fight.combatants) + count)


def assign_name(fight: Fight, base: str, *, alone: bool, once: bool = False) -> tuple[Fight, str]:
    """Choose an unused name for a newcomer, and record its number in the fight.

    The name is `base` itself if it is free and the newcomer comes `alone`, and else has the next number. With
    `once`, the bare name counts as number 1 and is never given again.
    """
    taken = {key(c.name) for c in fight.combatants}
    numbers = dict(fight.last_numbers)
    last = numbers.get(key(base), int(key(base) in taken))
    if alone and key(base) not in taken and not (once and last):
        name, last = base, last or int(once)
    else:
        last += 1
        while key(name := numbered(base, last)) in taken:
            last += 1
    if not last:
        return fight, name
    numbers.pop(key(base), None)
    return fight.but(last_numbers=(*numbers.items(), (key(base), last))[-limits.NUMBERED_NAMES :]), name


def newcomer(fight: Fight, name: str, sheet: Sheet, side: Side) -> Combatant:
    hp, square = sheet.total_hp, positions.edge_square(fight, side)
    return Combatant(
        fight.last_id + 1,
        name,
        sheet,
        side,
        Band.ENEMIES,
        hp,
        hp,
        sheet.total_actions,
        sheet.weapon,
        square=square,
        bag=bags.starting_bag(sheet),
    )


def admit(fight: Fight, c: Combatant) -> Fight:
    return fight.but(last_id=max(fight.last_id, c.id)).ordered(c)


def announce(arrived: Sequence[Combatant]) -> tuple[Event, ...]:
    """The events for newcomers who roll no initiative: one for all the enemies, and one for each ally."""
    enemies = {c.id: c.name for c in arrived if c.side is Side.ENEMY}
    allies = [
        AllyArrived(c.name, c.band, player=c.player, who_id=c.id) for c in arrived if c.side is Side.PARTY
    ]
    return (EnemiesArrived(tuple(enemies.values()), ids=tuple(enemies)), *allies) if enemies else (*allies,)


def _initiative(fight: Fight, c: Combatant, mode: Mode) -> Terms:
    return modifiers.gather(fight, c, Kind.INITIATIVE, modifiers.chosen(mode))


def _admit_with_initiative(
    fight: Fight, c: Combatant, mode: Mode, dice: Dice, faces: tuple[int, ...] = ()
) -> Outcome:
    fight = fight.but(combatants=(c, *fight.combatants), last_id=c.id)
    terms = _initiative(fight, c, mode)
    fight, roll, ended = terms.roll(fight, dice, faces)
    band = Band.BEFORE if roll.successes else Band.AFTER
    joined = Joined(c.name, band, roll, factors=terms.factors, player=c.player, who_id=c.id)
    return fight.updated(c.id, band=band, initiative=band).ordered(), (joined, *ended)
