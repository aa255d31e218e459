"""The board of a live message: a heading with the round and the turn, the party, and the enemies."""

from collections.abc import Iterator, Sequence

from bot.cogs.combat.views import status
from bot.cogs.combat.views.folding import folded
from bot.cogs.combat.views.roster import has_played, marks, roster
from bot.cogs.combat.views.summary import summary, title
from bot.i18n import _, ngettext
from bot.markup import bold, clip, listed, paginate, plain
from bot.ui import words
from bot.ui.map.labels import token_labels
from rules import Combatant, Fight, Phase, Side

MOST_NAMED = 8
"""With more standing enemies than this, the board only counts them."""
_NO_BREAK = "\u00a0"


def board(fight: Fight, room: int, *, compact: bool = False, hint: str = "") -> str:
    """Write the board in at most `room` characters. `hint` is a line about the message's buttons.

    `compact` puts several characters on a line, and counts the enemies instead of naming them. Above a map,
    which shows the enemies too, they are in small print.
    """
    if fight.phase is Phase.ENDED:
        return paginate(summary(fight), room)[0]
    shown = status.as_displayed(fight)
    heading = _heading(fight, shown, hint, compact=compact)
    party = [_member(shown, c, compact) for c in shown.combatants if c.side is Side.PARTY]
    if compact and party:
        party = ["-# " + "  ".join(party)]
    enemies = ["-# " + line if shown.map else line for line in _enemies(shown, compact)]
    text = "\n".join([heading, *party, *enemies, *_dying(shown)])
    if len(text) <= room:
        return text
    return f"{heading}\n{roster(shown, {}, room - len(heading) - 1, packed=True)}"


def whole_board(fight: Fight, room: int, hint: str = "") -> str:
    """Write a full board, which lists every combatant with their square, powers and conditions."""
    shown = status.as_displayed(fight)
    heading, dying = _heading(fight, shown, hint), clip("\n".join(_dying(shown)), room // 4)
    if fight.phase is not Phase.INITIATIVE:
        elapsed = f" · {words.game_time(shown.round - 1)}" if shown.round > 1 else ""
        heading = f"**{title(fight)}**{elapsed}\n{heading}"
    listing = roster(shown, token_labels(shown) if shown.map else {}, room - len(heading) - len(dying) - 2)
    return "\n".join(filter(None, [heading, listing, dying]))


def _heading(fight: Fight, shown: Fight, hint: str, *, compact: bool = False) -> str:
    """The round and whose turn it is, in large print. Below it goes `hint`, or else the turn's details."""
    turn = status.turn(fight)
    if fight.phase is Phase.INITIATIVE:
        return f"### {title(fight)} · {turn.name}\n-# {turn.detail}"
    round_ = max(1, fight.rounds_played) if status.awaits_end(fight) else shown.round
    top = f"### {_('Round {round}', round=round_)} · {turn.name}"
    if hint and not shown.touched:
        return f"{top}\n-# {hint}"
    if compact and shown.pointed and not (hint or shown.pointed.dying):
        return f"{top} · {turn.detail}"
    details = " · ".join(filter(None, [turn.detail, hint or status.who_may_go_first(shown)]))
    return f"{top}\n-# {details}" if details else top


def _member(fight: Fight, c: Combatant, compact: bool) -> str:
    """A party member's HP bar, name and numbers, a tick once they have played, and their states."""
    parts = [words.bar(c.hp, c.max_hp), bold(c.name), f"{c.hp}/{c.max_hp}"] + ["✓"] * has_played(fight, c)
    if compact:
        return _NO_BREAK.join([*parts, *marks(c, worded=False)])
    band = [words.term(c.band)] if fight.phase is Phase.INITIATIVE else []
    return " · ".join([" ".join(parts), *band, *marks(c)])


def _enemies(fight: Fight, compact: bool) -> list[str]:
    """The standing enemies grouped by their health, and a count of the fallen.

    They share one line, unless a house rule shows their HP: each group then has a line with its bar.
    """
    enemies = [c for c in fight.combatants if c.side is Side.ENEMY]
    standing = [c for c in enemies if c.standing]
    is_counted = compact or len(standing) > MOST_NAMED
    has_bars = fight.rules.visible_enemy_hp and len(standing) <= MOST_NAMED
    groups: dict[object, list[Combatant]] = {}
    for c in standing:
        groups.setdefault((c.hp, c.max_hp) if has_bars else words.severity(c.hp, c.max_hp), []).append(c)
    down = len(enemies) - len(standing)
    fallen = [ngettext("{n} down", "{n} down", down)] if down else []
    if has_bars and groups:
        lines = ["👹 " + " · ".join([_("Enemies"), *fallen])]
        for group in groups.values():
            c = group[0]
            lines.append(f"{words.bar(c.hp, c.max_hp)} {_names(group)} · {c.hp}/{c.max_hp}")
        return lines
    entries = []
    for group in groups.values():
        state = words.wounds(group[0].hp, group[0].max_hp, len(group))
        entries.append(f"{len(group)} {state}" if is_counted else f"{state.capitalize()}: {_names(group)}")
    return ["👹 " + " · ".join([*entries, *fallen])] if enemies else []


def _names(enemies: Sequence[Combatant]) -> str:
    """Name some enemies, with their states as icons and their conditions. Look-alikes share a name."""
    alike: dict[str, list[str]] = {}
    for c in enemies:
        states = marks(c.but(conditions=()) if c.conditions else c, worded=False)
        states += [f"🏷️ {words.escaped(held.name)}" for held in c.conditions]
        alike.setdefault("".join(f" {state}" for state in states), []).append(c.name)
    return ", ".join(plain(name) + states for states, names in alike.items() for name in folded(names))


def _dying(fight: Fight) -> Iterator[str]:
    """Lines that name the dying characters and explain the rule to them and to their allies."""
    if not fight.rules.death_tests:
        return
    first, last = ([c.name for c in fight.combatants if c.dying == test] for test in (1, 2))
    if first:
        yield "-# 🩹 " + ngettext(
            "{names} is dying, and rolls a Save Test each turn: a success gives 1 HP, two failures kill.",
            "{names} are dying, and roll a Save Test each turn: a success gives 1 HP, two failures kill.",
            len(first),
            names=listed(first, 4),
        )
    if last:
        yield "-# 🩹 " + ngettext(
            "{names} is dying and has failed once: the next Save Test has Disadvantage, and failing kills.",
            "{names} are dying and have failed once: the next Save Test has Disadvantage, and failing kills.",
            len(last),
            names=listed(last, 4),
        )
    if (first or last) and fight.standing(Side.PARTY):
        yield "-# " + (
            _("An ally can heal them, or move beside them and stabilise them.")
            if fight.map
            else _("An ally can heal or stabilise them.")
        )
