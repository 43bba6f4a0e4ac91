"""Editions in TEI P5: small invented ones, and real ones beside their witnesses' transcriptions."""

import subprocess
import sys
from pathlib import Path

import pytest

from benchmarks import editions
from rek_graph import api
from rek_graph.errors import InputError
from tests.sources.small import text, texts, written

WITNESSES = '<listWit xml:id="α"><witness xml:id="A"/><witness xml:id="B"/></listWit><witness xml:id="C"/>'


def document(body, back="", method="parallel-segmentation", title="Carmen 1"):
    return (
        f'<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><titleStmt><title>{title}</title></titleStmt>'
        f'<listWit>{WITNESSES}</listWit><variantEncoding method="{method}"/></teiHeader>'
        f"<text><body>{body}</body><back>{back}</back></text></TEI>"
    )


def load(graph, folder, *parts, **options):
    return api.apparatus.load(graph, written(folder, "ed.xml", document(*parts, **options)))


def test_parallel_segmentation(graph, tmp_path):
    lines = [
        'Arma <app><lem>virumque</lem><rdg wit="#α">virum</rdg><rdg wit="#B">viros</rdg></app> cano',
        '<app><lem wit="#A">Troiae</lem><rdg wit="#B"/><rdg source="#Bentley">Romae</rdg></app> qui',
        '<app><lem>primus <app><lem>ab</lem><rdg wit="#A">ex</rdg></app></lem><rdg wit="#C">solus</rdg></app> oris',
        '<app><lem>fato</lem><rdgGrp wit="#A #B"><rdg>et <app><rdg wit="#A">a</rdg><rdg wit="#B">b</rdg></app></rdg>'
        "</rdgGrp></app> profugus<note>not text</note>",
        'lit<app><lem>ora</lem><rdg wit="#A">us</rdg></app> mul<lb break="no"/> tum <supplied>ille</supplied>',
        '<app><lem>et</lem><rdg wit="#A"/></app> <app><lem/><rdg wit="#A #B">iam</rdg></app> <app><lem/>'
        '<rdg wit="#B">nunc</rdg></app> terris',
        '<app><lem>vi</lem><rdg wit="#A"><unclear>ut</unclear></rdg><witDetail wit="#B" type="lac"/></app> superum',
    ]
    (loaded,) = load(graph, tmp_path, "".join(f"<l>{line}</l>" for line in lines))
    assert (loaded.book, loaded.source, loaded.blocked, loaded.suspect) == ("Carmen1", "ed", 0, 0)
    assert [text(graph, name, "Carmen 1") for name in "ABC"] == [
        "Arma virum cano | Troiae qui | primus ex oris | et a profugus | litus multum _ | iam terris | ut? superum",
        "Arma viros cano | qui | primus ab oris | et b profugus | litora multum _ | et iam nunc terris | _ superum",
        "Arma virumque cano | _ qui | solus oris | fato profugus | litora multum _ | et terris | vi superum",
    ]
    (lemma,) = api.apparatus.lemmas(graph, "Carmen1.1.2")
    assert [(one.text, one.printed) for one in lemma.readings if not one.citations] == [
        ("Romae", "Romae coni. Bentley")
    ]


def test_hands(embedded, tmp_path):
    body = (
        '<p><app><lem>unus</lem><rdg wit="#A"><subst><del>una</del><add>uno</add></subst></rdg></app> '
        '<app><lem wit="#A #B #C">duo</lem><rdg wit="#A" hand="#m2">duae</rdg></app> '
        '<app><lem>tres</lem><rdg wit="#A" varSeq="2">tria</rdg><rdg wit="#A" varSeq="1">tris</rdg></app></p>'
    )
    load(embedded, tmp_path, body)
    assert [text(embedded, "A", hand=hand) for hand in ("first", "present")] == ["una duo tris", "uno duae tria"]


def rebuilt(graph, folder, apps, witness, **options):
    load(graph, folder, "".join(f"<l>in {app} ad</l>" for app in apps))
    return [verse.removeprefix("in ").removesuffix(" ad") for verse in texts(graph, witness, **options).values()]


