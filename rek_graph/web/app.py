"""The site: its views, what it refuses, and how it reports a mistake."""

import secrets
from typing import TYPE_CHECKING, Any

from flask import Blueprint, Flask, Response, abort, current_app, render_template, request
from werkzeug.exceptions import HTTPException, SecurityError

from rek_graph.errors import DatabaseError, RekError
from rek_graph.publish.html import typography
from rek_graph.study.questions.parameters import SELECTION
from rek_graph.web import catalogue, editing, exploring, keeping, pages, review, seeking, visit, witnesses

if TYPE_CHECKING:
    from rek_graph.store.graph import Graph

MAX_REQUEST_BYTES = 400_000

HEADERS = {
    "Content-Security-Policy": "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self' data:; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "private, no-cache",  # a command may change the graph at any time
}
_APOLOGIES = {
    404: "there is nothing at this address",
    405: "this address belongs to a form; go back to the page that has it",
    413: "that is more text than a form can take",
    500: "this view failed, which is a fault in rek-graph; the terminal that runs `rek serve` has the details",
}


def create_app(graph: "Graph", author: str | None = None) -> Flask:
    """The workbench on an open graph. Decisions are signed by `author`, or else with the login name.

    It answers only those who know the secret in its `config["TOKEN"]`.
    """
    app = Flask(__name__)
    app.config.update(
        GRAPH=graph, AUTHOR=author, TRUSTED_HOSTS=["127.0.0.1", "localhost"], MAX_CONTENT_LENGTH=MAX_REQUEST_BYTES
    )
    app.config["TOKEN"] = secrets.token_urlsafe(24)
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}
    app.jinja_env.filters.update(typography.FILTERS)
    app.jinja_env.globals.update(here=visit.here, given=visit.given, SELECTION=SELECTION)
    app.jinja_env.globals.update(kept=keeping.kept, place_shown=keeping.place, caveat=seeking.caveat)
    app.url_defaults(keeping.keep)
    folders: dict[str, Any] = {"static_folder": "static", "template_folder": "templates"}
    app.register_blueprint(Blueprint("shared", typography.__name__, static_url_path="/shared", **folders))
    for area in (editing, catalogue, witnesses, pages, review, exploring):
        app.register_blueprint(area.views)
    app.before_request(_refuse_foreign_writes)
    app.before_request(_refuse_strangers)
    app.after_request(_with_headers)
    app.register_error_handler(SecurityError, _unknown_host)
    app.register_error_handler(HTTPException, _bad_request)
    app.register_error_handler(RekError, _mistake)
    return app


def _refuse_foreign_writes() -> None:
    if request.routing_exception:
        raise request.routing_exception
    if request.method == "POST" and request.origin != request.host_url.rstrip("/"):
        abort(403, "decisions are taken only from the workbench's own pages")


def _refuse_strangers() -> None:
    """Others on this computer can reach the port, but not the terminal that shows the secret."""
    secret = _is_secret(request.args.get("token", "")) or _is_secret(request.cookies.get(_cookie(), ""))
    if not secret and request.endpoint not in ("static", "shared.static"):
        abort(403, "open the whole address that `rek serve` has printed; it has a new secret each time that it starts")


def _is_secret(text: str) -> bool:
    return secrets.compare_digest(text.encode(), current_app.config["TOKEN"].encode())


def _cookie() -> str:
    """A browser shares cookies between ports, and two workbenches may run at once."""
    return f"rek-{request.environ['SERVER_PORT']}"


def _with_headers(response: Response) -> Response:
    own = response.headers.get("Content-Security-Policy")  # a picture's styles are in it
    response.headers.update(HEADERS | ({"Content-Security-Policy": own} if own else {}))
    if response.mimetype == "text/html":
        response.headers["Cache-Control"] = "no-store"  # so that Back shows what has been decided meanwhile
    if _is_secret(token := request.args.get("token", "")):
        response.set_cookie(_cookie(), token, httponly=True, samesite="Lax")
    return response


def _unknown_host(_: SecurityError) -> Response:
    return Response("The workbench answers only as 127.0.0.1 or localhost.\n", 400, mimetype="text/plain")


def _bad_request(error: HTTPException) -> tuple[str, int]:
    code = error.code or 400
    return render_template("message.html", message=_APOLOGIES.get(code, error.description)), code


def _mistake(error: RekError) -> tuple[str, int]:
    return render_template("message.html", message=str(error)), 503 if isinstance(error, DatabaseError) else 400
