"""The protocol's side of the language server."""

import asyncio
import logging
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import PurePosixPath
from typing import Any, TypeVar

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from motjuste import __version__
from motjuste.apps.lsp.actions import Actions, Draft, Hint, Replacement
from motjuste.documents.document import kind_by_name
from motjuste.errors import MotjusteError
from motjuste.jobs.stopping import StoppedError, until
from motjuste.review.reviewing import Wanted
from motjuste.suggesting.suggester import Suggester

_Value = TypeVar("_Value")
_REWRITE, _FIX = types.CodeActionKind.RefactorRewrite, types.CodeActionKind.QuickFix
_MARKUP = {
    **dict.fromkeys(("markdown", "gfm", "mdx", "rmd", "quarto", "pandoc"), "markdown"),
    **dict.fromkeys(("latex", "tex", "plaintex"), "latex"),
}
_SETTLE_SECONDS = 0.1  # a request that the editor made by itself waits to see if it is cancelled
_PAUSE_SECONDS = 0.4  # in typing, after which a draft is reviewed


class _Session:
    """What the server knows of an editor's documents."""

    def __init__(self, server: LanguageServer, actions: Actions, wanted: Wanted) -> None:
        self._server, self._actions, self._wanted = server, actions, wanted
        # The event loop stays free for typing, and a review never holds up a question.
        self._questions, self._reviews = ThreadPoolExecutor(1), ThreadPoolExecutor(1)
        self._failed, self._stops = False, dict[str, threading.Event]()
        self._hints: dict[str, tuple[int | None, list[Hint]]] = {}

    async def warm_up(self) -> None:
        await self._work(self._questions, self._actions.warm_up)

    async def review(self, uri: str) -> None:
        self.stop(uri)
        stop = self._stops[uri] = threading.Event()
        await asyncio.sleep(_PAUSE_SECONDS)
        await self._work(self._questions, bool)  # the model has loaded
        if stop.is_set() or not self._wanted.checks:
            return
        draft, version = self._draft(uri)
        job = partial(until, stop, partial(self._actions.hints, draft, self._wanted))
        with suppress(StoppedError):
            hints = await self._work(self._reviews, job)
            if hints is not None and not stop.is_set():
                self.publish(uri, version, hints)

    def stop(self, uri: str | None = None) -> None:
        for name in [*self._stops] if uri is None else self._stops.keys() & {uri}:
            self._stops.pop(name).set()

    def publish(self, uri: str, version: int | None, hints: list[Hint]) -> None:
        _, old = self._hints.pop(uri, (None, []))
        self._hints |= {uri: (version, hints)} if hints else {}
        abilities = self._server.client_capabilities.text_document
        if hints or old or (abilities and abilities.publish_diagnostics):
            diagnostics = [hint.diagnostic for hint in hints]
            self._server.text_document_publish_diagnostics(
                types.PublishDiagnosticsParams(uri, diagnostics, version)
            )

    async def code_actions(self, params: types.CodeActionParams) -> list[types.CodeAction]:
        uri, only, where = params.text_document.uri, params.context.only, params.range
        if self._server.workspace.get_text_document(uri).version is None:
            return []  # a file that is not open is not read
        draft, version = self._draft(uri)
        reviewed, hints = self._hints.get(uri, (None, []))
        actions = [
            types.CodeAction(
                fix.title, _FIX, [hint.diagnostic], not place, edit=self._edit(uri, fix)
            )
            for hint in (
                hints if reviewed == version and (not only or {"", _FIX} & {*only}) else ()
            )
            if hint.diagnostic.range.start <= where.end and where.start <= hint.diagnostic.range.end
            for place, fix in enumerate(hint.fixes)
        ]
        if only and not {"", "refactor", _REWRITE} & {*only}:
            return actions
        if params.context.trigger_kind == types.CodeActionTriggerKind.Automatic:
            await asyncio.sleep(_SETTLE_SECONDS)
        found = await self._work(self._questions, partial(self._actions.at, draft, where)) or []
        if self._server.workspace.get_text_document(uri).version != version:
            return []
        fresh = (x for x in found if all(x.title != action.title for action in actions))
        return [
            *actions,
            *(types.CodeAction(x.title, _REWRITE, edit=self._edit(uri, x)) for x in fresh),
        ]

    async def hover(self, params: types.HoverParams) -> types.Hover | None:
        if self._server.workspace.get_text_document(params.text_document.uri).version is None:
            return None
        draft, _ = self._draft(params.text_document.uri)
        return await self._work(
            self._questions, partial(self._actions.gloss, draft, params.position)
        )

    async def _work(self, thread: ThreadPoolExecutor, job: Callable[[], _Value]) -> _Value | None:
        try:
            return None if self._failed else await asyncio.wrap_future(thread.submit(job))
        except MotjusteError as error:
            self._failed = True
            message = types.ShowMessageParams(types.MessageType.Error, f"motjuste: {error}")
            self._server.window_show_message(message)
            return None

    def _draft(self, uri: str) -> tuple[Draft, int | None]:
        workspace = self._server.workspace
        document, named = workspace.get_text_document(uri), kind_by_name(PurePosixPath(uri))
        kind = _MARKUP.get((document.language_id or "").lower(), named.replace("word", "text"))
        encoding = types.PositionEncodingKind(workspace.position_encoding or "utf-16").value
        return Draft(document.source, kind, encoding), document.version

    def _edit(self, uri: str, replacement: Replacement) -> types.WorkspaceEdit:
        """With the document's version if the editor takes one, so that it refuses a stale edit."""
        workspace = self._server.client_capabilities.workspace
        if not (
            workspace and workspace.workspace_edit and workspace.workspace_edit.document_changes
        ):
            return types.WorkspaceEdit(changes={uri: [replacement.edit]})
        version = self._server.workspace.get_text_document(uri).version
        document = types.OptionalVersionedTextDocumentIdentifier(uri=uri, version=version)
        return types.WorkspaceEdit(
            document_changes=[types.TextDocumentEdit(document, [replacement.edit])]
        )


