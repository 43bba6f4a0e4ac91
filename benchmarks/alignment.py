"""The accuracy of `rek align`, `rek audit` and `rek identify`, on simulated and on real pages.

Run as `REK_CORPUS=FOLDER python -m benchmarks.alignment [accuracy] [real] [witnesses] [calibration]`.
`calibration` reads with the model that comes with rek, or with `MODELS/NAME.safetensors` for each manuscript;
`MANUSCRIPTS` may name some of them.
"""

import os
import random
import re
import sys
import tempfile
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np
from rapidfuzz.distance import Levenshtein

from rek_graph import api
from rek_graph.edition.catalogue.reports import read_extents
from rek_graph.edition.readings.lemmas import Hand
from rek_graph.edition.reference.formats import read_text
from rek_graph.edition.reference.storage import read_references
from rek_graph.edition.testimony.storage import all_sigla, read_tradition
from rek_graph.pages.align import identity
from rek_graph.pages.align.lines import AlignedLine, Discrepancy, Verdict
from rek_graph.pages.align.spelling import spelled
from rek_graph.pages.align.text import RunningText
from rek_graph.pages.align.verdicts import Alignment, align_pages
from rek_graph.pages.formats.reading import read_page_files
from tests.align.scriptorium import copied, manuscript, ruled

CORPUS = Path(os.environ.get("REK_CORPUS", "."))
WLC = CORPUS / "text" / "wlc"
HABITS = {"יהוה": "ייי", "אלהים": "אלקים", "ויאמר": "ויאמ"}


def running_text(books: Sequence[str]) -> RunningText:
    """The reference text of some books."""
    read = [book for name in books for book in read_text(WLC / f"{name}.xml")]
    return RunningText({x.id: {at: [token.text for token in verse] for at, verse in x.verses.items()} for x in read})


def score(label: str, pairs: Sequence[tuple[AlignedLine, str]]) -> None:
    """Print the share of lines with the true words, the share rightly accepted, and how many accepted are wrong."""
    exact = sum(line.aligned == truth for line, truth in pairs) / len(pairs)
    accepted = [line.truth == truth for line, truth in pairs if line.truth]
    wrong = accepted.count(False) / max(len(accepted), 1)
    print(f"{label}: {exact:.2%} exact, {sum(accepted) / len(pairs):.2%} accepted, {wrong:.2%} of those wrong")


def accuracy() -> None:
    """Genesis at several rates of noise, and as a scribe with variants or habits wrote it."""
    text = running_text(["Gen"])
    for noise, variants in ((0.03, 0), (0.1, 0), (0.25, 0), (0.5, 0), (0.03, 0.02), (0.1, 0.02)):
        lines = ruled(copied(text.words, variants, random.Random(1)))
        aligned = align_pages(manuscript(lines, noise, rated=bool(variants)), text)
        score(f"{noise:.0%} noise, {variants:.0%} variants", list(zip(aligned, lines, strict=True)))
    lines = ruled([HABITS.get(word, word) for word in text.words])
    aligned = align_pages(manuscript(lines, 0.1, rated=True), text)
    score("10% noise, a scribe with habits", list(zip(aligned, lines, strict=True)))


def real() -> None:
    """Two pages of Job, on the lines whose recorded text is the reference text's."""
    text, pages = running_text(["Job"]), read_page_files(CORPUS / "cam1753" / "htr")
    job = " ".join(["", *text.words, ""])
    known = read_page_files(CORPUS / "cam1753" / "truth")
    truth = {(page.name, x.baseline): x.text for page in known for x in page.lines if f" {x.text} " in job}
    wanted = [truth.get((page.name, line.baseline), "") for page in pages for line in page.lines]
    score("real pages", [pair for pair in zip(align_pages(pages, text), wanted, strict=True) if pair[1]])


def witnesses() -> None:
    """Pages simulated from each collated witness of Qohelet, at 10% noise."""
    with tempfile.TemporaryDirectory() as folder, api.open_graph(f"{folder}/rek.db") as graph:
        api.text.load(graph, WLC / "Eccl.xml")
        api.apparatus.load(graph, CORPUS / "kennicott" / "Qohelet.txt")
        sigla = all_sigla(graph)
        tradition = read_tradition(graph, sigla)
        books = {siglum: tradition.book(siglum, "Eccl") for siglum in sigla}
        texts = {siglum: {one.verse: one.text for one in book.verses(Hand.PRESENT)} for siglum, book in books.items()}
        collated = sorted(siglum for siglum, _ in read_extents(graph, sigla, ["Eccl"]))
        for verses in (12, 40):
            identify(RunningText(read_references(graph)), texts, collated, verses)


