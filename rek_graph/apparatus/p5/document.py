"""A whole document: its text by book, its units and its witnesses."""

import copy
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from rek_graph.apparatus.p5.lacunae import lacunae
from rek_graph.apparatus.p5.locations import Label, is_inline, pointer_of
from rek_graph.apparatus.p5.markup import is_positive, readings_of
from rek_graph.apparatus.p5.text import EDITORS, RunningWords, WordStretch
from rek_graph.apparatus.p5.variants import AppReader, printed
from rek_graph.apparatus.p5.witnesses import WitnessList
from rek_graph.apparatus.source import single_spaced
from rek_graph.apparatus.units.hands import without_strangers
from rek_graph.apparatus.units.unit import SourceUnits, Unit, UnitVariant, Way
from rek_graph.edition.reference.verses import FoundVerse, gather
from rek_graph.edition.witness import Description
from rek_graph.errors import InputError
from rek_graph.model.alphabets import ALPHABETS, alphabet_in
from rek_graph.model.books import alphabet_of, book_in_file_name, find_book, own_book
from rek_graph.model.locations import NUMBER
from rek_graph.model.positions import book_of, position
from rek_graph.model.text import Book
from rek_graph.xmlfiles import XML_ID, Element, local_name

_BOOKS, _LANG = ".//{*}div[@type='book'][@n]", "{http://www.w3.org/XML/1998/namespace}lang"
_HAND_MARKS = {"#hand.first": "*", "#hand.present": "ᶜ"}
SAMPLE = 20_000
"""How many characters show a text's alphabet."""


class TeiEdition(NamedTuple):
    """What a document has, by book. In a `full` one, silence is stated to mean agreement."""

    books: dict[str, SourceUnits]
    texts: Sequence[Book] = ()
    witnesses: Sequence[Description] = ()
    full: bool = False


def read_p5(path: Path, root: Element, book: str | None = None) -> TeiEdition:
    """Every `app` gives one unit. `book` names the work, where the document does not or is to be overruled."""
    if root.find(".//{*}app") is None and root.find(".//{*}listWit") is None:
        raise InputError(path, "no apparatus found; expected <app> elements")
    for part in root.iterfind(".//{http://www.w3.org/2001/XInclude}include"):
        if any(local_name(own) in ("text", "sourceDesc") for own in part.iterancestors()):
            advice = "join the files first, as `xmllint --xinclude` does"
            raise InputError(path, f"a file that it includes is not read; {advice}", part.sourceline)
    parts = [_edition(path, own, book) for own in _by_alphabet(root)]
    books = {name: apparatus for part in parts for name, apparatus in part.books.items()}
    return parts[0]._replace(books=books, texts=[text for part in parts for text in part.texts])


def _by_alphabet(root: Element) -> Iterator[Element]:
    """A document whose books are in several languages is read once for each. Books that it names become known."""
    for division in root.iterfind(_BOOKS):
        named = division.get("n", "")
        in_ids = any(own.get("n", "").startswith(f"{named}.") for own in division.iter("{*}ab"))
        if in_ids and not named.isdecimal() and (alphabet := alphabet_in("".join(division.itertext())[:SAMPLE])):
            own_book(named, alphabet)
    languages = list(dict.fromkeys(division.get(_LANG) for division in root.iterfind(_BOOKS)))
    for language in languages if languages[1:] else ():
        part = copy.deepcopy(root)
        for division in part.findall(_BOOKS):
            if division.get(_LANG) != language:
                division.clear()
        yield part
    yield from () if languages[1:] else [root]


def _edition(path: Path, root: Element, book: str | None) -> TeiEdition:
    document = _Document(path, root, book)
    units: dict[str, list[Unit]] = defaultdict(list)
    for unit in (*document.units(), *document.unattested(), *document.notes()):
        units[book_of(unit.verse)].append(without_strangers(unit, document.is_strange))
    texts = document.books()
    own = {text.id: {at: [token.text for token in tokens] for at, tokens in text.verses.items()} for text in texts}
    books = {
        name: SourceUnits(
            sorted(units[name], key=lambda unit: unit.verse),
            list(document.witnesses.elements),
            own.get(name, {}),
            {siglum: [at for at in verses if book_of(at) == name] for siglum, verses in document.lacks.items()},
        )
        for name in {*units, *own}
    }
    return TeiEdition(books, texts, list(document.witnesses.descriptions()), document.ours)


