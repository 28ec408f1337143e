import json

import pytest
from sqlalchemy import update

from mazehall.server.store import tables
from tests.display import Display
from tests.routes import solution
from tests.server.screens.tour import FIRST_STEPS, reach
from tests.visitors import Visitor, data_of, run


@pytest.fixture
async def recorded(hall):
    await reach(hall, "finish", user="ada")


async def test_a_replay_opens_from_a_board_and_can_be_wound(hall, recorded):
    fan = await Visitor(hall).see("Quit")
    fan.command("scores first-steps")
    fan.press("enter", "+++")
    await fan.see("replay 1 · ada", "★ 11 steps, par 11", "paused")
    fan.press("left")
    await fan.see("Steps 10,")
    fan.press("a")
    await fan.see(" p ", "★")
    fan.press("right")
    await fan.see("★ 11 steps")
    fan.press("-----", "x", " ")
    await fan.see("Steps 0,", "paused")
    fan.press("q")
    await fan.see("scores · first-steps")


async def test_an_asciicast_ends_on_the_result(hall, recorded):
    head, *events = map(json.loads, (await run(hall, "replay 1 --cast")).output.splitlines())
    assert (head["version"], head["width"], head["height"]) == (2, 80, 24)
    assert [time for time, _, _ in events] == sorted(time for time, _, _ in events)
    assert len(events) > len(solution(FIRST_STEPS))
    display = Display()
    display.raw += "".join(data for _, _, data in events).encode()
    assert "★ 11 steps, par 11" in display.text


@pytest.mark.parametrize(
    ("change", "why"),
    [({"rules": 0}, "rules have changed"), ({"checksum": "0"}, "does not replay")],
)
async def test_a_run_that_cannot_be_shown_keeps_its_score(hall, recorded, change, why):
    hall.store.call(lambda connection: connection.execute(update(tables.runs).values(change)))
    assert why in (await Visitor(hall, "replay 1").ended()).output
    assert len(await data_of(hall, "scores first-steps")) == 1


async def test_a_run_outlives_the_file_of_its_map(open_hall, tmp_path):
    (folder := tmp_path / "maps").mkdir()
    (folder / "hall.txt").write_text("#p >#")
    runner = await Visitor(await open_hall(maps=folder), "dungeon hall").see("par 2")
    runner.press("rr")
    await runner.see("Saved as replay 1")
    (folder / "hall.txt").write_text("#p    >#")
    hall = await open_hall(maps=folder)
    await Visitor(hall, "replay 1").see("★ 2 steps, par 2")
    assert await data_of(hall, "scores hall") == []


async def test_a_round_is_replayed_from_above_and_through_any_eyes(open_hall, tmp_path):
    (folder := tmp_path / "maps").mkdir()
    (folder / "dash.txt").write_text("facing: east\n######\n#p> .#\n#... #\n######")
    hall = await open_hall(maps=folder)
    ada = await Visitor(hall, "lobby x1 --map dash", user="ada").see("Invite")
    ada.press("r")
    await ada.see("Find the goal")
    ada.press("f")
    await ada.see("Saved as replay 1", "rematch")
    fan = await Visitor(hall, "replay 1").see("standings", "Basalt bot", "reached the goal")
    fan.press("n", "a")
    await fan.see("Following Basalt", "map")
    assert (await run(hall, "replay 1 --cast")).status == 0
    assert [one["id"] for one in await data_of(hall, "scores --rounds")] == [1]
