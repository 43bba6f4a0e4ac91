"""One rule for every output: it replaces only what rek wrote, for the same purpose, and nobody has changed."""

import os
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import openpyxl
import pytest

from rek_graph import api, outputs, system
from rek_graph.errors import DatabaseError, InputError
from rek_graph.model.passage import parse_passage
from rek_graph.store.embedded import EmbeddedGraph

OUTPUTS = {
    "out/901.xml": "export tei 901 {} --out out",
    "out/902.xml": "export tei --all {} --out out",
    "out/edition.xml": "export tei --edition {} --out out",
    "out/matrix.csv": "export matrix {} --assume-complete --out out",
    "tree.csv": "stemma {} --assume-complete --min-places 1 --out tree.csv",
    "graph.dot": "export graph {} --out graph.dot",
    "table.csv": "collate 901 902 --passage {} --out table.csv",
}


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    with api.open_graph(tmp_path_factory.mktemp("outputs") / "rek.db") as graph:
        api.sample.load_edition(graph, api.sample.SAMPLE)
        return graph.name


def write(path, content, about="a test", **options):
    with outputs.replacing(path, about, **options) as file:
        file.write(content)


def test_another_user_s_record_in_a_shared_folder_stops_no_export(tmp_path, monkeypatch):
    def replace(draft, target, real=Path.replace):
        if target.name == outputs.RECORD:
            raise PermissionError
        return real(draft, target)

    monkeypatch.setattr(Path, "replace", replace)
    write(tmp_path / "a.csv", b"ours")
    assert (tmp_path / "a.csv").read_bytes() == b"ours"


@pytest.mark.parametrize(("name", "command"), OUTPUTS.items())
def test_an_export_spares_another_passage_and_an_edited_file(rek, sample, name, command):
    def export(passage, *more, fails=False):
        return rek(*command.format(passage).split(), *more, "--db", sample, fails=fails)

    export("Jonah.1")
    export("Jonah.1")
    first = Path(name).read_bytes()
    assert "of Jonah 1, not" in export("Jonah.1.3-8", fails=True).err
    Path(name).write_bytes(first + b"a note")
    assert "was changed" in export("Jonah.1", fails=True).err
    assert Path(name).read_bytes() == first + b"a note"
    export("Jonah.1", "--force")
    assert Path(name).read_bytes() == first


@pytest.mark.parametrize("command", ["dump", "collate 901 902 --passage Jonah.1.1 --format csv --out"])
@pytest.mark.parametrize("ending", ["", ".lock"])
def test_not_even_force_replaces_a_database(rek, sample, command, ending):
    assert "a database" in rek(*command.split(), sample + ending, "--force", "--db", sample, fails=True).err
    assert "Jonah" in rek("status", "--db", sample).out


def test_only_an_own_an_empty_or_an_identical_file_is_replaced(tmp_path):
    write(own := tmp_path / "own", b"first")
    (empty := tmp_path / "empty").touch()
    (same := tmp_path / "same").write_bytes(b"second")
    (mine := tmp_path / "mine").write_bytes(b"first")
    for path in (own, empty, same):
        write(path, b"second")
    with pytest.raises(InputError, match="not from rek"):
        write(mine, b"second")
    assert [path.read_bytes() for path in (own, empty, same, mine)] == [b"second"] * 3 + [b"first"]


def test_a_refused_export_writes_none_of_its_files(tmp_path):
    def export():
        with outputs.exporting(tmp_path, "a test") as drafts:
            for name in "abc":
                (drafts / name).write_text("new")

    (tmp_path / "b").write_text("mine")
    with pytest.raises(InputError, match="not from rek"):
        export()
    assert [path.name for path in tmp_path.iterdir()] == ["b"]


def test_commands_that_write_in_one_folder_at_once_all_know_their_files_again(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        for content in (b"first", b"second"):
            list(pool.map(write, [tmp_path / str(number) for number in range(40)], [content] * 40))
    assert len((tmp_path / outputs.RECORD).read_text().splitlines()) == 40


@pytest.mark.parametrize("name", ["Ruth", "Ruth 2", "Ruth 1-2", "Ruth 1:1", "Ruth 1:20-2:3"])
def test_a_passage_has_one_name(name):
    assert parse_passage(name.replace(" ", ".").replace(":", ".")).name == name


def test_a_user_who_may_not_write_the_lock_s_file_can_take_the_lock():
    """Root may write anything, so it becomes another user for the while."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o777)
        graph = EmbeddedGraph(Path(folder, "rek.db"))
        graph.write(lambda _: None)
        Path(folder, "rek.db.lock").chmod(0o444)
        Path(folder, "rek.db").chmod(0o666)
        user = os.getuid()
        os.setresuid(user or 65534, user or 65534, user)
        try:
            with system.locked(Path(folder, "rek.db.lock")):
                Path(folder, "rek.db").rename(Path(folder, "old.db"))
            Path(folder, "rek.db").touch(0o444)
            with pytest.raises(DatabaseError, match="Permission denied"):
                graph.write(lambda _: None)
        finally:
            os.setresuid(user, user, user)


def test_a_review_sheet_goes_out_and_comes_back_as_a_workbook(rek, tmp_path):
    with api.open_graph("rek.db") as graph:
        api.sample.load_edition(graph, api.sample.SAMPLE)
    rek("review", "export", "queue.xlsx")
    book = openpyxl.load_workbook("queue.xlsx")
    columns = [cell.value for cell in book.active[1]]
    book.active.cell(2, columns.index("action") + 1, "reject")
    book.save("queue.xlsx")
    assert "was changed" in rek("review", "export", "queue.xlsx", fails=True).err
    assert [row["action"] for row in rek("review", "apply", "queue.xlsx", "--format", "tsv").rows] == ["reject"]
