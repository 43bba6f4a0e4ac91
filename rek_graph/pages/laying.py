"""Laying a witness's aligned lines over the text that its other sources give it, word by word."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property
from itertools import pairwise
from typing import NamedTuple

from rapidfuzz.distance import LCSseq, Levenshtein

from rek_graph.edition.readings.lemmas import Hand
from rek_graph.edition.testimony.book import WitnessBook
from rek_graph.edition.witness import Spot
from rek_graph.model.aligner.readings import pair_words
from rek_graph.model.positions import book_of
from rek_graph.pages.align.customs import Custom, meant
from rek_graph.pages.align.lines import AlignedLine, LineStatus
from rek_graph.pages.align.objections import Objection
from rek_graph.pages.page import page_order

SAME_PASSAGE = 0.5
"""A correction that is less like its aligned words than this shows that the line was misplaced."""
NEIGHBOURS = 3
"""A word that a person added at a line's end belongs to the next line if it is among so many that follow."""
_MAY_BE_ELSEWHERE = frozenset({Objection.SEVERAL_PLACES, Objection.ISOLATED, Objection.UNLIKE, Objection.REJECTED})


class LaidRun(NamedTuple):
    """The words of a verse's present text from `start` to `stop`, counted from 0."""

    verse: int
    start: int
    stop: int


class OnLine(NamedTuple):
    """What a line has in place of one word: no word, one or several. Unless it is `shown`, that is no evidence."""

    words: Sequence[tuple[str, Spot]]
    shown: bool


