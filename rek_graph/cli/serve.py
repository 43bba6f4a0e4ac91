"""The command that opens the workbench."""

from typing import Annotated

import typer

from rek_graph.cli.app import STUDY, app
from rek_graph.cli.options import AuthorOption, DbOption, database
from rek_graph.cli.output import say


@app.command(rich_help_panel=STUDY)
def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, help="The port on 127.0.0.1, or 0 for any free one.")] = 8776,
    browser: Annotated[bool, typer.Option("--open", help="Open it in your browser too.")] = False,
    author: AuthorOption = None,
    db: DbOption = None,
) -> None:
    """Read, compare and review in the browser."""
    from rek_graph.web import server

    def announce(address: str) -> None:
        print(address, flush=True)
        say("The workbench is at this address. Ctrl-C stops it.")
        if browser:
            typer.launch(address)

    with database(db) as graph:
        server.serve(graph, port, author, announce)
