"""The names of witnesses."""

import re
from collections.abc import Collection
from enum import Enum, auto

from rek_graph.errors import RekError

LENINGRAD = "L"
"""Cited in the transcription of Qohelet, but not by Kennicott."""

_KENNICOTT = re.compile(r"[Kk]?\s*0*(\d{1,9})([A-Za-z]?)")


def siglum(name: str | int) -> str:
    """A witness's siglum as it is stored and printed: `K18` is `18`, and `k271a` is `271A`. Other names are kept."""
    text = str(name).strip()
    if not text or not text.isprintable() or len(text) > 100:
        raise RekError(f"{text[:100]!r} cannot name a witness; use up to 100 printable characters")
    match = _KENNICOTT.fullmatch(text)
    return match[1] + match[2].upper() if match else text


def as_typed(name: str | int) -> str:
    """The same, but with any leading zero, since `01` and `1` are two manuscripts of the New Testament."""
    return text if (text := str(name).strip()).startswith("0") and siglum(text) else siglum(name)


def siglum_order(name: str) -> tuple[int, int, str]:
    """Sorts Kennicott's numbers as numbers, and other names after them. So do the numbers in another source's."""
    if match := _KENNICOTT.fullmatch(name):
        return 0, int(match[1]), match[2]
    return 1, 0, re.sub(r"\d+", lambda number: f"{number[0]:!>9}", name) if ":" in name else name


class Layer(Enum):
    """What the end of a siglum says."""

    MAIN = auto()
    FIRST = auto()
    LATER = auto()
    MARGIN = auto()
    APPARENT = auto()


SURE_MARKS = {Layer.FIRST: r"(?<!\*)\*|¹|ᵃᶜ", Layer.LATER: r"\*\*+|[²³ᶜ]|ᵖᶜ", Layer.APPARENT: "ᵛⁱᵈ"}
_LIKELY_MARKS = {
    Layer.FIRST: r"a\.?c\.?",
    Layer.LATER: r"(?:c|(?<=\d)C|p\.?c\.?|corr\.?|mr)\d?",
    Layer.MARGIN: r"(?:mg|marg)\.?",
    Layer.APPARENT: r"vid\.?",
    Layer.MAIN: r"txt",
}


def layer_of(name: str, known: Collection[str]) -> tuple[str, Layer]:
    """The witness and its layer. Letters mark a layer only where what comes before them is `known`."""
    for marks in (SURE_MARKS, _LIKELY_MARKS):
        for layer, mark in marks.items():
            if (found := re.fullmatch(f"(.+?)(?:{mark})", name)) and (
                marks is SURE_MARKS or found[1] in known or found[1] + "*" in known
            ):
                return found[1], layer
    return name, Layer.MAIN
