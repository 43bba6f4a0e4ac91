"""Pairing the words of a damaged or partial copy with a base text, and finding where its lacunae lie."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import pairwise

from rapidfuzz.distance import Indel, LCSseq

from rek_graph.model.aligner.columns import pair
from rek_graph.model.alphabets import HEBREW
from rek_graph.study.collate.words import Text

MAX_OMITTED_WORDS = 100
"""Without verse numbers, a longer gap is taken for lost leaves and not for the scribe's omission."""

_SOLID = 3
_SLACK = 1
_JUMP = 10
_FEW = 8
_LONGEST_ECHO = 20
_LONGEST_FORMULA = 200
_ALIKE = 0.7

_Pairs = list[tuple[int, int]]


def pair_around_lacunae(text: Text, base: Sequence[str]) -> tuple[_Pairs, list[int]]:
    """The pairs and the lacunae. Words beside a lacuna keep to their own side, and do not stray to likenesses in it."""
    found = _gaps_at_lacunae(pair(text.words, base), text, base)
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
            between = _beside(text.words, base, own, [(i, j), (next_i, next_j)], [] if far else between)
        pairs += [*between, (next_i, next_j)]
        lacunae += own
    return pairs[:-1], lacunae


def without_lookalikes(text: Text, base: Sequence[str], pairs: _Pairs) -> _Pairs:
    """Drop each short passage that fits as well somewhere else between its neighbours, as a formula does.

    The rival place is found by pairing the passage again, with the words that it took hidden.
    """
    cuts = [at for at, (a, b) in enumerate(pairwise(pairs), 1) if b[1] - a[1] > MAX_OMITTED_WORDS]
    kept: _Pairs = []
    for start, stop in pairwise([0, *cuts, len(pairs)] if pairs else []):
        own = pairs[start:stop]
        low, high = pairs[start - 1][1] + 1 if start else 0, pairs[stop][1] if stop < len(pairs) else len(base)
        if len(own) <= _LONGEST_FORMULA:
            first, last = own[0][0], own[-1][0] + 1
            marks = frozenset(at - first for at in (first, last, *text.lacunae) if first <= at <= last)
            passage = Text(text.words[first:last], marks)
            rest = [*base[low : own[0][1]], *["#"] * (own[-1][1] + 1 - own[0][1]), *base[own[-1][1] + 1 : high]]
            if _fit(passage, rest, pair_around_lacunae(passage, rest)[0]) >= _fit(text, base, own):
                continue
        kept += own
    return kept


def _fit(text: Text, base: Sequence[str], pairs: _Pairs) -> int:
    """The words that agree, spelling apart, less the gaps that no lacuna explains."""
    gaps = sum(
        next_j - j > (MAX_OMITTED_WORDS if text.lacunae.intersection(range(i + 1, next_i + 1)) else 1)
        for (i, j), (next_i, next_j) in pairwise(pairs)
    )
    return sum(HEBREW.skeleton(text.words[i]) == HEBREW.skeleton(base[j]) for i, j in pairs) - gaps


def _gaps_at_lacunae(pairs: _Pairs, text: Text, base: Sequence[str]) -> _Pairs:
    """Where words recur, a gap fits equally well on either side of them. The side that has a lacuna gets it."""
    for at in range(1, len(pairs) if text.lacunae else 0):
        (i, j), (next_i, next_j) = pairs[at - 1], pairs[at]
        if next_i != i + 1 or next_i in text.lacunae or not (gap := next_j - j - 1):
            continue
        for start, step in ((at - 1, -1), (at, 1)):
            moved: dict[int, tuple[int, int]] = {}
            for other in range(start, len(pairs) if step > 0 else -1, step)[:_LONGEST_ECHO]:
                own, place = pairs[start][0] + other - start, pairs[start][1] + other - start
                if pairs[other] != (own, place) or text.words[own] != base[place - step * gap]:
                    break
                moved[other] = own, place - step * gap
                if own + (step > 0) in text.lacunae:
                    pairs[min(moved) : max(moved) + 1] = sorted(moved.values())
                    break
            if pairs[start] in moved.values():
                break
    return pairs


