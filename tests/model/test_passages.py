"""Passages in the forms of the five languages in which the Bible's text is studied."""

import logging

import pytest

from rek_graph.edition.catalogue.passages import passage_id, read_books, read_passages
from rek_graph.errors import AmbiguousBookError, RekError
from rek_graph.model.books import BOOK_NUMBER, book_id, book_in_file_name, find_book
from rek_graph.model.passage import parse_passage, passage_and_caveat

FORMS = {
    "Song 2:3": "Ct 2:3|Hld 2,3|Cant. II, 3|cant ii.3.|שיר השירים ב ג|שה״ש ב׳, ג׳|Ct 2, 3b|(Sg 2:3)|Cant. Ⅱ 3",
    "Ruth 1": "רות א|רוּת א׳|מגילת רות פרק א|\u200fרות 1\u200e|\u202aRuth 1\u202c|Rt\u00a01.|Ruth, chap. I|Ruth1",
    "Ruth 1:3": "Ruth 1,3|Ruth 1, 3|Ruth.1.3|Ruth 1 3|Ruth c. 1 v. 3|Ruth i. v. 3|רות פרק א פסוק ג|Ruth 1:3.",
    "Ruth 1:1f": "Ruth 1:1f.|Rut 1,1 f|Rt 1,1s|Rt 1,1sq",
    "Ruth 1:1-1:2": "Ruth 1:1\u20112|Ruth 1:1 \u2212 2|Ruth 1:1--2|רות א, א־ב",
    "Ruth 1:3ff": "Ruth 1:3ff.|Rt 1,3 ss|רות א ג ואילך",
    "Ruth 2ff": "Ruth 2 ff.",
    "Ruth 1:20-2:3": "Ruth.1.20-Ruth.2.3|Rut 1,20 bis 2,3|רות א כ - ב ג",
    "Eccl": "Qo|Koh|Pred.|קהלת|Ecclésiaste",
    "Lam": "Thr|Klgl|Lm|איכה|Liber Threnorum",
    "Gen 5:3": "Gen. v. 3|1. Mose 5,3|Genes. V.3|בר' ה ג",
    "Ps 119:176": 'Ps. cxix. 176|תהלים קי"ט קע"ו|Psaume 119.176',
    "Ps 15-16": "תהילים טו-טז|Pss xv\u2013xvi",
    "1Sam 3:4": 'I Sam. iii. 4|1 S 3,4|Samuel I 3:4|שמואל א ג ד|שמ"א ג, ד|1st Samuel 3:4',
    "1Kgs 8": "1 Reg 8|III Rg 8|3 Regum 8|1 Kön 8|1 R 8|מלכים א׳, ח׳",
    "Lev 1-3": "Lv 1-Lv 3",
    "Ezra 1": "Esdras 1|Esd 1|Esr 1",
    "Jer 31": "Ier 31|Jr 31|Liber Ieremiae 31",
    "John 3": "John 3|Joh III|Io 3|Jean 3|Johannesevangelium 3|יוחנן ג",
    "3John": "3 John|III Io|3 Joh",
    "Jude 1:5-1:7": "Jude 5-7|Jude 1:5-7",
    "Obad 1": "Obad 1|Abd 1",
}  # fmt: skip
TABLES = {
    "Vulgate": "Gn,Ex,Lv,Nm,Dt,Ios,Idc,I Sm,II Sm,III Rg,IV Rg,Is,Ier,Ez,Os,Ioel,Am,Abd,Ion,Mi,Na,Hab,So,Agg,Za,Mal,"
    "Ps,Prv,Iob,Ct,Rt,Lam,Ecl,Est,Dn,Esr,Ne,I Par,II Par,Mt,Mc,Lc,Io,Act,Rm,I Cor,II Cor,Gal,Eph,Phil,Col,"
    "I Th,II Th,I Tim,II Tim,Tit,Phlm,Hbr,Iac,I Pt,II Pt,I Io,II Io,III Io,Iudae,Apc",
    "Loccum": "Gen,Ex,Lev,Num,Dtn,Jos,Ri,1 Sam,2 Sam,1 Kön,2 Kön,Jes,Jer,Ez,Hos,Joël,Am,Obd,Jona,Mi,Nah,Hab,Zef,Hag,"
    "Sach,Mal,Ps,Spr,Ijob,Hld,Rut,Klgl,Koh,Est,Dan,Esra,Neh,1 Chr,2 Chr,Mt,Mk,Lk,Joh,Apg,Röm,1 Kor,2 Kor,"
    "Gal,Eph,Phil,Kol,1 Thess,2 Thess,1 Tim,2 Tim,Tit,Phlm,Hebr,Jak,1 Petr,2 Petr,1 Joh,2 Joh,3 Joh,Judas,Offb",
    "BJ": "Gn,Ex,Lv,Nb,Dt,Jos,Jg,1 S,2 S,1 R,2 R,Is,Jr,Ez,Os,Jl,Am,Ab,Jon,Mi,Na,Ha,So,Ag,Za,Ml,Ps,Pr,Jb,Ct,"
    "Rt,Lm,Qo,Est,Dn,Esd,Ne,1 Ch,2 Ch,Mt,Mc,Lc,Jn,Ac,Rm,1 Co,2 Co,Ga,Ep,Ph,Col,1 Th,2 Th,1 Tm,2 Tm,Tt,"
    "Phm,He,Jc,1 P,2 P,1 Jn,2 Jn,3 Jn,Jude,Ap",
    "Hebrew": "בראשית,שמות,ויקרא,במדבר,דברים,יהושע,שופטים,שמואל א,שמואל ב,מלכים א,מלכים ב,ישעיה,ירמיה,"
    "יחזקאל,הושע,יואל,עמוס,"
    "עובדיה,יונה,מיכה,נחום,חבקוק,צפניה,חגי,זכריה,מלאכי,תהלים,משלי,איוב,שיר השירים,רות,איכה,קהלת,אסתר,דניאל,עזרא,"
    "נחמיה,דברי הימים א,דברי הימים ב",
}  # fmt: skip


