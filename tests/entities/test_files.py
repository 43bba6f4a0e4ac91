import tempfile
from pathlib import Path

import pytest
import udapi
from hypothesis import given
from hypothesis import strategies as st

from rek_graph.entities.annotation import Annotation, Entity, EntityType
from rek_graph.entities.export import write_corefud
from rek_graph.entities.treebank import mention_of
from rek_graph.errors import InputError
from tests.entities.sample import NAMES, SPANS, TREES, read, sentence, write, write_treebank

HEADER = "# newdoc\n# global.Entity = eid-etype-head-other"


def summary(annotation):
    return [(mention.form, *mention.entity) for mention in annotation.mentions]


def corefud(path, verse="1:3", header=HEADER, **brackets):
    misc = {int(word[1:]): f"Entity={value}" for word, value in brackets.items()}
    return write(path, header, sentence(verse, TREES[verse], misc=misc))


def test_spans_count_sentences_by_verse_whatever_the_order_of_the_files(tmp_path):
    files = [write(tmp_path / f"{9 - n}.conllu", sentence(*item)) for n, item in enumerate(TREES.items())]
    found = read(*files, write(tmp_path / "spans.txt", *SPANS), write(tmp_path / "names.txt", *NAMES))
    assert summary(found)[3:5] == [("אשתו", "p2", "person", "Naomi"), ("ו", "p1", "person", "Elimelech")]
    assert [mention.category for mention in found.mentions[:3]] == ["phrase", "name", "pronoun"]


def test_files_as_windows_saves_them_read_the_same(tmp_path):
    files = list(write_treebank(tmp_path).iterdir())
    clean = read(*files)
    for path in files:
        path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n") + b"\r\n")
    assert read(*files, write(tmp_path / "LICENSE.txt", "Some rights are reserved.")) == clean


def test_so_do_files_with_direction_marks_padded_cells_or_other_separators(tmp_path):
    files = list(write_treebank(tmp_path).iterdir())
    clean = read(*files)
    write(tmp_path / "names.txt", "p1 - Elimelech", "p2: Naomi", 'l1,"l:Beth-lehem(Judah, 100%)"')
    write(tmp_path / "ruth.spans.txt", *(span.replace(" ", ";") for span in SPANS))
    for path in files:
        write(path, path.read_text("utf-8").replace("\n", "\n\u200e").replace("\t", " \t"))
    assert read(*files) == clean


@pytest.mark.parametrize(
    ("span", "message"),
    [
        ("4:1-4:1 p1", "no sentence 4"),
        ("3:8-3:9 p1", r"no words 8 to 9 in sentence 3 \(Ruth.1.3\), which has 8"),
        ("1:9-2:1 p1", "within one sentence"),
        ("1:3 p1", "a span is"),
    ],
)
def test_a_faulty_span_is_named_by_its_line(tmp_path, span, message):
    with pytest.raises(InputError, match=f"ruth.spans.txt:2: .*{message}"):
        read(*write_treebank(tmp_path, spans=[SPANS[0], span]).iterdir())


def test_spans_are_not_counted_across_a_missing_verse(tmp_path):
    trees = {verse: TREES[verse] for verse in ("1:1", "1:3")}
    with pytest.raises(InputError, match=r"unbroken only as far as Ruth\.1\.1"):
        read(*write_treebank(tmp_path, trees, ["2:3-2:3 p1"]).iterdir())


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("\tVERB\t", " VERB ", ":4: CoNLL-U has 10 columns"),
        ("Ruth-1:1", "first", ":1: cannot tell this sentence's verses"),
        ("\n\n\n", "\n", ":17: word 11 should come here"),
        ("3\tאיש", "x\tאיש", ":5: 'x' is not an id"),
        ("1-2\t", "02-Jan\t", ":2: '02-Jan' is not an id"),
        ("4-5\t", "5-6\t", ":6: the range 5-6 does not number"),
        ("\t2\tnsubj", "\t20\tnsubj", ":5: its head, '20', is no word"),
        ("\t_\n1\t", "\tEntity=(e1)\n1\t", ":2: this Entity= cannot be read"),
        *(
            ("nsubj\t_\t_", f"nsubj\t_\t{misc}", ":5: this Entity= cannot be read")
            for misc in ('"Entity=(e1)|Gloss=a,b"', "_Entity=(e1)", "entity=(e1)", "Entity=(e1)|Entity=(e2)")
        ),
    ],
)
def test_a_faulty_treebank_is_named_by_its_line(tmp_path, old, new, message):
    path = write_treebank(tmp_path) / "ruth.conllu"
    with pytest.raises(InputError, match=message):
        read(write(path, path.read_text("utf-8").replace(old, new, 1)))


