import pytest

from mazehall.games.chart import Chart
from mazehall.games.dungeon.tiles import MAX_PRINTED, printed
from mazehall.games.frame import Size, flattened
from mazehall.games.moves import View
from mazehall.maps import build, formats
from tests.examples import dungeon_walks
from tests.games.drawn import drawn, walked

WALKS = dungeon_walks()


@pytest.mark.parametrize("name", WALKS)
def test_the_example_walks(name):
    lines, moves = WALKS[name]
    map, keys = formats.read("\n".join(lines).encode()).map, ""
    assert moves
    for key, frame in moves:
        run = walked(map, keys := keys + key, View.ABOVE)
        assert printed(map, run.pose.cell) == frame
        assert flattened(Chart(run.survey, Size(80, 24)).layers(0, 0, run.pose)) == frame


def test_the_player_may_walk_far_out_and_back():
    assert walked(drawn("#p"), "r" * 500 + "l" * 600, View.ABOVE).pose.cell == (2, 1)


def test_with_a_goal_or_in_first_person_the_rectangle_stops_moves():
    assert walked(drawn("#p >"), "ud", View.ABOVE).steps == 0
    assert walked(drawn("#p"), "frf").steps == 0


def test_a_huge_dungeon_is_printed_around_its_player():
    lines = printed(build.dungeon(["." * 1000] * 1000, (700, 990)), (700, 990))
    assert {len(lines), *map(len, lines)} == {MAX_PRINTED}
    assert lines[-11][150 - 1] == "p"
