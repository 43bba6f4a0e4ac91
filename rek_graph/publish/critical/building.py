"""Gathering an edition from the graph, and saying how it was made."""

import logging
import tomllib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from importlib.resources import files
from itertools import groupby

from rek_graph import __version__
from rek_graph.edition.catalogue.storage import read_catalogue
from rek_graph.edition.readings.kinds import SPELLING
from rek_graph.edition.readings.lemmas import Hand, Problem
from rek_graph.edition.readings.storage import read_problems
from rek_graph.edition.reference.storage import read_passage
from rek_graph.edition.selection import EVERYTHING, Chosen, Selection, choose, read_groups
from rek_graph.edition.sources import source_of_entry
from rek_graph.edition.testimony.book import WitnessBook
from rek_graph.edition.testimony.record_storage import read_record
from rek_graph.edition.testimony.storage import read_bases, read_tradition
from rek_graph.edition.witness import VerseStatus
from rek_graph.errors import RekError
from rek_graph.model.books import ENGLISH
from rek_graph.model.passage import Passage, parse_passage
from rek_graph.model.positions import chapter_and_verse, verse_of
from rek_graph.publish.critical.entries import Apparatus
from rek_graph.publish.critical.model import CriticalEdition, EditedVerse, ListedWitness
from rek_graph.publish.critical.sieve import Sieve, is_selective
from rek_graph.publish.critical.text import editors_choices, printed_text
from rek_graph.publish.tei.documents import read_sources
from rek_graph.publish.tei.header import KENNICOTT, Sources
from rek_graph.store.graph import Reader

MAX_SIGLA = 20
_log = logging.getLogger(__name__)
_UNPUNCTUATED = (
    "the reference text is stored without punctuation, such as maqaf, so none is printed; "
    "if its file has any, run `rek load text` on it again"
)


def read_edition(
    reader: Reader,
    passage: Passage,
    selection: Selection = EVERYTHING,
    *,
    one_hand: bool = False,
    assume_complete: bool = False,
    title: str = "",
    max_sigla: int = MAX_SIGLA,
) -> CriticalEdition:
    """The edition of a passage. It cites both hands, unless the selection asks for the first or `one_hand` is set."""
    if max_sigla < 0:
        raise RekError("--max-sigla cannot be negative; 0 prints every siglum")
    chosen, book = choose(reader, selection), passage.book
    source = chosen.selection.source or None
    hands = [chosen.hand] if one_hand or chosen.hand is Hand.FIRST else [Hand.FIRST, Hand.PRESENT]
    tradition = read_tradition(reader, chosen.witnesses, [book], assume_complete, source)
    base = tradition.bases.get(book) or read_bases(reader, [book])[book]
    verses = list(filter(passage.holds, base.reference))
    books = {own.siglum: own for name in chosen.witnesses for own in tradition.books_of(name)}
    books = {siglum: own for siglum, own in books.items() if any(map(own.knows, verses))}
    if not books:
        _log.warning("none of the chosen witnesses is known in %s", passage.name)
    choices = editors_choices(reader, passage)
    text = printed_text(tokens := read_passage(reader, parse_passage(book)), choices)
    if not any(token.punctuation for own in tokens.values() for token in own):
        _log.warning(_UNPUNCTUATED)
    problems = _unapplied(reader, book, source)
    sieve = Sieve(chosen, read_record(reader, passage).testimonies, hands)
    entries = defaultdict(list)
    for entry in Apparatus(base, books, sieve, text, choices).entries(passage, problems):
        entries[max(verse_of(entry.start), verses[0])].append(entry)
    lacks = {siglum: [at for at in verses if own.status(at) is VerseStatus.CITED] for siglum, own in books.items()}
    lacking = defaultdict(list)
    for siglum, own in lacks.items():
        for verse in own if len(own) < len(verses) else ():
            lacking[verse].append(siglum)
    catalogue = read_catalogue(reader, list(books)) if books else {}
    groups = {name: [one for one in own if one in books] for name, own in read_groups(reader).items()}
    sources = read_sources(reader, passage, source)[book]
    prefixes = {"".join(siglum.rpartition(":")[:2]) for siglum in books}
    unplaced = [one.lemma for one in problems if one.blocking and one.start == one.stop]
    return CriticalEdition(
        title or ENGLISH[book] + passage.name.removeprefix(book).replace("-", "–"),
        passage,
        chosen,
        [EditedVerse(verse, text[verse], entries[verse], lacking[verse]) for verse in verses],
        [
            ListedWitness(catalogue[siglum], _extent(own, verses, lacks[siglum], assume_complete))
            for siglum, own in books.items()
        ],
        {name: members for name, members in groups.items() if members[1:]},
        list(_statement(sources, chosen, hands, len(books), assume_complete, unplaced)),
        list(_credits(sources, list(books))),
        max_sigla,
        prefixes.pop() if len(prefixes) == 1 else "",
    )


