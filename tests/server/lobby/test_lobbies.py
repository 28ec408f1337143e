"""Lobbies on one node, as visitors meet them."""

import asyncio
import threading

import pytest

from mazehall.games.engine.moves import Action
from mazehall.games.engine.recording import MAX_SEATS
from mazehall.games.engine.snapshot import Status
from mazehall.server.lobby import directory, feed, owner, room
from mazehall.server.lobby.messages import (
    Act,
    EndRound,
    Kick,
    Say,
    ToggleReady,
)
from mazehall.server.lobby.state import Phase
from mazehall.server.runtime import random_names
from mazehall.server.runtime.errors import Refusal
from mazehall.server.screens.lobby.screen import LobbyScreen
from mazehall.server.services import write_queue
from mazehall.server.store import runs
from tests.engines import Redis
from tests.visitors import Visitor, data_of, locked, run, until, written

CRYPT = "lobby crypt --map corridor --above --bots off"


@pytest.fixture
async def hall(open_hall, tmp_path, monkeypatch):
    (maps := tmp_path / "maps").mkdir()
    (maps / "corridor.txt").write_text("#######\n#p   >#\n#######\n")
    monkeypatch.setattr(room, "LAST_CALL", 600)  # no round starts before the test is ready
    return await open_hall(maps=maps)


@pytest.fixture
def quick_hearts(monkeypatch):
    for module in (owner, feed):
        monkeypatch.setattr(module, "HEARTBEAT", 0.05)


def place(visitor):
    """The visitor's membership of a lobby, if they are in one."""
    game = getattr(visitor.session, "game", None)
    return game._membership if isinstance(game, LobbyScreen) else None


async def seated(hall, command=CRYPT, user="", **who):
    visitor = Visitor(hall, command, user=user, **who)
    await visitor.until(lambda: place(visitor))
    return visitor


async def pair(hall, command=CRYPT):
    return [await seated(hall, command, "ada", key="ada"), await seated(hall, command, "bob")]


async def refusal(hall, command, **who):
    visitor = await Visitor(hall, command, **who).ended()
    assert visitor.status
    return visitor.output


async def reach(phase, *visitors):
    await until(lambda: all(place(one).state.phase is phase for one in visitors))


async def start(*visitors):
    for visitor in visitors:
        place(visitor).send(ToggleReady())
    await reach(Phase.PLAYING, *visitors)
    await until(lambda: place(visitors[0]).feed.situation)


def runner(visitor):
    membership = place(visitor)
    return membership.feed.situation.snapshot.actors[membership.me.runner]


def only_room(hall):
    (one,) = hall.lobbies.owned.values()
    return one.room


async def finish(visitor):
    membership, round = place(visitor), only_room(visitor.hall).round
    await until(
        lambda: (
            membership.send(Act(Action.EAST))
            or round.snapshot.actors[membership.me.runner].status is Status.FINISHED
        )
    )


async def test_a_lobby_is_opened_listed_and_joined_in_any_letter_case(hall):
    ada = await seated(hall, CRYPT, "ada")
    bob = await seated(hall, "LOBBY Crypt --mode tag", "bob")
    await ada.see("bob")
    assert place(ada).hosting and not place(bob).hosting
    (listing,) = await data_of(hall, "lobbies")
    assert (listing["name"], listing["mode"], listing["players"]) == ("crypt", "race", 2)


async def test_those_who_open_one_name_together_share_a_lobby(hall):
    crowd = await asyncio.gather(*(seated(hall) for _ in range(5)))
    assert len({place(visitor).feed.id for visitor in crowd}) == 1


async def test_quick_match_picks_a_public_lobby_that_fits_and_will_have_you(hall):
    await seated(hall, "lobby secret --private")
    ada, bob = await pair(hall)
    ada.press("r")  # so that it no longer waits for its host
    await until(lambda: place(ada).state.countdown)
    await hall.tasks.finish(10)
    tagger, racer = await seated(hall, "lobby --mode tag"), await seated(hall, "lobby", "cy")
    assert place(tagger).state.name not in ("secret", "crypt")
    assert place(racer).state.name == "crypt"
    place(ada).send(Kick(place(bob).player.id))
    await until(lambda: "bob" not in [member.name for member in place(ada).state.members])
    bob.drop()
    again = await seated(hall, "lobby", "bob")
    assert place(again).feed is place(tagger).feed


async def test_a_made_up_name_is_never_someone_elses_lobby(hall, monkeypatch):
    await seated(hall)
    monkeypatch.setattr(random_names, "for_lobby", iter(["crypt", *["vault"] * 20]).__next__)
    board = place(await seated(hall, "lobby --private")).state
    assert board.name == "vault" and board.code


