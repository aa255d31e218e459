"""The GM's private view of a fight, with the real numbers."""

from collections.abc import Sequence
from functools import partial

from bot.cogs.combat import buttons
from bot.cogs.combat.views.roster import marks
from bot.i18n import _
from bot.models.records import StoredFight
from bot.ui import words
from bot.ui.markup import bold, plain
from bot.ui.paging import card, page_of
from bot.ui.reply import Reply
from rules import Combatant, Fight, Side
from rules.attack import training
from rules.dice import pool
from rules.sheets import UNARMED


def screen(stored: StoredFight, page: int) -> Reply:
    lines = map(numbers, stored.fight.combatants)
    return page_of("🎭 " + _("GM's screen"), lines, page, partial(buttons.ScreenButton, stored.id))


def numbers(c: Combatant) -> str:
    resistance = c.sheet.total_resistance
    facts = [
        _armed(c),
        words.actions(c.actions),
    ]
    facts += [_("resistance {amount}", amount=resistance)] if resistance else []
    facts += [plain(trait.name) for trait in c.sheet.traits] + marks(c)
    icon = "💀" if not c.standing else "👹" if c.side is Side.ENEMY else "🙋"
    return f"{icon} {bold(c.name)} · {words.hit_points(c.hp, c.max_hp)}\n-# {' · '.join(facts)}"


def edits(before: Sequence[Combatant], fight: Fight) -> Reply:
    """What `/combate editar` changed, and from what."""
    lines = []
    for old in before:
        pairs = zip(_editable(old), _editable(fight[old.id]), strict=True)
        changed = [f"{was} → {now}" for was, now in pairs if was != now]
        lines.append(f"✏️ {bold(old.name)}: {' · '.join(changed) or _('nothing changed')}")
    return card(lines, "-# " + _("It applies now, and to this fight alone."), private=True)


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
