"""What scribes usually do: the chance of each particular change, given that a word has a variant of its kind.

These are the fixed likelihoods of the mixture in `variants`, which learns only how often each kind occurs.
"""

from enum import IntEnum
from itertools import combinations
from math import prod
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Levenshtein

from rek_graph.model.alphabets import HEBREW
from rek_graph.pages.align.arrays import Flags, Floats, Ints
from rek_graph.pages.align.differences import Edits, Stretches
from rek_graph.pages.align.letters import NOTHING, SPACE, VOWELS, codes, encode
from rek_graph.pages.align.misreadings import LOOK_ALIKE
from rek_graph.pages.align.placement import Placement

WORDS_A_SPACE = 1.15
"""A line has one word more than it has spaces."""
INNER_VOWELS = 0.6
"""The share of all ו and י that stand inside a word, where spelling may drop them."""
WORD_DIVISION = 0.02
"""That a space is added or lost at a given place."""
ADDED_CONJUNCTION, ADDED_PREFIX = 0.4, 0.1
"""That an added prefix is ו, or a given other one."""
LOST_CONJUNCTION, LOST_PREFIX = 3, 0.6
"""That a given prefix is the one lost. Few words have one, so those that do bear the whole rate."""
ADDED_SUFFIX, LOST_SUFFIX = 0.1, 0.5
"""The same for ו, י and ה at a word's end."""
ALIKE_LETTER, OTHER_LETTER = 0.35, 0.015
"""That a changed letter becomes a given one that looks like it, or a given other one."""
ADDED_LETTER, LOST_LETTER = 0.008, 0.2
"""That any other change adds a given letter, or drops one."""
TURNED, SHORTENED, REPLACED = 0.05, 0.01, 0.4
"""That a change of a whole word turns its letters, breaks it off, or puts another word in its place."""
OMITTED, ADDED_WORD = 0.5, 0.01
"""That it leaves out given words, or adds them."""
FURTHER_EDIT = 0.001
"""The chance of each edit that a lost or added word does not explain."""
LONGEST_STRETCH = 12
"""An omission is looked for among so many words."""
UNKNOWN_WORD, ALPHABET = 0.03, 22
"""The share of new words that the text nowhere has. Such a word is any string of so many letters."""
_PREFIXES = codes(encode(HEBREW.prefixes))
_SUFFIXES = codes(encode("ויה"))


class VariantKind(IntEnum):
    """The kinds of variant that have rates of their own."""

    PLENE = 0
    DEFECTIVE = 1
    PREFIX_ADDED = 2
    PREFIX_LOST = 3
    SUBSTITUTION = 4
    LETTER = 5
    OMISSION = 6
    WORD = 7


def letter_variants(placement: Placement, edits: Edits, letters: Floats) -> tuple[Ints, Floats]:
    """Each edit's kind, and its chance if a word has a variant of that kind."""
    text = placement.text.codes
    words, vowels = letters[SPACE] * WORDS_A_SPACE, letters[VOWELS].sum()
    per_letter = words / letters[1:NOTHING].sum()
    # A letter in place of a space is a letter added or lost, where the recogniser also got the space wrong.
    added = (edits.expected % NOTHING == SPACE) & edits.of_letters
    lost = (edits.read % NOTHING == SPACE) & edits.of_letters
    spaced = ((edits.expected == SPACE) | (edits.read == SPACE)) & edits.of_letters
    slips = (np.count_nonzero(~edits.of_letters) + 1) / (words + 1)
    letter = np.where(added, edits.read, edits.expected)
    # Of a doubled letter either may be the added one, so it may be a prefix, or a vowel letter inside the word.
    second = edits.doubled & (text[edits.at - 1] == letter)
    initial = (text[edits.at - 1 - second] == SPACE) | (edits.expected == SPACE)
    final = text[np.minimum(edits.at + lost, len(text) - 1)] == SPACE
    vowel = np.isin(letter, VOWELS) & (second | (~initial & ~final))
    prefix, conjunction = initial & np.isin(letter, _PREFIXES), letter == VOWELS[0]
    swapped = ~added & ~lost
    cases = [
        (~edits.of_letters, VariantKind.LETTER, WORD_DIVISION),
        (added & vowel, VariantKind.PLENE, 0.5 * per_letter / max(1 - per_letter, 0.1)),
        (lost & vowel, VariantKind.DEFECTIVE, min(words / (INNER_VOWELS * vowels), 2)),
        (added & prefix, VariantKind.PREFIX_ADDED, np.where(conjunction, ADDED_CONJUNCTION, ADDED_PREFIX)),
        (lost & prefix, VariantKind.PREFIX_LOST, np.where(conjunction, LOST_CONJUNCTION, LOST_PREFIX)),
        (~swapped & final & np.isin(letter, _SUFFIXES), VariantKind.LETTER, np.where(added, ADDED_SUFFIX, LOST_SUFFIX)),
        (swapped & LOOK_ALIKE[edits.expected, edits.read], VariantKind.SUBSTITUTION, ALIKE_LETTER * per_letter),
        (swapped, VariantKind.SUBSTITUTION, OTHER_LETTER * per_letter),
        (added, VariantKind.LETTER, ADDED_LETTER * per_letter),
        (lost, VariantKind.LETTER, LOST_LETTER * per_letter),
    ]
    conditions, kinds, chances = zip(*cases, strict=True)
    return np.select(conditions, kinds), np.select(conditions, chances) * np.where(spaced, min(slips, 1), 1)


