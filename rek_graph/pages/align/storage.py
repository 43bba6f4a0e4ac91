"""Aligned lines in the graph."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple

from rek_graph.edition.reference.storage import read_references
from rek_graph.edition.review.decisions import Decision, Topic
from rek_graph.edition.review.storage import read_decisions
from rek_graph.edition.testimony.storage import read_tradition
from rek_graph.model.positions import STEP, verse_id
from rek_graph.pages.align.corrections import in_force, settled, subject
from rek_graph.pages.align.customs import Custom, Written
from rek_graph.pages.align.lines import AlignedLine, LineStatus
from rek_graph.pages.align.objections import Objection, objection_in
from rek_graph.pages.align.spelling import spelled
from rek_graph.pages.geometry import format_points, stored_points
from rek_graph.pages.page import Page, page_order
from rek_graph.pages.storage import choose_engine, engines, line_id
from rek_graph.store.graph import Reader, Transaction

if TYPE_CHECKING:  # these import NumPy, which most readers of an alignment never need
    from rek_graph.pages.align.rivals import Rivals
    from rek_graph.pages.align.text import RunningText

_SURENESS = ("risk", "place_sureness", "start_sureness", "end_sureness")
_FIELDS = (
    *("witness", "engine", "number", "baseline", "basis", "last_verse", "page", "name", "htr", "verse", "offset"),
    *("aligned", "reason", "objection", "extended_polygon", "extended_baseline", "stale", "corrected", "edits"),
    *(*_SURENESS, "best", "customs"),
)

LineDecisions = dict[str, list[Decision]]


class StoredLine(NamedTuple):
    """A line as it was aligned, before any decision is applied."""

    witness: str
    engine: str
    number: int
    baseline: str
    basis: str
    last_verse: int
    line: AlignedLine

    @property
    def id(self) -> str:
        """The id of its node."""
        return line_id(self.witness, self.line.page, self.engine, self.line.line)

    def decided(self, decisions: LineDecisions) -> AlignedLine:
        """The line with its witness's decisions applied."""
        return settled(self.line, decisions.get(subject(self.line.page, self.line.line), ()), self.baseline, self.basis)


def read_running_text(reader: Reader, witness: str, books: Sequence[str] | None = None) -> "RunningText":
    """What a witness's lines are aligned to: its own words, and the reference text where those are unknown."""
    from rek_graph.pages.align.text import RunningText

    references = read_references(reader, books)
    own = read_tradition(reader, [witness], references).books_of(witness)
    return RunningText(references, [book.without_pages() for book in own])


def read_rivals(reader: Reader, books: Sequence[str]) -> "Rivals":
    """The forms that witnesses have for the words of these books."""
    from rek_graph.pages.align.rivals import rivals_from

    return rivals_from(reader.traverse("rival-readings", books=list(books)))


def read_alignment(
    reader: Reader, witness: str, engine: str | None = None, pages: Collection[str] | None = None
) -> list[AlignedLine]:
    """One transcription's lines in page and file order, with decisions applied. A stale line is in review."""
    if engine is None and not engines(reader, witness):
        return []
    where: dict[str, Any] = {} if pages is None else {"page": list(pages)}
    stored = read_lines(reader, witness=witness, engine=aligned_engine(reader, witness, engine), **where)
    decisions = read_line_decisions(reader, witness)
    return [line.decided(decisions) for line in stored]


def aligned_engine(reader: Reader, witness: str, engine: str | None = None) -> str:
    """The transcription that is meant: the only one that was aligned, or else as in `choose_engine`."""
    if engine is None and len(engines(reader, witness)) > 1:
        aligned = reader.traverse("aligned-engines", witness=witness)
        engine = aligned[0][0] if len(aligned) == 1 else None
    return choose_engine(reader, witness, engine)


def read_lines(reader: Reader, **where: Any) -> list[StoredLine]:
    """The matching lines, in order."""
    order = cache(page_order)
    lines = [
        StoredLine(witness, engine, number, baseline, basis or "", last_verse or 0, _aligned_line(*rest))
        for witness, engine, number, baseline, basis, last_verse, *rest in reader.select("Line", _FIELDS, **where)
    ]
    return sorted(lines, key=lambda one: (one.witness, one.engine, order(one.line.page), one.number))


def _aligned_line(page: str, name: str, htr: str, verse: int | None, *rest: Any) -> AlignedLine:
    if verse is None:
        return AlignedLine(page, name, LineStatus.UNPLACED, htr, best=spelled(htr)).objected(Objection.NOT_ALIGNED)
    offset, aligned, reason, objection, polygon, baseline, stale, corrected, edits, *scores, best, customs = rest
    risk, place, start, end = scores
    best = best or aligned or spelled(htr)  # format 1 had none
    written = tuple(Written(text, word, Custom(name)) for text, word, name in json.loads(customs)) if customs else ()
    status = LineStatus.UNPLACED if not verse else LineStatus.REVIEW if objection else LineStatus.ACCEPTED
    line = AlignedLine(
        page, name, status, htr, verse, offset, aligned, "" if objection else best, reason,
        stored_points(polygon), stored_points(baseline), False, stale, edits,
        risk, place, start, end, Objection(objection), best, written,
    )  # fmt: skip
    return line.measured() if corrected or stale else line


