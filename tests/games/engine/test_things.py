import json

import pytest
from hypothesis import given
from msgspec import convert, to_builtins

from mazehall.games.engine.events import Met, Stepped
from mazehall.games.engine.game import Game
from mazehall.games.engine.moves import Action, View, view_of
from mazehall.games.engine.recording import Setup
from mazehall.games.engine.rules import Rules
from mazehall.games.engine.snapshot import Snapshot, Status
from mazehall.games.modes import table
from mazehall.maps import search
from mazehall.maps.geometry import Direction, Edge
from mazehall.maps.step import Verb
from tests.maps.furnished import MAPS, furnished


def solo(map, view=View.ABOVE):
    return table.start(map, Setup("solo", view))


def play(game, keys, seat=0):
    """The events of the last key."""
    return [game.act(seat, "urdl".index(key), 0) for key in keys][-1]


@pytest.mark.parametrize("view", View)
@given(map=MAPS)
def test_a_route_of_par_steps_finishes_and_replays(view, map):
    game, facing = solo(map, view), map.facing
    for side in search.route(map):
        assert not game.world.over
        if view is View.ABOVE:
            game.act(0, side, 0)
            continue
        if side not in (facing, facing.back):
            game.act(0, Action.TURN_RIGHT, 0)
            facing = facing.right
        game.act(0, Action.FORWARD if side is facing else Action.BACKWARD, 0)
        assert game.world.actors[0].pose.facing is facing
    [actor] = game.world.actors
    assert (actor.status, actor.steps) == (Status.FINISHED, map.par)
    replay = table.replay(map, game.packed())
    replay.until(game.world.now)
    assert (replay.game.checksum(), replay.game.snapshot()) == (game.checksum(), game.snapshot())


def test_events_say_what_happened_and_the_actor_keeps_them():
    map = furnished("p~~d", "> ?u")
    game = solo(map)
    stepped, *met = play(game, "r")
    assert stepped == Stepped(0, (1, 1), Direction.EAST, Edge.OPEN, floor=1, length=3)
    assert [(it.verb, it.at) for it in met] == [
        (Verb.SLID, ((2, 1), 1)),
        (Verb.JUMPED, ((4, 1), 1)),
    ]
    assert (game.world.actors[0].met, game.world.actors[0].position) == (tuple(met), ((4, 1), 2))
    stepped, read = play(game, "l")
    assert (stepped.floor, read.thing.text) == (2, "Mind the Gap")
    play(game, "l")
    assert game.world.actors[0].met == ()


def test_a_lock_stops_a_move_which_is_told_but_not_recorded():
    map = furnished(">pA")
    game = solo(map)
    before = game.checksum(), game.packed()
    stopped = Met(0, Verb.STOPPED, map.things[3, 1], ((3, 1), 1))
    assert play(game, "r") == [stopped]
    assert game.snapshot().actors[0].met == (stopped,)
    assert (game.checksum(), game.packed()) == before
    play(game, "u")
    assert game.snapshot().actors[0].met == ()


def test_a_goal_on_another_floor_does_not_end_the_run():
    game = solo(furnished("pd>", ".u."))
    play(game, "rr")
    assert (game.world.actors[0].position, game.world.over) == (((3, 1), 2), False)


def test_each_actor_has_their_own_floor_and_belongings():
    game = Game(furnished(">..", "/ap\n=Au"), Setup("walk", View.ABOVE, seats=2), Rules)
    play(game, "lld")
    one, other = game.world.actors
    assert (one.position, one.held.keys, one.held.levers) == (((1, 2), 2), 1, 4)
    assert (other.position, other.held.keys) == (((3, 1), 2), 0)
    assert play(game, "l", seat=1)[-1].verb is Verb.TOOK


def test_the_checksum_covers_belongings():
    games = [solo(furnished("p*\n..\n>.")) for _ in range(2)]
    play(games[0], "rd")
    play(games[1], "dr")
    games[1].world.change(0, pose=games[0].world.actors[0].pose)
    assert games[0].checksum() != games[1].checksum()


def test_a_snapshot_travels_between_nodes():
    game = solo(furnished("p" + "*" * 70 + "a~?>"))
    play(game, "r" * 72)
    sent = game.snapshot()
    received = convert(json.loads(json.dumps(to_builtins(sent))), Snapshot)
    assert received == sent
    [actor] = received.actors
    assert (actor.held.gems, actor.met[-1].verb, actor.held.has_taken(69)) == (70, Verb.READ, True)


def test_a_map_chooses_its_view():
    assert view_of(furnished("p>")) is View.ABOVE
    assert view_of(furnished("p>", headers="view: first-person\n")) is View.FIRST_PERSON
