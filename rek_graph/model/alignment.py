"""Lines aligned to a witness's text."""

from enum import StrEnum
from typing import NamedTuple

from rek_graph.model.page import Points

NOT_ALIGNED = "not aligned yet"
"""The `reason` of an unplaced line that was loaded after the last alignment."""


class LineStatus(StrEnum):
    """Whether a line's text is safe as ground truth."""

    ACCEPTED = "accepted"
    REVIEW = "review"
    UNPLACED = "unplaced"


class AlignedLine(NamedTuple):
    """A line and the words that belong on it.

    `aligned` begins at word `offset`, counted from 0, of the witness's present text of the verse at position `verse`,
    which is 0 for an unplaced line. `truth` is filled only when the line is accepted. `polygon` and `baseline` are
    filled only where they were extended to take in a clipped word. A `stale` line was aligned to a text that has
    changed since, and is never truth. A `corrected` line was accepted or corrected by a person.

    `edits` is the distance from the HTR's consonants to `truth`, or else to `aligned`. The last four run from 0 to 1:
    the chance that the page has a variant here, that the line lies about where it was placed, and that its first and
    its last word are the right ones.
    """

    page: str
    line: str
    status: LineStatus
    htr: str
    verse: int = 0
    offset: int = 0
    aligned: str = ""
    truth: str = ""
    reason: str = ""
    polygon: Points = ()
    baseline: Points = ()
    corrected: bool = False
    stale: bool = False
    edits: int = 0
    risk: float = 0.0
    place_sureness: float = 0.0
    start_sureness: float = 0.0
    end_sureness: float = 0.0
