"""Pages and their lines in the graph."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import Any

from rek_graph.edition.catalogue.reports import read_reports
from rek_graph.edition.sources import Source, SourceKind, ensure_witnesses
from rek_graph.errors import RekError
from rek_graph.pages.geometry import format_points, stored_points
from rek_graph.pages.page import DEFAULT_ENGINE, Line, Page, Region, page_order
from rek_graph.store.graph import Properties, Reader, Transaction

_PAGE = ("id", "witness", "name", "image", "width", "height")
_LAYOUT = ("page", "engine", "file", "image", "width", "height", "fingerprint", "regions")
_LINE = ("page", "engine", "number", "name", "htr", "confidences", "baseline", "polygon", "region", "type", "emissions")


def page_id(witness: str, page: str) -> str:
    """The id of a Page node."""
    return f"{_escaped(witness)}/{_escaped(page)}"


def layout_id(witness: str, page: str, engine: str) -> str:
    """The id of a Layout node."""
    return f"{page_id(witness, page)}/{_escaped(engine)}"


def line_id(witness: str, page: str, engine: str, line: str) -> str:
    """The id of a Line node."""
    return f"{layout_id(witness, page, engine)}/{line}"


def engines(reader: Reader, witness: str) -> list[str]:
    """The names of a witness's transcriptions, sorted."""
    return sorted({engine for (engine,) in reader.select("Layout", ["engine"], witness=witness)})


def no_pages(witness: str) -> RekError:
    """The error for a witness that has no transcription."""
    return RekError(f"no pages of {witness} are loaded; run `rek load htr` first")


def choose_engine(reader: Reader, witness: str, engine: str | None = None) -> str:
    """The transcription that is meant: the named one, or else the only one, or else the default one."""
    known = engines(reader, witness)
    if not known:
        raise no_pages(witness)
    chosen = engine or (known[0] if len(known) == 1 else DEFAULT_ENGINE)
    if chosen not in known:
        problem = f"no transcription named {engine}" if engine else "several transcriptions"
        raise RekError(f"{witness} has {problem}; choose from {', '.join(known)} with --engine")
    return chosen


def read_layouts(
    reader: Reader, witness: str, engine: str | None = None, names: Collection[str] | None = None
) -> list[Page]:
    """The same as `read_pages`, but without the lines."""
    pages = [
        Page(name, (), _regions(regions), image, width, height, file, engine, fingerprint)
        for name, engine, file, image, width, height, fingerprint, regions in reader.select(
            "Layout", _LAYOUT, **_where(witness, engine, names)
        )
    ]
    return sorted(pages, key=lambda page: (page_order(page.name), page.engine))


def read_pages(
    reader: Reader, witness: str, engine: str | None = None, names: Collection[str] | None = None
) -> list[Page]:
    """A witness's pages in the order of their names. Without `engine`, a page comes once for each that read it."""
    lines: dict[tuple[str, str], dict[int, Line]] = defaultdict(dict)
    for page, by, number, name, text, confidences, baseline, polygon, region, kind, emissions in reader.select(
        "Line", _LINE, **_where(witness, engine, names)
    ):
        outline = stored_points(baseline), stored_points(polygon)
        lines[page, by][number] = Line(name, text, tuple(confidences or ()), *outline, region, kind, emissions or "")
    return [
        page._replace(lines=tuple(line for _, line in sorted(lines[page.name, page.engine].items())))
        for page in read_layouts(reader, witness, engine, names)
    ]


def read_paged_words(reader: Reader, witness: str) -> dict[int, int]:
    """By verse, a bit for each word that a witness's pages are stored as showing."""
    extents = (report.extent for report in read_reports(reader, [witness]) if report.extent)
    return {verse: bits for extent in extents for verse, bits in extent.paged.items()}


def has_spoken(reader: Reader, witness: str) -> bool:
    """Whether anything is stored of what a witness's pages say."""
    source = Source(SourceKind.PAGES, witness).id
    return bool(read_paged_words(reader, witness) or reader.select("Reading", ["id"], source=source))


