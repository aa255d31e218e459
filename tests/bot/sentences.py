"""Finding every translatable sentence in the source. Calls inside f-strings count too."""

import ast
from pathlib import Path

import bot

SOURCE = Path(bot.__file__).parent


def sentences():
    """Yield the file, the context and the message id of each call with literal text."""
    for path in sorted(SOURCE.rglob("*.py")):
        calls = [node for node in ast.walk(ast.parse(path.read_text("utf-8"))) if isinstance(node, ast.Call)]
        for call in sorted(calls, key=lambda node: node.lineno):
            texts = tuple(arg.value for arg in call.args[:2] if isinstance(arg, ast.Constant))
            match getattr(call.func, "id", None), texts:
                case "_" | "N_", (message,):
                    yield path.relative_to(SOURCE).as_posix(), None, message
                case "ngettext", (_, _):
                    yield path.relative_to(SOURCE).as_posix(), None, texts
                case "pgettext", (context, message):
                    yield path.relative_to(SOURCE).as_posix(), context, message
