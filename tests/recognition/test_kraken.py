"""Real Kraken on real pages."""

import shutil

import pytest
from PIL import Image

from rek_graph import api, progress
from rek_graph.errors import InputError, RekError
from rek_graph.model.alphabets import HEBREW
from rek_graph.pages.evaluate.rates import character_error_rate
from rek_graph.pages.formats.reading import read_page_files
from rek_graph.pages.formats.writers import write_alto
from rek_graph.pages.images.scans import page_scan

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning:kraken")


@pytest.fixture
def model(manuscript):
    return manuscript / "models/heb_cam1753.safetensors"


@pytest.fixture
def scans(manuscript, tmp_path):
    """A folder with two pages, and beside each its segmentation, cut down to twenty lines."""
    (folder := tmp_path / "scans").mkdir()
    for page in read_page_files([manuscript / f"segmented/{name}.xml" for name in ("0075A", "0075B")]):
        shutil.copy(page.image, folder)
        text = [line for line in page.lines if 450 < line.baseline[-1][0] - line.baseline[0][0] < 800]
        column = sorted(
            (line for line in text if line.baseline[0][0] > 900 and line.baseline[0][1] > 390),
            key=lambda line: line.baseline[0][1],
        )
        kept = page._replace(lines=tuple(column[:20]), image=f"{page.name}.jpg")
        (folder / f"{page.name}.xml").write_bytes(write_alto(kept))
    return folder


def read_by_kraken(model, file):
    from kraken.configs import RecognitionInferenceConfig
    from kraken.lib.xml import XMLPage
    from kraken.tasks import RecognitionTaskModel

    config = RecognitionInferenceConfig(bidi_reordering="R", num_line_workers=0, accelerator="cpu")
    with Image.open(file.with_suffix(".jpg")) as scan:
        return list(RecognitionTaskModel.load_model(model).predict(scan, XMLPage(file).to_container(), config))


def test_pages_are_read_as_kraken_reads_them(embedded, scans, model):
    assert api.training.transcribe(embedded, scans, "W", model) == ("W", "htr", 2, 0, 2, 40)
    lines, records = api.pages.read(embedded, "W")[0].lines, read_by_kraken(model, scans / "0075A.xml")
    assert [line.text for line in lines] == [record.prediction for record in records]
    assert lines[0].confidences == pytest.approx(records[0].confidences, abs=0.01)
    assert "תמול אנחנו" in lines[0].text


def test_an_interrupted_transcription_goes_on_where_it_stopped(graph, scans, model, manuscript):
    def interrupting(items, description, total):
        for number, item in enumerate(items):
            if number == 1 and description == "Transcribing":
                raise KeyboardInterrupt
            yield item

    shown = progress.display.set(interrupting)
    with pytest.raises(KeyboardInterrupt):
        api.training.transcribe(graph, scans, "W", model)
    progress.display.reset(shown)
    assert [page.name for page in api.pages.read(graph, "W")] == ["0075A"]
    assert api.training.transcribe(graph, scans, "W", model).recognised == 1
    assert api.training.transcribe(graph, scans, "W", model).recognised == 0
    assert api.training.transcribe(graph, scans, "W", manuscript / "models/heb_synth.safetensors").recognised == 2


def test_a_column_without_segmentation_gets_its_lines(embedded, manuscript, model, tmp_path):
    with Image.open(manuscript / "images/0075A.jpg") as scan:
        scan.crop((1380, 0, 2100, 3040)).save(tmp_path / "column.png")
    assert api.training.transcribe(embedded, tmp_path / "column.png", "W", model).segmented == 1
    (page,) = api.pages.read(embedded, "W")
    assert sum(len(line.text) > 15 for line in page.lines) >= 22
    assert any("רשעים" in line.text for line in page.lines)


def test_a_real_column_goes_from_its_image_to_accepted_lines_and_their_letters(rek, embedded_db, manuscript, corpus):
    column = corpus / "manuscripts/BSB2/images/004_000_01.jpg"
    rek("load", "text", corpus / "text/wlc/Jer.xml", "--db", embedded_db)
    rek("transcribe", column, "--witness", "W", "--db", embedded_db)
    rows = rek("align", "W", "--format", "tsv", "--db", embedded_db).rows
    true_lines = (column.parents[1] / "truth/004_000_01.txt").read_text("utf-8").splitlines()[1:]
    accepted = [(row["truth"], true) for row, true in zip(rows, true_lines, strict=True) if row["truth"]]
    assert len(accepted) >= 8
    assert all(HEBREW.words(ours) == HEBREW.words(true.split("#")[0]) for ours, true in accepted)
    (boxed,) = rek("boxes", "W", "--format", "tsv", "--db", embedded_db).rows
    assert int(boxed["lines"]) >= len(accepted) / 2


