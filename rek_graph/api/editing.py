"""The editor's own text. `review.decide` takes the choices and notes, and `review.undo` takes them back."""

from typing import NamedTuple

from rek_graph.edition.editing.choices import read_choices, unapplied_choices
from rek_graph.edition.editing.text import Choice, EditedWord, edited_text
from rek_graph.edition.reference.storage import read_passage
from rek_graph.edition.review.items import Item
from rek_graph.edition.testimony.storage import require_passage
from rek_graph.model.passage import parse_passage
from rek_graph.store.engine import Graph, Reader


class EditorsText(NamedTuple):
    """The words of each verse by its position, the `choices` and notes in force, and those that are `unapplied`."""

    verses: dict[int, list[EditedWord]]
    choices: list[Choice]
    unapplied: list[Item]


def text(graph: Graph, passage: str) -> EditorsText:
    """A passage as the editor has it. Where a choice is outdated or clashes, it has the reference text's words."""

    def read(reader: Reader) -> EditorsText:
        wanted = require_passage(reader, passage) or parse_passage(passage)
        choices = read_choices(reader, wanted)
        return EditorsText(
            edited_text(read_passage(reader, wanted), choices), choices, unapplied_choices(reader, wanted)
        )

    return graph.read(read)
