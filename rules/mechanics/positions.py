"""Combatants on a map: where they stand, what they reach, and where they can go."""

from collections.abc import Sequence
from functools import lru_cache
from math import dist, inf

from rules.model.conditions import Effect
from rules.model.fight import Combatant, Fight, Side
from rules.model.grid import METRES_PER_SQUARE, Area, BattleMap, Paths, Square, Terrain
from rules.model.refusals import Reason, Refused
from rules.model.sheets import UNARMED, Weapon


def board_of(fight: Fight) -> BattleMap:
    if fight.map is None:
        raise Refused(Reason.NO_MAP)
    return fight.map


def square_of(c: Combatant) -> Square:
    if c.square is None:
        raise Refused(Reason.NO_MAP)
    return c.square


def metres_between(a: Combatant, b: Combatant) -> int | None:
    return None if a.square is None or b.square is None else a.square.metres_to(b.square)


def reach_of(weapon: Weapon | None) -> float:
    """A weapon's range in metres. Every weapon reaches at least the adjacent square."""
    return max(METRES_PER_SQUARE, (weapon or UNARMED).range)


def reaches(board: BattleMap, origin: Square, target: Square, reach: float) -> bool:
    return origin.metres_to(target) <= reach and board.in_sight(origin, target)


def in_range(fight: Fight, actor: Combatant, target: Combatant, weapon: Weapon | None) -> bool:
    """Whether the target is within the weapon's range and in sight. Without a map it is, as the GM judges."""
    return fight.map is None or reaches(fight.map, square_of(actor), square_of(target), reach_of(weapon))


def require_in_range(fight: Fight, actor: Combatant, target: Combatant, weapon: Weapon) -> None:
    if in_range(fight, actor, target, weapon):
        return
    metres = square_of(actor).metres_to(square_of(target))
    if metres <= reach_of(weapon):
        raise Refused(Reason.OUT_OF_SIGHT, target=target.name, metres=metres)
    raise Refused(
        Reason.OUT_OF_RANGE, target=target.name, metres=metres, weapon=weapon.name, reach=weapon.range
    )


def require_on_map(board: BattleMap, square: Square) -> None:
    if square not in board:
        raise Refused(Reason.OFF_THE_MAP, square=square, last=board.last)


def require_free(fight: Fight, square: Square, mover: Combatant | None = None) -> None:
    """Refuse a square on which nobody could stand, or on which someone other than `mover` does."""
    board = board_of(fight)
    require_on_map(board, square)
    if board[square] is Terrain.WALL:
        raise Refused(Reason.SQUARE_IS_WALL, square=square)
    for c in fight.combatants:
        if c.square == square and c.standing and c is not mover:
            raise Refused(Reason.SQUARE_TAKEN, square=square, target=c.name)


def require_room(board: BattleMap, combatants: int) -> None:
    """Refuse a map with fewer floor squares than combatants.

    Callers count the fallen too, so that anyone who is healed has a square to stand on.
    """
    if len(board.floor()) < combatants:
        raise Refused(Reason.MAP_TOO_SMALL, count=combatants)


def edge_square(fight: Fight, side: Side) -> Square | None:
    """The empty square nearest to the middle of a side's edge: left for the party, right for enemies."""
    if (board := fight.map) is None:
        return None
    taken = {c.square for c in fight.combatants}
    return next(square for square in _from_edge(board, side) if square not in taken)


@lru_cache(maxsize=16)
def _from_edge(board: BattleMap, side: Side) -> list[Square]:
    edge, height = 0 if side is Side.PARTY else board.width - 1, board.height
    return sorted(board.floor(), key=lambda s: (abs(s.column - edge), abs(2 * s.row - height + 1), s.row))


def room_to_stand(fight: Fight, fallen: Combatant) -> Square | None:
    """The square on which a fallen combatant gets up: their own or, if it is taken, the nearest free one."""
    if fight.map is None or fallen.square is None:
        return None
    start, floor = fallen.square, fight.map.floor()
    free = floor.without(_held(fight))
    if start in floor and (by_path := next(fight.map.walk(start).to(free), None)):
        return by_path[0]
    return min(free, key=lambda square: (start.steps_to(square), square))


