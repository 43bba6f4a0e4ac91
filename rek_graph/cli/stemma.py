"""Commands that compare witnesses."""

import os
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from rek_graph import api
from rek_graph.cli.app import app, export
from rek_graph.cli.options import (
    AssumeCompleteOption,
    DbOption,
    ForceOption,
    Format,
    FormatOption,
    IgnoreCaseOption,
    IgnoreDiacriticsOption,
    IgnorePunctuationOption,
    database,
)
from rek_graph.cli.output import print_table, say
from rek_graph.cli.selection import OF_VARIANTS, selecting
from rek_graph.errors import RekError
from rek_graph.model.passage import parse_passage

if TYPE_CHECKING:
    from rek_graph.edition.selection import Selection
    from rek_graph.study.kinship.matrix import Matrix

SourcesArgument = Annotated[
    list[str] | None,
    typer.Argument(metavar="[PASSAGE... | PATH...]", help="Passages, or plain texts. Default: the whole apparatus."),
]


class Shown(StrEnum):
    """The tables of `rek stemma`."""

    WITNESSES = "witnesses"
    GROUPS = "groups"
    READINGS = "readings"
    ALLEGIANCE = "allegiance"


class Pictures(StrEnum):
    """The forms of a figure."""

    SVG = "svg"
    PDF = "pdf"
    PNG = "png"


@app.command()
@selecting()
def stemma(
    selection: "Selection",
    sources: SourcesArgument = None,
    out: Annotated[
        Path | None,
        typer.Option(metavar="DIR|FILE", help="A folder, or a .svg, .pdf, .png, .nwk, .graphml or .csv file."),
    ] = None,
    show: Annotated[Shown, typer.Option(case_sensitive=False, help="Which table to print.")] = Shown.WITNESSES,
    pictures: Annotated[
        Pictures, typer.Option(case_sensitive=False, help="The form of the figures in a folder.")
    ] = Pictures.SVG,
    assume_complete: AssumeCompleteOption = False,
    min_places: Annotated[int, typer.Option(min=1, help="How many places every pair must have in common.")] = 10,
    ignore_case: IgnoreCaseOption = False,
    ignore_diacritics: IgnoreDiacriticsOption = False,
    ignore_punctuation: IgnorePunctuationOption = False,
    force: ForceOption = False,
    form: FormatOption = Format.TABLE,
    db: DbOption = None,
) -> None:
    """Find families of witnesses with their defining readings, and a tree of their similarity.

    --show `witnesses` gives each one's family and its nearest by kinship, if any, with the readings that they have
    `shared` and that chance `expected`. `groups` gives families and close pairs, with their defining `readings`, as
    found, `by_chance` and in each half of the text. `readings` says how many `members` `of` those known, and how many
    `others`, have each. `allegiance` says which family a witness `follows` or `borrows` from, and where.

    A folder gets the figures `stemma.svg`, `kinship.svg` and `allegiance.svg` (a PNG has 300 dpi); the tree as
    `stemma.nwk`, with support as labels, and as `stemma.graphml`, with `label`, `family`, `length` and `support`; the
    distances as `stemma.csv`; and `kinship.csv`, `groups.csv`, `readings.csv` and `allegiance.csv`.
    """
    # The products are small, and on a busy machine OpenBLAS's threads double the time by waiting for one another.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    ignored = (ignore_case, ignore_diacritics, ignore_punctuation)
    readings = _matrix(sources or [], db, selection, assume_complete, True, ignored)
    found = api.stemma.build(readings, min_places)
    written = api.stemma.save(found, out, force=force, pictures=pictures.value) if out else []
    findings = found.findings
    tables = found.table, findings.group_table, findings.reading_table, findings.allegiance_table
    print_table(dict(zip(Shown, tables, strict=True))[show](), form)
    if show is Shown.WITNESSES and form is Format.TABLE and (findings.families or findings.pairs):
        print_table(findings.group_table(), form)
    say(f"{api.stemma.CAUTION}: {found.counted}.")
    changing = len({own.witness for own in findings.allegiances})
    say(f"{findings.verdict()} Witnesses that change their family or mix two: {changing or 'none'}.")
    say(_wrote(written) if out else "--show prints the groups' readings or the allegiances, and --out DIR saves all.")