def _outwards(words: Sequence[str], base: Sequence[str], *, opens: bool) -> _Pairs:
    """Pair the words that lead up to a lacuna, as far as likeness bears the pairs out.

    Beyond that a word may as well be added as stand for the base's, which therefore stays unknown. Words that open
    a verse keep one pair, since they have no other word to go with.
    """
    found = pair(words, base[: len(words) + _SLACK])
    score = best = reach = 0
    for count, ((before_i, before_j), (i, j)) in enumerate(pairwise([(-1, -1), *found]), 1):
        like = alike(words[i], base[j])
        score += (2 if like else -2) - 2 * (i - before_i - 1) - 3 * (j - before_j - 1)
        if like and score >= best:
            best, reach = score, count
    return found[: reach or opens]


def alike(word: str, other: str) -> bool:
    """Whether two words share enough letters to be taken for one another."""
    return Indel.normalized_similarity(word, other) >= _ALIKE


def _beside(words: Sequence[str], base: Sequence[str], marks: Sequence[int], ends: _Pairs, between: _Pairs) -> _Pairs:
    """Between two solid pairs, the words before the first lacuna and after the last go with the nearest of the base."""
    (last_i, last_j), (next_i, next_j) = ends
    head, tail = words[last_i + 1 : marks[0]], words[marks[-1] : next_i]
    forwards = _outwards(head, base[last_j + 1 : next_j - len(tail)], opens=last_i < 0)
    before = [(last_i + 1 + i, last_j + 1 + j) for i, j in forwards]
    low = before[-1][1] if before else last_j
    backwards = _outwards(tail[::-1], base[low + 1 : next_j][::-1], opens=next_i == len(words))
    after = [(next_i - 1 - i, next_j - 1 - j) for i, j in reversed(backwards)]
    high = after[0][1] if after else next_j
    islands = [(i, j) for i, j in between if marks[0] <= i < marks[-1] and low < j < high and alike(words[i], base[j])]
    return [*before, *islands, *after]


def _solid(pairs: _Pairs, words: Sequence[str], base: Sequence[str]) -> Iterator[tuple[int, int]]:
    """The pairs in a row of equal words that is too long for chance."""
    row: _Pairs = []
    for i, j in [*((i, j) for i, j in pairs if words[i] == base[j]), (-1, -1)]:
        if row and row[-1] != (i - 1, j - 1):
            yield from row if len(row) >= _SOLID else ()
            row = []
        row.append((i, j))


def _without_echoes(solid: _Pairs, text: Text, base: Sequence[str]) -> Iterator[tuple[int, int]]:
    """A formula that recurs can draw a few words far off, though they fit nearly as well beside their neighbours.

    At the edge of a fragment, where no text follows to bear it out, a very few words prove no jump at all.
    """
    cuts = [at for at, (a, b) in enumerate(pairwise(solid), 1) if (b[1] - a[1]) - (b[0] - a[0]) > _JUMP]
    for start, stop in pairwise([0, *cuts, len(solid)] if solid else []):
        first, last = solid[start][0], solid[stop - 1][0]
        neighbours = solid[max(start - 1, 0) : start] + solid[stop : stop + 1] if stop - start <= _LONGEST_ECHO else []
        fits = [
            LCSseq.similarity(text.words[first : last + 1], base[max(first + j - i - 2, 0) : max(last + j - i + 3, 0)])
            for i, j in neighbours
            if text.lacunae.isdisjoint(range(min(i, last) + 1, max(i, first) + 1))
        ]
        at_edge = stop - start <= _FEW and len(fits) == 1
        if not at_edge and max(fits, default=0) < 0.6 * (stop - start):
            yield from solid[start:stop]
