"""Families and close pairs: witnesses with more readings of their own in common than chance would give any group.

Average linkage on kinship proposes nested groups. The families are the largest of them that pass the test.
"""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import NamedTuple

import numpy as np
from scipy.cluster.hierarchy import linkage
from scipy.special import gammaln, logsumexp

from rek_graph.pages.align.arrays import Flags, Ints
from rek_graph.study.kinship.agreement import Expectation, Shared, agreement
from rek_graph.study.kinship.distances import Square

INSIDE = 2 / 3
"""A defining reading is in at least this share of the members that are known at it,"""
OUTSIDE = 1 / 4
"""and among the other witnesses it is at most this many times as frequent."""
OUTSIDE_A_PAIR = 1 / 2
"""A close pair is told by its kinship, to which commoner readings add too."""
FALSE_FAMILY = 0.05
"""A bound on the chance that unrelated witnesses yield any family."""
LEAST_EXCESS = 1.5
"""How many times the expected number of defining readings it takes. In a long text, a small misfit is significant."""
FEWEST_STRETCHES = 3
LEAST_PART = 1 / 3
"""The share of its larger branch's readings that a group's smaller branch must have, or it is only a guest."""
LEAST_KINSHIP = 0.1
"""Of a close pair. In a long text much less is significant."""
LEAST_STABILITY = 50
DIVISIONS = 20


class Defined(NamedTuple):
    """Some witnesses' rows, the columns of their defining readings, and how many of those chance would give."""

    rows: Sequence[int]
    readings: Ints
    expected: float


class Finder:
    """Tests groups against one set of readings."""

    def __init__(self, readings: Shared, found: Expectation) -> None:
        self._readings, self._rates, self._kinship = readings, found.rates, found.kinship()
        self._holders, self._known = readings.has.sum(axis=0), readings.known.sum(axis=0)
        self._agreements = [found]
        self._halves = list(found.halves(DIVISIONS))
        self._groups_of_halves: Flags | None = None

    def families(self) -> list[Defined]:
        """The largest groups that pass, largest first.

        A family's own readings swell its members' rates, and so make all other witnesses seem akin in the rest. So the
        model is fitted again without them, and from then on a group or pair must pass under both fits.
        """
        found = self._passing()
        if explained := [family.readings for family in found if len(family.rows) > 2]:
            rest = np.setdiff1d(np.arange(len(self._holders)), np.concatenate(explained))
            self._agreements.append(agreement(Shared._make(own.take(rest, -1) for own in self._readings)))
            return self._passing()
        return found

    def _passing(self) -> list[Defined]:
        count, found = len(self._rates), []
        groups, branches = _nested(self._kinship)
        waiting = [len(groups) - 1]
        while waiting:
            if (node := waiting.pop()) >= count:
                parts = [groups[branch] for branch in branches[node - count]]
                akin = len(groups[node]) < count and self._kinship[np.ix_(*parts)].mean() > 0
                if akin and (family := self._family(parts)) and self.stability(family.rows) >= LEAST_STABILITY:
                    found.append(family)
                else:
                    waiting += branches[node - count]
        return sorted(found, key=lambda family: (-len(family.rows), family.rows))

    def _family(self, parts: Sequence[Sequence[int]]) -> Defined | None:
        """The group of these two branches, if its defining readings are too many for chance."""
        has, known = self._readings[:2]
        rows, (smaller, larger) = sorted(row for part in parts for row in part), sorted(parts, key=len)
        inside, members, outside, others = self._counts(rows)
        columns = np.flatnonzero(_defines(inside, members, outside, others))
        if not self._spread(columns):
            return None
        if len(larger) > 1:
            its = np.flatnonzero(_defines(*self._counts(larger)[:2], outside, others))
            if has[smaller][:, its].sum() <= LEAST_PART * known[smaller][:, its].sum():
                return None
        chances = _chances(members, others, self._holders, self._odds(rows))
        if len(columns) < LEAST_EXCESS * chances.sum() or _surprise(chances, columns) < self._needed(rows):
            return None
        return Defined(rows, columns, float(chances.sum()))

    def pair(self, one: int, other: int) -> Defined | None:
        """Two witnesses, if their kinship is beyond chance and some readings that most others lack show it."""
        rows = [one, other]
        if self._kinship[one, other] < LEAST_KINSHIP:
            return None
        for fit in self._agreements:
            if fit.surprise(one, other) < self._needed(rows) or fit.shared[one, other] <= fit.expected[one, other]:
                return None
        _, members, _, others = counts = self._counts(rows)
        if not self._spread(columns := np.flatnonzero(_defines(*counts, OUTSIDE_A_PAIR))):
            return None
        chances = _chances(members, others, self._holders, self._odds(rows), OUTSIDE_A_PAIR)
        return Defined(rows, columns, float(chances.sum()))

    def _counts(self, rows: Sequence[int]) -> tuple[Ints, Ints, Ints, Ints]:
        """For each reading, how many members have it and are known there, and the same of the others."""
        inside, members = (flags[rows].sum(axis=0, dtype=np.int16).astype(np.int64) for flags in self._readings[:2])
        return inside, members, self._holders - inside, self._known - members

    def _spread(self, columns: Ints) -> bool:
        return len(np.unique(self._readings.stretch[columns])) >= FEWEST_STRETCHES

    def _odds(self, rows: Sequence[int]) -> float:
        """If chance gives a reading to most members, it is to the most careless ones."""
        most = ceil(INSIDE * len(rows))
        return max(
            float(np.exp(np.log(np.sort(fit.rates[rows])[-most:]).mean()) / np.delete(fit.rates, rows).mean())
            for fit in self._agreements
        )

    def _needed(self, rows: Sequence[int]) -> float:
        """Bonferroni's correction, for all the groups of this size that might have been proposed."""
        return float(_log_choices(len(self._rates), len(rows)) - np.log(FALSE_FAMILY))

    def stability(self, rows: Sequence[int]) -> int:
        """How nearly a group is proposed again from half of the text: its mean best Jaccard index, in percent."""
        if self._groups_of_halves is None:
            self._groups_of_halves = np.array([list(_as_flags(half)) for half in self._halves])
        common = self._groups_of_halves[:, :, rows].sum(axis=2)
        jaccard = common / (self._groups_of_halves.sum(axis=2) + len(rows) - common)
        return round(100 * float(jaccard.max(axis=1).mean()))

    def pair_stability(self, one: int, other: int) -> int:
        """The percentage of halves of the text in which one of the two is the other's nearest."""

        def nearest(half: Square, own: int, its: int) -> bool:
            return bool(0 < half[own, its] >= np.delete(half[own], own).max())

        times = sum(nearest(half, one, other) or nearest(half, other, one) for half in self._halves)
        return round(100 * times / len(self._halves))


