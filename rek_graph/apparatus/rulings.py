"""Decisions on the entries of an apparatus. Each builds on the entry as it is shown."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, partial

from rapidfuzz.distance import Indel

from rek_graph.apparatus.anchor.candidates import candidates
from rek_graph.apparatus.anchor.decisions import decided_stretch, place_name
from rek_graph.apparatus.anchor.scope import scope_of
from rek_graph.apparatus.collations import retyping_error
from rek_graph.apparatus.footing import followed, footing
from rek_graph.apparatus.kennicott.parse import in_reading_order, parse_entry, usual_signs
from rek_graph.edition.readings.lemmas import Entry, EntryState, Kind, entry_of
from rek_graph.edition.readings.storage import read_problems
from rek_graph.edition.reference.corrections import CorrectedText
from rek_graph.edition.reference.rulings import is_place, item_verse
from rek_graph.edition.reference.storage import read_reference
from rek_graph.edition.review.cases import read_reversed
from rek_graph.edition.review.decisions import Action, Decision, Topic, by_key
from rek_graph.edition.review.items import Ruling, action_of, check_unchanged, was_made_on
from rek_graph.edition.review.storage import decisions_in_force
from rek_graph.edition.review.topics import Rules, Target
from rek_graph.edition.sources import entry_key, source_of_entry
from rek_graph.errors import RekError
from rek_graph.model.books import alphabet_of
from rek_graph.model.locations import read_identifier
from rek_graph.model.positions import STEP, book_of, token_id, verse_id
from rek_graph.model.text import Reference, words_between
from rek_graph.store.graph import Reader

_PLACE = re.compile(r"(\S+)(?: [1-9][0-9]{0,2}/[0-9]{1,3})?")
_BUILT_ON = (Action.CORRECT, Action.ANCHOR)
_NUMBERS = re.compile(r"(\d{1,4})(?:\s*[-\u2013]\s*(\d{1,4}))?")
_CUT_SHORT = re.compile(r"…(?!\s*[^\W\d])")
"""Where a table has left out sigla, or an entry's end. Before a word, the sign belongs to a lemma."""


