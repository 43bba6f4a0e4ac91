"""Draws the sample's invented pages, and simulates their HTR: `python -m tools.sample_pages`.

It needs the font Stam Ashkenaz CLM, from Debian's package culmus.
"""

import json
import random
import tempfile
from pathlib import Path
from textwrap import wrap

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont

from rek_graph import api
from rek_graph.api.sample import SAMPLE, WITNESS, load_edition
from rek_graph.model.alphabets import HEBREW
from rek_graph.pages.boxes.letters import Box
from rek_graph.pages.formats.writers import write_alto
from rek_graph.pages.page import Line, Page, Region

WIDTH, HEIGHT, RIGHT, LEFT, TOP, LEADING, LINES = 900, 1500, 790, 110, 150, 58, 22
MISSED = ("הספינה", "הספנה")
"""A spelling that the invented scribe has and the invented apparatus lacks."""
MARGIN_NOTE = "ל חס וסימנהון בקריא"


def draw_line(draw: ImageDraw.ImageDraw, text: str, y: int, size: int, rng: random.Random) -> list[Box]:
    """Write from the right margin, letter by letter, and give each letter's box."""
    boxes, x = [], float(RIGHT)
    for letter in text:
        font = ImageFont.truetype("StamAshkenazCLM.ttf", size + rng.randint(-1, 1))
        width = font.getlength(letter)
        x -= width + rng.uniform(0, 1.5)
        if letter != " ":
            draw.text((x, y + rng.uniform(-1, 1)), letter, rng.randint(205, 255), font, anchor="ls")
            boxes.append(Box(round(x) - 1, y - size + 4, round(x + width) + 1, y + size // 3))
    return boxes


def recognised(name: str, text: str, boxes: list[Box], y: int, rng: random.Random) -> Line:
    """The line with about 3% of its letters taken for their look-alikes, at a lower confidence."""
    letters, confidences = [], []
    for letter in text:
        alike = next((group for group in HEBREW.look_alikes if letter in group), "").replace(letter, "")
        wrong = bool(alike) and rng.random() < 0.04
        letters.append(rng.choice(alike) if wrong else letter)
        confidences.append(round(rng.uniform(0.35, 0.7) if wrong else rng.uniform(0.93, 1), 2))
    around = Box.around(boxes)
    baseline = ((around.left, y), (around.right, y))
    return Line(name, "".join(letters), tuple(confidences), baseline, around.polygon, "column")


def on_parchment(ink: Image.Image, seed: int) -> Image.Image:
    """Brown ink on a mottled ground."""
    noise = np.random.default_rng(seed).normal(0, 4, (HEIGHT // 60, WIDTH // 60)).astype(np.float32)
    mottle = np.asarray(Image.fromarray(noise).resize(ink.size, Image.Resampling.BICUBIC))[..., None]
    cover = np.asarray(ink.filter(ImageFilter.GaussianBlur(0.6)))[..., None] / 255
    colour = (np.array([234, 221, 192]) + mottle) * (1 - cover) + np.array([52, 34, 20]) * cover
    return Image.fromarray(colour.clip(0, 255).astype(np.uint8))


def main() -> None:
    """Replace the files in the sample's `pages`, and its `boxes.json`."""
    with tempfile.TemporaryDirectory() as scratch, api.open_graph(Path(scratch, "rek.db")) as graph:
        load_edition(graph, SAMPLE)
        text = " ".join(verse.text for verse in api.witnesses.reconstruct(graph, WITNESS))
    rng, written, letters = random.Random(1), wrap(text.replace(*MISSED), 31), {}
    for number, name in enumerate(("1r", "1v")):
        ink = Image.new("L", (WIDTH, HEIGHT))
        draw = ImageDraw.Draw(ink)
        lines = [recognised("note", MARGIN_NOTE, draw_line(draw, MARGIN_NOTE, 75, 22, rng), 75, rng)]
        for row, line in enumerate(written[number * LINES : (number + 1) * LINES]):
            y = TOP + row * LEADING
            letters[f"{name}/l{row + 1}"] = line, (boxes := draw_line(draw, line, y, 42, rng))
            lines.append(recognised(f"l{row + 1}", line, boxes, y, rng))
        on_parchment(ink, number).save(SAMPLE / "pages" / f"{name}.jpg", quality=70, optimize=True)
        column = Region("column", "", Box(LEFT - 40, 40, RIGHT + 10, HEIGHT - 80).polygon)
        page = Page(name, tuple(lines), (column,), f"{name}.jpg", WIDTH, HEIGHT)
        (SAMPLE / "pages" / f"{name}.xml").write_bytes(write_alto(page, None, "An invented page with simulated HTR."))
    assert len(written) <= 2 * LINES
    rows = (f"{json.dumps(key)}: {json.dumps(value, ensure_ascii=False)}" for key, value in letters.items())
    (SAMPLE / "boxes.json").write_text("{\n" + ",\n".join(rows) + "\n}\n", "utf-8")


if __name__ == "__main__":
    main()
