"""How much of the real apparatus needs a person, and how well it is anchored.

Run as `REK_CORPUS=FOLDER python -m benchmarks.apparatus`.
"""

import os
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from rek_graph.apparatus.anchor.book import Anchored, anchor_entries
from rek_graph.apparatus.anchor.entries import number_entries
from rek_graph.apparatus.kennicott.lines import read_transcription
from rek_graph.apparatus.kennicott.sigla import citation
from rek_graph.edition.readings.lemmas import Entry, EntryState, Lemma, Trouble
from rek_graph.edition.reference.formats import read_text
from rek_graph.model.positions import STEP, verse_of
from rek_graph.model.text import Reference
from rek_graph.xmlfiles import read_xml

BOOKS = {"Ruth": ("Ruth", "Ruth"), "Lam": ("Threni", "Lamentations"), "Eccl": ("Qohelet", "Ecclesiastes")}


def words_of(path: Path) -> tuple[str, Reference]:
    """The book in a file of the reference text."""
    (book,) = read_text(path)
    return book.id, {verse: [token.text for token in tokens] for verse, tokens in book.verses.items()}


def entries_of(corpus: Path, book: str, reference: Reference) -> list[Entry]:
    """A book's real entries."""
    return number_entries(book, read_transcription(corpus / "kennicott" / f"{BOOKS[book][0]}.txt"), reference)


def need_a_person(edition: str, books: Sequence[Anchored]) -> None:
    """Print how many entries are blocked and suspect, and why."""
    problems = [problem for book in books for problem in book.problems if not problem.repaired]
    repaired = {problem.lemma for book in books for problem in book.problems} - {problem.lemma for problem in problems}
    total = sum(len(book.lemmas) for book in books)
    blocked = {problem.lemma for problem in problems if problem.blocking}
    suspect = {problem.lemma for problem in problems} - blocked
    applied = 1 - len(blocked) / total
    print(f"{edition}: {total} entries, {applied:.2%} applied, {len(blocked)} blocked, {len(suspect)} suspect")
    print(f"  repaired, and not queued: {len(repaired)}")
    kinds = Counter(found[1:] for found in {problem[:3] for problem in problems})
    for (trouble, blocking), count in sorted(kinds.items()):
        print(f"  {trouble}{', blocking' if blocking else ''}: {count}")


def against_letteris(books: Sequence[Anchored], wlc: Sequence[Reference], letteris: Sequence[Reference]) -> None:
    """Of the words where the apparatus shows the WLC not to be Kennicott's text, how many Letteris spells otherwise."""
    counts: Counter[str] = Counter()
    for book, own, other in zip(books, wlc, letteris, strict=True):
        doubted = {found.start: found.suggestion for found in book.problems if found.trouble is Trouble.REFERENCE}
        for at, suggestion in doubted.items():
            verse, index = verse_of(at), at % STEP - 1
            counts["doubted"] += 1
            if len(own[verse]) == len(other[verse]) and own[verse][index] != other[verse][index]:
                counts["also different in Letteris"] += 1
                counts["of those with a suggestion"] += bool(suggestion)
                counts["of those with Letteris's word as the suggestion"] += suggestion == other[verse][index]
    print("words of the WLC:", dict(counts))


def without_occurrence_marks(entries: Sequence[Entry], reference: Reference) -> Iterator[str]:
    """What becomes of each entry with one mark when all such marks are hidden and only the order is left."""
    mark = re.compile(r"(?<=[א-ת]) \d ?°(?! et)")
    hidden = anchor_entries([entry._replace(printed=mark.sub("", entry.printed)) for entry in entries], reference)
    for truth, lemma in zip(anchor_entries(entries, reference).lemmas, hidden.lemmas, strict=True):
        if truth.printed != lemma.printed:
            yield (
                "left to a person"
                if lemma.state is not EntryState.ANCHORED
                else "right"
                if lemma.start == truth.start
                else "wrong"
            )


def against_tei(corpus: Path, book: str, lemmas: Sequence[Lemma]) -> None:
    """Print each entry whose sigla are not those in the `wit` attributes of the transcriber's TEI."""
    apps = list(read_xml(corpus / "kennicott/tei" / f"{BOOKS[book][0]}.xml").iter("{*}app"))
    theirs = [
        Counter(citation(name.lstrip("#")).siglum for rdg in app.iter("{*}rdg") for name in rdg.get("wit", "").split())
        for app in apps
    ]
    ours = [
        Counter(cited.siglum for reading in lemma.readings for cited in reading.citations)
        for lemma in sorted(lemmas, key=lambda lemma: (lemma.line, lemma.number))
    ]
    for name, counts in (("here", ours), ("TEI", theirs)):
        sigla = {siglum for entry in counts for siglum in entry}
        citations = sum(entry.total() for entry in counts)
        print(f"{book}, {name}: {len(counts)} entries, {citations} citations, {len(sigla)} sigla")
    for app, own, other in zip(apps, ours, theirs, strict=True):
        if own != other:
            more, fewer = sorted((own - other).elements()), sorted((other - own).elements())
            print(f"  {app.get('loc')}: more here {more}, more there {fewer}")


def main() -> None:
    """Print every figure."""
    corpus = Path(os.environ["REK_CORPUS"])
    wlc = dict(words_of(corpus / f"text/wlc/{book}.xml") for book in BOOKS)
    letteris = dict(words_of(corpus / f"text/letteris/{english}.utf8_txt") for _, english in BOOKS.values())
    on_wlc, on_letteris = (
        [anchor_entries(entries_of(corpus, book, text), text) for book, text in edition.items()]
        for edition in (wlc, letteris)
    )
    need_a_person("Letteris", on_letteris)
    need_a_person("WLC", on_wlc)
    against_letteris(on_wlc, list(wlc.values()), list(letteris.values()))
    outcomes = (without_occurrence_marks(entries_of(corpus, book, text), text) for book, text in letteris.items())
    print("with occurrence marks hidden:", dict(Counter(outcome for book in outcomes for outcome in book)))
    for book, anchored in zip(BOOKS, on_wlc, strict=True):
        against_tei(corpus, book, anchored.lemmas)


if __name__ == "__main__":
    main()
