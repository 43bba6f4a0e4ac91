"""The lines of a witness that are safe as ground truth, as pages."""

import logging

from rek_graph.graph.alignments import read_alignment
from rek_graph.graph.engine import Reader
from rek_graph.graph.pages import read_pages
from rek_graph.model.alignment import NOT_ALIGNED, LineStatus
from rek_graph.model.page import Page

log = logging.getLogger(__name__)


def read_truth(reader: Reader, witness: str, engine: str, *, decided: bool = False) -> list[Page]:
    """The accepted and corrected lines, or only those that a person decided on, with their true text.

    A line whose outline was extended to take in a clipped word has the extended one.
    """
    aligned = read_alignment(reader, witness, engine)
    if waiting := sum(line.stale or line.reason == NOT_ALIGNED for line in aligned) * (not decided):
        log.warning("%d lines are stale or not yet aligned, and are left out; run `rek align %s`", waiting, witness)
    truths = {
        (line.page, line.line): line
        for line in aligned
        if line.status is LineStatus.ACCEPTED and line.truth and not line.stale and (line.corrected or not decided)
    }
    pages = []
    for page in read_pages(reader, witness, engine, {page for page, _ in truths}):
        lines = tuple(
            line._replace(
                text=true.truth,
                confidences=(),
                polygon=true.polygon or line.polygon,
                baseline=true.baseline or line.baseline,
            )
            for line in page.lines
            if (true := truths.get((page.name, line.id)))
        )
        pages.append(page._replace(lines=lines))
    return pages
