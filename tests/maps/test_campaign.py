"""Every level can give three stars, hides nothing unfairly, and can't be won without its idea."""

import re
from collections import defaultdict
from importlib import resources
from itertools import permutations

import pytest

from mazehall.games.engine.moves import view_of
from mazehall.games.perception.seen_thing import MAX_PAIRS
from mazehall.games.walk import Walk
from mazehall.maps import campaign, formats, search
from mazehall.maps.campaign import LEVELS
from mazehall.maps.geometry import COMPASS, Direction, Edge, Position, beside
from mazehall.maps.search.trapped import trap_table
from mazehall.maps.things import ThingKind
from mazehall.server.screens import controls
from mazehall.server.services import names
from mazehall.server.services.stars import Star, earned_by
from tests.levels import gem_route, keys, par_route, shortest, steps, steps_left

MAPS = {level.stem: level.map for level in LEVELS}
each_level = pytest.mark.parametrize("level", LEVELS, ids=lambda level: level.stem)


def played(map, route):
    walk = Walk.solo(map, view_of(map))
    for key in keys(map, route):
        assert not walk.finished
        walk.act(controls.keymap({}).moves[walk.view][key])
    assert walk.finished
    return walk


def test_the_levels_are_the_files_and_teach_every_thing_in_both_views():
    files = {file.name for file in resources.files(campaign).iterdir() if ".txt" in file.name}
    assert files == {f"{stem}.txt" for stem in MAPS} and len(MAPS) == len(LEVELS) >= 20
    assert len({map.title for map in MAPS.values()}) == len(LEVELS)
    assert {thing.kind for map in MAPS.values() for _, thing in map.all_things()} == set(ThingKind)
    assert 10 <= sum(map.from_above for map in MAPS.values()) <= len(LEVELS) - 10
    for chapter in campaign.CHAPTERS:
        assert len({MAPS[stem].theme for stem in chapter.stems}) == 1


@each_level
def test_a_level_is_complete_and_fits_a_small_window(level):
    map = level.map
    assert map.title and map.theme and map.view and b"\nnote: " in level.source
    assert map.width <= 19 and map.height <= 10
    assert len(map.portals) <= 2 * MAX_PAIRS  # so that each pair has its number
    assert names.for_map(level.name) != level.name == names.typed_map(level.name.upper())
    warnings = formats.read(level.source).warnings
    assert len(warnings) == (level.stem == "grave-goods"), warnings


@each_level
def test_all_three_stars_can_be_earned_and_the_gems_cost_steps(level):
    assert earned_by(played(level.map, par_route(level.map))) == Star.FINISH | Star.PAR
    assert earned_by(played(level.map, gem_route(level.map))) == Star.FINISH | Star.GEMS


@each_level
def test_only_a_key_taken_too_soon_among_the_grave_goods_is_a_trap(level):
    left = steps_left(level.map)
    live = (out for state, out in steps(level.map).items() if left(*state) is not None)
    fatal = [step for out in live for step in out if left(*step.after) is None]
    assert bool(fatal) == (level.stem == "grave-goods")
    assert all(step.used("key") for step in fatal)


@each_level
def test_no_trap_is_silent(level):
    """The game's own table agrees with a plain search back from the goals, in every state."""
    graph, table = steps(level.map), trap_table(level.map)
    sources = defaultdict(list)
    for state, out in graph.items():
        for step in out:
            sources[step.after].append(state)
    live = [state for state in graph if state[0] in set(level.map.all_goals())]
    for state in live:
        live += sources.pop(state, ())
    announced = {state for state in graph if table and table.is_trapped(*state)}
    assert announced == set(graph) - set(live)


# The ideas.


def at_least(times, counted):
    """Every route to a goal has this many such steps."""

    def holds(map):
        def count(so_far, step):
            so_far += bool(counted(step))
            return so_far if so_far < times else None

        return shortest(map, count, memory=0) is None

    return holds


def needs(kind, colour="", times=1):
    return at_least(times, lambda step: step.used(kind, colour))


def needs_cell(kind, x, y, floor=1):
    return at_least(1, lambda step: step.used(kind) == Position((x, y), floor))


def needs_brake(kind, colour="", side=None):
    return at_least(1, lambda step: step.braked(kind, colour) and side in (None, step.side))


def needs_hidden(times):
    return at_least(times, lambda step: step.edge is Edge.HIDDEN)