def test_krakens_network_finds_whole_lines_in_order_though_the_letters_are_large(embedded, manuscript, tmp_path):
    with Image.open(manuscript.parent / "manuscripts/BSB2/images/004_000_01.jpg") as scan:
        scan.crop((0, 0, scan.width, 880)).save(tmp_path / "large.png")
    assert api.training.transcribe(embedded, tmp_path / "large.png", "W", segmenter="kraken").lines <= 14
    long = [line for line in api.pages.read(embedded, "W")[0].lines if len(line.text) > 10]
    assert len(long) >= 8
    assert long == sorted(long, key=lambda line: line.baseline[0][1])


def test_one_model_learns_from_two_witnesses_and_says_why_it_cannot_start(embedded, manuscript, corpus, tmp_path):
    api.text.load(embedded, corpus / "text/wlc/Ruth.xml")
    for witness, image in (("A", "BSB2/images/004_000_01.jpg"), ("B", "BnF44/images/003_001_01.jpg")):
        api.training.transcribe(embedded, corpus / "manuscripts" / image, witness)
    with pytest.raises(RekError, match=r"cannot start: only \d of 30 lines were placed.* is the right book loaded"):
        api.training.train(embedded, "A", out=tmp_path / "new")
    assert not (tmp_path / "new").exists()
    api.text.load(embedded, [corpus / "text/wlc/Jer.xml", corpus / "text/wlc/Exod.xml"])
    done = api.training.train(embedded, ["A", "B"], out=tmp_path / "new", schedule=api.training.Schedule(1, 2))
    assert done.rounds[1].trained > 30
    assert all(any(line.truth for line in api.alignment.read(embedded, witness)) for witness in "AB")


def test_one_round_gives_a_model_that_kraken_loads(rek, embedded, embedded_db, scans, model, corpus, tmp_path):
    api.text.load(embedded, corpus / "text/wlc/Job.xml")
    rek("transcribe", scans, "--witness", "W", "--lines-only", "--db", embedded_db)
    done = rek("train", "W", "--model", model, "--rounds", 1, "--steps", 6, "--format", "tsv", "--db", embedded_db)
    start, first = done.rows
    assert 10 <= int(first["trained"]) <= 20 < int(first["accepted"])
    assert int(first["held_out"]) >= 15
    assert float(first["cer"]) < 0.15
    assert min(done.rows, key=lambda row: (float(row["cer"]), row["best"] == "false"))["best"] == "true"
    assert "is itself automatic" in done.err

    folder = tmp_path / "models/W-1"
    trained, before = (read_by_kraken(file, scans / "0075A.xml") for file in (folder / "round-1.safetensors", model))
    assert trained[0].confidences != before[0].confidences
    best = read_by_kraken(folder / "best.safetensors", scans / "0075A.xml")
    assert [line.text for line in api.pages.read(embedded, "W")[0].lines] == [record.prediction for record in best]
    assert len(api.boxes.read(embedded, "W")) > 20
    assert "already holds models" in rek("train", "W", "--out", folder, "--db", embedded_db, fails=True).err
    assert start["trained"] == "0"


def test_a_transcription_from_files_is_kept_and_a_persons_truth_judges(embedded, scans, corpus, manuscript, tmp_path):
    api.text.load(embedded, corpus / "text/wlc/Job.xml")
    (page,) = read_page_files(scans / "0075A.xml")
    typed = page._replace(lines=(page.lines[0]._replace(text="כי תמול אנחנו ולא נדע כי צל ימינו עלי"),))
    (scans / "0075A.xml").write_bytes(write_alto(typed))
    api.pages.load(embedded, scans, "W")
    schedule = api.training.Schedule(rounds=0, font_steps=2)
    done = api.training.train(embedded, "W", out=tmp_path / "new", truth=scans / "0075A.xml", schedule=schedule)
    assert (done.engine, done.automatic, done.held_out, done.best.held_out) == ("trained", False, ["0075A"], 1)
    assert api.pages.read(embedded, "W", "htr")[0].lines[0].text == typed.lines[0].text
    assert len(read_by_kraken(done.model, scans / "0075B.xml")) == 20


def test_true_lines_are_boxed_and_a_wrong_line_is_not(model, manuscript):
    from rek_graph.recognition.boxing import find_boxes
    from rek_graph.recognition.recogniser import Recogniser

    (page,) = read_page_files(manuscript / "truth/0073B.xml")
    lines = [*page.lines[:12], page.lines[12]._replace(text=page.lines[0].text)]
    found = {line.line: line for line in find_boxes(Recogniser.load(model), [(page.name, page_scan(page), lines)])}
    assert found[lines[-1].id].words == ()
    boxed = [(found[line.id], line) for line in lines if found[line.id].words]
    assert len(boxed) >= 10
    for boxes, line in boxed:
        assert boxes.text == line.text
        assert abs(boxes.words[0].box.right - line.baseline[-1][0]) < 40
        assert [word.box.left for word in boxes.words] == sorted((word.box.left for word in boxes.words), reverse=True)


