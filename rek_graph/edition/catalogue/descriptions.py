"""Putting the descriptions of a witness's volumes together."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence

from rek_graph.edition.witness import Description
from rek_graph.model.books import BOOK_NUMBER
from rek_graph.model.sigla import siglum_order

TEXT_FIELDS = ("type", "shelfmark", "date", "script", "settlement", "repository", "contents")

_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
_ORDINALS = "eighth ninth tenth eleventh twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth"
_CENTURY_NAMED = {name: number for number, name in enumerate(_ORDINALS.split(), 8)} | {
    "x" * (number // 10) + _UNITS[number % 10]: number for number in range(1, 22)
}
_NAMED = re.compile(rf"\b({'|'.join(_CENTURY_NAMED)})(?:e|th|[¹²12])?\b")
_NO_DATE = re.compile(
    r"\b(?:ff?|foll?|fos?|bl|folios?|pp?|pages?|vols?|volumes?|parts?|nos?|mss?|cod|hands?|leaves)\b\.? ?"
    r"(?:(?:\d+[rvab]?|[ivx]+)\b ?[-\u2013,]? ?)+"
    r"|\b(?:\d+ ?[x\u00d7] ?)?\d+ ?(?:ff|fols?|folios|leaves|pages|vols|volumes|[mc]m|cols?|columns|lines)\b"
    r"|\b\d(?:\w\w|\.) (?:half|quarter|third|hälfte|viertel)|\b\d/[2-4]\b|(?<=\d{4})-\d\d-\d\d\b"
)
_OF_CENTURIES = re.compile(r"\d(st|nd|rd|th)\b|\b(cent\w*|saec\w*|sec\w*|siècle|jh|jahrh\w*)\b|\d\s*c\b|^s\.|^c\d\d$")
_OPEN_OR_OTHER_ERA = re.compile(r"\b(?:before|after|ante|pre|post|sel|b\.?c\.?e?|a\.?h|hijr\w*|seleucid)\b")


def century_of(date: str) -> int | None:
    """The one century of a date such as `1304`, `1300s`, `14th c. (?)` or `s. xiv`. None if it names none, or several.

    Numbers of folios and volumes are no years. What stands in brackets counts only if nothing else gives a date.
    """
    date = _NO_DATE.sub(" ", date.lower())
    centuries = _centuries(re.sub(r"\([^()]*\)|\[[^\[\]]*\]", " ", date).strip()) or _centuries(date)
    return centuries.pop() if len(centuries) == 1 and not _OPEN_OR_OTHER_ERA.search(date) else None


def _centuries(date: str) -> set[int]:
    span = re.fullmatch(r"(\d?\d)0[01]\D+(\d?\d(?:00|99))", date)
    if span and 0 < int(span[2]) - 100 * int(span[1]) <= 100:
        return {int(span[1]) + 1}  # as in 1300-1399
    centuries = set()
    for year, decade, later in re.findall(r"(?<![\d/])(\d{3,4})(['\u2019]?s)?(?:[-\u2013/](\d{1,4})\b)?(?!\d)", date):
        last = int(year[: -len(later)] + later) if later else 0
        years = [
            int(year) + bool(decade or last > int(year) + 1),
            last + 10 ** len(later) * (0 < last < int(year) and len(later) < 3),
        ]
        centuries |= {(one - 1) // 100 + 1 for one in years if 100 < one <= 2100}
    if _OF_CENTURIES.search(date):
        days = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|\w+ [45]\d{3})"
        numbers = re.findall(rf"(?<![\d/ivx])(?<!\d{{4}}[-\u2013])(\d\d?)(?:/(\d\d))?(?!\d|\w* (?:of )?{days})", date)
        centuries |= {int(number) for pair in numbers for number in pair if number and 0 < int(number) < 22}
    if not centuries or re.search(r"\bs(?:aec|ec)?\. ?[ivx]", date):
        centuries |= {_CENTURY_NAMED[name] for name in _NAMED.findall(date)}
    return centuries


def address_of(column: str, cell: str) -> str | None:
    """The web page that a cell names: by its address, or by its number in Ktiv, the catalogue of Hebrew manuscripts."""
    if column in ("ktiv", "ktiv_id") and re.fullmatch(r"99[0-9]{12}5171", cell):
        return f"https://www.nli.org.il/en/manuscripts/NNL_ALEPH{cell}/NLI"
    return cell if re.fullmatch(r"(?ai:https?)://[^\s/]\S*", cell) else None


def merge_volumes(descriptions: Iterable[Description]) -> list[Description]:
    """One description for each witness, whatever the order of its volumes."""
    volumes = defaultdict(list)
    for description in descriptions:
        volumes[description.siglum].append(description)
    return [_merged(siglum, volumes[siglum]) for siglum in sorted(volumes, key=siglum_order)]


def _merged(siglum: str, volumes: Sequence[Description]) -> Description:
    volumes = sorted(volumes, key=lambda volume: (_natural(volume.shelfmark), volume[:8], volume.details))
    texts = {
        field: "; ".join(dict.fromkeys(filter(None, (getattr(volume, field) for volume in volumes))))
        for field in TEXT_FIELDS
    }
    centuries = {volume.century or century_of(volume.date) for volume in volumes} - {None}
    stated = [volume.collated for volume in volumes if volume.collated is not None]
    return Description(
        siglum,
        century=centuries.pop() if len(centuries) == 1 else None,
        collated=tuple(sorted(set().union(*stated), key=BOOK_NUMBER.__getitem__)) if stated else None,
        lacunae=tuple(sorted({lacuna for volume in volumes for lacuna in volume.lacunae})),
        same_as=tuple(sorted({other for volume in volumes for other in volume.same_as})),
        details=tuple(dict.fromkeys(detail for volume in volumes for detail in volume.details)),
        **texts,
    )


def _natural(shelfmark: str) -> str:
    return re.sub(r"\d+", lambda number: number[0].zfill(12), shelfmark)
