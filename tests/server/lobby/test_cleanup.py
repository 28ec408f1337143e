"""What open lobbies do about changed or hidden names, removed maps and removed admins."""
# ruff: noqa: F811 - the fixture `hall` is imported

import pytest

from mazehall.server import wiring
from mazehall.server.lobby.messages import Kick, Leave, Say
from mazehall.server.lobby.state import Phase
from mazehall.server.services.names import NameChange
from mazehall.server.store import admins
from tests.engines import Redis
from tests.server.commands.builders import leave
from tests.server.commands.helpers import answer, arrive
from tests.server.lobby.test_lobbies import (
    CRYPT,
    finish,
    hall,  # noqa: F401 - a fixture
    only_room,
    place,
    reach,
    refusal,
    seated,
    start,
)
from tests.server.lobby.test_room import Lobby
from tests.visitors import data_of, key_of, locked, run, until

RUDE = b"#######\n#p   >#\n#######\n"
ON_RUDE = CRYPT.replace("corridor", "rude")


@pytest.fixture(autouse=True)
def brisk(monkeypatch):
    monkeypatch.setattr("mazehall.server.lobby.owner.COUNTDOWN", 0.05)
    monkeypatch.setattr(wiring, "ADMIN_CHECK", 0.02)


async def upload(hall):
    assert (await run(hall, "upload rude", RUDE, admin=True)).status == 0


async def test_a_guest_who_is_renamed_in_a_round_is_shown_and_stored_under_the_new_name(hall):
    ada, rude = await seated(hall, CRYPT, "ada", key="ada"), await seated(hall, CRYPT, "rude")
    place(rude).say("boo")
    place(ada).say("hello")
    await start(ada, rude)
    await answer(hall, "rename RUDE kind")
    await ada.until(lambda: "kind" in ada.text and "rude" not in ada.text)
    assert place(ada).feed.situation.names == ("ada", "kind")
    ada.press("h")
    await ada.see("chat, newest first", "ada: hello")
    assert "rude" not in ada.text and "boo" not in ada.text
    await finish(ada)
    await reach(Phase.RESULTS, ada)
    assert [one["name"] for one in (await data_of(hall, "results 1"))["entrants"]] == [
        "ada",
        "kind",
    ]


async def test_a_winner_who_is_forgotten_on_another_node_goes_from_the_results(open_hall):
    with Redis() as redis:
        here, there = [await open_hall(redis_url=redis.url) for _ in "12"]
        await upload(here)
        ada, zelda = [await seated(here, ON_RUDE, name, key=name) for name in ("ada", "zelda")]
        await start(ada, zelda)
        await finish(zelda)
        await finish(ada)
        await ada.see("Saved as replay", "zelda")
        await answer(there, "forget --yes", key="zelda")
        await ada.until(lambda: "(someone)" in ada.text and "zelda" not in ada.text)
        assert "zelda" not in repr(place(ada).state)
        assert place(ada).state.scores[0] == (("(someone)", ""), 1)


def test_a_change_of_name_touches_no_namesake_of_another_kind_and_no_other_words():
    lobby = Lobby("ada", "left")
    lobby.ask("ada", Say("turn left"))
    lobby.ask("left", Leave(dropped=True))
    before = lobby.state
    lobby.room.rename(NameChange("left", "(someone)", guest=False))
    assert lobby.state == before
    lobby.room.rename(NameChange("left", "right", guest=True))
    assert lobby.names == ["ada"]
    assert [line.text for line in lobby.state.chat] == ["ada joined.", "turn left"]


@pytest.mark.parametrize(
    ("command", "key"),
    [
        ("ban rude", None),
        ("ban RUDE", "rude"),
        (f"ban {key_of('rude')}", "rude"),
        ("ban 192.0.2.9", None),
    ],
)
async def test_a_ban_in_a_round_takes_a_name_and_its_chat_out_of_the_lobby(hall, command, key):
    ada = await seated(hall, CRYPT, "ada", key="ada")
    rude = await seated(hall, CRYPT, "rude", key=key, address="192.0.2.9")
    place(rude).say("boo")
    place(ada).say("hello")
    await start(ada, rude)
    await answer(hall, command)
    await ada.until(lambda: "(some" in ada.text and "rude" not in ada.text)
    await finish(ada)
    await reach(Phase.RESULTS, ada)
    ada.press("h")
    await ada.see("chat, newest first", "ada: hello")
    assert "rude" not in ada.text + repr(place(ada).state) and "boo" not in ada.text
    await answer(hall, f"un{command}")
    assert (await data_of(hall, "results 1"))["entrants"][1]["name"] == "rude"


