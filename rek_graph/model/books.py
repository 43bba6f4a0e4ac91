"""The 39 books, in the order of the Hebrew Bible, and the names they go by."""

import re
from pathlib import PurePath

from rek_graph.errors import RekError

# OSIS, English, Kennicott's Latin, then other names and abbreviations in use.
_NAMES = (
    ("Gen", "Genesis", "Genesis", "Gn"),
    ("Exod", "Exodus", "Exodus", "Ex", "Exo"),
    ("Lev", "Leviticus", "Leviticus", "Lv"),
    ("Num", "Numbers", "Numeri", "Nm", "Nu"),
    ("Deut", "Deuteronomy", "Deuteronomium", "Dt", "Deu"),
    ("Josh", "Joshua", "Josua", "Jos", "Josue", "Iosua"),
    ("Judg", "Judges", "Judices", "Judicum", "Iudices", "Jdg"),
    ("1Sam", "1 Samuel", "1 Samuelis", "1Sa"),
    ("2Sam", "2 Samuel", "2 Samuelis", "2Sa"),
    ("1Kgs", "1 Kings", "1 Regum", "1 Reges", "1Reg", "1Ki"),
    ("2Kgs", "2 Kings", "2 Regum", "2 Reges", "2Reg", "2Ki"),
    ("Isa", "Isaiah", "Esaias", "Isaias", "Jesaias", "Jesaia", "Is"),
    ("Jer", "Jeremiah", "Jeremias", "Ieremias", "Jeremia"),
    ("Ezek", "Ezekiel", "Ezechiel", "Eze", "Ezk"),
    ("Hos", "Hosea", "Hoseas", "Osee"),
    ("Joel", "Joel", "Joel", "Ioel"),
    ("Amos", "Amos", "Amos", "Am"),
    ("Obad", "Obadiah", "Obadias", "Obadia", "Abdias", "Ob"),
    ("Jonah", "Jonah", "Jonas", "Jona", "Ionas", "Jon"),
    ("Mic", "Micah", "Micha", "Michaeas"),
    ("Nah", "Nahum", "Nahum"),
    ("Hab", "Habakkuk", "Habacuc", "Habakuk"),
    ("Zeph", "Zephaniah", "Zephanias", "Zephania", "Sophonias"),
    ("Hag", "Haggai", "Haggaeus", "Aggaeus"),
    ("Zech", "Zechariah", "Zacharias", "Zacharia"),
    ("Mal", "Malachi", "Malachias"),
    ("Ps", "Psalms", "Psalmi", "Psalm", "Psal", "Psa", "Pss"),
    ("Prov", "Proverbs", "Proverbia", "Pr"),
    ("Job", "Job", "Job", "Iob", "Hiob"),
    ("Song", "Song of Songs", "Canticum", "Canticum Canticorum", "Song of Solomon", "Canticles", "Cant", "Sos"),
    ("Ruth", "Ruth", "Ruth", "Rut", "Ru"),
    ("Lam", "Lamentations", "Threni", "Lamentationes", "Thren"),
    ("Eccl", "Ecclesiastes", "Ecclesiastes", "Qohelet", "Qoheleth", "Kohelet", "Koheleth", "Qoh", "Eccles", "Ecc"),
    ("Esth", "Esther", "Esther", "Ester", "Est"),
    ("Dan", "Daniel", "Daniel", "Dn"),
    ("Ezra", "Ezra", "Esdras", "Esra", "Ezr"),
    ("Neh", "Nehemiah", "Nehemias", "Nehemia"),
    ("1Chr", "1 Chronicles", "1 Chronicorum", "1 Chronica", "1 Paralipomenon", "1Chron", "1Ch"),
    ("2Chr", "2 Chronicles", "2 Chronicorum", "2 Chronica", "2 Paralipomenon", "2Chron", "2Ch"),
)
_NUMERALS = {"i": "1", "ii": "2"}


def _parts(name: str) -> list[str]:
    return [_NUMERALS.get(part, part) for part in re.findall(r"[^\W\d_]+|\d+", name.lower())]


def _key(parts: list[str]) -> str:
    return " ".join(sorted(parts))  # `Samuel 1` is `1 Samuel`


BOOKS = tuple(names[0] for names in _NAMES)
BOOK_NUMBER = {book: number for number, book in enumerate(BOOKS, 1)}
ENGLISH = {names[0]: names[1] for names in _NAMES}
_BY_KEY = {_key(_parts(name)): names[0] for names in _NAMES for name in names}


def find_book(name: str) -> str | None:
    """The OSIS id of the book with this name, if there is one."""
    return _BY_KEY.get(_key(_parts(name)))


def book_id(name: str) -> str:
    """The OSIS id of the book with this name."""
    if book := find_book(name):
        return book
    raise RekError(f"unknown book {name!r}; use an OSIS, English or Latin name, such as Lam, Lamentations or Threni")


def book_in_file_name(file: str | PurePath) -> str | None:
    """The one book that a name such as `Threni.txt`, `018_obad.xml` or `Ruth copy.txt` mentions."""
    parts = _parts(PurePath(file).stem)
    for length in (3, 2, 1):
        keys = (_key(parts[at : at + length]) for at in range(len(parts) - length + 1))
        if found := {_BY_KEY[key] for key in keys if key in _BY_KEY}:
            return found.pop() if len(found) == 1 else None
    return None
