"""One unit on its way to a lemma with readings."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence

from rek_graph.apparatus.anchor.decisions import Decided
from rek_graph.apparatus.faults import Code, Fault, UnresolvedError, as_problems
from rek_graph.apparatus.units.edits import Edit, attached, edits_of
from rek_graph.apparatus.units.hands import Attestation, Sigla
from rek_graph.apparatus.units.places import UnitSite
from rek_graph.apparatus.units.unit import OTHERS, Unit, UnitVariant, Way
from rek_graph.apparatus.units.words import SignedWords, WordSpan
from rek_graph.edition.readings.kinds import classify
from rek_graph.edition.readings.lemmas import (
    Certainty,
    Citation,
    EntryState,
    Hand,
    Kind,
    Lemma,
    Place,
    Problem,
    Reading,
)
from rek_graph.edition.review.decisions import Action
from rek_graph.edition.witness import Extent
from rek_graph.model.positions import verse_of
from rek_graph.model.sigla import siglum_order

_AGREEING = UnitVariant(Way.SAME, (), ())
_UNNAMED = UnitVariant(Way.LOST, (), (), "not named")
_TWICE = UnitVariant(Way.UNCLEAR, (), (), "in two entries")


class UnitDraft:
    """`cited` has every witness that the unit names, and `named` those of whose main text it speaks."""

    def __init__(self, unit: Unit, site: UnitSite, text: SignedWords, sigla: Sigla, decided: Decided) -> None:
        self.unit, self.site, self.text, self.decided = unit, site, text, decided
        self.faults = [site.fault] if site.fault else []
        self.edits: dict[Edit, list[Citation]] = {}
        self._differing: set[str] = set()
        self._beyond: dict[str, WordSpan] = {}
        self._said = [] if decided.action is Action.REJECT else list(sigla.attestations(self.unit))
        self.cited = {said.citation.siglum for said in self._said} - {OTHERS}
        main = (said for said in self._said if said.citation.place is Place.TEXT and said.variant.way is not Way.NOTE)
        self.named = {said.citation.siglum for said in main} - {OTHERS}
        self._carried = bool(site.own) and text.keyed(site.lemma) != text.keys[site.start : site.stop]
        self._placed = not (site.fault and site.fault.blocking) and decided.action is not Action.REJECT

    def agrees(self, edit: Edit) -> bool:
        """Whether an edit leaves the reference text as it is."""
        return not edit.kind and list(edit.words) == self.text.words[edit.start : edit.stop]

    def read(self, collated: Mapping[str, Extent]) -> None:
        """Turn what the unit says into edits. Agreement is kept only where silence would not show it."""
        silent = self._silent(collated)
        said = [own for own in self._said if own.citation.siglum != OTHERS]
        for own in self._said:
            if own.citation.siglum == OTHERS:
                said += (own._replace(citation=own.citation._replace(siglum=name)) for name in silent)
                self.named.update(silent)
        if self.text.keyed(self.site.lemma) != self.text.keys[self.site.start : self.site.stop]:
            said = [one for own in said for one in _by_hand(own)]
        by_variant: dict[object, list[Attestation]] = defaultdict(list)
        for own in said:
            by_variant[own.variant.printed, own.variant.way, *own.variant.words, own.corrected].append(own)
        for alike in by_variant.values():
            self._add(alike[0].variant, [own.citation for own in alike], collated, alike[0].corrected)
        for variant in self.unit.variants if self._placed else ():
            if not variant.sigla and variant.way is not Way.SAME:
                self._add(variant, [], collated)
        self._doubt_restated()

    def changes(self) -> Iterator[tuple[UnitSite, set[str]]]:
        """The stretches for which it gives witnesses other words than its lemma, or none that are known."""
        if self._carried:
            yield self.site, self._differing
        for edit, citations in () if self._carried else self.edits.items():
            if edit.start < edit.stop and not self.agrees(edit):
                sigla = {own.siglum for own in citations if own.place is Place.TEXT}
                yield UnitSite(*edit[:2], own=self.site.own), sigla

    def add_unnamed(self, collated: Mapping[str, Extent], elsewhere: Collection[str]) -> None:
        """The collated witnesses that it passes over are unknown if it is positive, and otherwise have its lemma."""
        if self._placed and (silent := [Citation(name) for name in self._silent(collated) if name not in elsewhere]):
            self._add(_UNNAMED if self.unit.positive else _AGREEING, silent, collated)

    def depart(self, collated: Mapping[str, Extent], elsewhere: Counter[str]) -> None:
        """Give the source's own words to all for whom no unit speaks. Two units cannot both have taken them in."""
        for variant, times in ((_AGREEING, {0}), (_TWICE, set(elsewhere.values()) - {1})):
            if sigla := [name for name in self._silent(collated) if elsewhere[name] in times]:
                self._add(variant, list(map(Citation, sigla)), {})

    def finish(self, name: str, number: int) -> tuple[Lemma, list[Problem]]:
        """The lemma under this id, and its problems."""
        unit, site, text = self.unit, self.site, self.text
        own = attached(Edit(*site[:2], (), lead=site.start == text.index(unit.verse)), text)
        spans = [own[:2], *(attached(edit, text)[:2] for edit in self.edits)]
        a, b = min(span[0] for span in spans), max(span[1] for span in spans)
        start, stop = text.stretch(a, b) if self._placed or site.start < site.stop else (unit.verse, unit.verse)
        faults = self.faults
        if self._placed and (doubt := self.decided.doubt(start)):
            faults = [*faults, doubt]
        elif self.decided.action in (Action.ACCEPT, Action.REJECT):
            faults = [fault for fault in faults if fault.blocking and self.decided.action is Action.ACCEPT]
        suspect = any(not fault.blocking and not fault.stretch for fault in faults)
        readings = [self._reading(f"{name}.{at}", *pair, suspect) for at, pair in enumerate(self.edits.items(), 1)]
        state = EntryState.ANCHORED if self._placed else EntryState.UNPARSED if unit.error else EntryState.UNANCHORED
        if self.decided.action is Action.REJECT or (self._placed and not unit.variants and not readings):
            state = EntryState.NOTE
        place = unit.verse, unit.last_verse, unit.printed, False, unit.file, unit.line
        words = text.text(a, b) if start < stop else ""
        lemma = Lemma(name, number, *place, state, start, stop, words, tuple(readings), site.method)
        return lemma, as_problems(faults, name, start, stop)

    def _silent(self, collated: Mapping[str, Extent]) -> list[str]:
        return [name for name, own in collated.items() if name not in self.named and self.unit.verse not in own.lacks]

    def _add(
        self,
        variant: UnitVariant,
        citations: Sequence[Citation],
        collated: Mapping[str, Extent],
        corrected: bool = False,
    ) -> None:
        if self._carried and variant.way is Way.SAME and collated:  # the departures give the collated these words
            citations = [own for own in citations if own.siglum not in collated or own != Citation(own.siglum)]
            if not citations:
                return
        if variant.way is not Way.NOTE:
            self._differing.update(own.siglum for own in citations if own.place is Place.TEXT)
        edits = self._edits(variant)
        if beyond := [edit for edit in edits if edit.stop > self.site.stop]:
            self._beyond |= {own.siglum: (beyond[0].start, beyond[-1].stop) for own in citations}
        for edit in edits:
            verse = verse_of(self.text.positions[attached(edit, self.text).start])
            known = {own for own in citations if own.siglum in collated and verse not in collated[own.siglum].lacks}
            kept = list(citations)
            if self.agrees(edit):
                edit = edit._replace(printed="", lead=edit.lead and edit.start == edit.stop)
                kept = [own for own in kept if own not in known or own[2:] != (Certainty.CERTAIN, Place.TEXT)]
            elif variant.way is Way.LOST:
                kept = [own for own in kept if own in known]
            elif corrected:
                edit = edit._replace(corrected=True)
            if kept or not (citations or self.agrees(edit)):
                self.edits.setdefault(edit, []).extend(kept)

    def _edits(self, variant: UnitVariant) -> list[Edit]:
        unresolved = Edit(*self.site[:2], (), variant.printed, Kind.UNRESOLVED)
        if not self._placed:
            differs = not self._has_lemma() if variant.way is Way.SAME else variant.way not in (Way.LOST, Way.NOTE)
            return [unresolved] if differs and unresolved.start < unresolved.stop else []
        if self._begins_early(variant):
            self.faults.append(Fault(Code.LEMMA, f"{variant.printed} is taken to begin a word before the lemma"))
            variant = variant._replace(words=variant.words[1:])
        try:
            return edits_of(variant, self.unit, self.site, self.text)
        except UnresolvedError as error:
            self.faults.append(Fault(error.code, f"{variant.printed}: {error.message}", True))
            return [unresolved]

    def _begins_early(self, variant: UnitVariant) -> bool:
        """Whether a reading of a printed edition would double the word before its lemma, which is the editor's slip."""
        start, keys = self.site.start, self.text.keyed(variant.words)
        if variant.way is not Way.INSTEAD or self.site[:2] not in self.text.marked or not (start and keys[1:]):
            return False
        same_verse = verse_of(self.text.positions[start - 1]) == self.unit.verse
        return same_verse and keys[0] == self.text.keys[start - 1] and keys[0] not in self.text.keyed(self.site.lemma)

    def _has_lemma(self) -> bool:
        return bool(self.site.fault and self.site.fault.code is not Code.NO_PLACE)

    def _doubt_restated(self) -> None:
        """An entry that adds verses which the reference text has may deny them to its other witnesses."""
        if self._beyond and (others := sorted(self.named - self._beyond.keys())):
            a, b = min(span[0] for span in self._beyond.values()), max(span[1] for span in self._beyond.values())
            message = f"it adds verses that the reference text has, so {', '.join(others)} may lack them"
            self.faults.append(Fault(Code.TWO_MEANINGS, message, False, self.text.stretch(a, b)))
            if self.decided.action is not Action.ACCEPT:
                self.edits[Edit(a, b, (), "not cited for these verses", Kind.UNRESOLVED)] = list(map(Citation, others))

    def _reading(self, name: str, edit: Edit, citations: Sequence[Citation], suspect: bool) -> Reading:
        whole = attached(edit, self.text)
        old, new = self.text.text(*whole[:2]), " ".join(whole.words)
        kind = edit.kind or classify(old, new, self.text.alphabet)
        if kind in (Kind.NOTE, Kind.INSERTION):
            new = old
        printed = old if self.agrees(edit) else edit.printed or new or "om."
        cited = tuple(sorted(set(citations), key=lambda own: (siglum_order(own.siglum), own)))
        before = old if edit.corrected else ""
        return Reading(name, *self.text.stretch(*whole[:2]), kind, new, printed, cited, before, old, suspect)


def _by_hand(said: Attestation) -> list[Attestation]:
    """Where the lemma is not the reference text, a first hand that has it needs a reading of its own."""
    if not said.corrected:
        return [said]
    hands = (_AGREEING, Hand.FIRST), (said.variant, Hand.PRESENT)
    return [Attestation(variant, said.citation._replace(hand=hand)) for variant, hand in hands]
