"""Why whole pages were not placed, where that can be told."""

from collections.abc import Callable, Sequence

from rek_graph.model.positions import book_of
from rek_graph.pages.align.lines import AlignedLine
from rek_graph.pages.align.search import place
from rek_graph.pages.align.spelling import spelled
from rek_graph.pages.align.text import RunningText
from rek_graph.pages.page import Line, Page, some_names

PLACED = 0.2
"""A page is lost if less than this share of its letters is placed. A few lines of any page may fit by chance."""
FEWEST_LETTERS = 40
"""A page with less Hebrew is blank, or a cover."""
SAMPLE = 5
"""So many of the lost pages are tried in other ways."""
TURNS: dict[str, Callable[[str], str]] = {
    "letters": lambda text: text[::-1],
    "words": lambda text: " ".join(text.split()[::-1]),
}


def why_unplaced(pages: Sequence[Page], lines: Sequence[AlignedLine], text: RunningText, narrowed: bool = False) -> str:
    """A message about the pages that have no place, or nothing. `narrowed` is whether a passage was given."""
    rest, lost = iter(lines), []
    for page in pages:
        own = [next(rest) for _ in page.lines]
        letters = sum(len(line.best) for line in own)
        placed = sum(len(line.best) - line.edits * bool(line.htr) for line in own if line.verse)
        if letters >= FEWEST_LETTERS and placed < PLACED * letters:
            lost.append(page)
    if not lost:
        return ""
    names = f"page{'s' * (len(lost) > 1)} {some_names([page.name for page in lost], 5)}"
    sample = lost[:: -(-len(lost) // SAMPLE)]
    # Short lines still fit roughly with their words turned, so the best way counts, and not the first.
    shares = {unit: _share(sample, text, turn) for unit, turn in {"": str, **TURNS}.items()}
    unit = max(shares, key=shares.__getitem__)
    if shares[unit] > 2 * PLACED and unit:
        return f"{names}: the {unit} are in visual order, from left to right; save them in reading order"
    if shares[""] > 2 * PLACED and narrowed:
        return f"{names}: found only outside the passage; widen --passage or leave it out"
    books = some_names(list(dict.fromkeys(map(book_of, text.verse_starts))), 5)
    return f"{names}: in no loaded book ({books}); load the book with `rek load text`, unless the HTR is too faulty"


def _share(pages: Sequence[Page], text: RunningText, turn: Callable[[str], str]) -> float:
    """How much of what the pages have is in the text, once each line is turned."""

    def turned(line: Line) -> Line:
        return line._replace(text=turn(spelled(line.text)), confidences=())

    placement = place([page._replace(lines=tuple(map(turned, page.lines))) for page in pages], text)
    read = placement.transcript.lengths
    return float((read - placement.edits)[placement.placed].sum() / max(read.sum(), 1))
