"""The command that downloads real texts."""

from typing import Annotated

import typer

from rek_graph import api
from rek_graph.cli.app import app
from rek_graph.cli.database import print_status
from rek_graph.cli.options import DbOption, Format, FormatOption, ReplaceOption, database
from rek_graph.cli.output import say

_NO_DESCRIPTIONS = (
    "The witnesses come without descriptions. `rek load witnesses FILE` loads some from a spreadsheet. Kennicott's are "
    "in each TEI file of The Digital Kennicott, https://www.edition-digitalkennicott.unito.it/, which `rek load "
    "apparatus` reads."
)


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
