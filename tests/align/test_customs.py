"""Fillers, abbreviations, divided words, the divine name, Targum and broken edges."""

import random
from itertools import pairwise

import pytest

from rek_graph.model.passage import parse_passage
from rek_graph.pages.align import typed
from rek_graph.pages.align.customs import Custom, Setting, meant
from rek_graph.pages.align.objections import Objection
from rek_graph.pages.align.text import RunningText
from rek_graph.pages.align.unplaced import why_unplaced
from rek_graph.pages.align.verdicts import align_pages
from rek_graph.pages.page import Line, Page
from tests.align.scriptorium import manuscript, page_of, ruled, words_of
from tests.align.test_verdicts import SECOND, among_noise, first_page


def plain_page(texts):
    return Page("1r", tuple(Line(f"l{row}", text) for row, text in enumerate(texts)))


def test_an_abbreviation_stays_in_the_truth_and_is_written_out_for_the_witness(ruth):
    line = among_noise(ruth, "בארץ וילך איש מבית לחם יהו׳")
    assert (line.truth, meant(line.written)) == ("בארץ וילך איש מבית לחם יהו", SECOND)
    assert among_noise(ruth, "בארץ וילך איש מבית לחם ישר׳").reason == "abbreviation: ישר"


@pytest.mark.parametrize("filler", ["ל", "לג", "לגו", "לגור"])
def test_a_line_filler_is_in_the_truth_and_not_in_the_witnesss_text(ruth, filler):
    _, line, following, *_ = align_pages([first_page(ruth, l1=f"{SECOND} {filler}")], ruth)
    assert (line.truth, line.aligned, meant(line.written)) == (f"{SECOND} {filler}", SECOND, SECOND)
    assert following.truth.startswith("לגור ")
    assert among_noise(ruth, f"בארץ וילך איש מבית לחם יהודח {filler}").best == f"{SECOND} {filler}"


def test_half_a_letter_after_a_filler_is_not_made_whole(ruth):
    written = ruled(ruth.words)[:20]
    filled = [f"{text} {below[:2]}" for text, below in pairwise(written)]
    line = align_pages([page_of([filled[0], f"{SECOND} לגי", *filled[2:]])], ruth)[1]
    assert (line.best, line.reason) == (f"{SECOND} לג", "line filler: לג")


def test_each_half_of_a_divided_word_is_the_truth_of_its_own_line(ruth):
    written = ruled(ruth.words)
    divided = [at for at in range(0, len(written) - 1, 5) if written[at + 1].index(" ") > 3]
    for at in divided:
        written[at : at + 2] = f"{written[at]} {written[at + 1][:2]}", written[at + 1][2:]
    lines = align_pages(manuscript(written, 0.03), ruth)
    halves = [at + below for at in divided for below in (0, 1)]
    assert all(lines[at].truth in ("", written[at]) for at in halves)
    assert sum(bool(lines[at].truth) for at in halves) > 0.7 * len(halves)
    exact = align_pages(manuscript(written), ruth)
    assert " ".join(meant(line.written) for line in exact).split() == ruth.words


@pytest.mark.parametrize("substitute", ["ייי", "יי", "ה", "יקוק"])
def test_a_substitute_for_the_divine_name_is_truth_and_stands_for_the_name(ruth, substitute):
    written = ruled([word.replace("יהוה", substitute) for word in ruth.words])
    lines = align_pages(manuscript(written, 0.03), ruth)
    named = [(line, text) for line, text in zip(lines, written, strict=True) if "יהוה" in line.aligned]
    assert all(line.truth in ("", text) for line, text in named)
    assert sum(line.truth == text and meant(line.written) == line.aligned for line, text in named) > 0.7 * len(named)


@pytest.mark.parametrize("noise", [0, 0.15])
def test_targum_after_each_verse_takes_no_hebrew_words(wlc, noise):
    """The Targum is invented: each verse again, with Aramaic endings, other words and glosses."""
    chance, words = random.Random(1), []
    for verse in list(wlc("Ruth")["Ruth"].values())[:40]:
        echo = (chance.choice([word, word + "א", "ד" + word, "קדמוהי", "ית", "בגין כן"]) for word in verse)
        words += [*verse, *(f"{word}." for words in echo for word in words.split())]
    marked = ruled(words, 18)
    pages = manuscript([text.replace(".", "") for text in marked], noise)
    lines = list(zip(align_pages(pages, RunningText(wlc("Ruth", "Jonah"))), marked, strict=True))
    assert not [text for line, text in lines if line.truth and "." in text]
    hebrew = [line.aligned == text for line, text in lines if "." not in text]
    aramaic = [line.status == "unplaced" for line, text in lines if text.count(".") == len(text.split())]
    assert min(sum(hebrew) / len(hebrew), sum(aramaic) / len(aramaic)) >= 0.95
    shared = [line for line, text in lines if 0 < text.count(".") < len(text.split())]
    assert sum(line.objection is Objection.TARGUM for line in shared) >= 0.95 * len(shared)


