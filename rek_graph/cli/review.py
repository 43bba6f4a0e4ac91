"""Commands for the review queue."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from rek_graph import api
from rek_graph.cli import editing
from rek_graph.cli.app import app
from rek_graph.cli.asking import ask_through, say_what_is_open
from rek_graph.cli.options import (
    AuthorOption,
    DbOption,
    EngineOption,
    ForceOption,
    Format,
    FormatOption,
    SourceOption,
    database,
    db_before_command,
)
from rek_graph.cli.output import print_table, say
from rek_graph.errors import RekError
from rek_graph.model.table import Table

if TYPE_CHECKING:
    from rek_graph.edition.review.decisions import Decision
    from rek_graph.edition.review.items import Item
    from rek_graph.edition.review.topics import Outcome
    from rek_graph.store.graph import Graph

review = typer.Typer()
app.add_typer(review, name="review")

PassageOption = Annotated[str | None, typer.Option("--passage", help="Only what is in this passage.")]
LinesOption = Annotated[str | None, typer.Option("--witness", metavar="W", help="Only this witness's lines.")]
KindOption = Annotated[str | None, typer.Option("--kind", help="Only one kind, or `apparatus` for all but lines.")]


@review.callback(invoke_without_command=True)
def list_queue(
    context: typer.Context,
    passage: PassageOption = None,
    witness: LinesOption = None,
    kind: KindOption = None,
    source: SourceOption = None,
    engine: EngineOption = None,
    form: FormatOption = Format.TABLE,
    db: DbOption = None,
) -> None:
    """List what needs a person, worst first, and decide it."""
    if context.invoked_subcommand:
        if passage or witness or kind or engine or source:
            raise RekError(f"put the options after `{context.invoked_subcommand}`")
        db_before_command.set(db or db_before_command.get())
        return
    with database(db) as graph:
        items = api.review.queue(graph, passage, witness=witness, kind=kind, engine=engine, source=source)
    if form is Format.TABLE:
        rows = [(i.id, i.kind, i.blocking, i.source, _shortened(i), i.message, i.suggestion) for i in items]
        print_table(Table(("item", "kind", "blocking", "source", "text", "message", "suggestion"), rows), form)
        say(f"{len(items):,} items. Decide them with `rek review ask`, or in a spreadsheet with `rek review export`.")
    else:
        print_table(api.review.sheet(items), form)


@review.command()
def ask(
    passage: PassageOption = None,
    witness: LinesOption = None,
    kind: KindOption = None,
    source: SourceOption = None,
    engine: EngineOption = None,
    author: AuthorOption = None,
    db: DbOption = None,
) -> None:
    """Go through the queue in the terminal. Each answer is saved at once."""
    with database(db) as graph:
        queue = partial(api.review.queue, graph, passage, witness=witness, kind=kind, engine=engine, source=source)
        ask_through(graph, author, engine, queue)


@review.command()
def decide(
    item: Annotated[
        str,
        typer.Argument(
            help="An entry (Ruth.1.1#3), word (Ruth.4.1.7), span (Ruth.4.1.7-9),"
            " line (W/page/line) or reading (Ruth.1.1.3=TEXT)."
        ),
    ],
    action: Annotated[
        str,
        typer.Argument(
            help="accept, anchor, correct or reject; classify a reading; for your own text choose, conjecture or note."
        ),
    ],
    value: Annotated[
        str,
        typer.Argument(
            help="The lemma's words, the corrected entry, word or line, a kind, your words (^ for none), or a note."
        ),
    ] = "",
    at: Annotated[str, typer.Option(help="The lemma's word numbers in the verse, such as 3 or 3-5.")] = "",
    engine: EngineOption = None,
    author: AuthorOption = None,
    reason: Annotated[
        str,
        typer.Option("--reason", "--note", help="Why. For a choice or conjecture, the note that the edition prints."),
    ] = "",
    form: FormatOption = Format.TABLE,
    db: DbOption = None,
) -> None:
    """Decide one entry, reference word or line, or choose the words of your own text."""
    with database(db) as graph:
        made = api.review.decide(graph, item, action, value, at=at, author=author, engine=engine, reason=reason)
        _report(graph, [made], form)


review.command()(editing.text)


@review.command()
def export(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A CSV file.")],
    passage: PassageOption = None,
    witness: LinesOption = None,
    kind: KindOption = None,
    source: SourceOption = None,
    engine: EngineOption = None,
    force: ForceOption = False,
    db: DbOption = None,
) -> None:
    """Write the queue as a spreadsheet to fill in."""
    with database(db) as graph:
        items = api.review.queue(graph, passage, witness=witness, kind=kind, engine=engine, source=source)
    api.review.export_sheet(items, file, force=force)
    say(f"Wrote {len(items):,} items. Fill in `action`, `value` and `at`, then run `rek review apply {file}`.")


@review.command()
def apply(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The filled-in CSV file.")],
    engine: EngineOption = None,
    author: AuthorOption = None,
    form: FormatOption = Format.TABLE,
    db: DbOption = None,
) -> None:
    """Store the answers in a spreadsheet: all of them, or none."""
    with database(db) as graph:
        _report(graph, api.review.apply_sheet(graph, file, author=author, engine=engine), form)


@review.command()
def decisions(form: FormatOption = Format.TABLE, db: DbOption = None) -> None:
    """List every decision."""
    with database(db) as graph:
        _print(api.review.outcomes(graph), form)


@review.command()
def undo(
    number: Annotated[int | None, typer.Argument(help="The decision's number. Default: the latest, if yours.")] = None,
    author: AuthorOption = None,
    form: FormatOption = Format.TABLE,
    db: DbOption = None,
) -> None:
    """Take a decision back."""
    with database(db) as graph:
        _report(graph, [api.review.undo(graph, number, author=author)], form)


def _print(outcomes: Sequence["Outcome"], form: Format) -> None:
    fields = ("id", "scope", "subject", "about", "action", "value", "author", "time", "undone", "reason", "standing")
    shown_as = [(one.decision._replace(about=one.about), one.item) for one in outcomes]
    rows = [[*(getattr(decision, name) for name in fields), item, decision.identity] for decision, item in shown_as]
    table = Table((*fields, "item", "identity"), rows)
    if form is Format.TABLE:
        shown = ("id", "item", "about", "action", "value", "reason", "author", "time", "standing")
        places = [table.columns.index(name) for name in shown]
        for row, (decision, item) in zip(rows, shown_as, strict=True):
            row[-2] = item or (decision.subject if decision.topic != "line" else f"{decision.scope}/{decision.subject}")
        table = Table(shown, [[row[at] for at in places] for row in rows])
    print_table(table, form)


def _report(graph: "Graph", made: Sequence["Decision"], form: Format) -> None:
    outcomes = api.review.outcomes(graph, [decision.id for decision in made])
    _print(outcomes, form)
    say_what_is_open(outcomes)


def _shortened(item: "Item") -> str:
    """A line stays whole, since its correction may begin as a copy."""
    return item.text if len(item.text) <= 60 or item.kind == "line" else item.text[:59] + "…"
