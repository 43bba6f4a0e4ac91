"""Loading the bundled sample in tests."""

import zipfile

from rek_graph import api
from rek_graph.api.sample import SAMPLE


def load_edition(graph):
    api.sample.load_edition(graph, SAMPLE)
    return graph


def load_all(graph):
    api.sample.load(graph, SAMPLE)
    return graph


def verse(graph, witness, passage, **options):
    (found,) = api.witnesses.reconstruct(graph, witness, passage, **options)
    return found


def contents(graph, folder):
    """Everything in the graph, by the tables of its dump."""
    api.backup.dump(graph, folder / "contents.zip")
    with zipfile.ZipFile(folder / "contents.zip") as dump:
        return {name: dump.read(name).decode() for name in dump.namelist()}


def edited(folder, kind, old, new):
    """A copy of the sample's text or apparatus with one change."""
    source = (SAMPLE / kind / "Jonah.txt").read_text("utf-8").replace("\u200e", "")
    assert old in source
    (folder / kind).mkdir(exist_ok=True)
    (folder / kind / "Jonah.txt").write_text(source.replace(old, new), "utf-8")
    return folder / kind
