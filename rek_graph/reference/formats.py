"""Choosing the reader for a file of the reference text."""

from pathlib import Path

from rek_graph.errors import InputError
from rek_graph.model.text import Book
from rek_graph.reference.osis import read_osis
from rek_graph.xmlfiles import local_name, read_xml

SUFFIXES = (".xml",)


def read_text(path: Path) -> list[Book]:
    """The books in a file."""
    root = read_xml(path)
    if local_name(root) != "osis":
        raise InputError(path, f"<{local_name(root)}> is not a reference text; expected OSIS", root.sourceline)
    return read_osis(path, root)
