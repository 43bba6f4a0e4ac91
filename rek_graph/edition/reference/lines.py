"""Finding the verses in a file that has one a line: Letteris's, Sefaria's, a spreadsheet, or plain `1:1 text`."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from rek_graph import spreadsheets
from rek_graph.edition.reference import sefaria
from rek_graph.edition.reference.verses import alphabet_for
from rek_graph.edition.reference.words import without_markup
from rek_graph.errors import InputError
from rek_graph.files import read_lines
from rek_graph.model.alphabets import HEBREW, alphabet_in
from rek_graph.model.books import book_in_file_name, find_book, own_book
from rek_graph.spreadsheets import NumberedRow

# Letteris's files number the books as English Bibles order them: Ruth is 08O.
_ENGLISH_ORDER = (
    "Gen Exod Lev Num Deut Josh Judg Ruth 1Sam 2Sam 1Kgs 2Kgs 1Chr 2Chr Ezra Neh Esth Job Ps Prov Eccl Song "
    "Isa Jer Lam Ezek Dan Hos Joel Amos Obad Jonah Mic Nah Hab Zeph Hag Zech Mal"
)
_BY_CODE = {f"{number:02}O": book for number, book in enumerate(_ENGLISH_ORDER.split(), 1)}

_GAP = r"""[\s,;|:."'\u200e\u200f\u202a-\u202e\ufeff]"""
_VERSE = re.compile(
    rf"{_GAP}*+(?:(?P<book>\d\d[Oo]|(?:\d ?)?[A-Za-z][A-Za-z ]{{0,30}}?){_GAP}*+)?"
    rf"(?P<chapter>\d{{1,9}}){_GAP}++(?P<verse>\d{{1,9}})(?!\d)(?P<text>.*)",
    re.DOTALL,
)
_FURTHER_NUMBER = re.compile(
    r"(?<![\w#.:\u00b1])(?<!ca\. )(?<!c\. )(?:(\d{1,3})[:.])?(\d{1,3})(?![\dA-Za-z])"
    r"|((?<=[א-ת])\d{1,3}(?!\d)|[⁰¹²³⁴-⁹]{1,3})"  # these may also point to a footnote
)
_SEPARATOR = re.compile(r"[^א-ת]{0,40}?\d\"?(?: *([|;])|(,)(?![ \d]))")
_RANGE = re.compile(r"[-\u2013]\d|[a-z]\b")
_DASH = re.compile(r"[\s\W]*[-\u2010-\u2015][^\w\[\]]*")
_SEFARIA_FIELD = re.compile(r'\W*(Index Title|Version Title)\W+(.*?)[\s",;]*', re.IGNORECASE)
_WORK = re.compile(r"\W*Work ?: ?(.*\w\W??)[\s\",;]*", re.IGNORECASE)
_TEXT_COLUMNS = ("text", "verse_text", "hebrew", "hebrew_text", "transcription", "ketiv", "טקסט")
_PLACE_COLUMNS = ("book", "chapter", "ref", "reference", "verse")
_MOST_WORDS_IN_A_TITLE = 3


class VerseLine(NamedTuple):
    """A verse as it is typed or marked up. `book` is any of the book's names."""

    book: str
    chapter: int
    number: int
    text: str
    line: int | None


def read_verse_lines(
    path: Path, book: str | None, lines: Sequence[str] | None = None, *, strict: bool = True
) -> tuple[str, list[VerseLine]]:
    """The edition's name and the verses of a file, or of its `lines`. One that is only a dash is not in the edition.

    Verses that name no book belong to `book`, or else to the one in the file's title or name. A first line such
    as `Work: Ilias` names a work of its own. Unless `strict`, what is ambiguous is taken for text, as it must be in
    a transcription that is stored already.
    """
    suffix = path.suffix.lower()
    if lines is None and suffix not in (".json", spreadsheets.WORKBOOK):
        lines = read_lines(path)
    if (lines is None and suffix == ".json") or (lines and has_headings(lines)):
        title, edition, unnamed = sefaria.read_chapters(path, lines) if lines else sefaria.read_json(path)
        verses = [VerseLine(book or find_book(title) or book_in_file_name(path) or "", *one) for one in unnamed]
    else:
        rows, columns = _rows(path, lines, strict)
        if rows and (titled := _WORK.fullmatch(" ".join(rows[0][1]))):
            rows = rows[1:]
            alphabet = alphabet_in(" ".join(cell for _, cells in rows[:100] for cell in cells))
            book = book or own_book(titled[1], alphabet or HEBREW)
        heads = (_SEFARIA_FIELD.fullmatch(" ".join(cells)) for _, cells in rows[:20])
        fields = {match[1].lower(): match[2] for match in heads if match}
        book = book or find_book(fields.get("index title", "")) or book_in_file_name(path)
        edition = fields.get("version title") or ("Letteris 1866" if suffix == ".utf8_txt" else "")
        verses = list(_verses(path, _texts(path, rows, columns, book, strict), book, bool(fields), bool(columns)))
        verses = [verse for verse in verses if verse.text.strip() or not fields]
    for verse in verses:
        if not verse.book:
            raise InputError(path, "neither the file nor its name says which book it is; give --book", verse.line)
    present = (verse for verse in verses if not _DASH.fullmatch(re.sub("<[^<>]*>", "", verse.text)))
    return edition or path.name, [one for verse in present for one in _apart(path, verse, strict)]


def has_headings(lines: Sequence[str]) -> bool:
    """Whether the verses stand under headings of chapters, and do not name their chapters themselves."""
    below = [line for line in lines if line.strip()]
    first = next((at for at, line in enumerate(below[:-1]) if sefaria.CHAPTER.fullmatch(line)), None)
    return first is not None and not _VERSE.match(below[first + 1])


def _rows(path: Path, lines: Sequence[str] | None, strict: bool) -> tuple[list[NumberedRow], list[str]]:
    """The cells of each row, and the columns' names if a header says which has the text."""
    with suppress(spreadsheets.NoHeaderError if strict else InputError):
        if lines is None or any(name in line.lower() for line in lines[:20] for name in _TEXT_COLUMNS):
            (_, header), *rows = spreadsheets.read_table(path, [[name] for name in _TEXT_COLUMNS], lines).rows
            if len(header) > 1:
                return rows, spreadsheets.names(header)
    with suppress(*() if strict else (InputError,)):
        if lines is None or path.suffix.lower() in (".csv", ".tsv"):
            return spreadsheets.read_table(path, (), lines).rows, []
    return [(number, _cells(line)) for number, line in enumerate(lines or (), 1) if line.strip()], []


def _cells(line: str) -> list[str]:
    """A line of a text file has columns if it has tabs, or if another separator follows its verse's number."""
    found = "\t" not in line and _SEPARATOR.match(line)
    return line.split(found[1] or found[2] if found else "\t")


def _texts(
    path: Path, rows: Sequence[NumberedRow], columns: list[str], book: str | None, strict: bool
) -> Iterator[tuple[int, str]]:
    """Each row as one line, with its place and its text and without any other column."""
    alphabet = alphabet_for(book)
    text = next((columns.index(name) for name in _TEXT_COLUMNS if name in columns), 0)
    places = [columns.index(name) for name in _PLACE_COLUMNS if name in columns] or range(text)
    for number, cells in rows:
        if columns and any(cells[1:]):
            if strict and any(map(alphabet.bare, cells[len(columns) :])):
                raise InputError(path, "this row has more cells than the header; quote a text that has commas", number)
            padded = cells + [""] * len(columns)
            place = [cell for at in places if not alphabet.bare(cell := padded[at]) or find_book(cell)]
            place = [cell.removesuffix(".0") for cell in place]
            yield number, " ".join([*place, padded[text]]) if spreadsheets.names(cells) != columns else ""
            continue
        worded = [at for at, cell in enumerate(cells) if alphabet.bare(cell) and not find_book(cell)]
        if len(worded) > 1 and strict and _VERSE.match(" ".join(cells[: worded[0]])):
            raise InputError(path, "several columns have words; add a header row that names one of them `text`", number)
        first, last = (worded[0], worded[-1] + 1) if worded else (0, len(cells))
        found = _VERSE.match(before := " ".join(cells[:first]))
        yield number, " ".join([before[: found.start("text")] if found else before, *cells[first:last]])


def _verses(
    path: Path, lines: Iterable[tuple[int, str]], book: str | None, in_header: bool, begun: bool
) -> Iterator[VerseLine]:
    """Until the verses have `begun`, a line of a few words is a title."""
    for number, line in lines:
        match = _VERSE.match(line)
        name = match and match["book"] and (_BY_CODE.get(match["book"].upper()) or find_book(match["book"]))
        words = len(alphabet_for(name or book).words(line))
        filled = words or (match and "[" in match["text"])
        if match and (filled or (begun and (name or not match["book"]))) and (name or not in_header):
            begun, in_header = True, False
            name = name or match["book"] or book or ""
            yield VerseLine(name, int(match["chapter"]), int(match["verse"]), match["text"], number)
        elif not in_header and words > (0 if begun else _MOST_WORDS_IN_A_TITLE):
            advice = "each verse takes one line, as `1:1 text`"
            raise InputError(path, f"this line has no chapter and verse; {advice}", number)


def _apart(path: Path, verse: VerseLine, strict: bool) -> Iterator[VerseLine]:
    """A line may run on into further verses, each with its chapter and number or with just the next number."""
    if not re.search(r"[\d⁰¹²³⁴-⁹]", verse.text):
        yield verse
        return
    if strict and _RANGE.match(verse.text):
        raise InputError(path, "a line is one whole verse, not a range or a part; number each verse", verse.line)
    alphabet = alphabet_for(verse.book)
    text, start = without_markup(verse.text, alphabet), 0
    for found in _FURTHER_NUMBER.finditer(text):
        if not alphabet.bare(text[start : found.start()]) or not alphabet.bare(text[found.end() : found.end() + 200]):
            continue
        number = int(normalize("NFKC", found[2] or found[3]))
        if found[1] or number == verse.number + 1:
            yield verse._replace(text=text[start : found.start()])
            verse = verse._replace(chapter=int(found[1] or verse.chapter), number=number)
            start = found.end()
        elif strict and found[2]:
            raise InputError(path, f"{found[0]} may begin another verse; give each its line, as `1:1 text`", verse.line)
    yield verse._replace(text=text[start:])
