"""Sending pages to a person, in eScriptorium or anywhere else, and taking the corrections back as decisions.

What comes back holds our own text wherever the person changed nothing, and that is no evidence. So each page keeps a
record of what was sent, and only what departs from it becomes a decision: a three-way merge, with that record as base.
"""

import json
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from rek_graph.edition.review.decisions import Action
from rek_graph.pages.align import typed
from rek_graph.pages.align.lines import AlignedLine, LineStatus
from rek_graph.pages.align.objections import Objection
from rek_graph.pages.evaluate.rates import comparable
from rek_graph.pages.page import Line, Page
from rek_graph.pages.storage import page_id
from rek_graph.store.graph import Reader, Transaction

REJECTED = "rejected"
LINE_TYPES = (*LineStatus, REJECTED)
OUR_OWN = 0.8
"""A page without line types is one that we sent if this share of its lines are as we sent them."""

Sent = Mapping[str, Sequence[Sequence[str]]]
"""By a line's id, each text and type that it was ever sent with."""


class Proofread(NamedTuple):
    """What a person made of a line: its `text`, or that it is none of the Bible's, and why."""

    line: str
    action: Action
    text: str = ""
    reason: str = ""


def to_send(page: Page, lines: Sequence[AlignedLine], corrections: Mapping[str, str]) -> Page:
    """The page with each line's best text, or the person's as it was typed, and with its status as its type."""

    def sent(source: Line, line: AlignedLine) -> Line:
        text = corrections.get(line.line) or (line.best if line.verse else line.htr)
        kind = REJECTED if line.objection is Objection.REJECTED else line.status.value
        outline = line.baseline or source.baseline, line.polygon or source.polygon
        return Line(source.id, text, (), *outline, source.region, kind)

    return page._replace(lines=tuple(map(sent, page.lines, lines)))


def read_sent(reader: Reader, witness: str) -> dict[str, Sent]:
    """The records of a witness's pages that were sent, by their names."""
    return {name: json.loads(sent) for name, sent in reader.select("Page", ["name", "sent"], witness=witness) if sent}


def record_sent(transaction: Transaction, witness: str, pages: Sequence[Page]) -> None:
    """Add these pages' lines to their records. An earlier export may still come back."""
    known, rows = read_sent(transaction, witness), []
    for page in pages:
        sent = {name: list(versions) for name, versions in known.get(page.name, {}).items()}
        for line in page.lines:
            if (version := [comparable(line.text), line.type]) not in sent.setdefault(line.id, []):
                sent[line.id].append(version)
        rows.append({"id": page_id(witness, page.name), "sent": json.dumps(sent, ensure_ascii=False)})
    transaction.update("Page", rows)


def was_sent(page: Page, sent: Sent) -> bool:
    """Whether a file's page is one that rek exported for proofreading."""
    if not (sent or any(line.type for line in page.lines)) or any(line.confidences for line in page.lines):
        return False
    texts = {text for versions in sent.values() for text, _ in versions}
    ours = sum(line.type in LINE_TYPES or comparable(line.text) in texts for line in page.lines)
    return ours >= OUR_OWN * len(page.lines) > 0


def proofread(lines: Mapping[str, Line], sent: Sent, replaced: Collection[str] = ()) -> Iterator[Proofread]:
    """What a person's lines, by the ids of the stored ones, decide. Those that they `replaced` are rejected."""
    everything = {text for versions in sent.values() for text, _ in versions}
    for name, line in lines.items():
        # A line that is no longer known by its id is still ours if it has a text that we sent.
        text, versions = comparable(line.text), sent.get(name)
        types = {kind for own, kind in versions or () if own == text}
        unchanged = bool(types) or (text in everything and not versions)
        if line.type == REJECTED:
            if REJECTED not in types:
                yield Proofread(name, Action.REJECT)
        elif typed.on_image(line.text):
            if not unchanged or (types and line.type == LineStatus.ACCEPTED and line.type not in types):
                yield Proofread(name, Action.CORRECT, line.text)
        elif not unchanged and (text or versions):
            yield Proofread(name, Action.REJECT, reason=f"typed as {line.text}" if text else "its text was deleted")
    yield from (Proofread(name, Action.REJECT, reason="its outline was drawn anew") for name in replaced)
