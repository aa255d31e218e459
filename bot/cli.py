"""The `peleja` command. Each subcommand imports only what it needs."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from bot.hosting import system
from bot.hosting.settings import Settings
from bot.i18n import _, speaking
from bot.problem import Problem
from rules.model.dice import Dice, RandomDice

__all__ = ["main"]


def main(argv: Sequence[str] | None = None, *, dice: Dice | None = None) -> int:
    """Run the bot or a subcommand, and return the exit status. `dice` rolls every die that players see."""
    system.escape_unencodable_output()
    with speaking(system.language()):
        arguments = _parser().parse_args(argv)
        try:
            _dispatch(arguments, dice or RandomDice())
        except Problem as problem:
            print(problem.text, file=sys.stderr)
            return 1
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="peleja", description=_("Run the bot. Settings come from the environment or .env.")
    )
    commands = parser.add_subparsers(dest="command")
    backup = commands.add_parser("backup", help=_("copy the database, even while the bot runs"))
    backup.add_argument("file", type=Path, metavar="FILE")
    copy = commands.add_parser("copy", help=_("copy everything into an empty SQLite or PostgreSQL database"))
    copy.add_argument("url", metavar="URL")
    demo = commands.add_parser("demo", help=_("play in the browser, with no token"))
    demo.add_argument("--port", type=int, help=_("the port on 127.0.0.1; by default, any free one"))
    demo.add_argument("--no-browser", action="store_true", help=_("only print the address"))
    return parser


def _dispatch(arguments: argparse.Namespace, dice: Dice) -> None:
    if arguments.command == "demo":
        from bot import demo

        demo.run(dice, port=arguments.port, open_browser=not arguments.no_browser)
    elif arguments.command == "backup":
        from bot.storage.maintenance.backup import back_up

        back_up(Settings.load().url, arguments.file)
        print(_("Backup written to {path}.", path=arguments.file))
    elif arguments.command == "copy":
        from bot.storage.maintenance.copying import copy

        rows = copy(Settings.load().url, arguments.url)
        print(
            _(
                "Copied {count} rows, and the counts match. Now set DATABASE_URL to the new database.",
                count=rows,
            )
        )
    else:
        from bot import serving

        serving.run(Settings.load(), dice)