@pytest.mark.parametrize("name", FORMS)
def test_each_form_is_read(name):
    forms = FORMS[name].split("|")
    assert {form: parse_passage(form).name for form in forms} == dict.fromkeys(forms, name)
    assert parse_passage(passage_id(parse_passage(name))) == parse_passage(forms[0])


@pytest.mark.parametrize("tradition", TABLES)
def test_a_tradition_names_every_book(tradition):
    books = [parse_passage(f"{name} 1,2").book for name in TABLES[tradition].split(",")]
    assert books == sorted(BOOK_NUMBER, key=BOOK_NUMBER.get)[: 39 if tradition == "Hebrew" else 66]


@pytest.mark.parametrize(
    ("typed", "candidates"),
    [
        ("Jo 2,1", ["Joel 2,1", "John 2,1", "Joshua 2,1", "Jonah 2,1", "Job 2,1"]),
        ("Es 1", ["Isaiah 1", "Esther 1", "Ezra 1"]),
        ("Iud. V", ["Judges V", "Jude V"]),
        ("I Rg 3", ["1 Kings 3", "1 Samuel 3"]),
        ("Samuel 1:3", ["1 Samuel 1:3", "2 Samuel 1:3"]),
        ("Samuel 1-3", ["1 Samuel 1-3", "2 Samuel 1-3"]),
        ("שמואל א:ג", ["1 Samuel א:ג", "2 Samuel א:ג"]),
        ("נח' ב", ["Nahum ב", "Nehemiah ב"]),
        ("2 Esdras 3", ["Nehemiah 3"]),
    ],
)
def test_a_name_of_several_books_is_refused_with_forms_that_are_read(typed, candidates):
    with pytest.raises(AmbiguousBookError) as refused:
        parse_passage(typed)
    assert refused.value.candidates == candidates
    assert len({parse_passage(one).book for one in candidates}) == len(candidates)


def test_a_name_that_some_use_otherwise_is_not_taken_in_silence(caplog):
    assert passage_and_caveat("1 Reg 3")[1] == "1 Reg is taken as 1 Kings; some mean 1 Samuel by it"
    assert "Obad 1:1-5" in passage_and_caveat("Obad 1-5")[1]
    assert passage_and_caveat("3 Reg 3")[1] == ""
    with caplog.at_level(logging.WARNING, "rek_graph"):
        assert book_id("II Regum") == "2Kgs"
    assert "some mean 2 Samuel" in caplog.text


@pytest.mark.parametrize(
    "typed",
    ["Ruth 1,3.5", "Ruth 1:3,5", "Ruth 1; 3", "Ruth 1-", "Ruth 2-1", "Ruth 1-Lam 2", "Ruth 1²", "Ruth 1000", "Ruth IIX",
     "Eccli 1", "Judith 1", "Letter of Jeremiah 1", "K1", "מי", "", "1:1", "Ruth 1" + " 1" * 5000],
    ids=lambda typed: typed[:20],
)  # fmt: skip
def test_what_is_not_one_passage_is_refused(typed):
    with pytest.raises(RekError):
        parse_passage(typed)


def test_files_are_not_searched_for_names_that_are_also_words():
    assert [find_book(word) for word in ("דברים", "So", "John 1")] == [None] * 3
    assert book_in_file_name("Ruth la copie.txt") == "Ruth"


def test_a_catalogue_takes_the_same_forms():
    assert read_books("Hld Rt; 1 Kön") == ("Song", "Ruth", "1Kgs")
    assert list(map(passage_id, read_passages("Thr 1:3ff.; 2:1f."))) == ["Lam.1.3ff", "Lam.2.1f"]
