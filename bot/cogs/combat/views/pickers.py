"""Private questions that take the place of typing."""

from collections.abc import Collection, Sequence

import discord

from bot.i18n import _
from bot.ui import words
from bot.ui.components import Verb, button, code_of, custom_id, picker
from bot.ui.markup import bold
from bot.ui.reply import Reply
from rules import limits, positions, wounds
from rules.attack import Attack
from rules.sheets import Weapon
from rules.state import Combatant, Ending, Fight


def by_reach(
    fight: Fight, actor: Combatant, others: Sequence[Combatant], weapon: Weapon | None
) -> list[Combatant]:
    """Opponents before allies and, on a map, those in range first and the nearer before the farther."""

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
    verb: Verb,
    *numbers: int,
    lit: Collection[int] = (),
) -> Reply:
    options = [(label(fight, c, actor, health=False), c.id) for c in others]
    return picker(f"{bold(actor.name)}: {prompt}", options, verb, *numbers, lit=lit)


def targets(fight: Fight, strikes: Sequence[Attack], *numbers: int) -> Reply:
    """A choice among attacks that differ only in their target. On a map, those in range stand out."""
    first, aimed = strikes[0], [fight[strike.target] for strike in strikes]
    actor, weapon = fight[first.actor], first.plan(fight).weapon
    lit = {c.id for c in aimed if fight.map and positions.in_range(fight, actor, c, weapon)}
    reply = combatants(_("attack whom?"), fight, actor, aimed, Verb.STRIKE, *numbers, lit=lit)
    if first.description:
        # It is too long for a button's id, so it travels in the footer.
        reply.embed = discord.Embed().set_footer(text=first.description)
    return reply


def carried(message: discord.Message | None) -> str:
    footers = [embed.footer.text for embed in message.embeds] if message else []
    return "".join(text or "" for text in footers)


def weapons(prompt: str, choices: Sequence[Weapon], verb: Verb, fight: int) -> Reply:
    return picker(
        prompt, [(words.weapon_name(weapon), code_of(weapon.name)) for weapon in choices], verb, fight
    )


def endings(fight: int) -> Reply:
    options = [(words.term(ending), index) for index, ending in enumerate(Ending)]
    return picker(_("How does the fight end?"), options, Verb.END, fight)


def more(fight: int) -> Reply:
    rows = [
        [button(_("Ability Test"), Verb.ABILITY, fight), button(_("Other Action"), Verb.IMPROVISE, fight)],
        [button(_("Draw"), Verb.DRAW, fight), button(_("Sheathe"), Verb.SHEATHE, fight)],
        [button(_("Log"), Verb.LOG, fight, -1)],
    ]
    return Reply(_("What else?"), rows=rows, private=True)


def describe(verb: Verb, fight: int) -> discord.ui.Modal:
    title = _("Ability Test") if verb is Verb.ABILITY else _("Other Action")
    modal = discord.ui.Modal(title=title, custom_id=custom_id(verb, fight))
    modal.add_item(
        discord.ui.TextInput(label=_("What do you do?"), custom_id="text", max_length=limits.DESCRIPTION)
    )
    modal.stop()
    return modal


def no_fight() -> Reply:
    text = _("There is no fight in this channel. Open one as its GM here, or with `/fight start`.")
    return Reply(
        text, rows=[[button(_("Open a fight"), Verb.OPEN, style=discord.ButtonStyle.primary)]], private=True
    )
