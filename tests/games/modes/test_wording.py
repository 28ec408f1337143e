import re
from itertools import product

import pytest

from mazehall.games.bots.bot import Skill
from mazehall.games.engine.events import News
from mazehall.games.engine.moves import Pose, View
from mazehall.games.engine.rules import LEFT
from mazehall.games.engine.snapshot import Actor, Snapshot, Status
from mazehall.games.modes.minotaur.rules import MinotaurState
from mazehall.games.modes.mode import RETURNED
from mazehall.games.modes.table import MODES, lobby_modes
from mazehall.games.modes.tag.rules import TAGGED, TagState
from mazehall.maps.geometry import Direction
from tests.games.rounds import NAMES, RINGS, above, with_bots


def at(x, y, status=Status.PLAYING, facing=Direction.NORTH, **fields):
    return Actor(Pose((x, y), facing), status, **fields)


def told(mode, actors, state=None, ms=2500, view=View.ABOVE, news=()):
    return MODES[mode].status_line(Snapshot(ms, 25, actors, news, False, (), (), state), 0, view)


def in_minotaur(*actors, minotaur, treasure=(), hunting=False, exit=None, safe=(), **how):
    return told("minotaur", actors, MinotaurState(treasure, minotaur, hunting, exit, safe), **how)


def in_tag(*actors, it, safe=(), dozing=(), **how):
    return told("tag", actors, TagState(it, safe, dozing), **how)


@pytest.mark.parametrize(
    ("facing", "to_the_east", "to_the_north_west"),
    [
        (Direction.NORTH, "to the right", "ahead-left"),
        (Direction.EAST, "ahead", "behind-left"),
        (Direction.SOUTH, "to the left", "behind-right"),
        (Direction.WEST, "behind", "ahead-right"),
    ],
)
def test_in_first_person_a_hint_turns_with_the_player(facing, to_the_east, to_the_north_west):
    me, eyes = at(9, 9, facing=facing), {"view": View.FIRST_PERSON}
    assert in_tag(me, at(15, 9), it=1, **eyes).text == f"It is {to_the_east}!"
    assert in_tag(me, at(15, 9), it=1).text == "It is to the east!"
    treasure = in_minotaur(me, minotaur=(90, 90), treasure=((1, 1),), **eyes)
    assert treasure.text == f"Treasure far {to_the_north_west}. 1 to go."


def test_being_hunted_tagged_caught_or_freed_is_shouted():
    me, beast = at(1, 1), {"minotaur": (4, 1), "treasure": ((9, 9),)}
    notices = [
        in_tag(me, at(9, 1), it=1),
        in_tag(me, at(4, 1), it=1),
        in_tag(me, me, it=0, news=(News(2400, TAGGED, 0, 1),)),
        in_tag(me, me, it=0),
        in_tag(me, me, it=1, safe=(0,)),
        in_minotaur(me, **beast),
        in_minotaur(me, **beast, hunting=True),
        in_minotaur(at(1, 1, Status.HELD), **beast),
        in_minotaur(me, **beast, safe=(0,)),
    ]
    shouts = ["", "HUNTED", "TAGGED", "YOU ARE IT", "FREE", "", "HUNTED", "CAUGHT", "FREED"]
    assert [notice.shout for notice in notices] == shouts
    assert [notice.shout for notice in notices if not notice.alarm] == ["FREE", "FREED"]


def test_the_dread_builds():
    lines = [
        in_minotaur(at(1, 1), minotaur=(x, 1), treasure=((1, 7),), hunting=hunting)
        for x, hunting in ((10, False), (9, False), (5, False), (3, False), (5, True))
    ]
    assert [line[:2] for line in lines] == [
        ("Treasure to the south. 1 to go.", 0),
        ("You hear hooves to the east.", 1),
        ("The floor shakes to the east.", 2),
        ("Hot breath, just east...", 3),
        ("RUN! It charges from the east!", 3),
    ]


def test_a_friend_comes_before_the_exit():
    scene = {"minotaur": (40, 40), "exit": (20, 1)}
    assert in_minotaur(at(5, 5), **scene)[0] == "The exit is open, far east."
    line, *_ = in_minotaur(at(5, 5), at(3, 3, Status.HELD), **scene)
    assert line == "A friend calls nearby, north-west."


def test_it_hears_the_nearest_runner_who_can_be_tagged():
    runners = at(5, 5), at(5, 6), at(6, 5), at(5, 4, Status.LEFT), at(1, 5), at(30, 5)
    line, *_ = in_tag(*runners, it=0, safe=(1,), dozing=(2,))
    assert line == "You're It! Steps nearby, west."


@pytest.mark.parametrize(("place", "word"), [(1, "1st"), (2, "2nd"), (13, "13th"), (23, "23rd")])
def test_a_race_tells_the_place_and_nothing_of_the_goal(place, word):
    line, *_ = told("race", (at(1, 1, steps=1, place=place),))
    assert line == f"Find the goal. You are {word}."


@pytest.mark.parametrize("view", View)
def test_every_hint_fits_the_line_and_only_those_from_above_name_the_compass(view):
    for x, y, ms, hunting in product(range(1, 22), range(1, 22), (0, 2500), (False, True)):
        me, far = at(11, 11), (90, 90)
        lines = [
            in_minotaur(me, ms=ms, minotaur=(x, y), hunting=hunting, exit=(x, y), view=view),
            in_minotaur(me, minotaur=far, treasure=((x, y),) * 40, view=view),
            in_minotaur(me, at(x, y, Status.HELD), minotaur=far, view=view),
            in_tag(me, at(x, y), it=1, view=view),
            in_tag(me, at(x, y), it=0, view=view),
        ]
        foreign = "ahead|behind|left|the right" if view is View.ABOVE else "north|south|east|west"
        assert all(len(line) <= 40 and not re.search(foreign, line) for line, *_ in lines), lines


@pytest.mark.parametrize("mode", lobby_modes())
def test_every_moment_of_a_round_has_a_line(mode):
    match = above(RINGS, mode, seats=4)
    match.leave(3)
    for snapshot in with_bots(match, [None, Skill.EASY, Skill.HARD]):
        for seat in range(4):
            text, alarm, _ = MODES[mode].status_line(snapshot, seat, View.ABOVE)
            assert 0 < len(text) <= 40 and alarm in range(4)
        assert all(MODES[mode].headline(one, NAMES) for one in snapshot.news)
    assert len(MODES[mode].brief) < 76


def test_headlines_keep_names_as_text():
    names = ["{other}", "moss"]
    assert MODES["tag"].headline(News(1, TAGGED, 0, 1), names) == "moss tagged {other}."


@pytest.mark.parametrize("mode", lobby_modes())
def test_each_kind_of_news_has_its_own_headline(mode):
    kinds = [*MODES[mode].headlines, LEFT, RETURNED]
    headlines = {MODES[mode].headline(News(1, kind, 0, 1), ["ada", "moss"]) for kind in kinds}
    assert len(headlines) == len(kinds)
