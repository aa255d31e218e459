"""Turning a typed list into the parcels that the caller may create, take out or hand over."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from bot.cogs.bag import item_lists
from bot.i18n import _
from bot.interactions.context import Context
from bot.markup import bold
from bot.models.compendium import Compendium
from bot.models.records import Campaign
from bot.models.secrecy import Viewer
from bot.problem import Problem
from rules import Combatant, Give
from rules.events import Amount
from rules.mechanics import bags
from rules.mechanics.bags import Parcel
from rules.model import plurals
from rules.model.items import Bag, Item
from rules.model.names import key

MOST_DELIVERED = 500
"""The most kinds of item times receivers in one command, so that it does not delay other tables."""


def require_few(items: Sequence[Amount], receivers: int) -> None:
    if len(items) * receivers > MOST_DELIVERED:
        raise Problem(
            _(
                "One command gives at most {most} kinds of item to {count} characters. Split the list.",
                most=MOST_DELIVERED // receivers,
                count=receivers,
            )
        )


@dataclass
class _CountDice:
    """The dice of one reading of a command's list. Every reading gets the faces that the first one rolled."""

    ctx: Context
    place: int = 0

    def roll(self, sides: int) -> int:
        self.place += 1
        faces, die = self.ctx.count_faces, (self.place, sides)
        return faces.get(die) or faces.setdefault(die, self.ctx.dice.roll(sides))


@dataclass(frozen=True)
class Packer:
    """Builds parcels for one caller, by the campaign's rules on secret items and on those that are powers."""

    viewer: Viewer
    compendium: Compendium

    @classmethod
    async def of(cls, ctx: Context, campaign: Campaign) -> "Packer":
        return cls(ctx.sheet_viewer(campaign), await ctx.compendium(campaign))

    def seen(self, c: Combatant) -> Bag:
        """A combatant's bag, without a character's secret items if the caller may not see them."""
        return self.viewer.bag(c.bag, c.origin.owner, self.compendium) if c.origin else c.bag

    def read(self, ctx: Context, typed: str, holders: Iterable[Combatant]) -> item_lists.Reading:
        """Read a typed list, knowing the names that the caller sees in these bags and in the campaign."""
        gm = self.viewer.is_admin
        weapons, powers = self.compendium.weapons.visible(gm=gm), self.compendium.powers.visible(gm=gm)
        known = item_lists.Known(
            [Amount(item.name, item.amount) for c in holders for item in self.seen(c)],
            [entry.name for entry in powers if entry.power().is_used_from_bag],
            [entry.name for entry in (*weapons, *powers)],
        )
        return item_lists.read(typed, known, _CountDice(ctx))

    def created(self, c: Combatant, wanted: Amount) -> Parcel:
        """A parcel of new items for a combatant. Only an admin makes secret ones, or a removed power's."""
        item = Item(wanted.name, wanted.count, self.viewer.is_admin)
        name = self.compendium.spelling(item)
        held, power = plurals.named(name, c.bag), self.compendium.powers.unlocked_by(item)
        is_removed = power is not None and key(power.name) not in self.compendium.powers.live
        if not self.viewer.is_admin and (self.compendium.is_secret(held) if held else is_removed):
            raise _only_an_admin(name)
        return Parcel(name, item.amount, item.granted, self.compendium.is_secret(item))

    def taken(self, c: Combatant, wanted: Amount, times: int = 1) -> Parcel:
        """A parcel of items that a combatant has. Raises `Refused` unless they have `times` that many."""
        parcel = bags.picked(c.name, self.seen(c), wanted, times)
        return parcel._replace(secret=self.compendium.is_secret(Item(*parcel[:3])))

    def gift(
        self, giver: Combatant, targets: tuple[int, ...], items: Sequence[Amount], *, free: bool
    ) -> Give:
        """The Action that hands items over. Only an admin hands out a creature's secret item."""
        parcels = [self.taken(giver, item, len(targets)) for item in items]
        for parcel in parcels:
            if parcel.secret and not (giver.origin or self.viewer.is_admin):
                raise _only_an_admin(parcel.name)
        secrets = tuple(p.name for p in parcels if self.compendium.is_secret(Item(p.name, 1, granted=True)))
        return Give(giver.id, targets, tuple(Amount(p.name, p.amount) for p in parcels), secrets, free=free)

    def unlocks_power(self, parcel: Parcel) -> bool:
        return self.compendium.powers.unlocked_by(Item(*parcel[:3])) is not None


def _only_an_admin(item: str) -> Problem:
    return Problem(_("Only an admin can hand out {item}. Ask one.", item=bold(item)))
