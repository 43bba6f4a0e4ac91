"""Merging several engines' transcriptions of a page, character by character. The truth plays no part."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from statistics import fmean

from rapidfuzz.distance import Levenshtein

from rek_graph.pages.evaluate.pairing import Pairing, pair_lines
from rek_graph.pages.evaluate.rates import comparable
from rek_graph.pages.formats.confidences import ReadText, per_character
from rek_graph.pages.page import Page

_UNSTATED = 0.8
"""The confidence of an engine that gives none."""


def vote_on_page(pages: Sequence[Page]) -> Page:
    """The lines of the engine that is most like the others, with the text that most engines read there."""
    pairings = [[pair_lines(page, other) for other in pages] for page in pages]
    chosen = min(range(len(pages)), key=lambda at: sum(map(_disagreement, pairings[at])))
    readings: dict[str, list[ReadText]] = defaultdict(list)
    for page, pairing in zip(pages, pairings[chosen], strict=True):
        known = {
            text: per_character(text, [(line.text, line.confidences)])
            for line in page.lines
            if (text := comparable(line.text))
        }
        for pair in pairing.pairs:
            if pair.htr:
                readings[pair.line].append((pair.htr, known.get(pair.htr, ())))
    lines = (line._replace(text=vote(readings[line.id]), confidences=()) for line in pages[chosen].lines)
    return pages[chosen]._replace(lines=tuple(lines))


def vote(readings: Sequence[ReadText]) -> str:
    """The majority's character at each place. Between equal numbers of engines, confidence decides."""
    if not readings:
        return ""
    centre = min(
        sorted(text for text, _ in readings),
        key=lambda text: sum(Levenshtein.distance(text, other) for other, _ in readings),
    )
    places: list[dict[str, list[float]]] = [defaultdict(list) for _ in range(2 * len(centre) + 1)]
    for reading in readings:
        for place, (characters, confidence) in zip(places, _against(centre, reading), strict=True):
            place[characters].append(confidence)
    return "".join(max(place, key=lambda text: (len(place[text]), sum(place[text]), text)) for place in places)


def _against(centre: str, reading: ReadText) -> Iterator[tuple[str, float]]:
    """What a reading has before, at and after each character of the centre, with its confidence."""
    text, confidences = reading
    taken: list[list[int]] = [[] for _ in range(2 * len(centre) + 1)]
    for block in Levenshtein.opcodes(centre, text):
        for step, at in enumerate(range(block.dest_start, block.dest_end)):
            taken[2 * block.src_start if block.tag == "insert" else 2 * (block.src_start + step) + 1].append(at)
    # The line's own confidence counts too: a sure letter in a garbled line is worth little.
    overall = fmean(confidences or [_UNSTATED])
    for place in taken:
        sure = min(confidences[at] for at in place) if place and confidences else overall
        yield "".join(text[at] for at in place), sure * overall


def _disagreement(pairing: Pairing) -> int:
    return sum(Levenshtein.distance(pair.truth, pair.htr) for pair in pairing.pairs) + sum(map(len, pairing.outside))
