"""Fragments in Leiden signs. The damaged copies of Genesis are invented."""

import re

import pytest

from rek_graph import api
from rek_graph.edition.readings.lemmas import Hand
from rek_graph.edition.witness import Evidence
from rek_graph.errors import RekError
from rek_graph.model.positions import position
from rek_graph.study.transcriptions.leiden import read_lines, without_markup
from rek_graph.study.transcriptions.placing import place
from rek_graph.study.transcriptions.transcription import Transcription, read_transcriptions
from tests.collate.test_transcriptions import GENESIS, REFERENCE, numbered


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
