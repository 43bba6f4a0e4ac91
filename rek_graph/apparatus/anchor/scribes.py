"""How unlikely it is that so many scribes wrote a reading for a lemma.

This is the source model of a noisy channel. A change costs its weighted edit distance, or the rarity of a wholly other
word, and more for each doubling of its witnesses: spellings are shared by dozens, and blunders by hardly two.
"""

from collections import Counter
from collections.abc import Container, Sequence
from functools import lru_cache
from math import log

from rapidfuzz.distance import Levenshtein

from rek_graph.apparatus.anchor import costs
from rek_graph.apparatus.anchor.distance import DIVINE_NAMES, distance, phrase_distance
from rek_graph.apparatus.anchor.resemblances import with_prefix
from rek_graph.apparatus.anchor.vocabulary import count, counts, rarity
from rek_graph.model.alphabets import HEBREW

_PREFIXES, _ENDINGS, _SOUND_ALIKE = set(HEBREW.prefixes + "אנת"), set("אהכמנת"), (set("אה"), set("סש"))


def reading_cost(lemma: str, reading: str, witnesses: int, verse: Container[str] = ()) -> float:
    """The cost of a reading. The words of its `verse` are likelier than others to be written in the wrong place."""
    old, new = lemma.split(), reading.split()
    gone, come = (list((Counter(one) - Counter(other)).elements()) for one, other in ((old, new), (new, old)))
    shared = log(max(witnesses, 1))
    if not come:
        return costs.OMITTED + costs.SHARED_LENGTH * shared
    cost, unpaired = 0.0, list(come)
    for word in sorted(gone, key=lambda word: min(distance(word, other) for other in come)):
        if not unpaired:
            cost += costs.OMITTED
            break
        least, other = min((word_cost(word, other, witnesses, other in verse), other) for other in unpaired)
        unpaired.remove(other)
        cost += least
    if unpaired and set(unpaired) <= set(old):
        cost += costs.OMITTED + costs.SHARED_LENGTH * shared  # a word or a phrase written twice
    else:
        cost += sum(_addition(word, new, shared, word in verse) for word in unpaired)
    if gone and len(gone) != len(come) and min(map(len, come)) > 1:
        cost = min(cost, _divided_otherwise(gone, come) + costs.SHARED_FORM * shared)
    return cost


@lru_cache(maxsize=1 << 14)
def word_cost(old: str, new: str, witnesses: int, in_verse: bool = False) -> float:
    """The cost of one word for another."""
    cost, shared = distance(new, old), log(max(witnesses, 1))
    if HEBREW.skeleton(old) == HEBREW.skeleton(new):
        return cost
    if is_divine(old) and is_divine(new):
        return costs.OTHER_WORD + costs.SHARED_FORM * shared
    if count(new):
        most = costs.TRADITION if new in counts() else costs.RESPELT_TRADITION
        alike = cost + min(most, (costs.SHARED_FORM if inflects(old, new) else costs.SHARED_WORD) * shared)
        return min(alike, costs.OTHER_WORD + _rarity(new, in_verse) + costs.SHARED_WORD * shared)
    cost = min(cost + costs.NO_WORD, costs.OTHER_WORD + rarity(new))
    return cost + min(costs.BLUNDER, (costs.SHARED_FORM if inflects(old, new) else costs.SHARED_BLUNDER) * shared)


def is_divine(word: str) -> bool:
    """Whether it is one of the names of God, which scribes exchange."""
    return word in DIVINE_NAMES or word in ("אדוני", "אלוהים")


def inflects(old: str, new: str) -> bool:
    """Whether two words differ only in their prefixes, their endings, or letters that sound the same."""
    old, new = HEBREW.skeleton(old), HEBREW.skeleton(new)
    edits = Levenshtein.editops(old, new)
    for edit in edits:
        tag, at, to = edit.tag, edit.src_pos, edit.dest_pos
        letters = set(old[at : at + (tag != "insert")] + new[to : to + (tag != "delete")])
        sounds_alike = letters <= _SOUND_ALIKE[0] or letters == _SOUND_ALIKE[1]
        ends = min(len(old) - at, len(new) - to) <= 1 and {*old[at:], *new[to:]} <= _ENDINGS
        if not (sounds_alike or ends or (min(at, to) == 0 and letters <= _PREFIXES)):
            return False
    return len(edits) <= 2 and sorted(old) != sorted(new)


def _rarity(word: str, in_verse: bool) -> float:
    return min(rarity(word), costs.OF_THE_VERSE) if in_verse else rarity(word)


def _addition(word: str, reading: Sequence[str], shared: float, in_verse: bool) -> float:
    """A scribe who has no room for a word writes what fits of it, and begins it again on the next line."""
    cost = costs.ADDITION + _rarity(word, in_verse) + costs.SHARED_LENGTH * shared
    if not count(word):
        cost += (costs.SHARED_BLUNDER - costs.SHARED_LENGTH) * shared
    if len(word) == 1 or any(other.startswith(word) for other in reading[reading.index(word) + 1 :][:1]):
        return min(cost, costs.FALSE_START + costs.SHARED_BLUNDER * shared)
    return cost


def _divided_otherwise(old: Sequence[str], new: Sequence[str]) -> float:
    particle = with_prefix(old) == new[0] or with_prefix(new) == old[0]
    return costs.PARTICLE if particle else phrase_distance(new, old)
