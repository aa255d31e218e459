"""The reply to `/chances`: one attack's odds, and attacking twice compared with Focus and then attacking."""

from bot.i18n import _, number
from bot.markup import bold, plain
from bot.ui import rolls, words
from bot.ui.reply import Reply
from bot.ui.words import decimal, percent
from rules import Attack, Fight, Group, Weapon
from rules.analysis.odds import Forecast, Odds, forecast, without_resistance
from rules.changes.strike import Plan
from rules.mechanics import modifiers, positions


def chances(fight: Fight, attack: Attack, *, gm: bool) -> Reply:
    """Describe an attack's odds. Only the `gm` sees figures that depend on the target's HP or resistance.

    A target without a name is a placeholder for "any enemy". Raises `Refused` if the target is the attacker,
    or if either has fallen.
    """
    target = fight[attack.target]
    public = forecast(without_resistance(fight, target.id), attack)
    revealed = gm and bool(target.name)
    shown = forecast(fight, attack) if revealed else public
    hp = target.hp if revealed else None

    # The figures come before the names, because a name may itself contain a percentage.
    lines = ["⚔️ " + _("**{chance}** chance to hit", chance=percent(public.once.hit))]
    mean = decimal(public.once.mean, 2)
    if revealed and not (shown.plan.resistances or shown.absorbs):
        lines.append(_("Average damage: **{mean}**", mean=mean))
    else:
        lines.append(_("Average damage: **{mean}**, before resistance", mean=mean))
    if hp is not None:
        lines += _gm_figures(shown, hp)
    lines += ["-# " + _matchup(fight, attack, public.plan), "-# " + _dice(fight, attack, public.plan)]
    lines += ["", *_comparison(shown, hp)]
    lines += ["⚠️ " + warning for warning in _warnings(fight, attack, public)]
    return Reply("\n".join(lines), private=True)


def _gm_figures(actual: Forecast, hp: int) -> list[str]:
    points = sum(term.amount for term in actual.plan.resistances)
    resisted = _("After resistance {points}: **{mean}**", points=points, mean=decimal(actual.once.mean, 2))
    fell = _("Chance to take down ({hp} HP): **{chance}**", hp=hp, chance=percent(actual.once.at_least(hp)))
    if actual.absorbs:
        return [_("After resistance and absorption: **{mean}**", mean=decimal(actual.once.mean, 2)), fell]
    return [resisted, fell] if points else [fell]


def _matchup(fight: Fight, attack: Attack, plan: Plan) -> str:
    who, target, weapon = (
        bold(fight[attack.actor].name),
        fight[attack.target].name,
        plain(words.weapon_name(plan.weapon)),
    )
    if not target:
        return _("{who} with {weapon}", who=who, weapon=weapon)
    return _("{who} against {target}, with {weapon}", who=who, target=bold(target), weapon=weapon)


def _dice(fight: Fight, attack: Attack, plan: Plan) -> str:
    target = fight[attack.target]
    return rolls.reasons(plan.terms.factors, plan.terms.aids) + (
        f" · {_('{target} may dodge', target=bold(target.name))}"
        if modifiers.may_dodge(fight, target)
        else ""
    )


def _comparison(shown: Forecast, hp: int | None) -> list[str]:
    twice = _figures(shown.twice, hp) if shown.twice else _("House rule: only one heavy attack a Turn.")
    focused = _figures(shown.focused, hp) if shown.focused else _("Already has Focus, which does not stack.")
    return [bold(_("Attack twice")), twice, bold(_("Focus, then attack")), focused]


def _figures(odds: Odds, hp: int | None) -> str:
    figures = _("hits {chance} · average damage {mean}", chance=percent(odds.hit), mean=decimal(odds.mean, 2))
    return (
        figures
        if hp is None
        else figures + " · " + _("takes down {chance}", chance=percent(odds.at_least(hp)))
    )


def _warnings(fight: Fight, attack: Attack, public: Forecast) -> list[str]:
    """Warn of what would prevent the attack or raise its cost: range, drawing a weapon, too few Actions."""
    actor, weapon = fight[attack.actor], public.plan.weapon
    warnings = _distance(fight, attack, weapon)
    if public.cost > 1:
        warnings.append(_("Drawing {weapon} takes one more Action.", weapon=plain(weapon.name)))
    in_mid_turn = fight.active == actor.id and fight.actions_left > 0
    if (fight.actions_left if in_mid_turn else actor.actions) <= public.cost:
        warnings.append(
            _("Either option takes {count} Actions, and would not fit in this Turn.", count=public.cost + 1)
        )
    if in_mid_turn and fight.heavy_used and fight.rules.one_heavy_attack and weapon.group is Group.HEAVY:
        warnings.append(_("This Turn's heavy attack is spent."))
    return warnings


def _distance(fight: Fight, attack: Attack, weapon: Weapon) -> list[str]:
    actor, target = fight[attack.actor], fight[attack.target]
    metres, reach = positions.metres_between(actor, target), positions.reach_of(weapon)
    if metres is None or positions.in_range(fight, actor, target, weapon):
        return []
    if metres <= reach:
        return [_("Out of sight: a wall is in the way.")]
    return [
        _(
            "Out of range: {target} is {metres} m away, and the weapon reaches {reach} m.",
            target=bold(target.name),
            metres=metres,
            reach=number(reach),
        )
    ]
