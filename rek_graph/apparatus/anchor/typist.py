"""Whether the letters of a reading are the scribes' or the typist's.

This is spelling correction by a noisy channel. Each word that is one slip of typing away is scored by that slip and by
`scribes`, and set against the word as it was typed.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from rapidfuzz.distance import OSA, DamerauLevenshtein, Levenshtein

from rek_graph.apparatus.anchor import costs
from rek_graph.apparatus.anchor.distance import DIVINE_NAMES, distance
from rek_graph.apparatus.anchor.scribes import inflects, is_divine, word_cost
from rek_graph.apparatus.anchor.vocabulary import count
from rek_graph.apparatus.faults import Code, Fault
from rek_graph.model.alphabets import HEBREW

STRAY_LETTER = "ע"
"""Some transcriptions have it at the edge of a word, or in place of one."""

_FINAL_INSIDE = re.compile("[ךםןףץ][א-ת]")
_MISSHAPEN = re.compile(f"{_FINAL_INSIDE.pattern}|[כמנפצ]$")


class Judgement(NamedTuple):
    """The words to apply. They are `repaired` or in doubt as the fault says, and `cost` is that of any slip undone."""

    text: str
    fault: Fault
    cost: float = 0.0


def judge_reading(reading: str, lemma: str, witnesses: int, others: frozenset[str]) -> Judgement | None:
    """What is wrong with the letters of a reading, if anything. A word in doubt stays as it was typed.

    It cannot be a slip for one of the entry's `others`, since Kennicott would have joined the two.
    """
    if HEBREW.skeleton(reading.replace(" ", "")) == HEBREW.skeleton(lemma.replace(" ", "")):
        if witnesses > 2 and reading.count(" ") > lemma.count(" ") and not all(map(count, reading.split())):
            return Judgement(reading, Fault(Code.READING, f"a space in {reading} may be the typist's"))
        return None  # spelt or divided otherwise
    words, originals = reading.split(), lemma.split()
    for word, following in pairwise(words if witnesses > 2 else ()):
        if word in originals and following.startswith(word) and following not in originals:
            message = f"{witnesses} witnesses are given both {word} and {following}; a dash may be lost between them"
            return Judgement(following if following == "".join(originals) else reading, Fault(Code.DASH, message))
    if witnesses > 2 and words[1:] and (lone := [word for word in words if len(word) == 1 and word not in originals]):
        return Judgement(reading, Fault(Code.READING, f"{witnesses} witnesses share the lone {lone[0]}"))
    replaced = [word for word in originals if word not in words] or originals
    if len(words) < len(originals):
        replaced = [*replaced, *map("".join, pairwise(originals))]
    for at, word in enumerate(words):
        if word not in originals:
            original = min(replaced, key=lambda other: distance(word, other))
            added = original in words
            if verdict := _judge_word(word, original, witnesses, added, frozenset() if words[1:] else others):
                text = " ".join([*words[:at], verdict.text, *words[at + 1 :]])
                return verdict._replace(text=text)
    return None


@lru_cache(maxsize=1 << 14)
def _judge_word(word: str, original: str, witnesses: int, added: bool, others: frozenset[str]) -> Judgement | None:
    bones = HEBREW.skeleton(word)
    if bones == HEBREW.skeleton(original) or (witnesses == 1 and HEBREW.skeleton(original).startswith(bones)):
        return None  # another spelling, or a word cut short
    if is_divine(word):
        return None
    if witnesses <= 2 and not (count(word) or inflects(original, word)) and (confused := _confusions(word, original)):
        for other in sorted(others - {word}):
            if not count(other) and (shared := confused & _confusions(other, original)):
                message = "{} may be mistyped for {}, here and in the entry's other readings".format(*min(shared))
                return Judgement(word, Fault(Code.READING, message))
    typed = word_cost(original, word, witnesses)
    if typed + costs.PLAUSIBLE < costs.STRAY_AT_EDGE + costs.VOWEL_LETTER:
        return _misshapen(word, original)
    unchanged = costs.UNCHANGED_IN_MANY if witnesses >= costs.MANY_WITNESSES else costs.UNCHANGED
    if not count(word) and word.strip(STRAY_LETTER) == original:
        unchanged = 0
    meant = sorted(
        (slip + (unchanged if other == original else _variant_cost(original, other, witnesses)), other, slip)
        for other, slip in _meant(word, original, added).items()
        if other not in others
    )
    if not meant or meant[0][0] >= typed + costs.PLAUSIBLE:
        if witnesses >= costs.MANY_WITNESSES and not count(word) and not inflects(original, word):
            return Judgement(word, Fault(Code.READING, f"{witnesses} witnesses share {word}, which is no known word"))
        return _misshapen(word, original)
    (least, best, slip), *rivals = meant
    if best == original:
        return Judgement(word, Fault(Code.READING, f"{word} may be mistyped for {original} or a spelling of it"))
    few = witnesses < costs.MANY_WITNESSES and slip != costs.STRAY_AT_EDGE  # a few copies can share a misreading
    other_word = HEBREW.skeleton(best) != HEBREW.skeleton(original)  # names vary in ways that no word list knows
    if few or other_word or min([typed, *(cost for cost, _, _ in rivals)]) - least < costs.CLEAR:
        return Judgement(word, Fault(Code.READING, f"{word} may be mistyped for {best}"))
    return Judgement(best, Fault(Code.READING, f"the reading {word} is taken to be {best}", repaired=True), slip)


def _confusions(word: str, original: str) -> set[tuple[str, str]]:
    """Each consonant of the word that stands for a like one of the original, with that one."""
    word, original = HEBREW.skeleton(word), HEBREW.skeleton(original)
    edits = Levenshtein.editops(word, original)
    pairs = {(word[edit.src_pos], original[edit.dest_pos]) for edit in edits if edit.tag == "replace"}
    return {pair for pair in pairs if HEBREW.looks_alike(*pair)}


def _variant_cost(original: str, word: str, witnesses: int) -> float:
    """A spelling that the Bible has nowhere is less likely than one that it has."""
    unknown = HEBREW.skeleton(word) == HEBREW.skeleton(original) and not count(word)
    return word_cost(original, word, witnesses) + costs.NO_WORD / 2 * unknown


def _meant(word: str, original: str, added: bool) -> dict[str, float]:
    """The usual variants of the original of which the word may be a slip, each with the cost of that slip."""
    found: dict[str, float] = {}
    for other, slip in _slips_undone(word) if not added and _is_near(word, original) else ():
        if _is_usual(other, original):
            found[other] = min(slip, found.get(other, slip))
    for name in DIVINE_NAMES if is_divine(original) else ():
        if name != original and OSA.distance(name, word) == 1 and not inflects(name, word):
            found[name] = costs.TYPED_ALIKE  # the hand slips into a commoner word
    return found


def _is_near(word: str, original: str) -> bool:
    """Whether one slip could at all make the word of a usual variant. Most that are tried are too far off."""
    edits = DamerauLevenshtein.distance
    return edits(word, original) <= 2 or edits(HEBREW.skeleton(word), HEBREW.skeleton(original)) <= 1


def _is_usual(word: str, original: str) -> bool:
    respelt = HEBREW.skeleton(word) == HEBREW.skeleton(original)
    return (respelt or (OSA.distance(word, original) == 1 and count(word) > 0)) and not _MISSHAPEN.search(word)


def _slips_undone(word: str) -> Iterator[tuple[str, float]]:
    for at, typed in enumerate(word):
        before, after = word[:at], word[at + 1 :]
        at_edge = typed == STRAY_LETTER and not (before and after)
        yield before + after, costs.STRAY_AT_EDGE if at_edge else costs.TYPED_OTHER
        if after and after[0] != typed:
            yield before + after[0] + typed + after[1:], costs.TYPED_SWAPPED
        for letter in _letters(final=not after):
            if letter != typed:
                alike = HEBREW.looks_alike(typed, letter)
                yield before + letter + after, costs.TYPED_ALIKE if alike else costs.TYPED_OTHER
        yield from ((before + letter + typed + after, costs.TYPED_LESS) for letter in _letters(final=False))
    yield from ((word + letter, costs.TYPED_LESS) for letter in _letters(final=True))


@lru_cache
def _letters(*, final: bool) -> list[str]:
    """Those that may end a word, or stand inside one."""
    unfit = {pair[final] for pair in HEBREW.final_forms}
    return [letter for letter in HEBREW.letters if letter not in unfit]


def _misshapen(word: str, original: str) -> Judgement | None:
    fault = None if word.startswith(original) else misplaced_final(word)
    return fault and Judgement(word, fault)


def misplaced_final(reading: str) -> Fault | None:
    """Says so if a word has a final letter before its end."""
    return Fault(Code.READING, f"{reading} has a final letter inside a word") if _FINAL_INSIDE.search(reading) else None
