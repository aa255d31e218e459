"""Making an attack, showing its odds, and the GM's reward of extra damage for a hit."""

from dataclasses import dataclass, field, replace
from functools import partial

from bot.cogs.combat.core import actors, steps
from bot.cogs.combat.core.actors import Choice
from bot.cogs.combat.core.buttons import Manner, StrikeButton
from bot.cogs.combat.gm import manual_dice
from bot.cogs.combat.views import odds, pickers
from bot.cogs.combat.views.narration import narrate
from bot.cogs.compendium.references import choose, code_of
from bot.cogs.sheets import outside_fight
from bot.i18n import _
from bot.interactions.context import Context, publicly
from bot.models.records import Campaign
from bot.storage import log
from bot.ui.paging import card
from bot.ui.reply import Reply
from rules.changes.attack import Attack
from rules.changes.health import Reward
from rules.engine import apply, check
from rules.mechanics import positions
from rules.model import limits
from rules.model.fight import Band, Combatant, Fight, Side
from rules.model.refusals import Reason, Refused, require_within
from rules.model.sheets import Sheet


@dataclass(frozen=True)
class AttackOptions:
    """The options of an attack, as a command or a button gives them."""

    who: Choice | None = None
    target: Choice | None = None
    weapon: Choice | None = None
    manner: Manner = field(default_factory=Manner)
    extra: int = 0
    description: str = ""
    result: str | None = None
    dice: int | None = None


async def attack(ctx: Context, options: AttackOptions) -> Reply:
    """Make an attack, asking for the target if there are several. Outside a fight, only roll it."""
    require_within(options.extra, 0, limits.HP)
    if not ctx.in_fight:
        return await _practise(ctx, options)
    stored, manner = ctx.open_fight(), options.manner
    if options.extra or options.dice is not None:
        ctx.require_gm()
    actor = actors.actor(ctx, options.who, free=manner.free, named=manner.named)
    strikes = await _strikes(ctx, stored.fight, actor, options)
    if len(strikes) == 1:
        return await steps.take(ctx, strikes[0])
    check(stored.fight, strikes[0])
    fight = stored.fight
    if not manner.free:
        held = strikes[0].plan(fight).weapon
        strikes = [s for s in strikes if positions.in_range(fight, actor, fight[s.target], held)]
    weapon = code_of(strikes[0].weapon.name) if strikes[0].weapon else 0
    faces = "".join(map(str, strikes[0].faces)) or None
    return pickers.targets(
        stored.fight,
        strikes,
        partial(
            StrikeButton, stored.id, actor.id, manner, options.extra, weapon, faces=faces, dice=options.dice
        ),
    )


async def hit(ctx: Context, target: int) -> Reply:
    """Attack `target` with the caller's combatant, from a target's button.

    An ally is refused, since the GM may press an old button while playing that target's side.
    """
    actor, aimed = actors.actor(ctx), actors.combatant(ctx, target)
    if aimed.side is actor.side:
        actors.require_turn(ctx.open_fight().fight, actor, free=False)
        raise Refused(Reason.NOT_AN_OPPONENT, target=aimed.name)
    return await steps.take(ctx, Attack(actor.id, target))


async def chances(ctx: Context, options: AttackOptions) -> Reply:
    """Show an attack's odds. Without a target, use the first opponent that the picker would offer."""
    if not ctx.in_fight:
        fight, strike = await _practice_fight(ctx, await ctx.campaign(), options)
        return odds.chances(fight, strike, gm=False)
    fight = ctx.open_fight().fight
    actor = _attacker_for_odds(ctx, options.who)
    strikes = await _strikes(ctx, fight, actor, options)
    return odds.chances(fight, strikes[0], gm=ctx.is_gm)


