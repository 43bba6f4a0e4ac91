import random

import pytest

from rek_graph.edition.readings.lemmas import Certainty, Kind
from rek_graph.edition.testimony.book import Base, WitnessBook
from rek_graph.edition.testimony.changes import Change
from rek_graph.edition.witness import COMPLETE
from rek_graph.model.positions import position
from rek_graph.pages.align.rivals import rivals_from
from rek_graph.pages.align.text import RunningText
from rek_graph.pages.align.verdicts import align_pages
from rek_graph.pages.geometry import Box
from tests.align.scriptorium import copied, line_at, manuscript, page_of, ruled

SECOND = "בארץ וילך איש מבית לחם יהודה"
"""The second line of Ruth. The third begins with לגור."""


def first_page(text, **changed):
    page = page_of(ruled(text.words)[:20])
    assert page.lines[1].text == SECOND
    lines = [changed.get(line.id, line) for line in page.lines]
    return page._replace(lines=tuple(line_at(f"l{n}", x, n) if isinstance(x, str) else x for n, x in enumerate(lines)))


def among_noise(text, read, confidences=(), rivals=(), rated=False):
    """The verdict on the second line, in a manuscript that is otherwise read with 10% noise."""
    first, *rest = manuscript(ruled(text.words), 0.1, rated=rated)
    lines = (first.lines[0], line_at("l1", read, 1, confidences=confidences), *first.lines[2:])
    return align_pages([first._replace(lines=lines), *rest], text, lambda books: rivals_from(rivals))[1]


def witness(wlc, word, certainty):
    """Ruth with another fifth word in the second line."""
    at, references = position("Ruth", 1, 1, 11), wlc("Ruth")
    change = Change(at, at + 1, "Ruth.1.1#1.1", Kind.SUBSTITUTION, word, certainty=certainty)
    return RunningText(references, [WitnessBook("901", Base("Ruth", references["Ruth"]), [change], COMPLETE)])


@pytest.mark.parametrize(
    "written",
    [
        "בארץ ויילך איש מבית לחם יהודה",
        "בארץ וילך אש מבית לחם יהודה",
        "בארץ וילך איש בבית לחם יהודה",
        "בארץ וילך האיש מבית לחם יהודה",
        "בארץ וילך איש מבית לחמק יהודה",
        "בארץ וילך איש מביתלחם יהודה",
        "בארץ וילך מבית לחם יהודה",
        "בארץ וילך איש אחד מבית לחם יהודה",
        "בארץ איש וילך מבית לחם יהודה",
    ],
)
def test_the_only_difference_on_a_faultless_page_is_the_scribes(ruth, written):
    lines = align_pages([first_page(ruth, l1=written)], ruth)
    assert {line.line for line in lines if line.status != "accepted"} <= {"l1"}
    assert (lines[1].aligned, lines[1].best) == (SECOND, written)
    assert lines[1].truth in ("", written)


def test_the_same_letter_is_the_engines_where_it_errs_all_the_time(ruth):
    assert among_noise(ruth, "בארץ וילך איש מכית לחם יהודה").truth == SECOND


@pytest.mark.parametrize("read", ["בארץ וילך מבית לחם יהודה", "בארץ וילך איש מבית לחם ישראל"])
def test_a_whole_word_is_never_put_down_to_noise(ruth, read):
    assert among_noise(ruth, read).truth in ("", read)


def test_a_vowel_letter_that_the_engine_is_sure_of_is_the_scribes(ruth):
    read = "בארץ וילך איש מבית לחים יהודה"
    sure, unsure = ([value if at == 21 else 0.95 for at in range(len(read))] for value in (0.99, 0.3))
    assert among_noise(ruth, read, tuple(sure), rated=True).truth == read
    assert among_noise(ruth, read, tuple(unsure), rated=True).truth == SECOND


@pytest.mark.parametrize("rated", [True, False])
def test_a_scribe_with_many_variants_is_seldom_overwritten(wlc, rated):
    text = RunningText(wlc("Job"))
    written = ruled(copied(text.words, 0.04, random.Random(2)))
    lines = align_pages(manuscript(written, 0.03, rated=rated), text)
    accepted = [line.truth == truth for line, truth in zip(lines, written, strict=True) if line.truth]
    assert accepted.count(False) <= (0.015 if rated else 0.03) * len(accepted)
    assert len(accepted) >= (0.6 if rated else 0.4) * len(written)


def test_a_form_that_other_witnesses_have_is_not_taken_for_a_misreading(ruth):
    at = position("Ruth", 1, 1, 10)
    line = among_noise(ruth, "בארץ וילך איש מכית לחם יהודה", rivals=[(at, at + 1, "מכית", 3)])
    assert line.best == "בארץ וילך איש מכית לחם יהודה"
    assert line.truth in ("", line.best)


