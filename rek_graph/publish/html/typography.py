"""The templates' filters: setting Hebrew beside Latin, and naming places as scholars cite them."""

import re
from base64 import b64encode
from bisect import bisect_right
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, partial
from itertools import groupby
from typing import Any, TypeVar
from urllib.parse import quote

from markupsafe import Markup, escape

from rek_graph.apparatus.kennicott.parse import in_reading_order
from rek_graph.edition.readings.lemmas import Certainty, Citation, Hand, Place
from rek_graph.errors import RekError
from rek_graph.model.alphabets import HEBREW, alphabet_in
from rek_graph.model.books import ENGLISH, alphabet_of
from rek_graph.model.passage import parse_passage
from rek_graph.model.positions import chapter_and_verse, token_id, verse_id
from rek_graph.pages.page import Points
from rek_graph.publish.direction import runs_from_the_right

T = TypeVar("T")

_LETTER = "\u0590-\u05ff\ufb1d-\ufb4f"
_WORD = f"[*]*[{_LETTER}][{_LETTER}*']*"
_HEBREW = re.compile(f"((?:[*]+ )*{_WORD}(?: +(?:{_WORD}|[*]+))*)")
_LATIN_TERM = re.compile(r"(\b(?:[a-z]{2,}|Com)\b\.?)")
_STARRED = re.compile(r"\*([a-z][a-z. ]*)\*")
_PLACE = re.compile(r"(\w+)(?:\.(\d{1,3})(?:\.(\d{1,3})(?:\.(\d{1,3})|#(?:[\w-]+:)?(\d+))?)?)?")
_IDS = re.compile(r"(?<![\w./-])(\w+)(?:\.\d{1,3}){1,2}(?:[ -]\1(?:\.\d{1,3}){1,2})*(?![\w#]|\.\w)")
_QUALIFIERS = {
    (Hand.BOTH, Certainty.CERTAIN): "",
    (Hand.BOTH, Certainty.DOUBTFUL): "seemingly",
    (Hand.FIRST, Certainty.CERTAIN): "first hand",
    (Hand.FIRST, Certainty.DOUBTFUL): "first hand, perhaps",
    (Hand.PRESENT, Certainty.CERTAIN): "as altered",
    (Hand.PRESENT, Certainty.DOUBTFUL): "as altered, perhaps",
}
_PLACES = {Place.TEXT: "", Place.MARGIN: "in the margin", Place.QERE: "as qere"}


def mixed(text: object, latin: Callable[[str], Markup] = escape) -> Markup:
    """Text in which each Hebrew phrase keeps its direction, and moves nothing beside it."""
    hebrew = Markup('<bdi lang="he" dir="rtl">{}</bdi>').format
    return Markup().join(hebrew(part) if at % 2 else latin(part) for at, part in enumerate(_HEBREW.split(str(text))))


def authored(text: str) -> Markup:
    """A note, a reason or a title. One that is written in Hebrew stays whole, or its parts would stand in reverse."""
    return Markup("<bdi {}>{}</bdi>").format(writing(text), text) if runs_from_the_right(text) else mixed(text)


def writing(text: object) -> Markup:
    """The attributes that give the language and direction of some words, or of the book in an id."""
    book = str(text).partition(".")[0]
    alphabet = alphabet_of(book) if book in ENGLISH else HEBREW if _HEBREW.search(str(text)) else alphabet_in(str(text))
    alphabet = alphabet or HEBREW
    return Markup('lang="{}" dir="{}"').format("he" if alphabet is HEBREW else alphabet.language, alphabet.direction)


def prose(text: str) -> Markup:
    """A message or description, with its `commands` and *Latin terms* set apart."""

    code, latin, parts = Markup("<code>{}</code>").format, partial(_italic, _STARRED), enumerate(text.split("`"))
    return Markup().join(code(mixed(part)) if at % 2 else mixed(places(part), latin) for at, part in parts)


def places(text: str) -> str:
    """Text with its ids of chapters and verses as they are cited. A run of them names its book once."""

    def run(match: re.Match[str]) -> str:
        first, *others = map(cited, match[0].split())
        return ", ".join([first, *(one.rpartition(" ")[2] for one in others)]) if match[1] in ENGLISH else match[0]

    return _IDS.sub(run, text)


def shortened(words: str) -> str:
    """A long lemma by its first and its last words."""
    parts = words.split()
    return words if len(parts) < 7 else " ".join([*parts[:2], "…", *parts[-2:]])


def anchor(passage: str | None) -> str | None:
    """The id of the verse at which a passage begins, if it names one."""
    try:
        start = parse_passage(passage or "").start
    except RekError:
        return None
    return verse_id(start) if chapter_and_verse(start)[1] else None


