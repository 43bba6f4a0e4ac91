"""Writing XML as text. A whole Bible has 300,000 words, which is too many to build as a tree for each witness."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rek_graph.model.books import alphabet_of
from rek_graph.model.positions import verse_id
from rek_graph.xmlfiles import xml_text

OPENING = '<?xml version="1.0" encoding="UTF-8"?>\n<TEI xmlns="http://www.tei-c.org/ns/1.0" xml:lang="en">\n'
REFERENCE = "source.reference"
"""The id of the reference text."""

_UNSAFE = re.compile('[&<>"\x00-\x1f\ud800-\udfff\ufffe\uffff]')
_ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "\n": " ", "\r": " ", "\t": " "})


def escaped(text: str) -> str:
    """Text fit to stand in an element or an attribute."""
    return xml_text(text).translate(_ESCAPES) if _UNSAFE.search(text) else text


def start_tag(name: str, /, **attributes: object) -> str:
    """A start tag without the attributes that are empty. `id` and `lang` are XML's own."""
    written = (
        f' {"xml:" if key in ("id", "lang") else ""}{key}="{escaped(str(value))}"'
        for key, value in attributes.items()
        if value is not None and value != ""
    )
    return f"<{name}{''.join(written)}>"


def element(name: str, /, *content: str, **attributes: object) -> str:
    """An element around content that is already XML."""
    start, inside = start_tag(name, **attributes), "".join(content)
    return f"{start}{inside}</{name}>" if inside else start[:-1] + "/>"


def field(name: str, text: str, /, **attributes: object) -> str:
    """An element around plain text, or nothing if the text is empty."""
    return element(name, escaped(text), **attributes) if text else ""


def block(name: str, /, *children: str, **attributes: object) -> str:
    """An element with each child on its own line, or nothing if it has none."""
    lines = "\n".join(filter(None, children)).replace("\n", "\n  ")
    return element(name, f"\n  {lines}\n", **attributes) if lines else ""


def xml_id(prefix: str, *names: str) -> str:
    """An id made of any names. Different names give different ids."""
    parts = (re.sub("[^A-Za-z0-9_-]", lambda other: f"_{ord(other[0]):x}_", name.replace("_", "__")) for name in names)
    return ".".join([prefix, *parts])


def language_of(book: str) -> dict[str, str]:
    """The attributes that give a book's language and direction."""
    alphabet = alphabet_of(book)
    return {"lang": alphabet.language, "style": f"direction: {alphabet.direction}"}


def witness_id(siglum: str) -> str:
    """`K18` for one of Kennicott's, and otherwise the name itself where XML allows that."""
    if re.fullmatch("[0-9]+[A-Z]?", siglum):
        return f"K{siglum}"
    return siglum if re.fullmatch("[A-Za-z][A-Za-z0-9]*", siglum) else xml_id("witness", siglum)


def verse_xml_id(verse: int) -> str:
    """The id of a verse. An XML id cannot begin with the digit of `1Sam`."""
    return f"v.{verse_id(verse)}"


class Atom(NamedTuple):
    """A piece of XML, the start tags that it stands `within`, outermost first, and the milestones `before` it."""

    xml: str
    within: tuple[str, ...] = ()
    before: str = ""


def nested(atoms: Iterable[Atom]) -> str:
    """The atoms with spaces between them, where neighbours share the elements that both stand within."""
    parts: list[str] = []
    opened: tuple[str, ...] = ()
    for xml, within, before in atoms:
        shared = len(opened) if within == opened else common_length([opened, within])
        parts += *map(_end_tag, reversed(opened[shared:])), " " if parts else "", before, *within[shared:], xml
        opened = within
    return "".join([*parts, *map(_end_tag, reversed(opened))])


def common_length(sequences: Sequence[Sequence[str]]) -> int:
    """How many items all the sequences begin with."""
    shortest = min(map(len, sequences), default=0)
    return next((at for at in range(shortest) if len({items[at] for items in sequences}) > 1), shortest)


def _end_tag(start: str) -> str:
    return f"</{start[1:-1].partition(' ')[0]}>"
