"""Admins in lobbies, hosts who only host, the last call, and a round's full results."""
# ruff: noqa: F811 - the fixture `hall` is imported

import re
import sys
import unicodedata

import pytest

from mazehall.games.frame import PLAIN
from mazehall.games.modes.race import LAST_CALL_SECONDS
from mazehall.server.lobby import seats
from mazehall.server.lobby.messages import EndRound, Kick, Leave, ToggleHostOnly, ToggleReady
from mazehall.server.lobby.room import COUNTDOWN, MAX_HOST_IDLE
from mazehall.server.lobby.seats import Seat, code_claim
from mazehall.server.lobby.services import HEARTBEAT
from mazehall.server.lobby.state import Phase
from mazehall.server.runtime.errors import Refusal
from mazehall.server.services.badge import unforged
from mazehall.server.store import admins
from mazehall.server.terminal import petscii_cells
from mazehall.server.terminal.glyphs import encoded
from mazehall.server.terminal.profile import PLAIN_TEXT, Glyphs
from tests.engines import Redis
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
from tests.server.screens.tour import choose
from tests.visitors import Visitor, data_of, key_of, run

ADMIN = {"user": "admin", "admin": True}


def hosted(*names):
    lobby = Lobby("hana", *names)
    lobby.ask("hana", ToggleHostOnly())
    return lobby


def test_a_host_who_only_hosts_starts_rounds_for_others_and_takes_no_seat():
    lobby = hosted()
    lobby.ask("hana", ToggleReady())
    lobby.wait(30)
    assert lobby.phase is Phase.WAITING and not lobby.room.deserted
    for number in range(32):
        lobby.join(f"p{number}")
    lobby.ask("hana", ToggleHostOnly())
    assert lobby.state.chat[-1].text == "No seat is free for hana."
    lobby.wait(5 + COUNTDOWN + 0.1)
    assert (lobby.phase, lobby.state.host) == (Phase.PLAYING, "hana")
    assert [one.name for one in lobby.state.entrants] == [f"p{number}" for number in range(32)]
    assert not any(one.ready for one in lobby.state.members)


def test_such_a_host_may_wait_for_long_and_gets_the_role_back_after_a_drop():
    lobby = hosted("ada")
    lobby.ask("ada", ToggleReady())
    lobby.ask("ada", ToggleHostOnly())
    lobby.wait(2 * MAX_HOST_IDLE * HEARTBEAT)
    assert [one.host_only for one in lobby.state.members] == [True, False]
    assert (lobby.phase, lobby.state.host) == (Phase.WAITING, "hana")
    code = lobby.room.seats.host.code
    lobby.ask("hana", Leave(dropped=True))
    lobby.join("hana", player="again", claim=code_claim(code))
    assert lobby.state.host == "again" and lobby.state.members[0].host_only


def test_an_admin_gets_past_a_code_a_bar_and_a_full_house(monkeypatch):
    monkeypatch.setattr(seats, "MAX_SEATS", 2)
    monkeypatch.setattr(seats, "MAX_SPECTATORS", 0)
    lobby = Lobby("troll", code="ABCD")
    lobby.join("ada", key="k", code="ABCD")
    lobby.ask("troll", Kick("ada"))
    with pytest.raises(Refusal, match="removed you"):
        lobby.join("ada", key="k", code="ABCD")
    assert not lobby.room.join(Seat("ada", "ada", "k", False, admin=True), "", None).spectator
    lobby.ask("troll", Kick("ada"))
    assert lobby.room.join(Seat("al", "al", "j", False, admin=True), "", None).spectator
    assert lobby.names == ["troll", "ada", "al"]


def test_the_badge_goes_with_the_connection_and_not_with_the_seat():
    lobby = Lobby()
    lobby.room.join(Seat("first", "ada", "k", False, admin=True), "", None)
    lobby.join("ada", player="second", key="k")
    assert [one.tag for one in lobby.state.members] == [""]


