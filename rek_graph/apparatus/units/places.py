"""Finding the words of the reference text that a unit is about.

A unit that stands in a text of its own is carried over by aligning that text with the reference text. Any other is
looked for in its verses: by its number there, or by critical signs, accents and the order of the entries.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import chain, pairwise
from typing import NamedTuple

from rapidfuzz.distance import Indel

from rek_graph.apparatus.faults import Code, Fault
from rek_graph.apparatus.units.unit import ELLIPSIS, NUMBERED, Unit, Way
from rek_graph.apparatus.units.words import SignedWords, WordSpan
from rek_graph.model.positions import STEP, verse_id

MAX_DRIFT = 3
"""By how many words a lemma may stand off the place that its number gives."""
LEAST_LIKENESS = 0.75
"""Of the letters of a lemma and of the marked words that it is taken for."""
VERSES_RUN_ON = 3


class UnitSite(NamedTuple):
    """Where a unit stands. A blocking `fault` leaves only the words that it may concern.

    `lemma` is the source's own words there, in full, and `gaps` are those that its ellipses stand for. `margins` are
    the source's words on either side that the span takes in too. `forms` gives the reference text's form of a word.
    `own` is the span of `lemma` in the source's own text, if it has one.
    """

    start: int
    stop: int
    lemma: Sequence[str] = ()
    gaps: Sequence[Sequence[str]] = ()
    forms: Mapping[str, str] = {}
    method: str = "lemma"
    fault: Fault | None = None
    margins: tuple[Sequence[str], Sequence[str]] = ((), ())
    own: WordSpan | None = None

    def holds(self, other: "UnitSite") -> bool:
        """Whether another lies within it. Words that the reference text lacks have a place only in the source's own."""
        spans = [(self[:2], other[:2]), *([(self.own, other.own)] if self.own and other.own else [])]
        return all(a <= c and d <= b for (a, b), (c, d) in spans)


def search(units: Sequence[Unit], text: SignedWords) -> Iterator[UnitSite]:
    """The sites of one verse's units, in their order."""
    ways = [_matches(_stated(unit.lemma), unit, text) for unit in units]
    taken: list[WordSpan] = []
    drift = 0
    for number, unit in enumerate(units):
        if unit.at is not None:
            site = _by_number(unit, text, text.index(unit.verse) + unit.at + drift)
            if not site.fault and site.lemma:
                drift = site.stop - text.index(unit.verse) - unit.at - len(site.lemma)
        elif ways[number]:
            limit = max((way[0][0] for later in ways[number + 1 : number + 2] for way in later), default=len(text.keys))
            site = _chosen(unit, text, ways[number], taken, limit)
        else:
            site = _without_lemma(unit, text, taken)
        if not (site.fault and site.fault.blocking):
            taken.append(site[:2])
        yield site


def fixed(unit: Unit, text: SignedWords, start: int, stop: int) -> UnitSite:
    """The site of a unit that a person has placed."""
    ways = [way for way in text.matches(_stated(unit.lemma), start, stop) if _span(way) == (start, stop)]
    site = _site(unit.lemma, ways[0], text) if ways else UnitSite(start, stop, text.words[start:stop])
    return site._replace(method="decision")


def nowhere(unit: Unit, text: SignedWords, code: Code, message: str) -> UnitSite:
    """A unit that may concern any word of its verses."""
    start, stop = text.verses(unit.verse, unit.last_verse)
    if start == stop:
        code, message = Code.NO_VERSE, f"the reference text has no verse {verse_id(unit.verse)}"
    return UnitSite(start, stop, method="", fault=Fault(code, message, True))


def _stated(words: Sequence[str]) -> list[str]:
    own = [word for word in words if not word.startswith(NUMBERED)]
    return [word for before, word in zip(["", *own], own, strict=False) if not before == word == ELLIPSIS]


def _span(way: Sequence[WordSpan]) -> WordSpan:
    return way[0][0], way[-1][1]


def _matches(wording: Sequence[str], unit: Unit, text: SignedWords) -> list[list[WordSpan]]:
    start, stop = text.verses(unit.verse, unit.last_verse)
    return text.matches(wording, start, stop) or [
        way
        for way in text.matches(wording, start, text.index(unit.last_verse + (VERSES_RUN_ON + 1) * STEP))
        if way[0][0] < stop
    ]


def _site(wording: Sequence[str], way: Sequence[WordSpan], text: SignedWords) -> UnitSite:
    stated = [word for word in _stated(wording) if word != ELLIPSIS]
    forms = dict(zip(stated, chain.from_iterable(text.words[start:stop] for start, stop in way), strict=True))
    start, stop = _span(way)
    return UnitSite(start, stop, text.words[start:stop], [text.words[a[1] : b[0]] for a, b in pairwise(way)], forms)


