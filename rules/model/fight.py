"""A fight as an immutable value."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Self

from rules.model import plurals
from rules.model.conditions import Condition, Effect
from rules.model.grid import BattleMap, Square
from rules.model.items import Bag
from rules.model.names import key
from rules.model.powers import Spent
from rules.model.refusals import Reason, Refused
from rules.model.sheets import HouseRules, Sheet, Weapon
from rules.model.value import Value

SECONDS_PER_ROUND = 6


class Phase(StrEnum):
    INITIATIVE = "initiative"
    FIGHTING = "fighting"
    ENDED = "ended"


class Ending(StrEnum):
    VICTORY = "vitoria"
    OBJECTIVE = "objetivo"
    DEFEAT = "derrota"
    FLIGHT = "fuga"


class Departure(StrEnum):
    """Why a combatant left a fight without having fallen."""

    FLIGHT = "fuga"
    SURRENDER = "rendicao"


class Band(StrEnum):
    """A part of a round's turn order: before the enemies, the enemies, or after them."""

    BEFORE = "before"
    ENEMIES = "enemies"
    AFTER = "after"


RANK = {band: rank for rank, band in enumerate(Band)}


class Side(StrEnum):
    PARTY = "party"
    ENEMY = "enemy"


@dataclass(frozen=True)
class Origin:
    """The stored sheet whose state a combatant shows. See `rules.mechanics.characters`."""

    sheet: int
    """The sheet's id. If there is no such sheet, the fight alone holds the character's state."""
    owner: int
    conditions: tuple[str, ...] = ()
    """The keys of the sheet's conditions that end with a fight, which would look like the fight's own."""


@dataclass(frozen=True)
class Combatant(Value):
    id: int
    """The combatant's id in this fight. Ids increase in order of joining."""
    name: str
    sheet: Sheet
    side: Side
    band: Band
    hp: int
    max_hp: int
    actions: int
    weapon: Weapon | None = None
    player: int | None = None
    """The id of the user who plays the combatant, or None if the GM does."""
    origin: Origin | None = None
    initiative: Band | None = None
    """The band that the initiative roll gave. It is rolled once, and kept even if `band` changes."""
    focused: bool = False
    dodging: bool = False
    in_cover: bool = False
    distracted_by: int | None = None
    conditions: tuple[Condition, ...] = ()
    square: Square | None = None
    started: int = 0
    """The last round in which their turn started."""
    finished: int = 0
    """The last round in which their turn ended."""
    dealt: int = 0
    """The total damage dealt. It and `taken` include overkill, or they would reveal an enemy's HP."""
    taken: int = 0
    falls: int = 0
    spent: Spent = ()
    dying: int = 0
    """Which Test against death comes next, 1 or 2, or 0 for someone who is not dying."""
    dead: bool = False
    departure: Departure | None = None
    """How a combatant in `Fight.departed` left, if they fled or surrendered."""
    bag: Bag = ()
    unreturned: Bag = ()
    """Without a sheet: how the bag differs from its snapshots' because undos had to leave it alone."""

    @property
    def standing(self) -> bool:
        return self.hp > 0

    @property
    def stunned(self) -> bool:
        return bool(self.conditions) and not self.dying and self.has(Effect.NO_ACTION)

    def has(self, effect: Effect) -> bool:
        return any(held.effect is effect for held in self.conditions)

    def conditions_but(self, name: str) -> tuple[Condition, ...]:
        unwanted = key(name)
        return tuple(held for held in self.conditions if key(held.name) != unwanted)

    @property
    def dodging_trait(self) -> str | None:
        """The name of a Trait that always lets the combatant dodge, if one is unconditional and public."""
        return next((t.name for t in self.sheet.traits if t.always_dodges and not (t.when or t.secret)), None)

    def can_use(self, weapon: Weapon) -> bool:
        """Whether the combatant can use a weapon. A spell must be on their sheet, or given by an admin."""
        if not weapon.is_spell:
            return True
        known = (self.weapon, self.sheet.weapon, *self.sheet.mastered, *self.sheet.proficient_weapons)
        given = (item for item in self.bag if item.granted)
        return any(map(weapon.is_same, known)) or any(plurals.named(item.name, [weapon]) for item in given)

    def require_usable(self, weapon: Weapon | None) -> None:
        if weapon and not self.can_use(weapon):
            raise Refused(Reason.UNKNOWN_SPELL, who=self.name, weapon=weapon.name)

    def cleared(self) -> Self:
        """A copy of the combatant without the effects of Focus, Dodge, Cover and Distract."""
        return self.but(focused=False, dodging=False, in_cover=False, distracted_by=None)


