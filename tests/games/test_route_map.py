from mazehall.games.engine.events import Stepped
from mazehall.games.engine.moves import Action, View
from mazehall.games.frame import Size, text_of
from mazehall.games.match import Match, prepare
from mazehall.games.routes.route import Tracker
from mazehall.games.routes.route_map import RouteMap
from mazehall.games.routes.route_words import described
from mazehall.games.theme import ink_of
from mazehall.maps import build, generate
from mazehall.maps.geometry import Direction
from tests.maps.furnished import furnished
from tests.routes import solution

MOVES = {"u": Action.NORTH, "r": Action.EAST, "d": Action.SOUTH, "l": Action.WEST}
HALL = build.dungeon(["       ", " ##### ", "      >"], (1, 1))
ROOM = Size(70, 30)


def raced(map, *ways):
    match = Match(prepare(map, "race", View.ABOVE, 1, len(ways)), ["ada", "al"][: len(ways)], {})
    trackers = [Tracker(map, map.start_position) for _ in ways]
    for seat, way in enumerate(ways):
        for key in way:
            for event in match.game.tick(match.game.world.now + 50, [(seat, MOVES[key])]):
                if isinstance(event, Stepped):
                    trackers[seat].step(event, match.game.world.actors[seat].position)
    return match.situation.after(match.game.snapshot()), [one.route() for one in trackers]


def lines(routes, room=ROOM):
    return [text_of(row) for row in routes.draw(room).rows]


def test_routes_differ_by_letter_and_colour_and_take_turns_where_they_meet():
    routes = RouteMap(*raced(HALL, "rrrrrrdd", "rrrlllddrr"), 0)
    assert lines(routes) == ["alalaaa", "l#####a", "llL   A"]
    inks = {text[0]: style.fg for text, style in routes.draw(ROOM).rows[0]}
    assert inks == {"a": ink_of(0), "l": ink_of(1)}
    routes.choose(1)
    assert lines(routes) == ["llll   ", "l##### ", "llL   >"]


def test_in_a_maze_each_step_is_a_link_between_two_cells():
    maze = generate.maze(9, 5, 1)
    drawn = "".join(lines(RouteMap(*raced(maze, solution(maze, View.ABOVE)), 0)))
    assert (drawn.count("·"), drawn.count("a"), drawn.count("A")) == (maze.par, maze.par, 1)


def test_scrolling_reaches_both_ends_of_a_large_map():
    routes, room = RouteMap(*raced(build.dungeon([" " * 99 + ">"], (1, 1)), "rr"), 0), Size(20, 5)
    for side, expected in ((Direction.EAST, " " * 19 + ">"), (Direction.WEST, "aaA" + " " * 17)):
        assert lines(routes, room) != [expected] and routes.scrolls
        for _ in range(9):
            routes.scroll(side)
        assert lines(routes, room) == [expected]


def test_a_route_in_words():
    situation, routes = raced(HALL, "rlrrrrrrdd", "")
    assert [described(situation, seat, route) for seat, route in enumerate(routes)] == [
        "ada took 10 steps over 9 cells, from the north-west through the north, north-east, east, "
        "south-east, and ended at the goal.",
        "al never moved from the north-west.",
    ]


def test_each_floor_has_its_own_routes_even_in_the_dark():
    map = furnished("p..d.....", ">..u.....", headers="dark: yes\n")
    situation, routes = raced(map, "rrrll", "r")
    drawn = RouteMap(situation, routes, 0)
    assert (drawn.floor, lines(drawn)[0][:3]) == (2, ">Aa")
    drawn.next_floor()
    assert (drawn.floor, lines(drawn)[0][:3]) == (1, "aLa")
    assert described(situation, 0, routes[0]) == (
        "ada took 5 steps over 7 cells, from the west of floor 1 through the middle, middle of "
        "floor 2, west, and ended in the west of floor 2."
    )
