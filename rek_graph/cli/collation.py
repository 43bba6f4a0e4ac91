"""Commands that collate texts, and add and remove transcriptions."""

import io
import os
import shutil
import sys
from contextlib import redirect_stdout
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from rek_graph import api, outputs
from rek_graph.cli.app import app
from rek_graph.cli.database import remove
from rek_graph.cli.options import (
    AssumeCompleteOption,
    BookOption,
    DbOption,
    ForceOption,
    Format,
    HandChoice,
    HandOption,
    IgnoreCaseOption,
    IgnoreDiacriticsOption,
    IgnorePunctuationOption,
    SourceOption,
    WitnessArgument,
    database,
)
from rek_graph.cli.output import print_table, say
from rek_graph.errors import InputError, RekError
from rek_graph.model.passage import parse_passage
from rek_graph.model.table import Table

if TYPE_CHECKING:
    from rek_graph.study.collate.table import Collation

_SPREADSHEETS = (".csv", ".tsv", ".xlsx")
_FILES = (".txt", ".xml", ".json", *_SPREADSHEETS)


class Output(StrEnum):
    """The forms of a collation."""

    TABLE = "table"
    TSV = "tsv"
    CSV = "csv"
    JSON = "json"
    HTML = "html"
    TEI = "tei"


_BY_SUFFIX = {f".{form}": form for form in Output} | {".xml": Output.TEI, ".htm": Output.HTML, ".txt": Output.TABLE}


@app.command()
def collate(
    texts: Annotated[
        list[str],
        typer.Argument(metavar="TEXT...", help="Text files or folders, sigla, or one CSV of parallel sentences."),
    ],
    passage: Annotated[str | None, typer.Option(help="For witnesses: such as Ruth or 'Ruth 1:1-5'.")] = None,
    ignore_case: IgnoreCaseOption = False,
    ignore_diacritics: IgnoreDiacriticsOption = False,
    ignore_punctuation: IgnorePunctuationOption = False,
    tolerance: Annotated[
        int, typer.Option(min=0, help="Words agree if they differ by so many letters, up to half their length.")
    ] = 0,
    header: Annotated[bool, typer.Option(help="Whether the CSV's first row names the texts.")] = True,
    reference: Annotated[bool, typer.Option(help="Whether witnesses have the reference text above them.")] = True,
    hand: HandOption = HandChoice.PRESENT,
    assume_complete: AssumeCompleteOption = False,
    source: SourceOption = None,
    as_witness: Annotated[
        str | None, typer.Option(metavar="W", help="Add the files to the graph as the transcription of this witness.")
    ] = None,
    book: BookOption = None,
    replace: Annotated[bool, typer.Option("--replace", help="Let a shorter transcription replace a longer.")] = False,
    form: Annotated[
        Output | None, typer.Option("--format", case_sensitive=False, help="Default: by --out's ending, or a table.")
    ] = None,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Write to this file.")] = None,
    force: ForceOption = False,
    db: DbOption = None,
) -> None:
    """Align whole texts word by word, or add a transcription as a witness."""
    if as_witness is not None:
        if out or passage or source or tolerance or form in (Output.HTML, Output.TEI):
            raise RekError("--as-witness stores the whole text as it is; collate the witness afterwards to see it")
        with database(db) as graph:
            added = api.collation.add_witness(graph, texts, as_witness, book, replace=replace)
        print_table(Table(added[0]._fields, added), Format(form or Output.TABLE))
        return
    paths = [text for text in texts if _is_path(text)]
    sigla = [text for text in texts if text not in paths]
    if out and out.is_dir():
        raise InputError(out, "this is a folder; --out takes a file")
    form = form or _form_of(out)
    if out and _is_among(out.resolve(), [Path(path).resolve() for path in paths]):
        raise InputError(out, "this is one of the texts; choose another file for --out")
    comparison = api.collation.Comparison(ignore_case, ignore_diacritics, ignore_punctuation, tolerance)
    if sigla or passage or book or source:
        with database(db) as graph:
            collation = api.collation.collate_witnesses(
                graph, sigla, passage or book, comparison,
                reference=reference, hand=hand.value, assume_complete=assume_complete, paths=paths, source=source,
            )  # fmt: skip
    elif len(paths) == 1 and paths[0].lower().endswith(_SPREADSHEETS):
        collation = api.collation.collate_parallel(paths[0], comparison, header=header)
    else:
        collation = api.collation.collate_files(paths, comparison)
    if out:
        about = f"a collation of {parse_passage(where).name}" if (where := passage or book) else "a collation"
        with (
            outputs.replacing(out, about, force=force) as file,
            io.TextIOWrapper(file, "utf-8", newline="") as text,
            redirect_stdout(text),
        ):
            _print(collation, form)
    else:
        _print(collation, form)


@remove.command("transcription")
def remove_transcription(
    witness: WitnessArgument,
    book: Annotated[str | None, typer.Option(help="Only this book.")] = None,
    db: DbOption = None,
) -> None:
    """Remove a transcription that `rek collate --as-witness` added."""
    with database(db) as graph:
        books = api.collation.remove_transcription(graph, witness, book)
    say(f"Removed the transcription of {', '.join(books)} in {witness}.")


def _is_path(text: str) -> bool:
    return os.path.exists(text) or os.sep in text or "/" in text or text.lower().endswith(_FILES)


def _is_among(out: Path, paths: list[Path]) -> bool:
    return out in paths or (out.parent in paths and out.suffix.lower() == ".txt" and out.exists())


def _form_of(out: Path | None) -> Output:
    if out and out.suffix.lower() not in _BY_SUFFIX:
        raise InputError(out, "the file's ending does not say what to write; give --format")
    return _BY_SUFFIX[out.suffix.lower()] if out else Output.TABLE


def _print(collation: "Collation", form: Output) -> None:
    if form in (Output.CSV, Output.TSV):
        print_table(api.collation.as_table(collation), Format(form))
    elif form is Output.TABLE:
        seen = sys.stdout.isatty()
        width = shutil.get_terminal_size().columns if seen else 120
        sys.stdout.writelines(api.collation.as_text(collation, width, seen and not os.environ.get("NO_COLOR")))
    else:
        writers = {Output.JSON: api.collation.as_json, Output.HTML: api.collation.as_html}
        sys.stdout.writelines(writers.get(form, api.collation.as_tei)(collation))
