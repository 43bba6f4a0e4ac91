"""Witnesses' texts from the graph, verse by verse, ready to be collated."""

import logging
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from rek_graph.edition.catalogue.passages import verses_id
from rek_graph.edition.names import require_source
from rek_graph.edition.readings.lemmas import LOST_LETTER, Hand
from rek_graph.edition.reference.storage import passage_in, read_references, require_text
from rek_graph.edition.testimony.book import WitnessBook
from rek_graph.edition.testimony.storage import all_sigla, require_reported
from rek_graph.edition.witness import UNSURE, Evidence, VerseStatus, WitnessVerse
from rek_graph.errors import InputError, RekError
from rek_graph.model.positions import verse_id
from rek_graph.pages.witness_texts import read_texts
from rek_graph.store.graph import Reader
from rek_graph.study.collate.table import VerseOrder, check_size
from rek_graph.study.collate.words import Text
from rek_graph.study.transcriptions.leiden import LACUNA
from rek_graph.study.transcriptions.placing import Share, checked_placing
from rek_graph.study.transcriptions.readings import is_lost
from rek_graph.study.transcriptions.transcription import read_transcriptions

_log = logging.getLogger(__name__)


class KnownVerse(NamedTuple):
    """A verse's id, its reference words, and the text of each witness of which something is known there."""

    id: str
    words: Sequence[str]
    texts: Mapping[str, Text]
    orders: Sequence[VerseOrder]


def read_verses(
    reader: Reader,
    sigla: Sequence[str],
    files: Mapping[str, Path],
    passage: str | None,
    hand: Hand,
    assume_complete: bool,
    source: str | None = None,
    every_verse: bool = False,
) -> list[KnownVerse]:
    """The verses that any of these witnesses or files has, or every one, in the order of the reference text."""
    wanted = passage_in(reader, passage) if passage else None
    loaded = require_text(reader, [wanted.book] if wanted else [])
    books = [wanted.book] if wanted else list(loaded)
    source = source and require_source(reader, source)
    plain = set() if source else set(all_sigla(reader))
    stored = {name: name if name in plain else require_reported(reader, name, source) for name in sigla}
    texts = read_texts(reader, list(stored.values()), books, assume_complete, near=wanted, source=source)
    references = read_references(reader, books)
    known: dict[int, dict[str, Text]] = defaultdict(dict)
    orders: dict[int, list[VerseOrder]] = defaultdict(list)
    cells = 0
    for name in sigla:
        for book in texts.books_of(stored[name]):
            for verse in book.verses(hand, wanted):
                known[verse.verse][name] = _text(book, verse, hand)
                orders[verse.verse] += (
                    VerseOrder(name, tuple(change.text.split()), change.doubtful)
                    for change in book.reorderings(verse.verse, hand)
                )
                cells += len(verse.words)
            check_size(cells, 1)
    for name, path in files.items():
        found = [own for own in read_transcriptions(path, wanted and wanted.book) if own.book in references]
        if not found:
            raise InputError(path, f"this file has nothing of {passage or 'the loaded books'}")
        for own in found:
            placing = checked_placing(own, references[own.book])
            for at, shares in ((hand is Hand.FIRST and placing.first) or placing.verses).items():
                if not is_lost(shares) and (not wanted or wanted.holds(at)):
                    known[at][name] = _transcribed(shares, references[own.book][at])
    if not known and not every_verse:
        raise RekError(f"nothing is known of {', '.join([*sigla, *files])} in {passage or 'the loaded books'}")
    verses = {at: words for own in references.values() for at, words in own.items() if not wanted or wanted.holds(at)}
    if wanted and not every_verse and len(known) < len(verses):
        runs = [verses_id(list(run)) for is_known, run in groupby(verses, known.__contains__) if not is_known]
        _log.warning("left out, as none of the texts is known there: %s", ", ".join(runs[:5]) + ", …" * bool(runs[5:]))
    return [
        KnownVerse(verse_id(at), words, known[at], orders[at])
        for at, words in verses.items()
        if every_verse or at in known
    ]


def _text(book: WitnessBook, verse: WitnessVerse, hand: Hand) -> Text:
    """Anywhere in a verse that is only cited, the witness may have added words."""
    evidence = [word.evidence for word in verse.words]
    if book.status(verse.verse) is VerseStatus.CITED:
        lacunae = frozenset(range(len(evidence) + 1))
    else:
        lacunae = _lacunae(LOST_LETTER if word.evidence is Evidence.UNKNOWN else word.gaps for word in verse.words)
    gaps = [(at - verse.verse - 1, own) for at, own in book.unshown(verse, hand).items()]
    broken = _broken(word.gaps for word in verse.words) if book.transcribed else ()
    return Text([word.text for word in verse.words], lacunae, evidence, gaps, broken)


def _transcribed(shares: Sequence[Share], base: Sequence[str]) -> Text:
    """As in a rebuilt verse, the reference text's words hold the places of those that are lost."""
    words: list[tuple[str, Evidence, str]] = []
    for share, old in zip(shares, base, strict=True):
        for own in [LACUNA._replace(restored=old)] if share is None else share:
            sure = Evidence.DOUBTFUL if own.doubtful or own.broken else Evidence.ATTESTED
            letters = own.text.replace(LOST_LETTER, "") or own.restored or LOST_LETTER
            words.append((letters, Evidence.UNKNOWN if own.lost else sure, own.text))
    evidence = [own for _, own, _ in words]
    written = [own for *_, own in words]
    unsure = evidence if UNSURE.intersection(evidence) else None
    return Text([text for text, *_ in words], _lacunae(written), unsure, broken=_broken(written))


def _broken(written: Iterable[str]) -> list[int]:
    """The words that have both lost letters and legible ones."""
    return [
        at
        for at, word in enumerate(written)
        if any(LOST_LETTER in own and own.strip(LOST_LETTER) for own in word.split())
    ]


def _lacunae(written: Iterable[str]) -> frozenset[int]:
    """Where a word begins or ends in lost letters, whole words may be lost too."""
    ends = ((word.startswith(LOST_LETTER), word.endswith(LOST_LETTER)) for word in written)
    return frozenset(at + side for at, own in enumerate(ends) for side in (0, 1) if own[side])
