import re

import pytest

from mazehall.games.engine.moves import STEP_MS
from mazehall.server.runtime.errors import StoreError
from mazehall.server.services import write_queue
from mazehall.server.store import sql
from tests.routes import solution
from tests.server.screens.tour import CELLAR, FIRST_STEPS
from tests.uploaders import GOOD, LONGER
from tests.visitors import Visitor, data_of, run

WAY = solution(FIRST_STEPS)


async def finished(hall, command="maze first-steps", keys=WAY, **who):
    visitor = await Visitor(hall, command, **who).see("q back")
    visitor.press(keys)
    return await visitor.see("You reached the goal!")


async def test_beside_the_view_are_the_place_the_compass_and_the_steps(hall):
    visitor = await Visitor(hall, "maze sample").see("(1,1)", "facing north", "steps 0", "▲")
    visitor.press("r", "up")
    await visitor.see("(2,1)", "facing east", "steps 1", "W ─ ▶ ─ E")
    visitor.press("l", "f")
    await visitor.see("A wall stops you.", "steps 1")
    visitor.press("x")
    await visitor.see("(1,1)", "steps 0")


async def test_q_ends_a_game_begun_by_a_command_and_goes_home_from_one_begun_there(hall):
    direct = await Visitor(hall, "dungeon").see("How do you")
    direct.press("Q")
    assert (direct.status, direct.restored) == (0, True)
    visitor = await Visitor(hall).see("Quit")
    visitor.command("dungeon")
    visitor.command("maze")
    visitor.press("q")
    await visitor.see("Quick match")


async def test_ascii_is_forced_for_one_game_only(hall):
    visitor = await Visitor(hall).see("Quit")
    visitor.command("maze sample --ascii")
    await visitor.see("+XXXXXXXXXXXXXX+")
    assert visitor.text.isascii()
    visitor.press("q")
    await visitor.see("█")


async def test_the_same_seed_gives_the_same_map(hall):
    async def plan(words):
        return (await run(hall, f"dungeon random {words}")).output

    assert await plan("--seed 7 --size 30x16") == await plan("--size 30X16 --seed 7")
    assert await plan("--seed 7") != await plan("--seed 8")
    assert b"15" in (await run(hall, "dungeon random --size 2x2")).errors


async def test_a_result_is_on_the_board_by_the_time_it_is_shown(hall):
    await (await finished(hall, keys="lr" + WAY, user="bob")).see("1st of 1")
    await (await finished(hall, user="ada", key="ada")).see("11 steps, par 11", "1st of 2", "•")
    await finished(hall, "dungeon cellar", CELLAR, user="ada", key="ada")
    board = await data_of(hall, "scores first-steps")
    assert [(row["name"], row["guest"], row["view"]) for row in board] == [
        ("ada", False, "maze"),
        ("bob", True, "maze"),
    ]
    assert board[0]["ms"] >= 11 * STEP_MS
    assert "bob (guest)" in (await run(hall, "scores first-steps")).output
    own = await data_of(hall, "scores", key="ada")
    assert {best["map_name"] for best in own["bests"]} == {"first-steps", "cellar"}


async def test_a_piped_run_is_unranked(hall):
    done = await run(hall, "maze first-steps", WAY.encode() + b"fff")
    assert "11 steps, par 11" in done.output and done.output.count("[Q]uit?") == len(WAY) + 1
    assert await data_of(hall, "scores first-steps") == []


async def test_enter_after_the_last_move_does_nothing(hall):
    visitor = await finished(hall, keys=WAY + "\r")
    visitor.press("x")
    await visitor.see("first-steps", "steps 0")


async def test_play_goes_on_when_the_store_fails_and_the_result_is_saved_later(hall, monkeypatch):
    def fail(*_, **__):
        raise StoreError("disk full")

    with monkeypatch.context() as patch:
        patch.setattr(sql, "each", fail)
        patch.setattr(write_queue, "PATIENCE", 0.01)
        gone, stays = [await (await finished(hall)).see("Not saved yet") for _ in range(2)]
        gone.press("x", "f")
        (await gone.see("steps 1")).drop()
    await stays.see("Saved as replay 2", "1st of 2", "Watch the replay")


async def test_a_new_title_keeps_the_board_and_its_ghost(hall):
    await run(hall, "upload crypt", GOOD, admin=True)
    await finished(hall, "dungeon crypt", "rr", user="ada")
    await run(hall, "upload crypt --replace", b"title: New\nauthor: bob\n" + GOOD, admin=True)
    assert [row["name"] for row in await data_of(hall, "scores crypt")] == ["ada"]
    await Visitor(hall, "dungeon crypt --ghost record").see("New")
    await run(hall, "upload crypt --replace", LONGER, admin=True)
    assert await data_of(hall, "scores crypt") == []


