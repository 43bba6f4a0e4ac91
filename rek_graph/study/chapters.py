"""The books and their chapters, those in which a witness has text, and its text of one in both hands."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from rek_graph.apparatus.kennicott.parse import in_reading_order
from rek_graph.edition.catalogue.reports import joined_extents, read_reports
from rek_graph.edition.readings.kinds import SPELLING
from rek_graph.edition.readings.lemmas import Hand, Kind, Place
from rek_graph.edition.readings.storage import reversed_entries
from rek_graph.edition.reference.storage import loaded_books
from rek_graph.edition.testimony.book import WitnessBook
from rek_graph.edition.testimony.changes import DISPUTED, WORDLESS, Change
from rek_graph.edition.testimony.explanation import explain_words
from rek_graph.edition.witness import VerseStatus, Word
from rek_graph.model.passage import Passage
from rek_graph.model.positions import STEP, book_of, chapter_and_verse, verse_id
from rek_graph.pages.witness_texts import read_texts
from rek_graph.store.graph import Reader

Whereabouts = Mapping[str, Mapping[int, VerseStatus]]
"""By book and chapter, in order: whether a witness is collated in some verse of it, or only cited."""


class Contents(NamedTuple):
    """A loaded book, its chapters' numbers, and whether it has an apparatus or a collated transcription."""

    book: str
    edition: str
    chapters: Sequence[int]
    has_readings: bool


class Chapter(NamedTuple):
    """One chapter of a loaded book."""

    contents: Contents
    number: int

    @property
    def id(self) -> str:
        """Such as `Ruth.1`."""
        return f"{self.contents.book}.{self.number}"


class Explained(NamedTuple):
    """A witness's word and why it stands there. Without a `word`, the witness omits the `reference` words.

    A word `differs` from the reference text in its letters or its place, perhaps only in `spelling`.
    An `extra` word is added or repeated. An omission may be `doubtful`.
    """

    word: Word | None
    reference: str
    why: str
    differs: bool = True
    doubtful: bool = False
    spelling: bool = False
    extra: bool = False


class BothHands(NamedTuple):
    """A verse of a witness. `status` is None where nothing is known, and `first` where the first hand is the same.

    `notes` are the reference words and the remark of each citation that shows in no word, such as a margin.
    A `reordered` verse is among some that now stand in another order.
    """

    verse: int
    status: VerseStatus | None
    present: Sequence[Explained] = ()
    first: Sequence[Explained] | None = None
    notes: Sequence[tuple[str, str]] = ()
    reordered: bool = False


def read_contents(reader: Reader) -> list[Contents]:
    """The loaded books in order, with their chapters."""
    chapters = {book: sorted(numbers) for book, numbers in reader.traverse("chapters")}
    with_readings = {book for (book,) in reader.traverse("books-with-lemmas")}
    return [
        Contents(name, book.edition, chapters[name], name in with_readings)
        for name, book in loaded_books(reader).items()
    ]


def read_hands(reader: Reader, siglum: str, passage: Passage) -> list[BothHands]:
    """A witness's verses in its present order, or none if nothing is known of any."""
    book = next(read_texts(reader, [siglum], [passage.book], near=passage).books_of(siglum), None)
    if book is None or not book.order(Hand.PRESENT, passage):
        return []
    remarks = read_remarks(reader, [book.reported], passage)
    return [both_hands(book, verse, remarks) for verse in filter(passage.holds, book.full_order(Hand.PRESENT))]


def read_remarks(reader: Reader, cited: Iterable[Sequence[Change]], passage: Passage | None) -> dict[str, str]:
    """By a reading's id, what its source prints for a note or for words that are not given, in reading order."""
    changes = (own for some in cited for own in some if own.note and own.kind in (Kind.NOTE, Kind.INSERTION))
    noted = {own.id: own for own in changes if not passage or (own.start < passage.stop and passage.start < own.stop)}
    entries = {name: name.rpartition(".")[0] for name, own in noted.items() if own.note not in (own.text, DISPUTED)}
    turned = reversed_entries(reader, list(entries.values()))
    return {name: in_reading_order(noted[name].note, reverse=own in turned) for name, own in entries.items()}


