"""Finding which players took part in a fight themselves. Format 1 did not store who made each step."""

from collections.abc import Iterable

from migrations.format_2 import Json, fights

_OWN_MOVES = {
    "acted", "attacked", "distracted", "dodging", "drew", "focused", "gave", "moved", "power_used", "rolled",
    "sheathed", "took_cover", "turn_ended",
}  # fmt: skip


def candidates(fight: Json) -> dict[int, list[Json]]:
    """A format-1 fight's characters by owner, without those whose owner is known not to have taken part."""
    found: dict[int, list[Json]] = {}
    for c, _is_out in fights.characters(fight):
        if c["origin"].get("vouched_by") is None:
            found.setdefault(c["origin"]["owner"], []).append(c)
    return found


def who_played(owners: dict[int, list[Json]], steps: Iterable[list[Json]]) -> set[int]:
    """Those of the `candidates` who joined in a step of their own, or whose character began a step.

    It reads only as many of the log's `steps` as it needs. Release 1.0.0's events have names but no ids.
    """
    by_combatant = {c[field]: owner for owner, own in owners.items() for c in own for field in ("id", "name")}
    played: set[int | None] = set()
    for events in filter(None, steps):
        joined = {event.get("player") for event in events if event["kind"] == "joined"}
        if len(joined) == 1:
            played |= joined
        if events[0]["kind"] in _OWN_MOVES:
            played.add(by_combatant.get(events[0].get("who_id") or events[0].get("who")))
        if played >= owners.keys():
            break
    return {owner for owner in owners if owner in played}
