"""The positive apparatus. The readings are invented."""

from hypothesis import given
from lxml import etree

from rek_graph.edition.readings.lemmas import Certainty, Hand
from rek_graph.edition.testimony.book import Base, WitnessBook
from rek_graph.edition.testimony.changes import change_of
from rek_graph.edition.testimony.units import verse_units
from rek_graph.edition.witness import COMPLETE, Description
from rek_graph.publish.tei.edition import EditedBook, edition_document
from rek_graph.publish.tei.header import Sources
from tests.tei.reading_back import find, text_of
from tests.witnesses.sample import REFERENCE, reading
from tests.witnesses.strategies import tangled_readings

EXTENTS = {"901": COMPLETE, "902": COMPLETE, "903": COMPLETE, "904": None}


def witnesses(readings):
    def changes(siglum):
        return sorted(change_of(one, cited) for one in readings for cited in one.citations if cited.siglum == siglum)

    return [WitnessBook(siglum, Base("Ruth", REFERENCE), changes(siglum), extent) for siglum, extent in EXTENTS.items()]


def edition(*readings):
    sources = [Sources("Ruth", "WLC", "Ruth.xml", ["invented.txt"])]
    return "".join(
        edition_document(list(map(Description, EXTENTS)), [EditedBook(witnesses(readings))], sources)
    ).encode()


def apparatus(*readings):
    return [
        {text_of(find(one, "t:w")): one.get("wit").replace("#K", "").removesuffix("#source.reference").split()
         for one in find(app, "t:lem | t:rdg")}
        for app in find(etree.fromstring(edition(*readings)), "//t:app")
    ]  # fmt: skip


def test_agreeing_witnesses_are_named_and_unknown_ones_are_not():
    assert apparatus(reading("3.3", "אש", "902")) == [{"איש": ["901", "903"], "אש": ["902"]}]


def test_a_long_omission_is_cut_around_the_variants_of_others():
    assert apparatus(reading("3.1-3.4", "", "901"), reading("3.3", "אש", "902", "904")) == [
        {"וימת אלימלך": ["902", "903"], "": ["901"]},
        {"איש": ["903"], "אש": ["902", "904"], "": ["901"]},
        {"נעמי": ["902", "903"], "": ["901"]},
    ]


def test_transposed_words_are_one_unit():
    assert apparatus(reading("3.2-3.3", "איש אלימלך", "901"), reading("3.3", "אש", "902")) == [
        {"אלימלך איש": ["903"], "איש אלימלך": ["901"], "אלימלך אש": ["902"]}
    ]


def test_a_doubtful_witness_supports_no_reading():
    doubted = reading("3.3", "אש", "902", certainty=Certainty.DOUBTFUL)
    assert apparatus(doubted) == [{"איש": ["901", "903"]}]
    assert find(etree.fromstring(edition(doubted)), "//t:note[t:q='אש']/@corresp") == ["#K902"]


@given(tangled_readings(tuple(EXTENTS)))
def test_each_witness_reads_back_from_the_units(readings):
    books = witnesses(readings)
    for verse, words in REFERENCE.items():
        units = verse_units(words, verse, books, Hand.PRESENT)
        assert " ".join(unit.lemma for unit in units) == " ".join(words)
        for book in books[:3]:
            own = [one.text for unit in units for one, sigla in unit.wordings.items() if book.siglum in sigla]
            assert len(own) == len(units)
            assert " ".join(filter(None, own)) == book.verse(verse, Hand.PRESENT).text


@given(tangled_readings(tuple(EXTENTS)))
def test_any_readings_give_a_valid_edition(validate, readings):
    assert not find(validate(edition(*readings)), "//t:app//t:app")
