"""`Context`: a command's caller, fight and campaign, and the checks of its rights, inside its transaction."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field, replace

from bot.i18n import _, speaking
from bot.interactions.caller import Caller
from bot.models.compendium import Compendium, E, Shelf
from bot.models.entries import Entry
from bot.models.journal import Heading
from bot.models.records import Campaign, StoredFight
from bot.models.secrecy import Viewer
from bot.problem import Problem
from bot.storage import campaigns, characters, entries, sheets
from bot.storage.engine.transaction import Transaction
from bot.storage.journal import Author
from rules.model.dice import Dice
from rules.model.fight import Combatant


class NoCampaign(Exception):
    """The server has no campaign yet. `Request` catches this, creates the default one and tries again."""


def publicly(campaign: Campaign) -> AbstractContextManager[None]:
    """Switch to the campaign's language inside a `with` block, for text that the whole table reads."""
    return speaking(campaign.preferences.language)


@dataclass(slots=True)
class Context:
    caller: Caller
    db: Transaction
    dice: Dice
    latest: StoredFight | None
    """The channel's open or last fight."""
    pressed_for: int | None = None
    """The id of the fight that the pressed button belongs to."""
    is_rehearsal: bool = False
    """Whether `latest` is a trial fight, in which an order is checked but not stored."""
    companions: frozenset[int] = frozenset()
    """The ids of the companions among the caller's combatants. Empty if the caller has only one combatant."""
    logged: bool = False
    """Whether this command wrote to the fight's log."""
    about_fight: bool = False
    """Whether this command asked for the channel's fight."""
    count_faces: dict[tuple[int, int], int] = field(default_factory=dict)
    """The faces rolled for a list such as `2d6 PO`, by each die's place and sides. No event records them."""
    command: characters.Command = field(init=False)
    """What storage needs to change characters, and its record of the other fights that this reached."""
    entry: int | None = None
    """The number of the journal's entry for this command, if it changed sheets between fights."""
    _campaign: Campaign | None = None

    def __post_init__(self) -> None:
        author = Author(self.caller.user, self.caller.channel)
        self.command = characters.Command(self.db, author, entries.EntryCache(self.db))

    def in_other_fight(self, stored: StoredFight) -> "Context":
        """A context for taking a step in a fight that may be another channel's, as part of this command."""
        if self.latest is not None and self.latest.id == stored.id:
            return self
        there = Context(self.caller, self.db, self.dice, stored)
        there.command = self.command
        return there

    @property
    def in_fight(self) -> bool:
        """Whether the command concerns a fight: one is open, or it came from a button of any fight."""
        return self.pressed_for is not None or (self.latest is not None and self.latest.is_open)

    def last_fight(self) -> StoredFight:
        self.about_fight = True
        if self.pressed_for is not None and (self.latest is None or self.latest.id != self.pressed_for):
            raise Problem(_("That button belongs to an earlier fight. `/fight panel` shows the current one."))
        if self.latest is None:
            raise Problem(_("There is no fight in this channel. Open one with `/fight start`."))
        return self.latest

    def open_fight(self) -> StoredFight:
        stored = self.last_fight()
        if not stored.is_open:
            raise Problem(_("This channel's fight is over. Open another with `/fight start`."))
        return stored

    def run_fight(self) -> StoredFight:
        """The channel's open fight. Raises `Problem` unless the caller is its GM or an admin."""
        stored = self.open_fight()
        self.require_gm()
        return stored

    @property
    def is_gm(self) -> bool:
        stored = self.latest
        return stored is not None and (
            stored.gm == self.caller.user or self.caller.administers(stored.campaign)
        )

    @property
    def is_admin(self) -> bool:
        """Whether the caller administers the campaign of the channel's open or last fight."""
        return self.latest is not None and self.caller.administers(self.latest.campaign)

    def require_gm(self) -> None:
        if not self.is_gm:
            raise Problem(_("Only this fight's GM, or an admin, can do that. Ask the GM."))

    def viewer(self, stored: StoredFight | None = None) -> Viewer:
        """What the caller may see in a fight: by default, the channel's."""
        stored, user = stored or self.last_fight(), self.caller.user
        return Viewer(user, self.caller.administers(stored.campaign), stored.gm == user)

    def sheet_viewer(self, campaign: Campaign) -> Viewer:
        """What the caller may see of a campaign's sheets."""
        return Viewer(self.caller.user, self.caller.administers(campaign))

    def plays(self, c: Combatant) -> bool:
        return self.caller.user == (c.player or self.last_fight().gm)

    async def find_companions(self) -> None:
        """Fill in `companions` from the sheets, since a fight does not record who is one."""
        fighting = self.latest.fight.combatants if self.latest and self.latest.is_open else ()
        own = {c.origin.sheet: c.id for c in fighting if c.origin and c.player == self.caller.user}
        if len(own) > 1:
            found = await sheets.by_ids(self.db, list(own))
            self.companions = frozenset(own[sheet.id] for sheet in found.values() if sheet.is_companion)

    def usual(self, among: Iterable[Combatant]) -> Combatant | None:
        """Of the caller's combatants, the one whose turn it is, or else the first that is not a companion.

        A dead character comes after the one who replaced them.
        """
        active = self.last_fight().fight.active
        return min(among, key=lambda c: (c.id != active, c.id in self.companions, c.dead), default=None)

    def record(self, stored: StoredFight) -> None:
        self.latest, self.logged = stored, True

    async def write_states(
        self,
        campaign: Campaign,
        updates: Sequence[characters.Update],
        heading: Heading,
        rolled: Mapping[int, int] | None = None,
        asker: int | None = None,
    ) -> None:
        """Change characters' states outside a step, as an entry of the journal that can be undone.

        `rolled` has the successes of each sheet that made a Test. If someone asked for that Test, the entry
        is that `asker`'s, and is written even if nothing changed.
        """
        heading = replace(heading, after=(self.latest.id, self.latest.version) if self.latest else None)
        author = Author(self.caller.user if asker is None else asker, self.caller.channel)
        self.entry = await characters.between_fights(
            self.command, campaign.id, updates, heading, author, rolled or {}, always=asker is not None
        )

    def refresh_latest(self) -> None:
        """Update `latest`, if this command changed it without a step."""
        if self.latest is not None:
            self.latest = self.command.fights.get(self.latest.id, self.latest)

    async def campaign(self) -> Campaign:
        """The channel's campaign, cached for this command. An open fight may belong to another one."""
        self._campaign = self._campaign or await campaigns.of_channel(
            self.db, self.caller.guild, self.caller.channel, self.caller.parent
        )
        if self._campaign is None:
            raise NoCampaign
        return self._campaign

    async def campaign_in_play(self) -> Campaign:
        return self.open_fight().campaign if self.in_fight else await self.campaign()

    async def administered(self) -> Campaign:
        """The channel's campaign. Raises `Problem` unless the caller administers it."""
        campaign = await self.campaign()
        self.caller.require_admin(campaign)
        return campaign

    async def compendium(self, campaign: Campaign, *more: type[Entry]) -> Compendium:
        """A campaign's weapons, Traits and powers, and any `more` kinds, cached for this command."""
        return await self.command.entry_cache.compendium(campaign.id, *more)

    async def shelf(self, campaign: Campaign, kind: type[E]) -> Shelf[E]:
        """A campaign's entries of one kind, cached for this command."""
        return await self.command.entry_cache.shelf(campaign.id, kind)
