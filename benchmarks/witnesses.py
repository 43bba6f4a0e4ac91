"""Witnesses' texts, extents and TEI, measured on the apparatus of Ruth, Lamentations and Qohelet.

Run as `REK_CORPUS=… python -m benchmarks.witnesses`.
"""

import csv
import os
from collections import Counter
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from lxml import etree

from rek_graph import api
from rek_graph.edition.catalogue.inference import infer_lacunae, leanings
from rek_graph.edition.reference.storage import read_references
from rek_graph.model.sigla import LENINGRAD
from rek_graph.store.graph import Graph
from tests.tei.reading_back import read_back

BOOKS = ("Ruth", "Lam", "Eccl")
HANDS = ("first", "present")


def labelled_verses(graph: Graph, corpus: Path) -> None:
    """How many model-labelled verses come out exactly, in both hands."""
    with (corpus / "kennicott/witness-verses.tsv").open(encoding="utf-8") as file:
        cases = list(csv.DictReader(file, delimiter="\t"))
    texts = {
        (hand, row[0], row[1]): row[3]
        for hand in HANDS
        for row in api.witnesses.reconstruct(graph, None, hand=hand).table().rows
    }
    exact = sum(
        all(case[hand] in ("?", texts.get((hand, case["witness"], case["verse"]))) for hand in HANDS) for case in cases
    )
    print(f"model-labelled verses exact: {exact} of {len(cases)}")


def evidence(graph: Graph) -> None:
    """What the words of collated verses rest on."""
    verses = (verse for verse in api.witnesses.reconstruct(graph, None) if verse.status == "collated")
    counts = Counter(word.evidence for verse in verses for word in verse.words)
    shares = ", ".join(f"{name} {count / counts.total():.2%}" for name, count in counts.most_common())
    print(f"{counts.total():,} words in collated verses: {shares}")


def cut_lacunae(graph: Graph) -> None:
    """Cuts a run of verses from each collated witness, and counts the trials in which all of them become unknown.

    Nothing says which real witnesses are whole. So false alarms are at most the lacunae inferred with no cut.
    """
    indexes = {book: {verse: at for at, verse in enumerate(own)} for book, own in read_references(graph).items()}
    books: dict[str, dict[str, list[int]]] = {book: {} for book in indexes}
    for book, _, siglum, main, verses in sorted(graph.traverse("cited-places", books=list(books))):
        if main and siglum != LENINGRAD:
            books[book][siglum] = [indexes[book][verse] for verse in verses if verse in indexes[book]]
    leaning = leanings({book: {siglum: len(own) for siglum, own in cited.items()} for book, cited in books.items()})
    for book, cited in books.items():
        random, size = Random(1), len(indexes[book])
        inferred = infer_lacunae(cited, size, leaning[book])
        alarms = {siglum: sum(map(len, runs)) for siglum, runs in inferred.items()}
        print(
            f"{book}: {len(inferred)} of {len(cited)} collated; with no cut, lacunae in "
            f"{sum(map(bool, alarms.values()))}, and {sum(alarms.values()) / len(alarms) / size:.1%} of all verses"
        )
        for length in (10, 20, 40, 60):
            caught = []
            for siglum in list(inferred) * 3:
                cut = range(start := random.randrange(size - length + 1), start + length)
                rest = cited | {siglum: [at for at in cited[siglum] if at not in cut]}
                runs = infer_lacunae(rest, size, leaning[book]).get(siglum, [cut])
                caught.append(set(cut) <= set().union(*runs))
            print(f"  a loss of {length} verses is unknown in {sum(caught) / len(caught):.0%} of {len(caught)} trials")


def tei(graph: Graph, corpus: Path, folder: Path) -> None:
    """How many witnesses' files are valid, and read back to both texts."""
    schema = etree.RelaxNG(file=str(corpus / "schemas/tei_all.rng"))
    exported = api.tei.export(graph, None, folder)
    texts: dict[tuple[str, str], list[tuple[str, str]]] = {}
    for hand in HANDS:
        for witness, verse, _, text, _ in api.witnesses.reconstruct(graph, None, hand=hand).table().rows:
            texts.setdefault((witness, hand), []).append((verse, text))
    valid = exact = 0
    for one in exported:
        document = etree.parse(one.file)
        valid += schema.validate(document)
        exact += all(read_back(document, hand) == texts[one.witness, hand] for hand in HANDS)
    print(f"TEI of {len(exported)} witnesses: {valid} valid, {exact} read back to both texts")
    print("edition valid:", schema.validate(etree.parse(api.tei.export_edition(graph, folder))))


def main() -> None:
    """Print every figure."""
    corpus = Path(os.environ["REK_CORPUS"])
    with TemporaryDirectory() as scratch, api.open_graph(Path(scratch, "rek.db")) as graph:
        api.text.load(graph, [corpus / f"text/wlc/{book}.xml" for book in BOOKS])
        api.apparatus.load(graph, sorted((corpus / "kennicott").glob("*.txt")))
        labelled_verses(graph, corpus)
        evidence(graph)
        cut_lacunae(graph)
        tei(graph, corpus, Path(scratch))


if __name__ == "__main__":
    main()
