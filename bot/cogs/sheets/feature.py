"""What the sheets feature adds to the bot."""

from bot.cogs.compendium import listing
from bot.cogs.sheets import characters, commands, form, trait_form
from bot.interactions.registry import Registry


def setup(registry: Registry) -> None:
    registry.commands(commands.Sheets, commands.Rest)
    registry.buttons(commands.delete, commands.rest, commands.switch, commands.undo)
    registry.buttons(commands.show_diary, commands.ask_presence, commands.set_presence)
    registry.buttons(form.ask, form.ask_changes, trait_form.ask)
    registry.forms(form.save, form.save_changes, trait_form.save)
    listing.PAGES["sheet"] = characters.list_page
