"""Every output says the same of every word of every witness as `reconstruct` does, on data from the real loaders."""

from collections import Counter, defaultdict
from itertools import compress

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from lxml import etree

from rek_graph import api
from rek_graph.edition.catalogue.reports import read_extents
from rek_graph.edition.readings.differences import added_sides
from rek_graph.edition.testimony import record
from rek_graph.edition.testimony.record_storage import read_record
from rek_graph.edition.testimony.storage import read_bases, read_cited
from rek_graph.errors import RekError
from rek_graph.model.passage import parse_passage
from rek_graph.model.positions import position_of, token_id, verse_of
from rek_graph.study.kinship.matrix import GAP, UNKNOWN

HANDS = ("present", "first")


class Rebuilt:
    """What `reconstruct` gives, by witness and reference word."""

    def __init__(self, graph, book, hand):
        verses = api.text.verses(graph, book).items()
        self.reference = {at: token.text for verse, tokens in verses for at, token in enumerate(tokens, verse + 1)}
        self.words, self.verses = defaultdict(list), {}
        for verse in api.witnesses.reconstruct(graph, None, book, hand=hand):
            self.verses[verse.witness, verse.verse] = verse
            for word in verse.words:
                self.words[verse.witness, word.position].append(word)

    def span(self, start, lemma):
        return [at for at in self.reference if at >= start][: len(lemma.split())]

    def at(self, witness, span):
        verses = (self.verses.get((witness, verse)) for verse in dict.fromkeys(map(verse_of, span)))
        return [word for verse in verses if verse for word in verse.words if word.position in span]

    def unknown(self, witness, span):
        absent = any((witness, verse_of(at)) not in self.verses for at in span)
        return absent or any(word.evidence == "unknown" for word in self.at(witness, span))

    def unsure(self, witness, span):
        return any(word.uncertain for word in self.at(witness, span))

    def lost(self, witness, at):
        return any(word.evidence == "unknown" and word.uncertain for word in self.at(witness, [at]))

    def omits_some(self, witness, span):
        return any((witness, at) not in self.words for at in span)


def reorderings(graph, book):
    """These places are about the order of verses, and not about their words."""
    return {own.start for own in read_record(graph, parse_passage(book)).testimonies if own.kind == "verse-order"}


def check_who_reads_what(graph, book, hand, rebuilt):
    skipped, listed = reorderings(graph, book), defaultdict(set)
    rows = api.queries.run(graph, "who-reads-what", {"passage": book, "hand": hand, "leningrad": True}).rows
    for verse, number, lemma, status, reading, evidence, _, witnesses in rows:
        span = rebuilt.span(start := position_of(verse) + number, lemma)
        for witness in witnesses if status not in ("margin", "qere") and start not in skipped else ():
            listed[tuple(span)].add(witness)
            words, said = rebuilt.at(witness, span), (witness, token_id(start), lemma, status, reading, evidence)
            if evidence == "doubtful":
                assert rebuilt.unsure(witness, span) or rebuilt.omits_some(witness, span), said
            elif status == "unknown":
                assert rebuilt.unknown(witness, span) or rebuilt.omits_some(witness, span), said
            else:
                assert not rebuilt.unsure(witness, span), said
                texts = [word.text for word in words]
                assert status != "omits" or not words, said
                assert status != "agrees" or (texts == lemma.split() and not rebuilt.unknown(witness, span)), said
                assert status != "agrees" or (evidence == "inferred") == any(w.evidence == "inferred" for w in words)
                assert status != "differs" or texts != lemma.split(), said
    for span, witnesses in listed.items():
        assert witnesses >= {
            name for (name, at), own in rebuilt.verses.items() if at == verse_of(span[0]) and own.status == "collated"
        }