async def test_a_private_lobby_needs_its_code_and_is_never_named(hall):
    ada = await seated(hall, "lobby hideout --private", "ada")
    code = place(ada).state.code
    await ada.see(code)
    for command in ("lobby hideout", "watch hideout", "watch ada"):
        said = await refusal(hall, command) + await refusal(hall, f"{command} --code WRONG")
        assert "private" in said and "wrong" in said
        assert "hideout" not in said and code not in said
    await seated(hall, f"lobby hideout --code {code.lower()}", "bob")
    assert place(await seated(hall, f"watch ada --code {code}", "eye")).me.spectator
    assert await data_of(hall, "lobbies") == []
    people = await data_of(hall, "who")
    assert len(people) == 3 and "hideout" not in str(people)


async def test_the_thirty_third_player_may_only_watch(hall):
    crowd = [await seated(hall, size=(20, 5)) for _ in range(MAX_SEATS)]
    assert "full" in await refusal(hall, CRYPT)
    await seated(hall, "watch crypt")
    assert place(await seated(hall, "lobby")).state.name != "crypt"
    await start(*crowd)
    assert {place(visitor).me.runner for visitor in crowd} == set(range(MAX_SEATS))


async def test_the_host_can_kick_and_the_role_passes_on(hall):
    ada, bob = await pair(hall)
    cy = await seated(hall, user="cy")
    ada.press("ctrl-c")
    await until(lambda: place(bob).hosting)
    place(bob).send(Kick(place(cy).player.id))
    await cy.hear("The host removed you")
    cy.drop()
    assert "removed you" in await refusal(hall, CRYPT, user="CY")


async def test_a_round_is_stored_before_it_is_shown_and_a_late_arrival_plays_the_next(
    hall, monkeypatch
):
    save, go_on = runs.save_round, threading.Event()
    monkeypatch.setattr(runs, "save_round", lambda *a, **k: go_on.wait(30) and save(*a, **k))
    monkeypatch.setattr(write_queue, "PATIENCE", 30)
    ada, bob = await pair(hall)
    await start(ada, bob)
    late = await seated(hall, user="late")
    assert place(late).me.runner is None
    await finish(ada)
    await finish(bob)
    place(late).send(Say("well?"))  # which sends the whole state again
    await until(lambda: place(late).state.chat[-1].text == "well?")
    assert not place(ada).feed.situation.snapshot.over
    go_on.set()
    await ada.see("You won", "replay 1")
    await bob.see("ada won")
    (wins,) = await data_of(hall, "scores --mode race")
    assert (wins["name"], wins["wins"]) == ("ada", 1)
    await start(ada, bob, late)
    assert (place(late).state.round, place(late).me.runner) == (2, 2)


async def test_a_win_is_stored_and_replays_though_everyone_leaves(hall):
    ada, bob = await pair(hall)
    await start(ada, bob)
    await finish(ada)
    ada.press("ctrl-c")
    bob.press("ctrl-c")
    await until(lambda: not hall.lobbies.owned)
    assert [one["winners"] for one in await data_of(hall, "scores --rounds")] == [["ada"]]
    assert (await run(hall, "replay 1 --cast")).status == 0


async def test_rounds_that_are_given_up_are_not_stored(hall):
    ada = await seated(hall, "lobby crypt --mode tag", key="ada")
    await start(ada)
    place(ada).send(EndRound())
    await ada.see("doesn't count")
    await start(ada)
    ada.press("ctrl-c")
    await until(lambda: not hall.lobbies.owned)
    assert await data_of(hall, "scores --rounds") == []


async def test_a_private_round_is_unlisted_and_replays_only_with_the_code(hall):
    ada, bob = await pair(hall, f"{CRYPT} --code SESAME")
    await start(ada, bob)
    await asyncio.gather(finish(ada), finish(bob))
    await bob.see("replay 1 --code SESAME")
    assert await data_of(hall, "scores --rounds") == []
    assert b"no replay 1" in (await run(hall, "replay 1 --cast")).errors
    assert (await run(hall, "replay 1 --cast --code sesame")).status == 0
    assert "crypt" not in repr(await hall.store.read(runs.load, 1, "SESAME"))


async def test_a_map_that_has_gone_calls_the_round_off(hall):
    ada = await seated(hall)
    del hall.catalogue.files["corridor"], hall.catalogue.entries["corridor"]
    place(ada).send(ToggleReady())
    await ada.see("no map called corridor")
    await start(ada)