def needs_portals(marks):
    def holds(map):
        def pair(mark):
            return lambda step: (at := step.used("portal")) and map.thing_at(at).mark == mark

        return all(at_least(1, pair(mark))(map) for mark in marks)

    return holds


def uses_one_twice(kind):
    """A portal's two ends count as one."""

    def holds(map):
        def remember(used, step):
            if not (at := step.used(kind)):
                return used
            return None if at in used else used | {at, map.portals.get(at)}

        return shortest(map, remember) is None

    return holds


def goes_round(map):
    (x, y), (goal_x, goal_y) = map.start, next(map.goals())
    return map.par > 2 * (abs(goal_x - x) + abs(goal_y - y))


def boards_a_belt(step):
    (x, y), after = step.origin.cell, step.move.position.cell
    return 2 <= x <= 6 and y in (1, 6) and after[1] != y


def slides_to_a_wall(step):
    return step.move.effects and step.move.effects[-1].thing.kind == "ice"


def arrows_triple_the_way(map):
    ways = {(step.origin.cell, step.side) for out in steps(map).values() for step in out}
    back = [(beside(cell, side), COMPASS[(side + 2) % 4], Edge.OPEN) for cell, side in ways]
    return map.par >= 3 * search.par(map.with_edges(back))


def torch_costs_par(map):
    lit = shortest(map, lambda lit, step: lit or bool(step.used("torch")), bool, memory=False)
    return map.dark and len(lit) > map.par


def nearest_key_costs_par(map):
    """It is blue, and the level can be finished by it."""
    return len(shortest(map, lambda _, step: None if step.used("key", "red") else ())) > map.par


def nearest_key_must_wait(map):
    def red_first(taken, step):
        first = step.move.held.keys and not step.held_before.keys
        return None if first and not step.used("key", "red") else taken

    return shortest(map, red_first) is None


IDEAS = {
    "doorstep": [goes_round],
    "lodge": [needs("key", "red"), at_least(1, lambda step: step.edge is Edge.DOOR)],
    "locked-out": [needs("lock", "green"), needs("key", "gold"), nearest_key_costs_par],
    "kissing-gates": [arrows_triple_the_way],
    "gardener": [needs_hidden(3)],
    "mirror": [needs("key", "green"), needs_hidden(6)],
    "clocking-in": [needs("lever", "red", times=2)],
    "twice-shy": [uses_one_twice("lever")],
    "assembly-line": [at_least(6, boards_a_belt)],
    "cold-feet": [at_least(5, slides_to_a_wall)],
    "request-stop": [
        needs_brake("gate", "blue", Direction.EAST),
        needs_brake("gate", "red", Direction.WEST),
    ],
    "crash-barriers": [needs_brake("gate"), needs("lever")],
    "see-also": [needs("key", "gold"), needs_portals(";"), needs("portal", times=4)],
    "ibid": [uses_one_twice("portal"), needs_cell("portal", 6, 1)],
    "errata": [needs_portals("&?!")],
    "reckoning": [needs_cell("up", 4, 1, floor=2), needs_cell("up", 7, 4, floor=2)],
    "strike-a-light": [
        torch_costs_par,
        uses_one_twice("lever"),
        *(needs_cell("lever", *cell) for cell in ((5, 3), (7, 6), (12, 7), (15, 3))),
    ],
    "dropping-in": [needs("pit", times=3), needs_cell("pit", 10, 1)],
    "four-gazes": [needs("key", "red"), needs("key", "blue"), needs_hidden(4)],
    "mirage": [needs_portals("@&%")],
    "counterweight": [needs("lever", "red", times=2), needs("lever", "green", times=2)],
    "grave-goods": [needs_brake("lock"), nearest_key_must_wait],
    "last-words": [needs_cell("pit", 2, 2), needs_cell("pit", 2, 4)],
    "long-way-round": [
        *(needs("lever", colour) for colour in ("red", "green", "gold")),
        needs_brake("gate"),
        needs_portals("@&%$?="),
        needs_hidden(1),
    ],
}


@each_level
def test_its_idea_cannot_be_bypassed(level):
    assert [holds(level.map) for holds in IDEAS[level.stem]] == [True] * len(IDEAS[level.stem])


def test_the_checks_of_ideas_can_fail():
    assert not needs("key", "blue")(MAPS["locked-out"])
    assert not needs("lever", "red", times=5)(MAPS["counterweight"])
    assert not uses_one_twice("portal")(MAPS["errata"])


# The clues.


