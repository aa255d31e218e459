"""Two changes to discord.py, made when this is imported."""

import json
from typing import Any

import discord
import orjson


def _from_json(text: str) -> Any:
    """orjson refuses half a surrogate pair, and a frame that fails ends the process."""
    try:
        return orjson.loads(text)
    except orjson.JSONDecodeError:
        return json.loads(text)


def _callback_response(*, data: Any, **rest: Any) -> discord.InteractionCallbackResponse:
    """Discord sends each answer back whole. Only its id is used, so no `Message` is built of it."""
    return discord.InteractionCallbackResponse(data={"interaction": data["interaction"]}, **rest)


discord.utils._from_json = _from_json  # type: ignore[assignment]
discord.interactions.InteractionCallbackResponse = _callback_response  # type: ignore[assignment,misc]
