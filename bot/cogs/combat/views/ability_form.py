"""The topic and target fields of the **Teste de Habilidade** form."""

from collections.abc import Mapping
from typing import Any

import discord

from bot.cogs.combat.views import pickers
from bot.i18n import _
from bot.markup import clip, unmarked
from bot.ui.pickers import MOST_OPTIONS
from rules import Combatant, Fight
from rules.mechanics.modifiers import public_topics
from rules.model import limits


def fields(fight: Fight, actor: Combatant) -> list[discord.ui.Item[Any]]:
    """Build the form's optional topic and target fields, leaving out a field that has no choices.

    A target picked from the select is submitted as the combatant's id.
    """
    topics = {topic: topic for topic in public_topics(actor.sheet)}
    others = [c for c in fight.combatants if c.id != actor.id and (c.standing or (c.player and not c.dead))]
    ordered = pickers.by_reach(fight, actor, others, None)
    targets = {str(c.id): pickers.label(fight, c, actor) for c in ordered}
    offered = [("tema", _("Topic"), topics), ("alvo", _("Target"), targets)]
    return [discord.ui.Label(text=label, component=_one_of(key, of)) for key, label, of in offered if of]


def _one_of(key: str, choices: Mapping[str, str]) -> discord.ui.Item[Any]:
    """Build a select from `choices` (value to label), or a text field if they are too many for a select."""
    if len(choices) > MOST_OPTIONS:
        return discord.ui.TextInput[Any](custom_id=key, required=False, max_length=limits.NAME)
    options = [discord.SelectOption(label=clip(unmarked(text), 100), value=v) for v, text in choices.items()]
    return discord.ui.Select[Any](custom_id=key, options=options, min_values=0, required=False)
