"""A collation as TEI, by parallel segmentation."""

from collections import defaultdict
from collections.abc import Iterator
from html import escape

from rek_graph import __version__
from rek_graph.edition.witness import Evidence
from rek_graph.study.collate.layout import order_note
from rek_graph.study.collate.table import Cell, CollatedPlace, Collation, State
from rek_graph.xmlfiles import xml_text

_UNSURE = (Evidence.DOUBTFUL, Evidence.INFERRED)
_OPENING = """<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0">
<teiHeader>
<fileDesc>
<titleStmt><title>Collation</title></titleStmt>
<publicationStmt><p>Unpublished.</p></publicationStmt>
<sourceDesc><listWit>
{witnesses}
</listWit></sourceDesc>
</fileDesc>
<encodingDesc>
<appInfo><application ident="rek-graph" version="{version}"><label>rek collate</label></application></appInfo>
<variantEncoding method="parallel-segmentation" location="internal"/>
</encodingDesc>
</teiHeader>
<text><body>
"""


def as_tei(collation: Collation) -> Iterator[str]:
    """Words that every witness has stand as text; each other place is an `app` that names every witness."""
    witnesses = (
        f'<witness xml:id="w{number}" n="{_safe(name)}">{_safe(name)}</witness>'
        for number, name in enumerate(collation.witnesses, 1)
    )
    yield _OPENING.format(witnesses="\n".join(witnesses), version=__version__)
    direction = ' style="direction: rtl"' if collation.right_to_left else ""
    for number, (label, places) in enumerate(collation.sections, 1):
        name = f' n="{_safe(label)}"' if label else ""
        for order in collation.orders.get(label, ()):
            witness = f"#w{collation.witnesses.index(order.witness) + 1}"
            yield f'<note type="verse-order"{name} corresp="{witness}">{_safe(order_note(order))}</note>\n'
        yield f"<ab{name}{direction}>"
        yield " ".join(_place(place, f"p{number}.", at) for at, place in enumerate(places, 1))
        yield "</ab>\n"
    yield "</body></text>\n</TEI>\n"


def _place(place: CollatedPlace, prefix: str, number: int) -> str:
    sigla = defaultdict(list)
    for witness, cell in enumerate(place, 1):
        sigla[cell if cell.evidence in _UNSURE else cell._replace(evidence=None)].append(f"#w{witness}")
    if len(sigla) == 1 and place[0].evidence is not Evidence.INFERRED:
        return _content(place[0])
    readings = sorted(sigla, key=lambda cell: (cell.reading is None, cell.reading, cell.text))
    return f'<app xml:id="{prefix}{number}">{"".join(_reading(cell, sigla[cell], prefix) for cell in readings)}</app>'


def _reading(cell: Cell, sigla: list[str], prefix: str) -> str:
    if cell.state is State.UNKNOWN:
        attributes = 'type="lac"'
    elif cell.moved is None:
        attributes = f'n="{cell.reading}"'
    else:
        attributes = f'n="{cell.reading}" type="transposition" corresp="#{prefix}{cell.moved + 1}"'
    if cell.evidence is Evidence.DOUBTFUL and not cell.text:
        attributes += ' cert="low"'
    elif cell.evidence is Evidence.INFERRED:
        attributes += ' cert="medium"'
    return f'<rdg wit="{" ".join(sigla)}" {attributes}>{_content(cell)}</rdg>'


def _content(cell: Cell) -> str:
    if cell.state is State.UNKNOWN and not cell.text:
        return '<gap reason="unknown"/>'
    text = _safe(cell.text)
    return f"<unclear>{text}</unclear>" if text and cell.evidence is Evidence.DOUBTFUL else text


def _safe(text: str) -> str:
    return escape(xml_text(text))
