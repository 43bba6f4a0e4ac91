"""The command and its groups, to which each module adds its own commands."""

import typer

LOAD = "Load sources"
WITNESSES = "Read and export witnesses"
REVIEW = "Review"
GROUND_TRUTH = "Make ground truth and train"
STUDY = "Study the tradition"
DATABASE = "Look after the database"

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
load = typer.Typer(no_args_is_help=True, help="Put files into the graph.")
export = typer.Typer(no_args_is_help=True, help="Write TEI, ground truth and other files from the graph.")
app.add_typer(load, name="load", rich_help_panel=LOAD)
app.add_typer(export, name="export", rich_help_panel=WITNESSES)
