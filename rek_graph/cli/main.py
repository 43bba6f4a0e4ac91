"""Gathers the commands, runs one, and turns errors into one line."""

import logging
import pkgutil
import sys
from concurrent.futures import BrokenExecutor
from importlib import import_module
from typing import Annotated

import typer

from rek_graph import __version__, cli, progress, system
from rek_graph.cli.app import app
from rek_graph.cli.options import DbOption, db_before_command
from rek_graph.cli.output import say, show_progress
from rek_graph.errors import RekError

for _module in pkgutil.iter_modules(cli.__path__):  # importing a module adds its commands
    import_module(f"{cli.__name__}.{_module.name}")


def _print_version(asked: bool) -> None:
    if asked:
        print(f"rek-graph {__version__}")
        raise typer.Exit


@app.callback()
def rek(
    db: DbOption = None,
    version: Annotated[bool, typer.Option("--version", callback=_print_version, help="Show the version.")] = False,
) -> None:
    """Rebuild the witnesses of Kennicott's Hebrew Bible, align them to HTR, and study their variants."""
    db_before_command.set(db)


class _Remarks(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        say(("warning: " if record.levelno >= logging.WARNING else "") + record.getMessage())


def run(arguments: list[str] | None = None) -> None:
    """Run one command and exit."""
    logger = logging.getLogger("rek_graph")
    logger.handlers, logger.propagate = [_Remarks()], False
    logger.setLevel(logging.INFO)
    logging.getLogger("neo4j").setLevel(logging.CRITICAL)  # its retries end in an error of ours
    progress.display.set(show_progress if sys.stderr.isatty() else None)
    try:
        app(arguments, prog_name="rek")
    except RekError as error:
        say(f"error: {error}")
        sys.exit(1)
    except MemoryError:
        say("error: there is not enough memory for this command")
        sys.exit(1)
    except BrokenExecutor:
        say("error: a process of this command was stopped, perhaps for lack of memory; run the command again")
        sys.exit(1)
    except OSError as error:
        if system.is_closed_pipe(error):
            raise
        say(f"error: {error.filename}: {error.strerror}" if error.filename else f"error: {error.strerror or error}")
        sys.exit(1)
