"""Die faces that a person types instead of letting the bot roll."""

import re

from bot.i18n import _
from bot.interactions.context import Context
from bot.markup import bold
from bot.models.records import Campaign
from bot.problem import Problem


def faces(ctx: Context, typed: str | None, campaign: Campaign | None = None) -> tuple[int, ...]:
    """Read the typed faces of a roll, if the caller may set one: the GM, or anyone under the house rule.

    For a roll outside a fight, pass the channel's `campaign`, whose admins count as the GM.
    """
    if typed is None:
        return ()
    rules = campaign.preferences.house_rules() if campaign else ctx.open_fight().fight.rules
    if not (rules.physical_dice or (ctx.caller.administers(campaign) if campaign else ctx.is_gm)):
        raise Problem(
            _(
                "Only the GM sets a roll here. Leave `result` out, or ask an admin to allow real dice in "
                "`/campaign rules`."
            )
        )
    return parse(typed)


def parse(typed: str | None) -> tuple[int, ...]:
    if typed is None:
        return ()
    digits = re.sub(r"[\s,;./+·()\[\]]|\b(?:e|and)\b|(?<=[0-9])-", "", typed)
    if not re.fullmatch("[1-6]+", digits):
        raise Problem(
            _("I cannot read {typed} as dice. Type each face, from 1 to 6, like `5 6 2`.", typed=bold(typed))
        )
    return tuple(map(int, digits))
