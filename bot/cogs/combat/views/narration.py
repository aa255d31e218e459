"""Turning events into sentences. Nothing here shows what players may not see."""

from collections.abc import Callable, Iterable
from typing import assert_never

from bot.cogs.combat.views import attack_lines, group_lines
from bot.i18n import N_, _, ngettext
from bot.markup import bold, joined, listed, plain, quote
from bot.ui import rolls, words
from rules import Trigger, events
from rules.events import Attacked, Event, Limit, Purpose
from rules.model import limits
from rules.model.dice import THRESHOLD
from rules.model.fight import Band, Departure, Side
from rules.model.sheets import UNARMED, Weapon


def narrate(
    happened: Iterable[Event],
    *,
    attack: Callable[[Attacked], str] = attack_lines.in_full,
    most: int | None = None,
) -> list[str]:
    """Write a text for each event, or for the first `most`. A Test on several targets is one text.

    Notices of a reached limit or a secret step come first, because the end of a long step may be cut from its
    message.
    """
    ordered = sorted(happened, key=lambda e: not isinstance(e, events.Concealed | events.LimitReached))
    return [
        told if isinstance(told, str) else attack(told) if isinstance(told, Attacked) else _sentence(told)
        for told in group_lines.grouped(ordered[:most])
    ]


def _sentence(event: Event) -> str:
    if isinstance(event, events.ActionEvent):
        return _action(event)
    if isinstance(event, events.HealthEvent):
        return _health(event)
    if isinstance(event, events.TurnEvent):
        return _turn(event)
    return _map(event) if isinstance(event, events.MapEvent) else _table(event)


def _action(event: events.ActionEvent) -> str:
    if isinstance(event, events.Freed):
        return "-# " + _("Free Action, granted by the GM.")
    who = bold(event.who)
    match event:
        case events.Attacked():
            return attack_lines.in_full(event)
        case events.Rolled():
            return _rolled(event)
        case events.PowerUsed():
            return _power(event)
        case events.Focused():
            faces = rolls.winning_faces(event.threshold)
            return "🎯 " + _("{who} focuses: the next attack succeeds on {faces}.", who=who, faces=faces)
        case events.Dodging():
            dice = f"{event.dice}d6" + (f" ({event.threshold}+)" if event.threshold != THRESHOLD else "")
            return "🛡️ " + _(
                "{who} gets ready to dodge: until their next turn, {dice} against each hit.",
                who=who,
                dice=dice,
            )
        case events.TookCover():
            return "🧱 " + _(
                "{who} takes cover: until their next turn, shots at {who} have Disadvantage.", who=who
            )
        case events.Distracted():
            return _distraction(event)
        case events.Moved():
            return "👣 " + _move(event)
        case events.Drew():
            return "🗡️ " + _("{who} draws {weapon}.", who=who, weapon=plain(event.weapon))
        case events.Sheathed():
            return "🗡️ " + _("{who} puts away {weapon}.", who=who, weapon=plain(event.weapon))
        case events.Gave():
            items = _items(event.items)
            return "🎁 " + _(
                "{who} gives {target}: {items}.", who=who, target=bold(event.target), items=items
            )
        case events.Acted():
            return _("{who} takes an Action", who=who) + quote(event.description)
        case _:
            assert_never(event)


def _distraction(event: events.Distracted) -> str:
    """Narrate a Distract. The target's dice are plain numbers, since a green die would mean a failure."""
    target = bold(event.target)
    line = _("{who} tries to distract {target}", who=bold(event.who), target=target)
    if event.defence.successes:
        outcome = "❌ " + _("{target} is not distracted.", target=target)
    else:
        outcome = "✅ " + _(
            "{target} is distracted: an ally's next Test succeeds on {faces}.",
            target=target,
            faces=rolls.winning_faces(event.thresholds[-1]),
        )
        if len(event.thresholds) > 1:
            outcome += " " + _("Some allies hit on {faces}.", faces=rolls.winning_faces(event.thresholds[0]))
    attempts = filter(None, (event.defence.failed, event.defence.faces))
    faces = " → 🔁 ".join(", ".join(map(str, attempt)) for attempt in attempts)
    defence = _("{target} rolls {faces} on the Save Test", target=plain(event.target), faces=faces)
    return f"💫 {line}\n{outcome}\n-# {defence} · {rolls.reasons(event.factors, (), event.defence)}"


