"""The full list of a fight's combatants, within Discord's limits however many they are."""

from collections.abc import Mapping
from itertools import groupby

from bot.cogs.combat.views.folding import folded
from bot.i18n import N_, _
from bot.markup import bold, clip, joined, plain
from bot.models.secrecy import EVERYONE
from bot.ui import words
from rules.mechanics import wounds
from rules.model.fight import Band, Combatant, Fight, Phase, Side
from rules.model.powers import shown

MOST_LINES = 24
LONGEST_POWERS = 90


def roster(fight: Fight, tokens: Mapping[int, str], room: int, *, packed: bool = False) -> str:
    """List the combatants by band, with a line for each combatant or group of look-alike enemies.

    If `packed` is set, or that list is too long, names are shortened and put several to a line.
    """
    if not packed:
        lines = {band: _lines(fight, cs, tokens) for band, cs in _bands(fight).items()}
        text = _by_band(lines)
        if sum(map(len, lines.values())) <= MOST_LINES and len(text) <= room:
            return text
    for width, most in ((50, 100), (20, 100), (12, 100), (12, 30), (12, 10), (8, 3)):
        text = _by_band({band: _packed(fight, cs, width, most) for band, cs in _bands(fight).items()})
        if len(text) <= room:
            break
    return text


def marks(c: Combatant, *, worded: bool = True) -> list[str]:
    """Label a combatant's states, such as Focus or dying, and conditions. Icons only, unless `worded`."""
    held = [
        (c.focused, "🎯", N_("Focus")),
        (c.dodging or (c.sheet.traits and c.dodging_trait and c.standing), "🛡️", N_("Dodge")),
        (c.in_cover, "🧱", N_("Cover")),
        (c.distracted_by is not None, "💫", N_("Distraction")),
        (c.dying == 1, "🩹", N_("dying")),
        (c.dying > 1, "🩹", N_("last chance")),
        (c.dead, "☠️", N_("has died")),
    ]
    if not worded:
        return [icon for has, icon, _word in held if has] + ["🏷️"] * bool(c.conditions)
    return [f"{icon} {_(word)}" for has, icon, word in held if has] + [
        f"🏷️ {words.condition(h)}" for h in c.conditions
    ]


def _bands(fight: Fight) -> dict[Band, list[Combatant]]:
    return {band: [c for c in fight.combatants if c.band is band] for band in Band}


def _by_band(lines: Mapping[Band, list[str]]) -> str:
    return "\n".join(
        "\n".join([f"-# __{words.term(band)}__" + " —" * (not lines[band]), *lines[band]]) for band in Band
    )


def has_played(fight: Fight, c: Combatant) -> bool:
    return fight.phase is Phase.FIGHTING and c.standing and c.finished == fight.round


def _icon(fight: Fight, c: Combatant) -> str:
    """The mark of a combatant who is active, has fallen, has played this round, or is still to play."""
    if c.id == fight.active:
        return "▶️"
    if not c.standing:
        return "💀"
    return "✓" if has_played(fight, c) else "•"


def _lines(fight: Fight, combatants: list[Combatant], tokens: Mapping[int, str]) -> list[str]:
    """Write a line for each combatant. Consecutive enemies that look the same to players share one."""

    def looks(c: Combatant) -> object:
        acted = c.finished == fight.round or (c.id == fight.active and fight.touched, c.standing)
        state = (
            c.name.rstrip("0123456789"),
            acted,
            _state(fight, c),
            fight.hides_hp(c) or (c.spent, c.bag),
            *marks(c),
        )
        return state if c.side is Side.ENEMY else c.id

    lines = []
    for squad in (list(run) for _looks, run in groupby(combatants, looks)):
        names = folded([c.name for c in squad])
        whole = [(names[0], squad)] if len(names) == 1 else [(c.name, [c]) for c in squad]
        lines += [_line(fight, name, members, tokens) for name, members in whole]
    return lines


def _state(fight: Fight, c: Combatant, count: int = 1) -> str:
    """The health of `count` combatants who look like this one."""
    if wounds.health(fight, c).secret:
        return words.wounds(c.hp, c.max_hp, count)
    return f"{words.bar(c.hp, c.max_hp)} {c.hp}/{c.max_hp}"


def _line(fight: Fight, name: str, squad: list[Combatant], tokens: Mapping[int, str]) -> str:
    c = next((member for member in squad if member.id == fight.active), squad[0])
    name = bold(name) if c.standing else f"~~{plain(name)}~~"
    state, small = _state(fight, c, len(squad)), marks(c)
    if not fight.hides_hp(c) and (
        powers := [words.power_name(p, c) for p in shown(EVERYONE.combatant(c).sheet.powers, c)]
    ):
        small.append(f"✨ {joined(powers, LONGEST_POWERS)}")
    if c.square and len(squad) == 1:
        name, state = f"`{tokens[c.id]}` {name}", f"{state} · {c.square}"
    elif c.square:
        small.append(", ".join(f"`{tokens[member.id]}` {member.square}" for member in squad))
    return f"{_icon(fight, c)} {name} · {state}" + (f"\n-# └ {' · '.join(small)}" if small else "")


def _packed(fight: Fight, combatants: list[Combatant], width: int, most: int) -> list[str]:
    groups: dict[str, list[str]] = {}
    for c in combatants[:most]:
        entry = plain(_shortened(c.name, width)) + "".join(marks(c, worded=False))
        if not c.standing:
            groups.setdefault("💀", []).append(entry)
        elif wounds.health(fight, c).secret:
            groups.setdefault(f"{_icon(fight, c)} *{_state(fight, c, len(combatants))}:*", []).append(entry)
        else:
            groups.setdefault(_icon(fight, c), []).append(f"{entry} ({c.hp}/{c.max_hp})")
    rest = [f"… +{len(combatants) - most}"] if len(combatants) > most else []
    return [f"{label} {', '.join(folded(entries))}" for label, entries in groups.items()] + rest


def _shortened(name: str, width: int) -> str:
    """Shorten a name to `width` by cutting its middle, which keeps the number at its end."""
    return name if len(name) <= width else clip(name, width - 3) + name[-3:]
