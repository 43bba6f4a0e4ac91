"""Laying a transcription over the reference text, word for word."""

import logging
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, islice, pairwise
from typing import NamedTuple

from rapidfuzz.distance import LCSseq

from rek_graph.collate.columns import pair
from rek_graph.collate.transcription import Transcription
from rek_graph.collate.words import Text
from rek_graph.errors import InputError
from rek_graph.hebrew import skeleton
from rek_graph.model.positions import STEP
from rek_graph.model.text import Reference

MAX_OMITTED_WORDS = 100
"""Without verse numbers, a longer gap is taken for lost leaves and not for the scribe's omission."""
LEAST_AGREEMENT = 0.5
"""The share of a transcription's words that must be the reference text's, spelling apart."""

_log = logging.getLogger(__name__)
_SOLID = 3
_SLACK = 1
_JUMP = 10
_LONGEST_ECHO = 20

Share = list[str] | None
"""The witness's words that stand for one reference word, with any that it adds there. None is unknown."""
_Pairs = list[tuple[int, int]]


class Placing(NamedTuple):
    """A share for each word of each verse of the reference text, and how many words found no place."""

    verses: Mapping[int, Sequence[Share]]
    unplaced: int
    renumbered: bool = False


def place(transcription: Transcription, reference: Reference) -> Placing:
    """Verse numbers are followed if the reference text has them all; otherwise the words find their own verses."""
    if not transcription.numbered:
        return _place_running(transcription.running(), reference)
    verses = transcription.verses()
    if not verses.keys() <= reference.keys():
        return _place_running(_joined(verses, reference), reference)._replace(renumbered=True)
    placed = {
        at: _shares(verses[at], words) if at in verses else [None] * len(words) for at, words in reference.items()
    }
    return Placing(placed, _unplaced(sum(len(text.words) for text in verses.values()), placed))


def checked_placing(transcription: Transcription, reference: Reference) -> Placing:
    """Where the transcription's words stand, provided that it is a copy of this book."""
    placing = place(transcription, reference)
    words, agreeing = placing.unplaced, 0
    for verse, shares in placing.verses.items():
        for word, share in zip(reference[verse], shares, strict=True):
            words += len(share or ())
            agreeing += skeleton(word) in map(skeleton, share or ())
    if agreeing < LEAST_AGREEMENT * words or not words:
        message = f"only {agreeing:,} of its {words:,} words fit {transcription.book}; check the book and the numbers"
        raise InputError(transcription.file, message)
    if placing.renumbered:
        _log.warning("%s: its verse numbers are not the reference text's, which are used instead", transcription.file)
    if placing.unplaced:
        _log.warning("%s: %d words between lacunae are too few to place", transcription.file, placing.unplaced)
    return placing


def verse_text(shares: Sequence[Share]) -> Text:
    """The witness's words of one verse."""
    words: list[str] = []
    lacunae = set()
    for share in shares:
        if share is None:
            lacunae.add(len(words))
        words += share or ()
    return Text(words, frozenset(lacunae))


def _place_running(text: Text, reference: Reference) -> Placing:
    open_ended = Text(text.words, text.lacunae | {0, len(text.words)})
    shares = iter(_shares(open_ended, list(chain.from_iterable(reference.values()))))
    placed = {at: list(islice(shares, len(words))) for at, words in reference.items()}
    return Placing(placed, _unplaced(len(text.words), placed))


def _unplaced(words: int, placed: Mapping[int, Sequence[Share]]) -> int:
    return words - sum(len(share) for shares in placed.values() for share in shares if share)


def _joined(verses: Mapping[int, Text], reference: Reference) -> Text:
    """The verses as one text, with a lacuna wherever their numbers skip."""
    words: list[str] = []
    lacunae: set[int] = set()
    last = 0
    for at, text in verses.items():
        next_chapter = last - last % STEP**2 + STEP**2 + STEP
        if at != last + STEP and (at != next_chapter or last + STEP in reference):
            lacunae.add(len(words))
        lacunae.update(len(words) + after for after in text.lacunae)
        words += text.words
        last = at
    return Text(words, frozenset(lacunae))