_PURPOSES = {
    Purpose.TEST: N_("{who} makes a Test"),
    Purpose.ABILITY: N_("{who} makes an ability Test"),
    Purpose.POWER: "",
    Purpose.DEFENCE: N_("{who} makes a Save Test"),
    Purpose.ESCAPE: N_("{who} makes a Save Test to break free"),
    Purpose.SURVIVAL: N_("{who} makes a Save Test against death"),
    Purpose.FIRST_AID: N_("{who} tries to stabilise {target}"),
}
_TRIGGERS = {
    Trigger.ACTION: N_("{who} uses {power}"),
    Trigger.HIT: N_("{who}'s hit sets off {power}"),
    Trigger.FELLING: N_("{who} follows up with {power}"),
    Trigger.MISSED: N_("{who} escapes and sets off {power}"),
    Trigger.FALLING: N_("About to fall, {who} sets off {power}"),
    Trigger.STRUCK: N_("{who} reacts with {power}"),
}


def _rolled(event: events.Rolled) -> str:
    sentence = _PURPOSES[event.purpose]
    if event.purpose is Purpose.ABILITY and event.target and event.target != event.who:
        sentence = N_("{who} makes an ability Test on {target}")
    result = f"{rolls.judged(event.roll)}\n-# {rolls.reasons(event.factors, event.aids, event.roll)}"
    if not event.roll.successes and (event.heals or event.purpose is Purpose.FIRST_AID):
        result += f"\n{_failed_healing(event)}"
    if not sentence:
        return result
    line = _(sentence, who=bold(event.who), target=bold(event.target or ""))
    icon = "🩹 " if event.purpose in (Purpose.SURVIVAL, Purpose.FIRST_AID) else ""
    return f"{icon}{line}{_topic(event.topic)}{quote(event.description)}\n{result}"


def _failed_healing(event: events.Rolled) -> str:
    who = bold(event.who)
    if event.target == event.who:
        return _("{who} fails to heal themselves.", who=who)
    if event.target:
        return _("{who} fails to heal {target}.", who=who, target=bold(event.target))
    return _("{who} fails to heal anyone.", who=who)


def _topic(topic: str) -> str:
    return f" · {plain(topic)}" if topic else ""


def _power(event: events.PowerUsed) -> str:
    power = bold(event.power) if event.power else _("a secret item")
    line = _(_TRIGGERS[event.trigger], who=bold(event.who), power=power) + _left(event.uses_left)
    return f"✨ {line}" + (f"\n-# {words.escaped(event.description)}" if event.description else "")


def _left(uses: int | None) -> str:
    if uses is None:
        return ""
    return " · " + (ngettext("{n} use left", "{n} uses left", uses) if uses else _("last use"))


def _move(event: events.Moved) -> str:
    who = bold(event.who)
    if event.end is None:
        return _("{who} moves up to {metres}", who=who, metres=words.metres(event.reach)) + (
            quote(event.note) or "."
        )
    line = _("{who} moves from {start} to {end}", who=who, start=event.start, end=event.end)
    if event.target is None or event.metres_left is None:
        return line + "."
    return line + _(
        ", {metres} from {target}.", metres=words.metres(event.metres_left), target=bold(event.target)
    )


