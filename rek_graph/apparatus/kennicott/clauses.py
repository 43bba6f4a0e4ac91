"""Sorting the parts of an entry into lemmas and variants, and noticing where a dash is missing or misplaced."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rek_graph.apparatus.faults import Code, Fault
from rek_graph.apparatus.kennicott.notation import Clause, Parsed, Variant, Wording
from rek_graph.apparatus.kennicott.sigla import qualified
from rek_graph.apparatus.kennicott.terms import QUALIFIERS, SENTENCES, Effect
from rek_graph.edition.readings.lemmas import Citation

MAX_READINGS = 200
"""Of one entry."""

_OF_WITNESSES = QUALIFIERS | {Effect.AND}
_OF_A_LEMMA = frozenset({Effect.VERSE, Effect.AFTER, Effect.AND})
_INHERITED = frozenset({Effect.OVER_ERASURE, Effect.MARGIN_ADDITION})


class WordingGroup(NamedTuple):
    """A wording and the sigla after it. It is `divided` if a dash or a semicolon stands before it."""

    wording: Wording
    citations: tuple[Citation, ...]
    slips: tuple[Fault, ...]
    divided: bool = False


class Part(NamedTuple):
    """What stands between two dashes. `rest` is a wording at its end that no sigla follow."""

    groups: Sequence[WordingGroup]
    rest: Wording | None


class _Sorter:
    def __init__(self) -> None:
        self.clauses: list[Clause] = []
        self.slips: list[Fault] = []
        self.lemma: Wording | None = None
        self.variants: list[Variant] = []
        self.waiting: Wording | None = None
        self.opening_dash = False

    def part(self, part: Part) -> None:
        if not (part.groups or part.rest or self.lemma or self.variants):
            self.opening_dash = True
        for at, group in enumerate(part.groups):
            if at and not _is_bare_mark(group.wording):
                self.further_group(group)
            else:
                self.first_group(group)
            self.slips += self.variants[-1].wording.slips + group.wording.slips + group.slips
        if part.rest:
            self.slips += part.rest.slips
            self.lone_wording(part.rest, after_sigla=bool(part.groups))

    def lone_wording(self, wording: Wording, *, after_sigla: bool) -> None:
        if self.waiting:
            self.waiting = _joined(self.waiting, wording)
        elif after_sigla and wording.runs:
            self.begin_again(wording)
        elif self.lemma or self.variants:
            self.waiting = wording
        else:
            self.lemma = wording

    def begin_again(self, lemma: Wording) -> None:
        self.slips.append(Fault(Code.RUN_TOGETHER, f"a new entry seems to begin at {lemma.quoted}", repaired=True))
        self.close()
        self.lemma = lemma

    def first_group(self, group: WordingGroup) -> None:
        wording = self.without_lemmas_mark(group.wording) if group.wording.printed[1:2] == "°" else group.wording
        if self.waiting:
            wording = self.after_waiting(self.waiting, wording)
        elif not self.variants:
            if self.lemma and (_only_qualifies(wording) or not self.lemma.effects <= _OF_A_LEMMA):
                wording, self.lemma = _joined(self.lemma, wording), None
        elif _is_bare_mark(wording):
            wording = self.another_occurrence(wording)
        elif wording.effects and _only_qualifies(wording):
            before = self.variants[-1].wording
            slip = Fault(Code.DASH, f"no reading stands between a dash and {wording.quoted}; the one before is taken")
            effects = before.effects - QUALIFIERS | wording.effects
            wording = _slipped(before._replace(effects=effects), slip)
        if self.opening_dash and not self.lemma and not self.clauses:
            wording = _slipped(wording, Fault(Code.LEMMA, "the entry begins with a dash, so its lemma may be lost"))
        self.variants.append(Variant(wording, qualified(group.citations, wording.effects)))

    def after_waiting(self, waiting: Wording, wording: Wording) -> Wording:
        """A wording without sigla between two dashes is half of the next variant, or the lemma of a new entry."""
        self.waiting = None
        if self.variants and waiting.runs and not waiting.effects and (wording.runs or waiting.runs[0].occurrences):
            self.begin_again(waiting)
            return wording
        return _joined(waiting, wording)

    def another_occurrence(self, wording: Wording) -> Wording:
        """In `X 1° ‸ 4 — 2° ‸ 17` the bare mark counts the letters or the lemma that the last mark counted."""
        (mark, *others), last = wording.runs, self.variants[-1].wording
        head = self.lemma or self.variants[0].wording
        if last is not head and last.runs and last.runs[0].occurrences:
            return wording._replace(runs=(last.runs[0]._replace(occurrences=mark.occurrences), *others))
        if not (head.runs and head.runs[0].occurrences):
            return wording
        self.close()
        self.lemma = Wording((head.runs[0]._replace(occurrences=mark.occurrences),), printed=head.runs[0].text)
        return wording._replace(runs=tuple(others))

    def without_lemmas_mark(self, wording: Wording) -> Wording:
        """Give back to the lemma an occurrence mark that was typed after its dash, unless it counts letters."""
        if self.variants or not (wording.runs and self.lemma and self.lemma.runs):
            return wording
        (run, *others), lemma = wording.runs, self.lemma.runs[-1]
        if lemma.occurrences or (run.words and lemma.text.count(run.text) > 1):
            return wording
        self.slips.append(Fault(Code.DASH, "a dash stands before the lemma's occurrence mark", repaired=True))
        self.lemma = self.lemma._replace(runs=(*self.lemma.runs[:-1], lemma._replace(occurrences=run.occurrences)))
        return wording._replace(runs=(*([run._replace(occurrences=())] if run.words else []), *others))

    def further_group(self, group: WordingGroup) -> None:
        wording, last = group.wording, self.variants[-1]
        if _only_qualifies(wording) or (group.divided and _over_erasure(wording, last.wording)):
            effects = wording.effects | (last.wording.effects & _INHERITED)
            if Effect.MARGIN in effects and (not group.divided or Effect.OMIT in last.wording.effects):
                # The mark nearly always follows its siglum, and a margin hardly omits.
                why, effects = f"it is not clear what {wording.quoted} concerns", effects - {Effect.MARGIN}
                unsure = last.citations[-1], *group.citations
                self.slips += [Fault(Code.NOTATION, why, sigla=(cited.siglum,)) for cited in unsure]
            citations = last.citations + qualified(group.citations, effects)
            self.variants[-1] = Variant(last.wording, citations, last.undivided)
            return
        if wording.unknown and (sentence := last.wording.effects & SENTENCES):
            wording = wording._replace(effects=sentence, unknown="")
        if shared := _with_the_same_letters(wording, last.wording, divided=group.divided):
            self.variants.append(Variant(shared, qualified(group.citations, shared.effects)))
            return
        undivided = bool(wording.runs) and not group.divided
        if undivided:
            self.slips.append(Fault(Code.DASH, f"no dash stands before {wording.quoted}", repaired=True))
        elif not group.divided and not wording.effects & SENTENCES:
            if self.takes_siglum_for_mark(wording, group):
                return
            wording = _slipped(wording, Fault(Code.DASH, f"no dash or semicolon stands before {wording.quoted}"))
        if not wording.runs and Effect.OMIT not in wording.effects:
            wording = wording._replace(runs=last.wording.runs, gap=last.wording.gap)
        self.variants.append(Variant(wording, qualified(group.citations, wording.effects), undivided))

    def takes_siglum_for_mark(self, wording: Wording, group: WordingGroup) -> bool:
        """Read `X 2 ‸ 14` as `X 2° ‸ 14`."""
        first = self.variants[0]
        number = first.citations[0].siglum
        if self.lemma or self.variants[1:] or first.citations[1:] or len(number) > 1 or not number.isdigit():
            return False
        if len(first.wording.runs) != 1 or first.wording.effects:
            return False
        run = first.wording.runs[0]._replace(occurrences=(int(number),))
        whole = wording._replace(runs=(run,), printed=f"{first.wording.printed} {number} {wording.printed}")
        slip = Fault(Code.NOTATION, f"{number} is read as {number}°")
        self.slips.append(slip._replace(sigla=(group.citations[0].siglum, number)))  # it may be a siglum after all
        self.variants = [Variant(_slipped(whole, slip), qualified(group.citations, whole.effects))]
        return True

    def close(self) -> None:
        if alone := self.waiting or (None if self.variants else self.lemma):
            self.slips.append(slip := Fault(Code.NOTATION, f"no witnesses follow {alone.quoted}"))
            if self.variants and not alone.runs:  # it may have been meant for the sigla before it
                self.variants[-1] = self.variants[-1]._replace(wording=_slipped(self.variants[-1].wording, slip))
        if self.variants:
            self.clauses += _each_place(Clause(self.lemma, tuple(self.variants)))
        self.lemma, self.variants, self.waiting = None, [], None


def sort_parts(parts: Sequence[Part]) -> Parsed:
    """The clauses of an entry."""
    sorter = _Sorter()
    for part in parts:
        sorter.part(part)
    sorter.close()
    if not sorter.clauses:
        return Parsed((), error="it names no witness")
    if sum(len(clause.variants) for clause in sorter.clauses) > MAX_READINGS:
        return Parsed((), error=f"it has more than the limit of {MAX_READINGS} readings")
    if (head := sorter.clauses[0].head).is_garbled and not head.runs:
        return Parsed((), error=f"it cannot be read from `{head.quoted[:20]}` on")
    return Parsed(tuple(sorter.clauses), tuple(dict.fromkeys(sorter.slips)) if sorter.slips else ())


def _is_bare_mark(wording: Wording) -> bool:
    return bool(wording.runs and not wording.runs[0].words and wording.runs[0].occurrences)


def _only_qualifies(wording: Wording) -> bool:
    return not wording.runs and not wording.unknown and wording.effects <= _OF_WITNESSES


def _over_erasure(wording: Wording, before: Wording) -> bool:
    """Whether it only says that further witnesses have the reading before it over an erasure."""
    bare = not wording.runs and not wording.unknown and wording.effects == {Effect.OVER_ERASURE}
    return bare and bool(before.runs) and before.effects <= QUALIFIERS


def _with_the_same_letters(wording: Wording, before: Wording, *, divided: bool) -> Wording | None:
    """In `ס primo ם 4 ; forte ט 17` and `ה major 4 ; ‸ 17` the second group leaves out the lemma's letter."""
    if not (before.runs and len(before.runs[0].text) <= 2 and (before.runs[1:] or before.effects - QUALIFIERS)):
        return None
    letters = before.runs[0]
    if len(wording.runs) == 1 and len(wording.runs[0].text) <= 2 and wording.effects and wording.effects <= QUALIFIERS:
        return wording._replace(runs=(letters, *wording.runs))
    if divided and not wording.runs and Effect.OMIT in wording.effects:
        return _slipped(wording, Fault(Code.NOTATION, f"‸ is taken to mean {letters.text} ‸"))._replace(runs=(letters,))
    return None


