from hypothesis import given
from hypothesis import strategies as st

from rek_graph.apparatus.anchor.typist import _is_near, _is_usual, _slips_undone

WORDS = st.text("אוימםלכ", min_size=1, max_size=6)


@given(WORDS, WORDS)
def test_no_slip_is_overlooked_by_passing_over_far_words(word, original):
    assert _is_near(word, original) or not any(_is_usual(other, original) for other, _ in _slips_undone(word))
