"""A witness's rebuilt text."""

from collections.abc import Mapping
from enum import StrEnum
from types import MappingProxyType
from typing import NamedTuple

PAGES = "pages"
"""Stands for the id of a reading where a word's evidence is the witness's own pages."""


class Evidence(StrEnum):
    """Why a word stands in a witness's text, from the surest to the least sure."""

    ATTESTED = "attested"
    SILENT = "silent"
    """The witness was collated here and is not cited, so it agrees with the reference text."""
    INFERRED = "inferred"
    DOUBTFUL = "doubtful"
    UNKNOWN = "unknown"
    """The word shown is the reference text's; the witness's own is lost or was never collated."""


UNSURE = frozenset({Evidence.DOUBTFUL, Evidence.UNKNOWN})


class VerseStatus(StrEnum):
    """What a witness's silence means in a verse."""

    COLLATED = "collated"
    CITED = "cited"
    DOUBTFUL = "doubtful"
    """Only of a rebuilt verse without words: it is not sure that the witness omits it."""


class Spot(NamedTuple):
    """A place on a page: a line, and how many words come before on that line."""

    page: str
    line: str
    offset: int


class Word(NamedTuple):
    """A word of a witness. `position` is the reference word that it stands for, or the nearest where it is `added`.

    `reading` is the id of the reading that its evidence rests on, or `PAGES`. `gaps` is filled where letters were
    erased in or beside it: it is the word again, with `*` for each lost letter.
    """

    text: str
    evidence: Evidence
    position: int
    reading: str = ""
    added: bool = False
    gaps: str = ""
    spot: Spot | None = None

    @property
    def uncertain(self) -> bool:
        """Whether it is doubtful or lost. A word that was merely never collated is neither."""
        return self.evidence is Evidence.DOUBTFUL or (self.evidence is Evidence.UNKNOWN and bool(self.reading))


class WitnessVerse(NamedTuple):
    """One verse of one witness in one hand. It has no words if the witness omits it."""

    witness: str
    verse: int
    status: VerseStatus
    words: tuple[Word, ...]

    @property
    def text(self) -> str:
        """The words with single spaces between them."""
        return " ".join(word.text for word in self.words)

    @property
    def uncertain(self) -> tuple[int, ...]:
        """The places in `words`, counted from 1, of those that are doubtful or lost."""
        return tuple(number for number, word in enumerate(self.words, 1) if word.uncertain)


class Description(NamedTuple):
    """What a catalogue says of a witness, or of one of its volumes.

    `collated` is the books that were fully collated, or None where the catalogue does not say. `lacunae` are passages
    such as `Ruth.1.1-Ruth.2.3`. `same_as` has its sigla in other sources, such as `deRossi:304`. `details` are the
    catalogue's other cells, each after the name of its column.
    """

    siglum: str
    type: str = ""
    shelfmark: str = ""
    date: str = ""
    script: str = ""
    settlement: str = ""
    repository: str = ""
    contents: str = ""
    century: int | None = None
    collated: tuple[str, ...] | None = None
    lacunae: tuple[str, ...] = ()
    same_as: tuple[str, ...] = ()
    details: tuple[tuple[str, str], ...] = ()


class Extent(NamedTuple):
    """A book in which a witness's silence means agreement, except in the verses that it `lacks`.

    `lacks` tells for each such verse's position whether that is inferred. A `transcribed` book was collated with the
    reference text itself, and not with Kennicott's.

    `paged` has, by verse, a bit for each word that the witness's own pages show, from the lowest. No such verse is
    lacking. The extent that the other sources give is then kept `apart`.
    """

    inferred: bool
    lacks: Mapping[int, bool]
    transcribed: bool = False
    paged: Mapping[int, int] = MappingProxyType({})
    apart: "Extent | None" = None

    @property
    def is_own(self) -> bool:
        """Whether all of it rests on the witness's own text, and none on an editor's silence."""
        return self.transcribed or (bool(self.paged) and self.apart is None)

    def without_pages(self) -> "Extent | None":
        """What the other sources give."""
        return self.apart if self.paged else self


Extents = Mapping[tuple[str, str], Extent]
"""By siglum and book."""
COMPLETE = Extent(inferred=False, lacks={})


class Coverage(NamedTuple):
    """How well a witness is known in one book. Lacunae are passages such as `Ruth.1.1-Ruth.2.3`."""

    book: str
    citations: int
    collated: bool = False
    inferred: bool = False
    lacunae: tuple[str, ...] = ()
    inferred_lacunae: tuple[str, ...] = ()


class Profile(NamedTuple):
    """A witness's description, the books in which it is cited or collated, and how many of its pages are loaded."""

    description: Description
    books: tuple[Coverage, ...]
    pages: int
