"""A collation as one HTML page that needs nothing else."""

from collections.abc import Iterator
from functools import lru_cache
from html import escape

from rek_graph.study.collate import layout
from rek_graph.study.collate.layout import blocks, look, order_note, written
from rek_graph.study.collate.table import Cell, Collation

_LINE_CHARACTERS = 84
_HEAD = f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Collation</title>
<style>
body {{ font: 16px system-ui, sans-serif; color: #1d1d1b; background: #fff; max-width: 70rem; margin: 2rem auto;
  padding: 0 1rem }}
h1 {{ font-size: 1.4rem }}
h2 {{ font-size: 1rem; margin: 1.6rem 0 .4rem }}
main {{ overflow-x: auto }}
table {{ border-collapse: collapse; margin-bottom: 1.1rem; break-inside: avoid }}
th, td {{ text-align: start; padding: .1rem .35rem; white-space: nowrap; border-bottom: 1px solid #e6e6e2 }}
th {{ color: #555; font-size: .85rem; padding-inline-end: 1rem }}
td {{ font: 1.2rem "SBL Hebrew", "Ezra SIL", "Times New Roman", "Taamey Frank CLM", serif }}
p span {{ padding: .15rem .5rem; display: inline-block }}
.differs {{ background: #ffe9a8 }}
.omits {{ background: #ffd5d0 }}
.moved {{ background: #cfe8ff }}
.unknown {{ background: #eee; color: #555 }}
</style>
<h1>Collation</h1>
<p><span class="differs">differs</span> <span class="omits">{layout.GAP_MARK} omits</span>
<span class="moved">{layout.MOVE_MARK} transposed</span> <span class="unknown">{layout.UNKNOWN_MARK} unknown</span>
<span>{layout.DOUBT_MARK} doubtful</span> <span>{layout.INFERENCE_MARK} inferred</span></p>
"""


def as_html(collation: Collation) -> Iterator[str]:
    """The page, table by table."""
    yield f'{_HEAD}<main dir="{"rtl" if collation.right_to_left else "ltr"}">\n'
    names = [f'<tr><th scope="row"><bdi>{escape(name)}</bdi></th>' for name in collation.witnesses]
    for label, places in collation.sections:
        if label:
            yield f"<h2><bdi>{escape(label)}</bdi></h2>\n"
        for order in collation.orders.get(label, ()):
            yield f'<p><bdi class="moved" dir="ltr">{escape(order_note(order))}</bdi></p>\n'
        for block, _ in blocks(places, _LINE_CHARACTERS):
            rows = zip(names, zip(*block, strict=True), strict=True)
            body = "".join(f"{name}{''.join(map(_cell, cells))}</tr>\n" for name, cells in rows)
            yield f'<table lang="">\n{body}</table>\n'
    yield "</main>\n</html>\n"


@lru_cache(maxsize=10_000)
def _cell(cell: Cell) -> str:
    kind = "" if look(cell) == "agrees" else f' class="{look(cell)}"'
    title = f' title="{cell.evidence}"' if cell.evidence else ""
    return f"<td{kind}{title}>{escape(written(cell))}</td>"
