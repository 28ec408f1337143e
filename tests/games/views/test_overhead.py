from textwrap import dedent

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mazehall.games.engine.moves import Action, View
from mazehall.games.frame import Size, flattened
from mazehall.games.views.overhead.window import Overhead
from mazehall.games.walk import Walk
from tests.games.drawn import drawn, walked
from tests.games.scatter import MAPS, WALKS, act

ROOMS = drawn("""
    goal: 3,2
    WN.. .N.D DN.E
    WNSH HNS. ..SE
""")


def from_above(walk):
    return [line.rstrip() for line in flattened(Overhead(walk.sight, Size(80, 24)).layers(0, 0))]


def picture(text):
    return dedent(text).strip("\n").split("\n")


def test_an_edge_maze_from_above_shows_doors_and_one_way_passages_but_no_secrets():
    assert from_above(walked(ROOMS, "", View.ABOVE)) == picture("""
        ┌───────┬───┐
        │ p     ║   │
        ├ ↓ ┬ ↓ ┘   │
        │   │     ★ │
        └───┴───────┘
    """)


def test_a_hidden_passage_is_drawn_once_used():
    assert from_above(walked(ROOMS, "dr", View.ABOVE))[3] == "│   ┆ p   ★ │"


def test_the_automap_holds_only_what_has_been_seen():
    assert from_above(walked(ROOMS, ""))[:4] == ["┌───╴", "│ ▲", "╵", ""]


@pytest.mark.parametrize("map", [ROOMS, drawn("#####\n#p  #\n#####")])
def test_a_dot_is_floor_that_has_been_seen_on_every_kind_of_map(map):
    before, after = ("".join(from_above(walked(map, keys))).count("·") for keys in ("", "r"))
    assert before < after < 4


def test_a_wall_that_appears_behind_you_is_unknown_until_you_turn():
    def arrows(keys):
        return "".join(from_above(walked(ROOMS, keys))).count("↓")

    assert (arrows("rrf"), arrows("rrfr")) == (0, 1)


def test_a_large_dungeon_scrolls_with_its_player():
    walk = Walk.solo(drawn("#p" + "." * 300 + "Z#"), View.ABOVE)
    overhead = Overhead(walk.sight, Size(40, 10))
    for _ in range(300):
        walk.act(Action.EAST, 0)
        (line,) = flattened(overhead.layers(0, 0))
        assert len(line) == 40 and "p" in line
    assert line.endswith("pZ#")


@pytest.mark.parametrize("length", range(7, 12))
def test_a_block_seen_just_outside_the_window_is_there_when_it_has_scrolled(length):
    walk = walked(drawn(f"#p{'.' * length}#{'.' * 20}"), "r")
    overhead = Overhead(walk.sight, Size(10, 1))
    for _ in range(length):
        walk.act(Action.FORWARD, 0)
        (line,) = flattened(overhead.layers(0, 0))
    assert "▶#" in line


def test_a_wide_character_does_not_shift_its_row():
    assert from_above(walked(drawn("#pé漢#"), "", View.ABOVE)) == ["#pé?#"]


@given(
    MAPS, st.sampled_from(View), WALKS, st.integers(5, 29), st.integers(3, 12), st.integers(1, 70)
)
@settings(max_examples=300)
def test_a_window_mended_as_it_scrolls_is_a_part_of_the_whole_drawn_afresh(
    map, view, moves, columns, rows, every
):
    walk = Walk.solo(map, view)
    overhead = Overhead(walk.sight, Size(columns, rows))
    for count, number in enumerate(moves):
        act(walk, number)
        if count % every == 0:
            overhead.layers(0, 0)
    window = flattened(overhead.layers(0, 0))
    across, down = overhead._across, overhead._down
    whole = Overhead(walk.sight, Size(map.width * across.pitch + 1, 99))
    lines = flattened(whole.layers(0, 0))[down.first :][: down.span]
    assert window == [line[across.first :][: across.span] for line in lines]
    assert (walk.actor.pose.cell in map) == bool(set("p▲▶▼◀") & set("".join(window)))