class Laid:
    """Some books of a witness, without what its pages say, and the `lines` with the words that each lies on.

    Accepted lines come first, and among them a person's. The first to claim a word has it.
    """

    def __init__(self, books: Sequence[WitnessBook], lines: Iterable[AlignedLine]) -> None:
        self.books = {book.base.book: book for book in books}
        self.words = cache(self._words)
        self._following = dict(pairwise(verse for book in books for verse in book.full_order(Hand.PRESENT)))
        self._preceding = {after: before for before, after in self._following.items()}
        order = cache(page_order)
        placed = sorted(
            filter(is_placed, lines),
            key=lambda line: (line.status is not LineStatus.ACCEPTED, not line.corrected, order(line.page), line.line),
        )
        self.lines = [(line, runs) for line in placed if (runs := self._runs(line))]

    def on_line(self, line: AlignedLine, runs: Sequence[LaidRun]) -> Iterator[tuple[int, int, OnLine]]:
        """For each of the words that a line lies on: its verse, its number there, and what the line has for it."""
        aligned, own = line.aligned.split(), self._read(line, runs) if line.truth else None
        own = own or [OnLine([(word, Spot(line.page, line.line, at))], False) for at, word in enumerate(aligned)]
        return ((verse, at, one) for (verse, at), one in zip(_places(runs), own, strict=True))

    def by_verse(self, lines: Iterable[tuple[AlignedLine, Sequence[LaidRun]]]) -> Mapping[int, Mapping[int, OnLine]]:
        """What some of the lines have, by verse and by the number of the word."""
        found: dict[int, dict[int, OnLine]] = defaultdict(dict)
        for line, runs in lines:
            for verse, at, one in self.on_line(line, runs):
                found[verse].setdefault(at, one)
        return found

    def departures(self, line: AlignedLine, runs: Sequence[LaidRun]) -> Iterator[tuple[int, int, Spot]]:
        """The verse, number and spot of each word for which a line's likeliest text has something else."""
        own = self._read(line, runs) if meant(line.written) else None
        for number, ((verse, at), one) in enumerate(zip(_places(runs), own or (), strict=False)):
            if one.shown and [text for text, _ in one.words] != [self.words(verse)[at]]:
                yield verse, at, Spot(line.page, line.line, number)

    def _words(self, verse: int) -> Sequence[str]:
        book = self.books.get(book_of(verse))
        if book is None or verse not in book.cited:
            return book.base.reference.get(verse, ()) if book else ()
        return [word.text for word in book.verse(verse, Hand.PRESENT).words]

    def _runs(self, line: AlignedLine) -> list[LaidRun]:
        """None if the text has changed under the line."""
        runs, found, wanted = [], list[str](), line.aligned.split()
        verse, start = line.verse, line.offset
        while verse and len(found) < len(wanted):
            words = self.words(verse)[start : start + len(wanted) - len(found)]
            runs.append(LaidRun(verse, start, start + len(words)))
            found += words
            verse, start = self._following.get(verse, 0), 0
        return runs if found == wanted else []

    @cached_property
    def _taken(self) -> set[tuple[int, int]]:
        return {place for _, runs in self.lines for place in _places(runs)}

    def _beside(self, runs: Sequence[LaidRun]) -> list[dict[tuple[int, int], str]]:
        """The few words before a line, and those after it, by their places."""
        (first, start, _), (last, _, stop) = runs[0], runs[-1]

        def words(verse: int | None) -> list[tuple[tuple[int, int], str]]:
            return [((verse, at), word) for at, word in enumerate(self.words(verse))] if verse else []

        before = words(self._preceding.get(first)) + words(first)[:start]
        after = words(last)[stop:] + words(self._following.get(last))
        return [dict(before[-NEIGHBOURS:]), dict(after[:NEIGHBOURS])]

    def _read(self, line: AlignedLine, runs: Sequence[LaidRun]) -> list[OnLine] | None:
        words, written = line.aligned.split(), line.written
        if line.corrected and Levenshtein.normalized_similarity(meant(written), line.aligned) < SAME_PASSAGE:
            return None
        tokens = [(one, Spot(line.page, line.line, at)) for at, one in enumerate(written) if one.word]
        if line.corrected:
            before, after = self._beside(runs)
            for end, beside in ((0, before), (-1, after)):
                foreign = set(beside.values()) - set(words[:: end or 1][:NEIGHBOURS])
                while len(tokens) > 1 and tokens[end][0].word in foreign:
                    del tokens[end]
            typed = [one.word for one, _ in tokens]
            added = Counter(typed) - Counter(words)
            # A word that stands beside the line, and on no other, has only moved, and would be given twice.
            moved = (place for place, word in (before | after).items() if word in added)
            if _is_scrambled(typed, words) or any(place not in self._taken for place in moved):
                return None
        own: list[list[tuple[str, Spot]]] = [[] for _ in words]
        broken, last = set(), 0
        for (one, spot), (index, _) in zip(tokens, pair_words(words, [one.word for one, _ in tokens]), strict=True):
            last = max(index, last)  # a line's words keep their order, so one that has moved back is added here
            own[last].append((one.word, spot))
            broken |= {last} if one.custom is Custom.BROKEN else set()
        # A word that is missing at a line's end may stand on the next, and one beside a hole may have been in it.
        filled = [at for at, some in enumerate(own) if some]
        intact = not any(one.custom is Custom.BROKEN for one in written)
        whole = sorted(words) == sorted(one.word for one, _ in tokens)
        return [
            OnLine(some, at not in broken if some else whole or (intact and filled[0] < at < filled[-1]))
            for at, some in enumerate(own)
        ]


def _is_scrambled(typed: Sequence[str], words: Sequence[str]) -> bool:
    """Whether more words have moved than one transposition explains, which leaves at least half in their order."""
    return 2 * LCSseq.similarity(typed, words) < (Counter(typed) & Counter(words)).total()


def _places(runs: Sequence[LaidRun]) -> Iterator[tuple[int, int]]:
    return ((verse, at) for verse, start, stop in runs for at in range(start, stop))


def speaks(line: AlignedLine) -> bool:
    """Whether a line bears on its witness's text: it is accepted, or it is surely placed and seems to differ."""
    suspect = not line.truth and line.best != line.aligned and line.objection not in _MAY_BE_ELSEWHERE
    return (bool(line.truth) or suspect) and is_placed(line)


def is_placed(line: AlignedLine) -> bool:
    """Whether a line has a place in the text as it now stands."""
    return bool(line.verse and line.aligned) and not line.stale and line.status is not LineStatus.UNPLACED
