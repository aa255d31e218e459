"""Who may run a diagnosis, and how many may run at once."""

from collections.abc import Iterator
from contextlib import contextmanager

from bot.i18n import _
from bot.interactions.request import Request
from bot.problem import Problem

_busy_servers = set[int]()


def require_manager(request: Request) -> None:
    """Refuse anyone without Manage Server. A server's settings can show the command to other people."""
    if not request.caller.manages_server:
        raise Problem(_("Only someone with Manage Server can check the bot. Ask one of them."))


@contextmanager
def checking(request: Request) -> Iterator[None]:
    """Run a slow check for a manager, with a "thinking" placeholder. A server runs one at a time."""
    require_manager(request)
    server = request.caller.guild
    if server in _busy_servers:
        raise Problem(_("Another check is running in this server. Try again in a few seconds."))
    request.responder.first.defer(placeholder=True)
    _busy_servers.add(server)
    try:
        yield
    finally:
        _busy_servers.remove(server)
