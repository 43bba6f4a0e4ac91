"""Scoring transcriptions against ground truth."""

import logging
import os
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

from rek_graph import files, outputs
from rek_graph.edition.names import witness_named
from rek_graph.errors import RekError
from rek_graph.pages import storage as stored
from rek_graph.pages.evaluate.pages import pair_pages
from rek_graph.pages.evaluate.rates import Leniency
from rek_graph.pages.evaluate.scores import Evaluation, Method, score_engines
from rek_graph.pages.formats.reading import read_page_files
from rek_graph.pages.page import Page, page_order
from rek_graph.store.graph import Graph, Reader

__all__ = ["Evaluation", "Leniency", "Method", "evaluate_files", "evaluate_witness", "write_report"]

log = logging.getLogger(__name__)


def evaluate_files(
    truth: files.StrPath, htr: Iterable[files.StrPath], method: Method | None = None, *, vote: bool = False
) -> Evaluation:
    """Score transcriptions against the truth. Each is a file, a folder or a zip, in any format that can be loaded."""
    true_pages = read_page_files(truth)
    evaluation = score_engines(true_pages, _from_files(htr, true_pages), method or Method(), vote=vote)
    return evaluation._replace(truth=_label(Path(truth)))


def evaluate_witness(
    graph: Graph,
    witness: str,
    truth: files.StrPath,
    htr: Sequence[files.StrPath] = (),
    method: Method | None = None,
    *,
    vote: bool = False,
) -> Evaluation:
    """Score a witness's loaded transcriptions: those that `htr` names, or all.

    A name that is no engine's is taken as a path. The truth may also be `accepted`, the lines that an export would
    write, or `corrected`, those of them that a person decided on.
    """
    witness = witness_named(graph, witness)

    def read(reader: Reader) -> tuple[list[Page], dict[str, list[Page]]]:
        known = stored.engines(reader, witness) or [stored.choose_engine(reader, witness)]
        for name in map(str, (truth, *htr)):
            if name not in (*known, "accepted", "corrected") and not os.path.exists(name):
                raise RekError(f"{name} is neither a file nor a transcription of {witness} ({', '.join(known)})")
        true_pages = _truth(reader, witness, truth, known)
        names = htr or [engine for engine in known if engine != truth]
        engines = {str(name): stored.read_pages(reader, witness, str(name)) for name in names if name in known}
        return true_pages, engines | _from_files([name for name in names if name not in known], true_pages, engines)

    evaluation = score_engines(*graph.read(read), method or Method(), vote=vote)
    return evaluation._replace(truth=_label(Path(truth)))


def write_report(evaluation: Evaluation, path: files.StrPath, *, force: bool = False) -> None:
    """Write one HTML file with the rates, the confusions, and each engine's best, worst and a random page."""
    from rek_graph.pages.evaluate.report import html_report

    with outputs.replacing(Path(path), "a report of error rates", force=force) as file:
        file.write(html_report(evaluation).encode(errors="replace"))


def _truth(reader: Reader, witness: str, truth: files.StrPath, engines: Sequence[str]) -> list[Page]:
    if truth in engines:
        return stored.read_pages(reader, witness, str(truth))
    if truth not in ("accepted", "corrected"):
        return read_page_files(truth)
    from rek_graph.pages.truth import read_truth

    if truth == "accepted":
        log.warning("accepted lines are those that were read well, so these rates are lower than the pages' own")
    # Each page's truth comes from the engine that has most of it.
    pages = [page for engine in engines for page in read_truth(reader, witness, engine, decided=truth == "corrected")]
    if not pages:
        raise RekError(f"{witness} has no {truth} lines; see `rek align` and `rek review`")
    fullest = {page.name: page for page in sorted(pages, key=lambda page: len(page.lines))}
    return [fullest[name] for name in sorted(fullest, key=page_order)]


def _from_files(
    paths: Iterable[files.StrPath], truth: Sequence[Page], taken: Iterable[str] = ()
) -> dict[str, list[Page]]:
    read = {path: read_page_files(path) for path in sorted(set(map(Path, paths)))}
    loose = defaultdict(list)
    for path in read:
        if path.is_file() and len(read[path]) == 1:
            loose[path.parent].append(path)
    # `htr/*.xml` is one engine's pages, unless its files are readings of the same page.
    for folder, members in loose.items():
        pages = [page for path in members for page in read[path]]
        if len(pair_pages(truth, pages)) > 1 and folder not in read:
            read = {path: found for path, found in read.items() if path not in members} | {folder: pages}
    labels = [*map(_label, read), *taken]
    return {
        _label(path) if labels.count(_label(path)) == 1 else os.path.join(".", path): pages
        for path, pages in read.items()
    }


def _label(path: Path) -> str:
    return Path(os.path.abspath(path)).name
