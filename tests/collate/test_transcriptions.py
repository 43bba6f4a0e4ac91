from itertools import permutations
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rek_graph import api
from rek_graph.edition.readings.lemmas import Certainty, Citation, EntryState, Kind, Lemma, Reading
from rek_graph.edition.readings.storage import read_lemmas
from rek_graph.edition.readings.writing import store_lemmas
from rek_graph.edition.upkeep import restate
from rek_graph.errors import RekError
from rek_graph.model.alphabets import HEBREW
from rek_graph.model.positions import position, verse_id
from rek_graph.study.transcriptions.placing import place
from rek_graph.study.transcriptions.readings import derive_lemmas
from rek_graph.study.transcriptions.transcription import Transcription, read_transcriptions

GENESIS = [
    "בראשית ברא אלהים את השמים ואת הארץ",
    "והארץ היתה תהו ובהו וחשך על פני תהום ורוח אלהים מרחפת על פני המים",
    "ויאמר אלהים יהי אור ויהי אור",
    "וירא אלהים את האור כי טוב ויבדל אלהים בין האור ובין החשך",
]
REFERENCE = {position("Gen", 1, number): verse.split() for number, verse in enumerate(GENESIS, 1)}


def numbered(verses, first=1):
    return "".join(f"1:{number} {verse}\n" for number, verse in enumerate(verses, first))


def readings(text, has_numbers=True):
    lemmas = derive_lemmas(
        "W", "Gen.txt", place(Transcription("Gen", "Gen.txt", has_numbers, text), REFERENCE), REFERENCE
    )
    return [(lemma.text, reading.text, reading.kind) for lemma in lemmas for reading in lemma.readings]


def texts(graph, witness="W"):
    return {verse_id(verse.verse): verse.text for verse in api.witnesses.reconstruct(graph, witness)}


@pytest.fixture
def write(tmp_path):
    def saved(text, name="copy of Genesis.txt"):
        (tmp_path / name).write_text(text)
        return tmp_path / name

    return saved


@pytest.fixture
def genesis(embedded, write):
    api.text.load(embedded, write(numbered(GENESIS), "Gen.txt"))
    return embedded


@pytest.mark.parametrize(
    ("verse", "expected"),
    [
        ("בראשית ברא אלוהים את השמים ואת הארץ", ("אלהים", "אלוהים", Kind.VOWEL_LETTER)),
        ("בראשית ברא אלהים ואת הארץ", ("את השמים", "", Kind.OMISSION)),
        ("בראשית ברא יהוה אלהים את השמים ואת הארץ", ("ברא", "ברא יהוה", Kind.ADDITION)),
        ("הנה בראשית ברא אלהים את השמים ואת הארץ", ("בראשית", "הנה בראשית", Kind.ADDITION)),
        ("בראשית אלהים ברא את השמים ואת הארץ", ("ברא אלהים", "אלהים ברא", Kind.TRANSPOSITION)),
        ("בראשית ברא אלהים את הארץ ואת השמים", ("השמים ואת הארץ", "הארץ ואת השמים", Kind.TRANSPOSITION)),
        ("ברא שית ברא אלהים את השמים ואת הארץ", ("בראשית", "ברא שית", Kind.WORD_DIVISION)),
        ("[omitted]", (GENESIS[0], "", Kind.OMISSION)),
        ("בראשית ברא [...] ואת הארץ", ("אלהים את השמים", "*", Kind.UNRESOLVED)),
        ("בראשית ברא [אלהים את השמים] ואת הארץ", ("אלהים את השמים", "*", Kind.UNRESOLVED)),
        ("בראשית ברא אל[הים] את השמים ואת הארץ", ("אלהים", "אל*", Kind.DAMAGE)),
    ],
)
def test_a_difference_becomes_one_reading(verse, expected):
    assert readings(f"1:1 {verse}") == [expected]


EDITS = st.lists(
    st.tuples(st.integers(0, 14), st.integers(0, 3), st.lists(st.sampled_from(GENESIS[1].split()), max_size=3))
)


@given(EDITS)
def test_the_readings_turn_the_reference_text_into_the_transcription(edits):
    words = GENESIS[1].split()
    for at, length, new in edits:
        words[at : at + length] = new
    own = Transcription("Gen", "Gen.txt", True, numbered([GENESIS[0], " ".join(words) or "[omitted]", *GENESIS[2:]]))
    rebuilt, verse = GENESIS[1].split(), position("Gen", 1, 2)
    for lemma in reversed(derive_lemmas("W", own.file, place(own, REFERENCE), REFERENCE)):
        assert lemma.start < lemma.stop
        rebuilt[lemma.start - verse - 1 : lemma.stop - verse - 1] = lemma.readings[0].text.split()
    assert rebuilt == words


