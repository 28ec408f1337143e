import pytest

from mazehall.maps import build, search
from mazehall.maps.geometry import COMPASS, Direction, Edge, beside
from mazehall.maps.packing import pack, unpack
from mazehall.maps.step import step
from tests.maps.reading import read

WELL = build.dungeon(["####", "#é >", "#"], (2, 2), Direction.EAST, "Well", "Nobody")
STORED_WELL = (
    "789cab562acf4c29c950b25230d15150ca48cd4ccf2801728c819c82c42220cb08c82ac92cc94905b295c25373"
    "7294800289a52519f9205925bffca4fc944a9058517e793150245a4919084002ca31a50606a9960a76608e8282"
    "82522c90515c925804b2211a68b01148202d3139332f1d286258cb150a028e8caca10102220c10c0082200796b"
    "27e7"
)


def test_turns_and_steps_agree():
    for way in COMPASS:
        assert way.left.right is way
        assert way.right.right is way.back
        assert beside(beside((5, 5), way), way.back) == (5, 5)
    assert beside((5, 5), Direction.NORTH) == (5, 4)


def test_a_dungeon_is_padded_and_walled_by_its_blocks_and_its_rectangle():
    assert WELL.rows == ("####", "#é >", "#   ")
    assert [way for way in COMPASS if step(WELL, (2, 2), way)] == [Direction.EAST, Direction.SOUTH]
    assert WELL.edge((4, 3), Direction.EAST) is Edge.WALL
    assert (list(WELL.goals()), WELL.par) == ([(4, 2)], 2)
    assert WELL.is_block((1, 3))
    assert not WELL.is_block((0, 3))


def test_the_boundary_stops_a_step_without_a_wall():
    assert not any(step(build.maze(1, b"\0"), (1, 1), way) for way in COMPASS)


def test_the_digest_never_changes():
    assert WELL.digest == "8a91815dd45a74786322d08ec34ae864ace754f199e4221967c055a89aa271d5"


def test_a_stored_map_can_still_be_unpacked():
    map = unpack(bytes.fromhex(STORED_WELL))
    assert (map, map.par, map.start) == (WELL, 2, (2, 2))
    assert map.facing is Direction.EAST
    assert unpack(pack(WELL)) == WELL


def test_distances_follow_one_way_passages():
    map = read("WNS. WNS. .NSE").map
    assert search.distances(map, [(2, 1)]) == {(2, 1): 0, (3, 1): 1}
    assert search.distances(map, [(2, 1)], backward=True) == {(2, 1): 0, (1, 1): 1, (3, 1): 1}


@pytest.mark.parametrize(
    ("text", "trapped"),
    [
        ("start: 2,1\ngoal: 1,1\nWNS. .NS. WNS. .NSE", [(3, 1), (4, 1)]),
        ("goal: 2,1\nWNS. .NS. WNSE", []),  # the run has ended before the trap
        ("WNS. .NS. WNSE", []),  # a free walk has nothing to miss
        ("goal: 3,1\nWNS. WNS. WNSE", []),
    ],
)
def test_traps(text, trapped):
    map = read(text).map
    assert [map.cell(index) for index in search.plain.traps(map)] == trapped
