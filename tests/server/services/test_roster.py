"""Names: who owns them, and who holds them just now."""

import asyncio
import random
from contextlib import suppress

import pytest

from mazehall.server.runtime.errors import Refusal, StoreError
from mazehall.server.services import roster
from mazehall.server.services.player import Player
from mazehall.server.store import players
from mazehall.server.terminal.terminal import Client
from tests.engines import Redis
from tests.routes import solution
from tests.server.screens.tour import FIRST_STEPS
from tests.visitors import Visitor, data_of, key_of, locked, run, until

WAY = solution(FIRST_STEPS)


async def arrived(hall, user="", key=None):
    visitor = Visitor(hall, user=user, key=key)
    await visitor.see("You are")
    return visitor


def name_of(visitor):
    return visitor.session.player.name


def player(user="", key=None):
    return Player(Client("ssh", "192.0.2.1", "maze.test", user, key and key_of(key), False))


async def settled(*halls):
    await until(lambda: not any(hall.tasks._running for hall in halls))


async def test_a_key_keeps_its_name_and_settings_against_all_comers(hall):
    ada = await arrived(hall, "Ada", "ada")
    ada.command("settings watchers off")
    await ada.see("Watchers: off")
    ada.drop()
    await settled(hall)
    for key in (None, "eve"):
        eve = await arrived(hall, "aDA", key)
        await eve.see("aDA is taken")
        eve.command("name ADA")
        await eve.see("ADA is taken")
    again = await arrived(hall, "play", "ada")
    assert name_of(again) == "Ada" and not again.session.player.watchable


async def test_two_connections_of_one_player_keep_each_others_settings(hall):
    await run(hall, "settings automap off", key="ada")
    ada = await arrived(hall, "Ada", "ada")
    await run(hall, "settings watchers off", key="ada")
    ada.command("settings keys vi")
    await ada.see("Keys: vi")
    ada.command("settings automap on")
    await ada.see("Automap: on")
    ada.drop()
    await settled(hall)
    stored = set((await run(hall, "settings", key="ada")).output.splitlines())
    assert {"watchers off", "keys vi", "automap on"} <= stored


async def test_a_key_with_no_name_is_given_one_that_lasts(hall, monkeypatch):
    monkeypatch.setattr(roster, "LOGIN_PATIENCE", 30)  # a busy machine is no slow database
    first = await arrived(hall, key="ada")
    first.drop()
    assert name_of(await arrived(hall, key="ada")) == name_of(first)


async def test_a_guest_is_marked_and_has_a_name_only_while_here(hall):
    bob = await arrived(hall, "bob")
    assert [(one["name"], one["guest"]) for one in await data_of(hall, "who")] == [("bob", True)]
    assert b"taken" in (await run(hall, "name BOB", key="eve")).errors
    assert name_of(await arrived(hall, "Bob")).lower() != "bob"
    bob.drop()
    assert name_of(await arrived(hall, "BOB", "eve")) == "BOB"


async def test_renaming_frees_the_old_name(hall):
    ada = await arrived(hall, "ada", "ada")
    for name in ("ADA", "countess"):
        ada.command(f"name {name}")
        await until(lambda name=name: name_of(ada) == name)
        assert [one["name"] for one in await data_of(hall, "who")] == [name]
    assert name_of(await arrived(hall, "ada")) == "ada"


async def test_a_keys_second_name_plays_as_a_guest_and_gives_up_nothing(hall):
    for user, keys in (("ada", "lr" + WAY), ("bob", WAY)):
        visitor = await Visitor(hall, "maze first-steps", user=user, key="ada").see("steps 0")
        assert ("you play as a guest" in visitor.text) == (user == "bob")
        visitor.press(keys)
        await visitor.see("Saved as replay")
    board = await data_of(hall, "scores first-steps")
    assert [(row["name"], row["guest"]) for row in board] == [("bob", True), ("ada", False)]
    for user, run_id in (("play", 1), ("ADA", 1), ("bob", 2)):
        page = await data_of(hall, "scores", user=user, key="ada")
        assert [best["run_id"] for best in page["bests"]] == [run_id]
    assert name_of(await arrived(hall, key="ada")) == "ada"


async def test_a_key_with_a_generated_name_takes_the_first_that_it_asks_for(hall):
    await arrived(hall, key="ada")
    assert not (await arrived(hall, "ada", "ada")).session.player.guest
    assert name_of(await arrived(hall, key="ada")) == "ada"


async def test_logins_dont_wait_for_a_locked_database_and_the_name_is_kept_after(hall, monkeypatch):
    monkeypatch.setattr(roster, "LOGIN_PATIENCE", 0.01)
    with locked(hall):
        assert name_of(await arrived(hall, "ada", "ada")) == "ada"
        await arrived(hall, key="bob")
    await until(lambda: hall.store.call(players.keys_of, "ada"))


@pytest.mark.parametrize("name", ["a", "x" * 17, "ädä", "a.b", "\x1b[2J", "Admin", "otter-1234"])
async def test_a_bad_name_is_refused(hall, name):
    assert (await run(hall, f"name {name}", key="ada")).status
    assert await hall.store.read(players.get, key_of("ada")) is None


