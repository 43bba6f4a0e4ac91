"""The list of witnesses."""

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

from rek_graph import api
from rek_graph.web.visit import graph

views = Blueprint("catalogue", __name__)


@views.get("/witnesses")
def listed() -> ResponseReturnValue:
    """Every witness."""
    return render_template("catalogue.html", listings=api.workbench.listings(graph()))