def _health(event: events.HealthEvent) -> str:
    if isinstance(event, events.SideDown):
        if event.side is Side.ENEMY:
            return _("No enemy is left standing.")
        return _("No character is left standing.")
    who = bold(event.who)
    match event:
        case events.Rewarded():
            line = _("The GM rewards {who}'s attack on {target}", who=who, target=bold(event.target))
            total = rolls.rewarded(event.total, event.resistance, event.damage)
            return f"🌟 {line}\n💥 {total} ({words.health(event.health)})"
        case events.Damaged():
            line = _("{who} takes {points} damage", who=who, points=event.points)
            line += (
                f" · {why}"
                if (why := words.escaped(event.source) or rolls.resisted(event.resistances))
                else ""
            )
            return f"💥 {line}" + (f" ({words.health(event.health)})." if event.health.hp else ".")
        case events.Healed():
            line = _("{who} regains {points} HP", who=who, points=event.points)
            return f"💚 {line} ({words.health(event.health)})" + (
                _(" and gets up.") if event.revived else "."
            )
        case events.Fell():
            return "💀 " + _("{who} falls.", who=who)
        case events.Died():
            return "☠️ " + _("{who} dies.", who=who)
        case events.Granted():
            power = bold(event.power) if event.power else _("a power")
            return "✨ " + _("{who} gets {power}", who=who, power=power) + (_left(event.uses_left) or ".")
        case events.BagChanged():
            return _bag_changed(who, event.items)
        case events.ConditionGained():
            return "🏷️ " + _(
                "{who}'s condition: {condition}", who=who, condition=words.condition(event.condition)
            )
        case events.ConditionEnded():
            return "🏷️ " + _("{who}'s {condition} ends.", who=who, condition=words.escaped(event.name))
        case _:
            assert_never(event)


def _bag_changed(who: str, items: tuple[events.Amount, ...]) -> str:
    gained, lost = [item for item in items if item.count > 0], [item for item in items if item.count < 0]
    lines = [_("{who} gets: {items}.", who=who, items=_items(gained))] if gained or not lost else []
    lines += [_("{who} takes out: {items}.", who=who, items=_items(lost))] if lost else []
    return "🎒 " + " ".join(lines)


def _items(items: Iterable[events.Amount]) -> str:
    """List items with their counts, or "?" if they were removed from the event by erasing a person's data."""
    return joined(words.item(item.name, abs(item.count)) for item in items) or "?"


def _turn(event: events.TurnEvent) -> str:
    match event:
        case events.RoundStarted():
            return "🔔 " + _("**Round {round}**", round=event.round)
        case events.TurnEnded(untouched=True):
            return "⏭️ " + _("{who} ends the turn without acting.", who=bold(event.who))
        case events.TurnEnded():
            return "⏭️ " + _("{who}'s turn ends.", who=bold(event.who))
        case events.Ordered():
            return "-# " + _("An order that was left in advance.")
        case events.TurnLost():
            return "⏭️ " + _("{who} cannot act and loses the turn.", who=bold(event.who))
        case events.TimedOut():
            return "⏰ " + _("The time for this turn is up.")
        case events.Stranded():
            return "⏭️ " + _("{who} has no attack to make.", who=bold(event.who))
        case events.LimitReached():
            return "⚠️ " + _(_LIMITS[event.limit], most=limits.TRIGGERS, count=event.targets_left)
        case _:
            assert_never(event)


_LIMITS = {
    Limit.TURNS: N_("This move reached the limit of skipped turns. The GM goes on with `/next`."),
    Limit.TRIGGERS: N_(
        "This move reached the limit of {most} powers that fire by themselves, and the rest did not fire. "
        "Play on, or the GM can `/undo` it and take fewer targets at a time."
    ),
    Limit.TARGETS: N_(
        "This move reached the limit of events. Targets left out, from the end of the turn order: {count}. "
        "The GM can reach them with `/use` as a free Action, or `/undo` the move."
    ),
    Limit.VOLLEY: N_(
        "This move was too long to play at once. The GM can repeat it for the enemies who have yet to act."
    ),
}


_DEPARTURES = {
    None: N_("{who} leaves the fight."),
    Departure.FLIGHT: N_("{who} flees."),
    Departure.SURRENDER: N_("{who} surrenders."),
}


