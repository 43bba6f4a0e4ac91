"""Carrying units from the source's own text over to a reference text that may differ from it."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence

from rek_graph.apparatus.faults import Code
from rek_graph.apparatus.units.places import UnitSite, nowhere
from rek_graph.apparatus.units.unit import Unit
from rek_graph.apparatus.units.words import SignedWords, blocks
from rek_graph.model.positions import STEP, verse_of


class PrintedBase:
    """The two texts are aligned verse by verse, by their longest common subsequence of words."""

    def __init__(self, own: SignedWords, text: SignedWords) -> None:
        self.own, self.text = own, text
        self._partner: dict[int, int] = {}
        self._differences: list[tuple[int, int, int, int]] = []
        for verse in (verse for verse in own.reference if verse in text.reference):
            (a, b), (c, d) = own.verses(verse, verse), text.verses(verse, verse)
            for equal, start, stop, first, last in blocks(own.keys[a:b], text.keys[c:d]):
                block = a + start, a + stop, c + first, c + last
                if equal:
                    self._partner.update(zip(range(*block[:2]), range(*block[2:]), strict=True))
                else:
                    self._differences.append(block)

    def site(self, unit: Unit) -> UnitSite:
        """A unit takes in each difference that it overlaps, so that its readings replace the right words."""
        if not {unit.verse, unit.last_verse} <= self.text.reference.keys():
            return nowhere(unit, self.text, Code.NO_VERSE, "the reference text lacks one of its verses")
        first = self.own.index(unit.verse) + (unit.at or 0)
        last = first + len(unit.lemma)
        begun = bisect_right(self._differences, last, key=lambda block: block[0])
        near = self._differences[bisect_left(self._differences, first, key=lambda block: block[1]) : begun]
        if first < last:
            inside = [block for block in near if block[0] < last and first < block[1]]
        else:  # a unit of no words takes in what it touches in its verse, or the order of their words would be lost
            inside = [block for block in near if self._verse(block) == unit.verse]
        a, b = min([first, *(block[0] for block in inside)]), max([last, *(block[1] for block in inside)])
        ends = [index for block in inside for index in block[2:]]
        ends += [self._partner[at] + side for at in range(a, b) if at in self._partner for side in (0, 1)]
        ends = ends or [self._point(first, unit.verse)]
        forms = {self.own.words[at]: self.text.words[self._partner[at]] for at in range(a, b) if at in self._partner}
        words = self.own.words
        return UnitSite(
            min(ends), max(ends), words[a:b], (), forms, "text", None, (words[a:first], words[last:b]), (a, b)
        )

    def departures(self, like: Sequence[Unit]) -> Iterator[tuple[Unit, UnitSite]]:
        """A unit for each difference. The witnesses have the source's text there, unless a unit gives them another."""
        for block in self._differences:
            (a, b, c, d), verse = block, self._verse(block)
            ours, theirs = self.own.text(a, b) or "om.", self.text.text(c, d) or "+"
            printed = f"{theirs} ] {ours} (the source's own text)"
            unit = Unit(verse, verse, printed, like[0].file if like else "", 0, self.own.words[a:b])
            yield unit, UnitSite(c, d, unit.lemma, method="text", own=(a, b))

    def _verse(self, block: tuple[int, int, int, int]) -> int:
        return verse_of(self.own.positions[block[0]] if block[0] < block[1] else self.text.positions[block[2]])

    def _point(self, at: int, verse: int) -> int:
        """The place in the reference text of the gap before a word."""
        if at == self.own.index(verse):
            return self.text.index(verse)
        if at - 1 in self._partner:
            return self._partner[at - 1] + 1
        return self._partner[at] if at < self.own.index(verse + STEP) else self.text.index(verse + STEP)
