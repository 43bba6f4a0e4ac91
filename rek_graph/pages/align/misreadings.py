"""How the recogniser misreads this manuscript, learned from the pages themselves.

This is the channel of a noisy-channel model: a confusion matrix of letters, smoothed towards the rate of each class of
confusions, and counted leave-one-out.
"""

import numpy as np

from rek_graph.model.alphabets import HEBREW
from rek_graph.pages.align.arrays import Flags, Floats, Ints, spread, totals
from rek_graph.pages.align.confidences import Confidences
from rek_graph.pages.align.differences import Edits
from rek_graph.pages.align.letters import NOTHING, SPACE, VOWELS, codes, encode
from rek_graph.pages.align.placement import Placement
from rek_graph.pages.align.text import RunningText

SIZE = NOTHING + 1
CLIPPED_CHANCE = 0.2
"""The chance of any one fault in a letter that lies outside its line's polygon."""
USUAL_RATE = 0.02
"""The variants a word that would be no surprise in any manuscript."""
PRIOR_COUNT = 2
"""A confusion seen this often counts as much as the rate of its whole class."""
UNSEEN_COUNT = 0.3
"""A class of confusions that was never seen counts as seen so often."""
MOST_VOWEL_LOSS = 3
"""A recogniser drops vowel letters at most so many times as often as others; beyond that it is the scribe."""
MOST_CHANCE = 0.5
"""No misreading is likelier than the right reading."""
SETTING_EXCESS = 2
"""Beside a given letter, a scribe may add a letter so many times as often as elsewhere. Any more is the recogniser."""


def _classes() -> Ints:
    """Confusions that share a rate until the pages tell them apart, by the expected and the read code."""
    role = np.array([1, *[0] * len(HEBREW.letters), 2])
    classes: Ints = 3 * role[:, None] + role
    for group in HEBREW.look_alikes:
        classes[np.ix_(codes(encode(group)), codes(encode(group)))] = 9
    np.fill_diagonal(classes, 10)
    return classes


CLASSES = _classes()
LOOK_ALIKE = CLASSES == 9


class Misreadings:
    """The chance that the recogniser makes each edit, which depends on each edit's share of `blame`."""

    def __init__(
        self, placement: Placement, edits: Edits, clipped: Flags, sound: Flags, confidences: Confidences
    ) -> None:
        self.edits, self.clipped, self._confidences, text = edits, clipped, confidences, placement.text
        self.lines = np.count_nonzero(sound)
        self.sound = sound[edits.line] & ~clipped
        self.outermost = edits.depth.min(axis=0) == 0
        self.cell = edits.expected * SIZE + edits.read
        _, characters = spread(text.starts[placement.start[sound]], text.starts[placement.stop[sound]] - 1)
        self.letters: Floats = np.bincount(text.codes[characters], minlength=SIZE).astype(np.float64) + 1
        self.letters[NOTHING] = len(characters) + 1
        # A few edits on an otherwise faultless page prove nothing about the recogniser: any scribe makes as many.
        plausible = USUAL_RATE * (self.letters[SPACE] + self.lines) + 1
        self._misread_share = max(1 - (plausible / (np.count_nonzero(self.sound) + 1e-9)) ** 2, 0)
        self.beside_letters = self._beside_letters(text)

    def chances(self, blame: Floats, *, trust_vowels: bool) -> Floats:
        """The chance of each edit. No edit counts as evidence for itself.

        Unless `trust_vowels`, the recogniser is taken to add and drop vowel letters no more often than other letters,
        because a scribe's spelling would look just the same.
        """
        edits, blame = self.edits, blame * self._misread_share
        own = blame * (self.sound & ~self.outermost & (self.beside_letters == 0))
        counts = totals(self.cell, own, SIZE * SIZE).reshape(SIZE, SIZE)
        exposure = np.broadcast_to(self.letters[:, None], counts.shape)
        spelling = np.zeros(counts.shape, bool)
        spelling[VOWELS, NOTHING] = spelling[NOTHING, VOWELS] = True
        free = ~spelling.ravel()[self.cell]
        kind = CLASSES.ravel()[self.cell]
        seen, possible = (totals(CLASSES[~spelling], values[~spelling], 11) for values in (counts, exposure))
        base = (seen[kind] - own * free + UNSEEN_COUNT * self._misread_share + 1e-4) / possible[kind]
        ratio = (counts.ravel()[self.cell] - own + PRIOR_COUNT) / (base * self.letters[edits.expected] + PRIOR_COUNT)
        counted = ratio.copy()
        if trust_vowels and self._confidences.rated:
            # A dropped letter has no confidence. A recogniser that adds narrow letters easily also drops them easily.
            others = counts[NOTHING, 1:NOTHING].sum() / len(HEBREW.letters)
            ratio[~free & edits.lost] = np.clip((counts[NOTHING, VOWELS].mean() + 1) / (others + 1), 1, MOST_VOWEL_LOSS)
        else:
            ratio[~free] = 1
        # Where the whole output tells the two apart, vowel letters are counted like the others.
        chances = base * np.where(self._confidences.heard & trust_vowels, counted, ratio)
        for operation in (edits.added, edits.lost, ~edits.added & ~edits.lost):
            inner, outer = (own * operation).sum(), blame * (self.sound & self.outermost & operation)
            usual = inner * 2 * self.lines / self.letters[NOTHING]
            factor = (outer.sum() - outer + PRIOR_COUNT) / (usual + PRIOR_COUNT)
            chances = np.where(self.outermost & operation, chances * np.maximum(factor, 1), chances)
        # Recognisers read a wide letter twice. Scribes double vowel letters, so only the others show how often.
        twice = blame * (self.sound & edits.doubled & free)
        doubling = np.maximum(twice.sum() - twice - 1, 0) / self.letters[NOTHING]
        chances = np.where(edits.doubled, np.maximum(chances, doubling), chances)
        chances = np.maximum(chances, self.beside_letters)
        return np.where(self.clipped, CLIPPED_CHANCE, np.minimum(chances, MOST_CHANCE))

    def least_chances(self) -> Floats:
        """What no recogniser can be trusted to stay below, however little these pages show of its faults."""
        kind = CLASSES.ravel()[self.cell]
        possible = totals(CLASSES.ravel(), np.repeat(self.letters, SIZE), 11)
        return np.asarray(UNSEEN_COUNT / possible[kind])

    def _beside_letters(self, text: RunningText) -> Floats:
        """The chance of each added letter after or before its neighbour, where other words show it there unduly often.

        A recogniser may take a stroke of one letter for a letter more, as מי for מ.
        """
        edits, chances = self.edits, np.zeros(len(self.cell))
        added = np.flatnonzero(edits.added & edits.of_letters)
        read, counted = edits.read[added], self.sound[added]
        _, form = np.unique([text.words[word] for word in edits.word[added].tolist()], return_inverse=True)
        for neighbour in (text.codes[edits.at[added] - 1], text.codes[edits.at[added]]):
            setting = neighbour * SIZE + read
            _, in_form = np.unique(form * SIZE**2 + setting, return_inverse=True)
            elsewhere = totals(setting, counted, SIZE**2)[setting] - totals(in_form, counted, len(added))[in_form]
            usual = totals(read, counted, SIZE)[read] * self.letters[neighbour] / self.letters[NOTHING]
            excess = (elsewhere - SETTING_EXCESS * (usual + np.sqrt(usual)) - 1) * (neighbour != SPACE)
            chances[added] = np.maximum(chances[added], excess / self.letters[neighbour])
        return chances
