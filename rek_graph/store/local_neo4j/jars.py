"""Fetching the jars that `loaders/neo4j-jars.tsv` names. A Maven client knows where to find them."""

import csv
import hashlib
import logging
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from rek_graph import system
from rek_graph.errors import RekError
from rek_graph.progress import track

VERSION = "5.26.30"

log = logging.getLogger(__name__)


class Jar(NamedTuple):
    """Maven coordinates, and the file that they must give."""

    group: str
    artifact: str
    version: str
    classifier: str
    bytes: str
    sha256: str

    @property
    def name(self) -> str:
        return "-".join(filter(None, (self.artifact, self.version, self.classifier))) + ".jar"


def wanted() -> list[Jar]:
    """Neo4j Community with all that it depends on, and Neo4j Browser."""
    lines = (files("rek_graph.loaders") / "neo4j-jars.tsv").read_text("utf-8").splitlines()
    return [Jar(**row) for row in csv.DictReader(lines, delimiter="\t")]


def fetch(folder: Path) -> None:
    """Put the jars that the folder lacks into it, after saying their size and licence."""
    folder.mkdir(parents=True, exist_ok=True)
    with system.locked(folder / "fetching.lock"):
        if not (missing := [jar for jar in wanted() if not (folder / jar.name).exists()]):
            return
        log.info(
            "Fetching Neo4j %s Community and Neo4j Browser into %s: %d MB. Both are under the GPL-3.0, and the "
            "libraries that they use have open licences of their own.",
            *(VERSION, folder, round(sum(int(jar.bytes) for jar in missing) / 1e6)),
        )
        with TemporaryDirectory(dir=folder) as scratch:
            try:
                _with_jgo(missing, Path(scratch))
            except (OSError, RuntimeError, ValueError) as error:
                _with_maven(missing, Path(scratch), " ".join(str(error).split()))
            arrived = {path.name: path for path in Path(scratch).rglob("*.jar")}
            for jar in missing:
                if hashlib.sha256(arrived[jar.name].read_bytes()).hexdigest() != jar.sha256:
                    raise RekError(f"the {jar.name} that was fetched has the wrong checksum, and was not kept")
                arrived[jar.name].replace(folder / jar.name)


def _with_jgo(jars: list[Jar], scratch: Path) -> None:
    from jgo.maven import MavenContext

    maven = MavenContext(repo_cache=scratch, timeout=30)

    def download(jar: Jar) -> None:
        maven.project(jar.group, jar.artifact).at_version(jar.version).artifact(jar.classifier).resolve()

    with ThreadPoolExecutor(4) as pool:
        list(track(pool.map(download, jars), "Downloading", len(jars)))


def _with_maven(jars: list[Jar], scratch: Path, reason: str) -> None:
    """Maven itself also follows the mirrors, proxies and logins of `settings.xml`."""
    if not (maven := shutil.which("mvn")):
        raise RekError(f"cannot fetch Neo4j: {reason}; if your network needs Maven's settings.xml, install Maven")
    for unfinished in list(scratch.rglob("*.jar")):
        unfinished.unlink()
    dependencies = "".join(
        f"<dependency><groupId>{jar.group}</groupId><artifactId>{jar.artifact}</artifactId>"
        f"<version>{jar.version}</version><classifier>{jar.classifier}</classifier>"
        "<exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions></dependency>"
        for jar in jars
    )
    (scratch / "pom.xml").write_text(
        "<project><modelVersion>4.0.0</modelVersion><groupId>rek-graph</groupId><artifactId>neo4j</artifactId>"
        f"<version>1</version><dependencies>{dependencies}</dependencies></project>"
    )
    goal = ["dependency:copy-dependencies", f"-DoutputDirectory={scratch.resolve()}"]
    done = subprocess.run([maven, "-q", "-B", *goal], cwd=scratch, capture_output=True, errors="replace")
    if done.returncode:
        complaint = (done.stdout + done.stderr).strip().partition("\n")[0]
        raise RekError(f"cannot fetch Neo4j: {reason}; Maven failed too: {complaint}")
