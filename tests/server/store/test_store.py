import asyncio
import sqlite3
import stat
import subprocess
import sys
import threading
from contextlib import closing
from functools import partial

import pytest

from mazehall.server.runtime.errors import Refusal, StoreError
from mazehall.server.store import Store, admins, sql, sqlite, tables
from mazehall.server.store import store as store_module
from tests.server.store.helpers import corridor, dump, guest, solo, upload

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
        raise Refusal("No.")

    with pytest.raises(Refusal):
        await store.write(regret)
    assert await store.read(admins.listing) == []


async def test_threads_that_read_and_then_write_all_succeed(store):
    def number_an_admin(connection):
        admins.listing(connection)
        sql.lock(connection, "test")
        return add_admin(connection, str(len(admins.listing(connection))))

    assert all(await asyncio.gather(*(store.write(number_an_admin) for _ in range(60))))


async def test_the_backlog_is_bounded_and_cancelled_queries_free_it(open_store, monkeypatch):
    monkeypatch.setattr(store_module, "MAX_BACKLOG", 8)
    store, admission = open_store(), threading.Event()
    waiting = [asyncio.create_task(store.write(lambda _: admission.wait(20))) for _ in range(8)]
    await asyncio.sleep(0)
    with pytest.raises(StoreError, match="too busy"):
        await store.write(add_admin, "late")
    waiting.pop().cancel()
    await asyncio.sleep(0)
    waiting.append(asyncio.create_task(store.write(add_admin, "root")))
    await asyncio.sleep(0)
    admission.set()
    assert await asyncio.gather(*waiting) == [True] * 8


async def test_closing_finishes_what_was_asked_and_refuses_more(open_store):
    store = open_store()
    asked = [asyncio.create_task(store.write(add_admin, str(n))) for n in range(12)]
    await asyncio.sleep(0)
    store.close()
    assert all(await asyncio.gather(*asked))
    with pytest.raises(StoreError, match="closed"):
        await store.read(admins.listing)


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
        solo(store, guest("eve"), 900, tape=bytes(100_000))
    assert dump(store) == before


def test_a_held_lock_fails_writers_but_not_readers(open_store, monkeypatch):
    monkeypatch.setattr(sqlite, "BUSY_SECONDS", 0.05)
    store, other = open_store(), open_store()

    def hold(connection):
        add_admin(connection, "root")
        assert other.call(admins.listing) == []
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


async def test_readers_never_wait_behind_writers_that_wait_for_the_lock(open_store, tmp_path):
    store = open_store()
    with closing(sqlite3.connect(tmp_path / "data" / sqlite.FILE_NAME)) as other:
        other.execute("BEGIN IMMEDIATE")
        writes = [asyncio.create_task(store.write(add_admin, str(n))) for n in range(16)]
        await asyncio.sleep(0)
        assert await store.read(admins.listing) == []
        assert not any(write.done() for write in writes)
    assert all(await asyncio.gather(*writes))


async def test_the_cause_of_a_failure_is_logged(store, caplog):
    caplog.set_level("INFO", "mazehall")
    with pytest.raises(StoreError):
        await store.read(lambda c: c.exec_driver_sql("SELECT * FROM nowhere"))
    assert "store-error" in caplog.text and "nowhere" in caplog.text


def test_one_of_several_writes_fails_alone(store):
    def regret(connection):
        add_admin(connection, "b")
        raise Refusal("No.")

    def clash(connection):
        connection.execute(tables.admins.insert().values(fingerprint="a"))

    queries = [partial(add_admin, name="a"), regret, clash, partial(add_admin, name="c")]
    assert [result is True for result in store.call(sql.each, queries)] == [1, 0, 0, 1]
    assert [admin.fingerprint for admin in store.call(admins.listing)] == ["a", "c"]


def test_an_old_sqlite_is_refused_at_the_start(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(StoreError, match=r"needs 3\.35 or later"):
        Store.open(tmp_path)
