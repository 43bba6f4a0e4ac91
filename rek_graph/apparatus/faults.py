"""What can be wrong with an entry. Programs go by a fault's code; its message is only for a person."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from rek_graph.edition.readings.lemmas import Problem, Trouble

MAX_PROBLEMS = 20
"""For one entry."""


class Code(StrEnum):
    """The kinds of fault. `docs/apparatus.md` says what each means."""

    UNREADABLE = "unreadable"
    NO_VERSE = "no-verse"
    NO_PLACE = "no-place"
    TWO_PLACES = "two-places"
    AGAINST_ORDER = "against-order"
    TWO_MEANINGS = "two-meanings"
    TWO_READINGS = "two-readings"
    NO_COMMA = "no-comma"
    REPEATED_SIGLUM = "repeated-siglum"
    CITED_TWICE = "cited-twice"
    SIGLA_ORDER = "sigla-order"
    NO_SUCH_SIGLUM = "no-such-siglum"
    DASH = "dash"
    RUN_TOGETHER = "run-together"
    LEMMA = "lemma"
    READING = "reading"
    COUNT = "count"
    NOTATION = "notation"
    LOCATION = "location"
    OTHER_BASE = "other-base"
    PRINTED_TEXT = "printed-text"


class Relocation(StrEnum):
    """Why an entry does not stand under the verses that its file names."""

    NO_LOCATION = "no-location"
    MISFIT = "misfit"
    TOO_LONG = "too-long"
    RENUMBERED = "renumbered"
    UNSURE = "unsure"


_TROUBLES = {
    Code.UNREADABLE: Trouble.UNPARSED,
    Code.NO_VERSE: Trouble.UNANCHORED,
    Code.NO_PLACE: Trouble.UNANCHORED,
    Code.TWO_PLACES: Trouble.AMBIGUOUS,
    Code.AGAINST_ORDER: Trouble.AMBIGUOUS,
    Code.TWO_MEANINGS: Trouble.AMBIGUOUS,
    Code.TWO_READINGS: Trouble.CONFLICT,
    Code.OTHER_BASE: Trouble.REFERENCE,
    Code.PRINTED_TEXT: Trouble.REFERENCE,
}


_OF_SIGLA = (Code.NO_COMMA, Code.REPEATED_SIGLUM, Code.CITED_TWICE, Code.SIGLA_ORDER, Code.NO_SUCH_SIGLUM)


class UnresolvedError(Exception):
    """A variant's witnesses differ from the lemma, but the entry does not show how."""

    def __init__(self, message: str, code: Code = Code.READING) -> None:
        super().__init__(message)
        self.message, self.code = message, code


class Fault(NamedTuple):
    """A problem that does not yet know its lemma. Without a `stretch` it concerns the lemma's words.

    One that is `repaired` needs nobody. `sigla` are one that may be mistyped, and then those that may have been meant.
    """

    code: Code
    message: str
    blocking: bool = False
    stretch: tuple[int, int] | None = None
    suggestion: str = ""
    repaired: bool = False
    sigla: tuple[str, ...] = ()

    def problem(self, lemma: str, start: int = 0, stop: int = 0) -> Problem:
        """It as a problem of the lemma with these words. Its trouble is the wider kind by which review filters."""
        trouble, stretch = _TROUBLES.get(self.code, Trouble.SLIP), self.stretch or (start, stop)
        return Problem(lemma, trouble, self.blocking, self.message, *stretch, self.suggestion, self.code, self.repaired)


def as_problems(faults: list[Fault], lemma: str, start: int, stop: int) -> list[Problem]:
    """The faults as problems of a lemma: each once, and the gravest first."""
    problems = dict.fromkeys(own.problem(lemma, start, stop) for own in faults)
    ranked = sorted(problems, key=lambda own: (not own.blocking, own.repaired, own.trouble != Trouble.REFERENCE))
    return ranked[:MAX_PROBLEMS]


def repairs_for(siglum: str, problems: Iterable[Problem]) -> dict[str, str]:
    """For each lemma, what was repaired in it that bears on one witness."""
    repairs: dict[str, list[str]] = {}
    for problem in problems:
        if problem.repaired and (problem.code not in _OF_SIGLA or siglum in problem.suggestion.split()):
            repairs.setdefault(problem.lemma, []).append(problem.message)
    return {lemma: ", and ".join(messages) for lemma, messages in repairs.items()}
