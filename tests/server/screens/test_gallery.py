from mazehall.games.moves import Pose, View
from mazehall.maps.geometry import Direction, Edge
from mazehall.server.screens.gallery import Gallery
from tests.games.drawn import drawn

MAP = drawn("WNSH HNSE")
WEST, EAST = (Pose((x, 1), Direction.EAST) for x in (1, 2))


def passage(gallery):
    return gallery.sight(EAST).survey.looks(WEST.cell, Direction.EAST)


def test_only_a_step_through_a_hidden_passage_reveals_it():
    gallery = Gallery(MAP, View.FIRST_PERSON, above=True)
    gallery.see(WEST, 4)
    gallery.follow(1)
    gallery.see(EAST, 5)  # another runner
    gallery.see(WEST, 0)  # a restart
    gallery.see(EAST, 3)  # the long way round, with some steps missed
    assert passage(gallery) is Edge.WALL
    gallery.see(WEST, 4)
    assert passage(gallery) is Edge.HIDDEN