def test_a_fragment_without_numbers_is_unknown_beyond_its_ends(genesis, write):
    (added,) = api.collation.add_witness(genesis, write("מרחפת על פני\nהמים ויאמר אלהים יהי אור"), "W")
    assert (added.words, added.readings, added.unknown) == (8, 0, ["Gen.1.1-Gen.1.1", "Gen.1.4-Gen.1.4"])
    verses = list(api.witnesses.reconstruct(genesis, "W"))
    known = [[word.text for word in verse.words if word.evidence != "unknown"] for verse in verses]
    assert known == [["מרחפת", "על", "פני", "המים"], ["ויאמר", "אלהים", "יהי", "אור"]]


def test_a_verse_that_has_no_line_is_unknown_and_an_omitted_one_is_empty(genesis, write):
    api.collation.add_witness(genesis, write(f"1:1 {GENESIS[0]}\n1:3 [omitted]\n1:4 {GENESIS[3]}"), "W")
    assert texts(genesis) == {"Gen.1.1": GENESIS[0], "Gen.1.3": "", "Gen.1.4": GENESIS[3]}


def test_verses_that_are_numbered_otherwise_find_their_own_place(genesis, write):
    api.collation.add_witness(genesis, write(numbered(GENESIS, first=2)), "W")
    assert list(texts(genesis).values()) == GENESIS


def test_a_transcription_outlives_a_changed_reference_text(graph, write):
    api.text.load(graph, write(numbered(GENESIS), "Gen.txt"))
    copy = [GENESIS[0].replace("אלהים", "אלוהים"), *GENESIS[1:3]]
    api.collation.add_witness(graph, write(numbered(copy)), "W")
    api.text.load(graph, write(numbered([*copy[:2], "ויאמר יהי אור ויהי אור", GENESIS[3]]), "Gen.txt"), replace=True)
    assert list(texts(graph).values()) == copy
    assert [lemma.readings[0].text for lemma in read_lemmas(graph, "Gen")] == ["ויאמר אלהים"]


def test_a_shorter_transcription_replaces_a_longer_only_when_asked(genesis, write):
    api.collation.add_witness(genesis, write(numbered(GENESIS)), "W")
    with pytest.raises(RekError, match="--replace"):
        api.collation.add_witness(genesis, write(numbered(GENESIS[:1])), "W")
    assert len(texts(genesis)) == 4
    api.collation.add_witness(genesis, write(numbered(GENESIS[:1])), "W", replace=True)
    assert len(texts(genesis)) == 1


def test_another_book_is_refused(genesis, write):
    with pytest.raises(RekError, match=r"words fit (just one place in )?Gen"):
        api.collation.add_witness(genesis, write("ויהי בימי שפט השפטים ויהי רעב בארץ וילך איש מבית לחם"), "W")


def cite(graph, siglum, word, text, certainty=Certainty.CERTAIN):
    """Store an invented entry on one word of Genesis 1:3."""
    verse, name = position("Gen", 1, 3), f"Gen.1.3#{word}"
    kind = Kind.SUBSTITUTION if text else Kind.OMISSION
    span = verse + word, verse + word + 1
    reading = Reading(f"{name}.1", *span, kind, text, text, (Citation(siglum, certainty=certainty),))
    lemma = Lemma(
        name, word, verse, verse, "", False, "", 1, EntryState.ANCHORED, *span, REFERENCE[verse][word - 1], (reading,)
    )
    graph.write(lambda transaction: (store_lemmas(transaction, [lemma]), restate(transaction, ["Gen"])))


def test_kennicotts_sigla_are_refused(graph, write):
    api.text.load(graph, write(numbered(GENESIS), "Gen.txt"))
    cite(graph, "Sam", 2, "יהוה")
    for siglum in ("Sam", "K18"):
        with pytest.raises(RekError, match="siglum of Kennicott's"):
            api.collation.add_witness(graph, write(numbered(GENESIS)), siglum)


