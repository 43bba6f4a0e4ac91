"""The speed and accuracy of `rek collate`, on copies with invented variants.

Run as `REK_CORPUS=FOLDER python -m benchmarks.collation`.
"""

import os
import random
import tempfile
from collections import Counter
from collections.abc import Sequence
from math import comb
from pathlib import Path

from benchmarks.apparatus import words_of
from benchmarks.timing import timed
from rek_graph.model.aligner.columns import align
from rek_graph.study.transcriptions.placing import place
from rek_graph.study.transcriptions.transcription import Transcription

GENESIS_1 = 434
NEAR = 3
"""A fragment may reach so many words too far and still be at its place."""


def copy_of(words: Sequence[str], rate: float, chance: random.Random) -> list[tuple[str, int | None]]:
    """Words misspelt, replaced, dropped or added in equal shares, each with the number of its original."""
    copy: list[tuple[str, int | None]] = []
    for at, word in enumerate(words):
        if chance.random() >= rate:
            copy.append((word, at))
            continue
        cut, other = chance.randrange(len(word)), chance.choice(words)
        misspelt = word[:cut] + chance.choice("וי") + word[cut:]
        copy += chance.choice([[(misspelt, at)], [(other, at)], [], [(word, at), (other, None)]])
    return copy


def accuracy(words: Sequence[str], rate: float, chance: random.Random) -> None:
    """Of the pairs of words that copy one original word, how many share a column; and the reverse."""
    copies = [copy_of(words, rate, chance) for _ in range(50)]
    aligned = align([[word for word, _ in copy] for copy in copies])
    cells = [
        (origin, column)
        for copy, columns in zip(copies, aligned, strict=True)
        for (_, origin), column in zip(copy, columns, strict=True)
    ]
    copied = [cell for cell in cells if cell[0] is not None]
    right, true, made = (
        sum(comb(count, 2) for count in Counter(keys).values())
        for keys in (copied, [origin for origin, _ in copied], [column for _, column in cells])
    )
    print(f"50 copies, {rate:.0%} altered: recall of word pairs {right / true:.2%}, precision {right / made:.2%}")


def fragments(corpus: Path, book: str, chance: random.Random, count: int) -> None:
    """Where unnumbered fragments of 6 to 40 words are put, with a tenth of their words altered."""
    _, reference = words_of(corpus / f"text/wlc/{book}.xml")
    words = [word for verse in reference.values() for word in verse]
    verses, outcomes = [at for at, verse in reference.items() for _ in verse], Counter[str]()
    for _ in range(count):
        start, length = chance.randrange(NEAR, len(words) - 40), chance.randint(6, 40)
        text = " ".join(word for word, _ in copy_of(words[start : start + length], 0.1, chance))
        found = {at for at, own in place(Transcription(book, "", False, text), reference).verses.items() if any(own)}
        right = found <= set(verses[start - NEAR : start + length + NEAR])
        outcomes["unplaced" if not found else "right" if right else "wrong"] += 1
    print(f"{count} fragments of {book}: {dict(outcomes)}")


def main() -> None:
    """Print every figure."""
    corpus, chance = Path(os.environ["REK_CORPUS"]), random.Random(1)
    _, reference = words_of(corpus / "text/wlc/Gen.xml")
    words = [word for verse in reference.values() for word in verse]

    with tempfile.TemporaryDirectory() as folder:
        for number in range(50):
            copy = copy_of(words[:GENESIS_1], 0.04, chance)
            Path(folder, f"{number}.txt").write_text(" ".join(word for word, _ in copy), "utf-8")
        print(f"50 copies of Genesis 1: {timed('collate', folder, runs=3).cpu_seconds:.2f} s of CPU")
    for rate in (0.04, 0.25):
        accuracy(words[:GENESIS_1], rate, chance)
    fragments(corpus, "Exod", chance, 50)


if __name__ == "__main__":
    main()
