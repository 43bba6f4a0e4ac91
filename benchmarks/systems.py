"""Tries what Linux, macOS and Windows do differently: `python -m benchmarks.systems CORPUS [TRIAL...]`.

It runs `rek` as a user does, in a folder with a Hebrew name, on whichever system this Python is for. Under Wine, start
it with a Windows Python that has rek-graph installed. CORPUS is the folder of real data.

Wine 8 lacks two things that Windows has. For NumPy, set `WINEDLLOVERRIDES=ucrtbase=n`, which takes that library from
conda-forge's Python. For Typst, put a `bcryptprimitives.dll` beside it whose `ProcessPrng` forwards to
`advapi32.SystemFunction036`.
"""

import http.cookiejar
import os
import subprocess
import sys
import tempfile
import time
import traceback
import urllib.request
import zipfile
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from pathlib import Path

import psutil

from rek_graph import api, system

REK = [sys.executable, "-m", "rek_graph"]
DEMO = "--db", "rek-demo/rek.db"
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
CORPUS = Path(sys.argv[1]).resolve()


def rek(*arguments: object, given: str = "", fails: bool = False) -> str:
    """What a command prints, or if it is to fail, its complaint."""
    done = subprocess.run([*REK, *map(str, arguments)], input=given.encode(), capture_output=True)
    assert bool(done.returncode) == fails, done.stderr.decode()
    assert b"Traceback" not in done.stderr, done.stderr.decode()
    return (done.stderr if fails else done.stdout).decode()


@contextmanager
def running(*command: str) -> Iterator[subprocess.Popen[bytes]]:
    """A process that is killed in the end."""
    with subprocess.Popen(command, **PIPES) as process:
        try:
            yield process
        finally:
            process.kill()


@contextmanager
def writing(siglum: str) -> Iterator[subprocess.Popen[bytes]]:
    """A process in the middle of a write, which it finishes when it is sent a line."""
    work = f"lambda tx: (tx.ensure('Witness', ['{siglum}']), print(flush=True), input())"
    script = f"from rek_graph import api; api.open_graph('{DEMO[1]}').write({work})"
    with running(sys.executable, "-c", script) as process:
        assert process.stdout.readline(), process.stderr.read()
        yield process


def stored(label: str) -> set[str]:
    """The ids of the demo's nodes."""
    with api.open_graph(DEMO[1]) as graph:
        return {name for (name,) in graph.select(label, ["id"])}


def demo() -> None:
    """The sample, which the other trials use."""
    assert "Jonah 1:8" in rek("demo")


def open_files() -> None:
    """Windows, and so a fair imitation of it, replaces no open file. An export says so, and changes nothing."""
    if sys.platform == "win32":
        Path("new").touch()
        with api.open_graph(DEMO[1]):
            try:
                os.replace("new", DEMO[1])
                raise AssertionError("this system renames over an open database")
            except PermissionError:
                pass
        with open("rek-demo/tei/904.xml", "rb"):
            assert "another program" in rek("export", "tei", "904", "--out", "rek-demo/tei", *DEMO, fails=True)


def serving() -> None:
    """The workbench shows a decision that a command makes meanwhile."""
    cookies = urllib.request.HTTPCookieProcessor(http.cookiejar.CookieJar())
    browser = urllib.request.build_opener(urllib.request.ProxyHandler({}), cookies)
    with running(*REK, "serve", "--port", "0", *DEMO) as server:
        browser.open(address := server.stdout.readline().decode().strip()).close()
        for word in ("זזזא", "זזזב"):
            rek("review", "decide", "Jonah.1.1.1", "correct", word, *DEMO)
            assert word in browser.open(address.partition("?")[0] + "read?passage=Jonah.1").read().decode()


def two_writers() -> None:
    """The second waits and says so, and neither's work is lost."""
    before = stored("Decision")
    with api.open_graph(DEMO[1]) as graph:
        revision = graph.revision()
    with writing("first") as first, running(*REK, "review", "decide", "Jonah.1.2#1", "reject", *DEMO) as second:
        assert b"waiting" in second.stderr.readline()
        first.communicate(b"\n")
        second.communicate()
        assert (first.returncode, second.returncode) == (0, 0)
    with api.open_graph(DEMO[1]) as graph:
        assert graph.revision() == revision + 2
    assert stored("Decision") > before


