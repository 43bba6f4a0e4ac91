"""Word and letter boxes: finding them, reading them, and measuring them."""

from collections.abc import Collection
from functools import partial
from typing import NamedTuple

from rek_graph import files
from rek_graph.edition.names import witness_named
from rek_graph.errors import InputError, RekError
from rek_graph.pages.align.spelling import is_spelled
from rek_graph.pages.align.storage import aligned_engine
from rek_graph.pages.boxes import storage as stored
from rek_graph.pages.boxes.letters import LineBoxes
from rek_graph.pages.images.scans import page_scan
from rek_graph.pages.page import Page
from rek_graph.pages.storage import read_layouts
from rek_graph.progress import track
from rek_graph.recognition.boundaries import BoundaryError as BoundaryError
from rek_graph.recognition.boundaries import boundary_errors, read_word_boxes
from rek_graph.recognition.extra import require_kraken
from rek_graph.recognition.lines import SQUARE_MODEL
from rek_graph.recognition.storage import read_digests
from rek_graph.recognition.transcription import all_read_by
from rek_graph.store.graph import Graph


class Boxed(NamedTuple):
    """What was boxed on a page. The text of its `misfits` is not what their image shows.

    The `unboxed` lines stay accepted, but have no outline, or their ink did not bear out the boxes.
    """

    page: str
    lines: int
    words: int
    letters: int
    misfits: int
    unboxed: int = 0


def find(graph: Graph, witness: str, model: files.StrPath | None = None, engine: str | None = None) -> list[Boxed]:
    """Align each accepted line's text to its image with a Kraken model, and store its word and letter boxes.

    A line whose text does not fit its image gets none, and goes to review unless a person decided on it. The `model`
    may be left out if the pages were read with rek's own.
    """
    require_kraken()
    witness = witness_named(graph, witness)
    pages = graph.read(
        lambda reader: stored.read_lines_to_box(reader, witness, aligned_engine(reader, witness, engine))
    )
    if not pages:
        raise RekError(f"no line of {witness} is accepted; run `rek align {witness}` first")
    if not any(is_spelled(line.text) for page in pages for line in page.lines):
        raise RekError(f"letters are boxed only in Hebrew, and the pages of {witness} are in another script")
    if not any(line.polygon for page in pages for line in page.lines):
        raise RekError(f"the accepted lines of {witness} have no outlines; `rek transcribe` finds them")
    if model is None and not all_read_by(read_digests(graph, witness, pages[0].engine), SQUARE_MODEL):
        raise RekError(f"give --model: the pages of {witness} were not read with the model that comes with rek")
    model = model or SQUARE_MODEL
    from rek_graph.recognition.boxing import find_boxes
    from rek_graph.recognition.recogniser import Recogniser

    scans = ((page.name, page_scan(page), page.lines) for page in track(pages, "Aligning to the images"))
    boxed = find_boxes(Recogniser.load(model), scans)
    if 2 * (misfits := sum(not line.words for line in boxed)) > (lines := sum(len(page.lines) for page in pages)):
        cause = "this model cannot read the hand, or the images are not those of the pages"
        raise InputError(model, f"{misfits} of {lines} lines do not fit: {cause}; no boxes were stored")
    graph.write(partial(stored.store_boxes, witness=witness, pages=pages, boxed=boxed))
    by_page: dict[str, list[LineBoxes]] = {page.name: [] for page in pages}
    for line in boxed:
        by_page[line.page].append(line)
    return [_counted(page, by_page[page.name]) for page in pages]


def _counted(page: Page, lines: list[LineBoxes]) -> Boxed:
    words, misfits = [word for line in lines for word in line.words], sum(not line.words for line in lines)
    letters = sum(len(word.letters) for word in words)
    return Boxed(page.name, len(lines) - misfits, len(words), letters, misfits, len(page.lines) - len(lines))


def read(
    graph: Graph, witness: str, engine: str | None = None, pages: Collection[str] | None = None
) -> list[LineBoxes]:
    """The stored boxes of a witness's lines, in order, leaving out those whose text or geometry has changed since."""
    return list(
        graph.read(lambda reader: stored.read_boxes(reader, witness_named(reader, witness), engine, pages)).values()
    )


def measure(graph: Graph, witness: str, corrected: files.Paths, engine: str | None = None) -> list[BoundaryError]:
    """How far the stored words' left and right edges lie from those in corrected ALTO or PAGE files.

    A file is matched to its page by its name, a line by its id, and a word by its letters.
    """
    witness = witness_named(graph, witness)
    engine, pairs = aligned_engine(graph, witness, engine), []
    paths = files.find(corrected, (".xml",))
    found = {(line.page, line.line): line for line in read(graph, witness, engine, [path.stem for path in paths])}
    sizes = {page.name: (page.width, page.height) for page in read_layouts(graph, witness, engine)}
    for path in paths:
        size, lines = read_word_boxes(path)
        ours = [(found[key], words) for line, words in lines.items() if (key := (path.stem, line)) in found]
        if not ours:
            raise InputError(path, f"none of its lines has boxes on a page of {witness} named {path.stem}")
        if all(size) and all(sizes[path.stem]) and size != sizes[path.stem]:
            raise InputError(path, "its page has another size than the stored one, so the boxes cannot be compared")
        pairs += [([(word.text, word.box) for word in line.words], words) for line, words in ours]
    if not (errors := boundary_errors(pairs)):
        raise InputError(paths[0], "its words are not those of the stored lines")
    return errors
