"""The witnesses' readings as a matrix, and the files that phylogenetic programs read."""

import re
import string
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple
from urllib.parse import quote

import numpy as np
from numpy.typing import NDArray

from rek_graph.spreadsheets import csv_text

UNKNOWN = -1
GAP = -2
"""The witness omits or replaces a longer stretch, so it has none of this place's readings."""

SYMBOLS = string.digits
"""MrBayes knows no others."""

_LONGEST_NAME = 80
_KEYWORDS = ("end", "endblock", "matrix")


class VariationPlace(NamedTuple):
    """A place of variation. `at` is its first word's id or number; `readings` are its states from 0."""

    at: str
    readings: tuple[str, ...]


class Matrix(NamedTuple):
    """`states` has a row for each witness and a column for each place: a reading's number, `UNKNOWN` or `GAP`."""

    witnesses: Sequence[str]
    places: Sequence[VariationPlace]
    states: NDArray[np.int16]
    subject: str = "some texts"
    counted: str = ""
    """Which variants count, as the end of a caption's sentence."""
    absent: Sequence[str] = ()
    """The witnesses that were asked for, and are known at none of the places."""


def rarest_last(matrix: Matrix) -> Matrix:
    """Where a place has more readings than NEXUS can hold, the variants are numbered from the commonest down."""
    places, states = list(matrix.places), matrix.states.copy()
    for at, place in enumerate(places):
        if len(place.readings) > len(SYMBOLS):
            own = states[:, at]
            order = [0, *1 + np.argsort(-np.bincount(own[own > 0], minlength=len(place.readings))[1:], kind="stable")]
            own[own > 0] = np.argsort(order)[own[own > 0]]
            places[at] = place._replace(readings=tuple(place.readings[state] for state in order))
    return matrix._replace(places=places, states=states)


def quoted(name: str) -> str:
    """A name as Newick needs it, which reads a bare underscore as a space."""
    return name if name.isascii() and name.isalnum() else "'" + name.replace("'", "''") + "'"


def as_nexus(matrix: Matrix) -> bytes:
    """A NEXUS data block of standard characters. A comment gives each name that had to be changed."""
    letters = np.frombuffer(f"{SYMBOLS}-?".encode(), np.uint8)  # GAP and UNKNOWN index from the end
    states, names = np.where(matrix.states < len(SYMBOLS), matrix.states, UNKNOWN), _taxa(matrix.witnesses)
    # MrBayes stops at any letter beyond ASCII, even in a comment.
    changed = ((name, own) for name, own in zip(names, matrix.witnesses, strict=True) if name not in (own, f"K{own}"))
    key = "".join(f"[{name} is {quote(own, safe=' .,:()')}]\n" for name, own in changed)
    if crowded := [str(at) for at, place in enumerate(matrix.places, 1) if len(place.readings) > len(SYMBOLS)]:
        key += f"[Only the first ten readings are given at these characters: {' '.join(crowded)}]\n"
    width = max(map(len, names))
    rows = [f"    {name:{width}} ".encode() + letters[row].tobytes() for name, row in zip(names, states, strict=True)]
    head = (
        "#NEXUS\n[Written by rek-graph. Character n is row n of the CSV matrix, which gives its words.]\n"
        f"{key}BEGIN DATA;\n  DIMENSIONS NTAX={len(names)} NCHAR={len(matrix.places)};\n"
        f'  FORMAT DATATYPE=STANDARD SYMBOLS="{SYMBOLS[: max(states.max(), 1) + 1]}" MISSING=? GAP=-;\n  MATRIX'
    )
    return b"\n".join([head.encode(), *rows, b"  ;\nEND;\n"])


def _taxa(witnesses: Sequence[str]) -> list[str]:
    """Names that need no quotes, which MrBayes cannot read, and that differ in more than letter case.

    A bare number would be taken for a row's number, so 18 is K18.
    """
    names: dict[str, str] = {}
    for row, witness in enumerate(witnesses, 1):
        plain = unicodedata.normalize("NFKD", witness).encode("ascii", "ignore").decode()
        name = "_".join(re.findall("[A-Za-z0-9]+", plain))[:_LONGEST_NAME] or f"W{row}"
        name = f"K{name}" if name.isdigit() else name
        while name.lower() in names or name.lower() in _KEYWORDS:
            name += f"_{row}"
        names[name.lower()] = name
    return list(names.values())


def as_csv(matrix: Matrix) -> bytes:
    """A row for each place, since no spreadsheet has columns for them all. An unknown state is an empty cell."""
    firsts = (
        (at, " | ".join([f"{state}={reading or '‸'}" for state, reading in enumerate(readings)]))
        for at, readings in matrix.places
    )
    text = csv_text(["place", "readings", *matrix.witnesses], firsts).encode()
    head, *lines, _ = text.rsplit(b"\n", len(matrix.places) + 1)
    # The states need no quotes, and are too many for the csv module. NumPy pads the shorter ones with zeros.
    cells = np.array([f",{state}" for state in (*range(int(matrix.states.max()) + 1), "gap", "")], bytes)
    rests = (cells.take(states).tobytes().translate(None, b"\0") for states in matrix.states.T.copy())
    return b"\n".join([head, *(line + rest for line, rest in zip(lines, rests, strict=True)), b""])
