import pytest

from mazehall.server.services import names
from mazehall.server.store import players
from tests.server.commands.helpers import answer, arrive, finish
from tests.server.store.helpers import guest, solo
from tests.visitors import Visitor, data_of, key_of, run


async def board(hall, **who):
    return [(row["place"], row["name"]) for row in await data_of(hall, "scores first-steps", **who)]


async def test_a_flood_leaves_a_player_their_own_row_until_it_is_purged(hall):
    await finish(hall, "ada", key="ada", address="198.51.100.1")
    map = await hall.catalogue.load(hall.catalogue.files["first-steps"].digest)
    for number in range(50):
        run = solo(hall.store, guest(f"rude{number}"), 1, map=map, map_name="first-steps")
    assert (await board(hall, key="ada"))[-2:] == [(1, "rude49"), (51, "ada")]
    assert "nothing to purge" in await answer(hall, "purge 192.0.2.1", 1)  # those are of long ago
    reply = await answer(hall, "purge 192.0.2.1 --since 9999w")
    assert reply.startswith("Purged 50 results from 192.0.2.1, of rude0, ")
    assert await board(hall) == [(1, "ada")]
    assert "no replay" in await answer(hall, f"replay {run.id} --cast", 1)
    await answer(hall, "unpurge 192.0.2.1")
    assert len(await board(hall)) == 50
    log = await data_of(hall, "log", admin=True)
    assert [(one["action"], one["detail"]) for one in log] == [
        (action, "192.0.2.1: 50 results") for action in ("unpurge", "purge")
    ]


@pytest.mark.parametrize("key", ["troll", None])
@pytest.mark.parametrize(
    "command", ["purge TROLL", "purge --run 1", "purge troll --address", "ban troll"]
)
async def test_a_record_and_its_ghost_go_at_once(hall, key, command):
    (await finish(hall, "troll", key=key, address="2001:db8::7")).drop()
    home = await Visitor(hall).see("troll")
    await answer(hall, command)
    home.press("down")
    await home.until(lambda: "troll" not in home.text)
    assert await board(hall) == []
    assert "no ghost" in (await Visitor(hall, "maze first-steps --ghost record").ended()).output
    await answer(hall, f"un{command}")
    assert await board(hall) == [(1, "troll")]


async def test_a_rename_reaches_a_player_who_is_in_a_lobby_and_frees_the_name(hall):
    await finish(hall, "rude", key="k")
    rude = await arrive(hall, "rude", "lobby crypt", key="k")
    assert await answer(hall, "rename rude kind") == "Renamed rude to kind.\n"
    await rude.see("An admin has renamed you. You are kind.")
    assert "rude" not in await answer(hall, "who") + await answer(hall, "replay 1 --cast")
    assert await board(hall) == [(1, "kind")]
    await answer(hall, "name rude", key="another")


@pytest.mark.parametrize(
    ("command", "status", "cause"),
    [
        ("purge", 2, "Give one of"),
        ("purge ada --run 1", 2, "Give one of"),
        ("purge ada --since 1h", 2, "for an address"),
        ("purge 192.0.2.0/24", 2, "not one IPv4 address"),
        ("purge --run 99999999999999999999", 2, "number of a replay"),
        ("purge nobody", 1, "nothing to purge"),
        ("unpurge ada", 1, "No purge of ada"),
        ("rename nobody other", 1, "Nobody called nobody"),
        ("rename ada EVE", 1, "taken"),
        ("rename ada admin_", 1, "reserved"),
        ("rename ada a/b", 1, "2 to 16"),
    ],
)
async def test_mistakes_change_nothing(hall, command, status, cause):
    await run(hall, "name ada", key="ada")
    await arrive(hall, "eve")
    assert cause in await answer(hall, command, status)
    assert await data_of(hall, "log", admin=True) == []


def test_names_that_look_official():
    refused = "admin_ _Admin- moderator SERVER_ adm1n a-d-m-i-n admin2 AdminAda theadmin Mod-Ada "
    refused += "s3rver Server01 the_staff sysop ADMlN Mazehall_ moderators system- m0d"
    innocent = "badminton observer modern Stafford ecosystem model commodore moody deserver mood "
    innocent += "madmind Dominic modesty downer sadmina server2go"
    assert [name for name in refused.split() if not names.looks_official(name)] == []
    assert [name for name in innocent.split() if names.looks_official(name)] == []


async def test_such_a_name_is_refused_to_newcomers_and_kept_by_its_owner(hall):
    hall.store.call(players.choose_name, key_of("old"), "moderator", "", 0, replace=True)
    assert (await arrive(hall, "moderator", key="old")).session.player.name == "moderator"
    await answer(hall, "name Moderator", key="old")
    assert "reserved" in await answer(hall, "name SERVER_", 1, key="new")
    for key in ("new", None):
        visitor = await Visitor(hall, user="admin_", key=key).see("reserved")
        visitor.command("name SERVER_")
        await visitor.see("SERVER_ is reserved")
