from hypothesis import given

from mazehall.games.engine.moves import View
from mazehall.games.perception import explored
from mazehall.games.perception.explored import ALL_SIDES, MAX_RECENT, Explored
from mazehall.games.walk import Walk
from tests.games.drawn import drawn, walked
from tests.games.scatter import MAPS, WALKS, act


@given(MAPS, WALKS)
def test_a_memory_kept_as_for_a_huge_map_holds_the_same(map, moves):
    dense, sparse = Walk.solo(map, View.FIRST_PERSON), Walk.solo(map, View.FIRST_PERSON)
    sparse.sight.known.explored = Explored(0)
    sparse.sight.follow(sparse.actor)
    for number in moves:
        act(dense, number)
        act(sparse, number)
    indexes = range(len(map.edges))
    assert [sparse.sight.known.memory(n) for n in indexes] == [
        dense.sight.known.memory(n) for n in indexes
    ]


def test_of_a_huge_map_the_cells_seen_first_are_forgotten(monkeypatch):
    monkeypatch.setattr(explored, "MAX_DENSE", 10)
    monkeypatch.setattr(explored, "MAX_CELLS", 8)
    sight = walked(drawn("#p" + "." * 30 + "#"), "r" + "f" * 20).sight
    assert [x for x in range(1, 34) if sight.known.memory(x - 1)] == list(range(17, 25))


def test_only_the_latest_changes_are_listed():
    memory = Explored(1000)
    for index in range(MAX_RECENT + 1):
        memory.note(index, ALL_SIDES, 0, 0)
    assert list(memory.changed_since(MAX_RECENT - 1)) == [MAX_RECENT - 1, MAX_RECENT]
    assert memory.changed_since(0) is None
