import pytest

from mazehall.maps import bundled, formats
from mazehall.server.runtime.errors import StoreError
from mazehall.server.store import maps, moderation
from tests.maps.furnished import CISTERN
from tests.uploaders import BAD, CAUSE, GOOD, LONGER
from tests.visitors import Visitor, data_of, key_of, run


async def answer(hall, command, stdin=b"", status=0):
    done = await run(hall, command, stdin, admin=True)
    assert done.status == status, done.errors
    return (done.errors if status else done.raw).decode()


async def in_use(hall, name="crypt"):
    return bytes((await run(hall, f"download {name}")).raw)


async def test_a_taken_name_needs_replace_and_says_so_before_reading(hall):
    await answer(hall, "upload Crypt", GOOD)
    waiting = await Visitor(hall, "upload crypt", interactive=False, admin=True).ended()
    assert (waiting.status, b"--replace" in waiting.errors) == (1, True)
    assert CAUSE in await answer(hall, "upload crypt --replace", BAD, 1)
    assert await in_use(hall) == GOOD
    assert "version 2" in await answer(hall, "upload crypt --replace", LONGER)
    assert await in_use(hall) == LONGER


@pytest.mark.parametrize(
    ("name", "status", "cause"),
    [
        ("random", 1, "kept for generated maps"),
        ("KEEP", 1, "belongs to a bundled map"),
        ("../crypt.txt", 2, "Try crypt."),
        ("x" * 41, 2, "up to 40"),
    ],
)
async def test_names_that_are_refused(hall, name, status, cause):
    assert cause in await answer(hall, f"upload {name} --replace", GOOD, status)


async def test_upload_wants_no_terminal(hall):
    assert "no -t" in (await Visitor(hall, "upload crypt", admin=True).ended()).output


@pytest.mark.parametrize(
    "command", ["upload new", "remove crypt", "restore crypt", "versions crypt"]
)
async def test_players_change_nothing(hall, command):
    await answer(hall, "upload crypt", GOOD)
    done = await run(hall, command, GOOD, key="admin")
    assert (done.status, b"is for admins" in done.errors) == (1, True)


async def test_removing_and_restoring_lose_no_version(hall):
    await answer(hall, "upload crypt", GOOD)
    assert "no earlier one" in await answer(hall, "restore crypt", status=1)
    await answer(hall, "upload crypt --replace", LONGER)
    await answer(hall, "remove crypt")
    assert await in_use(hall) == b""
    assert "no uploaded map" in await answer(hall, "remove crypt", status=1)
    assert await answer(hall, "restore crypt") == "Restored crypt, version 2.\n"
    assert await answer(hall, "restore crypt") == "Restored crypt, version 1.\n"
    assert await in_use(hall) == GOOD
    assert "1 (in use)" in await answer(hall, "versions crypt")
    assert "version 3. It replaces version 1," in await answer(hall, "upload crypt --replace", GOOD)
    assert "Its latest is 3" in await answer(hall, "restore crypt 4", status=1)
    await answer(hall, "restore crypt 2")
    assert await in_use(hall) == LONGER
    versions = await data_of(hall, "versions crypt", admin=True)
    assert [(v["version"], v["par"]) for v in versions] == [(1, 2), (2, 3), (3, 2)]
    assert {v["by"] for v in versions} == {key_of("admin")}


async def test_only_uploads_have_versions(hall):
    assert "is bundled" in await answer(hall, "remove keep", status=1)
    for command in ("restore keep", "versions keep"):
        assert "was ever uploaded" in await answer(hall, command, status=1)


async def test_a_game_keeps_the_version_that_it_began_with(hall):
    await answer(hall, "upload crypt", LONGER)
    player = await Visitor(hall, "dungeon crypt --ascii").see("#p  >#")
    await answer(hall, "upload crypt --replace", GOOD)
    await answer(hall, "remove crypt")
    player.press("r")
    await player.see("# p >#")
    player.press("x")
    await player.see("#p  >#")


async def test_a_failure_in_the_store_keeps_no_part_of_an_upload(hall, monkeypatch):
    def fail(*_):
        raise StoreError("full")

    monkeypatch.setattr(moderation, "log", fail)
    assert "nothing was changed" in await answer(hall, "upload crypt", GOOD, 1)
    assert hall.store.call(maps.versions, "crypt") == []


async def test_a_download_uploads_to_an_equal_map(hall):
    for name in ("keep", "ruins"):
        await answer(hall, f"upload {name}-2", await in_use(hall, name))
    listed = {entry["name"]: entry for entry in await data_of(hall, "maps")}
    assert list(listed) == [*bundled.NAMES, "keep-2", "ruins-2"]
    for name in ("keep", "ruins"):
        assert listed[f"{name}-2"] == listed[name] | {"name": f"{name}-2", "source": "uploaded"}


async def test_the_report_warns_of_a_trap(hall):
    report = await answer(hall, "upload pit", b"start: 2,1\ngoal: 1,1\nWNS. .NS. WNSE\n")
    assert "warning: a trap at (3,1)" in report


async def test_an_uploads_options_settle_what_its_file_leaves_open(hall):
    grid = b"0 0 1\n1 0 1\n1 0 0\n"
    assert b"--wall" in (await run(hall, "upload grid", grid, admin=True)).errors
    done = await run(hall, "upload grid --wall 1 --start 1,1 --goal 3,3", grid, admin=True)
    assert "par 4" in done.output


async def test_a_map_with_things_is_stored_and_downloaded_whole(hall):
    report = await answer(hall, "upload crypt --route", CISTERN.encode())
    assert "2 floors" in report and "route: rrldrull" in report
    map = formats.read(CISTERN.encode()).map
    assert formats.read(await in_use(hall)).map == map == hall.store.call(maps.load, map.digest)
