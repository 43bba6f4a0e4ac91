"""Commands for the local Neo4j."""

from typing import TYPE_CHECKING

import typer

from rek_graph import api
from rek_graph.cli.app import app
from rek_graph.cli.options import DbOption, Format, FormatOption, database
from rek_graph.cli.output import print_table, say
from rek_graph.model.table import Table

if TYPE_CHECKING:
    from rek_graph.api.neo4j import ServerState

neo4j = typer.Typer(no_args_is_help=True, help="Run a Neo4j on this machine, for all of Cypher and Neo4j Browser.")
app.add_typer(neo4j, name="neo4j")


@neo4j.command()
def start(form: FormatOption = Format.TABLE, db: DbOption = None) -> None:
    """Start it with a copy of the graph, or bring its copy up to date. The first start downloads Neo4j."""
    with database(db, may_be_new=True) as graph:
        _show(api.neo4j.start(graph), form)


@neo4j.command()
def stop() -> None:
    """Stop it. The copy is kept for the next start."""
    say("The local Neo4j has stopped." if api.neo4j.stop() else "The local Neo4j was not running.")


@neo4j.command()
def status(form: FormatOption = Format.TABLE) -> None:
    """Show whether it runs, where, and whether its copy is up to date."""
    _show(api.neo4j.status(), form)


def _show(state: "ServerState", form: Format) -> None:
    if form is not Format.TABLE:
        print_table(Table(state._fields, [state]), form)
    elif not state.running:
        print("The local Neo4j is not running; `rek neo4j start` starts it.")
    else:
        age = "up to date" if state.current else "out of date"
        print(f"Neo4j Browser: {state.browser}")
        print(f"Address:       {state.address}")
        print(f"Login:         neo4j, with the password in {state.password_file}")
        print(f"Copy of:       {state.copy_of or 'an empty graph'}, {age}")
        print("After the graph changes, `rek neo4j start` renews the copy for Browser. `rek cypher` does so by itself.")
