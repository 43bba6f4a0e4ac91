"""Pairing a treebank's written words with the tokens of another edition."""

import re
from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from rek_graph.entities.annotation import Fit
from rek_graph.model.aligner.differences import best_groups, differing
from rek_graph.model.alphabets import HEBREW
from rek_graph.model.text import Token

LEAST_SIMILARITY = 0.6
"""One letter in three may differ before two words count as different words."""
MAX_GAP_CELLS = 900
"""Where some thirty words running differ on both sides, the editions do not have the same text."""

_SHAPES = ((1, 1), (1, 2), (2, 1), (1, 3), (3, 1), (1, 0), (0, 1))
# The suffix `his` in its old spelling, which only the holam before the he tells from `her`.
_OLD_SUFFIX = re.compile("\u05b9[^א-ת]*ה[^א-ת]*$")


class Correspondence(NamedTuple):
    """Written words and the tokens that stand for them: one of each, unless the editions divide words differently."""

    words: range
    tokens: range
    fit: Fit


def match_words(words: Sequence[str], tokens: Sequence[Token]) -> list[Correspondence]:
    """The matches, in order. A word or token that has no counterpart is in none."""
    matches: list[Correspondence] = []
    word = token = 0
    end = range(len(words), len(words)), range(len(tokens), len(tokens))
    for ours, theirs in [*differing(words, [token.text for token in tokens]), end]:
        equal = zip(range(word, ours.start), range(token, theirs.start), strict=True)
        matches += (Correspondence(range(a, a + 1), range(b, b + 1), Fit.EXACT) for a, b in equal)
        matches += _match_gap(words, tokens, ours, theirs)
        word, token = ours.stop, theirs.stop
    return matches


def _match_gap(words: Sequence[str], tokens: Sequence[Token], ours: range, theirs: range) -> list[Correspondence]:
    """The best matches between two runs of equal words."""
    if not 0 < len(ours) * len(theirs) <= MAX_GAP_CELLS:
        return []

    def compare(a: range, b: range) -> tuple[float, Fit]:
        return _compare(words[a.start : a.stop], tokens[b.start : b.stop]) if a and b else (0, Fit.UNMAPPED)

    groups = best_groups(ours, theirs, _SHAPES, lambda a, b: compare(a, b)[0])
    return [Correspondence(a, b, compare(a, b)[1]) for a, b in groups if a and b]


def _compare(words: Sequence[str], tokens: Sequence[Token]) -> tuple[float, Fit]:
    ours = HEBREW.medial("".join(words))
    ketiv = HEBREW.medial("".join(token.text for token in tokens))
    # A qere of several written words is stored on the last of them.
    qere = HEBREW.medial(HEBREW.bare(tokens[-1].qere))
    similarity = Levenshtein.normalized_similarity(ours, ketiv)
    one_to_one = len(words) == len(tokens) == 1
    if ours in (ketiv, qere) or (one_to_one and _respelled(ours, ketiv, tokens[0].pointed)):
        return 1 + similarity, Fit.SPELLING
    return (similarity, Fit.SIMILAR) if one_to_one and similarity >= LEAST_SIMILARITY else (-inf, Fit.UNMAPPED)


def _respelled(word: str, ketiv: str, pointed: str) -> bool:
    if word == ketiv[:-1] + "ו" and _OLD_SUFFIX.search(pointed):
        return True
    return HEBREW.respelled(word, ketiv)
