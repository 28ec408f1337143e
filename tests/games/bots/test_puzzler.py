from dataclasses import replace

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from mazehall.games.bots import planner
from mazehall.games.bots.belief import Belief
from mazehall.games.bots.bot import Skill
from mazehall.games.engine.moves import View, view_of
from mazehall.games.match import Match, prepare
from mazehall.games.modes.mode import RETURNED
from mazehall.maps import campaign, generate
from tests.games.rounds import last, replayed, started, with_bots
from tests.maps.furnished import MAPS, furnished


def race(map, view=View.ABOVE, seed=1):
    return with_bots(started(map, "race", view, seed, 1), [Skill.HARD])


@given(MAPS, st.sampled_from(View), st.booleans())
def test_a_bot_finishes_any_small_map_and_the_round_replays(map, view, dark):
    assume(not map.plain)
    match = started(map := replace(map, dark=dark), "race", view, 1, 1)
    assert last(with_bots(match, [Skill.HARD])).winners == (0,)
    assert replayed(map, match.game.packed()).checksum() == match.game.checksum()


@pytest.mark.parametrize("view", View)
def test_an_easy_bot_finishes_a_lobbys_own_map_in_half_the_time(view):
    match = Match(prepare(None, "race", view, 1, 1, things=True), ["a"], {})
    assert not match.game.map.plain
    limit, end = match.snapshot.seconds_left, last(with_bots(match, [Skill.EASY]))
    assert end.winners == (0,) and end.ms / 1000 < limit / 2


@pytest.mark.parametrize("weekday", range(7))
def test_a_bot_finishes_each_daily_twist(weekday):
    assert last(race(generate.daily_maze(weekday, 1), View.FIRST_PERSON)).winners == (0,)


@pytest.mark.parametrize("level", campaign.LEVELS, ids=lambda level: level.stem)
def test_a_bot_finishes_each_level(level):
    assert last(race(level.map, view_of(level.map))).winners == (0,)


def test_a_bot_falls_into_a_trap_once_and_then_tries_the_walls():
    posts, rest = "+---" * 30 + "+", " " * 103 + "|"
    rows = f"| o   p     H > |{rest}", f"|{' ' * 16}{rest}"
    snapshots = list(race(furnished(*(f"{posts}\n{row}\n{posts}" for row in rows))))
    assert len({n for one in snapshots for n in one.news if n.kind == RETURNED}) == 1
    assert snapshots[-1].winners == (0,)


def test_what_lies_below_the_stairs_makes_no_difference_until_it_is_seen():
    def upstairs(below):
        map = furnished("d....p....d", below)
        actors = [one.actors[0] for one in race(map)]
        return actors[: [actor.floor for actor in actors].index(2)]

    assert upstairs("u>#.......u") == upstairs("u.......#>u")


def test_a_long_search_is_spread_over_ticks(monkeypatch):
    asked, onward = [], Belief.onward
    monkeypatch.setattr(Belief, "onward", lambda *both: asked.append(1) or onward(*both))
    monkeypatch.setattr(planner, "STATES_A_TICK", 10)
    room = "\n".join(["." * 12] * 9)
    counts = []
    for _ in race(furnished(f"pA>#########\n.###########\n{room}\n{'.' * 11}a")):
        counts.append(len(asked))
        asked.clear()
    assert 10 <= max(counts) < 40  # the room has 120 cells, and the way back 21 steps
