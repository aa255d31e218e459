"""Filling a new fight with a prepared encounter's creatures and map."""

from collections.abc import Iterator
from dataclasses import replace

from bot.cogs.combat.gm.opening import Setup
from bot.cogs.compendium import references
from bot.i18n import _
from bot.interactions.context import Context
from bot.interactions.lists.counts import Count
from bot.markup import bold, listed
from bot.models.bags import bag_of
from bot.models.compendium import Compendium
from bot.models.creatures import CreatureEntry
from bot.models.encounters import EncounterEntry, Member, Squad
from bot.models.powers import PowerEntry
from bot.models.records import Campaign
from bot.models.weapons import WeaponEntry
from bot.problem import Problem
from bot.ui.paging import card
from bot.ui.reply import Reply
from rules import Combatant, Fight, Sheet, Square
from rules.changes.hidden import Hide, in_hiding
from rules.changes.restoring import Restore
from rules.changes.roster import Enlist
from rules.engine import apply
from rules.events import Event, Outcome
from rules.mechanics import bags, positions
from rules.model import limits, powers
from rules.model.dice import Dice
from rules.model.fight import Side
from rules.model.grid import BattleMap
from rules.model.names import key
from rules.model.sheets import UNARMED


def named(name: str | int, campaign_id: int | None = None, checksum: int | None = None) -> Setup:
    """Return the setup function that fills a new fight from the encounter with this name or code.

    A button also passes the campaign and the encounter's checksum, and is refused if either has changed.
    """

    async def fill(ctx: Context, campaign: Campaign, fight: Fight) -> tuple[Fight, list[Event], Reply | None]:
        ctx.caller.require_admin(campaign)
        references.require_campaign(campaign, campaign_id)
        encounter = await references.load(ctx, campaign, EncounterEntry, name)
        if checksum not in (None, encounter.checksum):
            raise Problem(
                _(
                    "{name} has changed since that message. See it again with `/encounter view`.",
                    name=bold(encounter.name),
                )
            )
        return opened(encounter, await ctx.compendium(campaign, CreatureEntry), fight, ctx.dice)

    return fill


def opened(
    encounter: EncounterEntry, compendium: Compendium, fight: Fight, dice: Dice
) -> tuple[Fight, list[Event], Reply | None]:
    """Add an encounter to an empty fight. Return the fight, its events, and any private notes for the GM.

    The events leave out hidden enemies, because players can read that step.
    """
    board, events = BattleMap(encounter.rows, encounter.picture) if encounter.rows else None, list[Event]()
    if board:
        positions.require_room(
            board, sum(s.count + s.dice * s.sides for s in encounter.squads if not s.hidden)
        )
    squares: dict[int, Square] = {}
    for squad in encounter.squads:
        known = {c.id for c in (*fight.combatants, *fight.hidden)}
        fight, happened = _with_squad(fight, squad, compendium, dice)
        events += () if squad.hidden else happened
        new = sorted((c.id for c in (*fight.combatants, *fight.hidden) if c.id not in known), key=abs)
        saved = [member.square for member in squad.members] or squad.squares
        squares |= {
            who: square for who, at in zip(new, saved, strict=False) if (square := Square.parse(at or ""))
        }
    fight = _placed(fight.but(map=board, title=fight.title or encounter.title), squares)
    notes = list(dict.fromkeys(_missing(encounter, compendium)))
    if fight.hidden:
        notes.append(
            "🙈 "
            + _("Hidden until `/enemy reveal`: {names}.", names=listed(c.name for c in in_hiding(fight)))
        )
    return fight, events, card(notes, private=True) if notes else None


