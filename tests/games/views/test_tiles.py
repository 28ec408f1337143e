import pytest

from mazehall.games.engine.moves import View
from mazehall.games.frame import Size, flattened
from mazehall.games.perception.sight import Sight
from mazehall.games.views.overhead.tiles import MAX_PRINTED, printed
from mazehall.games.views.overhead.window import Overhead
from mazehall.maps import build, formats
from tests.examples import dungeon_walks
from tests.games.drawn import walked

WALKS = dungeon_walks()


@pytest.mark.parametrize("name", WALKS)
def test_the_example_walks(name):
    lines, moves = WALKS[name]
    map, keys = formats.read("\n".join(lines).encode()).map, ""
    assert moves
    for key, frame in moves:
        walk = walked(map, keys := keys + key, View.ABOVE)
        assert printed(walk.sight) == frame
        assert flattened(Overhead(walk.sight, Size(80, 24)).layers(0, 0)) == frame


def test_a_huge_dungeon_is_printed_around_its_player():
    lines = printed(Sight(build.dungeon(["." * 1000] * 1000, (700, 990)), View.ABOVE, lit=True))
    assert {len(lines), *map(len, lines)} == {MAX_PRINTED}
    assert lines[-11][150 - 1] == "p"


def test_walls_water_and_decoration_each_have_a_colour():
    sight = Sight(build.dungeon(['##~~o$.""> '], (11, 1)), View.ABOVE, lit=True)
    (row,) = Overhead(sight, Size(80, 24)).layers(0, 0)[0][2].rows
    assert [text for text, _ in row] == ["##", "~~", "o$", ".", '""', ">", " "]
    assert len({style.fg for _, style in row[:-1]}) == 6
