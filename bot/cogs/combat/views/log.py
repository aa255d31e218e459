"""A fight's history as text: its log and its Markdown export."""

from collections.abc import Callable, Iterable
from functools import partial

from bot.cogs.combat.core.buttons import LogButton
from bot.cogs.combat.views import attack_lines
from bot.cogs.combat.views.narration import narrate
from bot.cogs.combat.views.summary import summary, title
from bot.i18n import _
from bot.markup import as_markdown, lines_of, paginate, struck, unmarked
from bot.models.records import Step, StoredFight
from bot.ui.paging import one_page
from bot.ui.reply import EMBED_TEXT, Reply
from rules.events import Attacked
from rules.model.fight import Fight

STEPS_A_PAGE = 10
EVENTS_A_PAGE = 500
"""The most events of a step that the log narrates. A page could not show more anyway."""


def _step(step: Step, place: int, attack: Callable[[Attacked], str], most: int | None = None) -> list[str]:
    texts = narrate(step.events, attack=attack, most=most)
    if step.undone:
        return [f"`{place}` *({_('undone')})*", *struck(texts)]
    first, *rest = lines_of(texts)
    return [f"`{place}` {first}", *rest]


def log_page(stored: StoredFight, steps: Iterable[Step], first: int, page: int, pages: int) -> Reply:
    """Build a page of the log.

    Steps are numbered from `first`, not by version, so that a secret step leaves no gap in the numbers.
    """
    blocks = [
        _step(step, place, attack_lines.for_log, EVENTS_A_PAGE) for place, step in enumerate(steps, first)
    ]
    text = "\n".join(line for block in blocks for line in block)
    if len(text) > EMBED_TEXT:
        shares = [paginate(block, EMBED_TEXT // len(blocks) - 3) for block in blocks]
        text = "\n".join(share[0] + (" …" if share[1:] else "") for share in shares)
    return one_page(f"📜 {title(stored.fight)}", text, page, pages, partial(LogButton, stored.id))


class MarkdownWriter:
    """Writes a fight's Markdown export in pieces, with the same interface as `export.JsonWriter`."""

    def __init__(self, fight: Fight) -> None:
        self._fight = fight

    def opening(self) -> bytes:
        return f"# {unmarked(title(self._fight))}\n\n".encode()

    def steps(self, steps: Iterable[Step]) -> bytes:
        return "".join(
            as_markdown(_step(step, step.version, attack_lines.in_full)) + "\n" for step in steps
        ).encode()

    def closing(self) -> bytes:
        everyone = len(self._fight.combatants) + len(self._fight.departed)
        return f"## {_('Summary')}\n\n{as_markdown(summary(self._fight, everyone))}".encode()
