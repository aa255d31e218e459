"""Finding the power that a person named or pressed."""

import re

from bot.cogs.combat.core.actors import Choice
from bot.cogs.compendium.references import choose
from bot.i18n import _
from bot.markup import bold
from bot.problem import Problem
from rules import Combatant, Fight, Power
from rules.changes.powers import UsePower


def held(fight: Fight, c: Combatant, name: Choice) -> Power:
    """Find the combatant's power that `name` means. It may be an item's label, such as `Garrafada ×3`."""
    if isinstance(name, str) and all(power.name != name for power in c.sheet.powers):
        name = re.sub(r" ×[0-9]+$", "", name)
    if not c.sheet.powers:
        raise Problem(
            _(
                "{who} has no powers. Add some with `/sheet edit`, or ask the GM to use `/power give`.",
                who=bold(c.name),
            )
        )
    return UsePower(c.id, choose(name, c.sheet.powers).name).held(fight)
