"""Sharing decisions and annotators' answers between copies of a database, as a file that suits git."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from rek_graph import files
from rek_graph.api.review import TOPICS
from rek_graph.edition.review.deciding import follow_up, undo
from rek_graph.edition.review.decisions import Decision, Standing
from rek_graph.edition.review.exchange import (
    SharedLine,
    compare_decisions,
    decision_records,
    read_shared_lines,
    write_records,
)
from rek_graph.edition.review.storage import store_decisions
from rek_graph.edition.review.topics import read_outcomes
from rek_graph.entities import exchange as answers
from rek_graph.errors import InputError, RekError
from rek_graph.model.books import BOOKS
from rek_graph.store.graph import Graph, Reader, Transaction


class Merged(NamedTuple):
    """How many `decisions` and `answers` a load added, and how many of ours it has `undone`.

    `clashing` and `outdated` count all the decisions and answers that are now not applied.
    """

    decisions: int
    undone: int
    answers: int
    clashing: int
    outdated: int


def export_decisions(graph: Graph, path: files.StrPath, *, force: bool = False) -> int:
    """Write every decision and answer, and give their number. A file is replaced only if the graph has all its work."""
    path = Path(path)
    try:
        there = list(read_shared_lines(path)) if not force and path.is_file() and path.stat().st_size else []
    except InputError as error:
        raise InputError(
            path, "this file exists and is not one of decisions; choose another name, or give --force"
        ) from error

    def read(reader: Reader) -> list[dict[str, object]]:
        if any(_compare(reader, there)):
            raise InputError(path, f"it holds work that this database lacks; run `rek load decisions {path}` first")
        return [*decision_records(reader), *answers.answer_records(reader)]

    if not (records := graph.read(read)):
        raise RekError("nothing has been decided or annotated yet")
    write_records(path, records)
    return sum(record["topic"] != answers.SENTENCE for record in records)


def load_decisions(graph: Graph, paths: files.Paths) -> Merged:
    """Add what the graph lacks of these files, all or nothing, with its authors and times.

    Decisions that say different things about one item are not applied, and go to review.
    """
    records = [record for path in files.find(paths, [".jsonl"]) for record in read_shared_lines(path)]

    def work(transaction: Transaction) -> Merged:
        new, undone, answered = _compare(transaction, records)
        undo(transaction, undone)
        follow_up(transaction, TOPICS, [*undone, *store_decisions(transaction, new)])
        for author, own in answered.items():
            answers.store_answers(transaction, author, own)
        standings = Counter(outcome.decision.standing for outcome in read_outcomes(transaction, TOPICS))
        count = sum(len(own.answers) for own in answered.values())
        clashing = standings[Standing.CLASHING] + len(list(answers.clashing_answers(transaction, BOOKS)))
        return Merged(len(new), len(undone), count, clashing, standings[Standing.OUTDATED])

    return graph.write(work)


def _compare(
    reader: Reader, records: Sequence[SharedLine]
) -> tuple[list[Decision], list[Decision], dict[str, answers.AnnotatorWork]]:
    of_answers = [record for record in records if record.fields["topic"] in answers.TOPICS]
    others = [record for record in records if record.fields["topic"] not in answers.TOPICS]
    return *compare_decisions(reader, TOPICS, others), answers.compare_answers(reader, of_answers)
