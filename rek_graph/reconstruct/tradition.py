"""Several witnesses in several books."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from rek_graph.model.witness import Extent
from rek_graph.reconstruct.book import COMPLETE, Base, WitnessBook
from rek_graph.reconstruct.changes import Change


class Tradition(NamedTuple):
    """What the graph holds of some witnesses. `changes` and `extents` are keyed by siglum and book.

    `complete` is None, or else every silence is taken as agreement: in these books, and where a witness is collated.
    """

    bases: Mapping[str, Base]
    changes: Mapping[tuple[str, str], Sequence[Change]]
    extents: Mapping[tuple[str, str], Extent]
    complete: Collection[str] | None = None

    def books_of(self, siglum: str) -> Iterator[WitnessBook]:
        """The books in which something is known of a witness, in order."""
        for book, base in self.bases.items():
            changes, extent = self.changes.get((siglum, book), ()), self.extents.get((siglum, book))
            if self.complete is not None and (extent or book in self.complete):
                extent = COMPLETE
            if changes or extent:
                yield WitnessBook(siglum, base, changes, extent)
