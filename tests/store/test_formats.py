"""What a release stored opens, whole, in every later one.

`tests/formats/` has a database and its dump for each format. They hold the bundled sample, three decisions and a
transcription; from format 2 also a conjecture, a group and a second apparatus. Never make them anew: add a pair
for a new format.
"""

import gzip
import json
import zipfile
from pathlib import Path

import pytest

from rek_graph import api
from rek_graph.api import migration
from rek_graph.edition.readings.kinds import REWORDINGS
from rek_graph.store.address import connect
from rek_graph.store.dump import restore_dump
from rek_graph.store.graph import FORMAT, Transaction
from tests.sample import contents, verse

FORMATS = Path(__file__).parent.parent / "formats"


def records(members):
    """Each table's rows, as properties by name."""
    tables = json.loads(members.pop("manifest.json"))["tables"]
    return {
        name: [
            dict(zip(tables[Path(name).stem]["columns"], json.loads(line), strict=True)) for line in rows.splitlines()
        ]
        for name, rows in members.items()
    }


def assert_whole(graph, folder, version=1):
    with zipfile.ZipFile(FORMATS / f"{version}.zip") as dump:
        stored = records({name: dump.read(name).decode() for name in dump.namelist()})
    present = records(contents(graph, folder))
    for name, rows in stored.items():
        kept = present[name]
        if version == 1:  # its lines now give readings too, and spelling is now told from grammar
            kept = [row for row in kept if "#pages:" not in str(row)]
            for row in [*rows, *kept] if Path(name).stem == "Reading" else ():
                row["kind"] = "rewording" if row["kind"] in REWORDINGS else row["kind"]
        assert [{field: row[field] for field in rows[0]} for row in kept] == rows
    assert verse(graph, 905, "Jonah 1:15").text.endswith("ויעמד הים ברח")
    assert verse(graph, 904, "Jonah 1:1").text == "ויהי דבר יהוה אל יונה בין אמתי לאמר"
    assert verse(graph, "Invented", "Jonah 1:1").text == "ויהי דבר יהוה על יונה בן אמתי"
    assert [line.truth for line in api.alignment.read(graph, "901") if line.corrected] == ["ויהי דבר יהוה"]
    api.review.undo(graph, 1)
    assert verse(graph, 905, "Jonah 1:15").text.endswith("מזעפו")


@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_a_database_of_each_format_opens_whole(tmp_path, version):
    (tmp_path / "rek.db").write_bytes(gzip.decompress((FORMATS / f"{version}.db.gz").read_bytes()))
    with api.open_graph(tmp_path / "rek.db") as graph:
        assert_whole(graph, tmp_path, version)


@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_a_dump_of_each_format_is_restored_whole(graph, tmp_path, version):
    api.backup.restore(graph, FORMATS / f"{version}.zip")
    assert_whole(graph, tmp_path, version)


def format_1(db):
    """A database with the rows of format 1, as a release left it."""
    if "://" in db:
        with connect(db) as graph:
            restore_dump(graph, FORMATS / "1.zip")
    else:
        Path(db).write_bytes(gzip.decompress((FORMATS / "1.db.gz").read_bytes()))


def test_a_command_migrates_a_database_once_and_says_so(rek, db):
    format_1(db)
    said = [[line for line in rek("status", "--db", db).err.splitlines() if "format" in line] for _ in range(2)]
    assert said == [[f"{db} was migrated from format 1 to 2, which earlier releases cannot open"], []]


def test_a_migration_that_is_cut_short_is_done_again(db, tmp_path, monkeypatch):
    def killed(*arguments):
        raise KeyboardInterrupt

    format_1(db)
    for owner, name, stop in (
        (migration, "FOR_BOOKS", (*migration.FOR_BOOKS, killed)),
        (Transaction, "set_format", killed),
    ):
        with monkeypatch.context() as patch:
            patch.setattr(owner, name, stop)
            with pytest.raises(KeyboardInterrupt):
                api.open_graph(db)
    with api.open_graph(db) as graph, api.open_graph(tmp_path / "at-once.db") as at_once:
        api.backup.restore(at_once, FORMATS / "1.zip")
        assert contents(graph, tmp_path) == contents(at_once, tmp_path)
        assert_whole(graph, tmp_path)


def test_a_migrated_database_has_every_value_that_a_new_one_would(embedded, tmp_path):
    api.backup.restore(embedded, FORMATS / "1.zip")
    with zipfile.ZipFile(FORMATS / "1.zip") as dump:
        old = json.loads(dump.read("manifest.json"))["tables"]
    present = {Path(name).stem: rows for name, rows in records(contents(embedded, tmp_path)).items()}
    assert {"Source", "REPORTS", "Testimony", "Mark"} <= present.keys()
    for table in ("Book", "Verse", "Lemma", "Reading", "Witness", "COLLATED_IN", "Decision"):
        added = present[table][0].keys() - {*old[table]["columns"], "page", "line"}  # only a page's readings have these
        assert [field for field in added if any(row[field] is None for row in present[table])] == [], table
