"""The commands: a thin cog for each family."""

from bot.cogs import actions, campaigns, dice, enemies, fights, maps, presses, service, sheets, shelves

COGS = (
    actions.Actions,
    fights.Table,
    fights.Fights,
    enemies.Enemies,
    sheets.Sheets,
    shelves.Weapons,
    shelves.Bestiary,
    shelves.Traits,
    campaigns.Campaigns,
    maps.Maps,
    dice.Rolls,
    service.Help,
    service.Forgetting,
    presses.Presses,
)
