"""Fragments in Leiden signs. The damaged copies of Genesis are invented."""

import re

import pytest
from lxml import etree

from rek_graph import api
from rek_graph.edition.readings.lemmas import VARIANTS, Certainty, Hand
from rek_graph.edition.witness import Evidence
from rek_graph.errors import RekError
from rek_graph.model.positions import position
from rek_graph.study.collate.records import as_table
from rek_graph.study.transcriptions.leiden import read_lines, without_markup
from rek_graph.study.transcriptions.placing import place
from rek_graph.study.transcriptions.readings import derive_lemmas
from rek_graph.study.transcriptions.transcription import Transcription, read_transcriptions
from tests.collate.test_transcriptions import GENESIS, REFERENCE, cite, numbered
from tests.tei.reading_back import find


def shown(words):
    return " ".join(word.text + "?" * word.doubtful for word in words)


@pytest.mark.parametrize(
    ("line", "present", "first"),
    [
        ("וי\u0307הי או\u05afר", "ויהי? אור?", None),
        ("וַיְהִי א\u05afוֹר", "ויהי אור", None),
        ("[ויאמר אלה]ים י[ה]י[ אור ]ויהי", "* *ים י*י * ויהי", None),
        ("ויאמר אל◦◦ם ◦◦ יה[...] [ ] ויהי", "ויאמר אל*ם * יה* * ויהי", None),
        ("אל\u25a0ים א\ufffdר", "אל*ים א*ר", None),
        ("]הים יהי או[", "*הים יהי או*", None),
        ("אל^ו^הים ^יהי^ {{כן}} אור{{ו}}", "אלוהים יהי אור", "אלהים כן אורו"),
        ("ויאמר [ca. 10] אור -- וי--י א..ר ט\u25ccב", "ויאמר * אור * וי*י א*ר ט*ב", None),
        ("\u2308יהי אור\u2309 ויהי (?) או#ר טו\u02d9ב \uff3bכי\uff3d ^את", "יהי? אור? ויהי? אור? טוב? * את?", None),
        ("יהי \u2e0cאור\u2e0d ויהי", "יהי אור ויהי", "יהי ויהי"),
        ("יהי (illegible) אור xxx ויהי vacat כן", "יהי * אור * ויהי כן", None),
        ("ויאמר אלימ' יה\u05f3 א\u05f4ר ה\u2019", "ויאמר אלימ* יה* א*ר ה*", None),
        ("יהי <<אור>> ויהי", "יהי אור ויהי", "יהי * ויהי"),
        ("ויאמר 𐤀𐤋𐤄𐤉𐤌 ל𐤉𐤄𐤅𐤄 ࠀࠅࠓ", "ויאמר אלהים ליהוה אור", None),
        ("יהי \u0399\u0391\u03a9 אור ···· ויהי ### כן", "יהי * אור * ויהי * כן", None),
        ("יהי [{{אור}}] ^^ויהי^^ {{כן טוב", "יהי * ויהי כן? טוב?", "יהי * כן? טוב?"),
        ("יהי {יהי} <ו>אור (כן)", "יהי יהי *אור כן?", None),
    ],
)
def test_the_signs_show_what_survives_in_each_hand(line, present, first):
    assert [shown(read_lines([(without_markup(line), 1)], hand)[0]) for hand in (Hand.PRESENT, Hand.FIRST)] == [
        present,
        first or present,
    ]


def test_letters_that_number_the_verses_are_not_taken_for_words(tmp_path):
    (tmp_path / "Gen.txt").write_text("א בראשית ברא אלהים\nב והארץ היתה תהו\nג ויאמר אלהים", "utf-8")
    with pytest.raises(RekError, match="Hebrew letters seem to number its verses"):
        read_transcriptions(tmp_path / "Gen.txt")


@pytest.mark.parametrize("has_numbers", [False, True])
@pytest.mark.parametrize(
    ("divided", "expected"),
    [
        *((f"אלה{sign}\nים יהי", "אלהים יהי") for sign in "-\u2010\u00ad¬="),
        ("אלו-\nהים יהי", "אלוהים יהי"),
        ("[אל]-\nהים יהי", "*הים יהי"),
        ("אלהים-\nיהי", "אלהים יהי"),
        ("אלהים-יהי", "אלהים יהי"),
        ("אלהים יה-\nוה יהי", "אלהים יה? וה? יהי"),
    ],
)
def test_the_reference_text_shows_whether_a_hyphen_divides_a_word(divided, expected, has_numbers):
    text = f"ויאמר {divided} אור ויהי אור"
    own = Transcription("Gen", "Gen.txt", has_numbers, "1:3 " + text.replace("\n", " ") if has_numbers else text)
    shares = place(own, REFERENCE).verses[position("Gen", 1, 3)]
    assert shown(word for share in shares for word in share) == f"ויאמר {expected} אור ויהי אור"