def _chosen(
    unit: Unit, text: SignedWords, ways: list[list[WordSpan]], taken: Sequence[WordSpan], limit: int
) -> UnitSite:
    """Each test in turn keeps the places that pass it, unless none does."""
    starts = sorted({way[0][0] for way in ways})
    if unit.occurrence > len(starts):
        return nowhere(unit, text, Code.NO_PLACE, f"the verse has the lemma fewer than {unit.occurrence} times")
    tests: list[Callable[[list[WordSpan]], bool]] = [
        lambda way: not unit.occurrence or way[0][0] == starts[unit.occurrence - 1],
        lambda way: _span(way) in text.marked,
        lambda way: text.marked.get(_span(way)) == unit.sign,
        lambda way: _span(way) not in taken,
        lambda way: all(a.casefold() == b.casefold() for a, b in _site(unit.lemma, way, text).forms.items()),
        lambda way: not taken or way[0][0] >= taken[-1][0],
        lambda way: way[0][0] <= limit,
    ]
    for test in tests:
        ways = list(filter(test, ways)) or ways
    spans = sorted(set(map(_span, ways)))
    if spans[1:] and spans[0] not in text.marked:  # signs stand in the order of the entries
        fault = Fault(Code.TWO_PLACES, f"the lemma fits {len(spans)} places", True)
        return UnitSite(spans[0][0], max(stop for _, stop in spans), method="", fault=fault)
    return _site(unit.lemma, ways[0], text)


def _wordings(unit: Unit) -> list[list[str]]:
    return [_stated(variant.words) for variant in unit.variants if variant.way is Way.INSTEAD]


def _by_number(unit: Unit, text: SignedWords, at: int) -> UnitSite:
    """The reference text may be another edition's, so it is the longest of all the unit's wordings that is there."""
    wordings = [list(unit.lemma), *_wordings(unit)]
    drift = MAX_DRIFT if all(wordings) else 1  # a word that may be missing is easily found by chance
    found = [
        (-len(wording), abs(way[0][0] - at), number, way)
        for number, wording in enumerate(wordings)
        for way in _matches(wording, unit, text)
        if abs(way[0][0] - at) <= drift or len(wording) > 1
    ]
    if found:
        *_, number, way = min(found)
        site = _site(wordings[number], way, text)
        return site._replace(lemma=unit.lemma, method="reading") if number else site
    start, stop = text.verses(unit.verse, unit.last_verse)
    between_words = start < stop and start <= at <= stop and wordings[1:] and not all(wordings)
    if between_words and not _matches(unit.lemma, unit, text):
        return UnitSite(at, at, unit.lemma, method="number")
    return nowhere(unit, text, Code.NO_PLACE, "none of its wordings stands at its place in the verse")


def _without_lemma(unit: Unit, text: SignedWords, taken: Sequence[WordSpan]) -> UnitSite:
    """A slip in the lemma, where signs show its words; or else a reference text that has one of the readings."""
    start, stop = text.verses(unit.verse, unit.last_verse)
    lemma = " ".join(_stated(unit.lemma))
    letters = "".join(text.keyed(lemma.split()))
    marked = [
        (Indel.normalized_similarity(letters, "".join(text.keys[a:b])), a, b)
        for a, b in text.marked
        if start <= a < stop and (a, b) not in taken
    ]
    found = [(wording, way) for wording in _wordings(unit) for way in _matches(wording, unit, text)]
    if not lemma and len(found) == 1:
        return _site(*found[0], text)._replace(method="reading")
    if ELLIPSIS in lemma or not lemma:
        return nowhere(unit, text, Code.NO_PLACE, f"the verse does not have {lemma}" if lemma else "it has no lemma")
    if marked and max(marked)[0] >= LEAST_LIKENESS:
        _, a, b = max(marked)
        fault = Fault(Code.LEMMA, f"the lemma {lemma} is taken for {text.text(a, b)}, which the text marks")
        forms = dict(zip(lemma.split(), text.words[a:b], strict=True)) if len(lemma.split()) == b - a else {}
        return UnitSite(a, b, text.words[a:b], (), forms, "near lemma", fault)  # the readings may abbreviate alike
    if len(found) == 1:
        fault = Fault(Code.LEMMA, f"the reference text has one of its readings, and not its lemma {lemma}")
        return _site(*found[0], text)._replace(lemma=lemma.split(), method="reading", fault=fault)
    return nowhere(unit, text, Code.NO_PLACE, f"the verse does not have {lemma}")
