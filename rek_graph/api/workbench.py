"""What `rek serve` shows: one chapter, word, page or item at a time. Nothing here writes."""

import io
import os
from collections.abc import Sequence
from functools import lru_cache, partial

from rapidfuzz.distance import Levenshtein

from rek_graph import api
from rek_graph.apparatus.kennicott.parse import in_reading_order
from rek_graph.edition.catalogue.listings import Listing, read_listings
from rek_graph.edition.names import witness_named
from rek_graph.edition.reference.storage import passage_in
from rek_graph.edition.review import cases
from rek_graph.edition.review.cases import Case
from rek_graph.edition.review.decisions import Decision
from rek_graph.edition.review.items import split_item
from rek_graph.edition.review.storage import read_numbered
from rek_graph.edition.selection import EVERYTHING, Selection, sigla
from rek_graph.edition.testimony.storage import require_passage, require_witness
from rek_graph.errors import RekError
from rek_graph.model.passage import Passage
from rek_graph.model.positions import chapter_and_verse, verse_id
from rek_graph.model.table import Table
from rek_graph.pages import proofs
from rek_graph.pages.align.spelling import spelled
from rek_graph.pages.images.scans import open_scan
from rek_graph.pages.proofs import Progress, Proof
from rek_graph.spreadsheets import csv_text
from rek_graph.store.graph import Graph, Reader
from rek_graph.study import chapters, dossiers
from rek_graph.study.chapters import BothHands, Chapter, Contents, Whereabouts, read_whereabouts
from rek_graph.study.comparison import Compared, choose_compared, read_compared
from rek_graph.study.dossiers import Dossier, Variation

MAX_COMPARED_VERSES = 200
MAX_COMPARED_WITNESSES = 50
MAX_IMAGE_SIDE = 5000
"""In pixels. A larger scan is reduced for the browser."""


def contents(graph: Graph) -> list[Contents]:
    """The loaded books in order, with their chapters."""
    return graph.read(chapters.read_contents)


def chapter(graph: Graph, passage: str) -> Chapter:
    """The chapter in which a passage begins."""

    def read(reader: Reader) -> Chapter:
        wanted = _passage(reader, passage)
        (book,) = (book for book in chapters.read_contents(reader) if book.book == wanted.book)
        return Chapter(book, next(number for number in book.chapters if number >= chapter_and_verse(wanted.start)[0]))

    return graph.read(read)


def variation(
    graph: Graph, passage: str, *, spelling: bool = True, selection: Selection = EVERYTHING, either_hand: bool = True
) -> dict[int, list[Variation]]:
    """Each verse's words, with how many of the selected witnesses differ at each, in either hand or the selected."""
    selection = selection._replace(spelling=spelling and selection.spelling)
    return graph.read(lambda r: dossiers.read_variation(r, passage_in(r, passage), selection, either_hand))


def dossier(graph: Graph, word: str, *, selection: Selection = EVERYTHING, either_hand: bool = True) -> Dossier:
    """The entries, selected witnesses and mentions of a word such as `Ruth.1.2.3`."""
    _, at = split_item(word)
    if at is None:
        raise RekError(f"{word} is not a word, such as Ruth.1.2.3")
    return graph.read(partial(dossiers.read_dossier, at=at, selection=selection, either_hand=either_hand))


def listings(graph: Graph) -> list[Listing]:
    """Every witness's description, and the books in which it has text."""
    return graph.read(read_listings)


def both_hands(graph: Graph, witness: str, passage: str) -> list[BothHands]:
    """A witness's verses as they stand and as they were first written, or none if nothing is known there."""
    return graph.read(lambda r: chapters.read_hands(r, require_witness(r, witness), _passage(r, passage)))


def whereabouts(graph: Graph, witness: str) -> Whereabouts:
    """By book and chapter, where a witness has text: whether it is `collated` there, or only `cited`."""
    return graph.read(lambda reader: read_whereabouts(reader, require_witness(reader, witness)))


def compare(
    graph: Graph, witnesses: str, passage: str, *, hand: str | None = None, selection: Selection = EVERYTHING
) -> Compared:
    """Align witnesses such as `1, 4, 18`, or those of a selection that the book has, in every verse of a passage.

    Each cell's state is against the reference text, not the majority.
    """
    named, wanted = sigla(witnesses.strip(" ,") or selection.witnesses), _passage(graph, passage)
    selection = selection._replace(witnesses=named, hand=hand or selection.hand)
    chosen = graph.read(partial(choose_compared, selection=selection, book=wanted.book))
    if not selection.narrows or not 0 < len(chosen.witnesses) <= MAX_COMPARED_WITNESSES:
        too_many = f", not {len(chosen.witnesses)}" * selection.narrows
        raise RekError(f"choose from 1 to {MAX_COMPARED_WITNESSES} witnesses{too_many}; `rek collate` takes more")
    if sum(wanted.holds(at) for (at,) in graph.select("Verse", ["position"], book=wanted.book)) > MAX_COMPARED_VERSES:
        raise RekError(f"choose a passage of up to {MAX_COMPARED_VERSES} verses; `rek collate` takes more")
    found = api.collation.collate_witnesses(
        graph, chosen.witnesses, passage, hand=selection.hand, source=selection.source or None, every_verse=True
    )
    return graph.read(partial(read_compared, chosen=chosen, passage=wanted, collation=found))


