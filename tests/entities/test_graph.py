import pytest

from rek_graph import api
from rek_graph.edition.readings.lemmas import Citation, EntryState, Kind, Lemma, Reading
from rek_graph.edition.readings.writing import store_lemmas
from rek_graph.entities import sentence_storage as annotations
from rek_graph.errors import RekError
from rek_graph.model.positions import position_of, token_id, verse_of
from tests.entities.sample import SPANS, TREES, load, load_text, write, write_treebank


def rows(graph, name, **parameters):
    table = api.queries.run(graph, name, parameters)
    return [dict(zip(table.columns, row, strict=True)) for row in table.rows]


def column(graph, name, *columns, **parameters):
    return [tuple(row[key] for key in columns) for row in rows(graph, name, **parameters)]


def variant(number, word, words, text, kind, *sigla):
    start = position_of(f"Ruth.1.{word}")
    stop, verse = start + len(words.split()), verse_of(start)
    reading = Reading(f"r{number}", start, stop, kind, text, text, tuple(map(Citation, sigla)))
    return Lemma(
        f"l{number}",
        number,
        verse,
        verse,
        "",
        False,
        "invented",
        1,
        EntryState.ANCHORED,
        start,
        stop,
        words,
        (reading,),
    )


def test_the_queries_count_and_list_mentions(graph, tmp_path):
    assert load(graph, tmp_path) == [("Ruth", 3, 13, 3, 13, [])]
    assert column(graph, "entities-by-type", "type", "entities", "mentions") == [("person", 2, 12), ("location", 1, 1)]
    most = column(graph, "entities-most-mentioned", "name", "mentions", "names", "pronouns", "phrases", limit=2)
    assert most == [("Elimelech", 7, 2, 3, 2), ("Naomi", 5, 2, 1, 2)]
    assert column(graph, "entities-most-mentioned", "entity", containing="LEHEM", type="Location") == [("l1",)]
    assert column(
        graph, "entity-mentions", "verse", "word", "mention", "context", entity="naomi", passage="Ruth 1:3"
    ) == [
        ("Ruth.1.3", 4, "נעמי", "וימת אלימלך איש נעמי ותשאר היא"),
        ("Ruth.1.3", 6, "היא", "וימת אלימלך איש נעמי ותשאר היא"),
    ]
    for name in ("L1", "Beth-lehem(Judah, 100%)"):
        assert column(graph, "entity-mentions", "mention", "first_word", entity=name) == [("בית לחם", "מבית")]


def test_a_variant_is_inside_a_mention_only_if_it_touches_its_letters(graph, tmp_path):
    load(graph, tmp_path)
    lemmas = [
        variant(1, "1.6", "ואשתו", "אשתו", Kind.PREFIX, "1"),
        variant(2, "2.5", "אשתו", "אשתה", Kind.SUBSTITUTION, "100", "2"),
        variant(3, "2.5", "אשתו", "אישתו", Kind.VOWEL_LETTER, "3"),
        variant(4, "3.3", "איש נעמי", "בעל נעמי", Kind.SUBSTITUTION, "4"),
        variant(5, "3.2", "אלימלך איש נעמי", "", Kind.OMISSION, "5"),
        variant(6, "2.6", "נעמי", "נעמי", Kind.NOTE, "6"),
        variant(7, "2.6", "נעמי", "נעמי חמותה", Kind.ADDITION, "7"),
    ]
    graph.write(lambda transaction: store_lemmas(transaction, lemmas))
    found = column(graph, "entity-variants", "witness", "mention", "reading", entity="Elimelech")
    assert found == [("2", "ו", "אשתה"), ("5", "אלימלך", ""), ("100", "ו", "אשתה")]
    assert column(graph, "entity-variants", "witness", entity="Naomi") == [("2",), ("3",), ("5",), ("7",), ("100",)]
    assert column(graph, "entity-variants", "witness", entity="p2", category="name") == [("5",), ("7",)]
    assert column(graph, "entity-variants", "kind", entity="p2", witness="K3") == [("vowel-letter",)]


