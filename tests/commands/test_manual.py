"""The manual's commands and code run, and its generated pages are current."""

import re
from pathlib import Path

import pytest

from rek_graph import api
from tools.reference_pages import DOCS, pages

ROOT = DOCS.parent


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL)


def test_the_example_cypher_finds_something(graph, corpus):
    api.text.load(graph, corpus / "text/wlc/Ruth.xml")
    api.apparatus.load(graph, corpus / "kennicott/Ruth.txt")
    queries = blocks("graph.md", "cypher") + blocks("tutorial-cypher.md", "cypher")
    assert [bool(list(api.queries.cypher(graph, query).rows)) for query in queries] == [True] * 4


def test_the_python_example_runs(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    exec("".join(blocks("python.md", "python")), {})
    printed = capsys.readouterr().out
    assert "['החובל', 'וקרא']" in printed
    assert "'omits')]" in printed
    assert Path("tei/901.xml").exists()


@pytest.mark.parametrize("page", ["cli.md", "api.md", "schema.md"])
def test_generated_pages_are_current(page):
    assert (DOCS / page).read_text("utf-8") == pages()[page], "run `make docs`"


def test_every_option_that_the_manual_names_exists():
    reference = pages()["cli.md"]
    parameters = {f"--{one.name.replace('_', '-')}" for query in api.queries.named() for one in query.parameters}
    of_other_programs = {"--base-dir", "--detach", "--fragmentary-threshold", "--textequiv-level", "--wait"}
    known = set(re.findall(r"--[a-z][a-z-]*", reference)) | parameters | of_other_programs | {"--help"}
    for page in (ROOT / "README.md", *DOCS.glob("*.md")):
        if page.name != "measurements.md":  # which names the options of benchmarks
            assert set(re.findall(r"(?<![\w-])--[a-z][a-z-]*", page.read_text("utf-8"))) <= known, page.name


def test_every_link_leads_to_a_page_and_the_readme_lists_every_page():
    for page in (ROOT / "README.md", *DOCS.glob("*.md")):
        for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
            linked = page.parent / target if target else page
            assert linked.exists(), (page.name, target)
            if anchor:
                headings = re.findall(r"^#+ (.*)", linked.read_text("utf-8").lower(), re.MULTILINE)
                assert anchor in [re.sub(r"[^\w -]", "", one).replace(" ", "-") for one in headings], (
                    page.name,
                    anchor,
                )
    readme = (ROOT / "README.md").read_text("utf-8")
    assert [page.name for page in DOCS.glob("*.md") if f"docs/{page.name}" not in readme] == []
