"""The editor's decisions: taking them, and saying which are in force.

Choices that overlap are never combined, since the result would be a text that nobody chose. A new one is refused.
Those that come to overlap, through a colleague's file or an undo, clash, and neither is applied.
"""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache

from rek_graph.edition.editing.spans import come_to_the_same, find_span, overlap, read_span, span_name, verses_around
from rek_graph.edition.editing.text import Basis, Choice, typed_tokens
from rek_graph.edition.readings.lemmas import LOST_LETTER, VARIANTS, Kind
from rek_graph.edition.reference.rulings import is_place, item_verse, typed_words
from rek_graph.edition.reference.storage import read_references, require_text
from rek_graph.edition.review.decisions import Action, Decision, Standing, Topic
from rek_graph.edition.review.items import Item, Ruling, action_of, check_unchanged
from rek_graph.edition.review.queue import unapplied_items
from rek_graph.edition.review.storage import read_decisions
from rek_graph.edition.review.topics import Rules, Target, located
from rek_graph.errors import RekError
from rek_graph.model.books import alphabet_of
from rek_graph.model.locations import read_identifier
from rek_graph.model.passage import Passage
from rek_graph.model.positions import STEP, book_of, position_of, token_id, verse_id, verse_of
from rek_graph.model.text import words_between
from rek_graph.store.graph import Reader

MAX_WORDS = 500
"""Of one span."""
Change = tuple[int, int, str]
"""A start, a stop, and the words that are put there."""
CHOOSABLE = VARIANTS - {Kind.VERSE_ORDER}


def read_choices(reader: Reader, passage: Passage, rules: "Choices | None" = None) -> list[Choice]:
    """The choices and notes in force that touch a passage, in the order of the text. Only notes overlap others."""
    rules = rules or Choices(reader)
    choices: dict[object, Choice] = {}
    for decision, _ in sorted(rules.touching(passage), key=lambda found: (found[0].time, found[0].author)):
        if decision.standing is Standing.IN_FORCE:
            new = rules.choice(decision)
            # Two people may have made the same choice, each with a note of their own.
            old = choices.get(key := (new.positions, new.basis is Basis.NOTE), new)
            notes, authors = (dict.fromkeys(both) for both in ((old.note, new.note), (old.author, new.author)))
            choices[key] = new._replace(note=" ".join(notes).strip(), author=", ".join(authors))
    return sorted(choices.values(), key=lambda one: (one.positions, one.basis is Basis.NOTE))


def unapplied_choices(reader: Reader, passage: Passage, rules: "Choices | None" = None) -> list[Item]:
    """Those that are outdated or clash, as the review queue lists them. Whoever shows the editor's text says so."""
    rules = rules or Choices(reader)
    return list(unapplied_items(rules, rules.touching(passage)))


def choosable(reader: Reader, start: int, stop: int) -> list[tuple[int, int, Kind, str]]:
    """The start, stop, kind and text of the readings that touch a stretch, and whose words are all known."""
    rows = reader.traverse("readings", books=[book_of(start)], start=start, stop=stop)
    return sorted(
        {(a, b, Kind(kind), text) for a, b, _, kind, text, *_ in rows if kind in CHOOSABLE and LOST_LETTER not in text}
    )


