"""Aligning a witness's pages to its text, and reviewing the lines."""

import logging
from collections.abc import Collection
from functools import partial

from rek_graph.align import corrections
from rek_graph.align.spelling import spelled
from rek_graph.errors import RekError
from rek_graph.graph import alignments
from rek_graph.graph.decisions import store_decisions
from rek_graph.graph.engine import Graph, Reader, Transaction
from rek_graph.graph.pages import choose_engine, read_pages
from rek_graph.graph.text import require_text
from rek_graph.model.alignment import AlignedLine, LineStatus
from rek_graph.model.decision import Action, Decision, Topic
from rek_graph.model.sigla import siglum
from rek_graph.updates.alignments import settle

MAX_CORRECTION_CHARACTERS = 20_000

log = logging.getLogger(__name__)


def align(graph: Graph, witness: str, engine: str | None = None) -> list[AlignedLine]:
    """Find each line's words in the loaded books, store the result, and return every line with decisions applied."""
    from rek_graph.align.verdicts import align_pages

    witness = siglum(witness)

    def work(transaction: Transaction) -> tuple[list[AlignedLine], list[Decision]]:
        pages = read_pages(transaction, witness, choose_engine(transaction, witness, engine))
        require_text(transaction)
        text = alignments.read_running_text(transaction, witness)
        lines = align_pages(pages, text, partial(alignments.read_rivals, transaction))
        return alignments.store_alignment(transaction, witness, pages, lines, text), _flagged(transaction, witness)

    lines, flagged = graph.write(work)
    for decision in flagged:
        log.warning(
            "decision %d is not applied: %s is no longer the line it was made on", decision.id, decision.subject
        )
    return lines


def read(
    graph: Graph, witness: str, engine: str | None = None, pages: Collection[str] | None = None
) -> list[AlignedLine]:
    """The stored alignment of all of a witness's pages or of some, with decisions applied."""
    return graph.read(lambda reader: alignments.read_alignment(reader, siglum(witness), engine, pages))


def to_review(graph: Graph, witness: str, engine: str | None = None) -> list[AlignedLine]:
    """The lines that need a person, worst first. Rejected lines are left out, and stale ones come last."""

    def order(line: AlignedLine) -> tuple[bool, bool, float]:
        safety = (1 - line.risk) * line.place_sureness * line.start_sureness * line.end_sureness
        return line.reason != corrections.CHANGED, line.stale, safety

    lines = read(graph, witness, engine)
    return sorted((x for x in lines if x.status is LineStatus.REVIEW and x.reason != corrections.REJECTED), key=order)


def flagged_decisions(graph: Graph, witness: str) -> list[Decision]:
    """The decisions that are not applied, because their line is gone or is no longer the same line."""
    return graph.read(lambda reader: _flagged(reader, siglum(witness)))


def decide(
    graph: Graph,
    witness: str,
    page: str,
    line: str,
    action: Action | str,
    text: str = "",
    *,
    engine: str | None = None,
    author: str = "",
) -> Decision:
    """`accept` a line's aligned words as its truth, `correct` them to `text`, or `reject` the line.

    `text` may be pointed; it is stored as consonants with single spaces.
    """
    witness, truth = siglum(witness), _correction(action, text)

    def work(transaction: Transaction) -> Decision:
        chosen = alignments.aligned_engine(transaction, witness, engine)
        found = alignments.read_lines(transaction, witness=witness, engine=chosen, page=page, name=line)
        if not found:
            raise RekError(f"{witness} has no line {line} on page {page}")
        (stored,), subject = found, corrections.subject(page, line)
        if action == Action.ACCEPT and (stored.line.stale or not stored.line.aligned):
            state = "is stale" if stored.line.stale else "has no aligned words"
            raise RekError(f"{subject} {state}; run `rek align {witness}`, or give its text as a correction")
        value = stored.line.aligned if action == Action.ACCEPT else truth
        new = Decision(0, Topic.LINE, witness, subject, stored.line.htr, Action(action), value, stored.baseline, author)
        (decision,) = store_decisions(transaction, [new])
        settle(transaction, witness, subject)
        return decision

    return graph.write(work)


def _correction(action: Action | str, text: str) -> str:
    if action not in (Action.ACCEPT, Action.CORRECT, Action.REJECT):
        raise RekError(f"cannot {action} a line; accept, correct or reject it")
    if action != Action.CORRECT:
        if text:
            raise RekError(f"to {action} a line takes no text; use correct to give one")
        return ""
    if len(text) > MAX_CORRECTION_CHARACTERS:
        raise RekError(f"a line's text can have at most {MAX_CORRECTION_CHARACTERS:,} characters")
    if not (truth := spelled(text)):
        raise RekError("the correction has no Hebrew letters; reject the line if it is not text")
    return truth


def _flagged(reader: Reader, witness: str) -> list[Decision]:
    latest = {subject: own[-1] for subject, own in alignments.read_line_decisions(reader, witness).items()}
    pages = sorted({subject.partition("/")[0] for subject in latest})
    for page, name, htr, baseline in reader.select(
        "Line", ["page", "name", "htr", "baseline"], witness=witness, page=pages
    ):
        subject = corrections.subject(page, name)
        if subject in latest and corrections.fits(latest[subject], htr, baseline):
            del latest[subject]
    return sorted(latest.values())