def test_an_old_model_with_points_and_without_a_letter_is_read_and_trained(model, scans, tmp_path):
    from kraken.lib.codec import PytorchCodec
    from kraken.models.writers import write_coreml

    from rek_graph.recognition.forced import force
    from rek_graph.recognition.recogniser import Recogniser

    net = Recogniser.load(model).net.cpu()
    renamed = {" ": HEBREW.word_breaks, "ץ": "\u05b8"}
    net.add_codec(PytorchCodec({renamed.get(letter, letter): label for letter, label in net.codec.c2l.items()}))
    net.use_legacy_polygons = True
    old = Recogniser.load(write_coreml([net], tmp_path / "old.mlmodel"))
    (page,) = read_page_files(scans / "0075A.xml")
    crop = old.cut(page_scan(page), page.lines[0])
    assert force(old.emissions(crop), "כי תמול אנחנו ולא נדע כי צל ימינו עלי").fit > -3
    old.pupil().save(tmp_path / "new.safetensors")
    new = Recogniser.load(tmp_path / "new.safetensors")
    assert len(new.labels("ארץ עוץ")) == 7
    assert character_error_rate([(old.read(page.lines[0], crop).text, new.read(page.lines[0], crop).text)]) < 0.1


def test_bad_input_is_refused_before_anything_is_stored(embedded, scans, model):
    with pytest.raises(InputError, match=r"0075A\.xml: this is not a Kraken model"):
        api.training.transcribe(embedded, scans, "W", scans / "0075A.xml")
    with Image.open(scans / "0075B.jpg") as scan:
        scan.reduce(8).save(scans / "0075B.jpg")
    with pytest.raises(InputError, match=r"0075B\.jpg: the image is .* but page 0075B was segmented at"):
        api.training.transcribe(embedded, scans, "W", model)
    (scans / "0076A.jpg").write_text("not an image")
    with pytest.raises(InputError, match=r"0076A\.jpg: this image is damaged"):
        api.training.transcribe(embedded, scans, "W", model)
    with pytest.raises(RekError, match="no pages of W"):
        api.pages.read(embedded, "W")


def test_finding_lines_alone_erases_no_text(embedded, scans, model, tmp_path):
    api.training.transcribe(embedded, scans, "W", model)
    moved = shutil.copytree(scans, tmp_path / "moved")
    with pytest.raises(RekError, match="would erase the text of page 0075A"):
        api.training.transcribe(embedded, moved, "W", lines_only=True)
    assert "תמול אנחנו" in api.pages.read(embedded, "W")[0].lines[0].text


def test_a_segmentation_that_would_go_unused_is_refused(embedded, scans):
    with pytest.raises(InputError, match="has the stem of one of the images"):
        api.training.transcribe(embedded, scans / "0075A.jpg", "W", segmentation=scans / "0075B.xml")
    with pytest.raises(RekError, match="give one of them"):
        api.training.transcribe(embedded, scans, "W", segmentation=scans, resegment=True)


def test_truth_under_another_name_is_held_out_and_no_loaded_text_is_replaced(embedded, scans, corpus, tmp_path):
    api.text.load(embedded, corpus / "text/wlc/Job.xml")
    (page,) = read_page_files(scans / "0075A.xml")
    typed = page._replace(lines=(page.lines[0]._replace(text="כי תמול אנחנו ולא נדע כי צל ימינו עלי"),))
    (scans / "0075A.xml").write_bytes(write_alto(typed))
    api.pages.load(embedded, scans / "0075A.xml", "W", "trained")
    shutil.copy(page.image, tmp_path / "typed.jpg")
    (tmp_path / "typed.xml").write_bytes(write_alto(typed._replace(image="typed.jpg")))
    schedule = api.training.Schedule(rounds=0, font_steps=1)
    done = api.training.train(embedded, "W", out=tmp_path / "new", truth=tmp_path / "typed.xml", schedule=schedule)
    assert "0075A" in done.held_out
    assert done.engine == "trained-2"
    assert api.pages.read(embedded, "W", "trained")[0].lines[0].text == typed.lines[0].text


@pytest.mark.parametrize(
    ("htr", "text", "learnt"),
    [
        ("וקראת אלוהכ", "וקראת אליהם", True),
        ("וקראת אלהם", "וקראת אליהם", False),
        ("וקראת אלהם", "וקראת אלהם", False),
    ],
)
def test_a_line_in_review_teaches_a_misread_letter_but_not_a_spelling(manuscript, htr, text, learnt):
    from rek_graph.pages.align.lines import AlignedLine, LineStatus
    from rek_graph.recognition.rounds import _departs

    assert _departs(AlignedLine("1r", "l1", LineStatus.REVIEW, htr, aligned="וקראת אליהם"), text) is not learnt