def linked_order(kinship: Square) -> list[int]:
    """The witnesses' rows, so that each proposed group stands together."""
    return _nested(kinship)[0][-1]


def _nested(kinship: Square) -> tuple[list[list[int]], list[list[int]]]:
    """Each witness, and then each group that average linkage forms; and the two branches of each such group."""
    groups = [[row] for row in range(len(kinship))]
    apart = 1 - kinship[np.triu_indices(len(kinship), 1)]
    branches = linkage(apart, "average")[:, :2].astype(int).tolist()
    for one, other in branches:
        groups.append(groups[one] + groups[other])
    return groups, branches


def _as_flags(kinship: Square) -> Iterator[Flags]:
    for group in _nested(kinship)[0][len(kinship) :]:
        flags = np.zeros(len(kinship), bool)
        flags[group] = True
        yield flags


def _defines(inside: Ints, members: Ints, outside: Ints, others: Ints, most: float = OUTSIDE) -> Flags:
    frequent = (inside > 1) & (inside >= INSIDE * members - 1e-9) & (others > 0)
    return np.asarray(frequent & (outside * members <= most * inside * others))


def _chances(members: Ints, others: Ints, holders: Ints, odds: float, most: float = OUTSIDE) -> Square:
    """The chance of each reading to define a group, if it is dealt out at random to as many as now hold it.

    The number of members that get it has Fisher's noncentral hypergeometric distribution, with the group's `odds`.
    """
    possible = (holders >= INSIDE * members - 1e-9) & (holders <= members + most * others)
    cases, case_of = np.unique((members << 32 | others << 16 | holders)[possible], return_inverse=True)
    members, others, holders = (cases[:, None] >> shift & 0xFFFF for shift in (32, 16, 0))
    inside = np.arange(members.max() + 1)
    outside = holders - inside
    ways = _log_choices(members, inside) + _log_choices(others, outside) + inside * np.log(odds)
    shares = np.exp(ways - logsumexp(ways, axis=1, keepdims=True))
    chances = np.zeros(len(possible))
    chances[possible] = (shares * _defines(inside, members, outside, others, most)).sum(axis=1)[case_of]
    return chances


def _surprise(chances: Square, happened: Ints) -> float:
    """Minus the logarithm of Chernoff's bound on the chance of so many and so rare events among these.

    Each weighs minus the logarithm of its chance, so a reading of the group alone counts for more than a common one.
    """
    each, times = np.unique(chances[chances > 0], return_counts=True)
    tilts = np.linspace(0.05, 1, 20)
    weight = -np.log(np.maximum(chances[happened], 1e-300)).sum()
    return float((tilts * weight - np.log1p(each ** (1 - tilts[:, None]) - each) @ times).max())


def _log_choices(of: Ints | int, chosen: Ints | int) -> Square:
    """The logarithm of a binomial coefficient, and minus infinity where there is no such choice."""
    return np.asarray(gammaln(of + 1) - gammaln(chosen + 1) - gammaln(of - chosen + 1))
