"""Telling which word of a lemma each word of a reading stands for."""

from collections import defaultdict, deque
from collections.abc import Sequence

from rek_graph.model.aligner.columns import equal_pairs, pair
from rek_graph.model.alphabets import HEBREW, Alphabet


def pair_words(lemma: Sequence[str], words: Sequence[str], alphabet: Alphabet = HEBREW) -> list[tuple[int, bool]]:
    """For each word: the index of the lemma's word that it stands for or beside, and whether it is added."""
    if len(words) == 1 == len(lemma):
        return [(0, False)]
    if list(words) == list(lemma) * (len(words) // len(lemma)):
        return [(at % len(lemma), False) for at in range(len(words))]
    partners = _partners(lemma, words, alphabet)
    pairs = []
    beside = partners[min(partners)] if partners else 0
    for at in range(len(words)):
        beside = partners.get(at, beside)
        pairs.append((beside, at not in partners))
    return pairs


def _partners(lemma: Sequence[str], words: Sequence[str], alphabet: Alphabet) -> dict[int, int]:
    """The lemma's index for each word that has one: first equal words in order, then moved ones, then the rest."""
    if len(lemma) == 1 and alphabet.skeleton("".join(words)) == alphabet.skeleton(lemma[0]) and lemma[0] not in words:
        return dict.fromkeys(range(len(words)), 0)  # one word written as several
    partners = dict(equal_pairs(words, lemma))

    def unpaired() -> tuple[list[int], list[int]]:
        return sorted(set(range(len(words))) - partners.keys()), sorted(set(range(len(lemma))) - {*partners.values()})

    for key in (str, alphabet.skeleton):
        loose, free = unpaired()
        waiting: dict[str, deque[int]] = defaultdict(deque)
        for old in free:
            waiting[key(lemma[old])].append(old)
        partners.update({at: same.popleft() for at in loose if (same := waiting.get(key(words[at])))})
    loose, free = unpaired()
    rest = pair([words[at] for at in loose], [lemma[old] for old in free])
    return partners | {loose[i]: free[j] for i, j in rest}
