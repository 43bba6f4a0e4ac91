"""What the readings of a witness's own text share, whether it was typed or read from its pages."""

from collections.abc import Iterable, Sequence
from itertools import islice

from rek_graph.edition.readings.lemmas import EntryState, Lemma, Reading, entry_of
from rek_graph.edition.sources import Source
from rek_graph.model.alphabets import HEBREW
from rek_graph.model.positions import verse_of

METHOD = "collated"

_MOST_REARRANGED_WORDS = 12


def own_lemma(source: Source, reading: Reading, old: str, number: int, file: str, line: int = 0) -> Lemma:
    """The lemma of one reading, which stands in place of the `old` words."""
    verse, printed = verse_of(reading.start), f"{old} ] {reading.printed} {source.name}"
    entry = entry_of(reading.id), number, verse, verse, printed, False, file, line
    return Lemma(*entry, EntryState.ANCHORED, reading.start, reading.stop, old, (reading,), METHOD, source=source.id)


def rearranged(base: Sequence[str], shares: Iterable[Sequence[str] | None]) -> int:
    """How many words, at the least, the witness has from here in another order or divided otherwise; or 0.

    `shares` has its words in place of each word of `base`, or None where they are lost.
    """
    new: list[str] = []
    for size, share in enumerate(islice(shares, _MOST_REARRANGED_WORDS), 1):
        if share is None:
            break
        new += share
        old = list(base[:size])
        if new != old and (sorted(new) == sorted(old) or HEBREW.medial("".join(new)) == HEBREW.medial("".join(old))):
            return size
    return 0


def added_sides(lemma: str, text: str) -> tuple[bool, bool]:
    """Whether a reading may add words before its lemma, and whether after it.

    A witness that has the lemma, and a loss on such a side, is not known to lack the reading.
    """
    old, new = lemma.split(), text.split()
    if not 0 < len(old) < len(new) or HEBREW.medial("".join(new)) == HEBREW.medial("".join(old)):
        return False, False
    return new[0] != old[0] or new[-len(old) :] == old, new[-1] != old[-1] or new[: len(old)] == old
