"""A map that takes a theme or a view keeps the boards, replays and ghosts of the release."""

import json
import re
import shutil
from pathlib import Path

import pytest

from mazehall.maps import bundled
from tests.routes import solution
from tests.visitors import Visitor, data_of, run

FOLDER = Path(__file__).parent
LISTINGS = json.loads((FOLDER / "answers.json").read_text())["listings"]


@pytest.fixture
async def hall(open_hall, tmp_path, monkeypatch):
    def themed(name, source=bundled.source):
        return b"theme: foundry\nview: first-person\n" + re.sub(
            rb"(?m)^(theme|view):.*\n", b"", source(name)
        )

    monkeypatch.setattr(bundled, "source", themed)
    for folder in ("data", "maps"):
        (tmp_path / folder).mkdir()
    shutil.copy(FOLDER / "mazehall.db", tmp_path / "data")
    (tmp_path / "maps" / "copy.txt").write_bytes(themed("first-steps"))
    return await open_hall(maps=tmp_path / "maps")


async def test_boards_and_replays_stay(hall):
    board = LISTINGS["scores first-steps"]
    assert await data_of(hall, "scores first-steps") == board
    assert await data_of(hall, "scores copy") == [row | {"map": "copy"} for row in board]
    assert (await run(hall, f"replay {board[0]['run_id']} --cast")).status == 0


async def test_a_player_races_their_old_ghost_and_betters_their_old_time(hall):
    map = await hall.catalogue.load(hall.catalogue.files["first-steps"].digest)
    assert map.theme == "foundry"
    ada = await Visitor(hall, "maze first-steps --ghost mine", key="ada").see("steps 0")
    ada.press(solution(map))
    await ada.see("down from 0:02.45")
