"""The stored testimony as a matrix, in which agreeing, omitting and unknown stay apart.

A Bible has a million and a half citations, so each step takes them all at once, as arrays.
"""

from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from rek_graph.edition.catalogue.reports import assumed_extents, read_extents
from rek_graph.edition.readings.differences import added_sides
from rek_graph.edition.readings.kinds import SPELLING
from rek_graph.edition.readings.lemmas import Hand, Kind
from rek_graph.edition.selection import Chosen
from rek_graph.edition.sources import KENNICOTT
from rek_graph.edition.testimony.record import Mark, Testimony, attributed, testify
from rek_graph.edition.testimony.storage import read_bases, read_cited
from rek_graph.edition.witness import UNSURE, Evidence, Extent
from rek_graph.model.passage import Passage
from rek_graph.model.positions import STEP, position, token_id
from rek_graph.pages.align.arrays import Flags, Ints, spread
from rek_graph.store.columns import layout, of_tuples, values
from rek_graph.store.comparing import having
from rek_graph.store.graph import Reader
from rek_graph.study.kinship.matrix import GAP, UNKNOWN, Matrix, VariationPlace

_REMOVING = (Kind.OMISSION, Kind.SUBSTITUTION)


class Evidenced(NamedTuple):
    """The testimonies and marks in the books of some passages, and some witnesses' extents by siglum and book."""

    chosen: Chosen
    passages: Sequence[Passage]
    testimonies: pa.Table
    marks: pa.Table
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
        said, marked = list[Testimony](), list[Mark]()
        for book, base in read_bases(reader, books).items():
            own = cited.get(book, ())
            record = testify(base, own, {name: extent for (name, where), extent in extents.items() if where == book})
            said += (one._replace(sources=one.sources or [KENNICOTT]) for one in attributed(record, own).testimonies)
            marked += record.marks
        testimonies = of_tuples(layout("Testimony", Testimony._fields), said)
        marks = of_tuples(layout("Mark", Mark._fields), marked)
    else:
        testimonies = reader.columns("Testimony", Testimony._fields, n={"book": books})
        marks = reader.columns("Mark", Mark._fields, n={"book": books})
    return Evidenced(chosen, passages, testimonies, marks, extents)


def tabulate(found: Evidenced, *, collated_only: bool) -> Matrix:
    """A column for each stretch at which one of the witnesses has a variant. State 0 is the reference text.

    A witness is unknown where one of its words is doubtful, unless `doubtful` counts its doubtful variants. With
    `collated_only` it is unknown wherever its silence means nothing, even at a word for which it is cited.
    So it is where a loss may hide what others add.
    A spelling that is not selected agrees; any other such variant is unknown.
    A witness that is known nowhere is left out.
    """
    chosen, doubtful = found.chosen, found.chosen.selection.doubtful
    had = _Said(found.testimonies.sort_by([(field, "ascending") for field in Testimony._fields[:3]]), chosen)
    marks = _Said(found.marks, chosen)
    variants = had.among("evidence", Evidence if doubtful else [Evidence.ATTESTED])
    counted = _counted(had, variants, found)
    cells, unsure = _Cells(had, counted), marks.among("evidence", UNSURE)
    collated = cells.collated(chosen.witnesses, found.extents)
    states = np.where(collated, np.int16(0), np.int16(UNKNOWN))
    # Each step overrules those before it.
    states[cells.wholly_marked(marks, ~unsure)] = 0
    states[cells.exactly(variants)] = UNKNOWN
    states[cells.exactly(variants & had.among("kind", SPELLING - chosen.kinds))] = 0
    states[cells.reworded_by(variants & ~had.among("kind", SPELLING - chosen.kinds | {Kind.VERSE_ORDER}))] = UNKNOWN
    removing = had.among("kind", _REMOVING)
    states[cells.reached_by(removing)] = GAP
    states[cells.marked(marks, unsure)] = UNKNOWN
    states[cells.added_beside(marks, marks.among("evidence", [Evidence.UNKNOWN]))] = UNKNOWN
    states[cells.reached_by(removing & had.among("evidence", [Evidence.DOUBTFUL] * doubtful))] = GAP
    witnesses, columns = cells.exactly(counted)
    states[witnesses, columns] = cells.states
    twice = states[witnesses, columns] != cells.states  # cited for two readings of one place
    states[witnesses[twice], columns[twice]] = UNKNOWN
    if collated_only:
        np.putmask(states, ~collated, UNKNOWN)
    known = np.flatnonzero((states != UNKNOWN).any(axis=1)).tolist()
    varying = np.flatnonzero(states.max(axis=0, initial=0)).tolist()
    return Matrix(
        [chosen.witnesses[at] for at in known], [cells.places[at] for at in varying], states[known].take(varying, 1)
    )