def _attacker_for_odds(ctx: Context, who: Choice | None) -> Combatant:
    """Find the combatant whose odds are shown, who need not have the turn.

    A player may name any ally, but not an enemy, whose odds would reveal its numbers.
    """
    fight = ctx.open_fight().fight
    played = [c for c in fight.combatants if ctx.plays(c)]
    if who is None:
        return next((c for c in played if c.id == fight.active), None) or actors.actor(ctx)
    chosen = actors.combatant(ctx, who)
    return chosen if chosen.side is Side.PARTY else actors.actor(ctx, who)


async def reward(ctx: Context, version: int, hit: int) -> Reply:
    """Add 1 damage to the hit numbered `hit`, unless its step, `version`, was undone.

    The number alone is not enough, since the next hit reuses the number of one that was undone.
    """
    rewarded = await log.step(ctx.db, ctx.run_fight().id, version)
    if rewarded is None or rewarded.undone:
        raise Refused(Reason.HIT_FORGOTTEN)
    return await steps.take(ctx, Reward(hit))


async def _strikes(ctx: Context, fight: Fight, actor: Combatant, options: AttackOptions) -> list[Attack]:
    """Build the attack on the chosen target, or else one on each opponent, sorted by `pickers.by_reach`."""
    weapon = choose(options.weapon, await actors.weapons_of(ctx, actor)) if options.weapon else None
    if not options.manner.free:
        actor.require_usable(weapon)
    if options.target is None:
        targets = pickers.by_reach(fight, actor, fight.opponents(actor), weapon or actor.weapon)
    else:
        targets = [actors.combatant(ctx, options.target)]
    if not targets:
        raise Refused(Reason.NO_TARGETS)
    manner, faces = options.manner, manual_dice.faces(ctx, options.result)
    return [
        Attack(
            actor.id,
            c.id,
            weapon,
            manner.mode,
            manner.ignore_cover,
            options.extra,
            options.description,
            faces,
            options.dice,
            free=manner.free,
        )
        for c in targets
    ]


async def _practise(ctx: Context, options: AttackOptions) -> Reply:
    """Roll an attack outside a fight, which changes nothing."""
    campaign = await ctx.campaign()
    if options.extra or options.manner.free or options.dice is not None:
        ctx.caller.require_admin(campaign)
    fight, strike = await _practice_fight(ctx, campaign, options)
    _fight, events = apply(fight, strike, ctx.dice)
    with publicly(campaign):
        lines = narrate(event for event in events if event.kind == "attacked")
        return card(lines, "-# " + _("There is no fight here, so nothing changes."))


async def _practice_fight(ctx: Context, campaign: Campaign, options: AttackOptions) -> tuple[Fight, Attack]:
    """Build a temporary fight between a sheet and a nameless target, and the attack on that target.

    The character has at least 1 HP there, and no powers.
    """
    fight = await outside_fight.temporary_fight(
        ctx, [await outside_fight.own(ctx, str(options.who) if options.who else None)]
    )
    (c,), compendium = fight.combatants, await ctx.compendium(campaign)
    viewer = ctx.sheet_viewer(campaign)
    bag = viewer.bag(c.bag, c.origin.owner if c.origin else None, compendium)
    weapons = compendium.arsenal([c.weapon, *c.sheet.at_hand], gm=viewer.is_admin, bag=bag)
    weapon = choose(options.weapon, weapons) if options.weapon else c.weapon
    if not options.manner.free:
        c.require_usable(weapon)
    attacker = c.but(id=1, hp=max(1, c.hp), dying=0, weapon=weapon, sheet=replace(c.sheet, powers=()))
    dummy = Combatant(2, "", Sheet(""), Side.ENEMY, Band.ENEMIES, limits.HP, limits.HP, 1)
    faces = manual_dice.faces(ctx, options.result, campaign)
    strike = Attack(
        1,
        2,
        None,
        options.manner.mode,
        False,
        options.extra,
        options.description,
        faces,
        options.dice,
        free=True,
    )
    return fight.but(combatants=(attacker, dummy)), strike