def both_hands(book: WitnessBook, verse: int, remarks: Mapping[str, str]) -> BothHands:
    """One verse of a witness."""
    if not book.knows(verse):
        return BothHands(verse, None)
    present, notes = _explained(book, verse, Hand.PRESENT, remarks)
    altered = any(  # a reading that runs on may bring an altered word from the next verse
        own.hand is not Hand.BOTH or own.before or own.kind is Kind.ERASURE or own.stop > verse + STEP
        for own in book.cited.get(verse, ())
    )
    first, more = _explained(book, verse, Hand.FIRST, remarks) if altered else (present, [])
    same = [part.word for part in first] == [part.word for part in present]
    notes, reordered = list(dict.fromkeys(notes + more)), bool(book.reorderings(verse, Hand.PRESENT))
    return BothHands(verse, book.status(verse), present, None if same else first, notes, reordered)


def _explained(
    book: WitnessBook, verse: int, hand: Hand, remarks: Mapping[str, str]
) -> tuple[list[Explained], list[tuple[str, str]]]:
    """The words with the omissions among them, and the notes."""
    words = book.verse(verse, hand).words
    in_order = sorted(word.position for word in words)
    spellings = {change.id for change in book.cited.get(verse, ()) if change.kind in SPELLING}
    parts, notes, unsaid, placed = [], [], dict(remarks), set[int]()
    for step in explain_words(book, verse, hand, words, {}):
        if step.number:
            word = words[step.number - 1]
            extra = word.added or word.position in placed
            if not word.added:
                placed.add(word.position)
            differs = extra or word.text != step.reference or word.position != in_order[step.number - 1]
            parts.append(Explained(word, step.reference, step.why, differs, False, word.reading in spellings, extra))
            continue
        omission = step.change if step.change and _omits(step.change, hand) else None
        if omission:
            parts.append(Explained(None, step.reference, step.why, doubtful=omission.doubtful))
        if step.change and _is_said_above(step.change, verse):
            continue
        if not omission or omission.doubtful or omission.hand is not Hand.BOTH:
            remark = step.change and (unsaid.pop(step.change.id, "") or _replacement(step.change, hand))
            notes.append((step.reference, f"{step.why}: {remark}" if remark else step.why))
    for change in book.cited.get(verse, ()):
        if change.id in unsaid and change.kind is Kind.INSERTION:
            reference = book.base.words(change.start, change.stop)
            notes.append((reference, f"followed by words that are not given: {unsaid[change.id]}"))
    return parts, notes


def _is_said_above(change: Change, verse: int) -> bool:
    """Another order of verses is noted once in a chapter, under the first of them."""
    name = verse_id(verse)
    verses = change.text.split() if change.kind is Kind.VERSE_ORDER else ()
    return next((own for own in verses if own.rpartition(".")[0] == name.rpartition(".")[0]), name) != name


def _replacement(change: Change, hand: Hand) -> str | None:
    return change.wording(hand) if change.place is Place.TEXT and change.kind not in WORDLESS else None


def _omits(change: Change, hand: Hand) -> bool:
    return change.kind is Kind.OMISSION and change.place is Place.TEXT and change.wording(hand) == change.text


def read_whereabouts(reader: Reader, siglum: str) -> Whereabouts:
    """From all its sources, its own pages among them. A chapter of which nothing is known is left out."""
    reports = read_reports(reader, [siglum])
    extents = {book: extent for (_, book), extent in joined_extents(reports).items()}
    known: dict[int, VerseStatus] = {}
    if partial := [own.book for own in reports if own.book not in extents or extents[own.book].lacks]:
        cited = reader.traverse("cited-verses", siglum=siglum, books=["", *partial])
        known = {verse - verse % STEP**2: VerseStatus.CITED for (verse,) in cited}
    for book, verse in reader.select("Verse", ["book", "position"], book=list(extents)) if extents else ():
        if verse not in extents[book].lacks:
            known[verse - verse % STEP**2] = VerseStatus.COLLATED
    found: dict[str, dict[int, VerseStatus]] = defaultdict(dict)
    for at, status in sorted(known.items()):
        found[book_of(at)][chapter_and_verse(at)[0]] = status
    return dict(found)