class OtherWords(NamedTuple):
    """For each stretch, the chance of its HTR if a word there was left out, added, shortened, turned or replaced.

    It is `sure` if that explains the HTR exactly, with words that the text has somewhere. Where an `omission`
    or an added word leaves some faults unexplained, `kept` has the words without those faults.
    Turned letters are kept even if they make no known word, since misreadings seldom fake that.
    """

    chances: Floats
    sure: Flags
    omission: Flags
    kept: dict[int, bytes]


def word_variants(placement: Placement, stretches: Stretches) -> OtherWords:
    """Changes of whole words, as explanations of the stretches with several edits."""
    several, size = np.flatnonzero(stretches.edits > 1), len(stretches.line)
    counts, total = placement.text.vocabulary, len(placement.text.words)
    found = OtherWords(np.zeros(size), np.zeros(size, bool), np.zeros(size, bool), {})
    for at, expected, read in zip(several.tolist(), stretches.expected(several), stretches.read(several), strict=True):
        known, tokens = expected.split(), read.split()
        new = [word for word in tokens if word not in known]
        found.sure[at] = all(word in counts for word in new)
        growth = len(read) - len(expected)
        if not growth and sorted(read) == sorted(expected):
            chance, found.kept[at] = TURNED, read
        elif len(new) == 1 and -2 <= growth < 0 and expected.startswith(read):
            chance = SHORTENED
        else:
            chance = REPLACED * prod(
                counts[word] / total + UNKNOWN_WORD / ALPHABET ** min(len(word), 30) for word in new
            )
        if growth > 2 and len(tokens) > len(known):  # a word more, whatever the recogniser made of the rest
            further, at_word = min(
                (Levenshtein.distance(expected, b" ".join(tokens[:n] + tokens[n + 1 :])), n)
                for n in range(min(len(tokens), LONGEST_STRETCH))
            )
            chance = max(chance, ADDED_WORD * FURTHER_EDIT ** min(Levenshtein.distance(expected, read) - growth, 50))
            if further and tokens[at_word] in counts and len(tokens) == len(known) + 1:
                found.sure[at], found.kept[at] = False, b" ".join([*known[:at_word], tokens[at_word], *known[at_word:]])
        elif growth < -1 and (len(known) > len(tokens) or growth < -2):
            further, kept = _shortened(known, read)
            if (omitted := OMITTED * FURTHER_EDIT ** min(further, 50)) > chance:
                chance, found.omission[at], found.sure[at], found.kept[at] = omitted, True, not further, kept
        found.chances[at] = chance
    return found


def _shortened(words: list[bytes], read: bytes) -> tuple[int, bytes]:
    """The words without the run of them that leaves the fewest edits to what was read, and those edits."""
    runs = combinations(range(min(len(words), LONGEST_STRETCH) + 1), 2)
    return min((Levenshtein.distance(kept, read), kept) for a, b in runs for kept in [b" ".join(words[:a] + words[b:])])
