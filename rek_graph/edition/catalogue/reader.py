"""Reading a catalogue of witnesses from a spreadsheet."""

import re
import unicodedata
from collections.abc import Callable, Collection, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from rek_graph import spreadsheets
from rek_graph.edition.catalogue.descriptions import TEXT_FIELDS, address_of
from rek_graph.edition.catalogue.passages import passage_id, read_books, read_passages
from rek_graph.edition.sources import apparatus_name
from rek_graph.edition.witness import Description
from rek_graph.errors import InputError, RekError
from rek_graph.model.normalising import INVISIBLE
from rek_graph.model.sigla import siglum
from rek_graph.model.text import Reference

SUFFIXES = spreadsheets.SUFFIXES
MAX_ROWS = 100_000

_SIGLUM_COLUMNS = ("siglum", "witness")
_FIELDS = (*TEXT_FIELDS, "century", "collated", "lacunae", "same_as")
_WORKED_OUT = {"citations", "pages", "inferred_collated", "inferred_lacunae"}
"""Columns that `rek witnesses` adds. Its output may be loaded again, but these would go stale."""
_OTHER_NAMES = {
    "shelf_mark": "shelfmark",
    "library": "repository",
    "city": "settlement",
    "books": "collated",
    "collated_in": "collated",
    "collated_books": "collated",
    "books_collated": "collated",
    "fully_collated": "collated",
    "books_fully_collated": "collated",
    "lacuna": "lacunae",
    "lacks": "lacunae",
    "sameas": "same_as",
    "other_sigla": "same_as",
}


class Catalogue(NamedTuple):
    """A file's descriptions, the fields that it has columns for, and the columns that are kept as details."""

    descriptions: Sequence[Description]
    fields: Sequence[str]
    others: Sequence[str]


def read_catalogue_file(
    path: Path, references: Mapping[str, Reference], named: Callable[[str], str] = siglum
) -> Catalogue:
    """One description for each row, of the witness `named` by it. A lacuna in the `references` must hold a verse."""
    descriptions: list[Description] = []
    columns: dict[str, str] = {}
    for line, record in spreadsheets.read_records(path, *([name] for name in _SIGLUM_COLUMNS)):
        key = next(name for name in _SIGLUM_COLUMNS if name in record)
        columns = columns or {name: _OTHER_NAMES.get(name, name) for name in record if name and name != key}
        cells = {field: record[name] for name, field in columns.items()}
        if len(cells) < len(columns):
            raise InputError(path, f"two of the columns {', '.join(columns)} mean the same; keep one")
        if len(descriptions) == MAX_ROWS:
            raise InputError(path, f"the catalogue is longer than the limit of {MAX_ROWS:,} rows", line)
        try:
            own, others = (INVISIBLE.sub("", cell).strip() for cell in (record[key], cells.get("same_as", "")))
            descriptions.append(_joined(_description(own, cells, references), others, named))
        except RekError as error:
            raise InputError(path, str(error), line) from error
    fields = [field for field in columns.values() if field in _FIELDS]
    if not descriptions:
        raise InputError(path, "no witness stands under the header")
    if not fields and not any(address_of(*detail) for one in descriptions for detail in one.details):
        raise InputError(path, f"no column describes the witnesses; name some of {', '.join(_FIELDS)}")
    return Catalogue(descriptions, fields, _others(columns.values()))


def _others(fields: Collection[str]) -> list[str]:
    worked_out = _WORKED_OUT if _WORKED_OUT.issubset(fields) else ()
    return [field for field in fields if field not in _FIELDS and field not in worked_out]


def _description(name: str, cells: Mapping[str, str], references: Mapping[str, Reference]) -> Description:
    if not name:
        raise RekError("this row has no siglum; repeat it on the row of each volume")
    century = cells.get("century", "").removesuffix(".0")
    if century and not (century.isdecimal() and len(century) < 3 and 1 <= int(century) <= 21):
        raise RekError(f"the century {century!r} is not a number from 1 to 21; put other forms under date")
    lacunae = list(read_passages(cells.get("lacunae", "")))
    for lacuna in lacunae:
        if lacuna.book in references and not any(map(lacuna.holds, references[lacuna.book])):
            raise RekError(f"the lacuna {passage_id(lacuna)} is not in the reference text")
    tidy = {field: " ".join(unicodedata.normalize("NFC", cell).split()) for field, cell in cells.items()}
    texts = {field: tidy.get(field, "") for field in TEXT_FIELDS}
    return Description(
        _siglum(name),
        century=int(century) if century else None,
        collated=read_books(cells["collated"]) if cells.get("collated") else None,
        lacunae=tuple(map(passage_id, lacunae)),
        same_as=(),
        details=tuple((field, tidy[field]) for field in _others(cells) if tidy[field]),
        **texts | {"type": unicodedata.normalize("NFKC", texts["type"]).lower().rstrip(".")},
    )


def _siglum(cell: str) -> str:
    name = re.sub(r"^(\d+)[.,]0+$", r"\1", unicodedata.normalize("NFKC", cell))  # as a spreadsheet writes a number
    if not re.match(r"[^\W_]", name) or re.fullmatch(r"\d+[.,]\d+(E[+-]?\d+)?|nan|n/a", name, re.IGNORECASE):
        raise RekError(f"{cell!r} is not a siglum; write one such as 18, K18 or 271A")
    return name


def _joined(description: Description, cell: str, named: Callable[[str], str]) -> Description:
    """Of a manuscript's sigla, it goes by the one that has no source, or else by that of its row."""
    others = [
        re.sub(r"(?i)^kennicott ?: ?", "", _siglum(name.strip())) for name in re.split("[;,]", cell) if name.strip()
    ]
    witness = named(description.siglum)
    if bare := [name for name in others if ":" not in name]:
        if bare[1:] or (":" not in witness and witness != siglum(bare[0])):
            raise RekError(f"write the source of {bare[-1]} under same_as, as in deRossi:{bare[-1]}")
        others.append(witness if ":" in witness else description.siglum)
        witness = siglum(bare[0])
    sourced = (name.partition(":") for name in others if ":" in name)
    same_as = tuple(f"{apparatus_name(source)}:{own.strip()}" for source, _, own in sourced)
    return description._replace(siglum=witness, same_as=same_as)
