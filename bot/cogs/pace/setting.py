"""`/campanha ritmo`: reading and saving a campaign's reminder and deadline times."""

import re
from dataclasses import replace

from bot.i18n import _
from bot.interactions.caller import lack_of_access
from bot.interactions.context import Context, publicly
from bot.interactions.request import Request
from bot.markup import bold
from bot.models.preferences import LONGEST_WAIT, SHORTEST_WAIT, Preferences
from bot.models.records import Campaign
from bot.problem import Problem
from bot.storage import campaigns, timers
from bot.ui import words
from bot.ui.reply import Reply
from rules.model.names import key

_UNITS = {
    1: "s seg segs segundo segundos sec second seconds",
    60: "m min mins minuto minutos minute minutes",
    3600: "h hr hrs hs hora horas hour hours",
    86400: "d dia dias day days",
}
_SECONDS = {unit: seconds for seconds, units in _UNITS.items() for unit in units.split()}
_PART = r"([0-9]{1,9}(?:[.,][0-9]{1,2})?) ?([a-z]+) ?"


def seconds_in(typed: str) -> int:
    """Read a duration such as `90s`, `30min`, `1h30` or `2 dias`, or `0` for none.

    Spaces are kept while reading, so that `2 30min` is refused instead of read as 230 minutes.
    """
    text = re.sub(r",? (?:e|and) |, ", " ", " ".join(map(key, typed.split())))
    text = re.sub(r"(?<=h) ?([0-9]{2})$", r"\1min", text)
    if re.fullmatch("0+ ?[a-z]*|-", text):
        return 0
    # `key` turns a superscript into a plain digit, which would read `2²h` as 22 hours.
    has_odd_digits = any(c.isdigit() and not c.isdecimal() for c in typed)
    parts = re.findall(_PART, text) if re.fullmatch(f"(?:{_PART})+", text) and not has_odd_digits else []
    if parts and all(unit in _SECONDS for _amount, unit in parts):
        seconds = round(sum(float(amount.replace(",", ".")) * _SECONDS[unit] for amount, unit in parts))
        if SHORTEST_WAIT <= seconds <= LONGEST_WAIT:
            return seconds
    raise Problem(
        _(
            "{typed} is not a time from 5 seconds to 30 days. Write it like `90s`, `30min`, `12h` or `2d`, "
            "or `0` for none.",
            typed=bold(typed),
        )
    )


async def set_pace(request: Request, reminder: str | None, deadline: str | None) -> Reply:
    waits = {
        alias: seconds_in(typed) for alias, typed in (("lembrete", reminder), ("prazo", deadline)) if typed
    }
    old, campaign = await request.write(_save, waits)
    pace = campaign.preferences
    request.wake_in = min(filter(None, (pace.reminder, pace.deadline)), default=None)
    is_mute = request.wake_in and not await request.poster.can_write(request.caller.channel)
    with publicly(campaign):
        lines = [f"⏰ {bold(campaign.name)}", *described(pace, old)]
        if pace.reminder >= pace.deadline > 0:
            lines.append("⚠️ " + _("The deadline comes first, so only the GM will be reminded."))
        if is_mute:
            warning = _(
                "I lack permission to write in this channel, so reminders and passed turns will not show "
                "here."
            )
            lines.append(f"⚠️ {warning} {lack_of_access(request.interaction)}")
        return Reply("\n".join(lines))


def described(pace: Preferences, old: Preferences | None = None) -> list[str]:
    def shown(seconds: int, was: int) -> str:
        now, before = (words.duration(wait) if wait else _("off") for wait in (seconds, was))
        return f"**{now}**" if was == seconds else f"{before} → **{now}**"

    old = old or pace
    return [
        _("Reminder to the current player: {time}", time=shown(pace.reminder, old.reminder)),
        _("Deadline for a player's turn: {time}", time=shown(pace.deadline, old.deadline)),
    ]


async def _save(ctx: Context, waits: dict[str, int]) -> tuple[Preferences, Campaign]:
    """Save the new times and restart the timers of open fights.

    Return the old preferences and the campaign.
    """
    campaign = await ctx.administered()
    changed = replace(campaign, preferences=campaign.preferences.edited(waits))
    if changed != campaign:
        await campaigns.save(ctx.db, changed)
        await timers.restart_campaign(ctx.db, changed)
    return campaign.preferences, changed
