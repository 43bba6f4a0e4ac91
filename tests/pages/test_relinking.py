import random
import shutil

import pytest
from PIL import Image

from rek_graph import api
from rek_graph.edition.review.storage import read_decisions
from rek_graph.pages.align.storage import lines_to_review
from rek_graph.pages.boxes.letters import LineBoxes, WordBoxes
from rek_graph.pages.boxes.storage import read_lines_to_box, store_boxes
from rek_graph.pages.geometry import Box, format_points
from rek_graph.pages.images.matching import match_pages
from rek_graph.pages.page import Page
from tests.pages.conftest import align_job


@pytest.fixture
def rescan(corpus, tmp_path):
    """Writes another scan of a page: at half the size, with other margins, and compressed again."""
    (tmp_path / "new").mkdir()

    def write(page, name, margins=(0, 0, 0, 0), quality=60):
        image = Image.open(corpus / f"cam1753/images/{page}.jpg")
        image.draft("L", (1000, 1000))
        left, top, right, bottom = margins
        image.crop((-left, -top, image.width + right, image.height + bottom)).save(
            tmp_path / "new" / name, quality=quality
        )
        return tmp_path / "new" / name

    return write


@pytest.fixture
def own_images(corpus, tmp_path, embedded):
    """Loads one page with a copy of its image, and gives the copy."""

    def load(**options):
        (tmp_path / "old").mkdir()
        image = shutil.copy(corpus / "cam1753/images/0073B.jpg", tmp_path / "old")
        api.pages.load(embedded, corpus / "cam1753/htr/0073B.xml", "Cam", images=tmp_path / "old", **options)
        return tmp_path / image

    return load


def outcomes(graph, images, **options):
    return [(page.status, page.reason) for page in api.relinking.relink(graph, "Cam", images, **options)]


def halved(points, left=0, top=0):
    return pytest.approx([value for x, y in points for value in (x / 2 + left, y / 2 + top)], abs=3)


def flat(points):
    return [value for point in points for value in point]


def test_shuffled_pages_are_all_found_and_a_missing_one_is_not(corpus, rescan):
    chance = random.Random(1)
    pages = [Page(path.stem, (), image=str(path)) for path in sorted((corpus / "cam1753/images").iterdir())]
    missing, stranger, *others = chance.sample(pages, len(pages))
    new = {page.name: rescan(page.name, f"{at}.jpg", quality=chance.randint(20, 90)) for at, page in enumerate(others)}
    matches = match_pages(
        [missing, *others], [*new.values(), rescan(stranger.name, f"{missing.name}.jpg")], by_name=True
    )
    assert {name: match.scan.path for name, match in matches.items() if match.evidence} == {
        name: str(path) for name, path in new.items()
    }


def test_every_coordinate_moves_and_the_truth_stays(graph, corpus, rescan):
    align_job(graph, corpus)
    doubtful = lines_to_review(graph, "Cam")[0]
    api.review.decide(graph, f"Cam/{doubtful.page}/{doubtful.line}", "accept")
    pages, lines = api.pages.read(graph, "Cam"), api.alignment.read(graph, "Cam")
    margins = {"0073B": (0, 0, 0, 0), "0077B": (70, 30, 10, 0)}
    images = [rescan(page, name, margins[page]) for page, name in (("0073B", "b.png"), ("0077B", "a.jpg"))]
    assert outcomes(graph, images, dry_run=True) == [("matched", "hash")] * 2
    assert api.pages.read(graph, "Cam") == pages
    api.relinking.relink(graph, "Cam", images)

    moved = api.pages.read(graph, "Cam")
    for old, new, image in zip(pages, moved, images, strict=True):
        assert (new.image, (new.width, new.height)) == (str(image), Image.open(image).size)
        for was, now in zip((*old.regions, *old.lines), (*new.regions, *new.lines), strict=True):
            assert flat(now.polygon) == halved(was.polygon, *margins[old.name][:2])
    assert any(line.polygon for line in lines)
    for was, now in zip(lines, api.alignment.read(graph, "Cam"), strict=True):
        assert (now.truth, flat(now.polygon)) == (was.truth, halved(was.polygon, *margins[was.page][:2]))
    (baseline,) = (line.baseline for page in moved for line in page.lines if line.id == doubtful.line)
    assert read_decisions(graph)[0].at == format_points(baseline)


