"""The small and the large database on which commands and views are timed, and the table of their times."""

import argparse
import os
import random
import shutil
import tempfile
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from benchmarks.apparatus import words_of
from rek_graph import api
from rek_graph.model.positions import chapter_and_verse
from rek_graph.store.graph import Graph
from tests.align.scriptorium import manuscript, ruled, save
from tests.neo4j_server import running

CORPUS = Path(os.environ.get("REK_CORPUS", "."))
WLC = CORPUS / "text/wlc"
WITNESS = "18"
TORAH_LINES = 13_365


class Size(NamedTuple):
    """The inputs of one column. `book` has its file in `apparatus`, and a full `transcription`.

    A database that was given is `loaded` already.
    """

    text: Path
    apparatus: Path
    book: str
    transcription: Path
    longest_chapter: str
    loaded: bool


def invented_entry(words: Sequence[str], at: int, chance: random.Random) -> str:
    """An entry on one word, with about ten citations on average."""
    word = words[at]
    sigla = chance.sample(range(1, 251), min(120, 1 + int(chance.paretovariate(0.85))))
    spelt = f"{word[:1]}{chance.choice('וי')}{word[1:]}"
    other = chance.choice(["‸", "bis", f"{word} את", f"primo ו{word}"])
    mark = f" {words[: at + 1].count(word)}°" if words.count(word) > 1 else ""
    lemma = "" if len(word) > 4 and not mark else f"{word}{mark} — "
    cut = chance.choice([len(sigla), len(sigla) - 1])
    readings = ((spelt, sigla[:cut]), (other, sigla[cut:]))
    return lemma + " — ".join(f"{text} {', '.join(map(str, sorted(own)))}" for text, own in readings if own) + "."


def invent_apparatus(folder: Path, seed: int, books: str = "*") -> Path:
    """Write an invented apparatus of 250 witnesses, on nearly every second word of these books."""
    chance = random.Random(seed)
    folder.mkdir()
    for book, reference in (words_of(path) for path in sorted(WLC.glob(f"{books}.xml")) if path.stem != "VerseMap"):
        lines = (
            "{}:{}. ".format(*chapter_and_verse(verse))
            + "\t".join(invented_entry(words, at, chance) for at in range(len(words)) if chance.random() < 0.475)
            for verse, words in reference.items()
        )
        (folder / f"{book}.txt").write_text("\n".join(lines), "utf-8")
    return folder


def simulated_pages(graph: Graph, out: Path) -> Path:
    """Write pages of the witness's text, as long as the Torah at most, with 10% of their letters misread."""
    rows = api.witnesses.reconstruct(graph, WITNESS, assume_complete=True).table().rows
    lines = ruled([word for row in rows for word in row[3].split()], 26)[:TORAH_LINES]
    return save(manuscript(lines, 0.1), out / "pages")


def rounded(seconds: float) -> str:
    """Two digits are all that one run is good for."""
    return f"{seconds:.{2 if seconds < 1 else 1 if seconds < 10 else 0}f}"


def print_columns(heading: str, description: str, measure: Callable[..., Mapping[str, str]]) -> None:
    """Print a Markdown table of the cells that `measure` gives for each size, its scratch folder and its database."""
    parser = argparse.ArgumentParser(description=description)
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--from", dest="given", nargs=2, metavar=("SMALL", "LARGE"), help="copy these, and load none")
    where.add_argument("--neo4j", action="store_true", help="start a server for each size, and load into that")
    parser.add_argument("--only", choices=("Small", "Large"))
    parser.add_argument("--cpu", action="store_true", help="CPU time in place of wall time, for a busy machine")
    parser.add_argument("--seed", type=int, default=2, help="of the invented apparatus")
    options, columns = parser.parse_args(), {}
    for name, given in zip(("Small", "Large"), options.given or (None, None), strict=True):
        if options.only not in (None, name):
            continue
        with tempfile.TemporaryDirectory() as scratch, ExitStack() as stack:
            out, address = Path(scratch), f"{scratch}/rek.db"
            size = Size(CORPUS / "text/letteris", CORPUS / "kennicott", "Ruth", WLC / "Ruth.xml", "Lam.3", bool(given))
            if name == "Large":
                invented = invent_apparatus(out / "invented", options.seed, "Gen" if given else "*")
                size = Size(WLC, invented, "Gen", CORPUS / "collation/Gen.samaritan.txt", "Ps.119", bool(given))
            if given:
                shutil.copy(given, address)
            if options.neo4j:
                server = stack.enter_context(running(out / "neo4j", quick=False))
                os.environ.update(NEO4J_USERNAME="neo4j", NEO4J_PASSWORD=server.password, NEO4J_DATABASE="")
                address = server.uri
            columns[name] = measure(size, out, address, cpu=options.cpu)
    print(f"| {heading} | {' | '.join(columns)} |\n|---|{'--:|' * len(columns)}")
    for row in next(iter(columns.values())):
        print(f"| {row} | {' | '.join(cells[row] for cells in columns.values())} |")
