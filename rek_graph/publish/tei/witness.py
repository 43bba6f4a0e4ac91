"""One witness as a TEI document."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby

from rek_graph.edition.catalogue.passages import lacunae_of, verses_id
from rek_graph.edition.readings.lemmas import Hand
from rek_graph.edition.testimony.book import WitnessBook
from rek_graph.edition.witness import Description, Evidence
from rek_graph.model.books import ENGLISH
from rek_graph.model.passage import Passage
from rek_graph.model.positions import chapter_and_verse
from rek_graph.publish.tei.facsimile import Facsimile
from rek_graph.publish.tei.header import Sources, bibliography, books_title, header, taxonomy, witness_list
from rek_graph.publish.tei.markup import OPENING, block, element, field, language_of, start_tag, verse_xml_id
from rek_graph.publish.tei.mentions import References
from rek_graph.publish.tei.verses import VerseWriter

_FROM_APPARATUS = (
    "This is a reconstruction, not a transcription: the reference text with the readings for which an apparatus cites "
    "this witness. Where it was fully collated and is not cited, it is taken to agree with the reference text. "
    "Where the apparatus has another base text, a word in which the two differ unnoticed is wrong here."
)
_FROM_TRANSCRIPTION = "A full transcription of this witness was collated word by word with the reference text."
_FROM_PAGES = (
    "Lines of its pages were read by handwritten text recognition and aligned to the text. "
    "The words of an accepted line are taken as the witness's own, even where the apparatus says otherwise. "
    "A line filler is in fw; an abbreviation or a substitute for the divine name is in abbr, beside the word meant."
)
_ENCODING = (
    "In each app, lem is the reference text and rdg is the witness. Leave out lem, note and del to read the witness as "
    "it now stands; leave out lem, note and add to read its first hand. Words in supplied are the reference text's, "
    "and are not known to be the witness's. A w without ana agrees with the reference text by silence."
)
_EVIDENCE = {
    Evidence.ATTESTED: "A citation, a transcription or an accepted line gives this word.",
    Evidence.INFERRED: "The first hand differed, and is taken to have been corrected to the reference text.",
    Evidence.DOUBTFUL: "Its source doubted it, its entry is unresolved, suspect or disputed, or the base text differs.",
    Evidence.UNKNOWN: "The witness's word is lost, or was never collated.",
}


def witness_document(
    witness: Description,
    books: Sequence[WitnessBook],
    sources: Sequence[Sources],
    facsimile: Facsimile,
    references: References,
    passage: Passage | None = None,
    assume_complete: bool = False,
    remarks: Mapping[str, str] = {},
) -> Iterator[str]:
    """The document, a book at a time."""
    cited = any(book.changes or book.extent for one in books if not (book := one.without_pages()).transcribed)
    transcribed = _FROM_TRANSCRIPTION if any(book.transcribed for book in books) else ""
    extents = (field("p", _extent(book, assume_complete)) for book in books)
    files = (field("bibl", f"Page {page.name}: from {page.file}.", type="htr") for page in facsimile.pages)
    yield OPENING
    yield header(
        f"Witness {witness.siglum}: {books_title([book.base.book for book in books])}",
        [witness_list([witness], sources), bibliography(sources, [witness.siglum], cited, files)],
        [_FROM_APPARATUS if cited else "", transcribed, _FROM_PAGES if facsimile.pages else "", _ENCODING],
        [block("samplingDecl", *extents), taxonomy({f"evidence.{name}": text for name, text in _EVIDENCE.items()})],
        [source.book for source in sources],
    )
    yield "\n"
    yield from facsimile.surfaces()
    yield f"{start_tag('text', **language_of(sources[0].book))}<body>\n"
    for book in books:
        yield book_division(book.base.book, _verses(book, VerseWriter(book, facsimile, references, remarks), passage))
    yield "</body></text>\n"
    if entities := references.stand_off():
        yield entities + "\n"
    yield "</TEI>\n"


def book_division(book: str, verses: Iterable[tuple[int, str]]) -> str:
    """A book's `div`, from pieces of XML and the verse that each belongs to."""
    lines = [start_tag("div", type="book", n=book, **language_of(book))]
    for chapter, own in groupby(verses, lambda pair: chapter_and_verse(pair[0])[0]):
        lines += f'<div type="chapter" n="{chapter}">', *(xml for _, xml in own), "</div>"
    return "\n".join([*lines, "</div>\n"])


def verse_block(name: str, content: str) -> str:
    """A verse's `ab`, from its id."""
    return f'<ab type="verse" n="{name}" xml:id="v.{name}">{content}</ab>'


def _verses(book: WitnessBook, writer: VerseWriter, passage: Passage | None) -> Iterator[tuple[int, str]]:
    present, first = (
        [verse for verse in book.full_order(hand) if not passage or passage.holds(verse)]
        for hand in (Hand.PRESENT, Hand.FIRST)
    )
    if moved := [then for now, then in zip(present, first, strict=True) if now != then]:
        pointers = (element("ptr", target="#" + verse_xml_id(verse)) for verse in moved)
        yield present[0], element("listTranspose", element("transpose", *pointers), n="first-hand")
    for known, run in groupby(present, book.knows):
        if known:
            yield from ((verse, verse_block(book.base.names[verse], writer.content(verse))) for verse in run)
        else:
            lost = list(run)
            yield lost[0], element("gap", reason="not-collated", unit="verse", quantity=len(lost), n=verses_id(lost))


def _extent(book: WitnessBook, assume_complete: bool) -> str:
    name, extent = ENGLISH[book.base.book], book.without_pages().extent
    if extent is None:
        return f"{name}: not fully collated, so only the words that are cited or read on its pages are known."
    if assume_complete:
        return f"{name}: assumed to be complete, so every silence is taken as agreement."
    how = "transcribed" if extent.transcribed else "fully collated"
    how += ", as inferred from its citations" if extent.inferred else ""
    stated, inferred = lacunae_of(extent, list(book.base.reference))
    how += f". Stated lacunae: {', '.join(stated)}" if stated else ""
    how += f". Lacunae inferred from long silences: {', '.join(inferred)}" if inferred else ""
    return f"{name}: {how}."
