"""The likeliest words of each line, with the known text as their language model.

The method is maximum a posteriori decoding of a noisy channel, a stretch at a time. The candidates for a stretch are
its known words; those words with any of its edits, as a scribe's changes; the form of other witnesses; and what was
read, as other words altogether. `variants` and `rivals` give the odds of each against the known words.
"""

from collections import defaultdict
from collections.abc import Mapping
from itertools import combinations
from math import prod
from typing import NamedTuple

import numpy as np

from rek_graph.model.alphabets import HEBREW
from rek_graph.pages.align.arrays import Floats, ints, totals
from rek_graph.pages.align.differences import Edits, Stretches
from rek_graph.pages.align.letters import NOTHING, decode
from rek_graph.pages.align.placement import Placement
from rek_graph.pages.align.rivals import Rival
from rek_graph.pages.align.variants import Odds, Variants

WORTH_DECODING = 0.1
"""A stretch with lower odds of being a variant keeps its words, and its candidates are not written out."""
MOST_CHANGES = 4
"""Only so many of a stretch's edits, the likeliest, are combined. More make another word."""


class Form(NamedTuple):
    """The likeliest `text` of a stretch other than its known words, and its `probability`.

    It is `chosen` for the best text if it is likelier than those words.
    """

    text: str
    probability: float
    chosen: bool


class Decoding:
    """The `forms` of the stretches that may be variants, and the `doubt` of each stretch's best text.

    The generous odds give the scribe the benefit of a doubt, and say whether the known words are safe. The strict ones
    give it to the recogniser, and say whether a variant is.
    """

    def __init__(
        self,
        placement: Placement,
        edits: Edits,
        stretches: Stretches,
        variants: Variants,
        rivals: Mapping[int, Rival],
        rival_odds: Floats,
    ) -> None:
        self._placement, self._edits, self._stretches, self._rivals = placement, edits, stretches, rivals
        self._variants, size = variants, len(stretches.line)
        self._first = np.searchsorted(stretches.of_edit, np.arange(size + 1)).tolist()
        any_edit = np.expm1(np.minimum(totals(stretches.of_edit, np.log1p(variants.generous.edits), size), 200))
        self.odds: Floats = any_edit + variants.generous.words + rival_odds
        self.doubt: Floats = self.odds / (1 + self.odds)
        self.forms: dict[int, Form] = {}
        which = np.flatnonzero(self.odds > WORTH_DECODING)
        texts = map(decode, stretches.expected(which)), map(decode, stretches.read(which))
        for at, expected, read in zip(which.tolist(), *texts, strict=True):
            likely = self._candidates(at, expected, read, variants.generous, rival_odds[at])
            sure = self._candidates(at, expected, read, variants.strict, rival_odds[at] * variants.trust[at])
            form = max(likely, key=lambda form: (form != expected, likely[form]))
            probability = min(sure.get(form, 0) / sum(sure.values()), float(variants.surest[at]))
            self.forms[at] = Form(form, probability, likely[form] > likely[expected])
            if self.forms[at].chosen:
                self.doubt[at] = 1 - self.forms[at].probability
        self.chosen = np.zeros(size, bool)
        self.chosen[ints(at for at, form in self.forms.items() if form.chosen)] = True

    def words(self) -> dict[int, str]:
        """The best words of each line on which they are not the known ones."""
        placement, stretches, lines = self._placement, self._stretches, dict[int, list[str]]()
        for at in np.flatnonzero(self.chosen).tolist():
            line, start, stop = int(stretches.line[at]), stretches.start[at], stretches.stop[at]
            first = placement.start[line]
            words = lines.setdefault(line, placement.text.words[first : placement.stop[line]])
            words[start - first : stop - first] = [self.forms[at].text, *[""] * (stop - start - 1)]
        return {line: " ".join(filter(None, words)) for line, words in lines.items()}

    def _candidates(self, at: int, expected: str, read: str, odds: Odds, of_rival: float) -> Mapping[str, float]:
        """Each text with its odds. Where several explanations give one text, their odds add up."""
        stretches, weights = self._stretches, defaultdict[str, float](float)
        own = sorted(range(self._first[at], self._first[at + 1]), key=lambda edit: -odds.edits[edit])[:MOST_CHANGES]
        for count in range(len(own) + 1):
            for some in combinations(sorted(own), count):
                form = self._changed(at, expected, some)
                # A letter's final shape comes and goes with the letters after it.
                form = read if some and HEBREW.medial(form) == HEBREW.medial(read) else form
                weights[form] += prod(float(odds.edits[edit]) for edit in some)
        if len(own) < self._first[at + 1] - self._first[at]:
            weights[read] += prod(odds.edits[self._first[at] : self._first[at + 1]].tolist()[:40])
        kept = self._variants.other_words.kept.get(at)
        # What is no word, and differs in several letters, is a burst of misreadings unless the pages have hardly any.
        if kept is not None or self._variants.other_words.sure[at] or self._variants.faultless:
            weights[read if kept is None else decode(kept)] += float(odds.words[at])
        if rival := self._rivals.get(at):
            words = expected.split()
            words[rival.word - stretches.start[at]] = rival.form
            weights[" ".join(filter(None, words))] += float(of_rival)
        return weights

    def _changed(self, at: int, expected: str, some: tuple[int, ...]) -> str:
        """The stretch's words with some of its edits."""
        edits, letters = self._edits, list(expected)
        begins = self._placement.text.starts[self._stretches.start[at]]
        read = self._placement.transcript.joined
        for edit in reversed(some):
            place, code, at = edits.at[edit] - begins, edits.read[edit], edits.read_at[edit]
            letters[place : place + (not edits.added[edit])] = "" if code == NOTHING else decode(read[at : at + 1])
        return " ".join("".join(letters).split())
