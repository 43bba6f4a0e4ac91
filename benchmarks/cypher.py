"""Copies a graph to a new local Neo4j, and compares seeded queries of the embedded subset on both engines."""

import argparse
import os
import tempfile
import time
from pathlib import Path

from rek_graph import api
from rek_graph.store.local_neo4j.copy import LocalCopy
from tests import neo4j_server
from tests.store import both_engines, much_cited


def main() -> None:
    """Print each query whose rows differ, and the counts as they grow."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--queries", type=int, default=10_000, help="0 only times the copy")
    parser.add_argument("--seed", type=int, default=1_000_000, help="of the first query; the suite begins at 0")
    parser.add_argument("--db", help="an embedded database to take in place of the suite's")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, api.open_graph(options.db or f"{scratch}/rek.db") as graph:
        if not options.db:
            much_cited.load(graph, Path(os.environ["REK_CORPUS"]), Path(scratch))
        os.environ["REK_CACHE"] = neo4j_server.cache_with_jars(Path(scratch))
        server = LocalCopy().server
        server.prepare()
        try:
            start, before = time.perf_counter(), sum(os.times()[:4])
            LocalCopy().start(graph.latest())
            cpu = sum(os.times()[:4]) - before + sum(server.process().cpu_times()[:2])
            print(f"copied and started in {time.perf_counter() - start:.1f} s, {cpu:.1f} s of CPU", flush=True)
            with_rows = different = 0
            compared = both_engines.compare(graph, server, options.queries, options.seed) if options.queries else ()
            for number, (query, rows, same) in enumerate(compared, 1):
                with_rows, different = with_rows + bool(rows), different + (not same)
                if not same:
                    print(query, flush=True)
                if number % 100 == 0 or number == options.queries:
                    print(f"{number} compared, {with_rows} with rows, {different} different", flush=True)
        finally:
            server.stop(at_once=True)


if __name__ == "__main__":
    main()
