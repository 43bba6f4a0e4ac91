"""Word and letter boxes in the graph."""

from collections.abc import Collection, Sequence
from hashlib import blake2b

from rek_graph.pages.align import storage as alignments
from rek_graph.pages.align.lines import AlignedLine
from rek_graph.pages.align.objections import Objection
from rek_graph.pages.boxes.letters import LineBoxes, in_words
from rek_graph.pages.geometry import Box
from rek_graph.pages.page import Line, Page
from rek_graph.pages.storage import engines, line_id, read_pages
from rek_graph.pages.truth import with_truth
from rek_graph.pages.upkeep import lines_changed
from rek_graph.store.graph import Reader, Transaction

LineKey = tuple[str, str]
"""A page's name and a line's id."""


def read_boxes(
    reader: Reader, witness: str, engine: str | None = None, pages: Collection[str] | None = None
) -> dict[LineKey, LineBoxes]:
    """The boxes of accepted lines, in order. A line whose text or geometry has changed since has none."""
    if engine is None and not engines(reader, witness):
        return {}
    engine = alignments.aligned_engine(reader, witness, engine)
    stored = {key: row for key, row in _stored(reader, witness, engine, pages).items() if row[2]}
    if not stored:
        return {}
    names = {page for page, _ in stored}
    accepted = [line for line in alignments.read_alignment(reader, witness, engine, names) if line.truth]
    found = {}
    for page in with_truth(read_pages(reader, witness, engine, names), accepted):
        for line in page.lines:
            digest, fit, numbers = stored.get((page.name, line.id), ("", 0.0, ()))
            if digest == _digest(page, line):
                words = in_words(line.text, map(Box, *[iter(numbers)] * 4))
                found[page.name, line.id] = LineBoxes(page.name, line.id, words, fit)
    return found


def read_lines_to_box(reader: Reader, witness: str, engine: str) -> list[Page]:
    """The accepted lines with their text, and those that only an earlier misfit keeps from being accepted."""
    lines = [
        line._replace(truth=line.best) if line.objection is Objection.MISFIT else line
        for line in alignments.read_alignment(reader, witness, engine)
    ]
    return with_truth(read_pages(reader, witness, engine), [line for line in lines if line.truth])


def store_boxes(transaction: Transaction, witness: str, pages: Sequence[Page], boxed: Sequence[LineBoxes]) -> None:
    """Keep the boxes that were found for these pages' lines, and send the lines that do not fit to review."""
    engine = pages[0].engine
    digests = {(page.name, line.id): _digest(page, line) for page in pages for line in page.lines}
    unboxed = digests.keys() - {(line.page, line.line) for line in boxed}
    transaction.update(
        "Line",
        ({"id": line_id(witness, page, engine, line), "boxed": None, "boxes": None} for page, line in sorted(unboxed)),
    )
    transaction.update(
        "Line",
        (
            {"id": line_id(witness, page, engine, line), "fit": round(fit, 3), "boxed": digests[page, line]}
            | {"boxes": [number for word in words for box in word.letters for number in box]}
            for page, line, words, fit in boxed
        ),
    )
    stored = alignments.read_lines(transaction, witness=witness, engine=engine)
    cleared = [
        one.line.accepted(one.line.best) if one.line.objection is Objection.MISFIT else one.line for one in stored
    ]
    judged = with_misfits(transaction, witness, read_pages(transaction, witness, engine), cleared)
    decisions = alignments.read_line_decisions(transaction, witness)
    transaction.update(
        "Line",
        (
            alignments.outcome_row(one.id, one._replace(line=line).decided(decisions))
            | {"reason": line.reason, "objection": line.objection.value}
            for one, line in zip(stored, judged, strict=True)
            if line.objection is not one.line.objection
        ),
    )
    lines_changed(transaction, witness)


def with_misfits(
    reader: Reader, witness: str, pages: Sequence[Page], lines: Sequence[AlignedLine]
) -> list[AlignedLine]:
    """One engine's aligned lines, with those in review whose text was found not to fit their image."""
    misfits = {key: row[0] for key, row in _stored(reader, witness, pages[0].engine).items() if not row[2]}
    suspects = [line for line in lines if line.truth and (line.page, line.line) in misfits] if misfits else []
    unchanged = {
        (page.name, line.id)
        for page in with_truth(pages, suspects)
        for line in page.lines
        if _digest(page, line) == misfits[page.name, line.id]
    }
    return [
        line.objected(Objection.MISFIT) if unchanged and (line.page, line.line) in unchanged else line for line in lines
    ]


def _stored(
    reader: Reader, witness: str, engine: str, pages: Collection[str] | None = None
) -> dict[LineKey, tuple[str, float, Sequence[int]]]:
    rows = reader.traverse(
        "boxed-lines", witness=witness, engine=engine, every=pages is None, pages=["", *(pages or ())]
    )
    return {(page, line): (digest, fit, numbers or ()) for page, line, digest, fit, numbers in rows}


def _digest(page: Page, line: Line) -> str:
    basis = (line.text, line.polygon, line.baseline, page.width, page.height)
    return blake2b(repr(basis).encode(), digest_size=12).hexdigest()
