"""Aligning a witness's pages to its text, and auditing the apparatus against them."""

import logging
from collections.abc import Collection, Sequence
from functools import partial

from rek_graph.edition.names import witness_named
from rek_graph.edition.reference.storage import passage_in, require_text
from rek_graph.edition.review.decisions import Decision
from rek_graph.edition.spreading import in_bulk
from rek_graph.errors import RekError
from rek_graph.pages.align import storage as alignments
from rek_graph.pages.align.lines import AlignedLine, Audit
from rek_graph.pages.align.objections import Objection
from rek_graph.pages.align.rulings import unfit_line_decisions
from rek_graph.pages.boxes import storage as boxes
from rek_graph.pages.storage import choose_engine, read_pages
from rek_graph.pages.upkeep import lines_changed
from rek_graph.store.graph import Graph, Reader, Transaction

log = logging.getLogger(__name__)


@in_bulk()
def align(
    graph: Graph, witness: str, engine: str | None = None, passages: str | Sequence[str] = ()
) -> list[AlignedLine]:
    """Find each line's words in the loaded books, store the result, and return every line with decisions applied.

    With `passages`, such as `Ps 18` or a list of them, the pages are looked for only there.
    """
    from rek_graph.pages.align.unplaced import why_unplaced
    from rek_graph.pages.align.verdicts import align_pages

    witness, named = witness_named(graph, witness), [passages] if isinstance(passages, str) else passages
    within = [passage_in(graph, name) for name in named]

    def work(transaction: Transaction) -> tuple[list[AlignedLine], list[Decision], str]:
        chosen = choose_engine(transaction, witness, engine)
        pages = read_pages(transaction, witness, chosen)
        require_text(transaction)
        text = alignments.read_running_text(transaction, witness)
        for name, passage in zip(named, within, strict=True):
            if not any(map(passage.holds, text.verse_starts)):
                raise RekError(f"no verse of {name} is loaded; load its book with `rek load text`")
        corrections = alignments.read_corrections(transaction, witness, chosen)
        lines = align_pages(pages, text, partial(alignments.read_rivals, transaction), within, corrections)
        unplaced = why_unplaced(pages, lines, text, bool(within))
        lines = boxes.with_misfits(transaction, witness, pages, lines)
        lines = alignments.store_alignment(transaction, witness, pages, lines, text)
        lines_changed(transaction, witness, lines=lines)
        return lines, unfit_line_decisions(transaction, witness), unplaced

    lines, flagged, unplaced = graph.write(work)
    if unplaced:
        log.warning("%s", unplaced)
    for decision in flagged:
        log.warning(
            "decision %d is not applied: %s is no longer the line it was made on", decision.id, decision.subject
        )
    return lines


def read(
    graph: Graph, witness: str, engine: str | None = None, pages: Collection[str] | None = None
) -> list[AlignedLine]:
    """The stored alignment of all of a witness's pages or of some, with decisions applied."""
    return graph.read(lambda reader: alignments.read_alignment(reader, witness_named(reader, witness), engine, pages))


def audit(graph: Graph, witness: str, engine: str | None = None, least: float = 0.5) -> Audit:
    """The differences from the witness's text that are at least so probably the scribe's, and Kennicott's reliability.

    Lines that a person accepted or corrected count as certain. Nothing is stored.
    """
    from rek_graph.pages.align.findings import report

    witness = witness_named(graph, witness)

    def work(reader: Reader) -> Audit:
        chosen = alignments.aligned_engine(reader, witness, engine)
        require_text(reader)
        lines = alignments.read_alignment(reader, witness, chosen)
        decided = {
            (x.page, x.line): x.written if x.truth else ()
            for x in lines
            if x.corrected or x.objection is Objection.REJECTED
        }
        pages, text = read_pages(reader, witness, chosen), alignments.read_running_text(reader, witness)
        return report(pages, text, partial(alignments.read_rivals, reader), decided, least)

    return graph.read(work)
