"""Inferring from a book's citations which witnesses were fully collated in it, and where they are lost.

Where a witness is collated, its citations are taken for a Poisson process. Their rate is the witness's own, times the
density of variants in each verse, which the other witnesses show. So a silence is measured in the citations that were
to be expected in it, and not in verses. Two tests by Bayes's rule follow: of each silence, whether it is a loss or
chance; and of each witness, whether it is cited like those that were collated or like those that were only consulted.
"""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

LEAF = 20
"""Verses on a leaf. A loss of fewer is rare, so a shorter silence needs more evidence, by `LENGTH_WEIGHT`."""
LENGTH_WEIGHT = 5.0
SHORTEST_LACUNA = 8
"""In verses. Citations come in bursts, so shorter silences mean nothing."""
SURPRISE = 4.5
"""A silence of a leaf is a lacuna if its chance is below e to the minus this…"""
LEAST_SURPRISE = 3.5
"""…and however long it is, its chance must be below e to the minus this."""
SHORT_BOOK = 250
"""A book of more verses has more silences by chance, and each must be as much more surprising."""
EVEN_WITNESSES = 3
"""So many imaginary witnesses vary alike in every verse, which steadies the density where the real ones are few."""
FEWEST_CITATIONS = 8
"""No witness with fewer is taken as collated."""
LOWEST_RATE = 0.04
"""Nor is one that is cited in a smaller share of the verses that it has."""
SPREAD = 2.5
"""The shape of the negative binomial distribution of the collated witnesses' numbers of cited verses."""
CONSULTED = 0.04
"""A witness that was only consulted is cited this share as often as a typical one, in a geometric distribution…"""
VERSES_FOR_A_CHECK = 85
"""…and in a book of so many verses at least once after its first, on average."""
ODDS = 3.0
"""The logarithm of the odds from which a witness is taken as collated."""
OTHER_BOOKS = 2.0
"""What its other books add to that logarithm or take from it."""
PLAIN, SETTLED = 0.2, 0.5
"""Shares of a typical witness's citations from which a book speaks for collation, and from which it needs no other."""

_Indexes = NDArray[np.intp]
_Rates = NDArray[np.float64]
Places = Sequence[int] | _Indexes


def infer_lacunae(
    cited: Mapping[str, Places], verses: int, leaning: Mapping[str, int] | None = None
) -> dict[str, list[range]]:
    """The witnesses that were collated, each with its lacunae.

    `cited` has the verse of each citation, counted from 0 through a book of so many `verses`. `leaning` is what
    `leanings` finds for this book.
    """
    places = {siglum: np.flatnonzero(np.bincount(own)) for siglum, own in cited.items() if len(own) >= FEWEST_CITATIONS}
    if not places:
        return {}
    expected, own_part = _density(list(places.values()), verses)
    typical, lacunae = _typical([len(own) for own in places.values()]), {}
    for siglum, own in places.items():
        total = expected[-1] - own_part[own].sum()
        lost = _lacunae(own, expected, total)
        share = 1 - sum(expected[run.stop] - expected[run.start] for run in lost) / total
        odds = _collated_odds(len(own), typical * share, verses) + OTHER_BOOKS * (leaning or {}).get(siglum, 0)
        if odds >= ODDS and len(own) >= LOWEST_RATE * (verses - sum(map(len, lost))):
            lacunae[siglum] = lost
    return lacunae


def leanings(citations: Mapping[str, Mapping[str, int]]) -> dict[str, dict[str, int]]:
    """What their other books say of each book's rarely cited witnesses: 1 if most are plainly collated, or else -1.

    `citations` are counted by book and witness. It is this coarse so that a change in one book seldom reaches another.
    """
    typical = {book: _typical(list(own.values())) for book, own in citations.items() if own}
    votes = {
        (book, siglum): 1 if count >= max(FEWEST_CITATIONS, PLAIN * typical[book]) else -1
        for book, own in citations.items()
        for siglum, count in own.items()
        if typical[book] >= FEWEST_CITATIONS
    }
    total: Counter[str] = Counter()
    for (_, siglum), vote in votes.items():
        total[siglum] += vote
    found: dict[str, dict[str, int]] = {book: {} for book in citations}
    for (book, siglum), vote in votes.items():
        if FEWEST_CITATIONS <= citations[book][siglum] < SETTLED * typical[book] and total[siglum] != vote:
            found[book][siglum] = 1 if total[siglum] > vote else -1
    return found


