"""Every place that a clause may concern. Here the text settles whether its first Hebrew is a lemma or a reading.

This is the candidate generation of a search: the clause's shape says which matcher proposes places, its other readings
add to their costs, and the cheapest few go on to `order`.
"""

from rek_graph.apparatus.anchor import costs
from rek_graph.apparatus.anchor.distance import phrase_distance
from rek_graph.apparatus.anchor.letters import find_letters
from rek_graph.apparatus.anchor.quotations import exchanges, quotations, ranges
from rek_graph.apparatus.anchor.resemblances import resemblances, transpositions
from rek_graph.apparatus.anchor.scope import Clue, Scope, Site
from rek_graph.apparatus.anchor.typist import STRAY_LETTER
from rek_graph.apparatus.anchor.vocabulary import rarity
from rek_graph.apparatus.faults import Code, Fault
from rek_graph.apparatus.kennicott.notation import Clause, Run, Variant, Wording
from rek_graph.apparatus.kennicott.terms import QUALIFIERS, REMOVALS, Effect
from rek_graph.model.alphabets import HEBREW

MAX_SITES = 12

_OF_A_READING = QUALIFIERS | {Effect.LINE_END, Effect.MARGIN_ADDITION}


def candidates(clause: Clause, scope: Scope, *, thorough: bool = False) -> list[Site]:
    """The clause's possible places, cheapest first. `thorough` adds unlikely ones, for entries that seem disordered."""
    sites = _by_head(clause, scope, thorough)
    if len(sites) < 2:
        return sites
    if thorough and any(site.quoted == 1 and not site.cost for site in sites):
        sites = [site._replace(cost=site.cost + costs.NOT_THE_EXACT_ONE) if site.cost else site for site in sites]
    others = clause.variants if clause.lemma else clause.variants[1:]
    if others:
        doubts = [sum(_misfit(variant.wording, scope, site) for variant in others) / len(others) for site in sites]
        sites = [site._replace(cost=site.cost + doubt - min(doubts)) for site, doubt in zip(sites, doubts, strict=True)]
    if scope.opening < len(scope.words):
        sites = [site._replace(cost=site.cost + costs.LATER_VERSE * (site.start >= scope.opening)) for site in sites]
    cheapest: dict[tuple[int, int], Site] = {}
    for site in sorted(sites):
        cheapest.setdefault((site.start, site.stop), site)
    return list(cheapest.values())[:MAX_SITES]


def anywhere(clause: Clause, scope: Scope) -> list[Site]:
    """The words that an entry may concern if its first reading is garbled, so that only the rest of it can tell."""
    head = clause.head
    if clause.lemma or head.unknown or len(head.runs) != 1 or not head.effects <= QUALIFIERS:
        return []
    if len(head.runs[0].words) != 1 or len(word := head.runs[0].text) == 1:
        return []
    slips = (Fault(Code.LEMMA, f"{word} is unlike the word at which the rest of the verse puts it"),)
    return [Site(costs.GARBLED + rarity(word), at, at + 1, Clue.ORDER, slips=slips) for at in range(len(scope.words))]


def _by_head(clause: Clause, scope: Scope, thorough: bool) -> list[Site]:
    head = clause.head
    if head.gap:
        return _ranges(clause, scope)
    if not head.runs:
        return _by_later_readings(clause, scope)
    run = head.runs[0]
    if clause.lemma:
        return quotations(run, scope, thorough=thorough) or _by_later_readings(clause, scope)
    if Effect.TRANSPOSE in head.effects and len(head.runs) == 1:
        return transpositions(run, scope)
    if Effect.TRANSPOSE in head.effects and (sites := exchanges(head, scope)):
        return sites
    if len(head.runs) > 1 or head.effects & REMOVALS:
        return _lemma_or_letters(clause, scope, thorough)
    if head.effects <= _OF_A_READING and not head.unknown:
        return _nth(_by_reading(clause.variants[0], scope), run, scope)
    return _lemma_or_reading(clause, scope, thorough)


def _ranges(clause: Clause, scope: Scope) -> list[Site]:
    head = clause.head
    sites = ranges(head, scope)
    of_letters = head.gap == 1 and find_letters(head.runs[1], head.runs[0].text)
    if clause.lemma or head.runs[2:] or not (head.effects <= QUALIFIERS or of_letters):
        return sites
    # `X - Y 12` and `X -- Y 12` are a lemma and its reading, with hyphens for the dash.
    slips = (Fault(Code.DASH, "hyphens are read as the dash after the lemma"),)
    dashed = [site._replace(cost=site.cost + costs.MISTYPED, slips=slips) for site in quotations(head.runs[0], scope)]
    return dashed if head.effects <= QUALIFIERS else sites + dashed


