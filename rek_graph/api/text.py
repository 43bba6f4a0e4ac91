"""The reference text."""

from functools import partial

from rek_graph import files
from rek_graph.edition.reference import storage as text
from rek_graph.edition.reference.storage import LoadedBook
from rek_graph.errors import InputError
from rek_graph.model.books import BOOK_NUMBER, book_id
from rek_graph.model.text import Token
from rek_graph.store.graph import Graph


def load(
    graph: Graph, paths: files.Paths, *, book: str | None = None, edition: str | None = None, replace: bool = False
) -> list[LoadedBook]:
    """Load OSIS, UXLC or one verse a line. A book replaces itself; to displace another edition, pass `replace`."""
    from rek_graph.api.upkeep import replace_books
    from rek_graph.edition.reference.formats import SUFFIXES, read_packed
    from rek_graph.edition.reference.upkeep import check_editions
    from rek_graph.edition.reference.writing import PackedBook

    found: dict[str, PackedBook] = {}
    for path, own in read_packed(files.find(paths, SUFFIXES), book and book_id(book), edition):
        for one in own:
            if one.id in found:
                raise InputError(path, f"{one.id} is also in {found[one.id].file}; load one file for each book")
            found[one.id] = one
    ordered = sorted(found.values(), key=lambda one: BOOK_NUMBER[one.id])
    if not replace:
        check_editions(graph, ordered)
    graph.write_each(ordered, partial(replace_books, replace=replace))
    return [loaded for loaded in books(graph) if loaded.id in found]


def books(graph: Graph) -> list[LoadedBook]:
    """The books that have a reference text, in order."""
    return list(text.loaded_books(graph).values())


def verses(graph: Graph, passage: str) -> dict[int, list[Token]]:
    """The tokens of each verse of a passage, by the verse's position."""
    return graph.read(partial(text.read_passage, passage=text.passage_in(graph, passage)))
