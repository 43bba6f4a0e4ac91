"""Cutting lines into letters.

A recogniser signals a letter somewhere near it, and says nothing of its edges. So its peaks give only a first cut.
From that cut we learn what each letter looks like in this hand, fit those shapes to the ink column by column, and
learn them again. Last, each cut is checked: its ink must look more like its own letter than like most others.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rek_graph.model.alphabets import HEBREW
from rek_graph.pages.align.arrays import Flags, Reals
from rek_graph.progress import track
from rek_graph.recognition.forced import best_path
from rek_graph.recognition.likeness import resembling
from rek_graph.recognition.lines import DILATABLE
from rek_graph.recognition.strips import BODY, MARGIN, Strip

LetterSpans = NDArray[np.intp]
"""For each letter of a line, its first column and the one after its last."""

LESSONS = 5
MOST_LINES_STUDIED = 200

_WIDTHS = dict.fromkeys(HEBREW.letters, 1.0) | dict.fromkeys("ויןז", 0.5) | dict.fromkeys("גנ", 0.65) | {"ש": 1.25}
_ROW_WEIGHTS = np.sqrt([0.3] * MARGIN + [1] * BODY + [0.3] * MARGIN)  # the margins also hold points
_STRETCH, _SQUEEZE, _FOREIGN = 1.0, 2.0, 0.7
_MOST_LAG = 2.5  # in letters
_LEAST_ALIKE = 0.75
_STRAY = 0.3
"""The cost of a column that is a letter's height from where the recogniser puts its letter."""


class Sighting(NamedTuple):
    """A line with its text, and the column at which a recogniser saw each letter."""

    strip: Strip
    text: str
    peaks: Reals

    @property
    def letters(self) -> str:
        """The text without its spaces."""
        return self.text.replace(" ", "")


class _Shape(NamedTuple):
    columns: Reals
    lag: float
    """How far a letter's middle lies beyond its peak."""


