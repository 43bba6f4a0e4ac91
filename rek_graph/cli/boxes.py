"""Commands that box words and letters, and make contact sheets of them."""

from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from rek_graph import api
from rek_graph.cli.app import app
from rek_graph.cli.options import (
    DbOption,
    EngineOption,
    ForceOption,
    Format,
    FormatOption,
    OutFolderOption,
    WitnessArgument,
    database,
)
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
    """Find the word and letter boxes of the accepted lines, or measure their error.

    To measure it, export the truth, correct the word boxes in some files, and give those as --against. Files are
    matched by name, lines by id and words by their letters. For the `left` edges, the `right` and `both`, `absolute`
    and `signed` (positive to the right) are the mean error in pixels, and `letters` in letters' widths. `within_half`
    and `within_one` are the shares within half a width and one.
    """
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


@app.command()
def glyphs(
    witness: WitnessArgument,
    letter: Annotated[str, typer.Argument(metavar="LETTER", help="A letter or a pair, or names such as alef-lamed.")],
    out: OutFolderOption = Path("glyphs"),
    groups: Annotated[int | None, typer.Option(help="How many shapes to tell apart. Default: up to 6.")] = None,
    page: Annotated[list[str] | None, typer.Option(metavar="NAME", help="Only this page; may be repeated.")] = None,
    engine: EngineOption = None,
    force: ForceOption = False,
    form: FormatOption = Format.TABLE,
    db: DbOption = None,
) -> None:
    """Make a contact sheet of every instance of a letter, grouped by shape.

    It writes numbered PNG sheets, and an HTML page that leads from each glyph to its page, line, verse, word and box.
    Groups are found by k-means. The largest comes first, and in each the most typical instance.
    """
    with database(db) as graph:
        found = api.glyphs.find(graph, witness, letter, engine, groups=groups, pages=page)
    sheets = api.glyphs.write_sheets(found, witness, letter, out, force=force) if found else []
    if form is Format.TABLE:
        first = {glyph.group: glyph for glyph in reversed(found)}
        sizes = Counter(glyph.group for glyph in found)
        rows = [(group, size, *first[group][2:6]) for group, size in sizes.items()]
        print_table(Table(("group", "instances", "most typical: page", "line", "verse", "word"), rows), form)
    else:
        columns = ("number", "group", "page", "line", "verse", "word", "left", "top", "right", "bottom")
        print_table(Table(columns, [(*glyph[:6], *glyph.box) for glyph in found]), form)
    say(f"wrote {sheets[0]} and its sheets" if sheets else f"no boxed line has {letter}")
