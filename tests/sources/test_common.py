"""The common printed notation. The Latin apparatus is invented."""

import pytest

from rek_graph import api
from rek_graph.apparatus.common.lines import read_common
from rek_graph.apparatus.units.book import anchor_units
from rek_graph.apparatus.units.unit import OTHERS
from rek_graph.apparatus.units.words import SignedWords
from rek_graph.edition.readings.lemmas import Hand
from rek_graph.edition.sources import Silence
from rek_graph.edition.testimony.book import Base, WitnessBook
from rek_graph.edition.testimony.changes import change_of
from rek_graph.errors import InputError
from rek_graph.model.alphabets import ALPHABETS
from rek_graph.model.books import own_book
from rek_graph.model.positions import position
from tests.sources.small import text, texts, written

VERSES = ["Gallia est omnis divisa in partes tres", "quarum unam incolunt Belgae et aliam et tertiam"]


def rebuilt(tmp_path, entries, witness="A", hand=Hand.PRESENT):
    book = own_book("De bello", ALPHABETS["latin"])
    reference = {position(book, 1, number): verse.split() for number, verse in enumerate(VERSES, 1)}
    apparatus = read_common(tmp_path / "x.txt", entries.splitlines(), book)[book]
    anchored, _, extents = anchor_units(
        apparatus, SignedWords(reference, ALPHABETS["latin"]), Silence.AGREEMENT, {}, None
    )
    readings = (own for lemma in anchored.lemmas for own in lemma.readings)
    changes = sorted(change_of(own, cited) for own in readings for cited in own.citations if cited.siglum == witness)
    verses = WitnessBook(witness, Base(book, reference), changes, extents[witness]).verses(hand)
    marks = {"doubtful": "{}?", "unknown": "_"}
    return " | ".join(" ".join(marks.get(w.evidence, "{}").format(w.text) for w in verse.words) for verse in verses)


def cited(tmp_path, entries):
    book = own_book("De bello", ALPHABETS["latin"])
    units = read_common(tmp_path / "x.txt", entries.splitlines(), book)[book].units
    return {name for unit in units for own in unit.variants for name in own.sigla} - {OTHERS}