def cited_verses(cited: Iterable[Places]) -> _Indexes:
    """The verses in which some of these witnesses is cited."""
    return np.unique(np.concatenate([np.zeros(0, np.intp), *cited])).astype(np.intp)


def uncovered(places: Places, verses: int) -> list[range]:
    """The runs of verses that an apparatus with entries in these does not cover, as when it is an excerpt."""
    return _lacunae(np.unique(places), np.arange(verses + 1.0), verses, least=math.log(1000 * len(places)))


def _typical(counts: Sequence[int]) -> int:
    """The count of the witness that has the middle citation, which many rarely cited ones hardly move."""
    ordered = np.sort(counts)
    return int(ordered[np.searchsorted(ordered.cumsum(), ordered.sum() / 2)])


def _density(places: Sequence[_Indexes], verses: int) -> tuple[_Rates, _Rates]:
    """The density of variants summed up to each verse, and how much less it is in a verse without one of its witnesses.

    It is the Poisson rate at which that share of the other witnesses would be cited.
    """
    citing = np.bincount(np.concatenate(places), minlength=verses)
    even, witnesses = EVEN_WITNESSES * citing.mean() / len(places), len(places) + EVEN_WITNESSES + 1
    rate, without = (-np.log1p(-(count + even) / witnesses) for count in (citing, citing - 1))
    return np.append(0, rate.cumsum()), rate - without


def _lacunae(places: _Indexes, expected: _Rates, total: float, least: float = 0) -> list[range]:
    """The silences that are too surprising for chance, at the rate that the witness has outside them."""
    verses = len(expected) - 1
    starts, stops = np.append(0, places + 1), np.append(places, verses)
    long = np.flatnonzero(stops - starts >= SHORTEST_LACUNA)
    if not len(long):
        return []
    long = long[np.argsort(expected[starts[long]] - expected[stops[long]], kind="stable")]
    starts, stops = starts[long], stops[long]
    missed = expected[stops] - expected[starts]
    needed = np.maximum(SURPRISE + LENGTH_WEIGHT * np.log(LEAF / (stops - starts)), LEAST_SURPRISE)
    needed = np.maximum(needed + math.log(max(1, verses / SHORT_BOOK)), least)
    # Two great lacunae hide each other, so each is first judged as if the greater ones were already taken out.
    rest = total - missed.cumsum()
    great = np.flatnonzero(len(places) * np.log1p(missed / rest) >= needed + math.log(len(places)))
    taken = great[-1] + 1 if len(great) else 0
    rest = (rest[taken - 1] if taken else total) - missed * (np.arange(len(missed)) >= taken)
    lost = len(places) * np.log1p(missed / rest) >= needed
    return _joined(sorted(map(range, starts[lost].tolist(), stops[lost].tolist()), key=lambda run: run.start), places)


def _joined(lacunae: list[range], places: _Indexes) -> list[range]:
    """A spot check or two between lacunae do not show that the verses about them were collated."""
    for at, (before, after) in reversed(list(enumerate(pairwise(lacunae)))):
        if np.searchsorted(places, after.start) - np.searchsorted(places, before.stop) <= 2:
            lacunae[at : at + 2] = [range(before.start, lacunae[at + 1].stop)]
    return lacunae


def _collated_odds(count: int, typical: float, verses: int) -> float:
    """The logarithm of how much likelier so many cited verses are in a collated witness than in a consulted one."""
    typical = max(typical, count)
    ways = math.lgamma(count + SPREAD) - math.lgamma(SPREAD) - math.lgamma(count + 1)
    collated = ways - SPREAD * math.log1p(typical / SPREAD) - count * math.log1p(SPREAD / typical)
    mean = max(CONSULTED * typical, min(1, verses / VERSES_FOR_A_CHECK))
    return collated + math.log1p(mean) + (count - 1) * math.log1p(1 / mean)
