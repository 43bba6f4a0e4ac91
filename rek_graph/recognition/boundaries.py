"""How far the boundaries of words lie from those in an ALTO or PAGE file that a person corrected."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Indel

from rek_graph import files
from rek_graph.errors import InputError
from rek_graph.model.alphabets import HEBREW
from rek_graph.pages.formats.alto import alto_box
from rek_graph.pages.formats.markup import blamed
from rek_graph.pages.geometry import Box, parse_points, pixel
from rek_graph.xmlfiles import Element, local_name, parse_xml

BoxedWords = Sequence[tuple[str, Box]]
"""The consonants and the box of each word of a line."""


class BoundaryError(NamedTuple):
    """The error at the `left` edges of words, at the `right` ones, or at `both`.

    `absolute` is its mean size in pixels and `signed` its mean, positive to the right. `letters` is `absolute` in
    widths of a letter. The last two are the shares of boundaries within half a letter's width, and within one.
    """

    side: str
    boundaries: int
    absolute: float
    signed: float
    letters: float
    within_half: float
    within_one: float


def boundary_errors(lines: Iterable[tuple[BoxedWords, BoxedWords]]) -> list[BoundaryError]:
    """The errors in pairs of found and correct lines, over the words that both have.

    A letter's width is the mean in the correct line.
    """
    rows = []
    for found, correct in lines:
        width = sum(box.width for _, box in correct) / max(1, sum(len(text) for text, _ in correct))
        for at, to, size in Indel.editops(
            [text for text, _ in found], [text for text, _ in correct]
        ).as_matching_blocks():
            for (_, ours), (_, theirs) in zip(found[at : at + size], correct[to : to + size], strict=True):
                rows.append((ours.left - theirs.left, ours.right - theirs.right, max(width, 1)))
    if not rows:
        return []
    table = np.array(rows, float)
    errors = []
    for side, pixels in (("left", table[:, :1]), ("right", table[:, 1:2]), ("both", table[:, :2])):
        letters = abs(pixels) / table[:, 2:]
        means = (abs(pixels), pixels, letters, letters <= 0.5, letters <= 1)
        errors.append(BoundaryError(side, pixels.size, *(round(float(values.mean()), 4) for values in means)))
    return errors


def read_word_boxes(path: Path) -> tuple[tuple[int, int], dict[str, BoxedWords]]:
    """The size of the page, which is 0 if not given, and the words that have a box, by their line's id."""
    root = parse_xml(files.read_bytes(path), str(path))
    page = root.find(".//{*}Page")
    if local_name(root) not in ("alto", "PcGts") or page is None:
        raise InputError(path, "this is not an ALTO or PAGE file")
    with blamed(str(path), page):
        size = pixel(page.get("WIDTH") or page.get("imageWidth")), pixel(page.get("HEIGHT") or page.get("imageHeight"))
    lines: dict[str, BoxedWords] = {}
    for line in page.iter("{*}TextLine"):
        with blamed(str(path), line):
            words = [(_text(word), _box(word)) for word in line.iterchildren("{*}String", "{*}Word")]
        if boxed := [(text[0], box) for text, box in words if box and len(text) == 1]:
            lines[line.get("ID") or line.get("id", "")] = boxed
    if not lines:
        raise InputError(path, "no word in this file has a box")
    return size, lines


def _text(word: Element) -> list[str]:
    return HEBREW.words(word.get("CONTENT") or word.findtext("{*}TextEquiv/{*}Unicode") or "")


def _box(word: Element) -> Box | None:
    if (outline := word.find("{*}Coords")) is not None:
        points = parse_points(outline.get("points"))
        return Box.of(points) if points else None
    return box if (box := alto_box(word)).width > 0 else None
