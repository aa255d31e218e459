"""A fight's live message: what just happened, the board, and the next moves."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

import discord

from bot.cogs.combat.core.buttons import Manner, RewardButton, StrikeButton
from bot.cogs.combat.views import moves, status, story
from bot.cogs.combat.views.board import board, whole_board
from bot.cogs.combat.views.narration import narrate
from bot.cogs.compendium.references import code_of
from bot.i18n import _, ngettext
from bot.markup import lines_of, paginate
from bot.models.records import LiveMark, Step, StoredFight, is_secret
from bot.ui.components import Button, button
from bot.ui.map.attaching import with_map
from bot.ui.paging import NEUTRAL, card
from bot.ui.reply import EMBED_TEXT, Reply
from rules import Attack, Fight, Side, Volley
from rules.engine import Change
from rules.events import Attacked, Event

HIT = discord.Colour(0xD9534F)
MOST_PINGS = 50
LONG_STORY = 3
"""Past this many lines, a story above a map gets a compact board, so that the message fits a phone."""
STORY_ROOM = EMBED_TEXT // 2
"""The maximum length of a story, in characters.

It is fixed, so that a story is cut at the same place with or without a board.
"""
_COUNTDOWN = re.compile(r" · [^·\n]*<t:\d+:R>")
"""Matches the deadline that `with_pings` adds to a call."""


@dataclass(frozen=True)
class Story:
    """The lines that narrate a step, and the colour of their embed."""

    lines: Sequence[str] = ()
    colour: discord.Colour = NEUTRAL

    @classmethod
    def of(cls, events: Sequence[Event], *, volley: bool = False) -> "Story":
        hit = any(isinstance(event, Attacked) and event.lands for event in events)
        return cls(lines_of(story.of_step(events, volley=volley)), HIT if hit else NEUTRAL)


@dataclass(slots=True)
class LiveReply(Reply):
    """A reply that becomes its fight's live message."""

    stored: StoredFight = field(kw_only=True)
    mark: LiveMark = field(kw_only=True)
    story: Story = field(kw_only=True)


def after_step(
    before: Fight,
    stored: StoredFight,
    change: Change | None,
    events: Sequence[Event],
    notes: Sequence[str] = (),
) -> Reply:
    """The reply to a step: a live message, or a private note to the GM if the step is secret."""
    if is_secret(events):
        return _secret([*narrate(events), *notes])
    attacks, hit = [event for event in events if isinstance(event, Attacked)], None
    if isinstance(change, Attack) and attacks[0].lands and stored.fight[change.target].standing:
        hit = before.hits[-1].number + 1 if before.hits else 1
    mark = LiveMark(stored.version, stored.version, isinstance(change, Volley), hit)
    reply = message(stored, mark, Story.of(events, volley=mark.volley), notes, change)
    # While an order is due, whoever is up is called only after it has been played.
    people = [None if stored.order_due else status.user_to_ping(before, stored.fight, stored.gm)]
    if stored.campaign.preferences.reminder or stored.campaign.preferences.deadline:
        waiting = status.of_new_band(before, stored.fight)
        people += [c.player for c in waiting if not _plays_by_order(stored, c.id)]
    return with_pings(reply, stored, *people)


def _plays_by_order(stored: StoredFight, who: int) -> bool:
    left, due = stored.orders.get(who), stored.order_due
    return bool(left and due and (left.is_whole_turn or due.id == who))


def after_undo(before: Fight, stored: StoredFight, taken_back: Step, by: int, notes: Sequence[str]) -> Reply:
    told = Story([*story.of_undo(taken_back.events), *notes])
    if taken_back.is_secret:
        return _secret(told.lines)
    person = status.whose_move(stored.fight, stored.gm)
    is_new = person != status.whose_move(before, stored.gm) or status.user_to_ping(
        before, stored.fight, stored.gm
    )
    reply = message(stored, LiveMark(stored.version, stored.version), told)
    return with_pings(reply, stored, person if is_new and person != by else None)


def board_alone(stored: StoredFight, *, whole: bool = False, notes: Sequence[str] = ()) -> LiveReply:
    """Build a live message with no story, for a reminder or (with `whole`) for `/combate painel`."""
    return message(stored, LiveMark(stored.version, whole=whole), Story(), notes)


