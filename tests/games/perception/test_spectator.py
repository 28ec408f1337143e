from mazehall.games.engine.moves import View
from mazehall.games.perception.spectator import Spectator
from mazehall.maps.geometry import Direction, Edge
from tests.games.drawn import drawn
from tests.games.rounds import RINGS, above, walk

# A hidden passage joins the top two cells, and so does the way round through the bottom two.
LOOP = drawn("""
    goal: 3,2
    WN.H HN.E WNSE
    W.S. ..S. .NSE
""")


def passage(spectator):
    return spectator.sight.known.edge((1, 1), Direction.EAST)


def test_only_a_step_through_a_hidden_passage_reveals_it():
    match = above(LOOP, "race")
    start = match.situation
    spectator = Spectator(start, View.FIRST_PERSON, above=True)
    for target in ((1, 2), (2, 2), (2, 1)):
        walk(match, 1, target)
    spectator.see(match.situation)
    spectator.follow(1)  # another runner, on its other side
    spectator.see(start)  # a restart
    spectator.see(match.situation)  # the long way round, with some steps missed
    assert passage(spectator) is Edge.WALL
    walk(match, 1, (1, 1))
    spectator.see(match.situation)
    assert passage(spectator) is Edge.HIDDEN


def test_following_another_runner_forgets_what_the_last_one_saw():
    match = above(LOOP, "race")
    spectator = Spectator(match.situation, View.ABOVE, above=False)
    walk(match, 0, (2, 1))
    spectator.see(match.situation)
    assert passage(spectator) is Edge.HIDDEN
    spectator.follow(1)
    assert passage(spectator) is Edge.WALL


def test_from_above_everyone_is_a_figure_but_nobody_sees_themselves():
    spectator = Spectator(above(RINGS, "race", seats=3).situation, View.FIRST_PERSON, above=True)
    assert [figure.seat for figure in spectator.sight.figures] == [0, 1, 2]
    assert not spectator.sight.marks_player
    spectator.above = False
    assert [figure.seat for figure in spectator.sight.figures] == [1, 2]
    assert spectator.sight.marks_player