class Entries(Rules):
    """A decision knows its entry by its verse and its printed text, so it outlives a renumbering."""

    topic, link, noun = Topic.ENTRY, "ON_LEMMA", "entry or its lemma"
    actions = (Action.ACCEPT, Action.ANCHOR, Action.CORRECT, Action.REJECT)

    def __init__(self, reader: Reader, engine: str | None = None) -> None:
        super().__init__(reader, engine)
        self._text = CorrectedText(reader)
        self._reference = cache(partial(read_reference, reader))
        self._in_force = cache(lambda book: by_key(decisions_in_force(reader, self.topic, [book])))
        self._blocked = cache(self._read_blocked)

    def names(self, item: str) -> bool:
        """Such as `Ruth.1.1#3`."""
        return bool((found := read_identifier(item)) and found.entry)

    def decide(self, ruling: Ruling) -> Decision:
        """Accept, anchor, retype or reject an entry. It keeps a retyping or anchor that it does not replace."""
        entry, state, start, stop = self._entry(ruling.item)
        shown = in_reading_order(entry.printed, reverse=entry.reversed)
        check_unchanged(ruling, shown, entry.printed)  # a sheet of an earlier release has the stored order
        book, action = book_of(entry.verse), action_of(ruling, self.actions)
        reference = self._reference(book)
        source = source_of_entry(entry.id)
        about = entry_key(source, entry.printed)
        new = Decision(0, self.topic, book, verse_id(entry.verse), about, action, ruling.value.strip())
        earlier = self._in_force(book).get(new.key, ())
        kept: dict[Action, Decision] = {one.action: one for one in earlier if one.action in _BUILT_ON}
        placed = (start, stop) if action is Action.ACCEPT and state == EntryState.ANCHORED else None
        if action is Action.ANCHOR:
            value, at = _anchor(ruling, entry, reference)
            new = new._replace(value=value, at=at)
            placed = decided_stretch(new, reference)
        elif action is Action.CORRECT:
            other = retyping_error(self.reader, source, book, new.value)
            error = parse_entry(new.value, reverse=False).error if other is None else other
            if error or not new.value:
                raise RekError(
                    f"the new text of {ruling.item} is not an entry: {error if new.value else 'it is empty'}"
                )
            _check_copy(ruling, entry, shown)
            if Action.ANCHOR in kept and other is None and not self._keeps_anchor(new.value, entry, kept):
                del kept[Action.ANCHOR]
        kept.pop(action, None)
        return new._replace(
            builds_on=tuple(one.identity for one in kept.values()),
            footing=footing(*placed, self._text, reference) if placed else "",
        )

    def targets(self, decisions: Sequence[Decision]) -> Iterator[Target]:
        """The entry that is printed as it was. An anchor also needs its words.

        An entry that is gone was stored as its book's others are, unless it bears another source's name.
        """
        lemmas = defaultdict[tuple[int, str], dict[str, bool]](dict)
        verses, fields = {decision.verse for decision in decisions}, ["id", "verse", "printed", "reversed"]
        for name, verse, printed, reverse in self.reader.select("Lemma", fields, verse=verses, origin=""):
            lemmas[verse, entry_key(source_of_entry(name), printed)][name] = reverse
        gone = {decision.scope for decision in decisions if not lemmas[decision.verse, decision.about]}
        books = read_reversed(self.reader, gone) if gone else ()
        for decision in decisions:
            names = sorted(reversed_by_name := lemmas[decision.verse, decision.about])
            placed = decision.action is not Action.ANCHOR or self._stretch(decision)
            reverse = reversed_by_name[names[0]] if names else decision.scope in books and ": " not in decision.about
            yield Target(names, names, bool(names and placed), about=in_reading_order(decision.about, reverse=reverse))

    @classmethod
    def is_sound(cls, decision: Decision) -> bool:
        """It names a verse, and any words that it names are in the same book."""
        at, footed = _PLACE.fullmatch(decision.at), decision.footing.split()
        words = [*footed[:2], *([at[1]] if at else [])]
        return (
            is_place(decision.subject, decision.scope, word=False)
            and decision.action in cls.actions
            and bool(at if decision.action is Action.ANCHOR else not decision.at)
            and bool(decision.value) == (decision.action in _BUILT_ON)
            and len(footed) in (0, 3)
            and all(is_place(word, decision.scope, word=True) for word in words)
        )

    def left_open(self, item: str) -> str:
        """The problem that blocks the entry, or else that it has readings which nobody has resolved."""
        return self._blocked(item.partition(".")[0]).get(item, "")

    def _read_blocked(self, book: str) -> dict[str, str]:
        unresolved = self.reader.select("Reading", ["id"], book=book, kind=Kind.UNRESOLVED.value)
        why = "what its witnesses read is not resolved, so their words stay in doubt; anchor it or retype it"
        blocking = {one.lemma: one.message for one in reversed(read_problems(self.reader, [book])) if one.blocking}
        return {entry_of(name): why for (name,) in unresolved} | blocking

    def _entry(self, item: str) -> tuple[Entry, str, int, int]:
        verse = item_verse(self.reader, item)
        fields = [*Entry._fields, "state", "start", "stop"]
        rows = {row[0]: row for row in self.reader.select("Lemma", fields, verse=verse, source=source_of_entry(item))}
        if not (row := rows.get(f"{verse_id(verse)}#{item.partition('#')[2]}")):
            raise RekError(f"the apparatus has no entry {item}")
        entry = Entry(*row[:-3])
        if sum(Entry(*other[:-3]).printed == entry.printed for other in rows.values()) > 1:
            raise RekError(
                f"{entry.file}:{entry.line} has this entry twice, and a decision would fall on both; "
                "tell them apart there, or delete one, and load the file again"
            )
        return entry, row[-3], row[-2], row[-1]

    def _stretch(self, anchor: Decision) -> tuple[int, int] | None:
        reference = self._reference(anchor.scope)
        return decided_stretch(followed(anchor, self._text, reference), reference)

    def _keeps_anchor(self, retyped: str, entry: Entry, kept: dict[Action, Decision]) -> bool:
        """A retyping keeps the anchor, unless it gives a new lemma that fits other words better."""
        if not (stretch := self._stretch(kept[Action.ANCHOR])):
            return False
        earlier = kept.get(Action.CORRECT)
        shown = parse_entry(earlier.value if earlier else entry.printed, reverse=entry.reversed and not earlier)
        clause = parse_entry(retyped, reverse=False).clauses[0]
        if shown.clauses and shown.clauses[0].head == clause.head:
            return True
        scope = scope_of(self._reference(book_of(entry.verse)), entry.verse, entry.last_verse)
        costs = {scope.stretch(site.start, site.stop): site.cost for site in candidates(clause, scope)}
        return not costs or costs.get(stretch) == min(costs.values())


