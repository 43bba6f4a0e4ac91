"""What becomes of a variant that a selection leaves out."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from rek_graph.edition.readings.kinds import SPELLING
from rek_graph.edition.readings.lemmas import VARIANTS, Hand, Kind
from rek_graph.edition.selection import Chosen
from rek_graph.edition.testimony.record import Testimony
from rek_graph.edition.testimony.units import PositiveUnit, UnitText
from rek_graph.model.positions import STEP, verse_of


def is_selective(chosen: Chosen) -> bool:
    """Whether some variants of the chosen witnesses are left out."""
    return chosen.kinds != VARIANTS or chosen.selection.min_support > 1


class Sieve:
    """The testimonies of the chosen witnesses in these `hands` or the chosen one, and which of them are selected."""

    def __init__(self, chosen: Chosen, testimonies: Iterable[Testimony], hands: Iterable[Hand] = ()) -> None:
        self.chosen, self.hands = chosen, {Hand.BOTH, *(hands or [chosen.hand])}
        chosen_witnesses = set(chosen.witnesses)
        cut = (
            one._replace(witnesses=[name for name in one.witnesses if name in chosen_witnesses]) for one in testimonies
        )
        self.had = [one for one in cut if one.hand in self.hands and one.witnesses]
        self._selected = {one[:4] for one in chosen.variants(one._replace(hand=Hand.BOTH) for one in self.had)}
        self._by_verse = defaultdict(list)
        for one in self.had:
            for verse in range(verse_of(one.start), one.stop, STEP) if one.kind is not Kind.VERSE_ORDER else ():
                self._by_verse[verse].append(one)

    def selects(self, testimony: Testimony) -> bool:
        """Whether a testimony is printed."""
        return testimony[:4] in self._selected and self.chosen.selection.source in ("", *testimony.sources)

    def counts(self, kind: Kind, witnesses: int) -> bool:
        """The same, of a variant that is in no testimony, such as a margin."""
        return kind in self.chosen.kinds and witnesses >= self.chosen.selection.min_support

    def touching(self, start: int, stop: int) -> Iterator[Testimony]:
        """The testimonies to some words of a span. One that spans verses may come more than once."""
        near = (one for verse in range(verse_of(start), stop, STEP) for one in self._by_verse.get(verse, ()))
        return (one for one in near if one.start < stop and start < one.stop)

    def unit(self, unit: PositiveUnit) -> PositiveUnit:
        """A witness with a spelling that is left out agrees. With any other variant left out, it is unnamed."""
        kept, respelled, other = set[str](), set[str](), set[str]()
        for one in self.touching(unit.start, unit.stop):
            (kept if self.selects(one) else respelled if one.kind in SPELLING else other).update(one.witnesses)
        wordings = defaultdict(list)
        for wording, sigla in unit.wordings.items():
            for siglum in sigla:
                if siglum in kept or siglum not in other or wording.text == unit.lemma:
                    agrees = siglum in respelled and siglum not in kept
                    wordings[UnitText(unit.lemma, wording.doubtful) if agrees else wording].append(siglum)
        return unit._replace(wordings=wordings)
