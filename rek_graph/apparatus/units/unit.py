"""What the readers of such an apparatus give: units of variation, before they are compared with the reference text."""

import json
from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

ELLIPSIS = "…"
"""Among words, it stands for some that stay as they are."""
NUMBERED = "@"
"""Among words, `@4` or `@8:1` begins another verse."""
OTHERS = "…"
"""Among sigla, every collated witness that the unit does not name."""


class Way(StrEnum):
    """How a variant's words stand to the lemma."""

    INSTEAD = "instead"
    AFTER = "after"
    BEFORE = "before"
    SAME = "same"
    TRANSPOSED = "transposed"
    LOST = "lost"
    UNCLEAR = "unclear"
    """The witnesses are there, but it cannot be told what they read."""
    DESCRIBED = "described"
    """It takes a person to understand: what the editor describes, or who is meant by the names that are its words."""
    VERSE_ORDER = "verse-order"
    """The words are the ids of verses."""
    NOTE = "note"


class UnitVariant(NamedTuple):
    """What some witnesses have. A conjecture has no sigla.

    A siglum may carry the mark of a hand, as in `A*`. `first` is the first hand's words where the variant itself shows
    a correction. `place` is `text`, `margin` or `qere`.
    """

    way: Way
    words: Sequence[str]
    sigla: Sequence[str]
    printed: str = ""
    doubtful: bool = False
    first: Sequence[str] | None = None
    place: str = "text"


class Unit(NamedTuple):
    """One entry. If it is `positive` it names every witness that it knows, so that any other is unknown here.

    `at` counts the words before the lemma in its verse, in the source's own text. `sign` is the critical sign that
    the lemma repeats, and `occurrence` says which of several like words is meant. `error` is why it was not understood.
    """

    verse: int
    last_verse: int
    printed: str
    file: str
    line: int
    lemma: Sequence[str] = ()
    variants: Sequence[UnitVariant] = ()
    positive: bool = False
    at: int | None = None
    sign: str = ""
    occurrence: int = 0
    error: str = ""


class SourceUnits(NamedTuple):
    """One source's units in one book, with the witnesses that it `listed` and the verses that each of them `lacks`.

    `text` has the words of each verse, if the units stand in a text of their own.
    """

    units: Sequence[Unit] = ()
    listed: Sequence[str] = ()
    text: Mapping[int, Sequence[str]] = {}
    lacks: Mapping[str, Sequence[int]] = {}

    def to_json(self) -> str:
        """The form in which it is stored."""
        return json.dumps(self, ensure_ascii=False, separators=(",", ":"))

    @classmethod
    def from_json(cls, stored: str) -> "SourceUnits":
        """The reverse of `to_json`."""
        rows, listed, text, lacks = json.loads(stored)
        units = [
            unit._replace(variants=[UnitVariant._make((Way(way), *rest)) for way, *rest in unit.variants])
            for unit in map(Unit._make, rows)
        ]
        return cls(units, listed, {int(verse): words for verse, words in text.items()}, lacks)


def together(parts: Sequence[SourceUnits]) -> SourceUnits:
    """What several files have of one book, in the order of its verses. A unit that two of them have is kept once."""
    parts = sorted(parts, key=lambda part: [unit[:3] for unit in part.units])
    units: list[Unit] = []
    lacks: dict[str, list[int]] = {}
    listed = list(dict.fromkeys(siglum for part in parts for siglum in part.listed))
    for part in parts:
        seen = {(unit.verse, unit.printed, unit.at) for unit in units}
        units += (unit for unit in part.units if (unit.verse, unit.printed, unit.at) not in seen)
        for siglum in listed:  # a file says nothing of a witness that only another lists
            lacks.setdefault(siglum, []).extend(part.lacks.get(siglum, ()) if siglum in part.listed else part.text)
    text = dict(sorted(verse for part in parts for verse in part.text.items()))
    return SourceUnits(sorted(units, key=lambda unit: unit.verse), listed, text, lacks)
