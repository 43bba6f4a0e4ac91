"""A citation as reconstruction sees it, and what it says of each hand."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from rek_graph.edition.readings.lemmas import Certainty, Citation, Hand, Kind, Place, Reading
from rek_graph.edition.sources import SourceKind
from rek_graph.edition.witness import Word

WORDLESS = frozenset({Kind.NOTE, Kind.INSERTION, Kind.UNRESOLVED, Kind.VERSE_ORDER})
"""The kinds of reading that put no words in place of their lemma."""
_FROM_PAGES = f"#{SourceKind.PAGES}:"
DISPUTED = "disputed"
"""The `note` of a citation that another source contradicts."""


class Change(NamedTuple):
    """A reading, and the way in which a witness attests it. Changes sort in the order of the text.

    `note` is the printed wording of a note or insertion. A note that `agrees` states that the witness has the
    reference text's words.
    """

    start: int
    stop: int
    id: str
    kind: Kind
    text: str
    before: str = ""
    hand: Hand = Hand.BOTH
    certainty: Certainty = Certainty.CERTAIN
    place: Place = Place.TEXT
    note: str = ""
    suspect: bool = False
    agrees: bool = False

    @property
    def doubtful(self) -> bool:
        """Whether its source doubted it, or it may have been mistyped or misread since."""
        return self.suspect or self.certainty is Certainty.DOUBTFUL

    @property
    def on_page(self) -> bool:
        """Whether it was read on the witness's own pages."""
        return _FROM_PAGES in self.id

    def wording(self, hand: Hand) -> str | None:
        """What this hand has in place of the lemma, or None if the citation does not say."""
        if hand is Hand.PRESENT:
            return None if self.hand is Hand.FIRST else self.text
        if self.before:
            return self.before
        return None if self.hand is Hand.PRESENT or self.kind is Kind.ERASURE else self.text


class Cited(NamedTuple):
    """A change, and the witnesses that a source cites for it."""

    change: Change
    source: str
    sigla: Sequence[str]


class Doubt(NamedTuple):
    """Words where Kennicott's text is not the reference text, so that only the `lemma`'s own `readings` are sure.

    With `clash`, it is two people's decisions that disagree on what the reference text should have.
    """

    start: int
    stop: int
    lemma: str
    readings: tuple[str, ...] = ()
    clash: bool = False


def change_of(reading: Reading, citation: Citation) -> Change:
    """One citation of a reading."""
    note = reading.printed if reading.kind in (Kind.NOTE, Kind.INSERTION) else ""
    said = reading.start, reading.stop, reading.id, reading.kind, reading.text, reading.before
    return Change(*said, *citation[1:], note, reading.suspect)


class Stretch(NamedTuple):
    """Changes that overlap, directly or through one another, and the words that they cover together."""

    start: int
    stop: int
    changes: tuple[Change, ...] = ()


def stretches(changes: Iterable[Change]) -> Iterator[Stretch]:
    """Gather sorted changes into stretches that share no word."""
    gathered: list[Change] = []
    stop = 0
    for change in changes:
        if gathered and change.start >= stop:
            yield Stretch(gathered[0].start, stop, tuple(gathered))
            gathered = []
        gathered.append(change)
        stop = max(stop, change.stop)
    if gathered:
        yield Stretch(gathered[0].start, stop, tuple(gathered))


class Segment(NamedTuple):
    """A hand's `words` in place of the reference words from `start` to `stop`, and the `changes` that gave them."""

    start: int
    stop: int
    changes: tuple[Change, ...]
    words: list[Word]