@pytest.mark.parametrize(
    ("entry", "expected"),
    [
        ("1:1 omnis B ] tota A; om. C", "Gallia est tota divisa in partes tres |"),
        ("1:1 omnis] om. A", "Gallia est divisa in"),
        ("1:1 omnis ] tota A\x1a", "Gallia est tota divisa in"),
        ("1:1 omnis ] – A, B", "Gallia est divisa in"),
        ("1.1 OMNIS ] + fere A", "omnis fere divisa"),
        ("1:1 omnis ] add. fere A : fere add. B", "omnis fere divisa"),
        ("1:1 omnis ] fere add. A", "omnis fere divisa"),
        ("1:1 Gallia ] praem. nam A", "nam Gallia est"),
        ("1:1 diuisa ] diuersa A", "omnis diuersa in"),
        ("1:1 partes tres ] tr. A", "in tres partes |"),
        ("1:1 in partes tres ] in om. A", "divisa partes tres |"),
        ("1:1 est … partes ] om. A", "Gallia tres |"),
        ("1:1 est ... partes tres ] tres est ... partes A", "Gallia tres est omnis divisa in partes |"),
        ("1:1 est omnis divisa in partes ] erat omnis … partes A", "Gallia erat omnis divisa in partes tres |"),
        ("1:1-2 tres quarum ] duas cuius A", "partes duas | cuius unam"),
        ("1:1-2 partes … 2 … unam ] om. A", "divisa in | incolunt"),
        ("1:1 tres ] + magnas 2 ex A", "tres magnas | ex quarum"),
        ("De bello 1\n2 unam ] una A", "quarum una incolunt"),
        ("1:2 et² ] atque A", "et aliam atque tertiam"),
        ("1:2 aliam ] alteram B • et ] atque A", "et aliam atque tertiam"),
        ("1:1 omnis ] tota cett.; omnes B • est ] erat A", "Gallia erat tota divisa"),
        ("1:1 omnis ] tota coni. Bentley; omnes A | est ] del. Heinsius", "Gallia est omnes divisa"),
        ("1:1 omnis ] om. A\n• divisa ] praem. fere A\n• est ] + iam A", "Gallia est iam fere divisa"),
        ("Sigla: Vat A\n1:1 omnis ] tota Vat A", "est tota divisa"),
        ("1:1 omnis ] tota\nfere A", "est tota fere divisa"),
        ("1:1 omnis ] tota Amg; omnes A", "est omnes divisa"),
        ("1:1 omnis B ] tota C\n• est B ] erat A", "Gallia erat _ divisa"),
        ("1:2 et ] atque A", "Belgae et? aliam? et? tertiam"),
        ("1:1 Italia ] Graecia A", "Gallia? est? omnis? divisa? in? partes? tres? | quarum unam"),
        ("1:1 omnis ] + + A", "est omnis? divisa"),
        ("1:1 est omnis divisa ] tr. A", "Gallia est? omnis? divisa? in"),
        ("1:1 omnis ] + iam fere B; iam A", "omnis? iam? divisa"),
        ("1:1 omnis ] + iam B; iam omnino A", "omnis? iam? omnino? divisa"),
        ("1:1 omnis ] + iam B; omnes iam A", "est omnes iam divisa"),
        ("1:1 omnis ] tota B, omnes A", "est omnes divisa"),
        ("1:1 omnis ] om. A, tota B", "est divisa"),
        ("1:1 omnis ] tota A, B, om. C", "est tota divisa"),
        ("1:1 omnis ] om A", "est divisa"),
        ("1:1 omnis ] tota A? B", "est tota? divisa"),
        ("1:1 omnis ] tota. Nam A", "est tota Nam divisa"),
        ("1:1 omnis ] Om. A", "est divisa"),
        ("1:1 omnis ] ø A", "est divisa"),
        ("1:1 tres ] XL A", "partes XL |"),
        ("Sigla: A B C\n1:1 omnis ] tota BAC • tres ] duas BA*; una Ac", "tota divisa in partes una"),
        ("Sigla: B A C\n1:1 omnis ] tota B–C", "est tota divisa"),
        ("Sigla: A-C.\n1:1 omnis ] tota A-B", "est tota divisa"),
        ("1:1 omnis ] tota,A", "est tota divisa"),
        ("1:1 omnis ] tota [sic] A", "est tota divisa"),
        ("1:1 omnis ] tota(sic) [A]", "est tota divisa"),
        ("1:1 omnis ] tota A*; tuta A**", "est tuta divisa"),
        ("1:1 est [...] partes ] om. A", "Gallia tres |"),
        ("1:1 om[n]is ] tota A", "est tota divisa"),
        *((f"1:1 omnis ] {word} A", "est tota? divisa") for word in ("t[o]ta", "<tota>", "†tota†", "tota?", "to/ta")),
        ("1:1 omnis ] d(omi)ni A", "est domini? divisa"),
        ("1:1 omnis ] tota fere\n• est ] iam fere A", "Gallia iam fere omnis? divisa"),
        ("1:1 omnis ] tota fere; omnes B\n• est ] erat A", "erat omnis? divisa"),
        ("1:1 omnis ] tota B; omnes fere\n• est ] erat A", "erat omnis? divisa"),
        ("1:1 omnis ] tota Vat; omnes B\n• divisa ] diversa Vat*\n• in ] ad Vat A", "omnis divisa ad partes"),
        ("1:1 omnis ] tota b\n• divisa ] diversa b A", "omnis diversa in"),
        ("1:1 omnis ] tota A B; omnes Ac", "est omnes divisa"),
        ("1:1 omnis ] –A", "est divisa"),
        ("1:1 omnis ] tota [[A]]", "est tota? divisa"),
        ("1:1 omnis scripsi ] tota A", "est tota divisa"),
        ("1:1 omnis coni. Bentley ] tota B\n• est ] erat A", "erat _ divisa"),
        ("Sigla: A A2\n1:1 omnis ] tota A; tuta A2", "est tota divisa"),
        ("Sigla: A B AB\n1:1 omnis ] tota AB • tres ] duas A", "omnis divisa in partes duas"),
    ],
)
def test_an_entry_gives_a_witness_its_words(tmp_path, entry, expected):
    assert expected in rebuilt(tmp_path, entry)


