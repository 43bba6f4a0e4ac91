"""An apparatus marked up in TEI: The Digital Kennicott's, or the one that comes with the transcriptions.

Both tag Kennicott's notation without interpreting it, so each `app` is written back as the entry that it was.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from rek_graph.apparatus.kennicott.edition import read_descriptions, read_edition_text
from rek_graph.apparatus.kennicott.sigla import is_masoretic
from rek_graph.apparatus.source import ApparatusFile, Location, RawEntry, single_spaced, visible
from rek_graph.errors import InputError
from rek_graph.model.alphabets import HEBREW
from rek_graph.model.books import book_in_file_name, find_book
from rek_graph.xmlfiles import Element, local_name

SAMPLE = 200

_LOCATION = re.compile(
    r"(?P<book>\d?\D+?)??[\s._]*(?P<chapter>\d{1,3})[\s:.,]+(?P<verses>\d{1,3}(?:[\s,-]+\d{1,3})*)\.?"
)
_MARKS = {"": "", "a": "A", "m": " marg.", "q": "Q"}
_SIGLUM = re.compile(r"#?K?(\d+[A-Z]?|L)([a-z]*)")
_SPACE_TOO_MANY = re.compile(r" (?=[°,.])|(?<=\d) (?=— \d+ in )|(?<=\d —) (?=\d+ in )")
_DASH_TOO_MANY = re.compile(r"^([^—]* et [^—]*)— (?=∾ \d)")  # `L et M ∾` is one statement about both words
_LAYOUT = ("c", "space", "newline", "pb", "lb", "cb")


def tags_his_notation(root: Element, expected: bool) -> bool:
    """Whether a document is one of those, and no edition in TEI's own terms. If `expected`, his sigla are enough."""
    apps = list(islice(root.iter("{*}app"), SAMPLE))
    if not apps:
        return root.find(".//{*}listWit") is None
    sigla = [name for app in apps for reading in app.iter("{*}rdg") for name in reading.get("wit", "").split()]
    text = "".join("".join(app.itertext()) for app in apps)
    his = 2 * sum(bool(_SIGLUM.fullmatch(name)) for name in sigla) >= len(sigla) and bool(HEBREW.bare(text))
    located = any(_located(app.get("loc") or app.get("from"), 0)[1] for app in apps)
    return his and located and (expected or "‸" in text or any(app.find(".//{*}term") is not None for app in apps))


def read_tei(path: Path, root: Element, book: str | None = None) -> list[ApparatusFile]:
    """The entries of a TEI document by book, with the reference text and the catalogue if it has them."""
    books: dict[str | None, list[RawEntry]] = defaultdict(list)
    named = None
    for app in root.iter("{*}app"):
        label = app.get("loc") or app.get("from")
        (name, first), (_, last) = _located(label, 0), _located(app.get("to") or label, -1)
        named = name or named
        if first and last and last < first:
            first, last = last, first
        books[named].append(RawEntry(_entry(app), first, last or first, path.name, app.sourceline or 0))
    if not any(entry.first for entries in books.values() for entry in entries):
        raise InputError(path, 'no apparatus found; expected <app> elements with a location such as loc="Gen 1:1"')
    if book and named and book not in books:
        raise InputError(path, f"its entries are about {named}, not {book}")
    only = (named or book or _titled(root) or book_in_file_name(path)) if len(books) == 1 else None
    text, catalogue = read_edition_text(path, root, only), read_descriptions(root)
    # The transcriber's locations name no book, and his phrases run as in the plain files.
    return [ApparatusFile(str(path), name or only, own, not name, text, catalogue) for name, own in books.items()]


def _titled(root: Element) -> str | None:
    return next(filter(None, (find_book(title.text or "") for title in root.iter("{*}title"))), None)


def _located(label: str | None, end: int) -> tuple[str | None, Location | None]:
    """The book, and the first or last verse, of `Gen 1:1`, `Gen.1.1` or `1 3 4 5`."""
    if not (found := _LOCATION.fullmatch((label or "").strip(" #"))):
        return None, None
    verse = re.findall(r"\d+", found["verses"])[end]
    return find_book(found["book"] or ""), (int(found["chapter"]), int(verse))


def _entry(app: Element) -> str:
    text = ""
    for child in app:
        name = local_name(child)
        if name == "lem":
            text += f"{_wording(child)} — "
        elif name in ("rdgGrp", "rdg"):
            readings = list(child.iter("{*}rdg"))
            text += " ; ".join(_reading(reading, first=not at) for at, reading in enumerate(readings))
            # A reading without witnesses gives the words of the next group.
            text += " — " if readings and readings[-1].get("wit") else " "
        elif name == "note":
            text += f"{_note(child)} "
    text = _SPACE_TOO_MANY.sub("", single_spaced(visible(text))).rstrip("— ")
    text = _DASH_TOO_MANY.sub(r"\1", text)
    return text.removesuffix(".").rstrip() + "."


def _reading(reading: Element, *, first: bool) -> str:
    details = list(reading.iterchildren("{*}witDetail"))
    asides = {
        pointer: f" ({_wording(detail).strip().strip('()')})"
        for detail in details
        for pointer in detail.get("wit", "").split()
    }
    pointers = reading.get("wit", "").split()
    sigla = ", ".join(_siglum(own) + asides.get(own, "") for own in pointers).replace("marg.,", "marg.")
    if not sigla:
        return _wording(reading, notes=False)
    remarks = [note for note in reading.iterchildren("{*}note") if note.find("{*}term") is not None]
    placed = [detail for detail in details if set(detail.get("wit", "").split()) & set(pointers)]
    wording = _wording(reading, without=remarks + placed)
    hebrew = not first and re.fullmatch("[א-ת'׳ ]+", wording := single_spaced(wording))
    if hebrew and (is_masoretic(wording) or len(wording) == 1):
        return f"{sigla} {wording}"
    return ", ".join([f"{wording} {sigla}", *(_wording(note) for note in remarks)])


def _siglum(pointer: str) -> str:
    found = _SIGLUM.fullmatch(pointer)
    return found[1] + _MARKS.get(found[2], f" ({found[2]})") if found else pointer.lstrip("#")


def _wording(element: Element, *, notes: bool = True, without: list[Element] | None = None) -> str:
    return " ".join(_pieces(element, notes, without or []))


def _pieces(element: Element, notes: bool, without: list[Element]) -> Iterator[str]:
    yield element.text or ""
    for child in element:
        name = local_name(child)
        if name == "note" and notes and child not in without:
            yield _note(child)
        elif name not in _LAYOUT and child not in without and not child.get("type", "").endswith("Sep"):
            yield "".join(piece.strip() if child.find("*") is not None else piece for piece in child.itertext())
        yield child.tail or ""


def _note(note: Element) -> str:
    """Prose goes in square brackets, so that its numbers are not taken for sigla."""
    text = single_spaced(" ".join(note.itertext()))
    return text if re.fullmatch(r"\([^()]*\)", text) else f"[{re.sub(r'[][]', '', text)}]"
