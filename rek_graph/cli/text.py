"""Commands for the reference text."""

from typing import Annotated

import typer

from rek_graph import api
from rek_graph.cli.app import load
from rek_graph.cli.options import BookOption, DbOption, Format, FormatOption, PathsArgument, ReplaceOption, database
from rek_graph.cli.output import print_table
from rek_graph.model.table import Table


@load.command("text")
def load_text(
    paths: PathsArgument,
    book: BookOption = None,
    edition: Annotated[
        str | None, typer.Option("--edition-name", help="The edition's name, for TEI headers, in place of the file's.")
    ] = None,
    replace: ReplaceOption = False,
    form: FormatOption = Format.TABLE,
    db: DbOption = None,
) -> None:
    """Load the reference text: OSIS, UXLC, or one verse a line."""
    with database(db, may_be_new=True) as graph:
        books = api.text.load(graph, paths, book=book, edition=edition, replace=replace)
    print_table(Table(("book", "edition", "file", "verses", "words"), books), form)
