"""Warnings for imported entries: the same as creating each one would give, but at a bounded cost."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from bot.cogs.compendium.descriptions.entries import warnings_about
from bot.i18n import _
from bot.markup import listed
from bot.models.compendium import Compendium
from bot.models.entries import Entry
from bot.models.traits import TraitEntry
from rules.mechanics.modifiers import Kind as TestKind
from rules.mechanics.modifiers import topics_of
from rules.model.names import key

SPELLING_BUDGET = 600
"""How many characters of new topics one import checks for misspellings.

This is the only costly warning: each new topic is compared with hundreds of known ones.
"""


def of(imported: Sequence[Entry], compendium: Compendium) -> list[str]:
    """Write a line for each distinct warning, naming the entries that have it. Slow: call it in a thread."""
    traits = [entry for entry in imported if isinstance(entry, TraitEntry)]
    found = (
        _of_traits(traits, compendium) if traits else ((e, warnings_about(e, compendium)) for e in imported)
    )
    names: dict[str, list[str]] = defaultdict(list)
    for entry, warnings in found:
        for warning in warnings:
            names[warning].append(entry.name)
    return [f"{listed(entries)}: {warning}" for warning, entries in names.items()]


def _of_traits(imported: list[TraitEntry], compendium: Compendium) -> Iterator[tuple[Entry, list[str]]]:
    """Yield each Trait with its warnings, as if the Traits were created in order.

    The spelling of topics is checked only until `SPELLING_BUDGET` is spent.
    """
    earlier = {key(trait.name): trait for trait in compendium.traits.listed()}
    known = {key(topic) for trait in earlier.values() for topic in trait.tests}
    campaign, empty, budget = Compendium(), Compendium(), SPELLING_BUDGET
    campaign.traits.live = earlier
    for trait in imported:
        new = [topic for topic in topics_of(trait.trait()) if key(topic) not in known]
        budget -= sum(map(len, new))
        if new and budget >= 0:
            yield trait, list(warnings_about(trait, campaign))
        else:
            # Skip the spelling check. The other warnings depend only on whether the Trait names any Test, and
            # need no other Trait.
            without_topics = trait.model_copy(update={"tests": (TestKind.ABILITY,) if trait.tests else ()})
            yield trait, list(warnings_about(without_topics, empty))
            if new:
                yield trait, [_("The file has too many new topics, so I did not check how these are spelt.")]
        earlier[key(trait.name)] = trait
        known.update(map(key, trait.tests))
