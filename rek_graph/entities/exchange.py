"""Annotators' answers as records of the file that people share.

Each annotator has an annotation of their own, so two annotators never clash. Of one annotator's two answers about a
span, one that was given in sight of the other replaces it, whatever the clocks say. Two that were given apart and
differ clash: the span is unanswered again, and waits in review.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from hashlib import sha256
from typing import Any, NamedTuple

from conllu.exceptions import ParseException

from rek_graph.edition.review.exchange import SharedLine
from rek_graph.edition.review.items import CLASH, Item
from rek_graph.entities import mention_storage as entities
from rek_graph.entities import sentence_storage as annotations
from rek_graph.entities.annotating import check_annotator
from rek_graph.entities.annotation import Annotation, Answer, Entity, EntityType, MentionSpan, Sentence, Stamp
from rek_graph.entities.candidates import NO_ENTITY
from rek_graph.entities.mapping import map_mentions
from rek_graph.entities.naming import checked_name, is_new_id, new_id
from rek_graph.entities.treebank import mention_of, restore_sentence
from rek_graph.errors import RekError
from rek_graph.model.locations import read_identifier
from rek_graph.model.positions import book_of, token_id, verse_id
from rek_graph.store.graph import Reader, Transaction
from rek_graph.system import quoted

SENTENCE, ANSWER = TOPICS = ("sentence", "answer")


class _Said(NamedTuple):
    """An answer with its stamp, and the entity and head of the mention that it made."""

    stamp: Stamp
    answer: Answer
    entity: Entity | None
    head: int


class AnnotatorWork(NamedTuple):
    """An annotator's sentences by position, and answers by the span that was offered."""

    sentences: dict[int, Sentence]
    answers: dict[MentionSpan, _Said]


class _Given(NamedTuple):
    """The same from files, which may have several answers about a span."""

    sentences: dict[int, Sentence]
    answers: list[_Said]


def clashing_answers(reader: Reader, books: Collection[str]) -> Iterator[tuple[int, Item]]:
    """An item of the review queue for each span whose answers clash, with the position of its sentence."""
    for author in sorted(annotations.annotators(reader)):
        stamps = annotations.read_dated_answers(reader, author, list(books))
        if clashes := sorted((answer, stamp.clash) for answer, stamp in stamps.items() if stamp.clash):
            sentences = {one.position: one for one in annotations.read_sentences(reader, author, list(books))}
            for (at, offered, _), clash in clashes:
                name, verse = f"answer-{token_id(at)}/{','.join(map(str, offered))}@{author}", verse_id(at)
                again = f"answer again with `rek entities annotate {verse} --author {quoted(author)}`"
                message = f"two copies have different answers of {author}: {'; '.join(clash.splitlines())}; {again}"
                yield at, Item(name, CLASH, True, verse, "", _form(sentences[at], offered), message)


def answer_records(reader: Reader) -> Iterator[dict[str, Any]]:
    """Every annotator's answers. Their sentences go with them, since a colleague's treebank may differ."""
    for author in sorted(annotations.annotators(reader)):
        work = _read_work(reader, author)
        for at, sentence in work.sentences.items():
            place = {"author": author, "sentence": token_id(at), "last_verse": verse_id(sentence.last_verse)}
            yield {"topic": SENTENCE, **place, "conllu": sentence.conllu}
        for _, (stamp, (at, offered, words), entity, head) in sorted(work.answers.items()):
            said = {"author": author, "sentence": token_id(at), "offered": offered, "words": words, "head": head}
            named = {"entity": entity.id, "type": entity.type, "name": entity.name} if entity else {}
            yield {"topic": ANSWER, **said, **named, **stamp._asdict(), "follows": sorted(stamp.follows)}


def compare_answers(reader: Reader, records: Iterable[SharedLine]) -> dict[str, AnnotatorWork]:
    """For each annotator, the sentences that the graph lacks, and the answers that it must have in place of its own."""
    given: dict[str, _Given] = defaultdict(lambda: _Given({}, []))
    for record in sorted(records, key=lambda record: record.fields["topic"] != SENTENCE):
        try:
            _take(record, given[checked_name(record.get("author", ""), "an annotator")])
        except (ValueError, LookupError, TypeError, ParseException) as error:
            raise record.error(f"this is not a whole {record.fields['topic']}; export it again") from error
    return {author: new for author, work in given.items() if (new := _news(reader, author, work)).answers}


def store_answers(transaction: Transaction, author: str, new: AnnotatorWork) -> None:
    """Add what `compare_answers` found, and make the annotator's mentions in those books anew."""
    annotations.store_sentences(transaction, author, list(new.sentences.values()))
    sentences, answers = _read_work(transaction, author)
    books = sorted({book_of(at) for at, _ in new.answers})
    made = {
        (at, words): mention_of(sentences[at], words, entity, head)
        for _, (at, _, words), entity, head in sorted((answers | new.answers).values(), key=lambda said: said[:2])
        if entity and book_of(at) in books
    }
    own = [sentence for at, sentence in sentences.items() if book_of(at) in books]
    mentions = sorted(made.values(), key=lambda mention: mention.order)
    mapped = map_mentions(Annotation(own, mentions), annotations.read_verses_near(transaction, own))
    transaction.delete("Mention", annotation=author, book=books)
    entities.store_mentions(transaction, author, mapped)
    entities.delete_unmentioned(transaction)
    annotations.store_answers(transaction, author, {said.answer: said.stamp for said in new.answers.values()})


