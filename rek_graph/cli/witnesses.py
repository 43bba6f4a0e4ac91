"""Commands for witnesses' texts and descriptions."""

import re
import sys
from collections.abc import Iterable
from itertools import islice
from typing import TYPE_CHECKING, Annotated

import typer

from rek_graph import api
from rek_graph.cli.app import app, load
from rek_graph.cli.options import (
    AssumeCompleteOption,
    DbOption,
    Format,
    FormatOption,
    HandChoice,
    HandOption,
    PassageArgument,
    PathsArgument,
    SourceOption,
    WitnessArgument,
    database,
)
from rek_graph.cli.output import MOST_RULED_ROWS, print_table, say
from rek_graph.cli.selection import OF_VARIANTS, selecting
from rek_graph.edition.witness import Evidence, Profile, VerseStatus, WitnessVerse, Word
from rek_graph.errors import RekError
from rek_graph.model.books import alphabet_of
from rek_graph.model.positions import book_of, token_id, verse_id
from rek_graph.model.table import Table

if TYPE_CHECKING:
    from rek_graph.edition.readings.lemmas import Lemma
    from rek_graph.edition.selection import Selection

SomeWitnessArgument = Annotated[
    str | None, typer.Argument(metavar="[W]", help="A siglum, such as 18 or K18, or a name.")
]
AllOption = Annotated[bool, typer.Option("--all", help="Every witness, in place of W.")]

_STYLES = {
    Evidence.ATTESTED: "bold green",
    Evidence.SILENT: "",
    Evidence.INFERRED: "cyan",
    Evidence.DOUBTFUL: "yellow",
    Evidence.UNKNOWN: "dim",
}
_NOT_OF_WITNESSES = ("hand", "leningrad", "source", *OF_VARIANTS)
_DESCRIPTION = ("type", "settlement", "repository", "shelfmark", "date", "century", "script")


def witness_and_passage(witness: str | None, passage: str | None, every: bool) -> tuple[str | None, str | None]:
    """With `--all`, the one argument is the passage."""
    if (every and passage) or (not every and witness is None):
        raise RekError("name one witness, or give --all")
    return (None, witness) if every else (witness, passage)


@app.command()
@selecting(*_NOT_OF_WITNESSES)
def reconstruct(
    selection: "Selection",
    witness: SomeWitnessArgument = None,
    passage: PassageArgument = None,
    every: AllOption = False,
    hand: HandOption = HandChoice.PRESENT,
    assume_complete: AssumeCompleteOption = False,
    source: SourceOption = None,
    form: FormatOption = Format.TABLE,
    db: DbOption = None,
) -> None:
    """Print a witness's text.

    There is a row for each verse of which something is known, in the witness's own order. `status` is `collated` where
    silence means agreement, and `cited` where only the cited words are known and the rest is the reference text. `text`
    has consonants and single spaces. It is empty if the verse is omitted, or with the status `doubtful` may be.
    `uncertain` numbers its doubtful or lost words from 1. JSON adds `words`, each with its evidence, token and reading.
    """
    witness, passage = witness_and_passage(witness, passage, every or selection.narrows)
    with database(db) as graph:
        verses = api.witnesses.reconstruct(
            graph, witness, passage, hand=hand, assume_complete=assume_complete, source=source, selection=selection
        )
        table = verses.table()
        head = list(islice(table.rows, MOST_RULED_ROWS + 1))
        if not head and witness:
            say(api.witnesses.why_unknown(graph, witness, passage, source=source))
    coloured = form is Format.TABLE and len(head) <= MOST_RULED_ROWS
    if coloured:
        print_table(Table(table.columns, map(_coloured_row, verses)), form)
    else:
        print_table(_with_words(table, verses) if form is Format.JSON else verses.table(), form, verses.runs)
    if coloured and head and sys.stdout.isatty():
        _print_legend()


@app.command()
def explain(
    witness: WitnessArgument,
    verse: Annotated[str, typer.Argument(metavar="VERSE", help="Such as Ruth.1.1, or a longer passage.")],
    hand: HandOption = HandChoice.PRESENT,
    assume_complete: AssumeCompleteOption = False,
    source: SourceOption = None,
    form: FormatOption = Format.TABLE,
    db: DbOption = None,
) -> None:
    """Show how each word of a witness came about."""
    with database(db) as graph:
        verses = api.witnesses.explain(graph, witness, verse, hand=hand, assume_complete=assume_complete, source=source)
    rows = [
        (verse_id(at), *step[:5], *(_cited(one, form) if one else ("", "", None)), step.token)
        for at, steps in verses.items()
        for step in steps
        for one in step.entries or [None]
    ]
    table = Table(("verse", "n", "word", "reference", "evidence", "why", "entry", "file", "line", "token"), rows)
    print_table(table, form)