class _Said:
    """Testimonies or marks in the chosen hand, once for each chosen witness: the `number` of that, and the `row`."""

    def __init__(self, table: pa.Table, chosen: Chosen) -> None:
        self.table = having(table, "hand", (chosen.hand, Hand.BOTH)).combine_chunks()
        self.number, self.row = self.members("witnesses", chosen.witnesses)

    def __getitem__(self, field: str) -> Ints:
        return np.asarray(self.table[field].to_numpy()[self.number])

    def members(self, field: str, wanted: Sequence[str]) -> tuple[Ints, Ints]:
        """For each member of the lists in a field that is wanted: the number of its list, and its own among those."""
        lists = self.table[field].combine_chunks()
        at = np.asarray(pc.index_in(pc.list_flatten(lists), pa.array(wanted, pa.string())).fill_null(-1), np.int64)
        return np.asarray(pc.list_parent_indices(lists))[at >= 0], at[at >= 0]

    def among(self, field: str, wanted: Iterable[str]) -> Flags:
        """Which have one of these values in a field."""
        return np.asarray(pc.is_in(self.table[field], pa.array(list(wanted), pa.string())), bool)[self.number]

    def runs(self, *fields: str) -> Ints:
        """A number that neighbours share if they are alike in these fields."""
        columns: list[Any] = [self.table[field] for field in fields]
        changes = np.any([np.asarray(pc.not_equal(own[1:], own[:-1]), bool) for own in columns], axis=0)
        return np.asarray(np.cumsum(np.append(0, changes))[self.number])