@pytest.mark.parametrize("divided", ["אלה\u05be\nים יהי", "אלהים\u05be\nיהי"])
def test_so_it_does_for_a_maqaf_at_the_end_of_a_line(divided):
    placing = place(Transcription("Gen", "Gen.txt", False, f"ויאמר {divided} אור ויהי אור"), REFERENCE)
    assert shown(word for share in placing.verses[position("Gen", 1, 3)] for word in share) == GENESIS[2]


@pytest.mark.parametrize(("opening", "closing", "hand"), [("^", "^", Hand.FIRST), ("{{", "}}", Hand.PRESENT)])
def test_a_correction_may_span_lines(opening, closing, hand):
    lines = read_lines([(f"ויאמר {opening}אלהים יהי", 1), (f"אור ויהי{closing} אור", 2)], hand)
    assert list(map(shown, lines)) == ["ויאמר", "אור"]


@pytest.mark.parametrize(
    ("verse", "variants"),
    [
        ("וירא אלהים את האור כיטובה ויבדל אלהים בין האור ובין החשך", [("כי טוב", "כיטובה")]),
        ("וירא אלהים את האור כי טוב וי בדיל אלהים בין האור ובין החשך", [("ויבדל", "וי בדיל")]),
        ("וירא אלהים את האור טוב כיא ויבדל אלהים בין האור ובין החשך", [("כי טוב", "טוב כיא")]),
        ("[…] את האור כי נאה ויבדל […]", [("טוב", "נאה")]),
        ("וירא אלהים את האור מאד […] ובין החשך", []),
        ("וירא אלהים את האור כי נאה [ויבדל אלהים בין האור ובין החשך]", []),
        ("וירא אלהים את האור כי טו[ ויבדל אלהים בין האור ובין החשך]", []),
        ("וירא אלהים את האור כי ויבדל [טוב אלהים בין האור ובין החשך]", []),
        ("וירא אלהים את האור כי […] בין טוב האור ובין החשך", []),
        ("[…] אלוהים […]", []),
        ("וירא אלהיםאת […]", [("אלהים את", "אלהיםאת")]),
        ("[…] וירא ויבדל אלהים בין האור ובין החשך", []),
    ],
)
def test_only_what_the_surviving_words_show_is_a_sure_variant(verse, variants):
    placing = place(Transcription("Gen", "Gen.txt", True, f"1:4 {verse}"), REFERENCE)
    found = [(lemma.text, lemma.readings[0]) for lemma in derive_lemmas("Q", "Gen.txt", placing, REFERENCE)]
    assert [(old, own.text) for old, own in found if own.kind in VARIANTS and not own.suspect] == variants


@pytest.mark.parametrize(("first", "omitted"), [("בראשית", ["ואת הארץ"]), ("ברא[שית]", [])])
def test_a_line_of_a_damaged_copy_may_end_in_an_unmarked_loss(first, omitted):
    own = Transcription("Gen", "Gen.txt", False, f"{first} ברא אלהים את השמים\n{GENESIS[1]}")
    lemmas = derive_lemmas("Q", own.file, place(own, REFERENCE), REFERENCE)
    assert [lemma.text for lemma in lemmas if not lemma.readings[0].text] == omitted


@pytest.fixture
def copies(embedded, tmp_path):
    def add(**texts):
        (tmp_path / "Gen.txt").write_text(numbered(GENESIS))
        api.text.load(embedded, tmp_path / "Gen.txt")
        for name, text in texts.items():
            (tmp_path / f"{name}.txt").write_text(text)
            api.collation.add_witness(embedded, tmp_path / f"{name}.txt", name, "Gen")
        return embedded

    return add


@pytest.mark.parametrize("torn", ["אלהים […] אור", "אלהים […] יהי אור", "אלהים [לאמר] יהי אור"])
def test_a_loss_may_hide_what_another_witness_adds(copies, torn):
    middles = {"A": "אלהים לאמר יהי אור", "B": "אלהים יהי אור", "Q": torn}
    graph = copies(**{name: f"1:3 ויאמר {middle} ויהי אור" for name, middle in middles.items()})
    matrix = api.stemma.matrix(graph)
    assert dict(zip(matrix.witnesses, matrix.states[:, 0], strict=True)).items() - {("L", 0)} == {("A", 1), ("B", 0)}
    (section,) = api.collation.collate_witnesses(graph, ["A", "Q"], "Gen 1:3").sections
    assert [place[2].state for place in section.places if place[1].text == "לאמר"] == ["unknown"]


