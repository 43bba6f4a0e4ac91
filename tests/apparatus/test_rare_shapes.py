"""Invented entries on Ruth 1:1-5, in shapes that the three known books seldom or never have."""

import pytest

from rek_graph.edition.readings.lemmas import Hand, Kind, Place
from rek_graph.edition.testimony.book import Base, WitnessBook
from rek_graph.edition.witness import COMPLETE
from rek_graph.model.positions import position_of
from tests.apparatus.verses import REFERENCE, RUTH, anchored


def rebuilt(line, verse=5, hand=Hand.PRESENT, siglum=17):
    """A witness's verse, with its uncertain words in brackets."""
    book = WitnessBook(str(siglum), Base("Ruth", REFERENCE), anchored(line).changes(siglum), COMPLETE)
    words = book.verse(position_of(f"Ruth.1.{verse}"), hand).words
    return " ".join(f"[{word.text}]" if word.uncertain else word.text for word in words)


def verse_with(old, new, verse=5):
    assert old in RUTH[1, verse]
    return " ".join(RUTH[1, verse].replace(old, new, 1).split())


@pytest.mark.parametrize(
    ("entry", "old", "new"),
    [
        ("מחלון — ח et ל ∾ 17.", "מחלון", "מלחון"),
        ("מחלון — לח ∾ 17.", "מחלון", "מלחון"),
        ("מחלון et ותשאר ∾ 17.", "מחלון וכליון ותשאר", "[ותשאר] [וכליון] [מחלון]"),
        ("שניהם גם ∾ מחלון 17.", "גם שניהם מחלון", "[מחלון] [גם] [שניהם]"),
        ("מחלון — וכליון ∾ 17.", "מחלון וכליון", "[וכליון] [מחלון]"),
        ("מחלון — ומאישה ∾ 17.", "מחלון", "[ומאישה]"),
        ("מחלון — וכליון ‸ 17.", "שניהם מחלון וכליון", "[שניהם]"),
        ("מחלון — — האשה ‸ 17.", "מחלון וכליון ותשאר האשה", ""),
        ("מחלון --2-- האשה ‸ 17.", "מחלון וכליון ותשאר האשה", ""),
        ("מחלון --)2(-- האשה ‸ 17.", "מחלון וכליון ותשאר האשה", ""),
        ("וימותו — ו 1° ‸ 4 — 2° ‸ 17.", "וימותו", "וימתו"),
        ("וימותו 2° — ו ‸ 17.", "וימותו", "וימתו"),
        ("וימותו — ו °2 ‸ 17.", "וימותו", "וימתו"),
        ("מחלון מ — ‸ 17.", "מחלון", "חלון"),
        ("מחלון — מ major 4 ; ‸ 17.", "מחלון", "[חלון]"),
        ("מחלון — לן 17.", "מחלון", "[לן]"),
        ("מחלון — * 17.", "מחלון", "[מחלון]"),
        ("חלון 4 ; sup. ras. 17.", "מחלון", "חלון"),
        ("מחלן (primo מחילון) 17.", "מחלון", "[מחלן]"),
        ("מחלן sine punctis 17.", "מחלון", "מחלן"),
        ("מחלן 4, 650 B, 17.", "מחלון", "מחלן"),
        ("מחלן 17 — מח?ון 4.", "מחלון", "מחלן"),
        ("מחלן 4 — ותישאר 17.", "ותשאר", "ותישאר"),
        ("גם ‸ 4 שנהם 17.", "שניהם", "שנהם"),
        ("מחלן 4 אלימלך 17.", "מחלון", "[אלימלך]"),
        ("שני מן 17.", "משני", "מן שני"),
        ("וכליון ‸ 4.\tש ‸ 17.\tהאשה ‸ 4.", "ותשאר", "[ותאר]"),
        ("וכליון ‸ 4.\tבכתה 17.\tהאשה ‸ 4.", "ותשאר", "[בכתה]"),
        ("— מחלן 4 — מחילון 17.", "מחלון", "[מחילון]"),
        ("נם — וגם 17.", "גם", "[וגם]"),
        ("Com. ‸ 4 מחלן 17.", "מחלון", "מחלן"),
        ("Com. ‸ 4 — מחלן 17.", "מחלון", "מחלן"),
        ("spatium 4 — מחלן 17.", "מחלון", "מחלן"),
        ("גם ad fin. com. ‸ 4 — וגם 17.", "גם", "וגם"),
    ],
)
def test_the_present_text(entry, old, new):
    assert rebuilt(f"1:5. {entry}") == verse_with(old, new)


