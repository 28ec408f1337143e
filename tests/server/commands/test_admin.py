import time

import pytest

from mazehall.server.services.player import Player
from mazehall.server.terminal.terminal import Client
from tests.server.commands.helpers import answer, arrive, finish, is_barred
from tests.visitors import data_of, key_of, run


@pytest.fixture
def later(monkeypatch):
    real = time.time
    return lambda seconds: monkeypatch.setattr(time, "time", lambda: real() + seconds)


@pytest.mark.parametrize(
    "command",
    ["kick ada", "mute ada", "ban ada", "announce hi", "status", "purge ada", "rename ada bob"],
)
async def test_players_may_not_moderate(hall, command):
    done = await run(hall, command, user="admin", key="eve")
    assert (done.status, b"is for admins" in done.errors) == (1, True)


async def test_kick(hall):
    ada, bob = await arrive(hall, "ada"), await arrive(hall, "bob")
    assert await answer(hall, "kick ADA be kind") == "Kicked ada.\n"
    await ada.ended()
    assert "An admin has disconnected you. be kind" in ada.output
    assert (ada.status, ada.restored, bob.status) == (1, True, None)
    assert "Nobody called eve" in await answer(hall, "kick eve", 1)


@pytest.mark.parametrize("key", ["ada", None])
async def test_a_muted_player_is_not_heard_until_it_is_lifted(hall, key):
    ada = await arrive(hall, "ada", "lobby crypt", key=key)
    bob = await (await arrive(hall, "bob", "lobby crypt")).see("ada")
    await answer(hall, "mute ada")
    ada.command("say rubbish")
    await ada.see("muted")
    assert await answer(hall, "mute ada --for 0s") == "Unmuted ada.\n"
    ada.command("say sorry")
    await bob.see("sorry")
    assert "rubbish" not in bob.output


async def test_a_mute_outlasts_a_restart_and_then_expires(hall, open_hall, later):
    await run(hall, "name ada", key="ada")
    await answer(hall, "mute ada --for 2h")
    again, ada = await open_hall(), Player(Client("ssh", fingerprint=key_of("ada")))
    assert again.moderation.is_muted(ada)
    later(2 * 3600 + 1)
    assert not again.moderation.is_muted(ada)


async def test_a_ban_by_name_follows_the_key(hall):
    ada = await arrive(hall, "ada", key="ada")
    assert f"Banned ada ({key_of('ada')}) until" in await answer(hall, "ban ada for spam")
    assert "UTC. for spam" in (await ada.ended()).output
    assert await is_barred(hall, key="ada", address="198.51.100.1")
    assert not await is_barred(hall, key="bob")
    assert await answer(hall, "unban ADA") == "Lifted 1 ban.\n"
    assert not await is_barred(hall, key="ada")
    await answer(hall, "ban ada")  # who is no longer here
    assert await is_barred(hall, key="ada")


@pytest.mark.parametrize(("key", "option"), [(None, ""), ("ada", "--address")])
async def test_a_ban_by_name_of_an_address(hall, key, option):
    ada = await arrive(hall, "ada", key=key, address="2001:db8::1")
    assert "Banned ada (2001:db8::/64)" in await answer(hall, f"ban ada {option}")
    await ada.ended()
    assert await is_barred(hall, address="2001:db8::2")


async def test_a_ban_of_a_guest_who_has_left_spares_the_class(hall):
    ada, new = await finish(hall, "ada", key="ada"), await arrive(hall, "new", key="new")
    (await arrive(hall, "eve")).drop()
    (await finish(hall, "troll")).drop()
    reply = await answer(hall, "ban troll")
    assert "It also touches new, eve (guest).\nIt spares ada," in reply
    assert "new keys" in (await new.ended()).output
    assert [await is_barred(hall, key=key) for key in (None, "fresh", "ada")] == [True, True, False]
    assert ada.status is None
    assert [row["name"] for row in await data_of(hall, "scores first-steps", key="ada")] == ["ada"]
    await finish(hall, "new", key="new", address="198.51.100.1")
    assert await is_barred(hall, key="new")  # whose result came too late
    await answer(hall, "ban eve")
    await answer(hall, "unban eve")
    assert await is_barred(hall)
    assert "keeps out everyone" in await answer(hall, "ban troll --address")
    await ada.ended()


async def test_a_visitor_is_remembered_for_a_day(hall, later):
    (await arrive(hall, "troll")).drop()
    await answer(hall, "mute troll")
    later(86_401)
    assert "Nobody called troll" in await answer(hall, "ban troll", 1)