@pytest.mark.parametrize(
    "reading",
    [
        *("tota in marg. A", "tota A (in marg.)", "tota A ut vid.", "tota A a.c.", "tota A corr.; omnes B", "del. A"),
        *("post est fere add. A", "bis A", "iter. A", "deest in A", "-es A", "o. fere A", "tota A omnes B"),
        *("< A", "missing A", "adds fere A", "tota omnes praeter A", "tota A (mg)", "tota A (sed del.)"),
    ],
)
def test_an_editors_remark_is_never_a_witnesss_word(tmp_path, reading):
    assert "est omnis? divisa" in rebuilt(tmp_path, f"1:1 omnis ] {reading}")


@pytest.mark.parametrize(
    "word",
    ["s***", "t*ta", "tot*", "tota ***", "t.ta", "to[..]", "to[ ]a", "to[3]a", "tota [ca. 5]", "tot'", "fere Gal*"],
)
def test_a_word_with_lost_letters_is_neither_a_shorter_word_nor_a_siglum(tmp_path, word):
    assert "est omnis? divisa" in rebuilt(tmp_path, f"1:1 omnis ] {word} A")
    assert cited(tmp_path, f"1:1 omnis ] {word} A") == {"A"}


def test_restored_letters_make_a_greek_word_doubtful(tmp_path):
    (unit,) = read_common(tmp_path / "x.txt", ["1:1 ζωή ] ζ[ω]ά A"], "Jude")["Jude"].units
    assert [(own.words, own.printed, own.doubtful) for own in unit.variants] == [(["ζωά"], "ζ[ω]ά", True)]


@pytest.mark.parametrize(
    "reading",
    [
        *("tota AB", "tota A-C", "tota A/B", "tota A=B", "tota A(vid)", "tota \u0391", "tota \u0410", "totaA", "tota"),
        *("tota A2", "tota A'", "tota A1", "tota Gallia", "tota fere"),
        *("tota 304-306", "tota 304–6", "tota 304.305", "tota K304-306", "B ] tota cett.; omnes AB"),
    ],
)
def test_a_name_that_may_stand_for_others_is_no_witness_and_puts_them_in_doubt(tmp_path, reading):
    entries = f"1:1 omnis {'' if ']' in reading else '] '}{reading}\n2 unam ] una A B"
    assert rebuilt(tmp_path, entries).split()[2].endswith("?")
    assert cited(tmp_path, entries) == {"A", "B"}


@pytest.mark.parametrize("name", ["NA28-ed", "f1/f13", "4Q-x", "B'", "vulg"])
def test_a_siglum_may_have_signs_in_it(tmp_path, name):
    assert "est tota divisa" in rebuilt(tmp_path, f"1:1 omnis ] tota {name}\n2 unam ] una A NA28", name)


@pytest.mark.parametrize("hand", ["A2", "A'"])
def test_what_may_be_a_corrector_puts_its_manuscript_in_doubt(tmp_path, hand):
    entry = f"1:1 omnis ] tota A; tuta {hand}"
    assert "est omnis? divisa" in rebuilt(tmp_path, entry)
    assert cited(tmp_path, entry) == {"A", "A²"}


def test_entries_without_sigla_make_no_witness_of_a_word_that_ends_several(tmp_path):
    readings = ["tota est", "diversa est", "ad eas", "has partes", "ex his"]
    assert not cited(tmp_path, "\n".join(f"1:1 omnis ] {reading}" for reading in readings))


