"""The ways in which TEI documents name a verse."""

import re
from typing import NamedTuple

from rek_graph.model.books import GROUPS, find_book
from rek_graph.model.locations import NUMBER
from rek_graph.xmlfiles import XML_ID, Element, local_name

# The transcriptions of Münster and Birmingham number the New Testament's books, and give words the even numbers.
_NUMBERED_BOOK = re.compile(rf"B(\d\d)K({NUMBER})V({NUMBER})(?!\d)(?:U(\d{{1,4}}))?")
_NAMED_BOOK = re.compile(rf"(?:v\.)?(.{{1,200}}?)[ ._]+({NUMBER})[ .:,]+({NUMBER})(?:\.({NUMBER}))?(?!\d)")
_BARE = re.compile(rf"(?:({NUMBER})[ .:,]+)?({NUMBER})(?!\d)")
_LAST = re.compile(rf"[-\u2013](?:({NUMBER})[.:])?({NUMBER})$")


class Label(NamedTuple):
    """`book` is empty, and `chapter` is 0, where the label does not say."""

    book: str
    chapter: int
    verse: int


class Pointer(NamedTuple):
    """The verses that an app names, and how many words come before it in the first, if it says."""

    first: Label
    last: Label
    at: int | None = None


def identified(element: Element) -> Label | None:
    """The verse that an element is, if its id or number names the book too."""
    labels = (element.get(name, "") for name in ("n", XML_ID, "osisID"))
    return next((found.first for found in map(_with_book, labels) if found and found.at is None), None)


def pointer_of(app: Element) -> Pointer | None:
    """What an app's own attributes say of its place."""
    for name in ("loc", "n", XML_ID, "from"):
        label = app.get(name, "").strip(" #")
        if (found := _with_book(label)) or (name == "loc" and (found := _bare(label))):
            if found.at is None and (end := _LAST.search(label)):
                last = found.first._replace(chapter=int(end[1] or found.first.chapter), verse=int(end[2]))
                return found._replace(last=max(last, found.first))
            number = app.get("from", "")
            return found._replace(at=_even(number)) if re.fullmatch(NUMBER, number) and label[0] == "B" else found
    return None


def is_inline(app: Element, method: str) -> bool:
    """Whether an app's lemma is part of the running text, as in parallel segmentation."""
    if method in ("location-referenced", "double-end-point") or app.get("from", "").startswith("#"):
        return False
    within = {local_name(own) for own in app.iterancestors()}
    return not (pointer_of(app) and within.isdisjoint({"p", "l", "ab", "seg", "s", "head"}))


def _with_book(label: str) -> Pointer | None:
    if (found := _NUMBERED_BOOK.match(label)) and 0 < int(found[1]) <= len(GROUPS["new testament"]):
        verse = Label(GROUPS["new testament"][int(found[1]) - 1], int(found[2]), int(found[3]))
        return Pointer(verse, verse, _even(found[4]) if found[4] else None)
    if (found := _NAMED_BOOK.match(label)) and (book := find_book(found[1])):
        verse = Label(book, int(found[2]), int(found[3]))
        return Pointer(verse, verse, max(int(found[4]) - 1, 0) if found[4] else None)
    return None


def _bare(label: str) -> Pointer | None:
    verse = Label("", int(found[1] or 0), int(found[2])) if (found := _BARE.match(label)) else None
    return Pointer(verse, verse) if verse else None


def _even(number: str) -> int:
    return max(int(number) - 1, 0) // 2
