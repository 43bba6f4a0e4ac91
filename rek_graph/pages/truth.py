"""The lines of a witness that are safe as ground truth, as pages."""

import hashlib
import logging
import unicodedata
from collections.abc import Collection, Sequence

from rek_graph.pages.align.lines import AlignedLine
from rek_graph.pages.align.objections import Objection
from rek_graph.pages.align.spelling import spelled
from rek_graph.pages.align.storage import read_alignment
from rek_graph.pages.page import Line, Page
from rek_graph.pages.storage import read_pages
from rek_graph.store.graph import Reader

log = logging.getLogger(__name__)


def read_truth(reader: Reader, witness: str, engine: str, *, decided: bool = False) -> list[Page]:
    """The accepted and corrected lines, or only those that a person decided on, with their true text."""
    aligned = read_alignment(reader, witness, engine)
    if not decided and (waiting := sum(line.stale or line.objection is Objection.NOT_ALIGNED for line in aligned)):
        log.warning("%d lines are stale or not yet aligned, and are left out; run `rek align %s`", waiting, witness)
    safe = [line for line in aligned if line.truth and not line.stale and (line.corrected or not decided)]
    return with_truth(read_pages(reader, witness, engine, {line.page for line in safe}), safe)


def with_truth(pages: Sequence[Page], lines: Sequence[AlignedLine]) -> list[Page]:
    """The pages cut down to these lines, each with its truth as text, and its extended outline if it has one."""
    truths = {(line.page, line.line): line for line in lines}
    bare = all(_is_bare(line.htr) for line in lines)
    kept = (
        page._replace(
            lines=tuple(_true(line, true, bare) for line in page.lines if (true := truths.get((page.name, line.id))))
        )
        for page in pages
    )
    return [page for page in kept if page.lines]


def _is_bare(text: str) -> bool:
    """A transcription without any accent or capital gets none from the edition."""
    return text.lower() == text and not any(map(unicodedata.combining, unicodedata.normalize("NFD", text)))


def _true(line: Line, true: AlignedLine, bare: bool) -> Line:
    return line._replace(
        text=spelled(true.truth) if bare and not true.corrected else true.truth,
        confidences=(),
        emissions="",
        polygon=true.polygon or line.polygon,
        baseline=true.baseline or line.baseline,
    )


def validation_pages(names: Collection[str], share: float) -> set[str]:
    """The pages to hold out. Only their names decide, and of two pages or more each side gets at least one."""
    count = min(max(round(share * len(names)), 1 if share else 0), len(names) - 1)
    return set(sorted(names, key=lambda name: hashlib.sha256(name.encode()).digest())[:count])
