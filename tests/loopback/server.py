"""The stand-in for Discord's REST API: the routes that the bot uses, with their deadlines and visibility."""

import asyncio
import json
import socket
import time
from collections import Counter, defaultdict
from dataclasses import dataclass

from aiohttp import web
from aiohttp.typedefs import Handler

from tests.loopback.exchange import EPHEMERAL, Exchange, Json
from tests.loopback.gateway import Gateway
from tests.loopback.messages import APP_ID, BOT_USER, Messages, parts_of, snowflake
from tests.loopback.rates import RateLimits

TOKEN = "loopback.token.value"
DEADLINE_SECONDS = 3

_RECEIPT = "-# ✓"
"""The start of a receipt: the private "Done" with which the bot fills a deferral before its real reply."""
_MESSAGE, _DEFERRED_MESSAGE, _DEFERRED_UPDATE, _UPDATE, _SUGGESTIONS, _MODAL = 4, 5, 6, 7, 8, 9


def _reply(body: object, status: int = 200) -> web.Response:
    # discord.py compares the header exactly, so it must carry no charset.
    return web.Response(body=json.dumps(body).encode(), status=status, content_type="application/json")


def _error(status: int, code: int, message: str) -> web.Response:
    return _reply({"code": code, "message": message}, status)


def _rate_limited(seconds: float, *, is_global: bool) -> web.Response:
    refusal = _reply({"message": "Rate limited.", "retry_after": seconds, "global": is_global}, 429)
    # Without this header, discord.py treats a 429 as a ban.
    refusal.headers["Via"] = "1.1 google"
    return refusal


async def _body(request: web.Request) -> Json:
    """Read a request's JSON body. Any uploaded files are added to the message, under `files`."""
    if request.content_type != "multipart/form-data":
        return dict(await request.json())
    form = await request.post()
    body: Json = json.loads(str(form["payload_json"]))
    uploads = [field for field in form.values() if isinstance(field, web.FileField)]
    body.get("data", body)["files"] = {upload.filename: upload.file.read() for upload in uploads}
    return body


@dataclass
class Failure:
    """An error status to return once, for the next request with this method whose path contains `path`."""

    method: str
    path: str
    status: int
    served: bool = False
    """Whether the request is carried out all the same."""
    code: int = 0
    """Discord's own code for the error."""
    skip: int = 0
    """How many matching requests to let through first."""


