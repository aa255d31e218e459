"""The public reply to a change in a fight."""

from collections.abc import Sequence
from typing import Any

import discord

from bot.cogs.combat.views import status, story
from bot.cogs.combat.views.narration import narrate
from bot.i18n import _
from bot.models.records import Step, StoredFight
from bot.ui import rolls
from bot.ui.components import Manner, Verb, button, code_of
from bot.ui.markup import paginate
from bot.ui.reply import EMBED_TEXT, Reply
from rules.attack import Attack
from rules.engine import Change
from rules.events import Attacked, Event
from rules.state import Fight
from rules.volley import Volley

HIT = discord.Colour(0xD9534F)
NEUTRAL = discord.Colour(0x5B7FA6)
ROOM_FOR_STATUS = 900


def told(lines: Sequence[str], closing: str = "", colour: discord.Colour = NEUTRAL) -> Reply:
    """Lines in an embed. What does not fit is attached, and `closing` always shows."""
    pages = paginate(lines, EMBED_TEXT - max(len(closing), ROOM_FOR_STATUS))
    rest = "\n" + _("… the rest is in the attached file.") if len(pages) > 1 else ""
    text = "".join(pages[:1]) + rest + (f"\n\n{closing}" if closing else "")
    files = {"peleja.md": story.as_markdown(lines).encode()} if rest else {}
    return Reply(embed=discord.Embed(description=text.strip(), colour=colour), files=files)


def changed(
    before: Fight, stored: StoredFight, change: Change, events: Sequence[Event], notes: Sequence[str] = ()
) -> Reply:
    after = stored.fight
    lines = [*narrate(events, brief=isinstance(change, Volley)), *notes]
    hit = any(isinstance(event, Attacked) and rolls.lands(event) for event in events)
    if not stored.is_open:
        lines += story.summary(after)
    reply = told(lines, status.turn_line(after), HIT if hit else NEUTRAL)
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
        manner = Manner(attack.mode, ignore_cover=attack.ignore_cover).pack()
        weapon = code_of(attack.weapon.name) if attack.weapon else 0
        numbers = (stored.id, attack.actor, manner, 0, weapon, attack.target)
        offers.append(button(_("Again"), Verb.STRIKE, *numbers, style=discord.ButtonStyle.primary))
    if hit:
        offers.append(button(_("+1 damage"), Verb.REWARD, stored.id, stored.version, fight.hits[-1].number))
    return offers


def undone(stored: StoredFight, step: Step) -> Reply:
    heading = "↩️ " + _("The GM undoes step {step}:", step=step.version)
    return told([heading, *story.struck(narrate(step.events, brief=True))], status.turn_line(stored.fight))
