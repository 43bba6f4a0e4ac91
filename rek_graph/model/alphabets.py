"""Alphabets, as `alphabets.toml` describes them, and the keys by which their words are compared."""

import re
import tomllib
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path


@dataclass(eq=False)
class Alphabet:
    """Some letters, and the ways in which scribes vary a word without changing it."""

    id: str
    language: str
    """The BCP 47 tag of its texts."""
    direction: str
    """`ltr` or `rtl`."""
    letters: str
    """In the order of the alphabet, in lower case, with the final forms."""
    marks: str = ""
    """What else belongs to a written word, as the inside of a regular expression's character class."""
    word_breaks: str = ""
    """What ends a word as a space does."""
    final_forms: Sequence[str] = ()
    """Pairs of a letter's shape at the end of a word and its shape elsewhere."""
    vowel_letters: str = ""
    """Those that a scribe may write or leave out inside a word."""
    prefixes: str = ""
    """Words of one letter that are joined to the next."""
    look_alikes: Sequence[str] = ()
    """Groups of letters that are easily taken for one another."""
    paragraph_marks: Sequence[str] = ()
    """Letters that stand between sections and are no words."""
    accented: bool = False
    """Whether a stored word keeps its accents and case. Otherwise it is its bare letters."""
    equivalents: Mapping[str, str] = field(default_factory=dict)
    """Letters that count as others when words are compared."""
    spellings: Sequence[Sequence[str]] = ()
    """Regular expressions, each with its replacement, that make two spellings of one word equal."""

    def __post_init__(self) -> None:
        self._has_capitals = self.letters != self.letters.upper()
        self._not_a_letter = re.compile(f"[^{self.letters}]+")
        self._not_of_a_word = re.compile(f"[^{self.letters}{self.letters.upper()}{self.marks} ]")
        self._word_break = re.compile(rf"[\s{re.escape(self.word_breaks)}]+")
        same = {ord(letter): letter for letter in f"{self.letters} "}  # `translate` is slow to find a letter missing
        self._medial = same | {ord(pair[0]): pair[1] for pair in self.final_forms}
        no_vowels = dict.fromkeys(map(ord, self.vowel_letters))
        self._any_vowel = same | dict.fromkeys(no_vowels, self.vowel_letters[:1])
        self._skeleton = self._medial | no_vowels
        self._outline = same | self._families() | no_vowels
        self._equivalent = self._medial | {ord(letter): other for letter, other in self.equivalents.items()}
        self._not_kept = re.compile(rf"^\W+|[^\w{self.marks}]|_")
        self._to_last_letter = re.compile(rf".*\w[{self.marks}\0]*", re.DOTALL)
        self.key = lru_cache(maxsize=100_000)(self._key)

    def bare(self, word: str) -> str:
        """The word's letters alone, in lower case. Ligatures and wide or pointed forms count as their letters."""
        word = unicodedata.normalize("NFKD", word)
        return self._not_a_letter.sub("", word.lower() if self._has_capitals else word)

    def kept(self, word: str) -> str:
        """The word as it is stored: without punctuation or critical signs, and bare unless `accented`."""
        return unicodedata.normalize("NFC", self._not_kept.sub("", word)) if self.accented else self.bare(word)

    def tokens(self, text: str) -> list[str]:
        """The text's words as they are stored."""
        return [word for word in map(self.kept, self.split(text)) if word]

    def _key(self, word: str) -> str:
        """Equal for two stored words that differ only in accents, case, or the shapes of letters."""
        return (self.bare(word).translate(self._equivalent) or word.casefold()) if self.accented else word

    def written(self, text: str) -> str:
        """The words as an edition has them. Where they are stored bare, this adds only their points and accents."""
        return text if self.accented else self._not_of_a_word.sub("", text)

    def parted(self, text: str) -> tuple[str, str]:
        """A text to the end of its last word, and the signs after that."""
        end = found.end() if (found := self._to_last_letter.match(text)) else 0
        return text[:end], text[end:]

    def split(self, text: str) -> list[str]:
        """The text's words as they stand."""
        return [word for word in self._word_break.split(text) if word]

    def words(self, text: str) -> list[str]:
        """The text's bare words."""
        return [word for word in map(self.bare, self.split(text)) if word]

    def medial(self, word: str) -> str:
        """The word with its final letters in their medial shapes."""
        return word.translate(self._medial)

    def skeleton(self, word: str) -> str:
        """A key for finding other spellings of a word: no vowel letters and no final shapes.

        Different words can share it. `respelled` says whether two are spellings of one word.
        """
        return word.translate(self._skeleton)

    def respelled(self, word: str, other: str) -> bool:
        """Whether two bare words differ only as fuller and more defective spellings of one word.

        A vowel letter comes or goes inside a word. At either end it is a prefix or an ending, so that שמרו, they kept,
        is not שמר, he kept. In exchange for another it changes the word too, as from הוא to היא.
        """
        if self.spellings:
            return word != other and self._sound(word) == self._sound(other)
        return (
            (word[:1], word[-1:]) == (other[:1], other[-1:])
            and self.skeleton(word) == self.skeleton(other)
            and word.translate(self._any_vowel) != other.translate(self._any_vowel)
        )

    def outline(self, word: str) -> str:
        """A key for finding misreadings of a word: no vowel letters, and one letter for each family of look-alikes."""
        return word.translate(self._outline)

    def looks_alike(self, letter: str, other: str) -> bool:
        """Whether two letters are easily taken for one another."""
        return any(letter in group and other in group for group in self.look_alikes)

    def _sound(self, word: str) -> str:
        word = self.key(word)
        for pattern, replacement in self.spellings:
            word = re.sub(pattern, replacement, word)
        return word

    def _families(self) -> dict[int, str]:
        """Groups that share a letter are one family, and a final form that is in none goes with its medial one.

        A group with a vowel letter makes no family, since an outline drops that letter.
        """
        head = {letter: letter for letter in self.letters}
        groups = [group for group in self.look_alikes if set(group).isdisjoint(self.vowel_letters)]
        for group in [*groups, *(pair for pair in self.final_forms if pair[0] not in "".join(groups))]:
            joined = {head[letter] for letter in group}
            head = {letter: min(joined) if own in joined else own for letter, own in head.items()}
        return {ord(letter): own for letter, own in head.items()}


ALPHABETS = {
    name: Alphabet(name, **entry)
    for name, entry in tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8")).items()
}
HEBREW = ALPHABETS["hebrew"]


def alphabet_in(text: str) -> Alphabet | None:
    """The alphabet that has most of a text's letters, if any has some."""
    counts = {alphabet: len(alphabet.bare(text)) for alphabet in ALPHABETS.values()}
    return max(counts, key=counts.__getitem__) if any(counts.values()) else None
