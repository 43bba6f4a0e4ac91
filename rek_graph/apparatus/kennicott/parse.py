"""Parsing one entry."""

import re
import unicodedata
from collections.abc import Sequence

from rek_graph.apparatus.faults import Code, Fault
from rek_graph.apparatus.kennicott.clauses import Part, WordingGroup, sort_parts
from rek_graph.apparatus.kennicott.notation import Parsed, Wording, as_read
from rek_graph.apparatus.kennicott.shapes import GroupShape, Tokens, shape_of
from rek_graph.apparatus.kennicott.sigla import Roll, is_masoretic, qualified, read_sigla, remark_place, sigla_anywhere
from rek_graph.apparatus.kennicott.siglum_slips import mend_sigla, with_digits
from rek_graph.apparatus.kennicott.terms import Effect, Latin, read_latin
from rek_graph.apparatus.kennicott.wording import qualifiers_in, read_wording
from rek_graph.apparatus.source import MAX_ENTRY_CHARACTERS, single_spaced, visible
from rek_graph.edition.catalogue.extents import BREAKS_OFF, RESUMES
from rek_graph.edition.readings.lemmas import Place

_KENNICOTT = Roll()
_MISSING_PAGE = (
    "no witness is known to agree near here; add the page and load the apparatus again, "
    "or reject this item if no page is missing"
)
_OTHER_SIGNS = {"—": "―–−‒", "‸": "^⁁", "∾": "~∽∞", "°": "º˚⁰", "*": "٭∗", "'": "׳’‘`´′", " ": "\u05be"}
_SIGNS = {other: sign for sign, others in _OTHER_SIGNS.items() for other in others}
_UNUSUAL = re.compile(r"[^ -\]_a-}א-ת—‸∾°׃]")
_POINT = re.compile("[\u0591-\u05c2\u05c4-\u05c7]")
_HYPHEN_BY_A_SIGLUM = re.compile(r"\b\d{1,3}-[א-ת]+")
_OF_A_HAND = frozenset({Effect.FIRST, Effect.PERHAPS_FIRST, Effect.PRESENT, Effect.ERASED})
_ONLY_A_NOTE = Latin(frozenset({Effect.NOTE}))


def usual_signs(printed: str) -> str:
    """An entry with one character for each of Kennicott's signs, and without points or direction marks."""
    if not _UNUSUAL.search(printed):
        return printed
    text = "".join(_SIGNS.get(character, character) for character in visible(printed))
    return single_spaced(unicodedata.normalize("NFC", _POINT.sub("", unicodedata.normalize("NFKD", text))))


def parse_entry(printed: str, *, reverse: bool, roll: Roll = _KENNICOTT) -> Parsed:
    """What an entry says. `reverse` is for a source that stores phrases last word first.

    `roll` helps to undo slips in its sigla.
    """
    if len(printed) > MAX_ENTRY_CHARACTERS:
        return Parsed((), error=f"it is longer than the limit of {MAX_ENTRY_CHARACTERS:,} characters")
    if printed in (BREAKS_OFF, RESUMES):
        return Parsed((), error=_MISSING_PAGE)
    text, slips = with_digits(usual_signs(printed))
    shape, fields = shape_of(text)
    if shape.unread:
        error = f"it cannot be read from `{as_read(shape.unread.format(*fields), reverse)[:20]}` on"
        return Parsed((), error=error, sigla=sigla_anywhere(text, roll))
    parts = []
    for groups, rest in shape.parts:
        cited = [_group(group, fields, reverse, roll) for group in groups]
        parts.append(Part(cited, _wording(rest, fields, reverse) if rest else None))
    parsed = sort_parts(parts)
    if parsed.error:
        return parsed._replace(sigla=sigla_anywhere(text, roll))
    if "-" in text and (hyphen := _HYPHEN_BY_A_SIGLUM.search(text)):
        slips += (Fault(Code.DASH, f"the hyphen in {hyphen[0]} is read as a dash", repaired=True),)
    return parsed._replace(slips=parsed.slips + slips) if slips else parsed


def _group(shape: GroupShape, fields: Sequence[str], reverse: bool, roll: Roll) -> WordingGroup:
    wording = _wording(shape.wording, fields, reverse)
    citations, unparted = read_sigla(shape.cited[0][1].format(*fields))
    slips: tuple[Fault, ...] = ()
    for kind, template in shape.cited[1:]:
        text, last = template.format(*fields), citations[-1]
        if kind == "SIGLA":
            more, later = read_sigla(text)
            citations, unparted = citations + more, (*(unparted or ()), *(len(citations) + at for at in later or ()))
            continue
        effects = qualifiers_in(text) if kind == "ASIDE" else frozenset()
        if effects and not (Effect.MARGIN in effects and Effect.OMIT in wording.effects):
            citations = citations[:-1] + qualified((last,), effects)
            continue
        if kind == "ASIDE" and read_latin(text) == _ONLY_A_NOTE:
            continue
        if kind in ("ASIDE", "AFTERWORD", "STRAY"):
            why = f"{as_read(text, reverse)} after siglum {last.siglum} is not understood"
            slips += (Fault(Code.NOTATION, why, sigla=(last.siglum,)),)
            if text == "?" or read_latin(text).effects & _OF_A_HAND:
                wording = wording._replace(slips=(*wording.slips, slips[-1]))
            continue
        place = Place.MARGIN if kind == "MARGIN" else remark_place(last, text)
        citations = (*citations[:-1], last._replace(place=place or last.place))
        if kind == "REMARK" and not is_masoretic(text):
            why = f"{as_read(text.strip(), reverse)} after siglum {last.siglum} is no known remark"
            slips += (Fault(Code.NOTATION, why, sigla=() if place else (last.siglum,), repaired=bool(place)),)
    if unparted is not None:
        citations, faults = mend_sigla(citations, unparted, roll)
        slips += faults
    return WordingGroup(wording, citations, slips, shape.divided)


def _wording(tokens: Tokens, fields: Sequence[str], reverse: bool) -> Wording:
    return read_wording(tuple([(kind, template.format(*fields)) for kind, template in tokens]), reverse)


def in_reading_order(printed: str, *, reverse: bool) -> str:
    """An entry as a person would retype it."""
    return as_read(usual_signs(printed), reverse) if reverse else printed
