from textwrap import dedent

from hypothesis import given
from hypothesis import strategies as st

from mazehall.games.chart import Chart
from mazehall.games.frame import Size, flattened
from mazehall.games.moves import Action, View
from mazehall.games.solo import Run
from mazehall.maps import generate
from tests.games.drawn import drawn, walked

ROOMS = drawn("""
    goal: 3,2
    WN.. .N.D DN.E
    WNSH HNS. ..SE
""")


def charted(run):
    return [
        line.rstrip() for line in flattened(Chart(run.survey, Size(80, 24)).layers(0, 0, run.pose))
    ]


def picture(text):
    return dedent(text).strip("\n").split("\n")


def test_an_edge_maze_from_above_shows_doors_and_one_way_passages_but_no_secrets():
    assert charted(walked(ROOMS, "", View.ABOVE)) == picture("""
        ┌───────┬───┐
        │ p     ║   │
        ├ ↓ ┬ ↓ ┘   │
        │   │     ★ │
        └───┴───────┘
    """)


def test_a_hidden_passage_is_charted_once_used():
    assert charted(walked(ROOMS, "dr", View.ABOVE))[3] == "│   ┆ p   ★ │"


def test_the_automap_holds_only_what_has_been_seen():
    assert charted(walked(ROOMS, ""))[:4] == picture("""
        ┌───╴
        │ ▲   ·   ·
        ╵
          ·   ·   ·
    """)


def test_a_wall_that_appears_behind_you_is_unknown_until_you_turn():
    def arrows(keys):
        return "".join(charted(walked(ROOMS, keys))).count("↓")

    assert (arrows("rrf"), arrows("rrfr")) == (0, 1)


def test_a_large_dungeon_scrolls_with_its_player():
    run = Run(drawn("#p" + "." * 300 + "Z#"), View.ABOVE)
    chart = Chart(run.survey, Size(40, 10))
    for _ in range(300):
        run.act(Action.EAST, 0)
        (line,) = flattened(chart.layers(0, 0, run.pose))
        assert len(line) == 40 and "p" in line
    assert line.endswith("pZ#")


def test_a_wide_character_does_not_shift_its_row():
    assert charted(walked(drawn("#pé漢#"), "", View.ABOVE)) == ["#pé?#"]


@given(
    st.sampled_from([generate.maze(12, 9, 1), generate.dungeon(40, 20, 1)]),
    st.lists(st.sampled_from([Action.FORWARD] * 4 + list(Action)[5:]), max_size=120),
)
def test_a_chart_that_is_mended_equals_one_drawn_afresh(map, actions):
    run, room = Run(map, View.FIRST_PERSON), Size(80, 24)
    chart = Chart(run.survey, room)
    for action in actions:
        chart.layers(0, 0, run.pose)
        run.act(action, 0)
    mended, fresh = (one.layers(0, 0, run.pose)[0][2] for one in (chart, Chart(run.survey, room)))
    assert mended.rows == fresh.rows
