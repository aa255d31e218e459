"""Finding the combatant who acts for the caller, their target, and the weapons that they may use."""

from bot.cogs.combat.core import naming
from bot.i18n import _
from bot.interactions.context import Context
from bot.markup import bold
from bot.problem import Problem
from rules import Fight
from rules.changes.actions import Improvise
from rules.engine import check
from rules.mechanics import turns
from rules.model.fight import Combatant
from rules.model.sheets import Weapon

Choice = str | int
"""How a user picked something: a typed name, or the id or name code stored in a button."""


def combatant(ctx: Context, choice: Choice) -> Combatant:
    return naming.combatant(ctx.open_fight().fight, choice)


def actor(ctx: Context, who: Choice | None = None, *, free: bool = False, named: bool = True) -> Combatant:
    """Find the combatant who acts: the one that `who` names, or else the caller's default.

    Refuses one that the caller does not play, unless the caller is the GM and `named` says that they typed
    the name. Only the GM may ask for a `free` Action.
    """
    ctx.open_fight()
    if free:
        ctx.require_gm()
    if who is None:
        return _default(ctx, free=free)
    chosen = combatant(ctx, who)
    if ctx.plays(chosen) or (named and ctx.is_gm):
        return chosen
    name = bold(chosen.name)
    if ctx.is_gm:
        raise Problem(
            _("You do not play {who}. To act as GM, use the command with its `who` option.", who=name)
        )
    raise Problem(_("You do not play {who}. Act with your own character, or ask the GM.", who=name))


def _default(ctx: Context, *, free: bool) -> Combatant:
    """Pick which of the caller's combatants acts when none is named.

    That is the first who may act now. If none may, it is the one for whom the rules' refusal will be most
    useful: whoever has the turn, or else one who is standing.
    """
    fight = ctx.open_fight().fight
    played = [c for c in fight.combatants if ctx.plays(c)]
    if not played:
        raise Problem(
            _(
                "You have no character in this fight. Join it with `/initiative`; a GM acts for others with "
                "the `who` option."
            )
        )
    pointed = next((c for c in played if c.id == fight.active), None)
    if pointed and (free or fight.actions_left):
        return pointed
    able = [c for c in turns.ready(fight) if ctx.plays(c)]
    same_side = [c for c in able if pointed is None or c.side is pointed.side]
    if pointed and able and not same_side:
        # The caller's next combatant is on the other side. A button was drawn for that one, but a typed
        # command may have been meant for the one who has just run out of Actions.
        if ctx.pressed_for:
            return fight[able[0].id]
        text = _(
            "{who} has no Actions left. To act for the other side, use `/next` or the `who` option.",
            who=bold(pointed.name),
        )
        raise Problem(text)
    chosen = (
        same_side[0]
        if same_side
        else pointed or min(played, key=lambda c: (not c.standing, c.player is None, c.id in ctx.companions))
    )
    return fight[chosen.id]


def require_turn(fight: Fight, c: Combatant, *, free: bool) -> None:
    """Refuse a combatant who may not act now, so that nobody is shown a picker in vain.

    It checks `Improvise`, which is the Action that needs nothing but a turn.
    """
    check(fight, Improvise(c.id, "", free=free))


async def weapons_of(ctx: Context, c: Combatant) -> list[Weapon]:
    """The weapons that a combatant may name: their own, and the campaign's that the caller may use."""
    campaign = await ctx.campaign_in_play()
    compendium, viewer = await ctx.compendium(campaign), ctx.sheet_viewer(campaign)
    # Whoever plays the character may draw from their bag, but a GM who only acts for them may not look in it.
    bag = viewer.bag(c.bag, c.player, compendium) if c.origin else c.bag
    return compendium.arsenal([c.weapon, *c.sheet.at_hand], gm=viewer.is_admin, bag=bag)


async def drawable(ctx: Context, c: Combatant) -> list[Weapon]:
    return [w for w in await weapons_of(ctx, c) if not w.no_draw and not w.is_same(c.weapon)]
