"""What an editor has chosen, and the text that results. No witness is changed by it."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

from rek_graph.edition.reference.verses import add_words
from rek_graph.model.aligner.differences import differing
from rek_graph.model.alphabets import Alphabet
from rek_graph.model.books import alphabet_of
from rek_graph.model.positions import book_of, verse_of
from rek_graph.model.text import OPENING, Token, punctuated

_ACCENTS = re.compile("[\u034f\u0591-\u05af\u05bd\u200c\u200d]")


class Basis(StrEnum):
    """Where the words of a choice come from."""

    READING = "reading"
    CONJECTURE = "conjecture"
    REFERENCE = "reference"
    """The editor expressly keeps the reference text's words."""
    NOTE = "note"
    """A note alone, which may overlap anything."""


class Choice(NamedTuple):
    """The editor's `text` for the reference text's words `lemma`, which stand at `positions`.

    `text` is empty for an omission, and `pointed` is the same words as they were typed. `readings` are the ids of the
    readings that have them. `decision` is the number by which it is undone.
    """

    positions: tuple[int, ...]
    lemma: str
    text: str
    pointed: str
    basis: Basis
    readings: tuple[str, ...]
    note: str
    author: str
    decision: int

    @property
    def start(self) -> int:
        """The position of its first word."""
        return self.positions[0]

    @property
    def stop(self) -> int:
        """One more than the position of its last word."""
        return self.positions[-1] + 1

    def changes(self, tokens: Mapping[int, Token]) -> dict[int, list[Token]]:
        """The words that stand for each of these reference words that it changes. The others keep their points.

        Added words go with the word before them, or at the beginning of the lemma with the word after.
        """
        alphabet = alphabet_of(book_of(self.start))
        new = typed_tokens(self.pointed, alphabet)
        old = [tokens.get(at, Token(word)) for at, word in zip(self.positions, self.lemma.split(), strict=True)]
        # A word that was typed with other points differs from the reference text's, even in the same letters.
        known = {
            unicodedata.normalize("NFKC", own) for was in old for own in (was.pointed, _ACCENTS.sub("", was.pointed))
        }
        typed = [word.text if alphabet.accented or word.pointed in known else word.pointed for word in new]
        words = [[token] for token in old]
        for ours, theirs in differing(typed, self.lemma.split()):
            put = new[ours.start : ours.stop]
            for at in theirs:
                words[at], put = (put, []) if at == theirs[-1] else (put[:1], put[1:])
            if not theirs:
                at = max(theirs.start - 1, 0)
                words[at] = words[at] + put if theirs.start else put + words[at]
        return {at: own for at, own, was in zip(self.positions, words, old, strict=True) if own != [was]}


class EditedWord(NamedTuple):
    """A word of the editor's text. `position` is that of the reference word for which, or beside which, it stands.

    `choice` is the one that put it there, and None for a word of the reference text.
    """

    position: int
    token: Token
    choice: Choice | None


def typed_tokens(text: str, alphabet: Alphabet) -> list[Token]:
    """The words that an editor has typed, each with its signs."""
    tokens: list[Token] = []
    add_words(tokens, text, alphabet)
    return tokens


def by_position(verses: Mapping[int, Sequence[Token]]) -> dict[int, Token]:
    """The tokens of some verses."""
    return {at: token for verse, own in verses.items() for at, token in enumerate(own, verse + 1)}


def edited_text(verses: Mapping[int, Sequence[Token]], choices: Sequence[Choice]) -> dict[int, list[EditedWord]]:
    """Verses of the reference text under the choices in force. A verse that is omitted whole has no words."""
    tokens = by_position(verses)
    changed = {at: (words, choice) for choice in choices for at, words in choice.changes(tokens).items()}
    edited: dict[int, list[EditedWord]] = {verse: [] for verse in verses}
    for verse, old in verses.items():
        new = [changed.get(at, ([was], None)) for at, was in enumerate(old, verse + 1)]
        signed = punctuated(old, [words for words, _ in new])
        for at, ((words, choice), own) in enumerate(zip(new, signed, strict=True), verse + 1):
            edited[verse] += (
                EditedWord(at, token, None if word is tokens[at] else choice)
                for word, token in zip(words, own, strict=True)
            )
    for choice in choices:
        _punctuate(edited, choice)
    return edited


def _punctuate(edited: Mapping[int, list[EditedWord]], choice: Choice) -> None:
    """Where the editor has typed any sign, those between the words of a verse are as typed."""
    typed = typed_tokens(choice.pointed, alphabet_of(book_of(choice.start)))
    if not any(token.punctuation or token.pointed[0] in OPENING for token in typed):
        return
    verses = (edited.get(verse, []) for verse in dict.fromkeys(map(verse_of, choice.positions)))
    places = [(words, at) for words in verses for at, word in enumerate(words) if word.position in choice.positions]
    typed = typed if verse_of(choice.start) in edited else typed[len(typed) - len(places) :]
    for (words, at), own in zip(places, typed, strict=False):
        token = words[at].token
        signs = own.punctuation or (token.punctuation if own is typed[-1] or at + 1 == len(words) else "")
        pointed = own.pointed if own.pointed[0] in OPENING else token.pointed
        words[at] = words[at]._replace(token=token._replace(pointed=pointed, punctuation=signs))
