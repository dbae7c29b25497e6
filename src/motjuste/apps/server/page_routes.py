"""The writing page's files, and the routes that only it calls."""

from base64 import b64encode
from pathlib import Path
from typing import Any, Literal

from fastapi import APIRouter, Request, Response
from fastapi.responses import FileResponse
from pydantic import Base64Bytes, BaseModel, Field
from starlette.exceptions import HTTPException

from motjuste.apps.server import schema
from motjuste.apps.server.desk import Desk
from motjuste.apps.server.guards import json_response
from motjuste.documents.document import Document, from_bytes, to_bytes
from motjuste.documents.retyping import as_typed, closed_stretches, edits_towards
from motjuste.languages.loading import load_language
from motjuste.review.repeats import repeated_words
from motjuste.review.reviewing import Wanted
from motjuste.suggesting.drafts import review_from, suggest_in
from motjuste.suggesting.suggester import Suggester
from motjuste.text.spans import MAX_TEXT, check_text

_PAGE = Path(__file__).parent / "page"
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}


class _Question(schema.SuggestRequest):
    text: str = Field(max_length=MAX_TEXT)
    format: Literal["text", "markdown", "latex"] = "text"
    start: int
    end: int


class _Part(schema.ReviewRequest):
    start: int
    end: int


class _Text(schema.Record):
    text: str


class _File(BaseModel):
    name: str
    data: Base64Bytes
    text: str = ""


def page_routes(desk: Desk) -> APIRouter:
    """They are no part of the API."""
    router = APIRouter(include_in_schema=False)
    files = {path.name: path for path in _PAGE.iterdir() if path.suffix in _TYPES}

    @router.get("/")
    @router.get("/page/{name}")
    async def page(name: str = "index.html") -> Response:
        if name not in files:
            raise HTTPException(404)
        return FileResponse(files[name], media_type=_TYPES[files[name].suffix])

    @router.post("/page/suggest")
    async def suggest(request: _Question, client: Request) -> Response:
        _, controls = request.split("text", "format", "start", "end", "word", "nth")

        def work(tool: Suggester) -> Any:
            selection = request.start, request.end
            result = suggest_in(tool, request.text, request.format, selection, controls)
            return result and result.to_dict() | {"text": ""}

        return await desk.answer(client, request.lang, work)

    @router.post("/page/review")
    async def review(request: _Part, client: Request) -> Response:
        def work(tool: Suggester) -> Any:
            document = Document.from_text(request.text, request.format)
            wanted = Wanted.checked(request.checks, request.level, request.keep)
            found, reached = review_from(tool, document, wanted, (request.start, request.end))
            return {
                "findings": [x.to_dict() | {"context": x.context} for x in found],
                "end": reached,
            }

        return await desk.answer(client, request.lang, work, long=True)

    @router.post("/page/repeats")
    async def repeats(request: _Text, client: Request) -> Response:
        text = request.text
        return await desk.answer(
            client, request.lang, lambda tool: repeated_words(text, load_language(tool.lang))
        )

    @router.post("/page/file/open")
    def open_file(request: _File) -> Response:
        document = from_bytes(request.data, request.name)
        check_text(document.text)
        closed = closed_stretches(document) if document.kind == "word" else []
        return json_response({"text": as_typed(document), "kind": document.kind, "closed": closed})

    @router.post("/page/file/save")
    def save_file(request: _File) -> Response:
        document = from_bytes(request.data, request.name)
        data = to_bytes(document, edits_towards(document, request.text))
        return json_response({"data": b64encode(data).decode()})

    return router
