"""Things and floors, as a solo player, a script and an onlooker meet them."""

import json
import re
from dataclasses import replace

import pytest

from mazehall.games.engine.moves import View
from mazehall.games.engine.snapshot import Actor
from mazehall.games.perception.bearing import goal_bearing
from mazehall.maps.geometry import Direction
from mazehall.maps.search.trapped import trap_table
from mazehall.maps.things import NOTHING
from mazehall.server.services import traps
from mazehall.server.terminal.profile import DisplayMode, Profile
from tests.maps.furnished import CISTERN, furnished, moved, source
from tests.routes import solution
from tests.server.screens.tour import choose, frame_of, pictures
from tests.visitors import Visitor, run

WORDS = [f"w{n:03}" for n in range(40)]
SIGN = f"thing: S sign {' '.join(WORDS)}.\n"  # of 200 characters
WIDE_SIGN = f"thing: S sign {'迷' * 199}路\n"
TALL = "\n".join(["pSa*d", *["....."] * 28, "..S.."])
MAPS = {
    "cistern": CISTERN,
    "vault": source("?pa*Ad.o\n####...#", ">....u#.\n########", headers="title: Vault\n"),
    "sign": source(TALL, ">", headers=SIGN),
    "wide-sign": source(TALL, ">", headers=WIDE_SIGN),
    "cave": source("########\n#tp...>#\n########", headers="dark: yes\n"),
    "one-way": "+---+---+---+\n|   < p   > |\n+---+---+---+\n",
    "twins": source("p??>OO@@", headers="thing: @ portal\n"),
    "braces": source("pS>", headers="thing: S sign {name} %s\n"),
}


@pytest.fixture
async def hall(open_hall, tmp_path):
    (folder := tmp_path / "maps").mkdir()
    for name, text in MAPS.items():
        (folder / f"{name}.txt").write_text(text)
    return await open_hall(maps=folder)


async def test_the_screen_shows_holdings_and_what_happened(hall):
    ada = await Visitor(hall, "play vault", key="ada").see("floor 1/2   keys none   gems 0/1")
    await ada.see("r red key", "● pit")
    for keys, words in (
        ("r", "You take the red key."),
        ("r", "floor 1/2   keys red   gems 1/1"),
        ("rr", "You go down to floor 2."),
        ("lllll", "Gems 1 of 1."),
    ):
        ada.press(keys)
        await ada.see(words)
    await ada.see("floor 1   floor 2", "?•r✓R▽.●")


async def test_the_help_explains_this_maps_things_and_repeats_its_signs(hall):
    ada = await Visitor(hall, "play vault", size=(80, 40)).see("floor 1/2")
    ada.press("l?")
    await ada.see("R         A red lock: it stops you", "1   Mind the Gap")
    assert "lever" not in ada.text


@pytest.mark.parametrize("size", [(40, 20), (40, 25), (80, 24), (200, 60)])
@pytest.mark.parametrize(
    ("command", "keys"), [("maze", "rf"), ("maze", "vrf"), ("dungeon", "r"), ("play", "r")]
)
async def test_a_long_sign_is_shown_whole_and_then_the_holdings(hall, size, command, keys):
    ada = await Visitor(hall, f"{command} sign", size=size).see("?")
    ada.press(keys)
    await ada.see(*WORDS, "1/2", "0/1")
    *_, (_, top, banner) = frame = frame_of(ada)
    for _, y, art in frame:
        assert art not in pictures(ada) or not (y < top + banner.height and top < y + art.height)
    ada.press(keys[-1])
    await ada.see("You take the")
    assert WORDS[-1] not in ada.text


async def test_a_sign_of_wide_characters_fits_and_leaves_the_player_in_view(hall):
    ada = await Visitor(hall, "dungeon wide-sign", size=(40, 20)).see("floor 1/2")
    for keys in ("r", "d" * 29 + "r"):
        ada.press(keys)
        await ada.see(f"Steps {len(keys) + (len(keys) > 1)},", "路")
        assert ada.text.count("迷") == 199
        assert re.search(r"\.p|pr", ada.text)


async def test_a_sign_stays_until_its_cell_is_left(hall):
    ada = await Visitor(hall, "maze vault", user="ada", key="ada").see("steps 0")
    bob = await Visitor(hall, "watch ada").see("Steps 0")
    for keys, words in (("lf", "west"), ("r", "north"), ("f", "A wall stops you.")):
        ada.press(keys)
        await ada.see(words, "Mind the Gap")
    await bob.see("north", "Mind the Gap")
    ada.press("rf")
    await ada.see("steps 2")
    assert "Mind the Gap" not in ada.text


async def test_the_help_begins_with_every_sign_read_and_has_one_line_for_portals(hall):
    ada = await Visitor(hall, "play twins", size=(80, 40)).see("Steps 0", "1-2 portal")
    ada.press("rrl?")
    await ada.see("1   Mind the Gap", "2   Mind the Gap", "1-2       A portal")
    assert ada.text.count("Mind") == 2 and ada.text.count("portal") == 1
    assert ada.text.index("Mind") < ada.text.index("Keys:")


async def test_a_sign_stays_text(hall):
    assert "says: {name} %s\n" in (await run(hall, "dungeon braces", b"r")).output
    ada = await Visitor(hall, "play braces").see("Steps 0")
    ada.press("r")
    await ada.see("The sign says: {name} %s")


