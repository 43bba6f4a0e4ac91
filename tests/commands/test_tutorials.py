"""The tutorials run as they are written, and what they say of the results is so."""

import re
import shlex
import shutil
from importlib.util import find_spec
from pathlib import Path

import pypdfium2
import pytest
from lxml import etree

from tests.commands.test_manual import blocks
from tests.needs import need

ONLY_WRITE = (["export", "edition"], ["dump"])


@pytest.fixture
def follow(rek, mirror):
    """Runs a tutorial's commands, and gives a function that finds the rows of the one that begins with some words."""

    def tutorial(page):
        printed = {}
        for line in "".join(blocks(page, "sh")).splitlines():
            words = shlex.split(line)[1:]
            words += ["--mirror", mirror.address] if words[0] == "fetch" else []
            words += [] if any(words[: len(one)] == one for one in ONLY_WRITE) else ["--format", "tsv"]
            printed[line] = rek(*words).rows
        return lambda start: next(rows for line, rows in printed.items() if line.startswith(f"rek {start}"))

    return tutorial


def test_from_scans_to_ground_truth(follow, corpus):
    need(find_spec("kraken"), "the extra htr is not installed")
    manuscript = corpus / "manuscripts/K37"
    shutil.copytree(manuscript / "images", "scans", copy_function=shutil.copyfile)
    rows_of = follow("tutorial-scans.md")

    lines = rows_of("align")
    assert (len(lines), lines[0]["verse"], lines[-1]["verse"]) == (44, "Ps.3.4", "Ps.7.6")
    assert "עדקי" in lines[6]["htr"]
    assert "צדקי" in lines[6]["best"]
    assert "שכנתי" in lines[1]["htr"]
    assert "תפילתי" in lines[7]["htr"]
    accepted = [line for line in lines if line["status"] == "accepted"]
    assert 14 <= len(accepted) <= 22
    assert all(line["reason"] for line in lines if line not in accepted)
    assert ("Ps.5.5.7", "לא", "ולא") in [(row["token"], row["expected"], row["read"]) for row in rows_of("audit")]

    exported = [
        " ".join(word.get("CONTENT") for word in line.iter("{*}String"))
        for file in Path("truth").glob("*.xml")
        for line in etree.parse(file).iter("{*}TextLine")
    ]
    assert len(exported) == len({line["page"] + line["line"] for line in (*accepted, lines[1], lines[7])})
    labels = "".join(file.read_text("utf-8") for file in (manuscript / "truth").iterdir())
    # The labels have ייי for any substitute of the divine name, and fillers in braces.
    assert set(exported) <= set(re.sub(r" \{.*", "", labels).replace("ייי", "יי").splitlines())


def test_from_apparatus_to_edition(follow):
    rows_of = follow("tutorial-edition.md")
    first = rows_of("reconstruct 18")[0]
    assert "לגור בשדה מואב" in first["text"]
    assert first["status"] == "collated"
    word = rows_of("explain")[13]
    assert (word["word"], word["reference"]) == ("בשדה", "בשדי")
    assert "primo 3, 95" in word["entry"]
    assert ("Ruth.2.11#6", "לי 109, 187.") in [(row["item"], row["text"]) for row in rows_of("review --passage")]
    assert "הגד הגד כל" in rows_of("reconstruct 109")[0]["text"]

    with pypdfium2.PdfDocument("ruth.pdf") as pdf:
        text = " ".join(" ".join(page.get_textpage().get_text_range() for page in pdf).split())
    assert "singular" in text
    assert "Ref." in text
    assert Path("tei/18.xml").exists()
    assert Path("backup.zip").exists()


def test_a_question_in_cypher(follow, rek, mirror):
    rek("fetch", "megillot", "--mirror", mirror.address)
    cited, testified, known = (
        {tuple(row.values()) for row in rek("cypher", query, "--format", "tsv").rows}
        for query in blocks("tutorial-cypher.md", "cypher")
    )
    assert cited == {("both", "32"), ("first", "10")}
    assert testified == {("both", "attested", "32"), ("first", "attested", "8"), ("first", "doubtful", "2")}
    assert 95 <= int(known.pop()[0]) <= 105

    rows_of = follow("tutorial-cypher.md")
    assert ("בשדה", "32") in [(row["reading"], row["number"]) for row in rows_of("query who-reads-what")]
    assert Path("chapters.svg").exists()
