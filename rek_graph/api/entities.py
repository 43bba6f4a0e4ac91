"""Named entities and coreference: loading, reading, annotating, comparing and exporting them."""

import logging
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from rek_graph import files, outputs
from rek_graph.edition.reference.storage import loaded_books, passage_in, require_text
from rek_graph.entities import annotating as changes
from rek_graph.entities import sentence_storage as stored
from rek_graph.entities import sources
from rek_graph.entities.annotation import TREEBANK, Annotation, Entity, EntityType, Mention, Sentence, type_of
from rek_graph.entities.candidates import NO_ENTITY, Candidate, list_candidates
from rek_graph.entities.export import write_corefud
from rek_graph.entities.mapping import map_mentions
from rek_graph.entities.mention_storage import read_entities, read_mentions
from rek_graph.entities.naming import checked_name, find_entity
from rek_graph.entities.treebank import mention_of
from rek_graph.errors import RekError
from rek_graph.model.books import book_id
from rek_graph.model.passage import Passage, parse_passage
from rek_graph.model.positions import book_of, chapter_of
from rek_graph.store.graph import Graph, Reader

if TYPE_CHECKING:
    from rek_graph.entities.agreement import Agreement, Side

log = logging.getLogger(__name__)


class LoadedEntities(NamedTuple):
    """What an annotation holds of one book. `to_check` is the mentions that are unmapped or only similar."""

    book: str
    sentences: int
    mentions: int
    entities: int
    mapped: int
    to_check: list[Mention]


def load(graph: Graph, paths: files.Paths, annotation: str = TREEBANK, book: str | None = None) -> list[LoadedEntities]:
    """Load CorefUD, or CoNLL-U with stand-off spans and names, in place of what the annotation has in those verses.

    `book` is the book of spans whose file's name does not say. A mention that does not map is kept, without tokens.
    """
    annotation = checked_name(annotation, "an annotation")
    require_text(graph)
    found = sources.read_sources(files.find(paths, sources.SUFFIXES), book and book_id(book))
    loaded = graph.write(lambda transaction: changes.load_sources(transaction, annotation, found))
    if missing := sorted(set(found.books) - loaded_books(graph).keys()):
        log.warning("the mentions of %s will be mapped when `rek load text` loads its text", ", ".join(missing))
    summaries = []
    for name, sentences in groupby(loaded.sentences, key=lambda sentence: book_of(sentence.position)):
        held = [mention for mention in loaded.mentions if book_of(mention.sentence) == name]
        counts = len(held), len({m.entity.id for m in held}), sum(bool(m.extent.tokens) for m in held)
        doubtful = [mention for mention in held if mention.extent.doubtful and name not in missing]
        summaries.append(LoadedEntities(name, len(list(sentences)), *counts, doubtful))
    return summaries


def annotations(graph: Graph) -> list[str]:
    """The names of the loaded annotations and of the annotators."""
    return stored.annotation_names(graph)


def mentions(graph: Graph, passage: str | None = None, annotation: str = TREEBANK) -> list[Mention]:
    """The mentions that begin in a passage or anywhere, in reading order, each before those nested in it."""
    if passage is None:
        return read_mentions(graph, annotation=annotation)
    book, start, stop = passage_in(graph, passage)
    return read_mentions(graph, [book], start, stop, annotation)


def choices(graph: Graph, annotator: str) -> list[Entity]:
    """The entities that an annotator can assign: their own, and the treebank's."""
    return graph.read(
        lambda reader: list((read_entities(reader, TREEBANK) | read_entities(reader, annotator)).values())
    )


def candidates(graph: Graph, passage: str, annotator: str) -> list[Candidate]:
    """The spans to annotate in a passage, each with the annotator's answer if there is one."""
    where, annotator = passage_in(graph, passage), checked_name(annotator, "an annotator")

    def read(reader: Reader) -> list[Candidate]:
        changes.check_annotator(reader, annotator)
        return _candidates(reader, where, annotator)

    if not (found := [c for c in graph.read(read) if where.holds(c.offered.start)]):
        raise RekError(f"the treebank has nothing to annotate in {passage}; `rek load entities` loads a treebank")
    return found


def find(typed: str, entities: Sequence[Entity]) -> Entity:
    """The one entity that has this id or name."""
    return find_entity(typed, entities)


