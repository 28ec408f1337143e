"""A sight keeps a secret if it answers every question as it would on a map without that secret."""

from dataclasses import replace
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mazehall.games.engine.moves import View
from mazehall.games.perception.cone import STILL
from mazehall.games.perception.sight import Sight
from mazehall.games.walk import Walk
from mazehall.maps import build
from mazehall.maps.geometry import COMPASS, GOAL, Edge, beside
from tests.games.drawn import drawn, walked
from tests.games.scatter import MAPS, WALKS, act

TAKING_IN = {"see", "follow", "surround", "show"}
FROM_THE_MODE = {"senses"}


def cells_of(extent):
    return [extent.cell(index) for index in range(extent.width * extent.height)]


def answers(sight):
    """All that a sight will say, by the name of each public attribute."""
    cells = cells_of(sight.extent)
    tiled = cells if sight.is_dungeon else []
    plain = ("view", "lit", "extent", "is_dungeon", "actor", "pose", "figures", "marks_player")
    explored = sight.explored
    return {name: getattr(sight, name) for name in plain} | {
        "explored": (explored.cells, explored.revisions, explored.changed_since(0)),
        "edge": [sight.edge(side) for side in COMPASS],
        "ahead": sight.ahead(),
        "look": sight.look(sight.pose, STILL),
        "cells_in_view": sorted(sight.cells_in_view()),
        "goals_in_view": sight.goals_in_view(),
        "memory": [sight.memory(index) for index in range(len(cells))],
        "known_edge": [sight.known_edge(cell, side) for cell in cells for side in COMPASS],
        "known_goals": [list(sight.known_goals(cell, side)) for cell in cells for side in COMPASS],
        "lit_tiles": [sight.lit_tiles(y - 1, x - 1, x) for x, y in tiled if sight.lit],
        "tiles_around": [sight.tiles_around(x - 1, y - 1) for x, y in tiled],
    }


def actors_of(map, view, moves):
    """The actor after each move, for as long as they are inside the map."""
    walk = Walk.solo(map, view)
    actors = [walk.actor]
    for number in moves:
        act(walk, number)
        if walk.actor.pose.cell not in map:
            break
        actors.append(walk.actor)
    return actors


def assert_alike(one, other, actors):
    for actor in actors:
        one.follow(actor)
        other.follow(actor)
        assert one.ahead() == other.ahead()
    assert answers(one) == answers(other)
    assert answers(one.whole()) == answers(other.whole())


def test_every_question_is_asked():
    sight = Sight(drawn("#p >#"), View.ABOVE)
    public = {name for name in dir(sight) if not name.startswith("_")}
    assert public == {*answers(sight), "whole", *TAKING_IN, *FROM_THE_MODE}


@given(MAPS, st.sampled_from(View), st.booleans(), WALKS)
def test_an_unused_hidden_passage_is_never_given_away(map, view, lit, moves):
    actors = actors_of(map, view, moves)
    steps = [a.last_step for a in actors if a.last_step and a.last_step.edge is Edge.HIDDEN]
    used = {(step.origin, step.side) for step in steps}
    used |= {(beside(cell, side), side.back) for cell, side in used}
    unused = [
        (cell, side)
        for cell in cells_of(map)
        for side in COMPASS
        if map.edge(cell, side) is Edge.HIDDEN and (cell, side) not in used
    ]
    walled = map.with_edges((cell, side, Edge.WALL) for cell, side in unused)
    assert_alike(Sight(map, view, lit=lit), Sight(walled, view, lit=lit), actors)


@given(MAPS, st.sampled_from(View), st.booleans(), WALKS)
def test_a_goal_that_the_mode_hides_is_never_given_away(map, view, lit, moves):
    if map.rows:
        with_goals = build.dungeon([row.replace(" ", GOAL) for row in map.rows], map.start)
    else:
        with_goals = replace(map, goal_mask=bytes(Random(1).choices((0, 1), k=len(map.edges))))
    hiding, plain = Sight(with_goals, view, lit=lit, goals=False), Sight(map, view, lit=lit)
    assert_alike(hiding, plain, actors_of(map, view, moves))


@pytest.mark.parametrize(("edge", "goals"), [(".", [False, True]), ("D", [False, False])])
def test_a_goal_ahead_is_not_given_through_a_door(edge, goals):
    sight = walked(drawn(f"goal: 2,1\nWNS{edge} {edge}NSE"), "r").sight
    assert [row.goal for row in sight.ahead()] == goals
