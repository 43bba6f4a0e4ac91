"""Drawing with Matplotlib, so that the same data gives the same file."""

import io
import re
import threading
from collections.abc import Callable
from typing import TYPE_CHECKING

from rek_graph.errors import RekError

if TYPE_CHECKING:
    from matplotlib.axes import Axes

FORMS = ("svg", "png")
INK = "#33658a"
MOST_LABEL_CHARACTERS = 50

_DRAWING = threading.Lock()  # Matplotlib's settings are global, and the web pages draw in threads
_HEBREW = re.compile("[\u0590-\u05ff](?:[ *\u0590-\u05ff]*[\u0590-\u05ff])?")


def render(draw: Callable[["Axes"], None], width: float, height: float, form: str) -> bytes:
    """A picture of this many inches. An SVG holds its letters as shapes, so it needs no font."""
    if form not in FORMS:
        raise RekError("a picture's file name must end in .svg or .png")
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    content = io.BytesIO()
    with _DRAWING, rc_context({"font.size": 9, "svg.hashsalt": "rek", "text.parse_math": False}):
        figure = Figure(figsize=(width, height))
        draw(figure.add_subplot())
        dpi = min(150, 30_000 / height)  # a PNG's side is limited to 65,536 pixels
        figure.savefig(content, format=form, dpi=dpi, bbox_inches="tight", metadata={"Date": None})
    return content.getvalue()


def label(text: str) -> str:
    """Text cut to fit, whose parts run from left to right while each Hebrew phrase keeps its own direction."""
    shown = " ".join(text.split())
    if len(shown) > MOST_LABEL_CHARACTERS:
        shown = shown[: MOST_LABEL_CHARACTERS - 1] + "…"
    return _HEBREW.sub("\u200e\\g<0>\u200e", shown)
