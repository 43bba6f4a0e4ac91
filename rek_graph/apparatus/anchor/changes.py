"""What one variant makes of its lemma: an interpreter of the notation, with a case for each operator."""

from collections.abc import Container, Sequence
from typing import NamedTuple

from rek_graph.apparatus.anchor.costs import GUESS
from rek_graph.apparatus.anchor.distance import distance, within_reach
from rek_graph.apparatus.anchor.letters import exchanged, find_letters, replacements, ways_to_find
from rek_graph.apparatus.anchor.vocabulary import count
from rek_graph.apparatus.faults import Code, Fault, UnresolvedError
from rek_graph.apparatus.kennicott.notation import Run, Wording, as_read
from rek_graph.apparatus.kennicott.terms import QUALIFIERS, Effect
from rek_graph.edition.readings.lemmas import LOST_LETTER, Kind
from rek_graph.model.alphabets import HEBREW

_OPERATIONS = frozenset({Effect.OMIT, Effect.ERASED, Effect.TRANSPOSE, Effect.TWICE, Effect.THRICE})


class BaseLemma(NamedTuple):
    """The lemma as Kennicott's text had it, the readings that its entry spells out, and the lemma if it is mistyped."""

    text: str
    spelt_out: Container[str]
    mistyped: str = ""


class Changed(NamedTuple):
    """The words that result. Without a `kind`, comparing them with the lemma tells it.

    `within` are the indexes of the lemma's words that are concerned, if not all are. A change made `by_letters` is
    right only if the lemma is spelt as in Kennicott's text. A `doubt` makes its words doubtful, unless it is
    repaired. `cost` is that of the slip that it assumes, if that was worked out.
    """

    text: str
    kind: Kind | None = None
    before: str = ""
    within: tuple[int, int] | None = None
    by_letters: bool = False
    doubt: Fault | None = None
    cost: float | None = None


class AbsentLettersError(UnresolvedError):
    """A variant names letters that the lemma does not have."""


def interpret(wording: Wording, runs: Sequence[Run], base: BaseLemma) -> Changed:
    """The change that a wording describes. `runs` are its Hebrew without any that only repeat the lemma."""
    effects = wording.effects
    if effects <= QUALIFIERS and len(runs) == 1 and not wording.unknown:
        return _reading(runs[0], base)
    if wording.unknown:
        return _not_understood(wording, runs, base)
    if effects & {Effect.INSERTION, Effect.CHAPTER}:
        return Changed(base.text, Kind.INSERTION if Effect.INSERTION in effects else Kind.NOTE)
    if Effect.OMIT in effects:
        return _omission(runs, base, at_end=Effect.LINE_END in effects)
    if Effect.ERASED in effects:
        return _erased(runs, base)
    if len(runs) > 1 and not (Effect.AND in effects and effects & {Effect.OVER_ERASURE, Effect.NOTE}):
        return _exchange(wording, runs, base)
    if effects & {Effect.TWICE, Effect.THRICE}:
        return _repetition(runs, base, 3 if Effect.THRICE in effects else 2)
    return _described(wording, runs, base)


def _described(wording: Wording, runs: Sequence[Run], base: BaseLemma) -> Changed:
    effects = wording.effects
    if Effect.TRANSPOSE in effects and (not runs or runs[0].text == base.text):
        return _swapped(base)
    if Effect.TRANSPOSE in effects and len(letters := runs[0].text) == 2 and len(base.text) > 3:
        return _two_exchanges([(Run((letters[0],)), letters[1]), (Run((letters[1],)), letters[0])], base)
    if Effect.MARGIN_ADDITION in effects and runs:
        return Changed(runs[0].text, Kind.ADDITION)
    if effects & {Effect.OVER_ERASURE, Effect.NOTE} and (change := _physical(effects, runs, base)):
        return change
    if runs:
        return _reading(runs[0], base, cut_short=Effect.LINE_END in effects)
    if Effect.LINE_END in effects:
        return Changed(base.text, Kind.NOTE)
    raise UnresolvedError("some witnesses have no reading; Hebrew or a sign seems to be lost")


