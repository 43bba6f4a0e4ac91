"""Giving each character a confidence, from those that a file has for glyphs, words or lines."""

from collections.abc import Iterable, Sequence
from math import isnan, nan

CharacterConfidences = tuple[float, ...]
ReadText = tuple[str, CharacterConfidences]
"""Some text, with a confidence for each character or for none."""


def confidence(number: str, top: float = 1.0) -> float:
    """A confidence from 0 to 1, where the file counts up to `top`. Raises ValueError if it is no number."""
    try:
        value = float(number) / top
    except ValueError:
        value = nan
    if 0 <= value <= 1:
        return value
    if isnan(value):
        raise ValueError(f"{number!r} is not a confidence")
    # Some tools write percentages where the standard asks for fractions, or -1 for a glyph that they doubt.
    return min(max(value / 100 if value > 1.5 else value, 0.0), 1.0)


def evenly(text: str, number: str | None, top: float = 1.0) -> CharacterConfidences:
    """The confidence of a whole glyph, word or line, for each of its characters."""
    return (confidence(number, top),) * len(text) if number else ()


def per_character(text: str, pieces: Sequence[ReadText]) -> CharacterConfidences:
    """The pieces' confidences for the characters of `text`, or none if the pieces spell something else.

    A space that no piece accounts for is as sure as the character before it.
    """
    spelled = "".join([content for content, _ in pieces])
    values = [value for _, confidences in pieces for value in confidences]
    if spelled == text and len(values) == len(text):
        return tuple(values)
    inked = [
        value
        for content, confidences in pieces
        for character, value in zip(content, confidences, strict=False)
        if not character.isspace()
    ]
    letters = "".join(text.split())
    if not inked or len(inked) != len(letters) or "".join(spelled.split()) != letters:
        return ()
    following, last = iter(inked), inked[0]
    return tuple(last if character.isspace() else (last := next(following)) for character in text)


def join_words(words: Iterable[str]) -> str:
    """Words with a space between them, unless the file has already put one there."""
    parts: list[str] = []
    for word in filter(None, words):
        if parts and not parts[-1][-1].isspace() and not word[0].isspace():
            parts.append(" ")
        parts.append(word)
    return "".join(parts)


def join_pieces(words: Sequence[ReadText]) -> ReadText:
    """A line from its words."""
    if len(words) == 1:
        return words[0]
    text = join_words(word for word, _ in words)
    return text, per_character(text, words)
