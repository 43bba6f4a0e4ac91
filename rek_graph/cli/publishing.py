"""The command that writes a critical edition."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from rek_graph import api
from rek_graph.cli.app import export
from rek_graph.cli.options import AssumeCompleteOption, DbOption, ForceOption, HandChoice, database
from rek_graph.cli.output import say
from rek_graph.cli.selection import selecting

if TYPE_CHECKING:
    from rek_graph.edition.selection import Selection


@export.command("edition")
@selecting("hand", "doubtful")
def export_edition(
    selection: "Selection",
    passage: Annotated[str, typer.Argument(metavar="PASSAGE", help="Such as Ruth, 'Ruth 2' or 'Ruth 1:1-5'.")],
    out: Annotated[
        Path, typer.Option("--out", "-o", metavar="FILE|DIR", help="A .pdf, .tex or .xml file, or a folder for a site.")
    ],
    form: Annotated[
        str | None, typer.Option("--format", metavar="pdf|latex|tei|site", help="Where the name does not say.")
    ] = None,
    title: Annotated[str, typer.Option("--title", help="Default: the passage.")] = "",
    max_sigla: Annotated[
        int, typer.Option("--max-sigla", metavar="N", min=0, help="Shorten longer lists by a count; 0 for none.")
    ] = 20,
    hand: Annotated[
        HandChoice | None,
        typer.Option("--hand", case_sensitive=False, help="Only this hand. Default: both, and in TEI the present."),
    ] = None,
    assume_complete: AssumeCompleteOption = False,
    force: ForceOption = False,
    db: DbOption = None,
) -> None:
    """Write the editor's text with a selective apparatus, as PDF, LaTeX, TEI or a static site."""
    with database(db) as graph:
        path = api.publishing.export_edition(
            graph,
            out,
            passage,
            selection._replace(hand=hand or selection.hand),
            format=form,
            title=title,
            max_sigla=max_sigla,
            one_hand=hand is not None,
            assume_complete=assume_complete,
            force=force,
        )
    say(f"Wrote {path}." + f" Open {path / 'index.html'} in a browser." * path.is_dir())