def read_line_decisions(reader: Reader, witness: str, **where: Any) -> LineDecisions:
    """The decisions on a witness's lines that were not undone, by subject, oldest first."""
    decisions = defaultdict(list)
    for decision in read_decisions(reader, topic=Topic.LINE.value, scope=witness, undone=False, **where):
        decisions[decision.subject].append(decision)
    return dict(decisions)


def read_corrections(reader: Reader, witness: str, engine: str) -> dict[str, dict[str, str]]:
    """By page and line, the text of each line that a person accepted or corrected, as it was typed."""
    decisions, texts = read_line_decisions(reader, witness), defaultdict[str, dict[str, str]](dict)
    pages = sorted({key.partition("/")[0] for key in decisions})
    for page, name, htr, baseline in reader.select(
        "Line", ["page", "name", "htr", "baseline"], witness=witness, engine=engine, page=pages
    ):
        if (decision := in_force(decisions.get(subject(page, name), ()), htr, baseline)) and decision.value:
            texts[page][name] = decision.value
    return dict(texts)


def lines_to_review(reader: Reader, witness: str, engine: str | None = None) -> list[AlignedLine]:
    """The lines that need a person, worst first. Rejected lines are left out, and stale ones come last."""

    def order(line: AlignedLine) -> tuple[bool, bool, float]:
        safety = (1 - line.risk) * line.place_sureness * line.start_sureness * line.end_sureness
        return line.objection is not Objection.CHANGED, line.stale, safety

    lines = read_alignment(reader, witness, engine)
    waiting = (line for line in lines if line.status is LineStatus.REVIEW and line.objection is not Objection.REJECTED)
    return sorted(waiting, key=order)


def store_alignment(
    transaction: Transaction, witness: str, pages: Sequence[Page], lines: Sequence[AlignedLine], text: "RunningText"
) -> list[AlignedLine]:
    """Replace the alignment of all of one engine's pages. Returns the lines with their decisions applied."""
    from rek_graph.pages.align.basis import Bases

    bases, decisions, engine = Bases(text), read_line_decisions(transaction, witness), pages[0].engine
    rows, links, decided = [], [], list(lines)
    prefixes = {page.name: line_id(witness, page.name, engine, "") for page in pages}
    for at, (line, source) in enumerate(zip(lines, (one for page in pages for one in page.lines), strict=True)):
        row, identifier = _alignment_row(line), prefixes[line.page] + line.line
        if line.verse:
            span = bases.span(line)
            row["basis"], row["last_verse"] = bases.basis(span), bases.verses[span.stop - 1]
            links.append((identifier, bases.positions[span.start : span.stop]))
        if decisions and (own := decisions.get(subject(line.page, line.line))):
            decided[at] = settled(line, own, format_points(source.baseline), row["basis"])
        rows.append(row | outcome_row(identifier, decided[at]))
    transaction.update("Line", rows)
    link_lines(transaction, links, witness=witness, engine=engine)
    return decided


def outcome_row(identifier: str, line: AlignedLine) -> dict[str, Any]:
    """The properties of a line that decisions and staleness change."""
    length = 0 if line.stale else len(line.truth or line.aligned)
    return {
        "id": identifier,
        "status": str(line.status),
        "truth": line.truth,
        "corrected": line.corrected,
        "edits": line.edits if length else 0,
        "length": length,
    }


def _alignment_row(line: AlignedLine) -> dict[str, Any]:
    return {
        "verse": line.verse,
        "last_verse": 0,
        "offset": line.offset,
        "aligned": line.aligned,
        "reason": line.reason,
        "objection": line.objection.value,
        "best": line.best,
        "customs": json.dumps(line.customs, ensure_ascii=False) if line.customs else "",
        "stale": False,
        "basis": "",
        "extended_polygon": format_points(line.polygon) if line.polygon else "",
        "extended_baseline": format_points(line.baseline) if line.baseline else "",
        "risk": line.risk,
        "place_sureness": line.place_sureness,
        "start_sureness": line.start_sureness,
        "end_sureness": line.end_sureness,
    }


def code_objections(transaction: Transaction) -> None:
    """Give the lines of format 1, which have only a message, the code that goes with it."""
    code = cache(objection_in)
    rows = transaction.select("Line", ["id", "reason"])
    transaction.update(
        "Line", ({"id": at, "objection": code(reason).value} for at, reason in rows if reason is not None)
    )


def link_lines(transaction: Transaction, lines: Iterable[tuple[str, Sequence[int]]], **where: Any) -> None:
    """Join each line's node to the tokens at some positions, and the other matching lines to none."""
    from rek_graph.store.columns import links

    prefix, numbers = cache(lambda verse: verse_id(verse * STEP) + "."), list(map(str, range(STEP)))
    words = [(line, dict.fromkeys(positions)) for line, positions in lines]
    tokens = [prefix(at // STEP) + numbers[at % STEP] for _, positions in words for at in positions]
    transaction.relink("ALIGNS_TO", links([line for line, positions in words for _ in positions], tokens), where)
