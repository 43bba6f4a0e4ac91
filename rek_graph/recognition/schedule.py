"""What to train on and for how long, and what each round reports."""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from rek_graph.errors import RekError
from rek_graph.pages.align.lines import AlignedLine
from rek_graph.pages.page import Page

Align = Callable[[Sequence[Page]], Sequence[AlignedLine]]

MAX_ROUNDS = 100
MOST_TRAINING_LINES = 20_000
MOST_HELD_OUT_PAGES = 20
HELD_OUT_SHARE = 0.15

_RUN = 10  # pages in a row help each other to align


class Material(NamedTuple):
    """A witness's pages, the names of those that judge the models, its text's Hebrew `words`, and how to align."""

    witness: str
    pages: Sequence[Page]
    held_out: Collection[str]
    words: Sequence[str]
    align: Align


class Schedule(NamedTuple):
    """The most rounds of training, the batches in each, and the batches of rendered lines that come before them."""

    rounds: int = 6
    steps: int = 250
    font_steps: int = 0

    def check(self) -> None:
        """Refuse a schedule that cannot be run."""
        if not 0 <= self.rounds <= MAX_ROUNDS or self.steps < 1 or self.font_steps < 0:
            raise RekError(f"train for 0 to {MAX_ROUNDS} rounds, with at least one step")


class Round(NamedTuple):
    """A model that was `trained` on so many of the manuscript's lines, and what came of its reading.

    `accepted` lines are safe as truth; `misfits` were accepted by their text but do not fit their image. `cer` is the
    character error rate on so many `held_out` lines, in consonants and spaces, or None where there are none.
    """

    round: int
    trained: int
    accepted: int
    misfits: int
    held_out: int = 0
    cer: float | None = None


def best_round(rounds: Sequence[Round]) -> Round:
    """The round with the fewest errors, or else with the most accepted lines, or else the latest."""
    return min(rounds, key=lambda report: (report.cer or 0, -report.accepted, -report.round))


def has_stalled(rounds: Sequence[Round]) -> bool:
    """Whether the last round neither mended a tenth of the errors nor had a twentieth more lines accepted."""
    *earlier, last = rounds
    if not earlier:
        return False
    fewer_errors = last.cer is not None and last.cer < 0.9 * min(report.cer or 0 for report in earlier) - 0.002
    return not fewer_errors and last.accepted <= 1.05 * max(report.accepted for report in earlier)


def training_pages(pages: Sequence[Page], witnesses: int = 1) -> list[Page]:
    """All the pages or, of a long manuscript, runs of pages from all through it. More would only fill the memory."""
    every = -(-witnesses * sum(len(page.lines) for page in pages) // MOST_TRAINING_LINES) or 1
    return [page for at, page in enumerate(pages) if at // _RUN % every == 0]


def held_out_share(pages: int) -> float:
    """The share of a manuscript's pages that is kept from training to judge the models."""
    return min(HELD_OUT_SHARE, MOST_HELD_OUT_PAGES / max(pages, 1))
