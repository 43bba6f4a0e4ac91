"""What an edition holds, whatever it is written as."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from rek_graph.edition.readings.lemmas import Hand, Kind, Place
from rek_graph.edition.selection import Chosen
from rek_graph.edition.witness import Description
from rek_graph.model.passage import Passage

FONTS = Path(__file__).parent.parent / "fonts"
"""The fonts that come with an edition, each beside its licence."""


class Support(NamedTuple):
    """A witness as an entry cites it. An `inferred` hand is only taken to have been corrected to these words."""

    witness: str
    hand: Hand = Hand.BOTH
    doubtful: bool = False
    place: Place = Place.TEXT
    inferred: bool = False


class Alternative(NamedTuple):
    """What some witnesses have in place of a lemma. It may be that of the `reference` text, if the editor left that.

    Four kinds give no words: `UNRESOLVED` (in doubt), `DAMAGE` (lost), `ERASURE` and `INSERTION`.
    """

    text: str
    kind: Kind
    support: Sequence[Support]
    reference: bool = False


class PrintedWord(NamedTuple):
    """A word of the edition's text, as the apparatus quotes it and as it is `printed`, with the space or maqaf `after`.

    An `edited` word is the editor's, and has the position of a word that it replaces or joins. Where the editor omits
    words, one stands for them that has no `text`. `occurrence` counts from 1 if its verse has the word several times.
    """

    position: int
    text: str
    printed: str
    after: str = " "
    qere: str = ""
    edited: bool = False
    conjecture: bool = False
    occurrence: int = 0


class ApparatusEntry(NamedTuple):
    """All that is said of the reference words from `start` to `stop`, for which the edition has the words `lemma`.

    Witnesses that an entry does not name agree with the lemma where they are collated, unless it is `positive`: it then
    names all that are known, and `support` has those that agree. `collated_with` is the word that the apparatus's own
    text seems to have had in place of the reference text's, or is empty if it is only known to be another.
    `unread` are the ids of entries of the source that could not be applied, and whose witnesses are not known.
    The `others` have a variant here that the selection leaves out, and that is more than a spelling.
    Where it is `contested`, two people have corrected the reference text differently.
    `occurrence` counts from 1 if the whole lemma stands several times in its verses.
    """

    start: int
    stop: int
    lemma: Sequence[PrintedWord]
    alternatives: Sequence[Alternative]
    positive: bool = False
    support: Sequence[Support] = ()
    conjecture: bool = False
    notes: Sequence[str] = ()
    collated_with: str | None = None
    unread: Sequence[str] = ()
    others: Sequence[Support] = ()
    contested: bool = False
    occurrence: int = 0


class EditedVerse(NamedTuple):
    """A verse, the entries that begin in it, and the witnesses that are collated in its book but `lacking` here."""

    position: int
    words: Sequence[PrintedWord]
    entries: Sequence[ApparatusEntry]
    lacking: Sequence[str]


class ListedWitness(NamedTuple):
    """A witness, and in words how far it is known in the passage."""

    description: Description
    extent: str


class CriticalEdition(NamedTuple):
    """`groups` has the listed members of each group. `statement` and `credits` are paragraphs of plain text.

    A list of more than `max_sigla` witnesses is shortened, unless that is 0. If all sigla begin with one source's name,
    as `SBLGNT:` does, that `prefix` is not printed.
    """

    title: str
    passage: Passage
    chosen: Chosen
    verses: Sequence[EditedVerse]
    witnesses: Sequence[ListedWitness]
    groups: Mapping[str, Sequence[str]]
    statement: Sequence[str]
    credits: Sequence[str]
    max_sigla: int
    prefix: str = ""
