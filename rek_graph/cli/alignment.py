"""Commands that align pages to a witness's text."""

from collections import Counter
from functools import cache
from typing import Annotated

import typer

from rek_graph import api
from rek_graph.cli.app import GROUND_TRUTH, app
from rek_graph.cli.options import DbOption, EngineOption, Format, FormatOption, WitnessArgument, database
from rek_graph.cli.output import print_table, say
from rek_graph.model.positions import verse_id
from rek_graph.model.table import Table

COLUMNS = ("page", "line", "status", "verse", "htr", "aligned", "truth")


@app.command(rich_help_panel=GROUND_TRUTH)
def align(
    witness: WitnessArgument,
    engine: EngineOption = None,
    reasons: Annotated[bool, typer.Option("--reasons", help="Add a column: why a line is not accepted.")] = False,
    form: FormatOption = Format.TABLE,
    db: DbOption = None,
) -> None:
    """Align a witness's pages to its text, and list every line."""
    with database(db) as graph:
        lines = api.alignment.align(graph, witness, engine)
    verse = cache(lambda at: verse_id(at) if at else "")
    columns = (*COLUMNS, "reason") if reasons else COLUMNS
    rows = (
        (x.page, x.line, str(x.status), verse(x.verse), x.htr, x.aligned, x.truth, x.reason)[: len(columns)]
        for x in lines
    )
    print_table(Table(columns, rows), form)
    counts = Counter(str(line.status) for line in lines)
    say(f"{counts['accepted']:,} lines accepted, {counts['review']:,} for review, {counts['unplaced']:,} unplaced")