def _with_squad(fight: Fight, squad: Squad, compendium: Compendium, dice: Dice) -> Outcome:
    """Add a squad to the fight: its saved members first, then new copies of its creature up to its count."""
    sheet, count = (
        compendium.creature(creature_of(squad, compendium)),
        Count(squad.count, squad.dice, squad.sides).roll(dice),
    )
    side, members = Side.PARTY if squad.allied else Side.ENEMY, squad.members[:count]
    events: tuple[Event, ...] = ()
    if members:
        fight, events = apply(
            fight, Restore(tuple(_saved(m, sheet, side, compendium) for m in members), squad.hidden), dice
        )
    if count > len(members):
        arrival = Enlist(sheet, count - len(members), Side.ENEMY if squad.hidden else side, squad.hp)
        fight, arrived = apply(fight, Hide(arrival) if squad.hidden else arrival, dice)
        events += arrived
    return fight, events


def _saved(member: Member, creature: Sheet, side: Side, compendium: Compendium) -> Combatant:
    """Build an unhurt combatant from a saved member, whose own numbers override its creature's."""
    own = {key(power.name) for power in creature.powers}
    given = compendium.powers_named(name for name in member.powers if key(name) not in own)
    sheet = replace(
        creature, dice=member.dice or creature.dice, powers=(*creature.powers, *given)[: limits.POWERS]
    )
    if member.resistance is not None:
        sheet = sheet.with_resistance(member.resistance)
    hp, weapon = member.hp or sheet.total_hp, compendium.weapon(member.weapon) or sheet.weapon
    left = {key(name): uses for name, uses in member.uses.items()}
    spent = {key(p.name): p.uses - left[key(p.name)] for p in sheet.powers if p.uses and key(p.name) in left}
    bag = bags.starting_bag(sheet) if member.bag is None else bag_of(member.bag, member.granted)
    return Combatant(
        0,
        member.name,
        compendium.with_bag(sheet, bag),
        side,
        member.band,
        hp,
        hp,
        member.actions or sheet.total_actions,
        None if member.weapon and UNARMED.is_same(weapon) else weapon,
        conditions=tuple(saved.condition() for saved in member.conditions),
        spent=powers.added((), spent),
        bag=bag,
    )


def creature_of(squad: Squad, compendium: Compendium) -> CreatureEntry:
    """A squad's creature: the bestiary's current one if the squad follows it, or else the saved copy."""
    return (squad.follows_bestiary and compendium.creatures.get(squad.creature.name)) or squad.creature


def _placed(fight: Fight, squares: dict[int, Square]) -> Fight:
    """Put each combatant on its saved square.

    An imported file may name a square that is off the map, a wall or taken. A visible combatant then goes to
    its side's edge of the map.
    """
    if fight.map is None:
        return fight
    floor = fight.map.floor()
    hidden = tuple(c.but(square=squares[c.id]) if squares.get(c.id) in floor else c for c in fight.hidden)
    fight = fight.but(hidden=hidden, combatants=tuple(c.but(square=None) for c in fight.combatants))
    for c in sorted(fight.combatants, key=lambda c: c.id not in squares):
        square = squares.get(c.id)
        is_free = square in floor and all(other.square != square for other in fight.combatants)
        fight = fight.updated(c.id, square=square if is_free else positions.edge_square(fight, c.side))
    return fight


def _missing(encounter: EncounterEntry, compendium: Compendium) -> Iterator[str]:
    """Yield a warning for each creature that has left the bestiary, or that uses a deleted entry."""
    for squad in encounter.squads:
        creature = creature_of(squad, compendium)
        if squad.follows_bestiary and key(creature.name) not in compendium.creatures.live:
            yield "⚠️ " + _(
                "{name} has left the bestiary, so I used its last numbers.", name=bold(creature.name)
            )
        used = [(kind, name) for _field, kind, name in creature.references()]
        used += [(WeaponEntry, member.weapon) for member in squad.members if member.weapon]
        used += [(PowerEntry, name) for member in squad.members for name in member.powers]
        if gone := [name for kind, name in dict.fromkeys(used) if compendium.get(kind, name) is None]:
            yield "⚠️ " + _(
                "{name} comes without {gone}, which the campaign no longer has.",
                name=bold(creature.name),
                gone=listed(gone),
            )