def test_an_editors_words_are_no_witnesss(embedded, tmp_path):
    expected = {
        '<app><lem type="conjecture">duo</lem><rdg wit="#B">duae</rdg></app>': "_",
        '<app><lem>duo <supplied>et</supplied></lem><rdg wit="#B"/></app>': "duo _",
        '<app><lem>duo <supplied>et</supplied></lem><rdg wit="#A">ter</rdg></app>': "ter",
        "<choice><sic>dua</sic><corr>duo</corr></choice>": "_",
        '<app><lem>duo</lem><rdg wit="#A">add. et</rdg></app>': "duo?",
        '<app><lem>duo</lem><rdg wit="#A">deest</rdg></app>': "duo?",
        '<app><lem>duo</lem><rdg wit="#A">Om.</rdg></app>': "duo?",
        '<app><lem>duo</lem><rdg wit="#A">+ et</rdg></app>': "duo?",
        '<app><lem>duo</lem><rdg wit="#A" type="marginal">ter</rdg></app>': "duo",
        '<app><lem>duo</lem><rdg wit="#A,#B">qua-<lb/> ter</rdg></app>': "quater",
        "<app><lem>duo</lem><rdg>bini<wit>AB</wit></rdg></app> <stage>exit</stage>": "bini",
        '<app><lem>duo</lem><rdg wit="#A"><note>cannot be read</note></rdg></app>': "duo?",
        '<app><lem>duo et</lem><rdg wit="#A" type="transposition"/></app>': "duo? et?",
        '<app><lem>duo</lem><witDetail wit="#A">illegible</witDetail></app>': "duo?",
        '<app><lem>duo</lem><rdg wit="#A" type="addition">et</rdg></app>': "duo? et?",
        '<app><lem>duo</lem><rdg wit="#A">bis.</rdg></app>': "bis",
        "<app><lem>duo</lem><rdg>ter<wit>A</wit></rdg></app>": "ter",
        '<app><lem>duo</lem><rdg>et <app><rdg wit="#B">b</rdg><rdg wit="#A">a</rdg></app></rdg></app>': "et a",
        '<app><lem>duo</lem><rdg wit="#α">et <app><rdg wit="#B">b</rdg></app></rdg></app>': "et? b?",
        '<app><rdg wit="#A"><gap/></rdg><rdg wit="#B">duo</rdg></app>': "_",
        '<app><rdg wit="#A"><unclear>duo</unclear></rdg><rdg wit="#B">ter</rdg></app>': "duo?",
        '<app><lem>duo <lacunaStart wit="#A"/> et <lacunaEnd wit="#A"/> ter</lem></app>': "duo _ ter",
    }
    assert rebuilt(embedded, tmp_path, expected, "A") == list(expected.values())


def sigla(graph):
    return [one.description.siglum.removeprefix("ed:") for one in api.witnesses.describe(graph)]


def test_a_mistyped_wit_is_no_witness_and_any_that_is_passed_over_may_be_meant(embedded, tmp_path):
    expected = {
        '<app><lem>duo</lem><rdg wit="#B #Q">ter</rdg></app>': "duo?",
        '<app><lem>duo</lem><rdg wit="#A">ter</rdg><rdg wit="#Q">bini</rdg></app>': "ter",
        '<app><lem wit="#B">duo</lem><rdg wit="#a">ter</rdg></app>': "_",
        '<app><lem>duo</lem><rdg wit="#A*">ter</rdg><rdg wit="#Ac">bini</rdg></app>': "bini",
        '<app><lem>duo</lem><rdg wit="#B">ter</rdg></app>': "duo",
    }
    assert rebuilt(embedded, tmp_path, expected, "A") == list(expected.values())
    assert sigla(embedded) == ["A", "B", "C"]
    assert [item.message.partition(":")[0] for item in api.review.queue(embedded)] == ["Q", "Q", "a"]


@pytest.mark.parametrize("names", [["4Q-x", "4Q-x", "4Q-x", "f1/f13"], ["4Q-x", "D", "E", "NA28-ed", "f1/f13"]])
def test_a_partial_list_loses_no_witness(embedded, tmp_path, caplog, names):
    apps = [f'<app><lem>duo</lem><rdg wit="#{name}">ter</rdg></app>' for name in [*names, *"BCaaa"]]
    assert rebuilt(embedded, tmp_path, apps, "A") == ["duo"] * (len(names) + 2) + ["duo?"] * 3
    assert set(sigla(embedded)) == {*"ABC", *names}
    assert "its listWit lacks 4Q-x, " in caplog.text


def test_an_edition_in_the_bibliography_is_a_witness(embedded, tmp_path):
    body = '<l>in <app><lem>duo</lem><rdg wit="#NA28-ed">ter</rdg></app></l>'
    load(embedded, tmp_path, body, '<listBibl><bibl xml:id="NA28-ed"/></listBibl>')
    assert (text(embedded, "NA28-ed"), text(embedded, "A")) == ("in ter", "in duo")


def test_a_part_in_another_file_is_not_passed_over(embedded, tmp_path):
    with pytest.raises(InputError, match=r"ed.xml:1: a file that it includes is not read"):
        load(embedded, tmp_path, '<l>Arma</l><include xmlns="http://www.w3.org/2001/XInclude" href="2.xml"/>')


