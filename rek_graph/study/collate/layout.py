"""What the tables for people share: how a cell is written, and where a long table breaks."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from rich.cells import cell_len

from rek_graph.edition.witness import Evidence
from rek_graph.study.collate.table import Cell, CollatedPlace, State, VerseOrder

UNKNOWN_MARK = "[?]"
GAP_MARK = "\u2013"
DOUBT_MARK = "(?)"
INFERENCE_MARK = "(inf.)"
MOVE_MARK = "\u2194"
_EVIDENCE_MARKS: dict[Evidence | None, str] = {Evidence.DOUBTFUL: DOUBT_MARK, Evidence.INFERRED: INFERENCE_MARK}


@lru_cache(maxsize=10_000)
def written(cell: Cell) -> str:
    """The cell with its marks, so that it can be read without colour."""
    if cell.state is State.UNKNOWN and not cell.text:
        return UNKNOWN_MARK
    text = "".join("\ufffd" if letter < " " or "\x7f" <= letter <= "\x9f" else letter for letter in cell.text)
    return (text or GAP_MARK) + _EVIDENCE_MARKS.get(cell.evidence, "") + MOVE_MARK * (cell.moved is not None)


def order_note(order: VerseOrder) -> str:
    """What stands above a verse that a witness has in another order."""
    verses = ", ".join(verse.partition(".")[2].replace(".", ":") for verse in order.verses)
    return f"{order.witness} {'perhaps ' * order.doubtful}has the verses in the order {verses}"


def look(cell: Cell) -> str:
    """The name of the cell's colour: its state, or `moved`."""
    return cell.state if cell.moved is None else "moved"


def varies(place: CollatedPlace) -> bool:
    """Whether the witnesses that are known here have more than one reading."""
    return any(cell.reading for cell in place)


def blocks(places: Sequence[CollatedPlace], room: int) -> Iterator[tuple[Sequence[CollatedPlace], list[int]]]:
    """Runs of places that fit a line, with the width of each place."""
    widths: list[int] = []
    start = used = 0
    for at, place in enumerate(places):
        width = max(cell_len(written(cell)) for cell in set(place))
        if widths and used + width > room:
            yield places[start:at], widths
            widths, start, used = [], at, 0
        widths.append(width)
        used += width + 1
    if widths:
        yield places[start:], widths
