"""Commands for witnesses' texts and descriptions."""

from typing import Annotated

import typer

from rek_graph import api
from rek_graph.cli.app import WITNESSES, app
from rek_graph.cli.options import (
    AssumeCompleteOption,
    DbOption,
    Format,
    FormatOption,
    HandOption,
    PassageArgument,
    State,
    database,
)
from rek_graph.cli.output import print_table
from rek_graph.errors import RekError


@app.command(rich_help_panel=WITNESSES)
def reconstruct(
    witness: Annotated[str | None, typer.Argument(metavar="[W]", help="A siglum, such as 18 or K18.")] = None,
    passage: PassageArgument = None,
    every: Annotated[bool, typer.Option("--all", help="Every witness, in place of W.")] = False,
    hand: HandOption = State.PRESENT,
    assume_complete: AssumeCompleteOption = False,
    form: FormatOption = Format.TABLE,
    db: DbOption = None,
) -> None:
    """Print a witness's text."""
    if every == (witness is not None) and (passage or not every):
        raise RekError("name one witness, or give --all")
    if every:
        witness, passage = None, witness
    with database(db) as graph:
        table = api.witnesses.text_table(graph, witness, passage, hand=hand, assume_complete=assume_complete)
    print_table(table, form)
