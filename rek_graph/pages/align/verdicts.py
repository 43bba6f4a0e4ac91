"""Which lines are safe as ground truth, and why the others are not.

The method is classification with a reject option: a line is accepted unless a rule objects to it, or its posterior
chance of holding a variant is above a threshold.
"""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np
from rapidfuzz.distance import Levenshtein

from rek_graph.model.passage import Passage
from rek_graph.model.positions import STEP, book_of
from rek_graph.pages.align.arrays import Floats, Ints, totals
from rek_graph.pages.align.clarity import Clarity
from rek_graph.pages.align.customs import shown
from rek_graph.pages.align.decoding import Decoding
from rek_graph.pages.align.differences import Edits, Stretches
from rek_graph.pages.align.edges import Edges
from rek_graph.pages.align.ends import Ends
from rek_graph.pages.align.expansion import Expansion
from rek_graph.pages.align.letters import decode
from rek_graph.pages.align.lines import AlignedLine, LineStatus
from rek_graph.pages.align.objections import Objection
from rek_graph.pages.align.placement import SPARE_CHARACTERS
from rek_graph.pages.align.rivals import RivalsOf, find_rivals, rival_odds
from rek_graph.pages.align.rules import MOST_NOISE, objections
from rek_graph.pages.align.search import MAX_LINE_CHARACTERS, place
from rek_graph.pages.align.spelling import as_in_text, spelled
from rek_graph.pages.align.sureness import sureness
from rek_graph.pages.align.text import Burden, RunningText
from rek_graph.pages.align.variants import Variants
from rek_graph.pages.page import Page

SPACE_WEIGHT = 0.5
"""What a wrong space counts for in a line's noise. Scribes' gaps are uneven, so it says less than a letter."""
SOUND_ALONE, SOUND_IN_CHAIN = 0.15, 0.6
"""The most noise of a line that is surely placed by its own letters, and of one that a neighbour vouches for."""

Typed = Mapping[str, Mapping[str, str]]
"""By page and line, a person's text."""


def align_pages(
    pages: Sequence[Page],
    text: RunningText,
    rivals_of: RivalsOf | None = None,
    passages: Sequence[Passage] = (),
    corrections: Typed | None = None,
) -> list[AlignedLine]:
    """Place and judge every line of one manuscript's pages, in the order given.

    A line whose HTR is nothing like its correction is placed by the correction.
    """
    read = {
        (page.name, line.id): line.text for page in pages if page.name in (corrections or ()) for line in page.lines
    }
    typed = {
        page: {name: own for name, own in lines.items() if _unlike(read.get((page, name), ""), own)}
        for page, lines in (corrections or {}).items()
    }
    return Alignment(pages, text, rivals_of, passages, typed).lines()


def _unlike(htr: str, correction: str) -> bool:
    return Levenshtein.normalized_distance(spelled(htr), spelled(correction)) > MOST_NOISE[Burden.GUESSED]


def _retyped(page: Page, typed: Mapping[str, str]) -> Page:
    lines = (line._replace(text=typed[line.id], confidences=()) if line.id in typed else line for line in page.lines)
    return page._replace(lines=tuple(lines))