class Choices(Rules):
    """An item is a span of words as they now stand. It has one choice, and apart from that one note."""

    topic, link, noun = Topic.TEXT, "ON_TOKEN", "text"
    actions = (Action.CHOOSE, Action.CONJECTURE, Action.NOTE)

    def __init__(self, reader: Reader, engine: str | None = None) -> None:
        super().__init__(reader, engine)
        self._reference = cache(lambda book: read_references(reader, [book]).get(book, {}))
        self._standing = cache(lambda book: read_decisions(reader, topic=self.topic.value, scope=book, undone=False))
        self.span = cache(lambda decision: find_span(decision, self._reference(decision.scope)))
        self._in_verse = cache(self._read_in_verse)
        self._in_chapter = cache(self._read_in_chapter)
        self.touching = cache(self._touching)

    def names(self, item: str) -> bool:
        """Such as `Ruth.1.1.3-5`, or an entry's id for the words of its lemma."""
        return bool(read_span(item) or ((found := read_identifier(item)) and found.entry))

    def decide(self, ruling: Ruling) -> Decision:
        """Put a reading or a conjecture in the place of some words, or write a note on them."""
        action, (first, last) = action_of(ruling, self.actions), read_span(ruling.item) or self._lemma(ruling)
        if not self._reference(book := book_of(first)):
            require_text(self.reader, [book])
        around = verses_around(self._reference(book), first, last)
        if first not in around or last not in around or last < first:
            raise RekError(f"the reference text has no words {ruling.item}")
        if len(span := tuple(at for at in around if first <= at <= last)) > MAX_WORDS:
            raise RekError(f"a choice or a note is limited to {MAX_WORDS} words")
        about = " ".join(around[at] for at in span)
        if read_span(ruling.item):
            check_unchanged(ruling, about)
        value = " ".join(ruling.value.split()) if action is Action.NOTE else _words(ruling, book)
        new = Decision(0, self.topic, book, token_id(first), about, action, value, token_id(last))
        # A decision takes the place of an earlier one by naming the words as that did, wherever they have moved since.
        there = self._in_verse(book)[verse_of(first)]
        like = [one for one in there if self.span(one) == span and _is_note(one) == _is_note(new)]
        named = like[-1] if like else new._replace(footing=" ".join(around.values()))
        new = new._replace(subject=named.subject, at=named.at, footing=named.footing)
        self._check(new, span)
        return new

    def _lemma(self, ruling: Ruling) -> tuple[int, int]:
        name = f"{verse_id(item_verse(self.reader, ruling.item))}#{ruling.item.partition('#')[2]}"
        for start, stop, printed in self.reader.select(
            "Lemma", ["start", "stop", "printed"], id=name, state="anchored"
        ):
            check_unchanged(ruling, printed)
            return start, stop - 1
        raise RekError(f"the apparatus has no anchored entry {name}; name the words instead, such as Ruth.1.1.3-5")

    def _check(self, new: Decision, span: tuple[int, ...]) -> None:
        if _is_note(new):
            if not new.value:
                raise RekError("give the text of the note")
            return
        own = span[0], span[-1] + 1, _bare(new)
        if new.action is Action.CONJECTURE:
            reference = self._reference(new.scope)
            same = [name for name, one in self._near(span).items() if come_to_the_same(reference, own, one)]
            if same or " ".join(re.findall(rf"[\w{alphabet_of(new.scope).marks}]+", new.value)) == new.about:
                raise RekError(f"this is attested, so it is no conjecture; choose {same[0] if same else 'it'} instead")
        elif not self._is_attested(new):
            near = "; ".join(self._near(span))
            raise RekError(
                f"no reading has {new.value or 'nothing'} for just {new.about}; give it as a conjecture"
                + (near and f", or choose from: {near}")
            )
        for other in self._overlapping(new):
            taken = self.span(other)
            raise RekError(
                f"these words overlap {span_name(taken[0], taken[-1])}, which has {other.summary}; undo that first"
            )

    def _near(self, span: Sequence[int]) -> dict[str, Change]:
        changes = sorted({change for at in span for change, _ in self._at(at) if LOST_LETTER not in change[2]})
        return {f"{span_name(start, stop - 1)} {text or '^'}": (start, stop, text) for start, stop, text in changes}

    def targets(self, decisions: Sequence[Decision]) -> Iterator[Target]:
        """The words, while they and the reading that was chosen are there."""
        for decision in decisions:
            if not (span := self.span(decision)):
                yield Target(why=f"the words {decision.about} are no longer there as they were")
                continue
            fits = self._is_attested(decision)
            why = "" if fits else f"no witness has {decision.value or 'this omission'} here any more"
            rivals = [one for one in self._overlapping(decision) if not self._agree(one, decision)]
            yield Target([span_name(span[0], span[-1])], list(map(token_id, span)), fits, why, rivals)

    @classmethod
    def is_sound(cls, decision: Decision) -> bool:
        """Its words are where it says in the verses that it quotes, and what it puts there is words."""
        if not all(is_place(end, decision.scope, word=True) for end in (decision.subject, decision.at)):
            return False
        lemma, start = decision.about.split(), position_of(decision.subject) % STEP - 1
        quoted = bool(lemma) and decision.footing.split()[start : start + len(lemma)] == lemma
        words = _is_note(decision) or decision.value == _words(Ruling("", "", decision.value or "^"), decision.scope)
        return quoted and words and decision.action in cls.actions

    def _touching(self, passage: Passage) -> list[tuple[Decision, Target]]:
        """The decisions on a passage's verses that are not undone, with what has become of them."""
        standing = self._standing(passage.book)
        return list(
            located(self, (d for d in standing if d.verse < passage.stop and position_of(d.at) > passage.start))
        )

    def choice(self, decision: Decision) -> Choice:
        """What a decision whose words are there says."""
        readings, note = self._readings(decision), " ".join(decision.reason.split())
        text, pointed = _bare(decision), decision.value
        if _is_note(decision):
            basis, text, pointed, note = Basis.NOTE, decision.about, decision.about, f"{pointed} {note}".strip()
        elif decision.action is Action.CONJECTURE:
            basis, readings = Basis.CONJECTURE, ()
        else:
            basis = Basis.READING if readings else Basis.REFERENCE
        span = self.span(decision)
        return Choice(span, decision.about, text, pointed, basis, readings, note, decision.author, decision.id)

    def _readings(self, decision: Decision) -> tuple[str, ...]:
        if _is_note(decision):
            return ()
        span = self.span(decision)
        own = span[0], span[-1] + 1, _bare(decision)
        return tuple(name for change, name in self._at(span[0]) if change == own)

    def _is_attested(self, decision: Decision) -> bool:
        return (
            decision.action is not Action.CHOOSE or _bare(decision) == decision.about or bool(self._readings(decision))
        )

    def _overlapping(self, decision: Decision) -> list[Decision]:
        span = () if _is_note(decision) else self.span(decision)
        near = {one for verse in set(map(verse_of, span)) for one in self._in_verse(decision.scope)[verse]}
        return sorted(
            one
            for one in near
            if one.standing in (Standing.IN_FORCE, Standing.CLASHING) and not _is_note(one) and one.key != decision.key
            if overlap(span, self.span(one)) and self._is_attested(one)
        )

    def _agree(self, one: Decision, other: Decision) -> bool:
        return (self.span(one), one.value) == (self.span(other), other.value)

    def _read_in_verse(self, book: str) -> dict[int, list[Decision]]:
        """The decisions on each verse that are not undone, oldest first."""
        verses = defaultdict(list)
        for one in self._standing(book):
            for verse in range(one.verse, position_of(one.at), STEP):
                if verse in self._reference(book):
                    verses[verse].append(one)
        return verses

    def _at(self, position: int) -> list[tuple[Change, str]]:
        return self._in_chapter(position - position % STEP**2)[position]

    def _read_in_chapter(self, chapter: int) -> dict[int, list[tuple[Change, str]]]:
        """The readings that can be chosen at each word of a chapter, with their ids."""
        book, words = book_of(chapter), defaultdict(list)
        rows = self.reader.traverse("readings", books=[book], start=chapter, stop=chapter + STEP**2)
        for start, stop, name, kind, text, *_ in sorted(rows, key=lambda row: row[2]):
            for at, _ in words_between(self._reference(book), start, stop) if kind in CHOOSABLE else ():
                words[at].append(((start, stop, text), name))
        return words


def _is_note(decision: Decision) -> bool:
    return decision.action is Action.NOTE


def _bare(decision: Decision) -> str:
    return " ".join(alphabet_of(decision.scope).tokens(decision.value))


def _words(ruling: Ruling, book: str) -> str:
    """The words of a ruling, with their points and punctuation."""
    if not typed_words(ruling, alphabet := alphabet_of(book)):
        return ""
    typed = unicodedata.normalize("NFC" if alphabet.accented else "NFKC", ruling.value)  # NFKC breaks up U+1FBD
    kept = "".join(token.pointed + token.after for token in typed_tokens(typed, alphabet)).strip()
    for sign in Counter(typed) - Counter(kept):
        if unicodedata.category(sign)[0] in "PS":
            raise RekError(f"the sign {sign} cannot be kept there; leave it out, or speak of it in a note")
    return kept