def check_matrix(graph, book, hand, rebuilt):
    try:
        matrix = api.stemma.matrix(graph, book, hand=hand, leningrad=True, collated_only=False)
    except RekError as error:
        assert "no witness has a variant" in str(error)  # noqa: PT017
        return
    skipped = reorderings(graph, book)
    for place, column in zip(matrix.places, matrix.states.T, strict=True):
        span = rebuilt.span(position_of(place.at), place.readings[0])
        sides = (added_sides(place.readings[0], reading) for reading in place.readings)
        beside = {at for own in sides for at in compress((span[0] - 1, span[-1] + 1), own)}
        for witness, state in zip(matrix.witnesses, column, strict=True) if span[0] not in skipped else ():
            texts, said = [word.text for word in rebuilt.at(witness, span)], (witness, place, state)
            torn = any(rebuilt.lost(witness, at) for at in beside)
            if state == UNKNOWN:
                plain = texts == place.readings[0].split()
                assert not plain or torn or rebuilt.unsure(witness, span) or rebuilt.unknown(witness, span), said
            else:
                assert state != 0 or not torn, said
                assert not rebuilt.unsure(witness, span), said
                assert state != 0 or not rebuilt.unknown(witness, span) or texts != place.readings[0].split(), said
                assert state <= 0 or texts != place.readings[0].split(), said
                assert state != 0 or len(span) > 1 or texts, said
                assert state == GAP or state == 0 or place.readings[state] or not texts, said


def check_counts(graph, book, hand, rebuilt):
    witnesses = {witness for witness, _ in rebuilt.verses}
    asked = {"passage": book, "hand": hand, "leningrad": True, "limit": 10_000}
    for name, _, _, known, _, _, _, _, doubtful in api.queries.run(graph, "most-disputed-words", asked).rows:
        span = [position_of(name)]
        firm = {w for w in witnesses if not rebuilt.unsure(w, span) and not rebuilt.unknown(w, span)}
        shown = {w for w in witnesses if rebuilt.unsure(w, span) and not rebuilt.unknown(w, span)}
        omitting = {w for w in firm if rebuilt.omits_some(w, span)}  # the doubt about these shows on a neighbour
        assert len(firm - omitting) <= known <= len(firm), name
        assert len(shown) <= doubtful <= len(shown | omitting), name


def check_dossiers(graph, book, rebuilt, step):
    for at in list(rebuilt["present"].reference)[::step]:
        dossier = api.workbench.dossier(graph, token_id(at))
        shown = {
            witness
            for own in rebuilt.values()
            for (witness, position), words in own.words.items()
            if position == at and {word.evidence for word in words} & {"doubtful", "unknown"} == {"doubtful"}
        }
        assert shown <= set(dossier.doubtful), token_id(at)
        assert not any(own.unsure(witness, [at]) for own in rebuilt.values() for witness in dossier.silent)


def check_edition(graph, book, hand, rebuilt, folder):
    """Each witness's firm words in the positive apparatus are among its firm words."""
    root = etree.parse(api.tei.export_edition(graph, folder, book, hand=hand))
    firm = defaultdict(Counter)
    for own in root.iter("{*}rdg", "{*}lem"):
        for name in own.get("wit", "").split() if own.get("cert") != "low" else ():
            firm[name.removeprefix("#").removeprefix("K")].update("".join(own.itertext()).split())
    firm.pop("source.reference", None)
    sure = defaultdict(Counter)
    for (witness, _), words in rebuilt.words.items():
        sure[witness].update(word.text for word in words if word.evidence not in ("doubtful", "unknown"))
    assert not {witness: own - sure[witness] for witness, own in firm.items() if own - sure[witness]}


def check_testimony(graph, book):
    """A variant's support counts each witness once, even if its hands differ in evidence."""
    rows, witnesses = graph.select("Testimony", ["variant", "support", "witnesses"], book=book), defaultdict(set)
    for variant, _, sigla in rows:
        witnesses[variant].update(sigla)
    assert all(support == len(witnesses[variant]) for variant, support, _ in rows)


def check_all(graph, book, folder, step=1):
    rebuilt = {hand: Rebuilt(graph, book, hand) for hand in HANDS}
    for hand, own in rebuilt.items():
        for check in (check_who_reads_what, check_matrix, check_counts):
            check(graph, book, hand, own)
        check_edition(graph, book, hand, own, folder / hand)
    check_dossiers(graph, book, rebuilt, step)
    check_testimony(graph, book)


def test_all_outputs_agree_on_ruth(graph, corpus, tmp_path):
    api.text.load(graph, corpus / "text/wlc/Ruth.xml")
    api.apparatus.load(graph, corpus / "kennicott/Ruth.txt")
    check_all(graph, "Ruth", tmp_path, step=97)


