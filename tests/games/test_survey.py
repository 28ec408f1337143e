from hypothesis import given

from mazehall.games import survey
from mazehall.games.moves import View
from mazehall.games.solo import Run
from tests.games.drawn import drawn, walked
from tests.games.scatter import MAPS, WALKS, act


@given(MAPS, WALKS)
def test_a_survey_kept_as_for_a_huge_map_holds_the_same(map, walk):
    dense, sparse = Run(map, View.FIRST_PERSON), Run(map, View.FIRST_PERSON)
    sparse.survey.sides = survey._Sparse(enumerate(dense.survey.sides))
    for number in walk:
        act(dense, number)
        act(sparse, number)
    assert bytes(sparse.survey.sides.values()) == dense.survey.sides


def test_of_a_huge_map_the_cells_seen_first_are_forgotten(monkeypatch):
    monkeypatch.setattr(survey, "MAX_DENSE", 10)
    monkeypatch.setattr(survey, "MAX_CELLS", 8)
    seen = walked(drawn("#p" + "." * 30 + "#"), "r" + "f" * 20).survey
    assert [x for x in range(1, 34) if seen.has_seen((x, 1))] == list(range(17, 25))
