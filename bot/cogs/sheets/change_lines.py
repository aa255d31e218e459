"""The journal's record of one character, as text."""

from collections.abc import Iterator
from dataclasses import dataclass

from bot.i18n import _, ngettext, option_name
from bot.markup import bold, clip, joined, plain
from bot.models.compendium import Compendium
from bot.models.journal import FieldEdit, Record
from bot.ui import words
from rules.model import powers
from rules.model.items import Item
from rules.model.state_changes import Swap

LONGEST_LINE = 400


@dataclass(frozen=True)
class Teller:
    """Writes records for one reader. Unless `shows_secrets` is set, it names no secret item or power."""

    compendium: Compendium
    shows_secrets: bool = False

    def line(self, name: str, record: Record) -> str:
        facts = " · ".join(self.facts(record))
        return f"{bold(name)}: {clip(facts, LONGEST_LINE)}" if facts else bold(name)

    def facts(self, record: Record) -> Iterator[str]:
        change = record.change
        before, after = change.before, change.after
        if record.successes is not None:
            yield successes(record.successes)
        if before.hp != after.hp:
            yield f"{before.hp} → {words.hit_points(after.hp, after.max_hp)}"
        if after.dead and not before.dead:
            yield _("has died")
        elif after.dying and after.dying != before.dying:
            yield _("is dying")
        yield from (_signed(swap.after is not None, plain(swap.name)) for swap in change.conditions)
        yield from (_signed(True, self._power(name, record)) for name in change.learned)
        for name, spent in powers.difference(after.spent, before.spent).items():
            yield _signed(spent < 0, f"{words.uses(abs(spent))} ({self._power(name, record)})")
        yield from (self._item(swap, record) for swap in change.bag)
        yield from map(_edit, record.edits)

    def _power(self, name: str, record: Record) -> str:
        entry = self.compendium.powers.get(name)
        is_shown = entry and (self.shows_secrets or not (entry.is_secret or name in record.secrets))
        return plain(entry.name) if entry and is_shown else _("a power")

    def _item(self, swap: Swap[Item], record: Record) -> str:
        gain = (swap.after.amount if swap.after else 0) - (swap.before.amount if swap.before else 0)
        is_secret = swap.name in record.secrets or any(map(self.compendium.is_secret, swap.versions))
        name = "" if is_secret and not self.shows_secrets else swap.name
        return _signed(gain >= 0, plain(words.item(name, abs(gain))))


def successes(count: int) -> str:
    return ngettext("{n} success", "{n} successes", count) if count else _("failed")


def _edit(edit: FieldEdit) -> str:
    old, new = joined(edit.old, 100), joined(edit.new, 100)
    change = f"{old} → {new}" if old and new else _signed(bool(new), new or old)
    return f"`{option_name(edit.alias)}` {change}"


def _signed(is_gain: bool, what: str) -> str:
    """Something gained or lost, after its sign. The space between them does not break."""
    return f"{'+' if is_gain else '−'}\N{NO-BREAK SPACE}{what}"
