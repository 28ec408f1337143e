import re

from hypothesis import assume, given
from hypothesis import strategies as st

from mazehall.games import theme
from mazehall.games.engine.moves import View
from mazehall.games.figure import Figure
from mazehall.games.looks import PLAYER
from mazehall.games.views.words import describe
from mazehall.maps import build
from tests.games.drawn import drawn, walked


def told(map, keys="", way=View.FIRST_PERSON, figures=()):
    walk = walked(map, keys, way)
    walk.sight.show(figures)
    return describe(walk.sight)


def test_the_three_sides_and_who_is_near():
    map = drawn("start: 2,1\nWNS. .N.D WNSE\nWNSE W..E WNSE\nWNSE W.SE WNSE")
    ada = Figure(PLAYER, (2, 3), theme.TEAL, "ada")
    expected = "Wall ahead. Passage left. Door right. ada is two steps behind you."
    assert told(map, figures=[ada]) == expected


def test_a_hidden_passage_is_a_wall_until_used():
    map = drawn("start: 1,2\nWNHE\nWHSE")
    assert told(map).startswith("Wall ahead.")
    assert told(map, "fb").startswith("Secret passage ahead.")


def test_the_goal_is_told_only_when_it_is_in_view():
    map = drawn("facing: east\n#p  >#")
    assert "goal" not in told(map)
    assert told(map, "f").endswith("The goal is two steps ahead.")


def test_from_above_the_compass_is_used():
    expected = "Wall north. Passage east. Wall south. Wall west."
    assert told(drawn("#p \n##>"), way=View.ABOVE) == (
        f"{expected} The goal is one cell south and one cell east."
    )


@given(st.sets(st.integers(0, 199), min_size=1), st.integers(0, 199))
def test_the_nearest_of_any_number_of_goals_is_named(goals, start):
    assume(start not in goals)
    cells = "".join(">" if n in goals else " " for n in range(200))
    map = build.dungeon(re.findall(".{20}", cells), (start % 20 + 1, start // 20 + 1))
    x, y = min(
        map.goals(), key=lambda goal: sum(abs(a - b) for a, b in zip(goal, map.start, strict=True))
    )
    alone = "".join(">" if n == map.index((x, y)) else " " for n in range(200))
    only = build.dungeon(re.findall(".{20}", alone), map.start)
    assert "The goal is" in told(map, way=View.ABOVE) == told(only, way=View.ABOVE)
