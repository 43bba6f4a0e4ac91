import shutil

from rek_graph import api


def test_the_collections_name_five_books_and_all_thirty_nine():
    assert [len(source.files) for name in ("megillot", "wlc") for source in api.downloads.sources(name)] == [5, 5, 39]


def test_fetch_shows_terms_loads_and_then_needs_no_network(rek, mirror):
    folder, address = mirror
    fetched = rek("fetch", "megillot", "--mirror", address, "--format", "tsv")
    assert "The Digital Kennicott" in fetched.err, "it says where descriptions are"
    assert "GPL-3.0" in fetched.err
    assert [(row["edition"], row["entries"]) for row in fetched.rows] == [("Letteris 1866", "705")]
    assert "keeps its text from Letteris" in rek("fetch", "wlc", "--mirror", address).err
    shutil.rmtree(folder)
    replaced = rek("fetch", "wlc", "--replace", "--mirror", address, "--format", "tsv")
    assert [(row["book"], row["entries"]) for row in replaced.rows] == [("Ps", "0"), ("Ruth", "705")]
    assert {row["edition"] for row in replaced.rows} == {"Westminster Leningrad Codex"}


def test_a_file_with_the_wrong_checksum_is_not_loaded(rek, mirror, tmp_path):
    folder, address = mirror
    (folder / "Ruth.txt").write_text("1:1. altered")
    assert "cannot download Ruth.txt" in rek("fetch", "megillot", "--mirror", address, fails=True).err
    assert not (tmp_path / "rek.db").exists()
