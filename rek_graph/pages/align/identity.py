"""Which passage unlabelled pages hold, and which witness they agree with.

The method is a naive Bayes classifier. Each place of variation gives a likelihood ratio, from the weighted edit
distances between the HTR and the two wordings, and a witness's score is the sum of their logs.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from math import log
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Levenshtein

from rek_graph.model.positions import book_of
from rek_graph.model.sigla import siglum_order
from rek_graph.pages.align.arrays import Flags, Floats, Ints, spread
from rek_graph.pages.align.letters import decode
from rek_graph.pages.align.lines import Identification, RankedWitness, Verdict
from rek_graph.pages.align.rules import LEAST_LEAD
from rek_graph.pages.align.spelling import spelled
from rek_graph.pages.align.verdicts import Alignment

MOST_WEIGHT = 5.0
"""The most that one place can say, as a log of odds. Collators err, so no single reading is proof."""
DECISIVE = log(20)
"""Odds of 20 to 1 are the usual bound for strong evidence."""
LEAST_PLACES = 2
"""A witness is named only if the pages side with it against each other witness in this many places."""
LONGEST_BREAK = 40
"""A passage goes on across so many words that no line has."""
LEAST_NOISE = 0.02
"""Even a faultless page is taken to have so many edits a character, so that one letter cannot decide."""
EDIT_SHARES = 0.02, 0.25, 0.06
"""The share of misreadings that adds a given letter, that drops one, and that changes one into a given other."""

Wordings = Mapping[int, Mapping[str, str]]
"""By verse: the text of each witness of which it is known."""


class Departure(NamedTuple):
    """`text` in place of the reference words from `start` to `stop`."""

    start: int
    stop: int
    text: str


class Leaves:
    """Some pages' surely placed lines, from an alignment to the reference text, in the order of the text."""

    def __init__(self, alignment: Alignment, lines: Ints) -> None:
        placement, self.text = alignment.placement, alignment.text
        believed = alignment.sound[lines] | alignment.ends.neighboured[:, lines].any(axis=0)
        lines = lines[placement.placed[lines] & believed]
        self.ambiguous = bool(len(lines)) and bool((placement.lead[lines] < LEAST_LEAD).all())
        lines = lines[self.ambiguous | (placement.lead[lines] >= LEAST_LEAD)]
        lines = lines[np.argsort(placement.start[lines], kind="stable")]
        # Of a leaf that was scanned twice, one copy is enough.
        lines = lines[np.diff(np.maximum.accumulate(placement.stop[lines]), prepend=0) > 0]
        self.starts, self.stops = placement.start[lines].tolist(), placement.stop[lines].tolist()
        self.read = [decode(placement.transcript.texts[line]) for line in lines.tolist()]
        self.verses: list[int] = np.unique(
            self.text.verses[spread(placement.start[lines], placement.stop[lines])[1]]
        ).tolist()
        noise = max(placement.edits[lines].sum() / max(placement.lengths[lines].sum(), 1), LEAST_NOISE)
        # What adding, dropping and changing a letter cost the recogniser, in tenths of the log of the odds.
        added, dropped, changed = (round(-10 * log(noise * share)) for share in EDIT_SHARES)
        self._costs = added, dropped, changed

    def passages(self) -> tuple[tuple[int, int], ...]:
        """The first and the last verse of each unbroken stretch."""
        found: list[tuple[int, int]] = []
        for start, stop, before in zip(self.starts, self.stops, [0, *self.stops], strict=False):
            first, last = self.text.verses[[start, stop - 1]].tolist()
            goes_on = found and start - before <= LONGEST_BREAK and book_of(first) == book_of(found[-1][1])
            found.append((found.pop()[0] if goes_on else first, last))
        return tuple(found)

    def departures(self, verse: int, wording: str) -> Iterator[Departure]:
        """How a witness's verse differs from the reference text, word by word where the words pair off."""
        start, words = self.text.verse_starts[verse], spelled(wording).split()
        plain = self.text.words[start : np.searchsorted(self.text.verses, verse, "right")]
        done = there = 0
        for a, b, size in Levenshtein.editops(plain, words).as_matching_blocks():
            if a - done == b - there:
                yield from (Departure(start + at, start + at + 1, words[at - done + there]) for at in range(done, a))
            else:
                yield Departure(start + done, start + a, " ".join(words[there:b]))
            done, there = a + size, b + size

    def weight(self, departure: Departure) -> float:
        """The log of the odds that the pages give for a departure from the reference text; 0 if it is not on them."""
        first = max(bisect_left(self.starts, departure.start) - 1, 0)
        last = min(bisect_right(self.stops, departure.stop), len(self.stops) - 1)
        start, stop, words = self.starts[first], self.stops[last], self.text.words
        passed_over = stop - start - sum(self.stops[first : last + 1]) + sum(self.starts[first : last + 1])
        size = departure.stop - departure.start
        # A word more or less shows only between two words that are on the pages.
        margin = len(departure.text.split()) != size
        if departure.start < start + margin or departure.stop > stop - margin or passed_over > max(size, 2):
            return 0.0
        read = " ".join(self.read[first : last + 1])
        plain = " ".join(words[start:stop])
        changed = " ".join([*words[start : departure.start], *departure.text.split(), *words[departure.stop : stop]])
        before, after = (Levenshtein.distance(text, read, weights=self._costs) for text in (plain, changed))
        return max(-MOST_WEIGHT, min((before - after) / 10, MOST_WEIGHT))


