"""A fight's summary: its length, how the party is left, the damage, and who fell, died or left."""

from collections.abc import Iterator, Sequence

from bot.i18n import N_, _, ngettext
from bot.markup import bold, listed, plain
from bot.ui import words
from rules.mechanics.departures import summary_order
from rules.model.fight import Combatant, DepartedTotals, Departure, Fight, Side

MOST_TALLIED = 12


def title(fight: Fight) -> str:
    return plain(fight.title) or _("Fight")


def summary(fight: Fight, most: int = MOST_TALLIED) -> list[str]:
    """Write the summary. Each list names at most `most` combatants."""
    everyone, unnamed = sorted((*fight.combatants, *fight.departed), key=summary_order), fight.departed_totals
    rounds = ngettext("{n} round", "{n} rounds", fight.rounds_played)
    length = _("{rounds} · {time} of game time", rounds=rounds, time=words.game_time(fight.rounds_played))
    lines = [f"### {length}", *_tallies(fight, everyone, most)]
    if dying := [c.name for c in fight.combatants if c.dying]:
        sentence = ngettext(
            "{names} is still dying.", "{names} are still dying.", len(dying), names=listed(dying, most)
        )
        lines.append(f"🩹 {sentence}")
    if dead := [c.name for c in everyone if c.dead]:
        lines.append("☠️ " + _("Died: {names}", names=listed(dead, most)))
    for departure, sentence, more in (
        (Departure.FLIGHT, N_("Fled: {names}"), sum(group.fled for group in unnamed)),
        (Departure.SURRENDER, N_("Surrendered: {names}"), sum(group.surrendered for group in unnamed)),
    ):
        if left := _named([c.name for c in everyone if c.departure is departure], more, most):
            lines.append("🏳️ " + _(sentence, names=left))
    fallen = _named([c.name for c in everyone if c.falls], sum(group.fallen for group in unnamed), most)
    return [*lines, "💀 " + _("Fell: {names}", names=fallen) if fallen else _("Nobody fell.")]


def _tallies(fight: Fight, everyone: Sequence[Combatant], most: int) -> Iterator[str]:
    """Each combatant's damage dealt and taken. The party also shows its HP, and the rest are in small print.

    An enemy who neither dealt nor took any is left out.
    """
    tally = _("dealt {dealt}, took {taken}", dealt="{}", taken="{}")
    involved = [c for c in everyone if c.side is Side.PARTY or c.dealt or c.taken]
    for c in involved[:most]:
        damage = tally.format(c.dealt, c.taken)
        if c.side is Side.PARTY and c.id in fight:
            yield f"{words.bar(c.hp, c.max_hp)} {bold(c.name)} {c.hp}/{c.max_hp} · {damage}"
        else:
            yield f"-# {bold(c.name)}: {damage}"
    rest: list[Combatant | DepartedTotals] = [*involved[most:], *fight.departed_totals]
    if rest:
        others = _others(len(involved[most:]) + sum(group.count for group in fight.departed_totals))
        yield f"-# {others}: {tally.format(sum(c.dealt for c in rest), sum(c.taken for c in rest))}"


def _named(names: Sequence[str], unnamed: int, most: int) -> str:
    """List the first `most` names, then count the rest together with `unnamed`. Empty if there is nobody."""
    more = len(names[most:]) + unnamed
    if not names:
        return _others(more) if more else ""
    return listed(names[:most], most) + f" (+{more})" * bool(more)


def _others(count: int) -> str:
    return ngettext("{n} other", "{n} others", count)
