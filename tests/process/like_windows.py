"""The bot with asyncio's own event loop, no signal handlers and no `LANG`, as on Windows."""

import asyncio
import locale

from bot import cli
from bot.hosting import system


def _unsupported(*arguments):
    raise NotImplementedError


def main(argv):
    system.new_loop = asyncio.new_event_loop
    asyncio.SelectorEventLoop.add_signal_handler = _unsupported
    locale.getlocale = lambda *category: ("Portuguese_Brazil", "1252")
    return cli.main(argv)
