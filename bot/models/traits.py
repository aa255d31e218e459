"""A Trait as an entry of a campaign: its fields and their validation."""

from dataclasses import replace
from typing import Annotated

from pydantic import AfterValidator, Field

from bot.i18n import N_
from bot.markup import bold
from bot.models.columns import Column, Spellings, Unit
from bot.models.entries import (
    ACTIONS,
    HP,
    MAX_LISTED,
    Bonus,
    DamageBonus,
    Description,
    Entry,
    InWords,
    Kind,
    Names,
    Resistance,
    SecretFlag,
    impossible,
)
from bot.models.gists import gist
from bot.models.powers import PowerNames
from rules.mechanics.modifiers import BEARING, CIRCUMSTANCES
from rules.mechanics.modifiers import Kind as TestKind
from rules.model import limits
from rules.model.names import key
from rules.model.sheets import Knack, Trait

TEST_WORDS = dict(zip(("attack", "save", "dodge", "initiative", "ability"), TestKind, strict=True))
TEST_WORDS |= {"defense": TestKind.DEFENCE, "defence": TestKind.DEFENCE} | {
    kind.value: kind for kind in TestKind
}
_CIRCUMSTANCE_WORDS = {gist(word): word for word in CIRCUMSTANCES} | {
    "light": "leve",
    "heavy": "pesada",
    "ranged": "distancia",
    "melee": "corpo_a_corpo",
    "unarmed": "desarmado",
    "focused": "focado",
    "wounded": "ferido",
    "outnumbered": "em_menor_numero",
}


def _tests(typed: tuple[str, ...]) -> tuple[str, ...]:
    return tuple({key(word): str(TEST_WORDS.get(key(word), word)) for word in typed}.values())


def _circumstances(typed: tuple[str, ...]) -> tuple[str, ...]:
    found = []
    for word in typed:
        prefix, _colon, name = word.partition(":")
        if key(prefix) in ("condicao", "condition") and key(name):
            found.append(BEARING + name.strip())
        elif gist(word) in _CIRCUMSTANCE_WORDS:
            found.append(_CIRCUMSTANCE_WORDS[gist(word)])
        else:
            known = ", ".join(f"`{known}`" for known in (*CIRCUMSTANCES, f"{BEARING}…"))
            raise impossible(N_("does not take {word}, only {known}"), word=bold(word), known=known)
    return tuple(dict.fromkeys(found))


class TraitEntry(Entry):
    kind = Kind(
        code="trait",
        command="traco",
        plural="tracos",
        description=N_("The campaign's Traits"),
        title=N_("Traits"),
        contents=N_("traits"),
        titles="traço, traços, trait, traits",
        retired="tracos_removidos",
        not_in_campaign=N_("there is no Trait called {name}; create or import it first"),
        not_in_file=N_("is not among the file's traits; add it or stop using it"),
    )

    description: InWords = Field("", alias="descricao")
    bonus: DamageBonus = Field(0, alias="bonus_dano")
    resistance: Resistance = Field(0, alias="resistencia")
    hp: Annotated[Bonus, replace(HP, description=N_("Extra maximum HP"))] = Field(0, alias="pv")
    actions: Annotated[int, replace(ACTIONS, description=N_("Extra Actions per turn"))] = Field(
        0, alias="acoes", ge=-limits.ACTIONS, le=limits.ACTIONS
    )
    always_dodges: Annotated[
        bool,
        Column(
            N_("Always rolls to dodge, with no Action"),
            "always dodges, always dodge, always dodging",
            weight=3,
        ),
    ] = Field(False, alias="sempre_desvia")
    initiative_advantage: Annotated[
        bool, Column(N_("Advantage on initiative"), "initiative advantage, advantage on initiative", weight=3)
    ] = Field(False, alias="vantagem_iniciativa")

    knack: Annotated[
        Knack | None, Column(N_("The Trait's effect on Tests"), "effect", spellings=Spellings.of(Knack))
    ] = Field(None, alias="efeito")
    tests: Annotated[
        Names,
        AfterValidator(_tests),
        Column(
            N_("The Tests or topics that it affects, separated by commas; type - for all"),
            "on, tests",
            suggestions=tuple(TestKind),
        ),
    ] = Field((), alias="em")
    when: Annotated[
        tuple[Description, ...],
        Field(max_length=MAX_LISTED),
        AfterValidator(_circumstances),
        Column(
            N_("Situations that it requires, separated by commas; type - to require none"),
            "when",
            suggestions=(*CIRCUMSTANCES, BEARING),
        ),
    ] = Field((), alias="quando")
    movement: Annotated[int, Column(N_("Metres added to a Move"), "movement", Unit.METRES)] = Field(
        0, alias="movimento", ge=-10, le=100
    )
    powers: PowerNames = Field((), alias="poderes")
    gm_only: SecretFlag = Field(False, alias="so_mestre")

    def trait(self) -> Trait:
        own = {name: value for name, value in self if name not in ("description", "powers", "gm_only")}
        return Trait(**own, secret=self.gm_only)


TraitNames = Annotated[
    Names,
    Column(
        N_("Traits, separated by commas; type - for none"),
        "traço, traits, trait",
        refers_to=TraitEntry,
        weight=2,
    ),
]
