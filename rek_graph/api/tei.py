"""Witnesses and the whole edition as TEI P5."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from rek_graph import files, outputs
from rek_graph.api.opening import open_graph
from rek_graph.edition import names
from rek_graph.edition.catalogue.reports import books_with_apparatus
from rek_graph.edition.readings.lemmas import hand_named
from rek_graph.edition.reference import storage as text
from rek_graph.edition.selection import EVERYTHING, Selection
from rek_graph.edition.testimony import storage as witnesses
from rek_graph.errors import RekError
from rek_graph.model.passage import Passage
from rek_graph.model.sigla import siglum_order
from rek_graph.pages import witness_texts as page_texts
from rek_graph.progress import track
from rek_graph.publish.tei import documents
from rek_graph.store.graph import Graph, Reader

WORDS_FOR_A_WORKER = 4_000_000
"""Witnesses times words. A worker holds the readings of so many at a time, and a smaller job needs no workers."""


class Exported(NamedTuple):
    """A witness's file, what it holds, and how many `stale` lines were left out of it."""

    witness: str
    file: Path
    books: int
    verses: int
    stale: int


class _Basis(NamedTuple):
    """What a witness's text is rebuilt from."""

    assume_complete: bool
    engine: str | None
    source: str | None


def document(
    graph: Graph,
    witness: str | int,
    passage: str | None = None,
    *,
    assume_complete: bool = False,
    engine: str | None = None,
    source: str | None = None,
) -> bytes:
    """One witness's TEI. `engine` chooses among transcriptions of its pages. With a `source`, only that counts."""
    basis = _Basis(assume_complete, engine, source and names.require_source(graph, source))
    return "".join(graph.read(partial(_one, witness, passage, basis)).pieces).encode()


def export(
    graph: Graph,
    witness: str | int | None,
    folder: files.StrPath,
    passage: str | None = None,
    *,
    assume_complete: bool = False,
    engine: str | None = None,
    force: bool = False,
    source: str | None = None,
) -> list[Exported]:
    """Write one witness to `folder/W.xml`, or if `witness` is None, every witness of which something is known."""
    wanted = witnesses.require_passage(graph, passage)
    basis = _Basis(assume_complete, engine, source and names.require_source(graph, source))
    with outputs.exporting(Path(folder), _about("the TEI", wanted, basis.source), force=force) as drafts:
        if witness is not None:
            found = graph.read(partial(_one, witness, passage, basis))
            exported = [_write(drafts, outputs.file_name(found.witness), found)]
        else:
            exported = _export_all(graph, drafts, wanted, basis)
    exported = [one._replace(file=Path(folder, one.file.name)) for one in exported]
    for one in exported:
        page_texts.warn_of_stale(one.witness, one.stale)
    return exported


def export_edition(
    graph: Graph,
    folder: files.StrPath,
    passage: str | None = None,
    *,
    hand: str = "present",
    assume_complete: bool = False,
    force: bool = False,
    source: str | None = None,
    selection: Selection = EVERYTHING,
) -> Path:
    """Write `folder/edition.xml`: the reference text with a positive apparatus in one hand.

    It has every witness and variant of the `selection`, and also `L` unless that is left out.
    """
    path, wanted = Path(folder, "edition.xml"), witnesses.require_passage(graph, passage)
    state = hand_named(selection.hand if hand == "present" else hand)
    source = (source := source or selection.source) and names.require_source(graph, source)
    selection = selection._replace(hand=state, source=source, leningrad=True)

    def write(reader: Reader) -> None:
        with outputs.replacing(path, _about(f"the {state.value} hand's edition", wanted, source), force=force) as file:
            file.writelines(map(str.encode, documents.edition_pieces(reader, wanted, selection, assume_complete)))

    graph.read(write)
    return path


def _about(kind: str, passage: Passage | None, source: str | None) -> str:
    return f"{kind} of {passage.name if passage else 'all books'}" + (f" according to {source}" if source else "")


def _one(witness: str | int, passage: str | None, basis: _Basis, reader: Reader) -> documents.Document:
    wanted, siglum = (
        witnesses.require_passage(reader, passage),
        witnesses.require_reported(reader, witness, basis.source),
    )
    if basis.engine:
        from rek_graph.pages.storage import choose_engine

        choose_engine(reader, siglum, basis.engine)
    if found := next(documents.witness_documents(reader, [siglum], wanted, *basis), None):
        return found
    raise RekError(page_texts.why_unknown(reader, siglum, passage))


def _export_all(graph: Graph, folder: Path, passage: Passage | None, basis: _Basis) -> list[Exported]:
    sigla = names.reported_by(graph, basis.source) if basis.source else witnesses.all_sigla(graph)
    loaded = text.require_text(graph)
    books = [passage.book] if passage else books_with_apparatus(graph, list(loaded))
    parts = math.ceil(len(sigla) * sum(loaded[book].words for book in books) / WORDS_FOR_A_WORKER)
    write = partial(_write_some, folder, outputs.file_names(sigla), passage, basis)
    if parts <= 1:
        exported = write(graph, sigla)
    else:
        from rek_graph.workers import CORES, in_workers

        parts = max(parts, CORES)
        done = in_workers(partial(_in_worker, write, graph.name), (sigla[at::parts] for at in range(parts)))
        exported = list(chain.from_iterable(track(done, "Writing", parts)))
        exported.sort(key=lambda one: siglum_order(one.witness))
    if not exported:
        raise RekError("no witness has any text; run `rek load apparatus` first")
    return exported


def _in_worker(
    write: Callable[[Graph, Sequence[str]], list[Exported]], address: str, sigla: Sequence[str]
) -> list[Exported]:
    with open_graph(address) as graph:
        return write(graph, sigla)


def _write_some(
    folder: Path, stems: dict[str, str], passage: Passage | None, basis: _Basis, graph: Graph, sigla: Sequence[str]
) -> list[Exported]:
    found = graph.read(lambda reader: documents.witness_documents(reader, sigla, passage, *basis))
    return [_write(folder, stems[one.witness], one) for one in found]


def _write(folder: Path, stem: str, found: documents.Document) -> Exported:
    path = folder / f"{stem}.xml"
    with path.open("wb") as file:
        file.writelines(map(str.encode, found.pieces))
    return Exported(found.witness, path, found.books, found.verses, found.stale)
