"""Where the printed reference text differs from the loaded one."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from rek_graph.apparatus.printed.storage import PrintedText
from rek_graph.model.aligner.differences import best_groups, differing
from rek_graph.model.alphabets import HEBREW
from rek_graph.model.positions import STEP
from rek_graph.model.text import Reference, words_between

LONGEST_DIFFERENCE = 4
"""In words. A longer one is a line that the recogniser lost or garbled."""
_EDGE = 40
"""How many letters show where in a verse a page begins or ends."""


class PrintedWord(NamedTuple):
    """A page's `printed` words stand for the `loaded` one at `position`. They are None where it cannot be compared."""

    position: int
    loaded: str
    printed: str | None
    line: int


def differences(page: PrintedText, reference: Reference) -> Iterator[PrintedWord]:
    """One for each word of the loaded text that the page does not have as it is."""
    kept = [at for at, word in enumerate(page.words) if word not in HEBREW.paragraph_marks]
    printed, lines = [page.words[at] for at in kept], [page.lines[at] for at in kept]
    there = list(words_between(reference, page.verse, page.last_verse + STEP))
    before = _words_left_out([word for _, word in there], printed, len(reference.get(page.verse, ())))
    after = _words_left_out([word for _, word in there[::-1]], printed[::-1], len(reference.get(page.last_verse, ())))
    there = there[before : len(there) - after]
    loaded = [word for _, word in there]
    for own, theirs in differing(printed, loaded) if loaded else ():
        start, stop, first, last = theirs.start, theirs.stop, own.start, own.stop
        line = lines[min(first, len(lines) - 1)]
        if max(stop - start, last - first) > LONGEST_DIFFERENCE:
            yield PrintedWord(*there[min(start, len(there) - 1)], None, line)
        elif start < stop:
            shares = _shared_out(loaded[start:stop], printed[first:last])
            yield from (
                PrintedWord(at, word, share, line)
                for (at, word), share in zip(there[start:stop], shares, strict=True)
                if share != word
            )
        # A lone letter is a verse's number or a speck.
        elif added := [word for word in printed[first:last] if len(word) > 1]:
            at, word = there[max(start - 1, 0)]
            yield PrintedWord(at, word, " ".join([word, *added] if start else [*added, word]), line)


def _words_left_out(loaded: Sequence[str], printed: Sequence[str], most: int) -> int:
    """How many words of its first verse come before the page."""
    opening = " ".join(printed[:_EDGE])[:_EDGE]

    def misfit(at: int) -> tuple[int, int]:
        there = " ".join(loaded[at : at + _EDGE])[: len(opening)]
        return Levenshtein.distance(there, opening) + 2 * Levenshtein.distance(loaded[at], printed[0]), at

    return min(range(min(most, len(loaded))), key=misfit) if most and loaded and printed else 0


def _shared_out(loaded: Sequence[str], printed: Sequence[str]) -> list[str]:
    """The printed words, divided among the loaded ones so that the fewest letters differ."""

    def share(group: range) -> str:
        return " ".join(printed[group.start : group.stop])

    def score(word: range, group: range) -> int:
        return -Levenshtein.distance(loaded[word.start], share(group))

    shapes = [(1, count) for count in range(len(printed) + 1)]
    return [share(group) for _, group in best_groups(range(len(loaded)), range(len(printed)), shapes, score)]
