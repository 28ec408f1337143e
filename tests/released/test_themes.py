"""A map that takes a theme or a view keeps the boards, replays and ghosts of the release."""

import json
import shutil
from pathlib import Path

import pytest

from mazehall.maps import bundled
from tests.data_folder import add_rsa_key
from tests.routes import solution
from tests.visitors import Visitor, data_of, run

FOLDER = Path(__file__).parent
LISTINGS = json.loads((FOLDER / "answers.json").read_text())["listings"]


@pytest.fixture
async def hall(open_hall, tmp_path):
    for folder in ("data", "maps"):
        (tmp_path / folder).mkdir()
    shutil.copy(FOLDER / "mazehall.db", tmp_path / "data")
    add_rsa_key(tmp_path / "data")
    (tmp_path / "maps" / "copy.txt").write_bytes(
        b"theme: foundry\nview: first-person\n" + bundled.source("first-steps")
    )
    return await open_hall(maps=tmp_path / "maps")


async def loaded(hall, name):
    return await hall.catalogue.load(hall.catalogue.files[name].digest)


@pytest.mark.parametrize(("name", "theme"), [("cellar", "cave"), ("library", "library")])
async def test_a_bundled_map_keeps_its_board_and_replays(hall, name, theme):
    assert (await loaded(hall, name)).theme == theme
    board = LISTINGS[f"scores {name}"]
    assert await data_of(hall, f"scores {name}") == board
    assert (await run(hall, f"replay {board[0]['run_id']} --cast")).status == 0


async def test_so_does_a_host_s_own_file(hall):
    board = LISTINGS["scores first-steps"]
    assert await data_of(hall, "scores copy") == [row | {"map": "copy"} for row in board]


async def test_a_player_races_their_old_ghost(hall):
    bob = await Visitor(hall, "maze library --ghost mine", key="bob").see("steps 0")
    bob.press(solution(await loaded(hall, "library")))
    await bob.see("Against the ghost of bob: level.")


async def test_a_player_betters_their_old_time(hall):
    ada = await Visitor(hall, "maze copy", key="ada").see("steps 0")
    ada.press(solution(await loaded(hall, "copy")))
    await ada.see("down from 0:02.45")
