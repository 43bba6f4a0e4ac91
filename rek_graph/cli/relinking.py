"""The command that moves pages to another scan."""

from pathlib import Path
from typing import Annotated

import typer

from rek_graph import api
from rek_graph.cli.app import app
from rek_graph.cli.options import DbOption, Format, FormatOption, WitnessArgument, database
from rek_graph.cli.output import print_table, say
from rek_graph.model.table import Table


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
    """Move a witness's pages to a better scan of the same manuscript."""
    with database(db) as graph:
        pages = api.relinking.relink(graph, witness, images, model=model, by_name=by_name, dry_run=dry_run)
    print_table(Table(api.relinking.Relinked._fields, pages), form)
    matched = sum(page.status == "matched" for page in pages)
    say(f"{matched} of {len(pages)} pages {'would move' if dry_run else 'moved'} to the new scan.")
