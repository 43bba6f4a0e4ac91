"""Laying a transcription over the reference text, word for word."""

import logging
from collections.abc import Mapping, Sequence
from itertools import accumulate, chain, pairwise
from typing import NamedTuple

from rapidfuzz.distance import Indel

from rek_graph.edition.readings.lemmas import LOST_LETTER, Hand
from rek_graph.errors import InputError
from rek_graph.model.aligner.columns import pair
from rek_graph.model.alphabets import HEBREW
from rek_graph.model.positions import STEP
from rek_graph.model.text import Reference
from rek_graph.study.collate.lacunae import alike, pair_around_lacunae, without_lookalikes
from rek_graph.study.collate.words import Text
from rek_graph.study.transcriptions.leiden import LACUNA, TranscribedWord, rejoined
from rek_graph.study.transcriptions.losses import left_open, lies_between, nearby, spelling_apart
from rek_graph.study.transcriptions.transcription import Transcription

LEAST_AGREEMENT = 0.5
"""The share of a transcription's words that must be the reference text's, spelling apart."""

_log = logging.getLogger(__name__)
_Pairs = list[tuple[int, int]]

Share = list[TranscribedWord] | None
"""The witness's words that stand for one reference word, with any that it adds there. None is unknown."""


class PlacedText(NamedTuple):
    """A share for each word of each verse of the reference text, and how many surviving words found no place.

    `lines` has for each share the line of the file on which it stands, or would stand. `first` has the first hand's
    shares, if the witness was corrected.
    """

    verses: Mapping[int, Sequence[Share]]
    lines: Mapping[int, Sequence[int]]
    unplaced: int
    renumbered: bool = False
    first: Mapping[int, Sequence[Share]] | None = None


def place(transcription: Transcription, reference: Reference) -> PlacedText:
    """Verse numbers are followed if the reference text has them all; otherwise the words find their own verses."""
    first = _place(transcription, reference, Hand.FIRST).verses if transcription.corrected else None
    return _place(transcription, reference, Hand.PRESENT)._replace(first=first)


def _place(transcription: Transcription, reference: Reference, hand: Hand) -> PlacedText:
    """A verse may begin or end in an unmarked loss if the copy is damaged anywhere, or breaks off beside it."""
    if not transcription.numbered:
        return _place_running(transcription.running(hand), reference)
    verses = transcription.verses(hand)
    if not verses.keys() <= reference.keys():
        return _place_running(_joined(verses, reference), reference)._replace(renumbered=True)
    verses = {at: (rejoined(words, reference[at]), line) for at, (words, line) in verses.items()}
    every = [word for words, _ in verses.values() for word in words]
    damaged, order = any(word.broken for word in every), list(reference)
    emptied = transcription.corrected and not all(words for words, _ in verses.values())
    others = transcription.verses(Hand.PRESENT if hand is Hand.FIRST else Hand.FIRST) if emptied else verses
    placed: dict[int, Sequence[Share]] = {at: [None] * len(words) for at, words in reference.items()}
    lines = {}
    for before, at, after in zip(order[:1] + order, order, order[1:] + order[-1:], strict=False):
        if at in verses:
            words, line = verses[at]
            ends = (damaged or other not in verses for other in (before, after))
            head, tail = _open_ends(words or others[at][0], reference[at], *ends)
            shares, _ = _shares([*[LACUNA] * head, *words, *[LACUNA] * tail], reference[at])
            placed[at], lines[at] = shares, [line] * len(shares)
    return PlacedText(placed, lines, _unplaced(every, placed))


def _open_ends(words: Sequence[TranscribedWord], base: Sequence[str], head: bool, tail: bool) -> tuple[bool, bool]:
    """Whether a lacuna stands at each of these ends: it does unless the words plainly reach it."""
    keys = [word.restored for word in words if word.restored]
    if not words or not (head or tail):
        return False, False
    reached = {j for i, j in pair(keys, base) if alike(keys[i], base[j])}
    return head and 0 not in reached, tail and len(base) - 1 not in reached


