"""The routes."""

from collections.abc import Collection
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.cors import CORSMiddleware
from starlette.exceptions import HTTPException

from motjuste import __version__
from motjuste.apps.server import schema
from motjuste.apps.server.desk import Desk, Tools
from motjuste.apps.server.guards import Guards, json_response
from motjuste.apps.server.page_routes import page_routes
from motjuste.errors import MotjusteError
from motjuste.suggesting.answers import augment_record, rank_record, review_record, suggest_record

_MANY_CANDIDATES = 200
_TARGET_KEYS = ("text", "word", "nth", "start", "end")
_FAILURES: dict[int | str, dict[str, Any]] = {
    status: {"model": schema.Failure, "description": description}
    for status, description in {
        400: "The body or the Host cannot be used.",
        413: "The body is over 8 MB.",
        422: "The record is wrong.",
        503: "The queue is full.",
    }.items()
}


def make_app(
    tools: Tools, hosts: Collection[str] | None, origins: list[str], queue: int
) -> FastAPI:
    """The application. `tools` gives each language's suggester, the default first."""
    # FastAPI's own documentation pages load scripts from elsewhere.
    app = FastAPI(title="motjuste", version=__version__, docs_url=None, redoc_url=None)
    desk = Desk(tools, queue)

    @app.post("/v1/suggest", response_model=schema.Result, responses=_FAILURES)
    async def suggest(request: schema.SuggestRequest, client: Request) -> Response:
        """Words that fit in place of the target."""
        record, options = request.split(*_TARGET_KEYS)
        return await desk.answer(
            client, request.lang, lambda tool: suggest_record(tool, record, options)
        )

    @app.post("/v1/rank", response_model=schema.Result, responses=_FAILURES)
    async def rank(request: schema.RankRequest, client: Request) -> Response:
        """Your own candidates, in order."""
        record, options = request.split(*_TARGET_KEYS, "candidates")
        return await desk.answer(
            client,
            request.lang,
            lambda tool: rank_record(tool, record, options),
            long=len(request.candidates) > _MANY_CANDIDATES,
        )

    @app.post("/v1/augment", response_model=schema.Variants, responses=_FAILURES)
    async def augment(request: schema.AugmentRequest, client: Request) -> Response:
        """Variants of a whole text."""
        record, options = request.split("text", "tokens", "ner_tags", "protect")
        return await desk.answer(
            client, request.lang, lambda tool: augment_record(tool, record, options), long=True
        )

    @app.post("/v1/review", response_model=schema.Findings, responses=_FAILURES)
    async def review(request: schema.ReviewRequest, client: Request) -> Response:
        """The words of a document that are worth changing."""
        record, options = request.split("text")
        return await desk.answer(
            client, request.lang, lambda tool: review_record(tool, record, options), long=True
        )

    @app.get("/health")
    async def health() -> schema.Health:
        """Answers at once, however busy the server is."""
        return schema.Health(status="ok", version=__version__, languages=list(tools))

    app.include_router(page_routes(desk))
    for kind in (MotjusteError, HTTPException, RequestValidationError):
        app.add_exception_handler(kind, _failure)
    app.add_middleware(Guards, hosts=hosts)
    if origins:
        app.add_middleware(CORSMiddleware, allow_origins=origins, allow_methods=["GET", "POST"])
    return app


async def _failure(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return json_response({"error": error.detail}, error.status_code, dict(error.headers or {}))
    if not isinstance(error, RequestValidationError):
        return json_response({"error": str(error)}, 422)
    first = error.errors()[0]
    if first["type"] == "json_invalid" or (
        first["loc"] == ("body",) and first["type"] != "value_error"
    ):
        return json_response(
            {"error": "Send one JSON object, as Content-Type: application/json."}, 400
        )
    where = ".".join(map(str, first["loc"][1:])) or "The record"
    return json_response({"error": f"{where}: {first['msg'].removeprefix('Value error, ')}."}, 422)
