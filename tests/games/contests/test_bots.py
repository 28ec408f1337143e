from itertools import pairwise

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from mazehall.games.contests.bots import Skill
from mazehall.games.contests.contest import Contest, unfit
from mazehall.games.contests.stage import stage
from mazehall.games.contests.state import SECOND, Event, Mode
from mazehall.games.contests.tactics import PATIENCE
from mazehall.games.moves import View
from mazehall.games.sight import visible
from mazehall.maps import build, generate
from mazehall.maps.geometry import COMPASS, beside
from tests.games.contests.scenes import (
    PIT,
    RINGS,
    TANGLES,
    above,
    dungeon,
    last,
    maze,
    verify,
    with_bots,
)


def staged(mode, view, seed, skills):
    contest = Contest(stage(mode, view, seed, len(skills)), mode, view, seed, len(skills))
    return list(with_bots(contest, skills, seed))


def news(snapshots, kind):
    return sorted({n for s in snapshots for n in s.news if n.kind is kind})


def race(map, view, seed=1):
    return with_bots(Contest(map, Mode.RACE, view, seed, 1), [Skill.HARD], seed)


@pytest.mark.parametrize("view", View)
def test_every_skill_finishes_a_race_and_the_better_are_sooner(view):
    totals = []
    for skill in Skill:
        ends = [staged(Mode.RACE, view, seed, [skill])[-1] for seed in range(4)]
        assert all(end.winners == (0,) for end in ends)
        totals.append(sum(end.tick for end in ends))
    assert totals == sorted(totals, reverse=True)


@pytest.mark.parametrize("view", View)
@pytest.mark.parametrize("seed", range(2))
def test_tag_changes_hands_often(view, seed):
    assert len(news(staged(Mode.TAG, view, seed, [Skill.NORMAL] * 4), Event.TAGGED)) >= 8


@pytest.mark.parametrize("view", View)
def test_bots_are_caught_free_each_other_and_escape(view):
    rounds = [staged(Mode.MINOTAUR, view, seed, [Skill.NORMAL] * 4) for seed in range(3)]
    for kind in (Event.CAUGHT, Event.FREED, Event.ESCAPED):
        assert any(news(snapshots, kind) for snapshots in rounds)


def test_bots_leave_a_share_of_the_treasure_and_then_lose_patience(monkeypatch):
    monkeypatch.setattr("mazehall.games.contests.beast.ASLEEP", 10**6)
    hall = dungeon("\n".join(["p" + "." * 11] + ["." * 12] * 4 + ["." * 11 + ">"]))
    contest = above(hall, Mode.MINOTAUR, seed=6)  # where the last treasure lies off its path
    finds = news(with_bots(contest, [None, Skill.HARD]), Event.TREASURE)
    gaps = [after.tick - before.tick for before, after in pairwise(finds)]
    assert len(finds) == 4 and max(gaps[1:]) >= PATIENCE


@pytest.mark.parametrize("view", View)
@pytest.mark.parametrize("seed", range(4))
def test_what_a_bot_has_not_seen_makes_no_difference(view, seed):
    map, other = generate.maze(15, 11, seed), generate.maze(15, 11, seed + 100)

    def poses(map):
        opening = zip(range(8 * SECOND), race(map, view, seed), strict=False)
        return [snapshot.runners[0].pose for _, snapshot in opening]

    walked = poses(map)
    seen = {cell for pose in walked for cell in visible(map, pose.cell)}
    seen |= {beside(cell, side) for cell in seen for side in COMPASS}  # sight grazes these
    # Beyond them another maze takes over, with a goal in every cell.
    edges = bytes((map if map.cell(i) in seen else other).edges[i] for i in range(len(map.edges)))
    goals = {map.cell(index) for index in range(len(edges))} - seen
    changed = build.maze(map.width, edges, map.start, goals, map.facing)
    assert len(seen) > 10 and changed.edges != map.edges
    assert poses(changed) == walked


@pytest.mark.parametrize("view", View)
def test_a_hidden_passage_is_a_wall_until_nothing_else_is_left(view):
    picture = """
        start: 1,1
        goal: 4,2

        WN{}. .NS. .NS. .NS. .NS. .NS. .NS. .NS. .N.E
        W{}S. .NS. .NS. .NS. .NS. .NS. .NS. .NS. ..SE
    """
    secret, plain = maze(picture.format("H", "H")), maze(picture.format("S", "N"))
    walks = [[s.runners[0].pose for s in race(map, view)] for map in (secret, plain)]
    assert walks[0] == walks[1]


@pytest.mark.parametrize("view", View)
def test_a_bot_tries_the_walls_for_a_hidden_way_to_the_goal(view):
    map = maze("""
        start: 1,1
        goal: 1,3

        WN.. .N.. .N.. .N.E
        W.S. ..S. ..H. ..SE
        WNS. .NS. .HS. .NSE
    """)
    assert all(last(race(map, view, seed)).winners == (0,) for seed in range(3))


@pytest.mark.parametrize("view", View)
@pytest.mark.parametrize(
    "map", [PIT, dungeon("p\n.\n.\n.\n.\n.\n.\n.\n.\n>"), dungeon(">.........p")]
)
def test_a_bot_finishes_on_odd_maps(view, map):
    assert all(last(race(map, view, seed)).winners == (0,) for seed in range(5))


@settings(max_examples=25)
@given(TANGLES, st.sampled_from(Mode), st.sampled_from(View))
def test_rounds_end_on_maps_with_any_edges(map, mode, view):
    assume(not unfit(map, mode))
    contest = Contest(map, mode, view, 1, 2)
    limit = contest.snapshot().seconds_left * SECOND
    end = last(with_bots(contest, [Skill.HARD, Skill.EASY]))
    assert end.over and end.tick <= limit
    assert verify(map, contest.recording()) == contest.checksum()


def test_bots_keep_moving_in_tag():
    assert not news(with_bots(above(RINGS, Mode.TAG, 3), Skill), Event.DOZED)
