"""A file in the common notation: a line for each entry or verse, under the headings of its verses."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from rek_graph.apparatus.common.parse import closing_sigla, parse_unit, strangers_among
from rek_graph.apparatus.source import MAX_ENTRY_CHARACTERS, MAX_VERSES_OF_AN_ENTRY, single_spaced, visible
from rek_graph.apparatus.units.hands import without_strangers
from rek_graph.apparatus.units.unit import SourceUnits, Unit
from rek_graph.errors import InputError
from rek_graph.model.books import WORK_OF, alphabet_of, book_in_file_name, find_book
from rek_graph.model.locations import NUMBER, numeral_value
from rek_graph.model.positions import position

_RANGE = rf"(?P<verse>{NUMBER})(?: ?[-\u2013] ?(?:(?P<last_chapter>{NUMBER})[:.,])?(?P<last>{NUMBER}))?[.:]?(?: |$)"
_HEADING = re.compile(rf"(?P<book>\d? ?[^\W\d][^]]{{0,200}}?)[ .](?P<chapter>{NUMBER})[:.,]{_RANGE}")
_CHAPTER = re.compile(rf"([^]]{{1,200}}) ({NUMBER})")
_NUMBERED_CHAPTER = re.compile(rf"(?i)(?:chap(?:ter|itre)?|ch|cap(?:ut)?|kap(?:itel)?)\.? ({NUMBER}|[ivxlc]{{1,9}})\.?")
_LOCATION = re.compile(rf"(?:(?P<chapter>{NUMBER})[:.,])?{_RANGE}")
_BETWEEN_ENTRIES = re.compile(r"[•‖¦]|\|{1,2}")
_PROSE = re.compile(r"[a-z]+|[A-Z][a-z]{4,}|\d[\d:]*[-\u2013:][\d:]+")
_SIGLA = re.compile(r"(?i)sigla ?: ?(.*)")
_SERIES = re.compile(r"([1-9]\d{0,2})[-\u2013](\d{1,3})|([A-Z])[-\u2013]([A-Z])")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")  # left on a siglum, one would make it another witness
_CLOSES_A_LEMMA = re.compile(r"[^\[\]]++(?:\[[^\[\]]*+\][^\[\]]*+)*\]")


class _Entry(NamedTuple):
    first: tuple[int, int]
    last: tuple[int, int]
    printed: str
    line: int


def is_common(lines: Sequence[str]) -> bool:
    """Whether a bracket closes a lemma in most of the lines that are long enough to be entries."""
    entries = [line for line in lines if len(line.split()) > 3 and not line.lstrip().startswith("#")][:1000]
    return 2 * sum(bool(_CLOSES_A_LEMMA.match(line)) for line in entries) >= len(entries) > 0


def read_common(path: Path, lines: Sequence[str], book: str | None) -> dict[str, SourceUnits]:
    """The file's units by book. A line such as `Sigla: A B Vat` names witnesses that might be taken for words."""
    lines = [single_spaced(_CONTROL.sub(" ", visible(line))) for line in lines]
    stated = " ".join(found[1] for line in lines if (found := _SIGLA.fullmatch(line)))
    listed = [name for own in re.findall(r"[^\s,;]+", stated.removesuffix(".")) for name in _series(own) or [own]]
    entries: dict[str, list[_Entry]] = defaultdict(list)
    for named, entry in _entries(path, lines):
        if book and named and named != book:
            raise InputError(path, f"its entries are about {named}, not {book}", entry.line)
        if not (name := named or book or book_in_file_name(path)):
            raise InputError(path, "neither the file nor its name says which book it is; add --book")
        entries[name].append(entry)
    if not entries:
        raise InputError(path, "no entries found; each is written as `1:1 lemma ] reading sigla`")
    every = [entry.printed for own in entries.values() for entry in own]
    known = {alphabet: closing_sigla(every, alphabet).union(listed) for alphabet in set(map(alphabet_of, entries))}
    books = {}
    for name, own in entries.items():
        sigla = known[alphabet_of(name)]
        units = (Unit(position(name, *a), position(name, *b), printed, path.name, line) for a, b, printed, line in own)
        parsed = [parse_unit(unit, unit.printed, alphabet_of(name), sigla) for unit in units]
        sure = sigla.union(*(variant.sigla for unit in parsed if not unit.error for variant in unit.variants))
        parsed = [_without_prose(unit, sure) if unit.error else unit for unit in parsed]
        is_strange = strangers_among(SourceUnits(parsed, listed))
        books[name] = SourceUnits([without_strangers(unit, is_strange) for unit in parsed], listed)
    return books


