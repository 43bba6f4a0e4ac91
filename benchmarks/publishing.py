"""How long an edition takes, and how well maqaf is restored from the accents.

Run as `REK_CORPUS=FOLDER python -m benchmarks.publishing [DATABASE]`. A database must have an apparatus of Genesis.
"""

import os
import sys
import tempfile
from collections import Counter
from pathlib import Path

from lxml import etree

from benchmarks.timing import command
from rek_graph import api
from rek_graph.edition.reference.formats import read_text
from rek_graph.publish.critical.text import MAQAF, printed_text


def maqaf(corpus: Path) -> None:
    """Against the Leningrad Codex's own, at every word."""
    counts = Counter[tuple[bool, bool]]()
    for path in sorted(corpus.glob("text/wlc/*.xml")):
        if verses := list(etree.parse(path).iter("{*}verse")):
            (book,) = read_text(path)
            for verse, words in zip(verses, printed_text(book.verses, []).values(), strict=True):
                following = (word.getnext() for word in verse.iterchildren("{*}w"))
                for after, word in zip(following, words, strict=True):
                    counts[after is not None and after.text == MAQAF, word.after == MAQAF] += 1
    right, missed, wrong = counts[True, True], counts[True, False], counts[False, True]
    print(f"maqaf: {right:,} of {right + missed:,} restored, and {wrong} added wrongly")


if __name__ == "__main__":
    corpus = Path(os.environ["REK_CORPUS"])
    with tempfile.TemporaryDirectory() as folder:
        with api.open_graph(db := f"{folder}/rek.db") as graph:
            api.text.load(graph, corpus / "text/letteris")
            api.apparatus.load(graph, sorted(corpus.glob("kennicott/*.txt")))
        for name in ("Ruth", "Qohelet"):
            command(f"{name} as PDF", "export", "edition", name, "-o", f"{folder}/{name}.pdf", "--db", db, runs=3)
        command("Ruth as a site", "export", "edition", "Ruth", "-o", f"{folder}/Ruth", "--db", db, runs=3)
        for db in sys.argv[1:]:
            command("Genesis as a site", "export", "edition", "Gen", "-o", f"{folder}/Gen", "--db", db, runs=1)
    maqaf(corpus)
