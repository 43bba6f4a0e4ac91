"""Deciding which transcribed text belongs to each true line, whatever the ids and the segmentation."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from rek_graph.errors import InputError
from rek_graph.pages.evaluate.overlap import overlapping
from rek_graph.pages.evaluate.rates import STRICT, Leniency, comparable
from rek_graph.pages.geometry import scale_page
from rek_graph.pages.page import Line, Page, right_to_left

MAX_PAGE_CHARACTERS = 500_000
_MOST_SEARCHED_LINES = 2000
"""Comparing each line with each other one is left out on longer pages."""
_SAME_LINE = 0.6


class LinePair(NamedTuple):
    """A true line's id and text, and what was read there. The truth is empty for text that stands beside none."""

    line: str
    truth: str
    htr: str


class Pairing(NamedTuple):
    """A page's pairs, and the text of the transcribed lines that lie where the truth has no line."""

    pairs: list[LinePair]
    outside: Sequence[str] = ()


def whole_page(truth: Page, htr: Page, ignore: Leniency = STRICT) -> Pairing:
    """One pair, of all the lines in reading order with a space between them."""
    return Pairing([LinePair("", *(" ".join(_texts(_written(page, ignore))) for page in (truth, htr)))])


def pair_lines(truth: Page, htr: Page, ignore: Leniency = STRICT) -> Pairing:
    """Pairs lines by their places on the page if both sides have those, and otherwise by their text."""
    size, other = (truth.width, truth.height), (htr.width, htr.height)
    if all(size + other) and size != other:
        htr = scale_page(htr, *size)
    trues, reads = _written(truth, ignore), _written(htr, ignore)
    if not _placed(trues) or not _placed(reads):
        return _by_text(trues, reads)
    by_place = _by_place(trues, reads)
    if 2 * sum(not pair.htr for pair in by_place.pairs) <= len(trues):
        return by_place
    # So few lines meet that the coordinates may be those of another scan.
    return min(by_place, _by_text(trues, reads), key=lambda pairing: _edits(pairing.pairs))


def cut(truths: Sequence[str], text: str) -> list[str]:
    """The text, divided where it meets the ends of the true lines."""
    if len(truths) == 1:
        return [text]
    whole = " ".join(truths)
    blocks = iter(Levenshtein.opcodes(whole, text, score_hint=64))
    block, start, parts = next(blocks), 0, []
    for after in accumulate(len(truth) + 1 for truth in truths[:-1]):
        while block.src_end < after:
            block = next(blocks)
        stop = min(block.dest_start + after - 1 - block.src_start, block.dest_end)
        parts.append(text[start:stop].strip())
        start = stop
    return [*parts, text[start:].strip()]


def _written(page: Page, ignore: Leniency) -> list[Line]:
    if sum(len(line.text) for line in page.lines) > MAX_PAGE_CHARACTERS:
        limit = f"the limit of {MAX_PAGE_CHARACTERS:,} characters"
        raise InputError(page.file or page.name, f"a page to evaluate is longer than {limit}; split it")
    return [line._replace(text=text) for line in page.lines if (text := comparable(line.text, ignore))]


def _texts(lines: Sequence[Line]) -> list[str]:
    return [line.text for line in lines]


def _placed(lines: Sequence[Line]) -> bool:
    """Whether each line has a polygon, and they are not all one placeholder."""
    polygons = {line.polygon for line in lines}
    return () not in polygons and 0 < len(lines) < 2 * len(polygons) and len(lines) <= _MOST_SEARCHED_LINES


def _by_place(trues: Sequence[Line], reads: Sequence[Line]) -> Pairing:
    step = -1 if right_to_left(" ".join(_texts(trues))) else 1
    found: dict[int, str] = {}
    used: set[int] = set()
    for lines, pieces in overlapping(trues, reads):
        text = " ".join(reads[at].text for at in pieces[::step])
        found.update(zip(lines[::step], cut([trues[at].text for at in lines[::step]], text), strict=True))
        used.update(pieces)
    return Pairing(_pairs(trues, found), [line.text for at, line in enumerate(reads) if at not in used])


def _by_text(trues: Sequence[Line], reads: Sequence[Line]) -> Pairing:
    choices = [_with_rest(trues, reads, {})]
    if max(len(trues), len(reads)) <= _MOST_SEARCHED_LINES:
        choices.append(_with_rest(trues, reads, likest(trues, reads)))
    best = min(choices, key=_edits)
    if len(trues) == len(reads):
        in_order = _pairs(trues, dict(enumerate(_texts(reads))))
        # Equal numbers of lines belong together, unless they are plainly out of step.
        if _edits(in_order) <= 1.5 * _edits(best) + 0.05 * sum(len(line.text) for line in trues):
            return Pairing(in_order)
    return Pairing(best)


def likest(trues: Sequence[Line], reads: Sequence[Line]) -> dict[int, int]:
    """Lines that are plainly the same, in whatever order the columns were read."""
    texts = _texts(reads)
    candidates = sorted(
        (-likeness, true, read)
        for true, line in enumerate(trues)
        for _, likeness, read in process.extract(
            line.text, texts, scorer=Levenshtein.normalized_similarity, score_cutoff=_SAME_LINE
        )
    )
    matched: dict[int, int] = {}
    used = set()
    for _, true, read in candidates:
        if true not in matched and read not in used:
            matched[true] = read
            used.add(read)
    return matched


def _with_rest(trues: Sequence[Line], reads: Sequence[Line], matched: dict[int, int]) -> list[LinePair]:
    """The matched lines, and the rest of the text cut to the rest of the truth."""
    found = {true: reads[read].text for true, read in matched.items()}
    used = set(matched.values())
    rest = [line.text for at, line in enumerate(reads) if at not in used]
    if not (left := [at for at in range(len(trues)) if at not in matched]):
        return _pairs(trues, found) + [LinePair("", "", text) for text in rest]
    found.update(zip(left, cut([trues[at].text for at in left], " ".join(rest)), strict=True))
    return _pairs(trues, found)


def _pairs(trues: Sequence[Line], found: dict[int, str]) -> list[LinePair]:
    return [LinePair(line.id, line.text, found.get(at, "")) for at, line in enumerate(trues)]


def _edits(pairs: Sequence[LinePair]) -> int:
    return sum(Levenshtein.distance(pair.truth, pair.htr, score_hint=64) for pair in pairs)