@pytest.mark.parametrize(
    ("entry", "expected"),
    [
        ("λόγοςWH ] ῥῆμαRP", [([], ["WH"]), (["ῥῆμα"], ["RP"])]),
        ("λόγος em ] + 2καὶ NA27", [([], ["em"]), (["@2", "καὶ"], ["NA27"])]),
        ("λόγος ] + 2–3 RP: 2 τί σου; 3 λόγος σου.", [(["@2", "τί", "σου", "@3", "λόγος", "σου"], ["RP"])]),
        ("λόγος ] τὸ ῥῆμά σου • φῶς ] ζωή σου", [([], [OTHERS])]),
        ("λόγος ] + v. 37 καὶ φῶς RP", [([], ["RP"])]),
    ],
)
def test_no_greek_word_or_verse_number_is_a_siglum(tmp_path, entry, expected):
    unit = read_common(tmp_path / "x.txt", [f"1:1 {entry}"], "Jude")["Jude"].units[0]
    assert [(list(own.words), own.sigla) for own in unit.variants] == expected


def test_a_list_of_sigla_says_whom_a_range_stands_for(tmp_path):
    assert "est tota divisa" in rebuilt(tmp_path, "Sigla: 300-310\n1:1 omnis ] tota 304-306", "305")
    assert "est omnis divisa" in rebuilt(tmp_path, "Sigla: 304 306 305\n1:1 omnis ] tota 304-306", "305")


def test_an_unclear_siglum_is_in_review_until_it_is_retyped(embedded, tmp_path):
    api.text.load(embedded, written(tmp_path, "Jude.txt", "1:1 λόγος ⸀καὶ ⸀φῶς\n"))
    api.apparatus.load(embedded, written(tmp_path, "Jude app.txt", "1:1 καὶ ] ἢ 4-6\n• φῶς ] ζωή 5\n"), source="X")
    (item,) = api.review.queue(embedded)
    assert (item.blocking, item.message[:35]) == (True, "4-6: it is not clear who is meant; ")
    assert text(embedded, "X:5") == "λόγος καὶ? ζωή"
    api.review.decide(embedded, item.id, "correct", "καὶ ] ἢ 4 5 6")
    assert text(embedded, "X:5") == "λόγος ἢ ζωή"


@pytest.mark.parametrize("reading", ["bis 304", "ביום primo 304", "חסר 304", "בימ' 304", "2 1 304", "ביום 304 marg."])
def test_nor_is_one_beside_a_hebrew_text(tmp_path, reading):
    (unit,) = read_common(tmp_path / "x.txt", [f"1:1 ויהי בימי ] {reading}"], "Ruth")["Ruth"].units
    (variant,) = unit.variants
    assert (variant.way in ("described", "unclear"), variant.sigla) == (True, ["304"])


def test_a_hebrew_letter_after_a_reading_is_a_siglum(tmp_path):
    (unit,) = read_common(tmp_path / "x.txt", ["1:1 בימי ] ביום א ב; ו ג"], "Ruth")["Ruth"].units
    assert [(own.words, own.sigla) for own in unit.variants] == [(["ביום"], ["א", "ב"]), (["ו"], ["ג"])]


def test_prose_in_an_entry_names_no_witness(tmp_path):
    entry = "1:1 λόγος A ] + 9–20 Treg RP; + Longer ending and 9–20 NIV."
    (unit,) = read_common(tmp_path / "x.txt", [entry], "Jude")["Jude"].units
    assert [own.sigla for own in unit.variants] == [["A"], ["Treg", "RP", "NIV"]]


def test_the_hands_of_a_witness(tmp_path):
    entries = "1:1 omnis ] tota A*; omnes Ac • tres A* ] duas Ac"
    assert "est tota divisa in partes tres" in rebuilt(tmp_path, entries, hand=Hand.FIRST)
    assert "est omnes divisa in partes duas" in rebuilt(tmp_path, entries)


