"""The ways in which a scribe writes a line otherwise than its words are spelled, without meaning other words.

Ground truth has a line as it is written, and the witness's text has the words that are meant. These rules lead from
the one to the other, for HTR and for a person's text alike. A custom is assumed only where it brings the line nearer
to its words, by Levenshtein distance.
"""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from enum import StrEnum, auto
from typing import NamedTuple

from rapidfuzz.distance import Indel, Levenshtein

from rek_graph.model.alphabets import HEBREW

SUBSTITUTES: Mapping[str, Sequence[str]] = {
    "יהוה": ("ייי", "יי", "יייי", "יוי", "ייו", "יקוק", "ידוד", "ה", "ד"),
    "אלהים": ("אלקים", "אלדים"),
}
"""What scribes write to avoid a divine name."""
_UNMISTAKABLE = re.compile("(ו?[בכלמ]?)(יי+|יקוק|אל[קד]ים)")


class Custom(StrEnum):
    """Why something stands on a line as it does."""

    PLAIN = ""
    FILLER = auto()
    """The first letters of the next line, which fill up this one."""
    ABBREVIATION = auto()
    SUBSTITUTE = auto()
    DIVIDED = auto()
    """The first part of a word that goes on in the next line."""
    CONTINUED = auto()
    """The rest of such a word."""
    TARGUM = auto()
    BROKEN = auto()
    """What is left of a word, if anything. It says nothing of how the witness read."""


class Written(NamedTuple):
    """Some letters between spaces, and the witness's `word` that they stand for, which is empty if they are none."""

    text: str
    word: str
    custom: Custom = Custom.PLAIN


class Setting(NamedTuple):
    """The words `before` and `after` a line's own, and the letters that end the line above and begin the one below."""

    before: str = ""
    after: str = ""
    above: str = ""
    below: str = ""


def as_written(
    tokens: Sequence[str],
    words: Sequence[str],
    setting: Setting,
    abbreviated: Collection[str] = (),
    substitutes: Mapping[str, Sequence[str]] = SUBSTITUTES,
) -> list[Written]:
    """What each of a line's tokens stands for, given the words that belong there and the tokens that bear a mark."""
    line, phrase = [Written(token, token) for token in tokens], " ".join(words)

    def distance(line: Sequence[Written]) -> int:
        return Levenshtein.distance(meant(line), phrase)

    for at, token in enumerate(tokens):
        options = [
            [*line[:at], Written(token, word, custom), *line[at + 1 :]]
            for word, custom in _readings(tokens, at, words, setting, token in abbreviated, substitutes)
        ]
        if options:  # a tie goes to the custom only where a mark speaks for it
            line = min([*options, line] if token in abbreviated else [line, *options], key=distance)
    return line


def _readings(
    tokens: Sequence[str],
    at: int,
    words: Sequence[str],
    setting: Setting,
    marked: bool,
    substitutes: Mapping[str, Sequence[str]],
) -> Iterator[tuple[str, Custom]]:
    token = tokens[at]
    if at == 0 and setting.above and setting.above + token == setting.before:
        yield "", Custom.CONTINUED
    if at == len(tokens) - 1 and words:
        if setting.below and token + setting.below == words[-1]:
            yield words[-1], Custom.DIVIDED
        if at and token and setting.after.startswith(token):
            yield "", Custom.FILLER
    for name, forms in substitutes.items():
        for form in forms:
            if token.endswith(form) and (word := token.removesuffix(form) + name) in words:
                yield word, Custom.SUBSTITUTE
    if marked and token:
        yield from (
            (word, Custom.ABBREVIATION) for word in words if word != token and word.startswith(HEBREW.medial(token))
        )


def name_in(token: str) -> str:
    """The divine name, with its prefixes, that a token stands for whatever word belongs there; or else nothing."""
    found = _UNMISTAKABLE.fullmatch(token)
    return next((found[1] + name for name, forms in SUBSTITUTES.items() if found[2] in forms), "") if found else ""


def shown(line: Sequence[Written]) -> str:
    """The letters on a line."""
    return " ".join([one.text for one in line if one.text])


def meant(line: Sequence[Written]) -> str:
    """The witness's words on a line."""
    return " ".join([one.word for one in line if one.word])


def rewritten(line: Sequence[Written], words: Sequence[str]) -> list[Written]:
    """The line with these words in place of its own, written in the same way wherever they are the same."""
    own = [at for at, one in enumerate(line) if one.word]
    avoided = {one.word: one for one in line if one.custom is Custom.SUBSTITUTE}
    new: list[list[Written]] = [[] if one.word else [one] for one in line]
    for kind, start, stop, first, last in Indel.opcodes([line[at].word for at in own], words).as_list():
        if kind == "equal":
            for at in own[start:stop]:
                new[at].append(line[at])
        elif own:
            new[own[min(start, len(own) - 1)]] += [avoided.get(word, Written(word, word)) for word in words[first:last]]
    return [one for part in new for one in part]
