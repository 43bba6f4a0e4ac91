"""The command that shows the whole path on the bundled sample."""

import shlex
import sys
from pathlib import Path
from typing import Annotated

import typer

from rek_graph import api, files
from rek_graph.cli.app import app
from rek_graph.cli.database import print_status
from rek_graph.cli.options import Format, OutFolderOption, db_before_command
from rek_graph.cli.output import print_table, say
from rek_graph.errors import RekError


@app.command()
def demo(
    out: OutFolderOption = Path("rek-demo"),
    db: Annotated[str | None, typer.Option(help="The database. Default: rek.db in the folder, never REK_DB.")] = None,
) -> None:
    """Run the whole path on a small invented sample."""
    files.make_folder(out)
    witness = api.sample.WITNESS
    with api.open_graph(db or db_before_command.get() or out / "rek.db") as graph:
        if any(book.edition != api.sample.EDITION for book in api.database.status(graph).books):
            raise RekError(f"{graph.name} holds texts of yours, and the sample is invented; name another --out or --db")
        say("Loading Jonah 1, with an invented apparatus, witnesses and pages, and aligning the pages.")
        api.sample.load(graph, out / "sample")
        print_status(graph, Format.TABLE)
        print("\nJonah 1:8 in each witness:")
        print_table(api.witnesses.reconstruct(graph, None, "Jonah 1:8").table(), Format.TABLE)
        api.tei.export(graph, None, out / "tei")
        sys.stdout.flush()
        option = f"--db {shlex.quote(graph.name)}"
    program = shlex.quote(sys.argv[0]) if Path(sys.argv[0]).stem == "rek" else "rek"
    print(f"\nThe sample's files are in {out / 'sample'}, and each witness's TEI in {out / 'tei'}. Try:")
    for command in ("serve", f"explain {witness} Jonah.1.6", f"align {witness}", "review", "query"):
        print(f"  {program} {command} {option}")
