"""The `rek` program: sets up its process, and ends it quietly on Ctrl-C or a closed pipe."""

import gc
import io
import os
import sys


def main() -> None:
    """Run the command line."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    gc.set_threshold(200_000)  # bulk jobs make millions of small objects and few cycles
    try:
        from rek_graph.cli.main import run  # long enough to be interrupted

        try:
            run()
        finally:
            sys.stdout.flush()
            gc.freeze()  # or Python would search every object for cycles on its way out
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)


if __name__ == "__main__":
    main()
