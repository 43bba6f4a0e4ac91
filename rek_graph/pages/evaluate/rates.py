"""Character and word error rates: what counts as one character, and which differences are overlooked."""

import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

import regex
from rapidfuzz.distance import Levenshtein

from rek_graph.model.normalising import normalised

_CLUSTER = regex.compile(r"\X")


class Leniency(NamedTuple):
    """The differences that do not count as errors."""

    points: bool = False
    """Vowel points, accents and the other combining marks that a script may leave out."""
    case: bool = False
    punctuation: bool = False
    """A maqaf then counts as a space."""


STRICT = Leniency()


def comparable(text: str, ignore: Leniency = STRICT) -> str:
    """The text in NFC, with single spaces, without direction marks, and without what is to be ignored."""
    return normalised(text, ignore.case, ignore.points, ignore.punctuation)


def characters(text: str, *, clusters: bool = False) -> list[str] | str:
    """The text's code points; or with `clusters`, each letter together with its marks."""
    return _CLUSTER.findall(text) if clusters else text


def visible(character: str) -> str:
    """A character in a form that shows on its own."""
    if not character.strip():
        return "(space)" if character else "(nothing)"
    return "\u25cc" + character if unicodedata.category(character[0]).startswith("M") else character


class Errors(NamedTuple):
    """How many edits turn a truth into a transcription, and the length by which they are divided."""

    edits: int = 0
    length: int = 0

    @property
    def rate(self) -> float | None:
        """None where there are errors but no truth to divide by."""
        return self.edits / self.length if self.length else (None if self.edits else 0.0)


def total(errors: Iterable[Errors]) -> Errors:
    """The errors of several lines or pages together."""
    return Errors(*map(sum, zip(*errors, strict=True)))


def count_errors(truth: list[str] | str, htr: list[str] | str, *, longer: bool = False) -> Errors:
    """The errors in a sequence of characters or words: over the truth's length, or over that of the longer."""
    return Errors(Levenshtein.distance(truth, htr, score_hint=64), max(len(truth), len(htr) if longer else 0))


def character_error_rate(pairs: Iterable[tuple[str, str]]) -> float:
    """All edits over all characters of the truth, for pairs of a true line and its transcription."""
    errors = total(count_errors(comparable(truth), comparable(htr)) for truth, htr in pairs)
    return errors.edits / max(errors.length, 1)


def percent(errors: Errors) -> str:
    """A rate for people to read."""
    return "–" if errors.rate is None else f"{errors.rate:.2%}"
