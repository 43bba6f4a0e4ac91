"""Giving each line its words: column by column, and then across the seams between them."""

from collections.abc import Callable, Iterator
from functools import cache, partial

import numpy as np

from rek_graph.align.arrays import Flags, Floats, Ints, firsts, highest, offsets, quantiles, spread, totals
from rek_graph.align.chains import Spans, choose
from rek_graph.align.columns import LONG_LINE, SCRAP, Layout
from rek_graph.align.letters import Transcript
from rek_graph.align.seeds import Places, Search, SeedIndex
from rek_graph.align.spans import LOST, Bounds, bound, candidates
from rek_graph.align.text import RunningText

MAX_LINE_CHARACTERS = 5000
LEGIBLE = Search(size=6, stride=2, commonest=16, least_seeds=3, candidates=12)
FAINT = Search(size=4, stride=1, commonest=200, least_seeds=6, candidates=24)
LEAST_FAINT = 150
"""A column with fewer characters cannot be found by short seeds."""
ROUNDS = 8
CHAIN_LINES = 48
BATCH_LINES = 2500

CHANCE = 0.75
"""The edits a character between a line and the best of some unrelated spans."""
LEGIBLE_SHARE, KNOWN_BY_CHANCE = 0.05, 2.5e-6
"""The share of real words that shows a column to be legible, and what each word of the vocabulary adds to it."""
SIGNIFICANT = 2.2
"""A chain is believed if it has this many fewer edits than chance, times the root of its length."""
EXPECTED = 1.55
"""The same for a chain that was tried in only one place."""
FULL_COLUMN = 8
PASSED_OVER = 3
GAP, SEAM_GAP = 3.0, 9.0
"""The cost in edits of leaving words out: within a column, and on a second look at where words were left over."""

Locate = Callable[[list[bytes]], Places]