class Discord:
    def __init__(self) -> None:
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        self.gateway, self.messages = Gateway(self.url), Messages(self.url)
        self.exchanges: dict[str, Exchange] = {}
        self._at_receipt: dict[str, list[Exchange]] = defaultdict(list)
        """By channel, the deferred exchanges that were given a receipt. Their replies are posted apart."""
        self.logins = 0
        self.registrations = 0
        self.faults: list[str] = []
        self.commands: list[Json] = []
        self.emojis: list[Json] = []
        self.application: Json = {}
        """The application's settings from the Developer Portal, which override the defaults."""
        self.token_seconds = 900.0
        self.channels_open = True
        self.outage = ""
        """If not empty, every request whose path contains this gets a 503."""
        self.loses = ""
        """If not empty, the next request whose path contains this is served, but its response is lost."""
        self.failures: list[Failure] = []
        self.global_limit = 0.0
        """If not 0, the next request to a channel gets a global 429 that asks to wait this many seconds."""
        self.follow_ups_from = 0.0
        """The `time.monotonic()` until which follow-ups get a 429, as when a channel has had too many."""
        self.upload_seconds = 0.0
        """How long a request with a file takes."""
        self._nonces: dict[str, Json] = {}
        self.archived = False
        """Whether channels act as archived threads, which accept only a new message, and then reopen."""
        self.requests: list[tuple[str, str]] = []
        """The method and path of each request received."""
        self.rates: RateLimits | None = None
        self.twin = False
        """Whether another copy of the bot answers every interaction first."""
        self.channel_requests = 0
        self.statuses: Counter[int] = Counter()

    async def start(self) -> None:
        app = web.Application(client_max_size=32 << 20, middlewares=[self._admit])
        api, hook = "/api/v10", "/api/v10/webhooks/{app}/{token}"
        app.add_routes([
            web.get("/gateway/", self.gateway.connect),
            web.get("/files/{id}", self._download),
            web.get(api + "/users/@me", self._log_in),
            web.get(api + "/oauth2/applications/@me", self._application),
            web.get(api + "/gateway/bot", self._gateway_info),
            web.route("*", api + "/applications/{app}/commands", self._commands),
            web.route("*", api + "/applications/{app}/emojis", self._emojis),
            web.post(api + "/interactions/{id}/{token}/callback", self._callback),
            web.post(hook, self._follow_up),
            web.route("*", hook + "/messages/{message}", self._change_by_token),
            web.post(api + "/channels/{channel}/messages", self._send),
            web.post(api + "/channels/{channel}/typing", self._typing),
            web.route("*", api + "/channels/{channel}/messages/{message}", self._change_by_channel),
            web.route("*", "/{path:.*}", self._unknown),
        ])  # fmt: skip
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.2)
        await self._runner.setup()
        await web.SockSite(self._runner, self._listener, backlog=2048).start()

    async def stop(self) -> None:
        await self._runner.cleanup()

    async def deliver(self, interaction: Json) -> Exchange:
        """Send an interaction to the bot and return its exchange. A redelivery returns the first one's."""
        exchange = self.exchanges.setdefault(interaction["token"], Exchange(interaction))
        await self.gateway.deliver(interaction)
        return exchange

    @web.middleware
    async def _admit(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        self.requests.append((request.method, request.path))
        failure = next(
            (f for f in self.failures if f.method == request.method and f.path in request.path), None
        )
        if request.content_type == "multipart/form-data":
            await asyncio.sleep(self.upload_seconds)
        if failure and failure.skip:
            failure.skip -= 1
        elif failure:
            self.failures.remove(failure)
            if failure.served:
                await self._serve(request, handler)
            return _error(failure.status, failure.code, "Failure")
        response = await self._serve(request, handler)
        self.statuses[response.status] += 1
        if self.loses and self.loses in request.path and request.transport:
            self.loses = ""
            request.transport.abort()
        return response

    async def _serve(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        if self.outage and self.outage in request.path:
            return _error(503, 0, "Service Unavailable")
        exchange = self.exchanges.get(request.match_info.get("token", ""))
        if (
            "/webhooks/" in request.path
            and exchange
            and time.perf_counter() - exchange.sent_at > self.token_seconds
        ):
            return _error(401, 50027, "Invalid Webhook Token")
        if self.archived and ("/channels/" in request.path or "/webhooks/" in request.path):
            if not request.path.endswith("/messages"):
                return _error(400, 50083, "Thread is archived")
            self.archived = False
        if "/channels/" not in request.path:
            return await handler(request)
        self.channel_requests += 1
        if not self.channels_open:
            return _error(403, 50001, "Missing Access")
        if self.global_limit:
            seconds, self.global_limit = self.global_limit, 0
            return _rate_limited(seconds, is_global=True)
        if self.rates is None:
            return await handler(request)
        # Discord's limits on channel routes: 50 requests a second in all, and 5 in 5 s for one route.
        route = request.method, request.match_info["channel"]
        for key, requests, seconds in ((None, 50, 1), (route, 5, 5)):
            left, after = self.rates.take(key, requests, seconds)
            if left < 0:
                return _rate_limited(after, is_global=key is None)
        response = await handler(request)
        limits = {"Limit": 5, "Remaining": left, "Bucket": request.method, "Reset-After": after}
        response.headers.update({f"X-RateLimit-{name}": str(value) for name, value in limits.items()})
        return response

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
            **self.application,
        })  # fmt: skip

    async def _gateway_info(self, request: web.Request) -> web.Response:
        limit = {"total": 1000, "remaining": 1000, "reset_after": 1, "max_concurrency": 1}
        return _reply({"url": self.gateway.url, "shards": 1, "session_start_limit": limit})

    async def _commands(self, request: web.Request) -> web.Response:
        if request.method == "PUT":
            self.registrations += 1
            stamp = {"application_id": APP_ID, "version": "1"}
            self.commands = [{**command, **stamp, "id": snowflake()} for command in await request.json()]
            for command in self.commands:
                if (permissions := command.get("default_member_permissions")) is not None:
                    command["default_member_permissions"] = str(permissions)
        return _reply(self.commands)

    async def _emojis(self, request: web.Request) -> web.Response:
        if request.method == "GET":
            return _reply({"items": self.emojis})
        self.emojis.append({"id": snowflake(), "name": (await request.json())["name"]})
        return _reply(self.emojis[-1], 201)

    def _post(self, exchange: Exchange, body: Json, to: Json | None) -> Json:
        message = self.messages.create(exchange.payload["channel_id"], body)
        exchange.reaches.add(message["id"])
        if message["flags"] & EPHEMERAL:
            self.messages.readers[message["id"]] = exchange.payload["member"]["user"]["id"]
        if to:
            self.messages.replies[message["id"]] = to["id"]
        return message

    async def _callback(self, request: web.Request) -> web.Response:
        exchange, body = self.exchanges[request.match_info["token"]], await _body(request)
        exchange.callbacks += 1
        if exchange.acknowledged or self.twin:
            return _error(400, 40060, "Interaction has already been acknowledged.")
        if time.perf_counter() - exchange.sent_at > DEADLINE_SECONDS:
            self.faults.append("an interaction was not acknowledged in time")
            exchange.finish()
            return _error(404, 10062, "Unknown interaction")
        kind, data, pressed = body["type"], body.get("data") or {}, exchange.payload.get("message")
        if kind not in (_MESSAGE, _DEFERRED_MESSAGE, _DEFERRED_UPDATE, _UPDATE, _SUGGESTIONS, _MODAL):
            return await self._unknown(request)
        if any(part.get("min_values") == 0 and part.get("required", True) for part in parts_of(data)):
            self.faults.append("a select is both required and allowed to be empty")
            return _error(400, 50035, "Invalid Form Body")
        exchange.acknowledged = True
        if kind in (_SUGGESTIONS, _MODAL):
            exchange.choices, exchange.form = data.get("choices", []), data if kind == _MODAL else {}
            exchange.finish()
            return _reply({"interaction": {"id": exchange.payload["id"], "type": exchange.payload["type"]}})
        if kind in (_UPDATE, _DEFERRED_UPDATE):
            message = self.messages.edit(self.messages.by_id.setdefault(pressed["id"], pressed), data)
            exchange.reaches.add(message["id"])
        else:
            message = self._post(exchange, data, pressed)
        exchange.original = message
        if kind in (_MESSAGE, _UPDATE):
            exchange.finish(message)
        elif kind == _DEFERRED_MESSAGE:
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
        if (wait := self.follow_ups_from - time.monotonic()) > 0:
            return _rate_limited(wait, is_global=False)
        if exchange.placeholder:
            # The first follow-up fills the deferred message, which keeps its own visibility.
            message = self.messages.edit(exchange.placeholder, body)
        else:
            message = self._post(exchange, body, exchange.original)
        if exchange.answered.is_set():
            return self._posted_apart(message)
        exchange.finish(message)
        return _reply(message)

    async def _change_by_token(self, request: web.Request) -> web.Response:
        exchange, key = self.exchanges[request.match_info["token"]], request.match_info["message"]
        is_original = key == "@original" and exchange.original
        key = exchange.original["id"] if is_original else key
        if key not in exchange.reaches:
            return _error(404, 10008, "Unknown Message")
        response = await self._change(request, key)
        if is_original and request.method != "GET":
            exchange.placeholder = None
        if is_original and request.method == "PATCH":
            if exchange.original["content"].startswith(_RECEIPT):
                self._at_receipt[exchange.payload["channel_id"]].append(exchange)
            else:
                exchange.finish(exchange.original)
        return response

    def _posted_apart(self, message: Json) -> web.Response:
        """Respond to the posting of a message that is not an interaction's first answer.

        If it is public, it completes the channel's oldest exchange that was left with only a receipt.
        """
        waiting = self._at_receipt[message["channel_id"]]
        waiting[:] = [exchange for exchange in waiting if not exchange.answered.is_set()]
        if waiting and not message["flags"] & EPHEMERAL:
            waiting.pop(0).finish(message)
        return _reply(message)

    async def _change_by_channel(self, request: web.Request) -> web.Response:
        return await self._change(request, request.match_info["message"])

    async def _typing(self, request: web.Request) -> web.Response:
        return web.Response(status=204)

    async def _send(self, request: web.Request) -> web.Response:
        body = await _body(request)
        nonce = body["nonce"] if body.get("enforce_nonce") else snowflake()
        if nonce not in self._nonces:
            self._nonces[nonce] = self.messages.create(request.match_info["channel"], body)
        return self._posted_apart(self._nonces[nonce])

    async def _change(self, request: web.Request, key: str) -> web.Response:
        body = await _body(request) if request.method == "PATCH" else {}
        if (message := self.messages.by_id.get(key)) is None:
            return _error(404, 10008, "Unknown Message")
        if request.method == "DELETE":
            del self.messages.by_id[message["id"]]
            return web.Response(status=204)
        return _reply(self.messages.edit(message, body))

    async def _unknown(self, request: web.Request) -> web.Response:
        self.faults.append(f"the stand-in does not serve this {request.method} {request.path}")
        return _error(404, 0, "404: Not Found")
