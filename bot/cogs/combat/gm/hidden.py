"""The GM's commands on hidden enemies: naming, changing and revealing them. Players cannot name them."""

from bot.cogs.combat.core import steps
from bot.cogs.combat.core.buttons import RevealButton
from bot.cogs.combat.core.naming import EVERYONE, HIDDEN, SIDES, cast_of
from bot.i18n import _
from bot.interactions.context import Context
from bot.interactions.lookup import Ambiguous, Lookup
from bot.markup import listed
from bot.models.records import StoredFight
from bot.problem import Problem
from bot.ui.components import Button, button
from bot.ui.reply import Reply
from rules import Fight
from rules.changes.hidden import Backstage, Reveal, in_hiding
from rules.engine import Change
from rules.model.fight import Combatant, Side


def gm_fight_for(ctx: Context, typed: str) -> Fight:
    """Require the GM, and return the fight in which to look up the `typed` names.

    That is the open fight or, if the names are of hidden enemies, a separate fight that holds only those. A
    list that mixes hidden and visible combatants is refused.
    """
    fight = ctx.run_fight().fight
    if not fight.hidden:
        return fight
    stage = Backstage.stage(fight)
    shown, hidden = cast_of(fight), _cast(stage, ())
    parts = Lookup((*fight.combatants, *stage.combatants)).parts(typed)
    places = {place for part in parts for place in _matching_lookups(part, shown, hidden)}
    if hidden not in places:
        return fight
    if shown in places:
        raise Problem(_("That list mixes hidden and visible enemies. Use a separate command for each."))
    return stage


async def take(ctx: Context, fight: Fight, change: Change) -> Reply:
    """Apply and store a change: to the hidden enemies if `fight` is theirs, or else to the open fight."""
    return await steps.take(ctx, change if fight is ctx.open_fight().fight else Backstage(change))


async def reveal(ctx: Context, who: str) -> Reply:
    fight = ctx.run_fight().fight
    if not fight.hidden:
        raise Problem(
            _("Nobody is hidden in this fight. Hide enemies with the `hidden` option of `/enemy add`.")
        )
    coming = _cast(Backstage.stage(fight), (*EVERYONE, *SIDES[Side.ENEMY])).several(who)
    reply = await steps.take(ctx, Reveal(tuple(c.id for c in coming)))
    # Keep the typed command private, since a name like `Goblin 3` can show how many are still hidden.
    reply.discreet = True
    return reply


async def reveal_listed(ctx: Context, version: int) -> Reply:
    """Reveal the hidden enemies that a reminder listed, unless the fight has changed since `version`."""
    stored = ctx.run_fight()
    if version != stored.version:
        raise Problem(_("The fight has moved on since that message. Use `/enemy reveal`."))
    return await steps.take(ctx, Reveal(tuple(c.id for c in _waiting(stored.fight))))


def reminder(fight: Fight) -> str:
    """A line for the GM that names the hidden enemies who still stand. Empty if there are none."""
    names = [c.name for c in _waiting(fight)]
    return "🙈 " + _("Still hidden: {names}.", names=listed(names)) if names else ""


def reveal_button(stored: StoredFight) -> Button:
    return button(_("Reveal"), RevealButton(stored.id, stored.version), lit=True)


def _waiting(fight: Fight) -> list[Combatant]:
    """The hidden enemies who are standing."""
    return [c for c in in_hiding(fight) if c.standing]


def _cast(stage: Fight, everyone: tuple[str, ...]) -> Lookup[Combatant]:
    return Lookup(stage.combatants, groups={word: list(stage.combatants) for word in (*everyone, *HIDDEN)})


def _matching_lookups(part: str, *casts: Lookup[Combatant]) -> list[Lookup[Combatant]]:
    """The lookups, of visible or of hidden combatants, that one typed name refers to.

    An exact name wins. Otherwise the first lookup that matches does, so a plural means the visible ones. A
    range, such as `Goblin 1-4`, refers to every lookup that it matches.
    """
    if whole := [cast for cast in casts if cast.exact(part)]:
        return whole[:1]
    found = [cast for cast in casts if _names_any(cast, part)]
    return found if part[-1:].isdecimal() else found[:1]


def _names_any(cast: Lookup[Combatant], typed: str) -> bool:
    try:
        return bool(cast.several(typed))
    except Problem as problem:
        return isinstance(problem, Ambiguous)
