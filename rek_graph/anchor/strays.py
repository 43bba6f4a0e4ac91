"""Variants that belong to another word than their entry's, because the end of an entry was lost in typing."""

from collections.abc import Iterator, Sequence

from rek_graph.anchor.candidates import candidates
from rek_graph.anchor.distance import phrase_distance
from rek_graph.anchor.letters import find_letters
from rek_graph.anchor.scope import Scope, Spot
from rek_graph.apparatus.notation import Clause, Variant
from rek_graph.apparatus.terms import Effect


def divide(clause: Clause, scope: Scope) -> Iterator[tuple[Clause, list[Spot]]]:
    """The clause and its places, or several clauses if its later variants suit later words and not its own."""
    spots = candidates(clause, scope)
    for at in range(1, len(clause.variants)):
        if _may_stray(clause.variants[at]):
            own, rest = clause._replace(variants=clause.variants[:at]), Clause(None, clause.variants[at:])
            own_spots = candidates(own, scope)
            if _strays(clause.variants[at], own_spots, candidates(rest, scope), scope):
                yield own, own_spots
                yield from divide(rest, scope)
                return
    yield clause, spots


def _may_stray(variant: Variant) -> bool:
    wording = variant.wording
    omits_words = Effect.OMIT in wording.effects and bool(wording.runs) and len(wording.runs[0].text) > 1
    return variant.undivided or omits_words or wording.gap > 1


def _strays(variant: Variant, own: Sequence[Spot], elsewhere: Sequence[Spot], scope: Scope) -> bool:
    if not own or not elsewhere:
        return False
    here, there, run = own[0], elsewhere[0], variant.wording.runs[0]
    if (here.start, here.stop) == (there.start, there.stop):
        return False
    if variant.wording.gap:
        return True
    if find_letters(run, scope.text(here.start, here.stop)):
        return False
    if not variant.undivided:
        return not there.cost
    return there.cost <= 1.2 and there.cost + 1 < phrase_distance(run.words, scope.words[here.start : here.stop])
