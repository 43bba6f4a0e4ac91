"""The odds that a difference is the scribe's and not the recogniser's.

The method is expectation-maximisation (EM) on a mixture of two causes. Each edit is either a misreading, whose chance
is in `misreadings`, or a variant, at the rate of its kind. The E step shares the blame for each edit between the two.
The M step counts the confusions again with those shares, and sets each kind's rate to its posterior mean on a
grid. Only surely placed (`sound`) lines are counted, since a misplaced one would pass for many faults.
"""

from typing import NamedTuple

import numpy as np

from rek_graph.pages.align.arrays import Flags, Floats, Ints, spread, totals
from rek_graph.pages.align.clarity import Clarity
from rek_graph.pages.align.confidences import Confidences
from rek_graph.pages.align.differences import Edits, Stretches
from rek_graph.pages.align.habits import find_habits
from rek_graph.pages.align.letters import NOTHING, SPACE
from rek_graph.pages.align.misreadings import Misreadings
from rek_graph.pages.align.placement import Placement
from rek_graph.pages.align.scribes import VariantKind, letter_variants, word_variants
from rek_graph.pages.align.text import Burden

SHARES = np.array([0.44, 0.22, 0.06, 0.03, 0.12, 0.03, 0.06, 0.04])
"""What is expected of the kinds before the pages are seen. About two variants in three concern a vowel letter."""
TELLING = [VariantKind.PLENE, VariantKind.DEFECTIVE, VariantKind.PREFIX_ADDED, VariantKind.SUBSTITUTION]
"""An excess of the other kinds is more often a blot or a faded patch than the scribe's doing."""
RATES = np.geomspace(1e-4, 0.5, 32)
"""The variants a word that a manuscript may have, all equally likely beforehand."""
ROUNDS = 4
"""The rounds of EM. The odds hardly move after so many."""
BURST = 0.5
"""Recognisers err in bursts, so each further fault in a word is only this much of a surprise."""
LEAST_RATE = 0.015
"""The variants a word that are allowed for in a real, uncollated manuscript, even if its pages seem to have fewer."""
UNREAD_WORD = 0.7
"""The surest that an omission is where rek read the line: its network may pass an enlarged word over unseen."""
FAULTLESS = 0.01
"""Pages with fewer misreadings a character may have been typed."""
PRIOR_SWAPS = 50
"""So many substitutions must be seen before the recogniser's look-alikes count for half as much as the script's."""
LEAST_FACTOR, MOST_FACTOR, MOST_TELLING_FACTOR = 1 / 16, 2, 32
"""How far the rate of one kind may lie from its usual share of the scribe's rate."""


class Odds(NamedTuple):
    """Against the known words: that each edit is the scribe's, and that each stretch is other words."""

    edits: Floats
    words: Floats


