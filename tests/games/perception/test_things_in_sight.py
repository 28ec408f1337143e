from mazehall.games.engine.moves import View
from mazehall.games.engine.recording import Setup
from mazehall.games.engine.snapshot import Actor
from mazehall.games.figure import Figure
from mazehall.games.looks import GHOST
from mazehall.games.modes import table
from mazehall.games.modes.mode import Mode
from mazehall.games.perception.cone import STILL
from mazehall.games.perception.seen_thing import SeenThing
from mazehall.games.perception.sight import Sight
from mazehall.games.perception.situation import Situation
from mazehall.games.perception.spectator import Spectator
from mazehall.games.theme import MIST
from mazehall.games.views.wide.glide import passing
from mazehall.games.walk import Walk
from mazehall.maps.geometry import Direction, Edge, Position
from mazehall.maps.things import ThingColour, ThingKind
from tests.games.drawn import drawn, walked
from tests.maps.furnished import furnished

DARK = "dark: yes\n"
ROOM = "\n".join([*["       "] * 3, "   pt  ", *["       "] * 2, "      >"]).replace(" ", ".")


def above(map, keys=""):
    return walked(map, keys, View.ABOVE).sight


def names(sight):
    return {cell[0]: "shut " * thing.shut + thing.name for cell, thing in sight.known.things()}


def remembered(sight):
    extent = sight.extent
    return {extent.cell(n) for n in range(extent.width * extent.height) if sight.known.memory(n)}


def situation(map, *actors):
    snapshot = table.start(map, Setup("solo", View.ABOVE)).snapshot()._replace(actors=actors)
    return Situation(Mode(), map, snapshot, "abc"[: len(actors)])


def test_things_are_as_the_player_has_left_them():
    map = furnished("_pa/=A>")
    start = {1: "blue gate", 3: "red key", 4: "blue lever", 5: "shut blue gate", 6: "shut red lock"}
    assert names(above(map)) == start
    sight = above(map, "rr")
    assert names(sight) == {1: "shut blue gate", 4: "blue lever", 5: "blue gate", 6: "red lock"}
    assert sight.known.thing((4, 1)) == SeenThing(ThingKind.LEVER, ThingColour.BLUE, pulled=True)
    assert names(sight.whole()) == start


def test_each_floor_is_remembered_by_itself():
    map = furnished("*p..d", ">...u")
    sight = walked(map, "rfff").sight
    assert (sight.floor, names(sight)) == (2, {5: "up"})
    assert sight.known_floors[1].jumps == {(5, 1): Position((5, 1), 2)}
    assert [cell for cell, _ in sight.known_floors[1].things()] == [(1, 1), (5, 1)]
    assert names(walked(map, "rfffbf").sight) == {1: "gem", 5: "down"}


def test_several_pairs_of_portals_are_numbered():
    assert names(above(furnished("pO#O>"))) == {2: "portal", 4: "portal"}
    sight = above(furnished("pQ#QO#O>", headers="thing: Q portal\n"))
    assert names(sight) == {2: "portal 2", 4: "portal 2", 5: "portal 1", 7: "portal 1"}


SLIDE = """
    thing: ~ ice
    dark: yes
    +---+---+---+---+---+---+---+---+
    | p   ~   ~ H ~ D ~   ~       > |
    +---+---+---+---+---+---+---+---+
"""


def test_a_slide_finds_the_hidden_passages_and_the_cells_that_it_crosses():
    sight = above(drawn(SLIDE), "r")
    assert sight.known.edge((3, 1), Direction.EAST) is Edge.HIDDEN
    assert sight.known.edge((4, 1), Direction.WEST) is Edge.HIDDEN
    assert names(sight) == dict.fromkeys(range(2, 7), "ice")


def test_the_wide_view_glides_along_a_slide_and_never_between_floors():
    map = drawn(SLIDE)
    cameras = passing(Actor.at_start(map), above(map, "r").actor)
    assert [camera.pose.cell[0] for camera in cameras] == [2, 3, 4, 5, 6]
    stairs = furnished("pd", ">.")
    assert passing(walked(stairs, "r").actor, walked(stairs, "rf").actor) == []


def test_in_the_dark_sight_reaches_two_cells_until_a_torch_lights_every_floor():
    map = furnished(ROOM, "#", headers=DARK)
    sight = above(map)
    assert remembered(sight) == {(x, y) for x in range(2, 7) for y in range(2, 7)}
    assert {x for x, _ in remembered(above(map, "l"))} == set(range(1, 7))
    assert len(remembered(above(map, "r"))) == 49


def test_in_the_dark_the_wide_view_reaches_two_cells():
    map = furnished("tp.....>", headers=DARK)
    for keys, farthest in (("r", 4), ("rbf", 8)):
        sight = walked(map, keys).sight
        assert max(cell[0] for _, cell, *_ in sight.look(sight.pose, STILL)) == farthest


def test_a_resumed_game_remembers_every_floor():
    walk = walked(furnished("*p.a.d", ">A...u", headers=DARK), "rffffrr")
    again = Walk.resumed(walk.map, walk.game.packed(), wide=True).sight
    assert (again.floor, again.dark) == (2, True)
    for floor, known in walk.sight.known_floors.items():
        assert set(known.things()) == set(again.known_floors[floor].things())


def test_figures_are_seen_only_on_their_own_floor_and_near_in_the_dark():
    for headers, seats in (("", [2]), (DARK, [])):
        map = furnished("p...d", "....>", headers=headers)
        me = Actor.at_start(map)
        actors = me, me._replace(floor=2), me._replace(pose=me.pose._replace(cell=(4, 1)))
        sight = Sight(map, View.ABOVE)
        sight.see(situation(map, *actors), 0)
        assert [figure.seat for figure in sight.figures] == seats
    sight = above(furnished("p...d", "....>"))
    sight.show(Figure(GHOST, (2, 1), MIST, floor=floor) for floor in (1, 2))
    assert [figure.floor for figure in sight.figures] == [1]


def test_a_spectator_has_the_darkness_of_the_runner_that_they_follow():
    map = furnished(ROOM, headers=DARK)
    spectator = Spectator(
        situation(map, above(map, "r").actor, Actor.at_start(map)), View.ABOVE, above=True
    )
    assert len(remembered(spectator.sight)) == 49
    spectator.follow(1)
    assert len(remembered(spectator.sight)) == 25
