"""Naming a span of words, and finding it again when its verse has been corrected or loaded from another edition."""

import re
from collections.abc import Sequence

from rek_graph.edition.review.decisions import Decision
from rek_graph.model.aligner.columns import equal_pairs
from rek_graph.model.locations import read_identifier
from rek_graph.model.positions import STEP, book_of, position_of, token_id, verse_of
from rek_graph.model.text import Reference, words_between


def read_span(name: str) -> tuple[int, int] | None:
    """The first and last position of `Ruth.1.1.3`, `Ruth.1.1.3-5` or `Ruth.1.1.19-1.2.2`, if a name is such."""
    first, *rest = re.split(r"\s*[-\u2013]\s*", name, maxsplit=1)
    parts = rest[0].split(".") if rest else []
    last = ".".join([*first.split(".")[: 4 - len(parts)], *parts])
    start, end = (found.word if (found := read_identifier(one)) else None for one in (first, last))
    return (start, end) if start and end and book_of(start) == book_of(end) else None


def span_name(first: int, last: int) -> str:
    """It has both ends even for one word, whose id alone names the item that corrects the reference text."""
    return f"{token_id(first)}-{last % STEP if verse_of(first) == verse_of(last) else token_id(last).partition('.')[2]}"


def verses_around(reference: Reference, first: int, last: int) -> dict[int, str]:
    """The words of the verses that a span touches, by position."""
    return dict(words_between(reference, verse_of(first), verse_of(last) + STEP))


def find_span(decision: Decision, reference: Reference) -> tuple[int, ...]:
    """Where a decision's words stand now, or nothing if they are gone or it is not sure which they are.

    The verse as the editor saw it is aligned with the verse as it is, from its beginning and again from its end. The
    two differ where one of two like words has come or gone, and then nobody can say which was meant.
    """
    first, count = position_of(decision.subject), len(decision.about.split())
    now, then = verses_around(reference, first, position_of(decision.at)), decision.footing.split()
    positions, words, own = list(now), list(now.values()), range(first % STEP - 1, first % STEP - 1 + count)
    if words == then:
        return tuple(positions[own.start : own.stop])
    forwards = dict(equal_pairs(then, words))
    backwards = {len(then) - 1 - a: len(words) - 1 - b for a, b in equal_pairs(then[::-1], words[::-1])}
    found = [forwards[at] for at in own if at in forwards and forwards[at] == backwards.get(at)]
    whole = len(found) == count and found[-1] - found[0] == count - 1
    return tuple(positions[at] for at in found) if whole and 2 * len(forwards) >= len(then) else ()


def overlap(one: Sequence[int], other: Sequence[int]) -> bool:
    """Whether two spans share a word."""
    return bool(one and other) and one[0] <= other[-1] and other[0] <= one[-1]


def come_to_the_same(reference: Reference, *changes: tuple[int, int, str]) -> bool:
    """Whether changes, each a start, a stop and the words put there, give one text, however much each quotes."""
    around = verses_around(reference, min(start for start, _, _ in changes), max(stop for _, stop, _ in changes))
    texts = {
        (*(around[at] for at in around if at < start), *text.split(), *(around[at] for at in around if at >= stop))
        for start, stop, text in changes
    }
    return len(texts) == 1