@pytest.mark.parametrize(
    ("reading", "agreeing"),
    [("יהי לנו", {"B", "P"}), ("לנו יהי", {"B", "Q"}), ("יהי יהי", {"B"}), ("י הי", {"B", "P", "Q"})],
)
def test_a_loss_hides_only_what_is_added_on_its_side_and_so_in_every_output(copies, tmp_path, reading, agreeing):
    middles = {"B": "אלהים יהי אור", "P": "[אלהים] יהי אור", "Q": "אלהים יהי [אור]"}
    graph = copies(**{name: f"1:3 ויאמר {middles[name]} ויהי אור" for name in "BPQ"})
    cite(graph, "4", 3, reading)
    matrix = api.stemma.matrix(graph, collated_only=False)
    assert {name for name, (state,) in zip(matrix.witnesses, matrix.states, strict=True) if state == 0} == agreeing
    (lem,) = find(etree.parse(api.tei.export_edition(graph, tmp_path / "tei")), "//t:app[t:rdg]/t:lem/@wit")
    assert {name[-1] for name in lem.split()[:-1]} == agreeing
    if "לנו" in reading:
        assert [set(hit.otherwise) for hit in api.search.find(graph, "לנו")] == [agreeing]


@pytest.mark.parametrize("hand", ["present", "first"])
def test_a_file_beside_witnesses_is_collated_as_if_it_were_stored(copies, tmp_path, hand):
    graph = copies(Q="1:4 וירא\u0307 אל^ו^הים [את האור כי ט]וב ויבדל אלהים בין […] ובין החשך")
    (leaf := tmp_path / "leaf.txt").write_text((tmp_path / "Q.txt").read_text())
    (section,) = api.collation.collate_witnesses(graph, ["Q"], "Gen 1:4", paths=[leaf], hand=hand).sections
    assert [place[1] for place in section.places] == [place[2] for place in section.places]
    assert [place[1].state for place in section.places].count("unknown") == 5


def test_a_broken_word_is_shown_but_is_no_variant(copies, tmp_path):
    graph = copies(Q="1:3 ויאמר אל[הים] יהי אור ותהי אור")
    (leaf := tmp_path / "leaf.txt").write_text((tmp_path / "Q.txt").read_text())
    rows = list(as_table(api.collation.collate_witnesses(graph, ["Q"], "Gen 1:3", paths=[leaf])).rows)
    assert rows[1][2:8] == ("אלהים", "אל", "אל", False, [], ["Q", "leaf"])
    assert [row[1] for row in rows if row[5]] == [5]


def test_a_word_that_a_longer_reading_changes_does_not_agree_in_the_matrix(copies):
    graph = copies(A="1:3 ויאמר אלהים יהי אורו יהי אור", B="1:3 ויאמר אלהים יהי אור ותהי אור")
    matrix = api.stemma.matrix(graph)
    assert matrix.places[-1].readings == ("ויהי", "ותהי")
    assert matrix.states[matrix.witnesses.index("A"), -1] < 0


def test_a_corrector_who_rearranges_words_leaves_the_first_hand_known(copies):
    graph = copies(Q="1:1 בראשית ברא אלהים את {{השמים}} ^הארץ^ ואת השמים")
    (first,) = api.witnesses.reconstruct(graph, "Q", hand="first")
    assert (first.text, first.uncertain) == ("בראשית ברא אלהים את השמים ואת השמים", ())


def test_the_first_hand_lacks_a_fragment_that_is_all_above_the_line(copies):
    graph = copies(Q=f"1:1 {GENESIS[0]}\n1:3 ^ויאמר אלהים יהי^")
    *_, verse = api.witnesses.reconstruct(graph, "Q", hand="first")
    assert {word.evidence for word in verse.words} == {Evidence.UNKNOWN}


def test_tei_marks_an_omission_or_a_first_hand_that_is_in_doubt(copies):
    graph = copies(Q="1:3 ויאמר אלהים {{◦◦◦}} יהי אור ויהי אור")
    assert '"#hand.first"><w ana="#evidence.inferred">אלהים</w> <gap' in api.tei.document(graph, "Q").decode()
    cite(graph, "4", 2, "", Certainty.DOUBTFUL)
    assert 'cert="low"></rdg>' in api.tei.document(graph, "4").decode()


def test_a_restoration_may_span_lines():
    lines = read_lines([("ויאמר [אלהים", 1), ("יהי אור", 2), ("וי]הי אור", 3)], Hand.PRESENT)
    assert list(map(shown, lines)) == ["ויאמר *", "* *", "*הי אור"]


@pytest.mark.parametrize(
    ("verse", "expected"),
    [
        ("כי טוב ויב[דל] אלהים", "- - - - כי טוב ויב* אלהים - - - -"),
        ("וירא אלהים את ה[...]ך", "וירא אלהים את ה*ך - - - - - - - -"),
        ("וירא אל[...] [...]ין החשך", "וירא אל* - - - - - - - - *ין החשך"),
        ("[וירא אלהים] כי טוב ויבדל בין האור ובין החשך", "- - - - כי טוב ויבדל  בין האור ובין החשך"),
    ],
)
def test_only_surviving_words_on_both_sides_show_an_omission(verse, expected):
    shares = place(Transcription("Gen", "Gen.txt", True, f"1:4 {verse}"), REFERENCE).verses[max(REFERENCE)]
    assert " ".join("-" if share is None else shown(share) for share in shares) == expected


