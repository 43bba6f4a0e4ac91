"""Measures of coreference, as in the CoNLL reference scorer, with the LEA of Moosavi and Strube."""

from collections import Counter
from collections.abc import Callable, Hashable, Mapping
from math import comb
from statistics import fmean
from typing import NamedTuple, TypeVar

from scipy.sparse import csr_matrix
from scipy.sparse.csgraph import min_weight_full_bipartite_matching

M = TypeVar("M", bound=Hashable)


class Score(NamedTuple):
    """One measure, from 0 to 1. Recall is of the key, and precision of the response."""

    measure: str
    recall: float
    precision: float
    f1: float


class _Overlap(NamedTuple):
    """The size of each entity of the key and of the response, and how many mentions each two of them share."""

    key: Counter[str]
    response: Counter[str]
    shared: Counter[tuple[str, str]]

    def swapped(self) -> "_Overlap":
        return _Overlap(self.response, self.key, Counter({(r, k): count for (k, r), count in self.shared.items()}))


def score_coreference(key: Mapping[M, str], response: Mapping[M, str]) -> list[Score]:
    """Every measure, for two mappings from mentions to their entities."""
    shared = Counter((entity, response[mention]) for mention, entity in key.items() if mention in response)
    overlap = _Overlap(Counter(key.values()), Counter(response.values()), shared)
    muc, b_cubed, lea = (
        _score(name, recall(overlap), recall(overlap.swapped()))
        for name, recall in (("MUC", _muc), ("B³", _b_cubed), ("LEA", _lea))
    )
    dice = _best_matching(overlap, lambda k, r: 2 * shared[k, r] / (overlap.key[k] + overlap.response[r]))
    ceaf_e = score_counts("CEAF-e", dice, len(overlap.key), len(overlap.response))
    ceaf_m = score_counts("CEAF-m", _best_matching(overlap, lambda k, r: shared[k, r]), len(key), len(response))
    return [muc, b_cubed, ceaf_e, ceaf_m, lea, _blanc(overlap), _mean("CoNLL", [muc, b_cubed, ceaf_e])]


def score_counts(measure: str, common: float, in_key: int, in_response: int) -> Score:
    """The score of having so much in common."""
    return _score(measure, _share(common, in_key), _share(common, in_response))


def _share(part: float, whole: float) -> float:
    return part / whole if whole else 0.0


def _score(measure: str, recall: float, precision: float) -> Score:
    return Score(measure, recall, precision, _share(2 * recall * precision, recall + precision))


def _mean(measure: str, scores: list[Score]) -> Score:
    return Score(measure, *(fmean(column) for column in zip(*(score[1:] for score in scores), strict=True)))


def _muc(overlap: _Overlap) -> float:
    return _share(overlap.shared.total() - len(overlap.shared), overlap.key.total() - len(overlap.key))


def _b_cubed(overlap: _Overlap) -> float:
    return _share(sum(count**2 / overlap.key[k] for (k, _), count in overlap.shared.items()), overlap.key.total())


def _lea(overlap: _Overlap) -> float:
    def resolved(k: str, r: str) -> float:
        # A lone mention has one link, to itself, which the other side has only if it leaves it alone too.
        size = overlap.key[k]
        return size * comb(overlap.shared[k, r], 2) / comb(size, 2) if size > 1 else overlap.response[r] == 1

    return _share(sum(resolved(*pair) for pair in overlap.shared), overlap.key.total())


def _best_matching(overlap: _Overlap, similarity: Callable[[str, str], float]) -> float:
    """The greatest total similarity with each entity in at most one pair."""
    if not overlap.shared:
        return 0.0
    rows = {entity: at for at, entity in enumerate(overlap.key)}
    columns = {entity: at for at, entity in enumerate(overlap.response)}
    # Each row has a spare column that stands for no partner, and 1 is added because a weight of 0 would be no edge.
    edges = [(1 + similarity(k, r), rows[k], columns[r]) for k, r in overlap.shared]
    edges += [(1.0, row, len(columns) + row) for row in rows.values()]
    weights, *ends = zip(*edges, strict=True)
    matrix = csr_matrix((weights, tuple(ends)), dtype=float)
    return float(matrix[min_weight_full_bipartite_matching(matrix, maximize=True)].sum()) - len(rows)


def _blanc(overlap: _Overlap) -> Score:
    def links(sizes: Mapping[M, int]) -> int:
        return sum(comb(size, 2) for size in sizes.values())

    common_by_key, common_by_response = Counter[str](), Counter[str]()
    for (k, r), count in overlap.shared.items():
        common_by_key[k] += count
        common_by_response[r] += count
    in_key, in_response, in_both = links(overlap.key), links(overlap.response), links(overlap.shared)
    apart_in_both = comb(overlap.shared.total(), 2) - links(common_by_key) - links(common_by_response) + in_both
    apart_in_key = comb(overlap.key.total(), 2) - in_key
    apart_in_response = comb(overlap.response.total(), 2) - in_response
    # As in the reference scorer, a kind of link that the key does not have is left out of the mean.
    kinds = [(in_both, in_key, in_response), (apart_in_both, apart_in_key, apart_in_response)]
    scores = [score_counts("", *kind) for kind in kinds if kind[1]]
    mentions = overlap.shared.total(), overlap.key.total(), overlap.response.total()
    return _mean("BLANC", scores or [score_counts("", *mentions)])
