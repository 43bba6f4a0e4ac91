"""The readings of a clause once it has its place."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from rek_graph.apparatus.anchor import costs
from rek_graph.apparatus.anchor.base_text import BaseText
from rek_graph.apparatus.anchor.changes import AbsentLettersError, Changed, interpret
from rek_graph.apparatus.anchor.distance import distance, phrase_distance, resembling, unordered_distance
from rek_graph.apparatus.anchor.doubts import suspected
from rek_graph.apparatus.anchor.lemma import PlacedLemma, SpeltOut, is_weighty
from rek_graph.apparatus.anchor.scope import Clue, Scope, Site
from rek_graph.apparatus.anchor.scribes import reading_cost, word_cost
from rek_graph.apparatus.anchor.typist import judge_reading, misplaced_final
from rek_graph.apparatus.anchor.vocabulary import rarity
from rek_graph.apparatus.faults import Code, Fault, UnresolvedError
from rek_graph.apparatus.kennicott.notation import Clause, Run, Variant, Wording, as_read
from rek_graph.apparatus.kennicott.terms import MARGINAL, Effect
from rek_graph.edition.readings.kinds import classify
from rek_graph.edition.readings.lemmas import VARIANTS, Kind, Place, Reading
from rek_graph.model.alphabets import HEBREW

_PLAIN = Changed("")
_kind = lru_cache(maxsize=1 << 15)(classify)


class PlacedClause(PlacedLemma):
    """A clause at its place. Making its readings adds to `faults`. A `literal` one keeps its letters as typed."""

    def __init__(
        self, clause: Clause, site: Site, scope: Scope, text: BaseText, faults: list[Fault], *, literal: bool = False
    ) -> None:
        super().__init__(clause, site, scope, text, faults)
        self.literal, self._contradicted = literal, False
        self._outcomes: list[Changed] = []

    def readings(self) -> list[Reading]:
        """One for each variant, without ids."""
        readings = list(map(self._reading, self.clause.variants))
        if readings[1:] and len({own.printed for own in readings}) < len(readings):
            readings = [self._unless_repeated(own, readings) for own in readings]
        if self._contradicted and (self.site.cost or not self.site.quoted):
            # The lemma is a guess, and one reading speaks against it. Only a word that many share still stands.
            stand = (len(own.citations) >= costs.MANY_WITNESSES and own.printed == own.text for own in readings)
            return [own if stands else suspected(own) for own, stands in zip(readings, stand, strict=True)]
        return readings

    def _unless_repeated(self, reading: Reading, readings: Sequence[Reading]) -> Reading:
        """Kennicott gives a reading once, so of two that are alike one is mistyped."""
        alike = [own for own in readings if (own.printed, own.text) == (reading.printed, reading.text)]
        if reading.kind not in VARIANTS or not alike[1:] or any(own.wording.slips for own in self.clause.variants):
            return reading
        quoted = as_read(reading.printed, self.clause.variants[0].wording.reverse)
        self.faults.append(Fault(Code.READING, f"{quoted} is given twice, and may be mistyped once"))
        return suspected(reading)

    def cost(self, readings: Sequence[Reading]) -> float:
        """How unlikely the clause is at this place, given the readings that it has made."""
        each = list(map(self._cost, self.clause.variants, readings, self._outcomes))
        for at, (before, reading) in enumerate(pairwise(readings), 1):
            if before.text.isalpha() and reading.text.isalpha() and before.text not in (before.replaces, reading.text):
                each[at] = min(each[at], costs.SIBLING + word_cost(before.text, reading.text, len(reading.citations)))
        site, head = self.site, self.clause.head
        if not (site.quoted or self.clause.lemma):
            # The place was found by the first reading, so the site's cost is that reading's too.
            each[0] = 0 if site.clue is Clue.ORDER else max(each[0] - site.cost, 0)
            if site.clue is Clue.READING and len(words := head.runs[0].words if head.runs else ()) > 1:
                false_start = len(words[0]) > 1 and any(word.startswith(words[0]) for word in words[2:])
                false_start |= len(words[0]) == 2 and words[0] in words[1]
                unlike = len(words[0]) == 1 or distance(words[0], self.scope.words[site.start]) > costs.GUESS
                each[0] += costs.UNANNOUNCED * (unlike and not false_start)
        return site.cost + sum(each)

    def _cost(self, variant: Variant, reading: Reading, outcome: Changed) -> float:
        if reading.kind is Kind.UNRESOLVED:
            unread = sum(len(run.text) for run in self._own_runs(variant) if run.text != self.words)
            return costs.UNCHANGED + costs.UNREAD_LETTER * unread
        slip = costs.MISTYPED * bool(outcome.doubt) if outcome.cost is None else outcome.cost
        mistyped = outcome.doubt and outcome.doubt.code is Code.READING
        if reading.text == reading.replaces or (reading.kind is Kind.TRANSPOSITION and not mistyped):
            return slip + costs.OMITTED
        return slip + reading_cost(reading.replaces, reading.text, len(reading.citations), self.scope.words)

    def _reading(self, variant: Variant) -> Reading:
        if text := self._respelling(variant.wording):
            self._outcomes.append(_PLAIN)
            kind, printed = _kind(self.words, text), variant.wording.printed
            return Reading("", self.start, self.stop, kind, text, printed, variant.citations, "", self.words)
        try:
            change = self._change(variant)
        except UnresolvedError as error:
            self.faults.append(Fault(error.code, error.message, True, (self.start, self.stop)))
            change = Changed("", Kind.UNRESOLVED)
            if variant.wording.effects & MARGINAL:  # the remark may be about the main text too
                variant = variant._replace(citations=tuple(own._replace(place=Place.TEXT) for own in variant.citations))
            self._contradicted |= isinstance(error, AbsentLettersError) and not self.unknown_base
        self._outcomes.append(change)
        start, stop, replaces, text = self.start, self.stop, self.words, change.text
        if change.kind is Kind.UNRESOLVED and variant.wording.unknown and not variant.wording.is_garbled:
            # Latin that is not understood may say anything of any of these words.
            (start, stop), replaces = self.scope.stretch(0, len(self.scope.words)), " ".join(self.scope.words)
        if change.kind in (Kind.NOTE, Kind.ERASURE, Kind.INSERTION) and not change.before:
            if change.within and self.base.text.count(" ") == replaces.count(" "):
                first, last = (self.site.start + at for at in change.within)
                (start, stop), replaces = self.scope.stretch(first, last), self.scope.text(first, last)
            text = replaces
        if change.doubt:
            self.faults.append(change.doubt)
        self.faults += variant.wording.slips
        kind = change.kind or _kind(replaces, text)
        in_doubt = (change.doubt and not change.doubt.repaired) or variant.wording.slips
        suspect, printed = bool(in_doubt) and kind is not Kind.UNRESOLVED, variant.wording.printed
        return Reading("", start, stop, kind, text, printed, variant.citations, change.before, replaces, suspect)

    def _respelling(self, wording: Wording) -> str:
        """A bare reading that only spells the lemma's one word otherwise. Half of all do, and need no more thought."""
        if len(wording.runs) != 1 or wording.effects or wording.slips or wording.unknown or self.base.mistyped:
            return ""
        text = wording.printed
        plain = len(text) > 2 and text.isalpha() and text not in (self.words, self.base.text)
        return text if plain and HEBREW.skeleton(text) == HEBREW.skeleton(self.words) else ""

    def _change(self, variant: Variant) -> Changed:
        wording = variant.wording
        if self.site.clue is Clue.RANGE and Effect.TRANSPOSE in wording.effects and not self._own_runs(variant):
            return self._ends_swapped(self.clause.head.runs)
        if self.unknown_base and self._absent_letter(variant):
            return self._attested(variant)
        change = interpret(wording, self._own_runs(variant), self.base)
        if change.text == self.words and wording.effects & MARGINAL:
            raise UnresolvedError(f"{self.words} is in the margin, so the main text may lack it", Code.TWO_MEANINGS)
        if change.text == self.words and change.kind is None and not change.before:
            return self._unchanged(variant)
        if change.doubt or not change.text:
            return change
        if change.by_letters and self.unknown_base:
            message = f"`{wording.quoted}` is applied to {self.base.text}, which may not be Kennicott's word"
            return change._replace(doubt=Fault(Code.OTHER_BASE, message))
        if Effect.TRANSPOSE in wording.effects:
            return self._transposed(change)
        return change if change.kind else self._judged(change, variant)

    def _transposed(self, change: Changed) -> Changed:
        most = costs.GUESS + costs.REARRANGED * len(self.words)
        if unordered_distance(change.text.split(), self.words.split(), most) is None:
            change = change._replace(doubt=Fault(Code.READING, f"{change.text} is not {self.words} in another order"))
        return change._replace(kind=Kind.TRANSPOSITION)

    def _doubling(self, change: Changed) -> str:
        """Without a printed lemma, a reading that holds the next word or the last may as well replace that too."""
        if self.site.quoted or len(reading := change.text.split()) <= len(lemma := self.words.split()):
            return ""
        neighbours = self.scope.words[max(0, self.site.start - 1) : self.site.stop + 1]
        twice = [word for word in reading if len(word) > 2 and word in neighbours and word not in lemma]
        return f"{change.text} is taken to add a second {twice[0]}; a ∾ may be lost" if twice else ""

    def _judged(self, change: Changed, variant: Variant) -> Changed:
        reading = change.text
        if change.by_letters:
            return change._replace(doubt=misplaced_final(reading))
        for word in self.base.mistyped.split():
            if word in reading.split() and word not in self.words.split():
                return change._replace(doubt=Fault(Code.READING, f"the reading repeats the mistyped {word}"))
        others = frozenset(SpeltOut(self.clause)) - {self.base.text}
        if verdict := judge_reading(reading, self.base.text, len(variant.citations), others):
            if self.literal and verdict.fault.repaired:
                return change._replace(doubt=Fault(Code.READING, f"{reading} may be mistyped for {verdict.text}"))
            return change._replace(text=verdict.text, doubt=verdict.fault, cost=verdict.cost)
        if variant.undivided and variant is not self.clause.variants[0] and not self._resembles(reading):
            return change._replace(doubt=Fault(Code.RUN_TOGETHER, f"it is not clear which word {reading} is for"))
        if doubling := self._doubling(change):
            return change._replace(doubt=Fault(Code.READING, doubling))
        cut_short = Effect.LINE_END in variant.wording.effects or "'" in variant.wording.printed
        if len(reading) == 2 and len(self.words) > 3 and " " not in self.words and not cut_short:
            message = f"{reading} may be some letters of {self.words} and not the whole word"
            return change if rarity(reading) < costs.COMMON else change._replace(doubt=Fault(Code.READING, message))
        return change

    def _resembles(self, reading: str) -> bool:
        return any(any(resembling(word, self.words.split())) for word in reading.split())

    def _unchanged(self, variant: Variant) -> Changed:
        """A reading that is the reference text's own."""
        cited = variant.citations
        if self.unknown_base:
            return self._attested(variant)
        explained = self.base.text != self.words or self._is_settled() or self._has_unusual_letter()
        explained = explained or not self._repeats_reference(variant)
        if explained or all(citation.place is not Place.TEXT for citation in cited):
            return Changed(self.words, Kind.NOTE)
        if is_weighty(cited):
            message = f"witnesses are cited for the lemma {self.words} itself; the size of a letter may be meant"
            return Changed(self.words, Kind.NOTE, doubt=Fault(Code.READING, message))
        raise UnresolvedError(f"the reading {self.words} is the reference text's own; a ‸ or a letter may be lost")

    def _attested(self, variant: Variant) -> Changed:
        """The witnesses have the reference text's word against Kennicott's, unless they are few enough for a slip."""
        if is_weighty(variant.citations, 2 * costs.MANY_WITNESSES):
            return Changed(self.words, Kind.NOTE)
        doubt = Fault(Code.OTHER_BASE, f"`{variant.wording.quoted}` may instead have lost a ‸ or a letter")
        return Changed(self.words, Kind.NOTE, doubt=doubt)

    def _ends_swapped(self, ends: Sequence[Run]) -> Changed:
        words = self.words.split()
        opening, closing = sorted(ends[:2], key=lambda run: phrase_distance(run.words, words[: len(run.words)]))
        first, last = len(opening.words), len(closing.words)
        if first + last > len(words):
            raise UnresolvedError("it is not clear which words ∾ swaps", Code.TWO_MEANINGS)
        doubt = Fault(Code.TWO_MEANINGS, f"∾ is taken to swap {opening.text} and {closing.text}")
        return Changed(" ".join(words[-last:] + words[first:-last] + words[:first]), Kind.TRANSPOSITION, doubt=doubt)
