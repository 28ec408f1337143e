import asyncio
import logging
import weakref

from mazehall.games.perception.line_of_sight import visible
from mazehall.maps import bundled, campaign, formats
from mazehall.server.runtime.errors import StoreError
from mazehall.server.services.maps.map_index import MapIndex
from mazehall.server.store import maps
from tests.server.screens.tour import choose
from tests.uploaders import BAD, CAUSE, GOOD, LONGER
from tests.visitors import Visitor, data_of, run

MAP = formats.read(GOOD).map


def add(connection, *names):
    for name in names:
        maps.add(connection, name, MAP, "dungeon", "", 0, replace=True)


def counting(monkeypatch, query):
    calls, real = [], getattr(maps, query)
    monkeypatch.setattr(maps, query, lambda *words: (calls.append(words), real(*words))[1])
    return calls


async def test_a_folder_offers_its_good_files_and_logs_the_rest(open_hall, tmp_path, caplog):
    caplog.set_level(logging.INFO, "mazehall")
    (folder := tmp_path / "maps" / "inner").mkdir(parents=True)
    files = {"My Maze.txt": GOOD, "x.a": BAD, "x.b": GOOD, "x.c": LONGER, "keep.txt": GOOD}
    files |= dict.fromkeys(["random.txt", "迷路.txt", ".hidden", "inner/deep.txt"], GOOD)
    for name, data in files.items():
        (folder.parent / name).write_bytes(data)
    hall = await open_hall(maps=folder.parent)
    offered = {e["name"]: e["par"] for e in await data_of(hall, "maps") if e["source"] == "folder"}
    assert offered == {"my-maze": 2, "x": 2, "keep": 2}
    assert caplog.text.count("map-skipped") == 4
    for cause in (CAUSE, "taken by x.b", "taken by generated maps", "no ASCII letter"):
        assert cause in caplog.text
    assert b"--maps folder" in (await run(hall, "upload x --replace", GOOD, admin=True)).errors
    assert b"--maps folder" in (await run(hall, "remove x", admin=True)).errors


async def test_an_upload_outranks_a_file_that_came_later(hall, open_hall, tmp_path):
    hall.store.call(add, "crypt")
    (folder := tmp_path / "maps").mkdir()
    (folder / "crypt.txt").write_bytes(LONGER)
    later = await open_hall(maps=folder)
    assert (await run(later, "download crypt")).raw == GOOD
    await run(later, "remove crypt", admin=True)
    assert (await run(later, "download crypt")).raw == LONGER


async def test_hundreds_of_uploads_are_listed_and_found(hall):
    hall.store.call(add, *(f"maze-{n}" for n in range(300)))
    assert (await run(hall, "download MAZE-299")).raw == GOOD
    assert len((await run(hall, "maps")).output.splitlines()) == 1 + len(bundled.NAMES) + 300
    assert b"Did you mean knossos?" in (await run(hall, "download knosos")).errors


async def test_a_crowd_shares_one_reading_of_the_list_and_of_a_map(hall, monkeypatch):
    hall.store.call(add, "crypt")
    listings, loads = counting(monkeypatch, "changes"), counting(monkeypatch, "load")
    await asyncio.gather(*(hall.catalogue.refresh() for _ in range(50)))
    copies = await asyncio.gather(*(hall.catalogue.load(MAP.digest) for _ in range(50)))
    assert (len(listings), len(loads), len(set(map(id, copies)))) == (2, 1, 1)


async def test_the_list_outlasts_a_database_outage(hall, monkeypatch):
    def fail(*_):
        raise StoreError("down")

    await run(hall, "upload crypt", GOOD, admin=True)
    monkeypatch.setattr(maps, "changes", fail)
    assert (await data_of(hall, "maps"))[-1]["name"] == "crypt"


async def test_a_mistyped_name_or_one_more_upload_reads_no_other_map_again(hall, monkeypatch):
    hall.store.call(add, *(f"maze-{n}" for n in range(300)))
    await hall.catalogue.refresh()
    index, read, changes = hall.catalogue.index, [], maps.changes
    monkeypatch.setattr(maps, "changes", lambda *a: (read.extend(changes(*a)[1]), changes(*a))[1])
    assert b"Did you mean maze-299?" in (await run(hall, "download maze-299x")).errors
    assert hall.catalogue.index is index
    await run(hall, "upload crypt", GOOD, admin=True)
    assert read == ["crypt"]


async def test_uploads_build_no_index_on_any_node_and_leave_an_old_one_as_it_was(
    hall, open_hall, monkeypatch
):
    other = await open_hall()
    old, built, build = hall.catalogue.index, [], MapIndex.__init__
    monkeypatch.setattr(MapIndex, "__init__", lambda *a: (built.append(a), build(*a))[1])
    for command in ("upload c", "upload b", "upload a", "remove b"):
        assert (await run(hall, command, GOOD, admin=True)).status == 0
        await other.catalogue.refresh()
    assert not built and list(old.entries) == list(bundled.NAMES)
    for node in (hall, other):
        assert list(node.catalogue.index.entries) == [*bundled.NAMES, "a", "c"]
        listed = {k: one for k, one in node.catalogue.entries.items() if k not in campaign.BY_NAME}
        assert listed == node.catalogue.index.entries


async def test_a_paste_into_the_pickers_search_is_one_search(hall, monkeypatch):
    visitor = await Visitor(hall).see("Quit")
    await choose(visitor, "Maze")
    await visitor.see("choose a maze")
    searches, search = [], MapIndex.search
    monkeypatch.setattr(MapIndex, "search", lambda *a: (searches.append(a), search(*a))[1])
    visitor.press("s" + "k" * 150)
    await visitor.see("k" * 60, "No map matches")
    assert len(searches) < 20


def test_looking_around_keeps_no_map_alive():
    map = formats.read(LONGER).map
    assert map.start in visible(map, map.start)
    weak = weakref.ref(map)
    del map
    assert weak() is None
