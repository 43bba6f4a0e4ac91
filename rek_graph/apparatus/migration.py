"""Codes for a database of format 1, which kept only the messages."""

import re
from collections.abc import Sequence

from rek_graph.apparatus.faults import Code, Relocation
from rek_graph.store.graph import Transaction

_MESSAGES = {
    "unparsed": {Code.UNREADABLE: ""},
    "unanchored": {Code.NO_VERSE: "^no verse", Code.NO_PLACE: ""},
    "ambiguous": {Code.TWO_PLACES: "^it (fits|is placed)", Code.AGAINST_ORDER: "^its place", Code.TWO_MEANINGS: ""},
    "conflict": {Code.TWO_READINGS: ""},
    "reference": {Code.OTHER_BASE: ""},
    "slip": {
        Code.NO_COMMA: "^no comma",
        Code.REPEATED_SIGLUM: "is repeated in one list",
        Code.CITED_TWICE: "is cited twice",
        Code.SIGLA_ORDER: r"^siglum \w+ follows",
        Code.NO_SUCH_SIGLUM: "has no witness",
        Code.RUN_TOGETHER: "^a new entry|not clear which word",
        Code.LOCATION: "location|^it runs beyond",
        Code.COUNT: "^the (lemma's )?mark|^the range has",
        Code.LEMMA: "^(the|its) lemma|^the range is|^the entry begins",
        Code.DASH: "^(a|no|the) dash|^(the )?hyphen|^no reading stands",
        Code.NOTATION: "is read as|not understood|no known remark|^no witnesses follow|not clear where|^‸ is taken",
        Code.READING: "",
    },
}
"""For each trouble, what shows the code in a message of that format. The first that fits counts."""
_HARMLESS = (Code.NO_COMMA, Code.REPEATED_SIGLUM, Code.CITED_TWICE)
_RELOCATIONS = {"the line": Relocation.NO_LOCATION, "the loca": Relocation.MISFIT, "its loca": Relocation.TOO_LONG}


def add_codes(transaction: Transaction, books: Sequence[str]) -> None:
    """Give these books' problems and moved entries their codes."""
    problems = transaction.select("Problem", ["id", "trouble", "message"], book=list(books))
    codes = {name: _code(name, *rest) for name, *rest in problems}
    rows = ({"id": name, "code": code.value, "repaired": code in _HARMLESS} for name, code in codes.items())
    transaction.update("Problem", rows)
    lemmas = transaction.select("Lemma", ["id", "relocated"], book=list(books))
    transaction.update(
        "Lemma", ({"id": name, "relocation": str(_RELOCATIONS.get(why[:8], ""))} for name, why in lemmas)
    )


def _code(name: str, trouble: str, message: str) -> Code:
    if name.endswith("!printed"):
        return Code.PRINTED_TEXT
    return next(code for code, sign in _MESSAGES[trouble].items() if re.search(sign, message))
