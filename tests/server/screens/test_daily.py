import time
from contextlib import closing
from dataclasses import replace
from datetime import date, timedelta

import pytest

from mazehall.server import app
from mazehall.server.services import days, saved_games, write_queue
from mazehall.server.store import Store, archive, daily, secrets, sqlite, tables
from mazehall.server.store import saved_games as stored
from mazehall.server.store.saved_games import Slot
from tests.engines import Redis
from tests.routes import solution
from tests.server.screens.tour import choose
from tests.visitors import Visitor, data_of, key_of, locked, run, until, written

DAY = date(2030, 5, 17)
REPLACE_SECRET = (
    tables.secrets.update().where(tables.secrets.c.name == "daily").values(value=b"old")
)


@pytest.fixture
def calendar(monkeypatch):
    dates = [DAY]
    monkeypatch.setattr(days, "today", lambda: dates[-1])
    return dates


async def solved(visitor):
    await visitor.see("steps ")
    walk = visitor.session.game.play.attempt.walk
    cell, facing = walk.actor.pose
    visitor.press(solution(replace(walk.map, start=cell, facing=facing)))
    return await visitor.see("You reached the goal!")


async def test_the_line_to_share_has_the_halls_name(open_hall, calendar):
    hall = await open_hall(name="BBS Club")
    await (await solved(Visitor(hall, "daily", key="ada"))).see("BBS Club 2030-05-17")
    await written(hall)
    assert (await run(hall, "daily --share", key="ada")).output.startswith("BBS Club 2030-05-17")


async def test_a_first_attempt_counts_and_ends_with_a_line_to_share(hall, calendar):
    ada = await solved(Visitor(hall, "daily", user="ada", key="ada"))
    await ada.see("1st of 1", "Mazehall 2030-05-17 ★★★★★", "on par")
    ada.press("x")
    await (await solved(ada)).see("Unranked")
    assert [row["name"] for row in await data_of(hall, "scores daily")] == ["ada"]
    assert (await data_of(hall, "scores", key="ada"))["streak"] == 1


async def begun(hall, **who):
    """A ranked attempt in which one step has been taken."""
    ada = await Visitor(hall, "daily", **{"user": "ada", "key": "ada"} | who).see("Your ranked try")
    ada.press(solution(ada.session.game.play.attempt.walk.map).partition("f")[0] + "f")
    return await ada.see("steps 1")


async def test_only_a_confirmed_restart_gives_the_attempt_up(hall, calendar):
    ada = await begun(hall)
    for no in ("x", "enter", "n"):
        ada.press("x")
        await ada.see("Give up today's ranked attempt")
        ada.press(no)
        await ada.see("steps 1")
    ada.press("x", "y")
    await ada.see("You gave up", "steps 0")
    await (await solved(ada)).see("Unranked")
    await Visitor(hall, "daily", key="ada").see("you have had today's try")
    assert await data_of(hall, "scores daily") == []


@pytest.mark.parametrize(
    "leaving", ["q", "\x03", "/maze\r", "/steiner\r", "/lobby\r", "drop", "stay"]
)
async def test_leaving_by_any_way_suspends_it(hall, calendar, leaving):
    ada = await begun(hall)
    if leaving == "drop":
        ada.drop()
    elif leaving != "stay":
        ada.press(leaving)
        if leaving != "\x03":
            await ada.hear("Your ranked attempt waits")
    again = await Visitor(hall, "daily", key="ada").see("Your ranked try", "steps 1")
    if leaving == "stay":
        await ada.see("newer connection")
    await (await solved(again)).see("1st of 1")


async def test_until_it_has_ended_its_player_gets_no_other_sight_of_the_maze(hall, calendar):
    await solved(Visitor(hall, "daily", user="bob", key="bob"))
    ada = await begun(hall)
    for suspended in (False, True):
        if suspended:
            ada.drop()
        for command in ("download daily", "dungeon daily", "replay 1 --cast"):
            refused = await run(hall, command, key="ada")
            assert refused.output == "" and b"until your ranked attempt has ended" in refused.errors
        for command in ("maze daily", "watch bob", "replay 1"):
            for user in ("ada", "alias"):
                assert (
                    "secret" in (await Visitor(hall, command, user=user, key="ada").ended()).output
                )
    alias = await Visitor(hall, "daily", user="alias", key="ada").see("as you are a guest")
    assert alias.session.game.play.attempt.map_name == "daily-2030-05-16"
    await solved(Visitor(hall, "daily", key="ada"))
    assert (await run(hall, "download daily", key="ada")).status == 0


