"""A lemma at its place, and whether its entry shows that Kennicott's text differs there."""

from collections.abc import Iterator, Sequence

from rek_graph.apparatus.anchor.base_text import BaseText
from rek_graph.apparatus.anchor.changes import BaseLemma, interpret
from rek_graph.apparatus.anchor.costs import MANY_WITNESSES
from rek_graph.apparatus.anchor.scope import Clue, Scope, Site
from rek_graph.apparatus.anchor.vocabulary import unusual_letters
from rek_graph.apparatus.faults import Code, Fault, UnresolvedError
from rek_graph.apparatus.kennicott.notation import Clause, Run, Variant
from rek_graph.apparatus.kennicott.terms import QUALIFIERS, Effect
from rek_graph.apparatus.kennicott.wording import VERSE_END
from rek_graph.edition.readings.lemmas import Citation
from rek_graph.model.alphabets import HEBREW
from rek_graph.model.positions import verse_of
from rek_graph.model.sigla import LENINGRAD

_WHOLE_WORDS = QUALIFIERS | {Effect.TRANSPOSE, Effect.LINE_END}


class PlacedLemma:
    """`words` are the reference text's, and `base` is Kennicott's, unless it is an `unknown_base`."""

    def __init__(self, clause: Clause, site: Site, scope: Scope, text: BaseText, faults: list[Fault]) -> None:
        self.clause, self.site, self.scope, self.book, self.faults = clause, site, scope, text, faults
        self.words = scope.text(site.start, site.stop)
        self.start, self.stop = scope.stretch(site.start, site.stop)
        self.base = BaseLemma(self.words, SpeltOut(clause))
        self.unknown_base = False
        if site.quoted != 1:
            self._look_for_another_base()
        elif site.cost and site.clue is not Clue.SCRAMBLED:
            self._compare_lemma(clause.head.runs[0].text)

    def _compare_lemma(self, printed: str) -> None:
        if printed == self.words:
            return
        there = slice(self.site.start, self.site.stop)
        words = dict(zip(self.scope.positions[there], self.scope.words[there], strict=True))
        if not any(self._gives_reference(variant, printed) for variant in self.clause.variants):
            self.faults.append(Fault(Code.LEMMA, f"the lemma {printed} is taken to be {self.words}", repaired=True))
            self.base = self.base._replace(mistyped=printed)
        elif differences := list(self.book.differences(printed, words)):
            self.faults += differences
            self.base = self.base._replace(text=printed)

    def _gives_reference(self, variant: Variant, printed: str) -> bool:
        """If Kennicott's text differs, some of his witnesses have the reference text's word, and he cites them."""
        try:
            lemma = self.base._replace(text=printed)
            return interpret(variant.wording, self._own_runs(variant), lemma)[:2] == (self.words, None)
        except UnresolvedError:
            return False

    def _has_unusual_letter(self) -> bool:
        """Witnesses are cited for the word itself if they write in the usual way a letter that he prints otherwise."""
        return (verse_of(self.start), self.words) in unusual_letters()

    def _look_for_another_base(self) -> None:
        """Witnesses are cited for the reference text's word, or for dropping a letter that it does not have."""
        for variant in self.clause.variants:
            if not (variant.wording.runs and is_weighty(variant.citations)):
                continue
            letter = self._absent_letter(variant)
            differs = letter or (self._repeats_reference(variant) and not self._has_unusual_letter())
            if differs and not self._is_settled():
                self.unknown_base = True
                guess = "" if " " in self.words else self.book.guess(self.words, self.base.spelt_out, letter)
                how = f"without a {letter} that {self.words} does not have" if letter else f"for {self.words} itself"
                message = f"witnesses are cited {how}, so Kennicott's text seems to differ"
                self.faults.append(Fault(Code.OTHER_BASE, message, False, (self.start, self.stop), guess))
                return

    def _is_settled(self) -> bool:
        return any(self.start <= at < self.stop for at in self.book.settled)

    def _repeats_reference(self, variant: Variant) -> bool:
        runs = self._own_runs(variant)
        plain = len(runs) == 1 and variant.wording.effects <= QUALIFIERS and not variant.wording.unknown
        whole = plain and not (runs[0].marked or runs[0].abbreviated or VERSE_END in variant.wording.printed)
        return whole and runs[0].text == self.words

    def _absent_letter(self, variant: Variant) -> str:
        runs = variant.wording.runs
        if Effect.OMIT in variant.wording.effects and len(runs) == 1 and runs[0].text in tuple(HEBREW.vowel_letters):
            return "" if runs[0].text in self.words else runs[0].text
        return ""

    def _own_runs(self, variant: Variant) -> Sequence[Run]:
        """The variant's Hebrew, without what only quotes the lemma."""
        runs, site = variant.wording.runs, self.site
        if self.clause.lemma or not runs or runs != self.clause.head.runs:
            return runs
        if site.clue is Clue.LEMMA_AND_TRANSPOSITION:
            return [Run(runs[0].words[site.start - site.stop :])]
        return runs[:-1] if site.quoted < 0 else runs[site.quoted :]


class SpeltOut:
    """The readings that a clause gives in whole words. Few variants ask, so they are not gathered beforehand."""

    def __init__(self, clause: Clause) -> None:
        self.clause = clause

    def __iter__(self) -> Iterator[str]:
        wordings = (variant.wording for variant in self.clause.variants)
        return (own.runs[0].text for own in wordings if len(own.runs) == 1 and own.effects <= _WHOLE_WORDS)

    def __contains__(self, text: object) -> bool:
        return any(text == own for own in self)


def is_weighty(citations: Sequence[Citation], least: int = MANY_WITNESSES) -> bool:
    """Whether so many witnesses, or the Leningrad Codex, are hardly cited by a slip."""
    return len(citations) >= least or any(citation.siglum == LENINGRAD for citation in citations)
