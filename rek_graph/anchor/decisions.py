"""Which of a scholar's decisions still fit the entries and the reference text."""

from collections.abc import Collection, Iterable, Sequence

from rek_graph.hebrew import words as consonantal_words
from rek_graph.model.apparatus import Entry
from rek_graph.model.decision import Action, Decision, Topic
from rek_graph.model.positions import STEP, position_of, verse_of
from rek_graph.model.text import Reference, words_between

MAX_VERSES = 20
"""The most that one anchored lemma may cover."""


def decided_stretch(decision: Decision, reference: Reference) -> tuple[int, int] | None:
    """Where the words of an `ANCHOR` stand: at its token, or else at their one place in that verse."""
    lemma, first = consonantal_words(decision.value), position_of(decision.at)
    if position_of(decision.subject) not in reference:
        return None
    verse = verse_of(first)
    there = dict(words_between(reference, verse, verse + MAX_VERSES * STEP))
    positions, words = list(there), list(there.values())
    stretches = {
        start: positions[at + len(lemma) - 1] + 1
        for at, start in enumerate(positions)
        if lemma and verse_of(start) == verse and words[at : at + len(lemma)] == lemma
    }
    if first in stretches:
        return first, stretches[first]
    return stretches.popitem() if len(stretches) == 1 else None


def misfits(decisions: Iterable[Decision], entries: Iterable[Entry], reference: Reference) -> list[Decision]:
    """The decisions on entries whose entry is gone or changed, or whose anchored words are."""
    printed = {(entry.verse, entry.printed) for entry in entries}
    return [
        decision
        for decision in decisions
        if (position_of(decision.subject), decision.about) not in printed
        or (decision.action is Action.ANCHOR and not decided_stretch(decision, reference))
    ]


def settled_words(decisions: Sequence[Decision], reference: Reference) -> Collection[int]:
    """The present positions of the reference words that a person has accepted or corrected."""
    settled: set[int] = set()
    verse = shift = 0
    on_words = [decision for decision in decisions if decision.topic is Topic.REFERENCE]
    for at, decision in sorted((position_of(decision.subject), decision) for decision in on_words):
        verse, shift = verse_of(at), shift if verse_of(at) == verse else 0
        expected = consonantal_words(decision.value) if decision.action is Action.CORRECT else [decision.about]
        first = at + shift - verse - 1
        if list(reference.get(verse, ())[first : first + len(expected)]) == expected:
            settled.update(range(at + shift, at + shift + len(expected)))
            shift += len(expected) - 1
    return settled
