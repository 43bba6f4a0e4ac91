"""Which books of the Bible a typed name may mean, by the tables in `abbreviations.toml`."""

import re
import tomllib
import unicodedata
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

SHORTEST_CUT = 3
"""A name may be cut down to this many letters. A Hebrew one is cut with a geresh, at any length."""

_FILLERS = frozenset(
    re.findall(
        r"\w+",
        "the book of to gospel according epistle letter st saint liber ad secundum evangelium epistula epistola "
        "prophetia das der die buch an nach brief le la les livre de des du d l aux a selon evangile epitre lettre "
        "ספר מגילת מגלת אל אגרת איגרת האגרת האיגרת הבשורה על פי",
    )
)
_ORDINALS = {
    word: str(number)
    for number, words in enumerate(
        (
            "i first erste erstes premier premiere",
            "ii second zweite zweites deuxieme",
            "iii third drittes",
            "iv iiii viertes",
            "v funftes",
        ),
        1,
    )
    for word in words.split()
}
_QUOTES = str.maketrans(dict.fromkeys("\u05f3\u2018\u2019\u2032`", "'") | dict.fromkeys("\u05f4\u201c\u201d", '"'))
_WORD = re.compile(r"""[א-ת]+"[א-ת]+|[א-ת]{2,}'|[^\W\d_]+|\d+""")
_APOCRYPHAL = re.compile(r"(?i)(?:[eé]p[iî]s?t|letter|brief|גרת).*(?:[ij][eé]r|ירמ)")
"""The Letter of Jeremiah is not his book."""


class Meanings(NamedTuple):
    """The books that a name may mean. If it is `settled`, it means the first, though some use it for the others."""

    books: Sequence[str] = ()
    settled: bool = False


def meanings(name: str) -> Meanings:
    """What a name means as it stands, or else as the beginning of the names that are listed."""
    key, listed = _key(name), _listed()
    if not key or re.search(r".\d", key) or _APOCRYPHAL.search(name):
        return Meanings()
    spellings = (key, re.sub(r"\bi(?=[aeou])", "j", key))
    if known := next(filter(None, map(listed.get, spellings)), None):
        return known
    if re.match("[א-ת]", key):
        long_enough = key.endswith("'")
        starts: tuple[str, ...] = (key[:-1] if long_enough else f"{key} ",)
    else:
        long_enough, starts = len(key.lstrip("12345 ")) >= SHORTEST_CUT, spellings
    begun = [own for other, own in listed.items() if other.startswith(starts)]
    # Without its number, `Samuel` names no one book.
    numbered = [own for other, own in listed.items() if other[0].isdigit() and other[2:].startswith(starts)]
    books = list(dict.fromkeys(own.books[0] for own in begun or numbered)) if key[1:] else []
    return Meanings(books, long_enough and len(books) == 1 and any(own.settled for own in begun))


def _key(name: str) -> str:
    plain = unicodedata.normalize("NFKD", name.translate(_QUOTES).replace("''", '"').casefold().replace("æ", "ae"))
    plain = "".join(char for char in plain if unicodedata.category(char) not in ("Mn", "Cf"))
    words = _WORD.findall(
        re.sub(r"(?<=\d)(?:st|nd|rd|th|er|re|e)(?= [^\W\d])|(?<=\w)(?:brief|evangelium)\b", "", plain)
    )
    words = [word for word in words[:-1] if word not in _FILLERS] + words[-1:]
    if words[1:]:
        words[0] = _ORDINALS.get(words[0], words[0])
    return " ".join(words)


@cache
def _listed() -> dict[str, Meanings]:
    works, tables = (
        tomllib.loads(Path(__file__).with_name(name).read_text("utf-8"))
        for name in ("works.toml", "abbreviations.toml")
    )
    rows = [
        *((own, Meanings(own[:1], True)) for work in works.values() for own in work["books"]),
        *((names.split(","), Meanings([book], True)) for book, names in tables["names"].items()),
        *((names.split(","), Meanings(books)) for names, books in tables["ambiguous"].items()),
        *((names.split(","), Meanings(books, True)) for names, books in tables["usual"].items()),
    ]
    return {_key(name): meant for names, meant in rows for name in names}
