"""`serve` and `lsp`."""

import sys
from typing import Annotated

import typer
from typer import Option

from motjuste.apps import options as shared
from motjuste.errors import require


def serve(
    context: typer.Context,
    host: Annotated[str, Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, Option(min=0, max=65535, help="0 takes any free port.")] = 8765,
    browser: Annotated[bool, Option(help="Open the page, if run from a terminal.")] = True,
    allow_host: Annotated[
        list[str] | None, Option(help="Another Host header to accept on loopback, as from a proxy.")
    ] = None,
    allow_origin: Annotated[
        list[str] | None, Option(help="An origin whose pages may call the API (CORS).")
    ] = None,
    queue: Annotated[int, Option(min=1, help="Requests in hand beyond which to answer 503.")] = 32,
    style: shared.StyleFile = None,
    thesaurus: shared.ThesaurusFile = None,
    fast: shared.Fast = False,
    lang: shared.Lang = None,
    index: shared.IndexFile = None,
    method: shared.Method = None,
    rerank: shared.Rerank = None,
    engine: shared.Engine = None,
    device: shared.Device = "cpu",
    model: shared.Model = None,
    precision: shared.Precision = None,
    prompt: shared.Prompt = None,
) -> None:
    """Serve a writing page and an HTTP API."""
    require("serve", "The server", "fastapi", "uvicorn")
    from motjuste.apps.server.running import run_server

    keywords, opens = shared.load_keywords(context.params), browser and sys.stdout.isatty()
    run_server(keywords, host, port, opens, allow_host or [], allow_origin or [], queue)


def lsp(
    context: typer.Context,
    n: Annotated[int, Option("-n", min=1, max=100, help="How many actions to offer.")] = 8,
    simpler: shared.Simpler = False,
    formal: shared.Formal = False,
    spelling: shared.Spelling = None,
    min_score: shared.MinScore = None,
    style: shared.StyleFile = None,
    thesaurus: shared.ThesaurusFile = None,
    checks: shared.Checks = None,
    level: shared.Level = None,
    stdio: Annotated[bool, Option("--stdio", hidden=True, help="Some editors pass this.")] = True,
    fast: shared.Fast = False,
    lang: shared.Lang = None,
    index: shared.IndexFile = None,
    method: shared.Method = None,
    rerank: shared.Rerank = None,
    engine: shared.Engine = None,
    device: shared.Device = "cpu",
    model: shared.Model = None,
    precision: shared.Precision = None,
    prompt: shared.Prompt = None,
) -> None:
    """Substitutes, hints and glosses in an editor: a language server on standard streams."""
    require("lsp", "The language server", "pygls")
    from motjuste.apps.lsp.server import make_server

    controls = {
        "n": n,
        "simpler": simpler,
        "formal": formal,
        "spelling": spelling,
        "min_score": min_score,
    }
    wanted = shared.wanted("" if checks == "none" else checks, level)
    make_server(shared.load_keywords(context.params), controls, wanted).start_io()
