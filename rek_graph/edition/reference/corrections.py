"""A scholar's corrections of the reference text."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from rek_graph.edition.reference.storage import read_uncorrected_words
from rek_graph.edition.review.decisions import Action, Decision, Standing, Topic
from rek_graph.edition.review.storage import decisions_in_force, read_decisions
from rek_graph.model.positions import STEP, book_of, position_of
from rek_graph.model.text import Token, punctuated
from rek_graph.store.graph import Reader


def fits(decision: Decision, uncorrected: Sequence[Token]) -> bool:
    """Whether the edition's verse still has the word that the decision was about, in the same place."""
    at = position_of(decision.subject) % STEP
    return at <= len(uncorrected) and uncorrected[at - 1].text == decision.about


def corrected(uncorrected: Sequence[Token], decisions: Iterable[Decision]) -> list[tuple[int, Token]]:
    """A verse's words under its decisions, each with the number of the edition's word that it stands for."""
    words = {
        position_of(decision.subject) % STEP: decision.value.split()
        for decision in decisions
        if decision.action is Action.CORRECT and fits(decision, uncorrected)
    }
    verse = [
        [token if text == token.text else Token(text, text, lexeme=token.lexeme * (len(new) == 1)) for text in new]
        for number, token in enumerate(uncorrected, 1)
        for new in [words.get(number, [token.text])]
    ]
    return [(number, token) for number, own in enumerate(punctuated(uncorrected, verse), 1) for token in own]


class CorrectedText:
    """The consonants of verses as the edition has them and as they stand. Each book is read from the graph once."""

    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._book = cache(self._read)

    def uncorrected(self, verse: int) -> list[Token]:
        """Empty if there is no such verse."""
        return [Token(word, word) for word in self._book(book_of(verse))[0].get(verse, "").split()]

    def present(self, verse: int) -> list[tuple[int, Token]]:
        """As `corrected` gives it."""
        return corrected(self.uncorrected(verse), self._book(book_of(verse))[1].get(verse, ()))

    def _read(self, book: str) -> tuple[dict[int, str], dict[int, list[Decision]]]:
        decisions = defaultdict(list)
        for decision in decisions_in_force(self._reader, Topic.REFERENCE, [book]):
            decisions[decision.verse].append(decision)
        return read_uncorrected_words(self._reader, book), decisions


def contested_words(reader: Reader, books: Sequence[str]) -> Iterator[int]:
    """The present positions of the words on which decisions clash. If one is removed, its neighbour's."""
    text = CorrectedText(reader)
    standing = read_decisions(reader, topic=Topic.REFERENCE.value, scope=books, undone=False)
    for one in {one.subject: one for one in standing if one.standing is Standing.CLASHING}.values():
        if fits(one, text.uncorrected(one.verse)):
            number, sources = position_of(one.subject) % STEP, [source for source, _ in text.present(one.verse)]
            nearest = min(sources, key=lambda source: abs(source - number))
            yield from (at for at, source in enumerate(sources, one.verse + 1) if source == nearest)