def make_server(
    keywords: dict[str, Any], controls: dict[str, Any], wanted: Wanted
) -> LanguageServer:
    """A server. `keywords` are for `Suggester.load`, and `controls` for `suggest`."""
    # Editors cancel requests that were just answered, and pygls would warn of each.
    logging.getLogger("pygls").setLevel(logging.ERROR)
    # Whole texts are sent, since pygls would apply a change by its own idea of lines.
    server = LanguageServer(
        "motjuste", __version__, text_document_sync_kind=types.TextDocumentSyncKind.Full
    )
    session = _Session(server, Actions(lambda: Suggester.load(**keywords), controls), wanted)

    @server.feature(types.INITIALIZED)
    async def initialized(params: types.InitializedParams) -> None:
        await session.warm_up()

    @server.feature(types.TEXT_DOCUMENT_DID_OPEN)
    async def opened(params: types.DidOpenTextDocumentParams) -> None:
        await session.review(params.text_document.uri)

    @server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
    async def changed(params: types.DidChangeTextDocumentParams) -> None:
        await session.review(params.text_document.uri)

    @server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
    def closed(params: types.DidCloseTextDocumentParams) -> None:
        session.stop(params.text_document.uri)
        session.publish(params.text_document.uri, None, [])

    @server.feature(types.SHUTDOWN)
    def shutdown(params: None) -> None:
        session.stop()

    @server.feature(
        types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions(code_action_kinds=[_REWRITE, _FIX])
    )
    async def code_actions(params: types.CodeActionParams) -> list[types.CodeAction]:
        return await session.code_actions(params)

    @server.feature(types.TEXT_DOCUMENT_HOVER)
    async def hover(params: types.HoverParams) -> types.Hover | None:
        return await session.hover(params)

    return server
