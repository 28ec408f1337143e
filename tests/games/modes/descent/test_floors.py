from dataclasses import replace

import pytest

from mazehall.games.modes.descent.bestiary import Species, Trick
from mazehall.games.modes.descent.bot import foresight
from mazehall.games.modes.descent.floors.dungeon import dungeon
from mazehall.games.modes.descent.ground import Terrain
from mazehall.games.modes.descent.scene import Encounter
from mazehall.games.modes.descent.stock import stock
from mazehall.maps import build, packing, search
from mazehall.maps.generate.dice import Dice
from mazehall.maps.geometry import Position
from mazehall.maps.things import NOTHING, ThingKind
from tests.games.modes.descent.scenes import made

SEEDS = range(6)


def entries(map):
    stairs = (at.cell for at, thing in map.all_things() if thing.kind is ThingKind.DOWN)
    return [map.start, *stairs]


@pytest.mark.parametrize("seed", SEEDS)
def test_the_hoard_can_be_reached_from_anywhere_that_a_player_can_get_to(seed):
    map = made(seed)
    court = map.floor(8)
    # The minotaur has the key to the last lock.
    things = {cell: it for cell, it in court.things.items() if it.kind is not ThingKind.LOCK}
    assert len(things) == len(court.things) - 1
    unlocked = build.stacked([*map.floors[:7], replace(court, things=things)], Position(map.start))
    solution = search.solve(unlocked)
    assert solution.route
    assert solution.trap is None
    for number, entry in enumerate(entries(map)[:7], 1):
        _, loot, clues = stock(map.floor(number), number, entry, Dice(seed))
        assert (len(loot), len(clues)) == (3, 1)
        assert all(solution.reached[number - 1, y - 1, x - 1] for (x, y), _ in loot)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("trick", [Trick.DOOR, Trick.GATE, Trick.ICE])
def test_each_trick_can_be_played_on_the_minotaur_at_no_cost(seed, trick, monkeypatch):
    monkeypatch.setattr(foresight, "MAX_PUZZLE_SCENES", 20_000)
    map = made(seed)
    entry = entries(map)[-1]
    [minotaur] = (
        one._replace(health=1)
        for one in stock(map.floor(8), 8, entry, Dice(seed)).monsters
        if one.species is Species.MINOTAUR
    )
    others = tuple({Trick.DOOR, Trick.GATE, Trick.ICE} - {trick})
    scene = Encounter(Terrain(map, 8, NOTHING), entry, {minotaur.cell: minotaur}, tricks=others)
    for _, action in foresight.way_to_wound(scene):
        scene = foresight.after(scene, action)
    assert (scene.tricks[-1], scene.monsters) == (trick, {})


def test_a_seed_of_any_length_gives_one_map_which_can_be_stored():
    secret = 3**160
    map = dungeon(secret)
    assert packing.unpack(packing.pack(map)) == map == dungeon(secret) != dungeon(secret + 2**200)
    assert len({floor.edges for floor in map.floors}) == 8


def test_forked_dice_follow_the_seed_and_the_purpose_alone():
    def rolls(dice):
        return [dice.between(0, 999) for _ in range(4)]

    used = Dice(1)
    assert rolls(used) != rolls(used.fork("a")) == rolls(Dice(1).fork("a"))
    assert rolls(Dice(1).fork("b")) != rolls(Dice(1).fork("a")) != rolls(Dice(2).fork("a"))
