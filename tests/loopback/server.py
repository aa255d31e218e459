"""The REST routes that a slash-command bot uses, with Discord's rules on deadlines and visibility."""

import json
import socket
import time

from aiohttp import web

from tests.loopback.exchange import EPHEMERAL, Exchange, Json
from tests.loopback.gateway import Gateway
from tests.loopback.messages import APP_ID, BOT_USER, Messages, snowflake

TOKEN = "loopback.token.value"
DEADLINE_SECONDS = 3

_MESSAGE, _DEFERRED_MESSAGE = 4, 5


def _reply(body: object, status: int = 200) -> web.Response:
    # discord.py compares the header exactly, so it must carry no charset.
    return web.Response(body=json.dumps(body).encode(), status=status, content_type="application/json")


def _error(status: int, code: int, message: str) -> web.Response:
    return _reply({"code": code, "message": message}, status)


async def _body(request: web.Request) -> Json:
    """The JSON, with any uploads under the message's `files`."""
    if request.content_type != "multipart/form-data":
        return dict(await request.json())
    form = await request.post()
    body: Json = json.loads(str(form["payload_json"]))
    uploads = [field for field in form.values() if isinstance(field, web.FileField)]
    body.get("data", body)["files"] = {upload.filename: upload.file.read() for upload in uploads}
    return body


class Discord:
    def __init__(self) -> None:
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        self.gateway, self.messages = Gateway(self.url), Messages(self.url)
        self.exchanges: dict[str, Exchange] = {}
        self.logins = 0
        self.registrations = 0
        self.faults: list[str] = []

    async def start(self) -> None:
        app = web.Application(client_max_size=32 << 20)
        api, hook = "/api/v10", "/api/v10/webhooks/{app}/{token}"
        app.add_routes([
            web.get("/gateway/", self.gateway.connect),
            web.get("/files/{id}", self._download),
            web.get(api + "/users/@me", self._log_in),
            web.get(api + "/oauth2/applications/@me", self._application),
            web.get(api + "/gateway/bot", self._gateway_info),
            web.put(api + "/applications/{app}/commands", self._register),
            web.post(api + "/interactions/{id}/{token}/callback", self._callback),
            web.post(hook, self._follow_up),
            web.patch(hook + "/messages/@original", self._edit_original),
            web.delete(hook + "/messages/@original", self._delete_original),
            web.post(api + "/channels/{channel}/messages", self._send),
            web.route("*", api + "/channels/{channel}/messages/{message}", self._change),
            web.route("*", "/{path:.*}", self._unknown),
        ])  # fmt: skip
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.2)
        await self._runner.setup()
        await web.SockSite(self._runner, self._listener, backlog=2048).start()

    async def stop(self) -> None:
        await self._runner.cleanup()

    async def deliver(self, interaction: Json) -> Exchange:
        """Delivering one again gives its first exchange."""
        exchange = self.exchanges.setdefault(interaction["token"], Exchange(interaction))
        await self.gateway.deliver(interaction)
        return exchange

    async def _download(self, request: web.Request) -> web.Response:
        return web.Response(body=self.messages.files[request.match_info["id"]])

    async def _log_in(self, request: web.Request) -> web.Response:
        self.logins += 1
        if request.headers.get("Authorization") != f"Bot {TOKEN}":
            return _error(401, 0, "401: Unauthorized")
        return _reply(BOT_USER)

    async def _application(self, request: web.Request) -> web.Response:
        return _reply({
            "id": APP_ID, "name": "Peleja", "description": "", "icon": None, "bot_public": True,
            "bot_require_code_grant": False, "owner": BOT_USER, "verify_key": "", "flags": 0,
        })  # fmt: skip

    async def _gateway_info(self, request: web.Request) -> web.Response:
        limit = {"total": 1000, "remaining": 1000, "reset_after": 1, "max_concurrency": 1}
        return _reply({"url": self.gateway.url, "shards": 1, "session_start_limit": limit})

    async def _register(self, request: web.Request) -> web.Response:
        self.registrations += 1
        stamp = {"application_id": APP_ID, "version": "1"}
        return _reply([{**command, **stamp, "id": snowflake()} for command in await request.json()])

    async def _callback(self, request: web.Request) -> web.Response:
        exchange, body = self.exchanges[request.match_info["token"]], await _body(request)
        exchange.callbacks += 1
        if exchange.acknowledged:
            return _error(400, 40060, "Interaction has already been acknowledged.")
        if time.perf_counter() - exchange.sent_at > DEADLINE_SECONDS:
            self.faults.append("an interaction was not acknowledged in time")
            exchange.finish()
            return _error(404, 10062, "Unknown interaction")
        kind = body["type"]
        if kind == 6:
            exchange.acknowledged = True
            return _reply({"interaction": {"id": exchange.payload["id"], "type": 3}})
        if kind not in (_MESSAGE, _DEFERRED_MESSAGE):
            return await self._unknown(request)
        exchange.acknowledged = True
        exchange.original = message = self.messages.create(
            exchange.payload["channel_id"], body.get("data") or {}
        )
        if kind == _MESSAGE:
            exchange.finish(message)
        else:
            exchange.placeholder = message
        interaction = {
            "id": exchange.payload["id"], "type": exchange.payload["type"],
            "response_message_id": message["id"], "response_message_loading": kind == _DEFERRED_MESSAGE,
            "response_message_ephemeral": bool(message["flags"] & EPHEMERAL),
        }  # fmt: skip
        resource = {"type": kind} | ({"message": message} if kind == _MESSAGE else {})
        return _reply({"interaction": interaction, "resource": resource})

    async def _follow_up(self, request: web.Request) -> web.Response:
        exchange, body = self.exchanges[request.match_info["token"]], await _body(request)
        if not exchange.acknowledged:
            return _error(404, 10015, "Unknown Webhook")
        if exchange.placeholder:
            # The first follow-up fills the deferred message, which keeps its own visibility.
            message = self.messages.edit(exchange.placeholder, body)
        else:
            message = self.messages.create(exchange.payload["channel_id"], body)
        exchange.finish(message)
        return _reply(message)

    async def _edit_original(self, request: web.Request) -> web.Response:
        exchange, body = self.exchanges[request.match_info["token"]], await _body(request)
        if exchange.original is None:
            return _error(404, 10008, "Unknown Message")
        exchange.finish(self.messages.edit(exchange.original, body))
        return _reply(exchange.original)

    async def _delete_original(self, request: web.Request) -> web.Response:
        exchange = self.exchanges[request.match_info["token"]]
        if exchange.original is None:
            return _error(404, 10008, "Unknown Message")
        del self.messages.by_id[exchange.original["id"]]
        exchange.original = exchange.placeholder = None
        return web.Response(status=204)

    async def _send(self, request: web.Request) -> web.Response:
        return _reply(self.messages.create(request.match_info["channel"], await _body(request)))

    async def _change(self, request: web.Request) -> web.Response:
        body = await _body(request) if request.method == "PATCH" else {}
        if (message := self.messages.by_id.get(request.match_info["message"])) is None:
            return _error(404, 10008, "Unknown Message")
        if request.method == "DELETE":
            del self.messages.by_id[message["id"]]
            return web.Response(status=204)
        return _reply(self.messages.edit(message, body))

    async def _unknown(self, request: web.Request) -> web.Response:
        self.faults.append(f"the stand-in does not serve this {request.method} {request.path}")
        return _error(404, 0, "404: Not Found")