def _slipped(wording: Wording, slip: Fault) -> Wording:
    return wording._replace(slips=(*wording.slips, slip))


def _joined(before: Wording, after: Wording) -> Wording:
    """One wording out of two that a dash divides by mistake."""
    return _slipped(before, Fault(Code.DASH, f"a dash stands in the wrong place after {before.quoted}"))._replace(
        runs=before.runs + after.runs,
        effects=before.effects | after.effects,
        unknown=before.unknown or after.unknown,
        printed=f"{before.printed} {after.printed}".strip(),
    )


def _each_place(clause: Clause) -> Iterator[Clause]:
    """One clause for each place of a lemma such as `X 1° et 2°` or `X et Y`."""
    head = clause.head
    joined = Effect.AND in head.effects and len(head.runs) > 1
    several = head.runs and (joined or head.runs[0].occurrences[1:]) and len(head.runs[0].text) > 1
    if not several or Effect.TRANSPOSE in head.effects or head.gap:
        yield clause
        return
    lemmas, rest = (head.runs, ()) if joined else (head.runs[:1], head.runs[1:])
    places = [
        (run._replace(occurrences=run.occurrences[at : at + 1]), *rest)
        for run in lemmas
        for at in range(len(run.occurrences) or 1)
    ]
    for at, runs in enumerate(places):
        single = head._replace(runs=runs, effects=head.effects - {Effect.AND})
        if clause.lemma:
            yield Clause(single, clause.variants, not at)
        else:
            yield Clause(None, (clause.variants[0]._replace(wording=single), *clause.variants[1:]), not at)
