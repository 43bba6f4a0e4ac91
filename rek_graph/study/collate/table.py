"""A collation: each place of the text, with what each witness has there."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from enum import StrEnum
from functools import cache
from itertools import accumulate
from types import MappingProxyType
from typing import NamedTuple

from rek_graph.edition.witness import Evidence
from rek_graph.errors import RekError
from rek_graph.model.aligner.columns import align
from rek_graph.model.normalising import plainest
from rek_graph.model.sigla import siglum_order
from rek_graph.pages.page import right_to_left
from rek_graph.study.collate.moves import find_moves
from rek_graph.study.collate.words import EXACT, Comparison, Text, split

MAX_WITNESSES = 1000
MAX_WORDS = 500_000
"""In one text."""
MAX_CELLS = 20_000_000
"""Places times witnesses."""


class State(StrEnum):
    """How a witness stands to the others at one place."""

    AGREES = "agrees"
    """It has the prevailing reading: the word, or the lack of one, that more witnesses have than any other."""
    DIFFERS = "differs"
    OMITS = "omits"
    UNKNOWN = "unknown"


class Cell(NamedTuple):
    """What one witness has at one place. `text` is the word as written, and is empty where none is there or known.

    Cells of one place that count as the same share a `reading`, numbered from 0 for the commonest; an unknown cell
    has none, and its `text` is what is left of a broken word.
    A transposed word has in `moved` the number, from 0, of the place where the others have it.
    `evidence` is filled for a word that was rebuilt from the apparatus, and for an omission that is doubtful.
    """

    text: str
    state: State
    reading: int | None
    evidence: Evidence | None = None
    moved: int | None = None


UNKNOWN = Cell("", State.UNKNOWN, None, Evidence.UNKNOWN)
CollatedPlace = tuple[Cell, ...]


class Section(NamedTuple):
    """A verse, a sentence or a whole text. Each place has a cell for each witness."""

    label: str
    places: Sequence[CollatedPlace]


class VerseOrder(NamedTuple):
    """A witness has some verses, given by their ids, in this order, which is not the reference text's."""

    witness: str
    verses: tuple[str, ...]
    doubtful: bool


