"""The two ways that an annotation changes: files are loaded into it, or its annotator answers."""

import secrets
from collections.abc import Sequence
from datetime import UTC, datetime
from functools import partial

from rek_graph.entities import mention_storage as entities
from rek_graph.entities import sentence_storage as annotations
from rek_graph.entities import sources
from rek_graph.entities.annotation import TREEBANK, Annotation, Answer, Entity, Mention, Sentence, Stamp
from rek_graph.entities.candidates import Candidate
from rek_graph.entities.mapping import map_mentions
from rek_graph.entities.naming import new_id
from rek_graph.entities.treebank import mention_of
from rek_graph.errors import RekError
from rek_graph.model.books import BOOKS
from rek_graph.model.passage import Passage
from rek_graph.model.positions import STEP, book_of, verse_id, verse_of
from rek_graph.store.graph import Reader, Transaction


def load_sources(transaction: Transaction, name: str, found: sources.EntityFiles) -> Annotation:
    """Put what the files hold in place of what the annotation had in their verses. Returns it, for their books."""
    if name in annotations.annotators(transaction):
        raise RekError(f"{name} is an annotator, whose answers a file must not replace; give --annotation another name")
    books = found.books
    old = annotations.read_annotation(transaction, name, books)
    elsewhere = entities.read_mentions(transaction, [book for book in BOOKS if book not in books], annotation=name)
    treebank = annotations.read_sentences(transaction, TREEBANK, books) if found.spans and name != TREEBANK else []
    new = sources.merge(found, old, elsewhere, treebank, partial(annotations.read_verses_near, transaction))
    new = new._replace(mentions=map_mentions(new, annotations.read_verses_near(transaction, new.sentences)))
    if old.sentences:
        transaction.delete("Sentence", annotation=name, book=books)
        transaction.delete("Mention", annotation=name, book=books)
        entities.delete_unmentioned(transaction)
    annotations.store_sentences(transaction, name, new.sentences)
    entities.store_mentions(transaction, name, new.mentions)
    known = entities.read_entities(transaction, name)
    if not books and not known.keys() & found.names.keys():
        raise RekError(f"no treebank or spans were found, and no names of entities that {name} has")
    renamed = [known[key]._replace(name=text) for key, text in found.names.items() if key in known]
    entities.store_entities(transaction, name, renamed)
    return new


def check_annotator(reader: Reader, annotator: str) -> None:
    """Refuse a name whose mentions the next load would replace."""
    loaded = {TREEBANK, *annotations.annotation_names(reader)} - annotations.annotators(reader)
    if annotator in loaded:
        raise RekError(f"{annotator} names a loaded annotation; give --author another name")


def record_answer(
    transaction: Transaction, annotator: str, candidate: Candidate, words: Sequence[int], entity: Entity | None
) -> Mention | None:
    """Store that these words of the candidate's sentence mention the entity, or with none that there is no mention."""
    check_annotator(transaction, annotator)
    sentence, offered = candidate.sentence, candidate.offered
    copies = _own_copies(transaction, annotator, sentence)
    books = [book_of(sentence.position)]
    answer = Answer(sentence.position, offered.words, tuple(sorted(set(words))) if entity else ())
    mention = None
    if entity:
        if not answer.words or answer.words[0] < 0 or answer.words[-1] >= len(sentence.words):
            raise RekError(f"a mention must be some of the sentence's {len(sentence.words)} words")
        head = offered.head if answer.words == offered.words else None
        mention = mention_of(sentence, answer.words, _own_entity(transaction, annotator, entity), head)
        (mention,) = map_mentions(Annotation(copies, [mention]), annotations.read_verses_near(transaction, copies))
    stamps = annotations.read_dated_answers(transaction, annotator, books)
    earlier = [a for a in stamps if a.sentence == answer.sentence]
    standing = {a.words for a in earlier if a.offered != answer.offered} - {answer.words}
    held = entities.read_mentions(transaction, books, annotation=annotator)
    replaced = [m for m in held if m.sentence == sentence.position and m.words not in standing]
    entities.delete_mentions(transaction, annotator, replaced)
    entities.store_mentions(transaction, annotator, [mention] if mention else [])
    follows = frozenset(name for a in earlier if a.offered == answer.offered for name in stamps[a].seen)
    stamp = Stamp(datetime.now(UTC).isoformat(timespec="seconds"), secrets.token_hex(8), follows)
    annotations.store_answers(transaction, annotator, {answer: stamp})
    if replaced:
        entities.delete_unmentioned(transaction)
    return mention


def _own_copies(transaction: Transaction, annotator: str, sentence: Sentence) -> list[Sentence]:
    """The annotator's copy of a sentence and of those that share its verses. No reload of the treebank changes them."""
    verses = Passage(book_of(sentence.position), verse_of(sentence.position), sentence.last_verse + STEP)
    own = annotations.read_sentences_in(transaction, annotator, verses)
    if not any(held.position == sentence.position for held in own):
        beside = annotations.read_sentences_in(transaction, TREEBANK, verses)
        positions = {held.position for held in own}
        new = [s for s in (beside if sentence in beside else [sentence]) if s.position not in positions]
        annotations.store_sentences(transaction, annotator, new)
        return sorted(own + new)
    if not any(held.position == sentence.position and held.reads_as(sentence) for held in own):
        place = verse_id(sentence.position)
        raise RekError(f"{annotator} has annotated {place} with other words meanwhile; start again")
    return own


def _own_entity(reader: Reader, annotator: str, entity: Entity) -> Entity:
    if entity.id:
        return entity
    taken = [key for (key,) in reader.select("Entity", ["key"])]
    return entity._replace(id=new_id(entity.type, taken))
