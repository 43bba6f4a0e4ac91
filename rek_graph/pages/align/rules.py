"""The rules that keep a line from being accepted, the most telling first."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np
from rapidfuzz.distance import OSA, Levenshtein

from rek_graph.model.alphabets import HEBREW
from rek_graph.pages.align.arrays import Flags, highest, ints, totals
from rek_graph.pages.align.letters import foreign
from rek_graph.pages.align.objections import Objection
from rek_graph.pages.align.rivals import REFERENCE
from rek_graph.pages.align.spelling import spelled
from rek_graph.pages.align.text import Burden

if TYPE_CHECKING:
    from rek_graph.pages.align.placement import Placement
    from rek_graph.pages.align.verdicts import Alignment

MOST_RISK = 0.07
"""A line goes to review if the chance that the scribe wrote other than its best text is higher."""
MOST_NOISE = {Burden.KNOWN: 0.4, Burden.GUESSED: 0.3}
"""The edits a character above which the page no longer vouches for the words."""
LEAST_LEAD = 2
"""By how many letters a place must fit better than any other."""
ENDS = tuple(enumerate(("first", "last")))
_TWO_DOTS = re.compile(r"([^\s.]+) ?\.\.(?!\S| \.)")

Objected = tuple[int, Objection, *tuple[str, ...]]
"""A line's number, what is against it, and the details for the message."""


def objections(alignment: "Alignment") -> Iterator[Objected]:
    """Every objection to a placed line."""
    placement, ends = alignment.placement, alignment.ends

    def each(marked: Flags, objection: Objection, *details: str) -> Iterator[Objected]:
        return ((line, objection, *details) for line in np.flatnonzero(marked & placement.placed).tolist())

    guessed = np.concatenate(([0], np.cumsum(placement.text.standings != Burden.KNOWN)))
    has_guess = guessed[placement.stop] > guessed[placement.start]
    limit = np.where(has_guess, MOST_NOISE[Burden.GUESSED], MOST_NOISE[Burden.KNOWN])
    page, chained = placement.layout.page, placement.placed & ends.neighboured.any(axis=0)
    yield from ((line, Objection.TARGUM) for line in placement.targum)
    yield from each(alignment.typed, Objection.UNLIKE)  # which shows if the correction is undone
    yield from each(placement.lead < LEAST_LEAD, Objection.SEVERAL_PLACES)
    yield from each(~chained & np.isin(page, page[chained]), Objection.ISOLATED)
    yield from each(alignment.noise > limit, Objection.UNLIKE)
    alphabet = placement.transcript.alphabet
    for line, (_, source) in enumerate(alignment.sources):
        if other := foreign(_without_verse_ends(source.text, placement, line), alphabet):
            yield (line, Objection.NOT_HEBREW if alphabet is HEBREW else Objection.OTHER_ALPHABET, other)
    yield from ((line, *doubt) for line, doubt in alignment.expansion.doubts.items())
    for side, name in ENDS:
        yield from each(ends.unread[side], Objection.UNREAD, name)
        yield from each(ends.severed[side], Objection.CUT_OFF, name)
        yield from each(ends.left_over[side], Objection.LEFT_OVER, name)
        yield from each(alignment.edges.short[side], Objection.SHORT_END, name)
    yield from _differences(alignment)
    for side, name in ENDS:
        yield from each(ends.uncertain[side], Objection.UNCERTAIN_END, name)
        yield from each(ends.open[side], Objection.OPEN_END, name)
        yield from each(ends.stray[side], Objection.STRAY, name)


def _without_verse_ends(htr: str, placement: "Placement", line: int) -> str:
    """Two dots after the last word of a verse are a sof pasuq. Anywhere else they stand for unread letters."""
    if ".." not in htr or not placement.placed[line]:
        return htr
    text, own = placement.text, range(placement.start[line], placement.stop[line])
    last = {text.words[at] for at in own if text.opens_verse[at + 1]}
    return _TWO_DOTS.sub(lambda found: found[1] if last.intersection(spelled(found[1]).split()[-1:]) else found[0], htr)


def _differences(alignment: "Alignment") -> Iterator[Objected]:
    """A doubtful word, or one that other witnesses have otherwise, is never put down to a misreading."""
    stretches, decoding = alignment.stretches, alignment.decoding
    unsettled = ~decoding.chosen | (decoding.doubt > MOST_RISK)
    doubtful = stretches.hold(alignment.text.standings == Burden.DOUBTFUL) & (stretches.edits > 0) & unsettled
    for _, line, expected, read in alignment.describe(np.flatnonzero(doubtful)):
        yield (line, Objection.DOUBTFUL, read or "nothing", expected)
    for at, line, expected, read in alignment.describe(ints(at for at in sorted(alignment.rivals) if unsettled[at])):
        count = alignment.rivals[at].witnesses
        source = f"{count} other witness{'es' * (count > 1)}" if count != REFERENCE else "the reference text"
        yield (line, Objection.RIVAL, source, read or "nothing", expected)
    worst = decoding.doubt == highest(stretches.line, decoding.doubt, len(alignment.sources))[stretches.line]
    risky = (alignment.doubt > MOST_RISK)[stretches.line]
    for _, line, expected, read in alignment.describe(np.flatnonzero(worst & risky)):
        yield (line, Objection.VARIANT, read or "nothing", expected)
    whole = totals(stretches.of_edit, alignment.ends.clipped, len(stretches.line)) == 0
    for _, line, expected, read in alignment.describe(np.flatnonzero((stretches.edits > 1) & whole & ~decoding.chosen)):
        if _is_no_misreading(expected, read):
            yield (line, Objection.VARIANT, read or "nothing", expected)


def _is_no_misreading(expected: str, read: str) -> bool:
    """Whether a word is wholly missing or two letters have changed places, whatever is misread beside them.

    Recognisers seldom do either, but such a misreading lowers the odds of the variant too far.
    """
    if " " in expected or not read:
        edits, words = Levenshtein.distance(expected, read), expected.split()
        shorter = (" ".join(words[:at] + words[at + 1 :]) for at in range(len(words)))
        if any(Levenshtein.distance(own, read) + len(expected) - len(own) == edits for own in shorter):
            return True
    expected, read = expected.replace(" ", ""), read.replace(" ", "")
    return OSA.distance(expected, read) < Levenshtein.distance(expected, read)