def test_the_first_hand_and_the_last_corrector(embedded, tmp_path):
    def hands(*names):
        readings = "".join(
            f'<rdg wit="#A" hand="#{name}">{word}</rdg>' for name, word in zip(names, "abc", strict=False)
        )
        return f"<app><lem>duo</lem>{readings}</app>"

    apps = [
        hands("firsthand", "corrector1"),
        hands("m1", "m2", "m3"),
        '<app><rdg wit="#A"><del>a</del><add>d</add></rdg><rdg wit="#B">e</rdg></app>',
    ]
    assert rebuilt(embedded, tmp_path, apps, "A", hand="first") == ["a", "a", "a"]
    assert rebuilt(embedded, tmp_path, apps, "A") == ["b", "c", "d"]


def test_a_witness_breaks_off_in_an_apparatus_outside_its_text(embedded, tmp_path):
    body = '<l n="1">unus duo tres</l><l n="2">sex</l><l n="3">octo novem</l>'
    back = (
        '<app loc="1"><lem>duo</lem><rdg wit="#A">duo <lacunaStart/></rdg></app>'
        '<app loc="3"><lem>novem</lem><rdg wit="#A"><lacunaEnd/> novem</rdg></app>'
    )
    load(embedded, tmp_path, body, back, "location-referenced")
    assert text(embedded, "A") == "unus duo _ | _ novem"


def test_lacunae_and_the_ends_of_witnesses(embedded, tmp_path):
    def mark(word, name, milestone):
        return f'<app><lem>{word}</lem><rdg wit="#{name}">{milestone.format(word)}</rdg></app>'

    lines = [
        f"unus {mark('duo', 'A', '{} <lacunaStart/>')} tres",
        f"quattuor {mark('quinque', 'B', '<witStart/> {}')}",
        f"sex {mark('septem', 'A', '<lacunaEnd/> {}')} {mark('octo', 'B', '{} <witEnd/>')}",
        "novem",
    ]
    load(
        embedded,
        tmp_path,
        '<div n="4">' + "".join(f'<l n="{n}">{line}</l>' for n, line in enumerate(lines, 7)) + "</div>",
    )
    assert texts(embedded, "A") == {
        "Carmen1.4.7": "unus duo _",
        "Carmen1.4.9": "_ septem octo",
        "Carmen1.4.10": "novem",
    }
    assert text(embedded, "B") == "_ quinque | sex septem octo"


@pytest.mark.parametrize(
    ("method", "body", "back"),
    [
        ("location-referenced", '<l n="1">unus duo</l><l n="2">tres duo</l>', '<app loc="2"><lem>duo</lem>{}</app>'),
        ("location-referenced", '<l n="1">unus duo</l><l n="2">tres duo <app><lem>duo</lem>{}</app></l>', ""),
        ("location-referenced", '<l>unus duo</l><l xml:id="b">tres duo</l>', '<app from="#b"><lem>duo</lem>{}</app>'),
        (
            "double-end-point",
            '<l>unus duo</l><l>tres <anchor xml:id="a"/>duo<anchor xml:id="b"/></l>',
            '<listApp><app from="#a" to="#b">{}</app></listApp>',
        ),
    ],
)
def test_an_apparatus_outside_its_text(embedded, tmp_path, method, body, back):
    load(embedded, tmp_path, *(part.format('<rdg wit="#A">duae</rdg>') for part in (body, back)), method)
    assert text(embedded, "A") == "unus duo | tres duae"


def test_entries_are_carried_over_to_a_text_that_is_loaded(embedded, tmp_path):
    api.text.load(embedded, written(tmp_path, "John.txt", "1:1 Ἐν ἀρχῇ ἦν ὁ λόγος\n1:2 οὗτος ἦν\n"))
    body = '<ab n="John.1.1">εν αρχη εστιν <app><lem>λογος</lem><rdg wit="#A">θεος</rdg></app></ab>'
    load(embedded, tmp_path, body)
    assert [text(embedded, name) for name in "AB"] == ["Ἐν ἀρχῇ εστιν θεος", "Ἐν ἀρχῇ εστιν λόγος"]


def test_a_correction_of_the_reference_text_changes_no_witness(embedded, tmp_path):
    load(embedded, tmp_path, '<p>unus duo <app><lem>tres</lem><rdg wit="#A">tria</rdg></app></p>')
    api.review.decide(embedded, "Carmen1.1.1.1", "correct", "Una et")
    assert [text(embedded, name) for name in "AB"] == ["unus duo tria", "unus duo tres"]


