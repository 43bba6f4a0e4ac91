"""The positive apparatus: cutting a verse into units that do not overlap, with every witness's words in each."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import accumulate, compress, groupby
from typing import NamedTuple

from rek_graph.edition.readings.differences import added_sides
from rek_graph.edition.readings.kinds import REWORDINGS
from rek_graph.edition.readings.lemmas import Hand, Kind, Place
from rek_graph.edition.testimony.book import WitnessBook
from rek_graph.edition.testimony.changes import Change, stretches
from rek_graph.edition.witness import UNSURE, Evidence, WitnessVerse, Word

_INDIVISIBLE = REWORDINGS | {Kind.TRANSPOSITION}


class UnitText(NamedTuple):
    """Some witnesses' words in a unit. A `doubtful` wording is not known to be theirs."""

    text: str
    doubtful: bool = False


class PositiveUnit(NamedTuple):
    """The reference words from `start` to `stop`, and the sigla for each wording. An unknown witness is in none."""

    start: int
    stop: int
    lemma: str
    wordings: Mapping[UnitText, Sequence[str]]
    torn: tuple[Collection[str], Collection[str]]
    """The witnesses in which the word before is lost, and those in which the word after is."""

    def doubting_torn(self) -> "PositiveUnit":
        """A witness is not known to have just the lemma if its loss may hide what others add."""
        sides = (added_sides(self.lemma, text) for text, doubtful in self.wordings if not doubtful)
        if not (hiding := {siglum for own in sides for sigla in compress(self.torn, own) for siglum in sigla}):
            return self
        wordings = defaultdict(list)
        for wording, sigla in self.wordings.items():
            for siglum in sigla:
                doubted = wording.text == self.lemma and siglum in hiding
                wordings[wording._replace(doubtful=True) if doubted else wording].append(siglum)
        return self._replace(wordings=wordings)

    @property
    def varies(self) -> bool:
        """Whether some witness does not simply have the reference text."""
        return any(wording != UnitText(self.lemma) for wording in self.wordings)


def verse_units(
    reference: Sequence[str],
    verse: int,
    books: Sequence[WitnessBook],
    hand: Hand,
    apart: Sequence[tuple[int, int]] = (),
) -> list[PositiveUnit]:
    """The units of a verse, which has the words of `reference`.

    A unit is one word, or the words that some witness transposes or replaces together, or neighbours that divide the
    witnesses alike. So a long omission or repetition never swallows the variants of others inside it.
    The spans that are `apart` are neither divided nor run on.
    """
    alike: dict[object, list[WitnessBook]] = defaultdict(list)
    for book in books:
        if book.knows(verse):
            alike[book.status(verse), verse in book.doubts, *book.cited.get(verse, ())].append(book)
    groups = list(alike.values())
    changes = {change for group in groups for change in group[0].cited.get(verse, ())}
    spans = list(_spans(verse, len(reference), changes | {Change(*span, "", Kind.SUBSTITUTION, "") for span in apart}))
    alone = {at for at, (start, stop) in enumerate(spans) for a, b in apart if a < stop and start < b}
    lemmas = [" ".join(reference[start - verse - 1 : stop - verse - 1]) for start, stop in spans]
    rows, lost = [], defaultdict[int, list[str]](list)
    for group in groups:
        hidden = group[0].unshown(rebuilt := group[0].verse(verse, hand), hand)
        rows.append(list(_wordings(rebuilt, hidden, spans, lemmas)))
        for at, evidence in (
            *hidden.items(),
            *((own.position, own.evidence) for own in rebuilt.words if own.uncertain),
        ):
            if evidence is Evidence.UNKNOWN:
                lost[at] += (book.siglum for book in group)
    columns, units = list(zip(*rows, strict=True)), []
    for _, run in groupby(
        range(len(spans)), lambda at: at if at in alone else _division(columns[at], lemmas[at]) if columns else ()
    ):
        joined = list(run)
        wordings: dict[UnitText, list[str]] = defaultdict(list)
        for index, group in enumerate(groups):
            parts = [part for at in joined if (part := columns[at][index])]
            if parts:
                text = " ".join(part.text for part in parts if part.text)
                wordings[UnitText(text, parts[0].doubtful)] += (book.siglum for book in group)
        start, stop, lemma = spans[joined[0]][0], spans[joined[-1]][1], " ".join(lemmas[at] for at in joined)
        units.append(PositiveUnit(start, stop, lemma, wordings, (lost[start - 1], lost[stop])))
    return units


def _division(column: Sequence[UnitText | None], lemma: str) -> object:
    """How a column divides the witnesses. Only omissions and doubts run on; other variants stay apart."""
    if any(wording and wording.text not in (lemma, "") for wording in column):
        return object()
    return [wording and (wording.text == lemma, wording.doubtful) for wording in column]


def _spans(verse: int, words: int, changes: set[Change]) -> Iterator[tuple[int, int]]:
    joined = (c for c in changes if c.place is Place.TEXT and c.kind in _INDIVISIBLE)
    stops = {max(stretch.start, verse + 1): stretch.stop for stretch in stretches(sorted(joined))}
    start, end = verse + 1, verse + 1 + words
    while start < end:
        stop = min(stops.get(start, start + 1), end)
        yield start, stop
        start = stop


def _wordings(
    rebuilt: WitnessVerse, hidden: Mapping[int, Evidence], spans: Sequence[tuple[int, int]], lemmas: Sequence[str]
) -> Iterator[UnitText | None]:
    words = rebuilt.words
    unit_at = {at: index for index, (start, stop) in enumerate(spans) for at in range(start, stop)}
    own: list[list[Word]] = [[] for _ in spans]
    # The further copies of a repetition go with its last word, and words from the next verse with the last unit.
    for word, index in zip(
        words, accumulate((unit_at.get(w.position, len(spans) - 1) for w in words), max), strict=True
    ):
        own[index].append(word)
    for (start, stop), lemma, unit in zip(spans, lemmas, own, strict=True):
        text = " ".join(word.text for word in unit)
        evidence = {word.evidence for word in unit} | {hidden[at] for at in range(start, stop) if at in hidden}
        if Evidence.UNKNOWN in evidence and text in (lemma, ""):
            yield None
        else:
            yield UnitText(text, not UNSURE.isdisjoint(evidence))
