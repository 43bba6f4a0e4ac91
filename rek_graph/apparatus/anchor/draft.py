"""One entry while it becomes a lemma."""

from collections.abc import Sequence
from typing import NamedTuple

from rek_graph.apparatus.anchor.base_text import BaseText
from rek_graph.apparatus.anchor.candidates import candidates
from rek_graph.apparatus.anchor.costs import INFERRED
from rek_graph.apparatus.anchor.decisions import ANCHOR_GONE, Decided, decided_stretch
from rek_graph.apparatus.anchor.doubts import against, doubt_sigla, suspected, without_impossible
from rek_graph.apparatus.anchor.readings import PlacedClause
from rek_graph.apparatus.anchor.scope import Clue, Scope, Site, scope_of
from rek_graph.apparatus.anchor.whole_verses import (
    named_verses,
    no_such_verse,
    place_verses,
    reorders_verses,
    verse_order,
)
from rek_graph.apparatus.faults import Code, Fault, Relocation, UnresolvedError, as_problems
from rek_graph.apparatus.kennicott.notation import Clause, as_read
from rek_graph.apparatus.kennicott.parse import parse_entry
from rek_graph.apparatus.kennicott.sigla import Roll
from rek_graph.apparatus.kennicott.terms import Effect
from rek_graph.edition.readings.lemmas import Entry, EntryState, Kind, Lemma, Problem, Reading
from rek_graph.edition.review.decisions import Action
from rek_graph.edition.sources import KENNICOTT
from rek_graph.model.positions import verse_of


class _Result(NamedTuple):
    state: EntryState
    start: int
    stop: int
    text: str
    method: str = ""
    confidence: float = 0.0
    runner_up: str = ""


