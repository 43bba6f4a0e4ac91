"""Gathering treebanks, spans and names into one annotation, and putting that in place of what was loaded before."""

import logging
import re
from bisect import bisect_right
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from rek_graph.entities import standoff
from rek_graph.entities.annotation import Annotation, Entity, EntityType, Mention, Sentence
from rek_graph.entities.corefud import has_coreference, read_corefud
from rek_graph.entities.mapping import Verses
from rek_graph.entities.treebank import read_treebank, visible_lines
from rek_graph.errors import InputError
from rek_graph.model.books import book_in_file_name
from rek_graph.model.positions import book_of, chapter_of, verse_id, verse_of
from rek_graph.progress import track

SUFFIXES = (".conllu", ".txt")

_LINKS = re.compile(r"(?<=[\t|])(?:Bridge|SplitAnte)=[^|\n]*")

log = logging.getLogger(__name__)


class EntityFiles(NamedTuple):
    """What some files hold. Spans wait as lines, because their sentences may have been loaded earlier."""

    bare: list[Sentence]
    corefud: list[Annotation]
    spans: list[tuple[Path, str, list[str]]]
    names: dict[str, str]

    @property
    def sentences(self) -> list[Sentence]:
        """The sentences of all the treebanks."""
        return sorted([*self.bare, *(sentence for file in self.corefud for sentence in file.sentences)])

    @property
    def books(self) -> list[str]:
        """The books that the files are about."""
        return sorted({book_of(sentence.position) for sentence in self.sentences} | {book for _, book, _ in self.spans})


def read_sources(paths: Sequence[Path], book: str | None = None) -> EntityFiles:
    """Read files of any of the kinds. A licence or the like among them is passed over."""
    sources = EntityFiles([], [], [], {})
    spans, given = [], dict[int, Path]()
    for path in track(sorted(paths), "Reading"):
        lines = [] if path.suffix.lower() == ".conllu" else visible_lines(path)
        if not lines or any(line.count("\t") == 9 for line in lines[:100]):
            _add_treebank(sources, path, given)
        elif standoff.holds_spans(lines):
            spans.append((path, lines))
        elif standoff.holds_names(lines):
            sources.names.update(standoff.read_names(path, lines, sources.names))
        elif len(paths) == 1 or re.search("spans|names", path.name.lower()):
            raise InputError(path, "this is neither CoNLL-U, nor spans as `1:4-1:7 p546`, nor names as `p549 Naomi`")
        else:
            log.warning("%s: passed over, because it holds no treebank, spans or names", path)
    books = sources.books
    for path, lines in spans:
        if not (spanned := book or book_in_file_name(path) or (books[0] if len(books) == 1 else None)):
            raise InputError(path, "cannot tell the book of these spans; put it in the file's name, or give --book")
        sources.spans.append((path, spanned, lines))
    sources.corefud.sort(key=lambda file: file.sentences[0].position)
    return sources


def _add_treebank(sources: EntityFiles, path: Path, given: dict[int, Path]) -> None:
    blocks = list(read_treebank(path))
    seen: set[str] = set()
    for sentence, line, _, _ in blocks:
        if given.setdefault(sentence.position, path) != path or sentence.conllu in seen:
            other = given.get(verse_of(sentence.position), path)
            raise InputError(path, f"this sentence of {verse_id(sentence.position)} is also in {other.name}", line)
        seen.add(sentence.conllu)
    sentences = sorted(block.sentence for block in blocks)
    if has_coreference(blocks):
        sources.corefud.append(Annotation(sentences, read_corefud(path, blocks)))
    else:
        sources.bare.extend(sentences)


