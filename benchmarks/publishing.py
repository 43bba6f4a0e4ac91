"""How long an edition takes.

Run as `REK_CORPUS=FOLDER python -m benchmarks.publishing [DATABASE]`. A database must have an apparatus of Genesis.
"""

import os
import sys
import tempfile
from pathlib import Path

from benchmarks.timing import command
from rek_graph import api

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