def identify(pages: Sequence[str], leaves: Leaves, wordings: Wordings) -> Identification:
    """Rank the witnesses that are known in the leaves' verses."""
    sigla = sorted({siglum for verse in leaves.verses for siglum in wordings.get(verse, ())}, key=siglum_order)
    if leaves.ambiguous or not leaves.verses or not sigla:
        verdict = Verdict.AMBIGUOUS if leaves.ambiguous else Verdict.UNCOLLATED if leaves.verses else Verdict.UNPLACED
        return Identification(tuple(pages), leaves.passages(), verdict, ())
    scores, stranger = np.zeros(len(sigla)), 0.0
    sides = []
    for verse in leaves.verses:
        if own := wordings.get(verse):
            weights, has, known = _places(leaves, verse, own, sigla)
            gains, shares = weights @ has, has.sum(axis=1) / (len(own) + 1)
            # Where a witness is unknown it may read like any other.
            scores += np.where(known, gains, _log_sum(gains[known]) - log(len(own)))
            stranger += float(np.log(shares * np.exp(weights) + 1 - shares).sum())
            sides.append((np.sign(weights)[:, None] * (2 * has - 1) * known).astype(np.int8))
    side, scores = np.concatenate(sides), scores.round(6)
    order = np.argsort(-scores, kind="stable").tolist()
    # Beforehand, a manuscript that nobody collated is as likely as all the witnesses together.
    total = _log_sum(np.append(scores, stranger + log(len(sigla))))
    candidates = tuple(
        RankedWitness(
            rank=1 + int((scores > scores[at]).sum()),
            witness=sigla[at],
            probability=round(float(np.exp(scores[at] - total)), 3),
            agrees=int((side[:, at] > 0).sum()),
            differs=int((side[:, at] < 0).sum()),
        )
        for at in order
    )
    return Identification(
        tuple(pages), leaves.passages(), _verdict(candidates, scores[order], side[:, order], stranger), candidates
    )


def _places(
    leaves: Leaves, verse: int, wordings: Mapping[str, str], sigla: Sequence[str]
) -> tuple[Floats, Floats, Flags]:
    """The weight of each departure in a verse, which witnesses have it, and which are known there."""
    readers = defaultdict(list)
    for number, siglum in enumerate(sigla):
        if siglum in wordings:
            readers[wordings[siglum]].append(number)
    holders: dict[Departure, list[int]] = defaultdict(list)
    for wording, numbers in readers.items():
        for departure in leaves.departures(verse, wording):
            holders[departure] += numbers
    has = np.zeros((len(holders), len(sigla)))
    for row, numbers in zip(has, holders.values(), strict=True):
        row[numbers] = 1
    return np.array(list(map(leaves.weight, holders)), float), has, np.array([siglum in wordings for siglum in sigla])


def _verdict(candidates: Sequence[RankedWitness], scores: Floats, side: NDArray[np.int8], stranger: float) -> Verdict:
    if scores[0] < stranger - DECISIVE:
        return Verdict.NONE
    if len(candidates) > 1 and candidates[1].rank == 1:
        return Verdict.TIE
    telling = (side[:, :1] > np.maximum(side[:, 1:], 0)).sum(axis=0).min(initial=candidates[0].agrees)
    ahead = scores[0] - scores[1:].max(initial=-np.inf) >= DECISIVE and candidates[0].probability >= 0.5
    return Verdict.IDENTIFIED if ahead and telling >= LEAST_PLACES else Verdict.THIN


def _log_sum(values: Floats) -> float:
    return float(np.logaddexp.reduce(values))