def test_an_annotator_s_work_outlives_every_reload(graph, tmp_path, caplog):
    load(graph, tmp_path)
    name, naomi, she = api.entities.candidates(graph, "Ruth 1:3", "dina")
    widow = api.entities.answer(graph, "dina", naomi, api.entities.new_entity("p", "the widow")).kept.entity
    api.entities.answer(graph, "dina", she, widow)
    api.entities.answer(graph, "dina", name, None)
    before = api.entities.mentions(graph, annotation="dina")
    assert [(token_id(m.start), m.entity) for m in before] == [("Ruth.1.3.4", widow), ("Ruth.1.3.6", widow)]

    redivided = TREES | {"1:3": "וימת אלימלך איש נעמי ותשאר היא"}
    api.entities.load(graph, write_treebank(tmp_path / "treebank", redivided, SPANS[:3]))
    assert len(api.entities.mentions(graph)) == 3
    assert api.entities.mentions(graph, annotation="dina") == before
    assert sum(candidate.answered for candidate in api.entities.candidates(graph, "Ruth", "dina")) == 3

    load_text(graph, tmp_path, {"1:3": "ויהי וימת אלימלך איש רות ותשאר היא"})
    assert "no longer fit" in caplog.text
    assert column(graph, "mentions-to-check", "annotation", "treebank", "fit") == [("dina", "נעמי", "unmapped")]
    assert column(graph, "entity-mentions", "word", entity="the widow", annotation="dina") == [(None,), (7,)]
    load_text(graph, tmp_path)
    assert api.entities.mentions(graph, annotation="dina") == before

    with pytest.raises(RekError, match="dina is an annotator"):
        api.entities.load(graph, tmp_path / "treebank", "dina")
    assert annotations.count_answers(graph, ["Ruth"]) == 3
    graph.write(lambda transaction: annotations.delete_annotations(transaction, ["Ruth"]))
    assert [graph.select(label, ["id"]) for label in ("Entity", "Mention", "Sentence", "Answer")] == [[]] * 4


def test_files_may_come_one_at_a_time_and_again(embedded, tmp_path):
    load(embedded, tmp_path)
    whole = api.entities.mentions(embedded)
    for file in ("ruth.conllu", "ruth.spans.txt", "names.txt"):
        api.entities.load(embedded, tmp_path / "treebank" / file)
        assert api.entities.mentions(embedded) == whole
    for file in ("ruth.spans.txt", "names.txt"):
        api.entities.load(embedded, tmp_path / "treebank" / file, "second")
    assert api.entities.mentions(embedded, annotation="second") == whole
    api.entities.load(embedded, api.entities.export(embedded, tmp_path, "Ruth 1:2"))
    assert api.entities.mentions(embedded) == whole


def test_mentions_wait_for_the_text_of_their_book(embedded, tmp_path):
    api.text.load(embedded, write(tmp_path / "Obadiah.txt", "1:1 חזון עבדיה"))
    assert api.entities.load(embedded, write_treebank(tmp_path / "treebank"))[0].mapped == 0
    load_text(embedded, tmp_path)
    assert [mention.extent.fit for mention in api.entities.mentions(embedded)] == ["exact"] * 13


def test_a_mistyped_entity_or_annotation_is_not_an_empty_answer(embedded, tmp_path):
    load(embedded, tmp_path)
    for name in ("entity-mentions", "entity-variants"):
        with pytest.raises(RekError, match="no entity has the id or name 'Noami'; did you mean Naomi"):
            api.queries.run(embedded, name, {"entity": "Noami"})
    with pytest.raises(RekError, match="no annotation is named 'dina'; the graph has treebank"):
        api.queries.run(embedded, "entities-by-type", {"annotation": "dina"})
    assert api.queries.run(embedded, "entity-variants", {"entity": "naomi"}).rows == []
