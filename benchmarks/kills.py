"""Kills writers at random moments, and checks what they leave: `python -m benchmarks.kills [KILLS]`.

The writer changes, in turn, the text of two books, their apparatus, a witness's pages with their alignment, and a
decision. After each `kill -9` the database must open, and each book must be exactly one of the four states that a fresh
load of its two texts and two apparatuses gives.
"""

import multiprocessing
import os
import random
import sys
import tempfile
import time
import zipfile
import zlib
from collections import Counter
from itertools import count, product
from multiprocessing.synchronize import Event
from pathlib import Path

from rek_graph import api
from rek_graph.api.sample import SAMPLE
from rek_graph.store.graph import Graph

BOOKS = ("Jonah", "Amos")
FROM_LINES_TOO = ("ALIGNS_TO", "Testimony", "Mark")


def write_sources(folder: Path) -> None:
    """Two versions of the sample's text and apparatus, under each book's name."""
    for kind, change in (("text", ("ויהי דבר", "ויהי נא דבר")), ("apparatus", ("904", "914"))):
        source = (SAMPLE / kind / "Jonah.txt").read_text("utf-8").partition("\n")[2]
        for version, book in product((0, 1), BOOKS):
            path = folder / f"{kind}{version}" / f"{book}.txt"
            path.parent.mkdir(exist_ok=True)
            path.write_text(source.replace(*change) if version else source, "utf-8")


def book_states(graph: Graph, folder: Path) -> dict[str, tuple[tuple[str, int], ...]]:
    """The checksums of each book's part of a dump, without what rests on its aligned lines."""
    api.backup.dump(graph, folder / "dump.zip")
    with zipfile.ZipFile(folder / "dump.zip") as dump:
        names = [name for name in dump.namelist() if Path(name).stem not in FROM_LINES_TOO]
        rows = {name: [row for row in dump.read(name).splitlines() if b"#pages:" not in row] for name in names}
    members = [(name, zlib.crc32(b"".join(own))) for name, own in rows.items() if own]
    return {book: tuple(member for member in members if member[0].startswith(book)) for book in BOOKS}


def whole_states(folder: Path) -> set[tuple[tuple[str, int], ...]]:
    """Every state that a fresh load gives a book."""
    states = set()
    for text, apparatus in product((0, 1), repeat=2):
        with api.open_graph(folder / f"fresh{text}{apparatus}.db") as graph:
            api.text.load(graph, folder / f"text{text}")
            api.apparatus.load(graph, folder / f"apparatus{apparatus}")
            states.update(book_states(graph, folder).values())
    return states


def keep_writing(environment: dict[str, str], address: str, folder: Path, first: int, started: Event) -> None:
    """Write until killed."""
    os.environ.update(environment)
    with api.open_graph(address) as graph:
        steps = (
            lambda version: api.text.load(graph, folder / f"text{version}"),
            lambda version: api.apparatus.load(graph, folder / f"apparatus{version}"),
            lambda _: api.pages.load(graph, SAMPLE / "pages", "901"),
            lambda _: api.alignment.align(graph, "901"),
            lambda _: api.review.decide(graph, "901/1r/l1", "correct", "ויהי דבר"),
        )
        started.set()
        for step in count(first):
            steps[step % len(steps)](step // len(steps) % 2)


def kill_writers(address: str, folder: Path, kills: int, seed: int = 1) -> Counter[str]:
    """How many kills left a sound database, and in how many of those the writer had committed something."""
    write_sources(folder)
    whole, rng, outcomes = whole_states(folder), random.Random(seed), Counter[str]()
    with api.open_graph(address) as graph:
        api.text.load(graph, folder / "text0")
        api.apparatus.load(graph, folder / "apparatus0")
        api.pages.load(graph, SAMPLE / "pages", "901")
        lines = api.database.status(graph).pages[0].lines
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload([__name__, "neo4j", "ladybug", "pyarrow", "rek_graph.api.review"])
    revision = decisions = 0
    for _ in range(kills):
        started = context.Event()
        writer = context.Process(
            target=keep_writing, args=(dict(os.environ), address, folder, rng.randrange(10), started)
        )
        writer.start()
        started.wait(120)
        time.sleep(rng.uniform(0.05, 2))
        was_writing = writer.is_alive()
        writer.kill()
        writer.join()
        with api.open_graph(address) as graph:
            status = api.database.status(graph)
            intact = set(book_states(graph, folder).values()) <= whole and status.pages[0].lines == lines
            outcomes["sound" if was_writing and intact and status.decisions >= decisions else "unsound"] += 1
            outcomes["after a commit"] += graph.revision() > revision
            revision, decisions = graph.revision(), status.decisions
    return outcomes


def main() -> None:
    """Kill writers on both engines."""
    from tests.neo4j_server import running

    kills = int(sys.argv[1]) if sys.argv[1:] else 100
    with tempfile.TemporaryDirectory() as scratch:
        print("embedded", dict(kill_writers(f"{scratch}/rek.db", Path(scratch), kills)), flush=True)
    with tempfile.TemporaryDirectory() as scratch, running(Path(scratch, "neo4j")) as server:
        os.environ.update(NEO4J_USERNAME="neo4j", NEO4J_PASSWORD=server.password, NEO4J_DATABASE="")
        print("Neo4j", dict(kill_writers(server.uri, Path(scratch), kills)))


if __name__ == "__main__":
    main()