async def test_an_empty_lobby_leaves_nothing_behind(hall, quick_hearts, monkeypatch):
    monkeypatch.setattr(room, "HELD", 0.1)
    topics = set(hall.bus._topics.handlers)
    ada, bob = await pair(hall)
    eye = await seated(hall, "watch crypt")
    (closing,), heard = hall.lobbies.owned.values(), place(ada).feed
    await start(ada, bob)
    ada.drop()
    bob.press("ctrl-c")
    await eye.hear("Everyone has left")
    await until(lambda: not hall.tasks._running)
    assert await hall.bus.scan("lobbies") == await hall.bus.scan("seats") == {}
    assert not (hall.lobbies.owned or hall.lobbies._feeds or hall.lobbies._services.seats._holders)
    assert not (closing._timers._set or heard._timers._set)
    assert set(hall.bus._topics.handlers) == topics


async def test_nothing_ticks_or_redraws_while_nothing_changes(hall, quick_hearts, monkeypatch):
    ada = await seated(hall, "lobby crypt --private")
    (idle,), beats, stirrings = hall.lobbies.owned.values(), set(), []
    await until(lambda: idle._due is None)
    await hall.tasks.finish(10)
    await asyncio.sleep(0)  # what that last tick published is delivered on the loop's next turn
    monkeypatch.setattr(idle.room, "advance", stirrings.append)
    place(ada).changed = lambda: stirrings.append("redraw")
    await hall.bus.subscribe(f"lobby:{idle.id}", stirrings.append)
    await until(lambda: beats.add(idle._last_heartbeat) or len(beats) > 8)
    assert stirrings == [] and place(ada).ended is None


async def test_matches_cross_nodes_until_there_are_plenty_and_only_those_load_the_bus(
    open_hall, monkeypatch
):
    with Redis() as redis:
        one, other = [await open_hall(redis_url=redis.url) for _ in "12"]
        ada, traffic = await seated(one, "lobby --mode tag"), []
        await start(ada)
        await other.bus.subscribe(f"lobby:{place(ada).feed.id}", traffic.append)
        tick = place(ada).feed.situation.snapshot.ms
        await until(lambda: place(ada).feed.situation.snapshot.ms > tick + 250)
        assert traffic == []
        bob = await seated(other, "lobby")
        assert place(bob).state.name == place(ada).state.name
        await until(lambda: place(bob).feed.situation and len(traffic) > 3)
        monkeypatch.setattr(directory, "PLENTY", 1)
        assert place(await seated(other, "lobby")).feed.id in other.lobbies.owned


@pytest.mark.parametrize("frozen", [False, True])
@pytest.mark.parametrize("command", ["", "resume", "lobby crypt"])
async def test_a_key_gets_its_seat_back(hall, command, frozen):
    ada, bob = await pair(hall)
    await start(ada, bob)
    place(ada).send(Act(Action.EAST))
    await until(lambda: runner(ada).steps)
    if not frozen:
        ada.drop()
        await until(lambda: place(bob).state.members[0].away)
    again = await seated(hall, command, key="ada")
    assert (place(again).me.name, runner(again).steps) == ("ada", 1)
    if frozen:
        await ada.hear("newer connection")
    await until(lambda: [member.away for member in place(bob).state.members] == [False, False])


async def test_a_keys_second_name_sits_as_a_guest_and_gets_its_seat_back(hall):
    await run(hall, "name countess", key="ada")
    ada, bob = await pair(hall)
    ada.drop()
    await until(lambda: place(bob).state.members[0].away and not hall.tasks._running)
    ada = await seated(hall, "", "ada", key="ada")
    await start(ada, bob)
    await finish(ada)
    await finish(bob)
    await ada.see("Saved as replay")
    (wins,) = await data_of(hall, "scores --mode race")
    assert (wins["name"], wins["guest"]) == ("ada", True)


async def test_moving_to_another_lobby_keeps_the_way_back_to_the_new_seat(hall):
    ada = await seated(hall, key="ada")
    ada.command("lobby vault")
    await until(lambda: len(hall.lobbies.owned) == 1 and only_room(hall).name == "vault")
    ada.drop()
    assert place(await seated(hall, "resume", key="ada")).state.name == "vault"


async def test_during_a_round_spectators_are_heard_only_by_spectators(hall):
    ada, bob = await pair(hall)
    eye, ear = await seated(hall, "watch crypt"), await seated(hall, "watch ada")
    eye.press("tgood luck\r")
    await ada.see("good luck")
    await start(ada, bob)
    eye.press("tturn left\r")
    await ear.see("turn left")
    bob.press("tno hints\r")
    await ada.see("no hints")
    await ear.see("no hints")
    ada.drop()
    again = await seated(hall, "resume", key="ada")
    await again.see("no hints")
    assert "turn left" not in ada.output + bob.output + again.output
    await asyncio.gather(finish(again), finish(bob))
    for runner in (again, bob):
        await runner.see("watching): turn left")


async def test_a_key_with_a_seat_cannot_watch(hall):
    await pair(hall)
    for command in ("watch crypt", "watch bob"):
        assert "can't also watch" in await refusal(hall, command, user="spy", key="ada")


