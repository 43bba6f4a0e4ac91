"""Finding a morpheme's boundary in another spelling of its word."""

from rapidfuzz.distance import Levenshtein


def carry_boundary(source: str, target: str, boundary: int) -> int:
    """How many letters of `target` stand for the first `boundary` letters of `source`."""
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
