"""Gathers the verses that a reader finds into books."""

import re
import unicodedata
from collections.abc import Container, Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from rek_graph.errors import InputError
from rek_graph.model.alphabets import HEBREW, Alphabet
from rek_graph.model.books import BOOK_NUMBER, alphabet_of, find_book
from rek_graph.model.positions import STEP, position
from rek_graph.model.text import CRITICAL_SIGNS, MAQAF, PASEQ, Book, Token

OPEN, CLOSED = "\ufdd0", "\ufdd1"
"""While a verse is read, these noncharacters stand for the marks of paragraphs, which would be taken for words."""
_MASORETIC = {MAQAF: MAQAF, PASEQ: f" {PASEQ}", "\u05c3": "\u05c3", "\u05c6": " \u05c6", OPEN: " פ", CLOSED: " ס"}
_NUMERALS = "אבגדהוזחטי"


class FoundVerse(NamedTuple):
    """A verse and the line of the file where it stands. `book` is any of the book's names."""

    book: str
    chapter: int
    number: int
    tokens: Sequence[Token]
    line: int | None


def alphabet_for(name: str | None) -> Alphabet:
    """The alphabet in which to read the book of this name. If there is no such book, `gather` will say so."""
    return alphabet_of(book) if (book := _book(name or "")) else HEBREW


def add_word(tokens: list[Token], written: str, alphabet: Alphabet = HEBREW, lexeme: str = "") -> None:
    """Add a word with its points and accents but no punctuation or note marks, if it has any letters."""
    if text := alphabet.kept(written):
        tokens.append(Token(text, alphabet.written(written), lexeme=lexeme))


def add_words(tokens: list[Token], text: str, alphabet: Alphabet = HEBREW, lexeme: str = "") -> None:
    """Add the words of a stretch of text, and its punctuation."""
    for piece in re.split(rf"(?=\s)|(?<=[\0{re.escape(alphabet.word_breaks)}])", text):
        word, end = alphabet.parted(piece.strip())
        count = len(tokens)
        add_word(tokens, word + "".join(sign for sign in end if sign in CRITICAL_SIGNS), alphabet, lexeme)
        add_punctuation(tokens, end if len(tokens) > count else piece, alphabet)


def add_punctuation(tokens: list[Token], text: str, alphabet: Alphabet = HEBREW) -> None:
    """Note the signs in a text that follows the last word. Of a Hebrew text only the Masoretic ones are kept."""
    if alphabet is HEBREW:
        signs = "".join(_MASORETIC.get(sign, "") for sign in text)
    else:
        signs = "".join(sign for sign in text if unicodedata.category(sign)[0] == "P" and sign not in CRITICAL_SIGNS)
        signs = " " * text[:1].isspace() + signs if signs else ""
    # After a word that is only read, a maqaf would join two words that the edition does not.
    if tokens and signs and not (tokens[-1].qere_after and signs == MAQAF):
        tokens[-1] = tokens[-1]._replace(punctuation=tokens[-1].punctuation + signs)


def add_qere(tokens: list[Token], read: str, *, has_ketiv: bool) -> None:
    """Note what is read in place of the last word, or after it. Only the signs that follow all of it are kept."""
    if tokens and (words := " ".join(filter(None, map(HEBREW.written, HEBREW.split(read))))):
        last = tokens[-1]._replace(punctuation=tokens[-1].punctuation.removesuffix(MAQAF))
        if has_ketiv:
            tokens[-1] = last._replace(qere=f"{last.qere} {words}".strip())
        else:
            tokens[-1] = last._replace(qere_after=f"{last.qere_after} {words}".strip())
        add_punctuation(tokens, HEBREW.parted(read)[1])


def _book(name: str) -> str | None:
    return name if name in BOOK_NUMBER else find_book(name)


def checked_place(
    path: Path, name: str, chapter: int, number: int, line: int | None, before: Mapping[str, Container[int]]
) -> tuple[str, int]:
    """A verse's book and position, if it can have one and is not among those `before` it."""
    if (book := _book(name)) is None:
        raise InputError(path, f"unknown book {name!r}", line)
    if max(chapter, number) >= STEP - 1:
        raise InputError(path, f"chapters and verses are limited to {STEP - 2}", line)
    if (at := position(book, chapter, number)) in before.get(book, ()):
        raise InputError(path, f"{book} {chapter}:{number} is given twice", line)
    return book, at


def gather(path: Path, edition: str, found: Iterable[FoundVerse]) -> list[Book]:
    """The file's books, each with its verses in order."""
    books: dict[str, dict[int, Sequence[Token]]] = {}
    for name, chapter, number, tokens, line in found:
        book, at = checked_place(path, name, chapter, number, line, books)
        if len(tokens) >= STEP - 1:
            raise InputError(path, f"the words of a verse are limited to {STEP - 2}", line)
        if not tokens:
            raise InputError(path, f"{book} {chapter}:{number} has no {alphabet_of(book).id.capitalize()} words", line)
        if numeral := {token.pointed for token in tokens} & set(_NUMERALS[max(number, 1) - 1 : number + 1]):
            raise InputError(path, f"{min(numeral)} seems to number a verse; give each its line, as `1:1 text`", line)
        books.setdefault(book, {})[at] = tokens
    if not books:
        raise InputError(
            path, "no verses found; a reference text is OSIS, UXLC, Sefaria's, or one verse a line as `1:1 text`"
        )
    return [Book(book, edition, path.name, dict(sorted(verses.items()))) for book, verses in books.items()]
