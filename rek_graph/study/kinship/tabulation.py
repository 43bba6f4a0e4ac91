"""The stored testimony as a matrix, in which agreeing, omitting and unknown stay apart."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import chain, repeat
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rek_graph.edition.catalogue.reports import assumed_extents, read_extents
from rek_graph.edition.readings.kinds import SPELLING
from rek_graph.edition.readings.lemmas import Hand, Kind
from rek_graph.edition.selection import Chosen
from rek_graph.edition.testimony.record import Mark, Record, Testimony, testify
from rek_graph.edition.testimony.record_storage import read_whole_record
from rek_graph.edition.testimony.storage import read_bases, read_cited
from rek_graph.edition.witness import UNSURE, Evidence, Extent
from rek_graph.model.passage import Passage
from rek_graph.model.positions import STEP, position, token_id
from rek_graph.store.graph import Reader
from rek_graph.study.kinship.matrix import GAP, UNKNOWN, Matrix, VariationPlace

Numbers = NDArray[np.int64]


class Evidenced(NamedTuple):
    """Some witnesses' testimony in the books of some passages, and their extents by siglum and book."""

    chosen: Chosen
    passages: Sequence[Passage]
    record: Record
    extents: Mapping[tuple[str, str], Extent]


def read_evidenced(
    reader: Reader, chosen: Chosen, passages: Sequence[Passage], assume_complete: bool = False
) -> Evidenced:
    """What is stored. An assumption is not, so under one the same rule is applied afresh."""
    sigla, books = chosen.witnesses, sorted({passage.book for passage in passages}, key=position)
    extents = read_extents(reader, sigla, books)
    if assume_complete:
        extents |= assumed_extents(reader, sigla, books)
        cited = read_cited(reader, books, sigla)
        records = [
            testify(base, cited.get(book, ()), {name: own for (name, where), own in extents.items() if where == book})
            for book, base in read_bases(reader, books).items()
        ]
    else:
        records = [read_whole_record(reader, books)]
    testimonies = [testimony for record in records for testimony in record.testimonies]
    return Evidenced(chosen, passages, Record(testimonies, [m for record in records for m in record.marks]), extents)


def tabulate(found: Evidenced, *, collated_only: bool) -> Matrix:
    """A column for each stretch at which one of the witnesses has a variant. State 0 is the reference text.

    A witness is unknown where one of its words is doubtful, unless `doubtful` counts its doubtful variants. With
    `collated_only` it is unknown wherever its silence means nothing, even at a word for which it is cited.
    A spelling that is not selected agrees; any other such variant is unknown.
    A witness that is known nowhere is left out.
    """
    chosen, doubtful = found.chosen, found.chosen.selection.doubtful
    rows, hands = {siglum: row for row, siglum in enumerate(chosen.witnesses)}, (chosen.hand, Hand.BOTH)
    had = list(chosen.had(found.record.testimonies))
    variants = [own for own in had if doubtful or own.evidence is Evidence.ATTESTED]
    wanted = cache(lambda verse: any(passage.holds(verse) for passage in found.passages))
    counted = [own for own in chosen.variants(variants) if wanted(own.start - own.start % STEP)]
    cells, marks = _Cells(rows, counted), [mark for mark in found.record.marks if mark.hand in hands]
    collated = cells.collated(found.extents)
    states = np.where(collated, np.int16(0), np.int16(UNKNOWN))
    # Each step overrules those before it.
    states[cells.wholly_marked([mark for mark in marks if mark.evidence not in UNSURE])] = 0
    states[cells.exactly(variants)[:2]] = UNKNOWN
    states[cells.exactly([own for own in variants if own.kind in SPELLING - chosen.kinds])[:2]] = 0
    removing = [own for own in had if own.kind in (Kind.OMISSION, Kind.SUBSTITUTION)]
    states[cells.reached_by(removing)] = GAP
    states[cells.marked([mark for mark in marks if mark.evidence in UNSURE])] = UNKNOWN
    states[cells.reached_by([own for own in removing if doubtful and own.evidence is Evidence.DOUBTFUL])] = GAP
    witnesses, columns, numbers = cells.exactly(counted)
    own = cells.states[numbers]
    states[witnesses, columns] = own
    twice = states[witnesses, columns] != own  # cited for two readings of one place
    states[witnesses[twice], columns[twice]] = UNKNOWN
    if collated_only:
        states[~collated] = UNKNOWN
    known = np.flatnonzero((states != UNKNOWN).any(axis=1)).tolist()
    varying = np.flatnonzero((states > 0).any(axis=0))
    return Matrix(
        [chosen.witnesses[at] for at in known], [cells.places[at] for at in varying], states[known][:, varying]
    )


