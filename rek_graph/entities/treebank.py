"""CoNLL-U sentences: their verses, their syntactic words, and the letters that each word covers."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

import conllu
from conllu.exceptions import ParseException

from rek_graph.entities.annotation import Entity, Mention, Sentence, SyntacticWord
from rek_graph.errors import InputError
from rek_graph.files import read_lines
from rek_graph.model.aligner.differences import carry_boundary
from rek_graph.model.alphabets import HEBREW
from rek_graph.model.books import find_book
from rek_graph.model.locations import NUMBER, VERSES, last_verse
from rek_graph.model.normalising import INVISIBLE
from rek_graph.model.positions import STEP, book_of, position

MAX_SENTENCE_LINES = 2000

CATEGORIES = {"PROPN": "name", "PRON": "pronoun", "NOUN": "phrase"}

# The columns that only an export needs stay text, which also halves the time.
_AS_TEXT: dict[str, Any] = dict.fromkeys(("xpos", "feats", "head", "deps", "misc"))
_ID = re.compile(r"[0-9]{1,4}(?:[-.][0-9]{1,4})?")
_ENTITY = re.compile(r"(?<=[\t|])Entity=([^|\t]*)(?=[^\t]*$)")
_LIKE_ENTITY = re.compile(r"(?i)(?<![a-z])entity ?=")
_REF = re.compile(r"(?:^|\|)Ref=([^|]+)")
_CITATION = re.compile(
    rf"(?P<book>(?:(?<![^\W_])[1-4][-_ ]?)?[^\W\d_]+)[-_. ]?(?P<chapter>{NUMBER})[:._]{VERSES}(?!\d)"
)

_letters = lru_cache(maxsize=100_000)(HEBREW.bare)


class FileSentence(NamedTuple):
    """A sentence as a file has it. `brackets` holds the word, the line and the value of each `Entity=`."""

    sentence: Sentence
    line: int
    metadata: dict[str, str | None]
    brackets: list[tuple[int, int, str]]


def parse_block(text: str) -> conllu.TokenList:
    """One sentence's rows, with every column but the id left as text."""
    return conllu.parse_token_and_metadata(text, field_parsers=_AS_TEXT)


def read_treebank(path: Path) -> Iterator[FileSentence]:
    """A file's sentences, in its order."""
    begun: dict[int, int] = {}
    for filled, group in groupby(enumerate(visible_lines(path), 1), key=lambda line: bool(line[1].strip())):
        lines = [(number, _trimmed(line)) for number, line in group]
        if filled and not all(line.startswith("#") for _, line in lines):
            block = _read_block(path, lines)
            verse = block.sentence.position
            begun[verse] = begun.get(verse, -1) + 1
            if begun[verse] >= STEP:
                raise InputError(path, f"more than {STEP} sentences begin in one verse", block.line)
            yield block._replace(sentence=block.sentence._replace(position=verse + begun[verse]))
    if not begun:
        raise InputError(path, "no sentences found; is this CoNLL-U?")


def visible_lines(path: Path) -> list[str]:
    """A file's lines without direction marks, which people type to see Hebrew beside numbers."""
    return [INVISIBLE.sub("", line) for line in read_lines(path)]


def _trimmed(line: str) -> str:
    return "\t".join(map(str.strip, line.strip().split("\t")))


def restore_sentence(at: int, last_verse: int, text: str) -> Sentence:
    """The sentence with these lines, which have been read and checked before."""
    return Sentence(at, last_verse, text, *_words(parse_block(text)))


def _read_block(path: Path, lines: list[tuple[int, str]]) -> FileSentence:
    start = lines[0][0]
    if len(lines) > MAX_SENTENCE_LINES:
        raise InputError(
            path, f"a sentence is limited to {MAX_SENTENCE_LINES:,} lines; end each with a blank line", start
        )
    rows = [(number, line) for number, line in lines if not line.startswith("#")]
    for number, line in rows:
        if (columns := line.count("\t") + 1) != 10:
            raise InputError(path, f"CoNLL-U has 10 columns between tabs, and this line has {columns}", number)
        if not _ID.fullmatch(name := line.partition("\t")[0]):
            raise InputError(
                path, f"{name[:20]!r} is not an id such as 3 or 3-4; a spreadsheet makes dates of those", number
            )
        if len(_LIKE_ENTITY.findall(line)) > ("-" not in name and bool(_ENTITY.search(line))):
            advice = "write it once, unquoted, between | in the last column of a word, and not of a range such as 3-4"
            raise InputError(path, f"this Entity= cannot be read; {advice}", number)
    try:
        parsed = parse_block("\n".join(line for _, line in lines))
    except ParseException as error:
        raise InputError(path, f"cannot read this sentence: {error}", start) from error
    _check_numbering(path, parsed, [number for number, _ in rows])
    if not (verses := _verses(parsed)):
        advice = "give its words Ref=Ruth_1.1 in the last column, or give it a sent_id such as Ruth-1:1"
        raise InputError(path, f"cannot tell this sentence's verses, which must be of one book; {advice}", start)
    word_rows = (row for row, token in zip(rows, parsed, strict=True) if not is_range(token))
    brackets = [
        (word, number, found[1])
        for word, (number, line) in enumerate(word_rows)
        if "Entity=" in line and (found := _ENTITY.search(line))
    ]
    kept = (_without_entity(line) for _, line in lines if not re.match(r"#\s*global\.Entity\b", line))
    return FileSentence(Sentence(*verses, "\n".join(kept), *_words(parsed)), start, parsed.metadata, brackets)