def test_an_entry_needs_its_place(tmp_path):
    with pytest.raises(InputError, match=r"x.txt:2: no chapter and verse"):
        rebuilt(tmp_path, "A title\nomnis ] tota A")


@pytest.mark.parametrize("heading", ["Chapter 2", "Cap. II", "Jude 2:1"])
def test_a_heading_begins_a_chapter(tmp_path, heading):
    lines = ["1:2 καὶ ] ἢ A", heading, "1 καὶ ] ἢ B"]
    units = read_common(tmp_path / "x.txt", lines, "Jude")["Jude"].units
    assert [unit.verse for unit in units] == [position("Jude", 1, 2), position("Jude", 2, 1)]


def test_a_verse_that_goes_back_needs_its_chapter(tmp_path):
    with pytest.raises(InputError, match=r"x.txt:3: verse 1 follows verse 2; give its chapter"):
        rebuilt(tmp_path, "1:2 unam ] una A\n2\n1 est ] erat A")


def test_the_sblgnt_gives_three_editions(graph, corpus):
    api.text.load(graph, corpus / "sblgnt/text/John.txt")
    (loaded,) = api.apparatus.load(graph, corpus / "sblgnt/apparatus/John.txt", source="SBLGNT")
    assert (loaded.entries, loaded.blocked) == (773, 0)
    assert "οὔτε Ἠλίας οὔτε ὁ προφήτης" in text(graph, "RP", "John 1:25")
    added = texts(graph, "RP", "John 5:3-4")
    assert added["John.5.3"].endswith("τοῦ ὕδατος κίνησιν")
    assert added["John.5.4"].startswith("ἄγγελος γὰρ")
    assert list(texts(graph, "WH", "John 5:3-4")) == ["John.5.3"]
    assert text(graph, "WH", "John 7:53").startswith("καὶ? ἐπορεύθη?")
    assert text(graph, "RP", "John 7:53").startswith("καὶ ἐπορεύθη ")
    assert text(graph, "RP", "John 8:11").endswith("μηκέτι ἁμάρτανε")
    assert loaded.witnesses == len(["Holmes", "NA28", "NIV", "RP", "Treg", "WH"])
    assert text(graph, "NIV", "John 1:19").count("_") > 10
    assert not texts(graph, "NIV", "John 1:1")


def test_signs_choose_the_word_and_a_person_can_overrule_them(embedded, tmp_path):
    verse = "1:1 ⸀καὶ λόγος καὶ φῶς ⸀καὶ ζωή. ⟦ἀμὴν ἀμήν.⟧\n"
    api.text.load(embedded, written(tmp_path, "Jude.txt", verse))
    api.apparatus.load(embedded, written(tmp_path, "Jude app.txt", "1:1 καὶ A ] – B\n• καὶ A ] ἢ B\n"), source="X")
    assert text(embedded, "B") == "λόγος καὶ φῶς ἢ ζωή ἀμὴν? ἀμήν?"
    api.review.decide(embedded, "Jude.1.1#X:2", "anchor", "3")
    assert text(embedded, "B").startswith("λόγος ἢ φῶς καὶ ζωή")
    api.review.decide(embedded, "Jude.1.1#X:2", "correct", "καὶ A ] οὐδὲ B")
    assert text(embedded, "B").startswith("λόγος οὐδὲ φῶς καὶ ζωή")


def test_a_reading_that_begins_before_its_sign_doubles_no_word(embedded, tmp_path):
    api.text.load(embedded, written(tmp_path, "Jude.txt", "1:1 καὶ ἐὰν ⸀αὐτὴ ἀπολύσῃ\n"))
    api.apparatus.load(embedded, written(tmp_path, "Jude app.txt", "1:1 αὐτὴ A ] ἐὰν γυνὴ B\n"), source="X")
    assert text(embedded, "B") == "καὶ ἐὰν γυνὴ? ἀπολύσῃ"


