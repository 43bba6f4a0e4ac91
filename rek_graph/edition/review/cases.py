"""One item of the review queue, with what a person needs to decide it."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from rek_graph.edition.readings.lemmas import Lemma
from rek_graph.edition.readings.storage import read_lemmas
from rek_graph.edition.reference.storage import read_passage
from rek_graph.edition.review.decisions import Decision, Standing
from rek_graph.edition.review.items import Item, split_item
from rek_graph.edition.review.queue import apparatus_items
from rek_graph.errors import RekError
from rek_graph.model.passage import parse_passage
from rek_graph.model.positions import STEP, book_of, verse_id
from rek_graph.store.graph import Reader


class Case(NamedTuple):
    """An entry or a reference word, with the words of its verses by position.

    `item.kind` is empty if it is not in the queue. `lemma` is None for a reference word. `decisions` are those
    that stand on it, oldest first, and `decision` is the latest that is in force.
    """

    item: Item
    lemma: Lemma | None
    words: Mapping[int, str]
    decision: Decision | None
    decisions: Sequence[Decision] = ()


def read_case(reader: Reader, name: str, decisions: Sequence[Decision]) -> Case:
    """An entry or a reference word, whether or not it is in the queue, given the decisions that stand on it."""
    verse, at = split_item(name)
    lemma = None if at else _entry(reader, name)
    stretch = verse._replace(stop=lemma.last_verse + STEP) if lemma else verse
    verses = read_passage(reader, stretch).items()
    words = {at: token.text for verse, tokens in verses for at, token in enumerate(tokens, verse + 1)}
    if lemma:
        plain = Item(name, "", False, verse_id(lemma.verse), f"{lemma.file}:{lemma.line}", lemma.printed, "")
    elif at in words:
        plain = Item(name, "", False, verse_id(at), "", words[at], "")
    else:
        raise RekError(f"there is no word {name} in the reference text")
    item = next((item for item in apparatus_items(reader, parse_passage(verse.book)) if item.id == name), plain)
    in_force = max((one for one in decisions if one.standing is Standing.IN_FORCE), default=None)
    return Case(item._replace(seen=decisions[-1].id if decisions else 0), lemma, words, in_force, decisions)


def read_reversed(reader: Reader, books: Collection[str]) -> set[str]:
    """Those of these books whose entries store phrases last word first."""
    return {book for (book,) in reader.traverse("reversed-books", books=["", *books])}


def _entry(reader: Reader, name: str) -> Lemma:
    for start, stop in reader.select("Lemma", ["start", "stop"], id=name, origin=""):
        # An entry under a verse that the text lacks has no words, so only a wider stretch touches it.
        return next(lemma for lemma in read_lemmas(reader, book_of(start), start - 1, stop + 1) if lemma.id == name)
    raise RekError(f"the apparatus has no entry {name}")
