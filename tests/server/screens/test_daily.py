from datetime import date, timedelta

import pytest

from mazehall.server.hall import daily
from tests.routes import solution
from tests.visitors import Visitor, data_of, run

DAY = date(2030, 5, 17)


@pytest.fixture
def calendar(monkeypatch):
    days = [DAY]
    monkeypatch.setattr(daily, "today", lambda: days[-1])
    return days


async def solved(visitor):
    await visitor.see("steps 0")
    visitor.press(solution(visitor.session.game.attempt.run.map))
    return await visitor.see("You reached the goal!")


async def test_a_first_attempt_counts_and_ends_with_a_line_to_share(hall, calendar):
    ada = await solved(Visitor(hall, "daily", user="ada", key="ada"))
    await ada.see("1st of 1", "Mazehall 2030-05-17 ★★★★★", "on par")
    ada.press("x")
    await (await solved(ada)).see("Unranked")
    assert [row["name"] for row in await data_of(hall, "scores daily")] == ["ada"]
    assert (await data_of(hall, "scores", key="ada"))["streak"] == 1


async def test_the_line_to_share_stays_on_the_terminal(hall, calendar):
    ada = await solved(Visitor(hall, "daily", key="ada"))
    ada.press("q")
    assert ada.output.endswith("on par\n")


@pytest.mark.parametrize("giving_up", ["x", "\x03"])
async def test_an_abandoned_attempt_is_spent(hall, calendar, giving_up):
    first = await Visitor(hall, "daily", key="ada").see("Your ranked try")
    first.press(giving_up)
    second = first if giving_up == "x" else Visitor(hall, "daily", key="ada")
    await (await solved(second)).see("Unranked")
    assert await data_of(hall, "scores daily") == []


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
    first = ada.session.game.attempt.run.map
    calendar.append(DAY + timedelta(days=1))
    await (await solved(ada)).see("Mazehall 2030-05-17")
    ada.command("daily")
    await ada.see("daily-2030-05-18", "Your ranked try")
    assert ada.session.game.attempt.run.map != first


async def test_the_maze_comes_from_a_secret_in_the_store(open_hall, tmp_path):
    one, same, other = [await open_hall(data=tmp_path / name) for name in ("a", "a", "b")]
    assert await one.daily.maze(DAY) == await same.daily.maze(DAY) != await other.daily.maze(DAY)


async def test_a_dropped_attempt_outlasts_other_dropped_games_and_is_still_ranked(hall, calendar):
    for phrase in ("Your ranked try", "/resume has your ranked try"):
        (await Visitor(hall, "daily", key="ada").see(phrase)).drop()
        await hall.tasks.finish(10)
    await (await solved(Visitor(hall, "resume", key="ada"))).see("1st of 1")


async def test_the_attempt_is_never_given_up_in_silence(hall, calendar):
    ada = await Visitor(hall, "daily", key="ada").see("Your ranked try")
    ada.command("daily")
    await ada.see("in your ranked attempt")
    ada.press("q")
    assert ada.output.endswith("You gave up today's ranked attempt.\n")
