"""The spans of words that each line might hold, once its column's place is roughly known.

The method is anchored, banded alignment: faultless stretches of one Levenshtein alignment of the whole column tie its
lines down, and only the spans within a band around those are scored.
"""

from itertools import chain
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cpdist

from rek_graph.pages.align.arrays import Ints, firsts, ints, lasts, offsets, spread
from rek_graph.pages.align.chains import Spans
from rek_graph.pages.align.letters import Transcript
from rek_graph.pages.align.text import RunningText

ANCHOR = 7
"""So many characters in a row, read without a fault, tie a line to its place."""
LOST = 11
"""How many characters the HTR may have lost at one end of a line."""
LEFT_OVER = LOST + 3
"""Two lines that are nearer than this in the text are neighbours with words between them, not with a line."""
GAINED = 6
"""How many characters it may have to spare there, from a filler or the margin."""
DRIFT = 8
"""Between an anchor and its line's end, the HTR may lose or gain one character in so many."""
SLACK, SLACK_SHARE = 60, 6
"""A column may lie so many characters from where its seeds put it, and one more for every so many that it has."""
LONGEST_UNANCHORED = 200
"""A longer line without an anchor is not this text, and would have too many spans to score."""
_SCORED_AT_ONCE = 100_000


class Limits(NamedTuple):
    """For each slot, the characters of the text between which its line may start and stop.

    A line that shares its row with other matter, such as Targum, may start as late as `latest_verse` if a verse
    starts there, and stop as early as `earliest_verse` if one ends there.
    """

    earliest_start: Ints
    latest_start: Ints
    latest_verse: Ints
    earliest_verse: Ints
    earliest_stop: Ints
    latest_stop: Ints


def bound(text: RunningText, columns: list[bytes], places: Ints, lengths: Ints, column: Ints) -> Limits:
    """Narrow down the lines of columns that begin near `places`. Each line has a length and a column."""
    begins = offsets(lengths + 1)
    sizes = ints(map(len, columns))
    slack = SLACK + sizes // SLACK_SHARE
    low, high = np.maximum(places - slack, 0), np.maximum(places + sizes + slack, 0)
    slot, at, there, size = _anchors(text, columns, np.maximum(places, 0), np.maximum(places + sizes, 0), begins)
    head, tail = firsts(slot), lasts(slot)
    tied, lead, trail = slot[head], (at - begins[slot])[head], (begins[slot + 1] - at - size)[tail]
    opening, closing = there[head], (there + size)[tail]
    start, stop = opening - lead, closing + trail

    # A line with no anchor lies between its anchored neighbours, and not much further off than the lines between.
    slots = np.arange(len(lengths))
    after = np.searchsorted(tied, slots)
    beside = np.append(column[tied], -1)
    has_before, has_after = beside[after - 1] == column, beside[after] == column
    tied_at, starts, stops = np.append(tied, 0), np.append(start, 0), np.append(stop, 0)
    farthest_back = starts[after] - (begins[tied_at[after]] - begins[slots]) * 3 // 2 - 2 * LOST
    farthest_on = stops[after - 1] + (begins[slots + 1] - begins[tied_at[after - 1] + 1]) * 3 // 2 + 2 * LOST
    closings, openings = np.append(closing, 0)[after - 1], np.append(opening, 0)[after]
    earliest = np.where(has_before, closings - GAINED, np.where(has_after, farthest_back, low[column]))
    latest = np.where(has_after, openings + GAINED, np.where(has_before, farthest_on, high[column]))
    latest = np.where(lengths > LONGEST_UNANCHORED, earliest, latest)
    bounds = Limits(earliest, latest.copy(), latest.copy(), earliest.copy(), earliest.copy(), latest)
    bounds.earliest_start[tied] = start - LOST - lead // DRIFT
    bounds.latest_start[tied] = np.minimum(start + GAINED + lead // DRIFT, opening + GAINED)
    bounds.latest_verse[tied] = opening + GAINED
    bounds.earliest_verse[tied] = closing - GAINED
    bounds.earliest_stop[tied] = np.maximum(stop - GAINED - trail // DRIFT, closing - GAINED)
    bounds.latest_stop[tied] = stop + LOST + trail // DRIFT
    return bounds


def _anchors(
    text: RunningText, columns: list[bytes], low: Ints, high: Ints, begins: Ints
) -> tuple[Ints, Ints, Ints, Ints]:
    """Faultless stretches, cut at line ends: their slot, their place in the columns and in the text, and their size."""
    edits = [
        [*Levenshtein.editops(column, window).as_list(), ("end", len(column), len(window))]
        for column, a, b in zip(columns, low.tolist(), high.tolist(), strict=True)
        for window in [text.joined[a:b]]
    ]
    owner = np.repeat(np.arange(len(columns)), ints(map(len, edits)))
    flat = list(chain.from_iterable(chain.from_iterable(edits)))
    at, there = np.array(flat[1::3]), np.array(flat[2::3])
    # The letters between two edits agree.
    size = np.minimum(np.diff(at, prepend=0), np.diff(there, prepend=0)) - 1
    size = np.where(firsts(owner), np.minimum(at, there), size)
    at, there = at - size + offsets(ints(map(len, columns)))[owner], there - size + low[owner]
    at, there, size = (values[size >= ANCHOR] for values in (at, there, size))
    block, slot = spread(np.searchsorted(begins, at, "right") - 1, np.searchsorted(begins, at + size))
    first = np.maximum(at[block], begins[slot])
    size = np.minimum((at + size)[block], begins[slot + 1] - 1) - first
    kept = size >= ANCHOR
    return slot[kept], first[kept], (there[block] + first - at[block])[kept], size[kept]


def candidates(text: RunningText, transcript: Transcript, lines: Ints, bounds: Limits) -> Spans:
    """Every span of whole words within the bounds that is about as long as its line, or is cut short by a verse."""
    slot, start = spread(text.word_from(bounds.earliest_start), text.word_from(bounds.latest_verse + 1))
    kept = (text.starts[start] <= bounds.latest_start[slot]) | text.opens_verse[start]
    slot, start = slot[kept], start[kept]
    begins, length = text.starts[start], transcript.lengths[lines[slot]]
    shortest = np.maximum(bounds.earliest_verse[slot], begins + 1)
    longest = np.minimum(bounds.latest_stop[slot], begins + length + length // 3 + LOST + 2)
    owner, stop = spread(text.word_from(shortest), text.word_from(longest + 1) + (longest >= len(text.joined)))
    usual = np.maximum(bounds.earliest_stop[slot], np.where(text.opens_verse[start], 0, begins + length * 2 // 3 - 2))
    kept = (text.starts[stop] >= usual[owner]) | text.opens_verse[stop]
    kept &= stop > start[owner]
    slot, start, stop = slot[owner[kept]], start[owner[kept]], stop[kept]
    edits = np.zeros(len(slot), np.int64)
    for at in range(0, len(slot), _SCORED_AT_ONCE):
        part = slice(at, at + _SCORED_AT_ONCE)
        read = list(map(transcript.texts.__getitem__, lines[slot[part]].tolist()))
        phrases = text.phrases(start[part], stop[part])
        edits[part] = cpdist(read, phrases, scorer=Levenshtein.distance, workers=2).ravel()
    return Spans(slot, start, stop, edits)
