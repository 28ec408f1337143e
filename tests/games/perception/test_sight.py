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
from mazehall.maps.things import Thing, ThingKind
from tests.games.drawn import drawn, walked
from tests.games.scatter import MAPS, WALKS, act
from tests.maps import furnished

TAKING_IN = {"see", "follow", "surround", "show"}
FROM_THE_MODE = {"senses"}
OF_THE_WHOLE_MAP = {"sorts_of_thing", "gems"}  # which the help and the count of gems tell


def cells_of(extent):
    return [extent.cell(index) for index in range(extent.width * extent.height)]


def answers(sight):
    """All that a sight will say of a map's cells, by the name of each public attribute."""
    plain = "view lit dark extent is_dungeon theme floor floors actor pose figures marks_player"
    return {name: getattr(sight, name) for name in plain.split()} | {
        "signs": sight.signs,
        "sign": sight.sign,
        "revisits": sight.revisits,
        "edge": [sight.edge(side) for side in COMPASS],
        "ahead": sight.ahead(),
        "things_ahead": sight.things_ahead(),
        "look": sight.look(sight.pose, STILL),
        "cells_in_view": sorted(sight.cells_in_view()),
        "goals_in_view": sight.goals_in_view(),
        "things_in_view": sorted(sight.things_in_view()),
        "known": recalled(sight, sight.known),
        "known_floors": {n: recalled(sight, known) for n, known in sight.known_floors.items()},
    }


def recalled(sight, known):
    cells, explored = cells_of(sight.extent), known.explored
    tiled = cells if sight.is_dungeon else []
    return {name: getattr(known, name) for name in ("lit", "dark", "jumps")} | {
        "explored": (explored.cells, explored.revisions, explored.changed_since(0)),
        "memory": [known.memory(index) for index in range(len(cells))],
        "edge": [known.edge(cell, side) for cell in cells for side in COMPASS],
        "thing": [known.thing(cell) for cell in cells],
        "things": sorted(known.things()),
        "things_near": list(known.things_near(sight.pose.cell)),
        "goals": [list(known.goals(cell, side)) for cell in cells for side in COMPASS],
        "lit_tiles": [known.lit_tiles(y - 1, x - 1, x) for x, y in tiled if known.lit],
        "tiles_around": [known.tiles_around(x - 1, y - 1) for x, y in tiled],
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


def assert_alike(one, other, actors, *, afterwards=True):
    for actor in actors:
        one.follow(actor)
        other.follow(actor)
        assert one.ahead() == other.ahead()
    assert answers(one) == answers(other)
    if afterwards:
        assert answers(one.whole()) == answers(other.whole())


def public(it):
    return {name for name in dir(it) if not name.startswith("_")}


def test_every_question_is_asked():
    sight = Sight(drawn("#p >#"), View.ABOVE)
    others = {"whole", *TAKING_IN, *FROM_THE_MODE, *OF_THE_WHOLE_MAP}
    assert public(sight) == {*answers(sight), *others}
    assert public(sight.known) == {*recalled(sight, sight.known)}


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


def with_floors(map, change):
    """`change` gives the fields of a floor that differ, from its number and itself."""
    further = tuple(replace(it, **change(n, it)) for n, it in enumerate(map.further, 2))
    return replace(map, further=further, **change(1, map))


@given(furnished.MAPS, st.sampled_from(View), st.booleans(), WALKS)
def test_an_unseen_thing_and_a_signs_text_are_never_given_away(map, view, dark, moves):
    map = replace(map, dark=dark)
    actors, sight = actors_of(map, view, moves[:12]), Sight(map, view)
    for actor in actors:
        sight.follow(actor)
    sight.look(sight.pose, STILL)

    def changed(number, floor):
        known, things = sight.known_floors.get(number), dict(floor.things)
        in_view = sight.cells_in_view() if number == sight.floor else ()
        for cell, thing in things.items():
            seen = known and (known.memory(map.index(cell)) or cell in in_view)
            if (cell, number) == sight.actor.position:  # a sign there is being read
                continue
            if thing.kind is ThingKind.SIGN or not (seen or thing.kind is ThingKind.PORTAL):
                things[cell] = Thing("!", ThingKind.SIGN, text="Something else")
        return {"things": things}

    other = with_floors(map, changed)
    assert_alike(Sight(map, view), Sight(other, view), actors, afterwards=False)


@given(furnished.MAPS, st.sampled_from(View), st.booleans(), WALKS)
def test_a_floor_that_has_not_been_visited_is_never_given_away(map, view, lit, moves):
    actors = actors_of(map, view, moves[:4])
    visited, cells = {actor.floor for actor in actors}, len(map.edges)
    walled = {"edges": b"\x55" * cells, "goal_mask": b"\1" * cells}
    other = with_floors(map, lambda number, _: {} if number in visited else walled)
    assert_alike(Sight(map, view, lit=lit), Sight(other, view, lit=lit), actors)


@given(MAPS, st.sampled_from(View), st.booleans(), WALKS)
def test_what_lies_beyond_two_cells_in_the_dark_is_never_given_away(map, view, lit, moves):
    map = replace(map, dark=True)
    actors = actors_of(map, view, moves[:20])
    stood = {actor.pose.cell for actor in actors}
    near = {(x + dx, y + dy) for x, y in stood for dx in range(-2, 3) for dy in range(-2, 3)}
    far = [cell not in near for cell in cells_of(map)]
    other = replace(
        map,
        edges=bytes(edges ^ 0x55 * is_far for edges, is_far in zip(map.edges, far, strict=True)),
        goal_mask=bytes(map.goal_mask[n] or is_far for n, is_far in enumerate(far)),
        rows=tuple(
            "".join(tile if (x, y) in near else "&" for x, tile in enumerate(row, 1))
            for y, row in enumerate(map.rows, 1)
        ),
    )
    assert_alike(Sight(map, view, lit=lit), Sight(other, view, lit=lit), actors, afterwards=False)


@pytest.mark.parametrize(("edge", "goals"), [(".", [False, True]), ("D", [False, False])])
def test_a_goal_ahead_is_not_given_through_a_door(edge, goals):
    sight = walked(drawn(f"goal: 2,1\nWNS{edge} {edge}NSE"), "r").sight
    assert [row.goal for row in sight.ahead()] == goals
