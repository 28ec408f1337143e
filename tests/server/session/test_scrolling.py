"""Line mode and described mode."""

from mazehall.server.terminal.profile import PLAIN_TEXT
from tests.examples import maze_views
from tests.routes import solution
from tests.server.screens.tour import FIRST_STEPS
from tests.visitors import Visitor, run


def type_line(visitor, line):
    visitor.raw.clear()
    visitor.press(line, "enter")


async def test_a_game_by_numbers_and_lines_with_no_escape_codes(hall):
    mud = await Visitor(hall, profile=PLAIN_TEXT).hear("5. Maze")
    type_line(mud, "5")
    await mud.hear("2. Random")
    type_line(mud, "sample")
    await mud.hear("\n".join(maze_views()[1, 1, "north"]))
    type_line(mud, "Right")
    await mud.hear("\n".join(maze_views()[1, 1, "east"]))
    type_line(mud, "hello")
    await mud.hear("Keys: f b l r move")
    type_line(mud, "/maze first-steps")
    await mud.hear("par 11")
    type_line(mud, solution(FIRST_STEPS))
    await mud.hear("11 steps, par 11")
    assert mud.raw.isascii() and b"\x1b" not in mud.raw


async def test_a_bump_is_answered_each_time(hall):
    mud = await Visitor(hall, "maze sample", profile=PLAIN_TEXT).hear("[Q]uit?")
    for _ in range(2):
        type_line(mud, "f")
        await mud.hear("A wall stops you.")


async def test_typing_is_echoed_and_can_be_corrected(hall):
    mud = await Visitor(hall, profile=PLAIN_TEXT).hear("5. Maze")
    mud.raw.clear()
    mud.press("/whp", "backspace", "o", "enter")
    await mud.hear("in the hall")
    assert mud.output.startswith("/whp\b \bo\n")


async def test_a_lobby_in_line_mode(hall):
    ada = await Visitor(hall, "lobby x1 --map first-steps --bots off", user="ada").see("Invite")
    ada.press("w")
    mud = await Visitor(hall, "lobby x1", user="mud", profile=PLAIN_TEXT).hear("Here: ada")
    type_line(mud, "t good luck")
    type_line(mud, "/say -- you too")
    await ada.see("mud (guest): good luck", "you too")
    ada.press("t", "thanks", "enter", "r")
    await mud.hear("ada (guest): thanks")
    type_line(mud, "r")
    await mud.hear("Find the goal!")
    type_line(mud, solution(FIRST_STEPS))
    await ada.see("mud reached the goal.")


async def test_described_mode_speaks_at_each_key(hall):
    await run(hall, "settings mode described", key="ada")
    ada = await Visitor(hall, key="ada").hear("Campaign 24 puzzles, 1 of 11.")
    ada.raw.clear()
    ada.press("down")
    await ada.hear("\n")
    assert ada.output == "Daily maze one try, every day, 2 of 11.\n"
    ada.command("maze sample")
    await ada.hear("Wall ahead. Wall left. Passage right.")
    ada.raw.clear()
    ada.press("r")
    await ada.hear("\n")
    assert ada.output == "Passage ahead. Wall left. Passage right.\n"


async def test_described_mode_tells_who_is_near_in_a_lobby(hall):
    await run(hall, "settings mode described", key="bob")
    ada = await Visitor(hall, "lobby x1 --map first-steps --bots off", user="ada").see("Invite")
    ada.press("w")
    bob = Visitor(hall, "lobby x1", key="bob")
    await bob.hear("Here: ada")
    bob.press("r")
    ada.press("r")
    await ada.see("Find the goal!")
    await bob.hear("ada is here with you.")
    bob.press("f")
    await bob.hear("ada is one step behind you.")
