"""What the selective apparatus says. The readings of Jonah are invented."""

from collections import Counter, defaultdict

import pytest

from rek_graph import api
from rek_graph.edition.readings.lemmas import VARIANTS, Hand, Place
from rek_graph.edition.selection import Selection
from rek_graph.edition.testimony.record_storage import read_record
from rek_graph.errors import RekError
from rek_graph.model.passage import parse_passage
from rek_graph.publish.critical import wording
from rek_graph.publish.critical.building import read_edition
from tests.sample import edited, load_edition


def notes(graph, passage, max_sigla=20, one_hand=False, **selection):
    edition = read_edition(
        graph, parse_passage(passage), Selection(**selection), max_sigla=max_sigla, one_hand=one_hand
    )
    said = (note for verse in edition.verses for note in wording.verse_notes(edition, verse))
    return ["".join(phrase.text for phrase in note).replace("\u00a0", " ") for note in said]


def text(graph, passage):
    return " ".join(map(wording.verse_text, read_edition(graph, parse_passage(passage)).verses))


@pytest.mark.parametrize(
    ("verse", "entry"),
    [
        (1, "אמתי ] אמיתי 901 902 903 907*"),
        (2, "עליה ] אליה 901 902 903*?"),
        (2, "לפני ] ras. 905"),
        (3, "תרשישה 1° ] תרשיש 904 905"),
        (3, "ויתן שכרה וירד בה ] om. 908"),
        (4, "אל ] על 904 905 906 907c"),
        (4, "רוח גדולה ] גדולה רוח 906"),
        (5, "וישכב ] bis 902"),
        (6, "האלהים ] אלהים 906 : יהוה 905mg"),
        (9, "אלהי השמים ] + והארץ 902 903"),
        (13, "ויחתרו … עליהם ] om. 906"),
    ],
)
def test_entries_have_the_usual_form(jonah, verse, entry):
    assert entry in notes(jonah, f"Jonah 1:{verse}")


def test_the_selection_chooses_entries_and_hands(jonah):
    assert notes(jonah, "Jonah 1:1", spelling=False) == ["לאמר ] om. 908"]
    assert notes(jonah, "Jonah 1:1", min_support=4) == ["אמתי ] אמיתי 901 902 903 907*"]
    assert notes(jonah, "Jonah 1:1", witnesses="901,907", one_hand=True) == ["אמתי ] אמיתי 901"]
    assert "אל ] על 904 905 906 : incert. 907*" in notes(jonah, "Jonah 1:4", hand="first")


def test_a_witness_whose_variant_is_left_out_does_not_seem_to_agree(jonah):
    assert "וידרו ] וידורו 901 : al. 908" in notes(jonah, "Jonah 1:16", kinds="vowel-letter")


def test_a_group_or_a_count_stands_only_for_witnesses_that_have_the_reading_alike(graph):
    load_edition(graph)
    api.selection.name_group(graph, "North", Selection("901,902"))
    api.selection.name_group(graph, "South", Selection("903,907"))
    assert notes(graph, "Jonah 1:1")[0] == "אמתי ] אמיתי North 903 907*"
    assert "אנה ] אנא North South 908" in notes(graph, "Jonah 1:14")
    assert "נקיא ] נקי 904 (+3) 907*" in notes(graph, "Jonah 1:14", max_sigla=3)


def test_the_editors_choice_turns_the_entry_round(embedded):
    load_edition(embedded)
    api.review.decide(embedded, "Jonah.1.1.7", "choose", "אמיתי", reason="Fuller.")
    api.review.decide(embedded, "Jonah.1.1.8", "choose", "^")
    api.review.decide(embedded, "Jonah.1.1.2", "conjecture", "דברי")
    api.review.decide(embedded, "Jonah.1.1.5-6", "note", "See 2 Kings.")
    assert text(embedded, "Jonah 1:1") == "ויהי ⟨דברי⟩ יהוה אל יונה בן אמיתי °"
    assert notes(embedded, "Jonah 1:1", witnesses="901,904,907,908", spelling=False) == [
        "דברי conj. ] דבר Ref. 901 904 907 908",
        "יונה בן ] See 2 Kings.",
        "אמיתי 901 907* ] אמתי Ref. 904 908 907(c) — Fuller.",
        "° 908 ] לאמר Ref. 901 904 907",
    ]


