"""Reading a catalogue of witnesses from a spreadsheet."""

import re
import unicodedata
from collections.abc import Callable, Collection, Container, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from rek_graph import spreadsheets
from rek_graph.edition.catalogue.descriptions import TEXT_FIELDS, address_of
from rek_graph.edition.catalogue.passages import passage_id, read_books, read_passages
from rek_graph.edition.sources import apparatus_name
from rek_graph.edition.witness import Description
from rek_graph.errors import InputError, RekError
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
    "lacunas": "lacunae",
    "lacunæ": "lacunae",
    "lacks": "lacunae",
    "sameas": "same_as",
    "other_sigla": "same_as",
}
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
_DAY = re.compile(
    rf"(?i)(?:(?:19|20)\d\d-\d\d-\d\d|\d\d?([./])\d\d?\1(?:19|20)\d\d)(?: [\d:]+)?|\d\d?-{_MONTH}|{_MONTH}-\d\d"
)
_KENNICOTT = re.compile(r"(?i)k(?:enn(?:icott)?)?\W*(?:(?:no|nr|ms|cod)\W*)?(\d+[a-z]?)\.?|(\d+)\.")
_NOT_ONE_SIGLUM = re.compile(
    r"(?i)\d+[.,]\d+E[+-]?\d+|nan|n/a|total|(?:[^:]*:)? ?k?\d+[a-z]?(?:(?:\W+|\s(?:and|et)\s)k?\d+[a-z]?)+"
    r"|k?\d+[a-z]?(?: ?[*?†]| ?\(.*|,? vol.*)|(?:no|nr|ms|cod|codex)\W+\d+[a-z]?"
)


class Catalogue(NamedTuple):
    """A file's descriptions, the fields that it has columns for, and the columns that are kept as details."""

    descriptions: Sequence[Description]
    fields: Sequence[str]
    others: Sequence[str]


def read_catalogue_file(
    path: Path, references: Mapping[str, Reference], named: Callable[[str], str] = siglum, loaded: Container[str] = ()
) -> Catalogue:
    """One description for each row, of the witness `named` by it. A lacuna in the `references` must hold a verse.

    The name of a witness that is `loaded` may have any shape.
    """
    descriptions: list[Description] = []
    columns: dict[str, str] = {}
    records = list(spreadsheets.read_records(path, *([name] for name in _SIGLUM_COLUMNS)))
    has_zeros = any(re.match(r"0\d", record.get(key, "")) for _, record in records for key in _SIGLUM_COLUMNS)

    def checked(cell: str) -> str:
        twins = (name for name in (f"0{cell}", f"00{cell}") if named(name) in loaded and named(name) != named(cell))
        if cell.isdecimal() and not has_zeros and (twin := next(twins, None)):
            advice = f"format the column as text and type {twin} again, or else write {named(cell)}"
            raise RekError(f"a spreadsheet may have made {cell} of {twin}; {advice}")
        try:
            return _siglum(cell)
        except RekError:
            if named(cell) in loaded:
                return cell
            raise

    for line, record in records:
        key = next(name for name in _SIGLUM_COLUMNS if name in record)
        columns = columns or {name: _field(name) for name in record if name and name != key}
        cells = {field: record[name] for name, field in columns.items()}
        if len(cells) < len(columns):
            raise InputError(path, f"two of the columns {', '.join(columns)} mean the same; keep one")
        if len(descriptions) == MAX_ROWS:
            raise InputError(path, f"the catalogue is longer than the limit of {MAX_ROWS:,} rows", line)
        try:
            if not record[key]:
                raise RekError("this row has no siglum; repeat it on the row of each volume")
            description = _description(checked(record[key]), cells, references)
            descriptions.append(_joined(description, cells.get("same_as", ""), named))
        except RekError as error:
            raise InputError(path, str(error), line) from error
    fields = [field for field in columns.values() if field in _FIELDS]
    if not descriptions:
        raise InputError(path, "no witness stands under the header")
    if not fields and not any(address_of(*detail) for one in descriptions for detail in one.details):
        raise InputError(path, f"no column describes the witnesses; name some of {', '.join(_FIELDS)}")
    return Catalogue(descriptions, fields, _others(columns.values()))


def _field(column: str) -> str:
    """What a header means, which may be typed as `Collated?`, `Same-as` or `Lacunae (verses)`."""
    name = "_".join(re.findall(r"[^\W_]+", column.partition("(")[0]))
    return _OTHER_NAMES.get(name) or (name if name in _FIELDS else column)


def _others(fields: Collection[str]) -> list[str]:
    worked_out = _WORKED_OUT if _WORKED_OUT.issubset(fields) else ()
    return [field for field in fields if field not in _FIELDS and field not in worked_out]


def _description(name: str, cells: Mapping[str, str], references: Mapping[str, Reference]) -> Description:
    century = cells.get("century", "")
    if century and not (century.isdecimal() and len(century) < 3 and 1 <= int(century) <= 21):
        raise RekError(f"the century {century!r} is not a number from 1 to 21; put other forms under date")
    lacunae = list(read_passages(cells.get("lacunae", "")))
    for lacuna in lacunae:
        if lacuna.book in references and not any(map(lacuna.holds, references[lacuna.book])):
            raise RekError(f"the lacuna {passage_id(lacuna)} is not in the reference text")
    tidy = {field: " ".join(unicodedata.normalize("NFC", cell).split()) for field, cell in cells.items()}
    texts = {field: tidy.get(field, "") for field in TEXT_FIELDS}
    texts["date"] = re.sub(r"^([12])[., '](\d{3})(?:[.,]00)?$", r"\1\2", texts["date"])  # thousands parted
    if _DAY.fullmatch(texts["date"]):
        raise RekError(f"a spreadsheet may have made the day {texts['date']} of this date; write 1304 or 12th-13th c.")
    return Description(
        name,
        century=int(century) if century else None,
        collated=read_books(cells["collated"]) if cells.get("collated") else None,
        lacunae=tuple(map(passage_id, lacunae)),
        same_as=(),
        details=tuple((field, tidy[field]) for field in _others(cells) if tidy[field]),
        **texts | {"type": unicodedata.normalize("NFKC", texts["type"]).lower().rstrip(".")},
    )


def _siglum(cell: str) -> str:
    """What stood for several witnesses, or held a remark, would become a witness itself."""
    name = unicodedata.normalize("NFKC", cell)
    if (found := _KENNICOTT.fullmatch(name)) and not name.isalnum() and ":" not in name:
        name = found[2] or f"K{found[1]}"
    if not re.match(r"[^\W_]", name) or _NOT_ONE_SIGLUM.fullmatch(name) or _DAY.fullmatch(name):
        raise RekError(f"{cell!r} is not a siglum; give each witness a row, and write one such as 18, K18 or 271A")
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
