"""What the workbench shows at one time: a chapter, a word, a page, or an item under review."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rek_graph.model.alignment import AlignedLine
from rek_graph.model.apparatus import Lemma, Problem
from rek_graph.model.decision import Decision
from rek_graph.model.entities import Mention
from rek_graph.model.page import Bounds, Points
from rek_graph.model.review import Item
from rek_graph.model.text import Token
from rek_graph.model.witness import Description, Status, Word


class Contents(NamedTuple):
    """A loaded book, its chapters' numbers, and whether it has an apparatus or a collated transcription."""

    book: str
    edition: str
    chapters: Sequence[int]
    has_readings: bool


class Chapter(NamedTuple):
    """One chapter of a loaded book."""

    contents: Contents
    number: int

    @property
    def id(self) -> str:
        """Such as `Ruth.1`."""
        return f"{self.contents.book}.{self.number}"


class Variation(NamedTuple):
    """A reference word, and how many witnesses are cited for a variant of it. Others may be, if it is `unresolved`.

    Where it is `in_doubt`, Kennicott's own text seems to have another word.
    """

    position: int
    token: Token
    witnesses: int
    unresolved: bool
    in_doubt: bool


class Dossier(NamedTuple):
    """All that bears on one reference word.

    The `silent` witnesses are collated in its verse and not cited at the word, so they agree, unless it is `in_doubt`:
    then Kennicott's own text differs. Of the `unknown` ones nothing is known here.
    """

    position: int
    token: Token
    lemmas: Sequence[Lemma]
    problems: Sequence[Problem]
    silent: Sequence[str]
    in_doubt: bool
    unknown: Sequence[str]
    mentions: Sequence[Mention]


class Listing(NamedTuple):
    """A witness's description, and the books in which it is collated."""

    description: Description
    collated: Sequence[str]


class Explained(NamedTuple):
    """A witness's word and why it stands there. Without a `word`, the witness omits the `reference` words.

    A word `differs` from the reference text in its letters or in its place. An omission may be `doubtful`.
    """

    word: Word | None
    reference: str
    why: str
    differs: bool = True
    doubtful: bool = False


class BothHands(NamedTuple):
    """A verse of a witness. `status` is None where nothing is known, and `first` where the first hand is the same.

    `notes` are the reference words and the remark of each citation that shows in no word, such as a margin.
    """

    verse: int
    status: Status | None
    present: Sequence[Explained] = ()
    first: Sequence[Explained] | None = None
    notes: Sequence[tuple[str, str]] = ()


class Progress(NamedTuple):
    """How many lines of a page are in each state."""

    page: str
    states: Mapping[str, int]


class ProofLine(NamedTuple):
    """A line with its outline and the part of the page that shows it.

    `state` is accepted, review, rejected, unplaced or unaligned. `waits` says that it needs a person.
    """

    line: AlignedLine
    state: str
    polygon: Points
    crop: Bounds | None

    @property
    def waits(self) -> bool:
        return self.state == "review"


class Proof(NamedTuple):
    """One page of one transcription, to check against its image. `no_image` says why there is none to show."""

    witness: str
    engine: str
    page: str
    width: int
    height: int
    no_image: str
    lines: Sequence[ProofLine]
    decisions: Mapping[str, Decision]
    pages: Sequence[Progress]


class Case(NamedTuple):
    """An entry or a reference word, with the words of its verses by position and the decision in force on it.

    `item.kind` is empty if it is not in the queue. `lemma` is None for a reference word.
    """

    item: Item
    lemma: Lemma | None
    words: Mapping[int, str]
    decision: Decision | None