def _table(event: events.TableEvent) -> str:
    match event:
        case events.Opened():
            return "🔔 " + _("The fight begins") + (f": {bold(event.title)}" if event.title else ".")
        case events.Joined(roll=None):
            return "🙋 " + _("{who} is back and {band}.", who=bold(event.who), band=_acts(event.band))
        case events.Joined():
            assert event.roll is not None
            line = _("{who} rolls initiative", who=bold(event.who))
            why = rolls.reasons(event.factors, (), event.roll)
            return f"🙋 {line}\n{rolls.judged(event.roll)}: {_acts(event.band)}.\n-# {why}"
        case events.EnemiesArrived():
            names = listed(event.names)
            return "👹 " + ngettext(
                "An enemy arrives: {names}.", "{n} enemies arrive: {names}.", len(event.names), names=names
            )
        case events.AllyArrived():
            line = _(
                "{who} joins the characters' side and {band}.", who=bold(event.who), band=_acts(event.band)
            )
            return f"🙋 {line}"
        case events.Left():
            icon = "🏳️" if event.departure else "🚪"
            return f"{icon} {_(_DEPARTURES[event.departure], who=bold(event.who))}"
        case events.Edited():
            who, changes = bold(event.who), ", ".join(_edits(event))
            lines = [_("The GM changes {who}: {changes}.", who=who, changes=changes)] if changes else []
            if event.handed_over:
                player = f"<@{event.player}>" if event.player else _("Someone else")
                lines.append(_("{player} now plays {who}.", player=player, who=bold(event.name or event.who)))
            return "✏️ " + " ".join(lines)
        case events.SheetUpdated():
            line = _("{who}'s sheet was updated in the fight.", who=bold(event.who))
            return f"📋 {line}" + (" " + _("New name: {name}.", name=bold(event.name)) if event.name else "")
        case events.Ended():
            return (
                "🏁 "
                + _("The fight is over")
                + (f": **{words.term(event.ending)}**." if event.ending else ".")
            )
        case events.HandedOver():
            return "🎭 " + _("{who} now runs the fight.", who=bold(event.who))
        case events.Undone():
            return "↩️ " + _("The last move was undone.")
        case events.Concealed():
            return "🙈 " + _("Hidden from the players:")
        case _:
            assert_never(event)


def initiative_line(event: events.Joined) -> str:
    """One combatant's initiative in a single line, for a step in which several roll."""
    assert event.roll is not None
    outcome = _acts(event.band) + rolls.causes(event.factors) + rolls.mark(event.roll)
    return f"🎲 {rolls.faces(event.roll)}  {bold(event.who)}: {outcome}"


def _acts(band: Band) -> str:
    if band is Band.ENEMIES:
        return _("acts with the enemies")
    return _("acts before the enemies") if band is Band.BEFORE else _("acts after the enemies")


def _edits(event: events.Edited) -> Iterable[str]:
    if event.name:
        yield _("is now called {name}", name=bold(event.name))
    if event.health:
        yield _("HP changed") if event.health.secret else words.health(event.health)
    if event.weapon:
        weapon = plain(words.weapon_name(Weapon(event.weapon, None)))
        line = (
            _("attacks unarmed")
            if event.weapon == UNARMED.name
            else _("attacks with {weapon}", weapon=weapon)
        )
        yield line + (f" ({event.dice}d6)" if event.dice else "")
    elif event.dice:
        yield _("attacks with {dice}d6", dice=event.dice)
    if event.actions:
        yield words.actions(event.actions)
    if event.resistance_changed:
        yield _("new resistance")
    if event.side:
        yield _("on the enemies' side") if event.side is Side.ENEMY else _("on the characters' side")
    if event.band:
        yield _acts(event.band)


def _map(event: events.MapEvent) -> str:
    match event:
        case events.MapLaid():
            return "🗺️ " + _("New map: {width} × {height} squares.", width=event.width, height=event.height)
        case events.MapPictureChanged():
            return "🗺️ " + _("The map has a new picture. Terrain and positions are unchanged.")
        case events.MapRemoved():
            return "🗺️ " + _("The map was removed; the GM judges distances.")
        case events.Placed():
            return "🗺️ " + _("{who} is placed on {square}.", who=bold(event.who), square=event.square)
        case events.Painted():
            terrain = words.term(event.terrain)
            return "🗺️ " + ngettext(
                "{n} square becomes {terrain}.",
                "{n} squares become {terrain}.",
                event.squares,
                terrain=terrain,
            )
        case _:
            assert_never(event)
