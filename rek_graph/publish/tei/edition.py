"""The whole edition as a TEI document with a positive apparatus."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from rek_graph.edition.editing.text import Basis, Choice
from rek_graph.edition.readings.kinds import classify
from rek_graph.edition.readings.lemmas import VARIANTS, Hand, Kind
from rek_graph.edition.testimony.book import WitnessBook
from rek_graph.edition.testimony.changes import Change
from rek_graph.edition.testimony.units import PositiveUnit, UnitText, verse_units
from rek_graph.edition.witness import Description, VerseStatus
from rek_graph.model.passage import Passage
from rek_graph.model.positions import STEP, token_id, verse_id, verse_of
from rek_graph.publish.critical.model import PrintedWord
from rek_graph.publish.critical.sieve import Sieve
from rek_graph.publish.tei.header import Sources, bibliography, books_title, header, taxonomy, witness_list
from rek_graph.publish.tei.markup import OPENING, REFERENCE, element, escaped, field, language_of, start_tag, witness_id
from rek_graph.publish.tei.notes import is_note, note
from rek_graph.publish.tei.verses import plain_words
from rek_graph.publish.tei.witness import book_division, verse_block

_METHOD = (
    "The text is the reference text, except where that is the witness of a rdg and the editor chose the lem. "
    "The apparatus is made positive: each app names every witness "
    "whose words are known there, under lem if it agrees. A witness that an app does not name is unknown there. "
    "One whose words are in doubt is named only in a note.",
    "No two app elements overlap. A long omission is repeated in each app that it covers.",
    "A witDetail of the type lac names the witnesses whose silence means nothing in the book or verse that holds it.",
)
_BRACKETED, _PARAGRAPHS = re.compile(r"(\W*)(.+)"), {"פ": "open", "ס": "closed"}
_HANDS = {Hand.PRESENT: "as they now stand", Hand.FIRST: "in their first hands"}


_SELECTED = (
    "Selection: {}. A witness whose spelling is left out is named under lem, and one whose other variant is left out "
    "is not named. Outside an app, witnesses may have variants that are left out."
)


class EditedBook(NamedTuple):
    """A book's witnesses, the editor's `choices` with the `text` that results, and the `sieve` if it is selective."""

    witnesses: Sequence[WitnessBook]
    choices: Sequence[Choice] = ()
    text: Mapping[int, Sequence[PrintedWord]] = {}
    sieve: Sieve | None = None
    remarks: Mapping[str, str] = {}


class _Pointers:
    """Writes lists of witnesses in the order of their sigla."""

    def __init__(self, sigla: Iterable[str]) -> None:
        self._pointers = {siglum: "#" + witness_id(siglum) for siglum in sigla}
        self._rank = {siglum: rank for rank, siglum in enumerate(self._pointers)}

    def to(self, sigla: Iterable[str]) -> str:
        return " ".join(map(self._pointers.__getitem__, sorted(set(sigla), key=self._rank.__getitem__)))


def edition_document(
    witnesses: Sequence[Description],
    books: Iterable[EditedBook],
    sources: Sequence[Sources],
    hand: Hand = Hand.PRESENT,
    passage: Passage | None = None,
    assume_complete: bool = False,
    title: str = "",
    selected: str = "",
) -> Iterator[str]:
    """The document, a book at a time. `selected` describes the selection, if there is one."""
    sigla = [witness.siglum for witness in witnesses]
    silence = "Every silence" if assume_complete else "Only in a fully collated book, outside its lacunae, silence"
    yield OPENING
    yield header(
        title or f"The witnesses of {books_title([source.book for source in sources])}",
        [witness_list(witnesses, sources), bibliography(sources, sigla, any(source.apparatus for source in sources))],
        [
            *_METHOD,
            f"The witnesses are given {_HANDS[hand]}. {silence} is taken as agreement.",
            selected and _SELECTED.format(selected),
        ],
        [taxonomy({})],
        [source.book for source in sources],
    )
    yield f"\n{start_tag('text', **language_of(sources[0].book))}<body>\n"
    pointers = _Pointers(sigla)
    for own in (book for book in books if book.witnesses):
        base = own.witnesses[0].base
        verses = (verse for verse in base.reference if not passage or passage.holds(verse))
        division = book_division(base.book, ((verse, _verse(own, verse, hand, pointers)) for verse in verses))
        uncollated = set(sigla) - {book.siglum for book in own.witnesses if book.extent}
        yield division.replace("\n", f"\n{_lacking(uncollated, pointers)}", 1)
    yield "</body></text>\n</TEI>\n"


def _verse(edited: EditedBook, verse: int, hand: Hand, pointers: _Pointers) -> str:
    books, choices, text, sieve, remarks = edited
    reference = books[0].base.reference
    words = text.get(verse) or [PrintedWord(at, word, word) for at, word in enumerate(reference[verse], verse + 1)]
    edited_at = {word.position for word in words if word.edited}
    near = (one for one in choices if one.start < verse + STEP and verse < one.stop and one.basis is not Basis.NOTE)
    changed = [one for one in near if one.text != one.lemma or edited_at.intersection(one.positions)]
    # Silence would not show that these agree.
    cited = {book.siglum for book in books if book.status(verse) is VerseStatus.CITED}
    parts = []
    for unit in verse_units(reference[verse], verse, books, hand, [(one.start, one.stop) for one in changed]):
        lemma = [word for word in words if unit.start <= word.position < unit.stop]
        if own := [one for one in changed if one.start < unit.stop and unit.start < one.stop]:
            parts.append(_app(unit, pointers, lemma, sieve, any(one.basis is Basis.CONJECTURE for one in own)))
        elif (unit := sieve.unit(unit) if sieve else unit).varies or (
            not sieve and any(map(cited.intersection, unit.wordings.values()))
        ):
            parts.append(_app(unit, pointers, lemma, sieve))
        else:
            parts.append(_words(lemma))
        parts[-1] += _punctuation(lemma[-1]) if lemma else ""
    noted: dict[Change, list[str]] = defaultdict(list)
    for book in books:
        for change in book.cited.get(verse, ()):
            if (is_note(change) or change.kind is Kind.VERSE_ORDER) and verse_of(change.start) == verse:
                noted[change].append(book.siglum)
    for change, sigla in sorted(noted.items()):
        if not sieve or change.kind not in VARIANTS or sieve.counts(change.kind, len(sigla)):
            parts.append(note(reference, change, remarks, pointers.to(sigla)))
    for one in (one for one in choices if one.note and verse_of(one.start) == verse):
        label = field("label", one.lemma, n=one.start % STEP)
        parts.append(element("note", label, " ", field("seg", one.note, lang="mul"), type="editorial"))
    lacking = [book.siglum for book in books if book.extent and verse in book.extent.lacks]
    return verse_block(verse_id(verse), "\n".join(parts) + _lacking(lacking, pointers))


def _lacking(sigla: Collection[str], pointers: _Pointers) -> str:
    return element("witDetail", type="lac", wit=pointers.to(sigla)) if sigla else ""


def _words(words: Sequence[PrintedWord]) -> str:
    """With the punctuation between them. That after the last belongs to no reading."""
    parts: list[str] = []
    for word in (one for one in words if one.text):
        opening, rest = _BRACKETED.findall(word.printed)[0]
        parts += (
            (element("pc", escaped(opening)) if opening else "") + f"<w>{escaped(rest)}</w>",
            f"{_punctuation(word)} ",
        )
    return "".join(parts[:-1])


def _punctuation(word: PrintedWord) -> str:
    """The mark of a paragraph is a letter, and would be read as a word."""
    if word.after == " ":
        return ""
    return "".join(
        element("milestone", unit="paragraph", type=_PARAGRAPHS[sign])
        if sign in _PARAGRAPHS
        else element("pc", escaped(sign))
        for sign in word.after.split()
    )


def _app(
    unit: PositiveUnit, pointers: _Pointers, words: Sequence[PrintedWord], sieve: Sieve | None, conjecture: bool = False
) -> str:
    """The reference text is a witness like the others, so it has a `rdg` where the lemma's `words` are the editor's."""
    lemma = letters = " ".join(word.text for word in words if word.text)
    if (
        lemma and lemma == unit.lemma and any(word.edited for word in words)
    ):  # only the points differ, which no witness attests
        lemma = " ".join(word.printed for word in words)
    wordings = {UnitText(lemma): (), UnitText(unit.lemma): (), **unit.doubting_torn().wordings}
    wit = {wording: pointers.to(sigla) for wording, sigla in wordings.items()}
    wit[UnitText(unit.lemma)] = f"{wit[UnitText(unit.lemma)]} #{REFERENCE}".lstrip()
    lem = start_tag("lem", n=1, type="conjecture" * conjecture, wit=wit[UnitText(lemma)])
    children = [f"{lem}{_words(words)}</lem>"]
    near = sieve.touching(unit.start, unit.stop) if sieve and lemma == unit.lemma else ()
    stored = {one.text: one.kind for one in near if one[:2] == unit[:2]}
    stored[letters] = Kind.ORTHOGRAPHY
    kinds = {own: stored.get(own.text) or classify(letters, own.text) for own in wordings if own != UnitText(lemma)}
    for wording in _in_order(kinds, wordings):
        if wording.doubtful:
            children.append(element("note", field("q", wording.text), type="doubtful", corresp=wit[wording]))
        else:
            read = plain_words(escaped(wording.text).split())
            children.append(f'<rdg n="{len(children) + 1}" type="{kinds[wording]}" wit="{wit[wording]}">{read}</rdg>')
    last = f"-{(unit.stop - 1) % STEP}" if unit.stop - unit.start > 1 else ""
    return f'<app n="{token_id(unit.start)}{last}">{"".join(children)}</app>'


def _in_order(kinds: Mapping[UnitText, Kind], sigla: Mapping[UnitText, Sequence[str]]) -> list[UnitText]:
    """Spellings come straight after the lemma, because teiphy folds a trivial reading into the one before it."""
    return sorted(kinds, key=lambda one: (one.doubtful, kinds[one] is not Kind.VOWEL_LETTER, -len(sigla[one]), one))