def _series(name: str) -> list[str]:
    """The sigla for which `304-306` or `A-D` stands in a list of them."""
    if not (ends := _SERIES.fullmatch(name)):
        return []
    return (
        [*map(str, range(int(ends[1]), int(ends[2]) + 1))]
        if ends[1]
        else [*map(chr, range(ord(ends[3]), ord(ends[4]) + 1))]
    )


def _without_prose(unit: Unit, sigla: Collection[str]) -> Unit:
    """An entry that is not understood may hold the editor's own words, which must not become witnesses."""
    numbered = not sigla or any(map(str.isdecimal, sigla))

    def is_siglum(name: str) -> bool:
        return name in sigla or (numbered if name.isdecimal() else not _PROSE.fullmatch(name))

    return unit._replace(variants=[own._replace(sigla=list(filter(is_siglum, own.sigla))) for own in unit.variants])


def _entries(path: Path, lines: Sequence[str]) -> Iterator[tuple[str | None, _Entry]]:
    """An entry without a number stands under the last location. A line without a bracket continues the entry before."""
    book, first, last = None, (0, 0), (0, 0)
    waiting: list[tuple[str | None, _Entry]] = []
    reached = 0  # the verse of the last entry, unless a chapter has been named since
    for number, line in enumerate(lines, 1):
        if not line or line.startswith("#") or _SIGLA.fullmatch(line):
            continue
        if title := _title(line):
            book, first = title[0] or book, title[1] or first
            last, reached = first, 0
            continue
        for at, piece in enumerate(map(str.strip, _BETWEEN_ENTRIES.split(line))):
            located = False
            for pattern in (_HEADING, _LOCATION):
                if not (found := pattern.match(piece)) or (pattern is _HEADING and not find_book(found["book"])):
                    continue
                if pattern is _LOCATION and not (found["chapter"] or "]" in piece or found.end() == len(piece)):
                    continue
                book = find_book(found["book"]) if pattern is _HEADING else book
                first = int(found["chapter"] or first[0] or 1), int(found["verse"])
                last = max(first, (int(found["last_chapter"] or first[0]), int(found["last"] or first[1])))
                piece, located = piece[found.end() :], True
                if not found["chapter"] and "]" in piece and last < (first[0], reached):
                    advice = f"give its chapter too, as `{first[0] + 1}:{first[1]}`"
                    raise InputError(path, f"verse {first[1]} follows verse {reached}; {advice}", number)
                reached = 0 if found["chapter"] else reached
            continues = piece and "]" not in piece and not (at or located) and waiting
            printed = f"{waiting[-1][1].printed} {piece}" if continues else piece
            _check_entry(path, _Entry(first, last, printed, number))
            if continues:
                own, entry = waiting.pop()
                waiting.append((own, entry._replace(printed=printed)))
            elif piece and first != (0, 0):
                waiting.append((book, _Entry(first, last, piece, number)))
                reached = first[1]
    yield from waiting


def _check_entry(path: Path, entry: _Entry) -> None:
    first, last, printed, line = entry
    verses = last[1] - first[1] if last[0] == first[0] else 0
    if len(printed) > MAX_ENTRY_CHARACTERS or verses > MAX_VERSES_OF_AN_ENTRY:
        limits = f"{MAX_ENTRY_CHARACTERS:,} characters and {MAX_VERSES_OF_AN_ENTRY} verses"
        raise InputError(path, f"an entry is limited to {limits}", line)
    if "]" in printed and first == (0, 0):
        raise InputError(path, "no chapter and verse stand before this entry; begin it as `1:1 lemma ]`", line)


def _title(line: str) -> tuple[str, tuple[int, int] | None] | None:
    """The book, and perhaps the first verse, of a line such as `Ephesians`, `Ephesians 2`, `Jude 5` or `Cap. II`."""
    if found := _NUMBERED_CHAPTER.fullmatch(line):
        return "", (numeral_value(found[1]), 1)
    if "]" not in line and (book := find_book(line)):
        return book, None
    if (found := _CHAPTER.fullmatch(line)) and (book := find_book(found[1])):
        return book, (1, int(found[2])) if book in WORK_OF[book].of_one_chapter else (int(found[2]), 1)
    return None
