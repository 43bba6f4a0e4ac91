"""The list of all witnesses, with the books in which each has text."""

from collections import Counter, defaultdict
from collections.abc import Sequence, Set
from typing import NamedTuple

from rek_graph.edition.catalogue.storage import read_catalogue
from rek_graph.edition.witness import Description
from rek_graph.model.books import BOOK_NUMBER
from rek_graph.store.graph import Reader


class Listing(NamedTuple):
    """A witness's description and its books.

    That it is `collated` is `inferred` for some, and it has only `part` of some. In others it is only `cited`.
    """

    description: Description
    collated: Sequence[str]
    inferred: Sequence[str]
    part: Set[str]
    cited: Sequence[str]
    pages: int

    @property
    def stated(self) -> list[str]:
        """The books that a catalogue, an edition or its own text shows to be collated."""
        return [book for book in self.collated if book not in self.inferred]


def read_listings(reader: Reader) -> list[Listing]:
    """Every witness in order. It counts no citations, so it is quick at any size."""
    collated: dict[str, set[str]] = defaultdict(set)
    inferred: dict[str, set[str]] = defaultdict(set)
    part: dict[str, set[str]] = defaultdict(set)
    for siglum, is_inferred, lacks, books in reader.traverse("collated-books"):
        collated[siglum].update(books)
        inferred[siglum].update(books * is_inferred)
        part[siglum].update(books * lacks)
    cited = {siglum: set(books) - collated[siglum] for siglum, books in reader.traverse("reported-books")}
    pages = Counter(siglum for (siglum,) in reader.select("Page", ["witness"]))

    def ordered(books: Set[str]) -> list[str]:
        return sorted(books, key=BOOK_NUMBER.__getitem__)

    return [
        Listing(own, ordered(collated[at]), ordered(inferred[at]), part[at], ordered(cited.get(at, set())), pages[at])
        for at, own in read_catalogue(reader).items()
    ]
