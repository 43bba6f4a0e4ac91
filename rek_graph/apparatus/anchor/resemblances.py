"""Places for a lemma that the entry does not print, found by what its readings resemble.

One word goes to its nearest neighbours by weighted edit distance. A phrase is aligned with each stretch by dynamic
programming, in which the reading may have words more but not fewer. Words beside ∾ are compared as a bag of letters.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import inf

from rek_graph.apparatus.anchor import costs
from rek_graph.apparatus.anchor.distance import distance, phrase_distance, resembling, unordered_distance, within_reach
from rek_graph.apparatus.anchor.scope import Clue, Scope, Site
from rek_graph.apparatus.kennicott.notation import Run

PARTICLES = {"אל": "ל", "על": "ל", "מן": "מ", "אשר": "ש"}
"""Words that scribes write for a prefix, and the reverse."""
MAX_WORDS = 40
"""A longer reading is placed by these first words."""


def resemblances(run: Run, scope: Scope, *, unchanged: float, cut_short: bool = False) -> list[Site]:
    """The words of which the run may be a variant. One that is the run itself costs `unchanged`."""
    if len(run.words) != 1:
        sites = list(_phrases(run.words[:MAX_WORDS], scope.words, min(unchanged, costs.UNCHANGED_PHRASE)))
        if joined := with_prefix(run.words):
            found = ((at, distance(joined, word)) for at, word in enumerate(scope.words) if word[0] == joined[0])
            alike = ((at, cost) for at, cost in found if cost <= costs.VOWEL_LETTER)
            sites += [Site(costs.PARTICLE + cost, at, at + 1, Clue.READING) for at, cost in alike]
        return sites
    (reading,) = run.words
    near = dict(resembling(reading, scope.words)) if len(reading) > 1 else {}
    if cut_short or run.abbreviated:
        begun = (at for at, word in enumerate(scope.words) if word.startswith(reading))
        near |= {at: min(costs.CUT_SHORT, near.get(at, inf)) for at in begun}
    sites = [Site(cost or unchanged, at, at + 1, Clue.READING) for at, cost in near.items()]
    if min(near.values(), default=inf) > costs.VOWEL_LETTER:
        sites += _divided_otherwise(run.words, scope.words, 2)
        sites += [
            Site(costs.JOINED_PARTICLE, at, at + 2, Clue.WORD_DIVISION)
            for at, pair in enumerate(pairwise(scope.words))
            if with_prefix(pair) == reading
        ]
    return sites


def with_prefix(words: Sequence[str]) -> str:
    """A particle and the word after it as one word, such as מהמקום for מן המקום. Empty if they are something else."""
    if len(words) != 2 or not (prefix := PARTICLES.get(words[0].removeprefix("ו"))):
        return ""
    conjunction = "ו" if words[0].startswith("ו") else ""
    return conjunction + prefix + (words[1].removeprefix("ה") if prefix == "ל" else words[1])


def _divided_otherwise(reading: Sequence[str], words: Sequence[str], length: int) -> Iterator[Site]:
    for at in range(len(words) - length + 1) if length else ():
        cost = phrase_distance(reading, words[at : at + length])
        if cost <= min(costs.DIVIDED_OTHERWISE, costs.REARRANGED * sum(map(len, reading))):
            yield Site(cost, at, at + length, Clue.WORD_DIVISION)


def _phrases(reading: Sequence[str], words: Sequence[str], unchanged: float) -> Iterator[Site]:
    """Each stretch whose words all have a counterpart in the reading, in order. The reading's others are added."""
    near = [{at: _evidence(cost, word) for at, cost in resembling(word, words) if len(word) > 1} for word in reading]
    for start in range(len(words)):
        # For each word of the reading, the least cost of the stretch so far if its last word is matched with that one.
        matched = {-1: 0.0}
        for at in range(start, min(len(words), start + len(reading))):
            matched = {
                index: cost[at] + min(earlier)
                for index, cost in enumerate(near)
                if at in cost and (earlier := [so_far for before, so_far in matched.items() if before < index])
            }
            if not matched:
                break
            added = len(reading) - (at + 1 - start)
            if tuple(words[start : at + 1]) == reading:
                yield Site(unchanged, start, at + 1, Clue.READING)
            else:
                unexplained = max(0, max(map(len, reading)) - max(map(len, words[start : at + 1])))
                cost = min(matched.values()) + costs.ADDED_WORD * added
                cost += costs.LONGER_WORD * unexplained if added else 0
                yield Site(cost, start, at + 1, Clue.READING)
    for length in (len(reading) - 1, len(reading) + 1) if reading else ():
        yield from _divided_otherwise(reading, words, length)


def _evidence(cost: float, word: str) -> float:
    """A short word resembles many others, so its differences count for more."""
    return cost * (costs.SHORT_WORD if len(word) < 3 else 1)


def transpositions(run: Run, scope: Scope) -> list[Site]:
    """The words that the run holds in another order."""
    reading, words, count = run.words, scope.words, len(run.words)
    if not 0 < count <= MAX_WORDS:
        return []
    sites = []
    for length in range((count + 1) // 2, count + 2):
        for at in range(len(words) - length + 1):
            there = tuple(words[at : at + length])
            if length >= count - 1 and (cost := _reordered(reading, there)) is not None:
                sites.append(Site(cost + abs(length - count), at, at + length, Clue.TRANSPOSITION))
            # `A B A` and `A B B A` print the lemma and then the reading.
            if 1 < length < count and (cost := _reordered(reading[-length:], there)) is not None:
                lemma_cost = phrase_distance(reading[:length], there)
                if lemma_cost <= costs.QUOTED_TWICE * sum(map(len, there)) and there != reading[-length:]:
                    cost += costs.QUOTED_TWICE * lemma_cost
                    sites.append(Site(cost, at, at + length, Clue.LEMMA_AND_TRANSPOSITION))
    return sites


def _reordered(reading: Sequence[str], there: Sequence[str]) -> float | None:
    if reading == there:
        return costs.UNMOVED
    cost = unordered_distance(reading, there, 2 * costs.MOVED + costs.REARRANGED * sum(map(len, reading)))
    if cost and len(reading) == 1 == len(there) and distance(reading[0], there[0]) > within_reach(reading[0], there[0]):
        return cost + costs.VOWEL_LETTER
    return cost
