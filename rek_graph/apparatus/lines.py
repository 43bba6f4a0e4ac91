"""The transcriptions' format: a line for each verse, which begins with its location, and a tab after each entry."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from rek_graph.apparatus.source import Location, RawEntry, Source, single_spaced, visible
from rek_graph.errors import InputError
from rek_graph.files import read_lines
from rek_graph.model.books import book_in_file_name, find_book

_NAME = r"(?:(?P<book>(?:[12I]{1,2} ?)?[A-Za-z][A-Za-z ]{1,24}?)[. ]+)?"
_NUMBERS = r"(?P<verse>\d{1,3})(?P<more>(?: ?(?:[,\-–]|et) ?(?:\d{1,3} ?: ?)?\d{1,3})*)(?![\d°]) ?[.:,]?"
_LOCATION = re.compile(rf"{_NAME}(?P<chapter>\d{{1,3}}) ?: ?{_NUMBERS}")
_MISTYPED_LOCATION = re.compile(rf"{_NAME}(?:(?P<chapter>\d{{1,3}}) ?[.;] ?)?{_NUMBERS}(?= ?(?:[א-ת*']|Com|$))")
_LAST = re.compile(r"(?:(\d+) ?: ?)?(\d+)$")

# A full stop also ends abbreviations and stands for a comma, so it ends an entry only between a siglum and a wording.
_CLOSE = r"(?:(?<=[\dL])|(?<=\d[A-Zmq])|(?<=[א-ת'׳])) ?\."
_OPENING = r"(?= *(?:[א-ת*'∾]|-+ ?[א-ת]|[A-JM-Z][a-z]|sup\.|(?:primo|forte|nunc|videtur) [א-ת]|\d+ ?: ?\d))"
_END = re.compile(_CLOSE + _OPENING)
_END_WITHOUT_TABS = re.compile(rf"(?:{_CLOSE}|(?<=\d marg)\.){_OPENING}")
_CONTINUATION = re.compile(r"[\d,;—‸]|(?:primo|forte|nunc|videtur) \d")
_CHAPTER = re.compile(r"(?i)(cap|caput|chapter)\.? [\dIVXLC]+\.?")
_NOTATION = re.compile("[א-ת‸∾]")
_SIGLUM = re.compile(r"\d(?! ?[°)\d])|\bL\b")


def read_transcription(path: Path) -> list[Source]:
    """The file's entries, by book if its locations name books. Lines that begin with `#` are comments."""
    return split_entries(path, enumerate(read_lines(path), 1))


def split_entries(path: Path, lines: Iterable[tuple[int, str]]) -> list[Source]:
    """The entries of numbered lines."""
    books: dict[str | None, list[RawEntry]] = {}
    book: str | None = None
    first: Location | None = None
    last: Location | None = None
    chapter = 0
    for number, line in lines:
        for at, piece in enumerate(_pieces(visible(line))):
            entries = books.get(book, [])
            open_ended = bool(entries) and not entries[-1].printed.endswith(".")
            if found := _location(
                piece, mistyped=not at and not (open_ended and piece[0].isdigit() and "," in piece[:6])
            ):
                book, chapter = find_book(found["book"] or "") or book, int(found["chapter"] or chapter)
                first, last = _verses(found, chapter)
                piece = piece[found.end() :].strip()
            elif open_ended and _continues(entries[-1].printed, piece):
                entries[-1] = entries[-1]._replace(printed=f"{entries[-1].printed} {piece}")
                continue
            elif not at and (titled := _title(piece, opening=not books)) is not None:
                book = titled or book
                continue
            elif not at:
                first = last = None
            if piece.strip(". "):
                books.setdefault(book, []).append(RawEntry(piece, first, last, path.name, number))
    if not any(entry.first for entries in books.values() for entry in entries):
        raise InputError(path, "no entries found; each line of an apparatus begins with chapter and verse, as `1:1.`")
    return [Source(str(path), name, entries, reversed=True) for name, entries in books.items()]


def _pieces(line: str) -> Iterator[str]:
    """What stands between tabs, divided again wherever a tab was lost."""
    if line.lstrip().startswith("#"):
        return
    end = _END if "\t" in line.strip() else _END_WITHOUT_TABS
    for piece in filter(None, map(single_spaced, line.split("\t"))):
        start = 0
        if piece.find(".", 0, -1) >= 0:
            location = _LOCATION.match(piece) or _MISTYPED_LOCATION.match(piece)
            for stop in end.finditer(piece, location.end() if location else 0):
                if _SIGLUM.search(piece, start, stop.end()) and not _LOCATION.fullmatch(
                    piece[start : stop.end()].strip()
                ):
                    yield piece[start : stop.end()].strip()
                    start = stop.end()
        yield piece[start:].strip()


def _location(piece: str, *, mistyped: bool) -> re.Match[str] | None:
    found = _LOCATION.match(piece) or (_MISTYPED_LOCATION.match(piece) if mistyped else None)
    return found if found and (not found["book"] or find_book(found["book"])) else None


def _verses(found: re.Match[str], chapter: int) -> tuple[Location, Location]:
    first = chapter, int(found["verse"])
    if last := _LAST.search(found["more"]):
        other = int(last[1] or chapter), int(last[2])
        return min(first, other), max(first, other)
    return first, first


def _continues(unfinished: str, piece: str) -> bool:
    """Whether a tab or a line break fell inside an entry."""
    return bool(unfinished.endswith(("—", ",", ";")) or _CONTINUATION.match(piece) or not _SIGLUM.search(unfinished))


def _title(piece: str, *, opening: bool) -> str | None:
    """For a heading, the book that it names or else nothing. For anything else, None."""
    if _NOTATION.search(piece) and _SIGLUM.search(piece):
        return None
    if opening or find_book(piece) or _CHAPTER.fullmatch(piece):
        return book_in_file_name(re.sub(r"[/.]", " ", piece)) or ""
    return None
