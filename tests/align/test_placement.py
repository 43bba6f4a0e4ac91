import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rek_graph.model.alphabets import HEBREW
from rek_graph.model.positions import book_of, chapter_and_verse, verse_id
from rek_graph.pages.align.text import RunningText
from rek_graph.pages.align.verdicts import align_pages
from rek_graph.pages.formats.reading import read_page_files
from rek_graph.pages.page import Line, Page
from tests.align.scriptorium import line_at, manuscript, page_of, ruled, words_of

TARGUM = [  # invented, in the manner of a Targum
    "והוה ביומי נגיד נגודיא והוה כפנא",
    "תקיף בארעא דישראל ונפק גברא רבא",
    "ושום גברא אלימלך ושום אתתיה",
]


def aligned(pages, text):
    return [line.aligned for line in align_pages(pages, text)]


def chapter(reference, number):
    return [word for at, verse in reference.items() if chapter_and_verse(at)[0] == number for word in verse]


@pytest.mark.parametrize(("noise", "share"), [(0, 1), (0.1, 0.99), (0.25, 0.97), (0.5, 0.9)])
def test_noisy_lines_get_their_own_words(ruth, noise, share):
    lines = ruled(ruth.words)
    found = aligned(manuscript(lines, noise), ruth)
    assert sum(a == b for a, b in zip(found, lines, strict=True)) >= share * len(lines)


def test_a_line_names_its_verse_and_its_first_word_there(ruth):
    first, second, *_ = align_pages([page_of(ruled(ruth.words)[:5])], ruth)
    assert (verse_id(first.verse), first.offset, first.truth) == ("Ruth.1.1", 0, "ויהי בימי שפט השפטים ויהי רעב")
    assert (verse_id(second.verse), second.offset) == ("Ruth.1.1", 6)


def test_misbound_pages_align_as_they_would_in_order(ruth):
    pages = manuscript(ruled(ruth.words), 0.1)
    shuffled = random.Random(1).sample(pages, len(pages))
    assert sorted(align_pages(shuffled, ruth)) == sorted(align_pages(pages, ruth))


@pytest.mark.parametrize("geometry", [True, False])
def test_interleaved_columns_are_read_one_after_the_other(ruth, geometry):
    texts = ruled(ruth.words)[:40]
    right = [line_at(f"r{row}", text, row, 1200, 2100) for row, text in enumerate(texts[:20])]
    left = [line_at(f"l{row}", text, row) for row, text in enumerate(texts[20:])]
    lines = [line if geometry else Line(line.id, line.text) for pair in zip(left, right, strict=True) for line in pair]
    assert [line.truth for line in align_pages([Page("1r", tuple(lines))], ruth)] == [line.text for line in lines]


