"""A power in words, and the warnings about one."""

from collections.abc import Iterator

from bot.i18n import N_, _
from bot.markup import joined, listed
from bot.models.compendium import Compendium
from bot.models.powers import PowerEntry
from bot.ui import words
from rules import Aim, DamageType, Mode, Power, PowerTest, Recharge, Trigger
from rules.model.names import key

_TRIGGERS = {
    Trigger.ACTION: N_("an Action"),
    Trigger.HIT: N_("on a hit"),
    Trigger.FELLING: N_("on taking someone down"),
    Trigger.MISSED: N_("when an attack misses you"),
    Trigger.FALLING: N_("just before a fall"),
    Trigger.STRUCK: N_("when an attack hits you"),
}
_TESTS = {
    PowerTest.ABILITY: N_("needs an ability Test"),
    PowerTest.DEFENCE: N_("a Save Test avoids it"),
    PowerTest.ATTACK: N_("attacks with the weapon in hand"),
}
_AIMS = {Aim.ONE: N_("one target"), Aim.SEVERAL: N_("several targets"), Aim.SELF: N_("on yourself")}
_RECHARGES = {
    Recharge.REST: N_("{uses} per rest"),
    Recharge.FIGHT: N_("{uses} per fight"),
    Recharge.NEVER: N_("{uses}, no recharge"),
}


def power_facts(power: Power) -> Iterator[str]:
    yield _(_TRIGGERS[power.trigger])
    if power.test is not PowerTest.NONE:
        yield _(_TESTS[power.test]) + (
            f" ({words.term(power.mode)})" if power.mode is not Mode.NORMAL else ""
        )
    if power.is_armour:
        yield _("absorbs {points} damage", points=power.absorbs)
    if power.trigger is not Trigger.FALLING and not _only_absorbs(power):
        yield ", ".join([_(_AIMS[power.aim]), *_reach(power)])
    if power.damage and power.test is PowerTest.ATTACK:
        yield _("{bonus} damage", bonus=words.signed(power.damage))
    elif power.damage and power.damage_type is DamageType.MAGICAL:
        yield _("{points} magic damage", points=power.damage)
    elif power.damage:
        yield _("{points} damage", points=power.damage)
    if power.healing:
        yield _("heals {points} HP", points=power.healing)
    if power.removes:
        yield _("ends {names}", names=joined(power.removes))
    if power.condition:
        yield words.condition(power.condition, of_power=True)
    if power.uses is not None:
        yield _(_RECHARGES[power.recharge], uses=words.uses(power.uses))


def _only_absorbs(power: Power) -> bool:
    effects = (power.damage, power.healing, power.condition, power.removes, power.test is PowerTest.ATTACK)
    return power.is_armour and not any(effects)


def _reach(power: Power) -> Iterator[str]:
    """Yield the power's range as text. There is none if it targets its bearer, or fires on a hit."""
    if power.aim is not Aim.SELF and power.trigger is not Trigger.HIT:
        metres = words.metres(power.range)
        is_attack = power.test is PowerTest.ATTACK
        yield _("{metres} or the weapon's range, if longer", metres=metres) if is_attack else metres


def power_warnings(entry: PowerEntry, compendium: Compendium) -> Iterator[str]:
    # An export sets both `recarga` and `usos` for every power, so its default `recarga` gets no warning.
    typed_alone = entry.model_fields_set & {"recharge", "uses"} == {"recharge"}
    if entry.uses is None and (entry.recharge is not Recharge.REST or typed_alone):
        yield _("`recharge` does nothing without `uses`: the power is unlimited. Set `uses` to limit it.")
    if entry.absorbs and entry.trigger is not Trigger.STRUCK:
        yield _("`absorbs` does nothing with this trigger. Set `trigger` to `on_being_hit`.")
    effects = (entry.damage, entry.healing, entry.power().condition, entry.removes, entry.absorbs)
    if not any(effects) and entry.test is not PowerTest.ATTACK:
        yield _(
            "This power changes nothing in play. Give it `damage`, `healing`, `condition` or `effect`, "
            "unless the GM is to narrate it."
        )
    public = compendium.traits.visible(gm=False) if entry.gm_only else []
    if granting := [trait.name for trait in public if key(entry.name) in map(key, trait.powers)]:
        yield _(
            "Any player can still get this power from a Trait: {names}. "
            "Mark that `gm_only` too, if you did not mean it.",
            names=listed(granting),
        )