class _Document:
    def __init__(self, path: Path, root: Element, book: str | None) -> None:
        self.path, self.root, self.witnesses = path, root, WitnessList(root)
        encoding = root.find(".//{*}variantEncoding")
        self.method = "" if encoding is None else encoding.get("method", "")
        self.text = RunningWords(list(root.iter("{*}body")) or [root], self.method)
        readings = " ".join("".join(own.itertext()) for own in root.iterfind(".//{*}rdg"))
        alphabet = alphabet_in(self.text.characters.strip()[:SAMPLE] + readings[:SAMPLE])
        if not alphabet:
            raise InputError(path, f"its text is in none of the alphabets {', '.join(ALPHABETS)}")
        self.alphabet = alphabet
        self.text.divide(alphabet)
        title = root.find(".//{*}titleStmt/{*}title")
        self.title = single_spaced("" if title is None else "".join(title.itertext()))[:100] or path.stem
        self.given = book and own_book(book, alphabet)
        self.ids = {own.get(XML_ID, ""): own for own in root.iter() if XML_ID in own.attrib}
        self.is_strange = self.witnesses.strangers(path, root)
        self.ours = root.find(".//{*}application[@ident='rek-graph']") is not None
        self.variants = AppReader(self.witnesses, alphabet, self.ids, self.ours)
        self._chapters: dict[int, set[int]] = defaultdict(set)
        for verse in self.text.verses:
            self._chapters[verse.location.verse].add(verse.location.chapter)
        self.verses = [self._position(verse.location, verse.line) for verse in self.text.verses]
        self._numbers = {verse: number for number, verse in enumerate(self.verses)}
        self.lacks: dict[str, list[int]] = defaultdict(list)
        self._stretches: dict[Element, WordStretch] = {}

    def books(self) -> list[Book]:
        found = [
            FoundVerse(book_of(at), *verse.location[1:], self.text.tokens[verse.start : stop], verse.line)
            for at, (verse, stop) in zip(self.verses, self.text.bounds(), strict=True)
        ]
        return gather(self.path, self.title, found) if found else []

    def units(self) -> Iterator[Unit]:
        """An app that says nothing by itself, as in a note or inside a reading, is kept as a note."""
        last = Unit(self.verses[0], self.verses[0], "", "", 0, at=0) if self.verses else None
        for app in self.root.iter("{*}app"):
            within = any(local_name(own) in ("rdg", "note") for own in app.iterancestors())
            unit = self._in_text(app) or self._located(app) if not within or app in self.text.offsets else None
            if unit is None and last is None:
                raise InputError(
                    self.path, 'this <app> has no place; give it one, such as loc="Eph 1:1"', app.sourceline
                )
            if unit is None and last:
                lemma = self.variants.lemma(app)
                variants, _ = self.variants.of(app, lemma, False, ("", ""))
                unit = last._replace(printed=printed(lemma, variants), file=self.path.name, line=app.sourceline or 0)
                aside = within or any(local_name(own) in ("front", "teiHeader") for own in app.iterancestors())
                unit = unit._replace(variants=(), positive=False)
                if not aside:
                    unit = unit._replace(lemma=(), at=None, variants=variants, error="it does not say where it stands")
            if unit:
                yield (last := unit)

    def unattested(self) -> Iterator[Unit]:
        """Units for the words that the editor supplied, and for those that a witness has lost of a verse."""
        for element, offsets in self.text.offsets.items():
            if local_name(element) in EDITORS and (silent := self._silent_about(element)):
                stretch = self.text.stretch(*offsets)
                if stretch.start < stretch.stop:
                    yield self._unit(stretch, element, [UnitVariant(Way.LOST, (), silent, "supplied by the editor")])
        for name, start, stop in lacunae(self.text, self._stretches, self.witnesses):
            for number in range(self.text.verse_at(start), self.text.verse_at(stop - 1) + 1):
                first, last = self.text.words_of(number)
                if start <= first and last <= stop and not self.is_strange(name):
                    self.lacks[name].append(self.verses[number])
                else:
                    stretch = WordStretch(max(start, first), min(stop, last), number)
                    unit = self._unit(stretch, self.root, [UnitVariant(Way.LOST, (), [name], "lac.")])
                    yield unit._replace(line=self.text.verses[number].line or 0)

    def notes(self) -> Iterator[Unit]:
        """What this program's export says beside the words: the order of verses, margins, qere and remarks."""
        for note in self.root.iterfind(".//{*}ab/{*}note[@corresp][@n]"):
            verse, label = note.getparent(), note.find("{*}label")
            number, lemma = ("1", "") if label is None else (label.get("n", ""), label.text or "")
            if verse not in self.text.offsets or not re.fullmatch(NUMBER, number):
                continue
            whole, said = self.text.stretch(*self.text.offsets[verse]), note.findtext("{*}seg") or ""
            start = min(whole.start + max(int(number) - 1, 0), whole.stop - 1)
            stop = min(start + max(len(lemma.split()), 1), len(self.text.words))
            kind, words = note.get("type", ""), self.alphabet.tokens(note.findtext("{*}q") or "")
            way, mark = Way.INSTEAD if note.get("place") and not said else Way.NOTE, ""
            if kind == "verse-order":
                way, words, mark = Way.VERSE_ORDER, said.split(), _HAND_MARKS.get(note.get("ana", ""), "")
            sigla = [name + mark for name in self.witnesses.named(note, "corresp")]
            variant = UnitVariant(way, words, sigla, said or " ".join(words))
            place = kind if kind in ("margin", "qere") else "text"
            yield self._unit(WordStretch(start, stop, whole.verse), note, [variant._replace(place=place)])

    def _silent_about(self, element: Element) -> list[str]:
        """The witnesses that silence would give the words of an element of the text."""
        around = list(element.iterancestors())
        if any(
            local_name(own) in EDITORS or (local_name(own) in ("lem", "rdg") and is_positive(own)) for own in around
        ):
            return []
        readings = (one for own in around if local_name(own) == "app" for one in readings_of(own))
        named = {name for reading in readings for name in self.witnesses.named(reading)}
        return [name for name in self.witnesses.elements if name not in named]

    def _in_text(self, app: Element) -> Unit | None:
        """An app that stands in the text, or between two points of it."""
        offsets, inline = self.text.offsets, is_inline(app, self.method)
        first, last = (self.ids.get(app.get(name, "").lstrip("#")) for name in ("from", "to"))
        if first in offsets:
            opens = first in app.iterancestors() or (len(first) == 0 and not first.text)
            end = app if opens and app in offsets and offsets[first][0] <= offsets[app][0] else first
            span = offsets[first][0], offsets[last if last in offsets else end][1]
        elif inline and app in offsets:
            span = offsets[app]
        else:
            return None
        if not self.verses:
            return None
        stretch = self._stretches[app] = self.text.stretch(*span)
        lemma = self.text.words[stretch.start : stretch.stop]
        if first in offsets and last not in offsets and (stated := self.variants.lemma(app)) not in ([], lemma):
            return self._looked_for(app, self.verses[stretch.verse], self.verses[stretch.verse], stated)
        variants, positive = self.variants.of(app, lemma, inline, (stretch.before, stretch.after))
        return self._unit(stretch, app, variants)._replace(positive=positive)

    def _located(self, app: Element) -> Unit | None:
        """An app that names its verse, or merely stands in it."""
        if pointer := pointer_of(app):
            first, last = (self._position(end, app.sourceline) for end in pointer[:2])
        elif app in self.text.offsets and self.verses:
            first = last = self.verses[self.text.stretch(*self.text.offsets[app]).verse]
        else:
            return None
        unit = self._looked_for(app, first, last, self.variants.lemma(app))
        return unit._replace(at=pointer.at) if pointer and not self.verses else unit

    def _looked_for(self, app: Element, first: int, last: int, lemma: Sequence[str]) -> Unit:
        """A unit whose lemma is still to be found in its verses."""
        if (number := self._numbers.get(first)) is not None:
            self._stretches[app] = self.text.found(lemma, number)
        variants, positive = self.variants.of(app, lemma, False, ("", ""))
        return Unit(
            first, last, printed(lemma, variants), self.path.name, app.sourceline or 0, lemma, variants, positive
        )

    def _unit(self, stretch: WordStretch, element: Element, variants: Sequence[UnitVariant]) -> Unit:
        lemma = self.text.words[stretch.start : stretch.stop]
        last = self.text.verse_at(stretch.stop - 1) if lemma else stretch.verse
        place = printed(lemma, variants), self.path.name, element.sourceline or 0
        at = stretch.start - self.text.verses[stretch.verse].start
        return Unit(self.verses[stretch.verse], self.verses[last], *place, lemma, variants, at=at)

    def _position(self, location: Label, line: int | None) -> int:
        book, chapter, verse = location
        if book and self.given and book != self.given:
            raise InputError(self.path, f"its entries are about {book}, not {self.given}", line)
        if book and alphabet_of(book) is not self.alphabet:
            book = own_book(book, self.alphabet)
        if not chapter and len(self._chapters[verse]) > 1:
            raise InputError(self.path, f"several chapters have a verse {verse}; write the place as 1.{verse}", line)
        return position(book or self._book, chapter or min(self._chapters[verse], default=1), verse)

    @cached_property
    def _book(self) -> str:
        """Where no place names the book, its division does, or the name of a file without text, or the title."""
        division = self.root.find(_BOOKS)
        named = division is not None and find_book(division.get("n", ""))
        named = named or (not self.text.verses and book_in_file_name(self.path))
        return self.given or own_book(named or self.title, self.alphabet)
