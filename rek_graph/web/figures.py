"""Charts and trees, which a browser asks for after their page, since drawing takes longer than all the rest."""

import secrets
from collections.abc import Callable
from io import BytesIO

from flask import Response, current_app, send_file

from rek_graph.errors import RekError
from rek_graph.files import file_name
from rek_graph.pictures import FORMS
from rek_graph.web.visit import given

REMEMBERED = 8

Drawing = Callable[[], Response]


def remember(drawing: Drawing) -> str:
    """Keep what a page has worked out, so that its pictures show the same. Gives the `shown` of their addresses."""
    drawings, key = current_app.extensions.setdefault(__name__, {}), secrets.token_hex(4)
    drawings[key] = drawing
    for old in list(drawings)[:-REMEMBERED]:
        drawings.pop(old, None)
    return key


def remembered() -> Drawing | None:
    """What draws the picture that the address names, if that is still kept. If not, the view works it out again."""
    drawing: Drawing | None = current_app.extensions.get(__name__, {}).get(given("shown"))
    return drawing if given("format") else None


def picture(name: str, draw: Callable[[str], bytes]) -> Response:
    """A picture as a file, in the format that the address names."""
    if (form := given("format")) not in FORMS:
        raise RekError(f"a picture's format is one of {', '.join(FORMS)}")
    response = send_file(BytesIO(draw(form)), as_attachment=True, download_name=f"{file_name(name)}.{form}")
    response.headers["Content-Security-Policy"] = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"
    return response