def killing() -> None:
    """A writer is killed during its work, and between each two renames, while the database is being read."""
    with writing("killed"):
        pass
    assert "killed" not in stored("Witness")
    for renames in (1, 2, 3) if sys.platform == "win32" else ():
        count = "sys.addaudithook(lambda event, _: event == 'os.rename' and next(left) and os._exit(9))"
        script = f"import os, sys; from rek_graph import api; left = iter([0] * {renames} + [1]); {count}; "
        script += f"api.open_graph('{DEMO[1]}').write(lambda tx: tx.ensure('Witness', ['cut{renames}']))"
        with api.open_graph(DEMO[1]):
            assert subprocess.run([sys.executable, "-c", script], **PIPES).returncode == 9
        assert {"901", "cut3"} & stored("Witness") == ({"901", "cut3"} if renames == 3 else {"901"})
    with api.open_graph(DEMO[1]) as graph:
        graph.write(lambda transaction: transaction.ensure("Witness", ["after"]))
    assert not list(Path("rek-demo").glob("*.draft*"))


def workers() -> None:
    """Workers answer, and leave when their command is killed."""
    script = "import os; from operator import call; from rek_graph.workers import in_workers; "
    script += "print(*in_workers(call, [os.getpid]), flush=True); input()"
    with running(sys.executable, "-c", script) as command:
        worker = psutil.Process(int(command.stdout.readline()))
    worker.wait(10)


def real_books() -> None:
    """A load, with wildcards on Windows, and an edition as PDF."""
    rek("load", "text", CORPUS / "text/wlc" / ("Rut?.*" if sys.platform == "win32" else "Ruth.xml"))
    rek("load", "apparatus", CORPUS / "kennicott" / "Ruth.txt")
    rek("export", "edition", "Ruth 1", "-o", "רות.pdf")
    assert Path("רות.pdf").read_bytes().startswith(b"%PDF")


def backup() -> None:
    """A dump restores to the same graph."""
    rek("dump", "one.zip", *DEMO)
    rek("restore", "one.zip", "--db", "עותק.db")
    rek("dump", "two.zip", "--db", "עותק.db")
    with zipfile.ZipFile("one.zip") as one, zipfile.ZipFile("two.zip") as two:
        assert [*map(one.read, one.namelist())] == [*map(two.read, two.namelist())]


def pipes() -> None:
    """Hebrew passes both ways with plain line feeds, and a closed pipe ends the command quietly."""
    assert rek("cypher", "-", "--format", "tsv", *DEMO, given="RETURN 'שלום' AS word") == "word\nשלום\n"
    with running(*REK, "cypher", "MATCH (t:Token) RETURN t.id", *DEMO) as command:
        command.stdout.close()
        assert not (complaint := command.stderr.read()), complaint


def local_neo4j() -> None:
    """Only if it is named, since it may fetch Neo4j. A query outside the subset runs on the local server."""
    try:
        rek("neo4j", "start", *DEMO)
        assert "Verse" in rek("cypher", "CALL db.labels()", *DEMO)
    finally:
        rek("neo4j", "stop")


def main() -> None:
    """Run the trials, and say how each went."""
    trials = (demo, open_files, serving, two_writers, killing, workers, real_books, backup, pipes)
    chosen, failed = [demo, *(globals()[name] for name in sys.argv[2:])] if sys.argv[2:] else trials, False
    system.prepare_streams()
    os.environ.pop("REK_DB", None)
    with tempfile.TemporaryDirectory(prefix="כתב יד é ") as folder, chdir(folder):
        for trial in chosen:
            began, outcome = time.monotonic(), "passed"
            try:
                trial()
            except Exception:
                failed, outcome = True, "FAILED\n" + traceback.format_exc()
            print(f"{trial.__name__}, {time.monotonic() - began:.0f} s: {outcome}", flush=True)
    sys.exit(failed)


if __name__ == "__main__":
    main()