def identify(text: RunningText, texts: dict[str, dict[int, str]], collated: Sequence[str], size: int) -> None:
    """How often the right witness is first, among those that differ from every other in three words or more."""
    verses, chance, counts = list(text.verse_starts), random.Random(size), Counter[str]()
    wordings = {verse: {siglum: own[verse] for siglum, own in texts.items() if verse in own} for verse in verses}
    plain = {verse: " ".join(np.array(text.words)[text.verses == verse]) for verse in verses}
    for seed, siglum in enumerate(collated):
        start = chance.randrange(len(verses) - size)
        passage = verses[start : start + size]
        if not all(verse in texts[siglum] for verse in passage):
            continue
        words = {key: " ".join(own.get(at, plain[at]) for at in passage).split() for key, own in texts.items()}
        distinct = min(Levenshtein.distance(words[siglum], words[other]) for other in texts if other != siglum) >= 3
        alignment = Alignment(manuscript(ruled(words[siglum]), 0.1, seed), text)
        found = identity.identify([], identity.Leaves(alignment, np.arange(len(alignment.sources))), wordings)
        right = [one.witness for one in found.candidates if one.rank == 1] == [siglum]
        named = found.verdict is Verdict.IDENTIFIED
        counts.update(trials=1, distinct=distinct, first=distinct and right, named=named, misnamed=named and not right)
    print(
        f"identify, {size} verses: first in {counts['first']} of {counts['distinct']} distinct witnesses; "
        f"of all {counts['trials']}, {counts['named']} identified and {counts['misnamed']} of those wrongly"
    )


def calibration() -> None:
    """How many of the audit's findings are true, on the labelled columns of the real manuscripts."""
    judged: list[tuple[float, bool]] = []
    for folder in sorted((CORPUS / "manuscripts").glob("*/")):
        if folder.name not in os.environ.get("MANUSCRIPTS", folder.name).split():
            continue
        model = Path(os.environ["MODELS"], f"{folder.name}.safetensors") if "MODELS" in os.environ else None
        with tempfile.TemporaryDirectory() as scratch, api.open_graph(f"{scratch}/rek.db") as graph:
            cited = (folder / "apparatus.txt").exists()
            truths = {path.stem: path.read_text("utf-8").splitlines() for path in (folder / "truth").glob("*.txt")}
            if cited:
                api.text.load(graph, folder / "reference.txt", book="Ps")
                api.apparatus.load(graph, folder / "apparatus.txt", book="Ps")
            else:
                api.text.load(graph, WLC)
            api.training.transcribe(graph, folder / "images", witness := "37" if cited else "X", model)
            lines = {line[:2]: line for line in api.alignment.align(graph, witness)}
            for found in api.alignment.audit(graph, witness, least=0.1).findings:
                if found.page in truths and (true := is_true(found, lines[found[:2]], truths[found.page])) is not None:
                    judged.append((found.probability, true))
    for low, high in pairwise((0.1, 0.5, 0.7, 0.9, 0.99, 1.01)):
        own = [true for probability, true in judged if low <= probability < high]
        print(f"probability {low} to {min(high, 1)}: {sum(own)} of {len(own)} true")


def is_true(found: Discrepancy, line: AlignedLine, labelled: Sequence[str]) -> bool | None:
    """Whether it brings the line nearer to its label by all its edits. A line that is not sure is not judged."""
    label = min(labelled[1:], key=lambda text: Levenshtein.normalized_distance(spelled(text), line.best))
    true = re.sub(r"ייי\b", "יהוה", spelled(re.sub(r"\{.*?\}", "", label)))
    words = f" {line.aligned} "
    places = re.finditer(f"(?<= ){found.expected}(?= )", words)
    changed = (" ".join(f"{words[: at.start()]}{found.read}{words[at.end() :]}".split()) for at in places)
    gain = Levenshtein.distance(line.aligned, true) - min(Levenshtein.distance(text, true) for text in changed)
    return None if "#" in label else gain == Levenshtein.distance(found.expected, found.read) + (not found.read)


if __name__ == "__main__":
    for part in (accuracy, real, witnesses, calibration):
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            part()
