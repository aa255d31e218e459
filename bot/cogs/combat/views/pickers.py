"""A fight's pickers: private messages that ask for a target, a weapon or an ending with buttons."""

from collections.abc import Callable, Sequence
from typing import Any

import discord

from bot.cogs.combat.core.buttons import EndButton, OpenButton
from bot.cogs.combat.views.moves import target_label
from bot.cogs.compendium.references import code_of
from bot.i18n import _
from bot.markup import as_typed, bold, plain, unmarked
from bot.ui import words
from bot.ui.components import Payload, button
from bot.ui.pickers import MOST_OPTIONS, picker
from bot.ui.reply import Reply
from rules.changes.attack import Attack
from rules.mechanics import positions, wounds
from rules.model.fight import Combatant, Ending, Fight
from rules.model.sheets import Weapon


def by_reach(
    fight: Fight, actor: Combatant, others: Sequence[Combatant], weapon: Weapon | None
) -> list[Combatant]:
    """Sort targets: opponents before allies and, on a map, those in range first, then by distance."""

    def rank(c: Combatant) -> tuple[bool, bool, int]:
        reached = positions.in_range(fight, actor, c, weapon)
        return c.side is actor.side, not reached, positions.metres_between(actor, c) or 0

    return sorted(others, key=rank)


def label(fight: Fight, c: Combatant, seen_from: Combatant | None = None, *, health: bool = True) -> str:
    distance = positions.metres_between(seen_from, c) if seen_from else None
    facts = [] if distance is None else [words.metres(distance)]
    return " · ".join([c.name, *facts, *([words.health(wounds.health(fight, c))] if health else [])])


def combatants(
    prompt: str,
    fight: Fight,
    actor: Combatant,
    others: Sequence[Combatant],
    payload: Callable[[int], Payload],
) -> Reply:
    """Ask for one of `others`. Allies show their HP, since they are picked to be healed or helped."""
    options = [
        (
            label(fight, c, actor)
            if c.side is actor.side
            else label(fight, c, actor, health=False).replace(c.name, target_label(c), 1),
            payload(c.id),
        )
        for c in others
    ]
    return picker(f"{bold(actor.name)}: {prompt}", options)


def several(
    fight: Fight,
    others: Sequence[Combatant],
    payload: Payload,
    placeholder: str,
    seen_from: Combatant | None = None,
) -> discord.ui.Select[Any]:
    """Build a multi-select of the first 25 of `others`. The picked ids fill the payload's last field."""
    options = [
        discord.SelectOption(label=unmarked(label(fight, c, seen_from))[:100], value=str(c.id))
        for c in others[:MOST_OPTIONS]
    ]
    return discord.ui.Select(
        custom_id=payload.custom_id, placeholder=placeholder, options=options, max_values=len(options)
    )


def targets(fight: Fight, strikes: Sequence[Attack], payload: Callable[[int], Payload]) -> Reply:
    """Ask whom to attack, given attacks that differ only in their target."""
    first, aimed = strikes[0], [fight[strike.target] for strike in strikes]
    reply = combatants("⚔️ " + _("attack whom?"), fight, fight[first.actor], aimed, payload)
    if first.description:
        # The description is too long for a button's id, so the embed holds it until the press.
        reply.embed = discord.Embed(description=plain(first.description))
    return reply


def stored_description(message: discord.Message | None) -> str:
    """Read an attack's description back from its target picker."""
    embeds = message.embeds if message else []
    return "".join(as_typed(embed.description or "") for embed in embeds)


def weapons(prompt: str, choices: Sequence[Weapon], payload: Callable[[int], Payload]) -> Reply:
    return picker(prompt, [(words.weapon_name(weapon), payload(code_of(weapon.name))) for weapon in choices])


def endings(fight: int) -> Reply:
    return picker(_("How does the fight end?"), [(words.term(e), EndButton(fight, e)) for e in Ending])


def no_fight() -> Reply:
    text = _("There is no fight in this channel. Open one as its GM here, or with `/fight start`.")
    return Reply(text, rows=[[button(_("Open a fight"), OpenButton(), lit=True)]], private=True)
