"""What the pace feature adds to the bot. Its command is part of `/campanha`."""

from functools import partial

from bot.cogs.pace import leaving_orders
from bot.interactions.registry import Registry


def setup(registry: Registry) -> None:
    pick = partial(leaving_orders.pick, registry)
    registry.buttons(leaving_orders.leave, leaving_orders.offer_moves, pick, leaving_orders.cancel)
    registry.forms(pick)
