"""The public reply to a change in a fight."""

from collections.abc import Sequence
from typing import Any

import discord

from bot.cogs.combat.buttons import Manner, RewardButton, StrikeButton
from bot.cogs.combat.views import status, story
from bot.cogs.combat.views.narration import narrate
from bot.cogs.compendium.references import code_of
from bot.i18n import _
from bot.models.records import Step, StoredFight
from bot.ui import rolls
from bot.ui.components import button
from bot.ui.markup import struck
from bot.ui.paging import NEUTRAL, card
from bot.ui.reply import Reply
from rules.attack import Attack
from rules.engine import Change
from rules.events import Attacked, Event
from rules.state import Fight
from rules.volley import Volley

HIT = discord.Colour(0xD9534F)


def changed(
    before: Fight, stored: StoredFight, change: Change, events: Sequence[Event], notes: Sequence[str] = ()
) -> Reply:
    after = stored.fight
    lines = [*narrate(events, brief=isinstance(change, Volley)), *notes]
    hit = any(isinstance(event, Attacked) and rolls.lands(event) for event in events)
    if not stored.is_open:
        lines += story.summary(after)
    reply = card(lines, status.turn_line(after), HIT if hit else NEUTRAL)
    reply.pings = status.called_players(before, after)
    reply.text = " ".join(f"<@{player}>" for player in reply.pings)
    if isinstance(change, Attack) and (offers := _after_attack(stored, change, hit=hit)):
        reply.rows = [offers]
    return reply


def _after_attack(stored: StoredFight, attack: Attack, *, hit: bool) -> list[discord.ui.Button[Any]]:
    fight = stored.fight
    if not fight[attack.target].standing:
        return []
    offers = []
    if fight.active == attack.actor and fight.actions_left and not attack.free:
        manner = Manner(attack.mode, ignore_cover=attack.ignore_cover)
        weapon = code_of(attack.weapon.name) if attack.weapon else 0
        offers.append(
            button(
                _("Again"), StrikeButton(stored.id, attack.actor, manner, 0, weapon, attack.target), lit=True
            )
        )
    if hit:
        offers.append(button(_("+1 damage"), RewardButton(stored.id, stored.version, fight.hits[-1].number)))
    return offers


def undone(stored: StoredFight, step: Step) -> Reply:
    heading = "↩️ " + _("The GM undoes step {step}:", step=step.version)
    return card([heading, *struck(narrate(step.events, brief=True))], status.turn_line(stored.fight))
