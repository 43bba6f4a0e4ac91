"""How long each view of `rek serve` takes to answer over HTTP, at the size of all Kennicott.

Run as `REK_CORPUS=FOLDER python -m benchmarks.views [DATABASE]`. It builds the whole Bible with an invented apparatus,
a review queue and simulated pages. Name a new file to keep that, or an existing one to use it again.
"""

import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import quote
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

from benchmarks.apparatus import invent_apparatus
from benchmarks.timing import REK
from rek_graph import api
from rek_graph.api.sample import SAMPLE, WITNESS
from rek_graph.store.engine import Graph
from tests.align.scriptorium import manuscript, ruled, save

LINES = 13_000
RUNS = 5


def build(graph: Graph, corpus: Path, folder: Path) -> None:
    """Every fourth verse gets an entry that fits no word, which makes a queue of about 4% of the entries."""
    apparatus = invent_apparatus(corpus / "text/wlc", folder / "apparatus")
    for path in apparatus.iterdir():
        verses = path.read_text("utf-8").split("\n")
        verses[::4] = (verse + "\tטצגזקף ‸ 7." for verse in verses[::4])
        path.write_text("\n".join(verses), "utf-8")
    (apparatus / "Jonah.txt").unlink()
    api.sample.load(graph, SAMPLE)
    api.text.load(graph, [path for path in (corpus / "text/wlc").glob("*.xml") if path.stem != "Jonah"])
    api.apparatus.load(graph, apparatus)
    words = [word.text for verse in api.witnesses.reconstruct(graph, "18") for word in verse.words]
    api.pages.load(graph, save(manuscript(ruled(words, 26)[:LINES], 0.1), folder / "pages"), "18")
    api.pages.load(graph, corpus / "cam1753/htr", "cam1753", images=corpus / "cam1753/images")
    for witness in ("18", "cam1753"):
        api.alignment.align(graph, witness)


def addresses() -> Iterator[str]:
    """Each view at its largest. Psalm 119 is the longest chapter, and witness 18 has the simulated pages."""
    yield from ("/", "/read/Gen.1", "/read/Ps.119", "/read/Ps.119?word=Ps.119.5.1", "/word/Ps.119.5.1", "/witnesses")
    yield from ("/witness?siglum=4&passage=Ps.119", "/witness?siglum=18&passage=Gen.24", "/compare")
    yield from ("/witness?siglum=4", "/read/Ps.119?word=Ps.119.5.1&without=4&spelling=no&min_support=2&hand=first")
    yield from (f"/compare?witnesses={sigla}&passage=Ps.119" for sigla in ("4,107,250", "1,2,3,4,5,6,7,8,9,10"))
    yield from ("/compare?witnesses=4,18,107&passage=Gen.24", "/pages", "/page?witness=18&only=review")
    yield from ("/page?witness=cam1753", "/image?witness=cam1753&page=0073B")
    yield from ("/review", "/review?passage=Ps", "/review/item?id=Ps.119.5%231", "/decisions", "/explore")
    yield from ("/map?book=Gen", "/map?book=Ps&from=100", f"/letters?witness={WITNESS}")
    yield from ("/query/who-reads-what?passage=Ps.119.5", "/query/variants-by-book", "/tree?passage=Ruth")
    yield from ("/query/nearest-relatives?witness=4&book=Gen", "/query/witness-variants?witness=4&sort=-kind")
    yield from (f"/search?words={quote(words)}" for words in ("שפט", "את"))


def cpu_seconds(process: int) -> float:
    """What a process has used so far, on Linux."""
    fields = Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def measure(database: Path) -> None:
    """The first answer includes the view's imports. The others are the median of several."""
    command = [REK, "serve", "--port", "0", "--db", database]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            printed, opener = server.stdout.readline().strip(), build_opener(ProxyHandler({}), HTTPCookieProcessor())
            site = opener.open(printed).url.partition("/?")[0]
            print("first s\tmedian s\tCPU s\tkB\taddress")
            queued = re.search(r"/review/item\?id=Ps[^\"]*", opener.open(f"{site}/review?passage=Ps").read().decode())
            for address in (*addresses(), *([queued[0].replace("&amp;", "&")] if queued else ())):
                times = []
                for _ in range(1 + RUNS):
                    start, used = time.perf_counter(), cpu_seconds(server.pid)
                    try:
                        size = f"{len(opener.open(site + address).read()) // 1000}"
                    except HTTPError as error:  # another database may lack the pages
                        size = f"error {error.code}"
                    times.append((time.perf_counter() - start, cpu_seconds(server.pid) - used))
                wall, cpu = (sorted(own)[RUNS // 2] for own in zip(*times[1:], strict=True))
                print(f"{times[0][0]:.2f}\t{wall:.2f}\t{cpu:.2f}\t{size}\t{address}", flush=True)
        finally:
            server.terminate()


def main() -> None:
    """Print a row for each view."""
    with tempfile.TemporaryDirectory() as folder:
        database = Path(sys.argv[1]) if sys.argv[1:] else Path(folder, "rek.db")
        if not database.exists():
            with api.open_graph(database) as graph:
                build(graph, Path(os.environ["REK_CORPUS"]), Path(folder))
        measure(database)


if __name__ == "__main__":
    main()
