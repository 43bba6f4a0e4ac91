"""A scholar's decisions. They name words and entries, not only positions, so that they outlive reloads."""

from collections import defaultdict
from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from rek_graph.model.positions import position_of, verse_of


class Topic(StrEnum):
    """What a decision is about."""

    ENTRY = "entry"
    """`scope` is a book, `subject` the id of the verse that the entry stands under, `about` the entry as printed."""
    REFERENCE = "reference"
    """`scope` is a book, `subject` a token id in the edition as it was loaded, `about` that token's consonants."""
    LINE = "line"
    """`scope` is a siglum, `subject` is `page/line`, `about` the line's HTR."""
    KIND = "kind"
    """`scope` is a book, `subject` a verse's id, `about` a change in it, as `lemma ] reading`."""
    TEXT = "text"
    """The editor's own. `subject` and `at` are the ends of the words `about`, in verses that read as `footing`."""


class Action(StrEnum):
    """What was decided."""

    ACCEPT = "accept"
    """An entry stands as it is shown; a reference word stands; a line's truth is `value`, as it was aligned."""
    ANCHOR = "anchor"
    """An entry's lemma is the words in `value`, at a place `at` such as `Ruth.1.2.4 2/3` (the second of three)."""
    CORRECT = "correct"
    """`value` is an entry retyped in reading order, the words that replace a reference word, or a line's truth."""
    REJECT = "reject"
    """An entry is kept as a note that changes nothing; a line is never truth."""
    CLASSIFY = "classify"
    """`value` is a reading's kind."""
    CHOOSE = "choose"
    """The editor's text has `value`, which is a reading of the apparatus or the reference text's own."""
    CONJECTURE = "conjecture"
    """The editor's text has `value`, on the editor's own authority."""
    NOTE = "note"
    """`value` is the editor's note."""


class Standing(StrEnum):
    """What has become of a decision."""

    IN_FORCE = "in force"
    REPLACED = "replaced"
    """A later decision on the same thing has taken its place."""
    UNDONE = "undone"
    OUTDATED = "outdated"
    """What it was about has changed, or what it built on was undone."""
    CLASHING = "clashing"
    """Another copy of the database decided the same thing otherwise, and neither is applied."""


class Decision(NamedTuple):
    """One decision. `id` is its number in this database, and `identity` its name in every copy.

    `follows` has the identities of all decisions that stood on the same thing when it was made, and `builds_on` those
    of them that it keeps in force. `footing` is what its topic needs to find its words again. `standing` is not stored.
    """

    id: int
    topic: Topic
    scope: str
    subject: str
    about: str
    action: Action
    value: str = ""
    at: str = ""
    author: str = ""
    time: str = ""
    undone: bool = False
    reason: str = ""
    identity: str = ""
    follows: tuple[str, ...] = ()
    builds_on: tuple[str, ...] = ()
    footing: str = ""
    standing: Standing = Standing.IN_FORCE

    @property
    def verse(self) -> int:
        """The position of the verse that a decision on an entry or a reference word is in."""
        return verse_of(position_of(self.subject))

    @property
    def key(self) -> tuple[str, ...]:
        """What decisions on one thing share. A verse has many entries, so an entry is also told by its words."""
        if self.topic is Topic.TEXT:
            return self.topic, self.scope, self.subject, self.at, self.footing, "note" * (self.action is Action.NOTE)
        return self.topic, self.scope, self.subject, self.about if self.topic in (Topic.ENTRY, Topic.KIND) else ""

    @property
    def occurrence(self) -> str:
        """For an anchor at words that its verse has several times, which of them is meant, as `2 of 3`."""
        return self.at.partition(" ")[2].replace("/", " of ") if self.action is Action.ANCHOR else ""

    @property
    def summary(self) -> str:
        """Who decided what, and when, for a message."""
        value = self.value or ("an omission" if self.topic is Topic.TEXT else "")
        asides = (self.occurrence and f"occurrence {self.occurrence}", self.reason)
        what = f"{self.action} {value}".strip() + "".join(f" ({aside})" for aside in asides if aside)
        return f"decision {self.id} by {self.author}, {self.time[:16].replace('T', ' ')} UTC, to {what}"


def by_key(decisions: Iterable[Decision]) -> defaultdict[tuple[str, ...], list[Decision]]:
    """The decisions on each thing, in the order given."""
    things = defaultdict(list)
    for decision in decisions:
        things[decision.key].append(decision)
    return things
