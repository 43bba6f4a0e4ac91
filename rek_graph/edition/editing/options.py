"""What an editor can decide at one word, and what has been decided there."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rek_graph.edition.editing.choices import Choices, choosable
from rek_graph.edition.editing.spans import span_name
from rek_graph.edition.readings.classifying import Kinds
from rek_graph.edition.readings.kinds import REWORDINGS
from rek_graph.edition.readings.lemmas import Kind
from rek_graph.edition.reference.storage import read_references
from rek_graph.edition.review.decisions import Action, Decision
from rek_graph.edition.review.storage import read_decisions
from rek_graph.edition.review.topics import located
from rek_graph.errors import RekError
from rek_graph.model.passage import Passage
from rek_graph.model.positions import STEP, book_of, token_id, verse_of
from rek_graph.model.text import words_between
from rek_graph.store.graph import Reader


class Options(NamedTuple):
    """All is keyed by the item that a decision would name.

    `words` are those of the word's verse and the next, and `spans` has the last word of each span that begins at it.
    `readings` has the lemma and the readings of each span that holds it, and `kinds` the text and kind of those that
    can be reclassified. `decisions` are those on all these items that are not undone, oldest first. `seen` has the
    number of the latest on each item, and for a note on `note ITEM`.
    """

    words: Mapping[int, str]
    spans: Mapping[str, str]
    readings: Mapping[str, tuple[str, Sequence[str]]]
    kinds: Mapping[str, tuple[str, Kind]]
    decisions: Sequence[Decision]
    seen: Mapping[str, int]


def read_options(reader: Reader, at: int) -> Options:
    """The options at the word in this position."""
    book, verse = book_of(at), verse_of(at)
    reference = read_references(reader, [book]).get(book, {})
    following = next((one for one in reference if one > verse), verse)
    if at not in (words := dict(words_between(reference, verse, following + STEP))):
        raise RekError(f"there is no word {token_id(at)} in the reference text")
    readings: dict[str, tuple[str, list[str]]] = {}
    kinds = {}
    for start, stop, kind, text in choosable(reader, at, at + 1):
        lemma = " ".join(word for _, word in words_between(reference, start, stop))
        own = readings.setdefault(span_name(start, stop - 1), (lemma, []))[1]
        own += [text] * (text not in own)
        if kind in REWORDINGS:
            kinds[f"{token_id(start)}={text}"] = text, kind
    chosen = Choices(reader).touching(Passage(book, verse, verse + STEP))
    found = [(one, target.items[0]) for one, target in chosen if token_id(at) in target.nodes]
    classified = read_decisions(reader, topic=Kinds.topic.value, scope=book, undone=False) if kinds else []
    near = located(Kinds(reader), (one for one in classified if one.about.partition(" ] ")[2] in dict(kinds.values())))
    found += [(one, item) for one, target in near for item in target.items if item in kinds]
    seen = {"note " * (one.action is Action.NOTE) + item: one.id for one, item in found}
    spans = {span_name(at, last): word for last, word in words.items() if last >= at}
    return Options(words, spans, readings, kinds, sorted({one for one, _ in found}), seen)