@pytest.mark.parametrize(
    ("entry", "first", "present"),
    [
        ("מחלון — ח et ן primo כ et ם 17.", "מכלום", "מחלון"),
        ("מחלון — ח primo כ 4 ; forte ה 17.", "[מהלון]", "מחלון"),
        ("מחלן (primo) 17.", "מחלן", "מחלון"),
        ("מחלן 4, 17 (primo).", "מחלן", "מחלון"),
        ("ומחלון (ומ eras.) 17.", "ומחלון", "חלון"),
        ("מחילון (י sup. ras.) 17.", "[מחלון]", "מחילון"),
        ("מחלון — ו ‸ 17 — ח primo כ 17.", "[מכלון]", "מחלן"),
    ],
)
def test_both_hands(entry, first, present):
    assert rebuilt(f"1:5. {entry}", hand=Hand.FIRST) == verse_with("מחלון", first)
    assert rebuilt(f"1:5. {entry}") == verse_with("מחלון", present)


def test_a_bare_mark_names_another_place_of_the_lemma():
    assert rebuilt("1:2. ושם 1° ‸ 4 — 2° ‸ 17.", 2) == verse_with("ושם אשתו", "אשתו", 2)


def test_an_addition_that_doubles_its_neighbour_is_doubtful():
    assert rebuilt("1:3. וימות 4.\tהייא 4 — היא ושני 17.", 3) == verse_with("היא", "[ושני] [היא]", 3)


@pytest.mark.parametrize("verses", ["Comm. 3-5", "Comm. 3—5"])
def test_a_span_of_verses_includes_those_between(verses):
    assert rebuilt(f"1:3. {verses} ‸ 17.", 4) == ""


@pytest.mark.parametrize("entry", ["Com. 17, 18.", "גם ad finem ‸ 17."])
def test_an_omission_of_unknown_length_leaves_the_verse_doubtful(entry):
    assert rebuilt(f"1:5. {entry}") == " ".join(f"[{word}]" for word in RUTH[1, 5].split())


def test_a_location_begins_a_verse_though_the_stop_and_the_line_break_are_lost():
    assert rebuilt("1:4. ערפא 4 1:5. מחלן 17.") == verse_with("מחלון", "מחלן")


@pytest.mark.parametrize("mark", ["17, marg.", "17 Marg.", "17 mar. 18.", "17 (in marg.)"])
def test_a_margin_is_known_in_any_spelling(mark):
    assert anchored(f"1:5. מחלן 4, {mark}").change(17).place is Place.MARGIN


def test_a_suffix_may_be_spaced_or_small():
    (lemma,) = anchored("1:5. מחלן 271a, 300 T, 384.").lemmas
    assert [cited.siglum for cited in lemma.readings[0].citations] == ["271A", "300T", "384"]


def test_a_stray_character_blocks_only_its_own_reading():
    apparatus = anchored("1:5. מחלן 17 — מח?ון 4.")
    assert (apparatus.change(4).kind, apparatus.words(apparatus.change(4))) == (Kind.UNRESOLVED, "מחלון")


def test_repetitions_inside_repetitions_end_in_a_conflict():
    words = RUTH[1, 1].split()[1:15]
    entries = "\t".join(f"{word} --({16 - at})-- בניו ter 17." for at, word in enumerate(words))
    apparatus = anchored(f"1:1. {entries}")
    assert ("conflict", False) in apparatus.troubles()
    assert len(apparatus.text(17, "Ruth.1.1").split()) < 10_000


@pytest.mark.parametrize("hand", [Hand.FIRST, Hand.PRESENT])
@pytest.mark.parametrize(
    "entry",
    [
        "מחלון post וכליון 17.",
        "post מחלון vox eras. 17.",
        "מחלון — lit. eras. 17.",
        "מחלון et 3 voces ‸ 17.",
        "מחלון bis eras. 17.",
        "מחלון — ח ‸ et ן sup. ras. 17.",
        "primo מחלן nunc מחילון 17.",
        "מחלון — marg. aliter 17.",
        "Com. marg. add. 17.",
    ],
)
def test_terms_that_make_no_known_sense_together_leave_the_verse_doubtful(entry, hand):
    assert rebuilt(f"1:5. {entry}", hand=hand) == " ".join(f"[{word}]" for word in RUTH[1, 5].split())