def test_half_lines_of_poetry_are_read_across_the_page(ruth):
    texts = ruled(ruth.words, 12)[:40]
    lines = [line_at(f"l{n}", text, n // 2, *[(700, 1100), (100, 500)][n % 2]) for n, text in enumerate(texts)]
    assert [line.truth for line in align_pages([Page("1r", tuple(lines))], ruth)] == texts


def test_the_pieces_of_a_split_line_are_read_from_the_right(ruth):
    lines = list(page_of(ruled(ruth.words)[:10]).lines)
    *start, last = lines[4].text.split()
    lines[4:5] = line_at("end", last, 4, 100, 240), line_at("start", " ".join(start), 4, 260, 1000)
    assert [line.truth for line in align_pages([Page("1r", tuple(lines))], ruth)] == [line.text for line in lines]


def test_masorah_is_not_text_even_where_it_quotes_the_page(ruth):
    texts = ruled(ruth.words)[:12]
    notes = ["ב חס וסימנהון " + " ".join(ruth.words[20:24]), "ל", "ג מל בקריא וכל דכות"]
    found = aligned([page_of([notes[0], *texts[:6], notes[1], *texts[6:], notes[2]])], ruth)
    assert found == ["", *texts[:6], "", *texts[6:], ""]


def test_targum_on_lines_of_its_own_is_passed_over(wlc, ruth):
    written = [(text, text) for verse in list(wlc("Ruth")["Ruth"].values())[:1] for text in ruled(verse)]
    for number, verse in enumerate(list(wlc("Ruth")["Ruth"].values())[1:9]):
        written += [(text, "") for text in TARGUM[: 2 + number % 2]] + [(text, text) for text in ruled(verse)]
    lines = align_pages([page_of([text for text, _ in written])], ruth)
    assert [line.truth for line in lines] == [truth for _, truth in written]


def test_a_line_that_shares_its_row_with_targum_is_not_truth(wlc, ruth):
    verses, aramaic = list(wlc("Ruth")["Ruth"].values())[:14], " ".join(TARGUM[:2]).split()
    texts = ruled([word for verse in verses for word in verse + aramaic])
    lines = align_pages(manuscript(texts, 0.03), ruth)
    pure = [f" {text} " in " ".join(["", *ruth.words, ""]) for text in texts]
    assert all(line.truth in ("", text * plain) for line, text, plain in zip(lines, texts, pure, strict=True))
    assert sum(bool(line.truth) for line in lines) >= 0.4 * sum(pure)


def test_each_offering_of_numbers_7_is_told_from_the_other_eleven(wlc):
    references = wlc("Num")
    lines = ruled(chapter(references["Num"], 7))
    found = align_pages(manuscript(lines, 0.1, rows=20), RunningText(references))
    assert [line.aligned for line in found] == lines
    assert [line.verse for line in found] == sorted(line.verse for line in found)


def test_psalm_18_is_told_from_2_samuel_22(wlc):
    references = wlc("2Sam", "Ps")
    text = RunningText(references)
    for book, number in (("2Sam", 22), ("Ps", 18)):
        found = align_pages(manuscript(ruled(chapter(references[book], number)), 0.1), text)
        assert {book_of(line.verse) for line in found} == {book}


def test_a_formula_alone_on_a_page_has_no_sure_place(wlc):
    (line,) = align_pages([page_of(["פר אחד בן בקר איל אחד כבש אחד בן שנתו"])], RunningText(wlc("Num")))
    assert (line.status, line.reason) == ("review", "the passage stands in several places")


def test_a_page_that_jumps_between_passages_keeps_both(ruth):
    lines = ruled(ruth.words)
    texts = lines[150:160] + lines[20:32]
    assert aligned([page_of(texts)], ruth) == texts


def test_a_leaf_that_was_scanned_twice_is_truth_twice(ruth):
    texts = ruled(ruth.words)[:20]
    assert [line.truth for line in align_pages([page_of(texts, "a"), page_of(texts, "b")], ruth)] == texts * 2


def test_a_book_in_one_file_and_a_chapter_on_one_line_are_placed(wlc, ruth):
    lines = ruled(ruth.words)
    assert aligned([Page("all", tuple(Line(f"l{n}", text) for n, text in enumerate(lines)))], ruth) == lines
    chapters = [" ".join(chapter(wlc("Ruth")["Ruth"], number)) for number in (1, 2)]
    assert aligned([page_of(chapters)], ruth) == chapters


def test_pages_of_another_book_are_never_truth(wlc, ruth):
    lines = align_pages(manuscript(ruled(words_of(wlc("Num")["Num"]))[:480], 0.05), ruth)
    assert not any(line.truth for line in lines)
    assert sum(line.status == "unplaced" for line in lines) >= 0.99 * len(lines)


def test_real_pages_of_job_get_the_lines_that_were_recorded_for_them(corpus, wlc):
    text, pages = RunningText(wlc("Job", "Ps")), read_page_files(corpus / "cam1753" / "htr")
    job = " ".join(text.words)
    known = read_page_files(corpus / "cam1753" / "truth")
    truth = {(page.name, line.baseline): line.text for page in known for line in page.lines if line.text in job}
    wanted = [truth.get((page.name, line.baseline)) for page in pages for line in page.lines]
    lines = align_pages(pages, text)
    pairs = [(line, text) for line, text in zip(lines, wanted, strict=True) if text]
    assert sum(line.aligned == text for line, text in pairs) >= 0.95 * len(pairs)
    # The recorded lines have an edition's words, and the page spells one of them more fully.
    assert all(line.truth in ("", text, text.replace("ואחתי", "ואחותי")) for line, text in pairs)
    assert sum(bool(line.truth) for line, _ in pairs) >= 0.65 * len(pairs)
    assert {"ואחותי", "הלוא"} <= {word for line in lines for word in line.best.split()}


points = st.lists(st.tuples(st.integers(0, 2000), st.integers(0, 2000)), max_size=5).map(tuple)


@given(data=st.data())
def test_any_page_gives_a_row_for_each_line_and_only_words_of_the_text(ruth, data):
    start = data.draw(st.sampled_from([0, 50, 195]))
    texts = st.sampled_from(ruled(ruth.words)[start : start + 8]) | st.text(HEBREW.letters + " '\u05b8a\n", max_size=30)
    cuts = st.tuples(texts, st.integers(0, 6), st.integers(20, 40)).map(lambda cut: cut[0][cut[1] : cut[2]])
    drawn = data.draw(st.lists(st.lists(st.tuples(cuts, points, points), max_size=8), max_size=3))
    pages = [
        Page(f"p{number}", tuple(Line(f"l{n}", text, (), *shape) for n, (text, *shape) in enumerate(lines)))
        for number, lines in enumerate(drawn)
    ]
    lines = align_pages(pages, ruth)
    assert [line.htr for line in lines] == [line.text for page in pages for line in page.lines]
    for line in filter(lambda line: line.verse, lines):
        at, words = ruth.verse_starts[line.verse] + line.offset, line.aligned.split()
        assert ruth.words[at : at + len(words)] == words
    assert all(bool(line.truth) == (line.status == "accepted") != bool(line.reason) for line in lines)