@pytest.mark.parametrize("quick", [0, traps.MAX_QUICK_STATES])
@pytest.mark.parametrize(("name", "keys"), [("vault", "rrrdrrur"), ("one-way", "l")])
async def test_a_trapped_player_is_told_and_can_restart(hall, monkeypatch, quick, name, keys):
    monkeypatch.setattr(traps, "MAX_QUICK_STATES", quick)
    ada = await Visitor(hall, f"dungeon {name}").see("Steps 0")
    play = ada.session.game.play
    await ada.until(lambda: not play.needs_traps)
    ada.press(keys[:-1])
    await ada.see(f"Steps {len(keys) - 1}")
    assert "trapped" not in ada.text
    ada.press(keys[-1])
    await ada.see("You are trapped! x restarts.")
    ada.press("x")
    await ada.see("Steps 0")
    assert "trapped" not in ada.text
    bob = await Visitor(hall, f"maze {name}").see("steps 0")
    assert bob.session.game.play._traps is play._traps


def test_whether_a_cell_is_a_trap_depends_on_what_is_held():
    map = furnished("apo.", "#..A\n###>")
    table = trap_table(map)
    for keys, trapped in (("r", True), ("lrr", False)):
        position, held, *_ = moved(map, keys)
        assert table.is_trapped(position, held) is trapped
    assert not table.is_trapped(map.start_position, NOTHING)


async def test_line_and_described_modes_tell_all_that_a_line_of_moves_met(hall):
    mud = await Visitor(hall, "play vault", profile=Profile(mode=DisplayMode.LINE)).hear("?pr◆R▽")
    mud.press("rrrr\r")
    await mud.hear("red key. You take a gem. Your key opens the red lock. You go down to floor 2.")
    await mud.hear("Floor 2 of 2. Keys held: red. Gems 1 of 1.")
    reader = Visitor(hall, "play vault", profile=Profile(mode=DisplayMode.DESCRIBED))
    await reader.hear("A red key is one cell east.")
    reader.press("r")
    await reader.hear("Keys held: red.")


async def test_piped_play_names_the_glyphs_and_tells_what_happened(hall):
    first, *_, last = (await run(hall, "dungeon vault", b"rrrdrrur")).output.split("move?\n")[:-1]
    assert first.startswith(
        "?pr$Rd.o\n####...#\nThings: r is a red key, R is a red lock, d is a stair down"
    )
    assert last.splitlines()[:-1] == [
        ">....u#p",
        "########",
        "You fall down a pit, to floor 2.",
        "Floor 2 of 2. Keys held: red. Gems 1 of 1.",
        "You are trapped! x restarts.",
    ]
    assert "trapped" not in (await run(hall, "dungeon one-way", b"l")).output


@pytest.mark.parametrize("view", View)
async def test_a_route_of_par_steps_finishes_in_a_pipe(hall, view):
    map = await hall.catalogue.load(hall.catalogue.files["cistern"].digest)
    done = await run(hall, f"{view} cistern", solution(map, view).encode())
    assert "8 steps, par 8" in done.output


async def test_a_dark_map_is_dark_in_a_pipe_in_the_picker_and_for_a_watcher(hall):
    lines = (await run(hall, "dungeon cave", b"l")).output.splitlines()
    assert lines[:3] == ["#####   ", "#ip..   ", "#####   "]
    assert "#p ...>#" in lines
    ada = await Visitor(hall, "play cave", user="ada", key="ada").see("#ip..", "dark")
    bob = await Visitor(hall, "watch ada").see("#ip..")
    cy = Visitor(hall)
    await choose(cy, "Dungeon")
    cy.press("scave")
    await cy.see("#ip..")
    assert not any(".>#" in one.text for one in (ada, bob, cy))
    ada.press("l")
    await bob.see("#p ...>#", "They take the torch.")


async def test_a_run_resumes_and_replays_and_its_ghost_keeps_to_its_floor(hall):
    ada = await Visitor(hall, "play vault", user="ada", key="ada").see("Steps 0")
    ada.press("rrrr")
    await ada.see("floor 2/2")
    ada.drop()
    ada = await Visitor(hall, "resume", key="ada").see("floor 2/2   keys red", "You go down")
    ada.press("lllll")
    await ada.see("Saved as replay 1")
    cast = (await run(hall, "replay 1 --cast")).output.splitlines()
    assert "They go down to floor 2." in "".join(json.loads(line)[2] for line in cast[1:])

    bob = await Visitor(hall, "play vault --ghost record").see("Steps 0")
    play = bob.session.game.play
    for steps, cells in ((1, [(3, 1)]), (3, [])):
        for _ in range(steps):
            play.ghost.replay.step()
        play.move_ghost()
        assert [figure.cell for figure in play.attempt.walk.sight.figures] == cells


@pytest.mark.parametrize("command", ["maze random", "dungeon random", "play"])
async def test_a_random_map_may_have_things(hall, command):
    ada = await Visitor(hall, f"{command} --things --seed 3").see("--seed 3 --things", "keys none")
    walk = ada.session.game.play.attempt.walk
    ada.press(solution(walk.map, walk.view))
    await ada.see("a perfect run")
    assert (await run(hall, "maze keep --things")).status == 2


async def test_a_menu_offers_a_random_map_with_things(hall):
    await choose(ada := Visitor(hall), "Maze", "Random, with things")
    await ada.see("keys none")


@pytest.mark.parametrize(
    ("cell", "facing", "floor", "words"),
    [
        ((1, 1), "east", 2, "ahead-right"),
        ((1, 3), "north", 2, "to your right"),
        ((3, 1), "north", 1, "behind, on floor 2"),
        ((3, 3), "west", 1, "below, on floor 2"),
    ],
)
def test_a_bearing_is_from_the_way_that_the_player_faces(cell, facing, floor, words):
    map = furnished("pd.\n...\n...", "...\n...\n..>")
    actor = Actor.at_start(replace(map, start=cell, facing=Direction[facing.upper()]))
    assert goal_bearing(map, actor._replace(floor=floor)).words == words
