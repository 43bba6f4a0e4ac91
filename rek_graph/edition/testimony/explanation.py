"""Tracing each word of a rebuilt verse to the entry that it comes from."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from rek_graph.edition.readings.lemmas import LOST_LETTER, Certainty, Hand, Kind, Lemma, Place
from rek_graph.edition.sources import source_of_entry
from rek_graph.edition.testimony.book import WitnessBook
from rek_graph.edition.testimony.changes import DISPUTED, WORDLESS, Change
from rek_graph.edition.testimony.precedence import shows
from rek_graph.edition.witness import PAGES, UNSURE, Evidence, VerseStatus, Word
from rek_graph.model.positions import STEP, token_id, verse_of
from rek_graph.model.text import words_between


class Step(NamedTuple):
    """How one word came about, or else an omission, margin or note, which has no `number`, `word` or `evidence`.

    `reference` is the reference text's words in its place, and `entries` are the entries that bear on it.
    `change` is the citation behind a step that has no word. `position` is that of the first word of `reference`.
    """

    number: int | None
    word: str
    reference: str
    evidence: Evidence | None
    why: str
    entries: tuple[Lemma, ...] = ()
    change: Change | None = None
    position: int = 0

    @property
    def token(self) -> str:
        """The id by which a decision names the first word of `reference`, if there is one."""
        return token_id(self.position) if self.reference and self.position else ""


_WHY = {
    Kind.VOWEL_LETTER: "cited for a spelling",
    Kind.ORTHOGRAPHY: "cited for a spelling",
    Kind.WORD_DIVISION: "cited for another division of words",
    Kind.PREFIX: "cited for a prefix",
    Kind.SUBSTITUTION: "cited for other words",
    Kind.OMISSION: "cited for an omission",
    Kind.ADDITION: "cited for an addition",
    Kind.REPETITION: "cited for a repetition",
    Kind.TRANSPOSITION: "cited for a transposition",
    Kind.VERSE_ORDER: "cited for another order of verses",
    Kind.ERASURE: "written over or beside an erasure",
    Kind.DAMAGE: "has lost or uncertain letters",
    Kind.INSERTION: "followed by words that are not given",
    Kind.NOTE: "cited in a note that changes no word",
    Kind.UNRESOLVED: "under an entry that is not resolved",
}


def explain_verse(
    book: WitnessBook, verse: int, hand: Hand, entries: Mapping[str, Lemma], repairs: Mapping[str, str]
) -> list[Step]:
    """A step for each word and for each citation that shows in no word.

    `entries` go by lemma or reading id. `repairs` says, by lemma id, which slips of typing were undone.
    """
    if not book.knows(verse):
        return [Step(None, "", " ".join(book.base.reference[verse]), Evidence.UNKNOWN, silence(book, verse))]
    steps = explain_words(book, verse, hand, book.verse(verse, hand).words, entries)
    return [_with_repairs(step, repairs) for step in steps]


def explain_words(
    book: WitnessBook, verse: int, hand: Hand, words: Sequence[Word], entries: Mapping[str, Lemma]
) -> list[Step]:
    """The same for a verse that is known, and has been rebuilt as these words."""
    changes, why = book.cited.get(verse, []), silence(book, verse)
    cited = {at for change in changes for at, _ in _covered(book, verse, change)}
    steps = [
        Step(number, word.text, word.text, word.evidence, why, (), None, word.position)  # nearly all words
        if word.evidence is Evidence.SILENT and not (word.position in cited or word.reading or book.paged)
        else _word_step(book, verse, hand, entries, number, word)
        for number, word in enumerate(words, 1)
    ]
    for change in reversed(changes):
        if apart := _apart(book, verse, hand, change, words):
            kept = {word.position for word in words}
            start = next((at for at, _ in _covered(book, verse, change) if at not in kept), change.start)
            before = [number for number, word in enumerate(words, 1) if word.position < start]
            steps.insert(max(before, default=0), apart._replace(entries=_found(entries, [change.id]), change=change))
    for change in reversed(book.set_aside):
        if verse_of(change.start) == verse:
            before = [
                at for at, step in enumerate(steps, 1) if step.number and words[step.number - 1].position < change.stop
            ]
            steps.insert(max(before, default=0), _set_aside(book, change, entries))
    return steps


def _with_repairs(step: Step, repairs: Mapping[str, str]) -> Step:
    own = [f"repaired: {repairs[entry.id]}" for entry in step.entries if entry.id in repairs]
    return step._replace(why="; ".join([step.why, *own]))


def _set_aside(book: WitnessBook, change: Change, entries: Mapping[str, Lemma]) -> Step:
    what = _WHY[change.kind] if change.kind in WORDLESS else f"cited for {change.text or 'an omission'}"
    why = f"{what}{_qualifiers(change)}, but its own page decides"
    reference = book.base.words(change.start, change.stop)
    return Step(None, "", reference, None, why, _found(entries, [change.id]), change, change.start)


def _word_step(
    book: WitnessBook, verse: int, hand: Hand, entries: Mapping[str, Lemma], number: int, word: Word
) -> Step:
    bearing = [
        change
        for change in book.cited.get(verse, ())
        if change.place is Place.TEXT
        and change.kind not in (Kind.VERSE_ORDER, Kind.NOTE)
        and change.start <= word.position < change.stop
    ]
    bearing += [change for change in book.cited.get(verse, ()) if change.id == word.reading and change not in bearing]
    reasons = [_word_reason(book, word, change, hand) for change in bearing] or [silence(book, verse)]
    not_silent = word.evidence is Evidence.ATTESTED or _overlaps(book.set_aside, word)
    if word.reading == PAGES or (not bearing and _is_shown(book, word) and not_silent):
        reasons = [_on_page(word)]
    elif _is_shown(book, word):
        reasons = (
            [why for why, change in zip(reasons, bearing, strict=False) if not change.on_page] if bearing else reasons
        )
        missed = all(c.on_page for c in bearing) and bearing and not _overlaps(book.set_aside, word)
        reasons += [
            _on_page(word),
            *(["the apparatus does not cite it"] if missed and _is_collated(book, verse) else []),
        ]
    names = [change.id for change in bearing]
    if word.evidence is Evidence.DOUBTFUL:
        doubts = [doubt for doubt in book.doubts.get(verse, ()) if doubt.start <= word.position < doubt.stop]
        names += [doubt.lemma for doubt in doubts]
        reasons += [
            "decisions on this reference word clash (see `rek review`)"
            if doubt.clash
            else "Kennicott's text differs from the reference text here"
            for doubt in doubts
        ]
        reasons += ["letters are lost"] if word.gaps else []
        if not doubts and not word.gaps and len(bearing) > 1 and all(map(_is_sure, bearing)):
            repeated = any(change.kind is Kind.REPETITION for change in bearing)
            reasons.append("it is not said which copies have it" if repeated else "these conflict")
    reference = "" if word.added else book.base.reference[verse_of(word.position)][word.position % STEP - 1]
    why = "; ".join(dict.fromkeys(reasons))
    return Step(
        number, word.gaps or word.text, reference, word.evidence, why, _found(entries, names), None, word.position
    )


def _apart(book: WitnessBook, verse: int, hand: Hand, change: Change, words: Sequence[Word]) -> Step | None:
    """The step for what a citation says beside the words of the main text."""
    covered = dict(_covered(book, verse, change))
    if change.place is not Place.TEXT:
        where = "in the margin" if change.place is Place.MARGIN else "as qere"
        what = f"a note {where}" if change.kind in WORDLESS else f"{where}: {change.text or 'omitted'}"
        return _beside(covered, what)
    if change.kind in (Kind.VERSE_ORDER, Kind.NOTE):
        if any(word.reading == change.id for word in words):
            return None
        whole = change.kind is Kind.VERSE_ORDER
        why = _reason(change, hand) + (f": {change.text}" if whole else "")
        return _beside({} if whole else covered, why)
    missing = {at: text for at, text in covered.items() if all(word.position != at for word in words)}
    if not missing or change.kind in WORDLESS or change.wording(hand) is None:
        return None
    return _beside(missing, _reason(change, hand))


def _beside(reference: Mapping[int, str], why: str) -> Step:
    return Step(None, "", " ".join(reference.values()), None, why, position=min(reference, default=0))


def _covered(book: WitnessBook, verse: int, change: Change) -> Iterator[tuple[int, str]]:
    return words_between(book.base.reference, max(change.start, verse), min(change.stop, verse + STEP))


def _word_reason(book: WitnessBook, word: Word, change: Change, hand: Hand) -> str:
    if change.kind is Kind.NOTE and any(
        change.id in doubt.readings for doubt in book.doubts.get(verse_of(word.position), ())
    ):
        return "cited for the reference text's word, against Kennicott's" + _qualifiers(change)
    if change.agrees:
        return "cited for the reference text's word" + _qualifiers(change)
    if change.kind is Kind.UNRESOLVED and change.text == LOST_LETTER:
        return "lost in its transcription" if book.transcribed else "lost, or not reported"
    if change.kind is Kind.OMISSION and change.text and change.wording(hand) == change.text:
        return "cited for fewer words, of which this is one" + _qualifiers(change)
    if change.wording(hand) is not None or change.kind in WORDLESS:
        return _reason(change, hand)
    if word.evidence is Evidence.UNKNOWN:
        return "altered, and what the first hand wrote is lost"
    if hand is Hand.PRESENT and word.reading == change.id:
        return "the first hand differed, and is taken to have been corrected to the reference text"
    return "altered later" if hand is Hand.FIRST else "the first hand differed"


def _is_sure(change: Change) -> bool:
    return not change.doubtful and change.kind not in WORDLESS


def _reason(change: Change, hand: Hand) -> str:
    if change.before and hand is Hand.FIRST:
        return "something was erased here"
    if change.on_page and not change.text:
        unread = "its page seems to differ, on a line that is not accepted or shows only part of the reading"
        return unread if change.kind is Kind.UNRESOLVED else "not on its page"
    return _WHY[change.kind] + _qualifiers(change)


def _qualifiers(change: Change) -> str:
    state = {Hand.FIRST: " (first hand)", Hand.PRESENT: " (present state)"}.get(change.hand, "")
    source = source_of_entry(change.id)
    doubt = f", which {source} doubted" if change.certainty is Certainty.DOUBTFUL else ""
    if change.note == DISPUTED:
        return f"{state}{doubt} by {source}, but another source differs (see `rek review`)"
    return state + doubt + (", but the entry is suspect (see `rek review`)" if change.suspect else "")


def _is_shown(book: WitnessBook, word: Word) -> bool:
    return shows(book.paged, word.position, word.position + 1)


def _overlaps(changes: Sequence[Change], word: Word) -> bool:
    return any(change.start <= word.position < change.stop for change in changes)


def _is_collated(book: WitnessBook, verse: int) -> bool:
    """Whether an apparatus has collated it here, so that a variant on its page was missed."""
    apart = book.extent and book.extent.without_pages()
    return apart is not None and not apart.transcribed and verse not in apart.lacks


def _on_page(word: Word) -> str:
    if word.spot is None:
        return "on no aligned line"
    line = f"line {word.spot.line} of page {word.spot.page}"
    return f"read on {line}" if word.evidence not in UNSURE else f"aligned to {line}, which is not accepted"


def silence(book: WitnessBook, verse: int) -> str:
    """In words, what it means that a witness is not cited in a verse."""
    if book.extent is None or book.extent.without_pages() is None:
        return "not cited, and not fully collated in this book"
    if book.status(verse) is VerseStatus.CITED:
        return "in a lacuna inferred from a long silence" if book.extent.lacks.get(verse) else "in a stated lacuna"
    if book.transcribed:
        return "as in its transcription"
    return "not cited, so it agrees" + (" (collation inferred)" if book.extent.inferred else "")


def _found(entries: Mapping[str, Lemma], names: Sequence[str]) -> tuple[Lemma, ...]:
    return tuple({entries[name].id: entries[name] for name in names if name in entries}.values())