@export.command("matrix")
@selecting()
def export_matrix(
    selection: "Selection",
    out: Annotated[Path, typer.Option(metavar="DIR|FILE", help="A folder, or a .nex or .csv file.")],
    sources: SourcesArgument = None,
    assume_complete: AssumeCompleteOption = False,
    cited: Annotated[bool, typer.Option("--cited", help="Also enter witnesses where they are only cited.")] = False,
    ignore_case: IgnoreCaseOption = False,
    ignore_diacritics: IgnoreDiacriticsOption = False,
    ignore_punctuation: IgnorePunctuationOption = False,
    force: ForceOption = False,
    db: DbOption = None,
) -> None:
    """Write the witnesses' readings as a NEXUS and a CSV matrix.

    Character n of `matrix.nex` is row n of `matrix.csv`, which also has the words. State 0 is the reference text, or in
    plain texts the commonest word, and 1, 2 and so on are variants. Inside a longer variant NEXUS has `-` and CSV
    `gap`; where the witness is unknown or in doubt, `?` and an empty cell.

    For MrBayes, NEXUS writes witness 18 as `K18` and other names in plain letters, with a key in a comment, and has `?`
    for the rarest readings beyond ten at a place.
    """
    ignored = (ignore_case, ignore_diacritics, ignore_punctuation)
    readings = _matrix(sources or [], db, selection, assume_complete, not cited, ignored)
    written = api.stemma.save_matrix(readings, out, force=force)
    say(f"{len(readings.witnesses)} witnesses at {len(readings.places):,} places of variation. {_wrote(written)}")


@export.command("graph")
@selecting(*OF_VARIANTS)
def export_graph(
    selection: "Selection",
    passage: Annotated[str, typer.Argument(help="Such as 'Ruth 1:1-5'.")],
    out: Annotated[Path, typer.Option(metavar="DIR|FILE", help="A folder, or a .graphml or .dot file.")],
    assume_complete: AssumeCompleteOption = False,
    force: ForceOption = False,
    db: DbOption = None,
) -> None:
    """Write a passage's variant graph as GraphML and DOT.

    Each witness's text is a walk from `start` to `end`. A node has its word as `label`, and its reference word's id as
    `at`. Nodes and edges say whether they are in the `reference` text, list the known `witnesses` and the `doubtful`
    (also beside an unknown word), and `count` both. `dot -Tsvg` draws it in the text's direction, with only a number on
    an edge of the reference text that has over 12 witnesses.
    """
    with database(db) as graph:
        found = api.stemma.variant_graph(graph, passage, assume_complete=assume_complete, selection=selection)
    say(_wrote(api.stemma.save_variant_graph(found, out, force=force)))


def _matrix(
    sources: list[str],
    db: str | None,
    selection: "Selection",
    assume_complete: bool,
    collated_only: bool,
    ignored: tuple[bool, bool, bool],
) -> "Matrix":
    if any(map(_is_path, sources)):
        if selection != api.selection.Selection() or assume_complete:
            raise RekError("the options of a selection, and --assume-complete, are not for files")
        return api.stemma.matrix_of_texts(sources, api.stemma.Comparison(*ignored))
    if any(ignored):
        raise RekError("--ignore-case, --ignore-diacritics and --ignore-punctuation are only for files")
    with database(db) as graph:
        return api.stemma.matrix(
            graph, sources, collated_only=collated_only, assume_complete=assume_complete, selection=selection
        )


def _is_path(source: str) -> bool:
    """`Ruth` is the book even beside a folder of that name, which is then `./Ruth`."""
    path = Path(source)
    if path.name != source or path.suffix[1:].isalpha():
        return True
    try:
        parse_passage(source)
    except RekError:
        if path.exists():
            return True
        raise
    return False


def _wrote(paths: list[Path]) -> str:
    return f"Wrote {', '.join(map(str, paths))}"
