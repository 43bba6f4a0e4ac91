"""The bundled sample: Jonah 1, with an invented apparatus, catalogue and pages."""

import json
import shutil
from functools import partial
from pathlib import Path

from rek_graph import api
from rek_graph.files import StrPath
from rek_graph.pages.boxes.letters import LineBoxes, in_words
from rek_graph.pages.boxes.storage import read_lines_to_box, store_boxes
from rek_graph.pages.geometry import Box
from rek_graph.pages.page import DEFAULT_ENGINE
from rek_graph.store.graph import Graph, Transaction

SAMPLE = Path(__file__).parent.parent / "sample"
EDITION = "Consonantal text (sample)"
WITNESS = "901"
"""The witness that has pages."""


def load(graph: Graph, folder: StrPath) -> None:
    """Copy the sample's files into a folder, unless they are there, then load them and align the pages."""
    folder = Path(folder)
    if not folder.exists():
        shutil.copytree(SAMPLE, folder, copy_function=shutil.copyfile)
    load_edition(graph, folder)
    api.pages.load(graph, folder / "pages", WITNESS)
    api.alignment.align(graph, WITNESS)
    graph.write(partial(_store_drawn_boxes, folder / "boxes.json"))


def load_edition(graph: Graph, folder: StrPath) -> None:
    """Load the text, apparatus and catalogue from a folder of the sample."""
    api.text.load(graph, Path(folder, "text"), edition=EDITION)
    api.apparatus.load(graph, Path(folder, "apparatus"))
    api.witnesses.load_catalogue(graph, Path(folder, "witnesses.csv"))


def _store_drawn_boxes(path: Path, transaction: Transaction) -> None:
    """The sample's letters were drawn, so their boxes are known without Kraken."""
    drawn = json.loads(path.read_text("utf-8"))
    pages, boxed = read_lines_to_box(transaction, WITNESS, DEFAULT_ENGINE), []
    for page in pages:
        for line in page.lines:
            text, numbers = drawn.get(f"{page.name}/{line.id}", ("", ()))
            if text == line.text:
                boxed.append(LineBoxes(page.name, line.id, in_words(text, map(Box._make, numbers))))
    if boxed:
        store_boxes(transaction, WITNESS, pages, boxed)
