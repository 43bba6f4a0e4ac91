"""Mapping mentions from a treebank's words onto the tokens of the reference text."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from rapidfuzz.distance import LCSseq, Levenshtein

from rek_graph.entities.annotation import Annotation, Fit, Mention, Reach, Sentence
from rek_graph.entities.pairing import LEAST_SIMILARITY, match_words
from rek_graph.model.aligner.differences import carry_boundary
from rek_graph.model.alphabets import HEBREW
from rek_graph.model.positions import verse_of
from rek_graph.model.text import Token

Verses = Mapping[int, Sequence[Token]]
"""Tokens by the position of their verse."""

LEAST_SHARE = 0.5
"""Where less of a sentence is found, its few common words are taken for chance."""
SHIFTS = (1, -1, 2, -2)
"""How many verses away a sentence is sought where editions number differently."""
SHIFTED_SHARE = 0.85

_BEST_FIRST = list(Fit)


class _Counterpart(NamedTuple):
    """What a written word corresponds to. `source` holds it from `offset` on, and is more only if it was divided."""

    source: str
    offset: int
    tokens: Sequence[tuple[int, int, str]]  # each one's place in the run of verses, its position and its text
    fit: Fit


class _Piece(NamedTuple):
    place: int
    position: int
    text: str
    start: int
    stop: int


def map_mentions(annotation: Annotation, verses: Verses) -> list[Mention]:
    """The annotation's mentions, each with its extent in these verses."""
    order = sorted(verses)
    mentioned = {mention.sentence for mention in annotation.mentions}
    counterparts: dict[tuple[int, int], _Counterpart] = {}
    for run in _runs(annotation.sentences):
        if any(sentence.position in mentioned for sentence in run):
            counterparts.update(_counterparts(run, verses, order))
    sentences = {sentence.position: sentence for sentence in annotation.sentences}
    return [m._replace(extent=_extent(m, sentences[m.sentence], counterparts)) for m in annotation.mentions]


def _runs(sentences: Sequence[Sentence]) -> list[list[Sentence]]:
    """Sentences that share a verse are paired with its tokens together."""
    runs: list[list[Sentence]] = []
    for sentence in sentences:
        if not runs or verse_of(sentence.position) > runs[-1][-1].last_verse:
            runs.append([])
        runs[-1].append(sentence)
    return runs


def _counterparts(
    run: Sequence[Sentence], verses: Verses, order: Sequence[int]
) -> Iterator[tuple[tuple[int, int], _Counterpart]]:
    places = [(sentence.position, at) for sentence in run for at, word in enumerate(sentence.written) if word]
    words = [word for sentence in run for word in sentence.written if word]
    own = range(bisect_left(order, verse_of(run[0].position)), bisect_right(order, run[-1].last_verse))
    found = [
        (at, token)
        for verse in _find_verses(words, own, verses, order)
        for at, token in enumerate(verses[verse], verse + 1)
    ]
    pairs = match_words(words, [token for _, token in found])
    if sum(len(pair.words) for pair in pairs) < LEAST_SHARE * len(words):
        return
    for pair in pairs:
        source = HEBREW.medial("".join(words[at] for at in pair.words))
        tokens = [(at, found[at][0], found[at][1].text) for at in pair.tokens]
        offset = 0
        for at in pair.words:
            yield places[at], _Counterpart(source, offset, tokens, pair.fit)
            offset += len(words[at])


def _find_verses(words: Sequence[str], own: range, verses: Verses, order: Sequence[int]) -> Sequence[int]:
    """The verses that the treebank cites, unless those beside them have its words and they do not."""
    skeletons = list(map(HEBREW.skeleton, words))

    def shifted(shift: int) -> Sequence[int]:
        return order[max(own.start + shift, 0) : max(own.start + shift + max(len(own), abs(shift) and 1), 0)]

    def share(shift: int) -> float:
        tokens = [HEBREW.skeleton(token.text) for verse in shifted(shift) for token in verses[verse]]
        return LCSseq.normalized_similarity(skeletons, tokens)

    if (cited := share(0)) >= SHIFTED_SHARE:
        return shifted(0)
    best = max(SHIFTS, key=share)
    return shifted(best if share(best) >= max(SHIFTED_SHARE, cited + 0.2) else 0)


def _extent(mention: Mention, sentence: Sentence, counterparts: Mapping[tuple[int, int], _Counterpart]) -> Reach:
    lettered = (word for at in mention.words if (word := sentence.words[at]).start < word.stop)
    found: list[list[_Piece]] = []
    fits = set()
    for written, group in groupby(lettered, key=lambda word: word.written):
        parts = list(group)
        counterpart = counterparts.get((sentence.position, written))
        found.append(_pieces(counterpart, parts[0].start, parts[-1].stop) if counterpart else [])
        fits.add(counterpart.fit if counterpart and found[-1] else Fit.SIMILAR)
    if not found or not found[0] or not found[-1]:
        return Reach()
    by_token = groupby((piece for pieces in found for piece in pieces), key=lambda piece: piece.place)
    pieces = [(run := list(same))[0]._replace(stop=run[-1].stop) for _, same in by_token]
    unbroken = len(mention.words) == mention.words[-1] - mention.words[0] + 1
    if unbroken and any(b.place > a.place + 1 for a, b in pairwise(pieces)):
        fits.add(Fit.SIMILAR)
    return Reach(
        max(fits, key=_BEST_FIRST.index),
        tuple(piece.position for piece in pieces),
        pieces[0].start,
        len(pieces[-1].text) - pieces[-1].stop,
        " ".join(piece.text[piece.start : piece.stop] for piece in pieces),
    )


def _pieces(counterpart: _Counterpart, start: int, stop: int) -> list[_Piece]:
    """The letters of the tokens that stand for some letters of a written word."""
    source, offset, tokens, fit = counterpart
    target = HEBREW.medial("".join(text for _, _, text in tokens))
    first, last = (carry_boundary(source, target, offset + at) for at in (start, stop))
    if fit is Fit.SIMILAR:
        # `His son` is like `my son`, but `his` is not `my`.
        similarity = Levenshtein.normalized_similarity(source[offset + start : offset + stop], target[first:last])
        if similarity < LEAST_SIMILARITY:
            return []
    pieces = []
    for place, at, text in tokens:
        if max(first, 0) < min(last, len(text)):
            pieces.append(_Piece(place, at, text, max(first, 0), min(last, len(text))))
        first, last = first - len(text), last - len(text)
    return pieces