@pytest.mark.parametrize("drawn", [False, True])
@pytest.mark.parametrize("noise", [0, 0.05])
def test_truth_has_no_letter_that_a_broken_edge_lacks(ruth, noise, drawn):
    lost = [0, 0, 1, 2, 3, 5, 2, 1, 0, 0, 0, 0]
    written = [text[letters:].strip() for text, letters in zip(ruled(ruth.words[500:]), lost, strict=False)]
    (page,) = manuscript(written, noise)
    if drawn:
        shortened = [
            line._replace(baseline=(line.baseline[0], (1000 - 30 * letters, line.baseline[1][1])), polygon=())
            for line, letters in zip(page.lines, lost, strict=True)
        ]
    page = page._replace(lines=tuple(shortened)) if drawn else plain_page([line.text for line in page.lines])
    lines = align_pages([page], ruth)
    assert all(line.truth in ("", text) for line, text in zip(lines, written, strict=True))
    assert any(line.truth for line in lines)
    assert drawn or noise or [line.best for line in lines] == written


def test_a_passage_decides_between_places_that_have_the_same_words(wlc):
    text = RunningText(wlc("Ezra", "2Chr"))
    page = page_of(ruled(words_of(wlc("Ezra")["Ezra"])[25:48], 18))
    for passage in ("Ezra 1", "2Chr 36"):
        lines = align_pages([page], text, passages=[parse_passage(passage)])
        assert all(parse_passage(passage).holds(line.verse) for line in lines)


@pytest.mark.parametrize(
    ("turn", "said"),
    [(lambda text: text[::-1], "letters are in visual"), (lambda text: " ".join(text.split()[::-1]), "words are in")],
)
def test_lines_in_visual_order_are_said_to_be_so(ruth, turn, said):
    pages = [plain_page(map(turn, ruled(ruth.words)[:20]))]
    message = why_unplaced(pages, align_pages(pages, ruth), ruth)
    assert said in message


def test_short_lines_outside_the_passage_are_not_said_to_be_in_visual_order(ruth):
    pages = [plain_page(ruled(ruth.words, 6)[:60])]
    lines = align_pages(pages, ruth, passages=[parse_passage("Ruth 4")])
    message = why_unplaced(pages, lines, ruth, narrowed=True)
    assert "outside the passage" in message


def test_pages_of_a_book_that_is_not_loaded_are_named(wlc, ruth):
    pages = [page_of(ruled(ruth.words)[:20]), page_of(ruled(words_of(wlc("Num")["Num"]))[:20], "2r")]
    message = why_unplaced(pages, align_pages(pages, ruth), ruth)
    assert message.startswith("page 2r: in no loaded book (Ruth)")


@pytest.mark.parametrize(
    ("text", "truth", "customs"),
    [
        ("[ע]מר בַּשָּׂדֶה", "מר בשדה", ["broken", ""]),
        ("ע]מר בשד[ה", "מר בשד", ["broken", "broken"]),
        ("[עמר בש]דה", "דה", ["broken", "broken"]),
        ("[...] בשדה", "בשדה", ["broken", ""]),
        ("מר בשדה", "מר בשדה", ["broken", ""]),
        ("עמר בש(דה)", "עמר בש", ["", "abbreviation"]),
        ("עמר בש' {ו}", "עמר בש ו", ["", "abbreviation", "filler"]),
        ("עומר בשד", "עומר בשד", ["", ""]),
    ],
)
def test_a_bracketed_letter_is_not_truth_and_a_broken_word_is_no_variant(text, truth, customs):
    written = typed.written(text, ["עמר", "בשדה"], Setting("ושכחת", "ולא"))
    assert (typed.on_image(text), [one.custom for one in written]) == (truth, list(map(Custom, customs)))


