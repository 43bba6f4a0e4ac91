"""Decisions on the words of the reference text."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

from rek_graph.edition.reference.corrections import CorrectedText, fits
from rek_graph.edition.reference.storage import require_text
from rek_graph.edition.reference.words import spaced
from rek_graph.edition.review.decisions import Action, Decision, Topic
from rek_graph.edition.review.items import Ruling, action_of, check_unchanged, split_item
from rek_graph.edition.review.topics import Rules, Target
from rek_graph.errors import RekError
from rek_graph.model.alphabets import Alphabet
from rek_graph.model.books import alphabet_of
from rek_graph.model.locations import read_identifier
from rek_graph.model.positions import STEP, book_of, position_of, token_id, verse_id
from rek_graph.store.graph import Reader

NO_WORDS = ("‸", "^")
"""What a person types for a reference word that should not be there."""
_SIGN = re.compile(r"(?<=[-\u2013])[-\u2013]|\.\.+|[^\w\s.,:;·\u0387|\u05be\u05c0\u05c3\u2010-\u2015-]|_")
"""Anything but letters and the punctuation between words."""


def item_verse(reader: Reader, item: str) -> int:
    """The position of the verse in the id of an entry or a word. Its book must be loaded."""
    verse = split_item(item)[0]
    require_text(reader, [verse.book])
    return verse.start


def is_place(name: str, book: str, *, word: bool) -> bool:
    """Whether a name is the id of a word of a book, or else of a verse, exactly as the graph has it."""
    found = read_identifier(name)
    at = found and (found.word if word else found.verse)
    return bool(at and book_of(at) == book and (at % STEP > 0) == word and name == (token_id if word else verse_id)(at))


def typed_words(ruling: Ruling, alphabet: Alphabet) -> list[str]:
    """The words that a ruling puts in the place of its item's, as they are stored."""
    words = alphabet.tokens(spaced(ruling.value))
    foreign = any(one.isalnum() and not alphabet.bare(one) and not alphabet.kept(one) for one in ruling.value)
    if foreign or not (words or ruling.value.strip() in NO_WORDS):
        raise RekError(f"give the words that replace {ruling.item}, or ^ to remove the word")
    return words


class Words(Rules):
    """An item counts words as they now stand. Its decision names the edition's word that this one stands for."""

    topic, link, noun = Topic.REFERENCE, "ON_TOKEN", "word"

    def names(self, item: str) -> bool:
        """Such as `Ruth.4.1.7`."""
        return bool((found := read_identifier(item)) and found.word)

    def decide(self, ruling: Ruling) -> Decision:
        """Accept a word as it stands, or put others in its place."""
        verse, at = item_verse(self.reader, ruling.item), int(ruling.item.rpartition(".")[2])
        text = CorrectedText(self.reader)
        present = text.present(verse)
        if not 0 < at <= len(present):
            raise RekError(f"there is no word {ruling.item} in the reference text")
        number, token = present[at - 1]
        check_unchanged(ruling, token.text)
        new = [token.text]
        if action_of(ruling, (Action.ACCEPT, Action.CORRECT)) is Action.CORRECT:
            new = typed_words(ruling, alphabet_of(book_of(verse)))
            for sign in _SIGN.findall(ruling.value) if new else ():
                if unicodedata.category(sign[0])[0] in "PS" and sign not in "".join(new):
                    why = "the reference text holds only whole, certain words"
                    raise RekError(f"the sign {sign} would be lost, since {why}; leave it out, and give a reason")
        words = [
            word
            for place, (source, old) in enumerate(present, 1)
            if source == number
            for word in (new if place == at else [old.text])
        ]
        about = text.uncorrected(verse)[number - 1].text
        action, value = (Action.ACCEPT, "") if words == [about] else (Action.CORRECT, " ".join(words))
        return Decision(0, self.topic, book_of(verse), token_id(verse + number), about, action, value)

    def targets(self, decisions: Sequence[Decision]) -> Iterator[Target]:
        """The words that stand for the edition's word."""
        text = CorrectedText(self.reader)
        for decision in decisions:
            verse, number = decision.verse, position_of(decision.subject) % STEP
            own = [token_id(at) for at, (source, _) in enumerate(text.present(verse), verse + 1) if source == number]
            same = fits(decision, text.uncorrected(verse))
            yield Target(own, own if same else (), same)

    @classmethod
    def is_sound(cls, decision: Decision) -> bool:
        """It names a word, and its value is consonants."""
        return (
            is_place(decision.subject, decision.scope, word=True)
            and decision.action in (Action.ACCEPT, Action.CORRECT)
            and decision.value.split() == alphabet_of(decision.scope).tokens(decision.value)
        )
