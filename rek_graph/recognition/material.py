"""Gathering from the graph what a model is to be trained and judged on."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from rek_graph.errors import InputError, RekError
from rek_graph.model.alphabets import HEBREW
from rek_graph.pages.align import storage as alignments
from rek_graph.pages.align.lines import AlignedLine
from rek_graph.pages.align.objections import Objection
from rek_graph.pages.align.spelling import is_spelled
from rek_graph.pages.align.verdicts import align_pages
from rek_graph.pages.page import Page
from rek_graph.pages.truth import validation_pages
from rek_graph.recognition.schedule import Material, held_out_share, training_pages
from rek_graph.recognition.transcription import same_pages
from rek_graph.store.graph import Graph


def with_images(truth: Sequence[Page], pages: Sequence[Page]) -> list[Page]:
    """Pages that a person transcribed, each with its own image or else with that of the page of its name."""
    if truth and not any(line.polygon and HEBREW.words(line.text) for page in truth for line in page.lines):
        raise InputError(truth[0].file, "no line of the truth has both an outline and Hebrew text")
    images = {page.name: page.image for page in pages}
    found = [page if Path(page.image).is_file() else page._replace(image=images.get(page.name, "")) for page in truth]
    if lost := next((page for page in found if not page.image), None):
        raise InputError(lost.file, f"its image is not beside it, and no page {lost.name} is loaded")
    return found


def gather(graph: Graph, witness: str, pages: Sequence[Page], truth: Sequence[Page], witnesses: int = 1) -> Material:
    """The material of one of so many witnesses. The pages that `truth` transcribes are held out, or else a few."""
    chosen = training_pages(pages, witnesses)
    names = [page.name for page in chosen]
    held_out = same_pages(truth, chosen) if truth else validation_pages(names, held_out_share(len(names)))
    text = alignments.read_running_text(graph, witness)
    if not (hebrew := list(filter(is_spelled, text.words))):
        raise RekError("rek trains models only for Hebrew, and no Hebrew text is loaded")
    decided = {
        (line.page, line.line): line
        for line in alignments.read_alignment(graph, witness, pages[0].engine)
        if line.corrected or line.objection in (Objection.REJECTED, Objection.CHANGED)
    }

    def align(read: Sequence[Page]) -> list[AlignedLine]:
        lines = align_pages(read, text, partial(alignments.read_rivals, graph))
        return [decided.get((line.page, line.line), line) for line in lines]

    return Material(witness, chosen, held_out, hebrew, align)
