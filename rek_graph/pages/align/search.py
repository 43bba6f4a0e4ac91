"""Finding each column in the text, and cutting its words into lines.

The method is seed, chain and extend, as in BLAST and minimap2: `seeds` finds a column's place, `spans` lists what each
line might hold there, and `chains` chooses. A chain is believed if its edits fall far enough below chance (a z-score).
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial

import numpy as np

from rek_graph.model.alphabets import HEBREW
from rek_graph.model.passage import Passage
from rek_graph.pages.align.arrays import Floats, Ints, firsts, highest, lasts, offsets, quantiles, spread, totals
from rek_graph.pages.align.chains import Spans, choose
from rek_graph.pages.align.columns import LONG_LINE, lay_out
from rek_graph.pages.align.letters import Transcript
from rek_graph.pages.align.placement import CHANCE, Placement
from rek_graph.pages.align.seams import mend_seams
from rek_graph.pages.align.seeds import Located, Search, SeedIndex
from rek_graph.pages.align.spans import bound, candidates
from rek_graph.pages.align.targum import find_targum
from rek_graph.pages.align.text import RunningText
from rek_graph.pages.page import Page

MAX_LINE_CHARACTERS = 5000
LEGIBLE = Search(size=6, stride=2, commonest=16, least_seeds=3, candidates=12)
"""Runs of six letters are rare enough in a Bible to be cheap, and survive up to about 30% of misread letters."""
FAINT = Search(size=4, stride=1, commonest=200, least_seeds=6, candidates=24)
"""Runs of four survive more, but cost a hundred times as many hits."""
LEAST_FAINT = 150
"""A column with fewer characters cannot be found by short seeds."""
ROUNDS = 8
"""The most passages that are looked for in one column."""
CHAIN_LINES = 48
"""A longer column is found in parts, since its lines drift too far from where its start would put them."""
BATCH_LINES = 2500
"""So many lines are placed at once, which bounds the memory."""

LEGIBLE_SHARE, KNOWN_BY_CHANCE = 0.05, 2.5e-6
"""The share of real words that shows a column to be legible, and what each word of the vocabulary adds to it."""
UNLIKE, TELLING_WORD = 0.55, 4
"""A column with more edits a character is tested for real words, of at least so many letters; shorter ones are luck."""
SIGNIFICANT = 2.2
"""A chain is believed if it has this many fewer edits than chance, times the root of its length."""
EXPECTED = 1.55
"""The same for a chain that was tried in only one place."""
FULL_COLUMN = 8
"""With so many long lines a column is main text, and may be taken to go on from its neighbour."""
GAP = 3.0
"""The cost in edits of leaving words out between two lines."""
CLEAREST = 0.25
"""A column's noise is this quantile of its lines', since masorah and Targum are among them."""
LEEWAY, TOLERANCES = 0.42, (0.5, CHANCE + 0.05)
"""A line may have so many more edits a character than its column's noise, within these limits."""
CLEAR, WEAK_SCORE = 0.2, 0.12
"""In a column with less noise than the first, a line that scores less a character than the second only fills a gap."""
FEWEST_TURNS, TURN_WORDS = 4, 3
"""Two columns are read across if the text passes so often from one to the other, with fewer words between."""

Locate = Callable[[list[bytes]], Located]


def place(pages: Sequence[Page], text: RunningText, passages: Sequence[Passage] = ()) -> Placement:
    """Give the pages' lines their words. With `passages`, columns are looked for only there."""
    transcript = Transcript([line for page in pages for line in page.lines])
    index = cache(lambda search: SeedIndex(text, search, passages))
    layout_of = partial(lay_out, pages, transcript.lengths, mirrored=transcript.alphabet.direction == "ltr")
    placement = _search(Placement(text, transcript, layout_of()), index)
    if ((merged := _interleaved(placement)) != np.arange(len(merged))).any():
        placement = _search(Placement(text, transcript, layout_of(merged)), index)
    if transcript.alphabet is HEBREW and (
        targum := find_targum(placement, lambda columns: _locate_any(index, columns))
    ):
        hebrew, layout = transcript.meaning(targum), placement.layout
        layout.room[:, list(targum)] = 0
        layout = layout._replace(order=layout.order[hebrew.lengths[layout.order] > 0])
        placement = _search(Placement(text, hebrew, layout, targum), index)
    return placement


