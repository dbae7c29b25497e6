"""Doing a request's work off the event loop, for as long as its client waits."""

import asyncio
import threading
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from fastapi import Request, Response
from starlette.exceptions import HTTPException

from motjuste.apps.server.guards import json_response
from motjuste.errors import UsageError
from motjuste.jobs.stopping import until
from motjuste.suggesting.suggester import Suggester

Tools = Mapping[str, Callable[[], Suggester]]
_GONE = 499


class Desk:
    """Has at most `queue` requests in hand. Long jobs have their own thread, and half the room."""

    def __init__(self, tools: Tools, queue: int) -> None:
        self._tools, self._queue = tools, queue
        self._threads = {False: ThreadPoolExecutor(2), True: ThreadPoolExecutor(1)}
        self._in_hand = {False: 0, True: 0}

    async def answer(
        self,
        client: Request,
        lang: str | None,
        work: Callable[[Suggester], Any],
        long: bool = False,
    ) -> Response:
        """Run `work` with a language's suggester."""
        tool = self._tools.get(next(iter(self._tools)) if lang is None else lang)
        if tool is None:
            raise UsageError(f"This server has the languages {', '.join(self._tools)}.")
        crowding = long and 2 * self._in_hand[True] >= self._queue
        if crowding or sum(self._in_hand.values()) >= self._queue:
            raise HTTPException(503, "The server is busy. Try again shortly.", {"Retry-After": "1"})
        stop = threading.Event()
        job = asyncio.wrap_future(self._threads[long].submit(until, stop, lambda: work(tool())))
        gone = asyncio.ensure_future(client.receive())  # the body is read: only a hang-up is left
        self._in_hand[long] += 1
        try:
            await asyncio.wait([job, gone], return_when=asyncio.FIRST_COMPLETED)
        except asyncio.CancelledError:
            raise HTTPException(503, "The server is stopping.") from None
        finally:
            self._in_hand[long] -= 1
            stop.set()
            gone.cancel()
            abandoned = job.cancel()
        if abandoned:
            return Response(status_code=_GONE)
        answer = job.result()
        try:
            return json_response(answer)
        except (ValueError, RecursionError):
            raise UsageError("The record holds NaN or Infinity, or is too deep for JSON.") from None
