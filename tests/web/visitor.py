"""Using the workbench as a browser without scripts does."""

from urllib.parse import urljoin

import lxml.html
from werkzeug.datastructures import MultiDict

from rek_graph.web.app import create_app

OWN = {"Origin": "http://localhost"}


class Shown:
    def __init__(self, response):
        self.address, self.arguments = response.request.url, response.request.args
        self.root = lxml.html.fromstring(response.text)
        self.text = " ".join(self.root.text_content().split())

    def of_class(self, name, within=""):
        """The text of each element of a class."""
        return self.texts(f"{within}//*[contains(concat(' ', @class, ' '), ' {name} ')]")

    def texts(self, path):
        return [" ".join(element.text_content().split()) for element in self.root.xpath(path)]

    def link(self, text):
        return urljoin(self.address, self.root.xpath("//a[contains(., $text)]/@href", text=text)[0])


class Visitor:
    def __init__(self, graph):
        self.graph, self.client = graph, create_app(graph, "tester").test_client()
        self.client.get("/", query_string={"token": self.client.application.config["TOKEN"]})

    def open(self, address, status=200, **parameters):
        response = self.client.get(address, query_string=parameters or None, follow_redirects=True)
        assert response.status_code == status, response.text
        return Shown(response)

    def press(self, shown, label, status=200, **typed):
        """Send the form of the first button with this label."""
        button = shown.root.xpath("//button[starts-with(., $label)]", label=label)[0]
        form = next(button.iterancestors("form"))
        fields = MultiDict({**dict(form.form_values()), button.get("name", "button"): button.get("value", ""), **typed})
        response = self.client.post(form.action or shown.address, data=fields, headers=OWN, follow_redirects=True)
        assert response.status_code == status, response.text
        return Shown(response)
