"""Answers that take a while: kept for the same view in another order, for its next part, and for its pictures."""

from collections.abc import Callable
from io import BytesIO
from typing import Any, TypeVar, cast

from flask import Response, current_app, send_file

from rek_graph.errors import RekError
from rek_graph.outputs import file_name
from rek_graph.pictures import FORMS
from rek_graph.web.visit import given, graph

REMEMBERED = 8

T = TypeVar("T")


def remembered(ask: Callable[..., T], *arguments: Any, **options: Any) -> T:
    """What the graph answers. A plain address always asks anew, and so does any after a write."""
    answers = current_app.extensions.setdefault(__name__, {})
    key = graph().revision(), ask.__code__, repr((arguments, options))
    answer = answers.get(key) if any(map(given, ("sort", "from", "format"))) else None
    if answer is None:
        answer = answers[key] = ask(graph(), *arguments, **options)
    for old in list(answers)[:-REMEMBERED]:
        answers.pop(old, None)
    return cast(T, answer)


def picture(name: str, draw: Callable[[str], bytes]) -> Response:
    """A picture as a file, in the format that the address names."""
    if (form := given("format")) not in FORMS:
        raise RekError(f"a picture's format is one of {', '.join(FORMS)}")
    response = send_file(BytesIO(draw(form)), as_attachment=True, download_name=f"{file_name(name)}.{form}")
    response.headers["Content-Security-Policy"] = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"
    return response
