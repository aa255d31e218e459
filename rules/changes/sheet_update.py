"""Bringing a character's edited sheet into a fight that they have already joined."""

from dataclasses import dataclass, replace

from rules.events import Outcome, SheetUpdated
from rules.mechanics import bags, size
from rules.model.dice import Dice
from rules.model.fight import Combatant, Fight
from rules.model.names import key, unused
from rules.model.sheets import Sheet, Weapon


@dataclass(frozen=True)
class UpdateSheet:
    """Replace the sheet that a character joined with. Their state and their turn stay.

    Their name, Actions and weapon in hand change only where the two sheets differ, so what the GM set in the
    fight stays otherwise. A name that another combatant has gets a number.
    """

    who: int
    sheet: Sheet

    def changes_anything(self, fight: Fight) -> bool:
        """Whether the sheets differ in more than their HP, which reach every fight as part of the state."""
        old, new = fight[self.who].sheet, self._new_sheet(fight[self.who])
        return set(old.powers) != set(new.powers) or old != replace(new, powers=old.powers, hp=old.hp)

    def check(self, fight: Fight) -> None:
        size.with_capacity(fight, fight[self.who].but(sheet=self._new_sheet(fight[self.who])))

    def resolve(self, fight: Fight, dice: Dice) -> Outcome:
        old = fight[self.who]
        sheet = self._new_sheet(old)
        new = old.but(
            sheet=sheet,
            actions=old.actions if sheet.total_actions == old.sheet.total_actions else sheet.total_actions,
            weapon=_in_hand(old, sheet),
        )
        if sheet.name != old.sheet.name:
            others = [c for c in fight.combatants if c is not old]
            new = new.but(name=unused(sheet.name, others))
            fight = _without_count_of(fight, old.sheet.name, others)
        if fight.active == new.id and fight.actions_left:
            left = fight.actions_left + new.actions - old.actions
            fight = fight.but(actions_left=max(int(not fight.touched), left))
        event = SheetUpdated(old.name, name=None if new.name == old.name else new.name, who_id=old.id)
        return fight.put(new), (event,)

    def _new_sheet(self, c: Combatant) -> Sheet:
        """`sheet`, keeping the dice that the GM set and the powers that the combatant's bag unlocked."""
        carried = [power for power in c.sheet.powers if power.carried]
        return bags.with_unlocked(replace(self.sheet, dice=c.sheet.dice), c.bag, carried)


def _in_hand(c: Combatant, sheet: Sheet) -> Weapon | None:
    """The weapon in hand after an update: the sheet's if that changed, and else the one already held.

    A held weapon that the new sheet lists takes that sheet's numbers.
    """
    if sheet.weapon is None:
        is_changed = c.sheet.weapon is not None
    else:
        is_changed = not sheet.weapon.is_same(c.sheet.weapon)
    if is_changed:
        return sheet.weapon
    listed = (sheet.weapon, *sheet.mastered, *sheet.proficient_weapons)
    return next((weapon for weapon in listed if weapon and weapon.is_same(c.weapon)), c.weapon)


def _without_count_of(fight: Fight, name: str, others: list[Combatant]) -> Fight:
    """Forget the numbering of an old name that nobody else has, because erasure would no longer find it."""
    if any(key(c.sheet.name) == key(name) for c in others):
        return fight
    return fight.but(last_numbers=tuple(pair for pair in fight.last_numbers if pair[0] != key(name)))