def _locate_any(index: Callable[[Search], SeedIndex], columns: list[bytes]) -> dict[int, int]:
    """Where each column begins that long seeds find, or else short ones."""
    starts: dict[int, int] = {}
    for search in (LEGIBLE, FAINT):
        if left := [at for at in range(len(columns)) if at not in starts]:
            found, start, _ = index(search).locate([columns[at] + b" " for at in left])
            starts.update(zip(map(left.__getitem__, found.tolist()), start.tolist(), strict=True))
    return starts


def _search(placement: Placement, index: Callable[[Search], SeedIndex]) -> Placement:
    """Long seeds find the legible columns. Short seeds, and then their neighbours, find the faint ones."""
    order, column, lengths = placement.layout.order, placement.layout.column, placement.transcript.lengths
    usable = order[lengths[order] <= MAX_LINE_CHARACTERS]
    _place_all(placement, usable, index(LEGIBLE).locate, SIGNIFICANT)
    found = totals(column, placement.strength > 2 * SIGNIFICANT, len(lengths)) > 0
    faint = (~found & (totals(column, lengths, len(lengths)) > LEAST_FAINT))[column]
    if faint.any():
        placement.stop[faint] = placement.start[faint]
        _place_all(placement, usable[faint[usable]], index(FAINT).locate, SIGNIFICANT)
        _follow_neighbours(placement, usable)
    mend_seams(placement)
    return placement


def _place_all(placement: Placement, lines: Ints, locate: Locate, least: float) -> None:
    """A column may hold several passages, so what is left of it is tried again as long as that helps."""
    for _ in range(ROUNDS):
        for batch, chain in _batches(lines, placement.layout.column[lines]):
            _place(placement, batch, chain, locate, least)
        column, placed = placement.layout.column[lines], placement.placed[lines]
        lines = lines[~placed & np.isin(column, column[placed])]


def _follow_neighbours(placement: Placement, usable: Ints) -> None:
    """Try each column that is too faint to be found where the column before it ends, or the one after begins."""
    column, lengths, at = placement.layout.column, placement.transcript.lengths, placement.text.starts
    full = np.flatnonzero(np.bincount(column[usable], lengths[usable] >= LONG_LINE) >= FULL_COLUMN)
    lines = usable[np.isin(column[usable], full)]
    number = np.searchsorted(full, column[lines])
    sizes = totals(number, lengths[lines] + 1, len(full))
    for side in (1, -1):
        tried = np.zeros(len(full), bool)
        while True:
            placed = lines[placement.placed[lines]]
            ends = at[placement.stop[placed]] if side > 0 else -at[placement.start[placed]]
            reach = np.pad(highest(np.searchsorted(full, column[placed]), ends, len(full)), 1, constant_values=-np.inf)
            beside = np.roll(reach, side)[1:-1]
            due = np.isinf(reach[1:-1]) & np.isfinite(beside) & ~tried
            if not due.any():
                break
            tried |= due
            start = (beside if side > 0 else -beside - sizes)[due].astype(np.int64)
            places = Located(np.arange(len(start)), start, np.full(len(start), np.inf))
            chain = np.cumsum(firsts(number[due[number]])) - 1
            _place(placement, lines[due[number]], chain, partial(_given, places), EXPECTED)


def _place(placement: Placement, lines: Ints, chain: Ints, locate: Locate, least: float) -> None:
    texts = placement.transcript.texts
    columns = [b" ".join([*map(texts.__getitem__, part.tolist()), b""]) for part in _split(lines, chain)]
    places = locate(columns)
    if not len(places.found):
        return
    found = np.isin(chain, places.found)
    lines, chain = lines[found], np.searchsorted(places.found, chain[found])
    lengths = placement.transcript.lengths[lines]
    columns = [columns[at] for at in places.found.tolist()]
    bounds = bound(placement.text, columns, places.start, lengths, chain)
    spans = _untaken(placement, candidates(placement.text, placement.transcript, lines, bounds), lines)
    if not len(spans.slot):
        return
    sizes = np.maximum(lengths[spans.slot], placement.sizes(spans))
    best = -highest(spans.slot, -spans.edits / sizes, len(lines), -1)
    noise = quantiles(chain[lengths >= LONG_LINE], best[lengths >= LONG_LINE], len(places.found), CLEAREST)
    tolerance = np.clip(noise + LEEWAY, *TOLERANCES)[chain[spans.slot]]
    scores = placement.scores(spans, lines, tolerance)
    chosen, margins = choose(spans, scores, chain, GAP)
    owner = chain[spans.slot[chosen]]
    size, edits = (totals(owner, values[chosen], len(columns)) for values in (sizes, spans.edits))
    strength = _strength(placement.text, columns, size, edits)[owner]
    # In a clear column a line that merely fills a gap waits, in case a later round finds one that fits there.
    waits = (scores[chosen] <= WEAK_SCORE * sizes[chosen]) & (noise[owner] <= CLEAR) & ~firsts(owner) & ~lasts(owner)
    believed = (strength >= least) & ~waits
    strength += SIGNIFICANT - least
    taken = placement.take(spans, chosen[believed], lines)
    placement.margins[:, taken], placement.strength[taken] = margins[:, believed], strength[believed]
    placement.lead[taken], placement.chain[taken] = (
        places.lead[owner[believed]],
        owner[believed] + placement.chain.max() + 1,
    )


