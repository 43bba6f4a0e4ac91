"""Puts a typist's slips into the real apparatus, one a verse, and counts what becomes of the witnesses' words.

    REK_CORPUS=… python -m benchmarks.slips [--seed N] [BOOK…]

A slip is repaired if every witness keeps the words that the clean file gives it, flagged if all that changes is
doubtful, and otherwise silent. No database is used.
"""

import argparse
import os
import random
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from benchmarks.apparatus import BOOKS, words_of
from rek_graph.apparatus.anchor.book import Anchored, anchor_entries
from rek_graph.apparatus.anchor.entries import number_entries
from rek_graph.apparatus.kennicott.lines import split_entries
from rek_graph.apparatus.source import visible
from rek_graph.edition.readings.lemmas import Hand, Kind, Place, Trouble
from rek_graph.model.alphabets import HEBREW
from rek_graph.model.positions import position, verse_id, verse_of
from rek_graph.model.text import Reference

Change = tuple[str, int, int, str]
"""A witness, a stretch, and its words there."""


def misspelt(word: str, chance: random.Random) -> str:
    """The word with one wrong letter, which seven times in ten looks like the right one."""
    at = chance.randrange(len(word))
    alike = "".join(group for group in HEBREW.look_alikes if word[at] in group)
    letters = alike if alike and chance.random() < 0.7 else HEBREW.letters
    return word[:at] + chance.choice(letters.replace(word[at], "")) + word[at + 1 :]


SLIPS: dict[str, tuple[str, str | Callable[[str, random.Random], str]]] = {
    "entries run together": (r"(?<=\d)\.\t(?=[א-ת])", " — "),
    "stray letter": (r"(?<=\t)[א-ת]{3,}(?= \d+[,.])", lambda word, _: f"{word} ו"),
    "comma typed as 5": (r"(?<=\d\d), (?=\d)", "5 "),
    "lemma mistyped": (r"(?<=\t)[א-ת]{3,}(?= [—‸])", misspelt),
    "dash lost": (r"(?<=[א-ת]) —(?= [א-ת]{3,} \d)", ""),
    "omission sign lost": (r" ‸(?= \d)", ""),
    "occurrence mark lost": (r" [12]°(?= [—‸])", ""),
    "reading mistyped": (r"(?<=[\t—] )[א-ת]{3,}(?= \d+,)|(?<=\t)[א-ת]{3,}(?= \d+,)", misspelt),
}
"""Where each kind can strike, and what stands there afterwards. The last needs two witnesses to show at all."""


def anchored(book: str, lines: Sequence[str], reference: Reference) -> Anchored:
    """The lines of a transcription, anchored."""
    files = split_entries(Path(f"{book}.txt"), enumerate(lines, 1))
    return anchor_entries(number_entries(book, files, reference), reference)


def testimony(apparatus: Anchored) -> tuple[set[Change], dict[str, set[int]]]:
    """What the witnesses now have in place of the reference text, and the positions at which each is in doubt."""
    changes, doubts = set(), defaultdict(set)
    for reading in (reading for lemma in apparatus.lemmas for reading in lemma.readings):
        for siglum, hand, _, place in reading.citations:
            if place is Place.TEXT and hand is not Hand.FIRST:
                if reading.suspect or reading.kind is Kind.UNRESOLVED:
                    doubts[siglum].update(range(reading.start, reading.stop))
                if reading.kind is not Kind.UNRESOLVED and reading.text != reading.replaces:
                    changes.add((siglum, reading.start, reading.stop, reading.text))
    doubts[""] = {problem.start for problem in apparatus.problems if problem.trouble is Trouble.REFERENCE}
    return changes, doubts


def outcomes(book: str, corpus: Path, kind: str, seed: int) -> Iterator[tuple[str, str, str]]:
    """For each verse in which the slip can be made: what became of it, the verse, and the mistyped place."""
    _, reference = words_of(corpus / f"text/wlc/{book}.xml")
    text = visible((corpus / "kennicott" / f"{BOOKS[book][0]}.txt").read_text("utf-8"))
    lines = re.sub(" *\t *", "\t", text).splitlines()
    right, doubted = testimony(anchored(book, lines, reference))
    (pattern, slip), chance, made = SLIPS[kind], random.Random(seed), {}
    for number, line in enumerate(lines):
        if (location := re.match(r"(\d+):(\d+)\.", line)) and (places := list(re.finditer(pattern, line))):
            place = chance.choice(places)
            before = line[: place.start()] + (slip if isinstance(slip, str) else slip(place[0], chance))
            lines[number] = before + line[place.end() :]
            shown = before.rpartition("\t")[2] + "|" + line[place.end() :].partition("\t")[0]
            made[position(book, *map(int, location.groups()))] = shown
    found, marked = testimony(anchored(book, lines, reference))
    worst = dict.fromkeys(made, "repaired")
    for siglum, start, stop, _ in right ^ found:
        near = set(range(start, stop))
        if worst.get(verse_of(start), "silent") != "silent" and not near & (doubted[siglum] | doubted[""]):
            worst[verse_of(start)] = "flagged" if near & (marked[siglum] | marked[""]) else "silent"
    return ((outcome, verse_id(verse), made[verse]) for verse, outcome in worst.items())


def main() -> None:
    """Print the counts of each kind."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("books", nargs="*", default=list(BOOKS))
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--kind", default="", help="only the kinds whose name has this")
    parser.add_argument("--show", choices=("silent", "flagged"), help="list the slips that ended so")
    options, corpus = parser.parse_args(), Path(os.environ["REK_CORPUS"])
    for kind in (kind for kind in SLIPS if options.kind in kind):
        results = [result for book in options.books for result in outcomes(book, corpus, kind, options.seed)]
        print(f"{kind}: {dict(sorted(Counter(result[0] for result in results).items()))}")
        for outcome, verse, shown in results:
            if outcome == options.show:
                print(f"  {verse} {shown}")


if __name__ == "__main__":
    main()