def message(
    stored: StoredFight, mark: LiveMark, told: Story, notes: Sequence[str] = (), change: Change | None = None
) -> LiveReply:
    """Build a live message: the story, the board, the next moves' buttons and any map.

    `notes` go between the story and the board, as far as they fit, and are removed when the board is.
    """
    top = card(told.lines, colour=told.colour, room=STORY_ROOM)
    assert top.embed is not None
    text = top.embed.description or ""
    room = EMBED_TEXT - len(text) - 4
    compact = stored.fight.map is not None and text.count("\n") >= LONG_STORY
    extras = [*_again(stored, change), *_reward(stored.id, mark)]
    rows = moves.next_moves(
        stored, aimed=change.target if isinstance(change, Attack) else None, extras=extras
    )
    fight, hint = stored.fight, moves.hint(stored.id, rows)
    bottom = whole_board(fight, room, hint) if mark.whole else board(fight, room, compact=compact, hint=hint)
    if stored.changed_in:
        channel = f"<#{stored.changed_in}>"
        notes = [*notes, "-# " + _("A character was changed from {channel}.", channel=channel)]
    if notes and (left := room - len(bottom)) > 1:
        text += "\n" + paginate(notes, left)[0]
    top.embed.description = f"{text}\n{bottom}".strip()
    reply = LiveReply(embed=top.embed, rows=rows, files=top.files, stored=stored, mark=mark, story=told)
    return with_map(reply, status.as_displayed(stored.fight)) if stored.is_open else reply


def outdated(stored: StoredFight, mark: LiveMark, told: Story, text: str | None) -> Reply:
    """Build what an old live message is edited to: its call, story and reward button, without the board.

    `text` is the message's `content`, or None after a restart. The call loses its countdown, and one that
    is no longer known is removed if it may have had one.
    """
    if text is None:
        call = "" if stored.campaign.preferences.deadline else None
    else:
        call = _COUNTDOWN.sub("", text) if _COUNTDOWN.search(text) else None
    if told.lines:
        reply = card(told.lines, colour=told.colour, room=STORY_ROOM)
    elif mark.has_text and call != "":
        reply = Reply()
    else:
        # Keep a placeholder instead of deleting the message: Discord shows the answers to its buttons as
        # replies to it.
        reply = card(["-# " + _("An earlier panel.")])
    reply.rows = [row] if (row := _reward(stored.id, mark)) else []
    reply.text, reply.keeps_text = call or "", call is None
    return reply


def with_pings(reply: Reply, stored: StoredFight, *people: int | None, due: float | None = None) -> Reply:
    """Add a ping for the people who play next, with the turn's deadline if the campaign has one.

    The ping goes in `content`, because push notifications do not show embeds. Pass `due` if the turn's clock
    did not start at the fight's last step.
    """
    if called := list(dict.fromkeys(filter(None, people)))[:MOST_PINGS]:
        names = ", ".join(f"<@{person}>" for person in called)
        reply.text, reply.pings = (
            ngettext("{who}, your turn", "{who}, it is your turn", len(called), who=names),
            called,
        )
        if (seconds := stored.campaign.preferences.deadline) and called != [stored.gm]:
            reply.text += " · " + _(
                "time is up {when}", when=f"<t:{int(due or stored.updated_at + seconds)}:R>"
            )
    return reply


def _reward(fight: int, mark: LiveMark) -> list[Button]:
    return [button(_("+1 damage"), RewardButton(fight, mark.step, mark.hit))] if mark.hit else []


def _again(stored: StoredFight, change: Change | None) -> list[Button]:
    """The **Again** button, which repeats the last attack, or nothing.

    It is offered only where the target's own button would not make the same attack: one with a spell or a
    mode, or an enemy's.
    """
    fight = stored.fight
    if (
        not isinstance(change, Attack)
        or change.free
        or fight.active != change.actor
        or not fight.actions_left
    ):
        return []
    actor, manner = fight[change.actor], Manner(change.mode, ignore_cover=change.ignore_cover)
    weapon = code_of(change.weapon.name) if change.weapon and not change.weapon.is_same(actor.weapon) else 0
    again = Attack(actor.id, change.target, change.weapon)
    if not (weapon or manner != Manner() or actor.side is Side.ENEMY) or not moves.allows(fight, again):
        return []
    return [button(_("Again"), StrikeButton(stored.id, actor.id, manner, 0, weapon, change.target))]


def _secret(lines: Sequence[str]) -> Reply:
    return card(lines, "-# " + _("The players see none of this until `/enemy reveal`."), private=True)