@dataclass(frozen=True)
class Hit(Value):
    """A recent hit, kept so that the GM can still reward it."""

    number: int
    attacker: int
    target: int
    total: int
    """The hit's damage before resistance."""
    resistance: int
    absorbed: int = 0
    """The damage that the target's powers absorbed, after resistance and minimum damage."""


@dataclass(frozen=True)
class DepartedTotals(Value):
    """The summary's totals for one side's removed combatants who are no longer remembered by name."""

    side: Side
    count: int = 0
    dealt: int = 0
    taken: int = 0
    fallen: int = 0
    fled: int = 0
    surrendered: int = 0


@dataclass(frozen=True)
class Fight(Value):
    title: str = ""
    rules: HouseRules = HouseRules()
    phase: Phase = Phase.INITIATIVE
    ending: Ending | None = None
    combatants: tuple[Combatant, ...] = ()
    """The combatants, in turn order."""
    departed: tuple[Combatant, ...] = ()
    """The combatants who were removed. `rules.mechanics.departures` decides how much of each is kept."""
    round: int = 0
    band: Band = Band.BEFORE
    """The band that the round has reached. It is kept even while nobody has the turn."""
    active: int | None = None
    """The turn pointer: the id of the combatant whose turn it is, if anyone's."""
    actions_left: int = 0
    touched: bool = False
    """Whether the active combatant has spent an Action in this turn."""
    heavy_used: bool = False
    turn: int = 0
    """A counter that increases whenever a turn ends, but not when someone takes the turn from another."""
    map: BattleMap | None = None
    hits: tuple[Hit, ...] = ()
    last_id: int = 0
    last_numbers: tuple[tuple[str, int], ...] = ()
    """The highest number given to each name, by key, so that none is reused. The latest name is last."""
    idle: bool = False
    """Whether nobody has yet acted or passed in this round."""
    hidden: tuple[Combatant, ...] = ()
    """Enemies that only the GM knows of. They are kept out of `combatants`, so no rule or view sees them."""
    paused: bool = False
    """Whether a step reached its limit while skipping turns. Nobody has the turn until play resumes."""
    turns_skipped: int = 0
    """Turns skipped in the current step. Like `triggers_due`, it is 0 in any fight that `apply` returns."""
    triggers_due: int = 0
    """Powers set off so far in the current step, including those that the limit kept from firing."""
    departed_totals: tuple[DepartedTotals, ...] = ()
    """Totals for the removed combatants who no longer fit in `departed`."""
    renamed_weapons: tuple[tuple[str, str], ...] = ()
    """The old and new name of each weapon renamed during the fight, so that an undo keeps the new one."""

    def __getitem__(self, combatant: int) -> Combatant:
        for candidate in self.combatants:
            if candidate.id == combatant:
                return candidate
        raise Refused(Reason.NOT_IN_FIGHT)

    def __contains__(self, combatant: int) -> bool:
        return any(candidate.id == combatant for candidate in self.combatants)

    @property
    def rounds_played(self) -> int:
        return self.round - self.idle

    @property
    def pointed(self) -> Combatant | None:
        return None if self.active is None else self[self.active]

    def put(self, changed: Combatant, **changes: Any) -> Self:
        """The fight with one combatant replaced by `changed`, and with any `changes` to its own fields."""
        everyone = self.combatants
        for index, old in enumerate(everyone):
            if old.id == changed.id:
                if old is changed and not changes:
                    return self
                return self.but(combatants=(*everyone[:index], changed, *everyone[index + 1 :]), **changes)
        raise Refused(Reason.NOT_IN_FIGHT)

    def updated(self, combatant: int, **changes: Any) -> Self:
        return self.put(self[combatant].but(**changes))

    def ordered(self, *newcomers: Combatant) -> Self:
        """The fight with any newcomers added, and everyone in turn order."""
        everyone = sorted((*self.combatants, *newcomers), key=lambda c: (RANK[c.band], c.id))
        return self.but(combatants=tuple(everyone))

    def standing(self, side: Side) -> list[Combatant]:
        return [c for c in self.combatants if c.hp > 0 and c.side is side]

    def opponents(self, of: Combatant) -> list[Combatant]:
        """The standing combatants of the other side."""
        return [c for c in self.combatants if c.hp > 0 and c.side is not of.side]

    def hides_hp(self, of: Combatant) -> bool:
        return of.side is Side.ENEMY and not self.rules.visible_enemy_hp