async def test_it_stays_ranked_past_midnight_only_while_it_is_played(hall, calendar):
    ada, bob = await begun(hall), await begun(hall, user="bob", key="bob")
    bob.drop()
    calendar.append(DAY + timedelta(days=1))
    assert (await run(hall, f"download daily-{DAY}", key="ada")).status == 1
    assert (await run(hall, f"download daily-{DAY}", key="bob")).status == 0
    await (await solved(ada)).see("1st of 1")
    bob = await Visitor(hall, "resume", key="bob").see("unranked", "steps 1")
    await (await solved(bob)).see("Unranked")


async def test_one_that_was_being_played_at_midnight_can_still_be_left_and_taken_up(
    hall, monkeypatch
):
    real, day = time.time, days.today()
    ada = await begun(hall)
    monkeypatch.setattr(time, "time", lambda: real() + 86_400)
    for leave in (False, True):
        if leave:
            ada.press("q")
            await ada.hear("Your ranked attempt waits")
        for user in ("ada", "alias"):
            spy = await Visitor(hall, f"dungeon daily-{day}", user=user, key="ada").ended()
            assert "secret" in spy.output
    await Visitor(hall, key="ada").see("ranked try is waiting")
    ada = await Visitor(hall, "daily", key="ada").see(f"daily-{day}", "steps 1")
    await (await solved(ada)).see("1st of 1")
    await Visitor(hall, "daily", key="ada").see(f"daily-{days.today()}", "Your ranked try")


async def test_a_slow_database_is_not_on_the_clock(hall, calendar, monkeypatch):
    begin, stored_at = hall.saved_games.begin, []

    async def noted(attempt):
        begun = await begin(attempt)
        stored_at.append(time.monotonic())
        return begun

    monkeypatch.setattr(hall.saved_games, "begin", noted)
    assert (await begun(hall)).session.game.play.attempt.began >= stored_at[0]


async def test_a_restart_keeps_every_game_and_stops_their_clocks(hall, calendar, monkeypatch):
    settings, real = hall.settings, time.time
    async with app.running(settings) as node:
        await begun(node.hall)
        guest = await Visitor(node.hall, "maze random").see("resume ")
        guest.press("r")
        code = guest.session.game.play.attempt.code
    monkeypatch.setattr(time, "time", lambda: real() + 3600)
    async with app.running(settings) as node:
        await Visitor(node.hall, f"resume {code}").see("random")
        monkeypatch.setattr(time, "time", lambda: real() + 3700)
        await Visitor(node.hall, key="ada").see("ranked try is waiting")
        await solved(Visitor(node.hall, "daily", key="ada"))
        (score,) = await data_of(node.hall, "scores daily")
    assert 100_000 < score["ms"] < 200_000


async def test_its_moves_are_stored_as_it_is_played(hall, calendar, monkeypatch):
    monkeypatch.setattr(saved_games, "CHECKPOINT_SECONDS", 0.01)
    recording = (await begun(hall)).session.game.play.attempt.walk.game.packed()
    slot = Slot(key_of("ada"), day=DAY)
    await until(lambda: hall.store.call(stored.load, [slot], 0)[slot].recording == recording)


async def test_a_locked_database_loses_neither_the_attempt_nor_its_result(
    open_hall, calendar, monkeypatch
):
    monkeypatch.setattr(sqlite, "BUSY_SECONDS", 0.05)
    monkeypatch.setattr(write_queue, "MAX_BYTES_PER_ADDRESS", 5 * write_queue.OVERHEAD)
    monkeypatch.setattr(write_queue, "PATIENCE", 0.01)
    hall = await open_hall()
    ada = await begun(hall)
    with locked(hall):
        ada.press("x", "y")
        await ada.see("can't use its database")
        ada.drop()
        for _ in range(6):  # a neighbour fills the address's place in the queue
            (await Visitor(hall, "maze").see("steps 0")).drop()
        ada = await solved(await Visitor(hall, "daily", key="ada").see("steps 1"))
        await ada.see("Not saved yet")
        await Visitor(hall, "daily", key="ada").see("you have had today's try")
    await ada.see("1st of 1")
    await written(hall)


async def test_another_node_takes_it_over(open_hall, calendar):
    with Redis() as redis:
        one, other = [await open_hall(redis_url=redis.url) for _ in range(2)]
        frozen = await begun(one)
        await one.tasks.finish(10)
        ada = await Visitor(other, "daily", key="ada").see("Your ranked try", "steps 1")
        await frozen.see("Quick match")
        await (await solved(ada)).see("1st of 1")


async def test_another_node_waits_for_a_dropped_game_to_be_stored(open_hall):
    with Redis() as redis:
        one, other = [await open_hall(redis_url=redis.url) for _ in range(2)]
        ada = await Visitor(one, "dungeon", user="ada", key="ada").see("Steps 0")
        await until(lambda: one.bus.up and other.bus.up and not one.writes)
        asked = []
        ask = other.saved_games._rpc.ask
        other.saved_games._rpc.ask = lambda *question: asked.append(question) or ask(*question)
        with locked(one):
            ada.drop()
            again = Visitor(other, "resume", key="ada")
            await until(lambda: asked or again.status is not None)
        await again.see("Steps 0")


