"""Starting the server."""

import ipaddress
import os
import socket
import threading
import webbrowser
from functools import cache, partial
from typing import Any

import uvicorn

from motjuste.apps.server.api import make_app
from motjuste.apps.server.desk import Tools
from motjuste.errors import MotjusteError
from motjuste.index.format import shipped_languages
from motjuste.suggesting.suggester import Suggester

_LOOPBACK_NAMES = ("localhost", "127.0.0.1", "[::1]")


def run_server(
    keywords: dict[str, Any],
    host: str,
    port: int,
    opens: bool,
    hosts: list[str],
    origins: list[str],
    queue: int,
) -> None:
    """Serve until interrupted. `keywords` are for `Suggester.load`."""
    with _listen(host, port) as listener:
        address, port = listener.getsockname()[:2]
        name = f"[{address}]" if ":" in address else address
        allowed = None
        if ipaddress.ip_address(address).is_loopback or hosts:
            allowed = {known.lower() for known in (*_LOOPBACK_NAMES, name, host, *hosts)}
        app = make_app(_tools(keywords), allowed, origins, queue)
        url = f"http://{name}:{port}/"
        print(f"motjuste is at {url} (Ctrl-C stops it)", flush=True)
        if opens:
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
        # No access log: an address can have a user's text in it.
        config = uvicorn.Config(
            app,
            access_log=False,
            log_level="warning",
            server_header=False,
            timeout_graceful_shutdown=1,
        )
        try:
            uvicorn.Server(config).run([listener])
        except KeyboardInterrupt:
            os._exit(130)  # a thread may be downloading a model, which Python would wait for


def _listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except OSError as error:
        raise MotjusteError(
            f"Cannot listen on {host}:{port}: {error.strerror}. Try another --host or --port."
        ) from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _tools(keywords: dict[str, Any]) -> Tools:
    """The language asked for, ready now, and the other shipped ones for when they are wanted."""
    first = Suggester.load(**keywords)
    first.suggest("a [word]")  # opens the model's layers
    others = [] if keywords["index"] or keywords["model"] else shipped_languages()

    @cache
    def load(lang: str) -> Suggester:
        its_keywords: dict[str, Any] = keywords | {"lang": lang, "thesaurus": None}
        return first if lang == first.lang else Suggester.load(**its_keywords)

    return {lang: partial(load, lang) for lang in (first.lang, *others)}