class Collation(NamedTuple):
    """Witnesses in the order of their sigla, and their texts side by side.

    `orders` has, by the label of a verse, the witnesses in which it stands in another order.
    """

    witnesses: Sequence[str]
    sections: Sequence[Section]
    orders: Mapping[str, Sequence[VerseOrder]] = MappingProxyType({})

    @property
    def right_to_left(self) -> bool:
        """Whether the script runs from right to left, to judge by a sample of the words."""
        places = [place for section in self.sections for place in section.places]
        return right_to_left("".join(cell.text for place in places[:: len(places) // 100 + 1] for cell in place))


def collate(texts: Mapping[str, str], comparison: Comparison = EXACT) -> Collation:
    """Align whole texts, given by name."""
    witnesses = in_order(list(texts))
    divided = []
    for name in witnesses:
        divided.append(split(texts[name], comparison))
        check_size(len(divided[-1].words), len(witnesses))
    return Collation(witnesses, [section("", divided, comparison)])


def in_order(witnesses: Sequence[str]) -> list[str]:
    """The names as a collation lists them."""
    if not 2 <= len(witnesses) <= MAX_WITNESSES:
        raise RekError(f"a collation takes from 2 to {MAX_WITNESSES:,} different texts, not {len(witnesses):,}")
    return sorted(witnesses, key=lambda name: (siglum_order(name), name))


def section(label: str, texts: Sequence[Text], comparison: Comparison, reference: Sequence[str] = ()) -> Section:
    """Align texts. Those rebuilt from an apparatus need the `reference` words that they were rebuilt on."""
    longest = max(len(text.words) for text in texts)
    check_length(longest)
    check_size(longest, len(texts))
    *aligned, base = align([*(text.words for text in texts), reference])
    numbers = {column: number for number, column in enumerate(sorted(set().union(*aligned)))}
    check_size(len(numbers), len(texts))
    omissible = {at: numbers[column] for at, column in enumerate(base) if column in numbers}
    aligned = [[numbers[column] for column in columns] for columns in aligned]
    rows = [_row(text, columns, len(numbers), omissible) for text, columns in zip(texts, aligned, strict=True)]
    judged = [_judge(words, comparison) for words in zip(*rows, strict=True)]
    places = [list(cells) for cells, _ in judged]
    _mark_moves(places, rows, [prevailing for _, prevailing in judged])
    with_evidence = cache(lambda cell, evidence: cell._replace(evidence=evidence))
    for witness, (text, columns) in enumerate(zip(texts, aligned, strict=True)):
        for at in text.broken:
            places[columns[at]][witness] = UNKNOWN._replace(text=text.words[at])
        for column, evidence in zip(columns, text.evidence or (), strict=False):
            places[column][witness] = with_evidence(places[column][witness], evidence)
        for column in _gaps(text, omissible, Evidence.DOUBTFUL):
            if rows[witness][column] == "":
                places[column][witness] = with_evidence(places[column][witness], Evidence.DOUBTFUL)
    return Section(label, list(map(tuple, places)))


def check_length(words: int) -> None:
    """Refuse a text that would take too long to align."""
    if words > MAX_WORDS:
        raise RekError(f"a text has {words:,} words, and the limit is {MAX_WORDS:,}; collate it in parts")


def check_size(places: int, witnesses: int) -> None:
    """Refuse a table that would not fit in memory."""
    if places * witnesses > MAX_CELLS:
        raise RekError(f"the table would have over {MAX_CELLS:,} cells; collate fewer texts or a shorter passage")


def _row(text: Text, columns: Sequence[int], width: int, omissible: Mapping[int, int]) -> list[str | None]:
    """The text's word in each column: empty where it has none, and None where that is not known."""
    row: list[str | None] = [""] * width
    for column in _gaps(text, omissible, Evidence.UNKNOWN):
        row[column] = None
    for column, word in zip(columns, text.words, strict=True):
        row[column] = word
    for column, evidence in zip(columns, text.evidence or (), strict=False):
        if evidence is Evidence.UNKNOWN:
            row[column] = None
    for at in text.broken:
        row[columns[at]] = None
    # A rebuilt text keeps the reference words that it is not known to omit.
    omitted = set() if text.evidence is None else set(omissible.values())
    for after in text.lacunae:
        for column in range(columns[after - 1] + 1 if after else 0, columns[after] if after < len(columns) else width):
            if column not in omitted:
                row[column] = None
    return row


def _gaps(text: Text, omissible: Mapping[int, int], wanted: Evidence) -> list[int]:
    return [omissible[at] for at, evidence in text.gaps if evidence is wanted and at in omissible]


def _judge(words: Sequence[str | None], comparison: Comparison) -> tuple[Iterator[Cell], str]:
    """The cells of one place, and a word of its commonest reading, which in a tie is a word before a gap."""
    counts = {word: count for word, count in Counter(words).items() if word is not None}
    groups: list[list[str]] = []
    for word in sorted(counts, key=lambda word: (-counts[word], word)):
        for group in groups:
            if word and group[0] and comparison.same(comparison.key(word), comparison.key(group[0])):
                group.append(word)
                break
        else:
            groups.append([word])
    ranked = sorted((-sum(counts[word] for word in group), not group[0], group) for group in groups)
    tied = len(ranked) > 1 and ranked[0][0] == ranked[1][0]
    cells: dict[str | None, Cell] = {None: UNKNOWN}
    for reading, (*_, group) in enumerate(ranked):
        for word in group:
            state = State.AGREES if not reading and not tied else State.DIFFERS if word else State.OMITS
            cells[word] = Cell(word, state, reading)
    return map(cells.__getitem__, words), ranked[0][2][0] if ranked else ""


def _mark_moves(places: list[list[Cell]], rows: Sequence[Sequence[str | None]], commonest: Sequence[str]) -> None:
    """A word is moved if a witness has it against the prevailing reading, and lacks it nearby where others have it."""
    before = dict(enumerate(accumulate(map(bool, commonest), initial=0)))
    for witness, row in enumerate(rows):
        odd = [at for at, place in enumerate(places) if place[witness].state in (State.DIFFERS, State.OMITS)]
        surplus, missing = {}, {}
        for at in odd:
            own = plainest(row[at] or "")
            rivals = (cell for cell in places[at] if cell.text and plainest(cell.text) != own)
            rival = min(rivals, key=lambda cell: (cell.reading, cell.text), default=None)
            if own and (rival or not all(cell.text or cell is UNKNOWN for cell in places[at])):
                surplus[at] = own
            if rival and (rival.reading == 0 or places[at][witness].reading == 0):
                missing[at] = plainest(rival.text)
        for at, source in find_moves(surplus, missing, before).items():
            places[at][witness] = places[at][witness]._replace(moved=source)
