"""The format of a campaign's export, which is also the format of the starter set for new campaigns."""

import json
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import BeforeValidator, ConfigDict, Field, PlainSerializer, WrapValidator, create_model
from pydantic_core import PydanticCustomError

from bot.models.bags import BagCounts, GrantedNames, bag_of
from bot.models.encounters import EncounterEntry
from bot.models.entries import Amount, Document, Entry, Name
from bot.models.kinds import KINDS
from bot.models.pictures import ExportedPictures
from bot.models.preferences import Preferences
from bot.models.sheets import SheetEntry
from rules.model import limits
from rules.model.character import CharacterState
from rules.model.conditions import Condition, Effect, Until
from rules.model.names import key
from rules.model.powers import added

MAX_CONTENT = 9 << 20
"""The cap on a campaign's entries, sheets and pictures, in bytes. An export is at most a little larger."""
MAX_ARCHIVE = 10 << 20

LIVE = {model.kind.plural: model for model in KINDS}
RETIRED = {model.kind.retired: model for model in KINDS if model.kind.retired}
LISTS = (*LIVE, "fichas", *RETIRED)


def _user_id(value: object) -> int:
    if isinstance(value, int | str) and re.fullmatch("[0-9]{1,19}", str(value)) and 0 < int(value) < 2**63:
        return int(value)
    raise PydanticCustomError("user_id", "not a Discord user id")


# Written as a string, because many JSON tools round integers this large.
UserId = Annotated[int, BeforeValidator(_user_id), PlainSerializer(str, when_used="json")]


SpentKey = Annotated[str, Field(max_length=18 * limits.NAME)]
"""The key of a power with spent uses. Unicode normalisation turns one character into at most 18."""
SpentCount = Annotated[int, Field(ge=-(2**53), le=2**53)]
"""A power's spent uses. It can exceed the power's limit, since several fights may each add to it."""


class ArchivedCondition(Document):
    name: Annotated[str, Field(max_length=limits.NAME)] = Field(alias="nome")
    rounds: Annotated[int, Field(ge=1, le=limits.CONDITION_ROUNDS)] | None = Field(None, alias="rodadas")
    effect: Effect | None = Field(None, alias="efeito")
    damage: Amount = Field(0, alias="dano_por_turno")
    until: Until | None = Field(None, alias="ate")

    @classmethod
    def of(cls, held: Condition) -> "ArchivedCondition":
        return cls(
            name=held.name, rounds=held.rounds, effect=held.effect, damage=held.damage, until=held.until
        )

    def condition(self) -> Condition:
        return Condition(self.name, self.rounds, self.effect, damage=self.damage, until=self.until)


class ArchivedSheet(Document):
    model_config = ConfigDict(extra="ignore")

    entry: SheetEntry = Field(alias="ficha")
    owner: UserId = Field(alias="dono")
    hp: Amount | None = Field(None, alias="pv_atual")
    """The current HP, or None when the character is unhurt."""
    current: bool = Field(False, alias="atual")
    spent: dict[SpentKey, SpentCount] = Field({}, alias="usos_gastos")
    """Spent uses, by a power's key. Removed powers stay listed, so there may be any number."""
    dead: bool = Field(False, alias="morreu")
    dying: Annotated[int, Field(ge=0, le=2)] = Field(0, alias="morrendo")
    """0 if the character is not dying. Otherwise 1 or 2: the number of their next death Test."""
    conditions: tuple[ArchivedCondition, ...] = Field((), alias="condicoes", max_length=limits.CONDITIONS)
    bag: BagCounts = Field({}, alias="bolsa")
    granted: GrantedNames = Field((), alias="dados_pelo_mestre")
    """The names in `bag` that an admin put there."""
    companion: bool = Field(False, alias="companheiro")
    away: bool = Field(False, alias="ausente")

    def state(self) -> CharacterState:
        """Build the character's state.

        Its maximum HP is the largest allowed, since the real maximum depends on the campaign's Traits.
        """
        hp = 0 if self.dead or self.dying else limits.HP if self.hp is None else self.hp
        return CharacterState(
            hp,
            limits.HP,
            added((), {key(name): count for name, count in self.spent.items()}),
            bag_of(self.bag, self.granted),
            tuple({key(held.name): held.condition() for held in self.conditions}.values()),
            0 if self.dead else self.dying,
            self.dead,
        )

    def compact(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_defaults=True)


@dataclass(frozen=True)
class PackedEncounter:
    """A valid encounter, held as JSON. Parsed all at once, a campaign's could take hundreds of megabytes."""

    kind = EncounterEntry.kind
    name: str
    data: bytes

    @classmethod
    def of(cls, entry: EncounterEntry) -> "PackedEncounter":
        return cls(entry.name, entry.document().encode())

    def document(self) -> str:
        return self.data.decode()

    def compact(self) -> dict[str, Any]:
        return dict(json.loads(self.data))


def _packed(value: object, validate: Callable[[object], EncounterEntry]) -> PackedEncounter:
    return value if isinstance(value, PackedEncounter) else PackedEncounter.of(validate(value))


if TYPE_CHECKING:
    _Entries = Document
else:
    _PACKED = {EncounterEntry: Annotated[EncounterEntry, WrapValidator(_packed)]}
    _Entries = create_model(
        "_Entries",
        __base__=Document,
        **{name: (tuple[_PACKED.get(model, model), ...], ()) for name, model in (LIVE | RETIRED).items()},
    )


class Archive(_Entries):
    """A campaign's export. Besides the fields below, it has a list for each name in `LIVE` and `RETIRED`."""

    model_config = ConfigDict(extra="ignore")

    name: Name = Field(alias="nome")
    preferences: Preferences = Field(Preferences(), alias="preferencias")
    sheets: tuple[ArchivedSheet, ...] = Field((), alias="fichas")
    pictures: ExportedPictures = Field({}, alias="imagens")

    def entries(self, name: str) -> Sequence[Entry | PackedEncounter]:
        found: Sequence[Entry | PackedEncounter] = getattr(self, name)
        return found

    def lists(self) -> dict[str, Sequence[Entry | PackedEncounter | ArchivedSheet]]:
        return {name: self.sheets if name == "fichas" else self.entries(name) for name in LISTS}
