"""Serving the workbench to this computer alone."""

import logging
import mimetypes
import socket
from collections.abc import Callable
from typing import TYPE_CHECKING

import waitress

from rek_graph.errors import RekError
from rek_graph.web.app import MAX_REQUEST_BYTES, create_app

if TYPE_CHECKING:
    from rek_graph.store.graph import Graph

LOOPBACK = "127.0.0.1"


def serve(graph: "Graph", port: int, author: str | None, announce: Callable[[str], object]) -> None:
    """Answer until Ctrl-C. `announce` is given the address once it can be opened; port 0 takes any free one."""
    graph.revision()  # a database that cannot be opened is reported here, not in the browser
    try:
        listener = socket.create_server((LOOPBACK, port))
    except OSError as error:
        reason = error.strerror and error.strerror.partition(" (")[0].lower()
        raise RekError(f"cannot listen on port {port}: {reason}; choose another with --port") from error
    logging.getLogger("waitress").setLevel(logging.ERROR)  # it warns whenever a request has to wait
    for ending, kind in ((".js", "text/javascript"), (".css", "text/css")):
        mimetypes.add_type(kind, ending)  # the registry of Windows may say otherwise, and the browser would refuse them
    with listener:
        # A body somewhat over the limit is let through, so that the site can say what is wrong.
        limits = {"max_request_body_size": 10 * MAX_REQUEST_BYTES}
        app = create_app(graph, author)
        server = waitress.create_server(app, sockets=[listener], **limits)
        announce(f"http://{LOOPBACK}:{listener.getsockname()[1]}/?token={app.config['TOKEN']}")
        server.run()
