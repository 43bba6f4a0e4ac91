"""The stretches in which two texts differ, and how their words correspond there if they are divided otherwise."""

from collections.abc import Callable, Iterator, Sequence
from math import inf

from rapidfuzz.distance import Levenshtein

from rek_graph.model.aligner.columns import equal_pairs


def differing(words: Sequence[str], base: Sequence[str]) -> Iterator[tuple[range, range]]:
    """The words and the base's words of each stretch between those that agree. One of the two may be empty."""
    start = first = 0
    for stop, last in [*equal_pairs(words, base), (len(words), len(base))]:
        if start < stop or first < last:
            yield range(start, stop), range(first, last)
        start, first = stop + 1, last + 1


def best_groups(
    ours: range, theirs: range, shapes: Sequence[tuple[int, int]], score: Callable[[range, range], float]
) -> list[tuple[range, range]]:
    """Cut both sides of a short stretch into groups that correspond, so that their scores have the highest sum.

    This is the dynamic programme by which Gale and Church align sentences. A shape says how many words of each side
    a group may have, such as (1, 2) for one word written as two. In a tie the earlier shape wins.
    """
    best: dict[tuple[int, int], tuple[float, int, int]] = {(ours.stop, theirs.stop): (0, 0, 0)}
    for i in range(ours.stop, ours.start - 1, -1):
        for j in range(theirs.stop, theirs.start - 1, -1):
            ends = [end for down, across in shapes if (end := (i + down, j + across)) in best]
            ways = [(best[a, b][0] + score(range(i, a), range(j, b)), a, b) for a, b in ends]
            best.setdefault((i, j), max(ways, key=lambda way: way[0], default=(-inf, ours.stop, theirs.stop)))
    groups, i, j = [], ours.start, theirs.start
    while (i, j) != (ours.stop, theirs.stop):
        _, a, b = best[i, j]
        groups.append((range(i, a), range(j, b)))
        i, j = a, b
    return groups


def carry_boundary(source: str, target: str, boundary: int) -> int:
    """How many letters of `target` stand for the first `boundary` of `source`, another spelling of the word."""
    if boundary == 0 or source == target:
        return boundary
    if boundary == len(source):
        return len(target)
    head, tail = source[:boundary], source[boundary:]

    def cost(cut: int) -> tuple[int, int]:
        changes = Levenshtein.distance(head, target[:cut]), Levenshtein.distance(tail, target[cut:])
        # A letter at the boundary, such as the yod of a plural, goes with the stem and not with the shorter affix.
        return sum(changes), changes[len(tail) <= len(head)]

    return min(range(len(target) + 1), key=cost)
