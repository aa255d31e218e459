"""A prepared fight: its enemies and allies, and its map."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

from pydantic import Field, field_validator

from bot.i18n import N_, _
from bot.models.creatures import CreatureEntry
from bot.models.entries import Document, Entry, Kind, impossible
from bot.ui.markup import joined
from rules import limits

if TYPE_CHECKING:
    from bot.models.compendium import Compendium

Place = Annotated[str, Field(pattern=r"^[A-Z](?:[1-9]|1[0-9]|2[0-6])$")]
MapRow = Annotated[str, Field(pattern=r"^[.#o~]{1,26}$")]


class Squad(Document):
    creature: CreatureEntry = Field(alias="criatura")
    """Its own copy, so that it opens whatever becomes of the bestiary."""
    follows_bestiary: bool = Field(False, alias="do_bestiario")
    """Whether the bestiary's creature of that name, while there is one, takes the copy's place."""
    count: int = Field(1, alias="quantidade", ge=-limits.COMBATANTS, le=limits.COMBATANTS)
    dice: int = Field(0, alias="dados", ge=0, le=limits.COMBATANTS)
    sides: int = Field(1, alias="lados", ge=1, le=limits.COMBATANTS)
    """The dice are rolled at each opening, and added to the count."""
    allied: bool = Field(False, alias="aliado")
    hidden: bool = Field(False, alias="oculto")
    squares: tuple[Place, ...] = Field((), alias="casas", max_length=limits.COMBATANTS)

    @property
    def how_many(self) -> str:
        return (
            f"{self.dice}d{self.sides}" + (f"{self.count:+}" if self.count else "")
            if self.dice
            else str(self.count)
        )


class EncounterEntry(Entry):
    kind = Kind(
        code="encounter",
        command="encontro",
        plural="encontros",
        description=N_("Admin: fights prepared in advance"),
        title=N_("Encounters"),
        contents=N_("encounters"),
        titles="",
        tabular=False,
    )

    squads: tuple[Squad, ...] = Field(alias="grupos", min_length=1, max_length=limits.COMBATANTS)
    rows: tuple[MapRow, ...] = Field((), alias="mapa", max_length=limits.MAP_SIDE)

    @field_validator("squads")
    @classmethod
    def _fit_a_fight(cls, squads: tuple[Squad, ...]) -> tuple[Squad, ...]:
        most = sum(squad.count + squad.dice * squad.sides for squad in squads)
        if most > limits.COMBATANTS or min(squad.count + squad.dice for squad in squads) < 1:
            raise impossible(N_("must hold at least 1 of each creature, and at most 100 in all"))
        return squads

    @field_validator("rows")
    @classmethod
    def _is_a_rectangle(cls, rows: tuple[str, ...]) -> tuple[str, ...]:
        if len(set(map(len, rows))) > 1:
            raise impossible(N_("must have rows of one length"))
        return rows

    @property
    def is_secret(self) -> bool:
        return True

    def facts(self, compendium: "Compendium") -> Iterator[str]:
        yield joined(f"{squad.how_many} {squad.creature.name}" for squad in self.squads)
        if self.rows:
            yield _("map of {width} × {height}", width=len(self.rows[0]), height=len(self.rows))
