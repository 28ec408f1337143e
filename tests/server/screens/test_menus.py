import pytest

from mazehall.server.commands import table
from mazehall.server.screens.home import Home
from mazehall.server.services.maps.map_index import MapIndex
from tests.server.screens.tour import choose, reach
from tests.visitors import Visitor, run

LEADS_TO = {
    "Campaign": "The Doorstep",
    "Daily maze": "midnight UTC",
    "Quick match": "Invite",
    "Lobbies": "New private lobby",
    "Maze": "choose a maze",
    "Dungeon": "choose a dungeon",
    "Steiner chain": "circles",
    "More/All maps": "choose a map",
    "More/All levels": "The Gatehouse",
    "More/Scores": "Wins: tag",
    "More/Who is here": "in the hall",
    "More/Resume": "Resume code:",
    "More/Settings": "Glyphs",
    "More/Help": "Commands:",
}


@pytest.mark.parametrize("path", LEADS_TO)
async def test_everything_is_reachable_with_the_arrow_keys(hall, path):
    visitor = await Visitor(hall).see("Quit")
    await choose(visitor, *path.split("/"))
    await visitor.until(lambda: not isinstance(visitor.session.focus.screen, Home))
    await visitor.see(LEADS_TO[path])


async def test_the_picker_pages_and_searches_thousands_of_maps(hall):
    entry = hall.catalogue.entries["keep"]
    many = {f"m{n:04}": entry._replace(name=f"m{n:04}", source="uploaded") for n in range(2000)}
    hall.catalogue.index = MapIndex(hall.catalogue.files, many)
    hall.catalogue.entries.update(many)
    visitor = await Visitor(hall).see("Quit")
    await choose(visitor, "Maze")
    await visitor.see("of 2,015")  # a page is as long as the one last drawn
    visitor.press("right", "right")
    await visitor.see("of 2,015", "m0039")
    visitor.press("s", "M199", "down")
    await visitor.see("› m1991", "m1999")
    visitor.press("enter")
    await visitor.see("m1991 · The Keep", "steps 0")


async def test_the_command_line_can_be_edited_and_cancelled(hall):
    visitor = await Visitor(hall).see("Quit")
    visitor.press(
        "/", "wrong", "\x15", "mzee sample", *["left"] * 7, "backspace", "left", "left", "a"
    )
    await visitor.see("/maze sample")
    visitor.press("escape")
    await visitor.see("/ command")
    visitor.press("/", "x" * 5000)
    await visitor.until(
        lambda: visitor.session.focus.prompt and len(visitor.session.focus.prompt.text) == 200
    )


@pytest.mark.parametrize(
    "line", ["frobnicate", "maze a b", "lobby --mode chess", "replay x", "name"]
)
async def test_a_bad_command_gets_its_usage(hall, line):
    done = await run(hall, line)
    assert done.status == 2 and b"Usage: " in done.errors
    visitor = await Visitor(hall).see("Quit")
    visitor.command(line)
    await visitor.see("Usage: ")


@pytest.mark.parametrize(
    "line", ["{}", "maze {}", "help {}", "who {}", "watch {}", "lobby x1 --{}", "resume {}"]
)
async def test_what_was_typed_comes_back_as_text(hall, line):
    done = await run(hall, line.format("\x1b]0;x\x07\x9b2J\u202e"))
    assert done.status and done.errors.decode().replace("\n", "").isprintable()


async def test_help_lists_every_command_that_the_caller_may_use(hall):
    for admin in (False, True):
        text = (await run(hall, "", admin=admin)).output
        assert all(f"\n  {entry.name} " in text for entry in table.PLAYERS)
        assert all((f"\n  {entry.name} " in text) == admin for entry in table.ADMINS)
    assert "--ghost" in (await run(hall, "MAZE --help")).output


async def test_settings_change_the_screen_at_once_and_stay_with_a_key(hall):
    visitor = await Visitor(hall, "settings", key="ada").see("▓▓░░")
    visitor.press("down", "left")
    await visitor.see("XX++", "< ascii >")
    visitor.press("q")
    await hall.tasks.finish(10)
    await Visitor(hall, key="ada").see("M  A  Z  E")
    assert "glyphs ascii" in (await run(hall, "settings", key="ada")).output
    assert (await run(hall, "settings glyphs ascii")).status == 1


async def test_a_map_can_be_read_from_the_command_line_of_a_screen(hall):
    visitor = await Visitor(hall).see("Quit")
    visitor.command("download sample")
    await visitor.see("WN.. .N.. .N.. .N.. .N.E")


async def test_a_notice_stays_with_the_screen_that_it_was_about(hall):
    visitor = await Visitor(hall, "maze").see("steps 0")
    visitor.press("g")
    await visitor.see("no ghost")
    visitor.command("maps")
    await visitor.see("MAZEHALL  maps")
    assert not visitor.session.notices.waiting


async def test_a_listing_cuts_its_last_column_or_leaves_it_out(hall):
    visitor = await Visitor(hall).see("Quit")
    visitor.command("maps")
    await visitor.see("Title", "The Ruins: Walk Out", "…")
    visitor.resize(40, 20)
    await visitor.until(lambda: "Source" in visitor.text and "Title" not in visitor.text)


async def test_a_deep_stack_of_screens_never_costs_the_game_on_top(hall):
    visitor = await Visitor(hall).see("Quit")
    visitor.press("/maps\r" * 9, "/maze\r", "f?q")
    await visitor.see("steps 1")
    assert len(visitor.session.screens) <= 8


async def test_a_menu_stands_in_the_middle_of_a_large_window(hall):
    visitor = await Visitor(hall, "settings", size=(200, 55)).see("Watchers")
    (row,) = [number for number, line in enumerate(visitor.lines) if "› Name" in line]
    assert 15 < row < 30 and 55 < visitor.lines[row].index("›") < 70


async def test_hints_leave_out_keys_that_would_do_nothing(hall):
    visitor = await reach(hall, "level list")
    await visitor.see("←→ page")
    visitor.resize(120, 40)
    await visitor.see("The Long Way Round", "↑↓ choose  Enter play  s scores")
    visitor.press("/scores descent\r")
    await visitor.see("Nobody has", "q back")
    assert "choose" not in visitor.text


@pytest.mark.parametrize(
    ("name", "keys", "hint"), [("replay", "", "play"), ("steiner", " ", "turn")]
)
async def test_the_hint_for_space_follows_a_pause(hall, name, keys, hint):
    visitor = await reach(hall, name)
    visitor.press(keys)
    await visitor.see("paused", f"Space {hint}")
    visitor.press(" ")
    await visitor.see("Space pause")
