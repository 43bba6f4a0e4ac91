"""Taking a book, a source or a witness's pages out of the graph."""

from rek_graph.api import upkeep
from rek_graph.api.review import TOPICS
from rek_graph.apparatus.collations import delete_collations
from rek_graph.apparatus.printed.storage import replace_printed
from rek_graph.edition.names import require_source
from rek_graph.edition.readings.writing import delete_lemmas
from rek_graph.edition.reference import storage as text
from rek_graph.edition.reference.writing import delete_books
from rek_graph.edition.review.decisions import Decision, Topic
from rek_graph.edition.review.storage import read_decisions
from rek_graph.edition.sources import KENNICOTT, SourceKind, entry_key, source_named
from rek_graph.edition.upkeep import forget_unused
from rek_graph.entities import sentence_storage as annotations
from rek_graph.errors import RekError
from rek_graph.pages.storage import choose_engine, delete_pages, engines
from rek_graph.pages.upkeep import lines_changed
from rek_graph.store.graph import Reader, Transaction

_ON_BOOKS = [rules.topic.value for rules in TOPICS if rules.on_books]


def decisions_on_book(reader: Reader, book: str) -> int:
    """How many decisions and annotators' answers concern a book."""
    text.require_text(reader, [book])
    decisions = read_decisions(reader, topic=_ON_BOOKS, scope=book, undone=False)
    return len(decisions) + annotations.count_answers(reader, [book])


def decisions_on_pages(reader: Reader, witness: str, engine: str | None) -> int:
    """How many decisions would be left without their lines. Every transcription of a page shares them."""
    if _leaves_others(reader, witness, engine):
        return 0
    return len(read_decisions(reader, topic=Topic.LINE.value, scope=witness, undone=False))


def remove_book(transaction: Transaction, book: str, with_decisions: bool) -> None:
    """Remove a book's text and everything that was loaded for it. Lines that were aligned to it become stale."""
    text.require_text(transaction, [book])
    delete_collations(transaction, book=book)
    delete_lemmas(transaction, [book])
    replace_printed(transaction, [book])
    if with_decisions:
        transaction.delete("Decision", topic=_ON_BOOKS, scope=book)
    if with_decisions or not annotations.count_answers(transaction, [book]):
        annotations.delete_annotations(transaction, [book])
    delete_books(transaction, [book])
    upkeep.text_changed(transaction, [book])


def decisions_on_source(reader: Reader, source: str, book: str | None) -> int:
    """How many decisions concern a source's entries."""
    return sum(not decision.undone for decision in _of_source(reader, source, book)[2])


def remove_source(transaction: Transaction, source: str, book: str | None, with_decisions: bool) -> None:
    """Remove an apparatus from one book or from all. The reference text stays, even if the apparatus brought it."""
    source, books, decisions = _of_source(transaction, source, book)
    if source == KENNICOTT:
        delete_lemmas(transaction, books)
        replace_printed(transaction, books)
    delete_collations(transaction, source=source, book=books)
    if with_decisions:
        transaction.delete("Decision", id=[str(decision.id) for decision in decisions])
    upkeep.readings_changed(transaction, books)
    if idle := [name for (name,) in transaction.traverse("idle-witnesses") if name.startswith(f"{source}:")]:
        joined = {name for name, others in transaction.select("Witness", ["id", "same_as"], id=idle) if others}
        transaction.delete("Witness", id=sorted(set(idle) - joined))


def _of_source(reader: Reader, name: str, book: str | None) -> tuple[str, list[str], list[Decision]]:
    source = require_source(reader, name)
    if (kind := source_named(source).kind) is not SourceKind.APPARATUS:
        command = "pages" if kind is SourceKind.PAGES else "transcription"
        raise RekError(f"{source} is no apparatus; `rek remove {command} {source_named(source).name}` takes it out")
    where = {"source": source} | ({"book": book} if book else {})
    entries = reader.select("Lemma", ["book", "verse", "printed"], **where)
    books = sorted({row[0] for row in (*entries, *reader.select("Collation", ["book"], **where))})
    if book and not books:
        raise RekError(f"{source} has nothing in {book}, only in {', '.join(_of_source(reader, name, None)[1])}")
    keys = {(verse, entry_key(source, printed)) for _, verse, printed in entries}
    decisions = read_decisions(reader, topic=Topic.ENTRY.value, scope=books)
    return source, books, [decision for decision in decisions if (decision.verse, decision.about) in keys]


def remove_pages(transaction: Transaction, witness: str, engine: str | None, with_decisions: bool) -> None:
    """Remove one transcription of a witness's pages, or all."""
    if not _leaves_others(transaction, witness, engine) and with_decisions:
        transaction.delete("Decision", topic=Topic.LINE.value, scope=witness)
    delete_pages(transaction, witness, engine)
    lines_changed(transaction, witness)
    forget_unused(transaction)


def _leaves_others(reader: Reader, witness: str, engine: str | None) -> bool:
    known = engines(reader, witness)
    if engine or not known:
        choose_engine(reader, witness, engine)  # says what is not there
    return engine is not None and len(known) > 1
