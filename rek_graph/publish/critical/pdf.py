"""An edition as PDF, set by Typst. All its text reaches the template as data, so none of it can be taken for markup."""

import json
import logging
from pathlib import Path
from typing import cast

from rek_graph.model.books import alphabet_of
from rek_graph.model.positions import chapter_and_verse
from rek_graph.publish.critical import wording
from rek_graph.publish.critical.model import FONTS, CriticalEdition

_log = logging.getLogger(__name__)


def as_pdf(edition: CriticalEdition) -> bytes:
    """PDF/A, in the fonts that come with rek-graph and with Typst, whatever the system has."""
    import typst

    alphabet = alphabet_of(edition.passage.book)
    content = {
        "name": edition.title,
        "title": wording.authored(edition.title),
        "script": alphabet.id,
        "direction": alphabet.direction,
        "front": wording.front_matter(edition),
        "verses": [
            [*chapter_and_verse(verse.position), wording.verse_text(verse), wording.verse_notes(edition, verse)]
            for verse in edition.verses
        ],
    }
    compiler = typst.Compiler(
        str(Path(__file__).with_name("edition.typ")),
        font_paths=[str(FONTS)],
        ignore_system_fonts=True,
        sys_inputs={"edition": json.dumps(content, ensure_ascii=False)},
    )
    try:
        return cast(bytes, compiler.compile(format="pdf", pdf_standards="a-2b", pdf_tags=False))
    except typst.TypstError as error:  # PDF/A forbids the box that stands for a character which no font has
        _log.warning("some characters are printed as boxes: %s", error.message)
        return cast(bytes, compiler.compile(format="pdf", pdf_tags=False))
