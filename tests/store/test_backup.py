import json
import zipfile

import pytest

from rek_graph import api
from rek_graph.errors import RekError
from tests.sample import load_all, load_edition


def test_embedded_to_neo4j_to_embedded_gives_the_same_dump(embedded, neo4j_db, tmp_path):
    load_all(embedded)
    api.review.decide(embedded, "Jonah.1.1.6", "correct", "בין")
    api.backup.dump(embedded, tmp_path / "0.zip")
    for number, address in enumerate((neo4j_db, tmp_path / "again.db")):
        with api.open_graph(address) as graph:
            api.backup.restore(graph, tmp_path / f"{number}.zip")
            assert api.database.status(graph) == api.database.status(embedded)
            api.backup.dump(graph, tmp_path / f"{number + 1}.zip")
    assert len({(tmp_path / f"{number}.zip").read_bytes() for number in range(3)}) == 1


def test_restore_refuses_a_database_that_is_not_empty(graph, tmp_path):
    api.backup.dump(load_edition(graph), tmp_path / "dump.zip")
    with pytest.raises(RekError, match="not empty"):
        api.backup.restore(graph, tmp_path / "dump.zip")


def test_a_damaged_or_newer_dump_restores_nothing(embedded, tmp_path):
    api.backup.dump(load_edition(embedded), tmp_path / "dump.zip")
    (tmp_path / "cut.zip").write_bytes((tmp_path / "dump.zip").read_bytes()[:2000])
    with zipfile.ZipFile(tmp_path / "dump.zip") as dump:
        with zipfile.ZipFile(tmp_path / "short.zip", "w") as short:
            for name in set(dump.namelist()) - {"Jonah/ATTESTS.jsonl"}:
                short.writestr(name, dump.read(name))
        with zipfile.ZipFile(tmp_path / "newer.zip", "w") as newer:
            newer.writestr("manifest.json", json.dumps({"format": 99}))
    with api.open_graph(tmp_path / "new.db") as graph:
        for name, message in (("cut", "not a whole dump"), ("short", "ATTESTS"), ("newer", "has format 99")):
            with pytest.raises(RekError, match=message):
                api.backup.restore(graph, tmp_path / f"{name}.zip")
    assert not (tmp_path / "new.db").exists()


def test_a_dump_never_takes_the_place_of_the_database(embedded):
    with pytest.raises(RekError, match="is a database"):
        api.backup.dump(load_edition(embedded), embedded.name)


def test_a_dump_replaces_only_an_earlier_dump(embedded, tmp_path):
    load_edition(embedded)
    (other := tmp_path / "other.db").write_bytes(b"a year's work")
    with pytest.raises(RekError, match="not from rek"):
        api.backup.dump(embedded, other)
    assert other.read_bytes() == b"a year's work"
    assert api.backup.dump(embedded, tmp_path / "dump.zip") == api.backup.dump(embedded, tmp_path / "dump.zip")


def test_a_dump_writes_each_value_as_json_does_and_restores_it(embedded, tmp_path):
    texts = ['a "word"', "back\\slash", "two\nlines\t\x01", "שלום\u2028\x7f", "", None]
    numbers = [[0.1, 1e-7, 1.0, 1e22], [], None, [-2.5], [], []]
    rows = [{"id": str(at), "htr": texts[at], "confidences": numbers[at], "boxes": [at, -1]} for at in range(6)]
    embedded.write(lambda transaction: transaction.create("Line", rows))
    api.backup.dump(embedded, tmp_path / "dump.zip")
    with zipfile.ZipFile(tmp_path / "dump.zip") as dump:
        fields = json.loads(dump.read("manifest.json"))["tables"]["Line"]["columns"]
        lines = [json.dumps(list(map(row.get, fields)), ensure_ascii=False, separators=(",", ":")) for row in rows]
        assert dump.read("common/Line.jsonl").decode() == "\n".join(lines) + "\n"
    with api.open_graph(tmp_path / "new.db") as graph:
        api.backup.restore(graph, tmp_path / "dump.zip")
        assert sorted(graph.select("Line", list(rows[0]))) == [list(row.values()) for row in rows]


@pytest.mark.parametrize("line", ['["1"]', '["1","a","b"]', '"ab"', '["1","a"],["2","b"]', "", f'["1","{"a" * 200}"]'])
def test_a_row_of_the_wrong_shape_or_size_restores_nothing(line, tmp_path, monkeypatch):
    monkeypatch.setattr("rek_graph.store.dump.MAX_ROW_BYTES", 200)
    with zipfile.ZipFile(tmp_path / "odd.zip", "w") as odd:
        tables = {"Witness": {"columns": ["id", "type"], "rows": 2}}
        odd.writestr("manifest.json", json.dumps({"format": 2, "tables": tables}))
        odd.writestr("common/Witness.jsonl", f'["0","a"]\n{line}\n')
    with api.open_graph(tmp_path / "new.db") as graph, pytest.raises(RekError, match="not a whole dump"):
        api.backup.restore(graph, tmp_path / "odd.zip")
    assert not (tmp_path / "new.db").exists()
