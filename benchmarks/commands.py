"""Times the commands and their API calls, on three real books and at the size of all Kennicott: `make bench`.

It needs REK_CORPUS. Each command's time goes to standard error, and the table of docs/measurements.md to standard
output. The commands that read images are timed by `benchmarks.training`.
"""

import os
import re
import shutil
import sys
import time
from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import loky

from benchmarks.sizes import CORPUS, WITNESS, Size, print_columns, rounded, simulated_pages
from benchmarks.timing import timed
from rek_graph import api
from rek_graph.model.positions import verse_id
from rek_graph.store.graph import Graph

TSV = ("--format", "tsv")
OTHER = "107"


class Job(NamedTuple):
    """A command, and the `call` that does its work, where starting the program is a large part of its time.

    Jobs may share a `row` of the table, which shows the slowest.
    """

    row: str
    arguments: Sequence[object]
    call: Callable[[Graph], object] | None = None


def loading(size: Size, _: Path, __: str) -> Iterator[Job]:
    """Making the database, unless it was given."""
    if not size.loaded:
        yield Job("load text", ("load", "text", size.text))
        yield Job("load apparatus", ("load", "apparatus", size.apparatus))


def reading(size: Size, out: Path, _: str) -> Iterator[Job]:
    """Witnesses, TEI and editions."""
    verse, whole = f"{size.book}.1.7", {"assume_complete": True}
    yield Job("status, witnesses, review", ("status",), api.database.status)
    yield Job("status, witnesses, review", ("witnesses", *TSV), api.witnesses.describe)
    yield Job("status, witnesses, review", ("review", *TSV), api.review.queue)
    for row, passage in (("reconstruct or explain a verse", [verse]), ("reconstruct a witness", [])):
        yield Job(
            row,
            ("reconstruct", WITNESS, *passage, "--assume-complete", *TSV),
            lambda g, passage=passage: deque(api.witnesses.reconstruct(g, WITNESS, *passage, **whole).table().rows, 0),
        )
    yield Job(
        "reconstruct or explain a verse",
        ("explain", WITNESS, verse),
        lambda g: api.witnesses.explain(g, WITNESS, verse),
    )
    yield Job("reconstruct --all", ("reconstruct", "--all", "--assume-complete", *TSV))
    yield Job(
        "export tei, a witness",
        ("export", "tei", WITNESS, "--assume-complete", "--out", out),
        lambda g: api.tei.export(g, WITNESS, out, **whole),
    )
    for which in ("--all", "--edition"):
        yield Job("export tei --all or --edition, Ruth", ("export", "tei", which, "Ruth", "--out", out / which[2:]))
    for name in ("Ruth.pdf", "Ruth.tex", "Ruth.xml"):
        yield Job(
            "export edition, Ruth, PDF, LaTeX or TEI",
            ("export", "edition", "Ruth", "-o", out / name),
            lambda g, name=name: api.publishing.export_edition(g, out / name, "Ruth"),
        )
    yield Job("export edition, Ruth, site", ("export", "edition", "Ruth", "-o", out / "site"))


def studying(size: Size, out: Path, _: str) -> Iterator[Job]:
    """Entities, every named query, and the other studies."""
    chapter, count = f"{size.book} 1", "MATCH ()-[a:ATTESTS]->() RETURN count(*)"
    yield Job("load, export or compare entities", ("load", "entities", CORPUS / "entities"))
    yield Job("load, export or compare entities", ("export", "entities", "--out", out))
    yield Job("load, export or compare entities", ("entities", "agree", "treebank", out / "treebank.conllu"))
    values = {"witness": WITNESS, "witnesses": f"{WITNESS},{OTHER}", "passage": chapter, "entity": "Naomi"}
    for question in api.queries.named():
        given = {one.name: values[one.name] for one in question.parameters if one.default is None}
        yield Job(
            "the slowest named query",
            ("query", question.name, *given.values(), *TSV),
            lambda g, question=question, given=given: api.queries.run(g, question, given),
        )
    yield Job("cypher, counting all citations", ("cypher", count), lambda g: api.queries.cypher(g, count))
    for row, words in (("search, a rare word", "נעמי"), ("search, יהוה", "יהוה")):
        yield Job(
            row,
            ("search", words, "--any-spelling", *TSV),
            lambda g, words=words: api.search.find(g, words, any_spelling=True),
        )
    yield Job("stemma", ("stemma", "--out", out / "stemma"))
    yield Job("export matrix", ("export", "matrix", "--out", out))
    yield Job(
        "export graph, collate: a chapter",
        ("export", "graph", chapter, "--out", out),
        lambda g: api.stemma.save_variant_graph(api.stemma.variant_graph(g, chapter), out),
    )
    yield Job(
        "export graph, collate: a chapter",
        ("collate", WITNESS, OTHER, "--passage", chapter, *TSV),
        lambda g: api.collation.collate_witnesses(g, [WITNESS, OTHER], chapter),
    )


