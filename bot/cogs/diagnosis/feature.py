"""What the diagnosis feature adds to the bot."""

from bot.cogs.diagnosis import commands, sample_form, sample_posts
from bot.interactions.registry import Registry


def setup(registry: Registry) -> None:
    registry.commands(commands.Diagnosis)
    registry.buttons(sample_form.ask, sample_form.echo_picks, sample_posts.answer_slowly, sample_posts.ping)
    registry.forms(sample_form.echo_answers)
