"""Converting a fight's enemies and allied NPCs into an encounter's squads."""

from itertools import groupby

from bot.models.bags import counts_of, granted_names
from bot.models.compendium import STRIKE, Compendium
from bot.models.creatures import CreatureEntry
from bot.models.encounters import Member, SavedCondition, Squad
from rules import Combatant, Fight, Sheet, Side
from rules.mechanics import bags
from rules.model.names import key
from rules.model.sheets import UNARMED


def squads_of(fight: Fight, compendium: Compendium) -> list[Squad]:
    """Group a fight's NPCs into squads in order of arrival, which keeps their turn order.

    Consecutive NPCs share a squad if they have the same creature and side, and are all hidden or all visible.
    """
    saved = [c for c in (*sorted(fight.combatants, key=lambda c: c.id), *fight.hidden) if c.origin is None]
    squads = []
    for (creature, side, hidden), run in groupby(
        saved, lambda c: (_creature(c, compendium), c.side, c.id < 0)
    ):
        usual = compendium.creature(creature)
        members = tuple(_member(c, usual) for c in run)
        squads.append(
            Squad(
                creature=creature,
                follows_bestiary=creature == compendium.creatures.get(creature.name),
                count=len(members),
                allied=side is Side.PARTY,
                hidden=hidden,
                squares=tuple(member.square for member in members if member.square),
                members=members,
            )
        )
    return squads


def _creature(c: Combatant, compendium: Compendium) -> CreatureEntry:
    """The creature to save a combatant as: the bestiary's, or else a new one made from its sheet.

    The bestiary's is used if a `Member` can record how the combatant differs from it.
    """
    sheet, known = c.sheet, compendium.creatures.get(c.sheet.name)
    if known and _has_parts_of(sheet, compendium.creature(known)):
        return known
    traits = [trait for held in sheet.traits if (trait := compendium.traits.get(held.name))]
    granted = {key(name) for trait in traits for name in trait.powers}
    weapon = sheet.weapon or STRIKE
    return CreatureEntry(
        name=sheet.name,
        hp=sheet.hp,
        dice=sheet.dice or 1,
        weapon=None if weapon == STRIKE or weapon.is_own else weapon.name,
        resistance=sheet.resistance,
        actions=sheet.actions,
        traits=tuple(trait.name for trait in traits),
        powers=tuple(
            power.name for power in sheet.powers if not power.carried and key(power.name) not in granted
        ),
        gm_only=bool(known and known.gm_only),
        portrait=sheet.portrait,
    )


def _has_parts_of(sheet: Sheet, usual: Sheet) -> bool:
    """Whether a sheet has the same weapon and Traits as `usual`, and at least its powers."""
    return (
        (sheet.weapon or UNARMED).is_same(usual.weapon)
        and [key(trait.name) for trait in sheet.traits] == [key(trait.name) for trait in usual.traits]
        and {key(power.name) for power in sheet.powers} >= {key(power.name) for power in usual.powers}
    )


def _member(c: Combatant, usual: Sheet) -> Member:
    """Record a combatant's name, position and differences from its creature, but not its wounds."""
    sheet, held = c.sheet, c.weapon or UNARMED
    own_powers = {key(power.name) for power in usual.powers}
    resistances = [(s.resistance, any(trait.resistance for trait in s.traits)) for s in (sheet, usual)]
    left = {p.name: (p.own_uses_left(c.spent), p.uses) for p in sheet.powers if not p.is_used_from_bag}
    return Member(
        name=c.name,
        band=c.band,
        square=str(c.square) if c.square else None,
        hp=None if c.max_hp == usual.total_hp else c.max_hp,
        dice=None if sheet.dice == usual.dice else sheet.dice,
        actions=None if c.actions == usual.total_actions else c.actions,
        resistance=None if resistances[0] == resistances[1] else sheet.resistance,
        weapon=None if held.is_own or held.is_same(usual.weapon) else held.name,
        powers=tuple(
            power.name for power in sheet.powers if not power.carried and key(power.name) not in own_powers
        ),
        uses={name: uses or 0 for name, (uses, whole) in left.items() if uses != whole},
        bag=None if c.bag == bags.starting_bag(usual) else counts_of(c.bag),
        granted=() if c.bag == bags.starting_bag(usual) else granted_names(c.bag),
        conditions=tuple(map(SavedCondition.of, c.conditions)),
    )
