"""An encounter: a fight prepared in advance, with its enemies, allies and map."""

import zlib
from typing import Annotated, Any, Self

from pydantic import Field, field_validator

from bot.i18n import N_
from bot.models.bags import BagCounts, GrantedNames
from bot.models.creatures import CreatureEntry
from bot.models.entries import Amount, Description, Document, Entry, HitPoints, Kind, Name, Names, impossible
from bot.models.pictures import PictureName
from rules import Band, Condition, Effect, Until
from rules.model import limits
from rules.model.grid import LONGEST_SIDE
from rules.model.items import BAG_KINDS
from rules.model.names import key

Place = Annotated[str, Field(pattern=r"^A?[A-Z](?:[1-9]|[1-4][0-9]|5[0-2])$")]
MapRow = Annotated[str, Field(pattern=r"^[.#o~]{1,52}$")]


class SavedCondition(Document):
    name: Description = Field(alias="nome")
    rounds: int | None = Field(None, alias="rodadas", ge=1, le=limits.CONDITION_ROUNDS)
    effect: Effect | None = Field(None, alias="efeito")
    damage: Amount = Field(0, alias="dano_por_turno")
    until: Until | None = Field(None, alias="ate")

    @classmethod
    def of(cls, held: Condition) -> Self:
        return cls(**{name: getattr(held, name) for name in cls.model_fields})

    def condition(self) -> Condition:
        return Condition(**dict(self))


class Member(Document):
    """One combatant of a saved fight.

    A field that is None takes the creature's value when the fight opens.
    """

    name: Name = Field(alias="nome")
    band: Band = Field(Band.ENEMIES, alias="ordem")
    square: Place | None = Field(None, alias="casa")
    hp: HitPoints | None = Field(None, alias="pv")
    dice: int | None = Field(None, alias="dados", ge=1, le=limits.DICE)
    actions: int | None = Field(None, alias="acoes", ge=1, le=limits.ACTIONS)
    resistance: Amount | None = Field(None, alias="resistencia")
    weapon: Name | None = Field(None, alias="arma")
    """The weapon in hand, if it is not the creature's own."""
    powers: Names = Field((), alias="poderes")
    """Powers that the combatant was given in the fight, besides its creature's."""
    uses: dict[Name, Annotated[int, Field(ge=0, le=limits.USES)]] = Field(
        {}, alias="usos", max_length=limits.POWERS + BAG_KINDS
    )
    """The uses left of each power, by name. Potions, and powers that have their usual count, are left out."""
    bag: BagCounts | None = Field(None, alias="bolsa")
    granted: GrantedNames = Field((), alias="dados_pelo_mestre")
    """The names in `bag` that an admin put there."""
    conditions: tuple[SavedCondition, ...] = Field((), alias="condicoes", max_length=limits.CONDITIONS)


class Squad(Document):
    """A group of creatures of one kind in an encounter."""

    creature: CreatureEntry = Field(alias="criatura")
    """The squad's own copy of its creature, so that it still opens if the bestiary loses that creature."""
    follows_bestiary: bool = Field(False, alias="do_bestiario")
    """Whether to use the bestiary's creature of that name, even a removed one, instead of the copy."""
    count: int = Field(1, alias="quantidade", ge=-limits.COMBATANTS, le=limits.COMBATANTS)
    dice: int = Field(0, alias="dados", ge=0, le=limits.COMBATANTS)
    sides: int = Field(1, alias="lados", ge=1, le=limits.COMBATANTS)
    """The sides of each of the `dice`. The squad's size is `count` plus their roll, made at each opening."""
    allied: bool = Field(False, alias="aliado")
    hidden: bool = Field(False, alias="oculto")
    squares: tuple[Place, ...] = Field((), alias="casas", max_length=limits.COMBATANTS)
    """The squares of the squad's first creatures. Used only if it has no `members`."""
    members: tuple[Member, ...] = Field((), alias="membros", max_length=limits.COMBATANTS)
    """The squad's first creatures, each as it was when the fight was saved."""
    hp: HitPoints | None = Field(None, alias="pv")
    """The HP that the list of enemies gave, which replaces the creature's."""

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
    rows: tuple[MapRow, ...] = Field((), alias="mapa", max_length=LONGEST_SIDE)
    title: Description = Field("", alias="titulo")
    picture: PictureName = Field("", alias="imagem")
    """The picture under the map's grid."""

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
    def checksum(self) -> int:
        """A checksum of the encounter, which goes in a button's id to detect later edits."""
        return zlib.crc32(self.document().encode())

    def document(self) -> str:
        """The encounter as JSON, without default values, which would be most of its size."""
        return self.model_dump_json(exclude_defaults=True)

    @property
    def is_secret(self) -> bool:
        return True


def names_used(document: dict[str, Any], kind: type[Entry]) -> set[str]:
    """The name keys of the entries of one `kind` that an encounter uses, read from its raw JSON.

    Removing an entry checks every encounter, and validating them all could take a second.
    """
    if kind is CreatureEntry:
        return {key(squad["criatura"]["nome"]) for squad in document["grupos"] if squad.get("do_bestiario")}
    aliases = [field.alias for field in CreatureEntry.fields() if field.column.refers_to is kind]
    users = (user for squad in document["grupos"] for user in (squad["criatura"], *squad.get("membros", ())))
    names: set[str] = set()
    for value in filter(None, (user.get(alias) for user in users for alias in aliases)):
        names.update([value] if isinstance(value, str) else value)
    carriers = (member for squad in document["grupos"] for member in squad.get("membros", ()))
    names.update(name for member in carriers if aliases for name in member.get("bolsa") or ())
    return set(map(key, names))
