import pytest
from hypothesis import given
from hypothesis import strategies as st
from scorch import scores as scorch

from rek_graph.entities.scores import score_coreference


def chains(text):
    return {mention: chain for chain in text.split() for mention in chain}


def scored(key, response):
    return {score.measure: score[1:] for score in score_coreference(key, response)}


def test_the_example_of_pradhan_and_others_which_moosavi_and_strube_also_use():
    found = scored(chains("abc defg"), chains("ab cd fghi"))
    expected = {
        "MUC": (2 / 5, 2 / 5),
        "B³": (35 / 84, 1 / 2),
        "CEAF-m": (4 / 7, 4 / 8),
        "CEAF-e": (1.3 / 2, 1.3 / 3),
        "BLANC": ((2 / 9 + 8 / 12) / 2, (2 / 8 + 8 / 20) / 2),
        "LEA": ((3 * 1 / 3 + 4 * 1 / 6) / 7, (2 * 1 + 2 * 0 + 4 * 1 / 6) / 8),
    }
    for measure, figures in expected.items():
        assert found[measure][:2] == pytest.approx(figures), measure


def test_lea_credits_a_lone_mention_only_if_it_is_alone_on_both_sides():
    assert scored(chains("a bc def"), chains("a de"))["LEA"][:2] == pytest.approx(((1 + 0 + 3 * 1 / 3) / 6, 1))
    assert scored(chains("a b"), chains("ab"))["LEA"] == (0, 0, 0)


def test_nothing_on_one_side_scores_nothing():
    assert set(scored(chains("ab c"), {}).values()) == {(0, 0, 0)}


# scorch fails where the sides share no mention, so both have mention 0.
partitions = st.dictionaries(st.integers(1, 14), st.sampled_from("abcde"), min_size=1).map(lambda rest: {0: "a"} | rest)


@given(partitions, partitions)
def test_the_scores_are_those_of_scorch(key, response):
    sets = [[{m for m in side if side[m] == chain} for chain in set(side.values())] for side in (key, response)]
    found = scored(key, response)
    theirs = {"MUC": scorch.muc, "B³": scorch.b_cubed, "CEAF-e": scorch.ceaf_e, "CEAF-m": scorch.ceaf_m}
    for measure, score in theirs.items():
        assert found[measure] == pytest.approx(score(*sets)), measure
    assert found["BLANC"] == pytest.approx(scorch.blanc(*sets, fast=False))
    assert found["CoNLL"][2] == pytest.approx(scorch.conll2012(*sets))
