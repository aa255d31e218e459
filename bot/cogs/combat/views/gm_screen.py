"""The GM's private view of a fight, with the real numbers."""

from collections.abc import Sequence
from functools import partial

from bot.cogs.combat.core import buttons
from bot.cogs.combat.views.roster import marks
from bot.cogs.sheets import views as sheet_views
from bot.i18n import _
from bot.markup import bold, plain
from bot.models.compendium import Compendium
from bot.models.records import StoredFight
from bot.models.secrecy import Viewer
from bot.ui import words
from bot.ui.paging import card, page_of
from bot.ui.reply import Reply
from rules import Combatant, Fight, Side
from rules.changes.hidden import in_hiding
from rules.changes.strike import training
from rules.model.dice import pool
from rules.model.sheets import UNARMED

MOST_TOLD = 15
"""How many distinct sets of Traits and powers the screen describes in full. The rest get a short form."""


def screen(stored: StoredFight, page: int, compendium: Compendium, viewer: Viewer) -> Reply:
    """Build a page of the GM's screen, with every combatant's real numbers.

    A set of Traits and powers that several combatants share is described in full only once.
    """
    lines, told, fight = [], set[object](), viewer.fight(stored.fight, compendium)
    for c in (*fight.combatants, *in_hiding(fight)):
        lines.append(numbers(c))
        if (abilities := (c.sheet.traits, c.sheet.powers, c.spent, c.bag)) not in told and len(
            told
        ) < MOST_TOLD:
            told.add(abilities)
            lines += sheet_views.traits_and_powers(c.sheet, c, compendium)
        elif c.sheet.traits or c.sheet.powers:
            lines += sheet_views.in_short(c.sheet, c)
    return page_of("🎭 " + _("GM's screen"), lines, page, partial(buttons.ScreenButton, stored.id))


def numbers(c: Combatant) -> str:
    """Write a combatant's entry on the GM's screen: real HP, weapon, Actions, resistance and states."""
    resistance = c.sheet.total_resistance
    facts = [
        _armed(c),
        words.actions(c.actions),
    ]
    facts += [_("resistance {amount}", amount=resistance)] if resistance else []
    facts += marks(c) + [str(c.square)] * bool(c.square) + [_("hidden")] * (c.id < 0)
    icon = "🙈" if c.id < 0 else "💀" if not c.standing else "👹" if c.side is Side.ENEMY else "•"
    return f"{icon} {bold(c.name)} · {words.hit_points(c.hp, c.max_hp)}\n-# {' · '.join(facts)}"


def edits(before: Sequence[Combatant], fight: Fight) -> Reply:
    """The private reply to `/combate editar`: each changed value, before and after."""
    lines = []
    for old in before:
        pairs = zip(_editable(old), _editable(fight[old.id]), strict=True)
        changed = [f"{was} → {now}" for was, now in pairs if was != now]
        lines.append(f"✏️ {bold(old.name)}: {' · '.join(changed) or _('nothing changed')}")
    if any(old.origin and old.max_hp != fight[old.id].max_hp for old in before):
        timing = _(
            "It applies until this fight ends. The maximum also holds on the sheet and in other fights."
        )
    else:
        timing = _("It applies now, and to this fight alone.")
    return card(lines, f"-# {timing}", private=True)


def _editable(c: Combatant) -> list[str]:
    return [
        plain(c.name),
        words.hit_points(c.hp, c.max_hp),
        _armed(c),
        words.actions(c.actions),
        _("resistance {amount}", amount=c.sheet.total_resistance),
        words.term(c.band),
        _("on the enemies' side") if c.side is Side.ENEMY else _("on the characters' side"),
        f"<@{c.player}>" if c.player else _("GM"),
    ]


def _armed(c: Combatant) -> str:
    weapon = c.weapon or UNARMED
    return f"{plain(words.weapon_name(weapon))} {pool(training(c.sheet, weapon).mode)}d6"