class Variants:
    """The `generous` and the `strict` odds of each variant, and each line's `rate` of variants a word.

    Only `sound` lines teach. `fit` is how many times likelier a stretch's HTR is if it is right than if not.
    """

    def __init__(
        self, placement: Placement, edits: Edits, stretches: Stretches, clipped: Flags, sound: Flags, clarity: Clarity
    ) -> None:
        confidences = Confidences(placement, edits, sound, clarity)
        misreadings, count = Misreadings(placement, edits, clipped, sound, confidences), len(stretches.line)
        owner, words = spread(placement.start, placement.stop)
        # Kennicott's collation leaves few variants to find, so words that it covers have rates of their own.
        guessed = placement.text.standings != Burden.KNOWN
        sizes = totals(guessed[words].astype(np.int64), sound[owner], 2)
        letter_kinds, letter_chances = letter_variants(placement, edits, misreadings.letters)
        self.other_words = other_words = word_variants(placement, stretches)
        stretch = np.append(stretches.of_edit, np.arange(count))
        kind = np.append(letter_kinds, np.where(other_words.omission, VariantKind.OMISSION, VariantKind.WORD))
        group, teaches = guessed[stretches.start][stretch].astype(np.int64), sound[stretches.line][stretch]
        # Habits say nothing of how often the scribe strays otherwise.
        habitual, habit_odds = find_habits(placement.text, edits, misreadings, words[sound[owner]])
        teaches &= totals(stretches.of_edit, habitual, count)[stretch] == 0
        # A word's last letter twice says nothing of the scribe: recognisers read the stop after a verse as a letter.
        teaches[: len(edits.line)] &= ~edits.doubled | (placement.text.codes[edits.at] != SPACE)
        blame = np.where(habitual, 0.0, 1.0)
        for turn in range(ROUNDS):
            misread = misreadings.chances(blame, trust_vowels=turn > 0)
            support = confidences.support(blame * misreadings.sound)
            fits = support / misread
            of_habits = habit_odds * np.where(confidences.heard, np.minimum(support, 1), 1)
            # Letters that look alike to the recogniser in this script looked alike to the scribe in his exemplar's.
            swapped = (letter_kinds == VariantKind.SUBSTITUTION) & misreadings.sound
            alike = misread * (sizes.sum() + 1) / (np.count_nonzero(swapped) + PRIOR_SWAPS)
            chances = np.where(swapped, (letter_chances + alike) / 2, letter_chances)
            burst = BURST ** (np.bincount(stretches.of_edit, minlength=count) - 1.0)
            self.fit = np.exp(np.minimum(totals(stretches.of_edit, np.log(fits), count), 200)) * burst
            evidence = np.append(chances * fits, other_words.chances * self.fit)
            used = teaches & (evidence > 0)
            rates = np.array([_rates(evidence[at], kind[at], sizes[g]) for g in (0, 1) for at in [used & (group == g)]])
            odds = rates[group, kind] * evidence
            blame = 1 / (1 + of_habits + odds[: len(blame)] + odds[len(blame) :][stretches.of_edit])
        self.faultless = bool((blame * misreadings.sound).sum() <= FAULTLESS * misreadings.letters[NOTHING])
        of_edits, of_words = np.split(odds, [len(blame)])
        least = np.maximum(rates[group, kind], LEAST_RATE * SHARES[kind] * group)[: len(blame)] * evidence[: len(blame)]
        self.generous = Odds(np.where(confidences.heard, least, of_edits) + of_habits, of_words)
        trust = misread / np.maximum(misread, misreadings.least_chances())
        self.trust: Floats = np.exp(totals(stretches.of_edit, np.log(trust), count))
        self.strict = Odds(of_edits * trust, of_words * self.trust * other_words.sure)
        self.surest: Floats = np.where(other_words.omission & clarity.heard[stretches.line], UNREAD_WORD, 1)
        self.rate: Floats = rates.sum(axis=1)[np.append(guessed, 0)[placement.start]]


def expected_rate(evidence: Floats, chances: float, grid: Floats = RATES, prior: Floats | float = 0) -> float:
    """The rate of something that had so many `chances` to happen. Rate times `evidence` gives each sighting's odds."""
    # Sightings with nearly the same evidence are counted together.
    levels, counts = np.unique(np.round(np.log(evidence) * 8), return_counts=True)
    belief = np.log1p(grid[:, None] * np.exp(levels / 8)) @ counts - grid * chances + prior
    return float(np.average(grid, weights=np.exp(belief - belief.max())))


def _rates(evidence: Floats, kind: Ints, words: float) -> Floats:
    """The expected rate of each kind: first the telling ones together in their usual shares, then each near its own."""
    telling = np.isin(kind, TELLING)
    usual = SHARES * expected_rate((evidence * SHARES[kind])[telling], words * SHARES[TELLING].sum())
    rates = np.zeros(len(VariantKind))
    for one in VariantKind:
        factors = np.geomspace(LEAST_FACTOR, MOST_TELLING_FACTOR if one in TELLING else MOST_FACTOR, 24)
        # Substitutions are few among the recogniser's own, so only strong evidence moves their rate, and only upwards.
        off = np.log(factors) ** 2
        prior = -2.5 * np.log1p(25 * off) if one is VariantKind.SUBSTITUTION else -off / 2
        rates[one] = expected_rate(evidence[kind == one], words, usual[one] * factors, prior)
    rates[VariantKind.SUBSTITUTION] = max(rates[VariantKind.SUBSTITUTION], usual[VariantKind.SUBSTITUTION])
    return rates
