"""The `rek` program: sets up its process, and ends it quietly on Ctrl-C or a closed pipe."""

import gc
import os
import sys

from rek_graph import system


def main() -> None:
    """Run the command line."""
    system.prepare_streams()
    gc.set_threshold(200_000)  # bulk jobs make millions of small objects and few cycles
    try:
        from rek_graph.cli.main import run  # long enough to be interrupted

        try:
            run(system.expanded(sys.argv[1:]))  # left to itself, Typer would expand every argument on Windows
        finally:
            sys.stdout.flush()
            gc.freeze()  # or Python would search every object for cycles on its way out
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:
        if not system.is_closed_pipe(error):
            raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)


if __name__ == "__main__":
    main()
