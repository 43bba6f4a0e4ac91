"""What a clause may have been before one slip of typing in its signs. `accounts` scores these against the clause."""

from collections.abc import Iterator
from typing import NamedTuple

from rek_graph.apparatus.anchor import costs
from rek_graph.apparatus.anchor.typist import STRAY_LETTER
from rek_graph.apparatus.faults import Code, Fault
from rek_graph.apparatus.kennicott.notation import Clause, Run, Wording
from rek_graph.apparatus.kennicott.terms import QUALIFIERS, Effect

MAX_LEMMA_WORDS = 4
"""A lost dash is sought this far from either end of a phrase."""


class Repair(NamedTuple):
    """A clause as it may have been, and the cost of the slip that would have spoilt it."""

    clause: Clause
    cost: float
    slips: tuple[Fault, ...] = ()


def repairs(clause: Clause, *, reverse: bool) -> Iterator[Repair]:
    """The clause as it was typed, and with each slip undone. `reverse` says that its phrases were typed backwards."""
    yield Repair(clause, 0)
    yield from _dash_restored(clause, reverse)
    yield from _dash_removed(clause)
    yield from _letter_removed(clause)
    yield from _mark_moved(clause)
    yield from _caret_restored(clause)


def _repair(clause: Clause, cost: float, code: Code, message: str) -> Repair:
    return Repair(clause, cost, (Fault(code, message, repaired=True),))


def _reworded(clause: Clause, at: int, wording: Wording) -> Clause:
    variants = clause.variants
    return clause._replace(variants=(*variants[:at], variants[at]._replace(wording=wording), *variants[at + 1 :]))


def _dash_restored(clause: Clause, reverse: bool) -> Iterator[Repair]:
    """`X Y 4` and `X ו — ‸ 4` as `X — Y 4` and `X — ו ‸ 4`."""
    first, head = clause.variants[0].wording, clause.head
    if head.gap or not head.runs or (clause.lemma and (first.runs or head.runs[1:])) or head.runs[0].marked:
        return
    run = head.runs[0]
    for at in range(1, len(run.words)):
        opening, closing = run.words[:at], run.words[at:]
        for lemma, rest, as_typed in ((opening, closing, not reverse), (closing, opening, reverse)):
            if len(lemma) <= MAX_LEMMA_WORDS and (as_typed or len(rest[0]) <= 2):
                text = " ".join(lemma)
                wording = first._replace(runs=(run._replace(words=rest), *head.runs[1:]))
                mended = _reworded(clause, 0, wording)._replace(lemma=Wording((Run(lemma),), printed=text))
                cost = costs.DASH_LOST + (0 if as_typed else costs.CLOSE)
                yield _repair(mended, cost, Code.DASH, f"a dash is taken to be lost after {text}")


def _dash_removed(clause: Clause) -> Iterator[Repair]:
    """`ו — ‸ 4` as `ו ‸ 4`, and `X — Y ‸ 4` as the range `X - Y ‸ 4`, or with ∾ as `X et Y`."""
    lemma, first = clause.lemma, clause.variants[0].wording
    if not lemma or len(lemma.runs) != 1 or not first.effects & {Effect.OMIT, Effect.TRANSPOSE}:
        return
    if not first.runs or (len(first.runs) == 1 and not clause.variants[1:]):
        wording = first._replace(runs=lemma.runs + first.runs, gap=len(first.runs))
        if first.runs and Effect.TRANSPOSE in first.effects:
            wording = wording._replace(gap=0, effects=first.effects | {Effect.AND})
        mended = _reworded(clause, 0, wording)._replace(lemma=None)
        yield _repair(mended, costs.DASH_ADDED, Code.DASH, f"the dash after {lemma.quoted} is taken to be a slip")


def _letter_removed(clause: Clause) -> Iterator[Repair]:
    """`X ו 4` as `X 4`."""
    for at, variant in enumerate(clause.variants):
        if len(runs := variant.wording.runs) == 1 and len(words := runs[0].words) > 1 and not runs[0].marked:
            for index in (0, -1):
                if len(letter := words[index]) == 1:
                    run = runs[0]._replace(words=words[:-1] if index else words[1:])
                    mended = _reworded(clause, at, variant.wording._replace(runs=(run,)))
                    cost = costs.STRAY_AT_EDGE if letter == STRAY_LETTER else costs.STRAY_WORD
                    cost += 0 if variant.wording.effects <= QUALIFIERS else costs.GUESS  # there a letter is usual
                    yield _repair(mended, cost, Code.READING, f"the lone {letter} is taken to be a slip of typing")


def _mark_moved(clause: Clause) -> Iterator[Repair]:
    """`X 2° — ו ‸` as `X — ו 2° ‸`."""
    lemma, first = clause.lemma, clause.variants[0].wording
    if lemma and len(lemma.runs) == 1 and lemma.runs[0].occurrences and first.runs:
        (word,), (letters, *others) = lemma.runs, first.runs
        if len(letters.text) == 1 < word.text.count(letters.text) and not letters.occurrences:
            wording = first._replace(runs=(letters._replace(occurrences=word.occurrences), *others))
            mended = _reworded(clause, 0, wording)._replace(lemma=lemma._replace(runs=(Run(word.words),)))
            yield _repair(mended, costs.MARK_MOVED, Code.COUNT, f"the mark is taken to count the {letters.text}")


def _caret_restored(clause: Clause) -> Iterator[Repair]:
    """`X --- Y 4` as `X --- Y ‸ 4`. Nearly every range is an omission, which cannot be said of one word."""
    first = clause.variants[0].wording
    if first.gap and not clause.lemma and len(first.runs) == 2 and first.effects <= QUALIFIERS and not first.unknown:
        slip = Fault(Code.NOTATION, "the range has no sign, and is taken to be omitted")
        wording = first._replace(effects=first.effects | {Effect.OMIT}, slips=(*first.slips, slip))
        yield Repair(_reworded(clause, 0, wording), costs.DASH_LOST)
