"""The command that opens the workbench."""

from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer

from rek_graph.cli.app import app
from rek_graph.cli.options import AuthorOption, DbOption, database
from rek_graph.cli.output import say


@app.command()
def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, help="The port on 127.0.0.1, or 0 for any free one.")] = 8776,
    browser: Annotated[bool, typer.Option("--open", help="Open it in your browser too.")] = False,
    author: AuthorOption = None,
    db: DbOption = None,
) -> None:
    """Read, compare and review in the browser."""
    import webbrowser
    from tempfile import TemporaryDirectory

    from rek_graph.web import server

    def announce(address: str) -> None:
        print(address, flush=True)
        say("The workbench is at this address. Ctrl-C stops it.")
        if browser:
            # Everyone on the computer can see a program's arguments, so the browser finds the secret in a private file.
            door = Path(stack.enter_context(TemporaryDirectory(prefix="rek-")), "open.html")
            door.write_text(f'<!doctype html><meta http-equiv="refresh" content="0; url={address}">', "utf-8")
            webbrowser.open(door.as_uri())

    with database(db) as graph, ExitStack() as stack:
        server.serve(graph, port, author, announce)
