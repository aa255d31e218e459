"""What only Discord can draw, put into a text as it is sent: dice faces, and commands that can be tapped.

Texts are written without them, which is how they stay in files, and until the application's ids are known.
"""

import re

FACES: dict[str, str] = {}
"""By a die as `rolls.faces` writes it, its emoji."""
COMMANDS: dict[str, str] = {}
"""By a command's registered name, its id. Discord links no translated name."""

_DIE = r"(?:\*\*[3-6]\*\*✓|[1-4])"
_ROLL = re.compile(rf"🎲 ({_DIE}(?: · {_DIE})*)(?= →|  |$)", re.MULTILINE)
_COMMAND = re.compile(r"(?<!\\)`/(([a-z]+)(?: [a-z]+)?)`")


def decorated(text: str, room: int) -> str:
    """The text as it was, if the ids would take it past `room`."""
    drawn = _ROLL.sub(_faces, text) if "🎲" in text else text
    drawn = _COMMAND.sub(_link, drawn) if "`/" in drawn else drawn
    return drawn if len(drawn) <= room else text


def _faces(roll: re.Match[str]) -> str:
    dice = roll[1].split(" · ")
    return " ".join(FACES[die] for die in dice) if FACES.keys() >= set(dice) else roll[0]


def _link(command: re.Match[str]) -> str:
    return f"</{command[1]}:{COMMANDS[command[2]]}>" if command[2] in COMMANDS else command[0]
