"""The bot where the event loop has no signal handlers and the system no `LANG`, as on Windows."""

import asyncio
import locale

from bot import cli


def _unsupported(*arguments):
    raise NotImplementedError


def main(argv):
    asyncio.SelectorEventLoop.add_signal_handler = _unsupported
    locale.getlocale = lambda *category: ("Portuguese_Brazil", "1252")
    return cli.main(argv)
