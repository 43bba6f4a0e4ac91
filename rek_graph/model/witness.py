"""A witness's rebuilt text."""

from enum import StrEnum
from typing import NamedTuple


class Evidence(StrEnum):
    """Why a word stands in a witness's text."""

    ATTESTED = "attested"
    SILENT = "silent"
    """The witness was collated here and is not cited, so it agrees with the reference text."""
    INFERRED = "inferred"
    DOUBTFUL = "doubtful"
    UNKNOWN = "unknown"
    """The word shown is the reference text's; the witness's own is lost or was never collated."""


class Status(StrEnum):
    """What a witness's silence means in a verse."""

    COLLATED = "collated"
    CITED = "cited"


class Word(NamedTuple):
    """A word of a witness. `position` is the reference word that it stands for, or the nearest where it is added."""

    text: str
    evidence: Evidence
    position: int
    reading: str = ""


class WitnessVerse(NamedTuple):
    """One verse of one witness in one hand. It has no words if the witness omits it."""

    witness: str
    verse: int
    status: Status
    words: tuple[Word, ...]

    @property
    def text(self) -> str:
        """The words with single spaces between them."""
        return " ".join(word.text for word in self.words)
