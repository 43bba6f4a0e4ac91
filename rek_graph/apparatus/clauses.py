"""Sorting the parts of an entry into lemmas and variants, and noticing where a dash is missing or misplaced."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rek_graph.apparatus.notation import Clause, Parsed, Variant, Wording
from rek_graph.apparatus.sigla import qualified
from rek_graph.apparatus.terms import QUALIFIERS, SENTENCES, Effect
from rek_graph.model.apparatus import Citation

_OF_WITNESSES = QUALIFIERS | {Effect.AND}
_OF_A_LEMMA = frozenset({Effect.VERSE, Effect.AFTER, Effect.AND})
_INHERITED = frozenset({Effect.OVER_ERASURE, Effect.MARGIN_ADDITION})


class Group(NamedTuple):
    """A wording and the sigla after it. It is `divided` if a dash or a semicolon stands before it."""

    wording: Wording
    citations: tuple[Citation, ...]
    slips: tuple[str, ...]
    divided: bool = False


class Part(NamedTuple):
    """What stands between two dashes. `rest` is a wording at its end that no sigla follow."""

    groups: Sequence[Group]
    rest: Wording | None


class _Sorter:
    def __init__(self) -> None:
        self.clauses: list[Clause] = []
        self.slips: list[str] = []
        self.lemma: Wording | None = None
        self.variants: list[Variant] = []
        self.waiting: Wording | None = None

    def part(self, part: Part) -> None:
        for at, group in enumerate(part.groups):
            self.slips += group.wording.slips + group.slips
            if at:
                self.further_group(group)
            else:
                self.first_group(group)
        if part.rest:
            self.slips += part.rest.slips
            self.lone_wording(part.rest, after_sigla=bool(part.groups))

    def lone_wording(self, wording: Wording, *, after_sigla: bool) -> None:
        self.drop_waiting()
        if after_sigla:
            self.slips.append(f"a new entry seems to begin at {wording.printed}")
            self.close()
        if self.lemma or self.variants:
            self.waiting = wording
        else:
            self.lemma = wording

    def drop_waiting(self) -> None:
        if self.waiting:
            self.slips.append(f"no witnesses follow {self.waiting.printed}")
        self.waiting = None

    def first_group(self, group: Group) -> None:
        wording = self.without_lemmas_mark(group.wording) if group.wording.printed[1:2] == "°" else group.wording
        opening = self.lemma if self.lemma and not self.variants else None
        before = self.waiting or opening
        if before and _belong_together(before, wording, is_lemma=not self.waiting):
            self.slips.append(f"a dash stands in the wrong place after {before.printed}")
            wording = _joined(before, wording)
            self.lemma, self.waiting = (self.lemma if self.waiting else None), None
        elif self.variants and _only_qualifies(wording):
            self.slips.append("a dash stands before sigla that have no reading; they are given the one before")
            self.further_group(group)
            return
        self.drop_waiting()
        self.variants.append(Variant(wording, qualified(group.citations, wording.effects)))

    def without_lemmas_mark(self, wording: Wording) -> Wording:
        """Give back to the lemma an occurrence mark that was typed after its dash."""
        if wording.runs and not self.variants and self.lemma and self.lemma.runs:
            self.slips.append("a dash stands before the lemma's occurrence mark")
            run, *others = wording.runs
            marked = self.lemma.runs[-1]._replace(occurrences=run.occurrences)
            self.lemma = self.lemma._replace(runs=(*self.lemma.runs[:-1], marked))
            return wording._replace(runs=(*([run._replace(occurrences=())] if run.words else []), *others))
        return wording

    def further_group(self, group: Group) -> None:
        wording, last = group.wording, self.variants[-1]
        if _only_qualifies(wording):
            effects = wording.effects | (last.wording.effects & _INHERITED)
            citations = last.citations + qualified(group.citations, effects)
            self.variants[-1] = Variant(last.wording, citations, last.undivided)
            return
        if wording.unknown and (sentence := last.wording.effects & SENTENCES):
            wording = wording._replace(effects=sentence, unknown="")
        undivided = bool(wording.runs) and not group.divided
        if undivided:
            self.slips.append(f"no dash stands before {wording.printed}")
        if not wording.runs and Effect.OMIT not in wording.effects:
            wording = wording._replace(runs=last.wording.runs, gap=last.wording.gap)
        self.variants.append(Variant(wording, qualified(group.citations, wording.effects), undivided))

    def close(self) -> None:
        if self.variants:
            self.clauses += _each_place(Clause(self.lemma, tuple(self.variants)))
        elif self.lemma:
            self.slips.append(f"no witnesses follow {self.lemma.printed}")
        self.lemma, self.variants = None, []


def sort_parts(parts: Sequence[Part]) -> Parsed:
    """The clauses of an entry."""
    sorter = _Sorter()
    for part in parts:
        sorter.part(part)
    sorter.drop_waiting()
    sorter.close()
    if not sorter.clauses:
        return Parsed((), error="it names no witness")
    return Parsed(tuple(sorter.clauses), tuple(sorter.slips))


def _only_qualifies(wording: Wording) -> bool:
    return not wording.runs and not wording.unknown and wording.effects <= _OF_WITNESSES


def _belong_together(before: Wording, after: Wording, *, is_lemma: bool) -> bool:
    """Whether the dash between two wordings divides what is one variant."""
    if is_lemma:
        return _only_qualifies(after) or not before.effects <= _OF_A_LEMMA
    return not after.runs


def _joined(before: Wording, after: Wording) -> Wording:
    return before._replace(
        runs=before.runs + after.runs,
        effects=before.effects | after.effects,
        unknown=before.unknown or after.unknown,
        printed=f"{before.printed} {after.printed}".strip(),
    )


def _each_place(clause: Clause) -> Iterator[Clause]:
    """One clause for each place of a lemma such as `X 1° et 2°` or `X et Y`."""
    head = clause.head
    joined = Effect.AND in head.effects and len(head.runs) > 1
    if not head.runs or head.gap or not (joined or head.runs[0].occurrences[1:]) or len(head.runs[0].text) < 2:
        yield clause
        return
    lemmas, rest = (head.runs, ()) if joined else (head.runs[:1], head.runs[1:])
    places = [
        (run._replace(occurrences=marks), *rest)
        for run in lemmas
        for marks in [(mark,) for mark in run.occurrences] or [()]
    ]
    for at, runs in enumerate(places):
        single = head._replace(runs=runs, effects=head.effects - {Effect.AND})
        if clause.lemma:
            yield Clause(single, clause.variants, not at)
        else:
            yield Clause(None, (clause.variants[0]._replace(wording=single), *clause.variants[1:]), not at)