def _counted(had: _Said, variants: Flags, found: Evidenced) -> Flags:
    """Those of the variants that lie in the passages and that count, as `Chosen.variants` has it."""
    selection, count = found.chosen.selection, len(found.chosen.witnesses)
    counted, verses = variants & had.among("kind", found.chosen.kinds), had["start"] // STEP * STEP
    if selection.source:
        counted &= np.isin(had.number, had.members("sources", [selection.source])[0])
    if selection.min_support > 1:
        variant = had.runs("start", "stop", "text")
        support = np.bincount(np.unique((variant * count + had.row)[counted]) // count, minlength=len(had.table))
        counted &= support[variant] >= selection.min_support
    inside = np.zeros(len(verses), bool)
    for passage in found.passages:
        inside[slice(*np.searchsorted(verses, (passage.start, passage.stop)))] = True
    return counted & inside


class _Cells:
    """The places of the counted variants, as columns. Its methods find cells, as arrays of rows and of columns."""

    def __init__(self, had: _Said, counted: Flags) -> None:
        stretches = had.runs("start", "stop")
        _, first, reading = np.unique(had.runs("start", "stop", "text")[counted], True, True)
        own, opening, column = np.unique(stretches[counted][first], True, True)
        self.states = (np.arange(len(first)) - opening[column] + 1)[reading]
        """Of each counted variant."""
        readings = had.table.select(["start", "stop", "replaces", "text"]).take(had.number[counted][first])
        places, texts = readings.take(opening), values(readings["text"])
        ids, ends = map(token_id, values(places["start"])), pairwise([*opening.tolist(), len(texts)])
        self.places = [
            VariationPlace(at, (lemma, *texts[begin:end]))
            for at, lemma, (begin, end) in zip(ids, values(places["replaces"]), ends, strict=True)
        ]
        columns = np.full(len(had.table), -1)
        columns[own] = np.arange(len(own))
        self._had, self._columns = had, columns[stretches]
        self._start, self._stop = places["start"].to_numpy(), places["stop"].to_numpy()
        self._reach = np.maximum.accumulate(self._stop)
        self._adds = np.zeros((2, len(own)), bool)
        """Whether some reading adds words before the place, and whether after it."""
        old, new = (np.asarray(pc.count_substring(readings[field], " ")) for field in ("replaces", "text"))
        for at in np.flatnonzero(new > old).tolist():
            self._adds[:, column[at]] |= added_sides(self.places[column[at]].readings[0], texts[at])

    def collated(self, sigla: Sequence[str], extents: Mapping[tuple[str, str], Extent]) -> Flags:
        collated, rows = np.zeros((len(sigla), len(self.places)), bool), {name: at for at, name in enumerate(sigla)}
        for (siglum, book), extent in extents.items():
            first, last = np.searchsorted(self._start, (position(book), position(book, STEP)))
            collated[rows[siglum], first:last] = True
            if extent.lacks:
                lacks = np.fromiter(extent.lacks, np.int64)
                collated[rows[siglum], self._touching(lacks, lacks + STEP)[1]] = False
        return collated

    def exactly(self, variants: Flags) -> tuple[Ints, Ints]:
        """The cells of some variants' own places."""
        placed = variants & (self._columns >= 0)
        return self._had.row[placed], self._columns[placed]

    def reached_by(self, variants: Flags) -> tuple[Ints, Ints]:
        """The cells of the places that share a word with a variant but do not hold all of it."""
        pairs, columns = self._beyond(variants)
        return self._had.row[variants][pairs], columns

    def reworded_by(self, variants: Flags) -> tuple[Ints, Ints]:
        """Those of these cells of which the variant, though it only moves or adds words, has not kept them all."""
        keeping = variants & ~self._had.among("kind", _REMOVING)
        pairs, columns = self._beyond(keeping)
        texts = values(self._had.table["text"].take(self._had.number[keeping][pairs]))
        lemmas = (self.places[at].readings[0] for at in columns.tolist())
        gone = np.array([not {*old.split()} <= {*new.split()} for old, new in zip(lemmas, texts, strict=True)], bool)
        return self._had.row[keeping][pairs[gone]], columns[gone]

    def _beyond(self, variants: Flags) -> tuple[Ints, Ints]:
        start, stop = self._had["start"][variants], self._had["stop"][variants]
        pairs, columns = self._touching(start, stop)
        beyond = (start[pairs] < self._start[columns]) | (stop[pairs] > self._stop[columns])
        return pairs[beyond], columns[beyond]

    def marked(self, marks: _Said, some: Flags) -> tuple[Ints, Ints]:
        """A cell for each marked word of each place."""
        at = marks["position"][some]
        pairs, columns = self._touching(at, at + 1)
        return marks.row[some][pairs], columns

    def added_beside(self, marks: _Said, some: Flags) -> tuple[Ints, Ints]:
        """The cells of the places at which words are added next to a marked word."""
        at, rows = marks["position"][some], marks.row[some]
        pairs, columns = self._touching(at - 1, at + 2)
        beside = (self._adds[:, columns] & [self._start[columns] > at[pairs], self._stop[columns] <= at[pairs]]).any(0)
        return rows[pairs[beside]], columns[beside]

    def wholly_marked(self, marks: _Said, some: Flags) -> tuple[Ints, Ints]:
        """The cells all of whose words are marked."""
        witnesses, columns = self.marked(marks, some)
        _, first, counts = np.unique(witnesses * len(self.places) + columns, return_index=True, return_counts=True)
        whole = first[counts == (self._stop - self._start)[columns[first]]]
        return witnesses[whole], columns[whole]

    def _touching(self, start: Ints, stop: Ints) -> tuple[Ints, Ints]:
        """Each pair of a stretch, by its number, and a column with which it shares a word."""
        first = np.searchsorted(self._reach, start, "right")
        stretches, columns = spread(first, np.searchsorted(self._start, stop))
        kept = self._stop[columns] > start[stretches]
        return stretches[kept], columns[kept]
