"""Commands that load a text and its apparatus: from files, from the web, or from the bundled sample."""

import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from rek_graph import api, outputs, system
from rek_graph.cli.app import app, load
from rek_graph.cli.database import print_status
from rek_graph.cli.options import (
    BookOption,
    DbOption,
    Format,
    FormatOption,
    OutFolderOption,
    PathsArgument,
    ReplaceOption,
    database,
    db_before_command,
)
from rek_graph.cli.output import print_table, say
from rek_graph.errors import RekError
from rek_graph.model.table import Table

ReversedOption = Annotated[
    bool | None,
    typer.Option(
        "--reversed/--not-reversed",
        show_default=False,
        help="Whether phrases are stored last word first. Default: as each file's lemmas show.",
    ),
]
NewSourceOption = Annotated[
    str | None,
    typer.Option(
        "--source",
        metavar="NAME",
        help="Whose apparatus it is. Default: Kennicott in his notation, and otherwise the file's or folder's name.",
    ),
]

_NO_DESCRIPTIONS = (
    "The witnesses come without descriptions. `rek load witnesses FILE` loads some from a spreadsheet. Kennicott's are "
    "in each TEI file of The Digital Kennicott, https://www.edition-digitalkennicott.unito.it/, which `rek load "
    "apparatus` reads."
)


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


class SilenceChoice(StrEnum):
    """What it means that a witness is not cited."""

    AGREEMENT = "agreement"
    NOTHING = "nothing"


SilenceOption = Annotated[
    SilenceChoice | None,
    typer.Option(
        "--silence",
        case_sensitive=False,
        help="What the source's silence means: agreement in a full collation, nothing in a selective one.",
    ),
]


@load.command("apparatus")
def load_apparatus(
    paths: PathsArgument,
    source: NewSourceOption = None,
    silence: SilenceOption = None,
    book: BookOption = None,
    reverse: ReversedOption = None,
    replace: ReplaceOption = False,
    form: FormatOption = Format.TABLE,
    db: DbOption = None,
) -> None:
    """Load an apparatus, in Kennicott's notation, the common printed one or TEI, and anchor it to the text.

    Its table counts `blocked` entries, which are not wholly applied; `suspect` ones, which are applied but need a
    person; and `repaired` ones, whose slips were clear.
    """
    with database(db, may_be_new=True) as graph:
        books = api.apparatus.load(graph, paths, book, reverse=reverse, replace=replace, source=source, silence=silence)
    print_table(Table(api.apparatus.LoadedApparatus._fields, books), form)
    if any(loaded.blocked or loaded.suspect for loaded in books):
        say("`rek review` lists the entries that are blocked or suspect.")


@app.command()
def fetch(
    collection: Annotated[
        str,
        typer.Argument(
            help="megillot: five books with their apparatus. wlc: the Hebrew Bible. sblgnt: the Greek New Testament."
        ),
    ],
    mirror: Annotated[
        str | None, typer.Option(metavar="URL", help="Another folder that serves the same files.")
    ] = None,
    replace: ReplaceOption = False,
    form: FormatOption = Format.TABLE,
    db: DbOption = None,
) -> None:
    """Download real texts, show their terms, and load them."""
    for source in api.downloads.sources(collection):
        say(f"{source.title}. Terms: {source.terms}")
    with database(db, may_be_new=True) as graph:
        api.downloads.fetch(graph, collection, mirror=mirror, replace=replace)
        print_status(graph, form)
        described = any(one.description.shelfmark for one in api.workbench.listings(graph))
    if collection.lower() == "megillot" and not described:
        say(_NO_DESCRIPTIONS)


@app.command()
def demo(
    out: OutFolderOption = Path("rek-demo"),
    db: Annotated[str | None, typer.Option(help="The database. Default: rek.db in the folder, never REK_DB.")] = None,
) -> None:
    """Run the whole path on a small invented sample."""
    outputs.make_folder(out)
    witness = api.sample.WITNESS
    with api.open_graph(db or db_before_command.get() or out / "rek.db") as graph:
        if any(book.edition != api.sample.EDITION for book in api.database.status(graph).books):
            raise RekError(f"{graph.name} holds texts of yours, and the sample is invented; name another --out or --db")
        say("Loading Jonah 1, with an invented apparatus, witnesses and pages, and aligning the pages.")
        api.sample.load(graph, out / "sample")
        print_status(graph, Format.TABLE)
        print("\nJonah 1:8 in each witness:")
        print_table(api.witnesses.reconstruct(graph, None, "Jonah 1:8").table(), Format.TABLE)
        api.tei.export(graph, None, out / "tei")
        sys.stdout.flush()
        option = f"--db {system.quoted(graph.name)}"
    program = system.quoted(sys.argv[0]) if Path(sys.argv[0]).stem == "rek" else "rek"
    print(f"\nThe sample's files are in {out / 'sample'}, and each witness's TEI in {out / 'tei'}. Try:")
    for command in ("serve", f"explain {witness} Jonah.1.6", f"align {witness}", "review", "query"):
        print(f"  {program} {command} {option}")
