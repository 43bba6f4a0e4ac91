"""Marking the words of a rebuilt verse that the apparatus leaves in doubt."""

from collections.abc import Callable, Sequence

from rek_graph.edition.readings.lemmas import LOST_LETTER, Hand, Kind, Place
from rek_graph.edition.testimony.changes import Change, Doubt, Segment
from rek_graph.edition.witness import Evidence, Word
from rek_graph.model.positions import verse_of
from rek_graph.model.text import Reference


def cast_doubt(
    segments: Sequence[Segment], reference: Reference, changes: Sequence[Change], doubts: Sequence[Doubt], hand: Hand
) -> None:
    """Change the evidence of a verse's words, in place."""
    main = [change for change in changes if change.place is Place.TEXT]
    for doubt in doubts:
        _doubt_reference(segments, reference, main, doubt, hand)
    for change in main:
        if change.agrees and change.wording(hand) is not None:
            _mark(segments, change, Evidence.ATTESTED, change.id, lambda word: not (word.reading or word.uncertain))
    for change in main:
        if change.kind is Kind.UNRESOLVED:
            _mark(segments, change, Evidence.UNKNOWN if change.text == LOST_LETTER else Evidence.DOUBTFUL, change.id)
        elif (wording := change.wording(hand)) is None:
            continue
        elif _unseen(change, wording):
            _doubt_neighbour(segments, change)
        elif change.doubtful:
            _mark(segments, change, Evidence.DOUBTFUL, change.id)


def _unseen(change: Change, wording: str) -> bool:
    """Whether a reading is doubtful or lost but leaves no word of its own to show it."""
    wordless = not wording.strip(LOST_LETTER + " ")
    return change.kind is Kind.INSERTION or (wordless and (bool(wording) or change.doubtful))


def marks_a_neighbour(change: Change) -> bool:
    """Whether it may make a word outside its lemma doubtful, in either hand."""
    unseen = _unseen(change, change.text) or (bool(change.before) and _unseen(change, change.before))
    return unseen and change.kind is not Kind.UNRESOLVED


def _doubt_reference(
    segments: Sequence[Segment], reference: Reference, changes: Sequence[Change], doubt: Doubt, hand: Hand
) -> None:
    """Only the witnesses that the entry cites for the reference text's word are known to have it."""

    # An erasure or a repetition does not print the word: it is of Kennicott's, whatever that was.
    printed = {c.id for c in changes if c.id in doubt.readings and c.kind not in (Kind.ERASURE, Kind.REPETITION)}

    def from_reference(word: Word) -> bool:
        verse = verse_of(word.position)
        return word.text == reference[verse][word.position - verse - 1]

    def assumed(word: Word) -> bool:
        stated = word.evidence is Evidence.ATTESTED and word.reading in printed
        return from_reference(word) and word.evidence is not Evidence.UNKNOWN and not stated

    for change in changes:
        if change.kind is Kind.NOTE and change.id in doubt.readings:
            if change.wording(hand) is not None:
                _mark(segments, change, Evidence.ATTESTED, change.id, lambda word: not word.reading)
            elif hand is Hand.FIRST:
                _mark(segments, change, Evidence.UNKNOWN, change.id, lambda word: not word.reading)
    _mark(segments, doubt, Evidence.DOUBTFUL, "", assumed)


def _mark(
    segments: Sequence[Segment],
    span: Change | Doubt,
    evidence: Evidence,
    reading: str,
    fits: Callable[[Word], bool] = lambda word: not word.uncertain,
) -> None:
    for segment in segments:
        for index, word in enumerate(segment.words):
            if span.start <= word.position < span.stop and fits(word):
                segment.words[index] = word._replace(evidence=evidence, reading=word.reading or reading)


def _doubt_neighbour(segments: Sequence[Segment], change: Change) -> None:
    """A doubt about words that are not shown falls on the word before them, or else on the one after."""
    places = [(segment.words, index) for segment in segments for index in range(len(segment.words))]
    before = [(words, index) for words, index in places if words[index].position < change.stop]
    for words, index in before[-1:] or places[:1]:
        if not words[index].uncertain:
            words[index] = words[index]._replace(evidence=Evidence.DOUBTFUL, reading=words[index].reading or change.id)
