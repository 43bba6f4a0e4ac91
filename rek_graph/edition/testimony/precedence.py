"""Where a witness's own pages and an apparatus both speak of its words, the pages win.

A citation that the pages bear out stays in force, because it may know more: the first hand, or an erasure. One that
they contradict, or that was in doubt, is set aside, and the pages' own readings take its place.
"""

from collections.abc import Mapping, Sequence

from rek_graph.edition.readings.lemmas import Certainty, Hand, Kind, Place
from rek_graph.edition.testimony.changes import WORDLESS, Change, Doubt, Segment, Stretch, stretches
from rek_graph.edition.testimony.overlaps import resolve
from rek_graph.edition.witness import PAGES, UNSURE, Evidence
from rek_graph.model.positions import STEP, verse_of
from rek_graph.model.text import Reference, text_between

_OF_NO_WORD = frozenset({Kind.NOTE, Kind.VERSE_ORDER})


def shows(paged: Mapping[int, int], start: int, stop: int) -> bool:
    """Whether the pages show all of these words. `paged` has a bit for each word of a verse, from the lowest."""
    verse = verse_of(start)
    wanted = (1 << stop - verse - 1) - (1 << start - verse - 1) if stop - verse <= STEP else -1
    return paged.get(verse, 0) & wanted == wanted


def with_precedence(
    reference: Reference, changes: Sequence[Change], paged: Mapping[int, int]
) -> tuple[list[Change], list[Change]]:
    """One witness's sorted changes of all sources, as those in force and those that its pages have set aside."""
    shown = [
        change
        for change in changes
        if change.place is Place.TEXT and change.kind not in _OF_NO_WORD and shows(paged, change.start, change.stop)
    ]
    idle: set[Change] = set()
    aside: list[Change] = []
    added: list[Change] = []
    for stretch in stretches(shown):
        own = [change for change in stretch.changes if change.on_page]
        cited = [
            change for change in stretch.changes if not change.on_page and change.wording(Hand.PRESENT) is not None
        ]
        if _sure_words(reference, stretch, cited) == _sure_words(reference, stretch, own):
            idle.update(own)
            continue
        aside += cited
        # That the words were altered still holds, whatever they were altered to.
        if altered := [change for change in cited if change.hand is Hand.PRESENT or change.before]:
            added += (_as_erasure(reference, change) for change in altered if change.kind not in WORDLESS)
            added += (change._replace(hand=Hand.PRESENT) for change in own)
            idle.update(own)
    idle.update(aside)
    return sorted([*(change for change in changes if change not in idle), *added]), aside


def attest_shown(segments: Sequence[Segment], bits: int, changes: Sequence[Change], doubts: Sequence[Doubt]) -> None:
    """Change the evidence of a verse's words in place: those on the pages are attested, and the others were not read.

    A word that agrees by silence stays so, unless the apparatus was silent about another word, in one of the `doubts`.
    What a citation says of its words or of the first hand stays too.
    """
    vague = {"", *(change.id for change in changes if change.kind is Kind.UNRESOLVED)}
    for segment in segments:
        for index, word in enumerate(segment.words):
            shown = bits >> word.position % STEP - 1 & 1
            unsure = word.evidence in UNSURE or any(own.start <= word.position < own.stop for own in doubts)
            if shown and (word.evidence is Evidence.INFERRED or (unsure and word.reading in vague)):
                segment.words[index] = word._replace(evidence=Evidence.ATTESTED, reading=PAGES)
            elif word.evidence is Evidence.UNKNOWN and not word.reading:
                segment.words[index] = word._replace(reading=PAGES)


def _sure_words(reference: Reference, stretch: Stretch, changes: Sequence[Change]) -> list[str] | None:
    if any(change.doubtful or change.kind in WORDLESS for change in changes):
        return None
    words = resolve(reference, stretch._replace(changes=tuple(changes)), Hand.PRESENT).words
    return None if any(word.uncertain for word in words) else [word.text for word in words]


def _as_erasure(reference: Reference, change: Change) -> Change:
    lemma = text_between(reference, change.start, change.stop)
    return change._replace(kind=Kind.ERASURE, text=lemma, certainty=Certainty.CERTAIN, suspect=False)
