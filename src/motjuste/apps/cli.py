"""The `motjuste` command. Commands import the library when they run, so that help is quick."""

import io
import logging
import os
import sys
from functools import cache
from typing import Annotated

import typer

from motjuste import __version__
from motjuste.apps import (
    eval_command,
    index_commands,
    review_command,
    sense_commands,
    serve_commands,
    study_commands,
    suggest_commands,
)
from motjuste.apps.output import warn
from motjuste.errors import MotjusteError, UsageError

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(suggest_commands.suggest)
app.command()(review_command.review)
app.command()(suggest_commands.rank)
app.command()(suggest_commands.augment)
app.command()(sense_commands.compare)
app.command()(sense_commands.senses)
app.command()(serve_commands.serve)
app.command()(serve_commands.lsp)
app.add_typer(index_commands.app, name="index")
app.command("eval")(eval_command.evaluate)
app.add_typer(study_commands.app, name="study")


def _print_version(asked: bool) -> None:
    if asked:
        print(f"motjuste {__version__}")
        raise typer.Exit


@app.callback()
def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version.")
    ] = False,
) -> None:
    r"""A thesaurus that reads the sentence. Try: motjuste suggest "He is a \[great] artist." """


class _Notices(logging.Handler):
    """Shows each thing that the library has to say, once."""

    def __init__(self) -> None:
        super().__init__()
        self._warn_once = cache(warn)

    def emit(self, record: logging.LogRecord) -> None:
        self._warn_once(record.getMessage())


def main() -> None:
    """The entry point."""
    run(app, "motjuste")


def run(commands: typer.Typer, name: str) -> None:
    """Run a command. A wrong call exits 2, and any other failure 1."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as `one_blas_thread`, for every command
    logging.getLogger("motjuste").handlers = [_Notices()]
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A file or a pipe gets every character. A console may lack some.
        sys.stdout.reconfigure(encoding=None if sys.stdout.isatty() else "utf-8", errors="replace")
    try:
        commands(prog_name=name, windows_expand_args=False)  # a sentence may have $ or %
    except MotjusteError as error:
        warn(f"Error: {error}")
        sys.exit(2 if isinstance(error, UsageError) else 1)
