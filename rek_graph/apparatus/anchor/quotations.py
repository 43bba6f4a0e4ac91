"""Places for a lemma that the entry prints: a word, a phrase, or the two ends of a range.

An exact search comes first. Where that fails, this is approximate string matching with a sliding window: every stretch
of about the lemma's length is given its weighted edit distance.
"""

from collections.abc import Iterator, Sequence
from itertools import product
from math import inf

from rek_graph.apparatus.anchor import costs
from rek_graph.apparatus.anchor.base_text import differs_in_spelling
from rek_graph.apparatus.anchor.distance import phrase_distance
from rek_graph.apparatus.anchor.scope import Clue, Scope, Site
from rek_graph.apparatus.faults import Code, Fault
from rek_graph.apparatus.kennicott.notation import Run, Wording
from rek_graph.apparatus.kennicott.terms import Effect
from rek_graph.model.alphabets import HEBREW

MAX_ENDS = 12
"""The most places that are tried for one end of a range."""


def quotations(run: Run, scope: Scope, *, thorough: bool = False) -> list[Site]:
    """Where the words stand. Near misses are sought only if they stand nowhere, or if `thorough`."""
    if not run.words:
        return []
    words, length = scope.words, len(run.words)
    exact = [at for at, word in enumerate(words) if word == run.words[0]]
    if length > 1:
        exact = [at for at in exact if tuple(words[at : at + length]) == run.words]
    mark = run.occurrences[0] if run.occurrences else 0
    if exact and not thorough and mark <= len(exact):
        if mark:
            return [Site(0, exact[mark - 1], exact[mark - 1] + length, Clue.OCCURRENCE, 1)]
        return [Site(0, at, at + length, Clue.LEMMA, 1) for at in exact]
    sites = [Site(0, at, at + length, Clue.LEMMA, 1) for at in exact] + list(_near(run.words, words))
    return list(_counted(sites, run, scope)) if mark else sites


def _near(lemma: Sequence[str], words: Sequence[str]) -> Iterator[Site]:
    """The places of a lemma that is mistyped, or spelt or divided otherwise than in the reference text."""
    letters = sum(map(len, lemma))
    reach = costs.SHORT_LEMMA_REACH if letters < 3 else costs.LEMMA_SLACK + costs.LEMMA_REACH * letters
    for length in range(max(1, len(lemma) - 1), len(lemma) + 2) if letters > 1 else ():
        divided_alike = length == len(lemma)
        for at in range(len(words) - length + 1):
            if (there := tuple(words[at : at + length])) == lemma:
                continue
            cost = min(phrase_distance(lemma, there), _misread(" ".join(lemma), " ".join(there)))
            if divided_alike and length > 1 and _is_scrambled(lemma, there, min(cost, reach)):
                sure = phrase_distance(sorted(lemma), sorted(there)) <= costs.GUESS
                scrambled = (Fault(Code.LEMMA, "the lemma's words are out of order", repaired=sure),)
                yield Site(costs.SCRAMBLED + costs.MISTYPED, at, at + length, Clue.SCRAMBLED, 1, scrambled, sure)
            elif cost <= (reach if divided_alike else min(reach, costs.DIVIDED_OTHERWISE)):
                far = cost > (costs.FAR_FROM_LEMMA if divided_alike and letters > 2 else costs.VOWEL_LETTER)
                slips = (Fault(Code.LEMMA, f"the lemma is far from {' '.join(there)}"),) if far else ()
                yield Site(costs.MISTYPED + cost, at, at + length, Clue.NEAR_LEMMA, 1, slips)


def _is_scrambled(lemma: Sequence[str], there: Sequence[str], as_printed: float) -> bool:
    return sorted(there) == sorted(lemma) or phrase_distance(lemma[::-1], there) + costs.SCRAMBLED < as_printed


def _counted(sites: list[Site], run: Run, scope: Scope) -> Iterator[Site]:
    """Kennicott counted in his own text, where a word that is spelt otherwise here may have been the same."""
    mark = run.occurrences[0]
    texts = {site: scope.text(site.start, site.stop) for site in sorted(sites, key=lambda site: site.start)}
    spelt = [site for site, text in texts.items() if differs_in_spelling(run.text, text)]
    for site, text in texts.items():
        if [other for other in texts if texts[other] == text][mark - 1 : mark] == [site]:
            yield site._replace(clue=Clue.OCCURRENCE)
        elif spelt[mark - 1 : mark] == [site]:
            yield site._replace(cost=site.cost or costs.MISTYPED + costs.VOWEL_LETTER, clue=Clue.OCCURRENCE)
        else:
            slips = (Fault(Code.COUNT, f"the mark {mark}° does not fit {scope.describe(site)}"),)
            yield site._replace(cost=site.cost + costs.WRONG_MARK, slips=slips)


def _misread(lemma: str, there: str) -> float:
    """The cost of a lemma whose every wrong letter looks like the right one, as a typist's do."""
    wrong = [HEBREW.looks_alike(own, other) for own, other in zip(lemma, there, strict=False) if own != other]
    return costs.LOOK_ALIKE * len(wrong) if len(lemma) == len(there) and all(wrong) else inf


def exchanges(wording: Wording, scope: Scope) -> list[Site]:
    """The stretches from one to the other of two wordings that change places, as in `X et Y ∾`."""
    one, other = ([site for site in quotations(run, scope) if not site.cost][:MAX_ENDS] for run in wording.runs[:2])
    pairs = (sorted(pair, key=lambda site: site.start) for pair in product(one, other))
    return [
        Site(costs.WORD_BETWEEN * (last.start - first.stop), first.start, last.stop, Clue.RANGE, 2, sure=True)
        for first, last in pairs
        if first.stop <= last.start
    ]


def ranges(wording: Wording, scope: Scope) -> list[Site]:
    """The stretches between the two ends of a range. Some books store the last word first, so both orders count."""
    left, right = (sorted(quotations(run, scope, thorough=True))[:MAX_ENDS] for run in wording.runs[:2])
    sites = []
    for first, last in [*product(left, right), *product(right, left)]:
        if (between := last.start - first.stop) < 0:
            continue
        cost, slips = first.cost + last.cost, first.slips or last.slips
        if between != wording.gap:
            cost += costs.WRONG_COUNT + min(costs.MOST_MISCOUNTED, costs.WORD_MISCOUNTED * abs(between - wording.gap))
            slips = (Fault(Code.COUNT, f"the range has {between} words between its ends, not {wording.gap}"),)
        elif cost and not slips and Effect.TRANSPOSE not in wording.effects:
            ends = f"{scope.text(first.start, first.stop)} to {scope.text(last.start, last.stop)}"
            why = f"the range is taken to run from {ends}, which is not as printed"
            slips = (Fault(Code.LEMMA, why, repaired=True),)
        sites.append(Site(cost, first.start, last.stop, Clue.RANGE, 2, slips, between == wording.gap))
    return [site for site in sites if site.cost < costs.NO_RANGE]