@pytest.mark.parametrize("sign", ["-", "\u2013", ":", ".", ",", "\u05c3", "\u05c0", "|"])
def test_a_typed_sign_between_two_words_parts_them(sign):
    assert typed.on_image(f"ושכחת עמר{sign}בשדה") == "ושכחת עמר בשדה"
    assert typed.on_image(f"ἐν ἀρχῇ{sign}ἦν illeg. λόγος") == "ἐν ἀρχῇ ἦν λόγος"


@pytest.mark.parametrize(
    ("text", "truth"), [("י-ה-ו-ה א-להים", "יהוה אלהים"), ("[א]ל-יונה", "ל יונה"), ("דבר \u05f2", "דבר יי")]
)
def test_a_divine_name_that_is_typed_with_hyphens_or_a_ligature_stays_one_word(text, truth):
    assert typed.on_image(text) == truth


@pytest.mark.parametrize(
    ("word", "seen"),
    [
        *((f"ע{sign}ר", "ער") for sign in ("?", "*", "◦", "_", "..", "--", "x", "{{מ}}", "⟦מ⟧", "\u05af")),
        *((loss, "") for loss in ("?", "***", ". . .", "- -", "illegible", "⟦עמר⟧", "\uff3bעמר\uff3d")),
        *((doubted, "ער") for doubted in ("ער (?)", "⌈ער⌉", "†ער†", "ע/ר")),
        ("ס", "ס"),
    ],
)
def test_a_typed_loss_doubt_or_erasure_is_no_evidence(word, seen):
    text = f"ושכחת {word} בשדה"
    written = typed.written(text, ["ושכחת", "עמר", "בשדה"], Setting("בשדך", "לא"))
    assert typed.on_image(text).split() == f"ושכחת {seen} בשדה".split()
    assert [one.custom for one in written] == [Custom.PLAIN, Custom.BROKEN, Custom.PLAIN]


@pytest.mark.parametrize(
    ("text", "words"),
    [("ושכחת <<עמר>> בשדה", "ושכחת עמר בשדה"), ("וְשָׁכַחְתָּ עֹ\u05afמֶר", "ושכחת עמר"), ("quis est? ego", "quis est ego")],
)
def test_a_scribes_correction_the_masoras_circle_and_a_question_mark_cast_no_doubt(text, words):
    assert typed.written(text, words.split(), Setting()) == [(word, word, Custom.PLAIN) for word in words.split()]


@pytest.mark.parametrize(
    ("text", "words", "unknown"),
    [
        ("תחתיך נאם ייי", "תחתיך נאם יהוה", ""),
        ("תחתיך לייי נאם אדני", "תחתיך ליהוה נאם אדני", ""),
        ("תחתיך בכיי אדני", "תחתיך בכיי אדני", ""),
        ("תחתיך נאם אדני א", "תחתיך נאם אדני", ""),
        ("תחתיך נאם אדני ישי", "תחתיך נאם אדני ישי", "ישי"),
        ("תחתיך נאם אדני לנו", "תחתיך נאם אדני לנו", ""),
        ("תייך נאם אדני", "תחתיך נאם אדני", "תייך"),
        ("זוור תחתיך נאם אדני", "זוור תחתיך נאם אדני", "זוור"),
        ("תחתיך נאם אדו", "תחתיך נאם אדו", ""),
        ("תחתייך נאם אדוני", "תחתייך נאם אדוני", ""),
        ("תחתיך נאו' אדני", "תחתיך נאו אדני", "נאו"),
    ],
)
def test_a_custom_in_the_scribes_own_spelling_or_words_gives_the_witness_no_false_word(text, words, unknown):
    written = typed.written(text, ["תחתיך", "נאם", "אדני"], Setting("מזור", "ישאירו"))
    assert meant(written) == words
    assert " ".join(one.text for one in written if one.custom is Custom.BROKEN) == unknown


@pytest.mark.parametrize("noise", [0, 0.1])
def test_a_substitute_where_the_text_has_another_name_is_never_taken_for_that_name(wlc, noise):
    text = RunningText(wlc("Amos"))
    written = ruled(["ייי" if word in ("יהוה", "אדני") else word for word in text.words])
    lines = zip(align_pages(manuscript(written, noise), text), written, strict=True)
    exchanged = [(line, true) for line, true in lines if "אדני" in line.aligned.split()]
    assert all(line.truth in ("", true) for line, true in exchanged)
    assert sum(line.best == true for line, true in exchanged) > 0.6 * len(exchanged)
