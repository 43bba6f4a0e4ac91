"""What needs a person, and what people decide. A decision outlives reloads, and can be undone."""

import getpass
from collections.abc import Callable, Collection
from importlib import import_module
from pathlib import Path

from rek_graph.apparatus.kennicott.parse import in_reading_order
from rek_graph.apparatus.rulings import Entries
from rek_graph.edition.editing.choices import Choices
from rek_graph.edition.names import require_source
from rek_graph.edition.readings.classifying import Kinds
from rek_graph.edition.readings.storage import reversed_entries
from rek_graph.edition.reference.rulings import Words
from rek_graph.edition.reference.storage import loaded_books
from rek_graph.edition.review import queue as review
from rek_graph.edition.review.deciding import Deciding, Topics
from rek_graph.edition.review.decisions import Decision, Topic
from rek_graph.edition.review.items import CLASH, KINDS, LINE, OF_DECISIONS, UNDO, Item, Ruling, split_item
from rek_graph.edition.review.queue import unapplied_items
from rek_graph.edition.review.sheets import as_sheet, read_sheet, write_sheet
from rek_graph.edition.review.storage import read_decisions
from rek_graph.edition.review.topics import Outcome, by_item, located, read_outcomes
from rek_graph.edition.sources import source_of_entry
from rek_graph.edition.testimony.storage import require_passage, require_witness
from rek_graph.entities.exchange import clashing_answers
from rek_graph.errors import InputError, RekError
from rek_graph.files import StrPath
from rek_graph.model.table import Table
from rek_graph.pages.align.queue import line_items
from rek_graph.pages.align.rulings import Lines, settle
from rek_graph.store.graph import Graph, Reader, Transaction


def _upkeep(name: str) -> Callable[..., None]:
    """Upkeep imports Arrow, for which listing the queue should not wait."""
    return lambda *made: getattr(import_module("rek_graph.api.upkeep"), name)(*made)


TOPICS: Topics = {
    Words: _upkeep("words_decided"),
    Entries: _upkeep("entries_decided"),
    Kinds: _upkeep("kinds_decided"),
    Choices: lambda *_: None,  # the editor's text is worked out when it is read, and no witness changes
    Lines: settle,
}


def queue(
    graph: Graph,
    passage: str | None = None,
    *,
    witness: str | int | None = None,
    kind: str | None = None,
    engine: str | None = None,
    source: str | None = None,
) -> list[Item]:
    """The items that need a person, worst first. With `witness`, only its lines; with `source`, only its entries.

    `kind` is outdated, clash, unparsed, unanchored, ambiguous, conflict, slip, reference or line; or `apparatus` for
    all but lines.
    """
    kinds = KINDS if kind is None else KINDS[:-1] if kind == "apparatus" else (kind,)
    if not set(kinds) <= set(KINDS):
        raise RekError(f"unknown kind {kind!r}; choose from {', '.join(KINDS)} or apparatus")

    def read(reader: Reader) -> list[Item]:
        wanted = require_passage(reader, passage)
        if witness is None:
            books = [wanted.book] if wanted else list(loaded_books(reader))
            where = {"engine": engine} if engine else {}
            witnesses = sorted({name for (name,) in reader.select("Layout", ["witness"], **where)})
        else:
            books, witnesses = [], [require_witness(reader, witness)]
        items: list[Item] = []
        standing: dict[str, list[Decision]] = {}
        for rules in (topic(reader) for topic in TOPICS):
            scopes = books if rules.on_books else witnesses if LINE in kinds or not wanted else []
            found = list(located(rules, read_decisions(reader, topic=rules.topic.value, scope=scopes, undone=False)))
            standing |= by_item(found)
            if rules.on_books or not wanted:
                items += (item for item in unapplied_items(rules, found) if item.kind in kinds)
        if CLASH in kinds:
            items += (item for at, item in clashing_answers(reader, books) if not wanted or wanted.holds(at))
        if books and set(kinds) - {*OF_DECISIONS, LINE}:
            own = [item for item in review.apparatus_items(reader, wanted) if item.kind in kinds]
            turned = reversed_entries(reader, [item.id for item in own])
            items += (item._replace(text=in_reading_order(item.text, reverse=item.id in turned)) for item in own)
        if LINE in kinds:
            items += line_items(reader, witnesses, engine, wanted)
        if source:
            only = require_source(reader, source)
            items = [item for item in items if "#" in item.id and source_of_entry(item.id) == only]
        return [item._replace(seen=standing[item.id][-1].id) if item.id in standing else item for item in items]

    return graph.read(read)


