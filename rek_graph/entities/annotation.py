"""What words refer to. An annotation is one source's or one person's sentences, mentions and entities."""

import re
from collections.abc import Iterable, Sequence
from enum import StrEnum
from itertools import groupby
from typing import NamedTuple

from rek_graph.model.positions import verse_of

TREEBANK = "treebank"
"""The annotation that is loaded, queried and exported where no other is named."""
MentionSpan = tuple[int, tuple[int, ...]]
"""The position of a sentence, and the numbers of some of its words."""


class EntityType(StrEnum):
    """The ten types of Swanson, Bussert and Tyers, each known by its first letter, and one for the unclassified."""

    PERSON = "person"
    LOCATION = "location"
    NATION = "nation"
    INANIMATE = "inanimate"
    EVENT = "event"
    TIME = "time"
    SUBSTANCE = "substance"
    CREATURE = "creature"
    VEGETATION = "vegetation"
    ABSTRACT = "abstract"
    UNKNOWN = "unknown"


# The other words are those of CorefUD's corpora, chiefly GUM.
_TYPES = (
    {kind.value: kind for kind in EntityType}
    | {kind.value[0]: kind for kind in EntityType}
    | {
        "place": EntityType.LOCATION,
        "organization": EntityType.NATION,
        "object": EntityType.INANIMATE,
        "animal": EntityType.CREATURE,
        "plant": EntityType.VEGETATION,
    }
)


def type_of(name: str) -> EntityType:
    """The type with this name or first letter. Any other is unknown."""
    return _TYPES.get(name.lower(), EntityType.UNKNOWN)


class Entity(NamedTuple):
    """Someone or something that is mentioned. The id is unique within an annotation; the name may be empty."""

    id: str
    type: EntityType
    name: str = ""

    @property
    def plain_name(self) -> str:
        """Its name without prefixes that classify it: `p:gen:Peleg` is Peleg."""
        return re.sub("^(?:[a-z]{1,3}:)+", "", self.name)

    @property
    def label(self) -> str:
        """How it is shown to a person."""
        return " ".join(filter(None, (self.id, self.name, f"({self.type})")))


class Fit(StrEnum):
    """How a mention's words stand to the reference text's, best first."""

    EXACT = "exact"
    SPELLING = "spelling"
    """They differ only in vowel letters, in word division, or as qere and ketiv."""
    SIMILAR = "similar"
    """A word in the same place has other letters, so a person should look."""
    UNMAPPED = "unmapped"


class Reach(NamedTuple):
    """Where a mention lies in the reference text.

    `tokens` are positions, in order. The mention leaves out `letters_before` consonants at the start of the first and
    `letters_after` at the end of the last, so the suffix of `אשתו` has 3 and 0. `text` is the letters that it covers.
    """

    fit: Fit = Fit.UNMAPPED
    tokens: tuple[int, ...] = ()
    letters_before: int = 0
    letters_after: int = 0
    text: str = ""

    @property
    def doubtful(self) -> bool:
        """Whether a person should look at it."""
        return self.fit in (Fit.SIMILAR, Fit.UNMAPPED)


class Mention(NamedTuple):
    """Some words of one sentence that refer to an entity.

    `sentence` is the sentence's position. `words` and `head` count its syntactic words from 0. `form` is those words as
    the treebank has them, `category` is name, pronoun or phrase, and `attributes` are CorefUD's `other`.
    """

    entity: Entity
    sentence: int
    words: tuple[int, ...]
    head: int
    form: str
    category: str
    attributes: str = ""
    extent: Reach = Reach()

    @property
    def start(self) -> int:
        """The position of its first token, or of its sentence's first verse if it is unmapped."""
        return self.extent.tokens[0] if self.extent.tokens else verse_of(self.sentence)

    @property
    def span(self) -> MentionSpan:
        """Its sentence and its words."""
        return self.sentence, self.words

    @property
    def order(self) -> tuple[object, ...]:
        """Sorts mentions in reading order, each before those nested in it."""
        return self.sentence, self.words[0], -len(self.words), self.words, self.entity.id


class SyntacticWord(NamedTuple):
    """A word in the treebank's sense, which may be a prefix or a suffix.

    `parent` counts the sentence's words from 0, and is -1 for none. `written` counts its written words, and this word
    is the letters of that one from `start` up to `stop`. Punctuation and an elided article have no letters.
    """

    id: str
    form: str
    part_of_speech: str
    parent: int
    relation: str
    written: int
    start: int
    stop: int


class Sentence(NamedTuple):
    """A sentence of a treebank. `position` is its first verse's, plus the number of earlier sentences that begin there.

    `conllu` is its lines as they were given, without `Entity=`. `written` is the consonants of each written word.
    """

    position: int
    last_verse: int
    conllu: str
    words: tuple[SyntacticWord, ...]
    written: tuple[str, ...]

    def wording(self, words: Iterable[int]) -> str:
        """The consonants of some syntactic words, with a space between written words."""
        by_written = groupby((self.words[at] for at in words), key=lambda word: word.written)
        pieces = ("".join(self.written[at][word.start : word.stop] for word in parts) for at, parts in by_written)
        return " ".join(filter(None, pieces))

    def reads_as(self, other: "Sentence | None") -> bool:
        """Whether the two have the same words, so that a span of one is a span of the other."""
        return other is not None and [word.form for word in self.words] == [word.form for word in other.words]


class Annotation(NamedTuple):
    """Sentences and their mentions, each in reading order."""

    sentences: Sequence[Sentence]
    mentions: Sequence[Mention]


class Answer(NamedTuple):
    """An annotator was shown the words `offered` of a sentence, and kept `words`: those, others, or none."""

    sentence: int
    offered: tuple[int, ...]
    words: tuple[int, ...]


class Stamp(NamedTuple):
    """When an answer was given, its name in every copy, and the names of those about its span that it `follows`.

    One that has a `clash` is no answer, but stands for those that two copies gave, and says what they were.
    """

    time: str
    identity: str
    follows: frozenset[str] = frozenset()
    clash: str = ""

    @property
    def seen(self) -> frozenset[str]:
        """Its own name with those that it follows."""
        return self.follows | {self.identity}
