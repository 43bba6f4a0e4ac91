import zipfile

import pytest

from rek_graph import system
from rek_graph.errors import InputError, RekError
from rek_graph.pages.formats.reading import read_page_files
from tests.pages.test_formats import alto


@pytest.fixture
def pack(tmp_path):
    def packed(members, method=zipfile.ZIP_DEFLATED):
        path = tmp_path / "in" / "export.zip"
        path.parent.mkdir(exist_ok=True)
        with zipfile.ZipFile(path, "w", method) as archive:
            for name, content in members.items():
                archive.writestr(name, content)
        return path

    return packed


def test_escriptoriums_export_has_its_28_pages_in_order(corpus):
    pages = read_page_files(corpus / "htr-formats/export_doc1516_jts2392_alto_202209050838.zip")
    assert [page.name for page in pages] == [f"Fol__{leaf:03}{side}" for leaf in range(1, 15) for side in "rv"]
    assert pages[1].lines[0].text.startswith("וקדם אחר והרגו פטור")


def test_mets_in_a_zip_gives_each_page_its_image(corpus, pack):
    mets = (corpus / "htr-formats/mets_with_images.xml").read_bytes()
    members = {"METS.xml": mets, "default.xml": alto(), "default2.xml": alto(), "__MACOSX/._default.xml": b"\0"}
    path = pack(members | {"default.png": b"first", "default2.png": b"second"})
    read_page_files(path)
    assert list(path.parent.iterdir()) == [path]
    pages = read_page_files(path, unpack=True)
    assert [page.image for page in pages] == [str(path.with_suffix(".images") / f"default{n}.png") for n in ("", 2)]
    assert (path.with_suffix(".images") / "default2.png").read_bytes() == b"second"


def test_a_zip_cannot_write_outside_its_folder(pack, tmp_path):
    path = pack({"../../a.xml": alto(image="../../a.png"), "../../a.png": b"image"})
    read_page_files(path, unpack=True)
    assert {file for file in tmp_path.rglob("[!.]*") if file.is_file()} == {path, path.with_suffix(".images") / "a.png"}


def test_a_zip_that_would_grow_too_much_is_refused(pack):
    with pytest.raises(InputError, match="would grow"):
        read_page_files(pack({"a.txt": b"a" * 30_000_000}))
    with pytest.raises(InputError, match="unusual way"):
        read_page_files(pack({"a.txt": b"a"}, zipfile.ZIP_BZIP2))


def test_a_bad_member_is_named_and_nothing_is_unpacked(pack):
    path = pack({"a.xml": alto(image="a.png"), "a.png": b"image", "b.xml": ""})
    with pytest.raises(InputError, match=r"export\.zip/b\.xml: the file is empty"):
        read_page_files(path, unpack=True)
    assert list(path.parent.iterdir()) == [path]


def test_a_zip_that_lacks_a_page_of_its_mets_is_refused(corpus, pack):
    path = pack({"METS.xml": (corpus / "htr-formats/mets_with_images.xml").read_bytes(), "default.xml": alto()})
    with pytest.raises(InputError, match=r"default2\.xml, which is not there"):
        read_page_files(path)


def test_many_small_files_cannot_add_up_without_bound(pack, monkeypatch):
    monkeypatch.setattr("rek_graph.pages.formats.reading.MAX_LINES", 100)
    with pytest.raises(RekError, match="one load can take 100 lines"):
        read_page_files(pack({f"{number}.txt": "א\n" * 30 for number in range(4)}))


def test_images_that_the_system_would_take_for_one_are_refused(pack, monkeypatch):
    monkeypatch.setattr(system, "IGNORES_CASE", True)
    path = pack({"1.xml": alto(image="a.png"), "a.png": b"one", "2.xml": alto(image="A.png"), "A.png": b"other"})
    with pytest.raises(InputError, match=r"a\.png, A\.png"):
        read_page_files(path, unpack=True)
    assert list(path.parent.iterdir()) == [path]
