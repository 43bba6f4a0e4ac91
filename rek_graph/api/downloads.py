"""Downloading real texts and loading them."""

import logging
import tomllib
from collections.abc import Mapping
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from rek_graph.errors import RekError
from rek_graph.progress import track
from rek_graph.store.graph import Graph

log = logging.getLogger(__name__)


class Source(NamedTuple):
    """Files that come from one place under one set of terms. `role` is text or apparatus.

    `name` is that of the edition or source, where its files do not give one.
    """

    role: str
    title: str
    terms: str
    address: str
    files: Mapping[str, str]
    name: str | None = None


def sources(collection: str) -> list[Source]:
    """What the collection `megillot`, `wlc` or `sblgnt` downloads, and on what terms."""
    collections = tomllib.loads((files("rek_graph.loaders") / "downloads.toml").read_text("utf-8"))
    if collection.lower() not in collections:
        raise RekError(f"unknown collection {collection!r}; choose {' or '.join(collections)}")
    return [Source(**source) for source in collections[collection.lower()]]


def fetch(graph: Graph, collection: str, *, mirror: str | None = None, replace: bool = False) -> None:
    """Download a collection, or take it from the cache, and load it.

    A book that is loaded from another edition keeps that text unless `replace` is passed.
    `mirror` is the address of a folder that holds the same files.
    """
    from rek_graph import api
    from rek_graph.edition.reference.formats import read_text

    paths = {source.role: _download(source, mirror) for source in sources(collection)}
    names = {source.role: source.name for source in sources(collection)}
    editions = {} if replace else {book.id: book.edition for book in api.text.books(graph)}
    texts = []
    for path in paths["text"]:
        book = read_text(path)[0] if editions else None
        if book and editions.get(book.id, edition := names["text"] or book.edition) != edition:
            log.info("%s keeps its text from %s; --replace takes %s", book.id, editions[book.id], edition)
        else:
            texts.append(path)
    if texts:
        api.text.load(graph, texts, edition=names["text"], replace=replace)
    if "apparatus" in paths:
        api.apparatus.load(graph, paths["apparatus"], source=names["apparatus"])


def _download(source: Source, mirror: str | None) -> list[Path]:
    import pooch

    address = mirror.rstrip("/") + "/" if mirror else source.address
    cache = pooch.create(pooch.os_cache("rek-graph"), address, registry=dict(source.files), env="REK_CACHE")
    pooch.get_logger().setLevel(logging.ERROR)
    paths = []
    for name in track(source.files, "Downloading"):
        try:
            paths.append(Path(cache.fetch(name)))
        except (OSError, ValueError) as error:
            reason = " ".join(str(error).split())
            raise RekError(f"cannot download {name}, so nothing was loaded: {reason}") from error
    return paths