VERSES = ["ויהי דבר יהוה אל יונה בן אמתי לאמר", "קום לך נינוה העיר הגדולה וקרא עליה"]
SIGLA = st.lists(st.sampled_from("12345"), min_size=1, max_size=3, unique=True).map(sorted).map(", ".join)


@st.composite
def entries(draw, words):
    start = draw(st.integers(0, len(words) - 1))
    lemma = words[start : start + draw(st.sampled_from([1, 1, 1, 2, 3]))]
    plene, quoted = " ".join([lemma[0][0] + "ו" + lemma[0][1:], *lemma[1:]]), " ".join(lemma)
    forms = [plene, plene, "‸", "‸", "bis", f"{quoted} גם", "שם", f"{quoted}*", "***", "sup. ras.", "lit. maj.", quoted]
    qualifiers = st.sampled_from(["", "", "", "primo ", "forte ", "nunc ", "videtur "])
    readings = draw(st.lists(st.tuples(st.sampled_from(forms), qualifiers, SIGLA), min_size=1, max_size=2))
    return start, f"{quoted} — " + " — ".join(f"{form} {mark}{sigla}" for form, mark, sigla in readings) + "."


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Two verses of Jonah, in which witnesses 1 to 3 are collated, 4 lacks a verse, and 5 is only cited."""
    path = tmp_path_factory.mktemp("one-answer")
    (path / "text.txt").write_text("".join(f"1:{at} {text}\n" for at, text in enumerate(VERSES, 1)), "utf-8")
    (path / "witnesses.csv").write_text("siglum,collated,lacunae\n1,all,\n2,all,\n3,all,\n4,all,Jonah 1:2\n5,none,\n")
    with api.open_graph(path / "rek.db") as graph:
        api.text.load(graph, path / "text.txt", book="Jonah")
        api.witnesses.load_catalogue(graph, path / "witnesses.csv")
    return path


@settings(max_examples=15, phases=[Phase.generate])  # each example is a load, too slow to shrink
@given(st.tuples(*(st.lists(entries(verse.split()), min_size=3, max_size=6) for verse in VERSES)))
def test_all_outputs_agree_on_any_apparatus(folder, tmp_path_factory, drawn):
    lines = (f"1:{at}. " + "\t".join(entry for _, entry in sorted(set(own))) for at, own in enumerate(drawn, 1))
    (folder / "Jonah.txt").write_text("\n".join(lines), "utf-8")
    with api.open_graph(folder / "rek.db") as graph:
        api.apparatus.load(graph, folder / "Jonah.txt", reverse=False, replace=True)
        check_all(graph, "Jonah", tmp_path_factory.mktemp("edition"), step=3)


def test_the_shortcuts_give_what_rebuilding_every_witness_gives(embedded, corpus, monkeypatch):
    api.text.load(embedded, corpus / "text/wlc/Lam.xml")
    api.apparatus.load(embedded, corpus / "kennicott/Threni.txt")
    profiles = api.witnesses.describe(embedded)
    sigla = [profile.description.siglum for profile in profiles]
    extents = {siglum: own for (siglum, _), own in read_extents(embedded, sigla, ["Lam"]).items()}
    base, cited = read_bases(embedded, ["Lam"])["Lam"], read_cited(embedded, ["Lam"])["Lam"]
    quick = record.testify(base, cited, extents)

    def everyone(base, cited):
        tangled = defaultdict(set)
        for change, _, sigla in cited:
            for verse in base.verses_between(change.start, change.stop):
                tangled[verse].update(sigla)
        return tangled

    monkeypatch.setattr(record, "_tangled", everyone)
    assert record.testify(base, cited, extents) == quick


def test_witness_136_is_doubtful_everywhere_at_ruth_2_11(rek, corpus):
    rek("load", "text", corpus / "text/wlc/Ruth.xml")
    rek("load", "apparatus", corpus / "kennicott/Ruth.txt")
    assert "2" in rek("reconstruct", 136, "Ruth.2.11", "--format", "tsv").rows[0]["uncertain"].split()
    rows = rek("query", "who-reads-what", "Ruth.2.11", "--format", "tsv").rows
    assert {row["evidence"] for row in rows if row["word"] == "2" and "136" in row["witnesses"].split()} == {"doubtful"}
    with api.open_graph() as graph:
        matrix = api.stemma.matrix(graph, "Ruth.2.11")
    column = [place.at for place in matrix.places].index("Ruth.2.11.2")
    assert matrix.states[matrix.witnesses.index("136"), column] == UNKNOWN


def test_a_word_that_a_disputed_reading_takes_away_is_doubtful(folder):
    (folder / "Jonah.txt").write_text("1:1. בן אמתי — בנאמתי 1, 2.\tאמתי — עמתי 1.", "utf-8")
    with api.open_graph(folder / "rek.db") as graph:
        api.apparatus.load(graph, folder / "Jonah.txt", reverse=False, replace=True)
        marks = graph.select("Mark", ["position", "evidence", "witnesses"], book="Jonah")
    assert sorted((token_id(at), *rest) for at, *rest in marks) == [
        ("Jonah.1.1.6", "doubtful", ["1"]),
        ("Jonah.1.1.7", "doubtful", ["1"]),
    ]


@pytest.mark.parametrize("hand", ["both", "second", "First "])
def test_a_mistyped_hand_is_refused_everywhere(folder, hand, tmp_path):
    with api.open_graph(folder / "rek.db") as graph:
        for call in (
            lambda: api.witnesses.reconstruct(graph, 1, hand=hand),
            lambda: api.witnesses.explain(graph, 1, "Jonah 1:1", hand=hand),
            lambda: api.stemma.matrix(graph, hand=hand),
            lambda: api.stemma.variant_graph(graph, "Jonah 1", hand=hand),
            lambda: api.collation.collate_witnesses(graph, ["1"], hand=hand),
            lambda: api.workbench.compare(graph, "1", "Jonah 1", hand=hand),
            lambda: api.tei.export_edition(graph, tmp_path, hand=hand),
        ):
            with pytest.raises(RekError, match="unknown hand"):
                call()


def test_a_rejected_entry_attests_nothing_though_it_prints_the_reference_word(embedded, corpus):
    api.text.load(embedded, corpus / "text/wlc/Ruth.xml")
    api.apparatus.load(embedded, corpus / "kennicott/Ruth.txt")
    api.review.decide(embedded, "Ruth.2.11#6", "reject")  # לי 109, 187.
    (verse,) = api.witnesses.reconstruct(embedded, 187, "Ruth.2.11")
    assert [word.evidence for word in verse.words if word.text == "לי"] == ["silent"]


def test_a_doubtful_omission_of_a_whole_verse_shows(folder):
    (folder / "Jonah.txt").write_text("1:2. Comma ‸ 1 ; videtur 2.", "utf-8")
    with api.open_graph(folder / "rek.db") as graph:
        api.apparatus.load(graph, folder / "Jonah.txt", reverse=False, replace=True)
        rows = api.witnesses.reconstruct(graph, None, "Jonah 1:2").table().rows
        assert [tuple(row[2:4]) for row in rows][:2] == [("collated", ""), ("doubtful", "")]
        edges = api.stemma.variant_graph(graph, "Jonah 1", ["1", "2"]).edges.values()
        assert [(own["witnesses"], own["doubtful"]) for own in edges if not own["reference"]] == [("1", "2")]


def test_phrases_are_quoted_in_reading_order(folder, tmp_path):
    entries = "דבר ויהי lit. maj. 1.\tיונה — ‸ 2 marg. אמתי בן 3."
    (folder / "Jonah.txt").write_text(f"1:1. {entries}", "utf-8")
    with api.open_graph(folder / "rek.db") as graph:
        api.apparatus.load(graph, folder / "Jonah.txt", reverse=True, replace=True)
        (message,) = [item.message for item in api.review.queue(graph)]
        assert "before בן אמתי" in message
        assert "אמתי בן" not in message
        assert ">ויהי דבר lit. maj.<" in api.tei.document(graph, "1").decode()
        assert ">ויהי דבר lit. maj.<" in api.tei.export_edition(graph, tmp_path).read_text("utf-8")
        api.review.decide(graph, "Jonah.1.1#1", "correct", "ויהי דבר יהוה lit. maj. 1.")
        assert ">ויהי דבר יהוה lit. maj.<" in api.tei.document(graph, "1").decode()
