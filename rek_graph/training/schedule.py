"""How long to train, on which pages, and what each round reports."""

from collections.abc import Sequence
from typing import NamedTuple

MOST_RENDERED_LINES = 30_000
MOST_HELD_OUT_PAGES = 20
HELD_OUT_EVERY = 7


class Schedule(NamedTuple):
    """The rounds of training, the batches in each, and the batches of rendered lines that a new model begins with."""

    rounds: int = 4
    steps: int = 1000
    font_steps: int = 4000

    def rendered(self, new_model: bool) -> int:
        """How many lines to render. Each is seen a few times, distorted anew."""
        return min(MOST_RENDERED_LINES, 4 * (self.rounds * self.steps // 2 + new_model * self.font_steps))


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


def hold_out(names: Sequence[str]) -> frozenset[str]:
    """Pages from all through the manuscript that are not trained on. A single page cannot be spared."""
    count = min(MOST_HELD_OUT_PAGES, max(round(len(names) / HELD_OUT_EVERY), len(names) > 1))
    return frozenset(names[len(names) * (2 * part + 1) // (2 * count)] for part in range(count))