def test_a_witness_that_is_only_cited_neither_agrees_nor_omits_where_it_is_silent(genesis, write):
    cite(genesis, "4", 2, "יהוה", Certainty.DOUBTFUL)
    cite(genesis, "4", 4, "")
    api.collation.add_witness(genesis, write(f"1:3 {GENESIS[2]} גדול\n1:4 {GENESIS[3]}"), "W")
    collation = api.collation.collate_witnesses(genesis, ["W", "K4"], "Gen 1")
    assert collation.witnesses == ["reference", "4", "W"]
    third, fourth = collation.sections
    states = ["unknown", "differs", "unknown", "omits", "unknown", "unknown", "unknown"]
    assert [place[1].state for place in third.places] == states
    assert [cell.evidence for cell in third.places[1]] == [None, "doubtful", "attested"]
    assert {place[1].state for place in fourth.places} == {"unknown"}


def test_a_file_can_stand_beside_the_reference_text_without_being_stored(rek, genesis, write):
    path = write("ויאמר אלהים יהי אור ויהי כן וירא אלהים את האור", "leaf.txt")
    table = rek("collate", path, "--passage", "Gen 1:3", "--format", "tsv", "--db", genesis.name).rows
    assert [(row["reference"], row["leaf"]) for row in table if row["variant"] == "true"] == [("אור", "כן")]
    assert genesis.select("Witness", ["id"]) == []


def test_samaritan_genesis_reconstructs_exactly_with_and_without_its_numbers(rek, db, corpus):
    source = corpus / "collation/Gen.samaritan.txt"
    lines = [line.split(" ", 1) for line in source.read_text().splitlines()]
    verses = {f"Gen.{place.replace(':', '.')}": " ".join(HEBREW.words(text)) for place, text in lines}
    Path("running.txt").write_text(" ".join(text for _, text in lines))
    rek("load", "text", corpus / "text/wlc/Gen.xml", "--db", db)
    rek("collate", source, "--as-witness", "SP", "--db", db)
    rek("collate", "running.txt", "--as-witness", "running", "--book", "Genesis", "--db", db)
    with api.open_graph(db) as graph:
        assert texts(graph, "SP") == verses
        assert " ".join(texts(graph, "running").values()) == " ".join(verses.values())


@pytest.mark.parametrize(
    ("fragment", "known"),
    [
        ("ויאמר אלהים יהי אור כן", "ויאמר אלהים יהי אור"),
        ("הנה גם על פני תהום ורוח", "על פני תהום ורוח"),
        ("על פני תהום ורוח אלוהים", "על פני תהום ורוח אלהים"),
        ("על פני תהום ורוח יהוה מרחפת", "על פני תהום ורוח אלהים מרחפת"),
        ("בראשית ברא אלהים יהוה [...] הנה יהי אור ויהי אור", "בראשית ברא אלהים יהי אור ויהי אור"),
    ],
)
def test_a_strange_word_at_the_edge_of_a_fragment_makes_no_reference_word_known(fragment, known):
    placing = place(Transcription("Gen", "Gen.txt", False, fragment), REFERENCE)
    shares = [pair for at, words in REFERENCE.items() for pair in zip(words, placing.verses[at], strict=True)]
    assert " ".join(word for word, share in shares if share is not None) == known
    assert [word.text for _, share in shares for word in share or ()] == HEBREW.words(fragment)


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        (f"Title\n1:3 [omitted]\n\n1:1 {GENESIS[0]} הזאת", [4, 2]),
        (f"Exod 1:1 ואלה שמות\nGen 1:3 {GENESIS[2]} גדול\n", [2]),
        ("בראשית ברא\nאלוהים את השמים ואת הארץ\n\nוהארץ היתה ובהו וחשך על פני", [2, 4]),
        ("\n" + "בראשית ברא אלוהים את השמים ואת הארץ" + " " * 100_000, [2]),
    ],
    ids=["numbered", "two books", "running", "one long line"],
)
def test_a_reading_knows_its_line_of_the_file(write, text, lines):
    (own,) = (own for own in read_transcriptions(write(text)) if own.book == "Gen")
    lemmas = derive_lemmas("W", own.file, place(own, REFERENCE), REFERENCE)
    assert [lemma.line for lemma in lemmas if lemma.readings[0].kind is not Kind.UNRESOLVED] == lines


