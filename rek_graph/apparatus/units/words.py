"""A book's words in one row, with the stretches that its edition marks by critical signs."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from rapidfuzz.distance import Indel

from rek_graph.apparatus.units.unit import ELLIPSIS
from rek_graph.model.alphabets import Alphabet
from rek_graph.model.positions import STEP
from rek_graph.model.text import Reference

SINGLE_SIGNS = "⸀⸁°"
"""Each stands before one word that varies."""
PAIRED_SIGNS = {"⸂": "⸃", "⸄": "⸅", "⸉": "⸊", "⸋": "⸌", "⟦": "⟧"}
SPURIOUS = "⟦"
"""It opens words that the editor prints but takes for no part of the text."""
MAX_MATCHES = 200

WordSpan = tuple[int, int]
"""From the index of one word up to that of another. Between two words, both are the same."""


class SignedWords:
    """`written` has, by position, the words that bear a critical sign."""

    def __init__(self, reference: Reference, alphabet: Alphabet, written: Mapping[int, str] = {}) -> None:
        self.reference, self.alphabet = reference, alphabet
        self.positions = [at for verse, own in reference.items() for at in range(verse + 1, verse + 1 + len(own))]
        self.words = [word for own in reference.values() for word in own]
        self.keys = self.keyed(self.words)
        self.marked: dict[WordSpan, str] = {}
        opened: dict[str, list[tuple[int, str]]] = {closing: [] for closing in PAIRED_SIGNS.values()}
        for at, word in sorted(written.items()):
            index = self.index(at)
            for sign in word:
                if sign in SINGLE_SIGNS:
                    self.marked[index, index + 1] = sign
                elif sign in PAIRED_SIGNS:
                    opened[PAIRED_SIGNS[sign]].append((index, sign))
                elif opened.get(sign):
                    start, opening = opened[sign].pop()
                    self.marked[start, index + 1] = opening

    def keyed(self, words: Sequence[str]) -> list[str]:
        """The words as they are compared."""
        return list(map(self.alphabet.key, words))

    def index(self, position: int) -> int:
        """Of the first word at or after a position."""
        return bisect_left(self.positions, position)

    def verses(self, first: int, last: int) -> WordSpan:
        """The words of some verses."""
        return self.index(first), self.index(last + STEP)

    def stretch(self, start: int, stop: int) -> tuple[int, int]:
        """The positions of a span that has words."""
        return self.positions[start], self.positions[stop - 1] + 1

    def text(self, start: int, stop: int) -> str:
        """The words of a span."""
        return " ".join(self.words[start:stop])

    def matches(self, wording: Sequence[str], start: int, stop: int) -> list[list[WordSpan]]:
        """Each way in which the words stand within a span. Every part between ellipses has its own span."""
        found: list[list[WordSpan]] = [[]]
        for part in map(self.keyed, parts(wording)):
            places = [(at, at + len(part)) for at in range(start, stop - len(part) + 1) if self._has(at, part)]
            found = [[*way, place] for way in found for place in places if not way or place[0] >= way[-1][1]]
            del found[MAX_MATCHES:]
        return [way for way in found if way]

    def _has(self, at: int, part: Sequence[str]) -> bool:
        return bool(part) and self.keys[at] == part[0] and self.keys[at : at + len(part)] == part


def parts(wording: Sequence[str]) -> Iterator[list[str]]:
    """The runs of words between ellipses."""
    part: list[str] = []
    for word in wording:
        if word == ELLIPSIS:
            yield part
            part = []
        else:
            part.append(word)
    yield part


def blocks(ours: Sequence[str], theirs: Sequence[str]) -> Iterator[tuple[bool, int, int, int, int]]:
    """Two texts cut by their longest common subsequence: whether each piece is equal, and its span in each text."""
    for equal, run in groupby(Indel.opcodes(ours, theirs), lambda step: step.tag == "equal"):
        steps = list(run)
        yield equal, steps[0].src_start, steps[-1].src_end, steps[0].dest_start, steps[-1].dest_end