@pytest.mark.parametrize("loss", [" […]ס", "[ …]ס", "[…]ס"])
def test_a_loss_that_touches_a_word_may_hold_the_twin_of_the_next(loss):
    verse = position("Hab", 1, 2)
    reference = {verse: ["עד", "אנה", "יהוה", "שועתי", "ולא", "תשמע", "אזעק", "אליך", "חמס", "ולא", "תושיע"]}
    placed = place(Transcription("Hab", "Hab.txt", True, f"1:2 עד אנה יהוה שועתי{loss} ולא תושיע"), reference)
    shares = [share and shown(share) for share in placed.verses[verse]]
    assert (shares[4:8], shares[9:]) == ([None] * 4, ["ולא", "תושיע"])


def test_words_that_recur_leave_the_gap_to_the_lacuna_beside_them():
    verse = position("Zech", 1, 7)
    reference = {verse: ["דבר", "יהוה", "אל", "זכריה", "בן", "ברכיהו", "בן", "עדוא", "הנביא", "לאמר"]}
    for typed in ("דבר יהוה אל זכריה […] בן עדוא הנביא לאמר", "דבר יהוה אל זכריה בן […] עדוא הנביא לאמר"):
        shares = place(Transcription("Zech", "Zech.txt", True, f"1:7 {typed}"), reference).verses[verse]
        assert (shares.count(None), shares.count([])) == (2, 0)


def test_a_broken_word_is_doubtful_everywhere_and_is_no_variant(graph, tmp_path):
    (tmp_path / "Gen.txt").write_text(numbered(GENESIS))
    (tmp_path / "scroll.txt").write_text("1:3 [ויאמר] אל^ו^הים י\u0307הי או[ר] ויהי {{כן}} אור")
    api.text.load(graph, tmp_path / "Gen.txt")
    api.collation.add_witness(graph, tmp_path / "scroll.txt", "Q", "Gen")
    (now,), (then,) = (api.witnesses.reconstruct(graph, "Q", hand=hand) for hand in ("present", "first"))
    assert (now.text, list(now.uncertain)) == ("ויאמר אלוהים יהי או ויהי אור", [1, 3, 4])
    assert then.text == "ויאמר אלהים יהי או ויהי כן אור"
    assert sorted(text for (text,) in graph.select("Testimony", ["text"])) == ["אלוהים", "ויהי כן"]
    assert 'או<gap reason="lost"' in api.tei.document(graph, "Q").decode()


@pytest.mark.parametrize("name", ["3QLam.Lam", "4QQoha.Eccl", "5QLama.Lam", "2QRutha.Ruth"])
def test_a_real_scroll_attests_only_its_own_whole_words(embedded, corpus, name):
    path, (witness, book) = corpus / f"scrolls/{name}.txt", name.split(".")
    api.text.load(embedded, corpus / f"text/wlc/{book}.xml")
    api.collation.add_witness(embedded, path, witness, book)
    text = re.sub(r"\[.*?\]", lambda lost: re.sub(r"\S", "#", lost[0][1:-1]), path.read_text())
    whole = set(re.sub(r"\{\{.*?\}\}|[<>^]", "", text).split())
    verses = api.witnesses.reconstruct(embedded, witness)
    attested = {word.text for verse in verses for word in verse.words if word.evidence is Evidence.ATTESTED}
    assert set() < attested <= whole


def test_running_text_that_fits_two_places_is_put_in_neither(embedded, tmp_path):
    formula = "קערת כסף אחת שלשים ומאה משקלה מזרק אחד כסף שבעים שקל"
    verses = [f"ביום הראשון נחשון {formula}", *GENESIS, f"ביום השני נתנאל {formula}"]
    (tmp_path / "text.txt").write_text(numbered(verses), "utf-8")
    api.text.load(embedded, tmp_path / "text.txt", book="Gen")
    (fragment := tmp_path / "Gen.txt").write_text(formula.replace("שלשים", "שלושים"), "utf-8")
    with pytest.raises(RekError, match="fit just one place in Gen; check the book, or give verse numbers"):
        api.collation.add_witness(embedded, fragment, "Q")
    fragment.write_text(f"נתנאל {formula}", "utf-8")
    api.collation.add_witness(embedded, fragment, "Q")
    assert [verse.verse for verse in api.witnesses.reconstruct(embedded, "Q")] == [position("Gen", 1, 6)]