def _unapplied(reader: Reader, book: str, source: str | None) -> list[Problem]:
    """A book's problems, less those of blocked entries whose witnesses are known: these are cited as in doubt."""
    problems = [one for one in read_problems(reader, [book]) if source in (None, source_of_entry(one.lemma))]
    blocked = {one.lemma for one in problems if one.blocking}
    cited = {name for (name,) in reader.select("Reading", ["id"], book=book, kind="unresolved")} if blocked else set()
    blocked -= {name.rpartition(".")[0] for name in cited}
    return [one for one in problems if not one.blocking or one.lemma in blocked]


def _extent(book: WitnessBook, verses: Sequence[int], lacks: Sequence[int], assumed: bool) -> str:
    if not book.extent or len(lacks) == len(verses):
        return "known only where it is cited"
    runs, missing, stated = [], set(lacks), book.extent.lacks
    for (lacking, inferred), run in groupby(verses, lambda at: (at in missing, stated.get(at))):
        ends = ["{}:{}".format(*chapter_and_verse(at)) for at in run]
        runs += ["–".join(dict.fromkeys((ends[0], ends[-1]))) + " (inferred)" * bool(inferred)] * lacking
    known = "assumed to be complete" if assumed else "collated" + " (inferred)" * book.extent.inferred
    return ("transcribed" if book.extent.is_own else known) + f", but for {', '.join(runs)}" * bool(runs)


def _statement(
    sources: Sources, chosen: Chosen, hands: Sequence[Hand], witnesses: int, complete: bool, unplaced: Sequence[str]
) -> Iterator[str]:
    edition = sources.edition + ", with the corrections listed under Sources" * bool(sources.corrections)
    yield f"The text is that of {edition}. Where the editor departs from it, the apparatus cites it as Ref."
    described = chosen.selection.describe()
    described = described.replace(" of the present hand", " of either hand", 1) if hands[1:] else described
    yield f"The apparatus draws on {witnesses} witness{'es' * (witnesses != 1)}. Selected: {described}."
    yield (
        "A witness that an entry neither names nor counts agrees with the lemma"
        + (", apart from spelling," if not chosen.kinds >= SPELLING or chosen.selection.min_support > 1 else "")
        + " if it is collated in that verse and is not cited at a lemma that overlaps. "
        + "Where no entry gives other words, a witness may have a variant that was not selected. "
        * is_selective(chosen)
        + "But an entry with sigla, conj. or ed. before its bracket names all witnesses whose words are known there."
        + " Every silence of the source was taken as agreement." * complete
    )
    if unplaced:
        yield f"These entries of the source stand under no verse of the text, and are left out: {', '.join(unplaced)}."


def _credits(sources: Sources, sigla: Sequence[str]) -> Iterator[str]:
    yield f"Text: {sources.of_text}"
    if sources.apparatus:
        his = any(":" not in siglum for siglum in sigla)
        yield f"Readings: {sources.of_apparatus} {KENNICOTT * his}".strip()
    yield from (f"Witness {siglum}: from {file}." for siglum, file in sources.transcriptions if siglum in sigla)
    # The graph knows only a file's name, which does not prove where it came from.
    for collection in tomllib.loads((files("rek_graph.loaders") / "downloads.toml").read_text("utf-8")).values():
        for one in collection:
            for name in sorted(one["files"].keys() & ([sources.file] if one["role"] == "text" else sources.apparatus)):
                yield f"The published file named {name} is from: {one['title']}. {one['terms']}"
    yield f"Made with rek-graph {__version__}. The terms of these sources apply to the edition."
