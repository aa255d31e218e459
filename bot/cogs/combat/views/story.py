"""The story at the top of a live message: what just happened. It depends only on the step's events."""

from collections import Counter
from collections.abc import Iterator, Sequence

from bot.cogs.combat.views import attack_lines
from bot.cogs.combat.views.folding import folded
from bot.cogs.combat.views.narration import initiative_line, narrate
from bot.i18n import _, ngettext
from bot.markup import bold, clip, joined, plain, struck
from rules.events import (
    Attacked,
    Cause,
    ConditionEnded,
    Ended,
    Event,
    Joined,
    LimitReached,
    Moved,
    RoundStarted,
    Stranded,
)

MOST_ATTACKS = 6
"""A volley with more attacks than this gets a line for each target, instead of one for each attack."""
LONGEST_LIST = 600


def of_step(events: Sequence[Event], *, volley: bool) -> list[str]:
    """Narrate a step. A new round is told only if nothing else happened, since the board names the round."""
    told = [event for event in events if not isinstance(event, RoundStarted)]
    if events and not told:
        return ["🔔 " + (_("Play begins.") if events[-1] == RoundStarted(1) else _("A new Round begins."))]
    if volley:
        return list(_volley(told))
    for place, event in enumerate(told):
        if isinstance(event, Ended):
            return [*narrate(told[: place + 1]), *_conditions_ended(told[place + 1 :])]
    initiatives = [event for event in told if isinstance(event, Joined) and event.roll]
    if len(initiatives) == len(told) > 1:
        return ["🙋 " + _("Initiative"), *map(initiative_line, initiatives)]
    attackers = Counter(event.who for event in told if isinstance(event, Attacked))
    is_sweep = any(count > 1 for count in attackers.values())
    return narrate(told, attack=attack_lines.on_one_line if is_sweep else attack_lines.in_full)


def of_undo(taken_back: Sequence[Event]) -> list[str]:
    lines = of_step(taken_back, volley=looks_like_a_volley(taken_back))
    return ["↩️ " + _("The last move is taken back:"), *struck(lines)]


def looks_like_a_volley(events: Sequence[Event]) -> bool:
    """Guess whether a step was a volley, which the log does not record: it has several moves or attacks."""
    return sum(isinstance(event, Attacked | Moved) for event in events) > 1


def _conditions_ended(events: Sequence[Event]) -> list[str]:
    """One line for the conditions that end with the fight, each with its bearers. No line if none does."""
    bearers: dict[str, list[str]] = {}
    for event in events:
        if isinstance(event, ConditionEnded):
            bearers.setdefault(event.name, []).append(event.who)
    ended = clip(", ".join(f"{plain(name)} ({joined(who)})" for name, who in bearers.items()), LONGEST_LIST)
    return ["🏷️ " + _("Conditions that end: {conditions}.", conditions=ended)] if ended else []


def _volley(events: Sequence[Event]) -> Iterator[str]:
    yield from narrate(event for event in events if isinstance(event, LimitReached))
    if moved := _names(events, Moved):
        yield "👣 " + _("Closing in: {names}.", names=moved)
    rest = [event for event in events if not isinstance(event, LimitReached | Moved | Stranded)]
    attacks = [event for event in events if isinstance(event, Attacked)]
    if len(attacks) > MOST_ATTACKS:
        by_target: dict[str, list[Attacked]] = {}
        for attack in attacks:
            by_target.setdefault(attack.target, []).append(attack)
        yield from (_totals(target, suffered) for target, suffered in by_target.items())
        yield from filter(None, narrate(rest, attack=lambda _attack: ""))
    else:
        yield from narrate(rest, attack=attack_lines.on_one_line)
    if stranded := _names(events, Stranded):
        yield "⏭️ " + _("No attack to make: {names}.", names=stranded)


def _names(events: Sequence[Event], kind: type[Moved | Stranded]) -> str:
    return joined(folded(list(dict.fromkeys(event.who for event in events if isinstance(event, kind)))))


def _totals(target: str, attacks: Sequence[Attacked]) -> str:
    """Sum up the attacks on one target, with how many hits they dodged and how many shots cover hindered."""
    total = ngettext(
        "{target}: **{damage} damage**, {n} hit in {attacks}",
        "{target}: **{damage} damage**, {n} hits in {attacks}",
        sum(attack.lands for attack in attacks),
        target=bold(target),
        damage=sum(attack.damage for attack in attacks),
        attacks=len(attacks),
    )
    facts = [total]
    if dodges := [attack.dodge for attack in attacks if attack.dodge]:
        dodged = sum(bool(dodge.successes) for dodge in dodges)
        facts.append(_("Dodge stopped {dodged} of {hits}", dodged=dodged, hits=len(dodges)))
    if covered := sum(any(f.cause is Cause.COVER for f in attack.factors) for attack in attacks):
        facts.append(_("Cover hindered {shots}", shots=covered))
    return " · ".join(facts)
