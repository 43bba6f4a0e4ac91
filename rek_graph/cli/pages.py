"""Commands that load a witness's pages, and move them to another scan."""

from pathlib import Path
from typing import Annotated

import typer

from rek_graph import api
from rek_graph.cli.app import app, load
from rek_graph.cli.options import (
    DbOption,
    Format,
    FormatOption,
    PathsArgument,
    WitnessArgument,
    WitnessOption,
    database,
)
from rek_graph.cli.output import isolated, print_table, say
from rek_graph.model.table import Table


@load.command("htr")
def load_htr(
    paths: PathsArgument,
    witness: WitnessOption,
    engine: Annotated[str | None, typer.Option(help="A name for this transcription. Default: htr.")] = None,
    images: Annotated[Path | None, typer.Option(metavar="DIR", help="The images, if not near the files.")] = None,
    fingerprint: Annotated[
        bool, typer.Option("--fingerprint", help="Keep the images' hashes, to relink after they have gone.")
    ] = False,
    corrected: Annotated[
        bool, typer.Option("--corrected", help="A person typed or corrected this text: load it as decisions.")
    ] = False,
    form: FormatOption = Format.TABLE,
    db: DbOption = None,
) -> None:
    """Load a witness's pages from ALTO, PAGE, hOCR, plain text or a zip of them."""
    with database(db, may_be_new=True) as graph:
        if corrected:
            done = api.proofreading.load(graph, paths, witness, engine, images=images)
            counts = f"{done.corrected:,} lines corrected, {done.rejected:,} rejected, {done.unchanged:,} unchanged"
            table, said = Table(done._fields, [done]), f"{done.witness}: {done.pages:,} pages, {counts}"
        else:
            loaded = api.pages.load(graph, paths, witness, engine, images=images, fingerprint=fingerprint)
            counts = f"{loaded.pages:,} pages, {loaded.lines:,} lines, {loaded.images:,} images found"
            table, said = Table(loaded._fields, [loaded]), f"{loaded.witness}, engine {loaded.engine}: {counts}"
    if form is Format.TABLE:
        print(isolated(said))
    else:
        print_table(table, form)


@app.command()
def relink(
    witness: WitnessArgument,
    images: Annotated[list[Path], typer.Argument(metavar="IMAGES...", help="The new scan's files or folders.")],
    model: Annotated[Path | None, typer.Option(metavar="M", help="A Kraken model, to confirm by text.")] = None,
    by_name: Annotated[bool, typer.Option("--by-name", help="In doubt, take the image named as the page.")] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show the matches and change nothing.")] = False,
    form: FormatOption = Format.TABLE,
    db: DbOption = None,
) -> None:
    """Move a witness's pages to a better scan of the same manuscript.

    Only a `matched` page is moved; for an `unsure` or `unmatched` one, `reason` says why. `distance` is the share of
    bits in which two images' hashes differ: near 0 for one page, and 0.3 to 0.5 for two.

    A match by `hash` needs a distance of at most 0.08, the same proportions, and no rival within 0.1. One by `text`
    needs six lines to agree in 70% of their letters on just one image within 0.28. One by `name` is refused if the hash
    is far off or the proportions differ. So is any image that fits two pages or cuts lines off.
    """
    with database(db) as graph:
        pages = api.relinking.relink(graph, witness, images, model=model, by_name=by_name, dry_run=dry_run)
    print_table(Table(api.relinking.Relinked._fields, pages), form)
    matched = sum(page.status == "matched" for page in pages)
    say(f"{matched} of {len(pages)} pages {'would move' if dry_run else 'moved'} to the new scan.")
