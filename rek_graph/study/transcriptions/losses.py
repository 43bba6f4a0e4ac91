"""What the losses of a damaged copy leave open, once its words are paired with those of the reference text."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from rek_graph.model.alphabets import HEBREW
from rek_graph.study.collate.lacunae import alike
from rek_graph.study.transcriptions.leiden import TranscribedWord

_NEAR = 12
"""How many words away a word may be taken for a transposed one."""

_PROOF = 3
"""So many agreeing words on each side bear out an omission of any length."""

_Pairs = list[tuple[int, int]]


def left_open(
    words: Sequence[TranscribedWord], keys: Sequence[str], base: Sequence[str], pairs: _Pairs, lacunae: Sequence[int]
) -> tuple[set[int], set[int]]:
    """The copy's words whose place is in doubt, and the base's that it is not known to omit. `keys` are its letters."""
    hidden = _hidden(words, pairs, lacunae, len(base))
    for i, j in pairs:
        for other in hidden.intersection((j - 1, j + 1)) if keys[i] != base[j] and not words[i].broken else ():
            if HEBREW.respelled(keys[i], both := base[min(j, other)] + base[max(j, other)]) or keys[i] == both:
                hidden.remove(other)  # written as one with its neighbour
    doubted = {*_beside_losses(words, keys, base, dict(pairs), lacunae), *_perhaps_moved(keys, base, pairs, hidden)}
    doubted.update(_adrift(keys, base, pairs, lacunae))
    for strayed, skipped in _strays(keys, base, pairs, lacunae):
        doubted.update(strayed)
        hidden.update(skipped)
    return doubted, hidden


def spelling_apart(word: str) -> str:
    """A key that is equal for the fullest spellings too, such as כיא and לכה."""
    key = HEBREW.skeleton(word)
    return key.rstrip("אה") or key


def _familiar(word: str, old: str) -> bool:
    return bool(old) and (alike(word, old) or spelling_apart(word) == spelling_apart(old))


def nearby(at: int, base: Sequence[str]) -> range:
    """The places to or from which a word may have been transposed."""
    return range(max(at - _NEAR, 0), min(at + _NEAR + 1, len(base)))


def _hidden(words: Sequence[TranscribedWord], pairs: _Pairs, lacunae: Sequence[int], length: int) -> set[int]:
    """The base's words that a loss may hide. Only surviving text on both sides shows that words are omitted."""
    hidden = {j for i, j in pairs if words[i].lost}
    for (i, j), (next_i, next_j) in pairwise([(-1, -1), *pairs, (len(words), length)]):
        if next_j > j + 1 and (
            lies_between(lacunae, i, next_i) or any(own.broken for own in words[max(i, 0) : next_i + 1])
        ):
            hidden.update(range(j + 1, next_j))
    return hidden


def lies_between(lacunae: Sequence[int], one: int, other: int) -> bool:
    """Whether a lacuna parts two words."""
    return bisect_left(lacunae, one + 1) < bisect_left(lacunae, other + 1)


def _beside_losses(
    words: Sequence[TranscribedWord],
    keys: Sequence[str],
    base: Sequence[str],
    partner: Mapping[int, int],
    lacunae: Sequence[int],
) -> Iterator[int]:
    """The strange words that reach a loss: only a familiar word on each side shows what they add or replace.

    A word at the leather's edge that is shorter than the base's may be broken, and counts too.
    """
    ends = {0: partner.get(0) == 0, len(words): partner.get(len(words) - 1) == len(base) - 1}
    edges = {edge for edge in lacunae if not ends.get(edge)}
    for indices, side in ((range(len(words)), 0), (reversed(range(len(words))), 1)):
        beside_loss = False
        for i in indices:
            old = base[partner[i]] if i in partner else ""
            beside_loss = words[i].broken or ((beside_loss or i + side in edges) and not _familiar(keys[i], old))
            if not words[i].broken and (beside_loss or (words[i].at_edge and len(keys[i]) < len(old))):
                yield i


def _perhaps_moved(keys: Sequence[str], base: Sequence[str], pairs: _Pairs, hidden: set[int]) -> Iterator[int]:
    """The words that seem to be added, but are all among those that a loss hides nearby."""
    for (i, j), (next_i, _) in pairwise([(-1, -1), *pairs, (len(keys), 0)]):
        if added := range(i + 1, next_i):
            near = {spelling_apart(base[at]) for at in hidden.intersection(nearby(j, base))}
            yield from added if near.issuperset(spelling_apart(keys[own]) for own in added) else ()


def _adrift(keys: Sequence[str], base: Sequence[str], pairs: _Pairs, lacunae: Sequence[int]) -> Iterator[int]:
    """The few words between two lacunae that fit as well at another place between their neighbours."""
    for start, stop in pairwise(lacunae):
        first, last = (bisect_left(pairs, (edge, 0)) for edge in (start, stop))
        if 0 < len(own := pairs[first:last]) <= _NEAR:
            low, high = pairs[first - 1][1] + 1 if first else 0, pairs[last][1] if last < len(pairs) else len(base)
            shifts = range(low - own[0][1], high - own[-1][1])
            fits = {shift: sum(_familiar(keys[i], base[j + shift]) for i, j in own) for shift in shifts}
            yield from range(start, stop) if fits.pop(0) <= max(fits.values(), default=-1) else ()


def _strays(
    keys: Sequence[str], base: Sequence[str], pairs: _Pairs, lacunae: Sequence[int]
) -> Iterator[tuple[range, range]]:
    """Words between a lacuna and a seeming omission that agree too little to bear it out, and the words omitted."""
    agreeing = [i for i, j in pairs if _familiar(keys[i], base[j])]
    for (i, j), (next_i, next_j) in pairwise(pairs):
        if next_j > j + 1 and not lies_between(lacunae, i, next_i):
            at = bisect_left(lacunae, i + 1)
            before = [range(edge, i + 1) for edge in lacunae[:at][-1:]]
            for side in (*before, *(range(next_i, edge) for edge in lacunae[at : at + 1])):
                if bisect_left(agreeing, side.stop) - bisect_left(agreeing, side.start) < min(next_j - j - 1, _PROOF):
                    yield side, range(j + 1, next_j)
