"""The game's terms and quantities as text, in the current language."""

from fractions import Fraction
from functools import lru_cache
from math import floor

from bot.i18n import N_, _, ngettext, number
from bot.markup import plain
from rules import Power, Until
from rules.events import Health
from rules.model.conditions import Condition, Effect
from rules.model.dice import Mode
from rules.model.fight import SECONDS_PER_ROUND, Band, Ending
from rules.model.grid import Terrain
from rules.model.powers import Bearer, Recharge
from rules.model.sheets import IMPROVISED, UNARMED, Group, Sheet, Weapon

BAR_SEGMENTS = 6

escaped = lru_cache(maxsize=512)(plain)
"""`markup.plain` with a cache, for the names of Traits and conditions, which a long step repeats."""

_TERMS: dict[object, str] = {
    Band.BEFORE: N_("Before the enemies"),
    Band.ENEMIES: N_("Enemies"),
    Band.AFTER: N_("After the enemies"),
    Ending.VICTORY: N_("Victory"),
    Ending.OBJECTIVE: N_("Objective met"),
    Ending.DEFEAT: N_("Defeat"),
    Ending.FLIGHT: N_("Flight"),
    Group.LIGHT: N_("light"),
    Group.HEAVY: N_("heavy"),
    Group.RANGED: N_("ranged"),
    Mode.NORMAL: N_("normal"),
    Mode.ADVANTAGE: N_("Advantage"),
    Mode.DISADVANTAGE: N_("Disadvantage"),
    # The Advantage and Disadvantage effects compare equal to the modes above, and share their entries.
    Effect.NO_ACTION: N_("no Actions"),
    Effect.EXPOSED: N_("attackers have Advantage"),
    Effect.PROTECTED: N_("attackers have Disadvantage"),
    Effect.ROOTED: N_("cannot move"),
    Until.NEXT_TEST: N_("for one Test"),
    Until.DEFENCE: N_("until a Save Test is passed"),
    Until.NEXT_TURN: N_("until the next turn"),
    Until.REST: N_("until a full rest"),
    Until.REMOVED: N_("until removed"),
    Terrain.OPEN: N_("open ground"),
    Terrain.WALL: N_("wall"),
    Terrain.COVER: N_("cover"),
    Terrain.DIFFICULT: N_("difficult ground"),
}
_WEAPONS = {UNARMED.name: N_("Unarmed"), IMPROVISED.name: N_("Improvised")}


def term(value: Band | Ending | Group | Mode | Effect | Until | Terrain) -> str:
    return _(_TERMS[value])


def weapon_name(weapon: Weapon | None) -> str:
    """A weapon's name as plain text, which the caller escapes. Only the two built-in names are translated."""
    name = (weapon or UNARMED).name
    return _(_WEAPONS[name]) if name in _WEAPONS else name


def proficiencies(sheet: Sheet) -> str:
    """The groups and single weapons with which a sheet rolls 2d6, escaped. Empty if there are none."""
    weapons = (plain(weapon_name(weapon)) for weapon in sheet.proficient_weapons)
    return ", ".join([*map(term, sheet.proficient), *weapons])


def metres(distance: float) -> str:
    return f"{number(distance)} m"


def actions(count: int) -> str:
    return ngettext("{n} Action", "{n} Actions", count)


def uses(count: int) -> str:
    return ngettext("{n} use", "{n} uses", count)


def item(name: str, count: int) -> str:
    """An item and its count, as plain text, which the caller escapes. A secret item has an empty name."""
    if not name:
        return _("a secret item") + f" ×{count}" * (count != 1)
    return f"{name} ×{count}"


def squad(name: str, count: int | str) -> str:
    """A creature and how many there are, as `Goblin ×2` or `Lobo ×1d4`. A single one is just its name."""
    return name if str(count) == "1" else f"{name} ×{count}"


def power_name(power: Power, bearer: Bearer) -> str:
    """The power's name and remaining uses, as plain text. The caller escapes it."""
    left = power.uses_left(bearer)
    if left is not None and (power.recharge is Recharge.NEVER or left > (power.uses or 0)):
        return item(power.name, left)
    return power.name if left is None else f"{power.name} ({left}/{power.uses})"


def duration(seconds: int) -> str:
    """Format a duration in the largest unit that divides it exactly, such as `2 h` or `90 min`."""
    size, unit = next(
        scale for scale in ((86400, "d"), (3600, "h"), (60, "min"), (1, "s")) if seconds % scale[0] == 0
    )
    return f"{seconds // size} {unit}"


def signed(amount: int) -> str:
    return f"{amount:+}".replace("-", "−")


def hit_points(hp: int, max_hp: int) -> str:
    return _("{hp}/{max_hp} HP", hp=hp, max_hp=max_hp)


def health(of: Health) -> str:
    """A combatant's HP as text, or a word such as "hurt" if the numbers are secret."""
    return wounds(of.hp, of.max_hp) if of.secret else hit_points(of.hp, of.max_hp)


def severity(hp: int, max_hp: int) -> int:
    """How hurt someone looks: 0 if unhurt, 1 if hurt, 2 with a third of their HP or less, and 3 if down."""
    return (hp < max_hp) + (3 * hp <= max_hp) + (hp == 0)


def wounds(hp: int, max_hp: int, count: int = 1) -> str:
    """The word for how hurt `count` combatants look, which gives away none of their numbers."""
    match severity(hp, max_hp):
        case 0:
            return ngettext("unhurt", "unhurt", count)
        case 1:
            return ngettext("hurt", "hurt", count)
        case 2:
            return _("badly hurt")
        case _:
            return _("down")


def bar(hp: int, max_hp: int) -> str:
    """Draw an HP bar. It is full only at maximum HP, and empty only at 0.

    It is inline code of a fixed length, so that the names after several bars line up in any font.
    """
    filled = max(hp * BAR_SEGMENTS // max_hp, 1 if hp else 0)
    return f"`{'█' * filled}{'░' * (BAR_SEGMENTS - filled)}`"


def condition(held: Condition, *, of_power: bool = False) -> str:
    """A condition's name and details, escaped. `of_power` words it for the power that gives it."""
    details = [term(held.effect)] if held.effect else []
    if held.damage:
        details.append(_("{points} damage per turn", points=held.damage))
    if of_power and held.until is Until.NEXT_TURN:
        details.append(_("until its user's next turn"))
    elif held.until:
        details.append(term(held.until))
    if held.rounds is not None:
        details.append(ngettext("{n} round", "{n} rounds", held.rounds))
    return escaped(held.name) + (f" ({', '.join(details)})" if details else "")


def game_time(rounds: int) -> str:
    minutes, seconds = divmod(rounds * SECONDS_PER_ROUND, 60)
    return f"{minutes} min {seconds} s" if minutes else f"{seconds} s"


def decimal(value: Fraction, places: int) -> str:
    """Format a fraction with `places` decimals, rounding halves up from the exact value."""
    scale = 10**places
    return number(floor(value * scale + Fraction(1, 2)) / scale, places, fixed=True)


def percent(chance: Fraction) -> str:
    return decimal(100 * chance, 1) + "%"