@app.command()
@selecting(*_NOT_OF_WITNESSES)
def witnesses(
    selection: "Selection",
    witness: SomeWitnessArgument = None,
    source: SourceOption = None,
    form: FormatOption = Format.TABLE,
    db: DbOption = None,
) -> None:
    """List the witnesses with their descriptions and extents."""
    with database(db) as graph:
        profiles = api.witnesses.describe(graph, witness, source=source, selection=selection)
    extent = ("collated", "lacunae", "inferred_collated", "inferred_lacunae")
    columns: tuple[str, ...] = ("witness", *_DESCRIPTION, "citations", "pages", *extent)
    others = sorted({column for one in profiles for column, _ in one.description.details})
    columns += tuple(f"catalogue_{column}" if column in columns else column for column in others)
    table = Table(columns, [_profile_row(profile, others) for profile in profiles])
    print_table(_without_empty_columns(table) if form is Format.TABLE else table, form)


@load.command("witnesses")
def load_witnesses(
    paths: PathsArgument, source: SourceOption = None, form: FormatOption = Format.TABLE, db: DbOption = None
) -> None:
    """Load a catalogue of witnesses from CSV or TSV."""
    with database(db, may_be_new=True) as graph:
        loaded = api.witnesses.load_catalogue(graph, paths, source=source)
    columns = (*_DESCRIPTION, "collated", "lacunae")
    table = Table(("witness", *columns), [(one.siglum, *(getattr(one, name) for name in columns)) for one in loaded])
    print_table(_without_empty_columns(table) if form is Format.TABLE else table, form)


def _cited(lemma: "Lemma", form: Format) -> tuple[str, str, int]:
    """An entry in reading order, with its file and line. Its hundred witnesses would crowd a terminal."""
    from rek_graph.apparatus.kennicott.parse import in_reading_order

    entry = in_reading_order(lemma.printed, reverse=lemma.reversed)
    if form is Format.TABLE:
        entry = re.sub(r"(\d+, ?\d+), ?(?:\d+[A-Z]?, ?){3,}", r"\1, … ", entry.replace("\u200e", ""))
    return entry, lemma.file, lemma.line


def _profile_row(profile: Profile, others: Iterable[str]) -> tuple[object, ...]:
    books = profile.books
    return (
        profile.description.siglum,
        *(getattr(profile.description, name) for name in _DESCRIPTION),
        sum(book.citations for book in books),
        profile.pages,
        [book.book for book in books if book.collated and not book.inferred],
        [lacuna for book in books for lacuna in book.lacunae],
        [book.book for book in books if book.collated and book.inferred],
        [lacuna for book in books for lacuna in book.inferred_lacunae],
        *("; ".join(cell for column, cell in profile.description.details if column == other) for other in others),
    )


def _without_empty_columns(table: Table) -> Table:
    rows = list(table.rows)
    kept = [at for at in range(len(table.columns)) if at == 0 or any(row[at] for row in rows)]
    return Table([table.columns[at] for at in kept], [[row[at] for at in kept] for row in rows])


def _with_words(table: Table, verses: Iterable[WitnessVerse]) -> Table:
    def described(word: Word) -> dict[str, object]:
        always = {"text": word.text, "evidence": word.evidence, "token": token_id(word.position)}
        where = {"page": word.spot.page, "line": word.spot.line} if word.spot else {}
        extra = {"reading": word.reading, "added": word.added, "gaps": word.gaps}
        return {**always, **{name: value for name, value in extra.items() if value}, **where}

    rows = (
        (one.witness, verse_id(one.verse), one.status, one.text, one.uncertain, list(map(described, one.words)))
        for one in verses
    )
    return Table((*table.columns, "words"), rows)


def _coloured_row(verse: WitnessVerse) -> tuple[object, ...]:
    from rich.text import Text

    words = Text(" ").join(Text(_marked(word), _STYLES[word.evidence]) for word in verse.words)
    # One isolate around the whole verse keeps its marks beside their words.
    if alphabet_of(book_of(verse.verse)).direction == "rtl":
        words = Text.assemble("\u2067", words, "\u2069")
    text = words if verse.words else Text("omitted" + "?" * (verse.status is VerseStatus.DOUBTFUL), "italic")
    return verse.witness, verse_id(verse.verse), verse.status, text, verse.uncertain


def _marked(word: Word) -> str:
    """Doubt shows without colour too."""
    if not word.uncertain:
        return word.text
    return word.gaps or (f"[{word.text}]" if word.evidence is Evidence.UNKNOWN else f"{word.text}?")


def _print_legend() -> None:
    from rich.console import Console
    from rich.text import Text

    names = {
        Evidence.SILENT: "agrees by silence",
        Evidence.DOUBTFUL: "doubtful?",
        Evidence.UNKNOWN: "unknown or [lost]",
    }
    Console(stderr=True).print(Text("  ").join(Text(names.get(name, name), style) for name, style in _STYLES.items()))
