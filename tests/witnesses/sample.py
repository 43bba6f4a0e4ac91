"""Three verses of Ruth, and invented readings to apply to them."""

from itertools import count

from rek_graph.edition.readings.kinds import classify
from rek_graph.edition.readings.lemmas import Citation, EntryState, Kind, Lemma, Reading
from rek_graph.edition.readings.writing import store_lemmas
from rek_graph.edition.reference.writing import pack_book, store_books
from rek_graph.edition.testimony.book import Base, WitnessBook
from rek_graph.edition.testimony.changes import change_of
from rek_graph.edition.upkeep import restate
from rek_graph.edition.witness import COMPLETE
from rek_graph.model.positions import position_of, verse_of
from rek_graph.model.text import Book, Token, words_between

VERSES = {
    "Ruth.1.1": "ויהי בימי שפט השפטים ויהי רעב בארץ",
    "Ruth.1.2": "ושם האיש אלימלך ושם אשתו נעמי",
    "Ruth.1.3": "וימת אלימלך איש נעמי",
}
REFERENCE = {position_of(verse): words.split() for verse, words in VERSES.items()}
_numbers = count(1000)


def at(place):
    """The position of `verse.word`, or of a verse, in Ruth 1."""
    return position_of(f"Ruth.1.{place}")


def lemma_text(start, stop):
    return " ".join(word for _, word in words_between(REFERENCE, start, stop))


def reading(words, text, *sigla, kind=None, before="", **way):
    """A reading of the words `1.3` or `1.3-2.1`, attested by witness 901 unless others are named."""
    first, _, last = words.partition("-")
    start, stop = at(first), at(last or first) + 1
    kind = kind or (classify(lemma_text(start, stop), text) if text else Kind.OMISSION)
    citations = tuple(Citation(siglum, **way) for siglum in sigla or ["901"])
    return Reading(f"Ruth.1.{first[0]}#{next(_numbers)}.1", start, stop, kind, text, text or "‸", citations, before)


def witness(*readings, extent=COMPLETE, doubts=()):
    changes = sorted(change_of(one, citation) for one in readings for citation in one.citations)
    return WitnessBook("901", Base("Ruth", REFERENCE, doubts), changes, extent)


def lemma_of(one, number=1):
    verses = verse_of(one.start), verse_of(one.stop - 1)
    words = lemma_text(one.start, one.stop)
    printed = f"{words} — {one.printed} {', '.join(citation.siglum for citation in one.citations)}."
    source = printed, False, "invented.txt", verses[0] // 1000 % 1000
    return Lemma(one.id[:-2], number, *verses, *source, EntryState.ANCHORED, one.start, one.stop, words, (one,))


def store(graph, *readings, problems=()):
    def write(transaction):
        verses = {verse: list(map(Token, words)) for verse, words in REFERENCE.items()}
        store_books(transaction, [pack_book(Book("Ruth", "WLC", "Ruth.xml", verses))])
        store_lemmas(transaction, [lemma_of(one, n) for n, one in enumerate(readings, 1)], problems)
        restate(transaction, ["Ruth"])

    graph.write(write)
