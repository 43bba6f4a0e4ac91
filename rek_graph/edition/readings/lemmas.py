"""The apparatus once it is anchored: what the graph stores and what witnesses are rebuilt from."""

from enum import StrEnum
from typing import NamedTuple

from rek_graph.edition.sources import KENNICOTT, SourceKind, source_named
from rek_graph.errors import RekError

LOST_LETTER = "*"


class Hand(StrEnum):
    """The state of a manuscript that has a reading."""

    BOTH = "both"
    FIRST = "first"
    """*Primo* and *forte*. The present state is inferred to be the reference text."""
    PRESENT = "present"
    """*Nunc* and *sup. ras.* What the first hand wrote is lost."""


def hand_named(name: str) -> Hand:
    """One of a manuscript's two texts, as a user names it."""
    if name not in (Hand.FIRST, Hand.PRESENT):
        raise RekError(f"unknown hand {name!r}; choose present or first")
    return Hand(name)


class Certainty(StrEnum):
    """How sure Kennicott was of a citation."""

    CERTAIN = "certain"
    DOUBTFUL = "doubtful"
    """*Forte* and *videtur*."""


class Place(StrEnum):
    """Where on the page a witness has a reading. Only `TEXT` changes its main text."""

    TEXT = "text"
    MARGIN = "margin"
    QERE = "qere"


class Kind(StrEnum):
    """What a reading does to its lemma."""

    VOWEL_LETTER = "vowel-letter"
    ORTHOGRAPHY = "orthography"
    """Another spelling that is more than a vowel letter, such as a final aleph for he."""
    WORD_DIVISION = "word-division"
    PREFIX = "prefix"
    SUBSTITUTION = "substitution"
    OMISSION = "omission"
    ADDITION = "addition"
    REPETITION = "repetition"
    TRANSPOSITION = "transposition"
    VERSE_ORDER = "verse-order"
    """Whole verses change places. The reading's `text` is their ids in the witness's order."""
    ERASURE = "erasure"
    """The witness now has the lemma's words, but over or beside an erasure."""
    INSERTION = "insertion"
    """Words that are not given follow the lemma. The reading's `text` is the lemma's."""
    NOTE = "note"
    """Nothing changes. The reading's `text` is the lemma's."""
    UNRESOLVED = "unresolved"
    """The witness differs somewhere from `start` to `stop`, but it is not known how. The `text` is empty."""
    DAMAGE = "damage"
    """Letters are lost or uncertain, and no difference is known. The `text` has `LOST_LETTER` for each loss."""


VARIANTS = frozenset(Kind) - {Kind.ERASURE, Kind.INSERTION, Kind.NOTE, Kind.UNRESOLVED, Kind.DAMAGE}
"""The kinds of reading that are known to differ from the lemma."""


class Citation(NamedTuple):
    """One witness's support for one reading."""

    siglum: str
    hand: Hand = Hand.BOTH
    certainty: Certainty = Certainty.CERTAIN
    place: Place = Place.TEXT


class Reading(NamedTuple):
    """What some witnesses have in place of the words from `start` to `stop`, which are at least one.

    `text` is the words that result, in reading order with single spaces, and is empty for an omission.
    `before` is filled where the notation itself says what the first hand wrote and that differs from `text`:
    the erased letters under *eras.*, or `LOST_LETTER` for each asterisk. `replaces` is the reference text's words.
    A `suspect` reading was applied, but a typing slip or a guess may have made its words wrong.
    """

    id: str
    start: int
    stop: int
    kind: Kind
    text: str
    printed: str
    citations: tuple[Citation, ...]
    before: str = ""
    replaces: str = ""
    suspect: bool = False


def entry_of(reading: str) -> str:
    """The id of the entry that has the reading with this id."""
    return reading.rpartition(".")[0]


class EntryState(StrEnum):
    """How far an entry got."""

    ANCHORED = "anchored"
    NOTE = "note"
    UNANCHORED = "unanchored"
    UNPARSED = "unparsed"


class Lemma(NamedTuple):
    """One entry of the apparatus, and the stretch of the reference text that it concerns.

    `verse` and `last_verse` are the positions of the verses that it is printed under. `number` counts a book's entries
    in their printed order. `reversed` says that `printed` stores phrases last word first. An entry that could not be
    placed stretches over the words that it may concern, and its witnesses attest `UNRESOLVED` readings; under a verse
    that the reference text lacks it has no words and no readings. `source` is the id of its source.
    `relocated` says why the entry does not stand under a verse that its file names, and `relocation` is its code.
    """

    id: str
    number: int
    verse: int
    last_verse: int
    printed: str
    reversed: bool
    file: str
    line: int
    state: EntryState
    start: int
    stop: int
    text: str
    readings: tuple[Reading, ...]
    method: str = ""
    confidence: float = 1.0
    runner_up: str = ""
    source: str = KENNICOTT
    relocated: str = ""
    relocation: str = ""

    @property
    def source_kind(self) -> SourceKind:
        """Whether it is an entry of an apparatus, or comes from a witness's own transcription or pages."""
        return source_named(self.source).kind

    @property
    def origin(self) -> str:
        """The witness whose own text it comes from, or nothing for an apparatus."""
        return source_named(self.source).origin


class Entry(NamedTuple):
    """The part of a `Lemma` that comes from its file alone, and from which the rest can be worked out again."""

    id: str
    number: int
    verse: int
    last_verse: int
    printed: str
    reversed: bool
    file: str
    line: int
    relocated: str = ""
    relocation: str = ""


class Trouble(StrEnum):
    """Why an entry needs a person, worst first."""

    UNPARSED = "unparsed"
    UNANCHORED = "unanchored"
    AMBIGUOUS = "ambiguous"
    CONFLICT = "conflict"
    SLIP = "slip"
    REFERENCE = "reference"
    """Kennicott's text differs from the reference text here, so the word is doubtful in every silent witness."""


class Problem(NamedTuple):
    """Something that is wrong with an entry.

    A `blocking` one kept all or part of it from being applied. One that is `repaired` needs nobody.
    """

    lemma: str
    trouble: Trouble
    blocking: bool
    message: str
    start: int
    stop: int
    suggestion: str = ""
    code: str = ""
    repaired: bool = False
