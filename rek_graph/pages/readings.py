"""What a witness's lines say of the reference text: which words they show, and the readings that differ.

Only accepted lines give words. One in review whose likeliest text differs from a firm word casts doubt on that word.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, takewhile
from operator import not_
from typing import NamedTuple

from rek_graph.edition.readings.differences import own_lemma, rearranged
from rek_graph.edition.readings.kinds import classify
from rek_graph.edition.readings.lemmas import Citation, Hand, Kind, Lemma, Reading
from rek_graph.edition.sources import Source, SourceKind
from rek_graph.edition.testimony.book import WitnessBook
from rek_graph.edition.testimony.precedence import shows
from rek_graph.edition.witness import Spot
from rek_graph.model.aligner.readings import pair_words
from rek_graph.model.alphabets import HEBREW
from rek_graph.model.positions import STEP, book_of, verse_id, verse_of
from rek_graph.pages.laying import Laid, OnLine

_Difference = tuple[int, int, str | None, Spot]


class FromPages(NamedTuple):
    """`paged` has a bit for each word of a verse that the pages show. Each of the `lemmas` was read at a spot."""

    paged: Mapping[int, int]
    lemmas: Sequence[tuple[Lemma, Spot]]


class _Piece(NamedTuple):
    """The pages' `words` for the reference words from `start` to `stop`.

    If they are not `shown` whole, all that is known is that they differ from what is cited, at the one word given.
    """

    start: int
    stop: int
    words: Sequence[tuple[str, Spot]]
    shown: bool


def read_from_pages(laid: Laid) -> FromPages:
    """Most verses are cited for nothing and stand on the pages as they do in the reference text, and take no words."""
    accepted = [(line, runs) for line, runs in laid.lines if line.truth]
    closer = {
        run.verse
        for line, runs in accepted
        for run in runs
        if line.truth != line.aligned or line.corrected or run.verse in laid.books[book_of(run.verse)].cited
    }
    suspected = _suspected(laid)
    closer |= suspected.keys()
    paged: dict[int, int] = defaultdict(int)
    for _, runs in accepted:
        for verse, start, stop in runs:
            paged[verse] |= 0 if verse in closer else (1 << stop) - (1 << start)
    found = laid.by_verse(pair for pair in accepted if any(run.verse in closer for run in pair[1]))
    lemmas: list[tuple[Lemma, Spot]] = []
    for verse in sorted(closer):
        book = laid.books[book_of(verse)]
        pieces = list(_pieces(book, verse, found.get(verse, {})))
        differing: list[_Difference] = [
            (start, stop, None, words[0][1]) for start, stop, words, shown in pieces if not shown
        ]
        for piece in _joined([piece for piece in pieces if piece.shown]):
            paged[verse] |= (1 << piece.stop - verse - 1) - (1 << piece.start - verse - 1)
            differing += _differences(book.base.words(piece.start, piece.stop).split(), piece)
        differing += (
            (at, at + 1, None, spot) for at, spot in suspected.get(verse, {}).items() if not shows(paged, at, at + 1)
        )
        lemmas += (_lemma(book, verse, number, *one) for number, one in enumerate(differing, 1))
    return FromPages({verse: bits for verse, bits in paged.items() if bits}, lemmas)


def _suspected(laid: Laid) -> Mapping[int, Mapping[int, Spot]]:
    """By verse, the positions of the firm words that a line in review seems to have otherwise."""
    found: dict[int, dict[int, Spot]] = defaultdict(dict)
    for line, runs in laid.lines:
        for verse, at, spot in () if line.truth else laid.departures(line, runs):
            word = laid.books[book_of(verse)].verse(verse, Hand.PRESENT).words[at]
            if not word.uncertain:
                found[verse_of(word.position)].setdefault(word.position, spot)
    return found


def _lemma(
    book: WitnessBook, verse: int, number: int, start: int, stop: int, new: str | None, spot: Spot
) -> tuple[Lemma, Spot]:
    """Without `new` words, all that is known is that the page differs from what is cited."""
    source, old = Source(SourceKind.PAGES, book.siglum), book.base.words(start, stop)
    kind, printed = (Kind.UNRESOLVED, "otherwise") if new is None else (classify(old, new), new or "om.")
    name = f"{verse_id(verse)}#{source.id}#{number}.1"
    reading = Reading(name, start, stop, kind, new or "", printed, (Citation(book.siglum),))
    lemma = own_lemma(source, reading, old, number, spot.page)
    return lemma._replace(printed=f"{lemma.printed}, page {spot.page}, line {spot.line}"), spot


def _pieces(book: WitnessBook, verse: int, found: Mapping[int, OnLine]) -> Iterator[_Piece]:
    """The words of a citation count as shown only all together, and only if it stays within the verse."""
    passed, nothing = 0, OnLine((), False)
    for start, stop, changes, words in book.segments(verse, Hand.PRESENT):
        own = [found.get(at, nothing) for at in range(passed, passed + len(words))]
        first, last = (
            min((one.start for one in changes), default=start),
            max((one.stop for one in changes), default=stop),
        )
        inside = verse_of(first) == verse and last - verse <= STEP
        if not changes:
            yield from (_Piece(at, at + 1, *one) for at, one in enumerate(own, start) if one.shown)
        elif inside and not own:  # an omission is shown by the words on both sides, or refuted by a word more beside it
            beside = [found.get(at, nothing) for at in (passed - 1, passed)]
            if all(one.shown for one in beside) or any(one.shown and len(one.words) > 1 for one in beside):
                yield _Piece(start, stop, (), True)
        elif inside and all(one.shown for one in own):
            yield _Piece(start, stop, [word for one in own for word in one.words], True)
        elif any(
            one.shown and [text for text, _ in one.words] != [word.text] for one, word in zip(own, words, strict=True)
        ):
            seen = [word for one in own if one.shown for word in one.words]
            yield from [_Piece(first, last, seen[:1], False)] if seen else ()
        passed += len(words)


def _joined(pieces: Sequence[_Piece]) -> list[_Piece]:
    """Pieces that follow one another are compared with the reference text as one."""
    runs: list[_Piece] = []
    for piece in pieces:
        if runs and runs[-1].stop == piece.start:
            runs[-1] = runs[-1]._replace(stop=piece.stop, words=[*runs[-1].words, *piece.words])
        else:
            runs.append(piece)
    return [run for run in runs if run.words]


def _differences(reference: Sequence[str], piece: _Piece) -> Iterator[_Difference]:
    """An omission was read where the word before it was, or else the word after."""
    texts = [text for text, _ in piece.words]
    if texts == list(reference):
        return
    shares: list[list[str]] = [[] for _ in reference]
    spots, last, at = dict[int, Spot](), 0, 0
    for (text, spot), (index, _) in zip(piece.words, pair_words(reference, texts), strict=True):
        last = max(index, last)
        shares[last].append(text)
        spots.setdefault(last, spot)
    while at < len(reference):
        stop = at + 1
        if shares[at] != [reference[at]]:
            omitted = len(list(takewhile(not_, shares[at:])))
            # Words that have changed places may be spelled otherwise too.
            skeletons = ([*map(HEBREW.skeleton, words)] for words in (reference[at:], *shares[at:]))
            moved = rearranged(reference[at:], shares[at:]) or rearranged(next(skeletons), skeletons)
            stop = at + (moved or omitted or 1)
            spot = spots[max((before for before in spots if before <= at), default=min(spots))]
            yield piece.start + at, piece.start + stop, " ".join(chain.from_iterable(shares[at:stop])), spot
        at = stop
