from itertools import pairwise, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rek_graph.pages.emissions import ALPHABET
from rek_graph.recognition.forced import MIN_FIT, best_path, force


def emissions(steps):
    """A sure model's output; a dot is a step with no letter."""
    sure = np.full((len(steps), len(ALPHABET) + 1), 1e-6)
    sure[np.arange(len(steps)), [("." + ALPHABET).index(step) for step in steps]] = 1
    return sure


def test_each_letter_is_found_where_the_model_sees_it():
    peaks, fit = force(emissions(".אא.. .ל.."), "א ל")
    assert peaks.tolist() == [2 / 10, 7.5 / 10]
    assert fit == 0


def test_a_doubled_letter_needs_a_step_between_its_two():
    assert force(emissions("ל.ל"), "לל").fit == 0
    assert force(emissions("לל"), "לל").fit < MIN_FIT


@pytest.mark.parametrize(
    ("text", "fits"),
    [
        ("ויהי בימי שפט השפטים ויהי רעב", True),
        ("ויהי בימי שפט השפטים ויהי רעכ", True),
        ("ויהי בימי שפט השפטים ויהי", False),
        ("ויהי בימי שפט השפטים ויהי רעב בארץ", False),
        ("ויהי בימי דוד השפטים ויהי רעב", False),
    ],
)
def test_one_misread_letter_fits_but_one_wrong_word_does_not(text, fits):
    line = emissions("..".join("ויהי בימי שפט השפטים ויהי רעב"))
    assert (force(line, text).fit >= MIN_FIT) == fits


@given(st.integers(2, 5), st.integers(2, 5), st.integers(0, 1000))
def test_no_path_is_cheaper_than_the_best(steps, states, seed):
    chance = np.random.default_rng(seed)
    costs, stays, skips = chance.random((steps, states)), chance.random(states), chance.random(states)

    def cost(path):
        moves = sum({0: stays[b], 1: 0, 2: skips[b]}.get(b - a, np.inf) for a, b in pairwise(path))
        return moves + costs[range(steps), path].sum() if path[0] < 2 and path[-1] >= states - 2 else np.inf

    assert cost(best_path(costs, stays, skips)) == pytest.approx(min(map(cost, product(range(states), repeat=steps))))
