"""The list of features, in the order of the command reference."""

from bot.cogs.asking import feature as asking
from bot.cogs.bag import feature as bag
from bot.cogs.campaigns import feature as campaigns
from bot.cogs.combat import feature as combat
from bot.cogs.compendium import feature as compendium
from bot.cogs.diagnosis import feature as diagnosis
from bot.cogs.dice import feature as dice
from bot.cogs.encounters import feature as encounters
from bot.cogs.help import feature as help_pages
from bot.cogs.maps import feature as maps
from bot.cogs.pace import feature as pace
from bot.cogs.powers import feature as powers
from bot.cogs.privacy import feature as privacy
from bot.cogs.sheets import feature as sheets
from bot.cogs.simulation import feature as simulation
from bot.interactions import which
from bot.interactions.registry import Registry

FEATURES = (
    combat,
    powers,
    bag,
    sheets,
    compendium,
    encounters,
    campaigns,
    maps,
    pace,
    dice,
    asking,
    simulation,
    help_pages,
    diagnosis,
    privacy,
)


def registered() -> Registry:
    """Every feature's commands, buttons and forms. Raises `TypeError` if a button has no handler."""
    registry = Registry()
    registry.buttons(which.answer)
    for feature in FEATURES:
        feature.setup(registry)
    registry.require_handlers()
    return registry
