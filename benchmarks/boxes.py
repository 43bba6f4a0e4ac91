"""Draws 100 boxed letters of a manuscript at random, each framed in its surroundings, to be judged by eye.

Run as `REK_CORPUS=FOLDER python -m benchmarks.boxes IMAGES…`. The sheet is `letters.png`.
"""

import argparse
import os
import tempfile
from pathlib import Path
from random import Random

from PIL import Image, ImageDraw, ImageFont

from rek_graph import api
from rek_graph.pages.geometry import Box
from rek_graph.pages.images.scans import page_scan
from rek_graph.recognition.fonts import find_fonts

CORPUS = Path(os.environ.get("REK_CORPUS", ""))
SAMPLE = 100


def _sheet(letters: list[tuple[Image.Image, str, Box]]) -> Image.Image:
    sheet, font = Image.new("RGB", (1250, 1150), "white"), ImageFont.truetype(find_fonts()[0], 18)
    pen = ImageDraw.Draw(sheet)
    for at, (scan, letter, box) in enumerate(letters):
        height = 1.3 * (box.bottom - box.top)
        left, top, scale = (box.left + box.right - 1.25 * height) / 2, (box.top + box.bottom - height) / 2, 96 / height
        x, y = at % 10 * 125, at // 10 * 115
        sheet.paste(
            scan.crop((left, top, left + 1.25 * height, top + height)).resize((120, 96), Image.Resampling.BICUBIC),
            (x, y),
        )
        edges = [x + scale * (box.left - left), y, x + scale * (box.right - left), y + 95]
        pen.rectangle(edges, outline="red")
        pen.text((x + 25, y + 96), str(at + 1), "blue", font)
        pen.text((x + 70, y + 96), letter, "blue", font)
    return sheet


def main() -> None:
    """Transcribe, align and box the pages, and draw the sample."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("images", nargs="+", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, api.open_graph(f"{folder}/rek.db") as graph:
        api.text.load(graph, CORPUS / "text/wlc")
        api.training.transcribe(graph, options.images, "X")
        api.alignment.align(graph, "X")
        print(*api.boxes.find(graph, "X"), sep="\n")
        scans = {page.name: page_scan(page) for page in api.pages.read(graph, "X")}
        letters = [
            (scans[line.page], letter, box)
            for line in api.boxes.read(graph, "X")
            for word in line.words
            for letter, box in zip(word.text, word.letters, strict=True)
        ]
    _sheet(Random(options.seed).sample(letters, SAMPLE)).save("letters.png")


if __name__ == "__main__":
    main()
