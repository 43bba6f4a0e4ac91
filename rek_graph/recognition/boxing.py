"""Word and letter boxes for lines whose text is known."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from PIL import Image

from rek_graph.pages.align.spelling import is_spelled
from rek_graph.pages.boxes.letters import LineBoxes, in_words
from rek_graph.pages.geometry import outlined
from rek_graph.pages.page import Line
from rek_graph.recognition.forced import MIN_FIT, force
from rek_graph.recognition.letters import Sighting, cut_letters
from rek_graph.recognition.lines import PADDING
from rek_graph.recognition.strips import straighten

if TYPE_CHECKING:
    from rek_graph.recognition.recogniser import Recogniser


def find_boxes(recogniser: "Recogniser", pages: Iterable[tuple[str, Image.Image, Sequence[Line]]]) -> list[LineBoxes]:
    """The boxes of the lines of some pages, each given by its name, its scan and lines that hold their true text.

    A line whose text does not fit its image comes back with no words. One with no outline or not in Hebrew does
    not come back, nor one whose letters could not be told apart in its ink.
    """
    misfits, places, sightings = [], [], []
    for name, scan, lines in pages:
        fitting, scan = [], recogniser.prepared(scan)
        for line in lines:
            if not is_spelled(line.text) or (crop := recogniser.cut(scan, line)) is None:
                continue
            peaks, fit = force(recogniser.emissions(crop), line.text)
            if fit < MIN_FIT:
                misfits.append(LineBoxes(name, line.id, (), fit))
                continue
            fitting.append(
                (outlined(line, scan.size), (peaks * crop.shape[2] - PADDING) / (crop.shape[2] - 2 * PADDING))
            )
            places.append((LineBoxes(name, line.id, (), fit), scan.size))
        if not fitting:
            continue
        for (line, shares), strip in zip(fitting, straighten(scan, [line for line, _ in fitting]), strict=True):
            sightings.append(Sighting(strip, line.text, strip.start + shares * (strip.stop - strip.start)))
    boxed = []
    for (place, size), seen, spans in zip(places, sightings, cut_letters(sightings), strict=True):
        if spans is None:
            continue
        boxes = (
            seen.strip.box(letter, a, b, size) for letter, (a, b) in zip(seen.letters, spans.tolist(), strict=True)
        )
        boxed.append(place._replace(words=in_words(seen.text, boxes)))
    return boxed + misfits