class Placement:
    """The words from `start` to `stop` of each line, with `edits` between them. An unplaced line has none.

    `margins` says by how many edits any other start (row 0) or stop (row 1) would be worse. `strength` is how far the
    line's chain stands above chance, and `lead` by how many letters it fits its place better than any other.
    """

    def __init__(self, text: RunningText, transcript: Transcript, layout: Layout) -> None:
        self.text, self.transcript, self.layout = text, transcript, layout
        size = len(transcript.texts)
        self.start, self.stop, self.edits = np.zeros((3, size), np.int64)
        self.margins, self.strength, self.lead = np.zeros((2, size)), np.zeros(size), np.zeros(size)
        self._chain = np.full(size, -1)
        index = cache(partial(SeedIndex, text))
        usable = layout.order[transcript.lengths[layout.order] <= MAX_LINE_CHARACTERS]
        self._place_all(usable, index(LEGIBLE).locate, SIGNIFICANT)
        read = transcript.lengths * (self.placed & (self.strength > 2 * SIGNIFICANT))
        letters = totals(layout.column, transcript.lengths, size)
        faint = ((totals(layout.column, read, size) == 0) & (letters > LEAST_FAINT))[layout.column]
        if faint.any():
            self.stop[faint] = self.start[faint]
            self._place_all(usable[faint[usable]], index(FAINT).locate, SIGNIFICANT)
            self._follow_neighbours(usable)
        self._mend_seams()

    @property
    def placed(self) -> Flags:
        """Which lines have words."""
        return self.stop > self.start

    @property
    def lengths(self) -> Ints:
        """How many characters each line's words have."""
        return np.maximum(self.text.starts[self.stop] - self.text.starts[self.start] - 1, 0)

    def _place_all(self, lines: Ints, locate: Locate, least: float) -> None:
        """A column may hold several passages, so what is left of it is tried again as long as that helps."""
        for _ in range(ROUNDS):
            for batch, chain in _batches(lines, self.layout.column[lines]):
                self._place(batch, chain, locate, least)
            column, placed = self.layout.column[lines], self.placed[lines]
            lines = lines[~placed & np.isin(column, column[placed])]

    def _follow_neighbours(self, usable: Ints) -> None:
        """Try each column that is too faint to be found where the column before it ends, or the one after begins."""
        column, lengths, at = self.layout.column, self.transcript.lengths, self.text.starts
        full = np.flatnonzero(np.bincount(column[usable], lengths[usable] >= LONG_LINE) >= FULL_COLUMN)
        lines = usable[np.isin(column[usable], full)]
        number = np.searchsorted(full, column[lines])
        sizes = totals(number, lengths[lines] + 1, len(full))
        for side in (1, -1):
            tried = np.zeros(len(full), bool)
            while True:
                placed = lines[self.placed[lines]]
                ends = at[self.stop[placed]] if side > 0 else -at[self.start[placed]]
                reach = np.pad(
                    highest(np.searchsorted(full, column[placed]), ends, len(full)), 1, constant_values=-np.inf
                )
                beside = np.roll(reach, side)[1:-1]
                due = np.isinf(reach[1:-1]) & np.isfinite(beside) & ~tried
                if not due.any():
                    break
                tried |= due
                start = (beside if side > 0 else -beside - sizes)[due].astype(np.int64)
                places = Places(np.arange(len(start)), start, np.full(len(start), np.inf))
                chain = np.cumsum(firsts(number[due[number]])) - 1
                self._place(lines[due[number]], chain, lambda _, places=places: places, EXPECTED)

    def _place(self, lines: Ints, chain: Ints, locate: Locate, least: float) -> None:
        texts = self.transcript.texts
        columns = [b" ".join([*map(texts.__getitem__, part.tolist()), b""]) for part in _split(lines, chain)]
        places = locate(columns)
        if not len(places.found):
            return
        found = np.isin(chain, places.found)
        lines, chain = lines[found], np.searchsorted(places.found, chain[found])
        lengths = self.transcript.lengths[lines]
        columns = [columns[at] for at in places.found.tolist()]
        bounds = bound(self.text, columns, places.start, lengths, chain)
        spans = self._untaken(candidates(self.text, self.transcript, lines, bounds), lines)
        if not len(spans.slot):
            return
        sizes = np.maximum(lengths[spans.slot], self._sizes(spans))
        best = -highest(spans.slot, -spans.edits / sizes, len(lines), -1)
        noise = quantiles(chain[lengths >= LONG_LINE], best[lengths >= LONG_LINE], len(places.found), 0.25)
        tolerance = np.clip(noise + 0.42, 0.5, CHANCE + 0.05)[chain[spans.slot]]
        scores = self._scores(spans, lines, tolerance)
        chosen, margins = choose(spans, scores, chain, GAP)
        owner = chain[spans.slot[chosen]]
        size, edits = (totals(owner, values[chosen], len(columns)) for values in (sizes, spans.edits))
        strength = (CHANCE * size - edits) / np.sqrt(size + 1)
        for at in np.flatnonzero(edits > 0.55 * size).tolist():
            if self._legible(columns[at]):  # well read and yet unlike the text, so it is some other text
                strength[at] = 0
        strength = strength[owner]
        # In a clear column a line that merely fills a gap waits, in case a later round finds one that fits there.
        believed = (strength >= least) & ((scores[chosen] > 0.12 * sizes[chosen]) | (noise[owner] > 0.2))
        strength += SIGNIFICANT - least
        taken = self._take(spans, chosen[believed], lines)
        self.margins[:, taken], self.strength[taken] = margins[:, believed], strength[believed]
        self.lead[taken], self._chain[taken] = places.lead[owner[believed]], owner[believed] + self._chain.max() + 1

    def _legible(self, column: bytes) -> bool:
        """Whether many of a column's longer words are words of the text."""
        words = [word for word in column.split() if len(word) > 3]
        by_chance = len(self.text.vocabulary) * KNOWN_BY_CHANCE
        return sum(word in self.text.vocabulary for word in words) > (LEGIBLE_SHARE + by_chance) * len(words)

    def interleaved(self) -> Ints:
        """For each column, the first of those that it is read across with, like the half lines of a psalm."""
        column, order = self.layout.column, np.flatnonzero(self.placed)
        order = order[np.lexsort((self.start[order], self.layout.page[order]))]
        turns = np.sort([column[order[:-1]], column[order[1:]]], axis=0)
        near = (np.diff(self.layout.page[order]) == 0) & (self.start[order[1:]] - self.stop[order[:-1]] < 3)
        pairs, counts = np.unique(turns[:, near & (turns[0] != turns[1])], axis=1, return_counts=True)
        merged, sizes = np.arange(column.max(initial=0) + 1), np.bincount(column[order])
        for (first, other), count in zip(pairs.T.tolist(), counts.tolist(), strict=True):
            if count >= max(4, min(sizes[first], sizes[other]) / 2):
                merged[other] = merged[first]
        return merged

    def _untaken(self, spans: Spans, lines: Ints) -> Spans:
        """Drop spans whose middle word another line of the page has: Targum and masorah echo the text beside them."""
        page, words = self.layout.page, len(self.text.starts)
        others = np.flatnonzero(self.placed & np.isin(page, page[lines]))
        owner, word = spread(self.start[others], self.stop[others])
        middle = page[lines[spans.slot]] * words + (spans.start + spans.stop) // 2
        free = ~np.isin(middle, page[others[owner]] * words + word)
        return Spans(*(values[free] for values in spans))

    def _sizes(self, spans: Spans) -> Ints:
        return self.text.starts[spans.stop] - self.text.starts[spans.start] - 1

    def _scores(self, spans: Spans, lines: Ints, tolerance: Floats | float) -> Floats:
        """Above 0 where a span has fewer edits a character than `tolerance`."""
        line, size = lines[spans.slot], self._sizes(spans)
        read = self.transcript.lengths[line]
        room = np.nan_to_num(self.layout.room.sum(axis=0))[line]
        clipped = np.clip(size - read, 0, room)
        at_verse = self.text.opens_verse[spans.start] | self.text.opens_verse[spans.stop]
        foreign = np.maximum(read - size - 4, 0) * at_verse
        # Characters that the line has room for, or that belong to other matter, cost little.
        scores: Floats = (
            tolerance * (read + size - foreign - clipped) / 2 - spans.edits + 0.9 * clipped + 0.85 * foreign
        )
        return scores - 1.5 * (read < SCRAP)

    def _take(self, spans: Spans, chosen: Ints, lines: Ints) -> Ints:
        taken = lines[spans.slot[chosen]]
        self.start[taken], self.stop[taken] = spans.start[chosen], spans.stop[chosen]
        self.edits[taken] = spans.edits[chosen]
        return taken

    def _mend_seams(self) -> None:
        """Cut again between lines that are neighbours in the text but were placed apart, or left words between them."""
        order = np.flatnonzero(self.placed)
        order = order[np.lexsort((order, self.stop[order], self.start[order]))]
        before, after = order[:-1], order[1:]
        left_over = self.text.starts[self.start[after]] - self.text.starts[self.stop[before]]
        apart = self._chain[before] != self._chain[after]
        seam, between = self._passed_over(before, after)
        spare = totals(seam, self.transcript.lengths[between], len(before))
        near = np.abs(left_over) <= LOST + 3 + 2 * spare * (left_over > 0)
        seam, between = (values[left_over[seam] > SCRAP] for values in (seam, between))
        seams = np.flatnonzero((apart | (left_over != 0)) & near & (self.stop[after] > self.stop[before]))
        for turn in (seams[seams % 2 == 0], seams[seams % 2 == 1]):  # so that no line is in two seams at once
            free = np.isin(seam, turn) & ~self.placed[between]
            self._mend(before[turn], after[turn], np.searchsorted(turn, seam[free]), between[free])

    def _passed_over(self, before: Ints, after: Ints) -> tuple[Ints, Ints]:
        """The few unplaced lines just below each line `before` or above its line `after`, each with its pair."""
        order, column = self.layout.order, self.layout.column
        rank = np.zeros_like(column)
        rank[order] = np.arange(len(order))
        # Unplaced lines that stand together in a column have the same count.
        count = np.cumsum(self.placed[order] | np.roll(self.placed[order], 1) | firsts(column[order]))
        below, above = np.minimum(rank[before] + 1, len(order) - 1), np.maximum(rank[after] - 1, 0)
        stop = np.minimum(np.searchsorted(count, count[below], "right"), below + PASSED_OVER)
        start = np.maximum(np.searchsorted(count, count[above]), above + 1 - PASSED_OVER)
        start = np.where(count[above] == count[below], np.maximum(start, stop), start)
        pair, at = spread(np.ravel([below, start], "F"), np.ravel([stop, above + 1], "F"))
        kept = ~self.placed[order[at]] & (column[order[at]] == column[np.ravel([before, after], "F")[pair]])
        return pair[kept] // 2, order[at[kept]]

    def _mend(self, before: Ints, after: Ints, owner: Ints, between: Ints) -> None:
        if not len(before):
            return
        seams, at = np.arange(len(before)), self.text.starts
        chain = np.concatenate((seams, owner, seams))
        order = np.argsort(chain, kind="stable")
        chain, lines = chain[order], np.concatenate((before, between, after))[order]
        first, last = firsts(chain), np.roll(firsts(chain), -1)
        ends = np.sort([at[self.stop[before]], at[self.start[after]]], axis=0)[:, chain]
        low, high, start, stop = ends[0] - LOST, ends[1] + LOST, at[self.start[lines]], at[self.stop[lines]]
        latest, earliest = np.where(first, start, high), np.where(last, stop, low)
        bounds = Bounds(np.where(first, start, low), latest, latest, earliest, earliest, np.where(last, stop, high))
        spans = candidates(self.text, self.transcript, lines, bounds)
        alike = spans.edits <= CHANCE * np.maximum(self._sizes(spans), self.transcript.lengths[lines[spans.slot]])
        spans = Spans(*(values[alike | (first | last)[spans.slot]] for values in spans))
        if not len(spans.slot):
            return
        scores = self._scores(spans, lines, 0.6) + 100 * (first | last)[spans.slot]
        chosen, margins = choose(spans, scores, chain, SEAM_GAP)
        taken, slot = self._take(spans, chosen, lines), spans.slot[chosen]
        self.margins[:, taken] = np.where([first[slot], last[slot]], self.margins[:, taken], margins)
        inner = slot[~(first | last)[slot]]
        for values in (self.strength, self.lead):
            values[lines[inner]] = values[before[chain[inner]]]


def _split(values: Ints, groups: Ints) -> list[Ints]:
    return np.split(values, np.flatnonzero(firsts(groups))[1:])


def _batches(lines: Ints, column: Ints) -> Iterator[tuple[Ints, Ints]]:
    """The lines, some thousands at a time, each with its chain: its column, or an equal part of a very long one."""
    if not len(lines):
        return
    column = np.cumsum(firsts(column)) - 1
    sizes = np.bincount(column)
    parts = -(-sizes // CHAIN_LINES)
    chain = offsets(parts)[column] + (np.arange(len(lines)) - offsets(sizes)[column]) * parts[column] // sizes[column]
    batch = np.searchsorted(chain, chain) // BATCH_LINES
    for part, chains in zip(_split(lines, batch), _split(chain, batch), strict=True):
        yield part, chains - chains[0]
