"""Commands for the reference text."""

from rek_graph import api
from rek_graph.cli.app import load
from rek_graph.cli.options import DbOption, Format, FormatOption, PathsArgument, database
from rek_graph.cli.output import print_table
from rek_graph.model.table import Table


@load.command("text")
def load_text(paths: PathsArgument, form: FormatOption = Format.TABLE, db: DbOption = None) -> None:
    """Load the reference text."""
    with database(db, may_be_new=True) as graph:
        books = api.text.load(graph, paths)
    print_table(Table(("book", "edition", "file", "verses", "words"), books), form)