def transcriptions(graph: Graph) -> dict[tuple[str, str], list[Progress]]:
    """The pages of each witness and engine, with their lines counted by state."""
    return graph.read(proofs.read_all_progress)


def boxed_pages(graph: Graph) -> dict[tuple[str, str], list[str]]:
    """The pages of each witness and engine that have letter boxes."""
    return proofs.read_boxed_pages(graph)


def first_on_pages(graph: Graph, witness: str) -> str | None:
    """The id of the earliest verse that is aligned on a witness's pages."""
    ((verse,),) = graph.traverse("first-aligned-verse", witness=witness_named(graph, witness))
    return verse_id(verse) if verse else None


def proof(graph: Graph, witness: str, page: str | None = None, engine: str | None = None) -> Proof:
    """A page, by default the first, with its lines' outlines, alignment and decisions."""
    return graph.read(lambda reader: proofs.read_proof(reader, witness_named(reader, witness), page, engine))


def page_image(graph: Graph, witness: str, page: str, engine: str | None = None) -> bytes:
    """A loaded page's image as JPEG. It is made from the pixels, so nothing else in the file comes with it."""
    path = graph.read(
        lambda reader: proofs.read_imaged_page(reader, witness_named(reader, witness), page, engine)
    ).image
    return _jpeg(path, os.stat(path).st_ctime_ns)


def differences(htr: str, text: str) -> tuple[list[tuple[str, bool]], list[tuple[str, bool]]]:
    """The HTR's consonants and a text, each in pieces, with whether the other has something else there."""
    read = spelled(htr) or htr
    bare = spelled(text)  # an accent is no difference
    steps = Levenshtein.opcodes(read, bare if len(bare) == len(text) else text)
    return (
        [(read[step.src_start : step.src_end], step.tag != "equal") for step in steps],
        [(text[step.dest_start : step.dest_end], step.tag != "equal") for step in steps],
    )


def case(graph: Graph, item: str) -> Case:
    """An entry such as `Ruth.1.1#3` or a reference word, with its verses' words and its place in the queue."""
    found = graph.read(partial(cases.read_case, name=item, decisions=api.review.standing_on(graph, item)))
    text = legible(found.item.text, bool(found.lemma and found.lemma.reversed))
    return found._replace(item=found.item._replace(text=text))


def legible(printed: str, reverse: bool) -> str:
    """An entry with each phrase in reading order."""
    return in_reading_order(printed, reverse=reverse)


def legible_texts(graph: Graph, texts: Sequence[tuple[str, str]]) -> list[str]:
    """The same for entries that may no longer be loaded, each given with its book. With no book, a text is kept."""
    turned = cases.read_reversed(graph, {book for book, _ in texts})
    return [legible(text, book in turned) for book, text in texts]


def decision(graph: Graph, number: int) -> Decision:
    """The decision with this number."""
    return read_numbered(graph, [number])[0]


def item_of(graph: Graph, decided: Decision) -> str | None:
    """The id of the entry or reference word that a decision is about, if that is still loaded."""
    return api.review.outcomes(graph, [decided.id])[0].item or None


def engines_with_line(graph: Graph, decided: Decision) -> list[str]:
    """The transcriptions that have the line that a decision is about, first those that read it as it was decided."""
    return proofs.engines_with_line(graph, decided)


def as_csv(table: Table) -> str:
    """A table as a file for a spreadsheet."""
    rows = ([" ".join(map(str, cell)) if isinstance(cell, list) else cell for cell in row] for row in table.rows)
    return csv_text(table.columns, rows)


def _passage(reader: Reader, text: str) -> Passage:
    if wanted := require_passage(reader, text):
        return wanted
    raise RekError("name a passage, such as Ruth 1 or Ruth 1:1-5")


@lru_cache(maxsize=4)
def _jpeg(path: str, changed: int) -> bytes:
    """`changed` keeps an image that was replaced from being remembered."""
    scan, out = open_scan(path), io.BytesIO()
    scan.thumbnail((MAX_IMAGE_SIDE, MAX_IMAGE_SIDE))
    scan.info.clear()
    scan.save(out, "JPEG", quality=88)
    return out.getvalue()