def checked_placing(transcription: Transcription, reference: Reference) -> PlacedText:
    """Where the transcription's words stand, provided that it is a copy of this book."""
    placing = place(transcription, reference)
    words, agreeing = placing.unplaced, 0
    for verse, shares in placing.verses.items():
        for word, share in zip(reference[verse], shares, strict=True):
            words += sum(not own.lost for own in share or ())
            agreeing += any(_fits(own, word) for own in share or ())
    if agreeing < LEAST_AGREEMENT * words or not words:
        message = f"only {agreeing:,} of its {words:,} words fit {transcription.book}; check the book and the numbers"
        if placing.unplaced and not transcription.numbered:
            message = f"only {agreeing:,} of its {words:,} words fit just one place in {transcription.book}"
            message += "; check the book, or give verse numbers"
        raise InputError(transcription.file, message if words else "no letter of it survives")
    if placing.renumbered:
        _log.warning("%s: its verse numbers are not the reference text's, which are used instead", transcription.file)
    if placing.unplaced:
        _log.warning(
            "%s: %d words between lacunae are too few to place, or fit several places",
            transcription.file,
            placing.unplaced,
        )
    return placing


def _fits(written: TranscribedWord, word: str) -> bool:
    if not written.broken:
        return HEBREW.skeleton(written.text) == HEBREW.skeleton(word)
    return not written.lost and all(
        piece in HEBREW.skeleton(word) for piece in HEBREW.skeleton(written.text).split(LOST_LETTER)
    )


def _place_running(words: Sequence[TranscribedWord], reference: Reference) -> PlacedText:
    words = rejoined(words, base := list(chain.from_iterable(reference.values())))
    shares, lines = _shares([LACUNA, *words, LACUNA], base, running=True)
    starts = accumulate(map(len, reference.values()), initial=0)
    spans = {at: slice(*ends) for at, ends in zip(reference, pairwise(starts), strict=True)}
    placed = {at: shares[span] for at, span in spans.items()}
    return PlacedText(placed, {at: lines[span] for at, span in spans.items()}, _unplaced(words, placed))


def _unplaced(words: Sequence[TranscribedWord], placed: Mapping[int, Sequence[Share]]) -> int:
    found = (word for shares in placed.values() for share in shares for word in share or ())
    return sum(not word.lost for word in words) - sum(not word.lost for word in found)


def _joined(verses: Mapping[int, tuple[Sequence[TranscribedWord], int]], reference: Reference) -> list[TranscribedWord]:
    """The verses as one text, with a lacuna wherever their numbers skip, and between all those of a damaged copy."""
    damaged = any(word.broken for words, _ in verses.values() for word in words)
    joined: list[TranscribedWord] = []
    last = 0
    for at, (words, _) in verses.items():
        next_chapter = last - last % STEP**2 + STEP**2 + STEP
        if damaged or (at != last + STEP and (at != next_chapter or last + STEP in reference)):
            joined.append(LACUNA)
        joined += words
        last = at
    return joined


