"""Finding in a lemma the letters or words that a variant names, by exhaustive search of its substrings."""

from collections.abc import Container, Sequence
from itertools import islice, pairwise, product

from rek_graph.apparatus.kennicott.notation import Run
from rek_graph.model.alphabets import HEBREW

MAX_WAYS = 64

Slice = tuple[int, int]


def find_letters(run: Run, lemma: str) -> list[Slice]:
    """The slices of the lemma that the run may mean: whole words if it can, and final shapes as typed if it can."""
    letters = run.text
    if not letters:
        return []
    starts = _starts(f" {letters} ", f" {lemma} ") or _starts(letters, lemma)
    if len(starts) < max(run.occurrences, default=1):
        starts = _starts(HEBREW.medial(letters), HEBREW.medial(lemma))
    return [(start, start + len(letters)) for start in starts]


def _starts(letters: str, text: str) -> list[int]:
    starts = []
    at = text.find(letters)
    while at >= 0:
        starts.append(at)
        at = text.find(letters, at + 1)
    return starts


def ways_to_find(runs: Sequence[Run], lemma: str) -> list[list[Slice]]:
    """Each way of finding all the runs in the lemma, as slices in order. An occurrence mark leaves one for its run."""
    options: list[list[Slice]] = []
    for run in runs:
        found = find_letters(run, lemma)
        if not found and len(run.text) == 2 and set(run.text) <= set(HEBREW.vowel_letters):
            options += [find_letters(Run((letter,)), lemma) for letter in run.text]
        elif run.occurrences:
            options += [found[mark - 1 : mark] for mark in run.occurrences]
        else:
            options.append(found)
    ways = map(sorted, islice(product(*options), MAX_WAYS))
    return [way for way in ways if all(one[1] <= other[0] for one, other in pairwise(way))]


def replacements(
    runs: Sequence[Run], lemma: str, letters: str, spelt_out: Container[str], found_in: str = ""
) -> list[str]:
    """What the lemma may become with other letters in place of the runs', the likeliest first.

    A result that the entry spells out as another reading is left out, since Kennicott would have joined the two.
    `found_in` is a misspelling of the lemma, letter for letter, that the runs may share.
    """
    ways = ways_to_find(runs, found_in or lemma)
    if len(ways) > 1:
        ways.sort(key=lambda way: way[0][0] == 0 and lemma[0] in HEBREW.vowel_letters)
    results = list(dict.fromkeys(_replaced(lemma, [(*piece, letters) for piece in way]) for way in ways))
    return [result for result in results if result not in spelt_out] or results


def exchanged(pairs: Sequence[tuple[Run, str]], lemma: str) -> list[str]:
    """What the lemma may become with each run's letters replaced by those given for it."""
    results = []
    options = ([(*way[0], letters) for way in ways_to_find([run], lemma) if not way[1:]] for run, letters in pairs)
    for way in map(sorted, islice(product(*options), MAX_WAYS)):
        if all(one[1] <= other[0] for one, other in pairwise(way)):
            results.append(_replaced(lemma, way))
    return list(dict.fromkeys(results))


def _replaced(lemma: str, way: Sequence[tuple[int, int, str]]) -> str:
    for start, stop, letters in reversed(way):
        lemma = lemma[:start] + letters + lemma[stop:]
    return " ".join(lemma.split())
