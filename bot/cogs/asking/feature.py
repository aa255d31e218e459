"""What the asking feature adds to the bot."""

from bot.cogs.asking import commands, form
from bot.interactions.registry import Registry


def setup(registry: Registry) -> None:
    registry.commands(commands.Asking)
    registry.buttons(commands.roll, commands.undo, form.open_form)
    registry.forms(form.submit)
