"""Run a bot against the stand-in: `python -m tests.loopback.launch URL MODULE [ARGUMENT...]`."""

import importlib
import sys

import discord.gateway
import discord.http
import yarl

if __name__ == "__main__":
    url, module, *arguments = sys.argv[1:]
    discord.http.Route.BASE = f"{url}/api/v10"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(url).with_scheme("ws") / "gateway/"
    sys.exit(importlib.import_module(module).main(arguments))