def test_two_like_images_are_not_chosen_between(embedded, own_images, rescan):
    own_images()
    before = api.pages.read(embedded, "Cam")
    assert outcomes(embedded, [rescan("0073B", "a.jpg"), rescan("0073B", "b.jpg")]) == [
        ("unsure", "b.jpg is as like it")
    ]
    assert api.pages.read(embedded, "Cam") == before


def test_an_image_that_cuts_lines_off_is_refused(embedded, own_images, rescan):
    own_images()
    assert outcomes(embedded, rescan("0073B", "a.jpg", (-130, 0, 0, 0)))[0][0] != "matched"


def test_a_kept_hash_stands_in_for_an_image_that_has_gone(embedded, own_images, rescan):
    own_images(fingerprint=True).unlink()
    assert outcomes(embedded, [rescan("0073B", "a.jpg"), rescan("0074B", "b.jpg")]) == [("matched", "hash")]


def test_an_image_that_took_the_old_ones_name_is_not_compared_with_itself(embedded, own_images, rescan):
    image = shutil.copy(rescan("0073B", "a.jpg"), own_images())
    assert outcomes(embedded, image) == [("unmatched", "the old image has gone; give --model or --by-name")]
    assert outcomes(embedded, image, by_name=True) == [("matched", "name")]


@pytest.mark.usefixtures("kraken")
def test_without_the_old_image_the_text_decides(embedded, corpus, own_images, rescan):
    own_images().unlink()
    model = corpus / "cam1753/models/heb_cam1753.safetensors"
    decoy, image = rescan("0074B", "0073B.jpg"), rescan("0073B", "z.jpg")
    assert outcomes(embedded, decoy, model=model)[0][0] == "unmatched"
    assert outcomes(embedded, [decoy, image], model=model) == [("matched", "text")]
    assert api.pages.read(embedded, "Cam")[0].image == str(image)


def test_a_page_that_does_not_move_keeps_its_boxes_and_its_misfit(aligned, rescan):
    pages, found = read_lines_to_box(aligned, "Cam", "htr"), []
    for page in pages:
        fitting, misfit = page.lines[:2]
        words = tuple(WordBoxes(word, (Box(100, 200, 120, 260),) * len(word)) for word in fitting.text.split())
        found += [LineBoxes(page.name, fitting.id, words), LineBoxes(page.name, misfit.id, (), -9.0)]
    aligned.write(lambda transaction: store_boxes(transaction, "Cam", pages, found))
    before = api.alignment.read(aligned, "Cam", pages=["0077B"])
    api.relinking.relink(aligned, "Cam", rescan("0073B", "a.jpg"))
    assert api.boxes.read(aligned, "Cam", pages=["0077B"]) == [found[2]]
    assert api.alignment.read(aligned, "Cam", pages=["0077B"]) == before


def test_boxes_move_and_are_exported_and_a_misfit_stays_in_review(aligned, rescan, tmp_path):
    pages = read_lines_to_box(aligned, "Cam", "htr")
    fitting, misfit = pages[0].lines[:2]
    words = tuple(WordBoxes(word, (Box(100, 200, 120, 260),) * len(word)) for word in fitting.text.split())
    found = [LineBoxes("0073B", fitting.id, words), LineBoxes("0073B", misfit.id, (), -9.0)]
    aligned.write(lambda transaction: store_boxes(transaction, "Cam", pages, found))
    api.relinking.relink(aligned, "Cam", rescan("0073B", "a.jpg"))
    api.truth.export(aligned, "Cam", tmp_path / "out")
    written = (tmp_path / "out/0073B.xml").read_text()
    assert written.count('HPOS="50" VPOS="100" WIDTH="10" HEIGHT="30"') == sum(len(word.text) + 1 for word in words)
    assert misfit.id not in written
