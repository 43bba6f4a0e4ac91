"""A page with its aligned lines, for a person to check against the image."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from rek_graph.edition.review.decisions import Action, Decision, Standing
from rek_graph.errors import RekError
from rek_graph.model.sigla import siglum_order
from rek_graph.pages.align.corrections import fits, in_force, subject
from rek_graph.pages.align.lines import AlignedLine
from rek_graph.pages.align.objections import Objection
from rek_graph.pages.align.spelling import alphabet_for, spelled
from rek_graph.pages.align.storage import aligned_engine, read_alignment, read_line_decisions
from rek_graph.pages.geometry import Box, format_points
from rek_graph.pages.images.scans import check_scan
from rek_graph.pages.page import Line, Page, Points, page_order
from rek_graph.pages.storage import read_layouts, read_pages
from rek_graph.store.graph import Reader


class Progress(NamedTuple):
    """How many lines of a page are in each state."""

    page: str
    states: Mapping[str, int]


class ProofLine(NamedTuple):
    """A line with its outline and the part of the page that shows it.

    `state` is accepted, review, rejected, unplaced or unaligned. `waits` says that it needs a person. `decisions` are
    those that stand on it, oldest first, and `typed` is its text as a person gave it.
    """

    line: AlignedLine
    state: str
    polygon: Points
    crop: Box | None
    decisions: Sequence[Decision] = ()
    typed: str = ""

    @property
    def waits(self) -> bool:
        return self.state == "review"

    @property
    def seen(self) -> int:
        """The number of its latest decision, or 0."""
        return self.decisions[-1].id if self.decisions else 0


class Proof(NamedTuple):
    """One page of one transcription, with its lines in reading order. `no_image` says why there is none to show."""

    witness: str
    engine: str
    page: str
    width: int
    height: int
    no_image: str
    lines: Sequence[ProofLine]
    decisions: Mapping[str, Decision]
    pages: Sequence[Progress]


CHECKED = "checked"
"""Accepted or corrected by a person."""
UNALIGNED = "unaligned"


def read_all_progress(reader: Reader) -> dict[tuple[str, str], list[Progress]]:
    """The progress of every witness and engine, in order."""
    loaded = {(witness, engine) for witness, engine in reader.select("Layout", ["witness", "engine"])}
    return {
        pair: read_progress(reader, *pair) for pair in sorted(loaded, key=lambda pair: (siglum_order(pair[0]), pair))
    }


def read_boxed_pages(reader: Reader) -> dict[tuple[str, str], list[str]]:
    """The pages that have letter boxes, by witness and engine, in order."""
    rows = sorted(reader.traverse("boxed-pages"), key=lambda row: (siglum_order(row[0]), row[1], page_order(row[2])))
    return {pair: [row[2] for row in own] for pair, own in groupby(rows, lambda row: (row[0], row[1]))}


def engines_with_line(reader: Reader, decision: Decision) -> list[str]:
    """The transcriptions that have a decision's line, first those that read it as it was decided."""
    page, _, line = decision.subject.partition("/")
    rows = reader.select("Line", ["engine", "htr"], witness=decision.scope, page=page, name=line)
    return [engine for engine, _ in sorted(rows, key=lambda row: (row[1] != decision.about, row[0]))]


def read_progress(reader: Reader, witness: str, engine: str) -> list[Progress]:
    """Each page of a transcription in order, with its lines counted by state."""
    pages: dict[str, Counter[str]] = {
        name: Counter() for (name,) in reader.select("Layout", ["page"], witness=witness, engine=engine)
    }
    for page, status, corrected, count in reader.traverse("page-progress", witness=witness, engine=engine):
        pages[page][CHECKED if corrected else status or UNALIGNED] += count
    # The graph files a rejected line under its old status, so its page is counted again.
    decided = read_line_decisions(reader, witness).items()
    if again := {key.partition("/")[0] for key, own in decided if own[-1].action is Action.REJECT} & pages.keys():
        pages |= {name: Counter() for name in again}
        for line in read_alignment(reader, witness, engine, again):
            pages[line.page][CHECKED if line.corrected else _state(line)] += 1
    return [Progress(name, pages[name]) for name in sorted(pages, key=page_order)]