def _shares(
    written: Sequence[TranscribedWord], base: Sequence[str], *, running: bool = False
) -> tuple[list[Share], list[int]]:
    """The share of each word of the base, and its line. Restorations help to align, and are then dropped."""
    words = [word for word in written if word.restored]
    if [word.restored for word in written] == list(base) and not any(any(word.open_ends) for word in words):
        return [None if word.lost else [word] for word in words], [word.line for word in words]
    counts = accumulate(bool(word.restored) for word in written)
    marks = frozenset[int](count for count, word in zip(counts, written, strict=True) if not word.restored)
    marks |= {at + side for at, word in enumerate(words) for side in (0, 1) if word.open_ends[side]}
    keys = [HEBREW.medial(word.restored) for word in words]
    # Any line of a damaged copy may end in an unmarked loss, and is taken to do so where words are missing.
    torn = running and any(word.broken for word in written[1:-1])
    breaks = {at for at, (a, b) in enumerate(pairwise(words), 1) if torn and a.line != b.line} - marks
    text, medial = Text(keys, marks | breaks), list(map(HEBREW.medial, base))
    pairs, lacunae = pair_around_lacunae(text, medial)
    pairs = without_lookalikes(text, medial, pairs) if running else pairs
    whole = {
        at for (i, j), (k, m) in pairwise(pairs) if m - j <= k - i for at in breaks.intersection(range(i + 1, k + 1))
    }
    lacunae = [at for at in lacunae if at not in whole]
    pairs = _with_exchanges(_with_broken_edges(pairs, words, lacunae, len(base)), len(words), lacunae, len(base))
    partner, (doubted, hidden) = dict(pairs), left_open(words, keys, medial, pairs, lacunae)
    words = [word._replace(doubtful=True) if i in doubted else word for i, word in enumerate(words)]
    found: list[list[TranscribedWord]] = [[] for _ in base]
    for start, stop in pairwise([0, *lacunae, len(words)]):
        # An added word goes with the word before it, or with the next if it opens a stretch or is a part of that.
        if (at := next((partner[i] for i in range(start, stop) if i in partner), None)) is not None:
            for i in range(start, stop):
                if i in partner:
                    at = partner[i]
                elif i + 1 < stop and i + 1 in partner and _begins(keys[i], keys[i + 1], medial[partner[i + 1]]):
                    at = partner[i + 1]
                if not words[i].lost or not (found[at] and found[at][-1].broken):
                    found[at].append(words[i])
                if i not in partner and (words[i].broken or i in doubted):
                    # A word that may stand here is not omitted from its own place nearby.
                    hidden.update(j for j in nearby(at, base) if spelling_apart(base[j]) == spelling_apart(keys[i]))
            # A lacuna in which no reference word is missing may have held an addition.
            if partner.get(stop) == at + 1 and not (words[stop - 1].broken or words[stop].broken):
                found[at].append(LACUNA)
    shares: list[Share] = [
        None if all(word.lost for word in share) and (share or at in hidden) else share
        for at, share in enumerate(found)
    ]
    line_of = {at: words[i].line for i, at in pairs}
    lines = accumulate(
        range(len(base)), lambda before, at: line_of.get(at, before), initial=words[0].line if words else 0
    )
    return shares, list(lines)[1:]


def _begins(piece: str, rest: str, word: str) -> bool:
    """Whether a word is no less like two that are written apart than like the second alone."""
    return Indel.distance(piece + rest, word) <= Indel.distance(rest, word)


def _with_exchanges(pairs: _Pairs, count: int, lacunae: Sequence[int], length: int) -> _Pairs:
    """Words that stand where others are missing, with no lacuna between their neighbours, replace those."""
    added: _Pairs = []
    for (i, j), (next_i, next_j) in pairwise([(-1, -1), *pairs, (count, length)]):
        if not lies_between(lacunae, i, next_i):
            added += zip(range(i + 1, next_i), range(j + 1, next_j), strict=False)
    return sorted([*pairs, *added])


def _with_broken_edges(pairs: _Pairs, words: Sequence[TranscribedWord], lacunae: Sequence[int], length: int) -> _Pairs:
    """A broken word at a lacuna's edge has too few letters to be known by, and is taken for the next word there."""
    edges, added = set(lacunae), []
    for (i, j), (next_i, next_j) in pairwise([(-1, -1), *pairs, (len(words), length)]):
        if 0 <= i < next_i - 1 and j + 1 < next_j and words[i + 1].broken and i + 2 in edges and i + 1 not in edges:
            i, j = i + 1, j + 1
            added.append((i, j))
        free = i + 1 < next_i < len(words) and j + 1 < next_j
        if free and words[next_i - 1].broken and next_i - 1 in edges and next_i not in edges:
            added.append((next_i - 1, next_j - 1))
    return sorted([*pairs, *added])