async def test_watchers_off_covers_a_keys_replays_and_ghosts(hall):
    await finished(hall, user="ada", key="ada")
    await run(hall, "settings watchers off", key="ada")
    for key in (None, "bob"):
        assert b"prefers not" in (await run(hall, "replay 1 --cast", key=key)).errors
    assert b"no ghost" in (await Visitor(hall, "maze --ghost record").ended()).raw
    assert (await run(hall, "replay 1 --cast", key="ada")).status == 0
    await finished(hall, keys="lr" + WAY, user="zed")
    await Visitor(hall, "maze --ghost record").see("(Z)")
    await run(hall, "settings watchers on", key="ada")
    assert (await run(hall, "replay 1 --cast")).status == 0


async def test_watchers_off_makes_a_guests_replay_private(hall):
    eve = await Visitor(hall, "maze").see("steps 0")
    eve.command("settings watchers off")
    eve.press(WAY)
    code = re.search(r"--code\s+(\w+)", (await eve.see("--code")).text)[1]
    assert (await run(hall, "replay 1 --cast")).status == 1
    assert (await run(hall, f"replay 1 --cast --code {code}")).status == 0
    eve.command("replay 1")
    await eve.see("replay 1 ·")


async def test_a_lone_escape_leaves_no_game(hall):
    visitor = await Visitor(hall, "maze keep").see("steps 0")
    visitor.press("f", "\x1b")
    await visitor.see("q leaves the game", "steps 1")


async def test_a_ghost_runs_ahead_in_the_maze(hall):
    assert b"Nobody has" in (await Visitor(hall, "maze --ghost record").ended()).raw
    await finished(hall, keys="f" + "lr" * 60 + WAY[1:], user="zed", key="zed")
    visitor = await Visitor(hall, "maze").see("steps 0")
    visitor.press("g")
    await visitor.see("Race the ghost of zed", "(Z)")
    visitor.press("l", "r")
    await visitor.see("·····")
    own = await Visitor(hall, "maze --ghost mine", key="zed").see("(Z)")
    own.press("g")
    await own.until(lambda: "(Z)" not in own.text)


async def test_a_guest_resumes_with_the_code_and_a_key_with_none(hall):
    guest = await Visitor(hall, "maze keep").see("resume ")
    keyed = await Visitor(hall, "maze keep", key="ada").see("steps 0")
    assert "resume" not in keyed.text
    code = re.search(r"resume (\w+)", guest.text)[1]
    for visitor in (guest, keyed):
        visitor.press("ffr")
        visitor.drop()
    await hall.tasks.finish(10)
    await Visitor(hall, f"resume {code.lower()}").see("steps 2", "facing east")
    home = await Visitor(hall, key="ada").see("keep is waiting")
    home.command("resume")
    await home.see("steps 2", "facing east")
    assert b"No game is waiting" in (await Visitor(hall, f"resume {code}").ended()).raw


async def test_a_game_is_taken_from_a_connection_that_is_frozen(hall):
    frozen = await Visitor(hall, "maze random").see("resume ")
    frozen.press("r")
    await hall.tasks.finish(10)
    facing = re.search(r"facing \w+", frozen.text)[0]
    await Visitor(hall, re.search(r"resume \w+", frozen.text)[0]).see(facing, "random")
    await frozen.see("newer connection")


async def test_a_solo_game_can_be_watched_unless_its_player_says_no(hall):
    ada = await Visitor(hall, "maze keep", user="ada").see("resume ")
    code = re.search(r"resume (\w+)", ada.text)[1]
    fan = await Visitor(hall, "watch ADA").see("watching ada", "Steps 0")
    ada.press("f")
    await fan.see("Steps 1, par 83. (9,14) north")
    await ada.see("watched")
    assert code not in fan.output + (await run(hall, "who --json")).output
    ada.command("settings watchers off")
    await fan.see("prefers not to be watched", "Quick match")
    assert "prefers not to be watched" in (await Visitor(hall, "watch ada").ended()).output


@pytest.mark.parametrize("size", [(80, 24), (40, 25)])
async def test_all_of_a_route_that_is_taller_than_the_window_can_be_scrolled_to(hall, size):
    shaft = b"###\n#p#\n" + b"# #\n" * 60 + b"#>#\n###\n"
    assert (await run(hall, "upload shaft", shaft, admin=True)).status == 0
    visitor = await finished(hall, "dungeon shaft", "d" * 61, size=size)
    await visitor.see("m map")
    visitor.press("m")
    await visitor.see("your route", "↑↓←→ scroll")
    assert visitor.shows(["#•#", "#p#", "###"]) and not visitor.shows(["###", "#•#"])
    visitor.press(*["up"] * 5)
    await visitor.until(lambda: visitor.shows(["###", "#•#", "#•#"]))
    assert "#p#" not in visitor.text
    visitor.press("q")
    await visitor.see("You reached the goal!")
