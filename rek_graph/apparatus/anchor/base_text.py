"""Telling where Kennicott's text is not the reference text.

His spelling is guessed as a spelling corrector would: the commonest known word that is one vowel letter away.
"""

from collections import Counter
from collections.abc import Collection, Container, Iterator, Mapping
from functools import cached_property

from rapidfuzz.distance import Indel

from rek_graph.apparatus.faults import Code, Fault
from rek_graph.model.alphabets import HEBREW
from rek_graph.model.text import Reference


class BaseText:
    """One book's reference text, with the positions of the words that a person has settled."""

    def __init__(self, reference: Reference, settled: Collection[int] = ()) -> None:
        self.reference, self.settled = reference, settled

    def __contains__(self, word: object) -> bool:
        return word in self._vocabulary

    @cached_property
    def _vocabulary(self) -> Mapping[str, int]:
        return Counter(word for words in self.reference.values() for word in words)

    def differences(self, printed: str, words: Mapping[int, str]) -> Iterator[Fault]:
        """Each word, given by position, that a printed lemma spells otherwise and that no person has settled."""
        lemma = printed.split()
        if len(lemma) == len(words):
            for own, (at, word) in zip(lemma, words.items(), strict=True):
                if own != word and at not in self.settled:
                    yield Fault(Code.OTHER_BASE, f"Kennicott's lemma has {own}, not {word}", False, (at, at + 1), own)
        elif not any(at in self.settled for at in words):
            message = f"Kennicott's lemma is {printed}, not {' '.join(words.values())}"
            yield Fault(Code.OTHER_BASE, message, suggestion=printed)

    def guess(self, word: str, readings: Container[str], letter: str = "") -> str:
        """The likeliest spelling of a word in Kennicott's text, which is none of the readings cited against it."""
        spellings = [other for other in _respellings(word, letter) if other not in readings]
        known = [other for other in spellings if other in self._vocabulary]
        shorter = [other for other in spellings if len(other) < len(word)]
        if known:
            return max(known, key=self._vocabulary.__getitem__)
        return shorter[0] if len(shorter) == 1 else ""


def _respellings(word: str, lost: str) -> Iterator[str]:
    for at in range(1, len(word)):
        if not lost and word[at] in HEBREW.vowel_letters and at < len(word) - 1:
            yield word[:at] + word[at + 1 :]
        for letter in lost or HEBREW.vowel_letters:
            yield word[:at] + letter + word[at:]


def differs_in_spelling(printed: str, words: str) -> bool:
    """Whether a lemma and the reference text differ as editions do: in word division, or by vowel letters more."""
    if printed.count(" ") != words.count(" "):
        return HEBREW.skeleton(printed.replace(" ", "")) == HEBREW.skeleton(words.replace(" ", ""))
    return all(
        own[0] == word[0]
        and HEBREW.skeleton(own) == HEBREW.skeleton(word)
        and Indel.distance(own, word) == abs(len(own) - len(word))
        for own, word in zip(printed.split(), words.split(), strict=True)
    )