def _check_copy(ruling: Ruling, entry: Entry, shown: str) -> None:
    """Refuse a retyping that was copied from a shortened entry, or from one with its phrases last word first.

    A person who was `shown` the entry in reading order, and still turns a phrase round, means to.
    """
    if _CUT_SHORT.search(ruling.value) and not _CUT_SHORT.search(entry.printed):
        raise RekError(f"the new text of {entry.id} is cut short at …, so witnesses would be lost; it is: {shown}")
    typed = usual_signs(ruling.value)
    copied = entry.reversed and Indel.distance(typed, usual_signs(entry.printed)) < Indel.distance(typed, shown)
    if copied and not was_made_on(ruling, shown):
        raise RekError(
            f"the new text of {entry.id} seems to have its phrases last word first, as {entry.file} stores them. To "
            f"turn one round on purpose, use `rek review ask`, a new sheet or the workbench. The entry reads: {shown}"
        )


def _anchor(ruling: Ruling, entry: Entry, reference: Reference) -> tuple[str, str]:
    """The lemma's words and their place. Numbers count through all of the entry's verses."""
    there = dict(words_between(reference, entry.verse, entry.last_verse + STEP))
    ids, words = list(map(token_id, there)), list(there.values())
    lemma, at = alphabet_of(book_of(entry.verse)).tokens(ruling.value), ruling.at.strip()
    lemma = [] if _NUMBERS.fullmatch(ruling.value.strip()) else lemma
    starts: Sequence[int] = range(len(words))
    if numbers := _NUMBERS.fullmatch(at or ruling.value.strip()):
        first, last = int(numbers[1]), int(numbers[2] or int(numbers[1]) + max(len(lemma), 1) - 1)
        if not 0 < first <= last <= len(words) or len(lemma) not in (0, last - first + 1):
            raise RekError(f"{numbers[0]} does not number the lemma among the {len(words)} words of {ruling.item}")
        starts, lemma = [first - 1], lemma or words[first - 1 : last]
    elif at in ids:
        starts, lemma = [ids.index(at)], lemma or [words[ids.index(at)]]
    elif at or not lemma:
        raise RekError(f"to anchor {ruling.item}, give its words, or their numbers in {verse_id(entry.verse)}")
    places = [start for start in starts if words[start : start + len(lemma)] == lemma]
    if not places:
        raise RekError(f"{verse_id(entry.verse)} does not have {' '.join(lemma)}" + (f" at {at}" if at else ""))
    if len(places) > 1:
        choices = " or ".join(str(start + 1) for start in places)
        raise RekError(f"{verse_id(entry.verse)} has {' '.join(lemma)} more than once; say whether it is at {choices}")
    return " ".join(lemma), place_name(list(there)[places[0]], lemma, reference)
