"""A real Neo4j from Maven Central, on a free loopback port."""

import secrets
import shutil
import socket
import subprocess
import time
from pathlib import Path

import neo4j
from filelock import FileLock

HERE = Path(__file__).parent
JARS = HERE.parent.parent / ".cache" / "neo4j"


def missing_programs():
    return [program for program in ("java", "mvn") if not shutil.which(program)]


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def fetch_jars():
    JARS.parent.mkdir(exist_ok=True)
    with FileLock(JARS.with_suffix(".lock")):
        stamp, pom = JARS / "pom.xml", HERE / "pom.xml"
        if not stamp.exists() or stamp.read_bytes() != pom.read_bytes():
            shutil.rmtree(JARS, ignore_errors=True)
            goal = ["dependency:copy-dependencies", f"-DoutputDirectory={JARS}"]
            subprocess.run(["mvn", "-q", "-B", "-f", pom, *goal], check=True)
            shutil.copy(pom, stamp)


class Server:
    """Starts on entering and is killed on leaving. `quick` trades top speed for a fast start."""

    def __init__(self, home, quick=True):
        self.home, self.quick = Path(home), quick
        self.port, self.password = free_port(), secrets.token_hex(12)
        self.uri = f"bolt://127.0.0.1:{self.port}"

    def __enter__(self):
        fetch_jars()
        settings = {
            "server.default_listen_address": "127.0.0.1",
            "server.bolt.listen_address": f":{self.port}",
            "server.bolt.advertised_address": f"127.0.0.1:{self.port}",
            "server.http.enabled": "false",
            "server.memory.pagecache.size": "128m" if self.quick else "1g",
            "db.tx_log.preallocate": "false",
            "dbms.usage_report.enabled": "false",
        }
        self.home.mkdir(parents=True, exist_ok=True)
        (self.home / "neo4j.conf").write_text("".join(f"{name}={value}\n" for name, value in settings.items()))
        self.start()
        with neo4j.GraphDatabase.driver(self.uri, auth=("neo4j", "neo4j")) as driver:
            change = "ALTER CURRENT USER SET PASSWORD FROM 'neo4j' TO $new"
            driver.execute_query(change, new=self.password, database_="system")
        return self

    def __exit__(self, *exception):
        self.kill()

    def start(self):
        tuning = ["-Xmx1g", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"] if self.quick else ["-Xmx2g"]
        folders = [f"--home-dir={self.home}", f"--config-dir={self.home}"]
        log = self.home / "console.log"
        with log.open("w") as console:
            self.process = subprocess.Popen(
                ["java", *tuning, "-cp", JARS / "*", "org.neo4j.server.CommunityEntryPoint", *folders],
                stdout=console,
                stderr=subprocess.STDOUT,
            )
        deadline = time.monotonic() + 300
        while not self._answers():
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.kill()
                raise RuntimeError(f"Neo4j did not start:\n{log.read_text()}")
            time.sleep(0.2)

    def _answers(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def kill(self):
        self.process.kill()
        self.process.wait()