@pytest.mark.parametrize(
    ("entry", "new"),
    [
        ("מחלון marg. add. 17.", "[מחלון]"),
        ("מחלון in marg. 17.", "[מחלון]"),
        ("מחלון ‸ 4 ; marg. add. 17.", "[מחלון]"),
        ("מחלון — ׃ ‸ 17.", "[מחלון]"),
        ("מחלן 17, marg. 18.", "[מחלן]"),
        ("מחלן 4, marg. 17.", "[מחלן]"),
        ("מחלן 4, 17 primo, 18.", "[מחלן]"),
        ("מחלן primo 4 et 17.", "מחלון"),
        ("מחלן 4, 17 marg. ק׳, 18.\tהאשה ‸ 4.", "מחלון"),
        ("מחלן 17 — מחילון 18 — מחלן 19.", "[מחלן]"),
        ("מחלום bis 17.", "[מחלום] [מחלום]"),
        ("מחלן bis 17.", "מחלן מחלן"),
        ("מחלון — מחל fin. lin. מחלון 17.", "[מחלון]"),
        ("מחלון — מח 17.", "[מח]"),
        ("מחלון — מח fin. lin. 17.", "מח"),
    ],
)
def test_what_a_mark_may_concern(entry, new):
    assert rebuilt(f"1:5. {entry}") == verse_with("מחלון", new)


@pytest.mark.parametrize("mark", ["17 marg. habet", "17 (marg. habet)", "4 ; marg. habet 17"])
def test_an_omission_is_not_left_to_the_margin(mark):
    assert rebuilt(f"1:5. מחלון ‸ {mark}.") == verse_with("שניהם מחלון", "[שניהם]")


def test_a_number_that_is_read_as_a_mark_may_still_be_a_siglum():
    assert rebuilt("1:2. ושם 2 ‸ 17.", 2) == verse_with("אלימלך ושם", "[אלימלך]", 2)
    assert rebuilt("1:2. ושם 2 ‸ 17.", 2, siglum=2) == verse_with("ושם אשתו", "[ושם] אשתו", 2)


def test_the_first_of_two_marks_needs_no_sign():
    assert rebuilt("1:2. ושם 1 et 2° ‸ 17.", 2) == verse_with("ושם האיש אלימלך ושם", "האיש אלימלך", 2)


def test_a_bare_mark_after_a_semicolon_leaves_the_first_place_alone():
    assert rebuilt("1:2. ושם 1° ‸ 4 ; 2° 17.", 2) == verse_with("ושם אשתו", "[ושם] אשתו", 2)


def test_the_numbers_of_verses_in_their_new_order_are_no_sigla():
    (lemma,) = anchored("1:3. Comm. 3 et 4 ∾ 4 et 3; in 17.").lemmas
    assert [cited.siglum for cited in lemma.readings[0].citations] == ["17"]


def test_a_phrase_across_verses_beats_a_loose_fit_in_one():
    assert anchored("1:4. וימותו שנים ‸ 17.").lemmas[0].text == "שנים וימותו"


@pytest.mark.parametrize(
    ("book", "verse", "siglum", "words"),
    [
        ("Ruth", "Ruth.2.2", 76, "נא ואלק השדה ואלקטה"),
        ("Ruth", "Ruth.3.11", 95, "לך אעשה לך"),
        ("Eccl", "Eccl.2.3", 77, "אראה איזה טוב"),
    ],
)
def test_a_word_that_is_begun_too_early(kennicott, book, verse, siglum, words):
    assert words in kennicott(book).text(siglum, verse)


@pytest.mark.parametrize(
    ("book", "line", "word"),
    [
        ("Eccl", "3:7. עת 1° 17.", 1),
        ("Eccl", "7:27. לאחת 17.", 7),
        ("Eccl", "7:29. ישר — י 17.", 10),
    ],
)
def test_a_lost_sign_of_omission_leaves_its_word_doubtful(wlc, book, line, word):
    verse = position_of(f"{book}.{line.split('.')[0].replace(':', '.')}")
    changes = anchored(line, wlc(book), book=book).changes(17)
    assert (
        WitnessBook("17", Base(book, wlc(book)), changes, COMPLETE).verse(verse, Hand.PRESENT).words[word - 1].uncertain
    )


def test_a_sentence_may_begin_with_numbers_that_are_no_sigla():
    (lemma,) = anchored("1:5. Cap. 1 et 2 junguntur in 17.").lemmas
    assert [cited.siglum for reading in lemma.readings for cited in reading.citations] == ["17"]