def test_a_witness_gets_its_own_reading_unless_the_page_has_the_editions(wlc):
    text = witness(wlc, "לחום", Certainty.CERTAIN)
    assert among_noise(text, "בארץ וילך איש מבית לחום יהורה").truth == "בארץ וילך איש מבית לחום יהודה"
    assert among_noise(text, SECOND).best == SECOND


def test_a_doubtful_word_is_accepted_only_if_the_htr_reads_the_same(wlc):
    text = witness(wlc, "לחום", Certainty.DOUBTFUL)
    assert among_noise(text, "בארץ וילך איש מכית לחום יהודה").truth == "בארץ וילך איש מבית לחום יהודה"
    assert among_noise(text, "בארץ וילך איש מבית להום יהודה").reason == "doubtful in the apparatus: להום for לחום"


def test_points_accents_and_maqaf_are_no_difference(ruth):
    pointed = "בָּאָ֑רֶץ וַיֵּ֨לֶךְ אִ֜ישׁ מִבֵּ֧ית־לֶ֣חֶם יְהוּדָ֗ה׃"
    for confidences in ((), (0.9,) * len(pointed)):
        line = align_pages([first_page(ruth, l1=line_at("l1", pointed, 1, confidences=confidences))], ruth)[1]
        assert (line.htr, line.truth, line.edits) == (pointed, SECOND, 0)


@pytest.mark.parametrize("read", ["בארץ וילך איש מבית לחם", f"{SECOND} לגור בשדי"])
def test_neither_line_is_safe_if_words_between_them_are_lost_or_doubled(ruth, read):
    lines = align_pages([first_page(ruth, l1=read)], ruth)
    assert [line.line for line in lines if line.status == "review"] == ["l1", "l2"]


def test_a_word_lost_between_two_pages_makes_neither_safe(ruth):
    texts = ruled(ruth.words)[:40]
    texts[19] = texts[19].rpartition(" ")[0]
    lines = align_pages([page_of(texts[20:], "a"), page_of(texts[:20], "b")], ruth)
    assert [(line.page, line.line) for line in lines if line.status == "review"] == [("a", "l0"), ("b", "l19")]


@pytest.mark.parametrize(
    ("read", "left", "right"), [("בארץ וילך איש מבית לחם", 290, 1000), ("וילך איש מבית לחם יהודה", 100, 840)]
)
def test_a_clipped_word_is_accepted_with_a_polygon_that_holds_it(ruth, read, left, right):
    lines = align_pages([first_page(ruth, l1=line_at("l1", read, 1, left, right))], ruth)
    assert [line.truth for line in lines] == ruled(ruth.words)[:20]
    for shape in (lines[1].polygon, lines[1].baseline):
        assert 40 < Box.of(shape)[0] <= 100
        assert 1000 <= Box.of(shape)[2] < 1060
    assert Box.of(lines[1].polygon)[1::2] == (140, 220)
    assert [line.line for line in lines if line.polygon] == ["l1"]


def test_a_clipped_word_is_unsafe_if_both_lines_have_room_for_it(ruth):
    third = line_at("l2", ruled(ruth.words)[2], 2, 100, 900)
    page = first_page(ruth, l1=line_at("l1", "בארץ וילך איש מבית לחם", 1, 290, 1000), l2=third)
    assert [line.line for line in align_pages([page], ruth) if line.status == "review"] == ["l1", "l2"]


def test_a_line_that_the_segmenter_missed_costs_its_neighbours_nothing(ruth):
    page = first_page(ruth)
    assert all(line.truth for line in align_pages([page._replace(lines=page.lines[:5] + page.lines[6:])], ruth))


@pytest.mark.parametrize("rated", [True, False])
@pytest.mark.parametrize(("word", "habit"), [("יהוה", "ייי"), ("יהוה", "יקוק"), ("ויאמר", "ויאמ"), ("כי", "כיא")])
def test_a_word_that_the_scribe_always_writes_his_own_way_is_never_overwritten(ruth, word, habit, rated):
    written = ruled([habit if one == word else one for one in ruth.words])
    lines = align_pages(manuscript(written, 0.08, rated=rated), ruth)
    assert not [line for line in lines if word in line.truth.split() and word not in line.htr]
    assert sum(line.truth == text for line, text in zip(lines, written, strict=True)) > 0.7 * len(written)


def test_a_habit_is_known_again_in_a_word_that_stands_once(ruth):
    assert ruth.words.count("ויהוה") == 1
    written = ruled([word.replace("יהוה", "יקוה") for word in ruth.words])
    (line,) = [line for line in align_pages(manuscript(written, 0.08), ruth) if "ויהוה" in line.aligned]
    assert line.risk > 0.9


