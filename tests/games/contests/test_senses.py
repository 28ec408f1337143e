from itertools import product

import pytest

from mazehall.games.contests.bots import Skill
from mazehall.games.contests.senses import BRIEFS, alarm, headline, sense
from mazehall.games.contests.state import Event, Mode, News, Runner, Snapshot, Status
from mazehall.games.moves import Pose
from mazehall.maps.geometry import Direction
from tests.games.contests.scenes import RINGS, above, with_bots


def at(x, y, status=Status.PLAYING, **fields):
    return Runner(Pose((x, y), Direction.NORTH), status, **fields)


def told(mode, *runners, tick=50, **fields):
    snapshot = Snapshot(tick, 25, runners, **fields)
    return sense(mode, snapshot, 0), alarm(snapshot, 0)


def test_the_dread_builds():
    lines = [
        told(Mode.MINOTAUR, at(1, 1), minotaur=(x, 1), treasure=((1, 7),), hunting=hunting)
        for x, hunting in ((10, False), (9, False), (5, False), (3, False), (5, True))
    ]
    assert lines == [
        ("Treasure to the south. 1 left.", 0),
        ("You hear hooves to the east.", 1),
        ("The floor shakes to the east.", 2),
        ("Hot breath, just east...", 3),
        ("RUN! It charges from the east!", 3),
    ]


def test_a_friend_comes_before_the_exit():
    scene = {"minotaur": (40, 40), "exit": (20, 1)}
    assert told(Mode.MINOTAUR, at(5, 5), **scene)[0] == "The exit is open, far east."
    line, _ = told(Mode.MINOTAUR, at(5, 5), at(3, 3, Status.CAUGHT), **scene)
    assert line == "A friend calls nearby, north-west."


def test_it_hears_the_nearest_runner_who_can_be_tagged():
    runners = at(5, 5, Status.IT), at(5, 6), at(6, 5), at(5, 4, Status.LEFT), at(1, 5), at(30, 5)
    line, _ = told(Mode.TAG, *runners, safe=(1,), dozing=(2,))
    assert line == "You're It! Steps nearby, west."


@pytest.mark.parametrize(("place", "word"), [(1, "1st"), (2, "2nd"), (13, "13th"), (23, "23rd")])
def test_a_race_tells_the_place_and_nothing_of_the_goal(place, word):
    line, _ = told(Mode.RACE, at(1, 1, steps=1, place=place))
    assert line == f"Find the goal. You are {word}."


def test_every_hint_fits_the_line():
    for x, y, tick, hunting in product(range(1, 22), range(1, 22), (0, 50), (False, True)):
        me, far = at(11, 11), (90, 90)
        lines = [
            told(Mode.MINOTAUR, me, tick=tick, minotaur=(x, y), hunting=hunting, exit=(x, y)),
            told(Mode.MINOTAUR, me, minotaur=far, treasure=((x, y),) * 40),
            told(Mode.MINOTAUR, me, at(x, y, Status.CAUGHT), minotaur=far),
            told(Mode.TAG, me, at(x, y, Status.IT)),
            told(Mode.TAG, at(11, 11, Status.IT), at(x, y)),
        ]
        assert all(len(line) <= 38 for line, _ in lines), lines


@pytest.mark.parametrize("mode", Mode)
def test_every_moment_of_a_round_has_a_line(mode):
    contest = above(RINGS, mode, seats=4)
    contest.leave(3)
    for snapshot in with_bots(contest, [None, Skill.EASY, Skill.HARD]):
        for seat in range(4):
            assert 0 < len(sense(mode, snapshot, seat)) <= 38
            assert alarm(snapshot, seat) in range(4)
    assert len(BRIEFS[mode]) < 76


def test_headlines_keep_names_as_text():
    names = ["{other}", "moss"]
    assert headline(News(1, Event.TAGGED, 0, 1), names) == "moss tagged {other}."
    assert len({headline(News(1, kind, 0, 1), names) for kind in Event}) == len(Event)
