"""Parsing one entry with the grammar in `loaders/kennicott.lark`."""

import re
import unicodedata
from functools import cache
from importlib.resources import files
from typing import Any

from lark import Lark, Token, Transformer
from lark.exceptions import UnexpectedInput

from rek_graph.apparatus.clauses import NO_WORDING, Group, Part, sort_parts
from rek_graph.apparatus.notation import Parsed, Wording
from rek_graph.apparatus.sigla import is_remark, read_sigla, remark_place, sigla_anywhere
from rek_graph.apparatus.source import single_spaced, visible
from rek_graph.apparatus.wording import read_wording, turned
from rek_graph.model.apparatus import Citation, Place

MAX_ENTRY_CHARACTERS = 5000

_OTHER_SIGNS = {"—": "―–−‒", "‸": "^⁁", "∾": "~∽∞", "°": "º˚⁰", "*": "٭∗", "'": "׳’‘`´′", " ": "\u05be"}
_SIGNS = {other: sign for sign, others in _OTHER_SIGNS.items() for other in others}
_UNUSUAL = re.compile(r"[^ -\]_a-}א-ת—‸∾°׃]")
_POINT = re.compile("[\u0591-\u05c2\u05c4-\u05c7]")
_HEBREW = re.compile(r"[א-ת*'׃]+(?: [א-ת*'׃]+)*")

Cited = tuple[tuple[Citation, ...], tuple[str, ...]]


class _Builder(Transformer[Token, Parsed]):
    def __init__(self, *, reverse: bool) -> None:
        super().__init__()
        self.reverse = reverse

    def wording(self, tokens: list[Token]) -> Wording:
        return read_wording(tokens, reverse=self.reverse)

    def cited(self, tokens: list[Token]) -> Cited:
        if len(tokens) == 1:
            return read_sigla(tokens[0].value)
        citations: list[Citation] = []
        slips: list[str] = []
        for token in tokens:
            if token.type == "SIGLA":
                more, more_slips = read_sigla(token.value)
                citations += more
                slips += more_slips
                continue
            last = citations[-1]
            place = Place.MARGIN if token.type == "MARGIN" else remark_place(last, token)
            citations[-1] = last._replace(place=place or last.place)
            if token.type == "REMARK" and not is_remark(token):
                slips.append(f"{token.strip()} after siglum {last.siglum} is no known remark")
        return tuple(citations), tuple(slips)

    def group(self, children: list[Any]) -> Group:
        return Group(children[0] or NO_WORDING, *children[-1])

    def part(self, children: list[Any]) -> Part:
        *found, rest = children
        groups, divided = [], False
        for child in found:
            if isinstance(child, Group):
                groups.append(child._replace(divided=True) if divided and child.wording.runs else child)
            divided = not isinstance(child, Group)
        return Part(groups, rest)

    def entry(self, parts: list[Part]) -> Parsed:
        return sort_parts(parts)


@cache
def _parser(reverse: bool) -> Lark:
    grammar = (files("rek_graph.loaders") / "kennicott.lark").read_text("utf-8")
    return Lark(grammar, start="entry", parser="lalr", transformer=_Builder(reverse=reverse))


def usual_signs(printed: str) -> str:
    """An entry with one character for each of Kennicott's signs, and without points or direction marks."""
    if not _UNUSUAL.search(printed):
        return printed
    text = "".join(_SIGNS.get(character, character) for character in visible(printed))
    return single_spaced(unicodedata.normalize("NFC", _POINT.sub("", unicodedata.normalize("NFKD", text))))


def parse_entry(printed: str, *, reverse: bool) -> Parsed:
    """What an entry says. `reverse` is for a source that stores phrases last word first."""
    if len(printed) > MAX_ENTRY_CHARACTERS:
        return Parsed((), error=f"it is longer than the limit of {MAX_ENTRY_CHARACTERS:,} characters")
    text = usual_signs(printed)
    try:
        parsed: Any = _parser(reverse).parse(text)
    except UnexpectedInput as error:
        at = error.pos_in_stream or 0
        return Parsed((), error=f"it cannot be read from `{text[at : at + 20]}` on", sigla=sigla_anywhere(text))
    return parsed  # type: ignore[no-any-return]


def in_reading_order(printed: str, *, reverse: bool) -> str:
    """An entry as a person would retype it."""
    return _HEBREW.sub(lambda run: turned(run[0]), usual_signs(printed)) if reverse else printed
