"""Who may see what is marked `so_mestre`, on a sheet or on a combatant.

| Who | Sees |
|---|---|
| An admin | Everything. |
| A character's owner | Its secret powers and items, since they use them, but not its secret Traits. |
| A fight's GM | All that the fight's creatures have, and nothing secret of a character's. |
| A player who was handed a creature | Its secret powers. |

Anyone may open a fight, so being its GM gives no right over a character's secrets.
"""

from dataclasses import dataclass, replace

from bot.models.compendium import Compendium
from rules import Combatant, Fight, Sheet
from rules.model.items import Bag


@dataclass(frozen=True)
class Viewer:
    """Someone who is shown a sheet or a fight. The methods remove what that person may not see."""

    user: int | None = None
    is_admin: bool = False
    runs_fight: bool = False

    def sheet(self, sheet: Sheet, owner: int | None) -> Sheet:
        """A character's sheet without the Traits and powers that this person may not see."""
        if self.is_admin:
            return sheet
        traits = tuple(trait for trait in sheet.traits if not trait.secret)
        is_theirs = owner is not None and owner == self.user
        powers = tuple(power for power in sheet.powers if is_theirs or not power.secret)
        is_whole = (len(traits), len(powers)) == (len(sheet.traits), len(sheet.powers))
        return sheet if is_whole else replace(sheet, traits=traits, powers=powers)

    def bag(self, bag: Bag, owner: int | None, compendium: Compendium) -> Bag:
        """A character's bag without the secret items that this person may not see."""
        if self.is_admin or owner == self.user:
            return bag
        return tuple(item for item in bag if not compendium.is_secret(item))

    def combatant(self, c: Combatant) -> Combatant:
        """A combatant without the Traits and powers that this person may not see. The bag is left whole."""
        # An erased character has no origin either, but only creatures come with attack dice.
        if c.origin is None and c.sheet.dice is not None and self.runs_fight:
            return c
        seen = self.sheet(c.sheet, c.origin.owner if c.origin else c.player)
        return c if seen is c.sheet else c.but(sheet=seen)

    def fight(self, fight: Fight, compendium: Compendium) -> Fight:
        """The fight to show or export to this person. Never store it or roll with it."""

        def seen(c: Combatant) -> Combatant:
            return self.combatant(c).but(
                bag=self.bag(c.bag, c.origin.owner, compendium) if c.origin else c.bag
            )

        return fight.but(combatants=tuple(map(seen, fight.combatants)), hidden=tuple(map(seen, fight.hidden)))


EVERYONE = Viewer()
"""The viewer for public messages, who sees no secrets."""
