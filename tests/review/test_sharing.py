"""Two people with their own copies, and the file that goes between them."""

import json
import shutil

import pytest

from rek_graph import api
from rek_graph.edition.review.exchange import read_shared_lines
from rek_graph.errors import AlreadyDecidedError, InputError, RekError
from rek_graph.model.positions import position_of
from tests.entities.sample import load as load_treebank
from tests.sample import load_all, load_edition, verse

ENTRY, WORD, LINE = "Jonah.1.15#3", "Jonah.1.1.6", "901/1r/l13"
WRITTEN = "ירד אל ירכתי הספונה וישכב וירדם"


@pytest.fixture(scope="module")
def sample_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("shared") / "rek.db"
    with api.open_graph(path) as graph:
        load_all(graph)
    return path


@pytest.fixture
def copy(sample_file, tmp_path):
    return lambda name: api.open_graph(shutil.copy(sample_file, tmp_path / name))


@pytest.fixture
def send(tmp_path):
    def carry(source, target):
        path = tmp_path / "carried.jsonl"
        path.unlink(missing_ok=True)
        api.sharing.export_decisions(source, path)
        return api.sharing.load_decisions(target, path)

    return carry


def said(graph):
    return sorted(decision._replace(id=0) for decision in api.review.decisions(graph))


def texts(graph):
    (line,) = (one for one in api.alignment.read(graph, "901", pages=["1r"]) if one.line == "l13")
    last = verse(graph, 905, "Jonah 1:15").words[-1]
    return (None if last.uncertain else last.text), verse(graph, 904, "Jonah 1:1").words[5].text, line.truth


def test_decisions_travel_whole_and_twice_is_once(graph, copy, send, tmp_path):
    load_all(graph)
    with copy("a.db") as theirs:
        api.review.decide(theirs, ENTRY, "correct", "ברוח — בריח 905.", author="dina", reason='a "slip",\nplainly')
        api.review.decide(theirs, ENTRY, "anchor", at="9", author="dina")
        api.review.decide(theirs, WORD, "correct", "בין", author="eli")
        api.review.decide(theirs, LINE, "correct", WRITTEN, author="eli")
        assert send(theirs, graph) == (4, 0, 0, 0, 0)
        assert send(theirs, graph) == (0, 0, 0, 0, 0)
        assert (said(graph), texts(graph)) == (said(theirs), ("בריח", "בין", WRITTEN))

        before = (tmp_path / "carried.jsonl").read_bytes()
        api.sharing.export_decisions(graph, tmp_path / "carried.jsonl")
        assert (tmp_path / "carried.jsonl").read_bytes() == before

        api.review.undo(theirs, 3)
        assert send(graph, theirs) == (0, 0, 0, 0, 0)
        assert send(theirs, graph) == (0, 1, 0, 0, 0)
        assert texts(graph) == ("בריח", "בן", WRITTEN)


def test_clashes_go_to_review_in_both_copies_and_are_settled_once(copy, send):
    with copy("a.db") as ours, copy("b.db") as theirs:
        for graph, word in ((ours, "בין"), (theirs, "בר")):
            api.review.decide(graph, ENTRY, "correct", f"מזעפו — {word} 905.")
            api.review.decide(graph, WORD, "correct", word)
            api.review.decide(graph, LINE, "correct", f"{WRITTEN} {word}")
            api.review.decide(graph, "Jonah.1.2.1", "correct", "^")
        assert send(theirs, ours).clashing == send(ours, theirs).clashing == 6
        assert texts(ours) == texts(theirs) == (None, "בן", "")
        clashes = api.review.queue(ours, kind="clash")
        assert sorted(item.source for item in clashes) == sorted([ENTRY, WORD, LINE] * 2)
        assert all("בין" in item.message and "בר" in item.message for item in clashes)

        api.review.decide(ours, ENTRY, "anchor", at="9")
        api.review.undo(ours, 2)
        api.review.decide(ours, LINE, "correct", WRITTEN)
        assert send(ours, theirs).clashing == 0
        assert texts(ours) == texts(theirs) == ("ברח", "בר", WRITTEN)
        assert said(ours) == said(theirs)


