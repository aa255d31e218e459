"""Reading a command that was typed whole, as the guide writes it: `/atacar alvo:Goblin 1`."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from discord import AppCommandOptionType

_TRUTHS = {"true": True, "sim": True, "false": False, "não": False, "nao": False}


def read(text: str, catalogue: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
    """Turn typed text into simcord's request to run a command, given its catalogue of commands.

    Raises `ValueError` if the text names no command, or has words that belong to no option.
    """
    typed = " ".join(text.removeprefix("/").split())
    for command in catalogue:
        name = command["invocation"]
        if f"{typed} ".startswith(f"{name} "):
            return {
                "command_id": command["commandId"],
                "path": command["path"],
                "schema_fingerprint": command["schemaFingerprint"],
                "options": _options(typed.removeprefix(name), command["options"]),
            }
    raise ValueError("no such command")


def _options(text: str, declared: Sequence[Mapping[str, Any]]) -> dict[str, str | bool]:
    """Split text at the names of the command's options. A value runs up to the next name."""
    kinds = {option["name"]: option["type"] for option in declared}
    stray, *parts = re.split(rf" ({'|'.join(kinds)}):", text) if kinds else [text]
    if stray:
        raise ValueError("text outside any option")
    options: dict[str, str | bool] = {}
    for name, value in zip(parts[::2], map(str.strip, parts[1::2]), strict=True):
        is_boolean = kinds[name] == AppCommandOptionType.boolean.name
        options[name] = _TRUTHS.get(value.lower(), value) if is_boolean else value
    return options