def _shares(text: Text, base: Sequence[str]) -> list[Share]:
    if not text.lacunae and list(text.words) == list(base):
        return [[word] for word in base]
    pairs, lacunae = _settled(text, base)
    found: list[list[str]] = [[] for _ in base]
    partner = dict(pairs)
    for start, stop in pairwise([0, *lacunae, len(text.words)]):
        # An added word goes with the word before it, or with the next if it opens a stretch.
        if (at := next((partner[i] for i in range(start, stop) if i in partner), None)) is not None:
            for i in range(start, stop):
                at = partner.get(i, at)
                found[at].append(text.words[i])
    shares: list[Share] = list(found)
    edges = [(-1, -1), *pairs, (len(text.words), len(base))]
    for lacuna in lacunae:
        after = bisect_left(edges, (lacuna, -1))
        for at in range(edges[after - 1][1] + 1, edges[after][1]):
            shares[at] = None
    return shares


def _settled(text: Text, base: Sequence[str]) -> tuple[_Pairs, list[int]]:
    """The pairs and the lacunae. Words beside a lacuna keep to their own side, and do not stray to likenesses in it."""
    found = pair(text.words, base)
    marks = sorted(text.lacunae)
    pairs: _Pairs = []
    lacunae: list[int] = []
    ends = [(-1, -1), *_without_echoes(list(_solid(found, text.words, base)), text, base), (len(text.words), len(base))]
    for (i, j), (next_i, next_j) in pairwise(ends):
        between = found[bisect_left(found, (i + 1, 0)) : bisect_left(found, (next_i, 0))]
        own = marks[bisect_left(marks, i + 1) : bisect_left(marks, next_i + 1)]
        far = (next_j - j) - (next_i - i) > MAX_OMITTED_WORDS
        if far and not own:
            steps = pairwise([(i, j), *between, (next_i, next_j)])
            own = [max(steps, key=lambda step: step[1][1] - step[0][1])[1][0]]
        if own and (next_j - j) - (next_i - i) > 0:
            head, tail = text.words[i + 1 : own[0]], text.words[own[-1] : next_i]
            between = _beside(head, tail, base, (i + 1, j + 1), (own[-1], next_j), [] if far else between)
        pairs += [*between, (next_i, next_j)]
        lacunae += own
    return pairs[:-1], lacunae


def _beside(
    head: Sequence[str],
    tail: Sequence[str],
    base: Sequence[str],
    start: tuple[int, int],
    end: tuple[int, int],
    rest: _Pairs,
) -> _Pairs:
    """Pair the words before the first lacuna and after the last with the nearest of the base, and keep the rest."""
    (first, low), (last, high) = start, end
    before = [(first + i, low + j) for i, j in pair(head, base[low : min(low + len(head) + _SLACK, high - len(tail))])]
    low = before[-1][1] + 1 if before else low
    window = max(low, high - len(tail) - _SLACK)
    # Aligned backwards, so that in a tie the tail stays close to what follows it.
    backwards = pair(tail[::-1], base[window:high][::-1])
    after = [(last + len(tail) - 1 - i, high - 1 - j) for i, j in reversed(backwards)]
    high = after[0][1] if after else high
    return [*before, *((i, j) for i, j in rest if first + len(head) <= i < last and low <= j < high), *after]


def _solid(pairs: _Pairs, words: Sequence[str], base: Sequence[str]) -> Iterator[tuple[int, int]]:
    """The pairs in a row of equal words that is too long for chance."""
    row: _Pairs = []
    for i, j in [*((i, j) for i, j in pairs if words[i] == base[j]), (-1, -1)]:
        if row and row[-1] != (i - 1, j - 1):
            yield from row if len(row) >= _SOLID else ()
            row = []
        row.append((i, j))


def _without_echoes(solid: _Pairs, text: Text, base: Sequence[str]) -> Iterator[tuple[int, int]]:
    """A formula that recurs can draw a few words far off, though they fit nearly as well beside their neighbours."""
    cuts = [at for at, (a, b) in enumerate(pairwise(solid), 1) if (b[1] - a[1]) - (b[0] - a[0]) > _JUMP]
    for start, stop in pairwise([0, *cuts, len(solid)] if solid else []):
        first, last = solid[start][0], solid[stop - 1][0]
        neighbours = solid[max(start - 1, 0) : start] + solid[stop : stop + 1] if stop - start <= _LONGEST_ECHO else []
        fits = (
            LCSseq.similarity(text.words[first : last + 1], base[max(first + j - i - 2, 0) : max(last + j - i + 3, 0)])
            for i, j in neighbours
            if text.lacunae.isdisjoint(range(min(i, last) + 1, max(i, first) + 1))
        )
        if max(fits, default=0) < 0.6 * (stop - start):
            yield from solid[start:stop]
