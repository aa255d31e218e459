"""Rolls and damage as text, showing every die and term so that anyone can check the result."""

from collections.abc import Sequence

from bot.i18n import N_, _, ngettext
from bot.markup import bold
from bot.ui import words
from rules.events import Attacked, Cause, Factor, Term
from rules.mechanics.modifiers import threshold_of
from rules.model.dice import THRESHOLD, Mode, Roll, pool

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
    Cause.TRAIT: N_("something more"),
    Cause.POWER: N_("a secret item"),
    Cause.DYING: N_("last chance"),
    Cause.SET: N_("dice chosen by the GM"),
}


def faces(roll: Roll) -> str:
    """A roll's dice as text, with the successes marked. A rerolled failure is shown first."""
    shown = " · ".join(f"**{face}**✓" if face >= roll.threshold else str(face) for face in roll.faces)
    return f"{' · '.join(map(str, roll.failed))} → 🔁 🎲 {shown}" if roll.failed else shown


def winning_faces(threshold: int) -> str:
    """The faces that succeed, such as `4, 5 or 6`."""
    lower = ", ".join(map(str, range(threshold, 6)))
    return _("{faces} or 6", faces=lower) if lower else "6"


def mark(roll: Roll) -> str:
    """The suffix that says a roll's faces were set by hand, or an empty string."""
    return f" · ✍️ {_('set by hand')}" if roll.is_set else ""


def successes(roll: Roll) -> str:
    return ngettext("{n} success", "{n} successes", roll.successes)


def judged(roll: Roll) -> str:
    """A roll's dice and whether it succeeded, as text."""
    return f"🎲 {faces(roll)} → " + (_("**success**") if roll.successes else _("**failure**")) + mark(roll)


def reasons(factors: Sequence[Factor] = (), aids: tuple[Cause, ...] = (), roll: Roll | None = None) -> str:
    """Explain a roll's number of dice and its threshold. Without `roll`, describe one yet to be made."""
    dice = f"{len(roll.faces) if roll else pool(*(factor.mode for factor in factors))}d6"
    dice += (
        f" ({why})" if (why := _dice_reasons([f for f in factors if not (f.threshold or f.rerolls)])) else ""
    )
    threshold = threshold_of(factors, aids)
    helps = [_(_CAUSES[aid]) for aid in aids if threshold < THRESHOLD]
    helps += [_source(f) for f in factors if f.threshold == threshold]
    text = _("{dice}, success on {threshold}+", dice=dice, threshold=threshold)
    text += f" ({', '.join(helps)})" if helps else ""
    again = [_source(f) for f in factors if f.rerolls and (roll is None or roll.failed)]
    return text + (" · " + _("{trait} rerolls a failure", trait=again[0]) if again else "")


def causes(factors: Sequence[Factor], aids: Sequence[Cause] = ()) -> str:
    """A suffix that only names what modified a roll, for a line with no room for `reasons`. May be empty."""
    return "".join(f" · {name}" for name in [*map(_source, factors), *(_(_CAUSES[aid]) for aid in aids)])


def _dice_reasons(factors: Sequence[Factor]) -> str:
    """List the factors that set a roll's number of dice, and say if Disadvantage overrides an Advantage."""
    hindered = any(factor.mode is Mode.DISADVANTAGE for factor in factors)
    told = [factor for factor in factors if factor.cause is not Cause.CREATURE]
    if hindered and any(factor.mode is Mode.ADVANTAGE for factor in told):
        sources = [_source(factor) for factor in told if factor.mode is Mode.DISADVANTAGE]
        return "; ".join(filter(None, [", ".join(sources), _("Advantage does not count")]))
    return ", ".join(map(_factor, told))


def _source(factor: Factor) -> str:
    return words.escaped(factor.name) or (
        words.term(factor.mode) if factor.cause is Cause.CHOSEN else _(_CAUSES[factor.cause])
    )


def _factor(factor: Factor) -> str:
    says_which = factor.cause is not Cause.CHOSEN and (
        factor.name or factor.cause is Cause.TRAIT or factor.mode is Mode.DISADVANTAGE
    )
    return _source(factor) + (f": {words.term(factor.mode)}" if says_which else "")


def dodge(attack: Attacked) -> str:
    if attack.dodge is None:
        return ""
    trait = f" ({words.escaped(attack.dodging_trait)})" if attack.dodging_trait else ""
    why = f" · {reasons(attack.dodge_factors, (), attack.dodge)}" if attack.dodge_factors else ""
    outcome = N_("{who} dodges") if attack.dodge.successes else N_("{who} does not dodge")
    return f"🛡️ 🎲 {faces(attack.dodge)} → {_(outcome, who=bold(attack.target))}{trait}{why}"


def resisted(resistances: Sequence[Term]) -> str:
    """The terms that resistances subtract from damage, such as `− 1 (resistance)`."""
    return " ".join(
        _added(-term.amount, _label(term) if term.name or term.cause is Cause.POWER else _("resistance"))
        for term in resistances
    )


def sum_of(attack: Attacked) -> str:
    """An attack's damage as a sum, such as `2 × 1 + 1 (Forte) − 1 (resistance)`. It notes minimum damage."""
    stopped = (*attack.resistances, *attack.absorbed)
    parts = [f"{attack.roll.successes} × {attack.weapon.damage}"]
    parts += [_added(term.amount, _label(term)) for term in attack.bonuses]
    exact = attack.roll.successes * attack.weapon.damage + sum(term.amount for term in attack.bonuses)
    exact -= sum(term.amount for term in stopped)
    minimum = f" → {attack.damage} ({_('minimum damage')})" if attack.damage > max(exact, 0) else ""
    return " ".join([*parts, resisted(stopped)]).rstrip() + minimum


def rewarded(total: int, resistance: int, damage: int) -> str:
    """The damage of a hit after the GM's +1, as a sum with its result. `total` includes the +1."""
    parts = [str(total - 1), _added(1, _(_CAUSES[Cause.REWARD]))]
    parts += [_added(-resistance, _("resistance"))] if resistance else []
    result = _("**{damage} damage**", damage=damage)
    if total - resistance == damage:
        return f"{' '.join(parts)} = {result}"
    return f"{' '.join(parts)} → {result}" + (f" ({_('minimum damage')})" if damage else "")


def _label(term: Term) -> str:
    return words.escaped(term.name) if term.name else _(_CAUSES[term.cause])


def _added(amount: int, label: str) -> str:
    return f"{'+' if amount >= 0 else '−'} {abs(amount)} ({label})"
