"""Attacks: made, weighed and rewarded."""

from dataclasses import dataclass, field

from bot.cogs.combat import actors, steps
from bot.cogs.combat.actors import Choice
from bot.cogs.combat.views import odds, pickers, step
from bot.cogs.combat.views.narration import narrate
from bot.cogs.sheets import characters
from bot.i18n import _
from bot.interactions.context import Seat, publicly
from bot.models.records import Campaign
from bot.problem import Problem
from bot.storage import log
from bot.ui.components import Manner, code_of
from bot.ui.reply import Reply
from rules import limits
from rules.attack import Attack
from rules.engine import apply, check
from rules.refusals import Reason, Refused, require_within
from rules.sheets import Sheet
from rules.state import Band, Combatant, Fight, Side
from rules.wounds import Reward


@dataclass(frozen=True)
class Request:
    """An attack as a command or a button asks for it."""

    who: Choice | None = None
    target: Choice | None = None
    weapon: Choice | None = None
    manner: Manner = field(default_factory=Manner)
    extra: int = 0
    description: str = ""


async def attack(seat: Seat, request: Request) -> Reply:
    require_within(request.extra, 0, limits.HP)
    if not seat.in_fight:
        return await _practise(seat, request)
    stored, manner = seat.open_fight(), request.manner
    if request.extra:
        seat.require_gm()
    actor = actors.actor(seat, request.who, free=manner.free, named=manner.named)
    strikes = await _strikes(seat, stored.fight, actor, request)
    if len(strikes) == 1:
        return await steps.take(seat, strikes[0])
    check(stored.fight, strikes[0])
    weapon = code_of(strikes[0].weapon.name) if strikes[0].weapon else 0
    numbers = (stored.id, actor.id, manner.pack(), request.extra, weapon)
    return pickers.targets(stored.fight, strikes, *numbers)


async def chances(seat: Seat, request: Request) -> Reply:
    """Without a target, against the first opponent that the picker would offer."""
    if not seat.in_fight:
        fight, strike = await _rehearsal(seat, await seat.campaign(), request)
        return odds.chances(fight, strike, gm=False)
    fight = seat.open_fight().fight
    actor = _weighed(seat, request.who)
    strikes = await _strikes(seat, fight, actor, request)
    return odds.chances(fight, strikes[0], gm=seat.is_gm)


def _weighed(seat: Seat, who: Choice | None) -> Combatant:
    """Odds need no turn, and a player may weigh an ally's attack; an enemy's would show its numbers."""
    fight = seat.open_fight().fight
    played = [c for c in fight.combatants if seat.plays(c)]
    if who is None:
        return next((c for c in played if c.id == fight.active), None) or actors.actor(seat)
    chosen = actors.combatant(seat, who)
    return chosen if chosen.side is Side.PARTY else actors.actor(seat, who)


async def reward(seat: Seat, version: int, hit: int) -> Reply:
    """The step is checked too, since undoing a hit frees its number for the next one."""
    rewarded = await log.step(seat.db, seat.run_fight().id, version)
    if rewarded is None or rewarded.undone:
        raise Refused(Reason.HIT_FORGOTTEN)
    return await steps.take(seat, Reward(hit))


async def _strikes(seat: Seat, fight: Fight, actor: Combatant, request: Request) -> list[Attack]:
    """The attack on the chosen target, or else one on each opponent, the likeliest first."""
    weapon = actors.weapon(request.weapon, await actors.weapons_of(seat, actor)) if request.weapon else None
    if request.target is None:
        targets = pickers.by_reach(fight, actor, fight.opponents(actor), weapon or actor.weapon)
    else:
        targets = [actors.combatant(seat, request.target)]
    if not targets:
        raise Refused(Reason.NO_TARGETS)
    manner = request.manner
    return [
        Attack(
            actor.id,
            c.id,
            weapon,
            manner.mode,
            manner.ignore_cover,
            request.extra,
            request.description,
            free=manner.free,
        )
        for c in targets
    ]


async def _practise(seat: Seat, request: Request) -> Reply:
    campaign = await seat.campaign()
    if request.extra or request.manner.free:
        seat.caller.require_admin(campaign)
    fight, strike = await _rehearsal(seat, campaign, request)
    _fight, events = apply(fight, strike, seat.dice)
    with publicly(campaign):
        lines = narrate(event for event in events if event.kind == "attacked")
        return step.told(lines, "-# " + _("There is no fight here, so nothing changes."))


async def _rehearsal(seat: Seat, campaign: Campaign, request: Request) -> tuple[Fight, Attack]:
    """A throwaway fight between a sheet and a nameless target."""
    stored = await characters.chosen(seat, campaign, str(request.who) if request.who else None)
    if stored is None:
        raise Problem(
            _(
                "There is no fight here, and you have no sheet. Use `/fight start`, "
                "or make one with `/sheet create`."
            )
        )
    compendium = await seat.compendium(campaign)
    sheet = compendium.character(stored.entry)
    weapons = actors.usable(compendium, [sheet.weapon, *sheet.mastered], gm=seat.caller.administers(campaign))
    weapon = actors.weapon(request.weapon, weapons) if request.weapon else sheet.weapon
    attacker = Combatant(1, sheet.name, sheet, Side.PARTY, Band.BEFORE, 1, 1, sheet.total_actions, weapon)
    dummy = Combatant(2, "", Sheet(""), Side.ENEMY, Band.ENEMIES, limits.HP, limits.HP, 1)
    fight = Fight(rules=campaign.preferences.house_rules(), combatants=(attacker, dummy))
    return fight, Attack(
        1, 2, None, request.manner.mode, False, request.extra, request.description, free=True
    )
