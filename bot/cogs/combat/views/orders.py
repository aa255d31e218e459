"""Text for the orders (moves left in advance for a turn) that a player has given a combatant."""

from collections.abc import Collection, Sequence

from bot.cogs.combat.core.buttons import CancelOrdersButton, OrderMenuButton
from bot.i18n import N_, _, pgettext
from bot.markup import bold, clip, plain
from bot.models.compendium import Compendium
from bot.ui import words
from bot.ui.components import Button, button
from rules import (
    Attack,
    Combatant,
    Distract,
    Dodge,
    Draw,
    Escape,
    Fight,
    Flee,
    Focus,
    Give,
    Improvise,
    Move,
    Sheathe,
    Stabilise,
    Survive,
    TakeCover,
    UseAbility,
    UsePower,
)
from rules.engine import Action
from rules.events import Event, PowerUsed

_NAMES: dict[type[Action], str] = {
    Attack: N_("Attack"),
    Distract: N_("Distract"),
    Draw: N_("Draw"),
    Escape: N_("Save Test"),
    Flee: N_("Flee"),
    Give: N_("Give"),
    Improvise: N_("Other Action"),
    Move: N_("Move"),
    Sheathe: N_("Sheathe"),
    Stabilise: N_("Stabilise"),
    Survive: N_("Save Test"),
    TakeCover: N_("Cover"),
    UseAbility: N_("Ability Test"),
}
LONGEST_DETAIL = 60


def order_list(fight: Fight, c: Combatant, orders: Sequence[Action]) -> str:
    lines = [f"{place}. {_described(fight, order)}" for place, order in enumerate(orders, 1)]
    return "\n".join(["📝 " + _("Orders for {who}'s turn:", who=bold(c.name)), *lines])


def cancel(fight: int) -> Button:
    return button(_("Cancel orders"), CancelOrdersButton(fight))


def leave(fight: int, c: Combatant, *, named: bool = False) -> Button:
    return button(_("Leave an order") + f": {c.name}" * named, OrderMenuButton(fight, c.id), lit=True)


def secrets_in(c: Combatant, orders: Sequence[Action], compendium: Compendium) -> set[str]:
    """The names of the secret powers, weapons and items that a combatant's orders may mention."""
    names = {power.name for power in c.sheet.powers if power.secret}
    names.update(entry.name for shelf in (compendium.weapons, compendium.powers) for entry in shelf.secrets())
    return names.union(*(order.secrets for order in orders if isinstance(order, Give)))


def in_public(fight: Fight, orders: Sequence[Action], secrets: Collection[str]) -> list[str]:
    """Describe each order for the whole table to read."""
    return [_described(fight, order, secrets) for order in orders]


def played_in(kind: type[Action], step: Sequence[Event]) -> str:
    """Describe an order that was played, from the kind of its Action and the events of its step."""
    power = next((plain(event.power) for event in step if isinstance(event, PowerUsed)), "")
    target = next(filter(None, (getattr(event, "target", None) for event in step)), "")
    return " · ".join(
        filter(None, [(power or _("a power")) if kind is UsePower else _name(kind), plain(target)])
    )


def dropped(who: str, orders: Sequence[str], reason: str) -> str:
    """The lines that tell a player which of their orders will not count, and why."""
    heading = "📝 " + _("{who}'s orders were cancelled. {reason}", who=bold(who), reason=reason)
    return "\n".join([heading, *(f"- {order}" for order in orders)])


def _name(kind: type[Action]) -> str:
    if kind in (Focus, Dodge):
        return pgettext("button", "Focus") if kind is Focus else pgettext("button", "Dodge")
    return _(_NAMES[kind])


def _described(fight: Fight, order: Action, secrets: Collection[str] = ()) -> str:
    """Describe an order in one line: its name, then any target, weapon, items, square and description."""
    if isinstance(order, UsePower):
        name = _("a power") if order.power in secrets else plain(order.power)
    else:
        name = _name(type(order))
    fields = vars(order)
    targets = [fight[who].name for who in fields.get("targets", [fields.get("target")]) if who in fight]
    weapon, items = fields.get("weapon"), fields.get("items", ())
    details = [
        ", ".join(targets),
        weapon and weapon.name not in secrets and weapon.name,
        ", ".join(words.item("" if item.name in secrets else item.name, item.count) for item in items),
        *map(fields.get, ("square", "note", "description")),
    ]
    return " · ".join([name, *(plain(clip(str(detail), LONGEST_DETAIL)) for detail in details if detail)])
