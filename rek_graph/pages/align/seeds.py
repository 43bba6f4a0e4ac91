"""Finding roughly where a column belongs: runs of letters that it shares with the text vote for a place.

The method is FASTA's: an index of k-mers, and votes for diagonals, in which rare seeds weigh more. The best few places
are then ranked by their longest common subsequence with the column.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Indel
from rapidfuzz.process import cpdist

from rek_graph.model.alphabets import HEBREW
from rek_graph.model.passage import Passage
from rek_graph.pages.align.arrays import Floats, Ints, firsts, highest, ints, offsets, spread, totals
from rek_graph.pages.align.letters import codes, encode
from rek_graph.pages.align.text import RunningText

_MEDIAL = codes(encode(HEBREW.medial(" " + HEBREW.letters)))
_PLACE_BITS = 32
BAND = 64
"""Seeds agree on a place if they put the column's start in the same two bands of this many characters."""
CONTENDER = 0.4
"""A place is compared letter by letter only if it has this share of the best place's votes."""


class Search(NamedTuple):
    """Seeds of `size` letters, one every `stride`, unless they stand in the text more often than `commonest`."""

    size: int
    stride: int
    commonest: int
    least_seeds: int
    candidates: int


class Located(NamedTuple):
    """For each column that was found, the character where it would begin, and its lead in letters on the next place."""

    found: Ints
    start: Ints
    lead: Floats


class SeedIndex:
    """Every run of a few letters in the text. Spaces are left out, because HTR is least sure of them."""

    def __init__(self, text: RunningText, search: Search, passages: Sequence[Passage] = ()) -> None:
        self.text, self.search = text, search
        seeds, at = _seeds(text.codes, search.size)
        if passages:
            verses = text.verses[text.word_from(at + 1) - 1]
            inside = np.any([(one.start <= verses) & (verses < one.stop) for one in passages], axis=0)
            seeds, at = seeds[inside], at[inside]
        packed = np.sort(seeds << _PLACE_BITS | at)
        self.at = packed & ((1 << _PLACE_BITS) - 1)
        bounds = np.flatnonzero(firsts(packed >> _PLACE_BITS))
        self.seeds = np.append(packed[bounds] >> _PLACE_BITS, np.iinfo(np.int64).max)
        self.bounds = np.append(bounds, [len(packed)] * 2)

    def locate(self, columns: list[bytes]) -> Located:
        """The best place for each of these texts."""
        column, start = self._candidates(columns)
        joined, own = self.text.joined, [columns[at] for at in column.tolist()]
        there = [joined[max(at, 0) : max(at + len(text), 0)] for at, text in zip(start.tolist(), own, strict=True)]
        shared = cpdist(own, there, scorer=Indel.similarity, dtype=np.int64).ravel() / 2
        order = np.lexsort((start, -shared, column))
        column, start, shared = column[order], start[order], shared[order]
        best = firsts(column)
        apart = 2 * np.abs(start - start[best][np.cumsum(best) - 1]) > ints(map(len, columns))[column]
        runner_up = highest(column[apart], shared[apart], len(columns), 0)
        return Located(column[best], start[best], shared[best] - runner_up[column[best]])

    def _candidates(self, columns: list[bytes]) -> tuple[Ints, Ints]:
        column, start, weight = self._hits(columns)
        bands, band = np.unique(column << _PLACE_BITS | (start + (1 << 24)) // BAND, return_inverse=True)
        adjoins = np.append(np.diff(bands) == 1, False)

        def paired(values: Floats) -> Floats:
            alone = totals(band, values, len(bands))
            return np.where(adjoins, alone + np.roll(alone, -1), alone)

        votes, seeds, moment = paired(weight), paired(np.ones(len(band))), paired(weight * start)
        peak = (votes > np.roll(votes * adjoins, 1)) & (votes >= np.roll(votes, -1) * adjoins)
        column = bands >> _PLACE_BITS
        most = highest(column, votes, len(columns))
        kept = np.flatnonzero(peak & (seeds >= self.search.least_seeds) & (votes >= CONTENDER * most[column]))
        kept = kept[np.lexsort((-votes[kept], column[kept]))]
        rank = np.arange(len(kept)) - np.searchsorted(column[kept], column[kept])
        kept = kept[rank < self.search.candidates]
        return column[kept], np.rint(moment[kept] / votes[kept]).astype(np.int64)

    def _hits(self, columns: list[bytes]) -> tuple[Ints, Ints, Floats]:
        """For each shared seed: its column, where that would begin, and a weight that is greater for rare seeds."""
        bounds = offsets(ints(map(len, columns)))
        seeds, at = _seeds(codes(b"".join(columns)), self.search.size)
        column = np.searchsorted(bounds, at, "right") - 1
        # Counted within each column, so that a page's place does not depend on the pages beside it.
        number = np.arange(len(at)) - np.searchsorted(at, bounds)[column]
        whole = np.roll(column, 1 - self.search.size) == column
        used = np.flatnonzero(whole & (number % self.search.stride == 0))
        used = used[np.argsort(seeds[used])]
        entry = np.searchsorted(self.seeds, seeds[used])
        count = np.where(self.seeds[entry] == seeds[used], self.bounds[entry + 1] - self.bounds[entry], 0)
        count[count > self.search.commonest] = 0
        owner, hit = spread(self.bounds[entry], self.bounds[entry] + count)
        weight = np.ceil(4 * np.log(2 * self.search.commonest / np.maximum(count, 1)))
        return column[used][owner], self.at[hit] - (at - bounds[column])[used][owner], weight[owner]


def _seeds(characters: Ints, size: int) -> tuple[Ints, Ints]:
    """Each run of letters as one number, and the character where it begins."""
    at = np.flatnonzero(characters)
    letters = np.append(_MEDIAL[characters[at]], [0] * size)
    seeds = np.zeros(len(at), np.int64)
    for shift in range(size):
        seeds <<= 5
        seeds |= letters[shift : shift + len(at)]
    return seeds, at
