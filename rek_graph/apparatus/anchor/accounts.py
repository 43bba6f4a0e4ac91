"""The ways in which a clause may be understood, each with its cost.

This is decoding by a noisy channel. An account is the clause as typed or after some repair, perhaps divided into
several entries, at some place in the verse. It costs the sum of the slips that it assumes, of how badly its lemma fits,
and of how unlikely its readings are. `order` then adds the cost of disorder, and the cheapest account wins.
"""

from collections.abc import Iterator, Sequence
from operator import attrgetter
from typing import NamedTuple

from rek_graph.apparatus.anchor import costs
from rek_graph.apparatus.anchor.base_text import BaseText
from rek_graph.apparatus.anchor.candidates import anywhere, candidates
from rek_graph.apparatus.anchor.distance import distance
from rek_graph.apparatus.anchor.doubts import claim_of
from rek_graph.apparatus.anchor.order import Account, disorder
from rek_graph.apparatus.anchor.readings import PlacedClause
from rek_graph.apparatus.anchor.repairs import repairs
from rek_graph.apparatus.anchor.scope import Scope, Site
from rek_graph.apparatus.faults import Code, Fault
from rek_graph.apparatus.kennicott.notation import Clause, Variant
from rek_graph.apparatus.kennicott.terms import QUALIFIERS
from rek_graph.edition.readings.lemmas import Reading

MAX_ACCOUNTS = 16
MAX_DIVISIONS = 2
"""How often a clause is divided, and at how many of its variants that is tried each time."""
MAX_VARIANTS = 40
"""A longer clause is only taken as it was typed."""

_COST = attrgetter("cost")


class Judge(NamedTuple):
    """Gives accounts of clauses among some words. `reverse` says that their phrases were typed last word first."""

    scope: Scope
    text: BaseText
    reverse: bool

    def accounts(self, clause: Clause, *, thorough: bool = False) -> list[Account]:
        """The clause's accounts, cheapest first. `thorough` adds unlikely ones, for entries that seem disordered."""
        sites = candidates(clause, self.scope, thorough=thorough)
        if (sites and not thorough and self._is_plain(clause, sites[0])) or len(clause.variants) > MAX_VARIANTS:
            return [Account(site.cost, site, site, ((clause, site),)) for site in sites]
        distinct: dict[frozenset[object], Account] = {}
        for account in sorted(self._divided(clause, thorough, MAX_DIVISIONS), key=_COST):
            distinct.setdefault(frozenset(map(claim_of, account.readings)), account)
        return list(distinct.values())[:MAX_ACCOUNTS]

    def readings(self, account: Account) -> Sequence[Reading]:
        """What an account would give the witnesses."""
        placed = (PlacedClause(*part, self.scope, self.text, []) for part in account.parts)
        return account.readings or [reading for part in placed for reading in part.readings()]

    def _is_plain(self, clause: Clause, site: Site) -> bool:
        """Whether all of a clause is so usual at its best place that no repair could beat it. Most are."""
        if site.slips or site.cost > (0 if site.quoted else costs.AFFIX):
            return False
        lemma = self.scope.text(site.start, site.stop)
        if not clause.lemma:
            head = clause.variants[0].wording
            if len(head.runs) != 1 or (not site.quoted and len(head.runs[0].words) != 1):
                return False
        return all(self._suits(variant, lemma) for variant in clause.variants[not clause.lemma :])

    def _suits(self, variant: Variant, lemma: str) -> bool:
        wording = variant.wording
        if not wording.runs:
            return True
        text = wording.runs[0].text
        if variant.undivided or wording.gap:
            return False
        if len(wording.runs) > 1 or not wording.effects <= QUALIFIERS:
            return text in lemma and (len(text) == 1 or text == lemma or text not in self.scope.words)
        if " " in text:
            return f" {lemma} " in f" {text} " and min(map(len, wording.runs[0].words)) > 1
        return distance(text, lemma) <= costs.AFFIX

    def _divided(self, clause: Clause, thorough: bool, divisions: int) -> list[Account]:
        """The accounts of the clause as one entry, and as two that ran together at a variant that suits it badly."""
        found = self._whole(clause, thorough, guess=divisions == MAX_DIVISIONS)
        whole = min(map(_COST, found), default=0)
        first = next(iter(candidates(clause._replace(variants=clause.variants[:1]), self.scope)), None)
        lemma = self.scope.text(first.start, first.stop) if first else ""
        breaks = [at for at, variant in enumerate(clause.variants) if at and not self._suits(variant, lemma)]
        for at in breaks[: 2 * MAX_DIVISIONS] if divisions else ():
            variant = clause.variants[at]
            slip = Fault(Code.RUN_TOGETHER, f"a new entry seems to begin at {variant.wording.quoted}", repaired=True)
            cost = 0 if variant.undivided else costs.RUN_TOGETHER
            tails = self._divided(Clause(None, clause.variants[at:]), False, divisions - 1)
            # Two slips at one place would explain too much.
            if tails := [tail for tail in tails if all(own.code is Code.RUN_TOGETHER for own in tail.slips)]:
                heads = self._whole(clause._replace(variants=clause.variants[:at]), thorough)
                found += (_joined(head, tail, cost, slip, whole) for head in heads for tail in tails)
        return sorted(found, key=_COST)[: 2 * MAX_ACCOUNTS]

    def _whole(self, clause: Clause, thorough: bool, *, guess: bool = False) -> list[Account]:
        """With `guess`, a clause that fits nowhere well is also tried at the words that it does not resemble."""
        found = sorted(self._repaired(clause, thorough), key=_COST)[:MAX_ACCOUNTS]
        if guess and (thorough or not found or found[0].cost > costs.NOWHERE):
            tried = {account.first.start for account in found}
            sites = (site for site in anywhere(clause, self.scope) if site.start not in tried)
            found += (self._account(clause, site, 0, ()) for site in sites)
        return found

    def _repaired(self, clause: Clause, thorough: bool) -> Iterator[Account]:
        for mended, cost, slips in repairs(clause, reverse=self.reverse):
            for site in candidates(mended, self.scope, thorough=thorough):
                yield self._account(mended, site, cost, slips)

    def _account(self, clause: Clause, site: Site, cost: float, slips: tuple[Fault, ...]) -> Account:
        placed = PlacedClause(clause, site, self.scope, self.text, [])
        readings = tuple(placed.readings())
        return Account(cost + placed.cost(readings), site, site, ((clause, site),), slips, readings)


def _joined(head: Account, tail: Account, cost: float, slip: Fault, whole: float) -> Account:
    """Two entries that ran together. `whole` is the least that they cost as one."""
    cost += head.cost + tail.cost + disorder(head, tail)
    if not tail.first.quoted and tail.first.cost > costs.NEAR:
        # Kennicott prints the lemma of so distant a reading, so however much the division gains, it stays in doubt.
        cost = max(cost, whole - costs.CLOSE + cost * costs.TIE_BREAK)
    slips = (*head.slips, slip, *tail.slips)
    return Account(cost, head.first, tail.last, head.parts + tail.parts, slips, head.readings + tail.readings)
