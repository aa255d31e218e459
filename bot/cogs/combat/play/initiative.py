"""Rolling initiative: for one player and their companions, or for every player at once."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bot.cogs.combat.core import steps
from bot.cogs.combat.core.actors import Choice
from bot.cogs.combat.core.buttons import JoinButton
from bot.cogs.combat.gm import manual_dice
from bot.cogs.combat.views import live, moves, pickers
from bot.cogs.compendium.references import choose
from bot.cogs.sheets import characters, open_fights, party, rights, views
from bot.i18n import _
from bot.interactions.context import Context, publicly
from bot.markup import bold, listed
from bot.models.compendium import Compendium
from bot.models.records import Campaign, StoredSheet
from bot.models.sheets import SheetEntry
from bot.problem import Problem
from bot.storage import sheets
from bot.ui import refusals
from bot.ui.reply import Reply
from rules import Batch, Fight, RandomDice, apply
from rules.changes.roster import Join, require_room
from rules.model.dice import Mode
from rules.model.names import key, matches, unused
from rules.model.refusals import Reason, Refused
from rules.model.sheets import Weapon

USUAL_WEAPON = "Espada longa"


async def join(
    ctx: Context,
    weapon: Choice | None = None,
    mode: Mode = Mode.NORMAL,
    who: str | None = None,
    result: str | None = None,
    *,
    ask: bool = False,
) -> Reply:
    """Roll initiative for a sheet and its owner's companions. A caller who has no sheet is given one.

    With `ask`, such a caller first picks a weapon, unless they named one. The GM may give a word such as
    `todos` as `who`, to roll for every player.
    """
    if not ctx.in_fight:
        return pickers.no_fight()
    before = ctx.open_fight()
    campaign = before.campaign
    compendium = await ctx.compendium(campaign)
    everyone = await sheets.of_campaign(ctx.db, campaign.id)
    if who is None:
        stored = party.current_of(ctx.caller.user, everyone)
    elif key(who) in party.EVERYONE and not matches(who, everyone):
        ctx.require_gm()
        if weapon or result:
            raise Problem(_("`weapon` and `result` are for one character. Leave them out, or name a sheet."))
        return await _join_everyone(ctx, compendium, everyone, mode)
    else:
        stored = rights.playable(ctx, campaign, who, everyone)
        if stored.owner != ctx.caller.user:
            ctx.require_gm()
    is_new = stored is None
    if stored is None:
        choices = compendium.arsenal(gm=ctx.caller.administers(campaign))
        if ask and weapon is None and (trained := [w for w in compendium.arsenal(gm=False) if w.group]):
            return pickers.weapons(
                _("Choose the weapon that you have mastered."), trained, partial(JoinButton, before.id)
            )
        mastered = choose(weapon, choices) if weapon else _default_weapon(compendium)
        stored = await _first_sheet(ctx, campaign, mastered, is_default=not weapon)
    present, playing = _present(before.fight), _playing(before.fight, everyone)
    companions = [] if stored.is_companion else _waiting_companions(before.fight, stored.owner, everyone)
    companions = [s for s in companions if rights.may_play(ctx, campaign, s)]
    if companions and (stored.id in present or (who is None and stored.owner in playing)):
        # The owner is already in, so only the companions join, with their own weapons.
        weapon, (stored, *companions) = None, companions
    open_fights.require_room(ctx, campaign, [] if stored.id in present else [stored])
    arrival, viewer = arrival_of(compendium, stored, mode), ctx.sheet_viewer(campaign)
    sheet, bag = arrival.sheet, viewer.bag(stored.state.bag, stored.owner, compendium)
    arsenal = partial(compendium.arsenal, sheet.at_hand, gm=viewer.is_admin, bag=bag)
    in_hand = choose(weapon, arsenal()) if weapon else sheet.weapon
    if stored.state.dead and not ctx.is_gm:
        raise Problem(
            _(
                "{who} has died, and only the GM brings the dead into a fight. "
                "Ask the GM, or make another character with `/sheet create`.",
                who=bold(stored.name),
            )
        )
    first = replace(
        arrival,
        weapon=in_hand,
        faces=manual_dice.faces(ctx, result),
        companion=stored.is_companion or stored.owner not in playing or (bool(who) and ctx.is_gm),
    )
    joins, left_out = _as_many_as_fit(
        before.fight, first, [arrival_of(compendium, s, mode) for s in companions]
    )
    change = Batch(joins) if len(joins) > 1 else first
    arriving = [stored, *(s for s in companions if s.name not in left_out)]
    events = await steps.commit(ctx, change, arriving=arriving)
    joined = next(c for c in ctx.last_fight().fight.combatants if c.origin and c.origin.sheet == stored.id)
    with publicly(campaign):
        notes = [
            "📋 " + "\n".join(views.sheet(sheet, joined.hp, in_hand, joined.max_hp)),
            *views.in_short(sheet, joined),
        ]
        if is_new and stored.entry.has_default_weapon and sheet.mastered:
            advice = _(
                "I made you a sheet, and chose {weapon} for you. To master another weapon instead, pick it "
                "in `/sheet view`.",
                weapon=bold(sheet.mastered[0].name),
            )
            notes.append(f"-# {advice}")
        elif is_new:
            notes.append("-# " + _("I made you a sheet. See and edit it with `/sheet view`."))
        if joined.dead:
            notes.append(refusals.explain(Refused(Reason.DEAD, who=joined.name)))
        elif not joined.standing:
            notes.append(_("This character has 0 HP. The GM can use `/heal`; between fights, use `/rest`."))
        if left_out:
            notes.append(_("The fight has no room for {names}.", names=listed(left_out)))
    return steps.narrated(ctx, before.fight, change, events, notes)


async def _join_everyone(
    ctx: Context, compendium: Compendium, everyone: Sequence[StoredSheet], mode: Mode
) -> Reply:
    """Roll, as one step, for the living companions and current sheets of players who are not yet in.

    The players of those whom the caller may not bring in are called to roll for themselves.
    """
    fight, campaign = ctx.open_fight().fight, ctx.open_fight().campaign
    present, playing = _present(fight), _playing(fight, everyone)
    missing = [
        s
        for s in party.in_play(everyone)
        if s.id not in present and (s.is_companion or s.owner not in playing)
    ]
    living = [s for s in missing if not s.state.dead]
    if not living:
        raise Problem(
            _(
                "Every living character is away or already in the fight. Name a sheet in `who`, or have the "
                "players make theirs with `/sheet create`."
            )
        )
    arriving = [s for s in living if rights.may_play(ctx, campaign, s) and open_fights.has_room(s)]
    require_room(fight, len(arriving))
    with publicly(campaign):
        dead = listed(s.name for s in missing if s.state.dead)
        notes = ["☠️ " + _("The dead do not join the fight: {names}.", names=dead)] if dead else []
        reply: Reply = live.board_alone(ctx.open_fight(), notes=notes)
    if arriving:
        change = Batch(tuple(arrival_of(compendium, s, mode) for s in arriving))
        reply = steps.narrated(ctx, fight, change, await steps.commit(ctx, change, arriving=arriving), notes)
    with publicly(campaign):
        return _calling(reply, ctx.open_fight().id, [s.owner for s in living if s not in arriving])


def _calling(reply: Reply, fight: int, players: Sequence[int]) -> Reply:
    """Add to a live message a ping that asks these players to join, and the **Initiative** button."""
    called, join = list(dict.fromkeys(players))[: live.MOST_PINGS], moves.join(fight)
    if called:
        call = _("{who}: roll initiative to join the fight.", who=", ".join(f"<@{user}>" for user in called))
        reply.text, reply.pings = (
            f"{reply.text}\n{call}".strip(),
            list(dict.fromkeys([*reply.pings, *called])),
        )
        if not any(join in row for row in reply.rows):
            reply.rows = [[join], *reply.rows]
    return reply


def arrival_of(compendium: Compendium, stored: StoredSheet, mode: Mode = Mode.NORMAL) -> Join:
    """Build the change that brings a sheet into the fight.

    It is marked as a companion's, which skips the check that a player has only one character in the fight.
    """
    sheet = compendium.with_bag(compendium.character(stored.entry), stored.state.bag)
    return Join(sheet, stored.owner, stored.origin, mode=mode, companion=True, state=stored.state)


def _as_many_as_fit(
    fight: Fight, first: Join, companions: Sequence[Join]
) -> tuple[tuple[Join, ...], list[str]]:
    """Return `first` with the companions that the fight has room for, and the names of those left out."""
    joins, left_out = [first], []
    if companions:
        fight, _events = apply(fight, first, RandomDice(0))
    for companion in companions:
        try:
            fight, _events = apply(fight, companion, RandomDice(0))
            joins.append(companion)
        except Refused:
            left_out.append(companion.sheet.name)
    return tuple(joins), left_out


def waiting(fight: Fight, user: int, everyone: Sequence[StoredSheet]) -> list[StoredSheet]:
    """The sheets that a player's **Initiative** would bring in: their character, then their companions."""
    own = party.current_of(user, everyone)
    if own is None:
        return []
    is_out = not (own.id in _present(fight) or own.state.dead or user in _playing(fight, everyone))
    return [*[own] * is_out, *_waiting_companions(fight, user, everyone)]


