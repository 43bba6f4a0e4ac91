"""How long each view of `rek serve` takes to answer over HTTP, on three real books and at the size of all Kennicott.

It needs REK_CORPUS. Each address's time goes to standard error, and the table of docs/measurements.md to standard
output. A row shows the slowest of its addresses.
"""

import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import median
from urllib.parse import quote
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import psutil

from benchmarks.sizes import CORPUS, WITNESS, Size, print_columns, rounded, simulated_pages
from benchmarks.timing import REK
from rek_graph import api
from rek_graph.api import sample
from rek_graph.store.graph import Graph

RUNS = 3


def furnish(graph: Graph, size: Size, out: Path) -> str:
    """Add pages, images, boxes and entries to review, and give the id of one of those.

    Every fourth verse of one book gets an entry that fits no word.
    """
    if not size.loaded:
        api.text.load(graph, size.text)
        api.apparatus.load(graph, size.apparatus)
    verses = (size.apparatus / f"{size.book}.txt").read_text("utf-8").split("\n")
    verses[4::4] = (verse + "\tטצגזקף ‸ 7." for verse in verses[4::4])
    (spoilt := out / f"{size.book}.txt").write_text("\n".join(verses), "utf-8")
    api.apparatus.load(graph, spoilt, replace=True)
    if "Jonah" in {book.id for book in api.text.books(graph)}:
        api.database.remove_book(graph, "Jonah")
    sample.load(graph, sample.SAMPLE)
    api.pages.load(graph, simulated_pages(graph, out), WITNESS)
    api.pages.load(graph, CORPUS / "cam1753/htr", "cam1753", images=CORPUS / "cam1753/images")
    api.alignment.align(graph, WITNESS)
    return api.review.queue(graph, size.book, kind="unanchored")[0].id


def views(size: Size, item: str) -> Iterator[tuple[str, Sequence[str]]]:
    """Each row with its addresses."""
    book, chapter = size.book, size.longest_chapter
    word, narrowed = f"{chapter}.5.1", "without=4&spelling=no&min_support=2&hand=first"
    yield "Contents, lists, review", ("/", "/witnesses", "/compare", "/pages", "/decisions", "/explore")
    yield (
        "Read the longest chapter; a word",
        (
            f"/read/{chapter}",
            f"/word/{word}",
            f"/read/{chapter}?word={word}",
            f"/read/{chapter}?word={word}&{narrowed}",
        ),
    )
    yield (
        "Witness, map",
        ("/witness?siglum=4", f"/witness?siglum=4&passage={chapter}", f"/witness?siglum=18&passage={book}.2"),
    )
    yield "Compare, ten witnesses", (f"/compare?witnesses=1,2,3,4,17,18,19,30,31,107&passage={chapter}",)
    yield (
        "Pages, image, letters",
        ("/page?witness=18&only=review", "/image?witness=cam1753&page=0073B", f"/letters?witness={sample.WITNESS}"),
    )
    yield "Contents, lists, review", ("/review", f"/review?passage={book}", f"/review/item?id={quote(item)}")
    yield "Witness, map", (f"/map?book={book}", f"/map?book={chapter.partition('.')[0]}")
    yield "Search, a frequent word", (f"/search?words={quote('את')}",)
    yield (
        "Queries, the tree of Ruth",
        (
            *(f"/query/who-reads-what?passage={chapter}.5", "/query/variants-by-book", "/tree?passage=Ruth"),
            *(f"/query/nearest-relatives?witness=4&book={book}", "/query/witness-variants?witness=4"),
        ),
    )


def measure(size: Size, out: Path, address: str, *, cpu: bool) -> dict[str, str]:
    """The median of several answers, after a first that includes the view's imports."""
    with api.open_graph(address) as graph:
        item = furnish(graph, size, out)
    command, seconds = [REK, "serve", "--port", "0", "--db", address], defaultdict(list)
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            printed, opener = server.stdout.readline().strip(), build_opener(ProxyHandler({}), HTTPCookieProcessor())
            site, process = opener.open(printed).url.partition("/?")[0], psutil.Process(server.pid)
            clock = (lambda: sum(process.cpu_times()[:2])) if cpu else time.perf_counter
            for row, addresses in views(size, item):
                for path in addresses:
                    times = []
                    for _ in range(1 + RUNS):
                        start, length = clock(), len(opener.open(site + path).read())
                        times.append(clock() - start)
                    seconds[row].append(median(times[1:]))
                    print(
                        f"{seconds[row][-1]:5.2f}, first {times[0]:5.2f} {length // 1000:5} kB  {path}", file=sys.stderr
                    )
        finally:
            server.terminate()
    return {row: rounded(max(own)) for row, own in seconds.items()}


if __name__ == "__main__":
    print_columns("View", __doc__, measure)
