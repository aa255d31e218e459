"""Every feature's commands, in the order of the reference."""

from bot.cogs.campaigns.commands import Campaigns
from bot.cogs.combat.commands.actions import Actions
from bot.cogs.combat.commands.enemies import Enemies
from bot.cogs.combat.commands.fights import Fights, Table
from bot.cogs.compendium.commands import Bestiary, Traits, Weapons
from bot.cogs.dice.commands import Rolls
from bot.cogs.help.commands import Forgetting, Help
from bot.cogs.maps.commands import Maps
from bot.cogs.sheets.commands import Sheets
from bot.interactions.router import Presses

COGS = (
    Actions,
    Table,
    Fights,
    Enemies,
    Sheets,
    Weapons,
    Bestiary,
    Traits,
    Campaigns,
    Maps,
    Rolls,
    Help,
    Forgetting,
    Presses,
)
