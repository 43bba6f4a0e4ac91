"""The command for word and letter boxes."""

from pathlib import Path
from typing import Annotated

import typer

from rek_graph import api
from rek_graph.cli.app import app
from rek_graph.cli.options import DbOption, EngineOption, Format, FormatOption, WitnessArgument, database
from rek_graph.cli.output import print_table, say
from rek_graph.model.table import Table


@app.command()
def boxes(
    witness: WitnessArgument,
    model: Annotated[
        Path | None, typer.Option(metavar="M", help="The Kraken model that read the pages, if not rek's own.")
    ] = None,
    against: Annotated[
        list[Path] | None, typer.Option(metavar="PATH", help="ALTO or PAGE with corrected word boxes, to measure by.")
    ] = None,
    engine: EngineOption = None,
    form: FormatOption = Format.TABLE,
    db: DbOption = None,
) -> None:
    """Find the word and letter boxes of the accepted lines, or measure their error."""
    with database(db) as graph:
        pages = api.boxes.find(graph, witness, model, engine) if model or not against else []
        if against:
            print_table(
                Table(api.boxes.BoundaryError._fields, api.boxes.measure(graph, witness, against, engine)), form
            )
        else:
            print_table(Table(api.boxes.Boxed._fields, pages), form)
    if misfits := sum(page.misfits for page in pages):
        say(f"lines whose text does not fit the image: {misfits}; those that no person decided on are now in review")
