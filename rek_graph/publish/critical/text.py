"""The edition's text: the reference text with the editor's choices in it."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from rek_graph.model.books import script_of
from rek_graph.model.positions import book_of
from rek_graph.model.scripts import HEBREW
from rek_graph.model.text import Token
from rek_graph.publish.critical.model import EditedWord

_ACCENT, _VOWEL = re.compile("[\u0591-\u05ae]"), re.compile("[\u05b0-\u05bb]")
MAQAF, SOF_PASUQ = "\u05be", "\u05c3"


class Revision(NamedTuple):
    """The editor's words for those from `start` to `stop`, or None where there is only a note."""

    start: int
    stop: int
    text: str | None
    conjecture: bool = False
    note: str = ""


def edited_text(verses: Mapping[int, Sequence[Token]], revisions: Sequence[Revision]) -> dict[int, list[EditedWord]]:
    """Each verse's words. No two of the `revisions` overlap, and each has a text."""
    starts = {one.start: one for one in revisions}
    reference = {word.position: word for verse, tokens in verses.items() for word in _printed(verse, tokens)}
    edited, stop = {}, 0
    for verse, tokens in verses.items():
        words: list[EditedWord] = []
        for at in range(verse + 1, verse + 1 + len(tokens)):
            if revision := starts.get(at):
                stop = revision.stop
                words += _revised(revision, [reference[own] for own in range(at, stop) if own in reference])
            elif at >= stop:
                words.append(reference[at])
        total, seen = Counter(word.text for word in words), Counter[str]()
        for index, word in enumerate(words):
            if total[word.text] > 1:
                seen[word.text] += 1
                words[index] = word._replace(occurrence=seen[word.text])
        if words:
            pointed = script_of(book_of(verse)) is HEBREW and any(_VOWEL.search(token.pointed) for token in tokens)
            words[-1] = words[-1]._replace(after=f"{SOF_PASUQ * pointed} ")
        edited[verse] = words
    return edited


def _printed(verse: int, tokens: Sequence[Token]) -> Iterator[EditedWord]:
    """The graph keeps no maqaf. But in an accented verse, a word that has vowels and no accent is bound to the next."""
    accented = any(_ACCENT.search(token.pointed) for token in tokens)
    for at, token in enumerate(tokens, verse + 1):
        bound = accented and _VOWEL.search(token.pointed) and not _ACCENT.search(token.pointed)
        qere = f"{token.qere or token.text} {token.qere_after}" if token.qere_after else token.qere
        yield EditedWord(at, token.text, token.pointed or token.text, MAQAF if bound else " ", qere)


def _revised(revision: Revision, replaced: Sequence[EditedWord]) -> Iterator[EditedWord]:
    """A word that the editor keeps also keeps its points, if there is no doubt which word it is."""
    script = script_of(book_of(revision.start))
    for written in script.split(revision.text or "") or [""]:
        same = {word.printed for word in replaced if word.text == written}
        printed = same.pop() if len(same) == 1 else written
        yield EditedWord(revision.start, script.kept(written), printed, edited=True, conjecture=revision.conjecture)