def words_for(graph: Graph, item: str) -> list[str]:
    """The words that an anchor's numbers count: those of an entry's verses, or of a word's verse."""
    return graph.read(lambda reader: review.words_around(reader, item))


def decide(
    graph: Graph,
    item: str,
    action: str,
    value: str = "",
    *,
    at: str = "",
    text: str = "",
    author: str | None = None,
    engine: str | None = None,
    reason: str = "",
    seen: int | None = None,
    suggestion: str | None = None,
) -> Decision:
    """`accept`, `anchor`, `correct` or `reject` any entry, reference word or line, whether or not it is in the queue.

    An anchor takes the lemma's words as `value`, or their numbers in the verse as `at` (`3` or `3-5`), or both.
    A correction's `value` is the entry retyped in reading order, the word's replacement, or the line's text.
    To `classify` a reading, name it as `Ruth.1.1.3=שפוט` and give its kind as `value`.
    For the editor's own text, name a word or words such as `Ruth.1.1.3-5`, and `choose` a reading or give a
    `conjecture` as `value` (`^` for no words), with `reason` as its note; or write a `note` alone as `value`.
    If `text` is given, the decision is refused unless the item still has that text. If `seen` is given, it is
    refused unless that is the number of the latest decision on the item, or 0 if there is none. If `suggestion` is
    given, a line is accepted only with that text.
    """

    def work(transaction: Transaction) -> Decision:
        deciding = Deciding(transaction, TOPICS, author, engine)
        deciding.take(Ruling(item, action, value, at, text, reason, seen, suggestion))
        return deciding.finish()[0]

    return graph.write(work)


def undo(graph: Graph, number: int | None = None, *, author: str | None = None) -> Decision:
    """Take back a decision. Without a `number` it is the latest that stands, and that must be the `author`'s own."""
    if number is None:
        if not (standing := read_decisions(graph, undone=False)):
            raise RekError("there is no decision to undo")
        own = [one.id for one in standing if one.author == (author or getpass.getuser())]
        if (number := standing[-1].id) not in own:
            yours = f"; your own latest is {own[-1]}" if own else ""
            raise RekError(f"the latest is {standing[-1].summary}; give the number of the one to undo{yours}")
    return decide(graph, f"decision-{number}", UNDO)


def decisions(graph: Graph) -> list[Decision]:
    """Every decision, oldest first, each with its `standing`: in force, replaced, undone, outdated or clashing."""
    return [outcome.decision for outcome in outcomes(graph)]


def numbers(graph: Graph) -> list[int]:
    """The numbers of all decisions, in order."""
    return sorted(int(number) for (number,) in graph.select("Decision", ["id"]))


def outcomes(graph: Graph, chosen: Collection[int] | None = None) -> list[Outcome]:
    """The decisions with these numbers, or all, each with its present `item` and what it has `left_open`."""
    return graph.read(lambda reader: read_outcomes(reader, TOPICS, chosen))


def standing_on(graph: Graph, item: str) -> list[Decision]:
    """The decisions on an entry or a reference word that are not undone, oldest first."""

    def read(reader: Reader) -> list[Decision]:
        verse = split_item(item)[0]
        near = read_decisions(reader, scope=verse.book, undone=False)
        own = [one for one in near if one.topic is not Topic.LINE and one.verse == verse.start]
        return by_item(found for topic in TOPICS for found in located(topic(reader), own)).get(item, [])

    return graph.read(read)


def sheet(items: list[Item]) -> Table:
    """The items as a table with the empty columns `action`, `value`, `at` and `reason`, which are for the answers."""
    return as_sheet(items)


def export_sheet(items: list[Item], path: StrPath, *, force: bool = False) -> None:
    """Write that table to a CSV file."""
    write_sheet(Path(path), items, force)


def apply_sheet(graph: Graph, path: StrPath, *, author: str | None = None, engine: str | None = None) -> list[Decision]:
    """Store every answer in a CSV file, or none if one cannot be taken."""
    rulings = read_sheet(Path(path))

    def work(transaction: Transaction) -> list[Decision]:
        deciding = Deciding(transaction, TOPICS, author, engine)
        for line, ruling in rulings.items():
            try:
                deciding.take(ruling)
            except RekError as error:
                raise InputError(path, f"{error} (nothing was stored)", line) from error
        return deciding.finish()

    return graph.write(work) if rulings else []