def hidden_passages(map):
    sides = ((step.origin, step.side, step.edge) for out in steps(map).values() for step in out)
    return {(at.cell, side) for at, side, edge in sides if edge is Edge.HIDDEN}


def signs(map):
    return {cell: thing.text for cell, thing in map.things.items() if thing.kind == "sign"}


def named_by_a_sign(map, cell, side):
    """A sign on either side of it gives its direction, or one two paces north leads to it."""
    back = COMPASS[(side + 2) % 4]
    for (x, y), way in ((cell, side), (beside(cell, side), back)):
        word, counted = way.name.lower(), signs(map).get((x, y - 2), "")
        if word in signs(map).get((x, y), "") or (word in counted and "two paces south" in counted):
            return True
    return False


def mirrors_a_gap(map, cell, side):
    mirrored = side if side in (Direction.NORTH, Direction.SOUTH) else COMPASS[(side + 2) % 4]
    return map.edge((map.width + 1 - cell[0], cell[1]), mirrored) is Edge.OPEN


def where_gazes_cross(map, cell, side):
    columns = [
        x for (x, _), text in signs(map).items() if "looks north" in text or "looks south" in text
    ]
    rows = [
        y for (_, y), text in signs(map).items() if "looks east" in text or "looks west" in text
    ]
    x, y = cell if side is Direction.EAST else beside(cell, side)
    return side in (Direction.EAST, Direction.WEST) and x in columns and y in rows


@each_level
def test_every_hidden_passage_has_a_clue(level):
    clue = {"mirror": mirrors_a_gap, "four-gazes": where_gazes_cross}.get(level.stem)
    for cell, side in hidden_passages(level.map):
        assert (clue or named_by_a_sign)(level.map, cell, side), (cell, side)


def test_the_mirror_garden_has_no_gap_that_its_mirror_lacks():
    map = MAPS["mirror"]
    gaps = {(step.origin.cell, step.side) for out in steps(map).values() for step in out}
    for (x, y), side in gaps:
        mirrored = side if side in (Direction.NORTH, Direction.SOUTH) else COMPASS[(side + 2) % 4]
        assert map.edge((map.width + 1 - x, y), mirrored) is not Edge.WALL


def test_the_epitaphs_allow_one_order_and_the_graves_follow_it():
    map = MAPS["last-words"]
    graves = {
        text.split()[1].strip(".").title(): cell
        for cell, text in signs(map).items()
        if text.startswith("THE ")
    }
    east = [trade for trade, (x, _) in graves.items() if x > map.start[0]]
    clues = {  # `n` gives the number who died before someone
        ("Cook", "Taster was the very next"): lambda n: n("Taster") == n("Cook") + 1,
        ("Doctor", "Only two died before"): lambda n: n("Doctor") == 2,
        ("Taster", "this side of the aisle, he went first"): lambda n: min(east, key=n) == "Taster",
        ("Baker", "four of these funerals"): lambda n: n("Poet") < n("Baker") == 4,
        ("Poet", "neither first nor last"): lambda n: 0 < n("Poet") < 7,
        ("Mason", "the Gravedigger's stone"): lambda n: n("Gravedigger") < n("Mason"),
        ("Gravedigger", "far side of the aisle"): lambda n: 7 not in [n(it) for it in east],
    }
    assert all(words in signs(map)[graves[trade]] for trade, words in clues)
    assert {"Taster", "Gravedigger"} <= set(east)
    (order,) = (
        order for order in permutations(graves) if all(fits(order.index) for fits in clues.values())
    )
    vaults = [map.floor(2).things[graves[trade]] for trade in order]
    assert " ".join(it.kind for it in vaults) == "key sign gem sign sign gem sign sign"
    assert "star" in vaults[-1].text


def test_each_survey_adds_up_to_its_tunnels_stair():
    below = MAPS["reckoning"].floor(2)
    surveys = [re.findall(r"(\d) (\w+)", text) for text in signs(below).values()]
    assert len(surveys) == 4
    for legs in surveys:
        cell = 4, 4
        for way in (way for cells, way in legs for _ in range(int(cells))):
            side = Direction[way.upper()]
            assert below.edge(cell, side) is Edge.OPEN
            cell = beside(cell, side)
        assert below.things[cell].kind is ThingKind.UP


@pytest.mark.parametrize(("stem", "most"), [("errata", 20), ("long-way-round", 60)])
def test_the_gems_need_no_second_circuit(stem, most):
    assert len(gem_route(MAPS[stem])) - MAPS[stem].par <= most
