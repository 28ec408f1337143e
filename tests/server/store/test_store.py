import asyncio
import stat
import subprocess
import sys
import threading

import pytest

from mazehall.server.store import Refused, Store, StoreError, admins, maps, sql, sqlite
from mazehall.server.store import store as store_module
from tests.server.store.helpers import ADA, corridor, dump, solo, upload

ADD_ADMINS = """
import sys, os, pathlib
from mazehall.server.store import Store, admins
store = Store.open(pathlib.Path(sys.argv[1]), None)
for n in range(40):
    store.call(admins.add, f"other {n}", "key", "", 0.0)
os.kill(os.getpid(), 9)
"""


def add_admin(connection, name):
    return admins.add(connection, name, "key", "", 0.0)


async def test_a_query_that_raises_leaves_nothing(store):
    def regret(connection):
        add_admin(connection, "root")
        raise Refused("No.")

    with pytest.raises(Refused):
        await store.run(regret)
    assert await store.run(admins.listing) == []


async def test_threads_that_read_and_then_write_all_succeed(store):
    def number_an_admin(connection):
        admins.listing(connection)
        sql.lock(connection, "test")
        return add_admin(connection, str(len(admins.listing(connection))))

    assert all(await asyncio.gather(*(store.run(number_an_admin) for _ in range(60))))


async def test_the_backlog_is_bounded_and_cancelled_queries_free_it(open_store, monkeypatch):
    monkeypatch.setattr(store_module, "MAX_BACKLOG", 8)
    store, gate = open_store(), threading.Event()
    waiting = [asyncio.create_task(store.run(lambda _: gate.wait(20))) for _ in range(8)]
    await asyncio.sleep(0)
    with pytest.raises(StoreError, match="too busy"):
        await store.run(admins.listing)
    waiting.pop().cancel()
    await asyncio.sleep(0)
    waiting.append(asyncio.create_task(store.run(add_admin, "root")))
    await asyncio.sleep(0)
    gate.set()
    assert await asyncio.gather(*waiting) == [True] * 8


async def test_closing_finishes_what_was_asked_and_refuses_more(open_store):
    store = open_store()
    asked = [asyncio.create_task(store.run(add_admin, str(n))) for n in range(12)]
    await asyncio.sleep(0)
    store.close()
    assert all(await asyncio.gather(*asked))
    with pytest.raises(StoreError, match="closed"):
        await store.run(admins.listing)


def test_a_second_process_shares_the_file_and_its_writes_survive_a_kill(open_store, tmp_path):
    with subprocess.Popen([sys.executable, "-c", ADD_ADMINS, tmp_path / "data"]) as other:
        store, count = open_store(), 0
        while other.poll() is None:
            count += store.call(add_admin, str(count))
            store.call(admins.listing)
    assert other.returncode == -9
    assert len(store.call(admins.listing)) == count + 40


def test_the_files_are_private_and_durable(open_store, tmp_path):
    data = tmp_path / "odd ?%#é" / "data"
    store = open_store(data=data)
    modes = {file.name: stat.S_IMODE(file.stat().st_mode) for file in (data, *data.iterdir())}
    assert modes == {"data": 0o700} | {f"mazehall.db{end}": 0o600 for end in ("", "-wal", "-shm")}
    assert store.call(lambda c: c.exec_driver_sql("PRAGMA synchronous").scalar()) == 2


def test_a_full_disk_is_an_error_that_loses_nothing(open_store):
    store = open_store()
    upload(store, "crypt", corridor(2))
    before = dump(store)
    store.call(lambda c: c.exec_driver_sql("PRAGMA max_page_count = 1").all())
    with pytest.raises(StoreError, match=r"^The database failed: database or disk is full\.$"):
        solo(store, ADA, 900, tape=bytes(100_000))
    assert dump(store) == before


def test_a_held_lock_fails_writers_but_not_readers(open_store, monkeypatch):
    monkeypatch.setattr(sqlite, "BUSY_SECONDS", 0.05)
    store, other = open_store(), open_store()

    def hold(connection):
        add_admin(connection, "root")
        assert other.call(maps.listing) == []
        with pytest.raises(StoreError, match="locked"):
            other.call(add_admin, "late")

    store.call(hold)
    assert other.call(add_admin, "late")


def test_a_file_that_is_no_database_is_left_alone(tmp_path):
    file = tmp_path / "mazehall.db"
    file.write_text("not a database " * 20)
    with pytest.raises(StoreError, match="not a database"):
        Store.open(tmp_path, None)
    assert file.read_text() == "not a database " * 20
    with pytest.raises(StoreError, match="Can't keep a database in"):
        Store.open(file / "data", None)


def test_a_missing_driver_names_the_extra(tmp_path, monkeypatch):
    monkeypatch.delitem(sys.modules, "mazehall.server.store.postgres", raising=False)
    monkeypatch.delattr("mazehall.server.store.postgres", raising=False)
    monkeypatch.setitem(sys.modules, "psycopg", None)
    with pytest.raises(StoreError, match=r"mazehall\[cluster\]"):
        Store.open(tmp_path, "postgresql://127.0.0.1/hall")
