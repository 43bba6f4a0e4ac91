"""Which lines the rounds may train on. This needs no Kraken."""

from functools import partial
from itertools import islice

from rek_graph import api
from rek_graph.pages.storage import store_pages
from rek_graph.recognition.material import gather
from rek_graph.recognition.rendering import rendered_lines


def test_a_line_that_changed_after_it_was_rejected_is_not_trained_on(embedded, tmp_path):
    api.sample.load(embedded, tmp_path / "sample")
    api.review.decide(embedded, "901/1r/l1", "reject")
    first, second = api.pages.read(embedded, "901")
    recut = [
        line._replace(text=line.text.replace("דבר", "דבד"), baseline=line.baseline[::-1]) if line.id == "l1" else line
        for line in first.lines
    ]
    embedded.write(partial(store_pages, witness="901", pages=[first._replace(lines=tuple(recut))]))
    align = gather(embedded, "901", api.pages.read(embedded, "901"), []).align
    truth = {line.line: line.truth for line in align([first, second]) if line.page == "1r"}
    assert not truth["l1"]
    assert truth["l2"].startswith("לאמר קום")


def test_lines_are_rendered_from_hebrew_alone_where_a_greek_book_is_loaded_too(embedded, tmp_path):
    api.sample.load(embedded, tmp_path / "sample")
    (tmp_path / "Eph.txt").write_text("".join(f"1:{n} {'ἐν ἀρχῇ ἦν ὁ λόγος ' * 9}\n" for n in range(1, 21)), "utf-8")
    api.text.load(embedded, tmp_path / "Eph.txt")
    words = gather(embedded, "901", api.pages.read(embedded, "901"), []).words
    assert sum(bool(line.text) for line in islice(rendered_lines(words, [], 48), 24)) >= 22
