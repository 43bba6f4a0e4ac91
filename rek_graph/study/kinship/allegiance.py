"""Which family a witness follows along the text, and whether it draws on two."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np
from scipy.special import bdtrc

from rek_graph.pages.align.arrays import Ints
from rek_graph.study.kinship.agreement import Shared, SingleFloats
from rek_graph.study.kinship.families import FALSE_FAMILY, Defined

LOYAL = 0.8
"""The chance that a follower of a family has one of its defining readings."""
LEAST_STRAY = 0.03
"""The least chance that any other witness has it."""
CHANGE = 12.0
"""What a change of family costs, in natural logarithms: about four readings that fit only the new one."""
LEAST_BORROWED = 3
"""How many times more of a second family's readings than chance gives it make a witness mixed."""


class Following(NamedTuple):
    """From one column to another, a witness follows a family, numbered from 1, or else none.

    It `has` so many of that family's defining readings there, `of` those at which it is known. In a `mixed` run it has
    them beside those of the family that it follows.
    """

    row: int
    first: int
    last: int
    family: int | None
    has: int | None
    of: int | None
    mixed: bool = False


def allegiances(readings: Shared, families: Sequence[Defined], rates: SingleFloats) -> list[Following]:
    """The runs of the witnesses that change their family or mix two. The others are left out."""
    if not families:
        return []
    columns = np.concatenate([family.readings for family in families])
    order = np.argsort(columns, kind="stable")
    columns, owners = columns[order], np.repeat(range(len(families)), [len(own.readings) for own in families])[order]
    has, known = readings.has[:, columns], readings.known[:, columns]
    strays = np.array([_stray(readings, family, rates) for family in families]).T
    chances = np.clip(strays, LEAST_STRAY, LOYAL / 2)[:, owners]
    gains = np.where(has, np.log(LOYAL / chances), np.log((1 - LOYAL) / (1 - chances))) * known
    paths, found = _likeliest_paths(gains, owners, len(families)), list[Following]()

    def run(row: int, family: int, among: Ints, mixed: bool = False) -> Following:
        first, last, own = int(columns[among[0]]), int(columns[among[-1]]), among[owners[among] == family]
        if family == len(families):
            return Following(row, first, last, None, None, None)
        return Following(row, first, last, family + 1, int(has[row, own].sum()), len(own), mixed)

    for row, path in enumerate(paths):
        runs = []
        for family, steps in groupby(np.flatnonzero(known[row]), path.__getitem__):
            runs.append(run(row, int(family), among := np.array(list(steps))))
            offered = np.bincount(owners[among], minlength=len(families))
            taken = np.bincount(owners[among][has[row, among]], minlength=len(families))
            rare = bdtrc(taken - 1, offered, strays[row]) < FALSE_FAMILY / (len(paths) * len(families))
            borrowed = np.flatnonzero(rare & (taken >= LEAST_BORROWED * strays[row] * offered)).tolist()
            runs += (run(row, other, among, mixed=True) for other in borrowed if other != family)
        if len(runs) > 1:
            found += runs
    return found


def _stray(readings: Shared, family: Defined, rates: SingleFloats) -> SingleFloats:
    """For each witness, the chance of having one of a family's readings by accident, which grows with its rate.

    The tenth of the outsiders that have most of them are left aside, since those may be the borrowers.
    """
    has, known = (np.delete(flags[:, family.readings], family.rows, 0).sum(axis=1) for flags in readings[:2])
    usual = np.sort(has[known > 0] / known[known > 0])
    share = usual[: max(len(usual) * 9 // 10, 1)].mean() + 1 / (known.sum() + 1)
    return np.asarray(np.clip(share * np.maximum(rates / np.median(rates), 1), 0.01, 0.99), np.float32)


def _likeliest_paths(gains: SingleFloats, owners: Ints, families: int) -> Ints:
    """Viterbi's algorithm, for all witnesses at once. A step is a defining reading, and the last state is no family."""
    count, steps = gains.shape
    scores, rows = np.zeros((count, families + 1)), np.arange(count)
    scores[:, -1] = 1e-6
    changed, best = np.empty((steps, count, families + 1), bool), np.empty((steps, count), np.int16)
    for step, owner in enumerate(owners):
        best[step] = scores.argmax(axis=1)
        anew = scores[rows, best[step], None] - CHANGE
        changed[step] = anew > scores
        np.maximum(scores, anew, out=scores)
        scores[:, owner] += gains[:, step]
    paths, state = np.empty((count, steps), np.int64), scores.argmax(axis=1)
    for step in reversed(range(steps)):
        paths[:, step] = state
        state = np.where(changed[step, rows, state], best[step], state)
    return paths
