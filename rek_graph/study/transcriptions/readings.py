"""The lemmas and readings by which a transcription differs from the reference text."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from rapidfuzz.distance import Indel

from rek_graph.edition.readings.differences import own_lemma, rearranged
from rek_graph.edition.readings.kinds import classify
from rek_graph.edition.readings.lemmas import LOST_LETTER, Citation, Hand, Kind, Lemma, Reading
from rek_graph.edition.sources import Source, SourceKind
from rek_graph.model.alphabets import HEBREW
from rek_graph.model.positions import verse_id
from rek_graph.model.text import Reference
from rek_graph.study.transcriptions.leiden import TranscribedWord
from rek_graph.study.transcriptions.losses import spelling_apart
from rek_graph.study.transcriptions.placing import PlacedText, Share

_SHORT = 3
"""Half the letters of a word no longer than this may be there by chance."""


class _Change(NamedTuple):
    """What a hand has for a verse's words from `first` up to `last`."""

    first: int
    last: int
    text: str
    doubtful: bool = False


def derive_lemmas(witness: str, file: str, placing: PlacedText, reference: Reference) -> list[Lemma]:
    """A lemma with one reading for each difference. Lost words of a verse that is partly known are unresolved."""
    source, lemmas = Source(SourceKind.TRANSCRIPTION, witness), list[Lemma]()
    for verse, shares in placing.verses.items():
        if is_lost(shares):
            continue
        changes = _by_hand(reference[verse], (placing.first or placing.verses)[verse], shares)
        for number, ((first, last, new, doubtful), hand, before) in enumerate(sorted(changes), 1):
            name = f"{verse_id(verse)}#{witness}#{number}"
            start, stop, old = verse + first + 1, verse + last + 1, " ".join(reference[verse][first:last])
            printed = new.replace(LOST_LETTER, "[...]") + " (?)" * doubtful or "om."
            printed += {Hand.FIRST: " a.c.", Hand.PRESENT: " p.c."}.get(hand, "")
            kind, cited = _kind(old, new, doubtful), (Citation(witness, Hand.BOTH if before else hand),)
            suspect = doubtful or kind is Kind.DAMAGE
            reading = Reading(f"{name}.1", start, stop, kind, new, printed, cited, before, suspect=suspect)
            lemmas.append(own_lemma(source, reading, old, len(lemmas) + 1, file, placing.lines[verse][first]))
    return lemmas


def is_lost(shares: Sequence[Share]) -> bool:
    """Whether nothing is known of a verse."""
    return all(share is None for share in shares)


def lost_passages(placing: PlacedText) -> list[str]:
    """The runs of verses of which nothing is known."""
    runs = (list(run) for lost, run in groupby(placing.verses, lambda at: is_lost(placing.verses[at])) if lost)
    return [f"{verse_id(run[0])}-{verse_id(run[-1])}" for run in runs]


def _kind(old: str, new: str, doubtful: bool) -> Kind:
    if new == LOST_LETTER:
        return Kind.UNRESOLVED
    if LOST_LETTER in new or (doubtful and new == old):
        return Kind.DAMAGE
    return Kind.ERASURE if new == old else classify(old, new)


def _by_hand(
    base: Sequence[str], first: Sequence[Share], present: Sequence[Share]
) -> Iterator[tuple[_Change, Hand, str]]:
    """Each change with its hand, and with what the first hand had if that was the reference text."""
    then, now = list(_changes(base, first)), list(_changes(base, present))
    lost = {at for at, share in enumerate(present) if share is None}
    for start, stop, *_ in [change for change in now if change not in then and change.first not in lost]:
        # A corrector's reading hides all its words from the first hand, whose own readings there must cover them.
        inside = [own for own in then if own.first < stop and start < own.last]
        if inside and start <= inside[0].first and inside[-1].last <= stop and None not in first[start:stop]:
            then = [own for own in then if own not in inside]
            then.append(_change(start, stop, [word for share in first[start:stop] for word in share or ()]))
    for change in now:
        span = slice(change.first, change.last)
        if change in then or change.text == LOST_LETTER:
            yield change, Hand.BOTH, ""
        else:
            untouched = not any(own.first < change.last and change.first < own.last for own in then)
            yield change, Hand.PRESENT, " ".join(base[span]) * untouched
    changed = {at for change in now for at in range(change.first, change.last)}
    for change in (change for change in then if change not in now):
        if change.text == LOST_LETTER or not lost.isdisjoint(range(change.first, change.last)):
            for at in sorted(set(range(change.first, change.last)) - changed):
                yield _Change(at, at + 1, base[at]), Hand.PRESENT, ""
        else:
            yield change, Hand.FIRST, ""


def _changes(base: Sequence[str], shares: Sequence[Share]) -> Iterator[_Change]:
    at = 0
    while at < len(base):
        share, stop = shares[at], at + 1
        if not share:
            while stop < len(base) and shares[stop] == share and not _run_together(base, shares, stop):
                stop += 1
        if share and len(share) == 1 and share[0].text == base[at]:
            yield from [_Change(at, stop, base[at], True)] * share[0].doubtful
        elif moved := _rearrangement(base, shares, at):
            yield moved
            stop = moved.last
        elif _run_together(base, shares, at):
            stop = at + 2
            yield _change(at, stop, share or shares[at + 1] or ())
        else:
            yield _Change(at, stop, LOST_LETTER) if share is None else _change(at, stop, share)
        at = stop


def _change(first: int, last: int, words: Sequence[TranscribedWord]) -> _Change:
    return _Change(first, last, " ".join(word.text for word in words), any(word.doubtful for word in words))


def _run_together(base: Sequence[str], shares: Sequence[Share], at: int) -> bool:
    """Whether one word stands for two from here, and has most of the letters of the one that seems to be omitted."""
    both = shares[at : at + 2]
    if len(both) < 2 or None in both or len(words := [word for share in both for word in share or ()]) != 1:
        return False
    kept, gone = base[at : at + 2][:: 1 if both[0] else -1]
    new, alone, joined = map(HEBREW.medial, (words[0].text, kept, base[at] + base[at + 1]))
    return Indel.distance(new, joined) < Indel.distance(new, alone) + (len(gone) > _SHORT)


def _rearrangement(base: Sequence[str], shares: Sequence[Share], start: int) -> _Change | None:
    """The shortest stretch from here that has the same words, spelling apart, in another order or division."""
    for key in (str, spelling_apart):
        old = list(map(key, base[start:]))
        new = [None if share is None else [key(word.text) for word in share] for share in shares[start:]]
        if new[0] != old[:1] and (stop := start + rearranged(old, new)) > start:
            break
    else:
        return None
    words = [word for share in shares[start:stop] for word in share or ()]
    while len(words) > 1 and stop - start > 1 and words[0].text == base[start] and not words[0].doubtful:
        words, start = words[1:], start + 1
    return _change(start, stop, words)