def test_a_lemma_that_cuts_into_a_choice_takes_it_in_whole(embedded):
    load_edition(embedded)
    api.review.decide(embedded, "Jonah.1.4.4-5", "conjecture", "עזה על")
    assert notes(embedded, "Jonah 1:4", witnesses="901,904,906")[:2] == [
        "רוח עזה על ] גדולה רוח על 906",
        "עזה על conj. ] גדולה אל Ref. 901 : גדולה על 904",
    ]


def test_an_entry_that_cannot_be_read_is_not_passed_over(embedded, tmp_path):
    load_edition(embedded)
    api.apparatus.load(embedded, edited(tmp_path, "apparatus", "לאמר ‸ 908.", "לאמר ‸ 908. \tקשקש — — ; ."))
    assert [note for note in notes(embedded, "Jonah 1:1", min_support=5) if "non lect. (Jonah.1.1#3)" in note]


def test_what_is_not_known_in_ruth_is_said_under_any_selection(ruth):
    assert notes(ruth, "Ruth", min_support=200)[0] == "lac. 224"
    doubts = notes(ruth, "Ruth 2:13", min_support=200)
    assert "אדני ] incert. 89 236" in doubts
    assert [note for note in doubts if note.startswith("שפחתיך ") and "fort. שפחתך Coll." in note]


def test_the_text_has_the_editions_punctuation(ruth):
    letters = "".join(sign for sign in text(ruth, "Ruth 1:2") if sign in " \u00a0־׃׀" or sign.isalpha())
    assert letters.endswith("ושם שני־בניו\u00a0׀ מחלון וכליון אפרתים מבית לחם יהודה ויבאו שדי־מואב ויהיו־שם׃")


def test_every_testimony_of_ruth_is_cited_once(ruth):
    passage = parse_passage("Ruth")
    entries = [entry for verse in read_edition(ruth, passage).verses for entry in verse.entries]
    cited = Counter(
        (entry.start, entry.stop, one.text, own.witness, own.hand, own.doubtful)
        for entry in entries
        for one in entry.alternatives
        for own in one.support
        if one.kind in VARIANTS and own.place is Place.TEXT
    )
    stored = read_record(ruth, passage).testimonies
    assert cited == Counter(
        (*one[:3], name, one.hand, one.evidence == "doubtful") for one in stored for name in one.witnesses
    )


def test_a_witness_that_the_apparatus_passes_over_has_the_text(ruth):
    edition = read_edition(ruth, parse_passage("Ruth"))
    named = defaultdict(set)
    for entry in (entry for verse in edition.verses for entry in verse.entries):
        for word in entry.lemma:
            named[word.position] |= {own.witness for one in entry.alternatives for own in one.support}
            named[word.position] |= set(edition.chosen.witnesses) if entry.positive else set()
    collated = [one.description.siglum for one in edition.witnesses if one.extent.startswith("collated")]
    for siglum in collated[::7]:
        own = {verse.verse: verse for verse in api.witnesses.reconstruct(ruth, siglum, "Ruth", hand=Hand.PRESENT)}
        for verse in (verse for verse in edition.verses if siglum not in verse.lacking):
            words = {word.position: word for word in own[verse.position].words}
            for word in (word for word in verse.words if siglum not in named[word.position]):
                assert words[word.position].text == word.text
                assert words[word.position].evidence != "unknown"


def test_an_edition_that_would_lack_a_choice_is_refused(embedded):
    load_edition(embedded)
    choice = api.review.decide(embedded, "Jonah.1.1.5", "conjecture", "יואל")
    api.review.decide(embedded, "Jonah.1.1.5", "correct", "יונא")
    with pytest.raises(RekError, match=f"the edition would lack decision-{choice.id}"):
        text(embedded, "Jonah 1:1")
    assert text(embedded, "Jonah 1:2")
    api.review.undo(embedded, choice.id)
    assert "יונא" in text(embedded, "Jonah 1:1")


def test_a_word_whose_corrections_clash_is_flagged(embedded, tmp_path, caplog):
    with api.open_graph(tmp_path / "theirs.db") as theirs:
        for graph, word in ((embedded, "יונא"), (theirs, "ינה")):
            load_edition(graph)
            api.review.decide(graph, "Jonah.1.1.5", "correct", word)
        api.sharing.export_decisions(theirs, tmp_path / "theirs.jsonl")
    api.sharing.load_decisions(embedded, tmp_path / "theirs.jsonl")
    assert "יונה ] Ref. dub." in notes(embedded, "Jonah 1:1", spelling=False)
    assert "corrections of Jonah.1.1.5 clash" in caplog.text


