"""Keeping a decision on an entry to its words while the reference text is corrected.

A correction renumbers a verse, and can make or unmake a word that is like the lemma. So a decision's footing counts
the words of the edition as it was loaded, which no correction changes. A digest tells if that edition is still loaded.
"""

from collections.abc import Mapping, Sequence
from hashlib import sha256

from rek_graph.apparatus.anchor.decisions import decided_stretch, place_name
from rek_graph.edition.readings.lemmas import EntryState
from rek_graph.edition.reference.corrections import CorrectedText
from rek_graph.edition.reference.storage import read_references
from rek_graph.edition.review.decisions import Action, Decision, Standing, Topic
from rek_graph.edition.review.storage import decisions_in_force, read_decisions
from rek_graph.model.positions import STEP, position_of, token_id, verse_of
from rek_graph.model.text import Reference, places_of, verses_between
from rek_graph.store.graph import Reader, Transaction

_NOWHERE = "nowhere"


def footing(start: int, stop: int, text: CorrectedText, reference: Reference) -> str:
    """The edition's first and last word of a stretch of the present text, and the digest of their verses."""
    first, last = (verse_of(at) + text.present(verse_of(at))[at % STEP - 1][0] for at in (start, stop - 1))
    return f"{token_id(first)} {token_id(last)} {_digest(verses_between(reference, first, last), text)}"


def heeded_decisions(reader: Reader, references: Mapping[str, Reference]) -> list[Decision]:
    """Those that anchoring must heed: on these books' entries, each at its present place, and on their words."""
    text, books = CorrectedText(reader), list(references)
    return [
        followed(decision, text, references[decision.scope])
        for decision in read_decisions(reader, topic=Topic.ENTRY.value, scope=books, undone=False)
        if decision.standing in (Standing.IN_FORCE, Standing.CLASHING)
    ] + decisions_in_force(reader, Topic.REFERENCE, books)


def followed(decision: Decision, text: CorrectedText, reference: Reference) -> Decision:
    """The decision with `at` naming where its words stand now. An anchor whose words are gone has none."""
    if decision.action not in (Action.ACCEPT, Action.ANCHOR):
        return decision
    there = _footed_words(decision, text, reference)
    if decision.action is Action.ACCEPT:
        if there is None:  # another edition: an entry is still told by its lemma, as on loading
            return decision
        return decision._replace(at=" ".join(map(token_id, there)) or _NOWHERE)
    lemma = decision.value.split()
    if there is None:
        stretch = decided_stretch(decision, reference)
        starts = [stretch[0]] if stretch and not _is_corrected(verse_of(stretch[0]), text) else []
    else:
        starts = [list(there)[at] for at in places_of(lemma, list(there.values()))]
        starts = [start for start in starts if len(starts) == 1 or place_name(start, lemma, reference) == decision.at]
    return decision._replace(at=place_name(starts[0], lemma, reference) if starts else "")


def add_footings(transaction: Transaction, books: Sequence[str]) -> None:
    """Hold the entries that were anchored or accepted in format 1 to the words where they stand."""
    decisions = read_decisions(transaction, topic=Topic.ENTRY.value, scope=books, undone=False)
    text, references = CorrectedText(transaction), read_references(transaction, {one.scope for one in decisions})
    where = {"verse": {one.verse for one in decisions}, "state": EntryState.ANCHORED.value}
    lemmas = transaction.select("Lemma", ["verse", "printed", "start", "stop"], **where)
    placed = {(verse, printed): (start, stop) for verse, printed, start, stop in lemmas}

    def stretch(one: Decision) -> tuple[int, int] | None:
        if one.action is Action.ANCHOR:
            return decided_stretch(one, references[one.scope])
        return placed.get((one.verse, one.about)) if one.action is Action.ACCEPT and not one.builds_on else None

    rows = [
        {"id": str(one.id), "footing": footing(*words, text, references[one.scope])}
        for one in decisions
        if not one.footing and (words := stretch(one))
    ]
    transaction.update("Decision", rows)


def _footed_words(decision: Decision, text: CorrectedText, reference: Reference) -> dict[int, str] | None:
    """The present words, by position, that stand for those of a footing. None if their edition is not loaded."""
    if not decision.footing:
        return None
    *ends, digest = decision.footing.split()
    first, last = map(position_of, ends)
    verses = verses_between(reference, first, last)
    if digest != _digest(verses, text):
        return None
    return {
        at: token.text
        for verse in verses
        for at, (number, token) in enumerate(text.present(verse), verse + 1)
        if first <= verse + number <= last
    }


def _is_corrected(verse: int, text: CorrectedText) -> bool:
    return [token for _, token in text.present(verse)] != text.uncorrected(verse)


def _digest(verses: Sequence[int], text: CorrectedText) -> str:
    words = (token.text for verse in verses for token in text.uncorrected(verse))
    return sha256(" ".join(words).encode()).hexdigest()[:8]
