"""Where on its pages each word of a witness stands."""

from collections.abc import Iterable, Mapping, Sequence

from rek_graph.edition.readings.lemmas import Hand
from rek_graph.edition.testimony.book import WitnessBook
from rek_graph.edition.testimony.changes import Segment
from rek_graph.edition.witness import Spot
from rek_graph.model.aligner.columns import equal_pairs
from rek_graph.pages.align.lines import AlignedLine
from rek_graph.pages.laying import Laid, OnLine


class SpottedBook(WitnessBook):
    """A witness in one book, whose words have their spots. What it reads is not changed by that."""

    def __init__(self, book: WitnessBook, laid: Laid, on_lines: Mapping[int, Mapping[int, OnLine]]) -> None:
        super().__init__(book.siglum, book.base, book.reported, book.extent)
        self._laid, self._on_lines = laid, on_lines

    def is_untouched(self, verse: int) -> bool:
        return verse not in self._on_lines and super().is_untouched(verse)

    def segments(self, verse: int, hand: Hand) -> list[Segment]:
        own = super().segments(verse, hand)
        if verse not in self._on_lines:
            return own
        present = own if hand is Hand.PRESENT else super().segments(verse, Hand.PRESENT)
        spots = iter(self._spots(verse, [word.text for segment in present for word in segment.words]))
        spotted = (now._replace(words=[word._replace(spot=next(spots)) for word in now.words]) for now in present)
        return [new if now == then else then for new, now, then in zip(spotted, present, own, strict=True)]

    def _spots(self, verse: int, words: Sequence[str]) -> list[Spot | None]:
        on_lines = self._on_lines[verse]
        written: list[tuple[str, Spot | None]] = []
        for at, word in enumerate(self._laid.words(verse)):
            written += on_lines[at].words if at in on_lines else [(word, None)]
        partners = dict(equal_pairs(words, [text for text, _ in written]))
        return [written[partners[at]][1] if at in partners else None for at in range(len(words))]


def with_spots(books: Sequence[WitnessBook], lines: Iterable[AlignedLine]) -> list[WitnessBook]:
    """The same books, which are in order, with the lines on them."""
    laid = Laid([book.without_pages() for book in books], lines)
    on_lines = laid.by_verse(laid.lines)
    return [SpottedBook(book, laid, on_lines) for book in books]
