from dataclasses import replace

import pytest

from mazehall.maps import build, formats, generate, search
from mazehall.maps.generate import TWISTS, daily, locks
from mazehall.maps.geometry import Position
from mazehall.maps.model import MapError
from mazehall.maps.things import ThingKind
from tests.maps.furnished import moved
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
        "6b483d8e e8d9bcb8 561b7aa6 ff8b6667 e9ba9762 15bd53c9 972f3653 8dc039af c7db5808"
    )


NEEDED = ["lock", "gate", "ice", "portal", "down", "lock", "gate lock portal"]


@pytest.mark.parametrize("weekday", range(7))
def test_each_weekday_has_its_twist(weekday):
    for seed in range(2):
        check(map := generate.daily_maze(weekday, seed))
        assert (map.title, map.from_above, map.par in daily.PARS) == (
            TWISTS[weekday].name,
            False,
            True,
        )
        assert map.dark == bool(map.count(ThingKind.TORCH)) == (weekday == 5)
        route = search.letters(search.route(map))
        moves = (moved(map, route[:steps]) for steps in range(1, len(route)))
        met = {effect.thing.kind for move in moves for effect in move.effects}
        assert met >= set(NEEDED[weekday].split())


def test_signs_tell_the_truth():
    map = generate.daily_maze(0, 3)
    keys = {thing.name: at for at, thing in map.all_things() if thing.kind is ThingKind.KEY}
    signs = {thing.text: at for at, thing in map.all_things() if thing.text}
    assert len(signs) == len(keys) == 3
    for text, at in signs.items():
        name = " ".join(text.split()[1:3])
        assert text == f"A {name} is {locks.bearing(at, keys[name])}."
    there = Position((4, 2), 2)
    assert locks.bearing(Position((5, 5)), there) == "3 north and 1 west of here, on floor 2"