def merge(
    sources: EntityFiles,
    old: Annotation,
    elsewhere: Sequence[Mention],
    treebank: Sequence[Sentence],
    text_near: Callable[[Sequence[Sentence]], Verses] = lambda _: {},
) -> Annotation:
    """What an annotation holds of the sources' books once they are loaded.

    `old` is what it held of those books, and `elsewhere` its mentions in the others. Spans that come without sentences
    count those of `old`, or else those of `treebank`. The loaded text shows where their chapters end.
    """
    sentences = overlay(old.sentences, sources.sentences)
    for book in {book for _, book, _ in sources.spans} - {book_of(sentence.position) for sentence in sentences}:
        sentences = overlay(sentences, [sentence for sentence in treebank if book_of(sentence.position) == book])
    annotated = {sentence.position for file in sources.corefud for sentence in file.sentences}
    spanned: list[Mention] = []
    verses = text_near(sentences) if sources.spans else {}
    for path, book, lines in sources.spans:
        taken = annotated | {mention.sentence for mention in spanned}
        spanned += _spanned(path, book, lines, sentences, taken, verses)
    chapters = {chapter_of(mention.sentence) for mention in spanned}
    before = {sentence.position: sentence for sentence in old.sentences}
    untouched = {
        sentence.position
        for sentence in sentences
        if sentence.position not in annotated
        and chapter_of(sentence.position) not in chapters
        and sentence.reads_as(before.get(sentence.position))
    }
    names = {mention.entity.id: mention.entity.name for mention in old.mentions}
    mentions = [mention for mention in old.mentions if mention.sentence in untouched]
    mentions += (m._replace(entity=m.entity._replace(name=names.get(m.entity.id, ""))) for m in spanned)
    for file in sources.corefud:
        file = _numbered_apart(file, {mention.entity.id: mention.entity for mention in [*elsewhere, *mentions]})
        sentences, mentions = overlay(sentences, file.sentences), [*mentions, *file.mentions]
    return Annotation(sentences, _named(mentions, sources.names))


def overlay(old: Sequence[Sentence], new: Sequence[Sentence]) -> list[Sentence]:
    """The new sentences, and the old ones that share no verse with any of them."""
    starts = [verse_of(sentence.position) for sentence in new]

    def stays(sentence: Sentence) -> bool:
        at = bisect_right(starts, sentence.last_verse)
        return not at or new[at - 1].last_verse < verse_of(sentence.position)

    return sorted([*filter(stays, old), *new])


def _spanned(
    path: Path, book: str, lines: Sequence[str], sentences: Sequence[Sentence], taken: set[int], verses: Verses
) -> list[Mention]:
    if not (of_book := [sentence for sentence in sentences if book_of(sentence.position) == book]):
        raise InputError(path, f"these spans count the sentences of a treebank of {book}; give its CoNLL-U files too")
    mentions = standoff.read_spans(path, lines, of_book, verses)
    if twice := taken & {mention.sentence for mention in mentions}:
        raise InputError(
            path, f"another file also annotates {verse_id(min(twice))}; load each with its own --annotation"
        )
    return mentions


def _numbered_apart(file: Annotation, known: Mapping[str, Entity]) -> Annotation:
    """The file with ids of its own, if it shows that it was numbered without regard to the known entities."""
    if not _counts_afresh(file.mentions, known):
        return file
    place = verse_id(file.sentences[0].position)
    log.warning("the file that begins at %s uses ids that other entities have; its own now end in .%s", place, place)

    def links(found: re.Match[str]) -> str:
        return re.sub(r"(?<=[=,<])[^,<:]+", rf"\g<0>.{place}", found[0])

    return Annotation(
        [sentence._replace(conllu=_LINKS.sub(links, sentence.conllu)) for sentence in file.sentences],
        [m._replace(entity=m.entity._replace(id=f"{m.entity.id}.{place}")) for m in file.mentions],
    )


def _counts_afresh(mentions: Sequence[Mention], known: Mapping[str, Entity]) -> bool:
    """Whether ids that are already known plainly stand for other entities in these mentions."""
    pairs = {(mention.entity, known[mention.entity.id]) for mention in mentions if mention.entity.id in known}
    typed = [(a.type, b.type) for a, b in pairs if EntityType.UNKNOWN not in (a.type, b.type)]
    named = [(a.name, b.name) for a, b in pairs if a.name and b.name]
    if any(10 * sum(a != b for a, b in said) > len(said) for said in (typed, named)):
        return True
    if not pairs or named or len(set(typed)) > 2:
        return False
    # Names and types show nothing, but tools begin every file with the same id.
    first = mentions[0].entity
    return first.id in known and first.id in ("e1", "c1") and first.type.value[0] != first.id[0]


def _named(mentions: Sequence[Mention], names: Mapping[str, str]) -> list[Mention]:
    """The mentions in order and once each. Of what is said about an entity, the latest holds."""
    entities: dict[str, Entity] = {}
    for key, kind, name in (mention.entity for mention in mentions):
        known = entities.get(key, Entity(key, kind))
        kind = known.type if kind is EntityType.UNKNOWN else kind
        entities[key] = Entity(key, kind, names.get(key) or name or known.name)
    unique = {mention.order: mention._replace(entity=entities[mention.entity.id]) for mention in mentions}
    return sorted(unique.values(), key=lambda mention: mention.order)
