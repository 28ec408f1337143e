from mazehall.games.engine.moves import View
from mazehall.games.perception.line_of_sight import visible
from mazehall.games.perception.sight import Sight
from tests.games.drawn import drawn


def test_sight_stops_at_walls_and_doors_as_the_nearer_cell_has_them():
    map = drawn("WNS. WNS. .NSD DNSE")
    assert visible(map, (1, 1)) == {(1, 1), (2, 1), (3, 1)}
    assert visible(map, (3, 1)) == {(2, 1), (3, 1)}


def test_nobody_sees_round_a_corner_or_behind_them():
    map = drawn("facing: east\n#  p  #\n##### #\n##### #")
    in_view = Sight(map, View.FIRST_PERSON).cells_in_view()
    assert (6, 1) in in_view and (6, 3) not in in_view and (3, 1) not in in_view
    assert (3, 1) in Sight(map, View.ABOVE).cells_in_view()
