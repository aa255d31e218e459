"""`python -m bot`, or this file as a host's main one."""

import sys
from pathlib import Path

if __name__ == "__main__":
    if not __package__:
        sys.path[0] = str(Path(__file__).resolve().parents[1])
    from bot.cli import main

    sys.exit(main())