async def test_it_is_secret_until_played_or_past(hall, calendar):
    await solved(Visitor(hall, "daily", user="ada", key="ada"))
    for command in (
        "download daily",
        "download DAILY-2030-05-17",
        "dungeon daily",
        "replay 1 --cast",
    ):
        for key in (None, "bob"):
            refused = await run(hall, command, key=key)
            assert (refused.status, refused.output) == (1, ""), command
        assert (await run(hall, command, key="ada")).status == 0
    assert "secret" in (await Visitor(hall, "watch ada", key="bob").ended()).output
    assert (await Visitor(hall, "lobby x1 --map daily", key="ada").ended()).status == 1
    assert b"not come yet" in (await run(hall, "download daily-2030-05-18", key="ada")).errors
    calendar.append(DAY + timedelta(days=1))
    assert (await run(hall, "download daily-2030-05-17")).status == 0


async def test_guests_get_yesterdays_and_it_rolls_over_for_those_who_stay(hall, calendar):
    await Visitor(hall, "daily").see("daily-2030-05-16", "Yesterday's")
    ada = await Visitor(hall, key="ada").see("Quit")
    ada.command("daily")
    await ada.see("daily-2030-05-17")
    first = ada.session.game.play.attempt.walk.map
    calendar.append(DAY + timedelta(days=1))
    await (await solved(ada)).see("Mazehall 2030-05-17")
    ada.command("daily")
    await ada.see("daily-2030-05-18", "Your ranked try")
    assert ada.session.game.play.attempt.walk.map != first


async def test_the_maze_comes_from_a_secret_in_the_store(open_hall, tmp_path):
    one, same, other = [await open_hall(data=tmp_path / name) for name in ("a", "a", "b")]
    assert (
        await one.daily.maze(DAY, "")
        == await same.daily.maze(DAY, "")
        != await other.daily.maze(DAY, "")
    )


async def test_it_waits_beside_a_dropped_game(hall, calendar):
    (await begun(hall)).drop()
    (await Visitor(hall, "maze keep", key="ada").see("steps 0")).drop()
    ada = await Visitor(hall, "resume", key="ada").see("keep")
    ada.command("resume")
    await ada.see("Your ranked try", "steps 1")
    ada.command("daily")
    await ada.see("in your ranked attempt")


async def test_daily_returns_to_an_attempt_that_a_page_covers(hall, calendar):
    ada = await begun(hall)
    ada.command("maps")
    await ada.see("bundled")
    ada.command("daily")
    await ada.see("in your ranked attempt", "steps 1")


async def test_the_menu_and_the_first_frame_tell_the_twist_and_the_way_to_the_goal(hall, calendar):
    await choose(ada := Visitor(hall, key="ada"), "Daily maze")
    await ada.see("Today's twist is The Undercroft. A wall cuts you off")
    await choose(ada, "Play")
    await ada.see("Find the star. Your ranked try", "The Undercroft: A wall")
    before = ada.session.game.play.attempt.bearing.words
    await ada.see(f"goal {before}")
    ada.press("ll")
    after = ada.session.game.play.attempt.bearing.words
    assert after != before
    await ada.see(f"goal {after}")
    await choose(guest := Visitor(hall), "Daily maze")
    await guest.see("Yesterday's twist is Four Quarters.")


async def test_a_hall_that_had_a_daily_has_twists_from_the_next_day_even_once_recovered(
    open_hall, calendar, tmp_path
):
    with closing(Store.open(tmp_path / "data")) as store:
        store.call(secrets.keep, "daily", b"older than twists")
    first = await open_hall()
    calendar.append(DAY + timedelta(3))
    archive.backup(tmp_path / "data", tmp_path / "backup.zip")
    archive.recover(tmp_path / "backup.zip", tmp_path / "recovered")
    for hall in (first, await open_hall(data=tmp_path / "recovered")):
        assert hall.daily.twist(DAY) is None
        assert (await hall.daily.maze(DAY, "")).plain
        assert (await hall.daily.maze(DAY + timedelta(1), "")).title == "Lights Out"
    assert "goal" not in (await Visitor(first, f"play daily-{DAY}").see("steps 0")).text


def test_a_store_that_is_given_an_older_secret_keeps_that_secrets_mazes(tmp_path):
    with closing(Store.open(tmp_path)) as store:
        assert store.call(daily.seeding, b"new", DAY) == (b"new", date.min)
        store.call(lambda connection: connection.execute(REPLACE_SECRET))
        assert store.call(daily.seeding, b"newer", DAY) == (b"old", DAY)