async def test_a_muted_guest_who_reconnects_is_still_muted(hall):
    async def is_muted(name, **who):
        return hall.moderation.is_muted((await arrive(hall, name, **who)).session.player)

    await finish(hall, "ada", key="ada")
    bystander, troll = await arrive(hall, "eve"), await arrive(hall, "troll")
    assert "guests and new keys that come from 192.0.2.1" in await answer(hall, "mute troll")
    troll.drop()
    assert await is_muted("other")
    assert await is_muted("fresh", key="fresh")
    assert not await is_muted("ada", key="ada")
    assert not await is_muted("far", address="198.51.100.1")
    assert not hall.moderation.is_muted(bystander.session.player)
    await answer(hall, "mute troll --for 0s")
    assert not await is_muted("troll")


@pytest.mark.parametrize(
    ("target", "inside", "outside"),
    [
        ("198.51.100.7", "198.51.100.7", "198.51.100.8"),
        ("198.51.100.7/24", "198.51.100.200", "2001:db8::1"),
        ("::FFFF:198.51.100.7", "198.51.100.7", "::1"),
        ("2001:DB8::1%eth0", "2001:db8::ffff:1", "2001:db8:0:1::1"),
        ("2001:db8::/32", "2001:db8:9::1", "198.51.100.7"),
    ],
)
async def test_a_ban_of_an_address(hall, target, inside, outside):
    await answer(hall, f"ban {target}")
    assert await is_barred(hall, address=inside)
    assert not await is_barred(hall, address=outside)
    assert not await is_barred(hall, address=inside, admin=True)
    await answer(hall, f"unban {target}")
    assert not await is_barred(hall, address=inside)


async def test_bans_outlast_a_restart_and_then_expire(hall, open_hall, later):
    await answer(hall, f"ban {key_of('ada')} --for 2h")
    await answer(hall, "ban 198.51.100.7 --forever")
    again = await open_hall()
    assert await is_barred(again, key="ada")
    later(2 * 3600 + 1)
    assert not await is_barred(again, key="ada")
    assert await is_barred(again, address="198.51.100.7")
    (left,) = await data_of(again, "bans", admin=True)
    assert (left["target"], left["until"]) == ("198.51.100.7/32", None)


@pytest.mark.parametrize(
    ("command", "status", "cause"),
    [
        ("ban 198.51.100.300", 2, "not an address"),
        ("ban 198.51.100.0/33", 2, "not an address"),
        ("ban SHA256:short", 2, "43 characters"),
        ("ban 198.51.100.7 --for soon", 2, "15m, 12h or 7d"),
        ("ban 198.51.100.7 --for 0s", 2, "a second or more"),
        ("ban 198.51.100.7 " + "x" * 201, 1, "200 characters"),
        ("ban 1234", 1, "Nobody called 1234"),
        ("unban ada", 1, "No ban matches"),
        ("announce \x07", 2, "nothing to announce"),
    ],
)
async def test_mistakes_change_nothing(hall, command, status, cause):
    assert cause in await answer(hall, command, status)
    assert await data_of(hall, "log", admin=True) == await data_of(hall, "bans", admin=True) == []


async def test_text_stays_text_and_every_action_is_logged(hall):
    ada, words = await arrive(hall, "ada"), "\x1b]0;x\x07'); --%s 迷路\u202e"
    await answer(hall, f"announce {words}")
    await ada.see("Announcement: ]0;x'); --%s")
    for command in ("mute ada", "ban 198.51.100.7 \x1b]0;x", "kick ada \x1b]0;x"):
        await answer(hall, command)
    shown = ada.output + await answer(hall, "log") + await answer(hall, "bans")
    assert "\x1b]0" not in shown
    assert "\u202e" not in shown
    log = await data_of(hall, "log", admin=True)
    assert [entry["action"] for entry in log] == ["kick", "ban", "mute", "announce"]
    assert (log[-1]["admin"], log[-1]["detail"]) == (key_of("admin"), "]0;x'); --%s 迷路")


async def test_an_admin_is_told_when_other_nodes_did_not_hear(hall, monkeypatch):
    monkeypatch.setattr(type(hall.bus), "up", property(lambda _: False), raising=False)
    assert "Only this node has heard" in await answer(hall, "announce hello")


async def test_status(hall):
    await arrive(hall, "ada", "lobby crypt", key="ada", address="2001:db8::1")
    await arrive(hall, "bob")
    status = await data_of(hall, "status", admin=True)
    assert (status["players_in_all"], status["lobbies_here"], status["bus"]) == (2, 1, "up")
    assert status["storage"] == "0.0 of 2,048.0 MiB"
    assert [(p["name"], p["address"], p["fingerprint"]) for p in status["players"]] == [
        ("ada", "2001:db8::1", key_of("ada")),
        ("bob", "192.0.2.1", None),
    ]
    assert (await answer(hall, "status")).endswith("guest\n")
