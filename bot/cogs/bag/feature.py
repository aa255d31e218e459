"""What the bag feature adds to the bot."""

from bot.cogs.bag import commands, forms
from bot.interactions.registry import Registry


def setup(registry: Registry) -> None:
    registry.commands(commands.Bags)
    registry.buttons(commands.show, forms.ask_changes, forms.ask_gift, forms.ask_loot)
    registry.forms(forms.change, forms.give, forms.give_loot)
