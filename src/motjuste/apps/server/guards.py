"""What is checked before a request reaches a route, and what is added to every answer."""

import json
from collections.abc import Collection
from typing import Any

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MAX_BODY = 8_000_000
_MAX_FILE_BODY = 64_000_000  # the page's 40 MB, in Base64, and its text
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
        received, most = 0, _MAX_FILE_BODY if "/page/file/" in scope["path"] else MAX_BODY

        async def counted() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > most:  # a chunked body states no length
                raise HTTPException(413, _too_large(most))
            return message

        async def marked(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        await (self._refusal(Headers(scope=scope), most) or self._app)(scope, counted, marked)

    def _refusal(self, headers: Headers, most: int) -> Response | None:
        host = headers.get("host", "").lower()
        name = host if host.endswith("]") or ":" not in host else host.rpartition(":")[0]
        if self._hosts is not None and name not in self._hosts:
            reason = (
                "This Host is not allowed. Use localhost, or start the server with --allow-host."
            )
            return json_response({"error": reason}, 400)
        length = headers.get("content-length", "0")
        if length.isdecimal() and int(length) > most:
            return json_response({"error": _too_large(most)}, 413)
        return None


def _too_large(most: int) -> str:
    return f"The body is over {most:,} bytes. Send less text."
