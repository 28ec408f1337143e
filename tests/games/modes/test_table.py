"""What must hold for every mode in the table."""

import json

import msgspec
import pytest

from mazehall.games.bots.bot import Skill
from mazehall.games.engine.moves import Action, View
from mazehall.games.engine.recording import MAX_SEATS
from mazehall.games.engine.snapshot import Snapshot, Status
from mazehall.games.match import unfit
from mazehall.games.modes.table import MODES, decoded, lobby_modes
from mazehall.maps.geometry import Direction, Edge
from tests.games.rounds import RINGS, above, started, with_bots


def assert_survives_json(mode, snapshot):
    sent = json.dumps(msgspec.to_builtins(snapshot))
    # Unlike equality, a repr tells a named tuple from a plain one, and an enum from a number.
    assert repr(decoded(mode, msgspec.convert(json.loads(sent), Snapshot))) == repr(snapshot)


@pytest.mark.parametrize("mode", MODES)
def test_snapshots_pass_through_json(mode):
    seats = 3 if MODES[mode].in_lobbies else 1
    for snapshot in with_bots(above(RINGS, mode, seats), [Skill.HARD] * seats):
        if snapshot.ms % 500 == 0 or snapshot.over:
            assert_survives_json(mode, snapshot)


def test_edits_to_the_map_pass_through_json():
    game = above(RINGS, "race").game
    game.world.set_edge((1, 1), Direction.EAST, Edge.DOOR)
    game.act(0, Action.EAST, 0)
    assert game.snapshot().edits
    assert_survives_json("race", game.snapshot())


@pytest.mark.parametrize("mode", lobby_modes())
@pytest.mark.parametrize("view", View)
def test_a_generated_map_fits_its_mode_and_grows_with_the_lobby(mode, view):
    make = MODES[mode].make_map
    few, many = make(view, 7, 4), make(view, 7, MAX_SEATS)
    assert few == make(view, 7, 2) != make(view, 8, 2)
    assert len(few.edges) < len(many.edges)
    assert unfit(few, mode) is None
    actors = started(many, mode, view, 7, MAX_SEATS).snapshot.actors
    assert [actor.status for actor in actors] == [Status.PLAYING] * MAX_SEATS
