"""Annotations in the graph: the sentences that their mentions stand in, and annotators' answers."""

from collections.abc import Mapping, Sequence

from rek_graph.edition.reference.storage import loaded_books, read_passage
from rek_graph.entities.annotation import Annotation, Answer, Sentence, Stamp
from rek_graph.entities.mention_storage import delete_unmentioned, read_mentions
from rek_graph.entities.treebank import restore_sentence
from rek_graph.errors import RekError
from rek_graph.model.books import BOOKS
from rek_graph.model.passage import Passage
from rek_graph.model.positions import STEP, book_of, chapter_of, token_id
from rek_graph.model.text import Token
from rek_graph.store.graph import Reader, Row, Transaction


def annotation_names(reader: Reader, books: Sequence[str] = BOOKS) -> list[str]:
    """The annotations that have a sentence in these books."""
    return sorted({name for (name,) in reader.select("Sentence", ["annotation"], book=books)})


def require_annotation(reader: Reader, annotation: str) -> None:
    """Refuse a name that no annotation or annotator has."""
    if annotation not in (names := annotation_names(reader)):
        known = f"the graph has {', '.join(names)}" if names else "`rek load entities` loads one"
        raise RekError(f"no annotation is named {annotation!r}; {known}")


def annotators(reader: Reader) -> set[str]:
    """The annotations that were made by answering, and not loaded."""
    return {name for (name,) in reader.select("Answer", ["annotation"])}


def read_sentences(reader: Reader, annotation: str, books: Sequence[str] = BOOKS) -> list[Sentence]:
    """An annotation's sentences, in order."""
    return sorted(restore_sentence(*row) for row in _sentence_rows(reader, annotation, books))


def read_sentences_in(reader: Reader, annotation: str, passage: Passage) -> list[Sentence]:
    """An annotation's sentences that have a verse in the passage, in order."""
    rows = _sentence_rows(reader, annotation, [passage.book])
    return sorted(restore_sentence(*row) for row in rows if row[0] < passage.stop and row[1] >= passage.start)


def read_annotation(reader: Reader, annotation: str, books: Sequence[str] = BOOKS) -> Annotation:
    """An annotation's sentences and mentions."""
    return Annotation(read_sentences(reader, annotation, books), read_mentions(reader, books, annotation=annotation))


def read_annotation_in(reader: Reader, annotation: str, passage: Passage) -> Annotation:
    """An annotation's sentences that have a verse in the passage, and all their mentions."""
    sentences = read_sentences_in(reader, annotation, passage)
    positions = {sentence.position for sentence in sentences}
    mentions = read_mentions(reader, [passage.book], annotation=annotation)
    return Annotation(sentences, [mention for mention in mentions if mention.sentence in positions])


def read_verses_near(reader: Reader, sentences: Sequence[Sentence]) -> dict[int, list[Token]]:
    """The tokens of these sentences' chapters, and of those beside them, where another numbering may put a verse."""
    verses: dict[int, list[Token]] = {}
    for book in sorted({book_of(sentence.position) for sentence in sentences} & loaded_books(reader).keys()):
        of_book = [sentence for sentence in sentences if book_of(sentence.position) == book]
        first, last = min(s.position for s in of_book), max(s.last_verse for s in of_book)
        start, stop = chapter_of(first) - STEP**2, chapter_of(last) + 2 * STEP**2
        verses |= read_passage(reader, Passage(book, start, stop))
    return verses


def store_sentences(transaction: Transaction, annotation: str, sentences: Sequence[Sentence]) -> None:
    """Add sentences that the annotation does not have."""
    rows = (
        {"id": _sentence_id(annotation, at), "annotation": annotation, "book": book_of(at), "position": at}
        | {"last_verse": last_verse, "conllu": conllu}
        for at, last_verse, conllu, _, _ in sentences
    )
    transaction.create("Sentence", rows)


def read_answers(reader: Reader, annotator: str, books: Sequence[str] = BOOKS) -> list[Answer]:
    """An annotator's answers, in reading order, without those that clash."""
    return sorted(answer for answer, stamp in read_dated_answers(reader, annotator, books).items() if not stamp.clash)


def read_dated_answers(reader: Reader, annotator: str, books: Sequence[str] = BOOKS) -> dict[Answer, Stamp]:
    """An annotator's answers, each with its stamp. One of format 1 is named by its time."""
    rows = reader.select("Answer", [*Answer._fields, *Stamp._fields], annotation=annotator, book=books)
    return {
        Answer(sentence, tuple(offered), tuple(words or ())): Stamp(
            time, identity or time, frozenset((follows or "").split()), clash or ""
        )
        for sentence, offered, words, time, identity, follows, clash in rows
    }


def store_answers(transaction: Transaction, annotator: str, answers: Mapping[Answer, Stamp]) -> None:
    """Record answers with their stamps, each in place of any earlier one about the same span."""
    rows = [
        {"id": f"{','.join(map(str, offered))}/{_sentence_id(annotator, at)}", "annotation": annotator}
        | {"book": book_of(at), "sentence": at, "offered": list(offered), "words": list(words)}
        | stamp._asdict()
        | {"follows": " ".join(sorted(stamp.follows))}
        for (at, offered, words), stamp in answers.items()
    ]
    transaction.delete("Answer", id=[row["id"] for row in rows])
    transaction.create("Answer", rows)


def count_answers(reader: Reader, books: Sequence[str]) -> int:
    """How many answers annotators have given in these books. No file could bring them back."""
    return len(reader.select("Answer", ["id"], book=books))


def delete_annotations(transaction: Transaction, books: Sequence[str]) -> None:
    """Remove these books' sentences, mentions and answers, and the entities that are mentioned nowhere else."""
    if annotation_names(transaction, books):
        for label in ("Mention", "Answer", "Sentence"):
            transaction.delete(label, book=books)
        delete_unmentioned(transaction)


def _sentence_rows(reader: Reader, annotation: str, books: Sequence[str]) -> list[Row]:
    return reader.select("Sentence", ["position", "last_verse", "conllu"], annotation=annotation, book=books)


def _sentence_id(annotation: str, at: int) -> str:
    return f"{token_id(at)}@{annotation}"
