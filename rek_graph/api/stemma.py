"""Comparing witnesses: the matrix of their readings, a tree of their similarity, and a passage's variant graph."""

import logging
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from rek_graph import files, outputs
from rek_graph.edition.reference.storage import read_references, require_text
from rek_graph.edition.selection import EVERYTHING, Selection, choose
from rek_graph.edition.testimony.storage import read_tradition, require_passage
from rek_graph.errors import RekError
from rek_graph.model.passage import Passage, parse_passage
from rek_graph.pictures import FORMS
from rek_graph.spreadsheets import csv_text
from rek_graph.store.graph import Graph, Reader
from rek_graph.study.collate.sources import read_text_files
from rek_graph.study.collate.table import collate
from rek_graph.study.collate.words import EXACT, Comparison
from rek_graph.study.kinship import drawing, tree
from rek_graph.study.kinship import variant_graph as variants
from rek_graph.study.kinship.distances import Square
from rek_graph.study.kinship.matrix import Matrix, as_csv, as_nexus, rarest_last
from rek_graph.study.kinship.tabulation import Evidenced, read_evidenced, tabulate
from rek_graph.study.kinship.texts import tabulate_texts
from rek_graph.study.kinship.tree import CAUTION, FEWEST_PLACES, Stemma
from rek_graph.study.kinship.variant_graph import VariantGraph

__all__ = [
    "CAUTION", "Comparison", "Matrix", "Stemma", "build", "matrix", "matrix_of_texts", "picture", "save",
    "save_matrix", "save_variant_graph", "variant_graph",
]  # fmt: skip

Witnesses = str | Iterable[str | int] | None
_log = logging.getLogger(__name__)


def matrix(
    graph: Graph,
    passages: str | Sequence[str] = (),
    witnesses: Witnesses = None,
    *,
    collated_only: bool = True,
    assume_complete: bool = False,
    selection: Selection = EVERYTHING,
    **words: Any,
) -> Matrix:
    """Each witness's reading at each place of variation, in some passages or in all the text.

    A witness that is only consulted now and then is cited where it differs and not where it agrees. `collated_only`
    leaves such citations out, since they would make it seem more distant than it is. A witness is unknown at a
    place where one of its words is doubtful; `doubtful` counts its doubtful variants all the same.
    The words of the `selection` may also be given by themselves, as in `hand="first"` or `spelling=False`.
    """
    texts = [passages] if isinstance(passages, str) else passages
    selection = _amended(selection, witnesses, words)

    def read(reader: Reader) -> Evidenced:
        wanted = [passage for text in texts if (passage := require_passage(reader, text))]
        wanted = wanted or list(map(parse_passage, require_text(reader)))
        return read_evidenced(reader, choose(reader, selection), wanted, assume_complete)

    testimony = graph.read(read)
    found = tabulate(testimony, collated_only=collated_only)
    if not found.places:
        hint = "; --assume-complete takes every silence as agreement" if testimony.testimonies else ""
        raise RekError(f"no {'collated ' * collated_only}witness has a variant there{hint * collated_only}")
    asked = testimony.chosen.witnesses if selection.witnesses else ()
    if unknown := [name for name in asked if name not in found.witnesses]:
        _log.warning("left out, as not %s there: %s", "collated" if collated_only else "known", ", ".join(unknown))
    doubts = "doubtful readings " + ("counted" if selection.doubtful else "unknown")
    assumed = "; every silence taken as agreement" * assume_complete
    books = list(dict.fromkeys(place.at.partition(".")[0] for place in found.places))
    which = "" if any(texts) else f"{', '.join(books) if len(books) < 7 else f'{len(books)} books'}; "
    return rarest_last(found)._replace(
        subject=", ".join(sorted({parse_passage(text).name for text in texts if text})) or "all books",
        counted=f" ({which}{selection.describe()}; {doubts}{assumed})",
        absent=unknown,
    )


def matrix_of_texts(paths: files.Paths, comparison: Comparison = EXACT) -> Matrix:
    """The matrix of plain texts in any language, each named by its file. They are collated first."""
    texts = read_text_files(paths)
    if len(texts) > tree.MAX_WITNESSES:
        raise RekError(f"a matrix or tree takes up to {tree.MAX_WITNESSES} texts, not {len(texts):,}")
    found = tabulate_texts(collate(texts, comparison))
    if not found.places:
        raise RekError("the texts do not differ")
    return rarest_last(found)._replace(counted=" (each differing word or gap is a place)")


def build(readings: Matrix, min_places: int = FEWEST_PLACES, *, support: bool = True) -> Stemma:
    """Kinship, families and a tree, of the witnesses of which every pair has `min_places` in common.

    Its `findings` hold the families and close pairs with their defining readings, and the changes of allegiance.
    Most of the time goes into the `support` of the tree's branches, which the findings do not need.
    """
    stemma = tree.build(readings, min_places, support)
    if stemma.left_out:
        _log.warning(
            "left out, with fewer than %d places in common with some other witness: %s",
            min_places,
            ", ".join(stemma.left_out),
        )
    return stemma._replace(subject=readings.subject)


