"""Commands that share decisions between copies of a database."""

from pathlib import Path
from typing import Annotated

import typer

from rek_graph import api
from rek_graph.cli.app import export, load
from rek_graph.cli.options import DbOption, ForceOption, Format, FormatOption, database
from rek_graph.cli.output import print_table, say
from rek_graph.model.table import Table


@export.command("decisions")
def export_decisions(
    out: Annotated[Path, typer.Option(metavar="FILE", help="The file to write or bring up to date.")] = Path(
        "decisions.jsonl"
    ),
    force: ForceOption = False,
    db: DbOption = None,
) -> None:
    """Write all decisions and annotators' answers as a file to share, or to keep in git."""
    with database(db) as graph:
        count = api.sharing.export_decisions(graph, out, force=force)
    print(out)
    say(f"Decisions and answers written: {count:,}. `rek load decisions {out}` adds them to another database.")


@load.command("decisions")
def load_decisions(
    paths: Annotated[
        list[Path], typer.Argument(metavar="PATH...", help="Files of `rek export decisions`, or folders.")
    ],
    form: FormatOption = Format.TABLE,
    db: DbOption = None,
) -> None:
    """Add a colleague's decisions and answers to yours. Those that clash go to review."""
    with database(db) as graph:
        merged = api.sharing.load_decisions(graph, paths)
    print_table(Table(merged._fields, [merged]), form)
    if merged.clashing:
        say("Decisions and answers that clash are not applied; `rek review --kind clash` lists them.")
    if merged.outdated:
        say("Outdated decisions are kept, and apply once their book, entry or page is loaded as their author had it.")
