"""The command that searches the witnesses' texts."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from rek_graph import api
from rek_graph.cli.app import app
from rek_graph.cli.options import DbOption, Format, FormatOption, PassageArgument, database
from rek_graph.cli.output import print_table, say
from rek_graph.cli.selection import OF_VARIANTS, selecting
from rek_graph.model.table import Table

if TYPE_CHECKING:
    from rek_graph.edition.selection import Selection

MOST_SIGLA = 12


@app.command()
@selecting(*OF_VARIANTS)
def search(
    selection: "Selection",
    words: Annotated[
        str, typer.Argument(help="A word, or a phrase in quotes. * is any letters, ? is one, and [אה] one of those.")
    ],
    passage: PassageArgument = None,
    any_spelling: Annotated[bool, typer.Option("--any-spelling", help="With or without vowel letters.")] = False,
    form: FormatOption = Format.TABLE,
    db: DbOption = None,
) -> None:
    """Find words in all the witnesses' texts, and say who has them where."""
    with database(db) as graph:
        hits = api.search.find(graph, words, passage, any_spelling=any_spelling, selection=selection)
    listed: Callable[[Sequence[str]], object] = list if form is Format.JSON else " ".join
    if hits or form is not Format.TABLE:
        rows = [(*hit[:4], *map(_shortened if form is Format.TABLE else listed, hit[4:])) for hit in hits]
        print_table(Table(api.search.Hit._fields, rows), form)
    verses = len({hit.verse for hit in hits})
    if not hits:
        hint = "" if any_spelling else " and --any-spelling the vowel letters"
        who = "a chosen witness" if selection.narrows else "a witness"
        say(f"Neither the reference text nor {who} has that. Words must fit whole: * frees their ends{hint}.")
    elif form is Format.TABLE:
        say(f"Found in {verses:,} verse{'s' * (verses != 1)}. --format tsv names every witness.")


def _shortened(sigla: Sequence[str]) -> str:
    return " ".join(sigla) if len(sigla) <= MOST_SIGLA else f"{len(sigla)} witnesses"