def test_what_udapi_writes_is_read_as_udapi_meant_it(tmp_path):
    document = udapi.Document(str(write_treebank(tmp_path) / "ruth.conllu"))
    words = list(document.trees)[2].descendants
    man, woman = (document.create_coref_entity(etype="person") for _ in range(2))
    man.create_mention(words=words[2:5], head=words[3])
    woman.create_mention(words=[words[4]]).other["infstat"] = "old"
    woman.create_mention(words=[words[4], words[7]])
    woman.create_mention(words=[words[6].create_empty_child("nsubj")])
    document.store_conllu(str(tmp_path / "udapi.conllu"))
    found = read(tmp_path / "udapi.conllu")
    assert [(m.form, m.entity.id, m.head, m.attributes) for m in found.mentions] == [
        ("אלימלך איש נעמי", "e1", 3, ""),
        ("נעמי היא", "e2", 4, ""),
        ("נעמי", "e2", 4, "infstat:old"),
        ("", "e2", 7, ""),
    ]
    assert read(write(tmp_path / "ours.conllu", *write_corefud(found))).mentions == found.mentions


def test_other_corpora_s_fields_and_types_are_understood(tmp_path):
    header = "# global.Entity = GRP-etype-identity"
    found = read(corefud(tmp_path / "a.conllu", "1:1", header, w5="(7-place-Beth%2Dlehem", w6="7)"))
    assert summary(found) == [("בית לחם", "Ruth.1.1.7", "location", "Beth-lehem")]


@pytest.mark.parametrize(
    ("value", "message"),
    [
        ("(e1-person-1", "does not end"),
        ("e1)", "none began"),
        ("e1", "cannot read"),
        ("(e1\u2013person\u20131)", "no entity id"),
        ("(e1-person-2)", "from 1 to 1"),
        ("(e1[1/2]-person-1)", "lacks some of its 2 parts"),
        ("(e1[2/2]-person-1)", "follows no earlier part"),
    ],
)
def test_faulty_brackets_are_named_by_their_line(tmp_path, value, message):
    with pytest.raises(InputError, match=f"a.conllu:7: .*{message}"):
        read(corefud(tmp_path / "a.conllu", w3=value))


@pytest.mark.parametrize(
    ("first", "second", "entities"),
    [("(p1-person)", "(p1-person)", 1), ("(x1-person)", "(x1-location)", 2), ("(e1-person)", "(e1-person)", 2)],
)
def test_two_files_share_an_entity_unless_they_were_numbered_apart(tmp_path, first, second, entities):
    found = read(corefud(tmp_path / "a.conllu", "1:1", w3=first), corefud(tmp_path / "b.conllu", w3=second))
    assert len({mention.entity for mention in found.mentions}) == entities


def test_two_files_may_not_hold_the_same_verse(tmp_path):
    with pytest.raises(InputError, match=r"also in a\.conllu"):
        read(corefud(tmp_path / "a.conllu"), corefud(tmp_path / "b.conllu"))


def test_two_people_s_spans_are_not_mixed_into_one_annotation(tmp_path):
    write(tmp_path / "second.spans.txt", "3:3-3:3 p7")
    with pytest.raises(InputError, match=r"also annotates Ruth\.1\.3.*--annotation"):
        read(*write_treebank(tmp_path).iterdir())


names = st.text("ab נ-()[]|=,:%2D", max_size=8).map(str.strip)
spans = st.tuples(st.integers(0, 9), st.integers(1, 6), st.integers(0, 1))


@given(st.sets(spans, min_size=1, max_size=6), names, st.sampled_from(EntityType))
def test_any_nested_or_crossing_mentions_come_back_unchanged_through_us_and_through_udapi(spans, name, kind):
    entities = Entity("p1", kind, name), Entity("p2", EntityType.PERSON)
    with tempfile.TemporaryDirectory() as folder:
        (one,) = read(write(Path(folder, "a.conllu"), sentence("1:1", TREES["1:1"]))).sentences
        unique = {mention_of(one, range(at, min(at + size, 10)), entities[which]) for at, size, which in spans}
        mentions = sorted(unique, key=lambda mention: mention.order)
        path = write(Path(folder, "b.conllu"), *write_corefud(Annotation([one], mentions)))
        assert read(path).mentions == mentions
        theirs = udapi.Document(str(path)).coref_mentions
    found = {(mention.entity.eid, tuple(sorted(word.ord - 1 for word in mention.words))) for mention in theirs}
    assert found == {(mention.entity.id, mention.words) for mention in mentions}
