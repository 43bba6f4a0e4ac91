"""The command that identifies unlabelled pages."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

from rek_graph import api
from rek_graph.cli.app import app
from rek_graph.cli.options import DbOption, Format, FormatOption, PathsArgument, database
from rek_graph.cli.output import print_table
from rek_graph.model.positions import verse_id
from rek_graph.model.table import Table

if TYPE_CHECKING:
    from rek_graph.pages.align.lines import Identification

COLUMNS = ("pages", "passage", "verdict", "rank", "witness", "probability", "agrees", "differs")


@app.command()
def identify(
    paths: PathsArgument,
    each: Annotated[bool, typer.Option("--each", help="Judge each page alone, not all as one manuscript.")] = False,
    limit: Annotated[int, typer.Option(min=1, help="How many witnesses to list. A tie for first is never cut.")] = 5,
    form: FormatOption = Format.TABLE,
    db: DbOption = None,
) -> None:
    """Name the passage on unlabelled pages, and rank the witnesses that they agree with."""
    with database(db) as graph:
        results = api.identification.identify(graph, paths, each=each)
    print_table(Table(COLUMNS, (row for result in results for row in _rows(result, limit))), form)


def _rows(result: "Identification", limit: int) -> Iterator[tuple[object, ...]]:
    pages = ", ".join(result.pages) if len(result.pages) < 3 else f"{result.pages[0]} … {result.pages[-1]}"
    passage = ", ".join("-".join(dict.fromkeys(map(verse_id, ends))) for ends in result.passages)
    listed: list[tuple[object, ...]] = [
        one for number, one in enumerate(result.candidates) if number < limit or one.rank == 1
    ]
    for candidate in listed or [(None,) * 5]:
        yield pages, passage, str(result.verdict) if candidate[0] in (1, None) else "", *candidate
