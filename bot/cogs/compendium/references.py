"""Resolving the names that users type in options to a campaign's entries."""

import zlib
from collections.abc import Sequence
from typing import Any

from bot.i18n import Language, _, speaking
from bot.interactions.context import Context
from bot.interactions.lookup import find, find_all
from bot.interactions.options import NO_CHOICE
from bot.models.columns import Declared
from bot.models.compendium import Compendium, E
from bot.models.entries import CLEARED, Entry
from bot.models.records import Campaign
from bot.models.weapons import BUILT_IN
from bot.problem import Problem
from bot.storage import entries
from bot.ui import words
from rules.model.names import N, Named, key

NOTHING = {"-", "nada", "nenhum", "nenhuma", "none"}
"""The words that a user types to clear an option, since Discord cannot send an empty value."""


def resolved(
    kind: type[Entry],
    options: dict[str, Any],
    compendium: Compendium,
    old: Entry | None = None,
    *,
    gm: bool = True,
) -> dict[str, Any]:
    """Return `options` with typed names resolved to entries' names, lists split and cleared values marked.

    `old` is the entry being edited. What it already refers to may be named again, even if retired. Secret
    entries may be named only if `gm` is set.
    """
    options = dict(options)
    for field in kind.fields():
        typed = options.get(field.alias)
        if old and field.optional and field.item is not str and typed in (0, NO_CHOICE):
            options[field.alias] = CLEARED
        elif not typed:
            continue
        elif referred := field.column.refers_to:
            kept = (
                compendium.get(referred, name)
                for _f, of, name in (old.references() if old else ())
                if of is referred
            )
            choices = {key(c.name): c for c in (*kept, *compendium.choices(referred, gm=gm)) if c}
            options[field.alias] = _names(field, typed, list(choices.values()))
        elif field.item is str and not field.many and typed == "-":
            options[field.alias] = CLEARED
        elif field.many:
            options[field.alias] = (
                [] if key(typed) in NOTHING else [p.strip() for p in typed.split(",") if key(p)]
            )
    return options


def code_of(name: str) -> int:
    """Hash a name to a number that fits in a button's id. The result is never 0, which means "none"."""
    return zlib.crc32(key(name).encode()) + 1


def choose(choice: str | int, things: Sequence[N]) -> N:
    """Find one of `things` by a typed name, or by a button's `code_of` number.

    The built-in weapons also match their English names.
    """
    if isinstance(choice, str):
        with speaking(Language.ENGLISH):
            english = {key(words.weapon_name(weapon)): weapon.name for weapon in BUILT_IN.values()}
        known = {key(thing.name) for thing in things}
        return find(choice if key(choice) in known else english.get(key(choice), choice), things)
    for thing in things:
        if code_of(thing.name) == choice:
            return thing
    raise _gone()


async def load(ctx: Context, campaign: Campaign, kind: type[E], choice: str | int) -> E:
    """Load the live entry that `choice` names, as `choose` matches it, without reading the other entries."""
    name = choose(choice, await entries.headings(ctx.db, campaign.id, kind)).name
    for entry in await entries.named(ctx.db, campaign.id, kind, [name]):
        return entry
    raise _gone()


def require_campaign(campaign: Campaign, shown: int | None) -> None:
    """Refuse a button that was made for another campaign. `shown` is None if its id names no campaign."""
    if shown not in (None, campaign.id):
        raise _gone()


def _gone() -> Problem:
    return Problem(_("That is no longer in this channel's campaign. Use the command to choose again."))


def _names(field: Declared, typed: str, choices: Sequence[Named]) -> object:
    if key(typed) in NOTHING - {key(choice.name) for choice in choices}:
        return [] if field.many else CLEARED
    return [found.name for found in find_all(typed, choices)] if field.many else choose(typed, choices).name
