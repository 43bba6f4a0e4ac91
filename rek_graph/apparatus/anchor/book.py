"""Anchoring a book's entries, or some of them: verse by verse, and then a check that no witness has two readings."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain
from operator import itemgetter
from typing import NamedTuple

from rek_graph.apparatus.anchor.base_text import BaseText
from rek_graph.apparatus.anchor.decisions import decided_entries, settled_words
from rek_graph.apparatus.anchor.draft import Draft
from rek_graph.apparatus.anchor.verse import anchor_verse
from rek_graph.apparatus.faults import Code, Fault
from rek_graph.apparatus.kennicott.notation import as_read
from rek_graph.apparatus.kennicott.sigla import Roll
from rek_graph.edition.readings.lemmas import Entry, Kind, Lemma, Place, Problem, Reading, entry_of
from rek_graph.edition.review.decisions import Decision
from rek_graph.edition.testimony.changes import WORDLESS
from rek_graph.edition.testimony.conflicts import find_conflicts
from rek_graph.model.text import Reference


class EntryCounts(NamedTuple):
    """What was made of a book's entries."""

    entries: int
    readings: int
    citations: int
    witnesses: int
    blocked: int
    suspect: int
    phrases: str
    repaired: int


class Anchored(NamedTuple):
    """Lemmas in their printed order, and their problems."""

    lemmas: list[Lemma]
    problems: list[Problem]

    def tally(self) -> EntryCounts:
        """Each entry with problems counts once, as the worst of them."""
        cited = [reading.citations for lemma in self.lemmas for reading in lemma.readings]
        witnesses = set(map(itemgetter(0), chain.from_iterable(cited)))
        blocked = {problem.lemma for problem in self.problems if problem.blocking}
        suspect = {problem.lemma for problem in self.problems if not problem.repaired} - blocked
        repaired = {problem.lemma for problem in self.problems} - blocked - suspect
        ways = sorted({"last word first" if lemma.reversed else "in reading order" for lemma in self.lemmas})
        counts = len(self.lemmas), len(cited), sum(map(len, cited)), len(witnesses), len(blocked), len(suspect)
        return EntryCounts(*counts, " and ".join(ways), len(repaired))


def anchor_entries(
    entries: Sequence[Entry], reference: Reference, decisions: Sequence[Decision] = (), roll: Roll | None = None
) -> Anchored:
    """Anchor entries of one book under the decisions in force on its entries and its words.

    `roll` is that of the whole book, if these are only some of its entries.
    """
    roll = roll or Roll(lambda: [entry.printed for entry in entries])
    text = BaseText(reference, settled_words(decisions, reference))
    on_entries = decided_entries(decisions)
    verses = defaultdict(list)
    for entry in entries:
        # A verse runs on from one printed page to the next, but each plain file has its own order.
        verses[entry.verse, entry.last_verse, entry.file.lower().endswith(".txt") and entry.file].append(entry)
    drafts = {draft.entry.id: draft for own in verses.values() for draft in anchor_verse(own, text, on_entries, roll)}
    lemmas = sorted((draft.finish() for draft in drafts.values()), key=lambda lemma: lemma.number)
    _find_conflicts(lemmas, drafts, reference)
    return Anchored(lemmas, [problem for lemma in lemmas for problem in drafts[lemma.id].problems(lemma)])


def conflicts(lemmas: Sequence[Lemma], reference: Reference) -> Iterator[tuple[str, Fault]]:
    """Each pair of readings that some witness cannot both have, as a fault of the later one's entry."""
    readings = {reading.id: reading for lemma in lemmas for reading in lemma.readings}
    for one, other, start, stop, sigla in sorted(find_conflicts(reference, readings.values())):
        both = " and ".join(readings[name].text or "an omission" for name in (one, other))
        message = f"{_witnesses(sigla)} cannot have both {both}"
        yield entry_of(other), Fault(Code.TWO_READINGS, message, False, (start, stop))


def _find_conflicts(lemmas: Sequence[Lemma], drafts: dict[str, Draft], reference: Reference) -> None:
    for name, fault in conflicts(lemmas, reference):
        drafts[name].faults.append(fault)
    for lemma in lemmas:
        if drafts[lemma.id].faults and (torn := _for_and_against(lemma)):
            message = f"{_witnesses(torn)} cannot have both {lemma.text} and another reading"
            drafts[lemma.id].faults.append(Fault(Code.TWO_READINGS, message))
        for reading in lemma.readings:
            if twice := _cited_twice(reading):
                message = f"witness {twice} is cited twice for {as_read(reading.printed, lemma.reversed)}"
                drafts[lemma.id].faults.append(Fault(Code.CITED_TWICE, message, repaired=True))


def _witnesses(sigla: Sequence[str]) -> str:
    return f"{'witnesses' if sigla[1:] else 'witness'} {', '.join(sigla)}"


def _for_and_against(lemma: Lemma) -> list[str]:
    """Where Kennicott's text differs, the reference text's word is one more reading, though it changes nothing here."""
    same = [own for own in lemma.readings if own.kind is Kind.NOTE and own.printed == own.text]
    others = {cited for own in lemma.readings if own.kind not in WORDLESS for cited in own.citations}
    return [cited.siglum for own in same for cited in own.citations if cited in others and cited.place is Place.TEXT]


def _cited_twice(reading: Reading) -> str:
    """A witness that is listed both with and without a qualifier."""
    if len(reading.citations) < 2 or len(set(map(itemgetter(0), reading.citations))) == len(reading.citations):
        return ""
    sigla = [citation.siglum for citation in reading.citations if citation.place is Place.TEXT]
    return next((siglum for siglum in sigla if sigla.count(siglum) > 1), "")
