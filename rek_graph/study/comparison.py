"""Some witnesses under the reference text, with the kind of each difference and whether the selection counts it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

from rek_graph.edition.catalogue.reports import read_extents, read_reports
from rek_graph.edition.readings.kinds import SPELLING
from rek_graph.edition.readings.lemmas import Kind
from rek_graph.edition.selection import Chosen, Selection, choose
from rek_graph.edition.testimony.record import Testimony
from rek_graph.edition.testimony.record_storage import read_testimonies
from rek_graph.model.passage import Passage
from rek_graph.model.positions import STEP, position_of, verse_of
from rek_graph.store.graph import Reader
from rek_graph.study.collate.layout import blocks
from rek_graph.study.collate.moves import find_moves
from rek_graph.study.collate.table import Cell, CollatedPlace, Collation, State, VerseOrder

_LINE_CHARACTERS = 72


class CellVariant(NamedTuple):
    """The variant to which a cell belongs. It is not `counted` if the selection leaves it out."""

    kind: Kind
    counted: bool

    @property
    def spelling(self) -> bool:
        """Whether it is only another spelling."""
        return self.kind in SPELLING


class Compared(NamedTuple):
    """The witnesses, and each verse's id with its places in runs that fit a line. The reference text comes first.

    By a verse's id, `differences` go by the numbers of a place and of a cell in it, from 0, and `orders` are the
    witnesses that have it in another order. That the `inferred` witnesses were collated in this book is not stated.
    """

    witnesses: Sequence[str]
    verses: Sequence[tuple[str, Sequence[Sequence[CollatedPlace]]]]
    differences: Mapping[str, Mapping[tuple[int, int], CellVariant]]
    orders: Mapping[str, Sequence[VerseOrder]]
    inferred: Sequence[str]


def choose_compared(reader: Reader, selection: Selection, book: str) -> Chosen:
    """Witnesses that are named are all compared; of those chosen by their description, the ones that have the book."""
    chosen = choose(reader, selection)
    if selection.witnesses:
        return chosen
    reported = {own.witness for own in read_reports(reader, chosen.witnesses, [book])}
    return chosen._replace(witnesses=[name for name in chosen.witnesses if name in reported])


def read_compared(reader: Reader, chosen: Chosen, passage: Passage, collation: Collation) -> Compared:
    """Judge a collation of the chosen witnesses against the reference text, which is its first."""
    had = list(chosen.had(read_testimonies(reader, passage)))
    counted = {own[:3] for own in chosen.variants(had)}
    variants: dict[tuple[int, str], list[Testimony]] = defaultdict(list)
    for own in had:
        for verse in range(verse_of(own.start), own.stop, STEP) if own.kind is not Kind.VERSE_ORDER else ():
            for siglum in own.witnesses:
                variants[verse, siglum].append(own)
    verses, differences = [], {}
    for label, places in collation.sections:
        judged, verse = _against_first(places), position_of(label)
        verses.append((label, [block for block, _ in blocks(judged, _LINE_CHARACTERS)]))
        differences[label] = {
            (number, row): CellVariant(own.kind, own[:3] in counted)
            for row, siglum in enumerate(collation.witnesses)
            for number, own in _behind(judged, row, verse, variants.get((verse, siglum), ())).items()
        }
    extents = read_extents(reader, chosen.witnesses, [passage.book])
    inferred = [name for name in chosen.witnesses if (extent := extents.get((name, passage.book))) and extent.inferred]
    return Compared(collation.witnesses[1:], verses, differences, collation.orders, inferred)


def _behind(places: Sequence[CollatedPlace], row: int, at: int, variants: Sequence[Testimony]) -> dict[int, Testimony]:
    """The variant behind each cell of a row that differs. `at` is the position of the verse.

    Alignment may put a word a little beside its variant, so the nearest is taken, and one without the cell's word
    counts as two words further off. A spelling comes last, and must fit exactly, since it may be shown as agreement.
    """
    found = {}
    for number, place in enumerate(places if variants else ()):
        cell, extra = place[row], not place[0].text
        at += not extra
        ranked = []
        for own in variants if cell.state in (State.DIFFERS, State.OMITS) else ():
            off = max(own.start - at - extra, at + 1 - own.stop, 0) + 2 * (cell.text not in ("", *own.text.split()))
            fits = not off and (not extra or own.kind is Kind.WORD_DIVISION) if own.kind in SPELLING else off <= 3
            ranked += [(off, own.kind in SPELLING, own)] * fits
        if ranked:
            found[number] = min(ranked)[-1]
    return found


def _against_first(places: Sequence[CollatedPlace]) -> list[CollatedPlace]:
    """The places with each cell's state against the first text, as an edition has it, and not against the majority.

    A transposed word's gap is `moved` too.
    """
    if not places:
        return []
    base, *others = zip(*places, strict=True)
    before = dict(enumerate(accumulate((bool(cell.text) for cell in base), initial=0)))
    return list(zip(*(_judged(row, base, before) for row in (base, *others)), strict=True))


def _judged(row: Sequence[Cell], base: Sequence[Cell], before: Mapping[int, int]) -> list[Cell]:
    states = [_state(cell, first.text) for cell, first in zip(row, base, strict=True)]
    odd = [at for at, state in enumerate(states) if state in (State.DIFFERS, State.OMITS)]
    surplus, missing = ({at: cells[at].text for at in odd if cells[at].text} for cells in (row, base))
    moves = find_moves(surplus, missing, before) if surplus and missing else {}
    moves |= {source: at for at, source in moves.items() if not row[source].text}
    return [Cell(cell.text, states[at], cell.reading, cell.evidence, moves.get(at)) for at, cell in enumerate(row)]


def _state(cell: Cell, word: str) -> State:
    if cell.state is State.UNKNOWN:
        return State.UNKNOWN
    return State.AGREES if cell.text == word else State.DIFFERS if cell.text else State.OMITS
