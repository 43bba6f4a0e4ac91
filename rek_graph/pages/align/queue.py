"""The lines that wait for a person."""

from collections.abc import Iterator, Sequence

from rek_graph.edition.review.items import LINE, Item
from rek_graph.model.passage import Passage
from rek_graph.model.positions import verse_id
from rek_graph.pages.align.corrections import proposal
from rek_graph.pages.align.storage import lines_to_review
from rek_graph.store.graph import Reader


def line_items(reader: Reader, witnesses: Sequence[str], engine: str | None, passage: Passage | None) -> Iterator[Item]:
    """One item for each line in review, each witness's worst first."""
    for witness in witnesses:
        for line in lines_to_review(reader, witness, engine):
            if passage is None or passage.holds(line.verse):
                name, verse = f"{witness}/{line.page}/{line.line}", verse_id(line.verse) if line.verse else ""
                yield Item(name, LINE, True, verse, line.page, line.htr, line.reason, proposal(line))
