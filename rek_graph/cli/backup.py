"""Commands that back a database up and restore it."""

from pathlib import Path
from typing import Annotated

import typer

from rek_graph import api
from rek_graph.cli.app import app
from rek_graph.cli.options import DbOption, ForceOption, Format, FormatOption, database
from rek_graph.cli.output import print_table
from rek_graph.model.table import Table

DumpArgument = Annotated[Path, typer.Argument(metavar="FILE", help="The dump, a zip file.")]


@app.command()
def dump(
    file: DumpArgument, force: ForceOption = False, form: FormatOption = Format.TABLE, db: DbOption = None
) -> None:
    """Write the whole graph to a file that either engine can restore."""
    with database(db) as graph:
        _print_counts(api.backup.dump(graph, file, force=force), form)


@app.command()
def restore(file: DumpArgument, form: FormatOption = Format.TABLE, db: DbOption = None) -> None:
    """Fill an empty database from a dump."""
    with database(db, may_be_new=True) as graph:
        _print_counts(api.backup.restore(graph, file), form)


def _print_counts(counts: dict[str, int], form: Format) -> None:
    print_table(Table(("table", "rows"), [row for row in counts.items() if row[1]]), form)
