"""The combatants as the panel lists them, within Discord's limits however many they are."""

from collections.abc import Mapping
from itertools import groupby

from bot.i18n import _
from bot.ui import words
from bot.ui.markup import bold, clip, plain
from rules import wounds
from rules.state import Band, Combatant, Fight, Phase

MOST_LINES = 24


def roster(fight: Fight, tokens: Mapping[int, str], room: int) -> str:
    """A line each while that fits in `room` characters; then shorter names, several to a line."""
    if len(fight.combatants) <= MOST_LINES:
        text = _by_band(
            fight, {band: [_line(fight, c, tokens) for c in cs] for band, cs in _bands(fight).items()}
        )
        if len(text) <= room:
            return text
    for width, most in ((50, 100), (20, 100), (12, 100), (12, 30), (12, 10), (8, 3)):
        text = _by_band(fight, {band: _packed(fight, cs, width, most) for band, cs in _bands(fight).items()})
        if len(text) <= room:
            break
    return text


def marks(c: Combatant, *, worded: bool = True) -> list[str]:
    held = [
        (c.focused, "🎯", _("Focus")),
        (c.dodging or (c.dodging_trait and c.standing), "🛡️", _("Dodge")),
        (c.in_cover, "🧱", _("Cover")),
        (c.distracted_by is not None, "💫", _("Distraction")),
    ]
    if not worded:
        return [icon for has, icon, _word in held if has] + ["🏷️"] * bool(c.conditions)
    return [f"{icon} {word}" for has, icon, word in held if has] + [
        f"🏷️ {words.condition(h)}" for h in c.conditions
    ]


def _bands(fight: Fight) -> dict[Band, list[Combatant]]:
    return {band: [c for c in fight.combatants if c.band is band] for band in Band}


def _by_band(fight: Fight, lines: Mapping[Band, list[str]]) -> str:
    return "\n\n".join(
        "\n".join([f"__{words.term(band)}__" + " —" * (not lines[band]), *lines[band]]) for band in Band
    )


def _icon(fight: Fight, c: Combatant) -> str:
    if not c.standing:
        return "💀"
    if c.id == fight.active:
        return "▶️" if fight.actions_left else "⏸️"
    return "✅" if fight.phase is Phase.FIGHTING and c.finished == fight.round else "▫️"


def _line(fight: Fight, c: Combatant, tokens: Mapping[int, str]) -> str:
    health = wounds.health(fight, c)
    state = words.health(health) if health.secret else f"{words.bar(c.hp, c.max_hp)} {c.hp}/{c.max_hp}"
    name = bold(c.name) if c.standing else f"~~{plain(c.name)}~~"
    if c.square:
        name, state = f"`{tokens[c.id]}` {name}", f"{state} · {c.square}"
    held = marks(c)
    return f"{_icon(fight, c)} {name} · {state}" + (f"\n-# └ {' · '.join(held)}" if held else "")


def _packed(fight: Fight, combatants: list[Combatant], width: int, most: int) -> list[str]:
    groups: dict[str, list[str]] = {}
    for c in combatants[:most]:
        health = wounds.health(fight, c)
        entry = plain(_shortened(c.name, width)) + "".join(marks(c, worded=False))
        if not c.standing:
            groups.setdefault("💀", []).append(entry)
        elif health.secret:
            groups.setdefault(f"{_icon(fight, c)} *{words.health(health)}:*", []).append(entry)
        else:
            groups.setdefault(_icon(fight, c), []).append(f"{entry} ({c.hp}/{c.max_hp})")
    rest = [f"… +{len(combatants) - most}"] if len(combatants) > most else []
    return [f"{label} {_runs(entries)}" for label, entries in groups.items()] + rest


def _runs(entries: list[str]) -> str:
    """Joined by commas, with `Goblin 1 … Goblin 9` for numbers in a row."""

    def run_of(placed: tuple[int, str]) -> object:
        stem, _space, number = placed[1].rpartition(" ")
        return (stem, int(number) - placed[0]) if number.isdecimal() else placed

    runs = ([entry for _place, entry in run] for _key, run in groupby(enumerate(entries), run_of))
    return ", ".join(f"{run[0]} … {run[-1]}" if len(run) > 3 else ", ".join(run) for run in runs)


def _shortened(name: str, width: int) -> str:
    """Cut in the middle, since the end of a name holds its number."""
    return name if len(name) <= width else clip(name, width - 3) + name[-3:]
