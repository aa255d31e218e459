"""Replacing sheets' own weapons and Trait labels with the public entries that an admin gives their names."""

from collections.abc import Mapping, Sequence

from bot.i18n import _
from bot.interactions.context import Context
from bot.markup import bold
from bot.models.entries import Entry
from bot.models.records import Campaign
from bot.models.sheets import SheetEntry
from bot.models.traits import TraitEntry
from bot.models.weapons import WeaponEntry
from bot.problem import Problem
from bot.storage import sheets
from rules.model.names import key
from rules.model.sheets import Group


async def take_over(ctx: Context, campaign: Campaign, batch: Sequence[Entry]) -> None:
    """Point the campaign's sheets at the public weapons or Traits in `batch`, which holds one kind."""
    public = [entry for entry in batch if not entry.is_secret]
    if not (public and isinstance(public[0], WeaponEntry | TraitEntry)):
        return
    names = {key(entry.name): entry.name for entry in public}
    rewrite = _with_weapons if isinstance(public[0], WeaponEntry) else _with_traits
    everyone = await sheets.of_campaign(ctx.db, campaign.id)
    await sheets.rewrite_all(ctx.db, {s.id: new for s in everyone if (new := rewrite(s.entry, names))})


async def require_no_clash(ctx: Context, campaign: Campaign, old: str, new: str) -> None:
    """Refuse to rename a secret weapon if a sheet that has it also has an own weapon with the new name."""
    for sheet in await sheets.of_campaign(ctx.db, campaign.id):
        used = {key(name) for _field, kind, name in sheet.entry.references() if kind is WeaponEntry}
        if key(old) in used and sheet.entry.own_weapon(new):
            raise Problem(
                _(
                    "{who} has this weapon, and another called {name}. Choose another name.",
                    who=bold(sheet.name),
                    name=bold(new),
                )
            )


def _with_weapons(entry: SheetEntry, names: Mapping[str, str]) -> SheetEntry | None:
    """The sheet without its own weapons that have these names, or None if it has none of them."""
    kept = tuple(own for own in entry.own_weapons if key(own.name) not in names)
    if kept == entry.own_weapons:
        return None

    def respelled(name: str) -> str:
        return name if isinstance(name, Group) else names.get(key(name), name)

    return entry.model_copy(
        update={
            "own_weapons": kept,
            "weapon": entry.weapon and respelled(entry.weapon),
            "mastered": tuple(dict.fromkeys(map(respelled, entry.mastered))),
            "proficient": tuple(dict.fromkeys(map(respelled, entry.proficient))),
        }
    )


def _with_traits(entry: SheetEntry, names: Mapping[str, str]) -> SheetEntry | None:
    """The sheet with Traits in place of its labels that have these names, or None if it has none of them."""
    gained = [names[key(label)] for label in entry.labels if key(label) in names]
    if not gained:
        return None
    return entry.model_copy(
        update={
            "traits": tuple({key(name): name for name in (*entry.traits, *gained)}.values()),
            "labels": tuple(label for label in entry.labels if key(label) not in names),
        }
    )
