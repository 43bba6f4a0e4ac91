"""The command that prints the editor's own text."""

from typing import Annotated

import typer

from rek_graph import api
from rek_graph.cli.options import DbOption, Format, FormatOption, database
from rek_graph.cli.output import print_table, say
from rek_graph.errors import RekError
from rek_graph.model.positions import token_id, verse_id
from rek_graph.model.table import Table


def text(
    passage: Annotated[str, typer.Argument(help="Such as Ruth or 'Ruth 1:1-5'.")],
    choices: Annotated[bool, typer.Option("--choices", help="List the choices and notes instead.")] = False,
    words: Annotated[bool, typer.Option("--words", help="One row a word, with the id by which to decide it.")] = False,
    points: Annotated[bool, typer.Option("--points", help="With the points and punctuation.")] = False,
    form: FormatOption = Format.TABLE,
    db: DbOption = None,
) -> None:
    """Print the editor's own text: the reference text with the readings and conjectures that were chosen."""
    from rek_graph.edition.editing.spans import span_name

    if choices and words:
        raise RekError("give --choices or --words, not both")
    with database(db) as graph:
        edited = api.editing.text(graph, passage)
    rows = [
        (token_id(at), (points and token.pointed) or token.text, choice and choice.decision)
        for own in edited.verses.values()
        for at, token, choice in own
    ]
    if choices:
        table = Table(
            ("item", "lemma", "basis", "text", "note", "author", "decision"),
            [
                (span_name(c.start, c.stop - 1), c.lemma, c.basis, c.pointed, c.note, c.author, c.decision)
                for c in edited.choices
            ],
        )
    elif words:
        table = Table(("item", "text", "decision"), rows)
    else:
        texts = (
            "".join((token.pointed or token.text) + token.after if points else f"{token.text} " for _, token, _ in own)
            for own in edited.verses.values()
        )
        table = Table(("verse", "text"), list(zip(map(verse_id, edited.verses), map(str.strip, texts), strict=True)))
    print_table(table, form)
    for item in edited.unapplied:
        say(f"{item.id} in {item.verse} is not applied: {item.message}")