def _by_reading(variant: Variant, scope: Scope) -> list[Site]:
    wording = variant.wording
    run = wording.runs[0]
    unchanged = costs.UNCHANGED_IN_MANY if len(variant.citations) >= costs.MANY_WITNESSES else costs.UNCHANGED
    cut_short = Effect.LINE_END in wording.effects
    return resemblances(run, scope, unchanged=costs.TIE_BREAK if run.marked else unchanged, cut_short=cut_short)


def _nth(sites: list[Site], run: Run, scope: Scope) -> list[Site]:
    """A mark after a reading counts that word, whose sign is then lost, or else those that resemble it equally."""
    if not run.occurrences or not sites:
        return sites
    same = sorted(site for site in sites if scope.text(site.start, site.stop) == run.text)
    best = same if same[1:] else sorted(site for site in sites if site.cost == min(sites).cost)
    return best[run.occurrences[0] - 1 : run.occurrences[0]] or sites


def _lemma_or_letters(clause: Clause, scope: Scope, thorough: bool) -> list[Site]:
    """`X ‸` and `X primo Y`: X is the lemma, or else some letters of a word that only the later readings tell."""
    head = clause.head
    run = head.runs[0]
    sites = quotations(run, scope, thorough=thorough)
    if any(not site.cost for site in sites):
        return sites
    if len(run.text) <= 2:
        later = [site for site in _by_later_readings(clause, scope) if run.text in scope.text(site.start, site.stop)]
        holding = [at for at, word in enumerate(scope.words) if run.text in word and run.text != STRAY_LETTER]
        slips = (Fault(Code.LEMMA, "the lemma is lost"),)
        return sites + (later or [Site(costs.LEMMA_LOST, at, at + 1, Clue.LETTERS, slips=slips) for at in holding])
    if Effect.TRANSPOSE in head.effects:
        last = quotations(head.runs[1], scope)
        sites += [site._replace(cost=site.cost + costs.LEMMA_LOST, quoted=-1) for site in last]
    return sites


def _lemma_or_reading(clause: Clause, scope: Scope, thorough: bool) -> list[Site]:
    """`X bis`, `X sup. ras.` and notes: X is the lemma if the verse has it, even mistyped, and otherwise a reading."""
    head = clause.head
    run = head.runs[0]
    sites = quotations(run, scope, thorough=thorough)
    if any(not site.cost for site in sites) and not run.marked:
        return sites
    if head.effects & {Effect.OVER_ERASURE, Effect.NOTE} and (across := _across_words(run, scope)):
        return across
    if len(run.text) <= 2 and not sites:
        return _lemma_or_letters(clause, scope, thorough)

    def respelt(site: Site) -> bool:
        return HEBREW.skeleton(scope.text(site.start, site.stop)) == HEBREW.skeleton(run.text)

    mistyped = [own for own in sites if own.cost <= costs.MISTYPED + costs.GUESS * len(run.words) and not respelt(own)]
    slips = () if run.marked else (Fault(Code.LEMMA, f"{run.text} is taken for a reading, but may be the lemma"),)
    readings = [
        site._replace(cost=site.cost + costs.MISTYPED + costs.TIE_BREAK, slips=() if respelt(site) else slips)
        for site in resemblances(run, scope, unchanged=costs.TIE_BREAK)
    ]
    return mistyped + _nth(readings, run, scope)


def _across_words(run: Run, scope: Scope) -> list[Site]:
    """An erasure may begin or end inside a word: `נו בישראל sup. ras.` has the last letters of the word before."""
    length = len(run.words)
    starts = range(len(scope.words) - length + 1) if length > 1 and not run.marked else ()
    return [Site(0, at, at + length, Clue.LETTERS) for at in starts if run.text in scope.text(at, at + length)]


def _by_later_readings(clause: Clause, scope: Scope) -> list[Site]:
    """Where the lemma is lost or garbled, a reading that is spelt out may still show the place."""
    for variant in clause.variants:
        wording = variant.wording
        if len(wording.runs) == 1 and wording.effects <= _OF_A_READING and len(wording.runs[0].text) > 2:
            slips = (Fault(Code.LEMMA, "the lemma is lost or garbled, so the entry is placed by a reading"),)
            sites = [site for site in _by_reading(variant, scope) if site.cost <= costs.NEAR]
            return [site._replace(cost=site.cost + costs.LEMMA_LOST, slips=slips) for site in sites]
    return []


def _misfit(wording: Wording, scope: Scope, site: Site) -> float:
    """How badly a further variant suits a place."""
    if not wording.runs:
        return 0
    run = wording.runs[0]
    if len(wording.runs) > 1 or not wording.effects <= _OF_A_READING | {Effect.TRANSPOSE}:
        return 0 if run.text in scope.text(site.start, site.stop) else costs.LETTERS_ABSENT
    there = scope.words[site.start : site.stop]
    if len(there) == 1:
        return costs.FURTHER_READING * min([costs.UNLIKE, *(phrase_distance([word], there) for word in run.words)])
    return costs.FURTHER_READING * min(costs.UNLIKE, phrase_distance(run.words, there))