def test_an_entry_without_a_fault_is_in_doubt_while_decisions_on_it_clash(copy, send):
    with copy("a.db") as ours, copy("b.db") as theirs:
        api.review.decide(ours, "Jonah.1.1#1", "accept")
        api.review.decide(theirs, "Jonah.1.1#1", "reject")
        send(theirs, ours)
        assert verse(ours, 902, "Jonah 1:1").words[6].uncertain


def test_a_reference_word_is_in_doubt_while_decisions_on_it_clash(copy, send):
    def evidence(graph):
        stored = graph.select("Mark", ["witnesses"], position=position_of(WORD), evidence="doubtful")
        return verse(graph, 904, "Jonah 1:1").words[5].evidence, any("904" in sigla for (sigla,) in stored)

    with copy("a.db") as ours, copy("b.db") as theirs:
        api.review.decide(ours, WORD, "correct", "בין")
        api.review.decide(theirs, WORD, "correct", "בר")
        send(theirs, ours)
        assert evidence(ours) == ("doubtful", True)
        assert "clash" in str(api.witnesses.explain(ours, 904, "Jonah 1:1"))
        api.review.undo(ours, 1)
        assert evidence(ours) == ("silent", False)


def test_decisions_on_what_is_not_loaded_wait_for_it(embedded, copy, send):
    with copy("a.db") as theirs:
        api.review.decide(theirs, ENTRY, "anchor", at="9")
        api.review.decide(theirs, LINE, "correct", WRITTEN)
        assert send(theirs, load_edition(embedded)) == (2, 0, 0, 0, 1)
    assert texts(load_all(embedded)) == ("ברח", "בן", WRITTEN)


def test_the_commands_read_what_git_and_editors_leave_and_overwrite_no_work(rek, copy, tmp_path):
    with copy("a.db") as ours, copy("b.db") as theirs:
        api.review.decide(ours, ENTRY, "reject")
        api.review.decide(theirs, WORD, "correct", "בין")
    rek("export", "decisions", "--db", "a.db")
    assert "work that this database lacks" in rek("export", "decisions", "--db", "b.db", fails=True).err
    assert "not one of decisions" in rek("export", "decisions", "--out", "a.db", "--db", "b.db", fails=True).err
    rek("export", "decisions", "--out", "b.jsonl", "--db", "b.db")
    one, other = ((tmp_path / name).read_text("utf-8") for name in ("decisions.jsonl", "b.jsonl"))
    merged = f"<<<<<<< HEAD\n{one}=======\n{other}\n{other}>>>>>>> theirs\n"
    (tmp_path / "decisions.jsonl").write_text(merged, "utf-8-sig", newline="\r\n")
    assert rek("load", "decisions", "decisions.jsonl", "--format", "tsv", "--db", "a.db").rows[0]["decisions"] == "1"
    rek("export", "decisions", "--db", "a.db")
    assert (tmp_path / "decisions.jsonl").read_text("utf-8") == one + other


def test_a_bad_line_is_named_and_nothing_is_stored(copy, tmp_path):
    path = tmp_path / "decisions.jsonl"
    with copy("a.db") as ours, copy("b.db") as theirs:
        api.review.decide(theirs, ENTRY, "anchor", at="9")
        api.sharing.export_decisions(theirs, path)
        good = json.loads(path.read_text("utf-8"))
        new = good | {"identity": "0" * 16}
        for bad in (
            *([], good | {"value": "הים"}, new | {"topic": "colophon"}, new | {"action": "burn"}, new | {"time": "x"}),
            *(new | {"subject": "Ruth.1.1"}, new | {"at": "9"}, new | {"footing": "a b c"}, new | {"follows": "x"}),
            *(new | {"reason": "\ud800"}, new | {"undone": "no"}, {"topic": "answer", "author": "dina"}),
            new | {"topic": "reference", "subject": "Jonah.1.1.1", "action": "correct", "value": "hello"},
        ):
            path.write_text(f"{json.dumps(good)}\n{json.dumps(bad)}\n", "utf-8")
            with pytest.raises(InputError, match=r"decisions\.jsonl:2: "):
                api.sharing.load_decisions(ours, path)
        assert api.review.decisions(ours) == []


