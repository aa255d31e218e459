"""A Trait in words, and the warnings about one."""

import difflib
from collections.abc import Iterator
from functools import lru_cache

from bot.i18n import N_, Language, _, language, ngettext
from bot.markup import bold, joined, listed, plain
from bot.models.compendium import Compendium
from bot.models.entries import MAX_ENTRIES
from bot.models.traits import TEST_WORDS, TraitEntry
from bot.ui import words
from rules.mechanics.modifiers import BEARING
from rules.mechanics.modifiers import Kind as TestKind
from rules.model.names import key
from rules.model.sheets import Knack, Trait

SPELLINGS_CHECKED = 5
"""How many of a Trait's topics are checked for typos against the campaign's other topics.

Each check takes up to 500 comparisons.
"""

_KNACKS = {
    Knack.ADVANTAGE: N_("Advantage {tests}"),
    Knack.DISADVANTAGE: N_("Disadvantage {tests}"),
    Knack.IMPOSES: N_("others have Disadvantage against you {tests}"),
    Knack.ON_FOUR: N_("succeeds with 4 or more {tests}"),
    Knack.ON_THREE: N_("succeeds with 3 or more {tests}"),
    Knack.REROLL: N_("rerolls a failure {tests}"),
}
_HITS = {Knack.ON_FOUR: N_("hits on 4 or more"), Knack.ON_THREE: N_("hits on 3 or more")}
_TESTS: dict[str, str] = {
    TestKind.ATTACK: N_("on attacks"),
    TestKind.DEFENCE: N_("on Save Tests"),
    TestKind.DODGE: N_("on dodges"),
    TestKind.INITIATIVE: N_("on initiative"),
    TestKind.ABILITY: N_("on ability Tests"),
}
_CIRCUMSTANCES = {
    "leve": N_("with a light weapon"),
    "pesada": N_("with a heavy weapon"),
    "distancia": N_("with a ranged weapon"),
    "corpo_a_corpo": N_("in melee"),
    "desarmado": N_("unarmed"),
    "focado": N_("with Focus"),
    "ferido": N_("at half HP or less"),
    "em_menor_numero": N_("outnumbered"),
}


def trait_entry_facts(entry: TraitEntry, compendium: Compendium) -> list[str]:
    shown = [p.name for p in compendium.powers_named(entry.powers) if entry.gm_only or not p.secret]
    granted = [_("grants {names}", names=joined(shown))] if shown else []
    described = [plain(entry.description)] if entry.description else []
    return [*trait_facts(entry.trait()), *granted, *described, *[_("GM only")] * entry.gm_only]


def trait_warnings(entry: TraitEntry, compendium: Compendium) -> Iterator[str]:
    others = {
        topic
        for trait in compendium.traits.listed()
        if key(trait.name) != key(entry.name)
        for topic in trait.tests
    }
    known = {key(word): word for word in (*others, *TEST_WORDS)}
    for topic in entry.tests[:SPELLINGS_CHECKED]:
        if key(topic) not in known and (
            close := difflib.get_close_matches(key(topic), list(known)[-500:], 1, 0.75)
        ):
            yield _(
                "{topic} was taken as a new topic. Did you mean {close}?",
                topic=bold(topic),
                close=bold(known[close[0]]),
            )
    if not entry.gm_only and (secret := [p.name for p in compendium.powers_named(entry.powers) if p.secret]):
        yield _(
            "Any player may take this Trait, and with it a GM-only power: {names}. "
            "Mark the Trait `gm_only` too, if you did not mean that.",
            names=listed(secret),
        )
    if entry.tests and not entry.knack:
        yield _("`on` does nothing without an `effect`.")
    if entry.when and not any(_conditional_effects(entry.trait())):
        yield _("`when` governs only `effect`, `damage_bonus`, `resistance` and `always_dodges`.")


def trait_in_short(trait: Trait) -> str:
    return _in_short(trait, language.get())


@lru_cache(maxsize=MAX_ENTRIES)
def _in_short(trait: Trait, spoken: Language) -> str:
    """A Trait's name and effects, escaped.

    The text is cached for each language, since a bestiary's list repeats the same Traits.
    """
    effects = "; ".join(trait_facts(trait))
    return plain(trait.name) + (f" ({effects})" if effects else "")


def trait_facts(trait: Trait) -> Iterator[str]:
    governed = list(_conditional_effects(trait))
    when = [
        _("with the condition {condition}", condition=plain(word.removeprefix(BEARING)))
        if word.startswith(BEARING)
        else _(_CIRCUMSTANCES[word])
        for word in trait.when
    ]
    yield from () if when else governed
    if trait.hp:
        yield _("{hp} HP", hp=words.signed(trait.hp))
    if trait.actions:
        yield _("Actions {amount}", amount=words.signed(trait.actions))
    if trait.movement:
        yield _("{metres} m per Move", metres=words.signed(trait.movement))
    if trait.initiative_advantage:
        yield _("Advantage on initiative")
    # Last, so that the circumstances do not seem to govern the facts above.
    if governed and when:
        yield _("only {when}: {effects}", when=_in_a_series(when), effects="; ".join(governed))


def _in_a_series(phrases: list[str]) -> str:
    """Join phrases as "a, b and c"."""
    return _(" and ").join(filter(None, (", ".join(phrases[:-1]), phrases[-1])))


def _knack(knack: Knack, trait: Trait) -> str:
    """What a Trait does to Tests, and to which."""
    if knack in _HITS and trait.tests == (TestKind.ATTACK,):
        return _(_HITS[knack])
    tests = [_(_TESTS[word]) for word in trait.tests if word in _TESTS]
    if quoted := [f"“{plain(word)}”" for word in trait.tests if word not in _TESTS]:
        tests.append(
            ngettext(
                "on the topic {topics}", "on the topics {topics}", len(quoted), topics=_in_a_series(quoted)
            )
        )
    return _(_KNACKS[knack], tests=_in_a_series(tests) if tests else _("on every Test but dodges"))


def _conditional_effects(trait: Trait) -> Iterator[str]:
    """Yield a phrase for each of the Trait's effects that `when` can restrict."""
    if trait.knack:
        yield _knack(trait.knack, trait)
    if trait.bonus:
        yield _("{bonus} damage", bonus=words.signed(trait.bonus))
    if trait.resistance:
        yield _("resistance {amount}", amount=trait.resistance)
    if trait.always_dodges:
        yield _("always tries to dodge")
