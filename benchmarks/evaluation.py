"""Compares `rek evaluate` with jiwer and dinglehopper, in its rates and its speed.

Run with REK_CORPUS set. For dinglehopper, DINGLEHOPPER_PYTHON must name the Python of an environment that has it.
Times are CPU seconds.
"""

import json
import os
import random
import subprocess
import textwrap
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import jiwer

from rek_graph.edition.reference.formats import read_text
from rek_graph.model.alphabets import HEBREW
from rek_graph.pages.evaluate.scores import Method, score_engines, score_page
from rek_graph.pages.formats.reading import read_page_files
from rek_graph.pages.page import Line, Page

T = TypeVar("T")

LINES = 27
_DINGLEHOPPER = """
import json, sys, time
from dinglehopper import character_error_rate, word_error_rate
from dinglehopper.word_error_rate import words_normalized
from dinglehopper.ocr_files import extract
from dinglehopper.extracted_text import normalize_sbb
job = json.load(sys.stdin)
start = time.process_time()
for truth, htr in job["pages"]:
    character_error_rate(truth, htr)
    word_error_rate(list(words_normalized(truth)), list(words_normalized(htr)))
result = {"seconds": time.process_time() - start, "normalised": [list(map(normalize_sbb, p)) for p in job["lines"]]}
for level in ("line", "region"):
    pair = [extract(path, textequiv_level=level) for path in job["files"]]
    result[level] = {"cer": character_error_rate(*pair), "texts": [side.text for side in pair]}
json.dump(result, sys.stdout)
"""


def timed(work: Callable[[], T]) -> tuple[T, float]:
    """The result of some work, and its CPU seconds."""
    start = time.process_time()
    return work(), time.process_time() - start


def page_of(texts: list[str], name: str = "page") -> Page:
    """A page with no geometry."""
    return Page(name, tuple(Line(f"l{at}", text) for at, text in enumerate(texts)))


def misread(text: str, chance: random.Random) -> str:
    """The text with a tenth of its characters lost, doubled or replaced."""
    read = (c if chance.random() > 0.1 else chance.choice(["", c * 2, *chance.sample(HEBREW.letters, 3)]) for c in text)
    return " ".join("".join(read).split())


def compare(corpus: Path, lines: list[str]) -> None:
    """Print the rates and times of the three scorers."""
    chance = random.Random(1)
    true = lines[: 100 * LINES]
    read = [misread(line, chance) for line in true]
    truth, htr = (
        [page_of(side[at : at + LINES], str(at)) for at in range(0, len(side), LINES)] for side in (true, read)
    )
    evaluation, ours = timed(lambda: score_engines(truth, {"htr": htr}, Method()))
    (cer, wer), theirs = timed(lambda: (jiwer.cer(true, read), jiwer.wer(true, read)))
    (score,) = evaluation.engines
    print(f"100 pages: rek CER {score.characters.rate:.6f}, WER {score.words.rate:.6f}, with confusions {ours:.2f} s")
    print(f"100 pages: jiwer CER {cer:.6f}, WER {wer:.6f}, {theirs:.2f} s")
    if "DINGLEHOPPER_PYTHON" not in os.environ:
        return

    files = [corpus / "htr-formats" / name for name in ("00000024.page.xml", "OCR-D-OCR-CALAMARI_0001.xml")]
    sample = [read_page_files(path)[0] for path in files]
    job = {
        "pages": [
            ["\n".join(line.text for line in page.lines) for page in pair] for pair in zip(truth, htr, strict=True)
        ],
        "files": list(map(str, files)),
        "lines": [[line.text for line in page.lines] for page in sample],
    }
    command = [os.environ["DINGLEHOPPER_PYTHON"], "-c", _DINGLEHOPPER]
    found: Any = json.loads(
        subprocess.run(command, input=json.dumps(job), text=True, stdout=subprocess.PIPE, check=True).stdout
    )
    print(f"100 pages: dinglehopper {found['seconds']:.2f} s, {found['seconds'] / ours:.0f} times as long")

    def whole(pages: list[Page]) -> str:
        return f"{score_page(pages[0], pages[1], Method(graphemes=True, whole_page=True)).characters.rate:.4f}"

    print(f"sample pair: rek {score_page(sample[0], sample[1], Method()).characters.rate:.4f}")
    print(f"sample pair: rek --whole-page --graphemes {whole(sample)}")
    print(f"sample pair: the same after dinglehopper's substitutions {whole(list(map(page_of, found['normalised'])))}")
    plain = [
        page._replace(lines=tuple(line._replace(text=text) for line, text in zip(page.lines, texts, strict=True)))
        for page, texts in zip(sample, found["normalised"], strict=True)
    ]
    by_line = score_page(plain[0], plain[1], Method(graphemes=True)).characters.rate
    print(f"sample pair: rek --graphemes, line by line, after the substitutions {by_line:.4f}")
    for level in ("line", "region"):
        same_text = whole([page_of(text.split("\n")) for text in found[level]["texts"]])
        print(f"sample pair: dinglehopper at {level} level {found[level]['cer']:.4f}, rek on its text {same_text}")


def main() -> None:
    """Print all the figures."""
    corpus = Path(os.environ["REK_CORPUS"])
    (book,) = read_text(corpus / "text/wlc/Gen.xml")
    lines = textwrap.wrap(" ".join(token.text for tokens in book.verses.values() for token in tokens), 34)
    compare(corpus, lines)


if __name__ == "__main__":
    main()
