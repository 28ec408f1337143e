import re
from collections import Counter
from dataclasses import replace
from itertools import product

import pytest

from mazehall.maps import build, formats, generate, search
from mazehall.maps.generate import TWISTS, daily, signs
from mazehall.maps.generate.fingerposts import with_fingerposts
from mazehall.maps.geometry import COMPASS, Position
from mazehall.maps.model import MapError
from mazehall.maps.step import step
from mazehall.maps.things import ThingKind
from tests.maps.furnished import furnished, moved
from tests.maps.reading import read

OPENERS = (ThingKind.KEY, ThingKind.LEVER)


def without(map, unwanted):
    floors = [
        replace(floor, things={c: it for c, it in floor.things.items() if not unwanted((c, n), it)})
        for n, floor in enumerate(map.floors, 1)
    ]
    return build.stacked(floors, map.start_position)


def check(map):
    """It is sound, and every key and lever matters."""
    reading = read(formats.write(map))
    assert (reading.map, reading.map.par, reading.warnings, reading.notes) == (map, map.par, (), ())
    for position, thing in map.all_things():
        if thing.kind in OPENERS:
            assert search.par(without(map, lambda at, _, gone=position: at == gone)) is None


@pytest.mark.parametrize(
    ("make", "width", "height", "seeds"),
    [
        (generate.maze, 3, 3, 12),
        (generate.maze, 100, 3, 1),
        (generate.maze, 16, 10, 4),
        (generate.dungeon, 15, 15, 6),
        (generate.dungeon, 78, 20, 1),
    ],
)
def test_a_lock_and_key_map_needs_its_things_and_has_no_trap(make, width, height, seeds):
    for seed in range(seeds):
        check(map := make(width, height, seed, things=True))
        assert (map.width, map.height) == (width, height)
        assert map.par > search.par(without(map, lambda *_: True))


def test_a_perfect_maze_stays_perfect():
    check(map := generate.maze(9, 9, 1, perfect=True, things=True))
    assert sum(bin(ways).count("1") for ways in search.links(map, False)) == 2 * (9 * 9 - 1)
    assert map.count(ThingKind.LOCK)


def test_a_dungeon_past_the_limit_is_refused():
    with pytest.raises(MapError, match="may have 16,384 cells, and 200x82 has 16,400"):
        generate.dungeon(200, 82, 1, things=True)


def test_a_seed_gives_the_same_map_for_ever():
    maps = [generate.maze(16, 10, 1, things=True), generate.dungeon(40, 15, 1, things=True)]
    maps += [generate.daily_maze(weekday, 1) for weekday in range(7)]
    assert " ".join(map.digest[:8] for map in maps) == (
        "d041a0be e8153b1d 0d3128ac b592aa78 6d49814f e138820a eee42a86 3fe9d328 a4ded1d9"
    )


NEEDED = ["lock", "gate", "ice", "portal lock", "down", "lock", "gate lock portal"]


def assert_signed(map):
    """Where the par route passes a dead end of over three steps, a sign says so."""
    route = search.letters(search.route(map))
    on_route = {map.start_position, *(moved(map, route[:n]).position for n in range(1, len(route)))}
    for at, side in product(on_route, COMPASS):
        floor = map.floor(at.floor)
        layers, seen = [{step(floor, at.cell, side)} - {None}], {at.cell}
        while layers[-1]:
            seen |= layers[-1]
            onward = {step(floor, cell, way) for cell in layers[-1] for way in COMPASS}
            layers.append(onward - seen - {None})
        is_empty = not any(
            cell in floor.things or floor.is_goal(cell) or (cell, at.floor) in on_route
            for cell in seen - {at.cell}
        )
        if is_empty and len(layers) > 4:
            assert re.search(f"{side.name}[a-z ]*: nothing", floor.things[at.cell].text, re.I)


def test_a_fingerpost_names_what_lies_each_way_as_far_as_a_lock():
    map = furnished("..a..A.b>\n###.#####\n###......\n###p#####")
    signed = with_fingerposts(map, lambda _: "")
    assert {at.cell: it.text for at, it in signed.all_things() if it.text} == {
        (4, 1): "East: the red lock. South: the start. West: the red key.",
        (4, 3): "North: the red key, the red lock. South: the start. East: nothing.",
    }


def test_the_first_sign_of_the_four_quarters_tells_which_portal_to_take():
    map = generate.daily_maze(3, 0)
    assert sorted(Counter(map_quarter(at) for at in map.portals).values()) == [2] * 4
    route = search.letters(search.route(map))
    quarters = {map_quarter(moved(map, route[:n]).position) for n in range(1, len(route))}
    (key,) = (at for at, thing in map.all_things() if thing.kind is ThingKind.KEY)
    assert len(quarters) == 3 and map_quarter(key) in quarters
    assert f"gold key is in the {map_quarter(key)}." in moved(map, route[0]).effects[0].thing.text


def map_quarter(at):
    x, y = at.cell
    return f"{'north' if y <= 5 else 'south'}-{'west' if x <= 6 else 'east'}"


@pytest.mark.parametrize("weekday", range(7))
def test_each_weekday_has_its_twist(weekday):
    for seed in range(2):
        check(map := generate.daily_maze(weekday, seed))
        assert (map.title, map.from_above, map.par in daily.PARS) == (
            TWISTS[weekday].name,
            False,
            True,
        )
        assert_signed(map)
        assert map.dark == bool(map.count(ThingKind.TORCH)) == (weekday == 5)
        route = search.letters(search.route(map))
        moves = (moved(map, route[:steps]) for steps in range(1, len(route)))
        met = {effect.thing.kind for move in moves for effect in move.effects}
        assert met >= set(NEEDED[weekday].split())


def test_signs_tell_the_truth():
    map = generate.daily_maze(0, 3)
    keys = {thing.name: at for at, thing in map.all_things() if thing.kind is ThingKind.KEY}
    places = {thing.text: at for at, thing in map.all_things() if thing.text.startswith("A ")}
    assert len(places) == len(keys) == 3
    for text, at in places.items():
        name = " ".join(text.split()[1:3])
        assert text == f"A {name} is {signs.bearing(at, keys[name])}."
    there = Position((4, 2), 2)
    assert signs.bearing(Position((5, 5)), there) == "3 north and 1 west, on floor 2"


def test_a_sign_does_not_pass_off_an_offset_as_a_way_to_walk():
    assert signs.bearing(Position((5, 5)), Position((5, 6))) == "1 south, maybe behind walls"
    for weekday in (2, 3, 4):  # to the way off the ice, a key, and stairs
        texts = [thing.text for _, thing in generate.daily_maze(weekday, 1).all_things()]
        offsets = [text for text in texts if re.search(r"\d (north|south|east|west)", text)]
        assert offsets and all(re.search("maybe behind walls|on floor", it) for it in offsets)
