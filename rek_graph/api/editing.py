"""The editor's own text. `review.decide` takes the choices and notes, and `review.undo` takes them back."""

from bisect import bisect
from typing import NamedTuple

from rek_graph.edition.editing.choices import Choices, read_choices, unapplied_choices
from rek_graph.edition.editing.options import Options, read_options
from rek_graph.edition.editing.text import Choice, EditedWord, by_position, edited_text
from rek_graph.edition.reference.storage import read_passage
from rek_graph.edition.review.items import Item, split_item
from rek_graph.edition.testimony.storage import require_passage
from rek_graph.model.passage import parse_passage
from rek_graph.model.positions import STEP
from rek_graph.store.graph import Graph, Reader


class EditorsText(NamedTuple):
    """The words of each verse by its position, the `choices` and notes in force, and those that are `unapplied`.

    `changed` has the positions of the reference words that the choices replace, omit or add to.
    """

    verses: dict[int, list[EditedWord]]
    choices: list[Choice]
    unapplied: list[Item]
    changed: set[int]

    def under(self, verse: int) -> list[Choice]:
        """The choices and notes that begin in a verse; for the first, also those that begin before it."""
        start, stop = (bisect(self.choices, at, key=lambda one: one.start) for at in (verse, verse + STEP))
        return self.choices[0 if verse == next(iter(self.verses)) else start : stop]


def text(graph: Graph, passage: str) -> EditorsText:
    """A passage as the editor has it. Where a choice is outdated or clashes, it has the reference text's words."""

    def read(reader: Reader) -> EditorsText:
        wanted = require_passage(reader, passage) or parse_passage(passage)
        rules = Choices(reader)  # reads the book's decisions once
        choices = read_choices(reader, wanted, rules)
        verses = read_passage(reader, wanted)
        tokens = by_position(verses)
        changed = {at for choice in choices for at in choice.changes(tokens)}
        return EditorsText(edited_text(verses, choices), choices, unapplied_choices(reader, wanted, rules), changed)

    return graph.read(read)


def options(graph: Graph, word: str) -> Options:
    """What can be chosen or reclassified at a word such as `Ruth.1.2.3`, and what has been decided there."""
    verse, at = split_item(word)
    return graph.read(lambda reader: read_options(reader, at or verse.start))
