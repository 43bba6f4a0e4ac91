"""What an entry says, before it is compared with the reference text. Hebrew is in reading order."""

import re
from typing import NamedTuple

from rek_graph.apparatus.faults import Fault
from rek_graph.apparatus.kennicott.terms import Effect
from rek_graph.edition.readings.lemmas import Citation

_EDGES = re.compile(r"([*']*)(.*?)([*']*)")
_HEBREW = re.compile(r"[א-ת*'׃]+(?: [א-ת*'׃]+)*")


def turned(hebrew: str) -> str:
    """A run of Hebrew that is stored last word first, in reading order. Marks change to a word's other edge."""
    return " ".join([word if word.isalpha() else _swap_edges(word) for word in reversed(hebrew.split(" "))])


def _swap_edges(word: str) -> str:
    edges = _EDGES.fullmatch(word)
    return edges[3] + edges[2] + edges[1] if edges else word


def as_read(text: str, reverse: bool) -> str:
    """Some of an entry, with each phrase in reading order."""
    return _HEBREW.sub(lambda run: turned(run[0]), text) if reverse else text


class Run(NamedTuple):
    """Hebrew that stands together: a lemma, a reading, some letters, or one end of a range.

    `words` are letters only. `marked` is the same with its asterisks, or empty if it has none.
    """

    words: tuple[str, ...]
    occurrences: tuple[int, ...] = ()
    marked: str = ""
    abbreviated: bool = False

    @property
    def text(self) -> str:
        """The words with single spaces between them."""
        return " ".join(self.words)


class Wording(NamedTuple):
    """Everything between one list of sigla or dash and the next.

    In a range `gap` is the number of words between the two runs. `verses` are the numbers after `Comm.`, and `order`
    the same in the witness's order where that is given. `unknown` is Latin that was not understood. Its `slips`
    make its reading doubtful. With `reverse`, `printed` and `unknown` have their phrases last word first.
    """

    runs: tuple[Run, ...] = ()
    effects: frozenset[Effect] = frozenset()
    gap: int = 0
    verses: tuple[int, ...] = ()
    order: tuple[int, ...] = ()
    unknown: str = ""
    printed: str = ""
    slips: tuple[Fault, ...] = ()
    reverse: bool = False

    @property
    def quoted(self) -> str:
        """As it is printed, for a message."""
        return as_read(self.printed, self.reverse)

    @property
    def is_garbled(self) -> bool:
        """Whether what is not understood in it is no Latin, but stray characters."""
        return bool(self.unknown) and not any(map(str.isalpha, self.unknown))


class Variant(NamedTuple):
    """A wording and its witnesses. It is `undivided` if no dash parts it from the variant before."""

    wording: Wording
    citations: tuple[Citation, ...]
    undivided: bool = False


class Clause(NamedTuple):
    """The variants of one place. An entry is one clause, unless it names two places or runs on into the next entry.

    `lemma` is the wording before the first dash, where it has no sigla of its own. A clause that is not `in_order`
    may stand later in the verse than the entries that follow it.
    """

    lemma: Wording | None
    variants: tuple[Variant, ...]
    in_order: bool = True

    @property
    def head(self) -> Wording:
        """The wording that tells the place."""
        return self.lemma or self.variants[0].wording


class Parsed(NamedTuple):
    """An entry's clauses and its suspected slips. If it is not understood it has an `error`, and only its `sigla`."""

    clauses: tuple[Clause, ...]
    slips: tuple[Fault, ...] = ()
    error: str = ""
    sigla: tuple[Citation, ...] = ()
