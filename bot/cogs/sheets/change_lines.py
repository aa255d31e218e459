"""A change to a character's state, as text."""

from collections.abc import Iterator

from bot.i18n import _
from bot.models.compendium import Compendium
from bot.ui import words
from bot.ui.markup import bold, clip, plain
from rules.model import powers
from rules.model.items import Item
from rules.model.state_changes import StateChange, Swap

LONGEST_LINE = 600


def line(name: str, change: StateChange, compendium: Compendium) -> str:
    """One line with all that a change did to a character. It names no secret item or power."""
    facts = " · ".join(_facts(change, compendium)) or _("nothing changed")
    return f"{bold(name)}: {clip(facts, LONGEST_LINE)}"


def _facts(change: StateChange, compendium: Compendium) -> Iterator[str]:
    before, after = change.before, change.after
    if before.hp != after.hp:
        yield f"{before.hp} → {words.hit_points(after.hp, after.max_hp)}"
    if after.dead and not before.dead:
        yield _("has died")
    elif after.dying and after.dying != before.dying:
        yield _("is dying")
    for swap in change.conditions:
        yield f"{'+' if swap.after else '−'} {plain(swap.name)}"
    for name in change.learned:
        yield f"+ {_power(name, compendium)}"
    for name, spent in powers.difference(after.spent, before.spent).items():
        yield f"{'−' if spent > 0 else '+'} {words.uses(abs(spent))} ({_power(name, compendium)})"
    yield from (_item(swap, compendium) for swap in change.bag)


def _power(name: str, compendium: Compendium) -> str:
    entry = compendium.powers.get(name)
    return plain(entry.name) if entry and not entry.is_secret else _("a power")


def _item(swap: Swap[Item], compendium: Compendium) -> str:
    versions = [item for item in (swap.before, swap.after) if item]
    gain = (swap.after.amount if swap.after else 0) - (swap.before.amount if swap.before else 0)
    name = "" if any(map(compendium.is_secret, versions)) else swap.name
    return f"{'+' if gain >= 0 else '−'} {plain(words.item(name, abs(gain)))}"