class _Cells:
    """The places of some variants, as columns. Its methods find cells, as arrays of rows and of columns."""

    def __init__(self, rows: Mapping[str, int], variants: Sequence[Testimony]) -> None:
        texts: dict[tuple[int, int, str], dict[str, int]] = defaultdict(dict)
        states = []
        for own in variants:
            readings = texts[own.start, own.stop, own.replaces]
            states.append(readings.setdefault(own.text, len(readings) + 1))
        self.rows, self.states = rows, np.array(states, np.int16)
        self.places = [VariationPlace(token_id(start), (lemma, *own)) for (start, _, lemma), own in texts.items()]
        self._columns = {(start, stop): column for column, (start, stop, _) in enumerate(texts)}
        self._start, self._stop = np.array(list(self._columns), np.int64).reshape(-1, 2).T.copy()
        self._reach = np.maximum.accumulate(self._stop)

    def collated(self, extents: Mapping[tuple[str, str], Extent]) -> NDArray[np.bool_]:
        collated = np.zeros((len(self.rows), len(self.places)), bool)
        for (siglum, book), extent in extents.items():
            first, last = np.searchsorted(self._start, (position(book), position(book, STEP)))
            collated[self.rows[siglum], first:last] = True
            if extent.lacks:
                lacks = np.fromiter(extent.lacks, np.int64)
                collated[self.rows[siglum], self._touching(lacks, lacks + STEP)[1]] = False
        return collated

    def exactly(self, variants: Sequence[Testimony]) -> tuple[Numbers, Numbers, Numbers]:
        """The cells of the variants' own places, and the number of each one's variant."""
        numbers, witnesses = self._witnesses(variants)
        columns = np.array([self._columns.get((own.start, own.stop), -1) for own in variants], np.int64)[numbers]
        return witnesses[columns >= 0], columns[columns >= 0], numbers[columns >= 0]

    def reached_by(self, variants: Sequence[Testimony]) -> tuple[Numbers, Numbers]:
        """The cells of the places that share a word with a variant but do not hold all of it."""
        numbers, witnesses = self._witnesses(variants)
        start, stop = np.array([own[:2] for own in variants], np.int64).reshape(-1, 2)[numbers].T
        pairs, columns = self._touching(start, stop)
        beyond = (start[pairs] < self._start[columns]) | (stop[pairs] > self._stop[columns])
        return witnesses[pairs[beyond]], columns[beyond]

    def marked(self, marks: Sequence[Mark]) -> tuple[Numbers, Numbers]:
        """A cell for each marked word of each place."""
        numbers, witnesses = self._witnesses(marks)
        at = np.array([mark.position for mark in marks], np.int64)[numbers]
        pairs, columns = self._touching(at, at + 1)
        return witnesses[pairs], columns

    def wholly_marked(self, marks: Sequence[Mark]) -> tuple[Numbers, Numbers]:
        """The cells all of whose words are marked."""
        witnesses, columns = self.marked(marks)
        _, first, counts = np.unique(witnesses * len(self.places) + columns, return_index=True, return_counts=True)
        whole = first[counts == (self._stop - self._start)[columns[first]]]
        return witnesses[whole], columns[whole]

    def _witnesses(self, said: Sequence[Testimony] | Sequence[Mark]) -> tuple[Numbers, Numbers]:
        """For each chosen witness of each testimony or mark: the number of that, and the witness's row."""
        sigla = chain.from_iterable(own.witnesses for own in said)
        rows = np.fromiter(map(self.rows.get, sigla, repeat(-1)), np.int64)
        numbers = np.repeat(np.arange(len(said)), np.array([len(own.witnesses) for own in said], np.int64))
        return numbers[rows >= 0], rows[rows >= 0]

    def _touching(self, start: Numbers, stop: Numbers) -> tuple[Numbers, Numbers]:
        """Each pair of a stretch, by its number, and a column with which it shares a word."""
        first = np.searchsorted(self._reach, start, "right")
        counts = np.maximum(np.searchsorted(self._start, stop) - first, 0)
        stretches = np.repeat(np.arange(len(start)), counts)
        columns: Numbers = np.arange(counts.sum()) + np.repeat(first - (np.cumsum(counts) - counts), counts)
        kept = self._stop[columns] > start[stretches]
        return stretches[kept], columns[kept]
