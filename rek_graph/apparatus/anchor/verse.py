"""Anchoring together the entries that stand under one verse.

Each clause gets its accounts (`accounts`), the cheapest path through them is chosen (`order`), and each is applied. A
margin that is too small is a rejection: the clause is applied in doubt, or left to a person.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from math import exp, inf

from rek_graph.apparatus.anchor import costs
from rek_graph.apparatus.anchor.accounts import Judge
from rek_graph.apparatus.anchor.base_text import BaseText
from rek_graph.apparatus.anchor.candidates import candidates
from rek_graph.apparatus.anchor.decisions import Decided
from rek_graph.apparatus.anchor.draft import Draft
from rek_graph.apparatus.anchor.order import Account, disorder, rank
from rek_graph.apparatus.anchor.scope import Clue, Scope, scope_of
from rek_graph.apparatus.anchor.whole_verses import concerns_verses, divide_from_verses
from rek_graph.apparatus.faults import Code, Fault
from rek_graph.apparatus.kennicott.notation import Clause
from rek_graph.apparatus.kennicott.sigla import Roll
from rek_graph.edition.readings.lemmas import Entry
from rek_graph.model.positions import STEP, verse_of

_UNDECIDED = Decided()


class _Claim:
    """A clause on its way to a place. `ranked` are its accounts with their margins, the best first."""

    __slots__ = ("accounts", "anchored", "clause", "draft", "judge", "ranked")

    def __init__(
        self, draft: Draft, judge: Judge, clause: Clause | None, accounts: list[Account] | None = None
    ) -> None:
        self.draft, self.judge, self.clause, self.anchored = draft, judge, clause, accounts is not None
        self.accounts = judge.accounts(clause) if clause and accounts is None else accounts or []
        self.ranked: Sequence[tuple[float, Account]] = ()

    @property
    def in_order(self) -> bool:
        return not self.clause or self.clause.in_order

    @property
    def is_sure(self) -> bool:
        """Whether its place is certain enough to bound its neighbours'."""
        near = (account for margin, account in self.ranked if margin < costs.CLOSE)
        return self.in_order and len({account.first.start for account in near}) == 1


def anchor_verse(
    entries: Sequence[Entry], text: BaseText, decisions: Mapping[tuple[int, str], Decided], roll: Roll
) -> list[Draft]:
    """Place entries that have the same verses, given in their printed order."""
    scope = scope_of(text.reference, entries[0].verse, entries[0].last_verse)
    drafts = [Draft(entry, text, decisions.get((entry.verse, entry.printed), _UNDECIDED), roll) for entry in entries]
    if entries[0].verse not in text.reference:
        return drafts
    judges = Judge(scope, text, reverse=False), Judge(scope, text, reverse=True)
    claims = [claim for draft in drafts for claim in _claims(draft, judges[draft.reverse])]
    _choose(claims)
    for at, claim in enumerate(claims):
        if claim.clause and _seems_cut_off(claim) and _place_across_verses(claim.draft, claim.clause):
            continue
        if claim.clause and claim.ranked and not _is_lost(claim):
            _apply(claim, claim.clause)
            if claim.ranked[0][1].first.cost > costs.GUESS and claim.in_order and not claim.anchored:
                _check_order(claims, at)
        elif claim.clause or not claim.accounts:
            claim.draft.leave_unplaced(claim.clause, scope, *_stretch_between(claims, at))
    return drafts


def _claims(draft: Draft, judge: Judge) -> Iterator[_Claim]:
    if draft.parsed.error:
        yield _Claim(draft, judge, None)
    for clause in draft.parsed.clauses:
        if clause is draft.parsed.clauses[0] and draft.decided.anchor:
            yield from _as_anchored(draft, judge, clause)
        elif concerns_verses(clause):
            own, rest = divide_from_verses(clause, judge.scope)
            draft.place_on_verses(own)
            if rest:
                message = f"a new entry seems to begin at {rest.head.quoted}"
                draft.faults.append(Fault(Code.RUN_TOGETHER, message, repaired=True))
                yield _Claim(draft, judge, rest)
        else:
            yield _Claim(draft, judge, clause)


def _as_anchored(draft: Draft, judge: Judge, clause: Clause) -> Iterator[_Claim]:
    """A person's anchor fixes the place, and keeps any repair that was likely without it."""
    site = draft.decided_site(judge.scope)
    accounts = judge.accounts(clause) if site and not concerns_verses(clause) else []
    there = [own for own in accounts if site and own.first[1:3] == site[1:3] and not own.first.slips]
    if there and there[0].slips and there[0].cost < accounts[0].cost + costs.BACKWARDS:
        yield _Claim(draft, judge, clause, there)
        return
    draft.place_as_decided(clause, judge.scope)
    if site:
        yield _Claim(draft, judge, None, [Account(0, site, site)])


def _choose(claims: Sequence[_Claim]) -> None:
    ordered = [claim for claim in claims if claim.accounts and claim.in_order]
    ranked = rank([claim.accounts for claim in ordered], disorder)
    if any(disorder(one[0][1], other[0][1]) >= costs.SAME_WORD for one, other in pairwise(ranked)):
        for claim in ordered:
            if claim.clause and not claim.anchored:
                claim.accounts = claim.judge.accounts(claim.clause, thorough=True) or claim.accounts
        ranked = rank([claim.accounts for claim in ordered], disorder)
    for claim, own in zip(ordered, ranked, strict=True):
        claim.ranked = own
    for claim in claims:
        if claim.accounts and not claim.ranked:
            (claim.ranked,) = rank([claim.accounts], disorder)


def _is_lost(claim: _Claim) -> bool:
    """Whether nothing but the order of the entries shows its place, and that leaves several."""
    return claim.ranked[0][1].first.clue is Clue.ORDER and not claim.is_sure


