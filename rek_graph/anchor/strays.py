"""Divisions that were lost in typing and that only the text shows: a lemma's dash, or the end of an entry."""

from collections.abc import Iterator, Sequence

from rek_graph.anchor.candidates import candidates
from rek_graph.anchor.distance import phrase_distance
from rek_graph.anchor.letters import find_letters
from rek_graph.anchor.scope import Scope, Spot
from rek_graph.apparatus.notation import Clause, Run, Variant, Wording
from rek_graph.apparatus.terms import Effect


def divide(clause: Clause, scope: Scope) -> Iterator[tuple[Clause, list[Spot]]]:
    """The clause and its places, or several clauses if its later variants suit later words and not its own."""
    spots = candidates(clause, scope)
    if (not spots or spots[0].cost) and (parted := _with_lost_dash(clause, scope)):
        clause, spots = parted, candidates(parted, scope)
    for at in range(1, len(clause.variants)):
        if _may_stray(clause.variants[at]):
            own, rest = clause._replace(variants=clause.variants[:at]), Clause(None, clause.variants[at:])
            own_spots = candidates(own, scope)
            if _strays(clause.variants[at], own_spots, candidates(rest, scope), scope):
                yield own, own_spots
                yield from divide(rest, scope)
                return
    yield clause, spots


def _with_lost_dash(clause: Clause, scope: Scope) -> Clause | None:
    """`X ו ‸` is `X — ו ‸`, if the verse has the word X and that has the letter."""
    first = clause.variants[0]
    head = first.wording
    if clause.lemma or head.gap or not head.runs or len(head.runs[0].words) != 2:
        return None
    letters, word = sorted(head.runs[0].words, key=len)
    of_letters = len(head.runs) > 1 or head.effects & {Effect.OMIT, Effect.OVER_ERASURE, Effect.NOTE}
    if not of_letters or len(letters) > 2 or letters not in word or word not in scope.words:
        return None
    runs = (head.runs[0]._replace(words=(letters,)), *head.runs[1:])
    wording = head._replace(runs=runs, slips=(f"a dash seems to be lost between {word} and {letters}",))
    return Clause(Wording((Run((word,)),), printed=word), (first._replace(wording=wording), *clause.variants[1:]))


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