def cut_letters(lines: Sequence[Sighting]) -> list[LetterSpans | None]:
    """The columns of each letter of each line, or None where the ink does not bear them out.

    The lines are of one hand, and were read by one model.
    """
    if not lines:
        return []
    studied = lines[:: -(-len(lines) // MOST_LINES_STUDIED)]
    width = _usual_width(studied)
    # The ink alone looks as well cut one whole letter further on, but there the instances of a letter are not alike.
    rough = max(np.arange(-_MOST_LAG, _MOST_LAG, 0.25) * width, key=lambda lag: _agreement(studied[:50], width, lag))
    lag = max(rough + np.arange(-0.4, 0.41, 0.05) * width, key=lambda lag: _ink_caught(studied, width, lag))
    shapes = _shapes(lines, [_first_cut(line, width, lag) for line in lines])
    for _ in track(range(LESSONS), "Learning the hand"):
        shapes |= _shapes(studied, [_fit(line, shapes) for line in studied])
    cuts = [_fit(line, shapes) for line in track(lines, "Cutting letters")]
    checked = zip(lines, cuts, _resembling(lines, cuts), strict=True)
    return [spans if _borne_out(alike) and _in_size(line, spans, shapes) else None for line, spans, alike in checked]


def _agreement(lines: Sequence[Sighting], width: float, lag: float) -> float:
    return float(np.concatenate(_resembling(lines, [_first_cut(line, width, lag) for line in lines])).mean())


def _resembling(lines: Sequence[Sighting], cuts: Sequence[LetterSpans]) -> list[Flags]:
    return resembling([(line.letters, line.strip.ink, spans) for line, spans in zip(lines, cuts, strict=True)])


def _borne_out(alike: Flags) -> bool:
    """One odd letter may be blotted or stretched. Where a cut has slipped, several in a row are unlike their own."""
    return bool(alike.mean() >= _LEAST_ALIKE and np.convolve(~alike, np.ones(4)).max() < 3)


def _in_size(line: Sighting, spans: LetterSpans, shapes: dict[str, _Shape]) -> bool:
    """A letter that scribes do not stretch, and that is far too wide, has taken in a part of its neighbour."""
    return all(
        letter in DILATABLE or stop - first <= 1.4 * len(shapes[letter].columns) + BODY / 4
        for letter, (first, stop) in zip(line.letters, spans.tolist(), strict=True)
    )


def _widths(line: Sighting) -> Reals:
    return np.array([_WIDTHS[letter] for letter in line.letters])


def _usual_width(lines: Sequence[Sighting]) -> float:
    paces = [np.diff(line.peaks) / np.convolve(_widths(line), (0.5, 0.5))[1:-1] for line in lines]
    return float(np.median(np.concatenate([*paces, [0.7 * BODY]])))


def _first_cut(line: Sighting, width: float, lag: float) -> LetterSpans:
    middles, halves = line.peaks + lag, _widths(line) * width / 2
    between = middles[:-1] + np.diff(middles) * halves[:-1] / (halves[:-1] + halves[1:])
    firsts = np.maximum(middles - halves, [-np.inf, *between]).round().clip(0, len(line.strip.ink) - 1)
    stops = np.minimum(middles + halves, [*between, np.inf]).round().clip(firsts + 1, len(line.strip.ink))
    return np.stack([firsts, stops], 1).astype(np.intp)


def _ink_caught(lines: Sequence[Sighting], width: float, lag: float) -> float:
    """How much ink the first cut's letters hold, less what its edges run through."""
    caught = 0.0
    for line in lines[:50]:
        profile = line.strip.ink[:, MARGIN:-MARGIN].mean(1, dtype=np.float32)
        spans, sums = _first_cut(line, width, lag), np.concatenate([[0], profile.cumsum()])
        caught += np.diff(sums[spans]).sum() - profile[spans[:, 0]].sum() - profile[spans[:, 1] - 1].sum()
    return caught


def _shapes(lines: Sequence[Sighting], cuts: Sequence[LetterSpans]) -> dict[str, _Shape]:
    """Each letter's mean ink, at its usual width."""
    seen: dict[str, list[tuple[Reals, float]]] = defaultdict(list)
    for line, spans in zip(lines, cuts, strict=True):
        for letter, peak, (first, stop) in zip(line.letters, line.peaks, spans.tolist(), strict=True):
            if len(seen[letter]) < 500:
                seen[letter].append((line.strip.ink[first:stop], (first + stop) / 2 - peak))
    shapes = {}
    for letter, instances in seen.items():
        width = max(3, round(float(np.median([len(ink) for ink, _ in instances]))))
        places = (np.arange(width) + 0.5) / width
        mean = np.mean([ink[(places * len(ink)).astype(int)] for ink, _ in instances], 0, dtype=np.float32)
        shapes[letter] = _Shape(np.asarray(mean), float(np.median([lag for _, lag in instances])))
    return shapes


def _fit(line: Sighting, shapes: dict[str, _Shape]) -> LetterSpans:
    """Lay the letters' shapes along the line, with a gap, which may be empty, before and after each."""
    own = [shapes[letter] for letter in line.letters]
    sizes = np.array([len(shape.columns) for shape in own])
    gaps = np.concatenate([[0], np.cumsum(sizes + 1)])
    ink = line.strip.ink * _ROW_WEIGHTS
    states, expected = np.zeros((gaps[-1] + 1, ink.shape[1])), np.zeros(gaps[-1] + 1)
    for shape, peak, gap, size in zip(own, line.peaks, gaps, sizes, strict=False):
        states[gap + 1 : gap + 1 + size] = shape.columns * _ROW_WEIGHTS
        expected[gap + 1 : gap + 1 + size] = peak + shape.lag + np.arange(size) - size / 2
    blank = (ink**2).sum(1)[:, None]
    costs = blank - 2 * ink @ states.T + (states**2).sum(1)
    costs += _STRAY * ((np.arange(len(ink))[:, None] - expected) / (BODY / 2)) ** 2
    costs[:, gaps] = blank + _STRETCH
    # Between words there may be ink that is no letter: a maqaf, a sof pasuq, a line filler.
    spaces = gaps[np.cumsum([0, *map(len, line.text.split())])]
    costs[:, spaces] = np.minimum(blank, _FOREIGN + 0.2 * blank) + _STRETCH / 2
    stays, skips = np.full(len(states), _STRETCH), np.full(len(states), _SQUEEZE)
    stays[gaps], skips[gaps[:-1] + 1] = 0, 0
    path = best_path(costs, stays, skips)
    if path is None:
        return _first_cut(line, float(sizes.mean()), own[0].lag)
    spans = np.stack([np.searchsorted(path, gaps[:-1], "right"), np.searchsorted(path, gaps[1:])], 1)
    return _trimmed(spans, line.strip.ink[:, MARGIN:-MARGIN].max(1) > 0.4)


def _trimmed(spans: LetterSpans, inked: NDArray[np.bool_]) -> LetterSpans:
    for span in spans:
        if len(columns := np.flatnonzero(inked[span[0] : span[1]])):
            span[:] = span[0] + columns[0], span[0] + columns[-1] + 1
    return spans
