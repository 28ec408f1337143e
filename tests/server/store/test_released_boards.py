"""A board of schema 4 belonged to a digest, so it showed under any name that a file was given."""

import shutil
from contextlib import closing

import pytest

from mazehall.maps import bundled, formats
from mazehall.server.store import Store, released_boards, scores
from mazehall.server.store.runs import Participant
from tests.server.store.helpers import dump, guest, solo
from tests.server.store.test_migrations import RELEASED
from tests.visitors import data_of, key_of

MAP = formats.read(bundled.source("first-steps")).map


@pytest.fixture
def released(url, tmp_path, request):
    """The URL, if any, of the released hall's database."""
    if url:
        script = RELEASED.with_name("postgresql.sql").read_text()
        request.getfixturevalue("postgres").execute(script, url)
    else:
        (tmp_path / "data").mkdir()
        shutil.copy(RELEASED, tmp_path / "data")
    return url


async def test_a_renamed_file_has_its_boards_after_the_upgrade(released, open_hall, tmp_path):
    Store.open(tmp_path / "data", released).close()  # upgraded by a command that knows no folder
    (folder := tmp_path / "maps").mkdir()
    (folder / "new.txt").write_text(formats.write(MAP), "utf-8")
    hall = await open_hall(maps=folder, database_url=released)
    assert await data_of(hall, "scores new --first-person")
    for view in ("--first-person", "--above"):
        former = await data_of(hall, f"scores first-steps {view}")
        expected = [row | {"map": "new"} for row in former]
        assert await data_of(hall, f"scores new {view}") == expected


def test_a_name_inherits_only_released_bests_and_keeps_better_ones(released, tmp_path):
    with closing(Store.open(tmp_path / "data", released)) as store:

        def times(name):
            return {s.name: s.ms for s in store.call(scores.board, name, MAP, "maze", 9)}

        old, ada = times("first-steps"), Participant("ada", key_of("ada"))
        solo(store, guest("later"), 1, map=MAP, map_name="first-steps")
        solo(store, ada, 1, map=MAP, map_name="fast")
        solo(store, ada, 10**6, map=MAP, map_name="slow")
        files = [("fast", MAP.digest), ("slow", MAP.digest)]
        store.call(released_boards.inherit, files)
        assert (times("fast"), times("slow")) == (old | {"ada": 1}, old)
        before = dump(store)
        store.call(released_boards.inherit, files)
        assert dump(store) == before
