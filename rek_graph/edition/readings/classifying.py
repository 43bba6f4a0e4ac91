"""Settling each reading's kind: by the reference text's points and lexemes, unless a scholar has decided otherwise."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from rek_graph.edition.readings.kinds import REWORDINGS, Lexicon, classify
from rek_graph.edition.readings.lemmas import Kind
from rek_graph.edition.reference.rulings import is_place, item_verse
from rek_graph.edition.review.decisions import Action, Decision, Topic
from rek_graph.edition.review.items import Ruling, action_of
from rek_graph.edition.review.storage import decisions_in_force
from rek_graph.edition.review.topics import Rules, Target
from rek_graph.errors import RekError
from rek_graph.model.books import alphabet_of
from rek_graph.model.locations import read_identifier
from rek_graph.model.positions import book_of, token_id, verse_id, verse_of
from rek_graph.model.text import Token
from rek_graph.store.graph import Reader, Transaction

_CHOICES = [kind.value for kind in Kind if kind in REWORDINGS]


class Classifier:
    """Tells the kinds of one book's readings. It can be sent to another process.

    Only the book's own lexemes count, so that loading another book changes nothing here.
    """

    def __init__(self, reader: Reader, book: str) -> None:
        self.book = book
        self.tokens = reader.columns("Token", ["position", "id", "text", "pointed", "lexeme"], n={"book": book})
        decisions = decisions_in_force(reader, Topic.KIND, [book])
        self._decided = {(one.verse, one.about): Kind(one.value) for one in decisions}

    @cached_property
    def _known(self) -> tuple[dict[int, tuple[int, str, str, str, str]], Lexicon]:
        from rek_graph.store.columns import tuples

        tokens, lexicon = {row[0]: row for row in tuples(self.tokens)}, defaultdict(set)
        for _, _, text, _, lexeme in tokens.values():
            if lexeme:
                lexicon[text].add(lexeme)
        return tokens, lexicon

    def kind(self, start: int, stop: int, lemma: str, text: str, first: Kind) -> Kind:
        """The kind of a reading, which from its letters alone is `first`."""
        if first not in REWORDINGS:
            return first
        if self._decided and (decided := self._decided.get((verse_of(start), _about(lemma, text)))):
            return decided
        tokens, lexicon = self._known
        rows = filter(None, map(tokens.get, range(start, stop)))
        own = [Token(word, pointed or "", "", lexeme or "") for _, _, word, pointed, lexeme in rows]
        kind = classify(lemma, text, alphabet_of(self.book), own if len(own) == lemma.count(" ") + 1 else (), lexicon)
        return kind if kind in REWORDINGS else Kind.SUBSTITUTION  # as where the points show שומר to be no שָׁמוּר


def settle_kinds(transaction: Transaction, books: Iterable[str]) -> set[int]:
    """Tell the kinds of these books' stored readings again, and return the verses in which one has changed."""
    changed, fields = [], ["id", "start", "stop", "replaces", "text", "kind"]
    for book in books:
        classifier = Classifier(transaction, book)
        for name, start, stop, lemma, text, was in transaction.select("Reading", fields, book=book, kind=_CHOICES):
            if (kind := classifier.kind(start, stop, lemma, text, Kind(was))) != was:
                changed.append((name, start, kind))
    transaction.update("Reading", ({"id": name, "kind": kind} for name, _, kind in changed))
    return {verse_of(start) for _, start, _ in changed}


class Kinds(Rules):
    """An item is a reading's first word and its text. The decision holds for that change wherever the verse has it."""

    topic, link, noun = Topic.KIND, "ON_READING", "reading"

    def names(self, item: str) -> bool:
        """Such as `Ruth.1.1.3=שפוט`."""
        place, equals, _ = item.partition("=")
        return bool(equals and (found := read_identifier(place.strip())) and found.word)

    def decide(self, ruling: Ruling) -> Decision:
        """Give a reading another kind."""
        place, _, words = ruling.item.partition("=")
        verse, word = item_verse(self.reader, place.strip()), place.rpartition(".")[2]
        action_of(ruling, (Action.CLASSIFY,))
        if (kind := ruling.value.strip().lower()) not in _CHOICES:
            raise RekError(f"classify a reading as {', '.join(_CHOICES)}; not as {ruling.value[:40]!r}")
        at, text = verse + int(word), " ".join(alphabet_of(book_of(verse)).tokens(words))
        there = self.reader.select("Reading", ["stop", "replaces", "text", "kind"], book=book_of(verse), start=at)
        if not (found := sorted(tuple(row) for row in there if row[2] == text)):
            others = ", ".join(sorted({row[2] for row in there if row[3] in REWORDINGS})) or "none to classify"
            raise RekError(f"no reading {text} begins at {token_id(at)}, which has {others}")
        if not (lemmas := [lemma for _, lemma, _, was in found if was in REWORDINGS]):
            raise RekError(f"that reading's kind, {found[0][3]}, follows from its words; correct the entry instead")
        return Decision(0, self.topic, book_of(verse), verse_id(verse), _about(lemmas[0], text), Action.CLASSIFY, kind)

    def targets(self, decisions: Sequence[Decision]) -> Iterator[Target]:
        """The readings of its verse that make that change."""
        verses = sorted({decision.subject for decision in decisions})
        fields = ["start", "id", "verse_id", "replaces", "text"]
        rows = sorted(map(tuple, self.reader.select("Reading", fields, verse_id=verses)))
        for decision in decisions:
            own = [row for row in rows if (row[2], _about(*row[3:])) == (decision.subject, decision.about)]
            yield Target([f"{token_id(row[0])}={row[4]}" for row in own], [row[1] for row in own], bool(own))

    @classmethod
    def is_sound(cls, decision: Decision) -> bool:
        """It gives a kind to a change in a verse of its book."""
        classifies = decision.action is Action.CLASSIFY and decision.value in _CHOICES
        return classifies and is_place(decision.subject, decision.scope, word=False)


def _about(lemma: str, text: str) -> str:
    return f"{lemma} ] {text}"
