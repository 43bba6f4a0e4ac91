"""Writes `loaders/vocabulary.tsv` from the Westminster Leningrad Codex, whose text is in the public domain.

rek fetch wlc && python tools/vocabulary.py wlc/
"""

import sys
from collections import Counter, defaultdict
from pathlib import Path

from rek_graph.edition.reference.formats import read_text
from rek_graph.model.alphabets import HEBREW

TABLE = Path(__file__).parent.parent / "loaders" / "vocabulary.tsv"
WORDS_IN_A_ROW = 100


def main(folder: Path) -> None:
    """Count every word, written or read, and list the words by their counts rounded down to a power of two."""
    counts: Counter[str] = Counter()
    for book in (book for path in sorted(folder.glob("*.xml")) for book in read_text(path)):
        for token in (token for tokens in book.verses.values() for token in tokens):
            counts.update([token.text, *HEBREW.words(f"{token.qere} {token.qere_after}")])
    bands = defaultdict(list)
    for word, count in sorted(counts.items()):
        bands[1 << count.bit_length() - 1].append(word)
    rows = (
        f"{count}\t{' '.join(words[at : at + WORDS_IN_A_ROW])}\n"
        for count, words in sorted(bands.items(), reverse=True)
        for at in range(0, len(words), WORDS_IN_A_ROW)
    )
    TABLE.write_text("count\twords\n" + "".join(rows), "utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
