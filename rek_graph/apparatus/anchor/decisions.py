"""What a scholar's decisions say of the entries and of the reference text."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from rek_graph.apparatus.faults import Code, Fault
from rek_graph.apparatus.source import MAX_VERSES_OF_AN_ENTRY
from rek_graph.edition.review.decisions import Action, Decision, Standing, Topic
from rek_graph.model.books import alphabet_of
from rek_graph.model.positions import STEP, position_of, token_id, verse_of
from rek_graph.model.text import Reference, places_of, words_between

ANCHOR_GONE = "the words that it was anchored to have changed"


class Decided(NamedTuple):
    """What the decisions on one entry add up to.

    `action` is the latest of them, and `retyped` and `anchor` are what it keeps of the others. `accepted_at` has the
    ids of the words where the lemma was accepted. `clash` says that two copies of the database disagree.
    """

    action: Action | None = None
    retyped: str = ""
    anchor: Decision | None = None
    accepted_at: str = ""
    clash: bool = False

    def then(self, decision: Decision) -> "Decided":
        """The same after one more decision."""
        if decision.standing is Standing.CLASHING:
            return self._replace(clash=True)
        return self._replace(
            action=decision.action,
            retyped=decision.value if decision.action is Action.CORRECT else self.retyped,
            anchor=decision if decision.action is Action.ANCHOR else self.anchor,
            accepted_at=decision.at if decision.action is Action.ACCEPT else "",
        )

    def doubt(self, start: int) -> Fault | None:
        """Why the decisions do not settle an entry whose lemma begins here, if they do not."""
        if self.clash:
            return Fault(Code.TWO_PLACES, "two decisions on it clash")
        if self.accepted_at and token_id(start) not in self.accepted_at.split():
            return Fault(Code.TWO_PLACES, "it no longer stands where it was accepted")
        return None


def decided_entries(decisions: Iterable[Decision]) -> dict[tuple[int, str], Decided]:
    """What some decisions, oldest first, say of each entry. An entry is told by its verse and its printed text."""
    entries: dict[tuple[int, str], Decided] = {}
    for decision in decisions:
        if decision.topic is Topic.ENTRY:
            key = position_of(decision.subject), decision.about
            entries[key] = entries.get(key, Decided()).then(decision)
    return entries


def place_name(first: int, lemma: Sequence[str], reference: Reference) -> str:
    """The `at` of an `ANCHOR`: its first token's id and, if its verse has the words again, a count such as `2/3`."""
    starts = [start for start, _ in _stretches(lemma, verse_of(first), reference)]
    return token_id(first) + (f" {starts.index(first) + 1}/{len(starts)}" if starts[1:] else "")


def decided_stretch(decision: Decision, reference: Reference) -> tuple[int, int] | None:
    """Where the words of an `ANCHOR` stand now. The count tells, since another edition may have moved them."""
    if not decision.at or position_of(decision.subject) not in reference:
        return None
    token, _, count = decision.at.partition(" ")
    first, (nth, of) = position_of(token), map(int, (count or "1/1").split("/"))
    stretches = _stretches(decision.value.split(), verse_of(first), reference)
    if nth <= len(stretches) and (len(stretches) == of or stretches[nth - 1][0] == first):
        return stretches[nth - 1]
    return None


def _stretches(lemma: Sequence[str], verse: int, reference: Reference) -> list[tuple[int, int]]:
    there = dict(words_between(reference, verse, verse + (MAX_VERSES_OF_AN_ENTRY + 1) * STEP))
    positions, words = list(there), list(there.values())
    starts = [at for at in places_of(list(lemma), words) if lemma and verse_of(positions[at]) == verse]
    return [(positions[at], positions[at + len(lemma) - 1] + 1) for at in starts]


def settled_words(decisions: Sequence[Decision], reference: Reference) -> Collection[int]:
    """The present positions of the reference words that a person has accepted or corrected."""
    settled: set[int] = set()
    verse = shift = 0
    on_words = {position_of(one.subject): one for one in decisions if one.topic is Topic.REFERENCE}
    for at, decision in sorted(on_words.items()):
        verse, shift = verse_of(at), shift if verse_of(at) == verse else 0
        corrected = decision.action is Action.CORRECT
        expected = alphabet_of(decision.scope).tokens(decision.value) if corrected else [decision.about]
        first = at + shift - verse - 1
        if list(reference.get(verse, ())[first : first + len(expected)]) == expected:
            settled.update(range(at + shift, at + shift + len(expected)))
            shift += len(expected) - 1
    return settled