def test_without_signs_silence_means_nothing(embedded, tmp_path):
    api.text.load(embedded, written(tmp_path, "Jude.txt", "1:1 λόγος καὶ φῶς\n1:2 ζωή\n"))
    api.apparatus.load(embedded, written(tmp_path, "Jude app.txt", "1:1 καὶ 01 Ψ ] ἢ 1 P72\n"), source="X")
    assert [text(embedded, name) for name in ("01", "Ψ", "1", "P72")] == ["_ καὶ _", "_ καὶ _", "_ ἢ _", "_ ἢ _"]


def test_a_text_names_its_own_work(embedded, tmp_path):
    api.text.load(embedded, written(tmp_path, "x.txt", "Work: Aeneis\n1:1 Arma virumque cano,\n1:2 I, decus\n"))
    entries = written(tmp_path, "y.txt", "Aeneis\n1:1 uirumque ] viros A\n")
    api.apparatus.load(embedded, entries, source="X", silence="agreement")
    assert texts(embedded, "A") == {"Aeneis.1.1": "Arma viros cano", "Aeneis.1.2": "I decus"}


def test_fetch_loads_the_sblgnt_under_its_name(embedded, corpus, tmp_path, monkeypatch):
    sources = [
        source._replace(files={name: digest for name, digest in source.files.items() if name.endswith("/Eph.txt")})
        for source in api.downloads.sources("sblgnt")
        if len(source.files) == 27
    ]
    for source in sources:
        (cached := tmp_path / "cache" / next(iter(source.files))).parent.mkdir(parents=True)
        cached.write_bytes((corpus / "sblgnt" / source.role / "Eph.txt").read_bytes())
    monkeypatch.setenv("REK_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(api.downloads, "sources", lambda _: [own._replace(address="unused://") for own in sources])
    api.downloads.fetch(embedded, "sblgnt")
    assert api.text.books(embedded)[0].edition == "SBLGNT"
    assert "Ἰησοῦ Χριστοῦ διὰ" in text(embedded, "SBLGNT:RP", "Eph 1:1")


def test_an_anchor_whose_words_are_corrected_is_put_nowhere_else(embedded, tmp_path):
    api.text.load(embedded, written(tmp_path, "Jude.txt", "1:1 λόγος καὶ φῶς ⸀καὶ ζωή\n"))
    api.apparatus.load(embedded, written(tmp_path, "Jude app.txt", "1:1 καὶ A ] ἢ B\n"), source="X")
    api.review.decide(embedded, "Jude.1.1#X:1", "anchor", "2")
    api.review.decide(embedded, "Jude.1.1#X:1", "accept")
    api.review.decide(embedded, "Jude.1.1.2", "correct", "τε")
    assert text(embedded, "B") == "λόγος? τε? φῶς? καὶ? ζωή?"
    assert "Jude.1.1#X:1" in [item.id for item in api.review.queue(embedded)]


def test_an_accepted_entry_that_comes_to_stand_elsewhere_is_doubtful(embedded, tmp_path):
    api.text.load(embedded, written(tmp_path, "Jude.txt", "1:1 λόγος τε φῶς καὶ ζωή\n"))
    api.apparatus.load(embedded, written(tmp_path, "Jude app.txt", "1:1 καὶ A ] ἢ B\n"), source="X")
    api.review.decide(embedded, "Jude.1.1#X:1", "accept")
    api.review.decide(embedded, "Jude.1.1.4", "correct", "τε")
    api.review.decide(embedded, "Jude.1.1.2", "correct", "καὶ")
    assert text(embedded, "B") == "_ ἢ? _ _ _"
    assert "Jude.1.1#X:1" in [item.id for item in api.review.queue(embedded)]


def test_an_entry_that_runs_on_past_the_limit_is_refused_and_not_cut_short(tmp_path):
    with pytest.raises(InputError, match="limited to 10,000 characters"):
        rebuilt(tmp_path, "1:1 omnis ] tota A;\n" + "cuncta B;\n" * 1100)