def test_a_corrected_reference_word_changes_the_readings_and_not_the_witness(graph, write):
    api.text.load(graph, write(numbered(GENESIS), "Gen.txt"))
    copy = [GENESIS[0].replace("אלהים", "אלוהים"), *GENESIS[1:]]
    api.collation.add_witness(graph, write(numbered(copy)), "W")
    api.review.decide(graph, "Gen.1.1.3", "correct", "אלוהים")
    decision = api.review.decide(graph, "Gen.1.3.2", "correct", "יהוה אלהים")
    assert list(texts(graph).values()) == copy
    assert [(lemma.text, lemma.readings[0].text) for lemma in read_lemmas(graph, "Gen")] == [("יהוה", "")]
    api.review.undo(graph, decision.id)
    assert (list(texts(graph).values()), read_lemmas(graph, "Gen")) == (copy, [])


def test_a_transcription_waits_while_its_book_is_removed(graph, write):
    api.text.load(graph, write(numbered(GENESIS), "Gen.txt"))
    copy = [GENESIS[0].replace("אלהים", "אלוהים"), GENESIS[1]]
    api.collation.add_witness(graph, write(numbered(copy)), "W")
    api.database.remove_book(graph, "Gen")
    assert graph.select("Lemma", ["id"]) == graph.select("Reading", ["id"]) == []
    api.text.load(graph, write(numbered(GENESIS), "Gen.txt"))
    assert list(texts(graph).values()) == copy


def test_a_transcription_is_removed_by_the_book_and_its_witness_with_the_last(rek, db, write):
    both = write(f"Gen 1:1 {GENESIS[0]}\nGen 1:2 {GENESIS[1]}\nExod 1:1 ואלה שמות בני ישראל", "text.txt")
    copy = write(f"Gen 1:1 {GENESIS[0]} הזאת\nExod 1:1 אלה שמות בני ישראל", "copy.txt")
    rek("load", "text", both, "--db", db)
    rek("collate", copy, "--as-witness", "W", "--db", db)
    rek("remove", "transcription", "W", "--book", "Genesis", "--db", db)
    assert "only of Exod" in rek("remove", "transcription", "W", "--book", "Gen", "--db", db, fails=True).err
    with api.open_graph(db) as graph:
        assert texts(graph) == {"Exod.1.1": "אלה שמות בני ישראל"}
        assert api.collation.remove_transcription(graph, "W") == ["Exod"]
        assert [graph.select(label, ["id"]) for label in ("Witness", "Transcription", "Lemma")] == [[]] * 3
    assert "no transcription" in rek("remove", "transcription", "W", "--db", db, fails=True).err


def test_lost_words_count_in_no_rate(graph, write):
    api.text.load(graph, write(numbered(GENESIS), "Gen.txt"))
    api.collation.add_witness(graph, write(f"1:1 בראשית ברא אלוהים [...]\n1:3 {GENESIS[2]}"), "W")
    asked = {"witness-profile": {"witness": "W"}, "variant-map": {"passage": "Gen"}, "departures-by-book": {}}
    for name, parameters in (asked | {f"variants-by-{by}": {} for by in ("witness", "script", "century")}).items():
        columns, (row,) = api.queries.run(graph, name, parameters)
        assert (row[columns.index("words")], row[columns.index("per_1000_words")]) == (9, 1000 / 9), name


def test_a_doubtful_omission_is_marked_and_an_illegible_word_is_no_omission(genesis):
    cite(genesis, "4", 2, "", Certainty.DOUBTFUL)
    cite(genesis, "4", 4, "")
    cite(genesis, "4", 6, "***")
    collation = api.collation.collate_witnesses(genesis, ["4"], "Gen 1:3", assume_complete=True)
    cells = [(cell.state, cell.evidence) for _, cell in collation.sections[0].places[1::2]]
    assert cells == [("omits", "doubtful"), ("omits", None), ("unknown", "unknown")]
    assert 'cert="low"></rdg>' in "".join(api.collation.as_tei(collation))


def test_lost_words_tell_nothing_of_kinship_or_of_the_qere(graph, write):
    api.text.load(graph, write(numbered(["בְּרֵאשִׁית בָּרָא אלהים [אֱלוֹהִים] אֵת הַשָּׁמַיִם וְאֵת הָאָרֶץ"]), "Gen.txt"))
    api.collation.add_witness(graph, write("1:1 בראשית ברא אלוהים את השמים ואת הארץ הזאת"), "whole")
    api.collation.add_witness(graph, write("1:1 בראשית ברא [...] את השמים ואת הארץ הזאת"), "torn")
    for one, other in permutations(("whole", "torn")):
        assert api.queries.run(graph, "nearest-relatives", {"witness": one}).rows == [[other, 1, 0, 0, 100.0]]
    assert api.queries.run(graph, "qere-by-witness").rows == [["whole", 1, 1, 0, 100.0, 0]]