def reachable(fight: Fight, mover: Combatant) -> dict[Square, int]:
    """The squares on which one Move can end, and what each costs."""
    return dict(paths_of(fight, mover).to(_one_move(fight, mover)))


def require_one_move(fight: Fight, mover: Combatant, goal: Square) -> None:
    cost = dict(paths_of(fight, mover).to(Area.of([goal]))).get(goal)
    if cost is not None and cost * METRES_PER_SQUARE <= mover.sheet.metres_a_move:
        return
    nearest = None if cost is None else _towards(fight, mover, goal)
    if cost is None or nearest is None:
        raise Refused(Reason.NO_PATH, target=str(goal))
    metres, reach = cost * METRES_PER_SQUARE, mover.sheet.metres_a_move
    raise Refused(Reason.TOO_FAR, square=goal, metres=metres, reach=reach, nearest=nearest)


def nearest_stance(
    fight: Fight, mover: Combatant, targets: Sequence[Combatant], reach: float
) -> tuple[Combatant, Square] | None:
    """Find the nearest square from which a target is within `reach`, and return that target and square.

    If allies hold every such square, it returns the nearest of theirs, so that the mover can wait behind
    them. None means that no path leads to one.
    """
    board, paths = board_of(fight), paths_of(fight, mover)
    views = [board.seen_from(square_of(target), reach) for target in targets]
    stances = Area.joining(views)
    nearest = next(paths.to(stances.without(_held(fight))), None) or next(paths.to(stances), None)
    if nearest is None:
        return None
    stance, _cost = nearest
    return next(target for target, view in zip(targets, views, strict=True) if stance in view), stance


def approach(fight: Fight, mover: Combatant, target: Combatant, *, any_distance: bool = False) -> Square:
    """Where one Move towards `target` ends: in range of a standing opponent, or beside anyone else."""
    reach = reach_of(mover.weapon if target.side is not mover.side and target.standing else None)
    if reaches(board_of(fight), square_of(mover), square_of(target), reach):
        raise Refused(Reason.ALREADY_IN_RANGE, who=mover.name, target=target.name)
    stance = nearest_stance(fight, mover, [target], reach)
    if stance and any_distance and stance[1] not in _held(fight):
        return stance[1]
    end = None if stance is None else _towards(fight, mover, stance[1])
    if end is None:
        raise Refused(Reason.NO_PATH, target=target.name)
    return end


def _towards(fight: Fight, mover: Combatant, goal: Square) -> Square | None:
    """The square within one Move that is closest to `goal` by path, or None if no Move gets closer."""
    board, start, options = board_of(fight), square_of(mover), _one_move(fight, mover)
    if goal in options:
        return goal
    # The search runs backwards, so it charges each square's terrain instead of the goal's. Subtract that.
    back = board.walk(goal, _blocked(fight, mover)).to(Area.joining([options, Area.of([start])]))
    way: dict[Square, int] = {}
    for square, cost in back:
        # Terrain costs 2 at most, so no later square can be closer.
        if way and cost > min(way.values()) + 2:
            break
        way[square] = cost - board.cost(square)
    closer = [square for square in way if way[square] < way.get(start, inf)]
    return min(
        closer, key=lambda square: (way[square], dist(square, goal), dist(square, start)), default=None
    )


def paths_of(fight: Fight, mover: Combatant) -> Paths:
    return board_of(fight).walk(square_of(mover), _blocked(fight, mover))


def _one_move(fight: Fight, mover: Combatant) -> Area:
    """The free squares that one Move reaches."""
    if mover.has(Effect.ROOTED):
        return Area(0)
    near = paths_of(fight, mover).within(mover.sheet.metres_a_move // METRES_PER_SQUARE)
    return near.without(_held(fight))


def _held(fight: Fight) -> Area:
    return Area.of(c.square for c in fight.combatants if c.hp > 0 and c.square is not None)


def _blocked(fight: Fight, mover: Combatant) -> set[Square]:
    return {square_of(c) for c in fight.opponents(mover)}
