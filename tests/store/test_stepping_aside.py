"""How a write takes the place of a database that is open, where no file can be renamed over one."""

import os
from pathlib import Path

import pytest

from rek_graph import system
from rek_graph.errors import DatabaseError
from rek_graph.store import database_file
from rek_graph.store.database_file import drafting, file_state


@pytest.fixture
def path(tmp_path, monkeypatch):
    def replace(self, target):
        if target.exists():
            raise PermissionError(13, "Access is denied")
        os.replace(self, target)

    monkeypatch.setattr(Path, "replace", replace)
    monkeypatch.setattr(system, "WINDOWS", True)
    monkeypatch.setattr(database_file, "WAITING_SECONDS", 0.1)
    (tmp_path / "rek.db").write_bytes(b"old")
    return tmp_path / "rek.db"


def add(path, more):
    with drafting(path, path.name) as draft:
        draft.write_bytes(draft.read_bytes() + more)


def left(path):
    return sorted(one.name for one in path.parent.iterdir())


def test_the_old_file_steps_aside_and_nothing_is_left(path):
    add(path, b" new")
    assert (path.read_bytes(), left(path)) == (b"old new", ["rek.db", "rek.db.lock"])


@pytest.mark.parametrize("read_first", [True, False])
@pytest.mark.parametrize(("aside", "survives"), [(False, b"old"), (True, b"new")])
def test_a_kill_between_two_renames_leaves_one_whole_state(path, read_first, aside, survives):
    path.with_name("rek.db.draft.ready").write_bytes(b"new")
    if aside:
        path.rename(path.with_name("rek.db.draft.00.old"))
    if read_first:
        assert file_state(path)
        assert path.read_bytes() == survives
    add(path, b" next")
    assert (path.read_bytes(), left(path)) == (survives + b" next", ["rek.db", "rek.db.lock"])


def test_a_half_written_draft_never_becomes_the_database(path):
    path.rename(path.with_name("rek.db.draft"))
    assert file_state(path) == ""


@pytest.mark.parametrize(
    ("held", "message", "content"),
    [
        ("rek.db", "open in another program.*it is unchanged", b"old"),
        ("rek.db.draft.ready", "whole in .*ready", b"old new"),
    ],
)
def test_a_file_that_another_program_holds_costs_no_data(path, monkeypatch, held, message, content):
    def rename(self, target):
        if self.name == held:
            raise PermissionError(13, "Sharing violation")
        os.rename(self, target)

    with monkeypatch.context() as holding:
        holding.setattr(Path, "rename", rename)
        with pytest.raises(DatabaseError, match=message):
            add(path, b" new")
    assert file_state(path)
    assert path.read_bytes() == content