def _reading(run: Run, base: BaseLemma, *, cut_short: bool = False) -> Changed:
    text = run.text
    if run.marked:
        return _with_asterisks(run, base)
    if not _only_letters(text, base.text) or (
        base.text.startswith(text)
        and (cut_short or run.abbreviated or (len(base.text) <= 2 and text not in tuple(HEBREW.prefixes)))
    ):
        return Changed(text)
    if text not in base.text:
        raise UnresolvedError(f"{text} alone is hardly a reading of {base.text}; the reading seems to be lost")
    change = _omission([run], base, at_end=cut_short)
    # The first letter alone may be the word cut short. Another that leaves a known word can hardly mean anything else.
    clear = not base.text.startswith(text) and count(change.text) > 0
    message = f"{text} alone is hardly a reading of {base.text}; it is taken to mean {text} ‸"
    return change._replace(doubt=change.doubt or Fault(Code.READING, message, repaired=clear))


def _with_asterisks(run: Run, base: BaseLemma) -> Changed:
    """A space beside an asterisk inside a word divides it, and a reversed source then turns the halves about."""
    if run.text == base.text:
        return Changed(base.text, Kind.ERASURE, run.marked)
    if not run.text and len(run.marked) < len(base.text) - 1:
        doubt = Fault(Code.READING, f"{run.marked} is too short for {base.text}; its letters seem to be lost")
        return Changed(base.text, Kind.ERASURE, doubt=doubt)
    for pieces in (run.marked.split(), run.marked.split()[::-1]):
        if "".join(pieces).replace(LOST_LETTER, "") == base.text:
            return Changed(base.text, Kind.ERASURE, "".join(pieces))
    return Changed(run.text, before=run.marked)


def _only_letters(text: str, lemma: str) -> bool:
    return len(text) == 1 or (len(text) == 2 and len(lemma) > 4 and text in lemma[1:] and " " not in lemma)


def _omission(runs: Sequence[Run], base: BaseLemma, *, at_end: bool = False) -> Changed:
    if not runs:
        return Changed("", Kind.OMISSION)
    if at_end and len(runs) == 1 and base.text.endswith(runs[0].text):
        return Changed(base.text.removesuffix(runs[0].text).strip(), by_letters=True)
    if len(runs) == 1 and len(runs[0].text) > 2 and _is_mistyped(runs[0].text, base.text):
        return Changed("", Kind.OMISSION, doubt=Fault(Code.READING, f"{runs[0].text} ‸ is taken to mean {base.text} ‸"))
    return _with_letters(runs, base, "")


def _is_mistyped(text: str, lemma: str) -> bool:
    return len(text) >= len(lemma) and 0 < distance(text, lemma) <= GUESS


def _with_letters(runs: Sequence[Run], base: BaseLemma, letters: str) -> Changed:
    results = replacements(runs, base.text, letters, base.spelt_out)
    if not results and len(base.mistyped) == len(base.text):
        results = replacements(runs, base.text, letters, base.spelt_out, found_in=base.mistyped)
    return _likeliest(results, runs, base)


def _two_exchanges(pairs: Sequence[tuple[Run, str]], base: BaseLemma) -> Changed:
    return _likeliest(exchanged(pairs, base.text), [run for run, _ in pairs], base)


def _likeliest(results: Sequence[str], runs: Sequence[Run], base: BaseLemma) -> Changed:
    if not (named := " and ".join(run.text for run in runs)):
        raise UnresolvedError(f"some letters of {base.text} seem to be lost from the entry")
    if not results:
        raise AbsentLettersError(f"{base.text} has no {named}" + (" there" if runs[0].occurrences else ""))
    doubt = None
    if len(results) > 1:
        doubt = Fault(Code.TWO_MEANINGS, f"{base.text} has {named} twice; {results[0]} is taken, not {results[1]}")
    return Changed(results[0], by_letters=bool(results[0]), doubt=doubt)


def _erased(runs: Sequence[Run], base: BaseLemma) -> Changed:
    if len(runs) == 1 and len(runs[0].text) <= 2 and not find_letters(runs[0], base.text):
        return Changed(base.text, Kind.ERASURE)  # the first hand had a letter more, somewhere
    return _omission(runs, base)._replace(before=base.text)


