"""What the sheets feature adds to the bot."""

from bot.cogs.compendium import listing
from bot.cogs.sheets import characters, commands, form, list_form, unknown_names
from bot.interactions.registry import Registry


def setup(registry: Registry) -> None:
    registry.commands(commands.Sheets, commands.Rest)
    registry.buttons(commands.delete, commands.rest, commands.switch, commands.unfold, commands.undo)
    registry.buttons(commands.show_diary, commands.ask_presence, commands.set_presence)
    registry.buttons(form.ask, form.ask_new, form.ask_changes)
    registry.buttons(list_form.ask, list_form.ask_which_weapons, unknown_names.answer)
    registry.forms(form.save_new, form.save_changes, list_form.save)
    listing.PAGES["sheet"] = characters.list_page
