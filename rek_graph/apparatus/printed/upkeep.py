"""Sending the differences between the printed and the loaded reference text to review."""

from collections.abc import Iterator, Sequence

from rek_graph.apparatus.anchor.decisions import settled_words
from rek_graph.apparatus.faults import Code
from rek_graph.apparatus.printed.differences import PrintedWord, differences
from rek_graph.apparatus.printed.storage import PrintedText, read_printed
from rek_graph.edition.readings.lemmas import Trouble
from rek_graph.edition.reference.storage import read_references
from rek_graph.edition.review.decisions import Topic
from rek_graph.edition.review.storage import decisions_in_force
from rek_graph.model.positions import book_of, token_id
from rek_graph.store.graph import Transaction


def compare(transaction: Transaction, books: Sequence[str]) -> None:
    """Make these books' problems anew from the stored pages, so that they outlive anchoring and follow corrections.

    Such a problem belongs to a word and to no entry. Where an entry already doubts the word, it takes the suggestion.
    """
    if not (texts := read_printed(transaction, books)):
        return
    stored = transaction.select("Problem", ["id", "start", "stop"], book=list(books), code=Code.OTHER_BASE.value)
    transaction.delete("Problem", book=list(books), code=Code.PRINTED_TEXT.value)
    found = {
        difference.position: {"message": _message(text, difference), "suggestion": difference.printed}
        for text, difference in _unsettled(transaction, texts)
    }
    doubted = {name: start for name, start, stop in stored if stop == start + 1}
    transaction.update("Problem", ({"id": name} | found[at] for name, at in doubted.items() if at in found))
    common = {"trouble": Trouble.REFERENCE.value, "code": Code.PRINTED_TEXT.value, "blocking": False, "repaired": False}
    transaction.create(
        "Problem",
        (
            {"id": f"{token_id(at)}!printed", "book": book_of(at), "start": at, "stop": at + 1} | common | found[at]
            for at in sorted(found.keys() - doubted.values())
        ),
    )


def _unsettled(transaction: Transaction, texts: Sequence[PrintedText]) -> Iterator[tuple[PrintedText, PrintedWord]]:
    references = read_references(transaction, {book_of(text.verse) for text in texts})
    decisions = decisions_in_force(transaction, Topic.REFERENCE, list(references))
    for book, reference in references.items():
        settled = settled_words([decision for decision in decisions if decision.scope == book], reference)
        for text in texts:
            for difference in differences(text, reference) if book_of(text.verse) == book else ():
                if difference.printed is not None and difference.position not in settled:
                    yield text, difference


def _message(text: PrintedText, difference: PrintedWord) -> str:
    has = f"has {difference.printed} for" if difference.printed else "lacks"
    return f"{text.file}:{difference.line}: the printed text, as it was recognised, {has} {difference.loaded}"
