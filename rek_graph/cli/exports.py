"""Commands that write TEI, ground truth and the critical edition."""

from enum import StrEnum
from pathlib import Path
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
    WitnessArgument,
    database,
)
from rek_graph.cli.output import print_table, say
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


class Schema(StrEnum):
    """The kinds of XML that Kraken trains on, and a zip of ALTO for proofreading."""

    ALTO = "alto"
    PAGE = "page"
    ESCRIPTORIUM = "escriptorium"


@export.command("truth")
def export_truth(
    witness: WitnessArgument,
    out: OutFolderOption,
    schema: Annotated[Schema, typer.Option("--as", case_sensitive=False, help="The kind of XML.")] = Schema.ALTO,
    validation: Annotated[float, typer.Option(metavar="SHARE", help="The share of pages to hold out.")] = 0.1,
    engine: EngineOption = None,
    images: Annotated[bool, typer.Option(help="Put the images into the zip for eScriptorium.")] = True,
    force: ForceOption = False,
    form: FormatOption = Format.TABLE,
    db: DbOption = None,
) -> None:
    """Write the accepted and corrected lines as ALTO or PAGE, ready for `ketos compile`.

    With `--as escriptorium`, write every line with its best text, as a zip for proofreading.
    """
    with database(db) as graph:
        if schema is Schema.ESCRIPTORIUM:
            sent = api.proofreading.export(graph, witness, out, engine=engine, images=images, force=force)
            print_table(Table(api.proofreading.SentPage._fields, sent), form)
            return
        pages = api.truth.export(
            graph, witness, out, engine=engine, schema=schema.value, validation=validation, force=force
        )
    print_table(Table(api.truth.ExportedPage._fields, pages), form)


@export.command("edition")
@selecting("hand", "doubtful")
def export_edition(
    selection: "Selection",
    passage: Annotated[str, typer.Argument(metavar="PASSAGE", help="Such as Ruth, 'Ruth 2' or 'Ruth 1:1-5'.")],
    out: Annotated[
        Path, typer.Option("--out", "-o", metavar="FILE|DIR", help="A .pdf, .tex or .xml file, or a folder for a site.")
    ],
    form: Annotated[
        str | None, typer.Option("--format", metavar="pdf|latex|tei|site", help="Where the name does not say.")
    ] = None,
    title: Annotated[str, typer.Option("--title", help="Default: the passage.")] = "",
    max_sigla: Annotated[
        int, typer.Option("--max-sigla", metavar="N", min=0, help="Shorten longer lists by a count; 0 for none.")
    ] = 20,
    hand: Annotated[
        HandChoice | None,
        typer.Option("--hand", case_sensitive=False, help="Only this hand. Default: both, and in TEI the present."),
    ] = None,
    assume_complete: AssumeCompleteOption = False,
    force: ForceOption = False,
    db: DbOption = None,
) -> None:
    """Write the editor's text with a selective apparatus, as PDF, LaTeX, TEI or a static site."""
    with database(db) as graph:
        path = api.publishing.export_edition(
            graph,
            out,
            passage,
            selection._replace(hand=hand or selection.hand),
            format=form,
            title=title,
            max_sigla=max_sigla,
            one_hand=hand is not None,
            assume_complete=assume_complete,
            force=force,
        )
    say(f"Wrote {path}." + f" Open {path / 'index.html'} in a browser." * path.is_dir())
