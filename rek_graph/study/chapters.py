"""One chapter at a time: its words with their variation, and one witness's text in both hands."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from rek_graph.apparatus.kennicott.parse import in_reading_order
from rek_graph.edition.catalogue.reports import read_extents
from rek_graph.edition.catalogue.storage import read_catalogue
from rek_graph.edition.readings.lemmas import Hand, Kind, Lemma, Place, Problem, Trouble
from rek_graph.edition.readings.storage import read_lemmas, read_problems
from rek_graph.edition.reference.storage import loaded_books, read_passage
from rek_graph.edition.selection import EVERYTHING, Chosen, Selection, choose
from rek_graph.edition.testimony.book import WitnessBook
from rek_graph.edition.testimony.changes import DISPUTED, Change
from rek_graph.edition.testimony.explanation import explain_verse
from rek_graph.edition.testimony.precedence import shows
from rek_graph.edition.testimony.record import Testimony
from rek_graph.edition.testimony.record_storage import read_record
from rek_graph.edition.witness import Description, Evidence, VerseStatus, Word
from rek_graph.entities.annotation import Mention
from rek_graph.entities.mention_storage import read_mentions
from rek_graph.errors import RekError
from rek_graph.model.books import BOOK_NUMBER
from rek_graph.model.passage import Passage
from rek_graph.model.positions import STEP, book_of, token_id, verse_id, verse_of
from rek_graph.model.sigla import siglum_order
from rek_graph.model.text import Token, words_between
from rek_graph.pages.witness_texts import read_texts
from rek_graph.store.engine import Reader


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


class Variation(NamedTuple):
    """A reference word, and how many witnesses have a variant of it, so many of which are `doubtful`.

    If it is `unresolved`, the word of some other witness is doubtful. Where it is `in_doubt`, Kennicott's own text
    seems to have another word.
    """

    position: int
    token: Token
    witnesses: int
    unresolved: bool
    in_doubt: bool
    doubtful: int


class Dossier(NamedTuple):
    """All that bears on one reference word.

    The `silent` witnesses are collated in its verse and not cited at the word, so they agree. Of the `unknown` ones
    nothing is known here. The word of the `doubtful` ones is doubtful in some hand, whether or not they are cited.
    Where it is `in_doubt`, Kennicott's own text differs. That the `inferred` ones among the silent were collated is
    not stated by any source. The selection leaves out the `uncounted` readings, and the witnesses of `hidden` entries.
    """

    position: int
    token: Token
    lemmas: Sequence[Lemma]
    problems: Sequence[Problem]
    silent: Sequence[str]
    in_doubt: bool
    unknown: Sequence[str]
    mentions: Sequence[Mention]
    doubtful: Sequence[str]
    inferred: Sequence[str] = ()
    uncounted: Collection[str] = ()
    hidden: int = 0


class Listing(NamedTuple):
    """A witness's description, and the books in which it is collated."""

    description: Description
    collated: Sequence[str]


class Explained(NamedTuple):
    """A witness's word and why it stands there. Without a `word`, the witness omits the `reference` words.

    A word `differs` from the reference text in its letters or in its place. An omission may be `doubtful`.
    """

    word: Word | None
    reference: str
    why: str
    differs: bool = True
    doubtful: bool = False


class BothHands(NamedTuple):
    """A verse of a witness. `status` is None where nothing is known, and `first` where the first hand is the same.

    `notes` are the reference words and the remark of each citation that shows in no word, such as a margin.
    """

    verse: int
    status: VerseStatus | None
    present: Sequence[Explained] = ()
    first: Sequence[Explained] | None = None
    notes: Sequence[tuple[str, str]] = ()


def read_contents(reader: Reader) -> list[Contents]:
    """The loaded books in order, with their chapters."""
    chapters = {book: sorted(numbers) for book, numbers in reader.traverse("chapters")}
    with_readings = {book for (book,) in reader.traverse("books-with-lemmas")}
    return [
        Contents(name, book.edition, chapters[name], name in with_readings)
        for name, book in loaded_books(reader).items()
    ]


def read_listings(reader: Reader) -> list[Listing]:
    """Every witness in order. It counts no citations, so it is quick at any size."""
    books = {siglum: sorted(own, key=BOOK_NUMBER.__getitem__) for siglum, own in reader.traverse("collated-books")}
    return [Listing(description, books.get(siglum, ())) for siglum, description in read_catalogue(reader).items()]