def _read_work(reader: Reader, author: str) -> AnnotatorWork:
    sentences, mentions = annotations.read_annotation(reader, author)
    made = {mention.span: (mention.entity, mention.head) for mention in mentions}
    answers = {
        answer[:2]: _Said(stamp, answer, *made.get((answer.sentence, answer.words), (None, 0)))
        for answer, stamp in annotations.read_dated_answers(reader, author).items()
    }
    return AnnotatorWork({sentence.position: sentence for sentence in sentences}, answers)


def _take(record: SharedLine, work: _Given) -> None:
    at = _position(record.get("sentence", ""))
    if record.fields["topic"] == SENTENCE:
        sentence = restore_sentence(at, _position(record.get("last_verse", "")), record.get("conllu", ""))
        first = work.sentences.setdefault(at, sentence)
        if book_of(sentence.last_verse) != book_of(at) or not sentence.reads_as(first):
            raise ValueError(at)
        return
    offered, words = (tuple(record.get(name, list[int]())) for name in ("offered", "words"))
    head, entity, count = record.get("head", 0), None, len(work.sentences[at].words)
    if not offered or not all(type(word) is int and 0 <= word < count for word in (*offered, *words, head)):
        raise ValueError(words)
    if words:
        key = checked_name(record.get("entity", ""), "an entity")
        entity = Entity(key, EntityType(record.get("type", "")), record.get("name", ""))
    identity, follows = record.get("identity", record.time), record.get("follows", list[str]())
    stamp = Stamp(record.time, identity, frozenset(follows), record.get("clash", ""))
    if not all(re.fullmatch("[!-~]+", name) for name in stamp.seen) or (stamp.clash and words):
        raise ValueError(stamp)
    work.answers.append(_Said(stamp, Answer(at, offered, tuple(sorted(set(words)))), entity, head))


def _position(name: str) -> int:
    if not (found := read_identifier(name)):
        raise ValueError(name)
    return found.word or found.verse


def _news(reader: Reader, author: str, given: _Given) -> AnnotatorWork:
    check_annotator(reader, author)
    held = _read_work(reader, author)
    ours = _our_entities(given.answers, held.answers)
    spans = defaultdict(list, {span: [said] for span, said in held.answers.items()})
    for said in given.answers:
        spans[said.answer[:2]].append(said._replace(entity=said.entity and ours[said.entity.id]))
    sentences = given.sentences | held.sentences
    merged = {span: _merged(own, sentences[span[0]]) for span, own in spans.items()}
    answers = {span: said for span, said in merged.items() if said != held.answers.get(span)}
    for at in sorted({at for at, _ in answers}):
        if not sentences[at].reads_as(given.sentences[at]):
            raise RekError(f"{author} has annotated {verse_id(at)} here with other words than in the file")
    return AnnotatorWork({at: one for at, one in given.sentences.items() if at not in held.sentences}, answers)


def _merged(answers: Sequence[_Said], sentence: Sentence) -> _Said:
    """What stands of the answers about one span. Like a merge in git it follows them all, alike in every copy."""
    followed = frozenset(name for said in answers for name in said.stamp.follows)
    named = {said.stamp.identity: said for said in reversed(answers) if said.stamp.identity not in followed}
    heads = sorted(named.values(), key=lambda said: said.stamp[:2]) or answers[:1]
    last = heads[-1]
    if len(heads) == 1:
        return last
    follows = followed.union(named)
    if len({(said.answer, said.entity and said.entity.id, said.stamp.clash) for said in heads}) == 1:
        return last._replace(stamp=last.stamp._replace(follows=follows - {last.stamp.identity}))
    lines = {line for said in heads for line in said.stamp.clash.splitlines() or [_told(said, sentence)]}
    identity = sha256(" ".join(sorted(named)).encode()).hexdigest()[:16]
    stamp = Stamp(last.stamp.time, identity, follows, "\n".join(sorted(lines)))
    return _Said(stamp, last.answer._replace(words=()), None, 0)


def _told(said: _Said, sentence: Sentence) -> str:
    entity, what = said.entity, "no mention"
    if entity:
        name = entity.name or ("a new entity" if is_new_id(entity.id) else entity.id)
        what = f"{_form(sentence, said.answer.words)} is {name} ({entity.type})"
    return f"{said.stamp.time[:16].replace('T', ' ')} UTC, {what}"


def _form(sentence: Sentence, words: tuple[int, ...]) -> str:
    return mention_of(sentence, words, NO_ENTITY).form


def _our_entities(given: Sequence[_Said], held: Mapping[MentionSpan, _Said]) -> dict[str, Entity]:
    """What each of the file's entities is here. Two copies number their new entities apart, so an id does not tell.

    A new entity is the same as one of ours if both have one and the same answer, or else the same type and name.
    """
    own: Sequence[Entity] = sorted({said.entity for said in held.values() if said.entity})
    theirs = {said.entity.id: said.entity for said in given if said.entity}
    found = {key: one for key, entity in theirs.items() for one in own if entity.name and one[1:] == entity[1:]}
    for said in given:
        here = held.get(said.answer[:2])
        ours = here.entity if here and here.stamp.identity == said.stamp.identity else None
        if ours and said.entity and ours[1:] == said.entity[1:]:
            found[said.entity.id] = ours
    clashing = {one.id for one in own}
    taken = clashing | theirs.keys()
    for key, entity in sorted(theirs.items()):
        if not is_new_id(key):
            found[key] = entity
        elif key not in found:
            found[key] = entity._replace(id=new_id(entity.type, taken)) if key in clashing else entity
            taken.add(found[key].id)
    return found