def _waiting_companions(fight: Fight, owner: int, everyone: Sequence[StoredSheet]) -> list[StoredSheet]:
    """A player's companions that are not in the fight, and could join it."""
    present = _present(fight)
    out = (s for s in party.companions_of(owner, everyone) if s.id not in present)
    return [s for s in out if open_fights.has_room(s) and not (s.state.dead or s.is_away)]


def _present(fight: Fight) -> set[int]:
    """The ids of the sheets that are in a fight."""
    return {c.origin.sheet for c in fight.combatants if c.origin}


def _playing(fight: Fight, everyone: Sequence[StoredSheet]) -> set[int]:
    """The ids of the users who own a living character in the fight, not counting companions."""
    companions = {sheet.id for sheet in everyone if sheet.is_companion}
    return {
        c.origin.owner
        for c in fight.combatants
        if c.origin and c.origin.sheet not in companions and not c.dead
    }


def _default_weapon(compendium: Compendium) -> Weapon:
    """The weapon of a new sheet: `USUAL_WEAPON` or, if the campaign lacks it, the campaign's first."""
    return min(compendium.arsenal(gm=False), key=lambda weapon: key(weapon.name) != key(USUAL_WEAPON))


async def _first_sheet(ctx: Context, campaign: Campaign, weapon: Weapon, *, is_default: bool) -> StoredSheet:
    """Create a sheet that is named after the caller and has mastered `weapon`."""
    existing = await sheets.of_campaign(ctx.db, campaign.id)
    characters.require_room(ctx, campaign, existing)
    entry = SheetEntry.from_options({
        "nome": unused(ctx.caller.name, existing),
        "especialista": [weapon.name] if weapon.group else [],
        "proficiente": [weapon.group] if weapon.group else [],
        "arma": weapon.name,
        "arma_provisoria": is_default,
    })  # fmt: skip
    return await sheets.create(ctx.db, campaign.id, ctx.caller.user, entry)
