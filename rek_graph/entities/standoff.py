"""Stand-off coreference: a file of spans for each book, and a file of entities' names."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from pathlib import Path

from rapidfuzz.distance import LCSseq

from rek_graph.entities.annotation import Entity, Mention, Sentence, type_of
from rek_graph.entities.mapping import LEAST_SHARE, Verses
from rek_graph.entities.treebank import mention_of
from rek_graph.errors import InputError
from rek_graph.model.alphabets import HEBREW
from rek_graph.model.positions import STEP, book_of, chapter_and_verse, chapter_of, position, verse_id, verse_of

_ID = r"[A-Za-z]{1,20}\d{1,9}"
_SPAN = re.compile(rf"(\d{{1,9}}):(\d{{1,9}})\s*[-\u2013]\s*(\d{{1,9}}):(\d{{1,9}})[\s,;]+({_ID})")
_NAME = re.compile(rf"({_ID})(?:(?:\s*[,;:=]\s*|\s+[-\u2013]\s+|\s+)(.*))?")


def holds_spans(lines: Sequence[str]) -> bool:
    """Whether these are spans, if perhaps faulty ones."""
    return any(_SPAN.match(line) for _, line in _filled(lines[:100]))


def holds_names(lines: Sequence[str]) -> bool:
    """Whether these are names, if perhaps faulty ones."""
    filled = [line for _, line in _filled(lines[:100])]
    return 2 * sum(bool(_NAME.fullmatch(line)) for line in filled) >= len(filled) > 0


def read_names(path: Path, lines: Sequence[str], known: Mapping[str, str]) -> dict[str, str]:
    """The known names and this file's, by entity. `_` is no name."""
    names = dict(known)
    for number, line in _filled(lines):
        if not (found := _NAME.fullmatch(line)):
            raise InputError(path, "a line of names is an entity's id and its name, such as `p549 Naomi`", number)
        entity, name = found[1].lower(), " ".join(unicodedata.normalize("NFC", found[2] or "_").split())
        name = name[1:-1].replace('""', '"') if re.fullmatch('".+"', name) else name  # as a spreadsheet quotes it
        if name != "_" and names.setdefault(entity, name) != name:
            raise InputError(path, f"{entity} is already named {names[entity]!r}", number)
    return names


def read_spans(path: Path, lines: Sequence[str], sentences: Sequence[Sentence], verses: Verses) -> list[Mention]:
    """The mentions in one book's sentences, which the file numbers from 1 in the order of their verses."""
    numbered = _unbroken(sentences, verses)
    mentions = []
    for number, line in _filled(lines):
        if not (found := _SPAN.fullmatch(line)):
            raise InputError(path, "a span is `sentence:word-sentence:word entity`, such as `1:4-1:7 p546`", number)
        first_sentence, first, last_sentence, last = map(int, found.groups()[:4])
        if first_sentence != last_sentence:
            raise InputError(path, "a mention must stay within one sentence", number)
        if not 1 <= first_sentence <= len(numbered):
            reach = f"only as far as {verse_id(numbered[-1].last_verse)}" if numbered else "from later than 1:1"
            message = f"no sentence {first_sentence}: the treebank runs unbroken {reach}; give all its files"
            raise InputError(path, message, number)
        sentence = numbered[first_sentence - 1]
        index = [at for at, word in enumerate(sentence.words) if "." not in word.id]
        if not 1 <= first <= last <= len(index):
            place = f"sentence {first_sentence} ({verse_id(sentence.position)})"
            raise InputError(path, f"no words {first} to {last} in {place}, which has {len(index)}", number)
        entity = Entity(found[5].lower(), type_of(found[5][0]))
        mentions.append(mention_of(sentence, range(index[first - 1], index[last - 1] + 1), entity))
    return mentions


def _unbroken(sentences: Sequence[Sentence], verses: Verses) -> Sequence[Sentence]:
    """The sentences before the first missing verse. After it, counting would put a span on the wrong words."""
    if not sentences or chapter_and_verse(sentences[0].position) != (1, 1):
        return []
    for count, (before, sentence) in enumerate(pairwise(sentences), 1):
        next_chapter = position(book_of(before.position), chapter_and_verse(before.last_verse)[0] + 1, 1)
        verse, following = verse_of(sentence.position), before.last_verse + STEP
        if verse not in (before.last_verse, following) and (verse != next_chapter or _skips(before, sentence, verses)):
            return sentences[:count]
    return sentences


def _skips(last: Sentence, first: Sentence, verses: Verses) -> bool:
    """Whether the text has a verse between the sentences that end and begin a chapter, however it numbers them."""

    def share(sentence: Sentence, verse: int) -> float:
        tokens = [HEBREW.skeleton(token.text) for token in verses.get(verse, ())]
        return LCSseq.similarity(list(map(HEBREW.skeleton, sentence.written)), tokens) / max(len(tokens), 1)

    following = last.last_verse + STEP
    end = max((verse for verse in verses if chapter_of(verse) == chapter_of(following)), default=0)
    return following <= end and max(share(last, end), share(first, following)) <= LEAST_SHARE


def _filled(lines: Sequence[str]) -> Iterator[tuple[int, str]]:
    stripped = enumerate(map(str.strip, lines), 1)
    return ((number, line) for number, line in stripped if line and not line.startswith("#"))
