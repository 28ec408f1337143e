import asyncio
import gc
import logging
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack
from functools import partial

import pytest
from hypothesis import settings
from sqlalchemy import create_engine

from mazehall.server import app
from mazehall.server import wiring as hall_module
from mazehall.server.lobby import owner
from mazehall.server.runtime.settings import Settings
from mazehall.server.runtime.workers import Lane
from mazehall.server.services import write_queue
from mazehall.server.store import sqlite
from tests.data_folder import prepared

settings.register_profile("quick", derandomize=True, max_examples=60, deadline=None, database=None)
settings.register_profile("long", max_examples=20_000, deadline=None, database=None)
settings.load_profile("quick")
gc.set_threshold(20_000)  # as the server does


class CompiledQueries(dict):
    """One cache for the SQLite engines of all halls. Each key begins with its engine's dialect."""

    def get(self, key):
        return super().get(key[1:])

    def __setitem__(self, key, query):
        super().__setitem__(key[1:], query)


sharing_queries = partial(create_engine, execution_options={"compiled_cache": CompiledQueries()})


def pytest_collection_finish():
    gc.freeze()  # the modules and the tests stay to the end


@pytest.fixture
async def open_hall(tmp_path, monkeypatch, caplog):
    """Opens halls in this process, with threads for workers and short countdowns."""
    with ThreadPoolExecutor(2) as threads:

        async def attempt(_, job):
            try:
                return await asyncio.wrap_future(threads.submit(job[0], *job[1])), None
            except Exception as error:
                return None, error

        monkeypatch.setattr(sqlite, "create_engine", sharing_queries)
        monkeypatch.setattr(Lane, "_attempt", attempt)
        monkeypatch.setattr(hall_module, "LAST_WRITES_SECONDS", 0.5)
        monkeypatch.setattr(write_queue, "RETRY_SECONDS", 0.05)
        monkeypatch.setattr(Lane, "warm", lambda _: None)
        monkeypatch.setattr(owner, "COUNTDOWN", 0.1)
        async with AsyncExitStack() as stack:

            async def open_hall(**options):
                defaults = {"data": tmp_path / "data", "ssh_port": 0, "telnet_port": 0}
                running = app.running(prepared(Settings(**defaults | options)))
                return (await stack.enter_async_context(running)).hall

            yield open_hall
    faults = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert not faults, caplog.text


@pytest.fixture
async def hall(open_hall):
    return await open_hall()