def keeping(size: Size, out: Path, address: str) -> Iterator[Job]:
    """A dump, decisions and reloads. The dump is restored into a file, and so are the decisions."""
    restored = ("--db", out / "restored.db")
    yield Job("dump", ("dump", out / "dump.zip"))
    yield Job("restore", ("restore", out / "dump.zip", *restored))
    yield Job("load witnesses, group", ("load", "witnesses", CORPUS / "kennicott/catalogue.tsv"))
    yield Job(
        "load witnesses, group",
        ("group", "Two", "--witnesses", f"{WITNESS},{OTHER}"),
        lambda g: api.selection.remove_group(g, "Two"),
    )
    with api.open_graph(address) as graph:
        entry, other, *_ = api.apparatus.lemmas(graph, f"{size.book} 1")
    word, choice = f"{verse_id(entry.verse)}.1", f"{size.book}.2.1.2"

    def decide(row: str, first: Sequence[str], second: Sequence[str]) -> Job:
        return Job(row, ("review", "decide", *first), lambda g: api.review.decide(g, *second))

    yield decide(
        "decide who is cited, or undo it", *((own.id, "correct", f"{own.text} ‸ 5, 7.") for own in (entry, other))
    )
    yield Job("decide who is cited, or undo it", ("review", "undo"), api.review.undo)
    yield decide("correct a reference word", (word, "correct", "ויאמר"), (word, "correct", "וידבר"))
    yield decide("an editor's choice or note", (choice, "conjecture", "גמלים"), (choice, "note", "A note."))
    yield Job(
        "review text, export decisions", ("review", "text", size.book, *TSV), lambda g: api.editing.text(g, size.book)
    )
    decisions = out / "decisions.jsonl"
    yield Job(
        "review text, export decisions",
        ("export", "decisions", "--out", decisions),
        lambda g: api.sharing.export_decisions(g, decisions),
    )
    yield Job("load decisions", ("load", "decisions", decisions, *restored))
    book = Path(shutil.copy(size.apparatus / f"{size.book}.txt", out))
    yield Job("load a book's apparatus anew", ("load", "apparatus", book, "--replace"))
    book.write_text(re.sub(r", \d+\.\t", ".\t", book.read_text("utf-8"), count=3), "utf-8")
    yield Job("the same, three entries changed", ("load", "apparatus", book))
    yield Job("collate --as-witness, a book", ("collate", size.transcription, "--as-witness", "SP"))


def aligning(_: Size, out: Path, address: str) -> Iterator[Job]:
    """Pages simulated from a witness's text, with 10% of their letters misread."""
    with api.open_graph(address) as graph:
        pages = simulated_pages(graph, out)
    first = min(pages.iterdir())
    yield Job("load htr", ("load", "htr", pages, "--witness", WITNESS))
    yield Job("align, audit", ("align", WITNESS, *TSV))
    yield Job("align, audit", ("audit", WITNESS, *TSV))
    yield Job("identify a page", ("identify", first), lambda g: api.identification.identify(g, first))
    yield Job("export truth, evaluate", ("export", "truth", WITNESS, "--out", out / "truth"))
    yield Job("export truth, evaluate", ("evaluate", "accepted", "--witness", WITNESS, *TSV))
    line = f"{WITNESS}/{first.stem}/l"
    yield Job(
        "decide a line",
        ("review", "decide", f"{line}1", "reject"),
        lambda g: api.review.decide(g, f"{line}2", "reject"),
    )


def removing(size: Size, _: Path, __: str) -> Iterator[Job]:
    """Last, since the others need what goes."""
    yield Job("remove", ("remove", "transcription", "SP"))
    yield Job("remove", ("remove", "pages", WITNESS, "--remove-decisions"))
    yield Job("remove", ("remove", "source", "Kennicott", "--book", size.book, "--remove-decisions"))
    yield Job("remove", ("remove", "book", size.book, "--remove-decisions"))


def measure(size: Size, out: Path, address: str, *, cpu: bool) -> dict[str, str]:
    """Each row's cell: the seconds of the command, and in brackets those of the call on a graph that is open."""
    os.environ["REK_DB"] = address
    clock, commands, calls = time.process_time if cpu else time.perf_counter, defaultdict(list), defaultdict(list)
    stages = [stage(size, out, address) for stage in (loading, reading, studying, keeping, aligning, removing)]
    # A child's peak memory starts at its parent's, so commands are run from a small process of their own.
    with loky.ProcessPoolExecutor(1) as launcher:
        for stage in stages:
            for row, arguments, call in stage:
                timing = launcher.submit(timed, *arguments).result()
                commands[row].append(timing.cpu_seconds if cpu else timing.seconds)
                if call:
                    with api.open_graph(address) as graph:
                        graph.revision()
                        start = clock()
                        call(graph)
                        calls[row].append(clock() - start)
                called = f"{calls[row][-1]:6.2f}" if call else " " * 6
                words = " ".join(word.name if isinstance(word, Path) else word for word in arguments)
                print(f"{commands[row][-1]:6.2f} {called} {timing.megabytes:5.0f} MB  {words}", file=sys.stderr)
    return {
        row: rounded(max(own)) + (f" ({rounded(max(calls[row]))})" if calls[row] else "")
        for row, own in commands.items()
    }


def main() -> None:
    """Print a Markdown table."""
    print_columns("Command", __doc__, measure)


if __name__ == "__main__":
    main()
