"""Narrating one attack: in full, for the log, or on one line."""

from bot.i18n import _
from bot.markup import bold, plain, quote
from bot.ui import rolls, words
from rules.events import Attacked, Cause
from rules.model.powers import DamageType


def in_full(event: Attacked) -> str:
    """An attack over three lines: who attacks, the dice with the outcome, and the arithmetic in small print.

    A dodge adds a line, and the damage then comes after it.
    """
    who, weapon = bold(event.who), plain(words.weapon_name(event.weapon))
    if event.target:
        line = _("{who} attacks {target} · {weapon}", who=who, target=bold(event.target), weapon=weapon)
    else:
        line = _("{who} attacks · {weapon}", who=who, weapon=weapon)
    if event.dodge:
        result = rolls.successes(event.roll)
        dodge = f"\n{rolls.dodge(event)}" + (f": {_damage(event)}" if event.lands else "")
    else:
        result, dodge = _damage(event) if event.lands else _("{who} misses.", who=who), ""
    facts = [rolls.sum_of(event)] if event.lands else []
    facts.append(rolls.reasons(event.factors, event.aids, event.roll))
    if event.metres is None:
        facts.append(_("range {range}", range=words.metres(event.weapon.range)))
    else:
        line += f" · {words.metres(event.metres)}"
    if event.weapon.damage_type is DamageType.MAGICAL:
        facts.append(_("magical"))
    dice = f"🎲 {rolls.faces(event.roll)} → {result}{rolls.mark(event.roll)}"
    return f"⚔️ {line}{quote(event.description)}\n{dice}{dodge}\n-# {' · '.join(facts)}"


def for_log(event: Attacked) -> str:
    """An attack's outcome on one line, with its dice and arithmetic in small print below."""
    details = [f"🎲 {rolls.faces(event.roll)}", *filter(None, [rolls.mark(event.roll)[3:]])]
    is_unusual = len(event.factors) > 1 or event.factors[0].cause is Cause.SET
    if event.aids or is_unusual:
        details.append(rolls.reasons(event.factors, event.aids, event.roll))
    if event.dodge:
        details.append(rolls.dodge(event))
    if event.lands:
        details.append(f"💥 {rolls.sum_of(event)}")
    return f"⚔️ {_outcome(event, _damage(event))}{quote(event.description)}\n-# {'  '.join(details)}"


def on_one_line(event: Attacked) -> str:
    """One of a step's many attacks: its dice, who attacked whom, the outcome, and any dodge's dice.

    Two spaces follow each roll, which is how `decorations` finds its end.
    """
    outcome = _outcome(event, _("**{damage} damage**", damage=event.damage))
    line = f"🎲 {rolls.faces(event.roll)}  {outcome}{rolls.causes(event.factors[1:], event.aids)}"
    return f"{line}  🛡️ 🎲 {rolls.faces(event.dodge)}" if event.dodge else line


def _damage(event: Attacked) -> str:
    """The damage dealt, and the health of a target who is still standing."""
    left = f" ({words.health(event.health)})" if event.target and event.health.hp else ""
    return _("**{damage} damage**", damage=event.damage) + left


def _outcome(event: Attacked, damage: str) -> str:
    """Who attacked whom, and how it went. `damage` is the text to show if the attack landed."""
    who, target = plain(event.who), bold(event.target)
    if event.roll.successes and not event.lands:
        return _("{target} dodges {who}", who=who, target=target)
    return f"{who} → {target}: {damage if event.lands else _('miss')}"