def test_a_program_or_a_sheet_says_which_decision_it_saw(copy, tmp_path):
    with copy("a.db") as graph:
        api.review.decide(graph, ENTRY, "correct", "קקקק ‸ 905.", seen=0)
        (item,) = api.review.queue(graph, kind="unanchored")
        (tmp_path / "queue.csv").write_text(f"item,action,reason,seen\n{ENTRY},reject,lost,{item.seen}\n", "utf-8")
        assert api.review.sheet([item]).columns[-5:] == ("action", "value", "at", "reason", "seen")
        api.review.decide(graph, ENTRY, "anchor", at="9", author="dina", seen=1)
        with pytest.raises(InputError, match=r"queue\.csv:2: .* decision 2 by dina, .* to anchor מזעפו"):
            api.review.apply_sheet(graph, tmp_path / "queue.csv")
        with pytest.raises(RekError, match=r"the latest is decision 2 by dina.*give the number"):
            api.review.undo(graph)
        api.review.undo(graph, author="dina")
        with pytest.raises(AlreadyDecidedError, match="no longer stands"):
            api.review.decide(graph, ENTRY, "accept", seen=2)
        assert [one.reason for one in api.review.apply_sheet(graph, tmp_path / "queue.csv")] == ["lost"]


def test_answers_travel_with_their_entities_kept_apart(graph, send, tmp_path):
    def answer(graph, author, number, entity):
        api.entities.answer(graph, author, api.entities.candidates(graph, "Ruth 1:3", author)[number], entity)

    def named(graph, author):
        return [(one.extent.text, one.entity.name) for one in api.entities.mentions(graph, annotation=author)]

    def times(graph):
        return sorted(map(tuple, graph.select("Answer", ["id", "time"])))

    (tmp_path / "theirs").mkdir()
    with api.open_graph(tmp_path / "theirs.db") as theirs:
        load_treebank(graph, tmp_path)
        load_treebank(theirs, tmp_path / "theirs")
        answer(graph, "dina", 0, api.entities.new_entity("person", "the husband"))
        answer(graph, "dina", 2, None)
        answer(theirs, "dina", 1, api.entities.new_entity("person", "the widow"))
        answer(theirs, "dina", 2, api.entities.find("the widow", api.entities.choices(theirs, "dina")))
        answer(theirs, "eli", 0, api.entities.find("p1", api.entities.choices(theirs, "eli")))
        answer(graph, "eli", 0, api.entities.find("p1", api.entities.choices(graph, "eli")))
        merged = [send(*pair) for pair in ((graph, theirs), (theirs, graph), (theirs, graph), (graph, theirs))]
        assert [one.clashing for one in merged] == [1] * 4
        assert [one.answers for one in merged[2:]] == [0, 0]
        for own in (graph, theirs):
            assert named(own, "dina") == [("אלימלך", "the husband"), ("נעמי", "the widow")]
            assert named(own, "eli") == [("אלימלך", "Elimelech")]
            (clash,) = api.review.queue(own, "Ruth 1:3", kind="clash")
            assert "no mention" in clash.message
            assert "is the widow (person)" in clash.message
            assert [one.answered for one in api.entities.candidates(own, "Ruth 1:3", "dina")[:3]] == [True, True, False]

        answer(graph, "dina", 2, api.entities.find("the widow", api.entities.choices(graph, "dina")))
        answer(graph, "dina", 0, None)
        assert [send(*pair)[2:4] for pair in ((theirs, graph), (graph, theirs))] == [(0, 0), (2, 0)]
        assert named(theirs, "dina") == named(graph, "dina") == [("נעמי", "the widow"), ("היא", "the widow")]
        assert times(graph) == times(theirs)


def test_two_files_that_windows_saved_may_be_joined(tmp_path):
    (tmp_path / "both.jsonl").write_text('\ufeff{"topic": "entry"}\r\n' * 2, "utf-8")
    assert [record.line for record in read_shared_lines(tmp_path / "both.jsonl")] == [1, 2]