class Alignment:
    """The pages' lines, numbered from 0, with all that was found about them.

    `risk` is the chance that a line has a variant, and `doubt` that its best text is not what the scribe wrote.
    The `typed` lines have a person's text in place of their HTR, and say nothing of the recogniser.
    """

    def __init__(
        self,
        pages: Sequence[Page],
        text: RunningText,
        rivals_of: RivalsOf | None = None,
        passages: Sequence[Passage] = (),
        typed: Typed | None = None,
    ) -> None:
        self.text, self.sources = text, [(page, line) for page in pages for line in page.lines]
        self.typed = np.zeros(len(self.sources), bool)
        if typed:
            self.typed[:] = [line.id in typed.get(page.name, ()) for page, line in self.sources]
            pages = [_retyped(page, typed.get(page.name, {})) for page in pages]
        self.placement = placement = place(pages, text, passages)
        self.expansion = Expansion(placement, [line for page in pages for line in page.lines], placement.targum)
        self.edits = edits = Edits(placement)
        self.stretches = stretches = Stretches(placement, edits)
        self.ends = Ends(placement, edits)
        size, lengths = len(self.sources), np.maximum(placement.lengths, 1)
        faults = np.where(edits.of_letters, 1, SPACE_WEIGHT) * ~self.ends.clipped
        noise = totals(edits.line, faults, size) / lengths
        chained = self.ends.neighboured.any(axis=0) & (noise <= SOUND_IN_CHAIN)
        own_row = placement.transcript.lengths - lengths < SPARE_CHARACTERS + lengths // 10
        self.sound = placement.placed & own_row & (chained | (noise <= SOUND_ALONE))
        teaching = self.sound & ~self.typed
        outputs = [line.emissions if line.confidences else "" for page in pages for line in page.lines]
        clarity = Clarity(placement, edits, outputs, teaching)
        variants = Variants(placement, edits, stretches, self.ends.clipped, teaching, clarity)
        self.edges = Edges(placement, edits, self.ends, teaching, clarity)
        variants.generous.edits[:] += self.edges.odds
        for odds in (variants.generous, variants.strict):  # what strays beside a line is no part of its last word
            odds.edits[self.ends.astray] = 0
        books = np.unique(text.verses[placement.start[placement.placed]] // STEP**3 * STEP**3).tolist()
        rivals = rivals_of(list(map(book_of, books))) if rivals_of and books else {}
        self.rivals = find_rivals(text, stretches, rivals, clarity)
        of_rivals = rival_odds(placement, stretches, rivals, self.rivals, variants.fit)
        self.decoding = decoding = Decoding(placement, edits, stretches, variants, self.rivals, of_rivals)
        self.noise = totals(edits.line, faults * ~decoding.chosen[stretches.of_edit], size) / lengths
        # A variant may also hide where the recogniser could not read.
        hidden = variants.rate * totals(stretches.line, stretches.edits / stretches.length * ~decoding.chosen, size)
        self.risk: Floats = 1 - 1 / (1 + totals(stretches.line, decoding.odds, size) + hidden)
        sure = np.exp(totals(stretches.line, np.log(np.maximum(1 - decoding.doubt, 1e-9)), size))
        self.doubt: Floats = 1 - sure / (1 + hidden)

    def lines(self) -> list[AlignedLine]:
        """Each line with its best text and its verdict."""
        found = self._placed_lines()
        for line, objection, *details in objections(self):
            if line in found and found[line].truth:
                found[line] = found[line].objected(objection, *details)
        for at in np.flatnonzero(self.ends.extension.any(axis=0)).tolist():
            from rek_graph.pages.outlines import extended  # Shapely is slow to import, and seldom needed

            sides = self.ends.extension[:: -1 if self.placement.transcript.alphabet.direction == "ltr" else 1, at]
            polygon, baseline = extended(*self.sources[at], *sides.tolist())
            found[at] = found[at]._replace(polygon=polygon, baseline=baseline)
        if self.text.written is not self.text.words:
            found = {at: self._as_written(at, line) for at, line in found.items()}
        return [found.get(at) or self._unplaced(at) for at in range(len(self.sources))]

    def _placed_lines(self) -> dict[int, AlignedLine]:
        """The lines that have words, as if nothing were against them."""
        placement, text, varied = self.placement, self.text, self.decoding.words()
        placed = np.flatnonzero(placement.placed)
        start = placement.start[placed]
        scores = np.array([self.risk, *sureness(placement, self.ends, self.noise)])[:, placed].round(3)
        columns = placed, text.verses[start], text.offsets[start], placement.edits[placed], *scores
        phrases = decode(b"\n".join(text.phrases(start, placement.stop[placed]))).splitlines()
        found = {}
        for aligned, at, verse, offset, edits, risk, there, first, last in zip(
            phrases, *(column.tolist() for column in columns), strict=True
        ):
            (page, line), words = self.sources[at], varied.get(at) or aligned
            best = shown(written) if (written := self.expansion.on_line(at, words)) else words
            found[at] = AlignedLine(
                page.name, line.id, LineStatus.ACCEPTED, line.text, verse, offset, aligned, best, "",
                (), (), False, False, edits, risk, there, first, last, Objection.NONE, best, written,
            )  # fmt: skip
            if best is not aligned:
                found[at] = found[at].measured()
        return found

    def _as_written(self, at: int, line: AlignedLine) -> AlignedLine:
        """The line with the accents and case of the witness's words. A variant has none."""
        words = " ".join(self.text.written[self.placement.start[at] : self.placement.stop[at]])
        best = words if line.best == line.aligned else as_in_text(line.best, words)
        customs = tuple(one._replace(word=as_in_text(one.word, words)) for one in line.customs)
        return line._replace(aligned=words, best=best, truth=best if line.truth else "", customs=customs)

    def _unplaced(self, at: int) -> AlignedLine:
        page, source = self.sources[at]
        line = AlignedLine(page.name, source.id, LineStatus.UNPLACED, source.text, best=spelled(source.text))
        if len(line.best) > MAX_LINE_CHARACTERS:
            return line.objected(Objection.TOO_LONG, f"{MAX_LINE_CHARACTERS:,}")
        return line.objected(Objection.TARGUM if at in self.placement.targum else Objection.NO_PASSAGE)

    def describe(self, which: Ints) -> Iterator[tuple[int, int, str, str]]:
        """Each of these stretches with its line, its words, and what the HTR has for them."""
        stretches = self.stretches
        texts = map(decode, stretches.expected(which)), map(decode, stretches.read(which))
        return zip(which.tolist(), stretches.line[which].tolist(), *texts, strict=True)