def read_proof(reader: Reader, witness: str, name: str | None, engine: str | None) -> Proof:
    """One page, by default the first."""
    engine = aligned_engine(reader, witness, engine)
    progress = read_progress(reader, witness, engine)
    page = _only(read_pages(reader, witness, engine, [name or progress[0].page]), witness, name)
    aligned = {line.line: line for line in read_alignment(reader, witness, engine, [page.name])}
    decisions = read_line_decisions(reader, witness)
    try:
        size, no_image = check_scan(page), ""
    except RekError as error:
        size, no_image = (page.width, page.height), str(error)
    return Proof(
        witness,
        engine,
        page.name,
        *size,
        no_image,
        [
            _proof_line(line, aligned[line.id], decisions.get(subject(page.name, line.id), ()))
            for line in _as_read(page, aligned)
        ],
        {line: own[-1] for line in aligned if (own := decisions.get(subject(page.name, line)))},
        progress,
    )


def read_imaged_page(reader: Reader, witness: str, name: str, engine: str | None) -> Page:
    """A page without its lines. Its image has been found to be one, and of the right size."""
    page = _only(read_layouts(reader, witness, aligned_engine(reader, witness, engine), [name]), witness, name)
    check_scan(page)
    return page


def _only(pages: Sequence[Page], witness: str, name: str | None) -> Page:
    if not pages:
        raise RekError(f"{witness} has no page {name}")
    return pages[0]


def _state(line: AlignedLine) -> str:
    return {Objection.REJECTED: "rejected", Objection.NOT_ALIGNED: UNALIGNED}.get(line.objection, line.status.value)


def _as_read(page: Page, aligned: Mapping[str, AlignedLine]) -> list[Line]:
    """The lines by columns in reading order, then the margins, which have no placed line, and the specks."""
    from rek_graph.pages.align.arrays import ints  # NumPy is slow to import
    from rek_graph.pages.align.columns import lay_out

    lengths = ints(len(spelled(line.text)) for line in page.lines)
    if not lengths.any():
        return list(page.lines)
    alphabet = alphabet_for(" ".join(line.text for line in page.lines))
    columns = lay_out([page], lengths, mirrored=alphabet.direction == "ltr")
    of_text = {columns.column[at] for at, line in enumerate(page.lines) if aligned[line.id].verse}
    order = sorted(columns.order.tolist(), key=lambda at: columns.column[at] not in of_text)
    return [page.lines[at] for at in dict.fromkeys([*order, *range(len(page.lines))])]


def _proof_line(line: Line, aligned: AlignedLine, decisions: Sequence[Decision]) -> ProofLine:
    polygon, baseline = aligned.polygon or line.polygon, format_points(line.baseline)
    applied = in_force(decisions, line.text, baseline)
    shown = [
        one._replace(standing=Standing.OUTDATED)
        if one.standing is Standing.IN_FORCE and not fits(one, line.text, baseline)
        else one
        for one in decisions
    ]
    typed = applied.value if applied else ""
    crop = _crop(line._replace(polygon=polygon))
    return ProofLine(aligned, _state(aligned), polygon or line.baseline, crop, shown, typed)


def _crop(line: Line) -> Box | None:
    """The line with a margin, wider at its ends, where a segmenter may have clipped letters."""
    if not (line.polygon or line.baseline):
        return None
    left, top, right, bottom = Box.of(line.polygon or line.baseline)
    if not line.polygon:
        letter = (right - left) // max(len(line.text), 1)
        top, bottom = top - 2 * letter, bottom + letter
    height = max(bottom - top, 4)
    return Box(left - height, top - height // 4, right + height, bottom + height // 4)