def read_variation(
    reader: Reader, passage: Passage, selection: Selection, either_hand: bool = True
) -> dict[int, list[Variation]]:
    """Each verse's words. A witness counts once at a word, for a variant of its main text."""
    verses = read_passage(reader, passage)
    reference = {verse: [token.text for token in tokens] for verse, tokens in verses.items()}
    testimonies, marks = read_record(reader, passage)
    cited: dict[int, set[str]] = defaultdict(set)
    chosen = choose(reader, selection)
    for own in _counted(chosen, testimonies, either_hand):
        if own.kind is not Kind.VERSE_ORDER:
            for at, _ in words_between(reference, own.start, own.stop):
                cited[at].update(own.witnesses)
    doubtful: dict[int, set[str]] = defaultdict(set)
    for mark in marks:
        if mark.evidence is Evidence.DOUBTFUL and (either_hand or mark.hand in (chosen.hand, Hand.BOTH)):
            doubtful[mark.position].update(set(mark.witnesses).difference(chosen.left_out))
    doubts = reader.select("Problem", ["start", "stop"], book=passage.book, trouble=Trouble.REFERENCE.value)
    in_doubt = {at for start, stop in doubts for at, _ in words_between(reference, start, stop)}
    return {
        verse: [
            Variation(
                at, token, len(cited[at]), bool(doubtful[at] - cited[at]), at in in_doubt, len(cited[at] & doubtful[at])
            )
            for at, token in enumerate(tokens, verse + 1)
        ]
        for verse, tokens in verses.items()
    }


def _counted(chosen: Chosen, testimonies: Sequence[Testimony], either_hand: bool) -> list[Testimony]:
    hands = (Hand.FIRST, Hand.PRESENT) if either_hand else (chosen.hand,)
    return [own for hand in hands for own in chosen._replace(hand=hand).variants(testimonies)]


def read_dossier(reader: Reader, at: int, selection: Selection = EVERYTHING, either_hand: bool = True) -> Dossier:
    """The entries, witnesses and mentions of the word at a position."""
    book, verse = book_of(at), verse_of(at)
    tokens = read_passage(reader, Passage(book, verse, verse + STEP)).get(verse, [])
    if not 0 < at % STEP <= len(tokens):
        raise RekError(f"there is no word {token_id(at)} in the reference text")
    chosen = choose(reader, selection)
    # L counts only when it is asked for, but is shown unless the witnesses are narrowed.
    sigla = chosen.witnesses if selection.narrows else sorted([*chosen.witnesses, *chosen.left_out], key=siglum_order)
    every = sorted(read_lemmas(reader, book, at, at + 1), key=lambda lemma: lemma.stop - lemma.start)
    lemmas = _of_witnesses(every, set(sigla)) if selection.narrows else every
    cited = {
        citation.siglum
        for lemma in lemmas
        for reading in lemma.readings
        if reading.start <= at < reading.stop and reading.kind is not Kind.VERSE_ORDER
        for citation in reading.citations
        if citation.place is Place.TEXT
    }
    testimonies, marks = read_record(reader, Passage(book, at, at + 1))
    marks = [mark for mark in marks if either_hand or mark.hand in (chosen.hand, Hand.BOTH)]
    left_out = {own[:3] for own in testimonies} - {own[:3] for own in _counted(chosen, testimonies, either_hand)}
    doubtful = {siglum for mark in marks if mark.evidence is Evidence.DOUBTFUL for siglum in mark.witnesses}
    extents = {siglum: own for (siglum, _), own in read_extents(reader, sigla, [book]).items()}
    collated = {siglum for siglum, own in extents.items() if verse not in own.lacks}
    collated -= {siglum for mark in marks if mark.evidence is Evidence.UNKNOWN for siglum in mark.witnesses}
    others = [siglum for siglum in sigla if siglum not in cited and siglum not in doubtful]
    silent = [siglum for siglum in others if siglum in collated]
    problems = [problem for problem in read_problems(reader, [book]) if problem.start <= at < problem.stop]
    chapter = at - at % STEP**2
    return Dossier(
        at,
        tokens[at % STEP - 1],
        lemmas,
        problems,
        silent,
        any(problem.trouble is Trouble.REFERENCE for problem in problems),
        [siglum for siglum in others if siglum not in collated],
        [mention for mention in read_mentions(reader, [book], chapter, at + 1) if at in mention.extent.tokens],
        [siglum for siglum in sigla if siglum in doubtful],
        [siglum for siglum in silent if extents[siglum].inferred and not shows(extents[siglum].paged, at, at + 1)],
        {own.id for lemma in lemmas for own in lemma.readings if (own.start, own.stop, own.text) in left_out},
        len(every) - len(lemmas),
    )


