"""Witnesses rebuilt from editions in TEI, beside their transcriptions; and Greek and Latin pages, aligned.

Run as `python -m benchmarks.editions` with REK_CORPUS set. Words are compared by their alphabet's keys.
"""

import os
import tempfile
from itertools import product
from pathlib import Path

from rapidfuzz.distance import Levenshtein

from rek_graph import api
from rek_graph.apparatus.p5.markup import HandWording
from rek_graph.edition.reference.storage import read_references
from rek_graph.model.alphabets import ALPHABETS
from rek_graph.model.books import alphabet_of
from rek_graph.pages.align.spelling import spelled
from rek_graph.pages.align.text import RunningText
from rek_graph.pages.align.verdicts import align_pages
from rek_graph.xmlfiles import read_xml
from tests.align.scriptorium import manuscript, ruled

PLAOUL = {"R": "reims", "S": "sorb", "SV": "svict", "V": "vat"}


def keys(text, alphabet):
    """The words as they are compared."""
    return [ALPHABETS[alphabet].key(word) for word in ALPHABETS[alphabet].tokens(text)]


def rebuilt(graph, witness, passage, alphabet):
    """A witness's words in a passage."""
    return keys(" ".join(verse.text for verse in api.witnesses.reconstruct(graph, witness, passage)), alphabet)


def john(graph, folder):
    """For each siglum that the collation shares with the transcriptions, the rebuilt words and the true ones."""
    api.apparatus.load(graph, folder / "john_6_23_collation.xml", source="IGNTP")
    listed = {profile.description.siglum.partition(":")[2] for profile in api.witnesses.describe(graph, source="IGNTP")}
    truth = dict(line.split("\t") for line in (folder / "john_6_23_transcriptions.tsv").read_text("utf-8").splitlines())
    return {
        name: (rebuilt(graph, f"IGNTP:{name}", "John 6:23", "greek"), keys(text.translate(_NO_DIGITS), "greek"))
        for name, text in truth.items()
        if name in listed
    }


_NO_DIGITS = str.maketrans("", "", "0123456789")


class _Regularised(HandWording):
    CHOICE = ("reg", "corr", "expan")


def plaoul(graph, folder):
    """For each witness, the word error rates of the edited text and of the rebuilt one against its transcription."""
    (loaded,) = api.apparatus.load(graph, folder / "lectio1.xml")
    edited = keys(" ".join(one.text for own in api.text.verses(graph, loaded.book).values() for one in own), "latin")
    rates = {}
    for name, file in PLAOUL.items():
        body = read_xml(folder / f"{file}_lectio1.xml").find(".//{*}body")
        truth = keys(_Regularised(body, ("del", "head"), {}).text, "latin")
        texts = edited, rebuilt(graph, f"lectio1:{name}", loaded.book, "latin")
        rates[name] = [Levenshtein.distance(text, truth) / len(truth) for text in texts]
    return rates


def aligned(graph, book, bare):
    """A book's simulated pages at 10% noise: the shares of lines that are exact, accepted, and accepted but wrong."""
    text, alphabet = RunningText(read_references(graph, [book])), alphabet_of(book)
    true = ruled(text.written, 36)
    lines = align_pages(manuscript([spelled(one) if bare else one for one in true], 0.1, alphabet=alphabet), text)
    accepted = [line.truth == one for line, one in zip(lines, true, strict=True) if line.truth]
    exact = sum(line.aligned == one for line, one in zip(lines, true, strict=True))
    return exact / len(true), len(accepted) / len(true), accepted.count(False) / len(true)


def main():
    """Print the figures."""
    folder = Path(os.environ["REK_CORPUS"]) / "tei-editions"
    with tempfile.TemporaryDirectory() as scratch, api.open_graph(Path(scratch) / "rek.db") as graph:
        pairs = john(graph, folder)
        wrong = {name: pair for name, pair in pairs.items() if pair[0] != pair[1]}
        print(f"John 6:23: {len(pairs) - len(wrong)} of {len(pairs)} sigla as in their transcriptions")
        for name, (ours, theirs) in wrong.items():
            print(f"  {name}: {' '.join(ours)}\n  {'':{len(name)}}  {' '.join(theirs)}")
        for name, (edited, own) in plaoul(graph, folder).items():
            print(f"Plaoul {name}: word error rate {edited:.2%} for the edited text, {own:.2%} rebuilt")
        api.apparatus.load(graph, folder / "ldlt-balex.xml")
        api.text.load(graph, folder.parent / "sblgnt/text/Mark.txt")
        for book, bare in product(("Mark", "BellumAlexandrinum"), (False, True)):
            figures = "{:.2%} exact, {:.2%} accepted, {:.2%} wrongly".format(*aligned(graph, book, bare))
            print(f"{book}, pages {'without' if bare else 'with'} accents and case: {figures}")


if __name__ == "__main__":
    main()
