import subprocess
import sys

PROGRAM = """
import time
from rek_graph.workers import in_workers

for _ in in_workers(time.sleep, [0, 600, 600]):
    print("working", flush=True)
"""


def test_workers_end_when_their_command_is_killed():
    with subprocess.Popen(
        [sys.executable, "-c", PROGRAM], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as command:
        assert command.stdout.readline().strip() == b"working"
        command.kill()
        assert command.communicate(timeout=60)[0] == b""  # the pipe stays open as long as any worker lives
