"""The command that writes TEI."""

from typing import TYPE_CHECKING, Annotated

import typer

from rek_graph import api
from rek_graph.cli.app import export
from rek_graph.cli.options import (
    AssumeCompleteOption,
    DbOption,
    EngineOption,
    ForceOption,
    Format,
    FormatOption,
    HandChoice,
    OutFolderOption,
    PassageArgument,
    SourceOption,
    database,
)
from rek_graph.cli.output import print_table
from rek_graph.cli.selection import selecting
from rek_graph.cli.witnesses import AllOption, SomeWitnessArgument, witness_and_passage
from rek_graph.errors import RekError
from rek_graph.model.table import Table

if TYPE_CHECKING:
    from rek_graph.edition.selection import Selection


@export.command("tei")
@selecting("hand", "source", "doubtful", "leningrad")
def export_tei(
    selection: "Selection",
    out: OutFolderOption,
    witness: SomeWitnessArgument = None,
    passage: PassageArgument = None,
    every: AllOption = False,
    edition: Annotated[
        bool, typer.Option("--edition", help="One file with a positive apparatus, in place of W.")
    ] = False,
    hand: Annotated[
        HandChoice | None, typer.Option("--hand", case_sensitive=False, help="The edition's hand. Default: present.")
    ] = None,
    assume_complete: AssumeCompleteOption = False,
    engine: EngineOption = None,
    source: SourceOption = None,
    force: ForceOption = False,
    form: FormatOption = Format.TABLE,
    db: DbOption = None,
) -> None:
    """Write a witness, every witness or the whole edition as TEI."""
    if edition and (every or engine):
        raise RekError("--edition takes neither --all nor --engine")
    if hand and not edition:
        raise RekError("--hand is for --edition; a witness's own TEI holds both its hands")
    if selection != api.selection.Selection() and not edition:
        raise RekError("the selection's options are for --edition")
    witness, passage = witness_and_passage(witness, passage, every or edition)
    with database(db) as graph:
        if edition:
            path = api.tei.export_edition(
                graph,
                out,
                passage,
                hand=hand or HandChoice.PRESENT,
                assume_complete=assume_complete,
                force=force,
                source=source,
                selection=selection,
            )
            table = Table(("file",), [(path,)])
        else:
            written = api.tei.export(
                graph, witness, out, passage, assume_complete=assume_complete, force=force, engine=engine, source=source
            )
            table = Table(("witness", "file", "books", "verses"), [one[:4] for one in written])
    print_table(table, form)