def is_range(token: conllu.Token) -> bool:
    """Whether a row is a written word that the following rows divide into syntactic words."""
    return isinstance(token["id"], tuple) and token["id"][1] == "-"


def _check_numbering(path: Path, parsed: conllu.TokenList, lines: Sequence[int]) -> None:
    count, covered, heads = 0, 0, {"0", "_", *(_id(token) for token in parsed if not is_range(token))}
    for token, line in zip(parsed, lines, strict=True):
        if token["head"] not in heads:
            raise InputError(path, f"its head, {token['head'][:20]!r}, is no word of this sentence", line)
        if is_range(token):
            first, _, last = token["id"]
            if first > 1 + count or 1 < first <= max(count, covered) or str(last) not in heads:
                raise InputError(path, f"the range {_id(token)} does not number the words that follow it", line)
            covered = last
        if not isinstance(token["id"], tuple):
            count += 1
            if token["id"] != count:
                raise InputError(path, f"word {count} should come here; sentences need a blank line between them", line)


def _without_entity(line: str) -> str:
    if "Entity=" not in line or line.startswith("#"):
        return line
    columns, _, misc = line.rpartition("\t")
    return f"{columns}\t{'|'.join(part for part in misc.split('|') if not part.startswith('Entity=')) or '_'}"


def _verses(parsed: conllu.TokenList) -> tuple[int, int] | None:
    references = {found[1] for token in parsed if (found := _REF.search(token["misc"]))}
    verses = [at for reference in references for at in _cited(reference)]
    verses = verses or _cited(parsed.metadata.get("sent_id") or "")
    return (min(verses), max(verses)) if verses and book_of(min(verses)) == book_of(max(verses)) else None


def _cited(text: str) -> list[int]:
    for found in _CITATION.finditer(text[:200]):
        if book := find_book(found["book"]):
            first = position(book, chapter := int(found["chapter"]), int(found["verse"]))
            return [first, max(first, position(book, *last_verse(found, chapter)))]
    return []


def _words(parsed: conllu.TokenList) -> tuple[tuple[SyntacticWord, ...], tuple[str, ...]]:
    """The syntactic words, and the written words that they divide."""
    groups: list[tuple[str, list[conllu.Token]]] = []
    range_end = 0
    for token in parsed:
        if is_range(token):
            range_end = token["id"][2]
            groups.append((token["form"], []))
        elif _number(token) < (range_end, 1):
            groups[-1][1].append(token)
        else:
            groups.append(("" if isinstance(token["id"], tuple) else token["form"], [token]))
    index = {_id(token): at for at, token in enumerate(token for _, tokens in groups for token in tokens)}
    found: list[SyntacticWord] = []
    written: list[str] = []
    for form, tokens in groups:
        is_mark = all(token["upos"] == "PUNCT" for token in tokens)  # the paragraph marks are letters
        letters = "" if is_mark else _letters(form)
        cuts = _cuts(letters, tokens)
        for at, token in enumerate(tokens):
            syntax = token["upos"], index.get(token["head"], -1), token["deprel"]
            found.append(SyntacticWord(_id(token), token["form"], *syntax, len(written), cuts[at], cuts[at + 1]))
        written.append(letters)
    return tuple(found), tuple(written)


def _number(token: conllu.Token) -> tuple[int, int]:
    """A word's number, and the number of an empty node after it."""
    return (token["id"][0], token["id"][2]) if isinstance(token["id"], tuple) else (token["id"], 0)


def _id(token: conllu.Token) -> str:
    return "".join(map(str, token["id"])) if isinstance(token["id"], tuple) else str(token["id"])


def _cuts(letters: str, tokens: Sequence[conllu.Token]) -> list[int]:
    """Where each syntactic word begins in the written word, and where the last ends."""
    if len(tokens) == 1:
        return [0, len(letters)]
    parts = ["" if isinstance(token["id"], tuple) else HEBREW.medial(_letters(token["form"])) for token in tokens]
    whole = HEBREW.medial(letters)
    if "".join(parts) != whole:
        # The article merges with a preposition, and the treebank restores it.
        parts = ["" if at and (part, tokens[at]["upos"]) == ("ה", "DET") else part for at, part in enumerate(parts)]
    cuts = [0]
    for part in parts:
        cuts.append(cuts[-1] + len(part))
    return [carry_boundary("".join(parts), whole, cut) for cut in cuts]


def mention_of(sentence: Sentence, words: Iterable[int], entity: Entity, head: int | None = None) -> Mention:
    """The mention that these words make. Its head is by default the first that depends on none of the others."""
    inside = set(words)
    span = tuple(sorted(inside))
    if head is None:
        tops = [at for at in span if sentence.words[at].parent not in inside] or list(span)
        head = min(tops, key=lambda at: sentence.words[at].part_of_speech not in CATEGORIES)
    category = CATEGORIES.get(sentence.words[head].part_of_speech, "phrase")
    return Mention(entity, sentence.position, span, head, sentence.wording(span), category)