def _of_witnesses(lemmas: Sequence[Lemma], sigla: Collection[str]) -> list[Lemma]:
    """The entries cut down to some witnesses. One that could not be read may concern anyone, and stays."""
    kept = []
    for lemma in lemmas:
        cut = (one._replace(citations=tuple(c for c in one.citations if c.siglum in sigla)) for one in lemma.readings)
        if (readings := tuple(one for one in cut if one.citations)) or not lemma.readings:
            kept.append(lemma._replace(readings=readings))
    return kept


def read_hands(reader: Reader, siglum: str, passage: Passage) -> list[BothHands]:
    """A witness's verses in its present order, or none if nothing is known of any."""
    book = next(read_texts(reader, [siglum], [passage.book], near=passage).books_of(siglum), None)
    if book is None or not book.order(Hand.PRESENT, passage):
        return []
    remarks = _remarks(reader, [own for own in book.reported if own.start < passage.stop and passage.start < own.stop])
    return [_both_hands(book, verse, remarks) for verse in filter(passage.holds, book.full_order(Hand.PRESENT))]


def _remarks(reader: Reader, changes: Sequence[Change]) -> dict[str, str]:
    """By a reading's id, what its source prints for a note or for words that are not given, in reading order."""
    noted = {own.id: own for own in changes if own.note and own.kind in (Kind.NOTE, Kind.INSERTION)}
    entries = {name: name.rpartition(".")[0] for name, own in noted.items() if own.note not in (own.text, DISPUTED)}
    rows = reader.select("Lemma", ["id", "reversed"], id=list(entries.values())) if entries else []
    turned = {name for name, reverse in rows if reverse}
    return {name: in_reading_order(noted[name].note, reverse=own in turned) for name, own in entries.items()}


def _both_hands(book: WitnessBook, verse: int, remarks: Mapping[str, str]) -> BothHands:
    if not book.knows(verse):
        return BothHands(verse, None)
    present, notes = _explained(book, verse, Hand.PRESENT, remarks)
    first, more = _explained(book, verse, Hand.FIRST, remarks) if verse in book.cited else (present, [])
    same = [part.word for part in first] == [part.word for part in present]
    return BothHands(verse, book.status(verse), present, None if same else first, list(dict.fromkeys(notes + more)))


def _explained(
    book: WitnessBook, verse: int, hand: Hand, remarks: Mapping[str, str]
) -> tuple[list[Explained], list[tuple[str, str]]]:
    """The words with the omissions among them, and the notes."""
    words = book.verse(verse, hand).words
    in_order = sorted(word.position for word in words)
    parts, notes, unsaid = [], [], dict(remarks)
    for step in explain_verse(book, verse, hand, {}, {}):
        if step.number:
            word = words[step.number - 1]
            differs = word.text != step.reference or word.position != in_order[step.number - 1]
            parts.append(Explained(word, step.reference, step.why, differs))
            continue
        omission = step.change if step.change and _omits(step.change, hand) else None
        if omission:
            parts.append(Explained(None, step.reference, step.why, doubtful=omission.doubtful))
        if step.change and step.change.kind is Kind.VERSE_ORDER and step.change.text.split()[0] != verse_id(verse):
            continue  # said once, under the first of its verses
        if not omission or omission.doubtful or omission.hand is not Hand.BOTH:
            remark = step.change and unsaid.pop(step.change.id, "")
            notes.append((step.reference, f"{step.why}: {remark}" if remark else step.why))
    for change in book.cited.get(verse, ()):
        if change.id in unsaid and change.kind is Kind.INSERTION:
            notes.append(
                (
                    book.base.words(change.start, change.stop),
                    f"followed by words that are not given: {unsaid[change.id]}",
                )
            )
    return parts, notes


def _omits(change: Change, hand: Hand) -> bool:
    return change.kind is Kind.OMISSION and change.place is Place.TEXT and change.wording(hand) == change.text