def test_a_correction_that_is_left_out_does_not_seem_to_restore_the_text(embedded, tmp_path):
    load_edition(embedded)
    api.apparatus.load(embedded, edited(tmp_path, "apparatus", "primo 907.", "primo 907 — אמתו nunc 907."))
    assert notes(embedded, "Jonah 1:1", min_support=2) == ["אמתי ] אמיתי 901 902 903 907* : al. 907c"]


@pytest.mark.parametrize(
    ("words", "lemma"),
    [("1", "Καὶ 1°"), ("4", "καὶ 2°"), ("10", "καί 3°"), ("5-6", "τὸ ὄνομά 2°"), ("8-9", "τὸ ἔργον"), ("11", "ὅ")],
)
def test_a_lemma_is_counted_as_a_reader_counts_it(embedded, tmp_path, words, lemma):
    (tmp_path / "Mark.txt").write_text("Mark 1:1 Καὶ τὸ ὄνομα καὶ τὸ ὄνομά μου τὸ ἔργον καί, ὅ ὁ λόγος.", "utf-8")
    api.text.load(embedded, tmp_path / "Mark.txt")
    api.review.decide(embedded, f"Mark.1.1.{words}", "note", "Here.")
    assert notes(embedded, "Mark 1:1") == [f"{lemma} ] Here."]


def test_the_sources_are_not_credited_with_what_was_decided(embedded, tmp_path):
    load_edition(embedded)
    api.review.decide(embedded, "Jonah.1.1.5", "correct", "יונא")
    api.review.decide(embedded, "Jonah.1.2#1", "reject")
    api.review.decide(embedded, "Jonah.1.15#3", "anchor", at="9")
    edition, later = (read_edition(embedded, parse_passage(passage)) for passage in ("Jonah", "Jonah 1:3-16"))
    assert "with the corrections listed under Sources" in edition.statement[0]
    for credits in ("".join(edition.credits), api.tei.document(embedded, "904").decode()):
        assert "Corrected at 1:1 יונא for יונה." in credits
        assert "Entries were retyped or rejected at 1:2." in credits
    assert not [paragraph for paragraph in (*later.statement, *later.credits) if "orrect" in paragraph]
    api.apparatus.load(embedded, edited(tmp_path, "apparatus", "90", "80"), replace=True)  # outdates the rejection
    assert "retyped" not in "".join(read_edition(embedded, parse_passage("Jonah")).credits)


def test_the_qere_is_still_cited_where_the_editor_changes_its_word(embedded, tmp_path):
    (tmp_path / "Ruth.txt").write_text("1:8 לכנה שבנה יעשה [יעש] יהוה", "utf-8")
    api.text.load(embedded, tmp_path / "Ruth.txt")
    api.review.decide(embedded, "Ruth.1.8.3", "conjecture", "ויעש")
    assert notes(embedded, "Ruth 1:8") == ["ויעש conj. ] יעשה Ref.", "ויעש ] יעש Q"]


def test_a_witness_that_is_assumed_to_be_complete_is_not_called_collated(jonah):
    edition = read_edition(jonah, parse_passage("Jonah"), assume_complete=True)
    assert {one.extent for one in edition.witnesses} == {"assumed to be complete"}


def test_no_hand_seems_to_agree_where_its_word_is_in_doubt(embedded, tmp_path):
    load_edition(embedded)
    entries = "1:1. דבר primo 901.\tאל יונה sup. ras. 902.\tיונה — יונתן 903, 904.\tלאמר forte sup. ras. 905.\n"
    (tmp_path / "Jonah.txt").write_text(entries, "utf-8")
    api.apparatus.load(embedded, tmp_path / "Jonah.txt", reverse=False, replace=True)
    expected = {"דבר ] incert. 901", "אל יונה ] ras. 902", "לאמר ] ras. 905?"}
    for options in ({}, {"one_hand": True}, {"min_support": 2}):
        assert expected <= set(notes(embedded, "Jonah 1:1", **options))