@pytest.mark.parametrize("command", ["purge rude", "purge 192.0.2.9"])
async def test_a_purge_takes_chat_and_wins_out_of_a_lobby_and_leaves_the_seat(hall, command):
    ada = await seated(hall, CRYPT, "ada", key="ada")
    rude = await seated(hall, CRYPT, "rude", address="192.0.2.9")
    await start(ada, rude)
    await finish(rude)
    await finish(ada)
    place(rude).say("boo")
    await ada.see("Saved as replay", "boo")
    await answer(hall, command)
    await ada.until(lambda: "boo" not in ada.text)
    state = place(ada).state
    assert state.scores[0] == (("(someone)", "guest"), 1)
    assert "rude" not in repr((state.chat, state.entrants))
    assert [member.name for member in state.members] == ["ada", "rude"]


async def test_a_purge_on_another_node_strikes_the_chat_of_one_with_no_results(open_hall):
    with Redis() as redis:
        here, there = [await open_hall(redis_url=redis.url) for _ in "12"]
        await upload(here)
        ada, rude = [await seated(here, ON_RUDE, name, key=name) for name in ("ada", "zelda")]
        place(rude).say("boo")
        await ada.see("boo")
        await start(ada, rude)
        assert "lines of theirs" in await answer(there, "purge zelda", 1)
        await until(lambda: "zelda" not in repr(place(ada).state.chat))
        assert [one.name for one in place(ada).state.entrants] == ["ada", "zelda"]


@pytest.mark.parametrize("playing", [False, True])
async def test_a_removed_map_leaves_its_lobby(hall, playing):
    await upload(hall)
    ada = await seated(hall, ON_RUDE, "ada")
    if playing:
        await start(ada)
    await answer(hall, "remove rude")
    await ada.see("That map has been removed.", "random")
    assert place(ada).state.phase is Phase.WAITING
    assert "rude" not in ada.text + await answer(hall, "lobbies --json")


async def test_a_lobby_outlasts_the_removal_of_its_map_while_a_result_is_stored(hall):
    await upload(hall)
    ada, bob = [await seated(hall, ON_RUDE, name) for name in ("ada", "bob")]
    await start(ada, bob)
    await finish(ada)
    (owner,) = hall.lobbies.owned.values()
    with locked(hall):
        await finish(bob)
        await until(lambda: owner._work)
        hall.catalogue.recall("rude")
        await reach(Phase.WAITING, ada)
    await until(lambda: not owner._work)
    assert only_room(hall).phase is Phase.WAITING


async def test_a_solo_game_on_a_removed_map_is_not_named_or_watched(hall, monkeypatch):
    monkeypatch.setattr("mazehall.server.screens.watch.RENEWAL", 0.02)
    await upload(hall)
    await arrive(hall, "ada", "maze rude")
    await until(lambda: hall.roster.count_here)
    assert "maze rude" in await answer(hall, "who")
    watcher = await (await arrive(hall, "bob", "watch ada")).see("watching ada")
    await answer(hall, "remove rude")
    await watcher.see("ada is on a map that has been removed.")
    await leave(watcher)
    assert [one["doing"] for one in await data_of(hall, "who")] == ["maze"]
    assert "has been removed" in await refusal(hall, "watch ada")
    await answer(hall, "restore rude")
    assert "maze rude" in await answer(hall, "who")


async def test_a_removed_admin_loses_the_badge_and_can_be_kicked_and_banned(hall):
    host = await seated(hall, CRYPT, "hana")
    old = await seated(hall, CRYPT, "admin", admin=True, key="old")
    await start(host, old)
    assert [one.tag for one in place(host).state.entrants] == ["guest", "admin"]
    hall.store.call(admins.remove, key_of("old"))
    await until(lambda: [one.tag for one in place(host).state.entrants] == ["guest", ""])
    assert not any(one["admin"] for one in await data_of(hall, "who"))
    place(host).send(Kick(old.session.player.id))
    await old.see("The host removed you")
    await answer(hall, f"ban {key_of('old')}")
    assert "You are banned" in (await old.ended()).output
