"""Mapping and scoring the coreference of Genesis and Ruth.

Run as `REK_CORPUS=FOLDER python -m benchmarks.entities`.
"""

import os
import random
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

from scorch import scores as scorch

from rek_graph import api
from rek_graph.entities.annotation import TREEBANK, Annotation, Mention
from rek_graph.entities.candidates import noun_phrases
from rek_graph.entities.scores import score_coreference
from rek_graph.entities.sentence_storage import read_annotation
from rek_graph.model.positions import book_of

SCORCH = {
    "MUC": scorch.muc,
    "B³": scorch.b_cubed,
    "CEAF-e": scorch.ceaf_e,
    "CEAF-m": scorch.ceaf_m,
    "BLANC": scorch.blanc,
}


def print_counts(annotation: Annotation) -> None:
    """Print how each book's mentions map, and how many of them the trees alone would offer to an annotator."""
    offered = {(m.sentence, m.words) for sentence in annotation.sentences for m in noun_phrases(sentence)}
    for book in ("Gen", "Ruth"):
        mentions = [mention for mention in annotation.mentions if book_of(mention.sentence) == book]
        persons = [mention for mention in mentions if mention.entity.type == "person"]
        for label, some in ((book, mentions), (f"{book}, persons", persons)):
            print(f"{label}: {len(some)} mentions of {len({mention.entity for mention in some})} entities")
        print(f"{book}, fit: {dict(Counter(mention.extent.fit.value for mention in mentions))}")
        found = sum((mention.sentence, mention.words) in offered for mention in mentions)
        print(f"{book}, spans that the trees offer exactly: {found / len(mentions):.1%}")


def chains(entities: Mapping[int, str]) -> list[set[int]]:
    """The mentions of each entity."""
    found = defaultdict(set)
    for mention, entity in entities.items():
        found[entity].add(mention)
    return list(found.values())


def compare_with_scorch(mentions: Sequence[Mention]) -> None:
    """Score a copy in which a tenth of the mentions are lost, a tenth misassigned, and 500 invented."""
    chance = random.Random(1)
    key = {at: mention.entity.id for at, mention in enumerate(mentions)}
    ids = sorted(set(key.values()))
    response = {at: chance.choice(ids) if chance.random() < 0.1 else key[at] for at in key if chance.random() >= 0.1}
    response |= {-at: chance.choice(ids) for at in range(1, 501)}
    start = time.process_time()
    ours = {score.measure: score[1:] for score in score_coreference(key, response)}
    middle = time.process_time()
    theirs = {measure: score(chains(key), chains(response)) for measure, score in SCORCH.items()}
    print(f"scoring: {middle - start:.2f} s of CPU; scorch {time.process_time() - middle:.2f} s")
    worst = max(abs(a - b) for measure in theirs for a, b in zip(ours[measure], theirs[measure], strict=True))
    print(f"greatest difference from scorch in {', '.join(theirs)}: {worst:.1e}")


def main() -> None:
    """Run every measurement."""
    corpus = Path(os.environ["REK_CORPUS"])
    with tempfile.TemporaryDirectory() as folder, api.open_graph(Path(folder, "rek.db")) as graph:
        api.text.load(graph, [corpus / f"text/wlc/{book}.xml" for book in ("Gen", "Ruth")])
        api.entities.load(graph, corpus / "entities")
        annotation = read_annotation(graph, TREEBANK)
    print_counts(annotation)
    compare_with_scorch(annotation.mentions)


if __name__ == "__main__":
    main()