def test_another_siglum_is_not_kennicotts(embedded, tmp_path):
    api.text.load(embedded, written(tmp_path, "Ruth.txt", "1:1 ויהי בימי\n"))
    load(embedded, tmp_path, '<app loc="Ruth 1:1"><lem>בימי</lem><rdg wit="#R304">ביום</rdg></app>')
    assert [one.description.siglum for one in api.witnesses.describe(embedded)] == ["ed:R304"]
    assert text(embedded, "R304") == "_ ביום"


def test_an_app_without_text_or_place_is_refused(embedded, tmp_path):
    with pytest.raises(InputError, match=r"ed.xml:1: this <app> has no place"):
        load(embedded, tmp_path, "", '<app><lem>a</lem><rdg wit="#A">b</rdg></app>')


def test_a_work_of_its_own_is_known_to_the_next_command_and_to_a_dump(embedded_db, tmp_path):
    with api.open_graph(embedded_db) as graph:
        load(graph, tmp_path, '<p>unus <app><lem>duo</lem><rdg wit="#A">duae</rdg></app></p>')
        api.backup.dump(graph, tmp_path / "all.zip")
    rek = [Path(sys.executable).with_name("rek"), "--db", tmp_path / "new.db"]
    subprocess.run([*rek, "restore", tmp_path / "all.zip"], check=True, capture_output=True)
    done = subprocess.run([*rek, "reconstruct", "A", "Carmen 1 1:1"], check=True, capture_output=True, text=True)
    assert "unus duae" in done.stdout
    assert "\u2067" not in done.stdout  # which would set it from right to left


def test_john_and_plaoul_are_rebuilt_to_their_transcriptions(embedded, corpus):
    pairs = editions.john(embedded, corpus / "tei-editions").values()
    assert (sum(ours == theirs for ours, theirs in pairs), len(pairs)) == (87, 94)
    assert all(own < 0.6 * edited for edited, own in editions.plaoul(embedded, corpus / "tei-editions").values())


def test_ephesians_is_selective_beside_the_sblgnt(embedded, corpus):
    api.text.load(embedded, corpus / "sblgnt/text/Eph.txt")
    api.apparatus.load(embedded, corpus / "sblgnt/apparatus/Eph.txt", source="SBLGNT")
    before = texts(embedded, "RP")
    api.apparatus.load(embedded, corpus / "tei-editions/ubs_ephesians.xml", source="UBS")
    assert texts(embedded, "RP") == before
    assert not texts(embedded, "P46", "Eph 1:2")
    assert (
        set(text(embedded, "P46", "Eph 1:1").split())
        == set(text(embedded, "01", "Eph 1:1", hand="first").split())
        == {"_"}
    )
    assert text(embedded, "01", "Eph 1:1").replace("_", "").split() == ["ἐν", "Ἐφέσῳ"]


def test_every_app_of_the_bellum_alexandrinum_is_an_entry(embedded, corpus):
    from rek_graph.xmlfiles import read_xml

    path = corpus / "tei-editions/ldlt-balex.xml"
    api.apparatus.load(embedded, path)
    lemmas = api.apparatus.lemmas(embedded, "Bellum Alexandrinum")
    lemmas = [one for one in lemmas if not one.printed.endswith("lac. S") and "] supplied by" not in one.printed]
    assert sorted(one.line for one in lemmas) == sorted(app.sourceline for app in read_xml(path).iter("{*}app"))
    assert not texts(embedded, "S", "Bellum Alexandrinum 20-23")
    assert "munitiones cotidie augentur" in text(embedded, "M", "Bellum Alexandrinum 1:2")


def test_our_own_edition_loads_back_to_the_same_texts(embedded, corpus, tmp_path):
    api.text.load(embedded, [corpus / "text/wlc/Ruth.xml", corpus / "sblgnt/text/Eph.txt"])
    api.apparatus.load(embedded, corpus / "kennicott/Ruth.txt")
    api.apparatus.load(embedded, corpus / "sblgnt/apparatus/Eph.txt", source="SBLGNT")
    load(embedded, tmp_path, '<p>unus <app><lem>duo</lem><rdg wit="#A">duae</rdg></app></p>')
    api.tei.export_edition(embedded, tmp_path / "out")
    with api.open_graph(tmp_path / "back.db") as back:
        api.apparatus.load(back, tmp_path / "out", source="again")
        found = {
            (one.witness.removeprefix("again:"), one.verse): one.text for one in api.witnesses.reconstruct(back, None)
        }
    verses = list(api.witnesses.reconstruct(embedded, None))
    assert found.items() <= {(one.witness, one.verse): one.text for one in verses}.items()
    # A verse may stay behind only if none of its words is known.
    lost = [word for one in verses if (one.witness, one.verse) not in found for word in one.words]
    assert {word.evidence for word in lost} <= {"unknown", "doubtful"}