def runs(chapters: Mapping[int, T]) -> list[tuple[int, int, T]]:
    """The first and the last of each run of consecutive numbers that have the same value."""
    alike = groupby(enumerate(chapters), lambda pair: (pair[1] - pair[0], chapters[pair[1]]))
    return [((numbers := [number for _, number in own])[0], numbers[-1], value) for (_, value), own in alike]


def sentence(message: str) -> Markup:
    """One of the API's messages as a sentence."""
    if re.match("[a-z]+ ", message):
        message = message[0].upper() + message[1:]
    return prose(message if message.endswith((".", "?")) else message + ".")


def entry(printed: str) -> Markup:
    """An entry in reading order, with its Latin in italics as Kennicott prints it."""

    def latin(part: str) -> Markup:
        return _italic(_LATIN_TERM, part).replace("‸", Markup('<span class="caret">‸</span>'))

    return mixed(printed, latin if _HEBREW.search(printed) else escape)


def legible(printed: str, reverse: bool) -> str:
    """An entry with each phrase in reading order."""
    return in_reading_order(printed, reverse=reverse)


def heading(name: str) -> str:
    """The name of a query or a parameter as a heading."""
    return re.sub("[-_]", " ", name).capitalize().replace("Htr", "HTR")


def editable(text: str) -> str:
    """Text for a field, where no markup can go: a direction mark keeps each phrase from drawing in the sigla."""
    return _HEBREW.sub("\\1\u200e", text.replace("\u200e", ""))


def cited(place: str) -> str:
    """`Ruth.1.2` as `Ruth 1:2`, and likewise books, chapters, words, entries and ranges."""

    def one(match: re.Match[str]) -> str:
        book, chapter, verse, word, number = match.groups()
        parts = ((" ", chapter), (":", verse), (", word ", word), (", entry ", number))
        return ENGLISH.get(book, book) + "".join(before + part for before, part in parts if part)

    first, _, last = _PLACE.sub(one, place).partition("-")
    last = last.rpartition(" ")[2]
    return f"{first}\u2013{last}" if last and not first.endswith(f"word {last}") else first


def is_place(cell: object) -> bool:
    """Whether a table's cell is the id of a chapter, verse or word."""
    match = _PLACE.fullmatch(cell) if isinstance(cell, str) else None
    return bool(match and match[1] in ENGLISH and match[2] and not match[5])


def by_manner(citations: Iterable[Citation]) -> list[tuple[str, list[str]]]:
    """A reading's sigla, grouped by the words that qualify them. The unqualified come first."""

    def manner(citation: Citation) -> str:
        return ", ".join(filter(None, (_PLACES[citation.place], _QUALIFIERS[citation.hand, citation.certainty])))

    return [(name, [one.siglum for one in own]) for name, own in groupby(sorted(citations, key=manner), manner)]


def linked(sigla: Iterable[str], address: str) -> Markup:
    """Sigla as links to an address that has `siglum=-`. A page has too many of them for a template's loop."""
    before, _, after = str(escape(address)).partition("siglum=-")
    links = (
        f'<a class="siglum" href="{before}siglum={quoted}{after}"><bdi>{name}</bdi></a>'
        for quoted, name in map(_escaped, sigla)
    )
    return Markup(", ".join(links))


@cache
def _escaped(siglum: str) -> tuple[str, str]:
    return quote(siglum), str(escape(siglum))


def figure(value: float) -> str:
    """A number in a table."""
    return f"{value:,}" if isinstance(value, int) else f"{value:,.3f}" if abs(value) < 1 else f"{value:,.1f}"


def shade(value: float, steps: Sequence[float]) -> int:
    """How many of the steps a value reaches."""
    return bisect_right(steps, value)


def points(polygon: Points) -> str:
    """Points as SVG writes them."""
    return " ".join(f"{x},{y}" for x, y in polygon)


def embedded(picture: bytes, media_type: str) -> str:
    """A picture as the address of an `img`, inside which no script can run."""
    return f"data:{media_type};base64,{b64encode(picture).decode()}"


def verse_number(at: int) -> int:
    """The number in its chapter of the verse at a position."""
    return chapter_and_verse(at)[1]


def _italic(terms: re.Pattern[str], text: str) -> Markup:
    return Markup().join(Markup("<i>{}</i>").format(one) if at % 2 else one for at, one in enumerate(terms.split(text)))


FILTERS: dict[str, Callable[..., Any]] = {
    one.__name__: one
    for one in (
        mixed, prose, sentence, entry, legible, editable, cited, is_place, by_manner, figure, shade, points, embedded,
        heading, writing, verse_number, verse_id, token_id, zip, places, shortened, anchor, runs, linked, authored,
    )
}  # fmt: skip
