"""Commands for the apparatus."""

from typing import Annotated

import typer

from rek_graph import api
from rek_graph.cli.app import load
from rek_graph.cli.options import BookOption, DbOption, Format, FormatOption, PathsArgument, ReplaceOption, database
from rek_graph.cli.output import print_table, say
from rek_graph.model.table import Table

ReversedOption = Annotated[
    bool | None,
    typer.Option(
        "--reversed/--not-reversed",
        show_default=False,
        help="Whether phrases are stored last word first. Default: as each file's lemmas show.",
    ),
]


@load.command("apparatus")
def load_apparatus(
    paths: PathsArgument,
    book: BookOption = None,
    reverse: ReversedOption = None,
    replace: ReplaceOption = False,
    form: FormatOption = Format.TABLE,
    db: DbOption = None,
) -> None:
    """Load Kennicott's apparatus and anchor it to the reference text."""
    with database(db, may_be_new=True) as graph:
        books = api.apparatus.load(graph, paths, book, reverse=reverse, replace=replace)
    print_table(Table(api.apparatus.LoadedApparatus._fields, books), form)
    if any(loaded.blocked or loaded.suspect for loaded in books):
        say("`rek review` lists the entries that are blocked or suspect.")
