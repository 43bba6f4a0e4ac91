"""Telling what kind of change turns a lemma's words into a reading's."""

from collections.abc import Collection, Mapping, Sequence

from rek_graph.edition.readings.lemmas import Kind
from rek_graph.edition.readings.spelling import only_vowel_letters, prefixes_of, sounds_alike
from rek_graph.model.alphabets import HEBREW, Alphabet, alphabet_in
from rek_graph.model.text import Token

SPELLING = frozenset({Kind.VOWEL_LETTER, Kind.ORTHOGRAPHY, Kind.WORD_DIVISION})
"""The kinds that leave the words what they are."""
REWORDINGS = SPELLING | {Kind.PREFIX, Kind.SUBSTITUTION}
"""The kinds between which it takes judgement to choose. A witness's text is rebuilt alike from them all."""

Lexicon = Mapping[str, Collection[str]]
"""The lexemes that each written word is known to stand for."""


def classify(
    lemma: str,
    reading: str,
    alphabet: Alphabet | None = None,
    tokens: Sequence[Token] = (),
    lexicon: Lexicon | None = None,
) -> Kind:
    """The kind of the change between two texts, each in reading order.

    The lemma's `tokens`, with their points and lexemes, and a `lexicon` tell spelling from grammar better than the
    letters alone can.
    """
    if lemma == reading:
        return Kind.NOTE
    alphabet = alphabet or (HEBREW if "א" <= lemma[:1] <= "ת" else alphabet_in(lemma + reading) or HEBREW)
    if alphabet.accented:
        lemma, reading = (" ".join(map(alphabet.key, text.split())) for text in (lemma, reading))
        tokens = ()
        if lemma == reading:
            return Kind.ORTHOGRAPHY
    if lemma.isalpha() and reading.isalpha():
        return _word_change(tokens[0] if tokens else Token(lemma), reading, alphabet, lexicon or {})
    old, new = lemma.split(), reading.split()
    if alphabet.medial("".join(old)) == alphabet.medial("".join(new)) and list(map(len, old)) != list(map(len, new)):
        return Kind.WORD_DIVISION
    if len(new) < len(old):
        return Kind.OMISSION if _within(new, old, alphabet) else Kind.SUBSTITUTION
    if len(new) > len(old):
        if old and new == old * (len(new) // len(old)):
            return Kind.REPETITION
        return Kind.ADDITION if _within(old, new, alphabet) else Kind.SUBSTITUTION
    if len(old) > 1 and sorted(old) == sorted(new):
        return Kind.TRANSPOSITION
    pairs = zip(tokens or map(Token, old), new, strict=True)
    kinds = {_word_change(token, word, alphabet, lexicon or {}) for token, word in pairs if token.text != word}
    return kinds.pop() if len(kinds) == 1 else Kind.ORTHOGRAPHY if kinds and kinds <= SPELLING else Kind.SUBSTITUTION


def _within(shorter: Sequence[str], longer: Sequence[str], alphabet: Alphabet) -> bool:
    rest = map(alphabet.skeleton, longer)
    return all(alphabet.skeleton(word) in rest for word in shorter)


def _word_change(token: Token, new: str, alphabet: Alphabet, lexicon: Lexicon) -> Kind:
    old = token.text
    if new[1:] == old and new[0] in alphabet.prefixes:
        return Kind.PREFIX
    if old[1:] == new and old[0] in alphabet.prefixes:
        return Kind.SUBSTITUTION if prefixes_of(token) == 0 else Kind.PREFIX
    if alphabet.respelled(old, new):
        if not alphabet.vowel_letters:
            return Kind.ORTHOGRAPHY
        spelling = alphabet is not HEBREW or only_vowel_letters(token, new)
        # Where there are points they have settled it: a rare full spelling may well be some other word's usual one.
        if spelling and (token.pointed not in ("", old) or not _another_word(token, new, lexicon)):
            return Kind.VOWEL_LETTER
    if alphabet.medial(old) == alphabet.medial(new):
        return Kind.ORTHOGRAPHY
    if alphabet is HEBREW and sounds_alike(token, new) and not _another_word(token, new, lexicon):
        return Kind.ORTHOGRAPHY
    if len(old) == len(new) and sorted(alphabet.medial(old)) == sorted(alphabet.medial(new)):
        return Kind.TRANSPOSITION
    return Kind.SUBSTITUTION


def _another_word(token: Token, new: str, lexicon: Lexicon) -> bool:
    return bool(token.lexeme) and new in lexicon and token.lexeme not in lexicon[new]
