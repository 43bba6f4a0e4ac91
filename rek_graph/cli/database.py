"""Commands that look after a database: show what it holds, take things out, back it up and restore it."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from rek_graph import api
from rek_graph.cli.app import app
from rek_graph.cli.options import DbOption, EngineOption, ForceOption, Format, FormatOption, WitnessArgument, database
from rek_graph.cli.output import print_table, say
from rek_graph.errors import RekError
from rek_graph.model.table import Table

if TYPE_CHECKING:
    from rek_graph.store.graph import Graph

remove = typer.Typer(no_args_is_help=True, help="Take a book, a source or a witness's pages out of the graph.")
app.add_typer(remove, name="remove")

DecisionsOption = Annotated[
    bool | None,
    typer.Option("--remove-decisions/--keep-decisions", help="What becomes of people's decisions. Default: ask."),
]

DumpArgument = Annotated[Path, typer.Argument(metavar="FILE", help="The dump, a zip file.")]


@app.command()
def status(
    sources: Annotated[bool, typer.Option("--sources", help="List each source in each book.")] = False,
    form: FormatOption = Format.TABLE,
    db: DbOption = None,
) -> None:
    """Show what is loaded."""
    from rek_graph.api.status import SourceStatus

    with database(db, may_be_new=True) as graph:
        if sources:
            print_table(Table(SourceStatus._fields, api.database.sources(graph)), form)
        else:
            print_status(graph, form)


@remove.command("book")
def remove_book(
    book: Annotated[str, typer.Argument(help="An OSIS, English or Latin name.")],
    decisions: DecisionsOption = None,
    db: DbOption = None,
) -> None:
    """Remove a book's reference text, apparatus and entities."""
    with database(db) as graph:
        decisions = _removes(api.database.decisions_on_book(graph, book), decisions)
        api.database.remove_book(graph, book, with_decisions=decisions)
    say(f"Removed {book}.")


@remove.command("source")
def remove_source(
    source: Annotated[str, typer.Argument(metavar="NAME", help="As `rek status --sources` lists it.")],
    book: Annotated[str | None, typer.Option("--book", help="Only from this book.")] = None,
    decisions: DecisionsOption = None,
    db: DbOption = None,
) -> None:
    """Remove an apparatus, with the witnesses that only it reports."""
    with database(db) as graph:
        decisions = _removes(api.database.decisions_on_source(graph, source, book), decisions)
        api.database.remove_source(graph, source, book, with_decisions=decisions)
    say(f"Removed {source}" + (f" from {book}." if book else "."))


@remove.command("pages")
def remove_pages(
    witness: WitnessArgument, engine: EngineOption = None, decisions: DecisionsOption = None, db: DbOption = None
) -> None:
    """Remove a witness's pages, or one engine's transcription of them."""
    with database(db) as graph:
        decisions = _removes(api.database.decisions_on_pages(graph, witness, engine), decisions)
        api.database.remove_pages(graph, witness, engine, with_decisions=decisions)
    say(f"Removed the pages of {witness}" + (f" as {engine} read them." if engine else "."))


def print_status(graph: "Graph", form: Format) -> None:
    """People get a table of books and one of pages; programs get their rows in one table."""
    found = api.database.status(graph)
    parts = [[row._asdict() for row in rows] for rows in (found.books, found.pages) if rows]
    if form is not Format.TABLE:
        parts = [[row for rows in parts for row in rows]]
    for number, rows in enumerate(parts):
        columns = list({column: None for row in rows for column in row}) or ["book"]
        print("\n" if number else "", end="")
        print_table(Table(columns, [[row.get(column) for column in columns] for row in rows]), form)
    if not found.books:
        say(f"{graph.name} has no text yet. Start with `rek load text`, `rek fetch megillot` or `rek demo`.")
    if found.decisions:
        say(f"Decisions that stand: {found.decisions:,}. `rek review decisions` lists them.")


def _removes(count: int, chosen: bool | None) -> bool:
    if chosen is not None or not count:
        return bool(chosen)
    question = f"People have made decisions on it ({count:,}). Kept, they apply again after a reload. Remove them too?"
    try:
        return typer.confirm(question, err=True)
    except typer.Abort:
        raise RekError("nothing was removed; answer, or add --keep-decisions or --remove-decisions") from None


@app.command()
def dump(
    file: DumpArgument, force: ForceOption = False, form: FormatOption = Format.TABLE, db: DbOption = None
) -> None:
    """Write the whole graph to a file that either engine can restore."""
    with database(db) as graph:
        _print_counts(api.backup.dump(graph, file, force=force), form)


@app.command()
def restore(file: DumpArgument, form: FormatOption = Format.TABLE, db: DbOption = None) -> None:
    """Fill an empty database from a dump."""
    with database(db, may_be_new=True) as graph:
        _print_counts(api.backup.restore(graph, file), form)


def _print_counts(counts: dict[str, int], form: Format) -> None:
    print_table(Table(("table", "rows"), [row for row in counts.items() if row[1]]), form)