def _strength(text: RunningText, columns: list[bytes], size: Floats, edits: Floats) -> Floats:
    """How far each column's chain, of so many characters and edits, stands above chance."""
    strength: Floats = (CHANCE * size - edits) / np.sqrt(size + 1)
    # A column that is full of real words was well read. If it is still unlike the text, it is some other text.
    for at in np.flatnonzero(edits > UNLIKE * size).tolist():
        words = [word for word in columns[at].split() if len(word) >= TELLING_WORD]
        known = sum(word in text.vocabulary for word in words)
        strength[at] *= known <= (LEGIBLE_SHARE + KNOWN_BY_CHANCE * len(text.vocabulary)) * len(words)
    return strength


def _untaken(placement: Placement, spans: Spans, lines: Ints) -> Spans:
    """Drop spans whose middle word another line of the page has: Targum and masorah echo the text beside them."""
    page, words = placement.layout.page, len(placement.text.starts)
    others = np.flatnonzero(placement.placed & np.isin(page, page[lines]))
    owner, word = spread(placement.start[others], placement.stop[others])
    middle = page[lines[spans.slot]] * words + (spans.start + spans.stop) // 2
    taken = np.sort(np.append(page[others[owner]] * words + word, np.iinfo(np.int64).max))
    free = taken[np.searchsorted(taken, middle)] != middle
    return Spans(*(values[free] for values in spans))


def _interleaved(placement: Placement) -> Ints:
    """For each column, the first of those that it is read across with, like the half lines of a psalm."""
    column, order = placement.layout.column, np.flatnonzero(placement.placed)
    order = order[np.lexsort((placement.start[order], placement.layout.page[order]))]
    turns = np.sort([column[order[:-1]], column[order[1:]]], axis=0)
    between = placement.start[order[1:]] - placement.stop[order[:-1]]
    near = (np.diff(placement.layout.page[order]) == 0) & (between < TURN_WORDS)
    pairs, counts = np.unique(turns[:, near & (turns[0] != turns[1])], axis=1, return_counts=True)
    merged, sizes = np.arange(column.max(initial=0) + 1), np.bincount(column[order])
    for (first, other), count in zip(pairs.T.tolist(), counts.tolist(), strict=True):
        if count >= max(FEWEST_TURNS, min(sizes[first], sizes[other]) / 2):
            merged[other] = merged[first]
    return merged


def _given(places: Located, columns: list[bytes]) -> Located:
    return places


def _split(values: Ints, groups: Ints) -> list[Ints]:
    return np.split(values, np.flatnonzero(firsts(groups))[1:])


def _batches(lines: Ints, column: Ints) -> Iterator[tuple[Ints, Ints]]:
    """The lines, some thousands at a time, each with its chain: its column, or an equal part of a very long one."""
    if not len(lines):
        return
    column = np.cumsum(firsts(column), dtype=np.int64) - 1
    sizes = np.bincount(column)
    parts = -(-sizes // CHAIN_LINES)
    row = np.arange(len(lines)) - offsets(sizes)[column]
    chain = np.asarray(offsets(parts)[column] + row * parts[column] // sizes[column], np.int64)
    batch = np.searchsorted(chain, chain) // BATCH_LINES
    for part, chains in zip(_split(lines, batch), _split(chain, batch), strict=True):
        yield part, chains - chains[0]