def picture(stemma: Stemma, form: str = "svg", figure: str = "stemma") -> bytes:
    """The tree, or the figure of `kinship` or of `allegiance`, as `svg`, `pdf` or a `png` of 300 dpi."""
    return drawing.draw(stemma, form, figure)


def variant_graph(
    graph: Graph,
    passage: str,
    witnesses: Witnesses = None,
    *,
    assume_complete: bool = False,
    selection: Selection = EVERYTHING,
    **words: Any,
) -> VariantGraph:
    """A passage as a NetworkX graph of words, in which each witness's text is a walk."""
    selection = _amended(selection, witnesses, words)

    def read(reader: Reader) -> VariantGraph:
        wanted: Passage = require_passage(reader, passage) or parse_passage(passage)
        chosen, book = choose(reader, selection), wanted.book
        tradition = read_tradition(reader, chosen.witnesses, [book], assume_complete)
        reference = {at: words for at, words in read_references(reader, [book])[book].items() if wanted.holds(at)}
        texts = {name: own.verses(chosen.hand, wanted) for name in chosen.witnesses for own in tradition.books_of(name)}
        return variants.variant_graph(passage, reference, texts)

    return graph.read(read)


def save(stemma: Stemma, out: files.StrPath, *, force: bool = False, pictures: str = "svg") -> list[Path]:
    """Write the tree, the distances, the findings and their figures to a folder, or one such file.

    `pictures` is the form of a folder's figures. A single picture is the tree, unless it is named as another is.
    """
    path, found = Path(out), stemma.findings
    figure = path.stem if path.stem in drawing.FIGURES else "stemma"
    writers = {
        f".{pictures}": partial(picture, stemma, pictures),
        ".nwk": partial(tree.as_newick, stemma),
        ".graphml": partial(tree.as_graphml, stemma),
        ".csv": partial(_square, stemma, stemma.distances),
    }
    beside: dict[str, Callable[[], bytes]] = {
        "kinship.csv": partial(_square, stemma, found.kinship),
        "groups.csv": lambda: csv_text(*found.group_table()).encode(),
        "readings.csv": lambda: csv_text(*found.reading_table()).encode(),
        "allegiance.csv": lambda: csv_text(*found.allegiance_table()).encode(),
        **{f"{name}.{pictures}": partial(picture, stemma, pictures, name) for name in drawing.FIGURES[1:]},
    }
    others: dict[str, Callable[[], bytes]] = {f".{form}": partial(picture, stemma, form, figure) for form in FORMS}
    others |= {".newick": writers[".nwk"], ".tre": writers[".nwk"], ".csv": beside.get(path.name, writers[".csv"])}
    return _save(path, "stemma", writers, others, f"the stemma of {stemma.subject}", force, beside)


def save_matrix(readings: Matrix, out: files.StrPath, *, force: bool = False) -> list[Path]:
    """Write `.nex` and `.csv` to a folder, or one such file."""
    writers = {".nex": partial(as_nexus, readings), ".csv": partial(as_csv, readings)}
    return _save(Path(out), "matrix", writers, {".nexus": writers[".nex"]}, f"the matrix of {readings.subject}", force)


def save_variant_graph(found: VariantGraph, out: files.StrPath, *, force: bool = False) -> list[Path]:
    """Write `.graphml` and `.dot` to a folder, or one such file."""
    writers = {".graphml": partial(variants.as_graphml, found), ".dot": partial(variants.as_dot, found)}
    stem = outputs.file_name(".".join(found.name.replace(":", " ").split()))
    about = f"the variant graph of {parse_passage(found.name).name}"
    return _save(Path(out), stem, writers, {".gv": writers[".dot"]}, about, force)


def _amended(selection: Selection, witnesses: Witnesses, words: Mapping[str, Any]) -> Selection:
    return selection._replace(witnesses=witnesses or selection.witnesses, **words)


def _square(stemma: Stemma, values: Square) -> bytes:
    rows = ([name, *row] for name, row in zip(stemma.witnesses, values.astype(float).round(6).tolist(), strict=True))
    return csv_text(["witness", *stemma.witnesses], rows).encode()


def _save(
    out: Path,
    stem: str,
    writers: Mapping[str, Callable[[], bytes]],
    others: Mapping[str, Callable[[], bytes]],
    about: str,
    force: bool,
    beside: Mapping[str, Callable[[], bytes]] | None = None,
) -> list[Path]:
    every, suffix = {**writers, **others}, out.suffix.lower()
    if out.is_dir() or not suffix[1:].isalpha():
        contents = {out / (stem + ending): write() for ending, write in writers.items()}
        contents |= {out / name: write() for name, write in (beside or {}).items()}
    elif suffix in every:
        contents = {out: every[suffix]()}
    else:
        raise RekError(f"cannot write {suffix}; name a folder, or a file that ends in {', '.join(every)}")
    with outputs.exporting(next(iter(contents)).parent, about, force=force) as drafts:
        for path, content in contents.items():
            (drafts / path.name).write_bytes(content)
    return list(contents)
