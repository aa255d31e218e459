"""What a fight does to the stored sheets: the change in their wounds, once their characters are out of it."""

from dataclasses import replace

from bot.i18n import _
from bot.interactions.context import Context
from bot.storage import sheets
from bot.ui.markup import listed
from rules import Combatant, Fight, Phase


def vouched(ctx: Context, owner: int) -> int | None:
    """The `vouched_by` of a sheet that the caller brings in."""
    return None if owner == ctx.caller.user else ctx.caller.user if _is_admin_gm(ctx) else 0


def with_consent(fight: Fight, user: int) -> Fight:
    """The fight once this user has played in it."""
    for c in fight.combatants:
        if c.origin and c.origin.vouched_by is not None and c.origin.owner == user:
            fight = fight.put(c.but(origin=replace(c.origin, vouched_by=None)))
    return fight


async def write_back(ctx: Context, before: Fight, after: Fight) -> Fight:
    """For those whom a step takes out of the fight. Gives `after`, with a record of what was written."""
    leaving = _only_in(before, after)
    if not leaving:
        return after
    stored, records = ctx.last_fight(), {}
    for c in (*after.combatants, *after.departed):
        if c.origin and c.id in leaving:
            allowed = stored.may_change_sheet(c) or _is_admin_gm(ctx)
            written = await _add_hp(ctx, c, c.hp_change) if allowed else 0
            records[c.id] = c.but(
                origin=replace(c.origin, written=written, vouched_by=None if allowed else 0)
            )
    return after.but(
        combatants=tuple(records.get(c.id, c) for c in after.combatants),
        departed=tuple(records.get(c.id, c) for c in after.departed),
    )


async def take_back(ctx: Context, undone: Fight, restored: Fight) -> None:
    """For those whom an undo puts back in the fight."""
    returning = _only_in(restored, undone)
    for c in (*undone.combatants, *undone.departed):
        if c.origin and c.id in returning:
            await _add_hp(ctx, c, -(c.hp_change if c.origin.written is None else c.origin.written))


def notes(before: Fight, after: Fight) -> list[str]:
    """Whose sheets a step left alone. The summary also names those who had left earlier."""
    leaving, ended = _only_in(before, after), after.phase is Phase.ENDED
    spared = [
        c.name
        for c in (*after.combatants, *after.departed)
        if c.origin and c.origin.vouched_by is not None and (ended or c.id in leaving)
    ]
    text = _("Sheets left as they were, since their owners took no part: {names}.", names=listed(spared))
    return [f"📋 {text}"] if spared else []


def _is_admin_gm(ctx: Context) -> bool:
    stored = ctx.last_fight()
    return stored.gm == ctx.caller.user and ctx.caller.administers(stored.campaign)


async def _add_hp(ctx: Context, c: Combatant, change: int) -> int:
    """Gives how much of the change the sheet had room for."""
    stored = await sheets.by_id(ctx.db, c.origin.sheet) if c.origin and change else None
    if stored is None:
        return 0
    maximum = (await ctx.compendium(ctx.last_fight().campaign)).max_hp(stored.entry)
    old = stored.hp_of(maximum)
    new = max(0, min(maximum, old + change))
    await sheets.set_hp(ctx.db, {stored.id: (new, maximum)})
    return new - old


def _only_in(fight: Fight, other: Fight) -> set[int]:
    """The characters who are fighting in one state and not in the other."""
    return _fighting(fight) - _fighting(other)


def _fighting(fight: Fight) -> set[int]:
    return set() if fight.phase is Phase.ENDED else {c.id for c in fight.combatants if c.origin}
