"""The command and its groups, to which each module adds its own commands."""

from typing import Any

import typer
from typer.core import TyperGroup

LOAD = "Load sources"
WITNESSES = "Read and export witnesses"
REVIEW = "Review"
GROUND_TRUTH = "Make ground truth and train"
STUDY = "Study the tradition"
DATABASE = "Look after the database"

_TASKS = (LOAD, WITNESSES, REVIEW, GROUND_TRUTH, STUDY, DATABASE)
_FIRST = (
    *("demo", "load", "text", "apparatus", "reconstruct", "explain", "witnesses", "htr", "tei", "truth"),
    *("transcribe", "align", "train", "serve", "query", "cypher", "stemma", "collate", "status"),
)


class _ByTask(TyperGroup):
    """Lists the tasks in the order in which a user meets them, each with its main commands first."""

    def list_commands(self, ctx: Any) -> list[str]:
        def order(name: str) -> tuple[int, int]:
            command: Any = self.commands[name]
            task = _TASKS.index(command.rich_help_panel) if command.rich_help_panel in _TASKS else 0
            return task, (*_FIRST, name).index(name)

        return sorted(self.commands, key=order)


app = typer.Typer(cls=_ByTask, no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
load = typer.Typer(cls=_ByTask, no_args_is_help=True, help="Put files into the graph.")
export = typer.Typer(cls=_ByTask, no_args_is_help=True, help="Write TEI, ground truth and other files from the graph.")
app.add_typer(load, name="load", rich_help_panel=LOAD)
app.add_typer(export, name="export", rich_help_panel=WITNESSES)
