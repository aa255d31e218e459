"""The payloads of the buttons that a fight's messages carry."""

import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, ClassVar

from pydantic import PlainValidator

from bot.i18n import N_
from bot.ui.components import FightButton, Payload
from rules import Combatant, Departure, Dodge, Ending, Flee, Focus, Mode, Sheathe, TakeCover
from rules.engine import Action

_MODES = {0: Mode.NORMAL, 8: Mode.ADVANTAGE, 16: Mode.DISADVANTAGE}


@dataclass(frozen=True)
class Manner:
    """The options with which an Action was asked for. A button's id packs them into one number."""

    mode: Mode = Mode.NORMAL
    free: bool = False
    ignore_cover: bool = False
    named: bool = False
    """Whether the caller typed the actor's name, which lets a GM act for a combatant of someone else's."""

    def __str__(self) -> str:
        mode = next(bits for bits, mode in _MODES.items() if mode is self.mode)
        return str(mode | self.free << 2 | self.ignore_cover << 1 | self.named)

    @classmethod
    def unpack(cls, packed: str) -> "Manner":
        bits = int(packed)
        return cls(_MODES.get(bits & 24, Mode.NORMAL), bool(bits & 4), bool(bits & 2), bool(bits & 1))


Packed = Annotated[Manner, PlainValidator(Manner.unpack)]
WeaponCode = int
"""A weapon's name as a number, from `references.code_of`."""


def checksum(listed: Iterable[Combatant]) -> int:
    """Hash the ids of some combatants into one number, since the ids would not fit in a button's id."""
    return zlib.crc32(str(sorted(c.id for c in listed)).encode())


class ActorButton(FightButton):
    """The base of the buttons that make a combatant take an Action."""

    actor: int | None = None
    """The id of the combatant who acts. If None, the button acts for whoever presses it."""


class OpenButton(Payload, verb="open"):
    """Opens a fight in the channel, with whoever presses it as the GM."""


class JoinButton(FightButton, verb="join"):
    weapon: WeaponCode | None = None


class AttackButton(ActorButton, verb="attack"):
    """Starts an attack, asking for the target if there are several opponents."""


class StrikeButton(FightButton, verb="strike"):
    """Makes a fully specified attack: a choice in the target picker, or **Again**."""

    actor: int
    manner: Packed
    extra: int
    weapon: WeaponCode
    target: int
    faces: str | None = None
    dice: int | None = None


class HitButton(FightButton, verb="hit"):
    """Attacks `target` with the combatant of whoever presses it, using the weapon in hand."""

    target: int


class PlainActionButton(ActorButton):
    """The base of the buttons whose Action needs only an actor. One handler serves them all."""

    action: ClassVar[type[Action]]


class FocusButton(PlainActionButton, verb="focus"):
    action = Focus


class DodgeButton(PlainActionButton, verb="dodge"):
    action = Dodge


class CoverButton(PlainActionButton, verb="cover"):
    action = TakeCover


class SheatheButton(PlainActionButton, verb="sheathe"):
    action = Sheathe


class FleeButton(PlainActionButton, verb="flee"):
    action = Flee


class DescribedActionButton(ActorButton):
    """The base of the buttons that open a form to describe an Action. The form has the same payload."""

    title: ClassVar[str]


class AbilityButton(DescribedActionButton, verb="ability"):
    title = N_("Ability Test")


class ImproviseButton(DescribedActionButton, verb="improvise"):
    title = N_("Other Action")


class DistractButton(FightButton, verb="distract"):
    target: int | None = None
    actor: int | None = None


class MoveButton(ActorButton, verb="move"):
    pass


class ColumnButton(FightButton, verb="column"):
    """Picks the map column to move to, when there are too many squares to list at once."""

    actor: int
    manner: Packed
    column: int


class WalkButton(FightButton, verb="walk"):
    """Moves to a square of the map."""

    actor: int
    manner: Packed
    square: str


class ApproachButton(FightButton, verb="approach"):
    """Moves towards another combatant on the map."""

    actor: int
    manner: Packed
    target: int


class MoreButton(FightButton, verb="more"):
    pass


class OrderMenuButton(FightButton, verb="order-menu"):
    """Offers the moves of a combatant's next turn, to leave as orders. The `pace` feature handles it."""

    actor: int


class CancelOrdersButton(FightButton, verb="cancel-orders"):
    pass


class PanelButton(FightButton, verb="panel"):
    pass


class DepartButton(FightButton, verb="depart"):
    """Makes enemies flee or surrender. Without a `departure`, it asks which enemies do, and how."""

    departure: Departure | None = None
    listed: int | None = None
    """The `checksum` of the enemies that the question listed. It is 0 in a select, whose picks fill `who`."""
    who: tuple[int, ...] = ()


class DrawButton(FightButton, verb="draw"):
    weapon: WeaponCode | None = None
    actor: int | None = None


class SurviveButton(FightButton, verb="survive"):
    """Rolls a dying character's Test against death, and nothing else."""

    actor: int


class DefendButton(ActorButton, verb="defend"):
    """Rolls a combatant's Teste de Defesa: to break free, or a plain one."""


class StabiliseButton(FightButton, verb="stabilise"):
    target: int | None = None
    actor: int | None = None


class PowerButton(FightButton, verb="power"):
    actor: int
    manner: Packed
    power: int
    """The power's name as a number, from `references.code_of`."""
    targets: tuple[int, ...] = ()
    """The targets' ids. If empty, a picker may ask. `(EVERY_TARGET,)` means all that it would offer."""


EVERY_TARGET = 0


class AllTargetsButton(FightButton, verb="power-all"):
    """Uses a power on every target that its picker listed."""

    actor: int
    manner: Packed
    power: int
    listed: int
    """The `checksum` of those targets, to detect that they have changed."""


class NextButton(FightButton, verb="next"):
    """Ends the turn numbered `turn`, or starts round 1."""

    turn: int
    whose: int | None = None
    """The id of the combatant who had that turn. After an undo, its number may belong to someone else."""


class VolleyButton(FightButton, verb="volley"):
    """Plays the enemies' turns, with one attack each."""


class AllOutButton(FightButton, verb="all-out"):
    """Plays the enemies' turns, with all their Actions and their powers."""


class PassButton(FightButton, verb="pass"):
    """Ends the turn that the board shows.

    If the current turn has no Actions left, that is the following turn, whereas `NextButton` would end only
    the current one.
    """

    turn: int
    whose: int | None = None


class ReinforceButton(FightButton, verb="reinforce"):
    pass


class FinishButton(FightButton, verb="finish"):
    """Ends the fight at once if a side is beaten, and otherwise asks how it ends."""


class RevealButton(FightButton, verb="reveal"):
    """Reveals the hidden enemies who are standing, if the fight is still at `version`."""

    version: int


class UndoButton(FightButton, verb="undo"):
    version: int


class RewardButton(FightButton, verb="reward"):
    """Adds 1 damage to the hit numbered `hit`, which the step `version` made."""

    version: int
    hit: int


class ScreenButton(FightButton, verb="screen"):
    """Shows a page of the GM's screen."""

    page: int


class EndButton(FightButton, verb="end"):
    ending: Ending | None = None


class LogButton(FightButton, verb="log"):
    page: int
