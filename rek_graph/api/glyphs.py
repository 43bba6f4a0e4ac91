"""Every instance of a letter or a pair of letters in a witness, grouped by shape."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from pathlib import Path

from PIL import Image

from rek_graph import files
from rek_graph.edition.names import witness_named
from rek_graph.errors import RekError
from rek_graph.model.aligner.readings import pair_words
from rek_graph.model.positions import book_of, verse_id
from rek_graph.model.sigla import siglum
from rek_graph.pages.align.storage import aligned_engine, read_alignment, read_running_text
from rek_graph.pages.boxes.letters import Glyph as Glyph
from rek_graph.pages.boxes.storage import read_boxes
from rek_graph.pages.geometry import Box
from rek_graph.pages.images.scans import page_scan
from rek_graph.pages.page import Page
from rek_graph.pages.storage import read_layouts
from rek_graph.progress import track
from rek_graph.recognition import sheets
from rek_graph.recognition.shapes import group_by_shape
from rek_graph.store.graph import Graph, Reader

MAX_GROUPS = 50

_Found = tuple[str, str, str, str, Box]


def find(
    graph: Graph,
    witness: str,
    letters: str,
    engine: str | None = None,
    *,
    groups: int | None = None,
    pages: Collection[str] | None = None,
) -> list[Glyph]:
    """The instances of a letter, or of two within a word: the commonest shape first, and of each the most typical.

    It needs the stored boxes and the pages' images, but not Kraken. `letters` may also be names, as in `alef-lamed`.
    """
    witness, letters = witness_named(graph, witness), sheets.letters_named(letters)
    if groups is not None and not 1 <= groups <= MAX_GROUPS:
        raise RekError(f"ask for 1 to {MAX_GROUPS} groups")
    layouts, found = graph.read(lambda reader: _read(reader, witness, letters, engine, pages))
    boxes = defaultdict(list)
    for page, *_, box in found:
        boxes[page].append(box)
    images: list[Image.Image] = []
    for name, own in track(boxes.items(), "Cutting glyphs"):
        scan = page_scan(layouts[name])
        images += [sheets.cut_glyph(scan, box) for box in own]
    ordered = [(group, at) for group, members in enumerate(group_by_shape(images, groups), 1) for at in members]
    return [Glyph(number, group, *found[at], images[at]) for number, (group, at) in enumerate(ordered, 1)]


def write_sheets(
    glyphs: Sequence[Glyph], witness: str, letters: str, out: files.StrPath, *, force: bool = False
) -> list[Path]:
    """Write numbered contact sheets as PNG, and an HTML page that names each glyph's place. The page comes first."""
    return sheets.write_sheets(glyphs, siglum(witness), sheets.letters_named(letters), Path(out), force)


def _read(
    reader: Reader, witness: str, letters: str, engine: str | None, pages: Collection[str] | None
) -> tuple[dict[str, Page], list[_Found]]:
    engine = aligned_engine(reader, witness, engine)
    layouts = {page.name: page for page in read_layouts(reader, witness, engine)}
    if unknown := sorted(set(pages or ()) - layouts.keys()):
        raise RekError(f"{witness} has no page {unknown[0]}")
    if not (boxed := read_boxes(reader, witness, engine, pages)):
        raise RekError(f"these lines of {witness} have no letter boxes; run `rek boxes {witness}` first")
    lines = [
        line
        for line in read_alignment(reader, witness, engine, pages)
        if (line.page, line.line) in boxed and letters in line.truth
    ]
    text = read_running_text(reader, witness, sorted({book_of(line.verse) for line in lines if line.verse}))
    found = []
    for line in lines:
        start = text.verse_starts.get(line.verse, 0) + line.offset
        verses = text.verses[start : start + len(line.aligned.split())].tolist() if line.verse else []
        for word, at in zip(boxed[line.page, line.line].words, _counterparts(line.truth, line.aligned), strict=True):
            verse = verse_id(verses[at]) if 0 <= at < len(verses) else ""
            found += [
                (line.page, line.line, verse, word.text, Box.around(word.letters[first : first + len(letters)]))
                for first in range(len(word.text))
                if word.text.startswith(letters, first)
            ]
    return layouts, found


def _counterparts(truth: str, aligned: str) -> list[int]:
    """For each word of a line's truth, which a person may have corrected, the nearest of its aligned words."""
    words = aligned.split()
    return [at for at, _ in pair_words(words, truth.split())] if words else [0] * len(truth.split())
