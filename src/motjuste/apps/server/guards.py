"""What is checked before a request reaches a route, and what is added to every answer."""

import json
from collections.abc import Collection
from typing import Any

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MAX_BODY = 8_000_000
_TOO_LARGE = f"The body is over {MAX_BODY:,} bytes. Send less text."
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",
}


def json_response(value: Any, status: int = 200, headers: dict[str, str] | None = None) -> Response:
    """JSON in ASCII, which also carries half of a surrogate pair."""
    return Response(json.dumps(value, allow_nan=False), status, headers, "application/json")


class Guards:
    """Middleware that refuses a foreign Host, if given `hosts`, and a body that is too large.

    The Host check stops a web page from reaching a loopback server by rebinding its own name.
    """

    def __init__(self, app: ASGIApp, hosts: Collection[str] | None) -> None:
        self._app, self._hosts = app, hosts

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        received = 0

        async def counted() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > MAX_BODY:  # a chunked body states no length
                raise HTTPException(413, _TOO_LARGE)
            return message

        async def marked(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        await (self._refusal(Headers(scope=scope)) or self._app)(scope, counted, marked)

    def _refusal(self, headers: Headers) -> Response | None:
        host = headers.get("host", "").lower()
        name = host if host.endswith("]") or ":" not in host else host.rpartition(":")[0]
        if self._hosts is not None and name not in self._hosts:
            reason = (
                "This Host is not allowed. Use localhost, or start the server with --allow-host."
            )
            return json_response({"error": reason}, 400)
        length = headers.get("content-length", "0")
        if length.isdecimal() and int(length) > MAX_BODY:
            return json_response({"error": _TOO_LARGE}, 413)
        return None
