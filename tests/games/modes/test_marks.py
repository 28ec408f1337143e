from hypothesis import given
from hypothesis import strategies as st

from mazehall.games.engine.moves import View
from mazehall.games.engine.recording import MAX_SEATS
from mazehall.games.match import Match, prepare
from mazehall.games.modes.marks import MARKS, marks_of


def test_the_first_with_an_initial_keeps_it_and_nobody_takes_anothers():
    assert marks_of(("ada", "al", "Alan", "lee", "_9", "--")) == ("A", "B", "N", "L", "9", "C")


@given(st.lists(st.text("aAb1_é", max_size=4), max_size=MAX_SEATS))
def test_no_two_share_a_mark(names):
    marks = marks_of(tuple(names))
    assert len(set(marks)) == len(names) and set(marks) <= set(MARKS)


def test_a_full_round_of_like_names_has_figures_that_all_differ():
    names = [f"ada{n}" for n in range(MAX_SEATS)]
    match = Match(prepare(None, "race", View.ABOVE, 1, MAX_SEATS), names, {})
    assert len({figure.initial for figure in match.situation.everyone()}) == MAX_SEATS