def store_pages(transaction: Transaction, witness: str, pages: Sequence[Page]) -> None:
    """Put pages in place of what their engines had read on them. Other engines' lines and all decisions stay."""
    for engine in engines(transaction, witness):
        _delete_layouts(transaction, witness, engine, [page.name for page in pages if page.engine == engine])
    ensure_witnesses(transaction, [witness])
    transaction.create("Layout", (_layout_row(witness, page) for page in pages))
    _follow_layouts(transaction, witness)
    transaction.create("Line", (row for page in pages for row in _line_rows(witness, page)))
    transaction.link("HAS_LINE", (row for page in pages for row in _line_links(witness, page)))


def move_pages(transaction: Transaction, witness: str, pages: Sequence[Page]) -> None:
    """Store new images and coordinates of pages that are in the graph, keeping all else about their lines."""
    rows = (row for page in pages for row in _line_rows(witness, page))
    transaction.update("Line", ({field: row[field] for field in ("id", "baseline", "polygon")} for row in rows))
    transaction.update("Layout", (_layout_row(witness, page) for page in pages))
    _follow_layouts(transaction, witness)


def delete_pages(transaction: Transaction, witness: str, engine: str | None = None) -> None:
    """Remove one or all of a witness's transcriptions, and the pages that are left with none. Decisions stay."""
    _delete_layouts(transaction, witness, engine, None)
    _follow_layouts(transaction, witness)


def _delete_layouts(transaction: Transaction, witness: str, engine: str | None, names: Collection[str] | None) -> None:
    for label in ("Line", "Layout"):
        transaction.delete(label, **_where(witness, engine, names))


def _where(witness: str, engine: str | None, names: Collection[str] | None) -> dict[str, Any]:
    where = {"witness": witness, "engine": engine, "page": None if names is None else list(names)}
    return {field: value for field, value in where.items() if value is not None}


def _follow_layouts(transaction: Transaction, witness: str) -> None:
    """A Page is there while an engine has read it. It shows the default one's image, or else the first that has one."""
    layouts = transaction.select("Layout", ["engine", "page", "image", "width", "height"], witness=witness)
    rows: dict[str, Properties] = {}
    for _, name, *image in sorted(layouts, key=lambda row: (not row[2], row[0] != DEFAULT_ENGINE, row[0], row[1])):
        rows.setdefault(name, dict(zip(_PAGE, (page_id(witness, name), witness, name, *image), strict=True)))
    stored = {row[2]: dict(zip(_PAGE, row, strict=True)) for row in transaction.select("Page", _PAGE, witness=witness)}
    transaction.delete("Page", witness=witness, name=stored.keys() - rows.keys())
    transaction.update("Page", (row for name, row in rows.items() if name in stored and stored[name] != row))
    transaction.create("Page", new := [row for name, row in rows.items() if name not in stored])
    transaction.link("HAS_PAGE", ({"from": witness, "to": row["id"]} for row in new))


def _layout_row(witness: str, page: Page) -> Properties:
    regions = json.dumps([(region.id, region.type, format_points(region.polygon)) for region in page.regions])
    values = (page.name, page.engine, page.file, page.image, page.width, page.height, page.fingerprint, regions)
    return {"id": layout_id(witness, page.name, page.engine), "witness": witness} | dict(
        zip(_LAYOUT, values, strict=True)
    )


def _regions(stored: str) -> tuple[Region, ...]:
    return tuple(Region(name, kind, stored_points(points)) for name, kind, points in json.loads(stored))


def _line_rows(witness: str, page: Page) -> Iterator[Properties]:
    prefix = line_id(witness, page.name, page.engine, "")
    types = {region.id: region.type for region in page.regions}
    for number, line in enumerate(page.lines):
        yield {
            "id": prefix + line.id,
            "witness": witness,
            "page": page.name,
            "engine": page.engine,
            "name": line.id,
            "number": number,
            "htr": line.text,
            "confidences": line.confidences,
            "baseline": format_points(line.baseline),
            "polygon": format_points(line.polygon),
            "region": line.region,
            "region_type": types.get(line.region, ""),
            "type": line.type,
            "emissions": line.emissions,
        }


def _line_links(witness: str, page: Page) -> Iterator[Properties]:
    source, prefix = page_id(witness, page.name), line_id(witness, page.name, page.engine, "")
    return ({"from": source, "to": prefix + line.id} for line in page.lines)


def _escaped(name: str) -> str:
    return name.replace("%", "%25").replace("/", "%2F")
