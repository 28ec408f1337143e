from itertools import pairwise

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from mazehall.games.bots.bot import Skill
from mazehall.games.engine.moves import TICK_MS, View
from mazehall.games.match import unfit
from mazehall.games.modes.contest import SECOND
from mazehall.games.modes.minotaur.bot import PATIENCE
from mazehall.games.modes.minotaur.rules import CAUGHT, ESCAPED, FREED, TREASURE
from mazehall.games.modes.table import lobby_modes
from mazehall.games.modes.tag.rules import DOZED, TAGGED
from mazehall.games.perception.line_of_sight import visible
from mazehall.maps import build, generate
from mazehall.maps.geometry import COMPASS, beside
from tests.games.rounds import (
    PIT,
    RINGS,
    TANGLES,
    above,
    dungeon,
    last,
    maze,
    replayed,
    started,
    with_bots,
)


def staged(mode, view, seed, skills):
    match = started(None, mode, view, seed, len(skills))
    return list(with_bots(match, skills))


def news(snapshots, kind):
    return sorted({n for s in snapshots for n in s.news if n.kind == kind})


def race(map, view, seed=1):
    return with_bots(started(map, "race", view, seed, 1), [Skill.HARD])


@pytest.mark.parametrize("view", View)
def test_every_skill_finishes_a_race_and_the_better_are_sooner(view):
    totals = []
    for skill in Skill:
        ends = [staged("race", view, seed, [skill])[-1] for seed in range(4)]
        assert all(end.winners == (0,) for end in ends)
        totals.append(sum(end.ms for end in ends))
    assert totals == sorted(totals, reverse=True)


@pytest.mark.parametrize("view", View)
@pytest.mark.parametrize("seed", range(2))
def test_tag_changes_hands_often(view, seed):
    assert len(news(staged("tag", view, seed, [Skill.NORMAL] * 4), TAGGED)) >= 8


@pytest.mark.parametrize("view", View)
def test_bots_are_caught_free_each_other_and_escape(view):
    rounds = [staged("minotaur", view, seed, [Skill.NORMAL] * 4) for seed in range(3)]
    for kind in (CAUGHT, FREED, ESCAPED):
        assert any(news(snapshots, kind) for snapshots in rounds)


def test_bots_leave_a_share_of_the_treasure_and_then_lose_patience(monkeypatch):
    monkeypatch.setattr("mazehall.games.modes.minotaur.beast.ASLEEP", 10**6)
    hall = dungeon("\n".join(["p" + "." * 11] + ["." * 12] * 4 + ["." * 11 + ">"]))
    match = above(hall, "minotaur", seed=3)  # where the last treasure lies off its path
    finds = news(with_bots(match, [None, Skill.HARD]), TREASURE)
    gaps = [after.ms - before.ms for before, after in pairwise(finds)]
    assert len(finds) == 4 and max(gaps[1:]) >= PATIENCE


@pytest.mark.parametrize("view", View)
@pytest.mark.parametrize("seed", range(4))
def test_what_a_bot_has_not_seen_makes_no_difference(view, seed):
    map, other = generate.maze(15, 11, seed), generate.maze(15, 11, seed + 100)

    def poses(map):
        opening = zip(range(8 * SECOND // TICK_MS), race(map, view, seed), strict=False)
        return [snapshot.actors[0].pose for _, snapshot in opening]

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
    walks = [[s.actors[0].pose for s in race(map, view)] for map in (secret, plain)]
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
@given(TANGLES, st.sampled_from(lobby_modes()), st.sampled_from(View))
def test_rounds_end_on_maps_with_any_edges(map, mode, view):
    assume(not unfit(map, mode))
    match = started(map, mode, view, 1, 2)
    limit = match.snapshot.seconds_left * SECOND
    end = last(with_bots(match, [Skill.HARD, Skill.EASY]))
    assert end.over and end.ms <= limit
    assert replayed(map, match.game.packed()).checksum() == match.game.checksum()


def test_bots_keep_moving_in_tag():
    assert not news(with_bots(above(RINGS, "tag", 3), Skill), DOZED)