def new_entity(kind: str, name: str = "") -> Entity:
    """An entity to give to `answer`. `kind` is a type or its first letter."""
    if (found := type_of(kind)) is EntityType.UNKNOWN and kind.lower() not in ("u", found):
        raise RekError(f"a new entity needs a type before its name: {', '.join(EntityType)}")
    return Entity("", found, name.strip() and checked_name(name, "an entity"))


def new_candidate(sentence: Sentence, words: Sequence[int]) -> Candidate:
    """A span to give to `answer` that the treebank does not offer. `words` count from 0."""
    return Candidate(sentence, mention_of(sentence, words, NO_ENTITY))


def answer(
    graph: Graph, annotator: str, candidate: Candidate, entity: Entity | None, words: Sequence[int] | None = None
) -> Candidate:
    """Save at once that a candidate mentions an entity, or with `None` that it is no mention.

    `words`, counted from 0 in the sentence, change the span.
    """
    annotator = checked_name(annotator, "an annotator")
    span = (candidate.kept or candidate.offered).words if words is None else words
    kept = graph.write(lambda transaction: changes.record_answer(transaction, annotator, candidate, span, entity))
    return candidate._replace(answered=True, kept=kept)


def agree(graph: Graph, key: str, response: str, passage: str | None = None, *, singletons: bool = True) -> "Agreement":
    """Score two annotations over the verses that both have annotated. Each is a stored one's name or a CorefUD file."""
    from rek_graph.entities.agreement import compare

    where = passage_in(graph, passage) if passage else None
    a, b = graph.read(lambda reader: [_side(reader, name, where) for name in (key, response)])
    return compare(a, b, where, singletons=singletons)


def export(
    graph: Graph, out: files.StrPath, passage: str | None = None, annotation: str = TREEBANK, *, force: bool = False
) -> Path:
    """Write an annotation's sentences and mentions as one CorefUD file, named after it, in the folder `out`."""
    where = passage_in(graph, passage) if passage else None
    found = graph.read(lambda reader: _annotation(reader, annotation, where))
    if not found.sentences:
        raise RekError(f"{annotation} has no sentence in {passage}")
    name = f"{annotation}-{'.'.join(passage.replace(':', ' ').split())}" if passage else annotation
    path = Path(out, outputs.file_name(name) + ".conllu")
    with outputs.replacing(path, "an export of entities", force=force) as file:
        file.writelines(sentence.encode() for sentence in write_corefud(found))
    return path


def _annotation(reader: Reader, name: str, passage: Passage | None) -> Annotation:
    stored.require_annotation(reader, name)
    return stored.read_annotation_in(reader, name, passage) if passage else stored.read_annotation(reader, name)


def _candidates(reader: Reader, passage: Passage, annotator: str) -> list[Candidate]:
    treebank, own = (stored.read_annotation_in(reader, name, passage) for name in (TREEBANK, annotator))
    chapters = {chapter_of(mention.sentence) for mention in read_mentions(reader, [passage.book], annotation=TREEBANK)}
    found = list_candidates(treebank, chapters, own, stored.read_answers(reader, annotator, [passage.book]))
    sentences = sorted({candidate.sentence for candidate in found})
    offered = Annotation(sentences, [candidate.offered for candidate in found])
    mapped = map_mentions(offered, stored.read_verses_near(reader, sentences))
    return [candidate._replace(offered=mention) for candidate, mention in zip(found, mapped, strict=True)]


def _side(reader: Reader, name: str, passage: Passage | None) -> "Side":
    from rek_graph.entities.agreement import Side, annotated_part

    if name not in stored.annotation_names(reader) and Path(name).exists():
        found = sources.read_sources(files.find(name, sources.SUFFIXES))
        treebank = stored.read_sentences(reader, TREEBANK, found.books) if found.spans else []
        read = sources.merge(found, Annotation([], []), [], treebank, lambda own: stored.read_verses_near(reader, own))
        mapped = map_mentions(read, stored.read_verses_near(reader, read.sentences))
        return Side(annotated_part(Annotation(read.sentences, mapped)))
    stored.require_annotation(reader, name)
    annotation = stored.read_annotation(reader, name, *([[passage.book]] if passage else []))
    if name not in stored.annotators(reader):
        return Side(annotated_part(annotation))
    begun = {sentence.position for sentence in annotation.sentences}
    books = sorted({book_of(at) for at in begun})
    asked = (c for book in books for c in _candidates(reader, parse_passage(book), name))
    return Side(annotation, [c.offered for c in asked if not c.answered and c.sentence.position in begun])
