"""Rolls and damage, written so that anyone can check them."""

from collections.abc import Sequence

from bot.i18n import N_, _, ngettext
from bot.ui import words
from bot.ui.markup import plain
from rules.actions import threshold
from rules.dice import Mode, Roll, pool
from rules.events import Attacked, Cause, Factor, Term

_CAUSES = {
    Cause.MASTERED: N_("Mastered"),
    Cause.PROFICIENT: N_("Proficient"),
    Cause.UNTRAINED: N_("not proficient"),
    Cause.COVER: N_("Cover"),
    Cause.FOCUS: N_("Focus"),
    Cause.DISTRACTION: N_("Distraction"),
    Cause.WEAPON: N_("weapon"),
    Cause.SHEET: N_("sheet"),
    Cause.REWARD: N_("GM"),
}


def faces(roll: Roll) -> str:
    return " · ".join(f"**{face}**✓" if face >= roll.threshold else str(face) for face in roll.faces)


def counted(roll: Roll) -> str:
    return f"🎲 {faces(roll)} → " + ngettext("{n} success", "{n} successes", roll.successes)


def judged(roll: Roll) -> str:
    return f"🎲 {faces(roll)} → " + (_("**success**") if roll.successes else _("**failure**"))


def reasons(factors: Sequence[Factor] = (), aids: tuple[Cause, ...] = ()) -> str:
    """How many dice and what threshold, and why."""
    dice = f"{pool(*(factor.mode for factor in factors))}d6"
    dice += f" ({why})" if (why := _why(factors)) else ""
    helped = f" ({', '.join(_(_CAUSES[aid]) for aid in aids)})" if aids else ""
    return _("{dice}, success on {threshold}+", dice=dice, threshold=threshold(aids)) + helped


def _why(factors: Sequence[Factor]) -> str:
    hindered = any(factor.mode is Mode.DISADVANTAGE for factor in factors)
    told = [factor for factor in factors if factor.cause is not Cause.CREATURE]
    if hindered and any(factor.mode is Mode.ADVANTAGE for factor in told):
        sources = [_source(factor) for factor in told if factor.mode is Mode.DISADVANTAGE]
        return "; ".join(filter(None, [", ".join(sources), _("Advantage does not count")]))
    return ", ".join(map(_factor, told))


def _source(factor: Factor) -> str:
    return plain(factor.name) or (
        words.term(factor.mode) if factor.cause is Cause.CHOSEN else _(_CAUSES[factor.cause])
    )


def _factor(factor: Factor) -> str:
    says_which = factor.cause is not Cause.CHOSEN and (factor.name or factor.mode is Mode.DISADVANTAGE)
    return _source(factor) + (f": {words.term(factor.mode)}" if says_which else "")


def dodge(attack: Attacked) -> str:
    if attack.dodge is None:
        return ""
    trait = f" ({plain(attack.dodging_trait)})" if attack.dodging_trait else ""
    outcome = _("**dodges**") if attack.dodge.successes else _("does not dodge")
    return f"🛡️ {_('Dodge')}{trait}: 🎲 {faces(attack.dodge)} → {outcome}"


def lands(attack: Attacked) -> bool:
    return bool(attack.roll.successes) and not (attack.dodge and attack.dodge.successes)


def sum_of(attack: Attacked) -> str:
    """`2 × 1 + 1 (Forte) − 1 (resistance)`."""
    parts = [f"{attack.roll.successes} × {attack.weapon.damage}"]
    parts += [_added(term.amount, _label(term)) for term in attack.bonuses]
    parts += [_added(-term.amount, plain(term.name) or _("resistance")) for term in attack.resistances]
    return " ".join(parts)


def arithmetic(attack: Attacked) -> str:
    raw = attack.roll.successes * attack.weapon.damage + sum(term.amount for term in attack.bonuses)
    return _total(sum_of(attack), raw - sum(term.amount for term in attack.resistances), attack.damage)


def rewarded(total: int, resistance: int, damage: int) -> str:
    parts = [str(total - 1), _added(1, _(_CAUSES[Cause.REWARD]))]
    parts += [_added(-resistance, _("resistance"))] if resistance else []
    return _total(" ".join(parts), total - resistance, damage)


def _label(term: Term) -> str:
    return plain(term.name) if term.name else _(_CAUSES[term.cause])


def _added(amount: int, label: str) -> str:
    return f"{'+' if amount >= 0 else '−'} {abs(amount)} ({label})"


def _total(sum_text: str, exact: int, damage: int) -> str:
    result = _("**{damage} damage**", damage=damage)
    if exact == damage:
        return f"{sum_text} = {result}"
    return f"{sum_text} → {result}" + (f" ({_('minimum damage')})" if damage else "")
