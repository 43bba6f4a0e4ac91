"""How quickly and how well Cambridge Add. 1753 is read. Run as `REK_CORPUS=FOLDER python -m benchmarks.training JOB`.

`train` trains and chooses a model on the 13 pages that have no truth, and only then scores it on the 2 that have.
`score` only scores. `speed` times `rek transcribe` beside Kraken's own `segment ocr`, with the same model.
"""

import argparse
import logging
import os
import subprocess
import sys
import tempfile
import time
from math import dist
from pathlib import Path

from rek_graph import api
from rek_graph.model.alphabets import HEBREW
from rek_graph.pages.evaluate.rates import character_error_rate
from rek_graph.pages.formats.reading import read_page_files
from rek_graph.pages.images.scans import page_scan
from rek_graph.pages.page import Line
from rek_graph.recognition.lines import SQUARE_MODEL
from rek_graph.recognition.recogniser import DEVICE, Recogniser
from rek_graph.recognition.segmentation import Segmenter

CORPUS = Path(os.environ.get("REK_CORPUS", ""))
MANUSCRIPT = CORPUS / "cam1753"
BOOKS = ("Job", "Ps", "Prov")


def score(model: Path) -> None:
    """Print a model's CER, spaces included, on every true line: in its own outline, and in the one that rek finds."""
    recogniser, given, found = Recogniser.load(model), [], []
    for page in read_page_files(MANUSCRIPT / "truth", images=MANUSCRIPT / "images"):
        scan = page_scan(page)
        ours = Segmenter().segment(page, scan).lines
        nearest = [min(ours, key=lambda line: dist(_middle(line), _middle(true))) for true in page.lines]
        for pairs, lines in ((given, page.lines), (found, nearest)):
            read = zip(page.lines, recogniser.recognise(scan, lines), strict=True)
            pairs += [(true.text, " ".join(HEBREW.words(line.text))) for true, line in read]
    rates = f"{character_error_rate(given):.2%} in their outlines, and {character_error_rate(found):.2%} in rek's"
    print(f"{model.name}: CER on {len(given)} true lines {rates}")


def _middle(line: Line) -> tuple[float, float]:
    (left, start), (right, end) = line.baseline[0], line.baseline[-1]
    return (left + right) / 8, (start + end) / 2  # a line's ends are less sure than its row


def train(start: Path, out: Path | None) -> Path:
    """Run `rek transcribe` and `rek train` with their defaults on the pages without truth."""
    scored = {path.stem for path in (MANUSCRIPT / "truth").iterdir()}
    images = [path for path in sorted((MANUSCRIPT / "images").iterdir()) if path.stem not in scored]
    with tempfile.TemporaryDirectory() as folder, api.open_graph(f"{folder}/rek.db") as graph:
        api.text.load(graph, [CORPUS / f"text/wlc/{book}.xml" for book in BOOKS])
        print(api.training.transcribe(graph, images, "cam1753", start, segmentation=MANUSCRIPT / "segmented"))
        began = time.perf_counter()
        trained = api.training.train(graph, "cam1753", start, out=out)
    print(*trained.rounds, sep="\n")
    print(f"round {trained.best.round} is best on {trained.held_out}; {time.perf_counter() - began:.0f} s on {DEVICE}")
    return trained.model


def speed(model: Path, pages: int) -> None:
    """Print the CPU seconds that each command takes for the first so many pages, and the lines that it finds."""
    images, programs = sorted((MANUSCRIPT / "images").iterdir())[:pages], Path(sys.executable).parent
    inputs = [part for image in images for part in ("-i", image, f"{image.stem}.txt")]
    kraken = ["kraken", *inputs, "segment", "-bl", "-d", "horizontal-rl", "ocr", "-m", model, "--base-dir", "R"]
    with tempfile.TemporaryDirectory() as folder:
        for name, *arguments in (
            ["rek", "transcribe", *images, "--witness", "W", "--model", model, "--db", "db"],
            kraken,
        ):
            before = sum(os.times()[2:4])
            subprocess.run([programs / name, *arguments], cwd=folder, check=True, capture_output=True)
            print(f"{name}: {sum(os.times()[2:4]) - before:.1f} CPU seconds for {len(images)} pages")
        with api.open_graph(f"{folder}/db") as graph:
            ours = [line.text for page in api.pages.read(graph, "W") for line in page.lines]
        theirs = [line for path in Path(folder).glob("*.txt") for line in path.read_text("utf-8").splitlines()]
    for name, lines in (("rek", ours), ("kraken", theirs)):
        print(f"{name}: {len(lines)} lines, {sum(len(line) >= 10 for line in lines)} of them of ten characters or more")


def main() -> None:
    """Run one of the three jobs."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=["train", "score", "speed"])
    parser.add_argument("model", nargs="?", type=Path, default=SQUARE_MODEL)
    parser.add_argument("--out", type=Path, help="a new folder for the models")
    parser.add_argument("--pages", type=int, default=15)
    arguments = parser.parse_args()
    logging.basicConfig(format="%(message)s")
    logging.getLogger("rek_graph").setLevel(logging.INFO)
    if arguments.job == "speed":
        speed(arguments.model.resolve(), arguments.pages)
    else:
        score(arguments.model)
    if arguments.job == "train":
        score(train(arguments.model, arguments.out))


if __name__ == "__main__":
    main()
