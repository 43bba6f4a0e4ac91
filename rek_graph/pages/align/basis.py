"""What a line's alignment rests on, and whether a changed text still bears it out.

This is the validation of a cache: each line keeps its neighbouring words and the standing of its own, and is stale
when the present text no longer has them.
"""

from collections.abc import Sequence
from functools import cached_property

from rek_graph.model.positions import STEP
from rek_graph.pages.align.lines import AlignedLine
from rek_graph.pages.align.rivals import Rivals
from rek_graph.pages.align.spelling import spelled
from rek_graph.pages.align.text import RunningText

_BOOK = STEP**3
LONGEST_ADDITION = 12
"""A line's old neighbour is looked for so many words away, to see whether new words have come between."""


class Bases:
    """Finds lines' words in a witness's text."""

    def __init__(self, text: RunningText) -> None:
        self.text = text
        self._standings = (text.standings + ord("0")).astype("u1").tobytes().decode()

    @cached_property
    def positions(self) -> list[int]:
        """The position of the reference word that each word stands for."""
        return list(self.text.positions.tolist())

    @cached_property
    def verses(self) -> list[int]:
        """The position of each word's verse."""
        return list(self.text.verses.tolist())

    def span(self, line: AlignedLine) -> range:
        """The numbers of the words of a line that was aligned to this text."""
        start = self.text.verse_starts[line.verse] + line.offset
        return range(start, start + line.aligned.count(" ") + 1)

    def basis(self, span: range) -> str:
        """The words on either side, and how well each word between is known."""
        before, after = self._beside(span.start, -1), self._beside(span.stop - 1, 1)
        return f"{before} {after} {self._standings[span.start : span.stop]}"

    def _beside(self, end: int, step: int) -> str:
        """The word that is so far from another, unless it is of another book, which may be loaded or not."""
        at, verses = end + step, self.verses
        return self.text.written[at] if 0 <= at < len(verses) and verses[at] // _BOOK == verses[end] // _BOOK else ""

    def _outwards(self, end: int, step: int) -> list[str]:
        return [word for far in range(1, LONGEST_ADDITION + 1) if (word := self._beside(end, step * far))]

    def find(self, line: AlignedLine, basis: str) -> AlignedLine:
        """A line that was aligned to an earlier text: with its offset in this one, or stale."""
        words, start = line.aligned.split(), self.text.verse_starts.get(line.verse)
        if start is None:
            return line._replace(stale=True)
        if self._bears_out(start + line.offset, line.verse, words, basis):
            return line._replace(stale=False)
        size = self.verses[start : start + STEP].count(line.verse)
        offsets = [offset for offset in range(size) if self._bears_out(start + offset, line.verse, words, basis)]
        # Words that stand twice in their verse may have been either.
        return line._replace(offset=offsets[0], stale=False) if len(offsets) == 1 else line._replace(stale=True)

    def _bears_out(self, start: int, verse: int, words: Sequence[str], basis: str) -> bool:
        text, stop = self.text.written, start + len(words)
        if text[start:stop] != words or self.verses[start] != verse:
            return False
        if basis == self.basis(range(start, stop)):
            return True
        *neighbours, standings = basis.split(" ")
        # Words that were put in beside the line may stand on it.
        added = any(map(_pushed_away, neighbours, (self._outwards(start, -1), self._outwards(stop - 1, 1))))
        return not added and all(now <= then for now, then in zip(self._standings[start:stop], standings, strict=True))


def _pushed_away(neighbour: str, outwards: Sequence[str]) -> bool:
    """A line without a neighbour stood at an end of its book."""
    return bool(outwards) and neighbour != outwards[0] and (not neighbour or neighbour in outwards)


def reads_a_rival(line: AlignedLine, positions: Sequence[int], rivals: Rivals) -> bool:
    """Whether the HTR has another witness's form in place of one of the aligned words, which stand at `positions`."""
    read, words = set(spelled(line.htr).split()), spelled(line.aligned).split()
    odd = read.difference(words, spelled(line.best).split())
    return any(word not in read and odd & set(rivals.get(at, ())) for word, at in zip(words, positions, strict=False))
