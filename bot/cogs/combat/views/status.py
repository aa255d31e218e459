"""Whose turn it is, and whom to ping. A turn with no Actions left counts as already passed."""

from typing import NamedTuple

from bot.cogs.combat.views.folding import folded
from bot.i18n import _, ngettext
from bot.markup import bold, listed
from bot.ui import words
from rules import Combatant, Fight
from rules.mechanics import turns
from rules.mechanics.departures import is_decided
from rules.model.fight import Phase, Side

MOST_NAMED = 4


def as_displayed(fight: Fight) -> Fight:
    """The fight as the board shows it: if the current turn is spent, the next combatant is already active.

    HP are left as they are, since the effects of ending that turn have not been applied yet.
    """
    if awaits_end(fight):
        return fight.but(active=None)
    ahead = turns.upcoming(fight)
    if ahead is fight:
        return fight
    everyone = zip(ahead.combatants, fight.combatants, strict=True)
    return ahead.but(
        combatants=tuple(new if new.hp == old.hp else new.but(hp=old.hp) for new, old in everyone)
    )


def awaits_end(fight: Fight) -> bool:
    """Whether a side is beaten and nobody is dying, so that the GM only has to end the fight."""
    return is_decided(fight) and not any(c.dying for c in fight.combatants)


def whose_move(fight: Fight, gm: int) -> int | None:
    """The user whom the fight is waiting for, or None if it has not started or has ended."""
    up = turns.upcoming(fight).pointed
    return (
        (gm if awaits_end(fight) or up is None else up.player or gm) or None
        if fight.phase is Phase.FIGHTING
        else None
    )


class Turn(NamedTuple):
    """What a fight is waiting for: a short name, such as whose turn it is, and a detail that may be empty."""

    name: str
    detail: str = ""


def turn(fight: Fight) -> Turn:
    if fight.phase is Phase.INITIATIVE:
        return Turn(_("Initiative"), _("The players roll initiative, and then the GM starts the fight."))
    if awaits_end(fight):
        return Turn(_("Fight decided"), _who_is_beaten(fight))
    fight = turns.upcoming(fight)
    if fight.paused:
        why = _("Too many lost turns in a row to skip at once. The GM continues with `/next`.")
        return Turn(_("Paused"), why)
    if fight.pointed is None:
        return Turn(_("Paused"), _("Nobody can act."))
    detail = _("Save Test against death") if fight.pointed.dying else words.actions(fight.actions_left)
    return Turn(_("{who}'s turn", who=bold(fight.pointed.name)), detail)


def turn_line(fight: Fight) -> str:
    return " · ".join(filter(None, turn(fight)))


def who_may_go_first(fight: Fight) -> str:
    """Name those who may act before the combatant whose turn it is. Empty if nobody may."""
    others = [c.name for c in turns.takers(fight)]
    if not others:
        return ""
    names = listed(folded(others), MOST_NAMED)
    return ngettext("may go first: {names}", "may go first: {names}", len(others), names=names)


def _who_is_beaten(fight: Fight) -> str:
    """Say which side is beaten. It only "has fallen" if none of it fled or surrendered."""
    side = Side.ENEMY if fight.standing(Side.PARTY) else Side.PARTY
    some_left = any(c.side is side and c.departure for c in fight.departed) or any(
        group.side is side and (group.fled or group.surrendered) for group in fight.departed_totals
    )
    if side is Side.ENEMY:
        if some_left:
            return _("No enemies are left. The GM can end the fight.")
        return _("All the enemies are down. The GM can end the fight.")
    if some_left:
        return _("No characters are left. The GM can end the fight.")
    return _("The whole party is down. The GM can end the fight.")


def user_to_ping(before: Fight, after: Fight, gm: int) -> int | None:
    """The user to ping because a step has brought their turn, or None if nobody needs a new ping."""
    if after.phase is not Phase.FIGHTING:
        return None
    if awaits_end(after):
        return None if awaits_end(before) else gm or None
    before, after = (before if awaits_end(before) else turns.upcoming(before)), turns.upcoming(after)
    was, up = before.pointed, after.pointed
    if after.paused and not before.paused:
        return gm or None
    if up is None or after.touched:
        return None
    if was and before.round == after.round and not awaits_end(before):
        same_person = (was.player or gm) == (up.player or gm)
        came_back = up.id in before and before[up.id].started == after.round > before[up.id].finished
        if same_person or (came_back and before[up.id].player == up.player):
            return None
    return up.player or gm or None


def of_new_band(before: Fight, after: Fight) -> list[Combatant]:
    """Those yet to play in the band that a step has just started. Empty if it started no band."""
    before, after = turns.upcoming(before), turns.upcoming(after)
    if awaits_end(after) or (before.round, before.band) == (after.round, after.band):
        return []
    return turns.ready(after)
