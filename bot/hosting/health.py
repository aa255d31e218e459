"""The HTTP server for `/healthz` and `/metrics`."""

import asyncio
from collections.abc import Callable

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from sqlalchemy import select

from bot.hosting import metrics
from bot.i18n import _
from bot.problem import Problem
from bot.storage import tables
from bot.storage.engine.database import Database, Unavailable

PROBE_SECONDS = 2


async def serve(
    host: str,
    port: int,
    database: Database,
    has_started: Callable[[], bool],
    gateway_is_up: Callable[[], bool],
) -> web.AppRunner:
    """Start serving `/healthz` and `/metrics`.

    The database is not probed until the bot `has_started`, because it may still lack its tables or be too
    new.
    """

    async def probe() -> dict[str, bool]:
        parts = {"gateway": gateway_is_up(), "database": has_started() and await _answers(database)}
        for part, up in parts.items():
            metrics.healthy.labels(part).set(up)
        return parts

    async def health(request: web.Request) -> web.Response:
        parts = await probe()
        return web.json_response(parts, status=200 if all(parts.values()) else 503)

    async def report(request: web.Request) -> web.Response:
        await probe()
        return web.Response(
            body=generate_latest(metrics.registry), headers={"Content-Type": CONTENT_TYPE_LATEST}
        )

    app = web.Application()
    app.add_routes([web.get("/healthz", health), web.get("/metrics", report)])
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        await web.TCPSite(runner, host, port).start()
    except OSError as error:
        await runner.cleanup()
        raise Problem(_("I cannot listen on HEALTH_PORT: {error}. Choose another.", error=error)) from None
    return runner


async def _answers(database: Database) -> bool:
    try:
        async with asyncio.timeout(PROBE_SECONDS), database.reading() as db:
            await db.execute(select(tables.campaigns.c.id).limit(1))
    except (Unavailable, TimeoutError):
        return False
    return True