async def test_lobbies_are_bounded_for_each_address_and_in_all(open_hall):
    hall = await open_hall(max_lobbies=3, max_per_address=2)
    for _ in range(2):
        await seated(hall, "lobby --private")
    assert "Your address" in await refusal(hall, "lobby --new")
    await seated(hall, "lobby --private", address="192.0.2.2")
    assert "too many lobbies" in await refusal(hall, "lobby --new", address="192.0.2.3")


async def test_without_a_bus_lobbies_say_why_and_come_back(hall, quick_hearts):
    ada = await seated(hall, key="ada")
    await hall.bus.close()
    await ada.see("Lobbies are closed")
    assert ada.status is None
    assert "Lobbies are closed" in await refusal(hall, CRYPT)
    await hall.bus.start()
    assert place(await seated(hall)).hosting


async def test_an_owner_that_outslept_its_lease_stores_nothing(hall):
    ada, bob = await pair(hall)
    await start(ada, bob)
    (stalled,) = hall.lobbies.owned.values()
    hall.bus.lease = 600
    stalled._last_heartbeat -= 900
    stalled.room.round.start -= 900
    stalled.wake()
    await ada.hear("has stopped")
    assert await data_of(hall, "scores --rounds") == []


async def test_winding_down_closes_waiting_rooms_and_lets_a_round_end(hall):
    idler = await seated(hall, "lobby vault")
    ada, bob = await pair(hall)
    await start(ada, bob)
    hall.lobbies.wind_down()
    await idler.hear("restarting")
    assert "restarting" in await refusal(hall, "lobby vault")
    assert hall.lobbies.in_play
    await asyncio.gather(finish(ada), finish(bob))
    await reach(Phase.RESULTS, ada)
    assert not hall.lobbies.in_play and await data_of(hall, "lobbies") == []


async def test_a_fault_closes_one_lobby_alone(hall, monkeypatch):
    faults = []
    monkeypatch.setattr(owner.logs, "fault", lambda *fault: faults.append(fault))
    ada, other = await seated(hall), await seated(hall, "lobby vault")
    monkeypatch.setattr(hall.lobbies.owned[place(ada).feed.id].room, "handle", lambda *_: 1 / 0)
    place(ada).send(ToggleReady())
    await ada.hear("went wrong")
    assert len(faults) == 1
    await start(other)


async def test_quick_match_passes_over_a_lobby_that_waits_or_idles(hall):
    ada, _ = await pair(hall, "lobby")
    for stall in (lambda: ada.press("w"), lambda: setattr(only_room(hall), "_idle", room.MAX_IDLE)):
        stall()
        await until(lambda: not only_room(hall).inviting)
        next(iter(hall.lobbies.owned.values()))._update_leases()
        await hall.tasks.finish(10)
        stranger = await seated(hall, "lobby")
        assert place(stranger).state.name != place(ada).state.name
        stranger.press("q")
        await until(lambda: len(hall.lobbies.owned) == 1)
        only_room(hall)._waits_for_host = False


async def test_four_addresses_cant_take_every_lobby_and_a_class_has_one_each(hall):
    opened = []
    for address in range(4):
        crowd = [Visitor(hall, "lobby --new", address=f"192.0.2.{address}") for _ in range(51)]
        await until(lambda crowd=crowd: all(place(one) or one.status for one in crowd))
        opened.append(sum(one.status is None for one in crowd))
    assert opened == [50, 25, 13, 6]
    await seated(hall, "lobby --new", address="192.0.2.9")


async def test_a_round_that_fails_to_start_keeps_its_map(hall, monkeypatch):
    def fail(*_):
        raise Refusal("The worker stopped.")

    monkeypatch.setattr(owner, "prepare", fail)
    ada = await seated(hall)
    ada.press("r")
    await ada.see("The worker stopped.")
    assert only_room(hall).settings.map_name == "corridor"


async def test_a_round_is_saved_once_the_database_is_free_again(hall, monkeypatch):
    monkeypatch.setattr(write_queue, "PATIENCE", 0.01)
    ada, bob = await pair(hall)
    await start(ada, bob)
    await written(hall)
    with locked(hall):
        await finish(ada)
        await finish(bob)
        await ada.see("Not saved yet")
    await ada.see("Saved as replay 1")
    await start(ada, bob)


async def test_dashes_in_a_players_text_are_kept(hall):
    ada, bob = await pair(hall)
    ada.command("say -- a -- b --c")
    await bob.see("ada: -- a -- b --c")
    await run(hall, "kick -- bob go -- now", admin=True)
    await run(hall, "kick ada go -- now", admin=True)
    for kicked in (ada, bob):
        await kicked.hear("disconnected you. go -- now")
