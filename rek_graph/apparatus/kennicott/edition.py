"""What The Digital Kennicott has besides the apparatus: Kennicott's own text, and the catalogue of his witnesses."""

import logging
import re
from collections.abc import Iterator
from pathlib import Path

from rek_graph.apparatus.kennicott.sigla import citation
from rek_graph.apparatus.source import single_spaced
from rek_graph.edition.readings.lemmas import Place
from rek_graph.edition.reference.verses import FoundVerse, add_words, gather
from rek_graph.edition.witness import Description
from rek_graph.model.text import Book, Token
from rek_graph.xmlfiles import XML_ID, Element

EDITION = "The Digital Kennicott"

_NUMBER = re.compile(r"\d{1,9}")
_FIELDS = {
    "shelfmark": ("{*}msIdentifier/{*}idno",),
    "date": (".//{*}origDate",),
    "script": (".//{*}scriptNote", ".//{*}handNote"),
    "settlement": (".//{*}settlement",),
    "repository": (".//{*}repository",),
    "contents": ("{*}msContents",),
}

log = logging.getLogger(__name__)


def read_edition_text(path: Path, root: Element, book: str | None) -> Book | None:
    """The text of the numbered `ab` or `l` elements, if the document has any and is about one known book."""
    verses = list(_verses(path, root, book)) if book else []
    return gather(path, EDITION, verses)[0] if verses else None


def _verses(path: Path, root: Element, book: str) -> Iterator[FoundVerse]:
    seen: set[tuple[int, int]] = set()
    for verse in root.iter("{*}ab", "{*}l"):
        labels = [element.get("n", "") for element in (verse, *verse.iterancestors("{*}div"))]
        numbers = [int(number) for label in reversed(labels) for number in _NUMBER.findall(label)]
        if not (_NUMBER.search(labels[0]) and (tokens := _tokens(verse))):
            continue
        chapter, number = [1, *numbers][-2:]
        if (chapter, number) in seen:
            free = max(other for own, other in seen if own == chapter) + 1
            place = f"{path}:{verse.sourceline}"
            log.warning("%s: verse %s:%s comes twice; the second is taken as %s", place, chapter, number, free)
            number = free
        seen.add((chapter, number))
        yield FoundVerse(book, chapter, number, tokens, verse.sourceline)


def _tokens(verse: Element) -> list[Token]:
    tokens: list[Token] = []
    outside = "not(ancestor::*[local-name() = 'app' or local-name() = 'note'])"
    words = verse.xpath(f".//*[local-name() = 'w'][{outside}]")
    text = " ".join("".join(word.itertext()) for word in words) or "".join(verse.xpath(f".//text()[{outside}]"))
    add_words(tokens, text)
    return tokens


def read_descriptions(root: Element) -> list[Description]:
    """One for each volume that the list of witnesses describes."""
    descriptions = []
    for witness in root.iter("{*}witness"):
        name = witness.get(XML_ID) or witness.get("n")
        if name and (cited := citation(name)).place is Place.TEXT:
            for volume in witness.iter("{*}msDesc"):
                descriptions.append(described(cited.siglum, volume))
    return descriptions


def described(siglum: str, volume: Element) -> Description:
    """What an `msDesc` says."""
    fields = {field: _text(volume, paths) for field, paths in _FIELDS.items()}
    return Description(siglum)._replace(**fields)  # type: ignore[arg-type]


def _text(volume: Element, paths: tuple[str, ...]) -> str:
    found = (element for path in paths for element in volume.iterfind(path))
    return next((single_spaced(" ".join(element.itertext())) for element in found), "")