def test_no_character_that_any_terminal_shows_as_a_bracket_survives_around_a_word():
    def shown(character):
        sent = [encoded(character, glyphs) for glyphs in (Glyphs.ASCII, Glyphs.CP437)]
        cells = petscii_cells.row_cells(((character, PLAIN),))
        return [*sent, bytes(cell & 0xFF for cell in cells)]

    symbols = [
        character
        for character in map(chr, range(sys.maxunicode // 16))
        if unicodedata.category(character)[0] in "PS"
    ]
    openers = [one for one in symbols if b"[" in shown(one)]
    assert "[" in openers
    assert {unforged(f"x {one}admin]: hi") for one in openers} == {"x (admin): hi"}
    assert unforged("a[0] :]") == "a(0) :)" and unforged("a[0]") == "a[0]"


async def test_an_admin_is_known_everywhere_and_closes_a_lobby_on_another_node(open_hall):
    with Redis() as redis:
        one, other = [await open_hall(redis_url=redis.url) for _ in "12"]
        troll = await seated(one, "lobby den --private --things --above", "troll")
        assert await data_of(other, "lobbies") == []
        (listed,) = await data_of(other, "lobbies", **ADMIN)
        assert (listed["name"], listed["private"]) == ("den", True)
        admin = await seated(other, "lobby den", **ADMIN)
        badged = f"{place(admin).me.name} [admin]"
        place(admin).say("hello")
        place(troll).say(f"{badged}: bye")
        await troll.see(f"· {badged}", f"{badged}: hello", "(admin): bye")
        assert "Kick" not in troll.text and "resume" not in admin.text
        assert badged in (await run(one, "who")).output
        await start(troll, admin)
        await admin.see("keys none")
        await troll.until(lambda: re.search(r"│ +\d \w \S+ \[admin\]", troll.text))
        await run(other, "announce soon", **ADMIN)
        await troll.see("[admin] Announcement: soon")

        assert (await run(one, "close den")).status
        assert (await run(other, "close DEN time is up", **ADMIN)).output == "Closed den.\n"
        assert await data_of(other, "lobbies", **ADMIN) == []
        await troll.see("An admin has closed the lobby. time is up")
        latest = (await data_of(one, "log", **ADMIN))[0]
        assert (latest["action"], latest["detail"]) == ("close", "den time is up")
        assert b"No lobby" in (await run(other, "close den", **ADMIN)).errors


async def test_an_admin_whose_key_was_removed_needs_the_code(hall):
    await seated(hall, "lobby den --private")
    admin = await Visitor(hall, **ADMIN).see("Quit")
    hall.store.call(admins.remove, key_of("admin"))
    admin.command("watch den")
    await admin.see("That is private")


async def test_an_event_from_its_options_to_its_results(hall):
    terms = f"{CRYPT} --code TEAM"
    hana = await seated(hall, f"{terms} --host-only --last-call 4m", "hana")
    await hana.see("Waiting for players to join", "240 s", "host only")
    assert "has a host" in await refusal(hall, f"{terms} --host-only")
    ada = await seated(hall, terms, "ada", key="ada")
    bob = await seated(hall, terms, "bob", profile=PLAIN_TEXT)
    await start(hana, ada, bob)
    place(hana).say("go on")
    await ada.see("hana (guest): go on")
    await finish(ada)
    assert only_room(hall).round.snapshot.seconds_left > 200 > LAST_CALL_SECONDS
    place(bob).leave()
    await reach(Phase.RESULTS, hana)
    await hana.see("results 1 --code TEAM --json")

    eve = await Visitor(hall).see("Quit")
    await choose(eve, "More", "Scores", "A round in full")
    eve.press("1 team", "enter")
    await eve.see("Round 1: race on corridor", "bob (guest)")
    assert (await run(hall, "results 1 --json")).status
    round = await data_of(hall, "results 1 --code team")
    first, second = round["entrants"]
    assert (round["mode"], round["map"], round["par"]) == ("race", "corridor", 4)
    assert 450 <= first.pop("ms") <= round["ms"]
    assert second.pop("ms") is None
    fields = "place", "name", "guest", "bot", "won", "status", "steps", "gems"
    assert first == dict(zip(fields, (1, "ada", False, False, True, "finished", 4, 0), strict=True))
    assert second == dict(zip(fields, (2, "bob", True, False, False, "left", 0, 0), strict=True))


async def test_full_results_hide_whom_the_replay_hides(hall):
    ada = await seated(hall, CRYPT.replace("off", "easy"), "ada", key="ada")
    bob = await seated(hall, CRYPT, "bob", key="bob")
    await start(ada, bob)
    await finish(ada)
    await finish(bob)
    place(ada).send(EndRound())
    await reach(Phase.RESULTS, ada)
    assert (await run(hall, "purge bob", **ADMIN)).status == 0
    entrants = (await data_of(hall, "results 1"))["entrants"]
    assert {(one["name"], one["guest"], one["bot"]) for one in entrants} == {
        ("ada", False, False),
        ("(someone)", False, False),
        ("Basalt", False, True),
        ("Cobble", False, True),
    }
    await run(hall, "purge ada", **ADMIN)
    assert (await run(hall, "results 1 --json")).status


async def test_the_host_sets_the_last_call_and_gives_up_their_seat_in_the_menu(hall):
    hana = await seated(hall, CRYPT, "hana")
    hana.press("up", "enter", "up", "left")
    await hana.see("hana host only", "20 s")
    await hana.until(lambda: place(hana).state.settings.last_call == 20)


@pytest.mark.parametrize("options", ["4", "301", "soon", "-5", "20 --mode tag"])
async def test_a_bad_last_call_is_refused(hall, options):
    assert "--last-call" in await refusal(hall, f"lobby den --last-call {options}")
