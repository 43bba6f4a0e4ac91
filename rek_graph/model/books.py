"""Works and their books, as `works.toml` describes them, and the names that the books go by."""

import logging
import re
import tomllib
from collections.abc import Mapping, Sequence
from functools import lru_cache
from hashlib import sha256
from pathlib import Path, PurePath
from typing import NamedTuple

from rek_graph.errors import AmbiguousBookError, RekError
from rek_graph.model.abbreviations import Meanings, meanings
from rek_graph.model.alphabets import ALPHABETS, Alphabet


class Work(NamedTuple):
    """Books in one alphabet, numbered in order from `first`.

    Each of the `books` is its id, its English name and any other names. A group has its first and its last book.
    """

    id: str
    name: str
    alphabet: str
    first: int
    books: Sequence[Sequence[str]]
    groups: Mapping[str, Sequence[str]] = {}
    of_one_chapter: Sequence[str] = ()


# `add_work` fills these in place, so they are up to date wherever they were imported.
BOOKS: list[str] = []
"""The id of each book of each work, in order."""
BOOK_NUMBER: dict[str, int] = {}
NUMBERED_BOOK: dict[int, str] = {}
ENGLISH: dict[str, str] = {}
WORK_OF: dict[str, Work] = {}
GROUPS: dict[str, Sequence[str]] = {"none": (), "all": BOOKS}
"""The books of each group, and of each work, by its name in lower case."""
_BY_KEY: dict[str, str] = {}

FIRST_OWN, _OWN_NUMBERS = 1000, 8_000_000
"""The works that files name are numbered from here, by a hash, so that no number depends on what else is loaded."""
MAX_TITLE = 200

_NUMERALS = {"i": "1", "ii": "2", "iii": "3"}


def add_work(work: Work) -> None:
    """Make a work's books known to this process. Their names and numbers must be no other book's."""
    numbers = {names[0]: number for number, names in enumerate(work.books, work.first)}
    keys = {_key(_parts(name)): names[0] for names in work.books for name in names}
    holders = [(_BY_KEY.get(key), book) for key, book in keys.items()]
    holders += [(NUMBERED_BOOK.get(number), book) for book, number in numbers.items()]
    for other, book in holders:
        if other and (other, WORK_OF[other].id, BOOK_NUMBER[other]) != (book, work.id, numbers[book]):
            raise RekError(f"{book} of {work.name} has the name or number of {other} of {WORK_OF[other].name}")
    _BY_KEY.update(keys)
    BOOK_NUMBER.update(numbers)
    NUMBERED_BOOK.update({number: book for book, number in numbers.items()})
    ENGLISH.update({names[0]: names[1] for names in work.books})
    WORK_OF.update(dict.fromkeys(numbers, work))
    BOOKS[:] = sorted(BOOK_NUMBER, key=BOOK_NUMBER.__getitem__)
    GROUPS[work.name.lower()] = own = tuple(numbers)
    GROUPS.update({name: own[own.index(first) : own.index(last) + 1] for name, (first, last) in work.groups.items()})


def own_book(title: str, alphabet: Alphabet) -> str:
    """The id of the book that a file gives this title. Unless it is a known book in that alphabet, it is a new work."""
    title = " ".join(title.split())
    if (known := find_book(title)) and alphabet_of(known) is alphabet:
        return known
    namesake = find_book(re.sub(r"[\d\W]+$", "", title))
    if namesake and BOOK_NUMBER[namesake] < FIRST_OWN:  # a Greek `Ruth`, or `Ruth 1`, must not hide the Hebrew one
        title = f"{title} ({alphabet.id.capitalize()})"
    name = "".join(part[0].upper() + part[1:] for part in re.findall(r"[^\W_]+", title))
    if not re.search(r"[^\W\d]", name) or len(title) > MAX_TITLE:
        raise RekError(f"{title[:MAX_TITLE]!r} cannot name a work; use letters, and at most {MAX_TITLE} characters")
    add_own_book(name, title, alphabet.id)
    return name


def add_own_book(book: str, title: str, alphabet: str) -> None:
    """Make a work of one book known to this process."""
    number = FIRST_OWN + int(sha256(book.encode()).hexdigest(), 16) % _OWN_NUMBERS
    if WORK_OF.get(book) != (work := Work(book, title, alphabet, number, [[book, title]])):
        add_work(work)


def alphabet_of(book: str) -> Alphabet:
    """The alphabet in which a book is written."""
    return ALPHABETS[WORK_OF[book].alphabet]


def find_book(name: str) -> str | None:
    """The id of the book that a file may give this name, if there is one."""
    return _named(_parts(name))


def books_named(name: str) -> Meanings:
    """The books that a person may mean by a name."""
    book, meant = find_book(name), meanings(name)
    return meant if not book or (meant.settled and meant.books[0] == book) else Meanings([book], True)


def book_id(name: str) -> str:
    """The id of the book that a person means by this name."""
    books, settled = books_named(name)
    if settled:
        say_once(taken_as(name, books))
        return books[0]
    if books:
        raise AmbiguousBookError(name, [ENGLISH[book] for book in books])
    raise RekError(f"unknown book {name[:MAX_TITLE]!r}; use a name such as Lam, Lamentations, Threni, Klgl or איכה")


def taken_as(name: str, books: Sequence[str]) -> str:
    """What to tell a person whose name for the first of these books is another's in some tradition."""
    others = " or ".join(ENGLISH.get(book, book) for book in books[1:])
    return others and f"{name} is taken as {ENGLISH[books[0]]}; some mean {others} by it"


@lru_cache(maxsize=20)
def say_once(caveat: str) -> None:
    """A command reads its passage many times."""
    if caveat:
        logging.getLogger(__name__).warning(caveat)


def book_in_file_name(file: str | PurePath) -> str | None:
    """The one book that a name such as `Threni.txt`, `018_obad.xml` or `Ruth copy.txt` mentions."""
    parts = _parts(PurePath(file).stem)
    for length in (3, 2, 1):
        if found := {book for at in range(len(parts) - length + 1) if (book := _named(parts[at : at + length]))}:
            first = min(WORK_OF[book].first for book in found)  # `Ruth rev.txt` is not Revelation
            found = {book for book in found if WORK_OF[book].first == first}
            return found.pop() if len(found) == 1 else None
    return None


def _named(parts: list[str]) -> str | None:
    book = _BY_KEY.get(_key(parts))
    if book and BOOK_NUMBER[book] < FIRST_OWN and parts[-1].isdecimal() and _key(parts[:-1]) in _BY_KEY:
        return None  # `John 1` is a chapter
    return book


def _parts(name: str) -> list[str]:
    return [_NUMERALS.get(part, part) for part in re.findall(r"[^\W\d_]+|\d+", name.lower())]


def _key(parts: list[str]) -> str:
    return " ".join(sorted(parts))  # `Samuel 1` is `1 Samuel`


for _id, _entry in tomllib.loads(Path(__file__).with_name("works.toml").read_text("utf-8")).items():
    add_work(Work(_id, **_entry))
