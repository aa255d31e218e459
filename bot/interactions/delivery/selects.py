"""Resetting the select menus of a message after a pick that did not edit it.

A client keeps showing the picked option, and sends nothing when it is picked again. Without a reset, a
cancelled form could not be reopened, nor a refused pick repeated.
"""

import discord
from cachetools import LRUCache

from bot.interactions.delivery.posting import Post, Poster
from bot.ui.reply import Reply

MESSAGES = 1000

_recent = LRUCache[tuple[Poster, int], Post](MESSAGES)


def remember(poster: Poster, reply: Reply, post: Post) -> None:
    """Keep the token of a message that has a select, since the channel cannot edit a private message."""
    if any(isinstance(part, discord.ui.Select) for row in reply.rows for part in row):
        _recent[poster, post.message] = post


def view_on(message: discord.Message) -> discord.ui.View:
    """The components that a message has, ready to be sent again."""
    view = discord.ui.View.from_message(message, timeout=None)
    view.stop()
    for item in view.children:
        # Discord leaves `required` out of what it sends, and refuses a required select that may be empty.
        if isinstance(item, discord.ui.Select):
            item.required = item.min_values > 0
    return view


async def reset(poster: Poster, pick: discord.Interaction) -> None:
    """Edit the message of an answered pick with the components that it already has."""
    message = pick.message
    assert message is not None
    view = view_on(message)
    without_token = Post(message.channel.id, message.id, private=message.flags.ephemeral)
    post = _recent.get((poster, message.id), without_token)
    await poster.set_view(post, view)
    # The pick's own token is the last resort: after a form, Discord does not promise that it can edit.
    if post.private and not post.token and pick.response.type is discord.InteractionResponseType.modal:
        await pick.edit_original_response(view=view)