def _exchange(wording: Wording, runs: Sequence[Run], base: BaseLemma) -> Changed:
    """`ח primo כ` and `ח et ה primo כ et א`: the lemma's letters, then the witness's. `ח et ה ∾` swaps the two."""
    if Effect.AND in wording.effects and not wording.gap:
        operations = wording.effects & _OPERATIONS
        if len(runs) == 2 and operations == {Effect.TRANSPOSE}:
            return _two_exchanges([(runs[0], runs[1].text), (runs[1], runs[0].text)], base)
        if len(runs) == 4 and wording.effects & QUALIFIERS and not operations:
            return _two_exchanges([(runs[0], runs[2].text), (runs[1], runs[3].text)], base)
    no_hand = wording.effects and not wording.effects & {*QUALIFIERS, Effect.TRANSPOSE}
    joined = wording.gap or Effect.AND in wording.effects
    if len(runs) > 2 or joined or no_hand or wording.effects & _OPERATIONS - {Effect.TRANSPOSE}:
        raise UnresolvedError(f"`{wording.quoted}` is not understood", Code.UNREADABLE)
    old, new = runs
    whole_word = len(old.text) > 2 and distance(old.text, base.text) <= within_reach(old.text, base.text)
    whole_word = whole_word and (not find_letters(old, base.text) or 3 < len(old.text) == len(base.text) - 1)
    if whole_word and wording.effects & {Effect.FIRST, Effect.PERHAPS_FIRST}:
        raise UnresolvedError(f"`{wording.quoted}` may give both hands' words, or a mistyped lemma", Code.TWO_MEANINGS)
    change = _with_letters([old], base, new.text)
    if new.marked:
        return change._replace(before=_with_letters([old], base, new.marked).text)
    return change


def _repetition(runs: Sequence[Run], base: BaseLemma, times: int) -> Changed:
    if not runs or runs[0].text == base.text:
        return Changed(" ".join([base.text] * times), Kind.REPETITION, by_letters=True)
    if not (text := runs[0].text):
        raise UnresolvedError("only asterisks are repeated", Code.UNREADABLE)
    if f" {text} " in f" {base.text} ":
        return _with_letters(runs, base, " ".join([text] * times))
    if _only_letters(text, base.text):
        return _with_letters(runs, base, text * times)
    return Changed(" ".join([text] * times))


def _swapped(base: BaseLemma) -> Changed:
    words = base.text.split()
    if len(words) != 2:
        raise UnresolvedError(f"∾ stands with {base.text} in the reference text's own order")
    doubt = Fault(Code.READING, f"∾ stands with {base.text} in the reference text's own order; the two are swapped")
    return Changed(" ".join(reversed(words)), Kind.TRANSPOSITION, doubt=doubt)


def _physical(effects: frozenset[Effect], runs: Sequence[Run], base: BaseLemma) -> Changed | None:
    """An erasure or a note on the lemma or its letters. None if the Hebrew beside it is a reading."""
    kind = Kind.ERASURE if Effect.OVER_ERASURE in effects else Kind.NOTE
    if any(run.marked for run in runs):
        return None
    if ways := ways_to_find(runs, base.text):
        slices = [piece for way in ways for piece in way] or [(0, len(base.text))]
        first, last = min(start for start, _ in slices), max(stop for _, stop in slices)
        return Changed(base.text, kind, within=(base.text.count(" ", 0, first), base.text.count(" ", 0, last) + 1))
    text = runs[0].text
    if len(runs) > 1 or len(text) == 1 or (len(text) == 2 and len(base.text) > 3):
        return Changed(base.text, kind, doubt=Fault(Code.READING, f"{base.text} has no {text}"))
    return None


def _not_understood(wording: Wording, runs: Sequence[Run], base: BaseLemma) -> Changed:
    """Only a note on the size or the points of letters is sure to change no word."""
    message = f"`{as_read(wording.unknown, wording.reverse)}` is not understood"
    if wording.effects & _OPERATIONS or Effect.NOTE not in wording.effects or not ways_to_find(runs, base.text):
        raise UnresolvedError(message, Code.UNREADABLE)
    return Changed(base.text, Kind.NOTE, doubt=Fault(Code.UNREADABLE, f"{message}; it is kept as a note"))