def _apply(claim: _Claim, clause: Clause) -> None:
    draft, judge, scope = claim.draft, claim.judge, claim.judge.scope
    (_, best), *others = claim.ranked
    if not (others or best.slips):
        draft.place(best.parts[0][0], scope, best.first, _confidence(costs.FAR - best.first.cost))
        return
    if draft.decided.retyped and any(slip.code is Code.READING for slip in best.slips):
        # A person's letters are never changed, but they are doubted as a typist's would be.
        typed = next((account for _, account in others if not account.slips), best)
        best, others = typed, [(costs.TIE, best)]
    elsewhere = [(margin, account.first) for margin, account in others if account.first[1:3] != best.first[1:3]]
    margin, runner_up = (elsewhere[0][0], scope.describe(elsewhere[0][1])) if elsewhere else (inf, "")
    if margin < costs.TIE and not best.slips:
        tied = [best.first, *(site for margin, site in elsewhere if margin < costs.TIE)]
        fault = Fault(Code.TWO_PLACES, f"it fits {scope.describe(best.first)} as well as {runner_up}", blocking=True)
        start, stop = min(site.start for site in tied), max(site.stop for site in tied)
        draft.leave_unplaced(clause, scope, start, stop, fault, runner_up)
        return
    confidence = _confidence(min(margin, costs.FAR - best.first.cost))
    first = len(draft.readings)
    draft.faults += best.slips
    for part, site in best.parts:
        draft.place(part, scope, site, confidence, runner_up)
    needed = costs.CLEAR if best.slips or (best.first.quoted and best.first.cost) else costs.CLOSE
    for margin, rival in others:
        if margin < needed or (margin < costs.SIGN_LOST and _quotes_without_sign(clause, rival, scope)):
            draft.doubt(first, judge.readings(rival), _disagreement(best, rival, scope))


def _quotes_without_sign(clause: Clause, account: Account, scope: Scope) -> bool:
    """Whether the account makes the first reading the text's own word, as it is where a ‸ was lost."""
    site = account.first
    return not site.quoted and clause.head.printed == scope.text(site.start, site.stop)


@lru_cache(maxsize=1024)
def _confidence(margin: float) -> float:
    return round(1 / (1 + exp(-costs.STEEPNESS * margin)), 2)


def _disagreement(best: Account, rival: Account, scope: Scope) -> Fault:
    if rival.slips != best.slips and rival.slips:
        slip = next((slip for slip in rival.slips if slip not in best.slips), rival.slips[0])
        return Fault(slip.code, f"it reads nearly as well if {slip.message}")
    if rival.slips != best.slips:
        return Fault(best.slips[0].code, "it reads nearly as well as it was typed")
    pairs = zip(best.parts, rival.parts, strict=False)
    own, other = next(((a, b) for (_, a), (_, b) in pairs if a != b), (best.first, rival.first))
    return Fault(Code.TWO_PLACES, f"it is placed at {scope.describe(own)}, but nearly fits {scope.describe(other)}")


def _check_order(claims: Sequence[_Claim], at: int) -> None:
    """An entry that prints its lemma is sure of its place even out of order. One that is placed by a guess is not."""
    claim = claims[at]
    own, before, after = claim.ranked[0][1], _sure(claims[max(0, at - 1) : at]), _sure(claims[at + 1 : at + 2])
    if costs.BACKWARDS in [*(disorder(other, own) for other in before), *(disorder(own, other) for other in after)]:
        fault = Fault(Code.AGAINST_ORDER, "its place is against the order of the entries")
        claim.draft.doubt(
            0, claim.draft.unresolved(claim.clause, claim.judge.scope, *_stretch_between(claims, at)), fault
        )


def _sure(claims: Sequence[_Claim]) -> list[Account]:
    return [claim.ranked[0][1] for claim in claims if claim.is_sure]


def _seems_cut_off(claim: _Claim) -> bool:
    """Whether the clause has no place here as it was typed, or only one that its lemma does not quite fit."""
    if not claim.ranked:
        return True
    best = claim.ranked[0][1]
    return not claim.anchored and bool(best.slips or best.first.slips or (best.first.cost and best.first.quoted))


def _place_across_verses(draft: Draft, clause: Clause) -> bool:
    """A phrase or range may run into the next verse, or out of the one before, though its location does not say so."""
    head, entry = clause.head, draft.entry
    if not head.runs or not (head.gap or len(head.runs[0].words) > 1):
        return False
    scope = scope_of(draft.text.reference, entry.verse - STEP, entry.last_verse + STEP)
    slips = (Fault(Code.LOCATION, "it runs beyond the verses that it stands under", repaired=True),)
    exact = (own for own in candidates(clause, scope._replace(opening=len(scope.words))) if own.quoted and not own.cost)
    verses = list(map(verse_of, scope.positions))
    crossing = [site._replace(slips=slips, sure=True) for site in exact if verses[site.start] != verses[site.stop - 1]]
    if len(crossing) == 1:
        draft.place(clause, scope, crossing[0], costs.ACROSS_VERSES)
    return len(crossing) == 1


def _stretch_between(claims: Sequence[_Claim], at: int) -> tuple[int, int]:
    """From the last entry before that has a sure place to the first such entry after, those included."""
    before, after = _sure(claims[:at])[-1:], _sure(claims[at + 1 :])[:1]
    start, clause, words = before[0].last.start if before else 0, claims[at].clause, claims[at].judge.scope.words
    if not clause or clause.head.gap or not after:
        return start, len(words)
    length = max((len(run.words) for run in clause.head.runs), default=1)
    stop = min(len(words), after[0].first.start + max(1, length))
    return (start, stop) if start < stop else (0, len(words))
