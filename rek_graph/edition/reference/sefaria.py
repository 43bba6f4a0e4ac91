"""Sefaria's JSON and TXT, in which a verse has no number but its place in its chapter."""

import json
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path

from rek_graph.errors import InputError
from rek_graph.files import check_text, read_bytes
from rek_graph.model.normalising import INVISIBLE

CHAPTER = re.compile(r"\W*chapter\s+(\d{1,9})\W*", re.IGNORECASE)
_NUMBERED = re.compile(r"\W*(\d{1,9})(?!\d)(.*)")

Unnamed = tuple[int, int, str, int | None]
"""A verse's chapter, number, text and line."""


def read_json(path: Path) -> tuple[str, str, list[Unnamed]]:
    """The book's title, the version's, and the verses."""
    check_text(content := read_bytes(path), path)
    try:
        found = json.loads(content)
    except (ValueError, RecursionError) as error:
        raise InputError(
            path, f"this is not JSON ({getattr(error, 'msg', error)})", getattr(error, "lineno", None)
        ) from error
    chapters = found.get("text") if isinstance(found, dict) and "sections" not in found else None
    if not isinstance(chapters, list) or not all(
        isinstance(chapter, list) and all(isinstance(verse, str | None) for verse in chapter) for chapter in chapters
    ):
        raise InputError(
            path, "this is not Sefaria's download of a book, whose `text` lists the verses of each chapter"
        )
    verses = [(c, v, text, None) for c, own in enumerate(chapters, 1) for v, text in enumerate(own, 1) if text]
    return str(found.get("title", "")), str(found.get("versionTitle", "")), list(verses)


def read_chapters(path: Path, lines: Sequence[str]) -> tuple[str, str, list[Unnamed]]:
    """The same of a text with headings such as `Chapter 1`. Sefaria puts the version above its address."""
    starts = [at for at, line in enumerate(lines) if CHAPTER.fullmatch(line)]
    head = [line.strip() for line in lines[: starts[0]] if line.strip()]
    version = head[2] if len(head) > 3 and head[3].startswith("http") else ""
    if version == "merged":
        version = ", ".join(line[1:] for line in head if re.match("-(?!http)", line)) or version
    verses = [verse for start, stop in pairwise([*starts, len(lines)]) for verse in _chapter(path, lines, start, stop)]
    return "".join(head[:1]), version, verses


def _chapter(path: Path, lines: Sequence[str], start: int, stop: int) -> Iterator[Unnamed]:
    chapter, number = int(CHAPTER.findall(lines[start])[0]), 0
    filled = [at for at in range(start + 1, stop) if INVISIBLE.sub("", lines[at]).strip()]
    spacing = min((b - a for a, b in pairwise(filled)), default=1)
    has_numbers = any(_NUMBERED.match(lines[at]) for at in filled)
    for before, at in pairwise([*filled[:1], *filled]):
        if numbered := _NUMBERED.match(lines[at]):
            number = int(numbered[1])
        elif has_numbers and number:
            raise InputError(path, "this line has no number as the others have; each verse takes one line", at + 1)
        elif at - before > spacing:
            raise InputError(path, "this empty line may stand for a verse; put a dash there, or take it out", at)
        else:
            number += 1
        yield chapter, number, numbered[2] if numbered else lines[at], at + 1
