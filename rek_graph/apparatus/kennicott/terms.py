"""Kennicott's signs and Latin terms, from `loaders/terms.tsv`."""

import csv
import re
from enum import StrEnum
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

LONGEST_TERM = 4
"""In words."""

_WORD = re.compile(r"[^\W\dא-ת]+|[‸∾&]")


class Effect(StrEnum):
    """What a term says about the Hebrew or the sigla beside it."""

    OMIT = "omit"
    TRANSPOSE = "transpose"
    TWICE = "twice"
    THRICE = "thrice"
    FIRST = "first"
    PERHAPS_FIRST = "perhaps-first"
    PRESENT = "present"
    DOUBTFUL = "doubtful"
    OVER_ERASURE = "over-erasure"
    ERASED = "erased"
    MARGIN = "margin"
    MARGIN_ADDITION = "margin-addition"
    LINE_END = "line-end"
    VERSE = "verse"
    AFTER = "after"
    FROM = "from"
    TO = "to"
    TO_THE_END = "to-the-end"
    FROM_THE_START = "from-the-start"
    AND = "and"
    NOTE = "note"
    CHAPTER = "chapter"
    INSERTION = "insertion"
    REORDER = "reorder"
    NONE = "none"


QUALIFIERS = frozenset({Effect.FIRST, Effect.PERHAPS_FIRST, Effect.PRESENT, Effect.DOUBTFUL, Effect.MARGIN})
"""These concern the witnesses, and leave the reading as it is."""

MARGINAL = frozenset({Effect.MARGIN, Effect.MARGIN_ADDITION})

REMOVALS = frozenset({Effect.OMIT, Effect.ERASED})

BOUNDS = frozenset({Effect.FROM, Effect.FROM_THE_START, Effect.TO, Effect.TO_THE_END})

SENTENCES = frozenset({Effect.CHAPTER, Effect.INSERTION, Effect.REORDER})
"""One of these tells what a whole sentence means, whatever its other words."""


class Latin(NamedTuple):
    """What some Latin says. `unknown` is its words that are in no term, and `misspelt` those that nearly are."""

    effects: frozenset[Effect]
    unknown: str = ""
    misspelt: tuple[tuple[str, str], ...] = ()


@cache
def terms() -> dict[str, Effect]:
    """Each term's effect, by its words in lower case and without full stops."""
    with (files("rek_graph.loaders") / "terms.tsv").open(encoding="utf-8") as table:
        rows = list(csv.DictReader(table, delimiter="\t"))
    return {" ".join(_WORD.findall(row["term"].lower())): Effect(row["effect"]) for row in rows}


@lru_cache(maxsize=4096)
def read_latin(text: str) -> Latin:
    """The effects of the terms in a text. The longest term wins."""
    words = _WORD.findall(text.lower())
    effects, unknown, misspelt, at = set(), [], [], 0
    while at < len(words):
        typed, term = _term_at(words[at : at + LONGEST_TERM])
        at += typed.count(" ") + 1
        if not term:
            unknown.append(typed)
            continue
        effects.add(terms()[term])
        if term != typed:
            misspelt.append((typed, term))
    if sentence := effects & SENTENCES:
        return Latin(frozenset(sentence))
    if unknown:
        return Latin(frozenset(effects), " ".join(unknown))
    return Latin(frozenset(effects - {Effect.NONE}), "", tuple(misspelt))


def _term_at(words: list[str]) -> tuple[str, str]:
    """The words that begin the list and the term that they are, which is empty if there is none."""
    phrases = [" ".join(words[:length]) for length in range(len(words), 0, -1)]
    for phrase in phrases:
        if phrase in terms():
            return phrase, phrase
    for phrase in phrases:
        near = process.extractOne(phrase, list(terms()), scorer=OSA.distance, score_cutoff=1)
        if near and len(phrase) >= 4 and len(near[0]) >= 4:
            return phrase, near[0]
    return words[0], ""