class Draft:
    """An entry, what people have decided of it, and what has been found of it so far."""

    def __init__(self, entry: Entry, text: BaseText, decided: Decided, roll: Roll) -> None:
        self.entry, self.text, self.decided = entry, text, decided
        self.action = decided.action
        self.decided_place = decided.anchor and decided_stretch(decided.anchor, text.reference)
        if decided.anchor and not self.decided_place and self.action is not Action.REJECT:
            self.action = None
        self.reverse = entry.reversed and not decided.retyped
        self.parsed = parse_entry(decided.retyped or entry.printed, reverse=self.reverse, roll=roll)
        self.faults = list(self.parsed.slips)
        if entry.relocation:
            sure = entry.relocation in (Relocation.RENUMBERED, Relocation.MISFIT) or bool(self.decided_place)
            self.faults.append(Fault(Code.LOCATION, entry.relocated, repaired=sure))
        self.readings: list[Reading] = []
        self._shadows: list[Reading] = []
        self._place: _Result | None = None

    def place(self, clause: Clause, scope: Scope, site: Site, confidence: float, runner_up: str = "") -> None:
        """Apply a clause at its place."""
        placed = PlacedClause(clause, site, scope, self.text, self.faults, literal=bool(self.decided.retyped))
        readings = placed.readings()
        self.faults += site.slips
        unsure = self.entry.relocation == Relocation.UNSURE and not self.decided_place
        self.readings += map(suspected, readings) if unsure or (site.slips and not site.sure) else readings
        self._settle(
            _Result(EntryState.ANCHORED, placed.start, placed.stop, placed.words, site.clue, confidence, runner_up)
        )

    def doubt(self, first: int, rival: Sequence[Reading], why: Fault) -> None:
        """Put in doubt whatever a rival account says otherwise than the readings from this index on."""
        self.readings[first:], shadows = against(self.readings[first:], rival)
        self._shadows += shadows
        self.faults.append(why)

    def _settle(self, place: _Result) -> None:
        """The lemma is where the entry's first clause is."""
        self._place = self._place or place

    def place_as_decided(self, clause: Clause, verses: Scope) -> None:
        """Apply a clause where a person anchored it. If those words are gone, no other place is tried."""
        if not self.decided_place:
            why = Fault(Code.NO_PLACE, ANCHOR_GONE, blocking=True)
            self.leave_unplaced(clause, verses, 0, len(verses.words), why)
            return
        start, stop = self.decided_place
        whole = scope_of(self.text.reference, verse_of(start), verse_of(stop))
        there = slice(whole.positions.index(start), whole.positions.index(stop - 1) + 1)
        scope = Scope(whole.words[there], whole.positions[there], there.stop - there.start)
        found = [site for site in candidates(clause, scope, thorough=True) if site.stop - site.start == scope.opening]
        head = clause.head
        quoted = 2 if head.gap else int(bool(clause.lemma) or len(head.runs) > 1 or _names_lemma(clause, scope))
        site = found[0]._replace(slips=()) if found else Site(0, 0, scope.opening, Clue.DECISION, quoted)
        self.place(clause, scope, site, 1.0)

    def decided_site(self, scope: Scope) -> Site | None:
        """Where among these words a person anchored the entry, so that its neighbours can keep to the order."""
        decided = range(*self.decided_place or (0, 0))
        inside = [at for at, position in enumerate(scope.positions) if position in decided]
        return Site(0, inside[0], inside[-1] + 1, Clue.DECISION) if inside else None

    def place_on_verses(self, clause: Clause) -> None:
        """Apply a clause that concerns whole verses."""
        reference = self.text.reference
        scope = scope_of(reference, self.entry.verse, self.entry.last_verse)
        try:
            verses = named_verses(clause.head, self.entry, reference)
            scope = scope_of(reference, verses[0], verses[-1])
            clause, site = place_verses(clause, scope)
            moved = [
                verse_order(clause, variant, verses, scope) for variant in clause.variants if reorders_verses(variant)
            ]
        except UnresolvedError as error:
            self.leave_unplaced(clause, scope, 0, len(scope.words), Fault(error.code, error.message, True))
            return
        if Effect.VERSE not in clause.head.effects and site.stop - site.start == len(scope.words) and not clause.lemma:
            self._settle(
                _Result(EntryState.NOTE, *scope.stretch(0, site.stop), scope.text(0, site.stop), site.clue, 1.0)
            )
        others = tuple(variant for variant in clause.variants if not reorders_verses(variant))
        self.readings += moved
        self.place(Clause(clause.head, others), scope, site, INFERRED if self.entry.relocation else 1.0)
        if self.entry.relocation and (clause.head.verses or self.entry.relocation != Relocation.RENUMBERED):
            self.doubt(0, (), Fault(Code.LOCATION, "no word of the entry confirms its verse"))

    def unresolved(self, clause: Clause | None, scope: Scope, start: int, stop: int) -> list[Reading]:
        """Readings which say that the witnesses of a clause, or of an entry that is not understood, differ somehow."""
        cited = (
            [(own.wording.printed, own.citations) for own in clause.variants] if clause else [("", self.parsed.sigla)]
        )
        stretch, words = scope.stretch(start, stop), scope.text(start, stop)
        return [Reading("", *stretch, Kind.UNRESOLVED, "", *own, replaces=words) for own in cited if own[1]]

    def leave_unplaced(
        self, clause: Clause | None, scope: Scope, start: int, stop: int, why: Fault | None = None, runner_up: str = ""
    ) -> None:
        """Give the witnesses of a clause, or of an entry that is not understood, an unresolved reading."""
        stretch, words = scope.stretch(start, stop), scope.text(start, stop)
        if clause:
            state, runs = EntryState.UNANCHORED, clause.head.runs
            lost = not any(len(run.text) > 1 for run in runs)
            what = "its lemma seems to be lost" if lost else f"nothing in the verse resembles {runs[0].text}"
            why = why or Fault(Code.NO_PLACE, what, blocking=True)
        else:
            state = EntryState.UNPARSED
            why = Fault(Code.UNREADABLE, self.parsed.error, blocking=True)
        self.faults.append(why._replace(stretch=stretch))
        self.readings += self.unresolved(clause, scope, start, stop)
        self._settle(_Result(state, *stretch, words, runner_up=runner_up))

    def finish(self) -> Lemma:
        """The lemma, as any decision leaves it."""
        entry = self.entry
        if not (place := self._place):
            self.faults = [Fault(Code.NO_VERSE, no_such_verse(entry.verse, self.text.reference), True)]
            place = _Result(EntryState.UNANCHORED, entry.verse + 1, entry.verse + 1, "")
        readings = self.readings
        if doubt := self.decided.doubt(place.start):
            self.action = None
            self.faults.append(doubt)
            readings = list(map(suspected, readings))
        if self.action is Action.REJECT:
            place = place._replace(state=EntryState.NOTE)
            readings = [own._replace(kind=Kind.NOTE, text=own.replaces, before="") for own in readings]
        if self.action in _FINAL:
            readings = [own._replace(suspect=False) for own in readings]
        elif self._shadows:
            readings = readings + list(dict.fromkeys(self._shadows))
        if self.parsed.slips:
            readings = readings if self.action in _FINAL else doubt_sigla(readings, self.parsed.slips)
            readings = without_impossible(readings, self.parsed.slips)
        if self.action:
            place = place._replace(method=Clue.DECISION, confidence=1.0)
        if entry.reversed and not self.reverse:  # retyped, but shown like the rest of its file
            readings = [
                own if own.printed == own.text else own._replace(printed=as_read(own.printed, True)) for own in readings
            ]
        named = tuple(Reading(f"{entry.id}.{number}", *own[1:]) for number, own in enumerate(readings, 1))
        return Lemma(*entry[:8], *place[:4], named, str(place.method), *place[5:], KENNICOTT, *entry[8:])

    def problems(self, lemma: Lemma) -> list[Problem]:
        """What is wrong with the entry. Once a person has accepted or rejected it, only its repairs are kept."""
        if not self.faults or self.action is Action.REJECT:
            return []
        faults = [fault for fault in self.faults if fault.repaired or self.action is not Action.ACCEPT]
        return as_problems(faults, lemma.id, lemma.start, lemma.stop)


_FINAL = (Action.ACCEPT, Action.REJECT)
"""A retyping or an anchor gets the same checks as a loaded entry. These end them."""


def _names_lemma(clause: Clause, scope: Scope) -> bool:
    """Whether the Hebrew of `X ‸` or `X bis` stands for the lemma, and not for some of its letters."""
    head = clause.head
    operated = head.effects & {Effect.OMIT, Effect.ERASED, Effect.TWICE, Effect.THRICE}
    return bool(operated and head.runs) and head.runs[0].text not in " ".join(scope.words)
