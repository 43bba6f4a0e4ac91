"""Timing whole commands."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

REK = Path(sys.executable).with_name("rek")


class Timing(NamedTuple):
    """What one run took. The memory is that of its largest process."""

    seconds: float
    cpu_seconds: float
    megabytes: float


def timed(*arguments: object, runs: int = 1) -> Timing:
    """The quickest of some runs of `rek`, with its output discarded."""
    timings = []
    for _ in range(runs):
        with tempfile.TemporaryFile("w+") as errors:
            start = time.perf_counter()
            process = subprocess.Popen([REK, *map(str, arguments)], stdout=subprocess.DEVNULL, stderr=errors)
            _, status, usage = os.wait4(process.pid, 0)
            timings.append(Timing(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024))
            if status:
                errors.seek(0)
                sys.exit(f"rek {' '.join(map(str, arguments))}: {errors.read()}")
    return min(timings)
