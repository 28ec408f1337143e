"""A mode that the product has never heard of needs one module, and one line in the table."""

import math

import pytest

from mazehall.games.engine.events import News
from mazehall.games.engine.moves import Action, View
from mazehall.games.engine.recording import Setup
from mazehall.games.modes import table
from mazehall.maps import formats
from tests.engines import Redis
from tests.tiny_mode import DIG, Burrow
from tests.visitors import Visitor, data_of, run

# The goal is just east of the start, behind a wall. The way round leads past the mole.
MAP = """\
start: 1,1
facing: east
goal: 2,1
WN.E WNS. .NS. .N.E
W.S. .NS. .NS. ..SE
"""


@pytest.fixture(autouse=True)
def in_the_table(monkeypatch):
    monkeypatch.setitem(table.MODES, Burrow.name, Burrow())


def played(*actions):
    game = table.start(formats.read(MAP.encode()).map, Setup("burrow", View.FIRST_PERSON))
    for turn, action in enumerate(actions):
        game.act(0, action, turn * 60_000)
    return game


def test_the_monster_moves_only_when_a_player_has_acted():
    assert played(Action.FORWARD, Action.FORWARD).snapshot().state.mole == (4, 2)
    assert played(Action.TURN_LEFT).snapshot().state.mole == (3, 2)
    lost = played(*[Action.TURN_LEFT] * 4).snapshot()
    assert (lost.over, lost.winners) == (True, ())


def test_a_blocked_action_gives_the_rules_no_turn_that_a_replay_would_miss(monkeypatch):
    turns = []
    monkeypatch.setattr(Burrow.rules, "before_moves", lambda _: turns.append("before"))
    monkeypatch.setattr(Burrow.rules, "after_moves", lambda _: turns.append("after"))
    game = played(Action.FORWARD, Action.TURN_LEFT, Action.FORWARD)
    assert turns == ["after"]
    table.replay(game.map, game.packed()).until(math.inf)
    assert turns == ["after", "after"]


def test_news_needs_no_headline():
    assert Burrow().headline(News(0, "whistled", 0), ["ada"]) == ""


def test_its_own_action_changes_the_world_and_replays():
    game = played(Action.FORWARD, DIG, Action.FORWARD)
    assert game.snapshot().winners == (0,)
    assert game.world.map != game.map
    replay = table.replay(game.map, game.packed())
    replay.until(math.inf)
    assert replay.game.snapshot() == game.snapshot()


@pytest.fixture
def redis():
    with Redis() as server:
        yield server


async def test_it_is_played_watched_scored_and_replayed_in_a_lobby_on_two_nodes(
    redis, open_hall, tmp_path
):
    (maps := tmp_path / "maps").mkdir()
    (maps / "molehill.txt").write_text(MAP)
    halls = [await open_hall(maps=maps, redis_url=redis.url) for _ in range(2)]
    command = "lobby den --mode burrow --map molehill --bots off"
    bob = await Visitor(halls[0], command, user="bob").see(Burrow.brief)
    ada = await Visitor(halls[-1], command, user="ada").see("bob")
    watcher = await Visitor(halls[-1], "watch den").see("is watching")
    ada.press("r")
    bob.press("r")
    await ada.see("The mole is at 4,2.", "k dig")
    await watcher.see("│ A │", "M │")

    late = await Visitor(halls[0], "lobby den").see("Exploring")

    ada.press("k")
    await ada.see("ada dug through a wall.", "The mole is at", "★")
    await watcher.see("│ A   ★")
    await late.see("ada dug")
    late.press("f")
    await late.until(lambda: late.session.game._viewpoint.sight.pose.cell == (2, 1))
    ada.press("f")
    await ada.see("You won!", "Saved as replay 1.")

    assert [row["name"] for row in await data_of(halls[0], "scores --mode burrow")] == ["ada"]
    assert "dug" in (await run(halls[0], "replay 1 --cast")).output


async def test_bots_fill_its_lobby_with_no_code_of_its_own(hall):
    ada = await Visitor(hall, "lobby --new --mode burrow", user="ada").see(Burrow.brief)
    ada.press("r")
    await ada.see("The mole is at", "Basalt bot")
    (owner,) = hall.lobbies.owned.values()
    await ada.until(lambda: any(bot.steps for bot in owner.room.round.snapshot.actors[1:]))