@pytest.mark.parametrize("bus_up", [True, False])
async def test_the_newest_connection_of_a_key_has_its_name(hall, bus_up):
    if not bus_up:
        await hall.bus.close()
    old = await arrived(hall, "ada", "ada")
    new = await arrived(hall, key="ada")
    await old.see("A newer connection has your name")
    assert name_of(new) == "ada" != name_of(old)
    old.drop()
    await settled(hall)
    await hall.bus.start()
    assert [one["name"] for one in await data_of(hall, "who")] == ["ada"]


async def test_an_owner_takes_its_name_from_a_guest_who_slipped_in(hall):
    guest = await arrived(hall, "ada")
    await hall.store.write(players.choose_name, key_of("ada"), "ada", "", 1.0, replace=True)
    assert name_of(await arrived(hall, "ada", "ada")) == "ada"
    await until(lambda: name_of(guest) != "ada")


async def test_without_the_store_everyone_gets_in_but_no_name_can_be_taken(hall, monkeypatch):
    def fail(*_):
        raise StoreError("The database is unavailable.")

    await run(hall, "name ada", key="ada")
    monkeypatch.setattr(hall.store, "_transact", fail)
    for key in (None, "eve"):
        visitor = await arrived(hall, "ada", key)
        await visitor.see("can't be checked")
        assert name_of(visitor) != "ada"


async def test_leaving_in_the_middle_of_a_rename_holds_no_name(hall):
    bob = player("bob")
    await hall.roster.enter(bob)
    renaming = asyncio.create_task(hall.roster.rename(bob, "rob"))
    await asyncio.sleep(0)
    await hall.roster.leave(bob)
    with suppress(Refusal):
        await renaming
    assert await hall.roster.everyone() == []


async def test_a_long_list_of_everyone_is_shared_for_a_while(hall, monkeypatch):
    monkeypatch.setattr(roster, "CENSUS_RATE", 0.01)
    await hall.roster.enter(player())
    first = await hall.roster.everyone()
    await hall.roster.enter(player())
    assert await hall.roster.everyone() is first


async def test_in_a_scramble_across_nodes_each_name_has_one_holder_and_none_leaks(open_hall):
    dice, wanted = random.Random(4), ["ada", "ADA", "bob", "cy"]

    async def visit(hall, one):
        await hall.roster.enter(one)
        renaming = asyncio.create_task(hall.roster.rename(one, dice.choice(wanted)))
        await asyncio.sleep(dice.random() / 100)
        if dice.random() < 0.5:
            await hall.roster.leave(one)
        with suppress(Refusal):
            await renaming

    async def agreed():
        await settled(*halls)
        cards = await halls[0].bus.scan("names")
        here = sorted((one.name.lower(), one.id) for _, one in crowd if not one.gone)
        return sorted((name, card["id"]) for name, card in cards.items()) == here

    with Redis() as redis:
        halls = [await open_hall(redis_url=redis.url) for _ in range(2)]
        keys = [None, None, "ada", "bob"]
        crowd = [(halls[n % 2], player(dice.choice(wanted), dice.choice(keys))) for n in range(80)]
        await asyncio.gather(*(visit(hall, one) for hall, one in crowd))
        async with asyncio.timeout(20):
            while not await agreed():
                pass
        for hall, one in crowd:
            await hall.roster.leave(one)
        assert await halls[0].bus.scan("names") == {}


@pytest.mark.parametrize("nodes", [1, 2])
async def test_of_two_first_names_at_once_the_later_is_a_guest(nodes, open_hall):
    halls = [await open_hall() for _ in range(nodes)]
    visitors = [
        Visitor(hall, user=user, key="cat")
        for hall, user in ((halls[0], "cat"), (halls[-1], "dan"))
    ]
    for visitor in visitors:
        await visitor.see("You are")
    await until(lambda: not any(hall.writes for hall in halls))
    (keyed,) = [one.session.player for one in visitors if not one.session.player.guest]
    assert await halls[0].roster.keys_of(keyed.name) == [key_of("cat")]


async def test_a_piped_setting_ends_the_watching_of_a_game_on_another_node(open_hall, monkeypatch):
    monkeypatch.setattr("mazehall.server.screens.watch.RENEWAL", 0.02)
    with Redis() as redis:
        here, there = [await open_hall(redis_url=redis.url) for _ in "12"]
        await Visitor(here, "maze sample", user="ada", key="ada").see("north")
        bob = await Visitor(there, "watch ada").see("watching ada")
        assert (await run(there, "settings watchers off", key="ada")).status == 0
        await bob.see("ada prefers not to be watched.")


async def test_a_setting_and_its_undoing_reach_only_that_players_connections(hall):
    first, second = await arrived(hall, "ada", "ada"), await arrived(hall, "ada", "ada")
    bob, incognito = await arrived(hall, "bob", "bob"), await arrived(hall, "masked", "ada")
    incognito.command("settings keys vi")
    await incognito.see("Keys: vi")
    second.command("settings glyphs ascii")
    await first.see("M  A  Z  E")
    assert first.session.player.settings == {"glyphs": "ascii"}
    assert bob.session.player.settings == {}
    first.command("settings glyphs auto")
    await until(lambda: not second.session.player.settings)
