"""The protocol's side of the language server."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor
from pathlib import PurePosixPath
from typing import Any

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from motjuste import __version__
from motjuste.apps.lsp.actions import Actions, Replacement
from motjuste.errors import MotjusteError
from motjuste.substitute.suggester import Suggester

_KIND = types.CodeActionKind.RefactorRewrite
_MARKUP = {
    **dict.fromkeys(("markdown", "md", "gfm", "mdx", "rmd", "quarto", "qmd", "pandoc"), "markdown"),
    **dict.fromkeys(("latex", "tex", "plaintex"), "latex"),
}
_SETTLE_SECONDS = 0.1  # a request that the editor made by itself waits to see if it is cancelled


def make_server(keywords: dict[str, Any], controls: dict[str, Any]) -> LanguageServer:
    """A server. `keywords` are for `Suggester.load`, and `controls` for `suggest`."""
    # Editors cancel requests that were just answered, and pygls would warn of each.
    logging.getLogger("pygls").setLevel(logging.ERROR)
    # Whole texts are sent, since pygls would apply a change by its own idea of lines.
    server = LanguageServer(
        "motjuste", __version__, text_document_sync_kind=types.TextDocumentSyncKind.Full
    )
    actions = Actions(lambda: Suggester.load(**keywords), controls)
    worker = ThreadPoolExecutor(1)  # the event loop stays free for typing and for cancellations
    failures: list[MotjusteError] = []

    async def work(job: Any, *arguments: Any) -> Any:
        try:
            return None if failures else await asyncio.wrap_future(worker.submit(job, *arguments))
        except MotjusteError as error:
            failures.append(error)
            server.window_show_message(
                types.ShowMessageParams(types.MessageType.Error, f"motjuste: {error}")
            )
            return None

    @server.feature(types.INITIALIZED)
    async def initialized(params: types.InitializedParams) -> None:
        await work(actions.warm_up)

    @server.feature(
        types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions(code_action_kinds=[_KIND])
    )
    async def code_actions(params: types.CodeActionParams) -> list[types.CodeAction]:
        uri, only = params.text_document.uri, params.context.only
        wanted = not only or any(kind in ("", "refactor", _KIND) for kind in only)
        document = server.workspace.get_text_document(uri)
        if not wanted or document.version is None:  # a file that is not open is not read
            return []
        text, version = document.source, document.version
        if params.context.trigger_kind == types.CodeActionTriggerKind.Automatic:
            await asyncio.sleep(_SETTLE_SECONDS)
        names = ((document.language_id or "").lower(), PurePosixPath(uri).suffix[1:].lower())
        kind = next((_MARKUP[name] for name in names if name in _MARKUP), "plain")
        encoding = types.PositionEncodingKind(server.workspace.position_encoding or "utf-16").value
        found = await work(actions.at, text, kind, encoding, params.range) or []
        if server.workspace.get_text_document(uri).version != version:
            return []
        return [
            types.CodeAction(own.title, _KIND, edit=_edit(server, uri, version, own))
            for own in found
        ]

    return server


def _edit(server: LanguageServer, uri: str, version: int, own: Replacement) -> types.WorkspaceEdit:
    """With the document's version if the editor takes one, so that it refuses a stale edit."""
    workspace = server.client_capabilities.workspace
    if workspace and workspace.workspace_edit and workspace.workspace_edit.document_changes:
        document = types.OptionalVersionedTextDocumentIdentifier(uri=uri, version=version)
        return types.WorkspaceEdit(document_changes=[types.TextDocumentEdit(document, own.edits)])
    return types.WorkspaceEdit(changes={uri: own.edits})
