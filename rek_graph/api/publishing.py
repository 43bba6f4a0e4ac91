"""The critical edition of a passage, as PDF, LaTeX, TEI or a static site."""

import shutil
from functools import partial
from pathlib import Path

from rek_graph import files, outputs
from rek_graph.edition.selection import EVERYTHING, Selection
from rek_graph.edition.testimony.storage import require_passage
from rek_graph.errors import RekError
from rek_graph.model.passage import parse_passage
from rek_graph.publish.critical import latex, pdf
from rek_graph.publish.critical.building import MAX_SIGLA, read_edition
from rek_graph.publish.site.writer import write_site
from rek_graph.publish.tei.documents import edition_pieces
from rek_graph.store.graph import Graph, Reader

FORMATS = {".pdf": "pdf", ".tex": "latex", ".xml": "tei", "": "site"}
"""The format that each ending of a name stands for."""


def export_edition(
    graph: Graph,
    out: files.StrPath,
    passage: str,
    selection: Selection = EVERYTHING,
    *,
    format: str | None = None,
    title: str = "",
    max_sigla: int = MAX_SIGLA,
    one_hand: bool = False,
    assume_complete: bool = False,
    force: bool = False,
) -> Path:
    """Write the editor's text with the selected apparatus. The name of `out` gives the `format`, unless that is given.

    The apparatus cites both hands, unless the selection asks for the first or `one_hand` is set; TEI has one hand.
    A list of more than `max_sigla` witnesses is shortened, unless that is 0. LaTeX gets its fonts beside it.
    A site is a folder, and its name needs no ending.
    """
    path, named = Path(out), FORMATS.get(Path(out).suffix.lower())
    named = None if format and named == "site" else named
    if (form := (format or named or "").lower()) not in FORMATS.values():
        raise RekError(f"name a folder, a .pdf, .tex or .xml file, or give --format {'|'.join(FORMATS.values())}")
    if named not in (None, form):
        raise RekError(f"{path.name} is no name for the format {form}")
    wanted = require_passage(graph, passage) or parse_passage(passage)
    about = f"the {'site' if form == 'site' else 'edition'} of {wanted.name}"
    if form == "site" and assume_complete:
        raise RekError("a site shows where each witness is unknown, so --assume-complete is not for it")
    outputs.check_replaceable(path / "index.html" if form == "site" else path, about, force=force)
    read = partial(read_edition, one_hand=one_hand, assume_complete=assume_complete, title=title, max_sigla=max_sigla)
    if form == "site":
        with outputs.exporting(path, about, force=force) as drafts:
            graph.read(lambda reader: write_site(reader, read(reader, wanted, selection), drafts, one_hand))
        return path

    def content(reader: Reader) -> bytes:
        if form == "tei":
            return "".join(edition_pieces(reader, wanted, selection, assume_complete, title, edited=True)).encode()
        edition = read(reader, wanted, selection)
        return pdf.as_pdf(edition) if form == "pdf" else latex.as_latex(edition).encode()

    written = graph.read(content)
    with outputs.exporting(path.parent, about, force=force) as drafts:
        (drafts / path.name).write_bytes(written)
        for font in latex.fonts_for(written.decode()) if form == "latex" else ():
            shutil.copyfile(font, drafts / font.name)
    return path