def test_a_letter_that_the_engine_misreads_in_every_word_is_no_habit(ruth):
    chance, written = random.Random(1), ruled(ruth.words)
    read = ["".join("ך" if letter == "ר" and chance.random() < 0.4 else letter for letter in text) for text in written]
    lines = align_pages(manuscript(read, 0.03), ruth)
    assert sum(line.truth == text for line, text in zip(lines, written, strict=True)) > 0.85 * len(written)


def test_a_prefix_before_the_same_letter_is_as_likely_as_any_other(ruth):
    doubled, other = (f"בארץ וילך איש מבית {prefix}לחם יהודה" for prefix in "לב")
    risks = [among_noise(ruth, read, (0.97,) * len(read), rated=True).risk for read in (doubled, other)]
    assert min(risks) > 0.5 * max(risks) > 0.05


@pytest.mark.parametrize(("other", "named"), [("12", "12"), ("Caput II", "Caput"), ("قال", "قال"), ("[...]", "[")])
def test_writing_that_is_not_hebrew_is_not_dropped_from_the_truth(ruth, other, named):
    assert among_noise(ruth, f"{SECOND} {other}").reason == f"not Hebrew: {named}"


@pytest.mark.parametrize("unread", ["...", "***", "- -", "מ?ית", "מ◦◦ת", "מב(ית)", "<מבית>", "⟦מבית⟧"])
def test_a_word_that_the_transcription_marks_as_unread_is_neither_omitted_nor_filled_in(ruth, unread):
    line = among_noise(ruth, SECOND.replace("מבית", unread))
    assert (line.truth, line.reason.partition(":")[0]) == ("", "not Hebrew")


def test_a_line_that_takes_in_a_letter_of_the_margin_is_not_accepted(ruth):
    read = f"{SECOND} ת"
    line = among_noise(ruth, read, (0.95,) * len(SECOND) + (0.3, 0.3), rated=True)
    assert (line.aligned, line.reason) == (SECOND, "other writing stands beside its last word")


def test_a_short_word_may_have_gone_unread_where_no_line_vouches_for_the_end(ruth):
    assert ruth.words[5:8] == ["רעב", "בארץ", "וילך"]
    start = ruled(ruth.words[6:])
    pages = manuscript(start, 0.1)
    pages[0] = pages[0]._replace(lines=(line_at("l0", start[0].replace("מבית", "מכית"), 0), *pages[0].lines[1:]))
    assert align_pages(pages, ruth)[0].reason == "its first word may be lost"


def test_a_garbled_first_line_of_a_column_gets_the_words_that_are_left_for_it(ruth):
    texts = ruled(ruth.words)[:40]
    garbled = "".join(letter if at % 3 == 0 or letter == " " else "ץ" for at, letter in enumerate(texts[20]))
    lines = align_pages([page_of(texts[:20], "a"), page_of([garbled, *texts[21:]], "b")], ruth)
    assert (lines[20].aligned, lines[20].status) == (texts[20], "review")


def test_a_fault_where_the_segmenter_split_a_line_may_be_a_letter_cut_in_two(ruth):
    first, *rest = manuscript(ruled(ruth.words), 0.1)
    pieces = line_at("a", "בארץ וילך איט", 1, 600, 1000), line_at("b", "מבית לחם יהודה", 1, 100, 595)
    lines = align_pages([first._replace(lines=(first.lines[0], *pieces, *first.lines[2:])), *rest], ruth)
    assert (lines[1].reason, lines[2].truth) == ("its last word is cut off", "מבית לחם יהודה")


@pytest.mark.parametrize("sign", ["..", " ..", ":", "\u05c3", "."])
def test_a_sof_pasuq_is_no_sign_of_unread_letters(ruth, sign):
    page = page_of(ruled(ruth.words)[:20])
    at = next(at for at, line in enumerate(page.lines) if "בניו" in line.text)
    text = page.lines[at].text
    (line,) = align_pages([first_page(ruth, **{f"l{at}": text.replace("בניו", f"בניו{sign}")})], ruth)[at : at + 1]
    assert line.truth == text


def test_two_dots_inside_a_verse_are_unread_letters(ruth):
    assert among_noise(ruth, SECOND.replace("מבית", "מבית ..")).reason == "not Hebrew: .."


@pytest.mark.parametrize(("words", "read"), [("איש מבית", "איש מכתי"), ("יהוה את עמו", "יהוח עמו")])
def test_a_misreading_hides_no_omission_or_exchange_of_letters_beside_it(ruth, words, read):
    texts = ruled(ruth.words)
    at = next(at for at, text in enumerate(texts[:24]) if words in text)
    first, *rest = manuscript(texts, 0.1)
    lines = (*first.lines[:at], line_at(f"l{at}", texts[at].replace(words, read), at), *first.lines[at + 1 :])
    assert align_pages([first._replace(lines=lines), *rest], ruth)[at].objection == "variant"
